package infer

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// A Call is what a method or function is given: its first list of arguments, and any types in brackets.
type Call struct {
	Name     string
	Args     []Term
	TypeArgs []string
}

func (c Call) types() []Type {
	types := make([]Type, len(c.Args))
	for i, arg := range c.Args {
		types[i] = arg.Type
	}
	return types
}

// ofCall types a name or a selection, with the lists of arguments that follow it.
func (r *Reader) ofCall(n syntax.Node, s scope) Type {
	var c Call
	var args []syntax.Arg
	lists := 0
	for {
		if call, ok := n.(*syntax.Call); ok {
			n, args, lists = call.Fn, call.Args, lists+1 // only the first list matters
		} else if applied, ok := n.(*syntax.TypeApply); ok {
			n, c.TypeArgs = applied.X, applied.Types
		} else {
			break
		}
	}
	for _, arg := range args[:min(len(args), sampledItems)] {
		c.Args = append(c.Args, r.term(arg.Value, s))
	}
	var t Type
	switch c.Name = syntax.LastName(n); head := n.(type) {
	case *syntax.Name:
		t, lists = r.ofName(head, c, lists, s)
	case *syntax.Select:
		t, lists = r.ofSelection(head, c, lists, s)
	default:
		t = r.of(n, s)
	}
	if lists > 0 {
		return r.part(t, -1)
	}
	return t
}

// ofName also returns how many lists of arguments are left over, as indexes.
func (r *Reader) ofName(n *syntax.Name, c Call, lists int, s scope) (Type, int) {
	if t, local := s.locals[n.Name]; local {
		return t, lists
	}
	if r.Class(n.Name) != nil {
		return Type{Name: n.Name}, 0
	}
	switch term, defined := s.outside(n); {
	case term.Result != nil:
		return term.Result(c.types()...), 0
	case defined:
		return term.Type, lists
	}
	return r.Builtin(n.Name, c.types()), 0
}

func (r *Reader) ofSelection(n *syntax.Select, c Call, lists int, s scope) (Type, int) {
	switch owner := syntax.LastName(n.X); {
	case len(c.TypeArgs) == 1 && among(c.Name, "asInstanceOf getAs"):
		return Parse(c.TypeArgs[0]), 0
	case among(owner, "math Math"), c.Name == "range" && among(owner, "Array "+collections):
		return r.Builtin(c.Name, c.types()), 0
	}
	receiver := r.of(n.X, s)
	if class := r.Class(receiver.Name); class != nil {
		fields := s.inner()
		for _, field := range r.fieldsOf(receiver.Name) {
			if syntax.LastName(field.Pattern) == c.Name {
				return r.declared(field.Type), lists
			}
			r.bind(field.Pattern, r.declared(field.Type), fields)
		}
		for _, member := range class.Body.Stmts {
			if f, ok := member.(*syntax.Func); ok && f.Name != nil && f.Name.Name == c.Name {
				return r.function(f, fields).Result(c.types()...), 0
			}
		}
	}
	if strings.HasPrefix(c.Name, "_") || among(c.Name, "value head last") {
		return r.Method(receiver, Call{Name: c.Name}), lists
	}
	if strings.HasPrefix(c.Name, "fold") || strings.HasPrefix(c.Name, "aggregate") || c.Name == "treeAggregate" {
		lists--
	}
	return r.Method(receiver, c), lists - 1
}
