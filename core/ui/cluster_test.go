package ui

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const cachedWordCount = `val lines = sc.textFile("book.txt", 3).cache()
val counts = lines.map(l => (l, 1)).reduceByKey(_ + _, 2)
counts.collect()
counts.count()`

func openDock(t *testing.T, pane state.Pane, program string) *tab {
	tab := open(t, "#/playground")
	tab.write(program)
	tab.click("dock", pane)
	return tab
}

func (tab *tab) goToMoment(moment trace.Moment) {
	tab.browser.t.Helper()
	step, found := tab.state.Run.Trace.Find(moment, 0)
	if !found {
		tab.browser.t.Fatalf("the run has no %v", moment)
	}
	tab.seek(step)
	tab.send(Event{Action: "dock", Arg: string(tab.state.Dock)})
}

func (tab *tab) injure(fault cluster.Fault) {
	tab.browser.t.Helper()
	if fault.Kind != cluster.KillExecutor {
		tab.click("cluster.break")
	}
	encoded, _ := json.Marshal(fault)
	tab.click("fault.add", string(encoded))
}

func TestEveryFaultCanBeAddedSeenAndRemoved(t *testing.T) {
	for says, fault := range map[string]cluster.Fault{
		"exec-1 is killed":           {Kind: cluster.KillExecutor, Executor: "exec-1"},
		"host-b goes down":           {Kind: cluster.KillHost, Host: "host-b"},
		"is deleted from the disk":   {Kind: cluster.LoseMapOutput, Partition: 2},
		"is evicted from the cache":  {Kind: cluster.EvictBlock, RDD: 1, Partition: 1},
		"made to throw an exception": {Kind: cluster.FailTask, Stage: 1},
		"The user cancels job 0":     {Kind: cluster.CancelJob},
		"of stage 1 slows down":      {Kind: cluster.SlowTask, Stage: 1},
		"exec-3 slows down":          {Kind: cluster.SlowExecutor, Executor: "exec-3"},
		"exec-5 starts on host-b":    {Kind: cluster.AddExecutor, Executor: "exec-5", Host: "host-b"},
		"exec-5 starts on host-d":    {Kind: cluster.AddExecutor, Executor: "exec-5", Host: "host-d"},
	} {
		tab := openDock(t, state.Cluster, cachedWordCount)
		tab.goToMoment(trace.Moment{Function: "resourceOffer", Subject: "task:4"})
		first, step := tab.state.Run.History, tab.state.Step
		tab.injure(fault)
		tab.wantText(says)
		drawEveryEvent(tab)

		tab.click("fault.remove", 0)
		if !reflect.DeepEqual(tab.state.Run.History, first) || tab.state.Step != step {
			t.Errorf("%s: removing it leads to step %d of %d tasks, want step %d of the first run", fault.Kind, tab.state.Step, len(tab.state.Run.History.Tasks), step)
		}
	}
}

// drawEveryEvent draws each tab at each event. The harness fails the test if one panics.
func drawEveryEvent(tab *tab) {
	for _, pane := range []state.Pane{state.Jobs, state.DriverLog, state.Calls, state.Cluster} {
		for step := 0; step < tab.state.LastStep(); step = tab.state.Run.Trace.Next(step, trace.Events) {
			tab.seek(step)
			tab.state.Selected = vocab.Task(step % 8)
			tab.send(Event{Action: "dock", Arg: string(pane)})
			if strings.Contains(tab.text(), "dock.") {
				tab.browser.t.Fatalf("a message is missing at step %d:\n%s", step, tab.text())
			}
		}
	}
}

func TestAFaultWhoseMomentIsGoneSaysSoAndCanBeRemoved(t *testing.T) {
	tab := openDock(t, state.Cluster, cachedWordCount)
	tab.goToMoment(trace.Moment{Function: "resourceOffer", Subject: "task:4"})
	tab.injure(cluster.Fault{Kind: cluster.KillExecutor, Executor: "exec-1"})
	tab.write("sc.parallelize(Seq(1), 1).count()")
	tab.wantText("“Kill exec-1” had no effect.")
	tab.click("fault.remove", 0)
	if len(tab.state.Scenario.Faults) != 0 {
		t.Error("the fault is still there")
	}
}

func TestMovingABlockShowsWhyATaskWaited(t *testing.T) {
	tab := openDock(t, state.Cluster, `val lines = sc.textFile("f", 2); lines.count()`)
	tab.click("cluster.edit")
	tab.send(Event{Action: "cluster.place", Arg: "0 0 host-a", Value: "false"})
	tab.send(Event{Action: "cluster.place", Arg: "0 1 host-c", Value: "false"})
	tab.send(Event{Action: "cluster.renameHost", Arg: "host-b", Value: " big "})
	tab.click("cluster.edit")
	tab.press("End")
	tab.send(Event{Action: "select", Arg: "task:1"})
	tab.wantText("Preferredbig", "exec-1 on host-a RACK_LOCAL", "It waited 3 s for big.")

	tab.send(Event{Action: "undo"})
	want := []cluster.Source{{RDD: "lines", Places: [][]string{{"host-b"}, {"host-b"}}}}
	if diff := cmp.Diff(cluster.Spec{Sources: want}, tab.state.Scenario.Cluster); diff != "" {
		t.Errorf("after undoing the new name (-want +got):\n%s", diff)
	}
}

func TestEditingTheCluster(t *testing.T) {
	tab := openDock(t, state.Cluster, cachedWordCount)
	tab.click("cluster.edit")
	tab.click("cluster.removeHost", "host-a")
	tab.click("cluster.removeHost", "host-c")
	tab.click("cluster.addHost")
	tab.click("cluster.addExecutor", "host-a")
	tab.click("cluster.removeExecutor", "exec-2")
	for _, e := range []Event{
		{Action: "cluster.cores", Arg: "exec-3", Value: "4"}, {Action: "cluster.rack", Arg: "host-b"},
		{Action: "cluster.wait", Value: "0"}, {Action: "cluster.shuffleService", Value: "true"},
	} {
		tab.send(e)
	}
	for says, e := range map[string]Event{
		"An executor needs 1 to 64":   {Action: "cluster.cores", Arg: "exec-3", Value: "1.5"},
		"Two hosts are named host-a":  {Action: "cluster.renameHost", Arg: "host-b", Value: "host-a"},
		"The cluster has no executor": {Action: "cluster.removeHost", Arg: "host-a"},
	} {
		tab.send(e)
		tab.wantText(says)
	}
	want := cluster.Spec{LocalityWaitMs: new(0), ShuffleService: true, Hosts: []cluster.Host{
		{Name: "host-b", Executors: []cluster.Executor{}},
		{Name: "host-a", Rack: "rack-1", Executors: []cluster.Executor{{ID: "exec-1", Cores: 1}, {ID: "exec-3", Cores: 4}}},
	}}
	if diff := cmp.Diff(want, tab.state.Scenario.Cluster); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestJobsCountAsTheSparkUIDoes(t *testing.T) {
	tab := openDock(t, state.Jobs, cachedWordCount)
	tab.goToMoment(trace.Moment{Function: "resourceOffer", Subject: "task:4"})
	tab.wantText("collect at <console>:3RUNNING", "1/2", "3/5 (2 running)", "ACTIVE", "COMPLETE")
	tab.press("End")
	tab.wantText("1/1 (1 skipped)", "2/2 (3 skipped)", "SKIPPED")

	tab.click("dock", state.Cluster)
	tab.goToMoment(trace.Moment{Function: "resourceOffer", Subject: "task:4"})
	tab.injure(cluster.Fault{Kind: cluster.LoseMapOutput, Partition: 2})
	tab.click("dock", state.Jobs)
	tab.press("End")
	tab.wantText("2/2 (1 failed)5/5 (2 failed)")
}

func TestARecordedRunCannotBeBrokenAndIsNotCalledSimulated(t *testing.T) {
	tab := openDock(t, state.Cluster, cachedWordCount)
	tab.goToMoment(trace.Moment{Function: "resourceOffer", Subject: "task:4"})
	tab.state.Run.History.Recorded, tab.state.Selected = true, vocab.Task(4)
	for _, pane := range []state.Pane{state.Jobs, state.Cluster} {
		tab.click("dock", pane)
		tab.wantText("NODE_LOCAL")
		for _, unwanted := range []string{"simulated", "fault.add", "cluster.break", "cluster.edit"} {
			if strings.Contains(tab.markup, unwanted) {
				t.Errorf("the %s tab has %q", pane, unwanted)
			}
		}
	}
}

func TestTheDockStaysSmallForManyTasks(t *testing.T) {
	tab := openDock(t, state.Jobs, "sc.parallelize(Seq(1), 5000).count()")
	tab.press("End")
	tab.wantText("4981–5000 of 5000")
	tab.click("dock.page", "tasks/0 0")
	tab.wantText("1–20 of 5000")
	tab.send(Event{Action: "cluster.zoom", Arg: "-20"})
	for _, pane := range []state.Pane{state.DriverLog, state.Calls, state.Jobs, state.Cluster} {
		tab.click("dock", pane)
		if elements := strings.Count(tab.markup, "</"); elements > 1500 {
			t.Errorf("with %s open the page has %d elements", pane, elements)
		}
	}
	tab.wantText("S0 ×1250")
}

func TestAFaultThatHasNoEffectIsNotKept(t *testing.T) {
	tab := openDock(t, state.Cluster, cachedWordCount)
	tab.press("End")
	tab.injure(cluster.Fault{Kind: cluster.KillExecutor, Executor: "exec-1"})
	tab.wantText("the program had already ended")
	if s := tab.state; len(s.Scenario.Faults)+len(s.Redo) > 0 || s.Step != s.LastStep() {
		t.Errorf("at step %d, with the faults %v", s.Step, s.Scenario.Faults)
	}
}

func TestTheOutlineAndTheComparisonShowWhatAFaultCost(t *testing.T) {
	tab := openDock(t, state.Cluster, cachedWordCount)
	tab.click("compare.pin")
	tab.goToMoment(trace.Moment{Function: "submitMissingTasks", Line: "submit", Subject: "stage:1"})
	tab.injure(cluster.Fault{Kind: cluster.LoseMapOutput})
	tab.wantText("Stage 0 · 3 tasks, then 1 more in 1 retry")
	tab.send(Event{Action: "cluster.wait", Value: "0"})
	tab.send(Event{Action: "cluster.cores", Arg: "exec-4", Value: "3"})
	tab.click("compare.open")
	tab.wantText("Retries of a stage02+2", "spark.locality.wait: 3 s", "spark.locality.wait: 0 ms",
		"host-c · rack-2: 2 executors, 2 cores", "host-c · rack-2: 2 executors, 4 cores", "shuffle 0, at ")
	tab.wantNoText("host-b · rack-1")
	tab.send(Event{Action: "cluster.place", Arg: "0 0 host-a", Value: "false"})
	tab.click("compare.open")
	tab.wantText("[0] is on host-a, host-b", "[0] is on host-b")
	tab.wantNoText("Partition 1 of")
}

func TestTheOutlineSaysThatAJobNeverEnds(t *testing.T) {
	tab := openDock(t, state.Cluster, cachedWordCount)
	for _, id := range []string{"exec-1", "exec-2", "exec-3", "exec-4"} {
		tab.wantNoText("It never ends")
		tab.injure(cluster.Fault{Kind: cluster.KillExecutor, Executor: id})
	}
	tab.wantText("It never ends")
}

func TestALinkThatOnlyChangesTheClusterOffersAWayBack(t *testing.T) {
	tab := open(t, "#/playground")
	tab.click("share")
	tab.send(Event{Action: "cluster.wait", Value: "0"})
	tab.wantNoText("Copied.") // that link is no longer this scenario's
	tab.send(Event{Action: "address", Value: tab.clipboard})
	tab.wantText("Return to my program")
	tab.write(cachedWordCount)
	tab.wantNoText("Return to my program") // it would undo the typing instead
}

func TestRenamingAHostTakesItsFaultAlong(t *testing.T) {
	tab := openDock(t, state.Cluster, cachedWordCount)
	tab.goToMoment(trace.Moment{Function: "resourceOffer", Subject: "task:4"})
	tab.injure(cluster.Fault{Kind: cluster.KillHost, Host: "host-b"})
	for _, c := range []struct {
		event Event
		host  string
	}{
		{Event{Action: "cluster.renameHost", Arg: "host-b", Value: "host-a"}, "host-b"}, // refused
		{Event{Action: "cluster.renameHost", Arg: "host-b", Value: " big "}, "big"},
		{Event{Action: "undo"}, "host-b"},
	} {
		tab.send(c.event)
		if host, outcome := tab.state.Scenario.Faults[0].Host, tab.state.Run.Faults[0]; host != c.host || outcome.Step < 0 {
			t.Errorf("after %s %s the fault kills %s at step %d", c.event.Action, c.event.Value, host, outcome.Step)
		}
	}
}

func TestABarShowsItsPartitionAndItsAttempt(t *testing.T) {
	for _, c := range []struct {
		fault cluster.Fault
		at    trace.Moment
		says  []string
	}{
		{cluster.Fault{Kind: cluster.LoseMapOutput, Partition: 2}, trace.Moment{Function: "submitMissingTasks", Line: "submit", Subject: "stage:1"},
			[]string{"S0 P2", "S0.1 P2", "(stage attempt 1, task attempt 0)"}},
		{cluster.Fault{Kind: cluster.FailTask, Stage: 1}, trace.Moment{Function: "resourceOffer", Subject: "task:4"},
			[]string{"S1 P0", "S1 P0.1", "(stage attempt 0, task attempt 1)"}},
	} {
		tab := openDock(t, state.Cluster, strings.TrimSuffix(cachedWordCount, "counts.count()"))
		tab.goToMoment(c.at)
		tab.send(Event{Action: "fault.add", Arg: toJSON(c.fault)})
		tab.press("End")
		tab.send(Event{Action: "cluster.zoom", Arg: "-9"})
		tab.wantText(c.says...)
	}
}
