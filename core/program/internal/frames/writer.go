package frames

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A writer is df.write, or df.writeTo with its table.
type writer struct {
	storage
	frame *frame
	table []string
	mode  string

	partitionBy, bucketBy []string
	buckets               int
}

func (*writer) TypeName() string              { return "DataFrameWriter" }
func (w *writer) MemberNames() []string       { return memberNames(w.frame.front, writerMethods()) }
func (w *writer) Member(at *value.Call) Value { return memberAt(w.frame.front, writerMethods(), w, at) }

var saveModes = map[string]string{
	"overwrite": "overwrite", "append": "append", "ignore": "ignore", "error": "error", "errorifexists": "error", "default": "error",
}

func writerMethods() []method[*writer] {
	return append(optionMethods(func(w *writer) *storage { return &w.storage }), []method[*writer]{
		{"mode", "mode|saveMode", func(c *call, w *writer) Value { return w.configured(c) }},
		{"partitionBy partitionedBy", "*cols", func(c *call, w *writer) Value {
			w.partitionBy = c.columnNames(c.rest)
			return w
		}},
		{"bucketBy", "numBuckets *col|cols", func(c *call, w *writer) Value {
			w.buckets, w.bucketBy = c.partitions(c.args["numBuckets"]), c.columnNames(c.rest)
			return w
		}},
		{"sortBy clusterBy", "*col|cols", itself[*writer]},
		{"save", "path? format? mode? partitionBy? **", save},
		{"csv json text xml", "path mode? **", save},
		{"parquet orc", "path mode? partitionBy? **", save},
		{"jdbc", "url table modeOrProperties|mode? properties? **", func(c *call, w *writer) Value {
			if c.python && c.has("modeOrProperties") {
				c.args["mode"] = c.args["modeOrProperties"]
			}
			w.set(c, "dbtable", c.args["table"])
			return save(c, w)
		}},
		{"saveAsTable", "name|tableName format? mode? partitionBy? **", func(c *call, w *writer) Value {
			w.table = c.tableName(c.args["name"])
			return save(c, w)
		}},
		{"insertInto", "tableName overwrite?", func(c *call, w *writer) Value {
			w.table, w.mode = c.tableName(c.args["tableName"]), pick(c.flag("overwrite", w.mode == "overwrite"), "overwrite", "append")
			return save(c, w)
		}},
		{"append create replace createOrReplace overwrite overwritePartitions", "condition?", func(c *call, w *writer) Value {
			w.mode = pick(c.Name == "append", "append", pick(c.Name == "create", "error", "overwrite"))
			return save(c, w)
		}},
	}...)
}

// columnNames leaves out those that are not known.
func (c *call) columnNames(args []value.Arg) (names []string) {
	for _, e := range c.columns(args...) {
		if _, unknown := e.Op.(expr.Literal); !unknown {
			names = append(names, functions.Name(e))
		}
	}
	return names
}

// configured takes the settings among a call's arguments.
func (w *writer) configured(c *call) *writer {
	if given, stated := c.arg("mode"); stated {
		if unknown, ok := given.Value.(*Unknown); ok {
			unknown.Guess = Str("overwrite")
		}
		name := c.textOf(given)
		if w.mode = saveModes[strings.ToLower(name)]; w.mode == "" {
			c.raise(given.Span, "IllegalArgumentException", vocab.Say("frames.saveMode", vocab.Code(name)))
		}
	}
	if c.has("partitionBy") {
		w.partitionBy = c.columnNames(c.listed("partitionBy"))
	}
	if given, stated := c.arg("path"); stated {
		w.set(c, "path", given)
	}
	w.setAll(c)
	return w
}

func save(c *call, w *writer) Value {
	c.acted = true
	w.configured(c)
	w.frame.Write(sql.Writing{
		Format: w.chosen(c), Path: w.options["path"], Options: w.options, Table: w.table, Mode: w.mode, ByPosition: c.Name == "insertInto",
		PartitionBy: w.partitionBy, BucketBy: w.bucketBy, Buckets: w.buckets,
	})
	return nil
}
