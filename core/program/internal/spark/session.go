package spark

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/rdd/pyspark"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The session and its DataFrames are modelled only as ways into RDDs and out of them.

func (h *Host) newSession() *object {
	query := value.Method(refuseQuery)
	session := &object{typeName: "SparkSession", active: []string{"stop", "close", "__exit__", "read", "range", "createDataFrame", "createDataset", "sql", "table"}}
	session.members = members{
		"sparkContext": h.context, "_sc": h.context, "version": sparkVersion,
		"stop": value.Method(h.context.stop), "close": value.Method(h.context.stop), "__exit__": value.Method(h.context.stop),
		"conf":            runtimeConf{h},
		"read":            &reader{host: h},
		"range":           h.function("range", "start, end=None, step=1, numPartitions=None", sessionRange),
		"createDataFrame": h.function("createDataFrame", "data, schema=None, samplingRatio=None, verifySchema=True", createDataFrame),
		"createDataset":   h.function("createDataset", "data", createDataFrame),
		"sql":             query, "table": query, "readStream": query,
	}
	return session
}

func refuseQuery(c *value.Call) value.Value {
	c.Fail(vocab.Say("operators.dataFrameQuery", vocab.Code(c.Name)))
	return nil
}

func sessionRange(c *call) value.Value {
	slices, count := c.sc.DefaultParallelism(), rdd.FromParallelism
	if c.has("numPartitions") {
		slices, count = c.count("numPartitions"), rdd.FromArgument
	}
	return &frame{host: c.host, plan: c.sc.RangeFrame(slices, count), rows: sliced(c.numberRange(), slices, unbatched)}
}

func createDataFrame(c *call) value.Value {
	given := c.args["data"]
	d, isRDD := given.Value.(*dataset)
	switch {
	case c.host.python && isRDD:
		return c.pythonFrame(d)
	case c.host.python:
		return c.typedFrame(c.shipped(given))
	case !isRDD:
		return refuseQuery(c.Call) // Scala keeps a local collection in the plan, with no RDD
	case c.has("schema"):
		return &frame{host: c.host, plan: d.jvm.RowFrame(), rows: d.rows}
	}
	return &frame{host: c.host, plan: d.jvm.ObjectFrame(), rows: d.rows}
}

func scalaToDF(c *call) value.Value {
	return &frame{host: c.host, plan: c.self.jvm.ObjectFrame(), rows: c.self.rows}
}

func pythonToDF(c *call) value.Value { return c.pythonFrame(c.self) }

// pythonFrame looks at the first row, unless the schema has the types and not just the names.
func (c *call) pythonFrame(d *dataset) value.Value {
	_, namesOnly := c.args["schema"].Value.(*value.Seq)
	if namesOnly || !c.has("schema") {
		d.py.Take(rdd.ForSchema, 1, c.rowsToTake(d.rows.in, d.nearest().NumPartitions))
	}
	return c.typedFrame(d)
}

func (c *call) typedFrame(d *dataset) value.Value {
	d.used = true
	return &frame{host: c.host, plan: d.py.Pipe(false, data.Unchanged).Unpickled().Map("map").RowFrame(), rows: d.rows}
}

// A reader is spark.read. Each option gives a new one, so the session's own stays blank.
type reader struct {
	host    *Host
	options conf // by lower-case name, with "format" and "schema" among them
	// tuned is set once any option is given, which may change the rows.
	tuned bool
}

func (*reader) TypeName() string { return "DataFrameReader" }

func (r *reader) Member(c *value.Call) value.Value {
	switch c.Name {
	case "option", "options", "format", "schema":
		return value.Method(func(c *value.Call) value.Value { return r.with(c) })
	case "text", "textFile", "csv", "json", "load":
		return value.Method(r.load)
	}
	return refuseQuery(c)
}

// with adds what a call sets: its key and value, its named arguments, or the option that it is named for.
func (r *reader) with(c *value.Call) *reader {
	var given conf
	if strings.HasPrefix(c.Name, "option") {
		given.setFrom(c)
	} else if len(c.Args) > 0 {
		given.set(c.Name, c.Args[0])
	}
	for _, arg := range c.Args {
		given.set(arg.Name, arg)
	}
	next := &reader{host: r.host, tuned: r.tuned || strings.HasPrefix(c.Name, "option")}
	next.options.merge(&r.options)
	for _, key := range []string{"format", "schema", "inferSchema"} {
		for _, spelling := range []string{key, strings.ToLower(key)} {
			if setting, ok := given.settings[spelling]; ok && setting.Value != (value.None{}) {
				next.options.set(key, setting)
			}
		}
	}
	return next
}

func (r *reader) load(at *value.Call) value.Value {
	options := r.with(at).options
	format := at.Name
	if format == "load" {
		format = options.text(at, "format", "csv")
	}
	path, given := at.Arg(0, "path")
	if _, isRDD := path.Value.(*dataset); !given || isRDD {
		return refuseQuery(at)
	}
	_, hasSchema := options.settings["schema"]
	c := &call{Call: at, host: r.host, sc: r.host.sc, args: map[string]value.Arg{"path": path}}
	c.operator = &Operator{Name: at.Name, build: func(c *call) value.Value {
		if format == "text" || format == "textFile" {
			if lines := c.textFrame(format == "text"); lines != nil && !r.tuned && len(at.Args) == 1 {
				return lines
			}
		}
		name, splits := c.path(), c.assumeSplits(1, splitFiles)
		switch isCSV := strings.HasSuffix(format, "csv"); {
		case format == "text" || format == "textFile" || hasSchema && (isCSV || format == "json"):
			return &frame{host: c.host, plan: c.sc.FileFrame(name, splits)}
		case isCSV:
			infer := strings.EqualFold(options.text(at, "inferSchema", "true"), "true")
			return &frame{host: c.host, plan: c.sc.CSVFrame(name, splits, infer)}
		case format == "json":
			return &frame{host: c.host, plan: c.sc.JSONFrame(name, splits)}
		}
		return refuseQuery(at)
	}}
	return c.run(at.Span.End)
}

// A frame is a DataFrame with no query on it.
type frame struct {
	host *Host
	plan *rdd.Frame
	rows rows
	// lines, if set, gives the rows of each partition.
	lines func(p data.Part) data.Rows
	rdd   *dataset // once asked for
}

func (*frame) TypeName() string { return "DataFrame" }

func (*frame) Inert(member string) bool {
	switch member {
	case "printSchema", "schema", "columns", "dtypes", "explain", "createOrReplaceTempView", "createTempView", "registerTempTable":
		return true
	}
	return false
}

func (f *frame) Member(at *value.Call) value.Value {
	switch at.Name {
	case "rdd":
		c := &call{Call: at, host: f.host, sc: f.host.sc, operator: &Operator{Name: at.Name, build: f.toRDD}}
		return c.run(at.NameSpan.End)
	case "collect":
		return f.host.function(at.Name, "", ran(func(*call) { f.plan.Collect() }))
	case "show":
		return f.host.function(at.Name, "*options, n=20, numRows=20, truncate=true, vertical=false", ran(f.show))
	}
	if f.Inert(at.Name) {
		return &value.Unknown{}
	}
	return refuseQuery(at)
}

func (f *frame) toRDD(c *call) value.Value {
	if f.rdd != nil {
		return f.rdd
	}
	if f.host.python {
		f.rdd = c.python(pyspark.OfRows(f.plan.PickledRDD()))
	} else {
		f.rdd = c.scala(f.plan.ScalaRDD())
	}
	if f.rdd.rows = f.rows; f.lines != nil {
		f.rdd.built().Knows(f.lines)
	}
	return f.rdd
}

func (f *frame) show(c *call) {
	shown := 20
	for _, arg := range c.written {
		if n, ok := arg.Value.(value.Int); ok && arg.Name != "truncate" {
			shown = int(min(max(n, 0), 1<<30))
			break
		}
	}
	formatted := f.plan.Formatted()
	formatted.Take(shown+1, c.rowsToTake(f.rows.in, formatted.NumPartitions)) // one more, to say whether there are more
	c.Print(c.Span, &value.Unknown{Why: formatted.Gap()})
}
