package layout

// A Point is a place in a drawing. Y grows downwards.
type Point struct{ X, Y float64 }

// A Rect is a rectangle given by its top left corner and its size.
type Rect struct{ X, Y, W, H float64 }

// Right returns the x of the right side.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of the lower side.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre returns the middle.
func (r Rect) Centre() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Grow returns r with a margin on every side.
func (r Rect) Grow(margin float64) Rect {
	return Rect{r.X - margin, r.Y - margin, r.W + 2*margin, r.H + 2*margin}
}

// Union returns the smallest rectangle that holds both. An empty one adds nothing.
func (r Rect) Union(other Rect) Rect {
	if r.Empty() {
		return other
	}
	if other.Empty() {
		return r
	}
	x, y := min(r.X, other.X), min(r.Y, other.Y)
	return Rect{x, y, max(r.Right(), other.Right()) - x, max(r.Bottom(), other.Bottom()) - y}
}

// Overlap returns the area that the two share.
func (r Rect) Overlap(other Rect) float64 {
	if r.X+r.W <= other.X || other.X+other.W <= r.X || r.Y+r.H <= other.Y || other.Y+other.H <= r.Y {
		return 0
	}
	return (min(r.Right(), other.Right()) - max(r.X, other.X)) * (min(r.Bottom(), other.Bottom()) - max(r.Y, other.Y))
}
