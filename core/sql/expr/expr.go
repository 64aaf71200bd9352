// Package expr holds the expressions of a query, as immutable trees. The DataFrame API and SQL text both build them.
package expr

import (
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
