package graph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const pythonWords = `
lines = sc.parallelize(["tea jam", "tea"], 2)
words = lines.flatMap(str.split)
pairs = words.map(lambda w: (w, 1))
counts = pairs.reduceByKey(lambda a, b: a + b)
counts.collect()`

// outline lists each box's operators, each with those that it reads: "=" through a shuffle, and "-" otherwise.
func outline(p *Picture) string {
	var boxes []string
	for _, b := range p.boxes {
		var nodes []string
		for _, n := range b.nodes {
			text := n.first().Call.Operator
			for _, e := range n.in {
				text += map[bool]string{true: "=", false: "-"}[e.wide()] + fmt.Sprint(e.from.index)
			}
			nodes = append(nodes, text)
		}
		boxes = append(boxes, strings.Join(nodes, " "))
	}
	return strings.Join(boxes, " | ")
}

func TestThereIsABoxForEachOperatorThatWasTyped(t *testing.T) {
	const scala, python = "val a = sc.parallelize(Seq((1, 1), (2, 2)), 2)\n", "a = sc.parallelize([(1, 1), (2, 2)], 2)\n"
	for _, c := range []struct {
		program string
		job     int
		want    string
	}{
		{pythonWords, 0, "parallelize flatMap-0 map-1 | reduceByKey=2"},
		{`sc.textFile("a").flatMap(_.split(" ")).distinct().count()`, 0, "textFile flatMap-0 | distinct=1"},
		{scala + "a.join(a.map(x => x)).collect()", 0, "parallelize | parallelize map-1 | join=0=2"},
		{scala + "a.repartition(3).sortBy(_._2).collect()", 0, "parallelize | repartition=0 sortBy-1"},
		{scala + "a.repartition(3).sortBy(_._2).collect()", 1, "parallelize | repartition=0 | sortBy=1"},
		{python + "a.join(a.map(lambda x: x)).count()", 0, "parallelize map-0 join-0-1 | join=2 count-3"},
		{python + "a.join(a.map(lambda x: x)).count()", Lineage, "parallelize map-0 join=0=1 count-2"},
		{python + "b = a.map(lambda x: x)\nb.keys().collect()\nb.values().collect()", Lineage, "parallelize map-0 keys-1 values-1"},
	} {
		if got := outline(runProgram(t, c.program).draw(Options{Job: c.job, AsWritten: true})); got != c.want {
			t.Errorf("job %d of %s\ngot  %s\nwant %s", c.job, c.program, got, c.want)
		}
	}
}

func randomPython(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	operators := []string{
		"A.map(lambda x: x)", "A.mapValues(str)", "A.reduceByKey(max, N)", "A.join(B, N).mapValues(str)", "A.union(B)", "A.coalesce(2)",
		"A.filter(bool).cache()", "A.distinct()", "A.sortByKey()", "A.repartition(N)", "A.subtractByKey(B)", "A.intersection(B)",
	}
	program, count := "sc.setCheckpointDir('c')\nr0 = sc.parallelize([(1, 'a'), (2, 'b')], 3)\n", 2+random.IntN(5)
	for i := 1; i < count; i++ {
		call := strings.NewReplacer("A", fmt.Sprint("r", i-1), "(B", fmt.Sprint("(r", random.IntN(i)), "N", fmt.Sprint(1+random.IntN(4))).Replace(operators[random.IntN(len(operators))])
		program += fmt.Sprintf("r%d = %s\n", i, call) + []string{fmt.Sprintf("r%d.checkpoint()\nr%d.count()\n", i, i), "", "", "", ""}[random.IntN(5)]
	}
	return program + fmt.Sprintf("r%d.count()\n", count-1)
}

func TestAsWrittenLosesNoRDDAndNoShuffle(t *testing.T) {
	shuffles := func(p *Picture) (ids []int) {
		for _, e := range p.edges {
			if e.wide() {
				ids = append(ids, e.Shuffle)
			}
		}
		return slices.Sorted(slices.Values(ids))
	}
	for seed := range uint64(30) {
		program := []func(uint64) string{randomProgram, randomPython}[seed%2](seed)
		r := runProgram(t, program)
		for _, job := range []int{len(r.History.Jobs) - 1, Lineage} {
			room := layout.Point{X: []float64{0, 360, 700}[seed%3], Y: 400}
			written, jvm := r.draw(Options{Job: job, AsWritten: true, Room: room}), r.draw(Options{Job: job})
			for id := range jvm.rddPlaces {
				if written.BoundsOf(vocab.RDD(id)).Empty() {
					t.Errorf("no box stands for RDD %d", id)
				}
			}
			if job != Lineage && len(jvm.folds)+len(written.folds) == 0 && !slices.Equal(shuffles(written), shuffles(jvm)) {
				t.Errorf("the shuffles are %v, want %v", shuffles(written), shuffles(jvm))
			}
			checkRoom(t, written)
			if checkMarks(t, r, written); t.Failed() {
				t.Fatalf("job %d of:\n%s", job, program)
			}
		}
	}
}

func TestEdgesThroughSeveralRDDsJoinTheRightPartitions(t *testing.T) {
	coalesced := history.Dependency{Kind: history.Narrow, Reads: [][]int{{0, 1}, {2, 3}}}
	united := history.Dependency{Kind: history.Range, Parent: 7, OutStart: 1, Length: 2}
	if got := followedBy(coalesced, united, 2); got.Parent != 7 || fmt.Sprint(got.Reads) != "[[0] [1]]" {
		t.Errorf("got %+v", got)
	}
}

func TestABoxOpensOutWhenTheWalkStandsInIt(t *testing.T) {
	r := runProgram(t, pythonWords)
	p := r.draw(Options{AsWritten: true})
	state := r.at("getShuffleDependencies", "pop", vocab.RDD(3))
	overlay := p.Marks(state).Overlay
	_, text := parse(t, overlay)
	wantText(t, text, "ShuffledRDD [3]MapPartitionsRDD [4]PythonRDD [5]")
	if _, here, _ := strings.Cut(overlay, "graph-here"); !strings.Contains(here, "[3]") {
		t.Errorf("the card does not mark RDD 3: %s", overlay)
	}
	wantMarked(t, p, state, "current", r.rdd("counts"))

	state.Quiet = true
	for _, closed := range []State{state, r.at("driver", "action", nil)} {
		if overlay := p.Marks(closed).Overlay; strings.Contains(overlay, "graph-inside") {
			t.Errorf("a box is open at step %d: %s", closed.Step, overlay)
		}
	}
}

func TestTheLastBoxOfAStageShowsItsTasksAndOutputs(t *testing.T) {
	r := runProgram(t, pythonWords)
	p := r.draw(Options{AsWritten: true})
	pairs := p.nodes[2]
	for step, want := range map[int]string{r.History.Tasks[0].From: "running", end: "output"} {
		if marks := p.Marks(State{Step: step}); marks.Classes[pairs.cellID(0)] != want || strings.Contains(marks.Classes[p.nodes[1].cellID(0)], want) {
			t.Errorf("want only pairs %s, got %v", want, marks.Classes)
		}
	}
}

func TestAClickSelectsOneOperatorOfAPythonRDD(t *testing.T) {
	p := runProgram(t, pythonWords).draw(Options{AsWritten: true})
	words, pairs := p.nodes[1], p.nodes[2]
	marks := p.Marks(State{Step: end, Selected: vocab.RDD(1), Site: &words.first().Call.Site.Start})
	if marks.Classes[words.id] != "selected" || marks.Classes[pairs.id] != "" {
		t.Errorf("got %v", marks.Classes)
	}
}

func TestAShuffleShowsItsIDAndWhatHasBeenWritten(t *testing.T) {
	r := runProgram(t, pythonWords)
	p, shuffle := r.draw(Options{AsWritten: true}), r.History.Shuffles[0]
	shuffle.Written = []*history.MapOutput{{Total: history.Size{Bytes: 1536}}, {Total: history.Size{Bytes: 20_000}}}
	shuffle.Outputs[0], shuffle.Outputs[1] = nil, nil
	shuffle.Outputs[0].Set(10, "a")
	shuffle.Outputs[1].Set(20, "b")
	shuffle.Outputs[1].Set(30, "")
	id := p.nodes[3].in[0].id
	for step, want := range map[int]string{9: "", 10: "≈1.5 KiB", 20: "≈21 KiB", 30: "≈1.5 KiB"} {
		if texts := p.Marks(State{Step: step}).Texts; texts[id+"-bytes"] != want || texts[id+"-name"] != "shuffle 0" {
			t.Errorf("at step %d it says %q and %q, want %q", step, texts[id+"-name"], texts[id+"-bytes"], want)
		}
	}
}

func TestABroadcastIsTaggedOnWhatUsesIt(t *testing.T) {
	for _, program := range []string{
		"rate = sc.broadcast(2)\nlog = sc.broadcast(3)\nsc.parallelize([1]).filter(bool).map(lambda n: n * rate.value).foreach(lambda n: log.value)",
		"val rate = sc.broadcast(2)\nval log = sc.broadcast(3)\nsc.parallelize(Seq(1)).filter(_ > 0).map(_ * rate.value).foreach(n => log.value)",
	} {
		r := runProgram(t, program)
		p := r.draw(Options{AsWritten: true})
		if last := p.nodes[len(p.nodes)-1].broadcasts; len(p.nodes[1].broadcasts) > 0 || p.nodes[2].broadcasts[0].Name != "rate" || last[len(last)-1].Name != "log" {
			t.Errorf("%s: %s", program, p.List(end))
		}
		_, text := parse(t, picture.SVG(r.draw(Options{}), Marks{}))
		wantText(t, text, "uses rate, a broadcast from line 1", "uses log")
	}
}
