package ui

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/settings"
)

func TestASliderSetsTheSizeThatRowsStandFor(t *testing.T) {
	tab := open(t, "#/playground")
	tab.write("val numbers = sc.parallelize(1 to 1024, 4)\nprintln(numbers.count())")
	tab.wantText("numbers has 1024 rows", "The run takes a simulated")
	byDefault := tab.state.Run.History.Clock.Last()

	tab.send(Event{Action: "size.set", Arg: "0", Value: "34"})
	tab.wantText("you have made stand for 16")
	if run := tab.state.Run; run.History.Clock.Last() <= byDefault || run.Program.Output() != "1024\n" {
		t.Errorf("it prints %q after %v, and took %v before", run.Program.Output(), run.History.Clock.Last(), byDefault)
	}
	tab.send(Event{Action: "size.set", Arg: "0", Value: "1"})
	tab.wantText("at their real size")
	tab.click("size.reset", 0)
	if sources := tab.state.Scenario.Cluster.Sources; len(sources) > 0 || tab.state.Run.History.Clock.Last() != byDefault {
		t.Errorf("the scenario keeps %v", sources)
	}
}

func TestASourceWithoutDataStatesItsSize(t *testing.T) {
	tab := open(t, "#/playground")
	tab.write(`sc.textFile("missing.txt").collect()`)
	tab.wantText("missing.txt has no data here, so it is assumed to be 512")

	tab.send(Event{Action: "size.set", Arg: "0", Value: "31"})
	tab.wantText("you have made it 2", "more than spark.driver.maxResultSize")
	tab.send(Event{Action: "size.memory", Arg: settings.MaxResultSize, Value: "0"})
	tab.send(Event{Action: "size.memory", Arg: settings.DriverMemory, Value: "8192"})
	if report := tab.state.Run.Program; report.Failed() {
		t.Errorf("with room at the driver: %v", report.Diagnostics)
	}
}

func TestAdviceIsShownOnlyIfItHelps(t *testing.T) {
	const squeezed = "sc.parallelize(1 to 4000, 4).map(n => (1 to 40).foldLeft(n)(_ + _)).filter(_ % 100 == 0).coalesce(1).count()"
	tab := open(t, "#/playground")
	tab.write(squeezed)
	tab.wantText("Do not squeeze the whole stage")
	tab.write(strings.Replace(squeezed, "(1 to 40).foldLeft(n)(_ + _)", "n * 100", 1))
	tab.wantNoText("Do not squeeze the whole stage")
}
