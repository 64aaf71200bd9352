package state

import "github.com/stagewalk/stagewalk/core/trace"

// A Place is a call on the stack and the last step that it took itself, or -1.
type Place struct {
	Frame *trace.Frame
	Step  int
}

// mostThreads is how many waiting threads have their stacks shown.
const mostThreads = 8

// Stacks returns the calls in progress, innermost first: those of the step, and then those of each
// thread that waits meanwhile. It also returns how many more threads wait.
func (s *Session) Stacks() (stacks [][]Place, more int) {
	if _, ok := s.Current(); !ok {
		return nil, 0
	}
	paused := s.Run.Trace.PausedThreads(s.Step)
	shown := min(len(paused), mostThreads)
	for _, step := range append([]int{s.Step}, paused[:shown]...) {
		stacks = append(stacks, s.stackAt(step))
	}
	return stacks, len(paused) - shown
}

func (s *Session) stackAt(step int) (stack []Place) {
	for place := (Place{s.Run.Trace.Step(step).Frame, step}); place.Frame != nil; place = (Place{place.Frame.Parent, place.Frame.CallSite()}) {
		stack = append(stack, place)
	}
	return stack
}
