// Package camera decides which part of a drawing a pane shows.
package camera

import (
	"fmt"
	"math"

	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
)

const (
	margin = 12
	// A drawing that would need less than leastReadable to fit is shown in part, at readable.
	leastReadable, readable = 0.5, 0.75
	mostFitted              = 1.35
	distantFactor           = 1.375 // by which the stylesheet enlarges a projector's text
	leastScale, mostScale   = 0.02, 4
)

// A Camera maps a drawing to a pane. The zero value frames each drawing by itself.
type Camera struct {
	Width, Height float64 // of the pane
	// Distant is set for a projector, on which less of a drawing is shown, and larger.
	Distant bool
	// Least, if set, is the smallest scale at which the drawing can be read.
	Least float64

	drawing     layout.Rect
	x, y, scale float64
	// steered is set once the reader has chosen the view.
	steered bool
}

// Transform returns the SVG transform of the drawing.
func (c *Camera) Transform() string {
	return fmt.Sprintf("translate(%.1f %.1f) scale(%.3f)", c.x, c.y, c.scale)
}

// Room returns the size of the largest drawing that fits without being shrunk. It is coarse, so that resizing seldom changes it.
func (c *Camera) Room() layout.Point {
	along := func(pane float64) float64 { return 10 * math.Floor(max(0, pane-2*margin)/c.enlarged(1)/10) }
	return layout.Point{X: along(c.Width), Y: along(c.Height)}
}

// Release lets Frame choose the view again.
func (c *Camera) Release() { c.steered = false }

// Frame shows a drawing as well as it can be read, unless the reader has chosen a view.
func (c *Camera) Frame(drawing layout.Rect) {
	if c.drawing = drawing; c.steered {
		return
	}
	if c.scale = max(c.fittingScale(), c.Least); c.scale < c.enlarged(leastReadable) {
		c.scale = c.enlarged(readable)
	}
	c.x, c.y = math.Inf(1), math.Inf(1) // the top left corner
	c.fill()
}

// Fit shows all of the drawing, however small that makes it.
func (c *Camera) Fit() {
	c.scale = c.fittingScale()
	c.steered = c.scale < max(c.enlarged(leastReadable), c.Least)
	c.fill()
}

func (c *Camera) enlarged(scale float64) float64 {
	if c.Distant {
		return scale * distantFactor
	}
	return scale
}

func (c *Camera) fittingScale() float64 {
	if c.drawing.Empty() {
		return 1
	}
	return max(leastScale, min(c.enlarged(mostFitted), (c.Width-2*margin)/c.drawing.W, (c.Height-2*margin)/c.drawing.H))
}

// fill moves the drawing as little as it can to leave no empty side, and centres one that fits.
func (c *Camera) fill() {
	along := func(offset, start, length, pane float64) float64 {
		start, length = start*c.scale, length*c.scale
		if length <= pane-margin {
			return (pane-length)/2 - start
		}
		return max(pane-margin-length, min(offset+start, margin)) - start
	}
	c.x, c.y = along(c.x, c.drawing.X, c.drawing.W, c.Width), along(c.y, c.drawing.Y, c.drawing.H, c.Height)
}

// Follow brings part of the drawing into sight if it is not.
func (c *Camera) Follow(part layout.Rect) {
	dx, dy := shortfall(c.x+part.X*c.scale, part.W*c.scale, c.Width), shortfall(c.y+part.Y*c.scale, part.H*c.scale, c.Height)
	if !part.Empty() && (dx != 0 || dy != 0) {
		c.x, c.y = c.x+dx, c.y+dy
		c.fill()
	}
}

// shortfall returns how far to move a stretch so that it is centred, or 0 if it is already in sight.
func shortfall(start, length, pane float64) float64 {
	if start >= 0 && start+length <= pane {
		return 0
	}
	return max(margin, (pane-length)/2) - start
}

// Pan moves the drawing by some pixels.
func (c *Camera) Pan(dx, dy float64) { c.x, c.y, c.steered = c.x+dx, c.y+dy, true }

// Zoom scales the drawing around a point of the pane.
func (c *Camera) Zoom(factor float64, around layout.Point) {
	if c.scale == 0 || math.IsNaN(factor) {
		return
	}
	factor = max(leastScale, min(c.scale*factor, mostScale)) / c.scale
	c.x, c.y = around.X-(around.X-c.x)*factor, around.Y-(around.Y-c.y)*factor
	c.scale, c.steered = c.scale*factor, true
}

// InDrawing converts a point of the pane.
func (c *Camera) InDrawing(p layout.Point) layout.Point {
	return layout.Point{X: (p.X - c.x) / c.scale, Y: (p.Y - c.y) / c.scale}
}
