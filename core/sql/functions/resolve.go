package functions

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Problem is why Spark would refuse an expression.
type Problem struct {
	At      vocab.Span
	Message vocab.Message
}

// Resolve gives a Call or a Cast its type, and adds the casts and the default arguments that Spark adds.
// Its arguments must be resolved. A Lambda among them has the type of its body.
func Resolve(e *expr.Expr) (resolved *expr.Expr, problem *Problem) {
	defer func() {
		if thrown := recover(); thrown != nil {
			if problem, _ = thrown.(*Problem); problem == nil {
				panic(thrown)
			}
		}
	}()
	if cast, ok := e.Op.(expr.Cast); ok {
		if from := e.Args[0].Type; !castable(from, cast.To) {
			return nil, &Problem{e.At, vocab.Say("functions.cast", code(from), code(cast.To))}
		}
		return casting(e.At, e.Args[0], cast), nil
	}
	t := &typing{Expr: expr.Expr{Op: e.Op, Args: slices.Clone(e.Args), At: e.At, Resolved: true}, name: nameOf(e)}
	f, exists := table()[t.name]
	if !exists {
		t.refuse(vocab.Say("functions.undefined", vocab.Code(t.name)))
	}
	f.typer(t)
	return &t.Expr, nil
}

// A typer checks a call's arguments, and sets its type.
type typer func(t *typing)

// A typing is a call that is being resolved.
type typing struct {
	expr.Expr
	name string
}

func code(t types.Type) vocab.Code { return vocab.Code(t.SQL()) }

func (t *typing) refuse(why vocab.Message) { panic(&Problem{t.At, why}) }

// count refuses the call unless its number of arguments is right.
func (t *typing) count(right bool) {
	if !right {
		t.refuse(vocab.Say("functions.count", vocab.Code(t.name), vocab.Number(len(t.Args))))
	}
}

// need refuses an argument unless it is what is wanted.
func (t *typing) need(right bool, index int, wanted string) {
	if !right {
		t.refuse(vocab.Say("functions.argument", vocab.Code(t.name), vocab.Number(index+1), vocab.Code(wanted), code(t.of(index))))
	}
}

func (t *typing) of(index int) types.Type { return t.Args[index].Type }

func (t *typing) cast(index int, to types.Type) { t.Args[index] = Coerce(t.Args[index], to) }

func (t *typing) anyNullable() bool { return slices.ContainsFunc(t.Args, isNullable) }

func (t *typing) anyUnknown() bool {
	return slices.ContainsFunc(t.Args, func(arg *expr.Expr) bool { return arg.Type.Kind == types.Unknown })
}

func isNullable(e *expr.Expr) bool { return e.Nullable }

// widest is the type that holds all of several, or a refusal.
func (t *typing) widest(all ...types.Type) types.Type {
	common := types.Of(types.Null)
	for _, next := range all {
		wider, ok := Wider(common, next)
		if !ok {
			t.refuse(vocab.Say("functions.differ", vocab.Code(t.name), code(common), code(next)))
		}
		common = wider
	}
	return common
}

// unify casts to one type the arguments that a test picks.
func (t *typing) unify(picked func(index int) bool) types.Type {
	common := types.Of(types.Null)
	for i := range t.Args {
		if picked(i) {
			common = t.widest(common, t.of(i))
		}
	}
	for i := range t.Args {
		if picked(i) {
			t.cast(i, common)
		}
	}
	return common
}

func every(int) bool { return true }

// constant is the value of an argument that may not depend on the row.
func (t *typing) constant(index int) types.Value {
	v, ok := Fold(t.Args[index])
	if !ok || v == nil {
		t.refuse(vocab.Say("functions.constant", vocab.Code(t.name), vocab.Number(index+1)))
	}
	return v
}

// Literal is a resolved constant.
func Literal(at vocab.Span, v types.Value, t types.Type) *expr.Expr {
	return &expr.Expr{Op: expr.Literal{Value: v}, At: at, Resolved: true, Type: t, Nullable: v == nil}
}

// Coerce casts a resolved expression implicitly, unless it has the type already or either type is unknown.
func Coerce(e *expr.Expr, to types.Type) *expr.Expr {
	if e.Type.Same(to) || e.Type.Holds(types.Unknown) || to.Holds(types.Unknown) {
		return e
	}
	return casting(e.At, e, expr.Cast{To: to, Implicit: true})
}

func casting(at vocab.Span, e *expr.Expr, cast expr.Cast) *expr.Expr {
	nullable := e.Nullable || castAddsNulls(e.Type, cast.To) || cast.Try && !lossless(e.Type, cast.To)
	return &expr.Expr{Op: cast, Args: []*expr.Expr{e}, At: at, Resolved: true, Type: cast.To, Nullable: nullable}
}
