package graph

import (
	"slices"
	"testing"

	"github.com/stagewalk/stagewalk/core/vocab"
)

func TestRepeatAt(t *testing.T) {
	for text, want := range map[string][2]int{
		"aaaa": {1, 4}, "abababc": {2, 3}, "ababc": {1, 1}, "abacabacabac": {4, 3}, "aaabaaabaaab": {4, 3}, "xaaaa": {1, 1},
	} {
		var shapes []shape
		for _, letter := range text {
			shapes = append(shapes, shape(letter))
		}
		if period, turns := repeatAt(shapes, nextAlike(shapes), 0); [2]int{period, turns} != want {
			t.Errorf("%s: got %d turns of %d, want %v", text, turns, period, want)
		}
	}
}

func TestPageRankFoldsAndUnfolds(t *testing.T) {
	r := runProgram(t, pageRank)
	folded := r.draw(Options{})
	if len(folded.folds) != 1 || folded.folds[0].turns != 9 || len(folded.boxes) != 5 {
		t.Fatalf("%d boxes, folds %+v", len(folded.boxes), folded.folds)
	}
	if open := r.draw(Options{Unfolded: []int{folded.folds[0].number}}); len(open.boxes) != 13 || !open.folds[0].open {
		t.Errorf("unfolded, it has %d boxes", len(open.boxes))
	}
}

func TestAFoldShowsWhatTheStepIsAbout(t *testing.T) {
	nested := `
var a = sc.parallelize(1 to 9, 2).map(x => (x, x))
for (i <- 1 to 4) {
  for (j <- 1 to 5) { a = a.map(x => x).filter(x => true) }
  a = a.reduceByKey(_ + _)
}
a.count()`
	for _, program := range []string{pageRank, nested} {
		r := runProgram(t, program)
		for _, job := range []int{0, Lineage} {
			p := r.draw(Options{Job: job})
			if len(p.folds) == 0 {
				t.Fatal("nothing is folded")
			}
			for i := range r.Trace.Len() {
				if args := r.Trace.Step(i).Args; len(args) > 0 && !showing(p, p.Marks(State{Trace: r.Trace, Step: i}), args[0]) {
					t.Fatalf("job %d, step %d: %T %v is not showing", job, i, args[0], args[0])
				}
			}
		}
	}
}

// showing reports whether a thing can be seen, if it is an RDD or a stage that the picture has.
func showing(p *Picture, marks Marks, thing vocab.Value) bool {
	shows := func(id string) bool { return marks.Subjects[id] == "" || marks.Subjects[id] == vocab.SubjectOf(thing) }
	switch id := thing.(type) {
	case vocab.RDD:
		return slices.ContainsFunc(p.rddPlaces[int(id)], func(at place) bool { return shows(at.node.id) })
	case vocab.Stage:
		return p.options.Job == Lineage || shows(p.stagePlaces[int(id)].box.id)
	}
	return true
}

func TestFoldedParentsShareOneEdge(t *testing.T) {
	r := runProgram(t, `
val parts = (1 to 20).map(i => sc.parallelize(1 to 9, 2))
val all = sc.union(parts)
all.count()`)
	p := r.draw(Options{})
	if len(p.edges) != 1 {
		t.Fatalf("%d edges, want 1", len(p.edges))
	}
	state := r.at("getPreferredLocsInternal", "none", vocab.Partition{RDD: 7, Index: 1})
	wantMarked(t, p, state, "path", vocab.RDD(7), vocab.Partition{RDD: 7, Index: 1}, r.rdd("all"))
	if parent := (&view{Picture: p, turns: []int{7}}).dependency(p.edges[0]).Parent; parent != 7 {
		t.Errorf("in turn 7 the edge leads from RDD %d", parent)
	}
}
