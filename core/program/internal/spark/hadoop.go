package spark

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is the sources that go through Hadoop's input formats, and the objects of Hadoop's that a program meets.

// A hadoopConf is a Configuration.
type hadoopConf struct{ conf }

func (*hadoopConf) TypeName() string  { return "Configuration" }
func (*hadoopConf) Inert(string) bool { return true }

func (f *hadoopConf) Member(c *value.Call) value.Value {
	if !strings.HasPrefix(c.Name, "set") {
		return &value.Unknown{}
	}
	return value.Method(func(c *value.Call) value.Value {
		if key := keyOf(c); key == delimiterKey || changesSplits(key) || changesOutput(key) {
			c.Touch()
			f.setFrom(c)
		}
		return value.None{}
	})
}

const (
	delimiterKey = "textinputformat.record.delimiter"
	inputKey     = "mapreduce.input.fileinputformat.inputdir"
	outputKey    = "mapreduce.output.fileoutputformat.outputdir"
)

func changesSplits(key string) bool {
	return key != inputKey && startsWithAny(key, `mapreduce.input. mapred.min.split. mapred.max.split. mapred.input. key.value.separator fs.local.block.size`)
}

func startsWithAny(key, starts string) bool {
	return slices.ContainsFunc(strings.Fields(starts), func(start string) bool { return strings.HasPrefix(key, start) })
}

func newHadoopConf(c *value.Call) value.Value {
	if other, ok := c.Value(0, "").(*hadoopConf); ok {
		return &hadoopConf{*other.clone()}
	}
	return &hadoopConf{}
}

// hadoopSettings are those that a call reads or writes with: the context's, and over them any that it is given.
func (c *call) hadoopSettings() *conf {
	all := &conf{}
	for key, setting := range c.host.context.conf.settings {
		if own, isHadoops := strings.CutPrefix(key, "spark.hadoop."); isHadoops {
			all.set(own, setting)
		}
	}
	all.merge(&c.host.hadoop.conf)
	for _, arg := range c.written {
		switch given := value.Current(arg.Value).(type) {
		case *hadoopConf:
			all.merge(&given.conf)
		case *value.Map:
			all.setFrom(&value.Call{Runtime: c.Runtime, Args: []value.Arg{{Value: given, Span: arg.Span}}})
		}
	}
	return all
}

// delimiter is what ends a record, or empty for any end of a line. The gap is set if a setting is not followed.
func (c *call) delimiter() (string, *data.Gap) {
	all := c.hadoopSettings().settings
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if _, known := all[key].Value.(value.Str); changesSplits(key) || key == delimiterKey && !known {
			message := vocab.Say("settings.notModelled", vocab.Code(key), vocab.Say("settings.family.splits"))
			c.host.remark(settings.Remark{At: all[key].Span, Message: message})
			return "", &data.Gap{At: all[key].Span, Message: message}
		}
	}
	text, _ := all[delimiterKey].Value.(value.Str)
	return string(text), nil
}

// A fileSplit is one partition's part of a file.
type fileSplit struct {
	data.Split
	path string // as Spark shows it
}

func (*fileSplit) TypeName() string  { return "FileSplit" }
func (*fileSplit) Inert(string) bool { return true }

func (s *fileSplit) Member(c *value.Call) value.Value {
	switch c.Name {
	case "getPath":
		return returns(hadoopPath(s.path))
	case "getStart":
		return returns(value.Long(s.Start))
	case "getLength":
		return returns(value.Long(s.End - s.Start))
	}
	return &value.Unknown{}
}

type hadoopPath string

func (hadoopPath) TypeName() string           { return "Path" }
func (hadoopPath) Inert(string) bool          { return true }
func (p hadoopPath) Print(*value.Call) string { return string(p) }

func (p hadoopPath) Member(c *value.Call) value.Value {
	switch c.Name {
	case "getName":
		return returns(value.Str(path.Base(string(p))))
	case "getParent":
		return returns(hadoopPath(path.Dir(string(p))))
	case "toString":
		return returns(value.Str(p))
	}
	return &value.Unknown{}
}

// records makes a source of each record's offset and text. Hadoop aims at so many splits of equal
// size over all the files, but never joins two files. Spark leaves out the splits that are empty.
func (c *call) records(class, operator string, aim int) *rdd.RDD {
	files, gap := c.open(unpacked)
	delimiter, unfollowed := c.delimiter()
	if gap = cmp.Or(gap, unfollowed); gap != nil {
		return c.unread(class, operator, aim, splitFiles, gap)
	}
	var total int64
	for _, f := range files {
		total += f.Size
	}
	var splits []*fileSplit
	for _, f := range files {
		pieces := []data.Split{{Text: f.text, End: len(f.text)}}
		if f.Size == 0 {
			continue
		} else if !unsplittable(f.Path) {
			pieces = data.Splits(f.text, total/int64(aim))
		}
		for _, piece := range pieces {
			piece.Delimiter = delimiter
			splits = append(splits, &fileSplit{piece, c.host.urlOf(f.Path)})
		}
	}
	source := c.sc.File(class, operator, c.path(), len(splits)).Holds(func(p data.Part) data.Rows {
		return func(yield func(data.Row) bool) {
			splits[p.Index].Lines(func(offset int, line string) bool {
				p.Allow(len(line) / value.BytesPerRow)
				return yield(p.Tuple(p.Long(int64(offset)), value.Str(line)))
			})
		}
	})
	c.host.splits[source] = splits
	source.Source.Size = func(partition int) data.Amount { return splits[partition].Amount() }
	return source
}

func textFile(c *call) *rdd.RDD {
	return c.records("HadoopRDD", "hadoopFile", c.minPartitions()).Map("map").Does(data.Values)
}

func hadoopFile(c *call) *rdd.RDD {
	c.lastAs("minPartitions", func(arg value.Arg) bool { return !strings.HasPrefix(c.Source(arg.Span), "classOf") })
	return c.formatted("HadoopRDD", c.minPartitions())
}

func newAPIHadoopFile(c *call) *rdd.RDD { return c.formatted("NewHadoopRDD", 1) }

// formatted reads through the input format that the call names. Scala's rows are Writables, and PySpark's plain values.
func (c *call) formatted(class string, aim int) *rdd.RDD {
	var source *rdd.RDD
	switch c.inputFormat() {
	case "TextInputFormat":
		source = c.records(class, c.Name, aim)
	case "KeyValueTextInputFormat":
		source = c.records(class, c.Name, aim).Does(data.Each(func(p data.Part, record data.Row) data.Row {
			key, rest, _ := strings.Cut(string(p.Field(record, 1).(value.Str)), "\t")
			return p.Tuple(value.Str(key), value.Str(rest))
		}))
	case "SequenceFileInputFormat":
		source = c.readBack(c.sc.File(class, c.Name, c.path(), c.assumeSplits(aim, splitFiles))).Does(data.Each(c.writable))
	default:
		return c.unread(class, c.Name, aim, splitFiles, notComputedGap(c))
	}
	if c.host.python || c.Name == "sequenceFile" && len(c.rest) == 0 || source.Gap() != nil {
		return source
	}
	return source.Does(c.inWritables(source))
}

// inputFormat is the simple name of the class that reads the files, or empty if anything about the reading is not known.
func (c *call) inputFormat() string {
	var name string
	switch last := len(c.rest) - 1; {
	case c.hasUnknownOptions():
		return ""
	case c.Name == "sequenceFile":
		return "SequenceFileInputFormat"
	case c.host.python:
		name = c.Label(c.args["inputFormatClass"])
	case last >= 0 && value.IsUnknown(c.rest[last].Value) && !strings.HasPrefix(c.Source(c.rest[last].Span), "classOf"):
		return ""
	case last >= 0:
		name = c.Source(c.rest[0].Span)
	case len(c.TypeArgs) == 3:
		name = c.TypeArgs[2]
	}
	return simpleName(name)
}

func (c *call) hasUnknownOptions() bool {
	return c.has("keyConverter") || c.has("valueConverter") || value.IsUnknown(c.args["conf"].Value)
}

// simpleName is a class's name, however it is written, without its package and type arguments.
func simpleName(written string) string {
	name, _, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(written, "classOf["), "]"), "[")
	return strings.TrimPrefix(name[strings.LastIndex(name, ".")+1:], "New") // as an import renames the newer class
}

// writable gives up on a saved row that is more than a pair of plain values, which a sequence file would change.
func (c *call) writable(p data.Part, row data.Row) data.Row {
	key, v := p.Split(row)
	for _, part := range []data.Row{key, v} {
		if _, isText := part.(value.Str); !isText && scalarTypes[part.TypeName()] == "" && part.TypeName() != "Long" && part.TypeName() != "Float" {
			p.GiveUp(notComputedGap(c))
		}
	}
	return row
}

// scalaSequenceFile converts Hadoop's Writables, unless the program names their classes.
func scalaSequenceFile(c *call) *rdd.RDD {
	source := hadoopFile(c)
	if len(c.rest) > 0 {
		return source
	}
	return source.Map("map").Does(data.Unchanged)
}

// A box is a Writable. A reader fills the same two for every record, so a row that is kept changes.
type box struct {
	call    *call
	content value.Value
}

func (c *call) inWritables(source *rdd.RDD) data.Pipe {
	return func(p data.Part, pairs data.Rows) data.Rows {
		return func(yield func(data.Row) bool) {
			key, v := &box{call: c}, &box{call: c}
			for pair := range pairs {
				if key.content, v.content = p.Split(pair); !yield(p.Tuple(key, v)) {
					return
				}
			}
			// At the end of a file the reader has tried one more line.
			if _, isLine := key.content.(value.Long); isLine && c.host.splits[source] != nil {
				if split := c.host.splits[source][p.Index]; split.End == len(split.Text) {
					key.content, v.content = value.Long(split.End), value.Str("")
				}
			}
		}
	}
}

func (b *box) TypeName() string {
	return pick(b.content.TypeName() == "String", "Text", b.content.TypeName()+"Writable")
}

func (*box) Inert(string) bool { return true }

func (b *box) Print(c *value.Call) string { return stdlib.Sketch(c.Language().Text(c.Span, b.content)) }

func (b *box) Member(c *value.Call) value.Value {
	switch c.Name {
	case "get":
		return returns(b.content)
	case "toString":
		return returns(c.Language().Text(c.Span, b.content))
	}
	return &value.Unknown{}
}

func (b *box) Copy(func(value.Value) value.Value) value.Value {
	b.call.GiveUp(&data.Gap{At: b.call.NameSpan, Message: vocab.Say("rows.writable", vocab.Code(b.TypeName()))})
	return nil
}

// withInputSplit is the one method that only Hadoop's own RDDs have.
func withInputSplit(c *call) *rdd.RDD {
	source, f := c.self.jvm, c.function("f")
	class := strings.TrimSuffix(source.Class, "RDD") + "MapPartitionsWithSplitRDD"
	return source.Derive(class, c.Name, c.flag("preservesPartitioning")).Does(func(p data.Part, rows data.Rows) data.Rows {
		splits := c.host.splits[source]
		if splits == nil {
			p.GiveUp(notComputedGap(c))
		}
		return p.Items(p.Use(f)(splits[p.Index], p.Iterator(rows)))
	})
}
