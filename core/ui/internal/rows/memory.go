package rows

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A step changes a stage or two, and writing all the others again would be felt in a loop of a dozen.
// So each stage remembers its markup, with all that this depends on.

// A memory is some markup, and the looks of the cells for which it was written.
type memory struct {
	markup   string
	looks    []look
	selected vocab.Value
}

// A look is all that the drawing of a cell depends on.
type look struct {
	status          status
	task            *history.Task
	current, stored bool
	// onTrail counts its rows on the trail, which only grows or shrinks while the selection stays.
	onTrail int
}

func (s *scene) looks(b *box) (looks []look) {
	for _, strip := range b.strips {
		var cells []cell
		for _, slot := range strip.slots {
			cells = append(cells, slot.cells...)
		}
		for partition := 0; strip.hasHistogram() && partition < strip.partitions; partition++ {
			cells = append(cells, strip.cellsOf(partition)...)
		}
		for _, c := range cells {
			held := s.held(c)
			looks = append(looks, look{held.status, held.task, s.justEnded(held), c.stored(s.Step), s.trail.count(c, len(held.First))})
		}
	}
	return looks
}

func (t trail) count(c cell, rows int) (count int) {
	for index := 0; len(t.rows) > 0 && index < rows; index++ {
		if t.rows[row{c, index}] {
			count++
		}
	}
	if t.cells[c] {
		count += rows + 1
	}
	return count
}

// recall returns a stage's markup, and calls write only if that may have changed.
func (s *scene) recall(m *memory, b *box, write func() string) string {
	if s.Still {
		return write()
	}
	if looks := s.looks(b); m.markup == "" || m.selected != s.Selected || !slices.Equal(m.looks, looks) {
		*m = memory{write(), looks, s.Selected}
	}
	return m.markup
}
