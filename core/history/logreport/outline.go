package logreport

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A PlanLine is one operator in a plan that is written as an outline.
type PlanLine struct {
	// Depth grows only where an operator has several inputs.
	Depth int
	// Branch is set on the first line of such an input.
	Branch bool
	*history.Operator
	// Differs is set, in a comparison, if the other plan has no such operator.
	Differs bool
}

// Outline lists a plan's operators, each above its inputs.
func Outline(plan *history.Plan) (lines []PlanLine) {
	var add func(op *history.Operator, depth int, branch bool)
	add = func(op *history.Operator, depth int, branch bool) {
		lines = append(lines, PlanLine{Depth: depth, Branch: branch, Operator: op})
		below := slices.Concat(op.Inputs, op.Subqueries)
		if len(below) > 1 {
			depth++
		}
		for _, input := range below {
			add(input, depth, len(below) > 1)
		}
	}
	add(plan.Root, 0, false)
	return lines
}

// Figures lists the stages that ran an operator, and what was measured of it.
func (s *Report) Figures(q *history.Query, op *history.Operator) (figures vocab.List) {
	work := op.Work
	if work == nil {
		return nil
	}
	for _, stage := range s.History.StagesOf(q, op) {
		if stage.Ran() && stage.RDD == work.RDD {
			figures = append(figures, vocab.Stage(stage.ID))
		}
	}
	if work.Rows >= 0 {
		figures = append(figures, vocab.Say("log.plan.rows", vocab.Number(work.Rows)))
	}
	if work.Bytes >= 0 {
		figures = append(figures, vocab.Bytes(work.Bytes))
	}
	if work.Took.Milliseconds() > 0 {
		figures = append(figures, vocab.Duration(work.Took))
	}
	if work.Spilled > 0 {
		figures = append(figures, vocab.Say("log.plan.spilled", vocab.Bytes(work.Spilled)))
	}
	return figures
}
