package engine_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
)

func TestAnExecutorFetchesABroadcastOnceAndOnlyIfItNeedsIt(t *testing.T) {
	const scala, python = "val rate = sc.broadcast(2)\nval a = sc.parallelize(1 to 8, 8)\n", "rate = sc.broadcast(2)\na = sc.parallelize(range(8), 8)\n"
	for _, c := range []struct {
		program             string
		rdds, jobs          []int
		fetches, stillThere int // for each executor
	}{
		{scala + "a.map(_ * rate.value).filter(_ > 0).count()", []int{1}, nil, 1, 1},
		{scala + "def scale(n: Int) = n * rate.value\na.filter(_ > 0).map(scale).count()", []int{2}, nil, 1, 1},
		{scala + "a.map(n => if (n > 9) rate.value else 0).count()", []int{1}, nil, 0, 0},
		{scala + "a.foreach(n => rate.value)", nil, []int{0}, 1, 1},
		{scala + "a.count()", nil, nil, 0, 0},
		{scala + "val b = a.map(_ * rate.value)\nb.count()\nrate.unpersist()\nb.count()", []int{1}, nil, 2, 1},
		{scala + "sc.textFile(\"absent\", 8).map(_ * rate.value).count()\nrate.destroy()", []int{3}, nil, 1, 0},
		{python + "a.map(lambda n: rate.value if n > 9 else 0).collect()", []int{1}, nil, 1, 1},
	} {
		h := engine.Run(engine.Scenario{Program: c.program}, engine.Options{}).History
		b, held := h.Broadcasts[0], 0
		for _, each := range b.Copies {
			if each.Until == trace.Never {
				held++
			}
		}
		got := fmt.Sprint(b.Name, b.Site.Line, b.RDDs, b.Jobs, len(b.Copies), held)
		if want := fmt.Sprint("rate", 1, c.rdds, c.jobs, c.fetches*len(h.Executors), c.stillThere*len(h.Executors)); got != want {
			t.Errorf("%s\ngot %s, want %s", c.program, got, want)
		}
	}
}

func TestATaskRecordsWhatItAddedToAccumulators(t *testing.T) {
	for _, program := range []string{
		"val total = sc.longAccumulator\nsc.parallelize(1 to 4, 2).foreach(n => total.add(n))",
		"total = sc.accumulator(0)\nsc.parallelize([1, 2, 3, 4], 2).foreach(lambda n: total.add(n))",
	} {
		tasks := engine.Run(engine.Scenario{Program: program}, engine.Options{}).History.Tasks
		want := []history.Update{{Accumulator: "total", Amount: "3", Counts: true}, {Accumulator: "total", Amount: "7", Counts: true}}
		if got := slices.Concat(tasks[0].Updates, tasks[1].Updates); !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot %v, want %v", program, got, want)
		}
	}
}
