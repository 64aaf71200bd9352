package graph

import (
	"encoding/xml"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const textbook = `
val a = sc.parallelize(1 to 9, 3).map(x => (x, x))
val b = a.groupByKey(3)
val c = sc.parallelize(1 to 9, 2)
val d = c.map(x => (x, x))
val e = sc.parallelize(Seq((1, 1)), 2)
val f = d.union(e)
val g = b.join(f)
g.collect()
g.count()`

const pageRank = `
val links = sc.textFile("links.txt").map(line => (line, line)).distinct().groupByKey().cache()
var ranks = links.mapValues(v => 1.0)
for (i <- 1 to 10) {
  val contribs = links.join(ranks).values.flatMap(x => Seq(x))
  ranks = contribs.reduceByKey(_ + _).mapValues(0.15 + 0.85 * _)
}
ranks.collect()`

const end = trace.Never - 1

// A run is a program that has been run, with ways to name its parts.
type run struct {
	*engine.Result
	t testing.TB
}

func runProgram(t testing.TB, program string) run {
	t.Helper()
	r := run{engine.Run(engine.Scenario{Program: program}, engine.Options{Record: true}), t}
	if len(r.History.RDDs) == 0 {
		t.Fatalf("no RDDs: %+v %+v", r.Notices, r.Program)
	}
	return r
}

func english(h *history.History) messages.Speaker { return messages.Load("en").About(h) }

func (r run) draw(o Options) *Picture { return Draw(r.History, english(r.History), o) }

func (r run) rdd(name string) vocab.RDD {
	r.t.Helper()
	i := slices.IndexFunc(r.History.RDDs, func(rdd *history.RDD) bool { return rdd.Name == name })
	if i < 0 {
		r.t.Fatalf("no RDD is called %s", name)
	}
	return vocab.RDD(r.History.RDDs[i].ID)
}

func (r run) partition(name string, index int) vocab.Partition {
	return vocab.Partition{RDD: int(r.rdd(name)), Index: index}
}

// at returns the state at the first step of a function's line that is about subject, which may be nil.
func (r run) at(function, line string, subject vocab.Value) State {
	r.t.Helper()
	step, found := r.Trace.Find(trace.Moment{Function: function, Line: line, Subject: vocab.SubjectOf(subject)}, 0)
	if !found {
		r.t.Fatalf("no step %s.%s about %v", function, line, subject)
	}
	return State{Trace: r.Trace, Step: step}
}

// An element is a tag of some markup.
type element struct {
	name       string
	attributes map[string]string
}

// parse fails unless markup is well formed. It returns its elements and its text.
func parse(t testing.TB, markup string) (elements []element, text string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader("<root>" + markup + "</root>"))
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return elements[1:], text
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := element{token.Name.Local, map[string]string{}}
			for _, attribute := range token.Attr {
				e.attributes[attribute.Name.Local] = attribute.Value
			}
			elements = append(elements, e)
		case xml.CharData:
			text += string(token)
		}
	}
}

// marked returns the sorted subjects of the elements that have a word in their state, as the page would see them.
func marked(t testing.TB, p *Picture, state State, word string) (subjects []string) {
	t.Helper()
	marks := p.Marks(state)
	elements, _ := parse(t, picture.SVG(p, Marks{}))
	for _, e := range elements {
		id, subject := e.attributes["id"], e.attributes["data-subject"]
		if shown, changes := marks.Subjects[id]; changes {
			subject = shown
		}
		if subject != "" && slices.Contains(strings.Fields(marks.Classes[id]), word) {
			subjects = append(subjects, subject)
		}
	}
	slices.Sort(subjects)
	return subjects
}

func wantMarked(t *testing.T, p *Picture, state State, word string, things ...vocab.Value) {
	t.Helper()
	var want []string
	for _, thing := range things {
		want = append(want, vocab.SubjectOf(thing))
	}
	slices.Sort(want)
	if got := marked(t, p, state, word); !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", word, got, want)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
