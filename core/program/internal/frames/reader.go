package frames

import (
	"cmp"
	"maps"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A storage is what a reader or a writer has been told of its files.
type storage struct {
	format string
	// options are under keys in lower case.
	options map[string]string
}

// optionText is the value of an option. If it is unknown it is assumed.
func (c *call) optionText(arg value.Arg) string {
	switch v := arg.Value.(type) {
	case Str, *Unknown:
		return c.textOf(arg)
	case Bool:
		return pick(bool(v), "true", "false")
	}
	return c.spelled(arg.Value)
}

// forRows are the options that bear on a plan or its rows. Any other, such as a password, need not be known.
const forRows = "header inferschema sep delimiter multiline mode path dbtable query numpartitions"

func (s *storage) set(c *call, key string, arg value.Arg) {
	if s.options == nil {
		s.options = map[string]string{}
	}
	switch key = strings.ToLower(key); {
	case isAbsent(arg):
	case key == "path" || key == "dbtable":
		s.options[key] = c.pathOf(arg)
	case value.IsUnknown(arg.Value) && !among(key, forRows):
		s.options[key] = c.Label(arg)
	default:
		s.options[key] = c.optionText(arg)
	}
}

// setAll takes the options that came by name, and any in maps or pairs.
func (s *storage) setAll(c *call, maps ...value.Arg) {
	keys, values, _ := c.entries(maps...)
	for i, key := range keys {
		s.set(c, c.Label(key), values[i])
	}
	for _, arg := range c.options {
		s.set(c, arg.Name, arg)
	}
}

// pathOf is a path, or else the code that gives it, which then names a table that is not here.
func (c *call) pathOf(arg value.Arg) string {
	switch arg.Value.(type) {
	case Str, *Unknown:
		return c.Label(arg)
	}
	return c.spelled(arg.Value)
}

// optionMethods are those that a reader and a writer share.
func optionMethods[T Value](of func(T) *storage) []method[T] {
	return []method[T]{
		{"format using", "source|provider", func(c *call, self T) Value {
			of(self).format = formatNamed(c, c.args["source"])
			return self
		}},
		{"option tableProperty", "key value", func(c *call, self T) Value {
			of(self).set(c, c.Label(c.args["key"]), c.args["value"])
			return self
		}},
		{"options", "*maps **", func(c *call, self T) Value {
			of(self).setAll(c, c.rest...)
			return self
		}},
	}
}

// formatNamed also knows the long names, such as com.databricks.spark.csv.
func formatNamed(c *call, arg value.Arg) string {
	if unknown, ok := arg.Value.(*Unknown); ok {
		unknown.Guess = Str("parquet")
	}
	name := strings.ToLower(c.textOf(arg))
	if last := name[strings.LastIndex(name, ".")+1:]; among(last, "csv json parquet") {
		return last
	}
	return name
}

// chosen is the format that a method is named for, or else the one that was set.
func (s *storage) chosen(c *call) string {
	if given, stated := c.arg("format"); stated {
		return formatNamed(c, given)
	} else if among(c.Name, "csv json parquet orc text xml jdbc") {
		return c.Name
	}
	return cmp.Or(s.format, "parquet")
}

// A reader is spark.read.
type reader struct {
	storage
	front  *Front
	schema types.Schema
}

func (*reader) TypeName() string              { return "DataFrameReader" }
func (r *reader) MemberNames() []string       { return memberNames(r.front, readerMethods()) }
func (r *reader) Member(at *value.Call) Value { return memberAt(r.front, readerMethods(), r, at) }

func readerMethods() []method[*reader] {
	return append(optionMethods(func(r *reader) *storage { return &r.storage }), []method[*reader]{
		{"schema", "schema", func(c *call, r *reader) Value {
			r.schema = c.dataType(c.args["schema"]).Fields
			return r
		}},
		{"load/py", "path? format? schema? **", load},
		{"csv/py json/py xml/py", "path schema? sep? **", load},
		{"load/scala csv/scala json/scala xml/scala parquet orc text", "*path|paths **", load},
		{"textFile/scala", "*path", func(c *call, r *reader) Value {
			r.format = "text"
			return load(c, r).(*frame).of(value.Type{Name: "String"})
		}},
		{"jdbc", "url table *rest **", func(c *call, r *reader) Value {
			r.set(c, "dbtable", c.args["table"])
			c.rest = nil
			return load(c, r)
		}},
		{"table", "tableName", func(c *call, _ *reader) Value { return c.table(c.args["tableName"]) }},
	}...)
}

func load(c *call, r *reader) Value {
	if given, stated := c.arg("schema"); stated {
		r.schema = c.dataType(given).Fields
	}
	if given, stated := c.arg("sep"); stated {
		r.set(c, "sep", given)
	}
	r.setAll(c)
	sources := append(c.listed("path"), c.spread(c.rest...)...)
	if len(sources) == 1 && among(sources[0].Value.TypeName(), "RDD DataFrame") {
		return r.parseLines(c, sources[0])
	}
	reading := sql.Reading{Format: r.chosen(c), Paths: each(sources, c.pathOf), Options: maps.Clone(r.options), Schema: r.schema}
	if len(sources) == 0 {
		reading.Paths = []string{cmp.Or(r.options["path"], r.options["dbtable"], r.options["table"], r.options["collection"], reading.Format)}
	}
	for _, source := range sources {
		if value.IsUnknown(source.Value) {
			reading.Gap = &value.Gap{At: source.Span, Message: vocab.Say("rows.unknownPath", vocab.Code(c.pathOf(source)))}
		}
	}
	return c.frameOf(c.spark.Session().Read(reading))
}

// parseLines stands for reading CSV or JSON from an RDD or a Dataset of strings.
func (r *reader) parseLines(c *call, lines value.Arg) Value {
	c.Warn(c.NameSpan, vocab.Say("frames.notModelled", vocab.Code(c.Name+"("+c.Source(lines.Span)+")")))
	if f, ok := lines.Value.(*frame); ok {
		return f.unknownRows(c, r.schema, c.notModelled())
	}
	return c.frameOf(c.spark.Session().FromRDD(r.schema, c.spark.Unwrap(lines.Value, data.Unknowable(c.notModelled()), true)))
}
