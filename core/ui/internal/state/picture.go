package state

import "slices"

// A Picture is one of the ways to draw a run. Its value names it in links.
type Picture string

const (
	Stages   Picture = "stages"
	Rows     Picture = "rows"
	Machines Picture = "machines"
	Plan     Picture = "plan"
)

// OfferedPictures lists those that the learner may choose from, in the order of their tabs.
// A log holds no rows, only a query has a plan, and another picture could give a prediction's answer away.
func (s *State) OfferedPictures() []Picture {
	return slices.DeleteFunc([]Picture{Stages, Rows, Machines, Plan}, func(picture Picture) bool {
		switch {
		case picture == Plan && len(s.Run.History.Queries) == 0:
			return true
		case s.Mode == EventLog:
			return picture == Rows
		}
		return (s.Quiet || !s.Shows(Controls)) && picture != s.Picture
	})
}

// ShownPicture returns the one to draw.
func (s *State) ShownPicture() Picture {
	if slices.Contains(s.OfferedPictures(), s.Picture) {
		return s.Picture
	}
	return Stages
}
