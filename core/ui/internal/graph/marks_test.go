package graph

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func TestThingsAppearWhenTheyAreMade(t *testing.T) {
	r := runProgram(t, textbook)
	p := r.draw(Options{})
	wantMarked(t, p, r.at("handleJobSubmitted", "create", nil), "hidden", vocab.Stage(0), vocab.Stage(1), vocab.Stage(2))
	wantMarked(t, p, r.at("createShuffleMapStage", "create", nil), "hidden", vocab.Stage(1), vocab.Stage(2))
	wantMarked(t, p, State{Step: end}, "hidden")

	hidden := marked(t, r.draw(Options{Job: Lineage}), State{Step: r.History.RDD(int(r.rdd("d"))).Created}, "hidden")
	if slices.Contains(hidden, vocab.SubjectOf(r.rdd("d"))) || !slices.Contains(hidden, vocab.SubjectOf(r.rdd("e"))) {
		t.Errorf("when d is made, %v are hidden", hidden)
	}
}

func TestCaptionsFollowTheStages(t *testing.T) {
	r := runProgram(t, textbook)
	captions := func(job, stage int) (seen []string) {
		p := r.draw(Options{Job: job})
		for step := range r.Trace.Len() {
			seen = append(seen, p.Marks(State{Step: step}).Texts[p.stagePlaces[stage].box.id+"-caption"])
		}
		return slices.Compact(seen)
	}
	wantText(t, strings.Join(captions(0, 2), "|"),
		"|created|◷ waiting for stages 0, 1|◷ waiting for stage ", "|► running 0/3|► running 1/3|► running 2/3|", "|✓ done")
	if got := captions(1, 3); !slices.Equal(got, []string{"", "created", "» skipped"}) {
		t.Errorf("a skipped stage says %q", got)
	}
}

func TestShuffleWalk(t *testing.T) {
	r := runProgram(t, textbook)
	p, state := r.draw(Options{}), r.at("getShuffleDependencies", "shuffle", nil)
	g, shuffle := r.rdd("g"), r.Trace.Step(state.Step).Args[0]
	wantMarked(t, p, state, "visited", g, g-1, g-2)
	wantMarked(t, p, state, "current", g-2, shuffle)
	wantMarked(t, p, state, "stacked", r.rdd("b"))
	wantMarked(t, p, state, "found", shuffle)
	wantText(t, p.Marks(state).Overlay, "shuffle found: stop here", "top of stack")

	state.Quiet = true
	if overlay := p.Marks(state).Overlay; overlay != "" {
		t.Errorf("while a prediction is open the overlay is %s", overlay)
	}
}

func TestSelectedFrameShowsItsOwnSubject(t *testing.T) {
	r := runProgram(t, textbook)
	p, state := r.draw(Options{}), r.at("getMissingParentStages", "missing", nil)
	state.Frame = r.Trace.Step(state.Step).Frame.Parent
	wantMarked(t, p, state, "current", vocab.Stage(2))
	wantMarked(t, p, state, "visited")
}

func TestLocalityWalk(t *testing.T) {
	r := runProgram(t, `
val c = sc.parallelize(1 to 9, 2).cache()
c.count()
val d = c.map(x => x)
val e = sc.parallelize(1 to 9, 2)
val f = e.union(d)
f.count()`)
	state := r.at("getPreferredLocsInternal", "parent", r.partition("c", 1))
	state.Step, _ = r.Trace.Find(trace.Moment{Function: "getPreferredLocsInternal", Line: "cached"}, state.Step)
	p := r.draw(Options{Job: 1})
	wantMarked(t, p, state, "path", r.partition("c", 1), r.partition("d", 1), r.partition("f", 3), r.rdd("c"), r.rdd("d"), r.rdd("f"))
	wantMarked(t, p, state, "stored", r.partition("c", 0), r.partition("c", 1))
	overlay := p.Marks(state).Overlay
	wantText(t, overlay, "cached: ")
	if strands := strings.Count(overlay, "graph-path"); strands != 2 {
		t.Errorf("%d strands are lit, want 2", strands)
	}

	before := r.at("submitStage", "", nil)
	wantMarked(t, r.draw(Options{}), before, "persisted", r.rdd("c"))
	wantMarked(t, r.draw(Options{}), before, "stored")
}

func TestSelection(t *testing.T) {
	r := runProgram(t, textbook)
	p, g := r.draw(Options{}), r.rdd("g")
	selecting := func(thing vocab.Value) State { return State{Step: end, Selected: thing} }

	wantMarked(t, p, selecting(vocab.Line(8)), "selected", g, g-1, g-2)
	wantMarked(t, p, selecting(r.rdd("b")), "related", vocab.Stage(2))
	wantMarked(t, p, selecting(r.partition("f", 2)), "related", r.rdd("f"), r.partition("e", 0))
	wantMarked(t, p, selecting(r.partition("b", 1)), "related", r.rdd("b"), r.partition("a", 0), r.partition("a", 1), r.partition("a", 2))
	for _, absent := range []vocab.Value{vocab.RDD(99), vocab.Stage(99), vocab.Shuffle(99), vocab.Task(999), r.partition("f", 99), r.partition("f", -2)} {
		wantMarked(t, p, selecting(absent), "selected")
	}
}

func TestCopiesLightUpTogether(t *testing.T) {
	r := runProgram(t, `
val pairs = sc.parallelize(1 to 9, 2).map(x => (x, x))
pairs.join(pairs).count()`)
	wantMarked(t, r.draw(Options{}), State{Step: end, Selected: r.rdd("pairs")}, "selected", r.rdd("pairs"), r.rdd("pairs"))
}

func TestCheckpointReplacesTheParents(t *testing.T) {
	r := runProgram(t, `
sc.setCheckpointDir("dir")
val a = sc.parallelize(1 to 9, 2).map(x => x)
a.checkpoint()
a.count()
a.count()`)
	p := r.draw(Options{Job: Lineage})
	states := func(step int) (states []string) {
		for _, e := range p.rddPlaces[int(r.rdd("a"))][0].node.in {
			states = append(states, p.Marks(State{Step: step}).Classes[e.id])
		}
		return states
	}
	if before, after := states(r.History.Jobs[0].From), states(end); !slices.Equal(before, []string{"", "hidden"}) || !slices.Equal(after, []string{"cut", ""}) {
		t.Errorf("the edges are %q, and then %q", before, after)
	}
	wantText(t, p.List(end), "reads its checkpoint")
}

func TestManyPartitionsAreCounted(t *testing.T) {
	r := runProgram(t, `sc.parallelize(1 to 999, 200).map(x => (x, x)).reduceByKey(_ + _, 2).count()`)
	p := r.draw(Options{})
	if cells := strings.Count(picture.SVG(p, Marks{}), "graph-cell"); cells != 2 {
		t.Errorf("%d partitions are drawn, want 2", cells)
	}
	_, text := parse(t, picture.Document(picture.Still{Picture: p, State: State{Step: end}}))
	wantText(t, text, "200parts", "200▲ 200")
	if strings.Contains(picture.SVG(r.draw(Options{HidePartitions: true}), Marks{}), "graph-cell") {
		t.Error("hidden partitions are drawn")
	}
}
