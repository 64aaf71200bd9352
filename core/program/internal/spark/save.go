package spark

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is the actions that write a folder.

// A fileFormat says what can be read back from a saved folder.
type fileFormat int

const (
	textFormat    fileFormat = iota // its lines
	binaryFormat                    // its rows, by the source of the same format
	foreignFormat                   // nothing
)

// A writer runs the job of a save, whose tasks end in the pipe.
type writer func(c *call, last data.Pipe) []data.Partition

func saving(format fileFormat, write writer) builder {
	return func(c *call) value.Value { return c.save(format, write, data.Copies) }
}

// savingPairs writes through the output format that the call names.
func savingPairs(write writer) builder {
	return func(c *call) value.Value {
		switch c.outputFormat() {
		case "TextOutputFormat":
			return c.save(textFormat, write, c.tabbed)
		case "SequenceFileOutputFormat":
			return c.save(binaryFormat, write, data.Copies)
		}
		return c.save(foreignFormat, write, data.Drain)
	}
}

func (c *call) save(format fileFormat, write writer, last data.Pipe) value.Value {
	d, name := c.host.disk, data.CleanPath(c.path())
	_, named := c.pathArg().Value.(value.Str)
	_, written := d.folders[name]
	if _, exists := d.Stat(name); named && (exists && !d.savesOverGiven || written) && !d.mayHaveDeleted && !c.overwrites() {
		c.host.throw(c.NameSpan, "FileAlreadyExistsException", "Py4JJavaError", vocab.Say("operators.folderExists", vocab.Code(name)))
	}
	folder := savedFolder{parts: write(c, last), binary: format == binaryFormat}
	maps.DeleteFunc(d.saved, func(file, _ string) bool { return path.Dir(file) == name })
	if folder.gap = data.Gather(folder.parts).Gap; format != textFormat || c.changesBytes() {
		folder.gap = cmp.Or(folder.gap, &data.Gap{At: c.NameSpan, Message: vocab.Say("rows.notText", vocab.Code(name))})
	}
	if d.folders[name] = folder; folder.gap == nil {
		d.writeParts(name, pick(strings.Contains(c.Name, "NewAPI"), "part-r-", "part-"), folder.parts)
	}
	return value.None{}
}

func (c *call) overwrites() bool {
	return strings.EqualFold(c.host.context.conf.text(c.Call, "spark.hadoop.validateOutputSpecs", "true"), "false")
}

// changesBytes reports whether a codec or one of Hadoop's settings bears on the text that is written.
func (c *call) changesBytes() bool {
	return c.has("codec") || c.has("compressionCodecClass") || slices.ContainsFunc(slices.Collect(maps.Keys(c.hadoopSettings().settings)), changesOutput)
}

func changesOutput(key string) bool {
	return startsWithAny(key, `mapreduce.output.fileoutputformat.compress mapred.output.compress mapreduce.output.basename
		mapreduce.output.textoutputformat. mapred.textoutputformat.`)
}

// outputFormat is the simple name of the class that writes the files, or empty if anything about the writing is not known.
func (c *call) outputFormat() string {
	switch {
	case c.hasUnknownOptions():
		return ""
	case c.has("outputFormatClass"):
		return simpleName(c.Label(c.args["outputFormatClass"]))
	case c.host.python:
		key := pick(strings.Contains(c.Name, "NewAPI"), "mapreduce.job.outputformat.class", "mapred.output.format.class")
		name, _ := c.hadoopSettings().settings[key].Value.(value.Str)
		return simpleName(string(name))
	case len(c.rest) == 0 && len(c.TypeArgs) == 1:
		return simpleName(c.TypeArgs[0])
	case len(c.rest) == 3 || len(c.rest) == 4 && !value.IsUnknown(c.rest[3].Value):
		return simpleName(c.Source(c.rest[2].Span))
	}
	return ""
}

// tabbed makes a line of each pair's key and value, and leaves out what is null.
func (c *call) tabbed(p data.Part, pairs data.Rows) data.Rows {
	return func(yield func(data.Row) bool) {
		for pair := range pairs {
			var fields []string
			key, v := p.Split(pair)
			for _, field := range []data.Row{key, v} {
				if field == c.host.rows.Null() {
					continue
				}
				_, isText := field.(value.Str)
				if _, isWhole := field.(value.Int); c.host.python && !isText && !isWhole {
					p.GiveUp(notComputedGap(c)) // the JVM prints it, and not as Python would
				}
				fields = append(fields, c.host.language.Text(field))
			}
			if fields != nil && !yield(value.Str(strings.Join(fields, "\t"))) {
				return
			}
		}
	}
}

func (d *disk) writeParts(folder, prefix string, parts []data.Partition) {
	for i, part := range parts {
		var text strings.Builder
		for _, line := range part.Rows {
			text.WriteString(string(line.(value.Str)) + "\n")
		}
		d.saved[path.Join(folder, fmt.Sprintf("%s%05d", prefix, i))] = text.String()
	}
	d.saved[path.Join(folder, "_SUCCESS")] = ""
}

func (c *call) asLines(_ data.Part, rows data.Rows) data.Rows {
	return data.Changed(rows, func(row data.Row) data.Row { return value.Str(c.host.language.Text(row)) })
}

func writeLines(c *call, last data.Pipe) []data.Partition {
	if c.self.py != nil {
		return writeAll(c.self.py.AsText(c.asLines), last)
	}
	return writeAll(c.self.jvm.Map("mapPartitions").Does(c.asLines), last)
}

// writeAfter writes Scala's rows as they are, behind one new MapPartitionsRDD for each step.
func writeAfter(steps ...string) writer {
	return func(c *call, last data.Pipe) []data.Partition {
		r := c.self.jvm
		for _, step := range steps {
			r = r.Map(step).Does(data.Unchanged)
		}
		return writeAll(r, last)
	}
}

func writePickles(c *call, last data.Pipe) []data.Partition {
	return writeAll(c.self.py.AsPickles(c.number("batchSize", 10)), last)
}

// writeWritables needs no look at the first pair if the call names the classes, or leaves them to its conf.
func writeWritables(c *call, last data.Pipe) []data.Partition {
	return writeAll(c.self.py.AsWritables(c.has("keyClass") && c.has("valueClass") || !c.has("path")), last)
}

func writeAll(r *rdd.RDD, last data.Pipe) []data.Partition {
	return r.RunOn(rdd.Upto(r.Partitions()), rdd.ForAction, last)
}
