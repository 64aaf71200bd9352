package scalalib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// conversions make one of another class.
var conversions = table{
	"toList": {"", into("List")}, "toVector": {"", into("Vector")}, "toBuffer": {"", into("ArrayBuffer")},
	"toArray":      {"", into("Array")},
	"toSeq":        {"", func(c call) Value { return c.toSequence("Seq", "List") }},
	"toIndexedSeq": {"", func(c call) Value { return c.toSequence("IndexedSeq", "Vector") }},
	"toIterable": {"", func(c call) Value {
		if name := classOf(c.Self); name == "Array" || name == "Iterator" || name == "Option" {
			return c.toSequence("Seq", "List")
		}
		return c.Self
	}},
	"toSet": {"", toImmutable("Set")}, "toMap": {"", toImmutable("Map")},
	"to": {"k", func(c call) Value {
		if companion, ok := c.arg(0).(*value.Builtin); ok && classAt(companion.Name) != "" {
			return c.convertTo(classAt(companion.Name), c.Self)
		}
		return nil
	}},
	"iterator": {"", iteratorOfSelf}, "toIterator": {"", iteratorOfSelf},
	"view":     {"", func(c call) Value { return c.lazily("View", func(emit func(Value)) { c.each(emit) }) }},
	"toStream": {"", into("LazyList")},
	"clone":    {"", onItems(func(c call, items []Value) Value { return c.like(c.Self, slices.Clone(items)) })},
	"seq":      {"", itself},
	// A parallel collection is followed for its RDDs, but how it prints is not.
	"par": {"", into(unsure)},
	"asJava": {"", func(c call) Value {
		if class := classes[classOf(c.Self)]; class.isMap {
			return c.convertTo("java.LinkedHashMap", c.Self)
		}
		return c.convertTo("java.ArrayList", c.Self)
	}},
}

// toSequence is the receiver if it has an immutable type already, and otherwise mostly of the usual class.
func (c call) toSequence(wanted, usual string) Value {
	switch name := classOf(c.Self); {
	case name == "String":
		return asSequence(c.Self)
	case name == "Array":
		return c.convertTo("ArraySeq", c.Self)
	case classHas(name, wanted):
		return c.Self
	}
	return c.convertTo(usual, c.Self)
}

func toImmutable(name string) function {
	return func(c call) Value {
		own := classOf(c.Self)
		if classHas(own, name) && classes[own].order != byOrdering && classes[own].filtered == "" {
			return c.Self
		}
		return c.convertTo(name, c.Self)
	}
}
