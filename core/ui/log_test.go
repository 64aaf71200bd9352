package ui

import (
	"errors"
	"io"
	"os"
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
