package trace

import "slices"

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
	declared int
	members  []member
	present  []int32 // indexes into members
}

type member struct {
	value Value
	Period
}

// A Member is a value in a variable, and what the step being looked at did to it.
type Member struct {
	Value          Value
	Added, Removed bool
}

// Add puts value in a set, on a stack or at the front of a list.
func (v *Variable) Add(value Value) {
	if v == nil {
		return
	}
	v.present = append(v.present, int32(len(v.members)))
	v.members = append(v.members, member{value, Since(v.recorder.Now())})
}

// Pop removes the member that was added last.
func (v *Variable) Pop() {
	if v != nil && len(v.present) > 0 {
		v.removeAt(len(v.present) - 1)
	}
}

// Remove takes value out if it is there. The value must be comparable.
func (v *Variable) Remove(value Value) {
	if v == nil {
		return
	}
	if i := slices.IndexFunc(v.present, func(m int32) bool { return v.members[m].value == value }); i >= 0 {
		v.removeAt(i)
	}
}

// Clear removes every member.
func (v *Variable) Clear() {
	for v != nil && len(v.present) > 0 {
		v.Pop()
	}
}

func (v *Variable) removeAt(i int) {
	v.members[v.present[i]].Until = v.recorder.Now()
	v.present = slices.Delete(v.present, i, i+1)
}

// At returns the members at step, with those that this very step removed.
func (v *Variable) At(step int) []Member {
	added, _ := slices.BinarySearchFunc(v.members, step+1, func(m member, step int) int { return m.From - step })
	candidates := v.members[:added]
	if v.Shape == Scalar && added > 0 {
		candidates = candidates[added-1:]
	}
	var members []Member
	for i, m := range candidates {
		if m.Until >= step && m.From < m.Until {
			if members == nil && m.Until == Never {
				members = make([]Member, 0, len(candidates)-i) // most likely a set that only grows
			}
			members = append(members, Member{m.value, m.From == step, m.Until == step})
		}
	}
	if v.Shape == Front {
		slices.Reverse(members)
	}
	return members
}
