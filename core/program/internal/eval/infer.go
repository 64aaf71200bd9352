package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// How much code is read to type one call, and how deep. Past either, the type is not known.
const (
	typeFuel    = 2_000
	typeNesting = 60
)

// A typeReader finds the type of Scala code without running it.
type typeReader struct {
	*machine
	fuel, depth int
}

// A typeScope holds the types of a function's own names, over the values that it closes over.
type typeScope struct {
	locals map[string]scalaType
	env    *scope
}

func (s typeScope) inner() typeScope {
	locals := map[string]scalaType{}
	maps.Copy(locals, s.locals)
	return typeScope{locals, s.env}
}

// A typedArg is an argument's type and, if it is a function, the type that it gives for its parameters'.
type typedArg struct {
	scalaType
	result func(params ...scalaType) scalaType
}

func (r *typeReader) valueArg(v Value) typedArg {
	if f, ok := v.(*value.Function); ok {
		code := f.Code.(*function)
		return r.functionArg(code.node, typeScope{env: code.env})
	}
	if f, ok := v.(*value.Builtin); ok {
		return typedArg{result: func(params ...scalaType) scalaType {
			if f.Name == "identity" && len(params) == 1 {
				return params[0]
			}
			return mathType(f.Name, params)
		}}
	}
	return typedArg{scalaType: r.typeOf(v, maxTypeDepth)}
}

func (r *typeReader) functionArg(f *syntax.Func, s typeScope) typedArg {
	return typedArg{result: func(params ...scalaType) scalaType {
		if declared := parseType(f.Result); declared.Name != "" {
			return declared
		}
		inner := s.inner()
		for i, param := range slices.Concat(f.Params...) {
			t := parseType(param.Type)
			if t.Name == "" && i < len(params) {
				t = params[i]
			}
			r.bindType(param.Pattern, t, inner)
		}
		return r.of(f.Body, inner)
	}}
}

func (r *typeReader) nodeArg(n syntax.Node, s typeScope) typedArg {
	switch n := syntax.Unparen(n).(type) {
	case *syntax.Func:
		return r.functionArg(n, s)
	case *syntax.Name:
		if _, local := s.locals[n.Name]; !local && s.env.find(n.Name) != nil {
			return r.valueArg(s.env.find(n.Name).value)
		}
	}
	return typedArg{scalaType: r.of(n, s)}
}

func (r *typeReader) bindType(pattern syntax.Node, t scalaType, s typeScope) {
	switch p := syntax.Unparen(pattern).(type) {
	case *syntax.Name:
		s.locals[p.Name] = t
	case *syntax.Typed:
		r.bindType(p.X, parseType(p.Type), s)
	case *syntax.Collection:
		for i, item := range p.Items {
			r.bindType(item, argument(t, i), s)
		}
	case *syntax.Call:
		fields := r.fieldsOf(lastName(p.Fn))
		for i, arg := range p.Args {
			if i < len(fields) {
				r.bindType(arg.Value, parseType(fields[i].Type), s)
			} else {
				r.bindType(arg.Value, itemOf(t), s)
			}
		}
	case *syntax.Binary:
		r.bindType(p.X, scalaType{}, s)
		r.bindType(p.Y, t, s)
	}
}

func (r *typeReader) classNamed(name string) *syntax.Class {
	for _, c := range r.classes {
		if c.node.Name.Name == name {
			return c.node
		}
	}
	return nil
}

func (r *typeReader) fieldsOf(class string) []syntax.Param {
	if n := r.classNamed(class); n != nil {
		return slices.Concat(n.Params...)
	}
	return nil
}

func (r *typeReader) of(n syntax.Node, s typeScope) scalaType {
	if r.fuel--; r.fuel < 0 || r.depth > typeNesting {
		return scalaType{}
	}
	r.Spend(1)
	r.depth++
	defer func() { r.depth-- }()
	switch n := syntax.Unparen(n).(type) {
	case *syntax.Literal:
		if _, isFloat := n.Value.(float64); isFloat && strings.HasSuffix(strings.ToLower(r.text(n)), "f") {
			return scalaType{Name: "Float"}
		}
		return r.typeOf(r.library.Literal(n.Value), 1)
	case *syntax.Interpolation:
		return stringType
	case *syntax.Typed:
		return parseType(n.Type)
	case *syntax.New:
		return parseType(n.Type)
	case *syntax.Unary:
		return r.of(n.X, s)
	case *syntax.Binary:
		return operatorType(n.Op, r.of(n.X, s), r.of(n.Y, s))
	case *syntax.Collection:
		t := tupleType()
		for _, item := range n.Items {
			t.Args = append(t.Args, r.of(item, s))
		}
		return t
	case *syntax.If:
		return widest(r.of(n.Then, s), r.of(n.Else, s))
	case *syntax.Try:
		return r.of(n.Body, s)
	case *syntax.Match:
		return r.ofMatch(n, s)
	case *syntax.Block:
		return r.ofBlock(n, s.inner())
	case *syntax.For:
		return r.ofFor(n, s.inner())
	case *syntax.Name, *syntax.Select, *syntax.Call, *syntax.TypeApply:
		return r.ofCall(n, s)
	}
	return scalaType{}
}

func (r *typeReader) ofMatch(n *syntax.Match, s typeScope) scalaType {
	subject := r.of(n.X, s)
	var arms []scalaType
	for _, arm := range n.Cases {
		inner := s.inner()
		r.bindType(arm.Pattern, subject, inner)
		arms = append(arms, r.of(arm.Body, inner))
	}
	return widest(arms...)
}

func (r *typeReader) ofBlock(n *syntax.Block, s typeScope) (last scalaType) {
	for i, statement := range n.Stmts {
		if assign, ok := statement.(*syntax.Assign); ok && assign.Keyword != "" {
			t := parseType(assign.Type)
			if t.Name == "" {
				t = r.of(assign.Value, s)
			}
			r.bindType(assign.Targets[0], t, s)
		} else if i == len(n.Stmts)-1 {
			last = r.of(statement, s)
		}
	}
	return last
}

func (r *typeReader) ofFor(n *syntax.For, s typeScope) scalaType {
	for _, clause := range n.Clauses {
		if t := r.of(clause.X, s); clause.Define {
			r.bindType(clause.Target, t, s)
		} else {
			r.bindType(clause.Target, itemOf(t), s)
		}
	}
	return seqOf(r.of(n.Body, s))
}

// ofCall types a name or selection with the lists of arguments that follow it.
func (r *typeReader) ofCall(n syntax.Node, s typeScope) scalaType {
	var args []typedArg
	var typeArgs []string
	lists := 0
	for ; ; n = before(n) {
		if call, ok := n.(*syntax.Call); ok {
			args, lists = nil, lists+1 // only the first list matters
			for _, arg := range call.Args {
				args = append(args, r.nodeArg(arg.Value, s))
			}
		} else if applied, ok := n.(*syntax.TypeApply); ok {
			typeArgs = applied.Types
		} else {
			break
		}
	}
	var t scalaType
	switch head := n.(type) {
	case *syntax.Name:
		t, lists = r.ofName(head.Name, args, lists, s)
	case *syntax.Select:
		if name := head.Name.Name; len(typeArgs) == 1 && (name == "asInstanceOf" || name == "getAs") {
			return parseType(typeArgs[0])
		}
		t, lists = r.ofSelection(head, args, lists, s)
	default:
		t = r.of(n, s)
	}
	if lists > 0 && t.Name == "Map" {
		return argument(t, 1)
	} else if lists > 0 {
		return itemOf(t)
	}
	return t
}

// ofName also returns how many lists of arguments are left over, as indexes.
func (r *typeReader) ofName(name string, args []typedArg, lists int, s typeScope) (scalaType, int) {
	if t, local := s.locals[name]; local {
		return t, lists
	}
	if r.classNamed(name) != nil {
		return scalaType{Name: name}, 0
	}
	if v := s.env.find(name); v != nil {
		if f := r.valueArg(v.value); f.result != nil {
			return f.result(typesOf(args)...), 0
		} else if u, ok := v.value.(*Unknown); v.value != nil && v.value.TypeName() != "function" && (!ok || u.Library == "") {
			return f.scalaType, lists
		}
	}
	if slices.Contains([]string{"Seq", "List", "Array", "Vector", "Iterator", "Some", "Option", "Set"}, name) {
		return seqOf(widest(typesOf(args)...)), 0
	}
	return mathType(name, typesOf(args)), 0
}

func (r *typeReader) ofSelection(n *syntax.Select, args []typedArg, lists int, s typeScope) (scalaType, int) {
	name := n.Name.Name
	if owner := lastName(n.X); owner == "math" || owner == "Math" {
		return mathType(name, typesOf(args)), 0
	}
	receiver := r.of(n.X, s)
	for _, field := range r.fieldsOf(receiver.Name) {
		if nameOf(field) == name {
			return parseType(field.Type), lists
		}
	}
	if class := r.classNamed(receiver.Name); class != nil {
		inner := s.inner()
		for _, field := range r.fieldsOf(receiver.Name) {
			r.bindType(field.Pattern, parseType(field.Type), inner)
		}
		for _, member := range class.Body.Stmts {
			if f, ok := member.(*syntax.Func); ok && f.Name != nil && f.Name.Name == name {
				return r.functionArg(f, inner).result(typesOf(args)...), 0
			}
		}
	}
	if strings.HasPrefix(name, "_") || name == "value" || name == "head" || name == "last" {
		return r.method(receiver, name, nil), lists
	}
	if strings.HasPrefix(name, "fold") || strings.HasPrefix(name, "aggregate") {
		lists--
	}
	return r.method(receiver, name, args), lists - 1
}

func typesOf(args []typedArg) []scalaType {
	types := make([]scalaType, len(args))
	for i, arg := range args {
		types[i] = arg.scalaType
	}
	return types
}
