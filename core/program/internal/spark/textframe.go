package spark

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// openCost is what Spark SQL adds to each file's size when it packs files into partitions.
const openCost = 4 << 20

// textFrame is spark.read.text on one file that fits in one partition. For any other it returns nil.
// Its rows are Row objects, or else plain strings.
func (c *call) textFrame(wrapped bool) *frame {
	files, gap := c.open(unpacked)
	if c.Note(gap); len(files) != 1 || files[0].Size == 0 || files[0].Size > openCost {
		return nil
	}
	whole := data.Split{Text: files[0].text, End: len(files[0].text)}
	return &frame{host: c.host, plan: c.sc.FileFrame(c.path(), 1), lines: func(data.Part) data.Rows {
		return func(yield func(data.Row) bool) {
			whole.Lines(func(_ int, line string) bool {
				if wrapped {
					return yield(textRow{value.Str(line), c.host.python})
				}
				return yield(value.Str(line))
			})
		}
	}}
}

// A textRow is a Row whose one column, value, is a line.
type textRow struct {
	line   value.Str
	python bool
}

func (textRow) TypeName() string  { return "Row" }
func (textRow) Inert(string) bool { return true }

func (r textRow) Member(c *value.Call) value.Value {
	switch c.Name {
	case "value":
		return r.line
	case "__getitem__", "apply", "get", "getString", "getAs":
		return value.Method(func(c *value.Call) value.Value {
			if column := c.Value(0, ""); column == value.Int(0) || column == value.Str("value") {
				return r.line
			}
			return &value.Unknown{}
		})
	}
	return &value.Unknown{}
}

func (r textRow) Print(c *value.Call) string {
	if r.python {
		return "Row(value=" + stdlib.Sketch(c.Language().Format(c.Span, r.line, "!r")) + ")"
	}
	return "[" + string(r.line) + "]"
}
