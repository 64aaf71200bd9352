package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/trace"
)

const textbook = `val a = sc.parallelize(Seq((1, 1)), 3)
val b = a.groupByKey(3)
val c = sc.parallelize(Seq(1, 2), 2)
val d = c.map(x => (x, x))
val e = sc.parallelize(Seq((1, 1)), 2)
val f = d.union(e)
val g = b.join(f)
g.collect()
`

func playing(t *testing.T, program string) *tab {
	tab := open(t, "#/playground")
	tab.send(Event{Action: "depth", Value: fmt.Sprint(int(trace.Lines))})
	tab.write(program)
	return tab
}

func (tab *tab) at() string {
	step, _ := tab.state.Current()
	return step.Frame.Listing.Name + "." + step.Line()
}

// screen is all that the learner sees, but for where the camera points.
func (tab *tab) screen() string {
	tab.wait()
	marks := maps.Clone(tab.marks)
	delete(marks, "graph-world transform")
	return fmt.Sprint(tab.markup, tab.picture, marks, tab.told)
}

func TestBackShowsExactlyWhatWasShown(t *testing.T) {
	tab := playing(t, textbook+"val h = g.mapValues(_ => 1)\nh.count()\n")
	tab.press("Home")
	var seen []string
	for tab.state.Step < tab.state.LastStep() {
		seen = append(seen, tab.screen())
		tab.click("step")
	}
	for step := len(seen) - 1; step >= 0; step-- {
		if tab.click("back"); tab.screen() != seen[step] {
			t.Fatalf("step %d (%s) looks different on the way back", step, tab.at())
		}
	}
}

func TestEveryWayForwardStopsAtABreakpoint(t *testing.T) {
	for name, move := range map[string]func(*tab){
		"continue": func(tab *tab) { tab.click("continue") },
		"over":     func(tab *tab) { tab.press("F10") },
		"out":      func(tab *tab) { tab.press("Shift+F11") },
		"play": func(tab *tab) {
			for tab.click("play"); len(tab.timers) > 0; {
				tab.wait()
			}
		},
	} {
		tab := playing(t, textbook)
		tab.send(Event{Action: "breakpoint", Arg: "getShuffleDependencies.pop"})
		if move(tab); tab.at() != "getShuffleDependencies.pop" || tab.state.Playing {
			t.Errorf("%s stopped at %s", name, tab.at())
		}
	}
}

func TestCoarserDepthsTakeFewerSteps(t *testing.T) {
	tab, counts := playing(t, textbook), []int(nil)
	for _, depth := range []trace.Depth{trace.Lines, trace.Calls, trace.Events} {
		tab.send(Event{Action: "depth", Value: fmt.Sprint(int(depth))})
		count := 0
		for tab.press("Home"); tab.state.Step < tab.state.LastStep(); count++ {
			tab.press("ArrowRight")
		}
		counts = append(counts, count)
	}
	if counts[0] <= counts[1] || counts[1] <= counts[2] {
		t.Errorf("lines, calls and events took %v steps", counts)
	}
}

func TestPickingAFrameShowsItsCode(t *testing.T) {
	tab := playing(t, textbook)
	tab.send(Event{Action: "runTo", Arg: "getShuffleDependencies.pop"})
	tab.wantText("waitingForVisit")
	tab.click("frame", 1)
	if !strings.Contains(tab.markup, `class="function">createResultStage`) || strings.Contains(tab.markup, "<dt>waitingForVisit") {
		t.Errorf("the caller's code and variables are not shown:\n%s", tab.text())
	}
}

func TestTheListForScreenReadersFollowsTheCursor(t *testing.T) {
	tab := playing(t, textbook)
	if tab.press("End"); !strings.Contains(tab.marks["graph-list markup"], "ResultStage 2, done") {
		t.Errorf("the list is %s", tab.marks["graph-list markup"])
	}
}

func TestAFoldsTooltipsNameTheTurnThatIsShowing(t *testing.T) {
	tab := playing(t, "var r = sc.parallelize(Seq((1, 1)), 2)\nfor (i <- 1 to 12) r = r.map(x => x).reduceByKey(_ + _)\nr.count()")
	words := map[string]string{"rdd": "[%s]", "stage": "Stage %s", "shuffle": "shuffle %s,"}
	named := map[string]bool{}
	for step := 0; step <= tab.state.LastStep(); step += 7 {
		tab.send(Event{Action: "seek", Value: fmt.Sprint(step)})
		for key, subject := range tab.marks {
			id, isSubject := strings.CutSuffix(key, " data-subject")
			kind, number, _ := strings.Cut(subject, ":")
			if tip := tab.marks[id+"-tip text"]; isSubject && words[kind] != "" {
				if named[subject] = true; !strings.Contains(tip, fmt.Sprintf(words[kind], number)) {
					t.Fatalf("at step %d, %s is called %q", step, subject, tip)
				}
			}
		}
	}
	if !named["rdd:12"] || !named["stage:6"] || !named["shuffle:6"] {
		t.Errorf("the middle of the loop was never shown: %v", named)
	}
}

func TestKeysAreLeftToFields(t *testing.T) {
	tab := playing(t, textbook)
	start := tab.state.Step
	if _, used := tab.Update(Event{Action: "key", Value: "ArrowRight", Arg: "field"}); used || tab.state.Step != start {
		t.Error("an arrow key in a field stepped")
	}
	if _, used := tab.Update(Event{Action: "key", Value: "F11", Arg: "field"}); !used || tab.state.Step != start+1 {
		t.Error("F11 in a field did not step")
	}
}

func TestSwitchedMarksShowWhatANewPictureWould(t *testing.T) {
	tab := playing(t, "var r = sc.parallelize(Seq((1, 1)), 2)\nfor (i <- 1 to 14) r = r.map(x => x).reduceByKey(_ + _)\nr.count()")
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		tab.send(Event{Action: "seek", Value: fmt.Sprint(random.IntN(tab.state.LastStep()))})
		edited := tab.screen()
		tab.drawn.drawing = drawing{}
		if tab.perform(tab.Render()); tab.screen() != edited {
			t.Fatalf("at step %d the picture is\n%s\nand a new one\n%s", tab.state.Step, edited, tab.screen())
		}
	}
}

func TestThePickerOffersTheJobsOnBothSides(t *testing.T) {
	tab := playing(t, "val r = sc.parallelize(Seq(1), 1)\nfor (i <- 1 to 230) r.count()")
	for _, job := range tab.state.Run.History.Jobs {
		tab.send(Event{Action: "graph.job", Value: fmt.Sprint(job.ID)})
		for _, want := range []string{
			fmt.Sprintf("selected>Job %d:", job.ID), fmt.Sprintf(">Job %d:", max(0, job.ID-25)), fmt.Sprintf(">Job %d:", min(229, job.ID+25)),
		} {
			if !strings.Contains(tab.markup, want) {
				t.Fatalf("at job %d the picker lacks %s", job.ID, want)
			}
		}
	}
}
