package frames

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func transformations() []method[*frame] {
	return []method[*frame]{
		{"select", "*cols", selectColumns},
		{"selectExpr", "*expr", func(c *call, f *frame) Value { return f.selecting(c, each(c.spread(c.rest...), c.expression)...) }},
		{"filter where", "condition", filter},
		{"withColumn", "colName col", func(c *call, f *frame) Value {
			return f.withColumns(c, []value.Arg{c.args["colName"]}, []value.Arg{c.args["col"]})
		}},
		{"withColumns", "colsMap", byMap((*frame).withColumns)},
		{"withColumnRenamed", "existing|existingName new|newName", func(c *call, f *frame) Value {
			return f.renaming(c, []value.Arg{c.args["existing"]}, []value.Arg{c.args["new"]})
		}},
		{"withColumnsRenamed", "colsMap", byMap((*frame).renaming)},
		{"toDF", "*cols", toDF},
		{"drop", "*cols", drop},
		{"alias", "alias", aliasFrame},
		{"unpivot melt", "ids values variableColumnName valueColumnName?", unpivot},

		{"orderBy sort sortWithinPartitions", "*cols **", sortRows},
		{"limit", "num|n", func(c *call, f *frame) Value { return f.keeping(c, logical.Limit{Count: c.number("num", 10)}) }},
		{"offset", "num|n", func(c *call, f *frame) Value { return f.keeping(c, logical.Offset{Count: c.number("num", 10)}) }},
		{"distinct dropDuplicates drop_duplicates/py", "*subset", func(c *call, f *frame) Value {
			return f.keeping(c, logical.Deduplicate{}, each(c.spread(slices.DeleteFunc(c.rest, isAbsent)...), c.wholeName)...)
		}},
		{"sample", "*rest **", sample},
		{"randomSplit", "weights seed?", randomSplit},

		{"repartition repartitionByRange", "*numPartitions|cols|partitionExprs", repartition},
		{"coalesce", "numPartitions", func(c *call, f *frame) Value {
			return f.keeping(c, logical.Coalesce{Partitions: c.partitions(c.args["numPartitions"])})
		}},
		{"hint", "name *parameters", func(c *call, f *frame) Value {
			return f.keeping(c, logical.Hint{Name: c.text("name", "broadcast")}, each(c.spread(c.rest...), c.operand)...)
		}},

		{"join", "other|right on|usingColumn|usingColumns|joinExprs? how|joinType?", join},
		{"crossJoin", "other", func(c *call, f *frame) Value {
			return c.plan(logical.Join{Type: logical.Cross}, nil, f, c.frame(c.args["other"]))
		}},
		{"union unionAll", "other", withOther(logical.Union{})},
		{"unionByName", "other allowMissingColumns?", func(c *call, f *frame) Value {
			return withOther(logical.Union{ByName: true, AllowMissing: c.flag("allowMissingColumns", false)})(c, f)
		}},
		{"intersect", "other", withOther(logical.Intersect{})},
		{"intersectAll", "other", withOther(logical.Intersect{All: true})},
		{"subtract/py except/scala", "other", withOther(logical.Except{})},
		{"exceptAll", "other", withOther(logical.Except{All: true})},
		{"scalar exists", "", func(c *call, f *frame) Value {
			f.used = true
			return c.columnOf(expr.New(c.at(), expr.Subquery{Kind: pick(c.Name == "scalar", expr.Scalar, expr.Exists), Plan: f.Plan()}))
		}},

		{"groupBy groupby/py rollup cube", "*cols", groupBy},
		{"groupingSets", "groupingSets *cols", groupingSets},
		{"agg", "*exprs", func(c *call, f *frame) Value { return aggregate(c, &grouped{frame: f}) }},

		{"transform", "func|t *args **", transform},
		{"observe withWatermark withMetadata", "*rest **", itself[*frame]},
		{"mapInPandas/py mapInArrow/py", "func schema barrier? profile?", func(c *call, f *frame) Value {
			return f.inPandas(c, logical.MapPartitions{Name: "MapInPandas"})
		}},
		{"transpose lateralJoin to repartitionById dropDuplicatesWithinWatermark", "*rest **", func(c *call, f *frame) Value {
			c.Warn(c.NameSpan, vocab.Say("frames.notModelled", vocab.Code(c.Name)))
			return f.unknown(c, c.notModelled())
		}},
	}
}

func isAbsent(arg value.Arg) bool { return isNull(arg.Value) }

// wholeName reads the name of a column, in which a dot means nothing.
func (c *call) wholeName(arg value.Arg) *expr.Expr {
	if name, ok := arg.Value.(Str); ok {
		return expr.New(arg.Span, expr.Name{Parts: []string{string(name)}})
	}
	return c.column(arg)
}

// columnsOrNumbers also takes the number of a column, from 1.
func (f *frame) columnsOrNumbers(c *call, args []value.Arg) []*expr.Expr {
	return each(c.spread(args...), func(arg value.Arg) *expr.Expr {
		n, isNumber := arg.Value.(Int)
		if !isNumber {
			return c.column(arg)
		}
		output := f.Plan().Output()
		if n == 0 || max(n, -n) > Int(len(output)) {
			c.raise(arg.Span, "IndexError", vocab.Say("frames.rowIndex", vocab.Number(n), vocab.Number(len(output))))
		} else if n < 0 {
			return expr.New(arg.Span, expr.Order{Descending: true}, output[-n-1])
		}
		return output[n-1]
	})
}

// selectColumns gives a Dataset if all the columns are typed.
func selectColumns(c *call, f *frame) Value {
	var typed []value.Type
	for _, arg := range c.rest {
		if given, ok := arg.Value.(*column); ok && given.rows.Name != "" {
			typed = append(typed, given.rows)
		}
	}
	selected := f.selecting(c, c.columns(c.rest...)...)
	if len(typed) == 0 || len(typed) < len(c.rest) {
		return selected
	}
	return selected.of(pick(len(typed) == 1, typed[0], value.Type{Name: "Tuple", Args: typed}))
}

func filter(c *call, f *frame) Value {
	condition := c.args["condition"]
	if condition.Value.TypeName() == "function" && !c.python {
		return f.keeping(c, logical.Filter{}, f.calling(c, condition, types.Of(types.Boolean)))
	} else if _, isFlag := condition.Value.(Bool); isFlag && !c.python {
		c.reject(condition.Span, vocab.Say("frames.tripleEquals"))
	}
	return f.keeping(c, logical.Filter{}, c.expression(condition))
}

func byMap(use func(f *frame, c *call, keys, values []value.Arg) Value) func(*call, *frame) Value {
	return func(c *call, f *frame) Value {
		given := c.args["colsMap"]
		keys, values, ok := c.entries(given)
		if !ok {
			return f.unknown(c, value.GapOf(given.Span, given.Value))
		}
		return use(f, c, keys, values)
	}
}

func (f *frame) withColumns(c *call, names, columns []value.Arg) Value {
	added := make([]*expr.Expr, len(names))
	for i, given := range columns {
		if given.Value.TypeName() != "Column" && !value.IsUnknown(given.Value) {
			c.raise(given.Span, "TypeError", vocab.Say("frames.needsLit", vocab.Code(c.Name), vocab.Code("lit("+c.Source(given.Span)+")")))
		}
		added[i] = c.alias(c.operand(given), c.textOf(names[i]))
	}
	return f.then(c, logical.WithColumns{}, added...)
}

func (f *frame) renaming(c *call, from, to []value.Arg) Value {
	if len(from) == 0 {
		return f
	}
	return f.then(c, logical.Rename{From: each(from, c.textOf), Names: each(to, c.textOf)})
}

func toDF(c *call, f *frame) Value {
	names := c.spread(c.rest...)
	switch {
	case len(names) == 0 && !c.python:
		return f.as(c, value.Type{})
	case slices.ContainsFunc(names, func(name value.Arg) bool { return value.IsUnknown(name.Value) }):
		return f.unknown(c, value.GapOf(c.Span, names[0].Value))
	}
	return f.then(c, logical.Rename{Names: each(names, c.textOf)})
}

func drop(c *call, f *frame) Value {
	dropped := each(c.spread(c.rest...), func(arg value.Arg) *expr.Expr {
		e := c.wholeName(arg)
		if _, isName := e.Op.(expr.Name); isName && arg.Value.TypeName() == "Column" && f.columnsCalled(functions.Name(e)) > 1 {
			return f.Column(e) // which is ambiguous, though a string would drop them all
		}
		return e
	})
	if c.vague != nil {
		return c.frameOf(f.Frame)
	}
	return f.then(c, logical.Drop{}, dropped...)
}

func (f *frame) columnsCalled(name string) int {
	return len(slices.DeleteFunc(fieldNames(f.Schema()), func(own string) bool { return !strings.EqualFold(own, name) }))
}

func aliasFrame(c *call, f *frame) Value {
	return f.keeping(c, logical.SubqueryAlias{Name: c.nameOf(c.args["alias"])})
}

func unpivot(c *call, f *frame) Value {
	if !c.has("valueColumnName") { // Scala may leave out the values
		c.args["valueColumnName"], c.args["variableColumnName"], c.args["values"] = c.args["variableColumnName"], c.args["values"], value.Arg{Value: c.null()}
	}
	kept := c.columns(c.listed("ids")...)
	op := logical.Unpivot{Kept: len(kept), Label: c.text("variableColumnName", ""), Into: c.text("valueColumnName", "")}
	return f.then(c, op, append(kept, c.columns(c.listed("values")...)...)...)
}

func sortRows(c *call, f *frame) Value {
	keys := f.columnsOrNumbers(c, c.rest)
	if given, ok := c.option("ascending"); ok {
		flags := c.spread(given)
		if _, isList := given.Value.(*value.Seq); !isList {
			flags = slices.Repeat(flags, len(keys))
		}
		keys = keys[:min(len(keys), len(flags))]
		for i, key := range keys {
			if !c.Flag(flags[i], true) {
				keys[i] = expr.New(key.At, expr.Order{Descending: true}, ascending(key).Args[0])
			}
		}
	}
	if len(keys) == 0 {
		c.raise(c.Span, "ValueError", vocab.Say("operators.missingArgument", vocab.Code("cols"), vocab.Code(c.Name+"(cols)")))
	}
	return f.keeping(c, logical.Sort{Global: c.Name != "sortWithinPartitions"}, each(keys, ascending)...)
}

// sample takes its flag first, or not at all. Without the flag, PySpark overlooks a seed that is given by name after a fraction that is not.
func sample(c *call, f *frame) Value {
	args := c.rest
	replacement, hasFlag := c.option("withReplacement")
	if len(args) > 0 && (args[0].Value.TypeName() == "Boolean" || isNull(args[0].Value)) {
		replacement, hasFlag, args = args[0], true, args[1:]
	}
	fraction, hasFraction := c.option("fraction")
	seed, seeded := c.option("seed")
	if !hasFraction && len(args) > 0 {
		fraction, hasFraction, args, seeded = args[0], true, args[1:], seeded && (hasFlag || !c.python)
	}
	if !hasFraction {
		c.Fail(vocab.Say("operators.missingArgument", vocab.Code("fraction"), vocab.Code("sample(withReplacement, fraction, seed)")))
	} else if len(args) > 0 && !isAbsent(args[0]) {
		seed, seeded = args[0], true
	}
	op := logical.Sample{Upper: c.fraction(fraction), WithReplacement: hasFlag && !isAbsent(replacement) && c.Flag(replacement, false)}
	if op.Upper < 0 || op.Upper > 1 && !op.WithReplacement || math.IsNaN(op.Upper) {
		c.raise(fraction.Span, "IllegalArgumentException", vocab.Say("frames.fraction"))
	}
	op.Seed, op.Unseeded = c.seed(seed, seeded)
	return f.keeping(c, op)
}

func (c *call) seed(arg value.Arg, given bool) (seed int64, unseeded bool) {
	if seed, known := value.Whole(arg.Value); given && known {
		return seed, false
	}
	return c.Unseeded(c.NameSpan), true
}

// randomSplit sorts each partition first, so that all the splits see the rows in one order.
func randomSplit(c *call, f *frame) Value {
	weights, total := each(c.listed("weights"), c.fraction), 0.0
	for _, weight := range weights {
		total += weight
	}
	if total <= 0 || slices.Min(weights) < 0 {
		c.raise(c.args["weights"].Span, "ValueError", vocab.Say("frames.weights"))
	}
	orderable := slices.DeleteFunc(slices.Clone(f.Plan().Output()), func(e *expr.Expr) bool { return e.Type.Holds(types.Map) })
	sorted, op := f.keeping(c, logical.Sort{}, each(orderable, ascending)...), logical.Sample{}
	op.Seed, op.Unseeded = c.seed(c.arg("seed"))
	return c.list(each(weights, func(weight float64) Value {
		op.Lower, op.Upper = op.Upper, op.Upper+weight/total
		return sorted.keeping(c, op)
	}))
}

func (c *call) partitions(arg value.Arg) int {
	n := int(max(min(c.wholeOf(arg, c.spark.Context().DefaultParallelism()), math.MaxInt32), -1))
	c.spark.Context().RequirePositive(n)
	return n
}

func repartition(c *call, f *frame) Value {
	op, args := logical.Repartition{}, c.rest
	if len(args) > 0 && isCount(args[0]) {
		op.Partitions, args = c.partitions(args[0]), args[1:]
	}
	keys := c.columns(args...)
	if len(keys) == 0 && (op.Partitions == 0 || c.Name == "repartitionByRange") {
		c.raise(c.Span, "ValueError", vocab.Say("operators.missingArgument", vocab.Code("cols"), vocab.Code(c.Name+"(numPartitions, cols)")))
	} else if c.Name == "repartitionByRange" {
		keys = each(keys, ascending)
	}
	return f.keeping(c, op, keys...)
}

// isCount takes an unknown for a number, unless it is likely a name.
func isCount(arg value.Arg) bool {
	_, isNumber := stdlib.Number(arg.Value)
	unknown, isUnknown := arg.Value.(*Unknown)
	return isNumber || isUnknown && arg.Name != value.UnknownRest && (unknown.Guess == nil || unknown.Guess.TypeName() != "String" || likelyCount.MatchString(string(unknown.Guess.(Str))))
}

var likelyCount = regexp.MustCompile(`^n$|^n_|num|partitions`)

func withOther(op logical.Op) func(*call, *frame) Value {
	return func(c *call, f *frame) Value { return c.plan(op, nil, f, c.frame(c.args["other"])).of(f.rows) }
}

var joinTypes = map[string]logical.JoinType{
	"inner": logical.Inner, "cross": logical.Cross, "outer": logical.FullOuter, "full": logical.FullOuter, "fullouter": logical.FullOuter,
	"left": logical.LeftOuter, "leftouter": logical.LeftOuter, "right": logical.RightOuter, "rightouter": logical.RightOuter,
	"semi": logical.LeftSemi, "leftsemi": logical.LeftSemi, "anti": logical.LeftAnti, "leftanti": logical.LeftAnti,
}

func (c *call) joinType() logical.JoinType {
	how, given := c.arg("how")
	if unknown, ok := how.Value.(*Unknown); ok {
		unknown.Guess = Str("inner")
	}
	name := c.text("how", "inner")
	kind, known := joinTypes[strings.ReplaceAll(strings.ToLower(name), "_", "")]
	if given && !known {
		c.Raise(how.Span, Exception(how.Span, "AnalysisException", "UNSUPPORTED_JOIN_TYPE", vocab.Say("frames.joinType", vocab.Code(name))))
	}
	return kind
}

func join(c *call, f *frame) Value {
	op := logical.Join{Type: c.joinType()}
	var condition []*expr.Expr
	for _, arg := range c.listed("on") {
		if given, ok := arg.Value.(*column); !ok {
			op.Using = append(op.Using, c.textOf(arg))
		} else if condition = append(condition, given.Expr); len(condition) == 2 {
			condition = []*expr.Expr{c.apply("and", condition...)}
		}
	}
	if op.Using != nil && condition != nil {
		c.rejectArgument(c.args["on"], vocab.Say("frames.wanted.keys"))
	}
	return c.plan(op, condition, f, c.frame(c.args["other"]))
}

func transform(c *call, f *frame) Value {
	inner := *c.Call
	inner.Receiver, inner.Args = nil, slices.Concat([]value.Arg{{Value: f, Span: c.Span}}, c.rest, c.options)
	return c.Runtime.Call(c.args["func"].Value, &inner)
}

// matchingColumns is colRegex, whose pattern stands in backticks.
func matchingColumns(c *call, f *frame) Value {
	written := c.text("colName", "")
	pattern, err := regexp.Compile("(?i)^(?:" + strings.Trim(written, "`") + ")$")
	if !strings.HasPrefix(written, "`") {
		return item(c, f)
	} else if err != nil || f.IsOpen() {
		return &Unknown{Why: c.notModelled()}
	}
	matching := slices.DeleteFunc(slices.Clone(f.Plan().Output()), func(e *expr.Expr) bool { return !pattern.MatchString(e.Name()) })
	return c.columnOf(expr.New(c.at(), expr.Columns{}, matching...))
}
