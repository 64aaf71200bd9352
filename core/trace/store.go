package trace

import (
	"iter"
	"slices"
)

// A store holds a trace's steps in few objects and with few pointers. In a browser the garbage
// collector stops the page, for as long as it takes to follow them all.
type store struct {
	steps  pages[storedStep]
	frames pages[Frame]
	args   [][]Value // blocks, each with the arguments of many steps

	// marks has those of each function, in the order in which they were first met.
	marks     [][]string
	functions map[*Listing]int32
}

// A storedStep is a Step as indexes into a store.
type storedStep struct {
	frame, mark int32
	args        stretch
}

// A stretch is a part of one block of arguments.
type stretch struct{ block, start, end int32 }

const pageSize = 256

// pages is a list that never moves its items, so it can grow to a million without a pause.
type pages[T any] struct {
	pages  []*[pageSize]T
	length int
}

func (p *pages[T]) at(i int) *T { return &p.pages[i/pageSize][i%pageSize] }

// grow returns a new last item.
func (p *pages[T]) grow() *T {
	if p.length%pageSize == 0 {
		p.pages = append(p.pages, new([pageSize]T))
	}
	p.length++
	return p.at(p.length - 1)
}

func (s *store) newFrame(listing *Listing, args []Value) *Frame {
	function, known := s.functions[listing]
	if !known {
		function = int32(len(s.marks))
		s.functions[listing], s.marks = function, append(s.marks, nil)
	}
	f := s.frames.grow()
	f.number, f.function, f.Args = int32(s.frames.length-1), function, s.values(s.keep(args))
	return f
}

func (s *store) add(f *Frame, mark string, args []Value) {
	marks := &s.marks[f.function]
	index := slices.Index(*marks, mark)
	if index < 0 {
		index, *marks = len(*marks), append(*marks, mark)
	}
	*s.steps.grow() = storedStep{frame: f.number, mark: int32(index), args: s.keep(args)}
}

func (s *store) step(i int) Step {
	stored := s.steps.at(i)
	f := s.frames.at(int(stored.frame))
	return Step{Frame: f, Mark: s.marks[f.function][stored.mark], Args: s.values(stored.args)}
}

// keep copies args to the last block.
func (s *store) keep(args []Value) stretch {
	last := len(s.args) - 1
	if last < 0 || len(s.args[last])+len(args) > cap(s.args[last]) {
		s.args, last = append(s.args, make([]Value, 0, max(len(args), 4*pageSize))), last+1
	}
	start := len(s.args[last])
	s.args[last] = append(s.args[last], args...)
	return stretch{int32(last), int32(start), int32(start + len(args))}
}

func (s *store) values(at stretch) []Value { return s.args[at.block][at.start:at.end:at.end] }

// where yields the steps from one on whose function and mark pass a test, which it makes once for each.
func (s *store) where(from int, test func(function, mark string) bool) iter.Seq[int] {
	passes := make([][]bool, len(s.marks))
	for listing, function := range s.functions {
		for _, mark := range s.marks[function] {
			passes[function] = append(passes[function], test(listing.Name, mark))
		}
	}
	return func(yield func(int) bool) {
		for i := from; i < s.steps.length; i++ {
			if step := s.steps.at(i); passes[s.frames.at(int(step.frame)).function][step.mark] && !yield(i) {
				return
			}
		}
	}
}
