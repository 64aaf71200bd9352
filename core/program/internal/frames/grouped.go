package frames

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A grouped is a frame with its keys, which waits for what to aggregate.
type grouped struct {
	frame *frame
	keys  []*expr.Expr
	sets  [][]int
	// spread, if set, is the column of a pivot, and values are those of it that become columns.
	spread *expr.Expr
	values []*expr.Expr
	// vague is set if the columns of the result cannot be known.
	vague *value.Gap
}

func (*grouped) TypeName() string        { return "GroupedData" }
func (g *grouped) MemberNames() []string { return memberNames(g.frame.front, groupedMethods()) }
func (g *grouped) Member(at *value.Call) Value {
	return memberAt(g.frame.front, groupedMethods(), g, at)
}

func groupedMethods() []method[*grouped] {
	return []method[*grouped]{
		{"agg", "*exprs", aggregate},
		{"count", "", func(c *call, g *grouped) Value {
			return g.computing(c, c.alias(c.apply("count", c.constantOf(1)), "count"))
		}},
		{"sum avg mean min max", "*cols", ofNumbers},
		{"pivot", "pivot_col|pivotColumn values?", pivot},
		{"applyInPandas/py applyInArrow/py apply/py", "func|udf schema?", groupsInPandas},
		{"cogroup/py", "other", unsupported[*grouped]},
	}
}

func groupBy(c *call, f *frame) Value {
	g := &grouped{frame: f, keys: f.columnsOrNumbers(c, c.rest)}
	switch g.vague = c.vague; c.Name {
	case "rollup":
		g.sets = logical.Rollup(len(g.keys))
	case "cube":
		g.sets = logical.Cube(len(g.keys))
	}
	return g
}

func groupingSets(c *call, f *frame) Value {
	g := &grouped{frame: f, keys: c.columns(c.rest...)}
	for _, set := range c.listed("groupingSets") {
		g.sets = append(g.sets, each(c.columns(set), func(member *expr.Expr) int {
			at := slices.IndexFunc(g.keys, func(key *expr.Expr) bool { return strings.EqualFold(functions.Name(key), functions.Name(member)) })
			if at < 0 {
				c.rejectArgument(set, vocab.Say("frames.wanted.keys"))
			}
			return at
		}))
	}
	return g
}

func (g *grouped) computing(c *call, results ...*expr.Expr) *frame {
	if c.vague != nil && len(results) > 0 { // which may be any aggregate
		results = each(results, func(e *expr.Expr) *expr.Expr {
			literal, _ := e.Op.(expr.Literal)
			return pick(types.GapIn(literal.Value) != nil, c.apply("max", e), e)
		})
	}
	if g.vague != nil {
		c.vague = g.vague
	}
	if g.spread != nil {
		return g.frame.then(c, logical.Pivot{Keys: len(g.keys), Values: len(g.values)}, slices.Concat(g.keys, []*expr.Expr{g.spread}, g.values, results)...)
	}
	return g.frame.then(c, logical.Aggregate{Keys: len(g.keys), Sets: g.sets}, slices.Concat(g.keys, g.keys, results)...)
}

// aggregate takes columns, or the name of a function for each name of a column.
func aggregate(c *call, g *grouped) Value {
	names, aggregates, byName := c.entries(c.rest...)
	if !byName {
		results := c.columns(c.rest...)
		if slices.ContainsFunc(results, aggregatesInPandas) {
			c.Fail(vocab.Say("operators.unsupported", vocab.Code("agg(pandas_udf)")))
		}
		return g.computing(c, results...)
	}
	results, keys := make([]*expr.Expr, len(names)), make([]string, len(names))
	for i, name := range names {
		keys[i] = c.textOf(name)
	}
	order := rdd.DictOrder(keys)
	for i, name := range names {
		function, place := strings.ToLower(c.textOf(aggregates[i])), pick(c.python, slices.Index(order, keys[i]), i)
		results[place] = c.apply(cmp.Or(map[string]string{"mean": "avg", "average": "avg", "std": "stddev", "size": "count"}[function], function), c.column(name))
	}
	return g.computing(c, results...)
}

func aggregatesInPandas(e *expr.Expr) bool {
	if _, named := e.Op.(expr.Alias); named {
		e = e.Args[0]
	}
	udf, ok := e.Op.(*expr.UDF)
	return ok && udf.Arrow
}

// ofNumbers aggregates the columns that are named, or else all that hold numbers.
func ofNumbers(c *call, g *grouped) Value {
	columns := each(c.columns(c.rest...), func(e *expr.Expr) *expr.Expr {
		if _, isName := e.Op.(expr.Name); !isName {
			return e
		} else if t := g.frame.Column(e).Type; !t.Numeric() && t.Kind != types.Unknown {
			c.Raise(e.At, Exception(e.At, "AnalysisException", "_", vocab.Say("frames.notNumeric", vocab.Code(functions.Name(e)), vocab.Code(c.Name))))
		}
		return e
	})
	if len(columns) == 0 {
		columns = slices.DeleteFunc(slices.Clone(g.frame.Plan().Output()), func(e *expr.Expr) bool { return !e.Type.Numeric() })
		if g.frame.IsOpen() {
			c.vague, columns = g.frame.whyOpen(), append(columns, unknownValue(c.at(), g.frame.whyOpen()))
		}
	}
	return g.computing(c, each(columns, func(e *expr.Expr) *expr.Expr { return c.apply(pick(c.Name == "mean", "avg", c.Name), e) })...)
}

func pivot(c *call, g *grouped) Value {
	pivoted := *g
	pivoted.spread, pivoted.values = c.column(c.args["pivot_col"]), each(c.listed("values"), c.operand)
	if given, stated := c.arg("values"); !stated {
		pivoted.findValues()
	} else if value.IsUnknown(given.Value) {
		pivoted.vague = value.GapOf(given.Span, given.Value)
	}
	if pivoted.vague != nil {
		pivoted.values = []*expr.Expr{c.constantOf(nil)} // one column stands for all
	}
	return &pivoted
}

func (g *grouped) findValues() {
	var gap *value.Gap
	g.values, gap = g.frame.PivotValues(g.spread)
	g.vague = cmp.Or(g.vague, gap)
}

// inPandas stands for a function of pandas, whose rows are not known. If it takes a group at a time, the first so many columns are the keys.
func (f *frame) inPandas(c *call, op logical.MapPartitions) *frame {
	var schema types.Schema
	if given, stated := c.arg("schema"); stated {
		schema = c.dataType(given).Fields
	}
	op.Pipe = data.Unknowable(&value.Gap{At: c.NameSpan, Message: vocab.Say("frames.pandas")})
	return f.mapped(c, op, schema)
}

func groupsInPandas(c *call, g *grouped) Value {
	keys := each(g.keys, func(key *expr.Expr) *expr.Expr {
		if _, isName := key.Op.(expr.Name); isName {
			return key
		}
		return c.alias(key, c.freshName("key"))
	})
	return g.frame.selecting(c, append(keys, c.star())...).inPandas(c, logical.MapPartitions{Name: "FlatMapGroupsInPandas", Grouped: true, Keys: len(keys)})
}
