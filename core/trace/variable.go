package trace

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// Shape says how a variable is drawn.
type Shape uint8

const (
	Scalar Shape = iota
	Set          // members in order of addition
	Stack        // the last member is the top
	Front        // a list that grows at its front
)

// A Variable is everything that one name held during a run. It keeps each member
// once, with the steps that it was there for, so no step copies it.
//
// While recording is off variables are nil, and their methods do nothing.
type Variable struct {
	Name  string
	Shape Shape

	recorder *Recorder
	store    *store
	index    int32
}

// A storedVariable has two chains of members: all from the last added, and those present from the top.
type storedVariable struct {
	name, declared int32
	last, top      int32
	shape          Shape
}

type storedMember struct {
	value         packedValue
	from, until   int32
	before, below int32 // the next in each chain
}

func (s *store) addVariable(name string, shape Shape) int32 {
	return s.variables.add(storedVariable{name: s.number(name), declared: s.steps.length, last: none, top: none, shape: shape})
}

func (s *store) nameOf(variable int32) string { return s.texts[s.variables.at(variable).name] }

// A Member is a value in a variable, and what the step being looked at did to it.
type Member struct {
	Value          vocab.Value
	Added, Removed bool
}

func (v *Variable) stored() *storedVariable { return v.store.variables.at(v.index) }

// Add puts value in a set, on a stack or at the front of a list.
func (v *Variable) Add(value vocab.Value) {
	if v == nil {
		return
	}
	stored := v.stored()
	stored.last = v.store.members.add(storedMember{v.store.pack(value), int32(v.recorder.Now()), Never, stored.last, stored.top})
	stored.top = stored.last
}

// Pop removes the member that was added last.
func (v *Variable) Pop() {
	if v != nil && v.stored().top != none {
		v.removeAt(&v.stored().top)
	}
}

// Remove takes value out if it is there. The value must be comparable.
func (v *Variable) Remove(value vocab.Value) {
	if v == nil {
		return
	}
	packed, members := v.store.pack(value), &v.store.members
	for link := &v.stored().top; *link != none; link = &members.at(*link).below {
		if members.at(*link).value == packed {
			v.removeAt(link)
			return
		}
	}
}

// clear removes every member.
func (v *Variable) clear() {
	for v != nil && v.stored().top != none {
		v.Pop()
	}
}

func (v *Variable) removeAt(link *int32) {
	m := v.store.members.at(*link)
	m.until, *link = int32(v.recorder.Now()), m.below
}

// At returns the members at step, with those that this very step removed.
func (v *Variable) At(step int) (members []Member) {
	for at := v.stored().last; at != none; {
		m := v.store.members.at(at)
		added := int(m.from) <= step
		if added && step <= int(m.until) && m.from < m.until {
			members = append(members, Member{v.store.unpack(m.value), int(m.from) == step, int(m.until) == step})
		}
		if added && v.Shape == Scalar {
			break
		}
		at = m.before
	}
	if v.Shape != Front {
		slices.Reverse(members)
	}
	return members
}
