package graph

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// randomProgram joins, unites, caches and loops over RDDs that it picks at random.
func randomProgram(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	operators := []string{
		"A.map(x => x)", "A.mapValues(x => x)", "A.reduceByKey(_ + _, N)", "A.join(B, N)", "A.cogroup(B)", "A.union(B)",
		"A.coalesce(2)", "A.filter(x => true).cache()", "sc.parallelize(Seq((1, 1)), N)",
	}
	program := "var r0 = sc.parallelize(Seq((1, 1)), 3)\n"
	count := 2 + random.IntN(9)
	for i := 1; i < count; i++ {
		fill := func(a int) string {
			return strings.NewReplacer("A", fmt.Sprint("r", a), "B", fmt.Sprint("r", random.IntN(i)), "N", fmt.Sprint(1+random.IntN(10))).
				Replace(operators[random.IntN(len(operators))])
		}
		program += fmt.Sprintf("var r%d = %s\n", i, fill(max(0, i-1-random.IntN(2))))
		if random.IntN(6) == 0 {
			program += fmt.Sprintf("for (i <- 1 to 4) { r%d = %s }\n", i, fill(i))
		}
	}
	return program + fmt.Sprintf("r%d.count()\n", count-1)
}

func TestRandomProgramsDrawCleanly(t *testing.T) {
	for seed := range uint64(40) {
		r := runProgram(t, randomProgram(seed))
		for i, options := range []Options{{Aspect: float64(seed % 3)}, {Job: Lineage, HidePartitions: seed%2 == 0}} {
			p := Draw(r.History, messages.Load([]string{"en", "zh"}[(int(seed)+i)%2]).About(r.History), options)
			checkRoom(t, p)
			checkMarks(t, r, p)
			if t.Failed() {
				t.Fatalf("with %+v:\n%s", options, randomProgram(seed))
			}
		}
	}
}

func checkRoom(t *testing.T, p *Picture) {
	for i, n := range p.nodes {
		for _, other := range p.nodes[:i] {
			if n.rect.Overlap(other.rect) > 0 {
				t.Errorf("%s overlaps %s", n.id, other.id)
			}
		}
		if len(p.folds) == 0 && len(n.first().Checkpoint) == 0 && len(n.in) != len(n.first().Deps) {
			t.Errorf("%s has %d edges for %d dependencies", n.id, len(n.in), len(n.first().Deps))
		}
	}
}

// checkMarks looks at some steps: each mark has its element, each caption fits, and no badge covers an RDD.
func checkMarks(t *testing.T, r run, p *Picture) {
	elements, _ := parse(t, picture.SVG(p, Marks{}))
	ids := map[string]bool{}
	for _, e := range elements {
		if id := e.attributes["id"]; id != "" && ids[id] || e.attributes["style"] != "" {
			t.Errorf("%v repeats an id or has a style", e)
		}
		ids[e.attributes["id"]] = true
	}
	for step := 0; step < r.Trace.Len(); step += 1 + r.Trace.Len()/40 {
		marks := p.Marks(State{Trace: r.Trace, Step: step})
		for _, changes := range []map[string]string{marks.Classes, marks.Texts, marks.Subjects} {
			for id := range changes {
				if !ids[id] {
					t.Errorf("step %d marks %s, which is not drawn", step, id)
				}
			}
		}
		for _, b := range p.boxes {
			if caption := marks.Texts[b.id+"-caption"]; caption != "" && textWidth(caption, labelSize) > b.rect.W-2*boxPadding {
				t.Errorf("step %d: %q does not fit in %v", step, caption, b.rect)
			}
		}
		for _, badge := range rectangles(t, marks.Overlay) {
			for _, n := range p.nodes {
				if badge.Overlap(n.body) > 0 {
					t.Errorf("step %d: a badge covers %s", step, n.id)
				}
			}
		}
	}
}

func rectangles(t *testing.T, markup string) (rects []Rect) {
	elements, _ := parse(t, markup)
	for _, e := range elements {
		number := func(name string) float64 { x, _ := strconv.ParseFloat(e.attributes[name], 64); return x }
		if e.name == "rect" {
			rects = append(rects, Rect{X: number("x"), Y: number("y"), W: number("width"), H: number("height")})
		}
	}
	return rects
}

func TestTextbookJobFitsTheUsualPane(t *testing.T) {
	if bounds := runProgram(t, textbook).draw(Options{}).Bounds(); bounds.W > 740 || bounds.H > 480 {
		t.Errorf("it takes %v", bounds)
	}
}

func TestStrandsAreExact(t *testing.T) {
	r := runProgram(t, `
val a = sc.parallelize(1 to 9, 2)
val b = sc.parallelize(1 to 9, 3)
val pairs = a.cartesian(b)`)
	p := r.draw(Options{Job: Lineage})
	for side, e := range p.rddPlaces[int(r.rdd("pairs"))][0].node.in {
		var got, want markup
		got.path(e)
		for partition := range 6 {
			want.strand(e, []int{partition / 3, partition % 3}[side], partition)
		}
		if got.String() != want.String() {
			t.Errorf("side %d: got %s, want %s", side, got.String(), want.String())
		}
	}
}

func TestFusedRDDListsItsOperators(t *testing.T) {
	r := runProgram(t, `
from pyspark import SparkContext
sc = SparkContext()
sc.parallelize(range(9), 2).map(lambda x: x).filter(lambda x: x).collect()`)
	_, text := parse(t, picture.SVG(r.draw(Options{}), Marks{}))
	wantText(t, text, "map+ filter")
}

func TestEventLogWithVagueEdgesGapsAndACycle(t *testing.T) {
	h := &history.History{
		Recorded: true,
		RDDs: []*history.RDD{
			{ID: 2, Class: "FileScanRDD", Partitions: 2, Deps: []history.Dependency{{Kind: history.Unmapped, Parent: 5}}},
			{ID: 5, Class: "MapPartitionsRDD", Partitions: 3, Deps: []history.Dependency{{Kind: history.Unmapped, Parent: 2}, {Kind: history.Unmapped, Parent: 4}}},
			{ID: 9, Class: "ShuffledRowRDD", Partitions: 3, Deps: []history.Dependency{{Kind: history.Ambiguous, Parent: 5}}},
		},
		Stages: []*history.Stage{{ID: 1, RDD: 5, RDDs: []int{2, 4, 5}}, {ID: 4, Result: true, Shuffle: -1, RDD: 9, RDDs: []int{9}, Parents: []int{0, 1}}},
		Jobs:   []*history.Job{{ID: 3, Stages: []int{0, 1, 4}}},
	}
	p := Draw(h, english(h), Options{Job: 3})
	if len(p.edges) != 2 {
		t.Errorf("%d edges, want 2", len(p.edges))
	}
	wantText(t, picture.SVG(p, Marks{}), "graph-ambiguous", "graph-bundle")
	wantText(t, p.List(0), "but the log does not say how")
	wantMarked(t, p, State{Selected: vocab.Partition{RDD: 9}}, "related", vocab.RDD(9))
}

func TestNothingToDraw(t *testing.T) {
	h := &history.History{}
	p := Draw(h, english(h), Options{})
	parse(t, picture.SVG(p, Marks{})+p.List(0)+picture.Document(picture.Still{Picture: p, State: State{}}))
	if !p.BoundsOf(vocab.RDD(0)).Empty() {
		t.Error("an RDD that does not exist has bounds")
	}
}

func TestWideTextIsMeasuredAndShortened(t *testing.T) {
	if latin, han := textWidth("abcd", 10), textWidth("分区数量", 10); han != 40 || latin >= 30 {
		t.Errorf("four letters take %v and four Han characters %v", latin, han)
	}
	if got := shorten(strings.Repeat("分", 99), 10); got != strings.Repeat("分", 11)+"…" {
		t.Errorf("got %s", got)
	}
}
