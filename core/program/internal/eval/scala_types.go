package eval

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/scalalib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Where a value does not show its type, as an empty sum or the 0 of `if (n == 0) 0 else x / n` does not, it is read from the source.

func (k *compiler) typeOf(n syntax.Node, env *scope) value.Type {
	reader := k.m.newTypeReader()
	reader.Saw = nil
	t := reader.Term(n, reader.lookupIn(env)).Type
	k.m.Spend(reader.Work())
	return t
}

// callAt finds the call or selection that a span covers, or returns nil.
func (k *compiler) callAt(at vocab.Span) syntax.Node {
	where := syntax.Range{Start: at.Start, End: at.End}
	found, searched := k.calls[where]
	if !searched {
		syntax.Walk(k.m.Tree, func(n syntax.Node) bool {
			if found == nil && before(n) != nil && n.Where() == where {
				found = n
			}
			return found == nil && n.Where().Start <= where.Start
		})
		k.calls[where] = found
	}
	return found
}

func (k *compiler) TypeOfCall(at vocab.Span) value.Type {
	n := k.callAt(at)
	if n == nil {
		return value.Type{}
	} else if t, read := k.sums[n]; read {
		return t
	}
	return k.typeOf(n, k.m.caller)
}

// noteSum keeps the type of a sum in a function, which a task may take of an iterator that turns out to be empty.
func (k *compiler) noteSum(n syntax.Node, t value.Type) {
	if selection, ok := n.(*syntax.Select); ok && t.Name != "" && (selection.Name.Name == "sum" || selection.Name.Name == "product") {
		k.sums[n] = t
	}
}

// typeOfReceiver is the type of the x in x.getClass, unless that may be wider than its value shows.
func (k *compiler) typeOfReceiver(at vocab.Span) value.Type {
	n := k.callAt(at)
	if call, ok := n.(*syntax.Call); ok {
		n = call.Fn
	}
	if n == nil || before(n) == nil {
		return value.Type{}
	}
	if name, ok := before(n).(*syntax.Name); ok && (name.Name[0] == '_' || k.m.caller.find(name.Name) == nil || k.m.caller.find(name.Name).declared != "") {
		return value.Type{}
	}
	return k.typeOf(before(n), k.m.caller)
}

// widenArm gives the result of an if, a match or a try the widest type of number that any of its arms has.
func (m *machine) widenArm(n syntax.Node, result Value, env *scope) Value {
	switch result.(type) {
	case Int, value.Long, value.Float32, value.Char:
	default:
		return result
	}
	k := m.compiler
	if k == nil {
		return result
	}
	widest, read := k.widest[n]
	if !read {
		widest = k.widestArm(n, env)
		k.widest[n] = widest
	}
	return scalalib.Widen(result, widest)
}

// widestArm is "" if the arms are not all numbers, or need not be.
func (k *compiler) widestArm(n syntax.Node, env *scope) string {
	if k.survey(); k.untyped[n] {
		return ""
	}
	widest := "Char"
	for _, part := range append(armsOf(n), n) {
		if part == nil {
			return ""
		}
		if t := k.typeOf(part, env); t.Name != "" && (part == n || !bindsNames(n) || isLiteral(part) || scalalib.Wider(t.Name, "Int") == "") {
			widest = scalalib.Wider(widest, t.Name)
		}
	}
	return widest
}

// bindsNames reports whether an arm's type cannot be read apart from the pattern before it.
func bindsNames(n syntax.Node) bool {
	_, isMatch := n.(*syntax.Match)
	return isMatch
}

func isLiteral(n syntax.Node) bool {
	_, ok := n.(*syntax.Literal)
	return ok
}

// armsOf lists the expressions, one of which gives n its value. An else that is left out is nil.
func armsOf(n syntax.Node) (arms []syntax.Node) {
	var cases []syntax.Case
	switch n := n.(type) {
	case *syntax.If:
		return []syntax.Node{n.Then, n.Else}
	case *syntax.Paren:
		return []syntax.Node{n.X}
	case *syntax.Block:
		return n.Stmts[max(len(n.Stmts)-1, 0):len(n.Stmts):len(n.Stmts)]
	case *syntax.Match:
		cases = n.Cases
	case *syntax.Try:
		arms, cases = []syntax.Node{n.Body}, n.Catches
	}
	for _, arm := range cases {
		arms = append(arms, arm.Body)
	}
	return arms
}

// noteUntyped marks the parts of n that may be of any type, so that their numbers are not widened.
func (k *compiler) noteUntyped(n syntax.Node) {
	isAny := func(typeName string) bool { return typeName == "Any" || typeName == "AnyVal" }
	var parts []syntax.Node
	switch n := n.(type) {
	case *syntax.Call:
		if slices.Contains([]string{"println", "print", "printf", "format"}, syntax.LastName(n.Fn)) {
			for _, arg := range n.Args {
				parts = append(parts, arg.Value)
			}
		}
	case *syntax.Interpolation:
		for _, part := range n.Parts {
			if n.Prefix != "f" {
				parts = append(parts, part.X)
			}
		}
	case *syntax.Binary:
		if n.Op == "+" && startsWithText(n) {
			parts = []syntax.Node{n.Y}
		}
	case *syntax.Assign:
		if isAny(n.Type) {
			parts = []syntax.Node{n.Value}
		}
	case *syntax.Func:
		if isAny(n.Result) {
			parts = []syntax.Node{n.Body}
		}
	default:
		if k.untyped[n] {
			parts = armsOf(n)
		}
	}
	for _, part := range parts {
		if part != nil {
			k.untyped[part] = true
		}
	}
}

func startsWithText(n syntax.Node) bool {
	for sum, ok := n.(*syntax.Binary); ok && sum.Op == "+"; sum, ok = n.(*syntax.Binary) {
		n = sum.X
	}
	literal, _ := n.(*syntax.Literal)
	_, interpolated := n.(*syntax.Interpolation)
	if literal == nil {
		return interpolated
	}
	_, isText := literal.Value.(string)
	return isText
}

// declareVariables notes the type of each var that a pattern has just declared, so that a number assigned to it is widened.
func (m *machine) declareVariables(n *syntax.Assign, pattern syntax.Node, env *scope) {
	syntax.Walk(pattern, func(part syntax.Node) bool {
		name, ok := part.(*syntax.Name)
		if !ok || env.own(name.Name) == nil {
			return true
		}
		switch v := env.own(name.Name); {
		case part == pattern && n.Type != "":
			v.declared = n.Type
		case n.Keyword == "var" && v.value != nil && scalalib.Wider(v.value.TypeName(), "Int") != "":
			v.declared = v.value.TypeName()
		}
		return true
	})
}

// scalaRest is what a parameter such as xs: Int* receives.
func (m *machine) scalaRest(c *value.Call, items []Value, itemType string) Value {
	if len(c.Args) > 0 && c.Args[len(c.Args)-1].Spread != nil {
		if spread := c.Args[len(c.Args)-1].Spread; !scalalib.IsMutable(spread) && spread.TypeName() == "List" {
			return spread
		}
	}
	rest := &value.Seq{Class: "ArraySeq", Items: slices.Clone(items)}
	if len(items) == 0 {
		rest.Class = "List"
	}
	return m.scala().Conform(rest, infer.Of("Seq", m.compiler.ParseType(itemType)))
}
