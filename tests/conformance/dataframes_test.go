package conformance

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/program"
)

func TestTheDataFrameAPIPrintsWhatSparkPrints(t *testing.T) {
	for _, path := range programsWithOutput(t, "testdata/dataframes") {
		t.Run(filepath.Base(path), func(t *testing.T) { wantRecordedOutput(t, path) })
	}
}

// These are in the style of real jobs and notebooks, and none has its data.
func TestUntidyProgramsGetAPlan(t *testing.T) {
	paths, err := filepath.Glob("testdata/untidy/*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			result := engine.Run(engine.Scenario{Program: readText(t, path)}, engine.Options{})
			for _, diagnostic := range result.Program.Diagnostics {
				if diagnostic.Severity == program.Error && diagnostic.Message.Key != "frames.streaming" {
					t.Errorf("line %d: %s", diagnostic.Span.Line, messages.Load("en").About(result.History).Text(diagnostic.Message))
				}
			}
			if !slices.ContainsFunc(result.History.Queries, func(q *history.Query) bool { return !q.Internal && len(q.Jobs) > 0 }) {
				t.Error("no query ran")
			}
		})
	}
}
