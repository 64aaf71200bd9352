package functions

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func higherOrder() []function {
	return []function{
		{"transform", withLambdas(1, "array, any -> unknown", arrayOfResults), over(func(_ *call, _, results []value) value { return results })},
		{"filter", withLambdas(1, "array, boolean -> same"), over(passing)},
		{"exists", withLambdas(1, "array, boolean -> boolean", nullIfResultIs), searching(true)},
		{"forall", withLambdas(1, "array, boolean -> boolean", nullIfResultIs), searching(false)},
		{"aggregate reduce", withLambdas(2, "array, any, any, any? -> unknown", folded), lazy(fold)},
		{"zip_with", withLambdas(2, "array, array, any -> unknown", arrayOfResults), lazy(zipWith)},
		{"array_sort", withLambdas(1, "array, int? -> same"), lazy(arraySort)},
		{"map_filter", withLambdas(1, "map, boolean -> same"), over(passing)},
		{"transform_keys", withLambdas(1, "map, any -> same", replacedSide(0)), replacingSide(0)},
		{"transform_values", withLambdas(1, "map, any -> same", replacedSide(1)), replacingSide(1)},
	}
}

// Parameters are what the Lambda that is one argument of a call is given: a field for each of its parameters, under its name.
// The arguments before it must be resolved. In its body, each becomes an expr.Variable.
func Parameters(call *expr.Expr, index int) types.Schema {
	first := call.Args[0].Type
	item := types.Field{Type: element(first), Nullable: containsNull(first)}
	offered := types.Schema{item, {Type: types.Of(types.Integer)}}
	switch name := nameOf(call); {
	case index == 0 || !first.Nested():
		offered = nil
	case first.Kind == types.Map:
		offered = first.Fields
	case name == "array_sort":
		offered = types.Schema{item, item}
	case name == "zip_with":
		offered = types.Schema{{Type: item.Type, Nullable: true}, {Type: element(call.Args[1].Type), Nullable: true}}
	case name == "aggregate" || name == "reduce":
		offered = types.Schema{{Type: call.Args[1].Type, Nullable: true}, item}
	}
	names := call.Args[index].Op.(expr.Lambda).Parameters
	parameters := slices.Repeat(types.Schema{{Nullable: true}}, len(names))
	copy(parameters, offered)
	for i, name := range names {
		parameters[i].Name = name
	}
	return parameters
}

// withLambdas is sig for a function whose arguments after the first few are lambdas. A lambda's type is that of its body.
func withLambdas(plain int, signature string, further ...typer) typer {
	return func(t *typing) {
		given := slices.Clone(t.Args)
		for i := plain; i < len(given); i++ {
			lambda, ok := given[i].Op.(expr.Lambda)
			if !ok || len(lambda.Parameters) > 2 {
				t.refuse(vocab.Say("functions.lambda", vocab.Code(t.name), vocab.Number(i+1)))
			}
			t.Args[i] = given[i].Args[0]
		}
		sig(signature, func(t *typing) { t.Nullable = slices.ContainsFunc(t.Args[:plain], isNullable) }, func(t *typing) {
			for _, adjust := range further {
				adjust(t)
			}
		})(t)
		for i, body := range t.Args[plain:] {
			t.Args[plain+i] = &expr.Expr{Op: given[plain+i].Op, Args: []*expr.Expr{body}, At: body.At, Resolved: true, Type: body.Type, Nullable: body.Nullable}
		}
	}
}

func (t *typing) last() *expr.Expr { return t.Args[len(t.Args)-1] }

func arrayOfResults(t *typing) { t.Type = types.ArrayOf(t.last().Type, t.last().Nullable) }

func nullIfResultIs(t *typing) { t.Nullable = t.anyNullable() }

func folded(t *typing) {
	t.need(t.of(2).Same(t.of(1)) || t.of(2).Holds(types.Unknown), 2, t.of(1).SQL())
	t.Type, t.Nullable = t.last().Type, true
}

func replacedSide(index int) typer {
	return func(t *typing) {
		t.Type.Fields = slices.Clone(t.Type.Fields)
		t.Type.Fields[index].Type, t.Type.Fields[index].Nullable = t.of(1), index == 1 && t.Args[1].Nullable
	}
}

// over applies the lambda to each element and its index, or each key and its value.
func over(finish func(c *call, items, results []value) value) lazy {
	return func(c *call) value {
		items, ok := c.eval(0).([]value)
		if !ok {
			return nil
		}
		results := make([]value, len(items))
		for i, item := range items {
			if c.of(0).Kind == types.Map {
				results[i] = c.apply(1, item.([]value)...)
			} else {
				results[i] = c.apply(1, item, int64(i))
			}
		}
		return finish(c, items, results)
	}
}

func passing(_ *call, items, results []value) value {
	var kept []value
	for i, item := range items {
		if results[i] == true {
			kept = append(kept, item)
		}
	}
	return kept
}

func replacingSide(index int) lazy {
	return over(func(c *call, items, results []value) value {
		for i, item := range items {
			entry := slices.Clone(item.([]value))
			entry[index], results[i] = results[i], entry
		}
		return c.newMap(results)
	})
}

// searching stops at the first result that decides.
func searching(decisive bool) lazy {
	return func(c *call) value {
		items, ok := c.eval(0).([]value)
		outcome := pick[value](ok, !decisive, nil)
		for _, item := range items {
			if result := c.apply(1, item, nil); result == decisive {
				return result
			} else if result == nil {
				outcome = nil
			}
		}
		return outcome
	}
}

func fold(c *call) value {
	items, ok := c.eval(0).([]value)
	if !ok {
		return nil
	}
	total := c.eval(1)
	for _, item := range items {
		total = c.apply(2, total, item)
	}
	if c.has(3) {
		return c.apply(3, total, nil)
	}
	return total
}

func zipWith(c *call) value {
	lists := []value{c.eval(0), c.eval(1)}
	if slices.ContainsFunc(lists, isNull) {
		return nil
	}
	return mapped(zipped(lists), func(pair value) value { return c.apply(2, pair.([]value)...) })
}

// arraySort has null last, unless it is given a comparison.
func arraySort(c *call) value {
	items, ok := c.eval(0).([]value)
	if !ok {
		return nil
	}
	return slices.SortedStableFunc(slices.Values(items), func(a, b value) int {
		if !c.has(1) {
			return pick(a == nil || b == nil, -1, 1) * types.Compare(a, b)
		}
		sign, ok := c.apply(1, a, b).(int64)
		if !ok {
			c.fail("SparkException", "COMPARATOR_RETURNS_NULL", "The comparator has returned a NULL.")
		}
		return int(sign)
	})
}
