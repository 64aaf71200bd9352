package spark

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The builders here serve both languages: they differ only in how a dataset takes on a pipe.

// function reads an argument that is a function.
func (c *call) function(name string) data.Func {
	return data.Func{Code: c.args[name].Value, At: c.args[name].Span}
}

// native is a function of Spark's own, for a pipe that takes one of the program's.
func (c *call) native(run func(args []value.Value) value.Value) data.Func {
	return data.Func{At: c.NameSpan, Code: &value.Builtin{Inert: true, Run: func(inner *value.Call) value.Value { return run(inner.Positional()) }}}
}

// A piping reads an operator's arguments and gives what it does to the rows.
type piping func(c *call) data.Pipe

// calling is the piping of an operator that takes a function f.
func calling(pipeOf func(data.Func) data.Pipe) piping {
	return func(c *call) data.Pipe { return pipeOf(c.function("f")) }
}

// plainly is the piping of an operator that takes nothing.
func plainly(pipe data.Pipe) piping { return func(*call) data.Pipe { return pipe } }

func notComputedGap(c *call) *data.Gap {
	return &data.Gap{At: c.NameSpan, Message: vocab.Say("rows.notComputed", vocab.Code(c.Name))}
}

// throughCommand is the piping of pipe.
func throughCommand(c *call) data.Pipe {
	return data.Unknowable(&data.Gap{At: c.NameSpan, Message: vocab.Say("rows.command")})
}

// ifKnown makes a pipe from arguments that must be known. If they are not, nor are its rows.
func (c *call) ifKnown(build func() data.Pipe) (pipe data.Pipe) {
	if gap := c.Certainly(func() { pipe = build() }); gap != nil {
		return data.Unknowable(gap)
	}
	return pipe
}

// pipe makes the RDD that passes each partition of the receiver through a pipe.
func (c *call) pipe(preservesPartitioning bool, pipe data.Pipe) *dataset {
	if c.self.py != nil {
		return c.python(c.self.py.Pipe(preservesPartitioning, pipe))
	}
	return c.scala(c.self.jvm.MapPartitions(c.Name, preservesPartitioning).Does(pipe))
}

// mapped is the builder of an operator that may change keys, and so drops the partitioner unless told not to.
func mapped(how piping) builder {
	return func(c *call) value.Value { return c.pipe(c.flag("preservesPartitioning"), how(c)) }
}

// valuesMapped is the builder of one that cannot change keys.
func valuesMapped(how piping) builder {
	return func(c *call) value.Value { return c.pipe(true, how(c)) }
}

func uniqueIDs(c *call) data.Pipe {
	return data.Numbering(func(partition int) int64 { return int64(partition) }, int64(c.self.nearest().Partitions()))
}

// An aggregating reads a keyed operator's arguments and gives how it combines the values of a key.
type aggregating func(c *call) data.Aggregator

func reducing(c *call) data.Aggregator { return data.Reducing(c.function("func")) }
func grouping(*call) data.Aggregator   { return data.Grouping }

func folding(add, merge string) aggregating {
	return func(c *call) data.Aggregator {
		return data.Folding(c.args["zeroValue"].Value, c.function(add), c.function(merge))
	}
}

func combining(c *call) data.Aggregator {
	return data.Combining(c.function("createCombiner"), c.function("mergeValue"), c.function("mergeCombiners"))
}

// The kinds of join.
var (
	inner = data.Join{}
	left  = data.Join{KeepsLeft: true}
	right = data.Join{KeepsRight: true}
	full  = data.Join{KeepsLeft: true, KeepsRight: true}
)

// order reads how an operator sorts: by Scala's Ordering or by the Python function in a parameter.
func (c *call) order(by string) data.Order {
	var ordering value.Value
	if len(c.Implicits) > 0 {
		ordering = c.Implicits[0].Value
	}
	order := data.Order{Compare: c.host.language.comparing(c.Comparison(c.Span, ordering))}
	if c.has(by) {
		order.By = new(c.function(by))
	}
	if arg, given := c.arg("ascending"); given {
		if _, known := stdlib.Integer(arg.Value); known {
			order.Descending = !c.flag("ascending")
		} else {
			order.Compare = func(a, b data.Row) int {
				c.GiveUp(value.GapOf(arg.Span, arg.Value))
				return 0
			}
		}
	}
	return order
}
