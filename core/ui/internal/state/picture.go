package state

import "slices"

// A Picture is one of the ways to draw a run. Its value names it in links.
type Picture string

const (
	Stages   Picture = "stages"
	Rows     Picture = "rows"
	Machines Picture = "machines"
)

// Pictures lists the graph pane's tabs in order.
func Pictures() []Picture { return []Picture{Stages, Rows, Machines} }

// OfferedPictures lists those that the learner may choose from.
// A log holds no rows, and another picture could give a prediction's answer away.
func (s *State) OfferedPictures() []Picture {
	switch {
	case s.Mode == EventLog:
		return []Picture{Stages, Machines}
	case s.Quiet || !s.Shows(Controls):
		return []Picture{s.Picture}
	}
	return Pictures()
}

// ShownPicture returns the one to draw.
func (s *State) ShownPicture() Picture {
	if slices.Contains(s.OfferedPictures(), s.Picture) {
		return s.Picture
	}
	return Stages
}
