package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Yield is one generator of a for that yields. Step emits nothing for an item that a pattern or a guard rejects.
// Otherwise it emits the body's value or, if nested, the collection that the later generators make.
func (d *Dialect) Yield(at vocab.Span, source Value, nested bool, step func(item Value, emit func(Value))) Value {
	c := d.callOn(at, d.Iterable(source))
	results := stdlib.Lazy(func(emit func(Value)) { d.machine.Each(at, c.Self, func(item Value) { step(item, emit) }) }).(*Stream)
	single := func(wrap func(Value) Value, rejected func() Value) Value {
		first := c.first(results)
		result := c.unlessNone(first, rejected)
		if size, _ := value.Len(first); nested || size == 0 {
			return result
		}
		return wrap(result)
	}
	if instance, ok := source.(*value.Instance); ok && isOutcome(instance) {
		return onSide(true, func(call) Value {
			return single(func(v Value) Value { return outcome(instance.Class, v) }, func() Value { return d.rejected(instance.Fields[0]) })
		})(c.on(source))
	}
	switch f, isFiltered := source.(*filtered); {
	case classOf(source) == "Option":
		return single(some, none)
	case isFiltered:
		source = f.source
	case classOf(source) == "":
		source = c.Self
	}
	if !nested {
		return c.on(source).mapping(results.Run)
	}
	return c.on(source).flattening(results, stdlib.Itself)
}
