// Package expr holds the expressions of a query, as immutable trees. The DataFrame API and SQL text both build them.
package expr

import (
	"reflect"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Expr is an Op applied to arguments. It is never changed: a rule makes a new one.
type Expr struct {
	Op   Op
	Args []*Expr
	At   vocab.Span
	// Analysis sets these three.
	Resolved bool
	Type     types.Type
	Nullable bool
}

// An Op is one of the types in ops.go.
type Op interface{ isOp() }

func New(at vocab.Span, op Op, args ...*Expr) *Expr { return &Expr{Op: op, Args: args, At: at} }

// With is e on other arguments.
func (e *Expr) With(args ...*Expr) *Expr {
	if slices.Equal(args, e.Args) {
		return e
	}
	changed := *e
	changed.Args = args
	return &changed
}

// Up rewrites a tree from its leaves. What the rule leaves alone keeps its identity.
func (e *Expr) Up(rule func(*Expr) *Expr) *Expr {
	return rule(e.With(Each(e.Args, func(arg *Expr) *Expr { return arg.Up(rule) })...))
}

// Any reports whether a test holds of e or of anything within it.
func (e *Expr) Any(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Any(test) })
}

// Each changes every expression of a list.
func Each(list []*Expr, change func(*Expr) *Expr) []*Expr {
	changed := make([]*Expr, len(list))
	for i, e := range list {
		changed[i] = change(e)
	}
	return changed
}

// Same reports whether two resolved expressions are one computation, wherever they were written and whatever their columns are called.
func (e *Expr) Same(other *Expr) bool {
	var same bool
	switch op := e.Op.(type) {
	case Column:
		column, ok := other.Op.(Column)
		same = ok && op.ID == column.ID
	case Alias:
		alias, ok := other.Op.(Alias)
		same = ok && op.Name == alias.Name
	case Cast:
		cast, ok := other.Op.(Cast)
		same = ok && op.To.Same(cast.To) && op.Try == cast.Try
	case Literal, Lambda, Over:
		same = reflect.DeepEqual(op, other.Op) && e.Type.Same(other.Type)
	case Call:
		same = e.Op == other.Op
		if same && (op.Name == "+" || op.Name == "*") && len(e.Args) == 2 && len(other.Args) == 2 &&
			e.Args[0].Same(other.Args[1]) && e.Args[1].Same(other.Args[0]) {
			return true
		}
	default:
		same = e.Op == other.Op
	}
	return same && slices.EqualFunc(e.Args, other.Args, (*Expr).Same)
}
