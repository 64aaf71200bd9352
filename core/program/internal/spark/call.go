package spark

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

// A call is one use of an operator, with its arguments bound to its parameters.
type call struct {
	*value.Call // of the first argument list
	host        *Host
	sc          *rdd.Context
	operator    *Operator
	self        *dataset // nil unless it is called on an RDD

	args    map[string]value.Arg
	rest    []value.Arg // those of a variadic parameter
	written []value.Arg // all, in order
}

// ordering are the operators whose implicit arguments bear on their result.
var ordering = []string{"top", "takeOrdered", "max", "min", "sortBy"}

// method makes an operator callable. It runs once it has had all its argument lists.
func (h *Host) method(operator *Operator, self *dataset) value.Value {
	first, _, _ := strings.Cut(operator.Signature, ",")
	required := first != "" && !strings.Contains(first, "=") && first != "*colNames"
	return &value.Builtin{TakesArguments: required, TakesImplicits: !h.python && slices.Contains(ordering, operator.Name), Run: func(first *value.Call) value.Value {
		first.Name = cmp.Or(first.Name, operator.Name)
		c := &call{Call: first, host: h, sc: h.sc, operator: operator, self: self, args: map[string]value.Arg{}}
		return c.accept(first, operator.Params())
	}}
}

func (c *call) accept(list *value.Call, lists [][]Param) value.Value {
	c.bind(list.Args, lists[0])
	if len(lists) == 1 {
		return c.run(list.Span.End)
	}
	return &value.Builtin{Name: c.Name, NeedsArguments: true, Run: func(next *value.Call) value.Value {
		return c.accept(next, lists[1:])
	}}
}

func (c *call) bind(args []value.Arg, params []Param) {
	c.written = append(c.written, args...)
	names := make([]string, len(params))
	for i, param := range params {
		names[i] = param.Name
	}
	position := 0
	for _, arg := range args {
		_, isPartitioner := arg.Value.(*partitioner)
		for position < len(params) && c.bound(names[position]) {
			position++
		}
		switch {
		case isPartitioner && !c.host.python && slices.Contains(names, "numPartitions"):
			c.args["numPartitions"] = arg // Scala's overloads put it first or last
		case arg.Name != "":
			c.checkName(arg, names)
			c.args[arg.Name] = arg
		case position == len(params):
			c.reject(arg.Span, vocab.Say("operators.tooManyArguments", c.usage()))
		case params[position].Variadic:
			c.rest = append(c.rest, arg)
		default:
			c.args[names[position]] = arg
		}
	}
	for _, param := range params {
		if arg, given := c.args[param.Name]; given {
			c.checkArgument(param.Name, arg)
		} else if param.Default == "" && !param.Variadic {
			c.Fail(vocab.Say("operators.missingArgument", vocab.Code(param.Name), c.usage()))
		}
	}
}

func (c *call) bound(name string) bool {
	_, given := c.args[name]
	return given
}

func (c *call) checkName(arg value.Arg, names []string) {
	if slices.Contains(names, arg.Name) {
		return
	}
	if near := spelling.Nearest(arg.Name, names); near != "" {
		c.reject(arg.Span, vocab.Say("operators.misspeltParameter", vocab.Code(c.Name), vocab.Code(arg.Name), vocab.Code(near)))
	}
	c.reject(arg.Span, vocab.Say("operators.unknownParameter", vocab.Code(arg.Name), c.usage()))
}

func (c *call) usage() vocab.Code {
	return vocab.Code(c.operator.Name + "(" + strings.ReplaceAll(c.operator.Signature, "; ", ")(") + ")")
}

func (c *call) reject(at vocab.Span, message vocab.Message) {
	panic(value.Failure{At: at, Message: message})
}

// functionParams are the names that Spark gives to parameters that are functions.
var functionParams = []string{
	"f", "func", "op", "keyfunc", "createCombiner", "mergeValue", "mergeCombiners", "seqOp", "seqFunc", "combOp", "combFunc",
}

func (c *call) run(end int) (result value.Value) {
	c.requireRunning()
	c.checkPairs()
	c.checkKeys()
	c.checkLineage()
	// The span starts at the name, so that each link of a chain has its own line.
	record := &rdd.Call{Operator: c.Name, Span: c.NameSpan}
	record.Span.End = max(end, c.NameSpan.End)
	for _, name := range functionParams {
		if arg, given := c.args[name]; given {
			record.Functions = append(record.Functions, c.Source(arg.Span))
		}
	}
	for _, arg := range c.written {
		if _, isRDD := arg.Value.(*dataset); !isRDD && c.operator.Kind != Source {
			record.Shipped = append(record.Shipped, arg.Value)
		}
	}
	record.Broadcasts = c.host.broadcastsIn(record.Shipped)
	for _, input := range c.inputs() {
		record.Inputs = append(record.Inputs, input.nearest())
		input.used = input.used || c.operator.Kind != Inspection
	}
	c.host.do(record, func() { result = c.operator.build(c) })
	if result == nil {
		result = &value.Unknown{}
	}
	if c.operator.Kind == Action {
		c.host.acted = true
		c.host.noteResult(c.operator.Name, result)
	}
	return result
}

// inputs lists the RDDs among the receiver and the arguments.
func (c *call) inputs() (inputs []*dataset) {
	if c.self != nil {
		inputs = append(inputs, c.self)
	}
	for _, arg := range c.written {
		if input, ok := arg.Value.(*dataset); ok {
			inputs = append(inputs, input)
		}
	}
	return inputs
}
