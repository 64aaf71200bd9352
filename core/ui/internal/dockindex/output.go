package dockindex

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
)

// longestPiece cuts up a long line, so that a page of pieces is quick to draw.
const longestPiece = 1000

// An Output is what a run printed, in pieces that are in the order of their steps.
type Output struct {
	Run *engine.Result
	// Executors also holds the exceptions that tasks threw.
	Driver, Executors Pieces
}

// Pieces is a stretch of output.
type Pieces []Piece

// A Piece is a line of a print or part of one, or else a task that threw.
type Piece struct {
	Step int
	Text string
	// Print is what it is a piece of, and First is set where that starts.
	Print *program.Printed
	First bool
	Threw *history.Task
}

// NewOutput cuts up what a run printed.
func NewOutput(run *engine.Result) *Output {
	o := &Output{Run: run}
	for i := range run.Program.Printed {
		if printed := &run.Program.Printed[i]; printed.Executor == "" {
			o.Driver = o.Driver.with(printed)
		} else {
			o.Executors = o.Executors.with(printed)
		}
	}
	for _, task := range run.History.Tasks {
		if task.Failure.Key == "runTask.throw.function" {
			o.Executors = append(o.Executors, Piece{Step: task.Until, Threw: task})
		}
	}
	slices.SortStableFunc(o.Executors, func(a, b Piece) int { return cmp.Compare(a.Step, b.Step) })
	return o
}

func (pieces Pieces) with(printed *program.Printed) Pieces {
	first := len(pieces)
	for line := range strings.Lines(printed.Text) {
		for line != "" {
			end := cut(line)
			pieces = append(pieces, Piece{Step: printed.Step, Text: line[:end], Print: printed, First: len(pieces) == first})
			line = line[end:]
		}
	}
	return pieces
}

// cut returns where a line's first piece ends: never inside a character or a mark.
func cut(line string) int {
	const slack = len(program.UnknownMark)
	if len(line) <= longestPiece+slack {
		return len(line)
	}
	if mark := strings.Index(line[longestPiece-slack:longestPiece+slack], program.UnknownMark); mark >= 0 {
		return longestPiece - slack + mark
	}
	end := longestPiece
	for end > longestPiece-utf8.UTFMax && !utf8.RuneStart(line[end]) {
		end--
	}
	return end
}

// UpTo returns the pieces that have been printed at a step.
func (pieces Pieces) UpTo(step int) Pieces {
	return pieces[:sort.Search(len(pieces), func(i int) bool { return pieces[i].Step > step })]
}
