package program

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/eval"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Report is what reading and running a program showed, apart from its RDDs and jobs.
type Report struct {
	Language Language
	// IsSQL is set if the whole text is SQL, which runs as PySpark would run it.
	IsSQL       bool
	Diagnostics []Diagnostic
	Assumptions []Assumption
	// SetAside lists what was pasted along with the code: prompts' echoes, prose, notebook markup.
	SetAside []Aside
	// Printed is what the driver and the tasks printed, in the order in which it reached the driver.
	Printed []Printed
	// Notes say where and why something is not known, or is random.
	Notes []data.Gap
	// Saved is the files that the program wrote, as far as they are known.
	Saved []data.File
	// Settings has the value of each that is modelled, once a context has started.
	Settings []settings.Choice
	// Remarks say which of the program's settings do not count, and why.
	Remarks []Remark
	// Idle, if its Message is set, is the condition that kept the program from all its actions.
	Idle Remark
	// Unused lists the keys of Input.Assumptions that the program never asked about, sorted.
	Unused []string
}

// A Remark is something to say at a place, which is no mistake.
type Remark = settings.Remark

// Failed reports whether an error ended the program. What it did before the error stands.
func (r *Report) Failed() bool {
	for _, d := range r.Diagnostics {
		if d.Severity == Error {
			return true
		}
	}
	return false
}

// Output is what the driver wrote to standard output, with its marks.
func (r *Report) Output() string {
	var output strings.Builder
	for _, printed := range r.Printed {
		if printed.Executor == "" && !printed.Error {
			output.WriteString(Marked(printed))
		}
	}
	return output.String()
}

// A Severity says whether the program went on after a Diagnostic.
type Severity string

const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Diagnostic is something wrong, or outside the model, at one place.
type Diagnostic struct {
	Severity Severity
	Span     vocab.Span
	Message  vocab.Message
}

// A Kind is the kind of value that an Assumption takes.
type Kind string

const (
	Count Kind = "count"  // a whole number, at least Assumption.Min
	YesNo Kind = "yes-no" // "yes" or "no"
	Text  Kind = "text"
)

// An Assumption stands for something that cannot be known without the data.
type Assumption struct {
	// Key, such as "partitions.book.txt", names it in Input.Assumptions. It holds only letters,
	// digits and "._-", and comes from the words at its place, so edits elsewhere leave it alone.
	Key  string
	Span vocab.Span
	// Message names what is assumed. It is a label for Value, and does not repeat it.
	Message vocab.Message
	Kind    Kind
	Min     int
	// Value is the one that was used: the learner's if Chosen, or else Default.
	Value, Default string
	Chosen         bool
}

// An Aside is a stretch of the text that was not read as code.
type Aside struct {
	Span   vocab.Span
	Reason vocab.Message
}

// Printed is the output of one print or println.
type Printed = eval.Printed

// The marks in what is printed.
const (
	// UnknownMark stands for a value that is not known.
	UnknownMark = value.Mark
	// AssumedMark starts a print that rests on an assumption, or that might not happen.
	AssumedMark = "⟨assumed⟩ "
)

// Marked is the text of a print, marked if it is not certainly what Spark prints.
func Marked(printed Printed) string {
	if printed.Assumed && !strings.Contains(printed.Text, UnknownMark) {
		return AssumedMark + printed.Text
	}
	return printed.Text
}
