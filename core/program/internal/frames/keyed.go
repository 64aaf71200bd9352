package frames

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A keyed is a KeyValueGroupedDataset. Its frame has a column for the key, and then those of the values.
type keyed struct {
	frame, values *frame
	key           value.Type
	keyName       string
}

func groupByKey(c *call, f *frame) Value {
	k := &keyed{values: f.objects(c), key: c.resultOf(c.args["func"].Value, f.specimen()), keyName: c.freshName("key")}
	key, _ := c.fieldOf(k.key)
	k.frame = k.values.selecting(c, c.alias(k.values.calling(c, c.args["func"], key.Type), k.keyName), c.star())
	return k
}

func (*keyed) TypeName() string              { return "KeyValueGroupedDataset" }
func (k *keyed) MemberNames() []string       { return memberNames(k.frame.front, keyedMethods()) }
func (k *keyed) Member(at *value.Call) Value { return memberAt(k.frame.front, keyedMethods(), k, at) }

func keyedMethods() []method[*keyed] {
	return []method[*keyed]{
		{"count", "", func(c *call, k *keyed) Value {
			return k.computing(c, &column{Expr: c.apply("count", c.constantOf(1)), rows: value.Type{Name: "Long"}})
		}},
		{"agg", "*columns", func(c *call, k *keyed) Value {
			return k.computing(c, each(c.rest, func(arg value.Arg) *column {
				if typed, ok := arg.Value.(*column); ok {
					return typed
				}
				return c.columnOf(c.unknownOf(c.notModelled(), c.apply("collect_list", k.values.whole(c))))
			})...)
		}},
		{"keys", "", func(c *call, k *keyed) Value {
			keys := k.frame.selecting(c, c.alias(c.named(k.keyName), "value")).keeping(c, logical.Deduplicate{})
			if c.fieldsOf(k.key) != nil {
				keys = keys.selecting(c, expr.New(c.at(), expr.Star{Qualifier: []string{"value"}}))
			}
			return keys.of(k.key)
		}},
		{"mapValues", "func", mapValues},
		{"reduceGroups", "f", reduceGroups},
		{"mapGroups flatMapGroups", "f", mapGroups},
		{"cogroup flatMapSortedGroups mapGroupsWithState flatMapGroupsWithState", "*rest", unsupported[*keyed]},
	}
}

func (k *keyed) computing(c *call, results ...*column) *frame {
	byKey := grouped{frame: k.frame, keys: []*expr.Expr{c.alias(c.named(k.keyName), "key")}}
	tuples := value.Type{Name: "Tuple", Args: append([]value.Type{k.key}, each(results, func(result *column) value.Type { return result.rows })...)}
	return byKey.computing(c, each(results, func(result *column) *expr.Expr { return result.Expr })...).of(tuples)
}

func mapValues(c *call, k *keyed) Value {
	gives := c.resultOf(c.args["func"].Value, k.values.specimen())
	field, _ := c.fieldOf(gives)
	mapped := *k
	mapped.frame = k.frame.selecting(c, c.named(k.keyName), c.alias(k.values.calling(c, c.args["func"], field.Type), "value"))
	if c.fieldsOf(gives) != nil {
		mapped.frame = mapped.frame.selecting(c, c.named(k.keyName), expr.New(c.at(), expr.Star{Qualifier: []string{"value"}}))
	}
	mapped.values = mapped.frame.then(c, logical.Drop{}, c.named(k.keyName)).of(gives)
	mapped.values.used = true
	return &mapped
}

// byGroup is the pipe that gives one row for each key, in the order in which the keys come.
func (k *keyed) byGroup(c *call, use func(p data.Part, key types.Value, values []Value) data.Row) data.Pipe {
	decode := k.values.decoder(c)
	return func(p data.Part, rows data.Rows) data.Rows {
		return func(yield func(data.Row) bool) {
			var keys []types.Value
			groups := map[string][]Value{}
			for row := range rows {
				cells := row.(*types.Row).Values
				if gap := types.GapIn(cells[0]); gap != nil {
					p.GiveUp(gap)
				}
				key := types.Key(cells[0])
				if groups[key] == nil {
					keys = append(keys, cells[0])
				}
				groups[key] = append(groups[key], decode(&types.Row{Values: cells[1:]}))
			}
			for _, key := range keys {
				if !yield(use(p, key, groups[types.Key(key)])) {
					return
				}
			}
		}
	}
}

// reduceGroups runs the same reduction on both sides of the shuffle.
func reduceGroups(c *call, k *keyed) Value {
	function, rows, encode := c.function("f"), k.values.rows, c.encodingAs(k.values.Schema(), k.values.isFlat(c))
	reduce := k.byGroup(c, func(p data.Part, key types.Value, values []Value) data.Row {
		for _, next := range values[1:] {
			values[0] = p.Use(function)(values[0], next)
		}
		return &types.Row{Values: append([]types.Value{key}, encode(p, values[0]).(*types.Row).Values...)}
	})
	reduced := k.frame.mapped(c, logical.MapPartitions{Name: "ObjectHashAggregate", Pipe: reduce, Partial: reduce, Grouped: true, Keys: 1}, k.frame.Schema())
	columns := reduced.Plan().Output()
	name := "ReduceAggregator(" + pick(isPrimitive(rows), strings.ToLower(rows.Name), value.Mark) + ")"
	result := pick(k.values.isFlat(c), columns[1], c.apply("struct", columns[1:]...))
	return reduced.selecting(c, c.alias(columns[0], "key"), c.alias(result, name)).of(value.Type{Name: "Tuple", Args: []value.Type{k.key, rows}})
}

func mapGroups(c *call, k *keyed) Value {
	function, given, keyType := c.function("f"), k.values.specimen(), k.frame.Schema()[0].Type
	given.many = true
	gives := c.resultOf(function.Code, specimen{of: k.key}, given)
	pipe := k.byGroup(c, func(p data.Part, key types.Value, values []Value) data.Row {
		return p.Use(function)(c.valueOf(key, keyType, k.key), p.Iterator(data.Of(values...)))
	})
	if c.Name == "flatMapGroups" {
		gives, pipe = typeArgument(gives, 0), data.Chain(pipe, data.Flatten)
	}
	return k.frame.through(c, logical.MapPartitions{Name: "MapGroups", Pipe: pipe, Grouped: true, Keys: 1}, gives)
}
