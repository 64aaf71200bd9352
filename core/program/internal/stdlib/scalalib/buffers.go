package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// growables are the methods of every collection that can be added to.
var growables = table{
	"+=": {"!a*", addArguments}, "addOne": {"!a", addArguments},
	"++=": {"!a", addCollection}, "addAll": {"!a", addCollection},
	"-=": {"!a*", func(c call) Value { return c.removeEach(c.added(true)) }}, "subtractOne": {"!a", func(c call) Value { return c.removeEach(c.Positional()) }},
	"--=": {"!k", removeCollection}, "subtractAll": {"!k", removeCollection},
	"clear": {"!", func(c call) Value {
		makeRoom(c.Self, int(c.size()))
		traits := *traitsOf(c.Self)
		traits.Item = ItemType(c.Self)
		c.Become(c.Self, c.build(classOf(c.Self), nil, nil))
		changeTraits(c.Self, func(t *value.Traits) { *t = traits })
		return Unit{}
	}},
	"filterInPlace": {"!f", func(c call) Value { return c.retain(c.apply) }},
	"retain":        {"!f", func(c call) Value { return c.retain(c.apply) }},
	"sizeHint":      {"!i", sizeHint},
	"result": {"", func(c call) Value {
		if name, ok := traitsOf(c.Self).Source.(Str); ok { // of a Builder
			return c.convertTo(string(name), &Seq{Items: append([]Value(nil), c.Self.(*Seq).Items...)})
		} else if classOf(c.Self) == "ListBuffer" {
			return c.convertTo("List", c.Self)
		}
		return c.Self
	}},
}

func addArguments(c call) Value {
	for _, item := range c.added(false) {
		c.add(c.Self, item)
	}
	return c.Self
}

func addCollection(c call) Value {
	c.addAll(c.Self, c.arg(0))
	return c.Self
}

func (c call) removeEach(items []Value) Value {
	for _, item := range items {
		c.remove(c.Self, item)
	}
	return c.Self
}

func removeCollection(c call) Value {
	if items, known := c.itemsOf(c.arg(0)); known {
		return c.removeEach(items)
	}
	return nil
}

func sizeHint(c call) Value {
	if classes[classOf(c.Self)].order == byTable {
		c.machine.Changing(c.Self)
		makeRoom(c.Self, 0)
		setSlots(c.Self, max(traitsOf(c.Self).Slots, slotsFor(int(min(c.intAt(0), 1<<28)))))
	}
	return Unit{}
}

// retain keeps the items that pass a test.
func (c call) retain(test func(Value) Value) Value {
	items, known := c.itemsOf(c.Self)
	var kept []Value
	for _, item := range items {
		verdict, ok := test(item).(Bool)
		if known = known && ok; verdict {
			kept = append(kept, item)
		}
	}
	if !known {
		return nil
	}
	c.machine.Changing(c.Self)
	makeRoom(c.Self, len(items))
	c.Become(c.Self, c.build(classOf(c.Self), kept, traitsOf(c.Self)))
	return c.Self
}

var mutableSets = table{
	"add": {"!a", func(c call) Value {
		isNew := c.Unary("!", c.contains(c.Self, c.arg(0)))
		c.add(c.Self, c.arg(0))
		return isNew
	}},
	"remove": {"!a", func(c call) Value {
		was := c.contains(c.Self, c.arg(0))
		c.remove(c.Self, c.arg(0))
		return was
	}},
}

// arrays are the methods that change a sequence and keep its length.
var arrays = table{
	"update":      {"!aa", func(c call) Value { c.SetIndex(c.Span, c.Self, c.arg(0), c.arg(1)); return Unit{} }},
	"sortInPlace": sortingInPlace("sorted"), "sortInPlaceBy": sortingInPlace("sortBy"), "sortInPlaceWith": sortingInPlace("sortWith"),
	"mapInPlace": {"!f", mapInPlace}, "transform": {"!f", mapInPlace},
}

func mapInPlace(c call) Value {
	c.Become(c.Self, stdlib.OrUnknown(c.invoke("map", c.arg(0))))
	return c.Self
}

var buffers = table{
	"append": {"!a*", appendArguments}, "enqueue": {"!a*", appendArguments},
	"appendAll": {"!a", addCollection}, "enqueueAll": {"!a", addCollection},
	"prepend": {"!a", prependArgument}, "+=:": {"!a", prependArgument},
	"prependAll": {"!k", func(c call) Value { return c.insert(0, c.arg(0)) }},
	"push":       {"!a*", func(c call) Value { return c.insert(0, value.NewList(backwards(c.Positional())...)) }},
	"insert":     {"!ia", func(c call) Value { return unit(c.insert(c.intAt(0), value.NewList(c.arg(1)))) }},
	"insertAll":  {"!ik", func(c call) Value { return unit(c.insert(c.intAt(0), c.arg(1))) }},
	"remove": {"!i?i", func(c call) Value {
		from, count := c.intAt(0), c.intOr(1, 1)
		if from < 0 || count < 0 || from+count > c.size() {
			c.throwUnsure("IndexOutOfBoundsException")
		}
		if c.has(1) {
			return unit(c.dropStretch(from, from+count))
		}
		return c.takeOut(from)
	}},
	"dequeue": {"!", takeFirst}, "pop": {"!", takeFirst}, "removeHead": {"!", takeFirst},
	"removeLast": {"!", func(c call) Value { return c.takeOut(c.size() - 1) }},
	"front":      {"", sequences["head"].run}, "top": {"", sequences["head"].run},

	"dropInPlace": {"!i", dropFirst}, "dropRightInPlace": {"!i", dropLast},
	"trimStart": {"!i", func(c call) Value { return unit(dropFirst(c)) }}, "trimEnd": {"!i", func(c call) Value { return unit(dropLast(c)) }},
	"takeInPlace": {"!i", func(c call) Value { return c.dropStretch(c.intAt(0), c.size()) }},
}

func unit(result Value) Value {
	if result == nil {
		return nil
	}
	return Unit{}
}

func appendArguments(c call) Value {
	for _, item := range c.Positional() {
		c.add(c.Self, item)
	}
	return c.Self
}

func prependArgument(c call) Value { return c.insert(0, value.NewList(c.arg(0))) }
func takeFirst(c call) Value       { return c.takeOut(0) }
func dropFirst(c call) Value       { return c.dropStretch(0, c.intAt(0)) }
func dropLast(c call) Value        { return c.dropStretch(c.size()-c.intAt(0), c.size()) }

func (c call) insert(position int64, more Value) Value {
	items, known := c.itemsOf(more)
	if !known {
		return nil
	} else if position < 0 || position > c.size() {
		c.throwUnsure("IndexOutOfBoundsException")
	}
	c.splice(c.Self.(*Seq), int(position), int(position), keysOf(items, func(item Value) Value { return c.fitted(c.Self, item) })...)
	return c.Self
}

func (c call) takeOut(position int64) Value {
	if c.size() == 0 {
		c.throw("NoSuchElementException", "empty collection")
	}
	item := c.itemAt(c.Self, position)
	c.dropStretch(position, position+1)
	return item
}

func (c call) dropStretch(from, to int64) Value {
	from = min(max(from, 0), c.size())
	c.splice(c.Self.(*Seq), int(from), int(min(max(to, from), c.size())))
	return c.Self
}
