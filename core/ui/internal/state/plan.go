package state

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/plan"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// ShownPlan is the version of a query that goes with the step. The run must have a query.
func (s *Session) ShownPlan() plan.Options { return plan.At(s.Run.History, s.Job(), s.ShownStep()) }

// SelectedOperator is nil unless an operator of a plan is selected.
func (s *Session) SelectedOperator() *history.Operator {
	if name, isOperator := s.Selected.(vocab.Operator); isOperator {
		return s.Run.History.Operator(name)
	}
	return nil
}

// standIn returns what stands for an operator in the other pictures: its shuffle, or else its RDD, or else nil.
func standIn(op *history.Operator) vocab.Value {
	switch {
	case op.Work == nil:
		return nil
	case op.Shuffles() && op.Work.Shuffle >= 0:
		return vocab.Shuffle(op.Work.Shuffle)
	case op.Work.RDD >= 0:
		return vocab.RDD(op.Work.RDD)
	}
	return nil
}
