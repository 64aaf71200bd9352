package trace

import (
	"iter"
	"slices"
)

// A Trace is the steps of a run. Looking at one costs about the same wherever it is.
type Trace struct {
	Chapters Timeline[Chapter]
	Globals  []*Variable

	store  store
	calls  []int // the first step of each call, and every event
	events []int
}

// A Chapter is a part of the scrubber. Key is the message key of its title, whose argument is the job.
type Chapter struct {
	Key string
	Job int
}

// A Step is one line that ran.
type Step struct {
	Frame *Frame
	Mark  string
	Args  []Value
}

// Line returns the name of the listing's line.
func (s Step) Line() string { return lineOf(s.Mark) }

// Message says what the step did.
func (s Step) Message() Message { return Message{s.Frame.Listing.Name + "." + s.Mark, s.Args} }

// Depth is how finely a trace is followed.
type Depth uint8

const (
	Lines Depth = iota
	Calls
	Events
)

// Len returns the number of steps.
func (t *Trace) Len() int { return int(t.store.steps.length) }

// Step returns step i, counted from 0.
func (t *Trace) Step(i int) Step { return t.store.step(i) }

// Where yields the steps whose function and mark pass a test. It is far quicker than looking at each.
func (t *Trace) Where(test func(function, mark string) bool) iter.Seq[int] {
	return t.store.where(0, test)
}

func (t *Trace) add(f *Frame, mark string, args []Value, event bool) {
	if f.lastStep < 0 || event {
		t.calls = append(t.calls, t.Len())
	}
	if event {
		t.events = append(t.events, t.Len())
	}
	t.store.addStep(f.index, mark, args)
}

func (t *Trace) stops(depth Depth) []int {
	if depth == Calls {
		return t.calls
	}
	return t.events
}

// Shows reports whether step i is a stop at that depth.
func (t *Trace) Shows(i int, depth Depth) bool {
	_, found := slices.BinarySearch(t.stops(depth), i)
	return found || depth == Lines
}

// Next returns the first stop after step i, or the last step.
func (t *Trace) Next(i int, depth Depth) int {
	if depth == Lines {
		return t.clamp(i + 1)
	}
	stops := t.stops(depth)
	if at, _ := slices.BinarySearch(stops, i+1); at < len(stops) {
		return stops[at]
	}
	return t.clamp(Never)
}

// Previous returns the last stop before step i, or the first step.
func (t *Trace) Previous(i int, depth Depth) int {
	if depth == Lines {
		return t.clamp(i - 1)
	}
	stops := t.stops(depth)
	if at, _ := slices.BinarySearch(stops, i); at > 0 {
		return stops[at-1]
	}
	return 0
}

// Over returns the next step that is not inside a call made from step i's frame.
func (t *Trace) Over(i int) int {
	frame := t.Step(i).Frame
	next := i + 1
	for next < t.Len() && frame.Holds(next) && t.Step(next).Frame != frame {
		callee := t.Step(next).Frame
		for callee.Parent != frame {
			callee = callee.Parent
		}
		next = callee.Until
	}
	return t.clamp(next)
}

// Out returns the first step after step i's call has returned.
func (t *Trace) Out(i int) int { return t.clamp(t.Step(i).Frame.Until) }

func (t *Trace) clamp(i int) int { return max(0, min(i, t.Len()-1)) }
