package state

import (
	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// ClusterView is the state of the dock's tabs other than the program.
type ClusterView struct {
	Editing, Breaking bool
	// Refused says why the last edit of the cluster was not taken.
	Refused vocab.Message
	// Zoom doubles the timeline's scale this many times.
	Zoom int
	// Pages holds the page that each long list was turned to.
	Pages map[string]TurnedPage

	index *dockindex.Index
}

// A TurnedPage is a page of a list, and the step at which the learner turned to it.
type TurnedPage struct{ Page, Step int }

// DockIndex returns the indexes of the current run.
func (s *State) DockIndex() *dockindex.Index {
	if known := s.ClusterView.index; known == nil || known.History != s.Run.History {
		s.ClusterView.index = dockindex.New(s.Run.History, s.Run.Trace)
	}
	return s.ClusterView.index
}

// CanBreak reports whether a fault can be added at the cursor.
func (s *Session) CanBreak() bool {
	_, hasStep := s.Current()
	return hasStep && !s.Run.History.Recorded && !s.Stale() && !s.Quiet
}
