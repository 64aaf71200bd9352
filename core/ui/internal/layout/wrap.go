package layout

const (
	// wrapWorth is how small a single row may have to be shown, next to several rows, before it is wrapped.
	wrapWorth = 0.74
	// turnRoom is about what the turns between two rows add to the width, and rowRoom to the height.
	turnRoom, rowRoom = 60, 36
)

// wrap breaks the columns into rows if the pane can then show them larger.
// Each new row starts with a landing column.
func (l *level) wrap(pane Point) {
	breaks := l.bestBreaks(pane)
	if len(breaks) == 0 {
		return
	}
	moved := make([]int, len(l.columns))
	columns := make([]column, 0, len(l.columns)+len(breaks))
	for i, c := range l.columns {
		if len(breaks) > 0 && breaks[0] == i {
			columns, breaks = append(columns, column{landing: true}), breaks[1:]
		}
		moved[i] = len(columns)
		columns = append(columns, c)
	}
	l.columns = columns
	for i := range l.items {
		l.items[i].column = moved[l.items[i].column]
	}
}

// bestBreaks tries ever narrower rows and returns the columns that start a new one.
func (l *level) bestBreaks(pane Point) (best []int) {
	width, widest := -l.columns[0].gap, 0.0
	for _, c := range l.columns {
		width, widest = width+c.gap+c.w, max(widest, c.w)
	}
	if l.widest <= 0 && width*wrapWorth <= pane.X {
		return nil
	}
	heights := make([]float64, len(l.columns))
	for _, it := range l.items {
		heights[it.column] += it.h + l.spacing.box
	}
	if l.widest > 0 {
		if best, _ = l.breakAt(l.widest, heights); len(best) > 0 {
			best, _ = l.breakAt(l.widest-turnRoom, heights)
		}
		return best
	}
	scale := func(size Point) float64 { return min(1, pane.X/size.X, pane.Y/size.Y) }
	_, size := l.breakAt(width+1, heights)
	bestScale := scale(size) / wrapWorth
	for limit := width; limit > widest*0.9; limit *= 0.95 {
		// A narrower row has to be clearly better, since each turn is one more thing to follow.
		if breaks, size := l.breakAt(limit, heights); scale(size) > bestScale {
			best, bestScale = breaks, scale(size)*1.02
		}
	}
	return best
}

// breakAt fills rows up to a width, and estimates the size of the result.
func (l *level) breakAt(limit float64, heights []float64) (breaks []int, size Point) {
	row := Point{X: -l.columns[0].gap}
	for i, c := range l.columns {
		if i > 0 && row.X+c.gap+c.w > limit {
			breaks = append(breaks, i)
			size.Y, row = size.Y+row.Y+rowRoom, Point{}
		}
		row = Point{row.X + c.gap + c.w, max(row.Y, heights[i])}
		size.X = max(size.X, row.X)
	}
	if len(breaks) > 0 {
		size.X += turnRoom
	}
	return breaks, Point{size.X, size.Y + row.Y}
}
