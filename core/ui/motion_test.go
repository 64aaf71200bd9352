package ui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
)

const walkedProgram = `val lines = sc.textFile("absent.txt", 2)
val pairs = lines.map(w => (w, 1))
pairs.reduceByKey(_ + _).mapValues(_ + 1).collect()`

// before opens the stages of a program, line by line, one step before a line first runs.
func before(t *testing.T, function, line string) *tab {
	tab := open(t, "#/playground")
	tab.write(walkedProgram)
	tab.send(Event{Action: "picture", Arg: "stages"})
	tab.send(Event{Action: "depth", Value: fmt.Sprint(int(trace.Lines))})
	step, found := tab.state.Run.Trace.Find(trace.Moment{Function: function, Line: line}, 0)
	if !found {
		t.Fatalf("%s never reaches %s", function, line)
	}
	tab.send(Event{Action: "seek", Arg: fmt.Sprint(step - 1)})
	return tab
}

func TestEachWalkMovesItsOwnWay(t *testing.T) {
	for _, c := range []struct {
		function, line, says string
		towardsSources       bool
	}{
		{"getShuffleDependencies", "narrow", "reduceByKey", true},
		{"submitStage", "parent", "submitStage", true},
		{"submitWaitingChildStages", "child", "submitStage", false},
		{"getPreferredLocsInternal", "parent", "where?", true},
		{"getPreferredLocsInternal", "found", "host-a", false},
	} {
		tab := before(t, c.function, c.line)
		tab.click("step")
		if len(tab.flights) != 1 {
			t.Fatalf("%s.%s: got the flights %v, want one", c.function, c.line, tab.flights)
		}
		flight := tab.flights[0]
		from, to := flight.Path[0], flight.Path[1]
		if back := to.X+to.Y < from.X+from.Y; !strings.Contains(flight.Figure, c.says) || back != c.towardsSources {
			t.Errorf("%s.%s: got %v", c.function, c.line, flight)
		}
	}
}

func TestOnlyAStepForwardMoves(t *testing.T) {
	tab := before(t, "submitStage", "parent")
	target := tab.state.Step + 1
	tab.click("step")
	for _, step := range []int{0, target, target + 1, target} {
		if tab.send(Event{Action: "seek", Arg: fmt.Sprint(step)}); tab.flights != nil {
			t.Errorf("going to step %d left %v moving", step, tab.flights)
		}
	}
}

func TestTurnsFollowOneAnotherAndEndInTime(t *testing.T) {
	var got [][2]int64
	for _, flight := range schedule([]picture.Move{{Turn: 7}, {Turn: 2}, {Turn: 7}, {Turn: 3}}, 300*time.Millisecond) {
		got = append(got, [2]int64{flight.Delay, flight.Duration})
	}
	if want := "[[200 100] [0 100] [200 100] [100 100]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
