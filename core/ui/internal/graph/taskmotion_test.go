package graph

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
)

func TestATaskFetchesAndGoesThroughItsStage(t *testing.T) {
	r := runProgram(t, `val pairs = sc.parallelize(Seq((0, 1), (0, 1), (1, 1)), 3).map(p => p)
val sums = pairs.reduceByKey(_ + _, 2)
val kept = sums.filter(_._2 > 0)
kept.collect()`)
	for _, written := range []bool{false, true} {
		p := r.draw(Options{AsWritten: written})
		m := marker{view: p.viewAt(end)}
		check := func(step int, want string, ends ...picture.Point) {
			t.Helper()
			var texts []string
			var reached []picture.Point
			for _, move := range p.Moves(step-1, State{Trace: r.Trace, Step: step}) {
				_, text := parse(t, move.Figure)
				texts, reached = append(texts, text), append(reached, move.Path...)
			}
			if got := fmt.Sprint(texts); strings.Join(strings.Fields(got), "") != want || slices.ContainsFunc(ends, func(at picture.Point) bool { return !slices.Contains(reached, at) }) {
				t.Errorf("step %d moves %s through %v, want %s through %v", step, got, reached, want, ends)
			}
		}
		cell := func(name string, index int) picture.Point { return m.middleOf(r.partition(name, index)) }
		mapper := p.tasks[0][0]
		reducer := p.tasks[1][slices.IndexFunc(p.tasks[1], func(task *history.Task) bool { return task.Partition == 0 })]
		check(mapper.Until, "[▲]", cell("pairs", mapper.Partition))
		// The third map task has nothing for this reducer.
		check(reducer.From, "[▲▲"+reducer.Executor+"]", cell("pairs", 0), cell("pairs", 1), cell("sums", 0), cell("kept", 0))
		check(reducer.Until, "[result0]", cell("kept", 0))
	}
}
