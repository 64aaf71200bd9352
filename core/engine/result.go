package engine

import (
	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// MaxSteps is the most steps that a recorded run may take.
	MaxSteps = 1_200_000
	// maxUnrecordedSteps bounds the time of a run that needs no memory for its steps.
	maxUnrecordedSteps = 20_000_000
	// maxTasks bounds the memory of such a run, whose history still holds every task.
	maxTasks = 500_000
	// MaxFaults bounds the work of each step, which is compared with every fault's moment.
	MaxFaults = 100
)

// Options say how to run.
type Options struct {
	// Record keeps the steps. Without it the trace is empty and the history is the same.
	Record bool
	// Progress is called every few dozen steps. It returns false to cancel.
	Progress func(steps int) bool
	// Files, if set, is read in place of the scenario's own files.
	Files data.Files
	// Parquet, if set, turns a Parquet file into the text that data.Files.ReadParquet gives.
	Parquet func(content string) (string, error)
	// ForOutput runs a program as spark-submit would: with the command's larger limits, and with no arguments but those given.
	ForOutput bool
}

// A Result is a run, or as much of it as came before an error.
type Result struct {
	// Scenario is what was run. Every span in the result is in its program.
	Scenario Scenario
	History  *history.History
	Trace    *trace.Trace
	Program  *program.Report
	// Rows holds the first rows and the counts that each task saw. It is empty unless the steps were recorded.
	Rows history.RunRows
	// Cluster is the one that it ran on: the scenario's, with the settings applied.
	Cluster cluster.Spec
	// Faults has an outcome for each of the scenario's faults.
	Faults []FaultOutcome
	// Notices are about the run as a whole: nothing runs yet, a job failed, a limit was reached.
	Notices []Notice
	// Cancelled is set if Progress stopped the run.
	Cancelled bool
}

// A FaultOutcome is the step at which a fault took effect, or -1 and the reason why it did not.
type FaultOutcome struct {
	Step    int
	Problem vocab.Message
}

// A Notice is a message about the run. Span is zero if no place in the program is concerned.
type Notice struct {
	Message vocab.Message
	Span    vocab.Span
	// Stopped is set if the program did not reach its end because of this.
	Stopped bool
}

// Stopped reports whether the run, and not a mistake in the text, kept the program from its end.
func (r *Result) Stopped() bool {
	for _, notice := range r.Notices {
		if notice.Stopped {
			return true
		}
	}
	return false
}
