package frames

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Each statistic is a query, of the same shape as the one that Spark runs for it.

func statisticsMethods() []method[*frame] {
	stat := []method[*frame]{
		{"corr cov", "col1 col2 method?", covariance},
		{"approxQuantile", "col probabilities relativeError", approxQuantile},
		{"crosstab", "col1 col2", crosstab},
		{"sampleBy", "col fractions seed?", sampleBy},
		{"freqItems", "cols support?", func(c *call, f *frame) Value {
			return (&grouped{frame: f}).computing(c, each(c.listed("cols"), func(name value.Arg) *expr.Expr {
				return c.alias(c.unknownOf(c.notModelled(), c.apply("collect_set", c.column(name))), c.textOf(name)+"_freqItems")
			})...)
		}},
	}
	return append(each(stat, onlyInPython), []method[*frame]{
		{"stat", attribute, func(_ *call, f *frame) Value { return &facet{f, "DataFrameStatFunctions", stat} }},
		{"describe", "*cols", func(c *call, f *frame) Value {
			if len(c.rest) > 0 {
				f = f.selecting(c, c.columns(c.rest...)...)
			}
			return f.summary(c, strings.Fields("count mean stddev min max"))
		}},
		{"summary", "*statistics", func(c *call, f *frame) Value {
			return f.summary(c, pick(len(c.rest) > 0, each(c.spread(c.rest...), c.textOf), strings.Fields("count mean stddev min 25% 50% 75% max")))
		}},
	}...)
}

func onlyInPython(m method[*frame]) method[*frame] {
	m.names = strings.ReplaceAll(m.names, " ", "/py ") + "/py"
	return m
}

var (
	double = types.Of(types.Double)
	asText = types.Of(types.String)
)

// summary aggregates all into one row, and then makes a row of each statistic.
func (f *frame) summary(c *call, statistics []string) *frame {
	columns := slices.DeleteFunc(slices.Clone(f.Plan().Output()), func(e *expr.Expr) bool {
		return !e.Type.Numeric() && e.Type.Kind != types.String && e.Type.Kind != types.Unknown
	})
	results, cells := []*expr.Expr{}, []*expr.Expr{c.constantOf(len(statistics))}
	for _, statistic := range statistics {
		cells = append(cells, c.constantOf(statistic))
		for _, column := range columns {
			name := c.freshName(statistic)
			results, cells = append(results, c.alias(c.cast(c.statistic(statistic, column), asText), name)), append(cells, c.named(name))
		}
	}
	names := append([]string{"summary"}, each(columns, (*expr.Expr).Name)...)
	one := f.then(c, logical.Aggregate{}, results...)
	if f.IsOpen() {
		c.vague = f.whyOpen()
	}
	return one.selecting(c, expr.New(c.at(), expr.Aliases{Names: names}, c.apply("stack", cells...)))
}

func (c *call) statistic(name string, column *expr.Expr) *expr.Expr {
	number := pick(column.Type.Numeric(), column, expr.New(c.at(), expr.Cast{To: double, Try: true}, column))
	percent, err := strconv.ParseFloat(strings.TrimSuffix(name, "%"), 64)
	switch name = strings.ToLower(name); {
	case strings.HasSuffix(name, "%") && err == nil:
		return c.apply("percentile_approx", number, c.constantOf(percent/100))
	case name == "mean" || name == "stddev":
		return c.apply(name, number)
	case name == "count_distinct":
		return expr.New(c.at(), expr.Call{Name: "count", Distinct: true}, column)
	case !among(name, "count min max approx_count_distinct"):
		c.raise(c.Span, "IllegalArgumentException", vocab.Say("frames.statistic", vocab.Code(name)))
	}
	return c.apply(name, column)
}

// covariance takes a null for zero.
func covariance(c *call, f *frame) Value {
	c.acted = true
	pair := each([]string{"col1", "col2"}, func(name string) *expr.Expr {
		return c.apply("coalesce", c.cast(c.column(c.args[name]), double), c.constantOf(0.0))
	})
	result := c.apply("coalesce", c.apply(pick(c.Name == "cov", "covar_samp", "corr"), pair...), c.constantOf(pick(c.Name == "cov", 0, math.NaN())))
	first := f.then(c, logical.Aggregate{}, result).Take(1)
	if first.Gap != nil {
		return known(value.Float(0), first.Gap)
	}
	return c.valueOf(first.Rows[0].(*types.Row).Values[0], double, value.Type{})
}

func approxQuantile(c *call, f *frame) Value {
	c.acted = true
	columns := each(c.columns(c.args["col"]), func(e *expr.Expr) *expr.Expr { return c.cast(e, double) })
	probabilities := each(c.listed("probabilities"), func(arg value.Arg) *expr.Expr { return c.constantOf(c.fraction(arg)) })
	accuracy := c.constantOf(int(min(math.Ceil(1/c.fraction(c.args["relativeError"])), math.MaxInt32)))
	c.vague = nil
	numbers := f.selecting(c, c.apply("posexplode", c.apply("array", columns...))).keeping(c, logical.Filter{}, c.apply("not", c.apply("isnan", c.named("col"))))
	byColumn := grouped{frame: numbers, keys: []*expr.Expr{c.named("pos")}}
	found := byColumn.computing(c, c.apply("percentile_approx", c.named("col"), c.apply("array", probabilities...), accuracy)).Collect()
	if found.Gap != nil {
		return &Unknown{Why: found.Gap, NotNone: true}
	}
	quantiles := each(columns, func(*expr.Expr) Value { return c.list(nil) })
	for _, row := range found.Rows {
		if cells := row.(*types.Row).Values; cells[1] != nil {
			quantiles[cells[0].(int64)] = c.valueOf(cells[1], types.ArrayOf(double, false), value.Type{Name: "Array"})
		}
	}
	if _, several := c.args["col"].Value.(*value.Seq); several {
		return c.list(quantiles)
	}
	return quantiles[0]
}

func crosstab(c *call, f *frame) Value {
	label := func(name string) *expr.Expr {
		return c.apply("coalesce", c.cast(c.column(c.args[name]), asText), c.constantOf("null"))
	}
	table := grouped{frame: f, keys: []*expr.Expr{c.alias(label("col1"), c.text("col1", "")+"_"+c.text("col2", ""))}, spread: label("col2")}
	if table.findValues(); table.vague != nil {
		table.values = []*expr.Expr{c.constantOf(nil)}
	}
	counts := table.computing(c, c.apply("count", c.constantOf(1)))
	cells := counts.Plan().Output()[1:]
	return counts.changing(c, cells, func(i int) *expr.Expr { return c.apply("coalesce", cells[i], c.constantOf(0)) })
}

func sampleBy(c *call, f *frame) Value {
	keys, fractions, ok := c.entries(c.args["fractions"])
	seed, unseeded := c.seed(c.arg("seed"))
	if !ok || unseeded {
		return f.keeping(c, logical.Filter{}, unknownValue(c.at(), &value.Gap{At: c.NameSpan, Message: vocab.Say("rows.random")}))
	}
	cases := []*expr.Expr{c.constantOf(false), c.constantOf(0.0)}
	for i, key := range keys {
		cases = append(cases, c.apply("<=>", c.column(c.args["col"]), c.literal(key)), c.constantOf(c.fraction(fractions[i])))
	}
	return f.keeping(c, logical.Filter{}, c.apply("<", c.apply("rand", c.literal(value.Arg{Value: c.long(seed)})), c.apply("case", append(cases, c.constantOf(0.0))...)))
}
