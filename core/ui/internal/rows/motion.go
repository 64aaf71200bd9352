package rows

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
)

// Moves returns the way of each row that has appeared since a step: from the rows that it was made from, a column at a time.
func (p *Picture) Moves(from int, to picture.State) (moves []picture.Move) {
	now, turn := p.sceneAt(to), 0
	for _, b := range p.boxes {
		for _, strip := range b.strips {
			before := len(moves)
			for _, slot := range strip.slots {
				for _, c := range slot.cells {
					if was, is := c.at(from), now.held(c); was.status != is.status || was.task != is.task {
						moves = append(moves, now.arrivals(c, turn)...)
					}
				}
			}
			if len(moves) > before {
				turn++
			}
		}
	}
	return moves
}

// arrivals returns the moves that fill a cell.
func (s *scene) arrivals(c cell, turn int) (moves []picture.Move) {
	if s.held(c).status == unknown {
		for _, input := range s.drawnInputs(c) {
			moves = append(moves, picture.Move{Figure: picture.Token(history.UnknownValue, "ink"), Path: curve(s.cells[input], s.cells[c]), Turn: turn})
		}
	}
	for _, r := range s.rowsOf(c) {
		id, sources := ElementOf(r.name()), s.sources(r)
		end, _ := s.chip(r)
		if len(sources) == 0 {
			moves = append(moves, picture.Move{ID: id, Turn: turn})
		}
		for _, source := range sources {
			start, _ := s.chip(source)
			moves = append(moves, picture.Move{Figure: s.figure(source, start), ID: id, Path: curve(start, end), Turn: turn})
			id = "" // it appears once, however many rows merge into it
		}
	}
	if len(s.rowsOf(c)) > 0 && c.kind != fetchedKind {
		moves = append(moves, picture.Move{ID: wiresID(c), Turn: turn})
	}
	return moves
}

// drawnInputs returns the cells in the picture that a cell reads, buckets included.
func (s *scene) drawnInputs(c cell) []cell {
	return slices.DeleteFunc(append(c.inputs(), s.drawnBuckets(c)...), func(input cell) bool { return s.cells[input].Empty() })
}

// figure is a copy of a row's chip, around the point 0, 0.
func (s *scene) figure(r row, rect picture.Rect) string {
	var figure picture.Markup
	seen := s.held(r.cell).First[r.index]
	figure.Add(`<g class="flow %" data-state="trail">`, s.run.chipClass(seen))
	s.drawChip(&figure, picture.Rect{X: -rect.W / 2, Y: -rect.H / 2, W: rect.W, H: rect.H}, seen)
	return figure.String() + "</g>"
}

// curve returns points along a wire between the middles of two rectangles.
func curve(from, to picture.Rect) (path []picture.Point) {
	const pieces = 8
	start, end := from.Centre(), to.Centre()
	for i := range pieces + 1 {
		along := float64(i) / pieces
		eased := along * along * (3 - 2*along)
		path = append(path, picture.Point{X: start.X + along*(end.X-start.X), Y: start.Y + eased*(end.Y-start.Y)})
	}
	return path
}
