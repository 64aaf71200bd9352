package rows

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
)

// arrange places boxes so that each is to the left of all that read it, and the inputs of one lie one above another.
// It serves for the columns of a stage and for the stages of a job. The result's top left corner is 0, 0.
func arrange(sizes []picture.Point, inputs [][]int, gap picture.Point) []picture.Rect {
	a := arrangement{rects: make([]picture.Rect, len(sizes)), readers: make([][]int, len(sizes)), owned: make([][]int, len(sizes)), gap: gap}
	for i, size := range sizes {
		a.rects[i] = picture.Rect{W: size.X, H: size.Y}
		for _, input := range inputs[i] {
			a.readers[input] = append(a.readers[input], i)
		}
	}
	left := 0.0
	for i := range sizes {
		left = min(left, a.placeAcross(i))
	}
	// A box that several read is laid out with the nearest of them.
	for i := range sizes {
		for _, input := range inputs[i] {
			nearest := slices.MinFunc(a.readers[input], func(p, q int) int { return int(a.rects[p].X - a.rects[q].X) })
			if nearest == i && !slices.Contains(a.owned[i], input) {
				a.owned[i] = append(a.owned[i], input)
			}
		}
	}
	top := 0.0
	for i := range sizes {
		if len(a.readers[i]) == 0 {
			top = a.placeDown(i, top) + gap.Y
		}
	}
	for i := range a.rects {
		a.rects[i].X -= left
	}
	return a.rects
}

type arrangement struct {
	rects          []picture.Rect
	readers, owned [][]int
	gap            picture.Point
}

// placeAcross returns a box's x, which is negative once it is known.
func (a *arrangement) placeAcross(i int) float64 {
	if box := &a.rects[i]; box.X == 0 {
		right := 0.0
		for _, reader := range a.readers[i] {
			right = min(right, a.placeAcross(reader)-a.gap.X)
		}
		box.X = right - box.W
	}
	return a.rects[i].X
}

// placeDown places a box and its inputs below a line, and returns how far down they reach.
func (a *arrangement) placeDown(i int, top float64) (bottom float64) {
	box, next := &a.rects[i], top
	for _, input := range a.owned[i] {
		bottom = a.placeDown(input, next)
		next = bottom + a.gap.Y
	}
	if box.Y = top; len(a.owned[i]) == 1 {
		box.Y = max(top, min(a.rects[a.owned[i][0]].Y, bottom-box.H))
	} else if len(a.owned[i]) > 1 {
		box.Y = max(top, (top+bottom-box.H)/2)
	}
	return max(bottom, box.Bottom())
}
