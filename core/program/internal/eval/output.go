package eval

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Printed is the output of one print.
type Printed struct {
	At vocab.Span
	// Text has value.Mark for each part that is not known.
	Text string
	// Why is the reason for those marks, if one is known.
	Why *value.Gap
	// Step is what Program.Now gave when it reached the driver.
	Step int
	// Error is set for standard error.
	Error bool
	// Assumed is set if it rests on an assumption, or might not be printed at all.
	Assumed bool
	// Executor is empty for the driver. Otherwise Task is the id of the task that printed it.
	Executor string
	Task     int
}

func (m *machine) Print(at vocab.Span, text Value)      { m.print(at, text, false) }
func (m *machine) PrintError(at vocab.Span, text Value) { m.print(at, text, true) }

func (m *machine) print(at vocab.Span, text Value, toError bool) {
	printed := Printed{At: at, Text: stdlib.Sketch(text), Error: toError}
	if unknown, ok := value.Current(text).(*Unknown); ok {
		printed.Why = cmp.Or(unknown.Why, m.lastOpaque)
		if m.Note(printed.Why); unknown.Sketch == "" {
			printed.Text += "\n"
		}
	}
	m.emit(printed)
}

// emit puts what was printed where it belongs for now: with the rehearsal, the task or the result.
func (m *machine) emit(printed Printed) {
	printed.Assumed = printed.Assumed || len(m.doubts) > 0 || m.assumedValues || m.jobMissed
	switch {
	case m.rehearsal != nil:
		m.rehearsal.printed = append(m.rehearsal.printed, printed)
	case m.task != nil:
		m.Spend(len(printed.Text) / stdlib.BytesPerStep)
		m.task.printed = append(m.task.printed, printed)
	case printed.Executor != "":
		m.keep(printed, &m.executorOutput)
	default:
		m.keep(printed, &m.driverOutput)
	}
}

// keep adds to the result, up to a limit on the bytes so far.
func (m *machine) keep(printed Printed, bytes *int) {
	const perPrint = 8 // so that empty prints are bounded too
	most := 2 * m.Bounds.Bytes
	if *bytes > most {
		return
	}
	if *bytes += len(printed.Text) + perPrint; *bytes > most {
		printed.Text = value.Mark + "\n"
		m.Note(&value.Gap{At: printed.At, Message: vocab.Say("rows.limit.output", vocab.Bytes(most)), Limit: true})
	}
	if m.Program.Now != nil {
		printed.Step = m.Program.Now()
	}
	m.Printed = append(m.Printed, printed)
}

// emitDoubtful passes on what a rehearsal printed. Whether and how often it is printed depends on an unknown.
func (m *machine) emitDoubtful(all []Printed) {
	for _, printed := range all {
		printed.Assumed = true
		m.emit(printed)
	}
}

// maxNotes bounds the list of gaps.
const maxNotes = 100

func (m *machine) Note(gap *value.Gap) {
	if gap == nil || gap.Message.Key == "" || len(m.Notes) >= maxNotes {
		return
	}
	if !slices.ContainsFunc(m.Notes, func(noted value.Gap) bool { return noted.At == gap.At && noted.Path == gap.Path }) {
		m.Notes = append(m.Notes, *gap)
	}
}

func (m *machine) Unseeded(at vocab.Span) int64 {
	m.Note(&value.Gap{At: at, Message: vocab.Say("rows.random")})
	m.draws++
	return int64(m.draws)
}
