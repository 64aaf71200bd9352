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
	args   pages[storedArg]
	others pages[Value]
	// spare is the unused end of the block that the arguments of calls are copied into.
	spare []Value

	// marks has those of each function, in the order in which they were first met.
	marks     [][]string
	functions map[*Listing]int32
}

// A storedStep is a Step as indexes into a store. Its arguments end where those of the next begin.
type storedStep struct{ frame, mark, firstArg int32 }

// A storedArg is a Value: one of the two kinds that most steps name, or else an index into the others.
type storedArg struct {
	kind      argKind
	id, index int32
}

type argKind uint8

const (
	otherArg argKind = iota
	rddArg
	partitionArg
)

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
	f.number, f.function, f.Args = int32(s.frames.length-1), function, s.keep(args)
	return f
}

func (s *store) add(f *Frame, mark string, args []Value) {
	marks := &s.marks[f.function]
	index := slices.Index(*marks, mark)
	if index < 0 {
		index, *marks = len(*marks), append(*marks, mark)
	}
	*s.steps.grow() = storedStep{frame: f.number, mark: int32(index), firstArg: int32(s.args.length)}
	for _, arg := range args {
		*s.args.grow() = s.pack(arg)
	}
}

func (s *store) step(i int) Step {
	stored := s.steps.at(i)
	f := s.frames.at(int(stored.frame))
	end := s.args.length
	if i+1 < s.steps.length {
		end = int(s.steps.at(i + 1).firstArg)
	}
	args := make([]Value, end-int(stored.firstArg))
	for n := range args {
		args[n] = s.unpack(*s.args.at(int(stored.firstArg) + n))
	}
	return Step{Frame: f, Mark: s.marks[f.function][stored.mark], Args: args}
}

func (s *store) pack(v Value) storedArg {
	switch v := v.(type) {
	case RDD:
		return storedArg{kind: rddArg, id: int32(v)}
	case Partition:
		return storedArg{kind: partitionArg, id: int32(v.RDD), index: int32(v.Index)}
	}
	*s.others.grow() = v
	return storedArg{kind: otherArg, index: int32(s.others.length - 1)}
}

func (s *store) unpack(arg storedArg) Value {
	switch arg.kind {
	case rddArg:
		return RDD(arg.id)
	case partitionArg:
		return Partition{int(arg.id), int(arg.index)}
	}
	return *s.others.at(int(arg.index))
}

func (s *store) keep(args []Value) []Value {
	if len(args) > len(s.spare) {
		s.spare = make([]Value, max(len(args), pageSize))
	}
	kept := s.spare[:len(args):len(args)]
	s.spare = s.spare[len(args):]
	copy(kept, args)
	return kept
}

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
