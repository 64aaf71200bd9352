package trace

import (
	"math"
	"sort"
)

// Never is the step of something that does not happen.
const Never = math.MaxInt32

// A Timeline holds each value that something had, in order of step.
type Timeline[T any] []Change[T]

// A Change is a value and the first step that shows it.
type Change[T any] struct {
	Step  int
	Value T
}

// Set records a value from step on. Steps must not go backwards.
func (t *Timeline[T]) Set(step int, value T) {
	if n := len(*t); n > 0 && (*t)[n-1].Step == step {
		(*t)[n-1].Value = value
		return
	}
	*t = append(*t, Change[T]{step, value})
}

// Latest returns the last change at or before step.
func (t Timeline[T]) Latest(step int) (Change[T], bool) {
	after := sort.Search(len(t), func(i int) bool { return t[i].Step > step })
	if after == 0 {
		return Change[T]{}, false
	}
	return t[after-1], true
}

// At returns the value at step, or the zero value before the first change.
func (t Timeline[T]) At(step int) T {
	change, _ := t.Latest(step)
	return change.Value
}

// Last returns the final value.
func (t Timeline[T]) Last() T { return t.At(Never) }

// A Period is the steps from From up to, but not including, Until.
type Period struct{ From, Until int }

// Since returns a period that has not ended.
func Since(step int) Period { return Period{step, Never} }

// Holds reports whether step lies in the period.
func (p Period) Holds(step int) bool { return p.From <= step && step < p.Until }
