package functions

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// An aggregate is the body of an aggregate function. It sums rows up in a buffer, whose slots start as null.
type aggregate struct {
	// buffer gives the types of the slots.
	buffer func(e *expr.Expr) []types.Type
	// one is the buffer for the call's row alone, or nil if the row does not count.
	one func(c *call) []value
	// merge adds a later buffer to an earlier one. In neither is the first slot null.
	merge func(c *call, buffer, more []value)
	// add, if set, takes in the buffer of one row in place of merge, and zero is then merged into as any other. Their rounding differs.
	add  func(c *call, buffer, one []value)
	zero []value
	// result is given the slots as null if no row counted.
	result func(c *call, buffer []value) value
	// object is set if Spark keeps the buffer as an object on the heap.
	object bool
}

// Buffer gives what a call of an aggregate function sends through a shuffle, and whether it needs an ObjectHashAggregate.
// If it does not, it needs a SortAggregate unless each of these types is Mutable.
func Buffer(call *expr.Expr) (slots types.Schema, object bool) {
	body := table()[nameOf(call)].body.(aggregate)
	return mapped(body.buffer(call), func(t types.Type) types.Field { return types.Field{Type: t, Nullable: true} }), body.object
}

// An Aggregator is a call of an aggregate function, at work on one partition. It takes no notice of DISTINCT.
// A buffer starts as so many nulls as Buffer has slots.
type Aggregator struct {
	c    *call
	body aggregate
}

// CompileAggregate is as Compile. The input may be nil for an Aggregator that only merges.
func CompileAggregate(p data.Part, call *expr.Expr, input []*expr.Expr) Aggregator {
	return Aggregator{scope{Part: p, input: input}.call(call), table()[nameOf(call)].body.(aggregate)}
}

// Add takes a row into a buffer.
func (a Aggregator) Add(buffer, row []types.Value) {
	var one []value
	if a.c.load(row, false) {
		one = a.body.one(a.c)
	}
	if a.c.gap != nil {
		one = []value{a.c.gap}
	}
	if one != nil {
		a.take(buffer, one, pick(a.body.add == nil, a.body.merge, a.body.add))
	}
}

// Merge takes in another buffer, and leaves that one as it is.
func (a Aggregator) Merge(buffer, more []types.Value) { a.take(buffer, more, a.body.merge) }

func (a Aggregator) take(buffer, more []value, combine func(c *call, buffer, more []value)) {
	if buffer[0] == nil && more[0] != nil {
		copy(buffer, a.body.zero)
	}
	switch {
	case more[0] == nil || types.GapIn(buffer[0]) != nil:
	case buffer[0] == nil || types.GapIn(more[0]) != nil:
		copy(buffer, more)
		if items, ok := buffer[0].([]value); ok {
			buffer[0] = items[:len(items):len(items)] // so that adding to it copies it
		}
	default:
		combine(a.c, buffer, more)
	}
}

// Result is the function's value for a buffer, which can go on taking rows.
func (a Aggregator) Result(buffer []types.Value) types.Value {
	if a.c.gap = types.GapIn(buffer[0]); a.c.gap != nil {
		return a.c.gap
	}
	return a.c.outcome(a.body.result(a.c, buffer))
}
