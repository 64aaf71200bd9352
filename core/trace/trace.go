package trace

import (
	"iter"
	"slices"
	"sort"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Trace is the steps of a run. Looking at one costs about the same wherever it is.
type Trace struct {
	Chapters Timeline[Chapter]
	Globals  []*Variable

	store  store
	calls  pages[int32] // the first step of each call, and every event
	events pages[int32]
	tasks  pages[int32]

	threads []*thread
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
	Args  []vocab.Value
}

// Line returns the name of the listing's line.
func (s Step) Line() string { return lineOf(s.Mark) }

// Message says what the step did.
func (s Step) Message() vocab.Message {
	return vocab.Message{Key: s.Frame.Listing.Name + "." + s.Mark, Args: s.Args}
}

// Depth is how finely a trace is followed.
type Depth uint8

const (
	Lines Depth = iota
	Calls
	Events
	// Tasks skips the scheduler's own work, and follows the program, its tasks and their rows.
	Tasks
)

// depthNames holds what links, lessons and the command call each depth.
func depthNames() []string { return []string{"lines", "calls", "events", "rows"} }

func (d Depth) String() string { return depthNames()[d] }

// DepthNamed is the inverse of String. Any other name gives Lines.
func DepthNamed(name string) Depth { return Depth(max(0, slices.Index(depthNames(), name))) }

// ChooseTaskStops makes the steps that pass a test the stops at the depth Tasks. Call it once, when the trace is complete.
func (t *Trace) ChooseTaskStops(test func(function, mark string) bool) {
	for step := range t.Where(test) {
		t.tasks.add(int32(step))
	}
}

// Len returns the number of steps.
func (t *Trace) Len() int { return int(t.store.steps.length) }

// Step returns step i, counted from 0.
func (t *Trace) Step(i int) Step { return t.store.step(i) }

// Where yields the steps whose function and mark pass a test. It is far quicker than looking at each.
func (t *Trace) Where(test func(function, mark string) bool) iter.Seq[int] {
	return t.store.where(0, test)
}

func (t *Trace) add(f *Frame, mark string, args []vocab.Value, event bool) {
	if f.lastStep < 0 || event {
		t.calls.add(t.store.steps.length)
	}
	if event {
		t.events.add(t.store.steps.length)
	}
	t.store.addStep(f.index, mark, args)
}

// stopsAround returns the last stop before step i or else 0, and the first from it on or else Never.
func (t *Trace) stopsAround(i int, depth Depth) (before, from int) {
	if depth == Lines {
		return i - 1, i
	}
	stops := [...]*pages[int32]{Calls: &t.calls, Events: &t.events, Tasks: &t.tasks}[depth]
	at := int32(sort.Search(int(stops.length), func(at int) bool { return int(*stops.at(int32(at))) >= i }))
	if before, from = 0, Never; at > 0 {
		before = int(*stops.at(at - 1))
	}
	if at < stops.length {
		from = int(*stops.at(at))
	}
	return before, from
}

// Shows reports whether step i is a stop at that depth.
func (t *Trace) Shows(i int, depth Depth) bool {
	_, stop := t.stopsAround(i, depth)
	return stop == i
}

// Next returns the first stop after step i, or the last step.
func (t *Trace) Next(i int, depth Depth) int {
	_, stop := t.stopsAround(i+1, depth)
	return t.clamp(stop)
}

// Previous returns the last stop before step i, or the first step.
func (t *Trace) Previous(i int, depth Depth) int {
	stop, _ := t.stopsAround(i, depth)
	return t.clamp(stop)
}

// Over returns the next step that is not inside a call made from step i's frame, nor on another thread meanwhile.
func (t *Trace) Over(i int) int {
	frame := t.Step(i).Frame
	next := i + 1
	for next < t.Len() && frame.Holds(next) && t.Step(next).Frame != frame {
		callee := t.Step(next).Frame
		for callee != nil && callee.Parent != frame {
			callee = callee.Parent
		}
		if next++; callee != nil {
			next = callee.Until
		}
	}
	return t.clamp(next)
}

// Out returns the first step after step i's call has returned.
func (t *Trace) Out(i int) int { return t.clamp(t.Step(i).Frame.Until) }

func (t *Trace) clamp(i int) int { return max(0, min(i, t.Len()-1)) }
