package state

import (
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/rows"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// flow is the rows of a run, once they have been asked about.
type flow struct {
	run  *engine.Result
	rows *rows.Run
}

// Flow returns the rows of the current run.
func (s *Session) Flow() *rows.Run {
	if s.flow.run != s.Run {
		s.flow = flow{s.Run, rows.Read(s.Run.History, s.Run.Rows)}
	}
	return s.flow.rows
}

// ShownStep is the step that the pictures show, which for the overview is the last.
func (s *Session) ShownStep() int {
	if s.Overview {
		return s.LastStep()
	}
	return s.Step
}

// SelectedRow returns the story of the selected row, if a row is selected.
func (s *Session) SelectedRow() (rows.Story, bool) {
	name, isRow := s.Selected.(vocab.Row)
	if !isRow {
		return rows.Story{}, false
	}
	return s.Flow().Explain(name, s.ShownStep())
}

// SelectedFor returns the selection as a picture can show it: in any but that of rows, a row's partition stands for it.
func (s *Session) SelectedFor(picture Picture) vocab.Value {
	if op := s.SelectedOperator(); op != nil && picture != Plan {
		return standIn(op)
	}
	if name, isRow := s.Selected.(vocab.Row); isRow && picture != Rows {
		if partition, _, found := s.Flow().Locate(name); found {
			return partition
		}
	}
	return s.Selected
}
