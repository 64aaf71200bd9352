package spark

import (
	"math"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// arg returns an argument unless it is absent or None.
func (c *call) arg(name string) (value.Arg, bool) {
	arg, given := c.args[name]
	return arg, given && arg.Value != value.None{} && arg.Value != value.Null{}
}

func (c *call) has(name string) bool {
	_, given := c.arg(name)
	return given
}

// number reads a whole number. If it is unknown it is assumed, by default to be the fallback.
func (c *call) number(name string, fallback int) int {
	arg, given := c.arg(name)
	if !given {
		return fallback
	}
	switch n := arg.Value.(type) {
	case value.Int:
		return int(max(min(n, math.MaxInt32), math.MinInt32))
	case value.Long:
		return int(max(min(n, math.MaxInt32), math.MinInt32))
	case value.Float:
		if name == "numSlices" && c.host.python { // the one count that PySpark converts
			return int(max(min(n, math.MaxInt32), 0))
		}
	}
	return c.Count(arg, max(fallback, 1))
}

// count reads a number of partitions, and gives 0 if it is absent.
func (c *call) count(name string) int {
	if !c.has(name) {
		return 0
	}
	n := c.number(name, c.sc.DefaultParallelism())
	c.sc.RequirePositive(n)
	return n
}

// flag reads a truth value that is false if it is absent.
func (c *call) flag(name string) bool {
	arg, given := c.arg(name)
	return given && c.Flag(arg, false)
}

// dataset reads an argument that must be an RDD.
func (c *call) dataset(arg value.Arg) *dataset {
	d, ok := baseOf(arg.Value).(*dataset)
	if action := c.host.actionOf(arg.Value); action != "" {
		c.reject(arg.Span, vocab.Say("operators.resultAsRDD", vocab.Code(action), vocab.Code(c.Name)))
	} else if value.IsUnknown(arg.Value) {
		c.reject(arg.Span, vocab.Say("operators.unknownRDD", vocab.Code(c.Source(arg.Span))))
	} else if !ok {
		c.reject(arg.Span, vocab.Say("operators.notRDD", vocab.Code(c.Name), vocab.Code(arg.Value.TypeName())))
	}
	d.used = true
	return d
}

func (c *call) other() *dataset { return c.dataset(c.args["other"]) }

// assumeCount asks a question about this place whose answer is a count from 1.
func (c *call) assumeCount(topic string, message vocab.Message, guess int) int {
	answer := c.Assume(c.NameSpan, value.Question{Topic: topic, Message: message, Default: value.Int(guess), Min: 1})
	return int(min(answer.(value.Int), math.MaxInt32))
}

// items reads an argument that is a collection, assuming its length if need be.
func (c *call) items(arg value.Arg) []value.Value {
	if seq, ok := value.Current(arg.Value).(*value.Seq); ok {
		return seq.Items
	}
	n := c.Length(arg)
	if n > rdd.MaxPartitions {
		c.reject(arg.Span, vocab.Say("rdd.limit.partitions", vocab.Number(n), vocab.Number(rdd.MaxPartitions)))
	}
	numbers, isRange := arg.Value.(value.Range)
	items := make([]value.Value, n)
	for i := range items {
		if items[i] = (&value.Unknown{}); isRange {
			items[i] = numbers.At(int64(i))
		}
	}
	return items
}
