package save

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/engine"
)

func TestProgressComesBackWholeInTheOldestVersionThatHoldsIt(t *testing.T) {
	file := Work{Scenario: engine.Scenario{Program: "val 行 = \"<stagewalk-progress>\"\n", Args: []string{"a"}}}.File()
	for version, progress := range map[string]Progress{
		`"version": 1`: {Done: []string{"walk/stack"}, Attempts: map[string]string{}},
		`"version": 2`: {
			Done: []string{}, Place: "walk/end", Attempts: map[string]string{"walk/end/scala": file},
			Drafts: []Draft{{file, Label{"名字", time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), true}}, {File: file[:40]}},
		},
	} {
		text := progress.File()
		again, problem := OpenProgress(text)
		if diff := cmp.Diff(progress, again); problem != nil || diff != "" || !IsProgress(text) || !strings.Contains(text[:60], version) {
			t.Errorf("%v, %s in\n%s", problem, diff, text)
		}
	}
	if IsProgress(Work{Scenario: engine.Scenario{Program: `println("stagewalk-progress")`}}.File()) {
		t.Error("a scenario file is taken for progress")
	}
}

func TestUnreadableProgress(t *testing.T) {
	for text, want := range map[string]string{
		`{"format": "stagewalk-progress", "vers`:                     "save.damaged",
		`{"format": "stagewalk-progress", "version": 1, "done": 7}`:  "save.damaged",
		`{"format": "stagewalk-progress", "version": 9, "done": {}}`: "save.newer",
		`{"program": "sc"}`: "save.notProgress",
	} {
		if _, problem := OpenProgress(text); problem == nil || problem.Key != want {
			t.Errorf("%s: got %v, want %s", text, problem, want)
		}
	}
}
