package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// movesPerStep is how many items may be shifted within a list for the price of one step.
const movesPerStep = 64

// edit changes the items of a list or deque in place.
func (s site) edit(list *Seq, change func(items []Value) []Value) Value {
	s.spend(len(list.Items) / movesPerStep)
	s.Machine.Changing(list)
	if list.Items = change(list.Items); int64(len(list.Items)) > s.MaxItems() {
		s.lose(list)
	}
	return None{}
}

func (s site) removeAt(list *Seq, i int) Value {
	item := list.Items[i]
	s.Machine.Changing(list)
	switch i {
	case 0:
		list.Items = list.Items[1:]
	case len(list.Items) - 1:
		list.Items = list.Items[:i]
	default:
		s.edit(list, func(items []Value) []Value { return slices.Delete(items, i, i+1) })
	}
	return item
}

func (s site) insertAt(list *Seq, i int, item Value) Value {
	return s.edit(list, func(items []Value) []Value { return slices.Insert(items, i, item) })
}

// find is the position of the first equal item, or -1.
func (s site) find(items []Value, wanted Value) (position int, known bool) {
	for i, item := range items {
		s.spend(1)
		if same, known := s.equal(item, wanted, 1).(Bool); bool(same) || !known {
			return i, known
		}
	}
	return -1, true
}

func indexOfItem(c *call) Value {
	items, known := c.Items(c.self)
	within, _ := c.indices(int64(len(items)), c.or(1, None{}), c.or(2, None{}), None{})
	switch i, found := c.find(items[within.Start:][:within.Count], c.args[0]); {
	case !known || !found:
		return unknownFrom(c.args[0])
	case i >= 0:
		return within.At(int64(i))
	case !isList(c.self) && value.KindOf(c.self) != value.Tuple && !isInteger(c.args[0]):
		return nil
	case value.KindOf(c.self) == value.Tuple:
		return c.raise("ValueError", "tuple.index(x): x not in tuple")
	}
	return c.raise("ValueError", "%s is not in %s", c.quoted(c.args[0]), lastPart(typePath(c.self)))
}

var sequenceMethods = table{
	"index": plain("value start:i? stop:i? /", indexOfItem),
	"count": plain("value /", func(c *call) Value {
		return stdlib.Length(c.shared().Filtered(c.self, func(item Value) Value { return c.Equal(item, c.args[0]) }))
	}),
}

var appendItem = changing("item /", on(func(c *call, list *Seq) Value { c.Add(list, c.args[0]); return None{} }))

// mutableMethods are those that a list and a deque share.
var mutableMethods = table{
	"append": appendItem,
	"extend": changing("iterable /", on(func(c *call, list *Seq) Value { c.Extend(c.at, list, c.iterable(c.args[0])); return None{} })),
	"clear":  changing("", on(func(c *call, list *Seq) Value { return c.edit(list, func([]Value) []Value { return nil }) })),
	"copy":   plain("", func(c *call) Value { return c.shallowCopy(c.self) }),
	"reverse": changing("", on(func(c *call, list *Seq) Value {
		return c.edit(list, func(items []Value) []Value { slices.Reverse(items); return items })
	})),
	"remove": changing("value /", on(func(c *call, list *Seq) Value {
		switch i, known := c.find(list.Items, c.args[0]); {
		case !known:
			c.lose(list)
		case i >= 0:
			c.removeAt(list, i)
		case list.Class == "deque":
			c.raise("ValueError", "%s is not in deque", c.quoted(c.args[0]))
		default:
			c.raise("ValueError", "list.remove(x): x not in list")
		}
		return None{}
	})),
}

var listMethods = table{
	"insert": changing("index:i item /", on(func(c *call, list *Seq) Value {
		before, _ := c.indices(int64(len(list.Items)), None{}, c.args[0], None{})
		return c.insertAt(list, int(before.Count), c.args[1])
	})),
	"pop": changing("index:i? /", on(func(c *call, list *Seq) Value {
		if i, inside := stdlib.Position(c.or(0, Int(-1)), int64(len(list.Items))); inside {
			return c.removeAt(list, int(i))
		}
		return c.raise("IndexError", "%s", either(len(list.Items) == 0, "pop from empty list", "pop index out of range"))
	})),
	"sort": changing("* key? reverse?", on(func(c *call, list *Seq) Value {
		c.Become(list, c.sorted(list, c.args[0], c.or(1, Bool(false))))
		return None{}
	})),
}

// sorted orders a collection by what key, which may be nil or None, gives for each item.
func (c *call) sorted(collection, key, reverse Value) Value {
	collection = c.Force(c.iterable(collection))
	descending, known := c.Truth(reverse).(Bool)
	if !known {
		c.Machine.Forget(c.at, collection)
		return stdlib.SameLength(collection)
	}
	if set, ok := collection.(*Seq); ok && isSet(set) && orNone(key) == (None{}) {
		collection = value.NewList(set.Items...) // its order makes no difference
	}
	result := c.shared().Sorted(collection, key, bool(descending))
	if list, ok := result.(*Seq); ok {
		list.Born = c.Machine.Now()
	}
	return result
}

func popEnd(last bool) *function {
	return changing("", on(func(c *call, queue *Seq) Value {
		if len(queue.Items) == 0 {
			return c.raise("IndexError", "pop from an empty deque")
		} else if last {
			return c.removeAt(queue, len(queue.Items)-1)
		}
		return c.removeAt(queue, 0)
	}))
}

func (s site) prepend(queue *Seq, items ...Value) Value {
	for _, item := range items {
		if s.insertAt(queue, 0, item); queue.Most > 0 && len(queue.Items) > queue.Most {
			s.removeAt(queue, queue.Most)
		}
	}
	return None{}
}

var dequeMethods = table{
	"pop": popEnd(true), "popleft": popEnd(false),
	"appendleft": changing("item /", on(func(c *call, queue *Seq) Value { return c.prepend(queue, c.args[0]) })),
	"extendleft": changing("iterable /", on(func(c *call, queue *Seq) Value {
		if items, known := c.items(c.args[0]); known {
			return c.prepend(queue, slices.Clone(items)...)
		}
		return nil
	})),
	"rotate": changing("n:i? /", on(func(c *call, queue *Seq) Value {
		_, cut := floorDivide(-c.integerOr(0, 1), int64(max(len(queue.Items), 1)))
		return c.edit(queue, func(items []Value) []Value { return slices.Concat(items[cut:], items[:cut]) })
	})),
}

func newDeque(c *call) Value {
	if c.given(1) && (c.integer(1) <= 0 || c.integer(1) > c.MaxItems()) {
		return nil
	}
	queue := &Seq{Class: "deque", Born: c.Machine.Now(), Most: int(c.integer(1))}
	c.Extend(c.at, queue, c.iterable(c.or(0, tuple())))
	return value.Current(queue)
}

func sequenceType(kind value.Kind) *function {
	return plain("iterable? /", func(c *call) Value {
		made := c.Convert(kind, c.iterable(c.or(0, tuple())))
		if u, ok := made.(*Unknown); ok && u.Type.Name == "Range" {
			return &Unknown{Length: u.Length, Why: u.Why} // a list, which PySpark does not treat as it does a range
		}
		return made
	})
}

// shallowCopy is copy.copy.
func (s site) shallowCopy(v Value) Value {
	switch v := v.(type) {
	case *Map:
		return s.CopyOf(v)
	case *Seq:
		if isSet(v) {
			return s.setOf(v.Class, v)
		}
		s.spend(len(v.Items) / stdlib.ItemsPerStep)
		clone := *v
		clone.Items, clone.Born = slices.Clone(v.Items), s.Machine.Now()
		return &clone
	case *Instance:
		return s.evaluator.Clone(v)
	case None, Bool, Int, *value.BigInt, Float, Str, Range, keyed, *decimal, *value.Function:
		return v
	}
	return nil
}

// deepCopy is copy.deepcopy. It copies a part that it meets twice only once.
func (s site) deepCopy(v Value, copies map[Value]Value, depth int) Value {
	v = value.Current(v)
	if known := copies[v]; known != nil {
		return known
	} else if depth > maxDepth {
		return &Unknown{}
	}
	s.spend(1)
	clone := s.shallowCopy(v)
	if clone == nil {
		s.Machine.Forget(s.at, v)
		return unknownFrom(v)
	}
	copies[v] = clone
	var parts []Value
	switch clone := clone.(type) {
	case *Seq:
		if parts = clone.Items; isSet(clone) {
			clone.Items, clone.Detail, parts = slices.Clone(v.(*Seq).Items), v.(*Seq).Detail, nil
			s.RebuildSet(clone, false)
		}
	case *Map:
		parts = clone.Values
	case *Instance:
		if attributes, ok := s.evaluator.Attributes(clone).(*Map); ok && clone != v {
			for i, name := range attributes.Keys {
				s.evaluator.Store(clone, string(name.(Str)), s.deepCopy(attributes.Values[i], copies, depth+1))
			}
		}
	}
	for i, part := range parts {
		parts[i] = s.deepCopy(part, copies, depth+1)
	}
	return clone
}

var copyModule = table{
	"copy":     plain("x", func(c *call) Value { return c.shallowCopy(c.args[0]) }),
	"deepcopy": plain("x", func(c *call) Value { return c.deepCopy(c.args[0], map[Value]Value{}, 0) }),
}
