package infer

import (
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// How much code one Reader reads, and how deep. Past either, the type is not known.
const (
	maxNodes   = 2_000
	maxNesting = 60
)

// A Reader finds the type of one expression or call.
type Reader struct {
	Python bool
	// Class returns the class of the program that has a name, or nil.
	Class func(name string) *syntax.Class
	// Saw, if set, is told the type of each expression that is read.
	Saw func(n syntax.Node, t Type)

	nodes, depth int
}

// Work is how many nodes have been read.
func (r *Reader) Work() int { return min(r.nodes, maxNodes) }

// A Term is a value's type or, for a function, the type that it gives for those of its arguments.
type Term struct {
	Type
	Result func(args ...Type) Type
}

// A Lookup says what a name means, if it is defined outside the code that is being read.
type Lookup func(*syntax.Name) (term Term, defined bool)

// A scope holds the types of the names that the code itself defines.
type scope struct {
	locals  map[string]Type
	outside Lookup
}

func (s scope) inner() scope {
	locals := map[string]Type{}
	maps.Copy(locals, s.locals)
	return scope{locals, s.outside}
}

// Term reads an expression or a function.
func (r *Reader) Term(n syntax.Node, outside Lookup) Term { return r.term(n, scope{outside: outside}) }

// Bound returns the type that a name in a pattern gets, when the pattern matches a value of type t.
func (r *Reader) Bound(name string, pattern syntax.Node, t Type) Type {
	s := scope{}.inner()
	r.bind(pattern, t, s)
	return s.locals[name]
}

func (r *Reader) term(n syntax.Node, s scope) Term {
	switch n := syntax.Unparen(n).(type) {
	case *syntax.Func:
		return r.function(n, s)
	case *syntax.Name:
		if _, local := s.locals[n.Name]; !local {
			if term, defined := s.outside(n); defined {
				return term
			}
		}
	}
	return Term{Type: r.of(n, s)}
}

func (r *Reader) function(f *syntax.Func, s scope) Term {
	return Term{Result: func(args ...Type) Type {
		if declared := r.declared(f.Result); declared.Name != "" {
			return declared
		}
		inner := s.inner()
		for i, param := range slices.Concat(f.Params...) {
			t := r.declared(param.Type)
			if t.Name == "" && i < len(args) {
				t = args[i]
			}
			r.bind(param.Pattern, t, inner)
		}
		return r.of(f.Body, inner)
	}}
}

// declared reads an annotation. Python's bind nobody, and have other names.
func (r *Reader) declared(text string) Type {
	if r.Python {
		return Type{}
	}
	return Parse(text)
}

func (r *Reader) bind(pattern syntax.Node, t Type, s scope) {
	switch p := syntax.Unparen(pattern).(type) {
	case *syntax.Name:
		s.locals[p.Name] = t
	case *syntax.Typed:
		r.bind(p.X, r.declared(p.Type), s)
	case *syntax.Collection:
		for i, item := range p.Items {
			r.bind(item, r.part(t, i), s)
		}
	case *syntax.Call:
		fields := r.fieldsOf(syntax.LastName(p.Fn))
		for i, arg := range p.Args {
			if i < len(fields) {
				r.bind(arg.Value, r.declared(fields[i].Type), s)
			} else {
				r.bind(arg.Value, Item(t), s)
			}
		}
	case *syntax.Binary:
		r.bind(p.X, Type{}, s)
		r.bind(p.Y, t, s)
	}
}

// part is the type of the item at an index, which may be -1 if it is not known.
func (r *Reader) part(t Type, index int) Type {
	if t.Name == "Tuple" {
		return Argument(t, index)
	} else if t.Name == "Map" {
		return Argument(t, 1)
	}
	return r.item(t)
}

// item is Item, for Python too, which has no characters.
func (r *Reader) item(t Type) Type {
	if r.Python && t.Name == "String" {
		return t
	}
	return Item(t)
}

func (r *Reader) fieldsOf(class string) []syntax.Param {
	if n := r.Class(class); n != nil {
		return slices.Concat(n.Params...)
	}
	return nil
}

func (r *Reader) of(n syntax.Node, s scope) Type {
	if r.nodes++; r.nodes > maxNodes || r.depth > maxNesting {
		return Type{}
	}
	r.depth++
	defer func() { r.depth-- }()
	t := Bounded(r.read(syntax.Unparen(n), s))
	if r.Saw != nil {
		r.Saw(syntax.Unparen(n), t)
	}
	return t
}

func (r *Reader) read(n syntax.Node, s scope) Type {
	switch n := n.(type) {
	case *syntax.Literal:
		return r.literal(n)
	case *syntax.Interpolation:
		return stringType
	case *syntax.Typed:
		return r.declared(n.Type)
	case *syntax.New:
		return Parse(n.Type)
	case *syntax.Unary:
		if n.Op == "!" {
			return booleanType
		}
		return r.of(n.X, s)
	case *syntax.Binary:
		return r.operator(n.Op, r.of(n.X, s), r.of(n.Y, s))
	case *syntax.Collection:
		return r.ofCollection(n, s)
	case *syntax.Index:
		return r.ofIndex(n, s)
	case *syntax.If:
		return Widest(r.of(n.Then, s), r.of(n.Else, s))
	case *syntax.Try:
		return r.of(n.Body, s)
	case *syntax.Jump:
		if n.Keyword == "return" {
			return r.of(n.X, s)
		}
	case *syntax.Match:
		return r.ofMatch(n, s)
	case *syntax.Block:
		return r.ofBlock(n, s.inner())
	case *syntax.For:
		return r.ofFor(n, s.inner())
	case *syntax.Name, *syntax.Select, *syntax.Call, *syntax.TypeApply:
		return r.ofCall(n, s)
	}
	return Type{}
}

func (r *Reader) literal(n *syntax.Literal) Type {
	switch n.Value.(type) {
	case int64:
		return intType
	case syntax.Long:
		return longType
	case float64:
		return doubleType
	case float32:
		return Type{Name: "Float"}
	case string:
		return stringType
	case bool:
		return booleanType
	case syntax.Char:
		return Type{Name: "Char"}
	}
	return Type{}
}

func (r *Reader) ofCollection(n *syntax.Collection, s scope) Type {
	if n.Kind == syntax.Dict {
		return Type{}
	}
	var items []Type
	for _, item := range n.Items {
		if items = append(items, r.of(item, s)); n.Kind != syntax.Tuple && len(items) == sampledItems {
			break
		}
	}
	if n.Kind == syntax.Tuple {
		return tuple(items...)
	}
	return Of("Seq", common(items))
}

// sampledItems is how many items of a list are read to type it.
const sampledItems = 20

// common is the type of a collection's items. It is not known if they are of several.
func common(items []Type) (t Type) {
	if slices.ContainsFunc(items, isNumber) {
		return Widest(items...)
	}
	for _, item := range items {
		t = Merge(t, item)
	}
	return withoutMixed(t)
}

func withoutMixed(t Type) Type {
	if t.Name == Mixed {
		return Type{}
	}
	plain := Type{Name: t.Name}
	for _, arg := range t.Args {
		plain.Args = append(plain.Args, withoutMixed(arg))
	}
	return plain
}

func (r *Reader) ofIndex(n *syntax.Index, s scope) Type {
	t := r.of(n.X, s)
	switch index := n.Index.(type) {
	case *syntax.Slice:
		if t.Name == "Tuple" {
			return Type{}
		}
		return t
	case *syntax.Literal:
		if number, ok := index.Value.(int64); ok {
			return r.part(t, int(number))
		}
	}
	return r.part(t, -1)
}

func (r *Reader) ofMatch(n *syntax.Match, s scope) Type {
	subject := r.of(n.X, s)
	var arms []Type
	for _, arm := range n.Cases {
		inner := s.inner()
		r.bind(arm.Pattern, subject, inner)
		arms = append(arms, r.of(arm.Body, inner))
	}
	return Widest(arms...)
}

func (r *Reader) ofBlock(n *syntax.Block, s scope) (last Type) {
	for i, statement := range n.Stmts {
		if assign, ok := statement.(*syntax.Assign); ok && (assign.Keyword != "" || r.Python && assign.Op == "") {
			t := r.declared(assign.Type)
			if t.Name == "" {
				t = r.of(assign.Value, s)
			}
			r.bind(assign.Targets[0], t, s)
		} else if i == len(n.Stmts)-1 {
			last = r.of(statement, s)
		}
	}
	return last
}

func (r *Reader) ofFor(n *syntax.For, s scope) Type {
	if n.Yield == syntax.NoKind || n.Yield == syntax.Dict {
		return Type{}
	}
	for _, clause := range n.Clauses {
		if t := r.of(clause.X, s); clause.Define {
			r.bind(clause.Target, t, s)
		} else {
			r.bind(clause.Target, r.item(t), s)
		}
	}
	return Of("Seq", r.of(n.Body, s))
}
