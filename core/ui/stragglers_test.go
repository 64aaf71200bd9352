package ui

import (
	"testing"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

func TestTheClusterTabShowsTheCopyAndTheLosersKill(t *testing.T) {
	for _, language := range []string{"scala", "python"} {
		tab := openDock(t, state.Cluster, "")
		tab.send(Event{Action: "example", Arg: "straggler " + language})
		tab.goToMoment(trace.Moment{Function: "resourceOffer", Line: "copy"})
		tab.wantText("10× slower", "S0 P1.1", "a speculative copy")
		tab.goToMoment(trace.Moment{Function: "runTask", Line: "killed"})
		tab.wantText("partition 1, PROCESS_LOCAL, KILLED")
		drawEveryEvent(tab)
	}
}

func TestTheExampleRecoversWithACheckpointAndFailsWithout(t *testing.T) {
	for _, language := range []string{"scala", "python"} {
		tab := openDock(t, state.Cluster, "")
		tab.send(Event{Action: "example", Arg: "indeterminate " + language})
		tab.goToMoment(trace.Moment{Function: "submitMissingTasks", Line: "submit.retry"})
		tab.goToMoment(trace.Moment{Function: "filterAndAbortUnrollbackableStages", Line: "abort"})
		tab.wantText("The cure is to checkpoint sums")
		if got := tab.state.Run.Program.Output(); got != "60\n" {
			t.Errorf("%s printed %q", language, got)
		}
	}
}
