package functions

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A generator is the body of a function that gives rows. The type of its call is a Struct of their columns.
type generator func(c *call) [][]value

func generators() []function {
	return []function{
		{"explode explode_outer", sig("array|map -> unknown", exploded), generator(explode)},
		{"posexplode posexplode_outer", sig("array|map -> unknown", exploded, numbered), generator(posexplode)},
		{"inline inline_outer", sig("array -> unknown", inlined), generator(inline)},
		{"json_tuple", sig("string, string, string... -> unknown", textColumns), generator(jsonTuple)},
		{"stack", sig("int, any, any... -> unknown", positive(0), stacked), generator(stack)},
	}
}

// Columns are those that a resolved call of a generator adds, under their default names. All are nullable in an outer one,
// which is the caller's to apply. If the call's type is Unknown, so is how many columns there really are.
func Columns(call *expr.Expr) types.Schema {
	if call.Type.Kind == types.Struct {
		return call.Type.Fields
	}
	columns := types.Schema{{Name: "col", Nullable: true}}
	if name := nameOf(call); name == "posexplode" || name == "posexplode_outer" {
		return append(types.Schema{position}, columns...)
	}
	return columns
}

// CompileGenerator is as Compile. What it returns gives the new columns of each row to be made, or why those are not known.
func CompileGenerator(p data.Part, call *expr.Expr, input []*expr.Expr) func(row []types.Value) ([][]types.Value, *data.Gap) {
	c, body := scope{Part: p, input: input}.call(call), table()[nameOf(call)].body.(generator)
	return func(row []value) (rows [][]value, _ *data.Gap) {
		if c.load(row, false) {
			rows = body(c)
			c.Spend(len(rows))
		}
		return rows, c.gap
	}
}

var position = types.Field{Name: "pos", Type: types.Of(types.Integer)}

func exploded(t *typing) {
	if t.Type = types.StructOf(slices.Clone(t.of(0).Fields)); t.of(0).Kind == types.Array {
		t.Type.Fields[0].Name = "col"
	}
}

func numbered(t *typing) { t.Type.Fields = append(types.Schema{position}, t.Type.Fields...) }

func inlined(t *typing) {
	t.Type = t.of(0).Element()
	if t.need(t.Type.Kind == types.Struct || t.Type.Kind == types.Unknown, 0, "ARRAY<STRUCT>"); containsNull(t.of(0)) {
		t.Type = t.Type.AsNullable()
	}
}

func stacked(t *typing) {
	rows := int(t.constant(0).(int64))
	columns := make(types.Schema, (len(t.Args)-2)/rows+1)
	for i := range columns {
		columns[i] = types.Field{Name: "col" + strconv.Itoa(i), Type: types.Of(types.Null), Nullable: true}
		for at := 1 + i; at < len(t.Args); at += len(columns) {
			if columns[i].Type.Kind == types.Null {
				columns[i].Type = t.of(at)
			}
			t.need(t.of(at).Kind == types.Null || t.of(at).Same(columns[i].Type), at, columns[i].Type.SQL())
		}
	}
	t.Type = types.StructOf(columns)
}

func explode(c *call) [][]value {
	if c.of(0).Kind == types.Map {
		return inline(c)
	}
	items, _ := c.args[0].([]value)
	return mapped(items, func(item value) []value { return []value{item} })
}

func posexplode(c *call) [][]value {
	rows := explode(c)
	for i, row := range rows {
		rows[i] = append([]value{int64(i)}, row...)
	}
	return rows
}

func inline(c *call) [][]value {
	items, _ := c.args[0].([]value)
	return mapped(items, func(item value) []value {
		if item == nil {
			return make([]value, len(c.Type.Fields))
		}
		return item.([]value)
	})
}

func stack(c *call) [][]value {
	size := c.whole(0) * int64(len(c.Type.Fields))
	if !c.affords(size) {
		return nil
	}
	cells := make([]value, size)
	copy(cells, c.args[1:])
	return slices.Collect(slices.Chunk(cells, len(c.Type.Fields)))
}
