package functions

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

func aggregates() []function {
	truth := sig("boolean -> boolean?")
	return []function{
		{"count", sig("any... -> bigint!"), counter(func(c *call) bool { return !slices.ContainsFunc(c.args, isNull) })},
		{"count_if", sig("boolean -> bigint!"), counter(func(c *call) bool { return c.args[0] == true })},
		{"sum", sig("numeric|interval -> unknown?", summed), reducing(plus)},
		{"avg mean", sig("numeric|interval -> double?", averaged), average},
		{"min", sig("any -> same?", orderable), reducing(extreme(-1))},
		{"max", sig("any -> same?", orderable), reducing(extreme(1))},
		{"min_by", sig("any, any -> same?"), extremeBy(-1)},
		{"max_by", sig("any, any -> same?"), extremeBy(1)},
		{"first first_value any_value", sig("any, boolean? -> same?"), oneRow(false)},
		{"last last_value", sig("any, boolean? -> same?"), oneRow(true)},
		{"bool_and every", truth, reducing(extreme(-1))},
		{"bool_or any some", truth, reducing(extreme(1))},
		{"bit_and", sig("integral -> same?"), reducing(func(_ *call, a, b value) value { return a.(int64) & b.(int64) })},
		{"bit_or", sig("integral -> same?"), reducing(func(_ *call, a, b value) value { return a.(int64) | b.(int64) })},
		{"bit_xor", sig("integral -> same?"), reducing(func(_ *call, a, b value) value { return a.(int64) ^ b.(int64) })},
		{"collect_list array_agg", sig("any -> [same]!"), collecting(func(_ *call, items []value) value { return items })},
		{"listagg string_agg", sig("string|binary, string|binary... -> string?"), collecting(listAgg)},
		{"collect_set", sig("any -> [same]!", orderable), collecting(asScalaSet)},
	}
}

func slots(kinds ...types.Kind) func(*expr.Expr) []types.Type {
	return func(*expr.Expr) []types.Type { return mapped(kinds, types.Of) }
}

// slotOf is the type in which a value is kept. One of unknown type is taken for a number, as most are that are aggregated.
func slotOf(t types.Type) types.Type { return pick(t.Kind == types.Unknown, types.Of(types.Double), t) }

func firstSlot(_ *call, buffer []value) value { return buffer[0] }

func counter(counts func(c *call) bool) aggregate {
	return aggregate{
		buffer: slots(types.Long),
		one:    func(c *call) []value { return []value{int64(bit(counts(c)))} },
		merge:  func(_ *call, buffer, more []value) { buffer[0] = buffer[0].(int64) + more[0].(int64) },
		result: func(_ *call, buffer []value) value { return pick[value](buffer[0] == nil, int64(0), buffer[0]) },
	}
}

// reducing combines the values that are not null, two at a time, in the type of the result.
func reducing(combine func(c *call, a, b value) value) aggregate {
	return aggregate{
		buffer: func(e *expr.Expr) []types.Type { return []types.Type{slotOf(e.Type)} },
		one:    func(c *call) []value { return []value{converted(c)} },
		merge:  func(c *call, buffer, more []value) { buffer[0] = combine(c, buffer[0], more[0]) },
		result: firstSlot,
	}
}

func plus(c *call, a, b value) value { return c.combine('+', a, b, c.Type) }

func extreme(sign int) func(c *call, a, b value) value {
	return func(_ *call, a, b value) value { return pick(types.Compare(b, a) == sign, b, a) }
}

func summed(t *typing) { t.Type = totalOf(t.of(0)) }

func totalOf(t types.Type) types.Type {
	switch {
	case t.Integral():
		return types.Of(types.Long)
	case t.Floating():
		return types.Of(types.Double)
	case t.Kind == types.Decimal:
		return boundedDecimal(t.Precision+10, t.Scale)
	}
	return t
}

func averaged(t *typing) {
	switch of := t.of(0); of.Kind {
	case types.Decimal:
		t.Type = boundedDecimal(of.Precision+4, of.Scale+4)
	case types.Interval:
		t.Type = pick(of.InMonths(), types.IntervalOf(types.Year, types.Month), types.IntervalOf(types.Day, types.Second))
	}
}

// averageTotal is the type in which avg adds up.
func averageTotal(e *expr.Expr) types.Type {
	return pick(e.Type.Kind == types.Decimal, totalOf(e.Args[0].Type), e.Type)
}

var average = aggregate{
	buffer: func(e *expr.Expr) []types.Type { return []types.Type{averageTotal(e), types.Of(types.Long)} },
	one:    func(c *call) []value { return []value{c.convert(c.args[0], c.of(0), averageTotal(c.Expr)), int64(1)} },
	merge: func(c *call, buffer, more []value) {
		buffer[0], buffer[1] = c.combine('+', buffer[0], more[0], averageTotal(c.Expr)), buffer[1].(int64)+more[1].(int64)
	},
	result: func(c *call, buffer []value) value {
		switch {
		case buffer[0] == nil:
			return nil
		case c.Type.Kind == types.Double:
			return buffer[0].(float64) / inexact(buffer[1])
		case c.Type.Kind == types.Interval:
			return exact(buffer[0]).DivRound(exact(buffer[1]), 0).IntPart()
		}
		return c.combine('/', buffer[0], buffer[1], c.Type)
	},
}

// extremeBy keeps the later of two rows that tie.
func extremeBy(sign int) aggregate {
	return aggregate{
		buffer: func(e *expr.Expr) []types.Type { return []types.Type{slotOf(e.Args[1].Type), slotOf(e.Type)} },
		one:    func(c *call) []value { return []value{c.args[1], c.args[0]} },
		merge: func(_ *call, buffer, more []value) {
			if types.Compare(buffer[0], more[0]) != sign {
				copy(buffer, more)
			}
		},
		result: secondSlot,
	}
}

func secondSlot(_ *call, buffer []value) value { return buffer[1] }

// oneRow keeps the first value or the last. A second argument says whether null is passed over.
func oneRow(last bool) aggregate {
	return aggregate{
		buffer: func(e *expr.Expr) []types.Type { return []types.Type{types.Of(types.Boolean), slotOf(e.Type)} },
		one: func(c *call) []value {
			return pick(c.args[0] == nil && c.has(1) && c.args[1] == true, nil, []value{true, c.args[0]})
		},
		merge: func(_ *call, buffer, more []value) {
			if last {
				copy(buffer, more)
			}
		},
		result: secondSlot,
	}
}

// collecting keeps every value that is not null. The list that finish is given must not be changed.
func collecting(finish func(c *call, items []value) value) aggregate {
	return aggregate{
		buffer: func(e *expr.Expr) []types.Type { return []types.Type{types.ArrayOf(e.Args[0].Type, false)} },
		one:    func(c *call) []value { return pick(c.args[0] == nil, nil, []value{[]value{c.args[0]}}) },
		merge:  func(_ *call, buffer, more []value) { buffer[0] = append(buffer[0].([]value), more[0].([]value)...) },
		result: func(c *call, buffer []value) value {
			items, _ := buffer[0].([]value)
			c.Spend(len(items) / 8)
			return finish(c, slices.Clip(items))
		},
		object: true,
	}
}

// listAgg is not modelled with WITHIN GROUP, whose order stands before the other arguments.
func listAgg(c *call, items []value) value {
	separator, plain := "", !c.has(1)
	if len(c.Args) == 2 {
		separator, plain = c.constant(1).(string)
	}
	if !plain || c.of(0).Kind == types.Binary {
		return c.notModelled()
	}
	return pick[value](len(items) == 0, nil, strings.Join(mapped(items, c.of(0).Text), separator))
}

// distinct keeps the first of equal items.
func distinct(items []value) (kept []value) {
	seen := map[string]bool{}
	for _, item := range items {
		if key := types.Key(item); !seen[key] {
			seen[key], kept = true, append(kept, item)
		}
	}
	return kept
}

// asScalaSet lists the distinct items as Scala's mutable HashSet does: by bucket, and within one by hash.
func asScalaSet(c *call, items []value) value {
	items = distinct(items)
	if c.of(0).Nested() && len(items) > 1 {
		return c.notModelled()
	}
	buckets := uint32(16)
	for len(items) >= int(buckets)*3/4 {
		buckets *= 2
	}
	rank := func(item value) int64 {
		hash := scalaHash(item, c.of(0))
		hash ^= hash >> 16
		return int64(hash&(buckets-1))<<32 + int64(int32(hash))
	}
	slices.SortStableFunc(items, func(a, b value) int { return cmp.Compare(rank(a), rank(b)) })
	return items
}

// scalaHash is ## of the object in which Spark keeps a value.
func scalaHash(v value, t types.Type) uint32 {
	switch x := v.(type) {
	case bool:
		return pick[uint32](x, 1231, 1237)
	case string:
		return uint32(types.Hash(types.Schema{{Type: t}}, []value{x}))
	case int64:
		return pick(x == int64(int32(x)), uint32(x), uint32(x^x>>32))
	}
	switch x := inexact(v); {
	case x == float64(saturated(x)):
		return scalaHash(saturated(x), t)
	case x == float64(float32(x)):
		return math.Float32bits(float32(x))
	default:
		return uint32(math.Float64bits(x) ^ math.Float64bits(x)>>32)
	}
}
