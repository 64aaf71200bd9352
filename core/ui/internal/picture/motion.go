package picture

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
)

// A Point is a place in the coordinates of the element graph-world.
type Point = layout.Point

// A Mover is a Picture that can show what a step caused. The page asks only when the reader
// has gone one step forward, at their depth, and plays the moves above the picture at rest.
type Mover interface {
	// Moves returns what happened after the step from, up to and including to.Step.
	Moves(from int, to State) []Move
}

// A Move is one thing that travels or appears.
//
// A Figure flies along the Path and is gone, and the element ID, if there is one, appears as it arrives.
// Without a Figure, that element itself comes along the Path, whose last point stands for its place at rest.
// With no Path either, it only appears when its Turn comes.
type Move struct {
	// Figure is SVG elements drawn around the point 0, 0, such as a Token.
	Figure string
	ID     string
	Path   []Point
	// From and To are CSS selectors of elements outside the picture, at which a Figure's way
	// begins or ends. They count only while those elements are on screen.
	From, To string
	// Turn orders the moves: those of one turn go together, after those of all lower turns.
	Turn int
}

// mostMoving is how many of a step's tasks are seen to start or end.
const mostMoving = 8

// MovingTasks returns the last few tasks that started or ended after the step from, up to and including the step to.
func MovingTasks(h *history.History, from, to int) (tasks []*history.Task) {
	for _, t := range h.Tasks {
		if from < t.From && t.From <= to || from < t.Until && t.Until <= to {
			tasks = append(tasks, t)
		}
	}
	return tasks[max(0, len(tasks)-mostMoving):]
}

// TokenHeight is that of every Token.
const TokenHeight = 22

// Token draws a few words in a pill, as a Figure. The tone is ink, current, shuffle, done, cached or error.
func Token(text, tone string) string {
	var token Markup
	width := TextWidth(text, 13) + 16
	token.Add(`<g class="graph-token graph-%"><rect % rx="11"/><text y="4">%</text></g>`,
		tone, Rect{X: -width / 2, Y: -TokenHeight / 2, W: width, H: TokenHeight}, text)
	return token.String()
}
