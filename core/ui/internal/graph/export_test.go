package graph

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const wordCount = `
val words = sc.parallelize(Seq("a"), 2).map(w => (w, 1))
words.reduceByKey(_ + _, 1).collect()`

func TestMermaid(t *testing.T) {
	r := runProgram(t, wordCount)
	want := `flowchart LR
  subgraph j0s0["ShuffleMapStage 0, done"]
    direction LR
    j0n0["#91;0#93;<br>parallelize<br>2 partitions"]
    j0n1["words #91;1#93;<br>map<br>2 partitions"]
  end
  subgraph j0s1["ResultStage 1, done"]
    direction LR
    j0n2["#91;2#93;<br>reduceByKey<br>1 partition"]
  end
  j0n0 --> j0n1
  j0n1 -. "shuffle 0" .-> j0n2
`
	if diff := cmp.Diff(want, Mermaid(r.History, english(r.History), []int{0}, end)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestList(t *testing.T) {
	r := runProgram(t, wordCount)
	p := r.draw(Options{})
	wantText(t, p.List(end), "<li>ResultStage 1, done<ul>",
		"<li>reduceByKey [2], ShuffledRDD with 1 partition; made by reduceByKey; reads words [1] through a shuffle</li>")
	if before := p.List(r.History.Jobs[0].From); strings.Contains(before, "ResultStage") {
		t.Errorf("a stage is listed before it exists: %s", before)
	}
}

func TestDocumentStandsAlone(t *testing.T) {
	r := runProgram(t, textbook)
	state := r.at("getShuffleDependencies", "shuffle", nil)
	file := picture.Document(picture.Still{Picture: r.draw(Options{}), State: state}, picture.Still{Picture: r.draw(Options{Job: 1}), State: State{Step: end}})
	_, text := parse(t, file)
	wantText(t, text, "shuffle found: stop here", "RDDs and stages of job 1", "» skipped")
	for _, use := range strings.Split(text, "var(")[1:] {
		wantText(t, text, use[:strings.IndexAny(use, ",)")]+":")
	}
}

func TestNamesStayText(t *testing.T) {
	for _, name := range []string{`<img src=x onerror=alert(1)>`, `"]-->`, "]]>&amp;'`%s%", "a\nend\x1b[2J\x00\xff", "%%{init}%%"} {
		r := runProgram(t, wordCount)
		plain := Mermaid(r.History, english(r.History), []int{0}, end)
		for _, rdd := range r.History.RDDs {
			rdd.Name, rdd.Inner, rdd.Class, rdd.Call.Operator = name, name, name, name
		}
		p, state := r.draw(Options{}), State{Step: end, Selected: vocab.RDD(1)}
		for _, markup := range []string{picture.SVG(p, Marks{}), p.List(end), picture.Document(picture.Still{Picture: p, State: state})} {
			elements, text := parse(t, markup)
			for _, e := range elements {
				if e.name == "img" || e.attributes["onerror"] != "" {
					t.Errorf("%q became %v", name, e)
				}
			}
			wantText(t, text, picture.Printable(name)[:5])
		}
		chart := Mermaid(r.History, english(r.History), []int{0}, end)
		for _, sign := range []string{"\n", `"`, "[", "]", "<", ">", "`", "%", "&", "\x1b"} {
			if strings.Count(chart, sign) != strings.Count(plain, sign) {
				t.Errorf("%q brings a %q into:\n%s", name, sign, chart)
			}
		}
	}
}
