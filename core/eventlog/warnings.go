package eventlog

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/container"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostBrokenLines is how many are named.
const mostBrokenLines = 3

// warnings says what a log that was read lacks, and why if that is known.
func (r *reader) warnings(source *container.Reader, completed bool) []logreport.Problem {
	warnings := source.Warnings
	warn := func(message vocab.Message) { warnings = append(warnings, logreport.Problem{Message: message}) }
	if r.cut != nil && !cutInside(warnings, r.cut) {
		if r.cut.Message.Key == "log.error.longLine" {
			r.broken = append(r.broken, *r.cut)
		} else {
			warnings = append(warnings, logreport.Problem{File: r.cut.File, Line: r.cut.Line, Message: vocab.Say("log.warning.cutLine")})
		}
	}
	for _, line := range r.broken {
		line.Message = vocab.Say("log.warning.skippedLine", vocab.Number(line.Line), line.Message)
		warnings = append(warnings, line)
	}
	if more := r.skipped - mostBrokenLines; more > 0 {
		warn(vocab.Say("log.warning.skippedLines", vocab.Number(more)))
	}
	absent := absentParts(r.rollovers)
	if absent > 0 {
		warn(vocab.Say("log.warning.rollover", vocab.Number(absent)))
	}
	if !completed && source.Finished {
		warn(vocab.Say("log.warning.lastPart"))
	} else if !completed {
		warn(vocab.Say("log.warning.unfinished"))
	}
	explained := source.Lacking || r.skipped > 0 || absent > 0
	gaps := r.records.gaps.list()
	if len(gaps) > 0 {
		warn(vocab.Say(pick(explained, "log.warning.gaps", "log.warning.dropped"), gaps))
	}
	r.records.incomplete = explained || len(gaps) > 0
	return warnings
}

// cutInside reports whether a cut in the compressed data already accounts for a broken line.
func cutInside(warnings []logreport.Problem, line *logreport.Problem) bool {
	last := len(warnings) - 1
	return last >= 0 && warnings[last].File == line.File && warnings[last].Line == line.Line
}

// absentParts counts the numbers that are missing below the highest. Databricks counts from 0.
func absentParts(numbers []int) int {
	if len(numbers) == 0 {
		return 0
	}
	slices.Sort(numbers)
	return slices.Max(numbers) + 1 - len(slices.Compact(numbers))
}
