package frames

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/show"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func actions() []method[*frame] {
	table := []method[*frame]{
		{"show", "n|numRows? truncate? vertical?", showRows},
		{"display/py", "*rest **", func(c *call, f *frame) Value { return f.display(c) }},
		{"collect collectAsList/scala", "", func(c *call, f *frame) Value { return f.values(c, f.Collect()) }},
		{"take takeAsList/scala", "num|n", func(c *call, f *frame) Value { return f.values(c, f.Take(c.number("num", 10))) }},
		{"tail", "num|n", func(c *call, f *frame) Value { return f.values(c, f.Tail(c.number("num", 10))) }},
		{"head first", "n?", head},
		{"count", "", func(c *call, f *frame) Value {
			count, gap := f.Count()
			return known(c.long(count), gap)
		}},
		{"isEmpty", "", func(_ *call, f *frame) Value {
			empty, gap := f.IsEmpty()
			return known(Bool(empty), gap)
		}},
		{"toPandas/py toArrow/py", "", toPandas},
		{"rdd", attribute, func(c *call, f *frame) Value { return f.asRDD(c) }},
		{"toJSON", "use_unicode?", toJSON},
		{"toLocalIterator", "prefetchPartitions?", func(c *call, f *frame) Value { return c.Invoke(c.at(), f.asRDD(c), c.Name) }},
		{"foreach foreachPartition reduce/scala", "f|func", onRDD},
		{"checkpoint localCheckpoint", "eager? storageLevel?", func(c *call, f *frame) Value {
			return c.frameOf(f.Checkpoint(c.flag("eager", true), c.Name == "localCheckpoint")).of(f.rows)
		}},
	}
	for i, m := range table {
		table[i].run = func(c *call, f *frame) Value {
			c.acted = true
			return m.run(c, f)
		}
	}
	return append(table, storageMethods()...)
}

// known is the result of an action, or else an unknown that says why not.
func known(v Value, gap *value.Gap) Value {
	if gap != nil {
		return &Unknown{Why: gap, NotNone: true, Type: value.Type{Name: v.TypeName()}}
	}
	return v
}

// values gives rows to the program, in a list.
func (f *frame) values(c *call, rows data.Partition) Value {
	if rows.Gap != nil || len(rows.Rows) > c.Limits().Items {
		return &Unknown{Why: pick(rows.Gap == nil, c.TooLarge(c.Span).Why, rows.Gap), NotNone: true}
	}
	c.Allow(len(rows.Rows))
	return c.list(each(rows.Rows, f.decoder(c)))
}

func head(c *call, f *frame) Value {
	rows := f.values(c, f.Take(c.number("n", 1)))
	list, isKnown := rows.(*value.Seq)
	switch {
	case c.has("n") || !isKnown:
		return rows
	case len(list.Items) > 0:
		return list.Items[0]
	case !c.python:
		c.raise(c.Span, "NoSuchElementException", vocab.Say("frames.noRows"))
	}
	return nil
}

func showRows(c *call, f *frame) Value {
	if first, ok := c.args["n"]; ok && first.Value.TypeName() == "Boolean" && !c.python { // as in show(false)
		c.args["truncate"] = first
		delete(c.args, "n")
	}
	options := show.Options{Rows: c.number("n", 20), Vertical: c.flag("vertical", false)}
	if width, isWidth := c.args["truncate"].Value.(Int); isWidth {
		options.Truncate = int(min(width, 1<<30))
	} else if c.flag("truncate", true) {
		options.Truncate = 20
	}
	return f.show(c, options)
}

func (f *frame) show(c *call, options show.Options) Value {
	options.Unknown = value.Mark
	text, gap := f.Show(options)
	return f.printTable(c, text, gap)
}

func (f *frame) printTable(c *call, text string, gap *value.Gap) Value {
	if gap == nil && f.IsOpen() {
		text, gap = "", f.whyOpen()
	}
	if gap != nil {
		return c.println(&Unknown{Why: gap, Sketch: text})
	}
	return c.println(Str(text))
}

// notebookRows is how many rows a notebook asks for.
const notebookRows = 1000

// display prints as show does, what a notebook would draw.
func (f *frame) display(c *call) Value {
	c.acted = true
	c.Note(&value.Gap{At: c.NameSpan, Message: vocab.Say("frames.display", vocab.Number(notebookRows))})
	return f.show(c, show.Options{Rows: notebookRows})
}

func notebookFunctions() []method[*Front] {
	return []method[*Front]{{"display", "what *rest **", func(c *call, _ *Front) Value {
		if f, ok := c.args["what"].Value.(*frame); ok {
			return f.display(c)
		}
		return c.println(&Unknown{Why: c.notModelled()})
	}}}
}

func (f *frame) decoding(c *call) data.Pipe {
	decode := f.decoder(c)
	if f.IsOpen() {
		return data.Unknowable(f.whyOpen())
	}
	return data.Each(func(_ data.Part, row data.Row) data.Row { return decode(row) })
}

func (f *frame) asRDD(c *call) Value {
	if f.rdd == nil {
		f.rdd = c.spark.Wrap(f.RDD(!c.python), f.decoding(c))
	}
	return f.rdd
}

// onRDD runs the action of the same name on the frame's RDD. In Scala that is still part of a query.
func onRDD(c *call, f *frame) (result Value) {
	run := func(rows Value) { result = c.Invoke(c.at(), rows, c.Name, c.args["f"].Value) }
	if c.python {
		run(f.asRDD(c))
	} else {
		f.as(c, f.rows).With(func(rows *rdd.RDD) { run(c.spark.Wrap(rows, f.decoding(c))) })
	}
	return result
}

// toJSON is an RDD in Python, and a Dataset in Scala.
func toJSON(c *call, f *frame) Value {
	lines := f.selecting(c, c.alias(c.apply("to_json", c.apply("struct", c.star())), "value")).of(value.Type{Name: "String"})
	if c.python {
		return lines.asRDD(c)
	}
	return lines
}

// decoder gives each row as the program's value: a Row, or what a Dataset holds.
func (f *frame) decoder(c *call) func(data.Row) Value {
	schema, flat := f.Schema(), f.isFlat(c)
	return func(row data.Row) Value {
		cells := row.(*types.Row).Values
		if c.Spend(1); flat {
			return c.valueOf(cells[0], schema[0].Type, f.rows)
		}
		return c.record(cells, schema, f.rows)
	}
}
