package program

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/paste"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// whyIdle explains a run without a job by a condition that stands before an action in the text.
// Its Message is empty if there is none.
func whyIdle(in Input, read *paste.Program) (why Remark) {
	operators := spark.Operators(read.Language == paste.Python)
	hasAction := func(from, to int) bool {
		return contains(read.Tree, func(n syntax.Node) bool {
			selection, ok := n.(*syntax.Select)
			return ok && from <= selection.Start && selection.End <= to && slices.ContainsFunc(operators, func(o Operator) bool {
				return o.Kind == Action && o.Name == selection.Name.Name
			})
		})
	}
	contains(read.Tree, func(n syntax.Node) bool {
		condition := conditionOf(n)
		if condition == nil {
			return false
		}
		at := read.Source.Span(condition.Where())
		if len(in.Arguments) == 0 && contains(condition, namesArguments) && hasAction(n.Where().Start, read.Tree.End) {
			why = Remark{At: at, Message: vocab.Say("program.idle.arguments")}
			return true
		} else if why.Message.Key == "" && hasAction(condition.Where().End, n.Where().End) && !contains(condition, namesModule) {
			why = Remark{At: at, Message: vocab.Say("program.idle.condition")}
		}
		return false
	})
	return why
}

// contains searches the driver's code, and so leaves out function literals.
func contains(tree syntax.Node, matches func(syntax.Node) bool) (found bool) {
	syntax.Walk(tree, func(n syntax.Node) bool {
		f, isFunction := n.(*syntax.Func)
		found = found || matches(n)
		return !found && (!isFunction || f.Name != nil)
	})
	return found
}

func conditionOf(n syntax.Node) syntax.Node {
	switch n := n.(type) {
	case *syntax.If:
		return n.Cond
	case *syntax.Match:
		return n.X
	}
	return nil
}

func namesArguments(n syntax.Node) bool {
	return syntax.LastName(n) == "args" || syntax.LastName(n) == "argv"
}

// namesModule finds the test of __name__, which always holds.
func namesModule(n syntax.Node) bool { return syntax.LastName(n) == "__name__" }
