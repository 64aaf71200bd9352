package spark

import (
	"math"
	"strconv"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An approximate action gives what it has when its time is up. Its job goes on, and its final value is exact.

// A partialResult is what such an action returns in Scala.
type partialResult struct{ final value.Value }

func (*partialResult) TypeName() string  { return "PartialResult" }
func (*partialResult) Inert(string) bool { return true }

func (r *partialResult) Member(c *value.Call) value.Value {
	switch c.Name {
	case "getFinalValue":
		return returns(r.final)
	case "isInitialValueFinal":
		return value.Bool(endsInTime(c))
	case "initialValue":
		if endsInTime(c) {
			return r.final
		}
	}
	return &value.Unknown{}
}

func (r *partialResult) Print(c *value.Call) string {
	if !endsInTime(c) {
		return "(partial: " + value.Mark + ")"
	}
	return "(final: " + stdlib.Sketch(c.Language().Text(c.Span, r.final)) + ")"
}

func endsInTime(c *value.Call) bool {
	question := value.Question{Topic: "inTime", Subject: "approximate", Message: vocab.Say("operators.assume.inTime"), Default: value.Bool(true)}
	return c.Assume(c.Span, question) == value.Bool(true)
}

// A boundedDouble is an estimate. A final one has no margin.
type boundedDouble value.Float

func (boundedDouble) TypeName() string  { return "BoundedDouble" }
func (boundedDouble) Inert(string) bool { return true }

func (b boundedDouble) Member(c *value.Call) value.Value {
	switch c.Name {
	case "mean", "low", "high":
		return value.Float(b)
	case "confidence":
		return value.Float(1)
	}
	return &value.Unknown{}
}

func (b boundedDouble) Print(c *value.Call) string {
	bound := stdlib.Sketch(c.Language().Format(c.Span, value.Float(b), "%.3f"))
	return "[" + bound + ", " + bound + "]"
}

// approximately runs a job that writes no checkpoint.
func (c *call) approximately(r *rdd.RDD, pipe data.Pipe, fold func(p data.Part, rows []data.Row) value.Value) value.Value {
	return &partialResult{c.result(data.Gather(r.Submit(rdd.Upto(r.Partitions()), rdd.ForAction, pipe)), fold)}
}

func countApprox(c *call) value.Value {
	return c.approximately(c.self.jvm, data.Size, func(_ data.Part, sizes []data.Row) value.Value {
		return boundedDouble(data.Total(data.Partition{Rows: sizes}))
	})
}

// figureApprox is the builder of sumApprox and meanApprox.
func figureApprox(figure string) builder {
	return func(c *call) value.Value {
		return c.approximately(c.numbers().jvm, c.counting, func(_ data.Part, counters []data.Row) value.Value {
			return boundedDouble(c.merged(counters).figure(figure).(value.Float))
		})
	}
}

func countByValueApprox(c *call) value.Value { return c.countsApprox(c.self.jvm) }
func countByKeyApprox(c *call) value.Value {
	return c.countsApprox(c.self.jvm.Map("map").Does(data.Keys))
}

func (c *call) countsApprox(r *rdd.RDD) value.Value {
	how := data.Aggregator(data.Counting)
	return c.approximately(r, data.Chain(data.AsKeys, how.Before(data.ByHash), data.Copies), func(p data.Part, counts []data.Row) value.Value {
		var bounded []data.Row
		for pair := range how.After(data.ByHash)(p, data.Of(counts...)) {
			bounded = append(bounded, p.Tuple(p.Field(pair, 0), boundedDouble(p.Whole(p.Field(pair, 1)))))
		}
		return c.converted("toMap")(p, bounded)
	})
}

// pythonApproximate is the builder of PySpark's, which wait for the final value.
func pythonApproximate(c *call) value.Value {
	if c.Name == "countApprox" {
		return asCount(c, c.self.py.Approximately(data.Size, data.Unchanged))
	}
	inPython, figure := data.Pipe(c.summing), "sum"
	if c.Name == "meanApprox" {
		inPython, figure = data.Unchanged, "mean"
	}
	return c.result(c.self.py.Approximately(inPython, c.counting), func(_ data.Part, counters []data.Row) value.Value {
		return c.merged(counters).figure(figure)
	})
}

// Distinct counts

// precision reads how accurate a count is to be. In Scala a whole number is the precision itself.
func (c *call) precision() int {
	arg, given := c.arg("relativeSD")
	if !given {
		return data.PrecisionFor(0.05)
	}
	precision := data.PrecisionFor(c.host.language.Float(arg.Value))
	if own, isWhole := arg.Value.(value.Int); isWhole && !c.host.python {
		if precision = int(min(own, math.MaxInt8)); c.args["sp"].Value != value.Int(0) {
			c.GiveUp(notComputedGap(c)) // a sparse form counts in another way
		}
	}
	if precision < data.MinPrecision || precision > data.MaxPrecision {
		c.GiveUp(notComputedGap(c))
	}
	return precision
}

// hashOfText is the hash by which a row is counted: that of its toString or, in PySpark, of its own hash's.
func (c *call) hashOfText(p data.Part, row data.Row) uint64 {
	switch {
	case c.host.python:
		return data.Murmur64(strconv.FormatInt(p.Hash(row)&math.MaxUint32, 10))
	case row == value.Null{}:
		return 0
	}
	return data.Murmur64(c.host.language.Text(row))
}

func (c *call) estimate(p data.Part, registers data.Row) data.Row {
	count, known := registers.(*data.Registers).Estimate()
	if !known {
		p.GiveUp(&data.Gap{At: c.NameSpan, Message: vocab.Say("rows.biasedEstimate")})
	}
	return p.Long(count)
}

func mergeRegisters(total, more data.Row) data.Row {
	return total.(*data.Registers).Merged(more.(*data.Registers))
}

func countApproxDistinct(c *call) value.Value {
	sketch := c.ifKnown(func() data.Pipe {
		precision := c.precision()
		return func(p data.Part, rows data.Rows) data.Rows {
			registers := data.NewRegisters(precision)
			for row := range rows {
				registers.Add(c.hashOfText(p, row))
			}
			return data.Of(registers)
		}
	})
	r := c.self.jvm
	if c.self.py != nil {
		r = c.self.py.Pipe(false, data.Unchanged).Unpickled()
	}
	return c.result(r.Collect(rdd.ForAction, sketch), func(p data.Part, sketches []data.Row) value.Value {
		total := data.Row(data.NewRegisters(c.precision()))
		for _, more := range sketches {
			total = mergeRegisters(total, more)
		}
		return c.estimate(p, total)
	})
}

func countApproxDistinctByKey(c *call) *rdd.RDD {
	var precision int
	gap := c.Certainly(func() { precision = c.precision() })
	counting := func(p data.Part) data.Combiner {
		if gap != nil {
			p.GiveUp(gap)
		}
		add := func(total, v data.Row) data.Row { return total.(*data.Registers).Add(c.hashOfText(p, v)) }
		return data.Combiner{Create: func(v data.Row) data.Row { return add(data.NewRegisters(precision), v) }, Add: add, Merge: mergeRegisters}
	}
	return c.self.jvm.CombineByKey("combineByKey", c.target(), true, counting).MapValues("mapValues").Does(data.Each(func(p data.Part, pair data.Row) data.Row {
		return p.Tuple(p.Field(pair, 0), c.estimate(p, p.Field(pair, 1)))
	}))
}
