package trace

import (
	"iter"
	"slices"
	"sync"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A store holds a trace as indexes, not pointers. In a browser the garbage collector
// stops the page, for as long as it takes to follow every pointer.
type store struct {
	packer
	steps     pages[storedStep]
	frames    pages[storedFrame]
	variables pages[storedVariable]
	showings  pages[showing]
	members   pages[storedMember]

	functions []function
	indexOf   map[*Listing]int32

	// unpacked has the frames that were asked for, so that a call is always the same *Frame.
	unpacked  []*Frame
	unpacking sync.Mutex
}

// A function has its marks in the order in which they were first met.
type function struct {
	listing *Listing
	marks   []string
}

type storedStep struct {
	frame, mark int32
	args        packedList
}

type storedFrame struct {
	function, parent, thread int32
	args                     packedList
	from, until, callSite    int32
	lastShowing              int32
}

func (s *store) addFrame(f *Frame, args []vocab.Value) int32 {
	index, known := s.indexOf[f.Listing]
	if !known {
		index = int32(len(s.functions))
		s.indexOf[f.Listing], s.functions = index, append(s.functions, function{listing: f.Listing})
	}
	stored := storedFrame{
		function: index, parent: none, args: s.packAll(args),
		from: int32(f.From), until: Never, callSite: f.callSite, lastShowing: none,
	}
	if f.Parent != nil {
		stored.parent = f.Parent.index
	}
	return s.frames.add(stored)
}

func (s *store) endFrame(f *Frame) {
	stored := s.frames.at(f.index)
	if stored.until = int32(f.Until); f.Thread != "" {
		stored.thread = s.number(f.Thread)
	}
	if int(f.index) < len(s.unpacked) && s.unpacked[f.index] != nil {
		s.unpacked[f.index].Until, s.unpacked[f.index].Thread = f.Until, f.Thread
	}
}

func (s *store) frame(index int32) *Frame {
	s.unpacking.Lock()
	defer s.unpacking.Unlock()
	s.unpacked = append(s.unpacked, make([]*Frame, int(s.frames.length)-len(s.unpacked))...)
	var first *Frame
	for link := &first; index != none; index = s.frames.at(index).parent {
		if *link = s.unpacked[index]; *link != nil {
			break
		}
		stored := s.frames.at(index)
		f := &Frame{
			Listing: s.functions[stored.function].listing, Args: s.unpackAll(stored.args), Thread: s.texts[stored.thread],
			Period: Period{int(stored.from), int(stored.until)}, store: s, index: index, callSite: stored.callSite,
		}
		*link, s.unpacked[index], link = f, f, &f.Parent
	}
	return first
}

func (s *store) functionOf(frame int32) *function { return &s.functions[s.frames.at(frame).function] }

func (s *store) addStep(frame int32, mark string, args []vocab.Value) {
	marks := &s.functionOf(frame).marks
	index := slices.Index(*marks, mark)
	if index < 0 {
		index, *marks = len(*marks), append(*marks, mark)
	}
	s.steps.add(storedStep{frame, int32(index), s.packAll(args)})
}

func (s *store) step(i int) Step {
	stored := s.steps.at(int32(i))
	return Step{Frame: s.frame(stored.frame), Mark: s.functionOf(stored.frame).marks[stored.mark], Args: s.unpackAll(stored.args)}
}

// subject returns a step's first argument, or nil. It leaves the frame packed.
func (s *store) subject(i int) vocab.Value {
	if args := s.steps.at(int32(i)).args; args.count > 0 {
		return s.unpack(*s.items.at(args.first))
	}
	return nil
}

// where yields the steps from one on whose function and mark pass a test, which it makes once for each.
func (s *store) where(from int, test func(function, mark string) bool) iter.Seq[int] {
	passes := make([][]bool, len(s.functions))
	for i, f := range s.functions {
		for _, mark := range f.marks {
			passes[i] = append(passes[i], test(f.listing.Name, mark))
		}
	}
	return func(yield func(int) bool) {
		for i := int32(from); i < s.steps.length; i++ {
			if step := s.steps.at(i); passes[s.frames.at(step.frame).function][step.mark] && !yield(int(i)) {
				return
			}
		}
	}
}
