package ui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/gallery"
)

func TestEachThreadHasItsCallStack(t *testing.T) {
	tab := playing(t, gallery.Program("fair", program.Scala))
	at, _ := tab.state.Run.Trace.Find(trace.Moment{Function: "runTask", Line: "result"}, 0)
	tab.send(Event{Action: "seek", Value: fmt.Sprint(at)})
	tab.wantText("on the main thread", "on the thread long", "on the thread short")
	stacks, _ := tab.state.Stacks()
	tab.click("frame", len(stacks[0]))
	if !strings.Contains(tab.markup, `class="function">runJob`) {
		t.Errorf("the waiting thread's code is not shown:\n%s", tab.text())
	}
}

func TestJobsThatShareAStageAreDrawnTogether(t *testing.T) {
	tab := playing(t, "val r = sc.parallelize(Seq((1, 1)), 2).reduceByKey(_ + _)\nList(r.countAsync(), r.countAsync()).foreach(_.get())")
	tab.press("End")
	tab.wantText("Shared with job 0")
	for _, stage := range []string{"ShuffleMapStage 0, done", "ResultStage 1, done", "ResultStage 2, done"} {
		if list := tab.marks["graph-list markup"]; !strings.Contains(list, stage) {
			t.Errorf("%s is not in %s", stage, list)
		}
	}
}

func TestThePageFollowsTheJobThatAStepIsAbout(t *testing.T) {
	tab := playing(t, "(1 to 5).map(n => sc.parallelize(1 to n, 2).countAsync()).foreach(_.get())")
	h := tab.state.Run.History
	for _, task := range h.Tasks {
		tab.send(Event{Action: "seek", Value: fmt.Sprint(task.Until)})
		if job := tab.state.Job(); job == nil || !slices.Contains(job.Stages, task.Stage) {
			t.Errorf("when a task of stage %d ends, the page shows %+v", task.Stage, job)
		}
	}
	if len(h.Tasks) != 10 {
		t.Errorf("got %d tasks, want 10", len(h.Tasks))
	}
}

func TestTheFairExampleDoesWhatItsCommentSays(t *testing.T) {
	for _, language := range []program.Language{program.Scala, program.Python} {
		for mode, want := range map[string]string{"FAIR": "short is done\nlong is done\n", "FIFO": "long is done\nshort is done\n"} {
			tab := playing(t, strings.Replace(gallery.Program("fair", language), `"FAIR"`, `"`+mode+`"`, 1))
			if got := tab.state.Run.Program.Output(); got != want {
				t.Errorf("%s under %s prints %q", language, mode, got)
			}
		}
	}
}
