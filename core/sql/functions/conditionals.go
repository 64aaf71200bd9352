package functions

import (
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

func conditionals() []function {
	rows := []function{
		{"case when", branching, lazy(firstThatHolds)},
		{"if", sig("boolean, T, T -> T", branching), lazy(firstThatHolds)},
		{"coalesce", sig("T, T... -> T", nullIfAll), lazy(coalesce)},
		{"nvl ifnull", sig("T, T -> T", nullIfAll), lazy(coalesce)},
		{"nvl2", sig("any, T, T -> T", nullIfBranch), lazy(func(c *call) value { return c.eval(1 + bit(c.eval(0) == nil)) })},
		{"nullif", sig("any, any -> same?", func(t *typing) { t.widest(t.of(0), t.of(1)) }), withNulls(nullIf)},
		{"nullifzero", sig("numeric -> same?"), strict(func(c *call) value { return pick(inexact(c.args[0]) == 0, nil, c.args[0]) })},
		{"zeroifnull", sig("numeric -> same!"), withNulls(zeroIfNull)},
		{"isnan", sig("double|float -> boolean!"), withNulls(func(c *call) value { return isNaN(c.args[0]) })},
		{"nanvl", sig("double|float, double|float -> same", sig("T, T -> T")), withNulls(func(c *call) value { return c.args[bit(isNaN(c.args[0]))] })},
		{"greatest", sig("T, T, T... -> T", nullIfAll, orderable), withNulls(func(c *call) value { return extremeOf(c.args, 1) })},
		{"least", sig("T, T, T... -> T", nullIfAll, orderable), withNulls(func(c *call) value { return extremeOf(c.args, -1) })},
		{"typeof", sig("any -> string!"), lazy(typeName)},
		{"raise_error", sig("string -> void?"), strict(func(c *call) value { return raise(c, c.text(0)) })},
		{"assert_true", sig("boolean, string? -> void?"), withNulls(assertTrue)},
	}
	for _, name := range conversions {
		rows = append(rows, function{name, conversion(name), strict(converted)})
	}
	return rows
}

func conversion(to string) typer {
	return sig("any -> "+to, func(t *typing) {
		if t.Type.Kind == types.Decimal {
			t.Type.Precision = 10
		}
		t.need(castable(t.of(0), t.Type), 0, t.Type.SQL())
		t.Nullable = t.Nullable || castAddsNulls(t.of(0), t.Type)
	})
}

// branching types pairs of a condition and a value, and then perhaps a default.
func branching(t *typing) {
	t.count(len(t.Args) >= 2)
	isValue := func(i int) bool { return i%2 == 1 || i == len(t.Args)-1 }
	t.Type, t.Nullable = t.unify(isValue), false
	reached := len(t.Args) // no branch after one whose condition is TRUE
	exhaustive := len(t.Args)%2 == 1
	for i, arg := range t.Args {
		if isValue(i) {
			t.Nullable = t.Nullable || arg.Nullable && i <= reached
			continue
		}
		t.need(arg.Type.Kind <= types.Boolean, i, "BOOLEAN")
		if literal, _ := arg.Op.(expr.Literal); literal.Value == true && t.name != "if" {
			reached, exhaustive = min(reached, i+1), true
		}
	}
	t.Nullable = t.Nullable || !exhaustive
}

func nullIfAll(t *typing) {
	t.Nullable = !slices.ContainsFunc(t.Args, func(arg *expr.Expr) bool { return !arg.Nullable })
}

func nullIfBranch(t *typing) { t.Nullable = slices.ContainsFunc(t.Args[1:], isNullable) }

func firstThatHolds(c *call) value {
	at := 0
	for ; c.has(at + 1); at += 2 {
		if c.eval(at) == true {
			return c.eval(at + 1)
		}
	}
	if c.has(at) {
		return c.eval(at)
	}
	return nil
}

func coalesce(c *call) value {
	for i := range c.Args {
		if v := c.eval(i); v != nil {
			return v
		}
	}
	return nil
}

func nullIf(c *call) value {
	common, _ := Wider(c.of(0), c.of(1))
	return pick(types.Compare(c.convert(c.args[0], c.of(0), common), c.convert(c.args[1], c.of(1), common)) == 0, nil, c.args[0])
}

func zeroIfNull(c *call) value {
	return pick(c.args[0] == nil, c.convert(int64(0), types.Of(types.Long), c.Type), c.args[0])
}

func isNaN(v value) bool { return v != nil && math.IsNaN(v.(float64)) }

// extremeOf passes over nulls.
func extremeOf(items []value, sign int) (best value) {
	for _, item := range items {
		if item != nil && (best == nil || types.Compare(item, best) == sign) {
			best = item
		}
	}
	return best
}

func typeName(c *call) value {
	if c.of(0).Holds(types.Unknown) {
		return c.eval(0)
	}
	return c.of(0).String()
}

func raise(c *call, message string) value {
	return c.fail(runtimeException, "USER_RAISED_EXCEPTION", "%s", message)
}

func assertTrue(c *call) value {
	if c.args[0] == true {
		return nil
	} else if c.has(1) {
		return raise(c, c.of(1).Text(c.args[1]))
	}
	return raise(c, "'"+Name(c.Args[0])+"' is not true!")
}
