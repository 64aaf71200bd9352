package conformance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
)

// recordedAssumptions holds, for the programs whose data defeats a default, what a learner would enter.
var recordedAssumptions = map[string]map[string]string{
	"homework-file-formats-zh.scala":     {"ranges.sortBy": "2"},
	"homework-pv-uv-zh.scala":            {"take.take": "3"},
	"homework-subject-partitioner.scala": {"partitions.LevelPartitioner": "3"},
}

func TestProgramsAgreeWithSpark(t *testing.T) {
	for _, recording := range programRecordings(t) {
		path := strings.TrimSuffix(recording, ".json")
		t.Run(filepath.Base(path), func(t *testing.T) {
			checkProgram(t, path, recording, recordedAssumptions[filepath.Base(path)])
		})
	}
}

// checkProgram runs a program as the recorder did, with the same arguments, and compares the two.
func checkProgram(t *testing.T, path, recording string, assumptions map[string]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	scenario := engine.Scenario{Program: string(text), Args: []string{"input.txt", "output"}, Assumptions: assumptions}
	result := engine.Run(scenario, engine.Options{})
	for _, diagnostic := range result.Program.Diagnostics {
		t.Errorf("%s:%d: %s", path, diagnostic.Span.Line, messages.Load("en").About(result.History).Text(diagnostic.Message))
	}
	if len(result.Program.Unused) > 0 {
		t.Errorf("the program never asked for %v", result.Program.Unused)
	}
	differences := compareSummaries(readSummary(t, recording), engine.Summarize(result.History))
	for _, difference := range differences[:min(len(differences), 5)] {
		t.Error(difference)
	}
}

func programRecordings(t *testing.T) []string {
	t.Helper()
	recordings, err := filepath.Glob("testdata/programs/*.json")
	if err != nil || len(recordings) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	return recordings
}

func readSummary(t *testing.T, path string) (summary engine.Summary) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &summary)
	}
	if err != nil {
		t.Fatal(err)
	}
	return summary
}
