package functions

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type value = types.Value

// An Eval computes an expression for one row. It gives a *data.Gap where the value is not known, and throws what Spark throws.
type Eval func(row []types.Value) types.Value

// Compile prepares a resolved expression for one partition. The input lists the Columns or Aliases that a row holds.
// Aggregates, windows, generators and subqueries must have been replaced.
func Compile(p data.Part, e *expr.Expr, input []*expr.Expr) Eval {
	return scope{Part: p, input: input}.compile(e)
}

// CompileAll is Compile for a list of expressions. Each row that it gives is new.
func CompileAll(p data.Part, list, input []*expr.Expr) func(row []types.Value) []types.Value {
	evals := scope{Part: p, input: input}.compileEach(list)
	return func(row []value) []value { return mapped(evals, func(eval Eval) value { return eval(row) }) }
}

func mapped[A, B any](items []A, change func(A) B) []B {
	changed := make([]B, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// A scope is what an expression can see.
type scope struct {
	data.Part
	input []*expr.Expr
	// variables are the parameters of the lambdas around it, the innermost last.
	variables []*variable
}

type variable struct {
	name  string
	value value
}

func (s scope) compileEach(list []*expr.Expr) []Eval { return mapped(list, s.compile) }

func (s scope) compile(e *expr.Expr) Eval {
	switch op := e.Op.(type) {
	case expr.Literal:
		return always(op.Value)
	case expr.Column:
		if at := slices.IndexFunc(s.input, func(column *expr.Expr) bool { return column.ID() == op.ID }); at >= 0 {
			return func(row []value) value { return row[at] }
		}
	case expr.Variable:
		for _, v := range slices.Backward(s.variables) {
			if v.name == op.Name {
				return func([]value) value { return v.value }
			}
		}
	case expr.Alias, expr.Order:
		return s.compile(e.Args[0])
	case expr.Cast:
		return s.call(e).eager(true, castBody(op))
	case *expr.UDF:
		argTypes := mapped(e.Args, func(arg *expr.Expr) types.Type { return arg.Type })
		return s.call(e).eager(false, func(c *call) value { return op.Run(s.Part, slices.Clone(c.args), argTypes) })
	case expr.Call:
		switch body := table()[op.Name].body.(type) {
		case strict:
			return s.call(e).eager(true, body)
		case withNulls:
			return s.call(e).eager(false, body)
		case lazy:
			return s.call(e).onDemand(body)
		}
	}
	return always(notModelledAt(e))
}

func always(v value) Eval { return func([]value) value { return v } }

func notModelledAt(e *expr.Expr) *data.Gap {
	name := nameOf(e)
	if name == "" {
		name = Name(e)
	}
	return &data.Gap{At: e.At, Message: vocab.Say("rows.notModelled", vocab.Code(name))}
}

// The body of a scalar function is of one of these types.
type (
	// A strict is called only if no argument is null. Otherwise the result is null.
	strict func(c *call) value
	// A withNulls is called with null arguments too.
	withNulls func(c *call) value
	// A lazy evaluates the arguments that it needs.
	lazy func(c *call) value
)

func (s scope) call(e *expr.Expr) *call {
	c := &call{Part: s.Part, Expr: e, args: make([]value, len(e.Args)), parameters: make([][]*variable, len(e.Args))}
	for i, arg := range e.Args {
		inner := s
		if lambda, ok := arg.Op.(expr.Lambda); ok {
			c.parameters[i] = mapped(lambda.Parameters, func(name string) *variable { return &variable{name: name} })
			inner.variables, arg = slices.Concat(s.variables, c.parameters[i]), arg.Args[0]
		}
		c.evals = append(c.evals, inner.compile(arg))
	}
	return c
}

// load evaluates all the arguments, and reports whether the function's body is to run.
func (c *call) load(row []value, stopAtNull bool) bool {
	c.row, c.gap = row, nil
	for i := range c.args {
		if c.args[i] = c.eval(i); c.gap != nil || stopAtNull && c.args[i] == nil {
			return false
		}
	}
	return true
}

func (c *call) eager(stopAtNull bool, body func(*call) value) Eval {
	return func(row []value) value {
		if !c.load(row, stopAtNull) {
			return c.outcome(nil)
		}
		return c.outcome(body(c))
	}
}

func (c *call) onDemand(body lazy) Eval {
	return func(row []value) value {
		c.row, c.gap = row, nil
		return c.outcome(c.typed(body(c)))
	}
}

// typed passes on a value that was chosen from among the arguments. If the type of another is unknown, so is the cast that this one lacks.
func (c *call) typed(v value) value {
	if v == nil || !c.Type.Holds(types.Unknown) {
		return v
	}
	for i := range c.Args {
		if c.of(i).Holds(types.Unknown) && c.parameters[i] == nil {
			c.eval(i) // for its reason
		}
	}
	return c.notModelled()
}

// outcome is a body's result, unless something that it used was not known.
func (c *call) outcome(result value) value {
	if result = c.known(result); c.gap != nil {
		return c.gap
	}
	return result
}

// Fold computes an expression that depends on no row. It reports false if it does, is not known, or throws.
func Fold(e *expr.Expr) (v types.Value, ok bool) {
	if !Deterministic(e) || e.Any(needsRows) {
		return nil, false
	}
	if caught(func() { v = Compile(data.Part{Language: &folding{}}, e, nil)(nil) }) {
		return nil, false
	}
	return v, types.GapIn(v) == nil
}

func needsRows(e *expr.Expr) bool {
	switch op := e.Op.(type) {
	case expr.Call:
		return KindOf(op.Name) != Scalar
	case expr.Literal, expr.Cast, expr.Alias, expr.Lambda, expr.Variable:
		return false
	}
	return true
}

// folding stands in for the program's language outside a task. It gives up where that would throw.
type folding struct {
	data.Language
	steps int
}

type abandoned struct{}

const mostFoldingSteps = 100_000

func (*folding) Throw(string, string) { panic(abandoned{}) }

func (f *folding) Spend(steps int) {
	if f.steps += steps; f.steps > mostFoldingSteps {
		panic(abandoned{})
	}
}

func caught(run func()) (gaveUp bool) {
	defer func() {
		thrown := recover()
		if _, gaveUp = thrown.(abandoned); thrown != nil && !gaveUp {
			panic(thrown)
		}
	}()
	run()
	return false
}
