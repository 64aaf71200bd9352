// Package query is the small language in which a lesson asks about a run, as in
// "stages.skipped.count = 1", and names its moments. docs/lesson-queries.md describes it.
//
// Every value is a list. A number is a list of one, and a property of a list is that
// property of each member.
package query

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type list = vocab.List

// These are the results of a comparison.
const yes, no = vocab.Code("true"), vocab.Code("false")

func truthOf(holds bool) list { return list{vocab.Code(fmt.Sprint(holds))} }

// Truth returns what a comparison found. Its second result is false for any other value.
func Truth(values vocab.List) (holds, isTruth bool) {
	if len(values) != 1 {
		return false, false
	}
	return values[0] == yes, values[0] == yes || values[0] == no
}

// A Scope is a run, seen from one of its steps.
type Scope struct {
	Scenario engine.Scenario
	Run      *engine.Result
	Step     int
	// Sample is the keys of the page's shuffle close-up.
	Sample string
	// Original is the run that a challenge started from, or nil.
	Original *Scope
	// OnSiblingOrder, if set, is called when a query relies on which of two sibling stages came first.
	OnSiblingOrder func()

	it vocab.Value // the member that where or each is looking at
}

// At returns the same run seen from another step.
func (s Scope) At(step int) Scope {
	s.Step = step
	return s
}

// About returns the same scope, in which "it" is a value.
func (s Scope) About(it vocab.Value) Scope {
	s.it = it
	return s
}

// Eval answers a query.
func (s Scope) Eval(text string) (values vocab.List, err error) {
	defer catch(&err)
	return parse(text)(s), nil
}

// Holds answers a query that must be a comparison.
func (s Scope) Holds(text string) (bool, error) {
	values, err := s.Eval(text)
	holds, isTruth := Truth(values)
	if err == nil && !isTruth {
		err = fmt.Errorf("%q is neither true nor false: compare it with something", text)
	}
	return holds, err
}

// A mistake is the panic that ends a query. It never leaves the package.
type mistake struct{ error }

func fail(format string, args ...any) { panic(mistake{fmt.Errorf(format, args...)}) }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case mistake:
		*err = r.error
	default:
		panic(r)
	}
}

// Contains reports whether value is among values. A host or an executor equals its name.
func Contains(values vocab.List, value vocab.Value) bool {
	return slices.ContainsFunc(values, func(v vocab.Value) bool { return identity(v) == identity(value) })
}

// Same reports whether two lists have the same members, in any order.
func Same(a, b vocab.List) bool { return within(a, b) && within(b, a) }

func within(part, whole list) bool {
	return !slices.ContainsFunc(part, func(v vocab.Value) bool { return !Contains(whole, v) })
}

// identity returns a comparable stand-in for a value.
func identity(value vocab.Value) any {
	switch v := value.(type) {
	case vocab.Executor:
		return vocab.Text(v)
	case vocab.Code:
		return vocab.Text(v)
	case vocab.Location:
		if v.Executor != "" {
			return vocab.Text(v.Executor)
		}
		return vocab.Text(v.Host)
	case vocab.List, vocab.Message:
		return fmt.Sprint(v)
	}
	return value
}

func distinct(values list) list {
	seen := map[any]bool{}
	return keep(values, func(v vocab.Value) bool {
		first := !seen[identity(v)]
		seen[identity(v)] = true
		return first
	})
}

func keep(values list, wanted func(vocab.Value) bool) list {
	return slices.DeleteFunc(slices.Clone(values), func(v vocab.Value) bool { return !wanted(v) })
}

// when is the result of a filter: the value itself, or nothing.
func when(holds bool, value vocab.Value) list {
	if holds {
		return list{value}
	}
	return nil
}

// isSo reads a value as a condition: a filter that kept something counts as true.
func isSo(values list) bool {
	if holds, isTruth := Truth(values); isTruth {
		return holds
	}
	return len(values) > 0
}

func one[T vocab.Value](values list, wanted string) T {
	if len(values) != 1 {
		fail("got %d values, want %s; use .count, .first or .max", len(values), wanted)
	}
	value, ok := values[0].(T)
	if !ok {
		fail("got %s, want %s", kindOf(values[0]), wanted)
	}
	return value
}

func number(values list) int  { return int(one[vocab.Number](values, "a number")) }
func text(values list) string { return string(one[vocab.Text](values, "text in quotes")) }

func counted(n int) list     { return list{vocab.Number(n)} }
func said(words string) list { return when(words != "", vocab.Text(words)) }

func kindOf(value vocab.Value) string {
	switch value.(type) {
	case vocab.RDD:
		return "an RDD"
	case vocab.Partition:
		return "a partition"
	case vocab.Stage:
		return "a stage"
	case vocab.Job:
		return "a job"
	case vocab.Shuffle:
		return "a shuffle"
	case vocab.Task:
		return "a task"
	case vocab.Executor, vocab.Location:
		return "a place"
	case vocab.Number:
		return "a number"
	}
	return "text"
}
