package conformance

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
)

var results = flag.String("results", "testdata/results", "a folder of programs, their data and their recordings")

func TestProgramsPrintWhatSparkPrints(t *testing.T) {
	for _, path := range resultPrograms(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			wantRecordedGraph(t, path, wantRecordedOutput(t, path))
		})
	}
}

// Threads may submit their jobs in any order, so the graph is compared only where there is one order.
func TestProgramsWithThreadsPrintWhatSparkPrints(t *testing.T) {
	for _, path := range programsWithOutput(t, "testdata/threads") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			result := wantRecordedOutput(t, path)
			if !slices.ContainsFunc(result.Program.Notes, func(note data.Gap) bool { return note.Message.Key == "threads.oneOrder" }) {
				wantRecordedGraph(t, path, result)
			} else if got, want := len(result.History.Jobs), len(readSummary(t, path+".json").Jobs); got != want {
				t.Errorf("ran %d jobs, and Spark ran %d", got, want)
			}
		})
	}
}

func wantRecordedOutput(t *testing.T, path string) *engine.Result {
	t.Helper()
	result := engine.Run(scenarioWithData(t, path), engine.Options{ForOutput: true})
	want, got := strings.Split(readText(t, path+".out"), "\n"), strings.Split(result.Program.Output(), "\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-Spark +ours)\n%s", diff)
	}
	speaker := messages.Load("en").About(result.History)
	for _, diagnostic := range result.Program.Diagnostics {
		if diagnostic.Message.Key != "threads.uncaught" { // which Spark reports on standard error
			t.Errorf("line %d: %s", diagnostic.Span.Line, speaker.Text(diagnostic.Message))
		}
	}
	for _, note := range result.Program.Notes {
		t.Logf("line %d: %s", note.At.Line, speaker.Text(note.Message))
	}
	return result
}

func wantRecordedGraph(t *testing.T, path string, result *engine.Result) {
	t.Helper()
	want, got := readSummary(t, path+".json"), engine.Summarize(result.History)
	differences := compareSummaries(settled(want, result.History), settled(got, result.History))
	for _, difference := range differences[:min(len(differences), 5)] {
		t.Error("graph:", difference)
	}
}

// settled leaves out what a recording cannot fix about a cancelled job: how many of its tasks had begun,
// and the job itself if it was refused, because then no listener hears of it.
func settled(summary engine.Summary, h *history.History) engine.Summary {
	isCancelled := func(job engine.JobSummary) bool {
		return h.Job(job.ID) != nil && strings.HasPrefix(h.Job(job.ID).Failure.Key, "job.cancelled")
	}
	summary.Jobs = slices.DeleteFunc(summary.Jobs, func(job engine.JobSummary) bool { return isCancelled(job) && len(job.Stages) == 0 })
	for _, job := range summary.Jobs {
		for i := range job.Stages {
			if isCancelled(job) {
				job.Stages[i].Tasks = 0
			}
		}
	}
	return summary
}

func resultPrograms(t *testing.T) []string { return programsWithOutput(t, *results) }

func programsWithOutput(t *testing.T, folder string) (paths []string) {
	t.Helper()
	outputs, err := filepath.Glob(filepath.Join(folder, "*.out"))
	if err != nil || len(outputs) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	for _, output := range outputs {
		paths = append(paths, strings.TrimSuffix(output, ".out"))
	}
	return paths
}

// scenarioWithData gives a program the files of the data folder beside it.
func scenarioWithData(t *testing.T, path string) engine.Scenario {
	t.Helper()
	scenario, folder := engine.Scenario{Program: readText(t, path)}, filepath.Dir(path)
	err := fs.WalkDir(os.DirFS(folder), "data", func(name string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err == nil && !entry.IsDir() {
			scenario.Files = append(scenario.Files, data.File{Path: name, Content: readText(t, filepath.Join(folder, name))})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return scenario
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
