package ui

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/eventlog"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// answer does the worker's part for a file.
func (tab *tab) answer(path string) {
	log, err := eventlog.Read([]eventlog.File{{Name: path, Open: func() (io.ReadCloser, error) { return os.Open(path) }}}, eventlog.Options{})
	if problem, refused := errors.AsType[*logreport.Problem](err); refused {
		tab.send(Event{Action: "log.refused", Payload: problem})
	} else {
		tab.send(Event{Action: "log.read", Payload: log.Report()})
	}
}

const sampleFolder = "../../static/samples/"

func openSample(t *testing.T, name string) *tab {
	tab := open(t, "#/log/"+name)
	tab.wantText("Reading the log")
	tab.answer(sampleFolder + name + ".zstd")
	return tab
}

func TestEveryStepOfALogDraws(t *testing.T) {
	paths := []string{"../../tests/conformance/testdata/eventlogs/edges-4.1/local-1798211500257"}
	for _, sample := range state.SampleLogs() {
		paths = append(paths, sampleFolder+sample.File)
	}
	for _, path := range paths {
		tab := open(t, "#/log")
		tab.answer(path)
		for step := range tab.state.LastStep() + 1 {
			tab.state.Dock = []state.Pane{state.Jobs, state.Cluster}[step%2]
			tab.pauseAt(step)
			tab.send(Event{Action: "select"})
		}
		tab.wantText("The application ends")
	}
}

func TestASkippedStageLeadsToTheOneThatDidTheWork(t *testing.T) {
	tab := openSample(t, "join-aqe")
	tab.click("log.details", true)
	tab.click("log.job", 3)
	tab.wantText("Job 3 succeeds", "Stage 7 is skipped: stage 4 of job 2", "Why query 0 is several jobs")
	tab.send(Event{Action: "select", Arg: "stage:4"})
	tab.wantText("Job 2 succeeds")
	tab.send(Event{Action: "select", Arg: "stage:2"})
	if tab.wantText("Job 2 succeeds", "Stage 2 is skipped"); strings.Contains(tab.text(), "Stage 3 is skipped") {
		t.Error("the notes are not only those of the selected stage")
	}
}

func TestAnRDDOfALogShowsItsCallSite(t *testing.T) {
	tab := openSample(t, "lost-executor")
	tab.send(Event{Action: "select", Arg: "rdd:1"})
	tab.wantText("map [1] has 4 partitions. Its class is MapPartitionsRDD. It was made by map at LostExecutor.scala:7.")
}

func TestTheOpenLogOutlivesABadFile(t *testing.T) {
	tab := openSample(t, "wordcount")
	tab.send(Event{Action: "drop", Payload: Download{Name: "log_test.go", Content: "package ui"}})
	tab.answer("log_test.go")
	tab.wantText("log_test.go:1: This is not a Spark event log", "1 job, 2 stages")
	if !strings.HasSuffix(tab.url, "#/log/wordcount") {
		t.Errorf("the address is %s", tab.url)
	}
}

func TestALogThatArrivesLateWaitsInItsOwnPlace(t *testing.T) {
	tab := open(t, "#/log/wordcount")
	tab.send(Event{Action: "address", Value: site + "#/playground"})
	run := tab.state.Run
	if tab.answer(sampleFolder + "wordcount.zstd"); tab.state.Run != run {
		t.Error("the log replaced the playground's run")
	}
	tab.send(Event{Action: "address", Value: site + "#/log"})
	tab.wantText("1 job, 2 stages")
}

func TestAnUnknownSample(t *testing.T) {
	open(t, "#/log/other").wantText("There is no sample called other.", "Choose a file")
}

func TestALogOpensOnItsFindings(t *testing.T) {
	tab := openSample(t, "skew")
	tab.wantText("Skewed data", "Stage 2 (Sort, SortMergeJoin, SortAggregate)", "It read 15.7 MiB", "Job 0 succeeds")
	if tab.state.ShownPicture() != state.Plan || !strings.Contains(tab.marks["graph-list markup"], "SortMergeJoin") {
		t.Errorf("the picture is %s, without the join", tab.state.ShownPicture())
	}
	tab.send(Event{Action: "select", Arg: "stage:2"})
	tab.wantText("Of its 8 successful tasks")
	openSample(t, "failed").wantText("A job failed", "Job 1 fails after")
}

func TestTheTablesOfALog(t *testing.T) {
	tab := openSample(t, "lost-executor")
	wantRows := func(want int) {
		t.Helper()
		if got := strings.Count(tab.markup, `<td class="cell-status">`); got != want {
			t.Errorf("there are %d rows, want %d", got, want)
		}
	}
	tab.click("log.tables")
	tab.click("log.tasks", 1)
	wantRows(9)
	tab.click("log.onlyFailed")
	wantRows(3)
	tab.send(Event{Action: "log.search", Value: "could not fetch"})
	wantRows(2)
	tab.click("log.table", "executors")
	tab.wantText("Command exited with code 137")
	tab.click("log.table", "stages")
	tab.send(Event{Action: "select", Arg: "stage:0"})
	if tab.wantText("Stage 0 ran again"); tab.state.Popup != "" {
		t.Error("the tables hide what was selected in them")
	}
}

func TestTwoLogsSideBySide(t *testing.T) {
	tab := openSample(t, "skew")
	tab.click("log.compare")
	tab.click("log.against", "join-changed.zstd")
	tab.answer(sampleFolder + "join-changed.zstd")
	tab.wantText("A: skew", "B: join-changed", "1 differs")
	if !strings.Contains(tab.markup, "<del><b>SortMergeJoin") || !strings.Contains(tab.markup, "<ins><b>BroadcastHashJoin") || !strings.HasSuffix(tab.url, "#/log/skew") {
		t.Errorf("the joins are not marked, or the address is %s", tab.url)
	}
}

func TestALogWithNoJobLeavesTheOpenOne(t *testing.T) {
	tab, cut := openSample(t, "wordcount"), filepath.Join(t.TempDir(), "cut")
	if err := os.WriteFile(cut, []byte(`{"Event":"SparkListenerApplicationStart","App Name":"early","Timestamp":1}`+"\n{"), 0o666); err != nil {
		t.Fatal(err)
	}
	tab.send(Event{Action: "log.open"})
	tab.answer(cut)
	tab.wantText("The log of early ends before its first job", "1 job, 2 stages")
}

func TestAReloadNamesTheLogThatWasOpen(t *testing.T) {
	tab := open(t, "#/log")
	tab.send(Event{Action: "log.open"})
	tab.answer(sampleFolder + "skew.zstd")
	tab.reload().wantText("skew local-1798712294469 was open", "Open it again")
}

func TestWanderingAboutALogBreaksNothing(t *testing.T) {
	for seed, name := range []string{"lost-executor", "join-changed"} {
		tab := openSample(t, name)
		for move := range uint64(150) {
			if tab.state.Mode != state.EventLog || tab.state.Log.Reading {
				tab.send(Event{Action: "address", Value: site + "#/log/" + name})
			}
			tab.wander(uint64(seed)<<32+move, 1)
		}
	}
}
