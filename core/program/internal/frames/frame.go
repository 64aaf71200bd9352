package frames

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

// A frame is a DataFrame or a Dataset, as a program holds it.
type frame struct {
	*sql.Frame
	front *Front
	at    vocab.Span
	// rows is the T of a Scala Dataset[T]. It is the zero Type for a Row.
	rows value.Type
	// name is the first variable that held it, and used is set once another frame or a view has been made of it.
	name string
	used bool
	rdd  Value // once asked for
}

// frameOf hands a frame to the program. If the call stood for columns that are not known, neither are the frame's.
func (c *call) frameOf(planned *sql.Frame) *frame {
	f := &frame{Frame: planned, front: c.Front, at: c.at()}
	if gap := c.vague; gap != nil {
		c.vague = nil
		return f.unknown(c, gap)
	}
	c.built = append(c.built, f)
	return f
}

// plan analyses an operator on any number of frames.
func (c *call) plan(op logical.Op, exprs []*expr.Expr, inputs ...*frame) *frame {
	plans := each(inputs, func(input *frame) *logical.Plan {
		input.used = true
		return input.Plan()
	})
	return c.frameOf(c.spark.Session().Frame(logical.New(c.at(), op, exprs, plans...)))
}

func (f *frame) then(c *call, op logical.Op, exprs ...*expr.Expr) *frame {
	return c.plan(op, exprs, f)
}

// keeping adds an operator that leaves the columns, and so a Dataset's type, as they are.
func (f *frame) keeping(c *call, op logical.Op, exprs ...*expr.Expr) *frame {
	c.vague = nil
	return f.then(c, op, exprs...).of(f.rows)
}

func (f *frame) of(rows value.Type) *frame {
	if rows.Name != "Row" {
		f.rows = rows
	}
	return f
}

func (f *frame) selecting(c *call, columns ...*expr.Expr) *frame {
	return f.then(c, logical.Project{}, columns...)
}

// mapped passes the rows through the program's own code. With a nil schema the columns are learnt from use.
func (f *frame) mapped(c *call, op logical.MapPartitions, schema types.Schema) *frame {
	session := c.spark.Session()
	columns := session.Columns(schema)
	if schema == nil {
		columns = session.OpenColumns(c.Name)
	}
	return f.then(c, &op, columns...)
}

// unknown is what comes of a frame through something that is not modelled: the plan so far stands, and nothing is known of the rows.
func (f *frame) unknown(c *call, why *value.Gap) *frame {
	return f.unknownRows(c, nil, why)
}

func (f *frame) unknownRows(c *call, schema types.Schema, why *value.Gap) *frame {
	c.Note(why)
	return f.mapped(c, logical.MapPartitions{Name: "MapPartitions", Pipe: data.Unknowable(why)}, schema)
}

func (*frame) TypeName() string { return "DataFrame" }

func (f *frame) RowType() value.Type { return pick(f.rows.Name == "", value.Type{Name: "Row"}, f.rows) }

func (f *frame) Named(variable string) {
	if f.name == "" {
		f.name = variable
	}
}

func frameMethods() []method[*frame] {
	return slices.Concat(transformations(), actions(), inspections(), missingValueMethods(), statisticsMethods(), typedMethods())
}

func (f *frame) MemberNames() []string { return memberNames(f.front, frameMethods()) }

// Member takes any name that Python's DataFrame lacks for a column.
func (f *frame) Member(at *value.Call) Value {
	if found := memberAt(f.front, frameMethods(), f, at); found != nil || !f.front.python || strings.HasPrefix(at.Name, "__") {
		return found
	}
	c, names := f.front.newCall(at), fieldNames(f.Schema())
	if !f.IsOpen() && !slices.Contains(names, at.Name) {
		message := vocab.Say("frames.noAttribute", vocab.Code(at.Name))
		if meant := spelling.Nearest(at.Name, append(names, f.MemberNames()...)); meant != "" {
			message = vocab.Say("frames.noAttribute.near", vocab.Code(at.Name), vocab.Code(meant))
		} else if among(at.Name, "map flatMap mapPartitions reduceByKey getNumPartitions glom zipWithIndex saveAsTextFile") {
			message = vocab.Say("frames.noAttribute.rdd", vocab.Code(at.Name), vocab.Code("rdd."+at.Name))
		}
		c.raise(at.NameSpan, "AttributeError", message)
	}
	return c.do(func() Value { return c.columnOf(f.Column(c.named(at.Name))) })
}

// Print is the names and types of the columns. Scala gives only the first two.
func (f *frame) Print(*value.Call) string {
	parts := each(f.Schema(), func(field types.Field) string {
		return field.Name + ": " + pick(field.Type.Holds(types.Unknown) || !f.front.python && field.Type.Holds(types.Struct), value.Mark, field.Type.String())
	})
	if more := len(parts) - 2; more > 0 && !f.front.python {
		parts = []string{parts[0], parts[1] + " ... " + strconv.Itoa(more) + pick(more == 1, " more field", " more fields")}
	}
	return pick(f.front.python, "DataFrame[", "[") + strings.Join(parts, ", ") + pick(f.IsOpen(), value.Mark, "") + "]"
}

// item is df["name"], and in Python also df[0], df[condition] and df[list].
func item(c *call, f *frame) Value {
	switch key := c.args["colName"]; v := key.Value.(type) {
	case *column:
		return f.keeping(c, logical.Filter{}, v.Expr)
	case *value.Seq:
		return f.selecting(c, c.columns(key)...)
	case Int:
		return c.Language().Index(c.Span, c.list(each(f.Plan().Output(), func(e *expr.Expr) Value { return c.columnOf(e) })), v)
	case *Unknown:
		if !f.IsOpen() {
			return c.columnOf(unknownValue(key.Span, value.GapOf(key.Span, v)))
		}
	}
	return c.columnOf(f.Column(parser.ColumnName(c.args["colName"].Span, c.text("colName", ""))))
}

// ifClosed gives what is known of a frame's columns only if they all are.
func (f *frame) ifClosed(v Value) Value {
	if !f.IsOpen() {
		return v
	}
	return &Unknown{NotNone: true, Why: f.whyOpen()}
}

func (f *frame) whyOpen() *value.Gap {
	return &value.Gap{At: f.at, Message: vocab.Say("frames.openColumns")}
}

func inspections() []method[*frame] {
	return []method[*frame]{
		{"__getitem__/py apply/scala col/scala", "colName", item},
		{"colRegex", "colName", matchingColumns},
		{"columns", attribute, func(c *call, f *frame) Value { return f.ifClosed(c.list(each(fieldNames(f.Schema()), asValue))) }},
		{"schema", attribute, func(c *call, f *frame) Value { return f.ifClosed(c.typeOf(types.StructOf(f.Schema()))) }},
		{"dtypes", attribute, func(c *call, f *frame) Value {
			return f.ifClosed(c.list(each(f.Schema(), func(field types.Field) Value {
				t := &dataType{field.Type, c.Front}
				return value.NewTuple(Str(field.Name), t.spelled(pick(c.python, t.String(), t.Print(nil))))
			})))
		}},
		{"printSchema", "level?", printSchema},
		{"explain", "extended? mode?", explain},
		{"toString/scala", "", func(c *call, f *frame) Value { return c.Language().Text(c.Span, f) }},
		{"sparkSession sql_ctx/py sqlContext/scala", attribute, func(c *call, _ *frame) Value { return c.spark.SessionValue() }},
		{"isStreaming", attribute, func(*call, *frame) Value { return Bool(false) }},
		{"inputFiles isLocal asTable semanticHash sameSemantics pandas_api/py to_pandas_on_spark/py", "*rest **", unknownResult[*frame]},
		{"queryExecution/scala encoder/scala _jdf/py executionInfo/py plot/py", attribute, unknownResult[*frame]},
	}
}

func printSchema(c *call, f *frame) Value {
	schema := f.Schema()
	tree := schema.Tree(c.number("level", 0))
	if !types.StructOf(schema).Holds(types.Unknown) {
		return c.println(Str(tree))
	}
	return c.println(&Unknown{Why: f.whyOpen(), Sketch: strings.ReplaceAll(tree, ": unknown (", ": "+value.Mark+" (")})
}

func explain(c *call, f *frame) Value {
	mode := "simple"
	if _, isMode := c.args["extended"].Value.(Str); isMode {
		mode = c.text("extended", mode)
	} else if c.flag("extended", false) {
		mode = "extended"
	}
	return c.println(Str(f.Explain(strings.ToLower(c.text("mode", mode)))))
}

// println prints a text that may be unknown, and ends the line.
func (c *call) println(text Value) Value {
	if unknown, ok := text.(*Unknown); ok && unknown.Sketch != "" {
		text = &Unknown{Why: unknown.Why, Sketch: unknown.Sketch + "\n"}
	} else if !ok {
		text = text.(Str) + "\n"
	}
	c.Call.Print(c.Span, text)
	return value.None{}
}
