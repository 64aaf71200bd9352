package frames

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A facet is a group of a frame's methods under a name of its own: df.na or df.stat.
type facet struct {
	frame   *frame
	class   string
	methods []method[*frame]
}

func (g *facet) TypeName() string            { return g.class }
func (g *facet) MemberNames() []string       { return memberNames(g.frame.front, g.methods) }
func (g *facet) Member(at *value.Call) Value { return memberAt(g.frame.front, g.methods, g.frame, at) }

const (
	fillSignature = "value|valueMap subset|cols?"
	dropSignature = "how? thresh? subset|cols?"
)

func missingValueMethods() []method[*frame] {
	replacing := method[*frame]{"replace", "to_replace value? subset?", replaceValues}
	return []method[*frame]{
		{"na", attribute, func(_ *call, f *frame) Value {
			return &facet{f, "DataFrameNaFunctions", []method[*frame]{{"fill", fillSignature, fillNulls}, {"drop", dropSignature, dropNulls}, replacing}}
		}},
		{"fillna/py", fillSignature, fillNulls},
		{"dropna/py", dropSignature, dropNulls},
		{"replace/py", replacing.signature, replaceValues},
	}
}

// subset gives the columns that some arguments name, or else all.
func (f *frame) subset(c *call, names []value.Arg) []*expr.Expr {
	columns := each(c.columns(names...), func(e *expr.Expr) *expr.Expr {
		if _, isName := e.Op.(expr.Name); isName {
			return f.Column(e)
		}
		return e
	})
	if len(columns) == 0 {
		return f.Plan().Output()
	}
	return columns
}

// changing gives some columns new values, and leaves them in their places. The change gives nil to leave one as it is.
func (f *frame) changing(c *call, columns []*expr.Expr, change func(index int) *expr.Expr) *frame {
	return f.selecting(c, each(f.Plan().Output(), func(column *expr.Expr) *expr.Expr {
		if at := slices.IndexFunc(columns, func(e *expr.Expr) bool { return e.ID() == column.ID() }); at >= 0 && !column.IsOpen() {
			if changed := change(at); changed != nil {
				return c.alias(changed, column.Name())
			}
		}
		return column
	})...)
}

// suits reports whether a value stands in for those of a column: a number for numbers, a string for strings.
func suits(v *expr.Expr, column types.Type) bool {
	return v.Type.Kind == column.Kind || v.Type.Numeric() && column.Numeric() || v.Type.Kind == types.Unknown || column.Kind == types.Unknown
}

func (c *call) castLike(v, column *expr.Expr) *expr.Expr {
	return pick(column.Type.Kind == types.Unknown, v, c.cast(v, column.Type))
}

func fillNulls(c *call, f *frame) Value {
	names, values, byName := c.entries(c.args["value"])
	if !byName {
		names = c.listed("subset")
	} else if len(names) == 0 {
		return f
	}
	columns := f.subset(c, names)
	return f.changing(c, columns, func(i int) *expr.Expr {
		column, given := columns[i], c.args["value"]
		if byName {
			given = values[i]
		}
		filler, filled := c.literal(given), column
		if !byName && !suits(filler, column.Type) {
			return nil
		} else if column.Type.Floating() {
			filled = c.apply("nanvl", column, c.cast(c.constantOf(nil), column.Type))
		}
		return c.apply("coalesce", filled, c.castLike(filler, column))
	})
}

func dropNulls(c *call, f *frame) Value {
	if !c.python { // whose overloads take each argument in any place
		clear(c.args)
		for _, arg := range c.Args {
			_, isList := arg.Value.(*value.Seq)
			c.args[pick(isList, "subset", pick(isCount(arg), "thresh", "how"))] = arg
		}
	}
	columns, how := f.subset(c, c.listed("subset")), strings.ToLower(c.text("how", "any"))
	if how != "any" && how != "all" {
		c.rejectArgument(c.args["how"], vocab.Say("frames.wanted.how"))
	}
	present := each(columns, func(column *expr.Expr) *expr.Expr {
		missing := c.apply("isnull", column)
		if column.Type.Floating() {
			missing = c.apply("or", missing, c.apply("isnan", column))
		}
		return c.apply("if", missing, c.constantOf(0), c.constantOf(1))
	})
	least := c.number("thresh", pick(how == "any", len(columns), 1))
	return f.keeping(c, logical.Filter{}, c.apply(">=", c.sumOf(present), c.constantOf(least))).as(c, value.Type{})
}

// sumOf adds by halves, so that the expression stays shallow.
func (c *call) sumOf(terms []*expr.Expr) *expr.Expr {
	if len(terms) < 2 {
		return append(terms, c.constantOf(0))[0]
	}
	return c.apply("+", c.sumOf(terms[:len(terms)/2:len(terms)/2]), c.sumOf(terms[len(terms)/2:]))
}

func replaceValues(c *call, f *frame) Value {
	if !c.python { // Scala takes the columns first, and then a map
		c.args["subset"], c.args["to_replace"] = c.args["to_replace"], c.args["value"]
	}
	var from, to []value.Arg
	if _, isMap := c.args["to_replace"].Value.(*value.Map); isMap {
		from, to, _ = c.entries(c.args["to_replace"])
	} else if from, to = c.spread(c.args["to_replace"]), c.spread(c.args["value"]); len(to) == 1 {
		to = slices.Repeat(to, len(from))
	}
	if len(from) != len(to) {
		c.raise(c.Span, "ValueError", vocab.Say("frames.replacements", vocab.Number(len(from)), vocab.Number(len(to))))
	}
	columns := f.subset(c, slices.DeleteFunc(c.listed("subset"), func(name value.Arg) bool { return name.Value == Str("*") }))
	return f.changing(c, columns, func(i int) *expr.Expr {
		var cases []*expr.Expr
		for j := range from {
			if old := c.literal(from[j]); suits(old, columns[i].Type) {
				cases = append(cases, c.apply("=", columns[i], old), c.castLike(c.literal(to[j]), columns[i]))
			}
		}
		return pick(cases == nil, nil, c.apply("case", append(cases, columns[i])...))
	})
}
