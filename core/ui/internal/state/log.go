package state

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Log is the state of the event log page.
type Log struct {
	// Report is the open log, or nil. It stays while another is read, in case that fails.
	Report *logreport.Report
	// Sample names the open log if it is a sample, and Wanted the one being read.
	Sample, Wanted string
	// Choosing shows the ways to open a log instead of the open one.
	Choosing bool
	// Comparing makes the log that is chosen the second of a Comparison.
	Comparing  bool
	Comparison *logreport.Comparison
	// WasOpen names the log that was open before the page was reloaded.
	WasOpen string

	Reading  bool
	Progress float64 // from 0 to 1

	// Detailed shows the jobs and their notes in place of the findings.
	Detailed bool
	Table    LogTable
	// Jobs is in the order of the list: by query, or longest first.
	Jobs         []LogJob
	LongestFirst bool
	Notes        map[vocab.Value][]logreport.Note
}

// These are the dialogs of the event log page.
const (
	LogTablesDialog  = "log-tables"
	LogCompareDialog = "log-compare"
)

// A LogTable is the one that was last opened, with the rows that its Selection keeps.
type LogTable struct {
	Name string
	*logreport.Table
	logreport.Selection
	Kept []int
}

// A LogJob is a job with its query.
type LogJob struct {
	*history.Job
	Group *logreport.Group
}

// A SampleLog is a log that comes with the site. Its Name is its address, and its File is in static/samples.
type SampleLog struct {
	Name, File string
	About      vocab.Message
}

// SampleLogs lists them, simplest first.
func SampleLogs() []SampleLog {
	return []SampleLog{
		{"wordcount", "wordcount.zstd", vocab.Say("log.sample.wordcount")},
		{"cached", "cached.lz4", vocab.Say("log.sample.cached")},
		{"join-aqe", "join-aqe.zstd", vocab.Say("log.sample.join")},
		{"join-changed", "join-changed.zstd", vocab.Say("log.sample.changed")},
		{"skew", "skew.zstd", vocab.Say("log.sample.skew")},
		{"lost-executor", "lost-executor.zstd", vocab.Say("log.sample.lost")},
		{"failed", "failed.zstd", vocab.Say("log.sample.failed")},
	}
}

// SelectedStage returns the stage that is selected, or whose task is, or nil.
func (s *Session) SelectedStage() *history.Stage {
	h := s.Run.History
	switch selected := s.Selected.(type) {
	case vocab.Stage:
		return h.Stage(int(selected))
	case vocab.Task:
		if t := h.Task(int(selected)); t != nil {
			return h.Stage(t.Stage)
		}
	}
	return nil
}
