package functions

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

func operators() []function {
	return []function{
		{"+ positive", arithmetic('+'), operate('+')},
		{"- negative", arithmetic('-'), operate('-')},
		{"*", arithmetic('*'), operate('*')},
		{"/", arithmetic('/'), operate('/')},
		{"% mod", arithmetic('%'), operate('%')},
		{"try_add", nullable(arithmetic('+')), tried(operate('+'))},
		{"try_subtract", nullable(arithmetic('-')), tried(operate('-'))},
		{"try_multiply", nullable(arithmetic('*')), tried(operate('*'))},
		{"try_divide", nullable(arithmetic('/')), tried(operate('/'))},
		{"try_mod", arithmetic('%'), tried(operate('%'))},
		{"div", sig("T, T -> bigint?", func(t *typing) { t.accept(0, "integral|decimal") }), strict(quotient)},
		{"pmod", arithmetic('%'), strict(positiveRemainder)},
		{"= ==", comparison("boolean"), comparing(0)},
		{"!= <>", comparison("boolean"), comparing(-1, 1)},
		{"<", comparison("boolean"), comparing(-1)},
		{"<=", comparison("boolean"), comparing(-1, 0)},
		{">", comparison("boolean"), comparing(1)},
		{">=", comparison("boolean"), comparing(0, 1)},
		{"<=> equal_null", comparison("boolean!"), withNulls(comparing(0))},
		{"between", sig("T, T, T -> boolean"), withNulls(between)},
		{"in", membership, withNulls(func(c *call) value { return among(c.args[0], c.args[1:]) })},
		{"and", sig("boolean, boolean -> boolean"), decidedBy(false)},
		{"or", sig("boolean, boolean -> boolean"), decidedBy(true)},
		{"not !", sig("boolean -> boolean"), strict(func(c *call) value { return c.args[0] == false })},
		{"isnull", sig("any -> boolean!"), withNulls(func(c *call) value { return c.args[0] == nil })},
		{"isnotnull", sig("any -> boolean!"), withNulls(func(c *call) value { return c.args[0] != nil })},
		{"&", bitwise, strict(func(c *call) value { return c.whole(0) & c.whole(1) })},
		{"|", bitwise, strict(func(c *call) value { return c.whole(0) | c.whole(1) })},
		{"^", bitwise, strict(func(c *call) value { return c.whole(0) ^ c.whole(1) })},
		{"~", sig("integral -> same"), strict(func(c *call) value { return ^c.whole(0) })},
		{"<< shiftleft", shift, strict(func(c *call) value { return wrapped(c.Type, c.whole(0)<<places(c)) })},
		{">> shiftright", shift, strict(func(c *call) value { return c.whole(0) >> places(c) })},
	}
}

var (
	bitwise = sig("T, T -> T", func(t *typing) { t.accept(0, "integral") })
	shift   = sig("int|bigint, int -> same")
)

func places(c *call) int64 { return c.whole(1) & int64(8*c.Type.DefaultSize()-1) }

func nullable(inner typer) typer {
	return func(t *typing) {
		inner(t)
		t.Nullable = true
	}
}

func comparison(result string) typer {
	return func(t *typing) {
		t.count(len(t.Args) == 2)
		t.narrowLiterals()
		t.matchFields()
		sig("T, T -> "+result, orderable)(t)
	}
}

func membership(t *typing) {
	t.matchFields()
	sig("T, T... -> boolean")(t)
}

// matchFields gives the fields of structs that are compared the names of the first's, since names do not count.
func (t *typing) matchFields() {
	for at := 1; at < len(t.Args); at++ {
		if a, b := t.of(0), t.of(at); a.Kind == types.Struct && b.Kind == types.Struct && len(a.Fields) == len(b.Fields) {
			b.Fields = slices.Clone(b.Fields)
			for i, f := range a.Fields {
				b.Fields[i].Name = f.Name
			}
			t.cast(at, b)
		}
	}
}

func orderable(t *typing) { t.need(!t.of(0).Holds(types.Map), 0, "ORDERABLE") }

// comparing holds if the comparison has one of some signs.
func comparing(signs ...int) strict {
	return func(c *call) value { return slices.Contains(signs, types.Compare(c.args[0], c.args[1])) }
}

func between(c *call) value {
	v, low, high := c.args[0], c.args[1], c.args[2]
	if v != nil && (low != nil && types.Compare(v, low) < 0 || high != nil && types.Compare(v, high) > 0) {
		return false
	} else if v == nil || low == nil || high == nil {
		return nil
	}
	return true
}

func equalTo(v value) func(value) bool {
	return func(other value) bool { return types.Compare(v, other) == 0 }
}

// among is null if a null might have been the match.
func among(v value, items []value) value {
	switch {
	case len(items) == 0:
		return false
	case v != nil && slices.ContainsFunc(items, equalTo(v)):
		return true
	case v == nil || slices.ContainsFunc(items, isNull):
		return nil
	}
	return false
}

func isNull(v value) bool { return v == nil }

// decidedBy is AND or OR: one operand with a value decides it, even if the other is null.
func decidedBy(decisive bool) lazy {
	return func(c *call) value {
		left := c.eval(0)
		if left == decisive {
			return left
		} else if right := c.eval(1); right == decisive || left != nil {
			return right
		}
		return nil
	}
}

func quotient(c *call) value {
	if c.of(0).Integral() || c.exact(1).IsZero() {
		return c.combine('/', c.args[0], c.args[1], c.Type)
	}
	whole, _ := c.exact(0).QuoRem(c.exact(1), 0)
	return c.convert(whole, c.of(0), c.Type)
}

func positiveRemainder(c *call) value {
	rest := c.combine('%', c.args[0], c.args[1], c.Type)
	if rest == nil || inexact(rest) >= 0 || inexact(c.args[1]) < 0 {
		return rest
	}
	return c.combine('+', rest, c.args[1], c.Type)
}
