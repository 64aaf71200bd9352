package rows

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Neighbour returns the row that an arrow key leads to: "up" and "down" go through a column, "left" to
// where a row came from and "right" to where it goes. If there is no such row in sight, it returns the same one.
func (p *Picture) Neighbour(name vocab.Row, direction string, step int) vocab.Row {
	s := p.sceneAt(picture.State{Step: step})
	from, ok := p.run.find(name)
	start, seen := s.visible(from)
	if !ok || !seen {
		return name
	}
	var candidates []row
	switch direction {
	case "left":
		candidates = s.sources(from)
	case "right":
		candidates = from.fate(step).rows
	default:
		for _, slot := range p.strips[from.column].slots {
			for _, c := range slot.cells {
				candidates = append(candidates, s.rowsOf(c)...)
			}
		}
		if at := slices.Index(candidates, from); direction == "up" {
			candidates = candidates[:at]
		} else {
			candidates = candidates[at+1:]
		}
	}
	distance := func(r row) float64 {
		if rect, seen := s.visible(r); seen {
			return math.Abs(rect.Y - start.Y)
		}
		return math.Inf(1)
	}
	if len(candidates) == 0 {
		return name
	}
	nearest := slices.MinFunc(candidates, func(a, b row) int { return cmp.Compare(distance(a), distance(b)) })
	if _, seen := s.visible(nearest); !seen {
		return name
	}
	return nearest.name()
}
