package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
)

// This file holds the few collections and holders of java.util that Scala programs use.

func newJavaCollection(c call) Value {
	switch {
	case !c.has(0) || rankOf(c.arg(0)) == intRank && classes[c.text()].order == asAdded:
		return c.made(nil, 0)
	case classOf(c.arg(0)) != "" && classes[c.text()].order == asAdded:
		return c.convertTo(c.text(), c.arg(0))
	}
	return nil
}

var javaCollections = table{
	"size": {"", size}, "isEmpty": sequences["isEmpty"], "contains": searches["contains"], "clear": growables["clear"],
	"iterator": {"", iteratorOfSelf}, "toArray": {"", into("Array")},
	"addAll": {"!k", func(c call) Value { addCollection(c); return &Unknown{} }},
	// What it gives is a copy, whose class is not followed.
	"asScala": {"", func(c call) Value {
		if _, isMap := c.Self.(*Map); isMap {
			return c.convertTo(unsureMap, c.Self)
		}
		return c.convertTo(unsure, c.Self)
	}},
}

var javaLists = table{
	"add": {"!a", func(c call) Value { c.add(c.Self, c.arg(0)); return Bool(true) }},
	"get": {"i", sequences["apply"].run}, "indexOf": searches["indexOf"],
	"set": {"!ia", func(c call) Value {
		old := c.Index(c.Span, c.Self, c.arg(0))
		c.SetIndex(c.Span, c.Self, c.arg(0), c.arg(1))
		return old
	}},
}

var javaMaps = table{
	"get": {"a", valueOrNull}, "getOrDefault": {"aa", valueOrNull}, "getProperty": {"a?a", valueOrNull},
	"put": {"!aa", putInJava}, "setProperty": {"!aa", putInJava},
	"containsKey": searches["contains"],
	"keySet":      {"", column(0, "java.ArrayList")}, "values": {"", column(1, "java.ArrayList")},
}

// valueOrNull is a key's value, or else the second argument. A missing number is null, which Scala may then read as zero.
func valueOrNull(c call) Value {
	return c.lookup(c.Span, c.Self.(*Map), c.arg(0), func() Value {
		if c.has(1) {
			return c.arg(1)
		} else if ranks[argument(ItemType(c.Self), 1).Name] != noRank {
			return &Unknown{}
		}
		return Null{}
	})
}

func putInJava(c call) Value {
	old := valueOrNull(c.with(c.Self, c.arg(0)))
	c.put(c.Self.(*Map), c.arg(0), c.arg(1))
	return old
}

// A cell is a ThreadLocal or one of the atomic classes.
type cell struct {
	held *Seq
	// ofThread is nil unless it is a ThreadLocal.
	ofThread map[*threads.Thread]*Seq
}

func (*cell) TypeName() string { return "AtomicReference" }
func (*cell) methods() table   { return cells }

func (c *cell) Copy(part func(Value) Value) Value { return &cell{held: part(c.held).(*Seq)} }

// place returns where a cell keeps its value for the running thread.
func (c call) place() Value {
	self, thread := c.Self.(*cell), c.machine.SideThread()
	if self.ofThread == nil || thread == nil {
		return value.Current(self.held)
	} else if self.ofThread[thread] == nil {
		self.ofThread[thread] = &Seq{Kind: value.Buffer, Items: []Value{Null{}}}
	}
	return value.Current(self.ofThread[thread])
}

func newThreadLocal(c call) Value {
	made := newCell(Null{}).run(c).(*cell)
	made.ofThread = map[*threads.Thread]*Seq{}
	return made
}

func newCell(initial Value) method {
	return method{"?a", func(c call) Value {
		held := c.Or(0, "", initial)
		if rankOf(initial) != noRank {
			held = widened(held, rankOf(initial))
		}
		return &cell{held: &Seq{Kind: value.Buffer, Items: []Value{held}, Born: c.machine.Now()}}
	}}
}

var cells = table{
	"get":             {"", func(c call) Value { return c.Index(c.Span, c.place(), Int(0)) }},
	"set":             {"a", func(c call) Value { return setCell(c, c.arg(0)) }},
	"remove":          {"", func(c call) Value { return setCell(c, Null{}) }},
	"incrementAndGet": {"", func(c call) Value { return addToCell(c, Int(1)) }},
	"decrementAndGet": {"", func(c call) Value { return addToCell(c, Int(-1)) }},
	"addAndGet":       {"a", func(c call) Value { return addToCell(c, c.arg(0)) }},
	"getAndIncrement": {"", func(c call) Value { return c.Binary(c.Span, "-", addToCell(c, Int(1)), Int(1)) }},
}

func setCell(c call, v Value) Value {
	c.SetIndex(c.Span, c.place(), Int(0), v)
	return Unit{}
}

func addToCell(c call, amount Value) Value {
	setCell(c, c.Binary(c.Span, "+", c.invoke("get"), amount))
	return c.invoke("get")
}

var javaFunctions = table{
	"ThreadLocal": {"", newThreadLocal}, "AtomicBoolean": newCell(Bool(false)), "AtomicReference": newCell(Null{}), "AtomicInteger": newCell(Int(0)), "AtomicLong": newCell(Long(0)),
	"Arrays.toString": {"k", func(c call) Value { return c.Invoke(c.Span, c.arg(0), "mkString", Str("["), Str(", "), Str("]")) }},
	"Arrays.asList":   {"?*", func(c call) Value { return c.build("java.ArrayList", c.Positional(), nil) }},
	"Arrays.fill":     changingArguments, "System.arraycopy": changingArguments, "Array.copy": changingArguments,
	"Collections.sort": changingArguments, "Collections.shuffle": changingArguments, "Collections.reverse": changingArguments,
	"Arrays.sort": {"a", sortArray}, "Sorting.quickSort": {"a+", sortArray}, "Sorting.stableSort": {"a+", sortArray},
}

// changingArguments stands for a function that is not modelled, and changes the collections that it is given.
var changingArguments = method{"a*", func(c call) Value {
	for _, arg := range c.Positional() {
		c.MayHaveChanged(arg)
	}
	return nil
}}
