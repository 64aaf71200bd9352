package save

import (
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
)

func TestVersionOneKeepsTheClusterThatItShowed(t *testing.T) {
	const program = "sc = SparkContext('local[2]'); sc.range(9).count()"
	old, problem := OpenFile(`{"format": "stagewalk-scenario", "version": 1, "scenario": {"program": "` + program + `"}}`)
	if problem != nil {
		t.Fatal(problem)
	}
	for executors, work := range map[int]Work{4: old, 1: {Scenario: engine.Scenario{Program: program}}} {
		link, _ := work.Link()
		again, problem := OpenLink(link)
		run := engine.Run(again.Scenario, engine.Options{}).History
		if problem != nil || len(run.Executors) != executors || len(run.Tasks) != 2 {
			t.Errorf("%.2s…: %d tasks on %d executors, want 2 on %d. %v", link, len(run.Tasks), len(run.Executors), executors, problem)
		}
	}
}
