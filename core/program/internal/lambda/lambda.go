// Package lambda says what a function that is passed to an operator looks as if it does to its records.
// It goes by the syntax tree alone, so its answers only decide whether advice is worth giving, and how to word an edit.
package lambda

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// Facts are what the look of a function shows.
type Facts struct {
	// ChangesKey is set if it plainly gives some records other keys.
	ChangesKey bool
	// OnValues is the same function written for mapValues, if it keeps each key and reads only the value. Otherwise it is nil.
	OnValues *Literal
	// Aggregates is set if it seems to boil a group down, and has no use for its order.
	Aggregates bool
	// Aggregate is sum, max, min, size or len, if that is all that it computes of each group.
	Aggregate string
}

// A Literal is the text of a function of one parameter.
type Literal struct {
	Parameter, Body string
	// IsPattern is set if the parameter is more than a name, so that Scala needs a case.
	IsPattern bool
}

// Read looks at an operator's argument. If that only names a function of the program, defined is that function.
func Read(source *syntax.Source, operator string, argument syntax.Node, defined *syntax.Func) (facts Facts) {
	function := unwrap(argument)
	facts.Aggregates = mentionsAny(function, "sum size length len count max min product reduce reduceLeft fold foldLeft") &&
		!mentionsAny(function, "sorted sortBy sortWith mkString join map filter toSet set distinct take drop slice zip zipWithIndex")

	switch arms := armsOf(function); {
	case len(arms) != 1 || arms[0].guarded:
		if name, ok := function.(*syntax.Name); ok && operator != "map" && defined == nil && among(name.Name, aggregates) {
			facts.Aggregate = name.Name
		}
	case operator != "map":
		facts.Aggregate = aggregateOf(arms[0].body, arms[0].isRecord)
	default:
		if value := arms[0].newValue(); value != nil {
			facts.OnValues, facts.Aggregate = arms[0].onValues(source, value), aggregateOf(value, arms[0].isValue)
		}
	}

	if defined != nil {
		function = defined
	}
	facts.ChangesKey = changesKey(operator, function)
	return facts
}

const aggregates = "sum max min size len"

// aggregateOf returns the name in `group.sum` or `sum(group)`, or "" if n is anything else.
func aggregateOf(n syntax.Node, isGroup func(syntax.Node) bool) string {
	var operands []syntax.Node
	if call, ok := n.(*syntax.Call); ok {
		for _, arg := range call.Args {
			operands = append(operands, arg.Value)
		}
		n = call.Fn
	}
	if selection, ok := n.(*syntax.Select); ok {
		operands = append(operands, selection.X)
	}
	if name := syntax.LastName(n); among(name, aggregates) && len(operands) == 1 && isGroup(operands[0]) {
		return name
	}
	return ""
}

func changesKey(operator string, function syntax.Node) bool {
	if mentionsAny(function, "swap reversed") || holds(function, isBackwardSlice) {
		return true
	}
	if strings.HasPrefix(operator, "mapPartitions") {
		function = mappedOverRecords(function)
	}
	return slices.ContainsFunc(armsOf(function), arm.changesKey)
}

// isBackwardSlice knows Python's [::-1].
func isBackwardSlice(n syntax.Node) bool {
	slice, ok := n.(*syntax.Slice)
	if !ok {
		return false
	}
	step, ok := slice.Step.(*syntax.Unary)
	return ok && step.Op == "-"
}

// mappedOverRecords returns the f of the first `.map(f)` in a function of a whole partition, or nil.
func mappedOverRecords(function syntax.Node) (mapped syntax.Node) {
	holds(function, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.Call); ok && len(call.Args) == 1 && syntax.LastName(call.Fn) == "map" {
			mapped = unwrap(call.Args[0].Value)
		}
		return mapped != nil
	})
	return mapped
}

// unwrap returns n without the parentheses and braces around it.
func unwrap(n syntax.Node) syntax.Node {
	n = syntax.Unparen(n)
	if block, ok := n.(*syntax.Block); ok && len(block.Stmts) == 1 {
		return unwrap(block.Stmts[0])
	}
	return n
}

// holds reports whether n, or any node inside it, passes a test.
func holds(n syntax.Node, test func(syntax.Node) bool) (found bool) {
	syntax.Walk(n, func(inner syntax.Node) bool {
		found = found || test(inner)
		return !found
	})
	return found
}

func mentionsAny(n syntax.Node, names string) bool {
	return holds(n, func(inner syntax.Node) bool { return among(nameOf(inner), names) })
}

// nameOf returns the name that n is, with or without a type, or "".
func nameOf(n syntax.Node) string {
	switch n := syntax.Unparen(n).(type) {
	case *syntax.Name:
		return n.Name
	case *syntax.Typed:
		return nameOf(n.X)
	}
	return ""
}

func among(name, names string) bool { return slices.Contains(strings.Fields(names), name) }
