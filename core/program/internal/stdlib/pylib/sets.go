package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Each operation here adds and removes items in the order that Python does, since the order of the result depends on it.

func isSet(v Value) bool { return value.KindOf(v) == value.Set }

func (s site) newSet(class string) *Seq {
	return &Seq{Kind: value.Set, Class: class, Born: s.Machine.Now()}
}

func (s site) has(set, item Value) bool { return s.Contains(set, item) == Bool(true) }

func (s site) isSubset(set, of *Seq) bool {
	return !slices.ContainsFunc(set.Items, func(item Value) bool { s.spend(1); return !s.has(of, item) })
}

// hashable is a collection to combine with a set: another set, a plain dict, or a list of known items. Otherwise it is nil.
func (s site) hashable(v Value) Value {
	if v = value.Current(v); isSet(v) || typePath(v) == "dict" && !v.(*Map).Vague {
		return v
	}
	items, known := s.items(v)
	if !known || slices.ContainsFunc(items, func(item Value) bool { _, known := s.Key(item); return !known }) {
		return nil
	}
	return value.NewList(items...)
}

// A setUpdate changes a set by a collection that hashable gave.
type setUpdate func(s site, set *Seq, other Value)

var setUpdates = map[string]setUpdate{"|": site.unite, "&": site.intersect, "-": site.subtract, "^": site.toggle}

func (s site) updateSet(set *Seq, update setUpdate, other Value) {
	if other := s.hashable(other); other != nil && set.Lost == nil {
		update(s, set, other)
	} else {
		s.lose(set)
	}
}

// setOf is set(v) or frozenset(v), which may be lost.
func (s site) setOf(class string, v Value) *Seq {
	set := s.newSet(class)
	s.updateSet(set, site.unite, v)
	return set
}

func (s site) unite(set *Seq, other Value) {
	if isSet(other) {
		s.merge(set, other.(*Seq))
		return
	}
	items, _ := s.InOrder(other)
	if isDict(other) {
		s.reserve(set, len(items))
	}
	s.addAll(set, items)
}

// sifted is a new set of the items of source that are, or are not, in other.
func (s site) sifted(class string, source, other Value, wanted bool) *Seq {
	result := s.newSet(class)
	for _, item := range s.contents(source) {
		if s.spend(1); s.has(other, item) == wanted {
			s.Add(result, item)
		}
	}
	if isSet(source) {
		s.inheritDoubt(result, source.(*Seq))
	}
	return result
}

func (s site) intersection(set *Seq, other Value) *Seq {
	if set == other {
		return s.setOf(set.Class, set)
	} else if isSet(other) && len(other.(*Seq).Items) > len(set.Items) {
		return s.sifted(set.Class, set, other, true)
	}
	return s.sifted(set.Class, other, set, true)
}

func (s site) intersect(set *Seq, other Value) {
	common := s.intersection(set, other)
	s.Machine.Changing(set)
	set.Items, set.Members, set.Detail = common.Items, common.Members, common.Detail
}

func (s site) subtract(set *Seq, other Value) {
	s.discard(set, s.contents(other)...)
	if t := set.Detail.(*hashTable); t.filled-t.placed > (len(t.slots)-1)/4 {
		t.grow()
	}
}

func (s site) difference(set *Seq, other Value) *Seq {
	if size, _ := value.Len(other); (isSet(other) || isDict(other)) && int64(len(set.Items)/4) <= size {
		return s.sifted(set.Class, set, other, false)
	}
	result := s.setOf(set.Class, set)
	s.subtract(result, other)
	return result
}

func (s site) toggle(set *Seq, other Value) {
	if !isSet(other) && !isDict(other) {
		other = s.setOf("", other)
	}
	for _, item := range s.contents(other) {
		if s.has(set, item) {
			s.discard(set, item)
		} else {
			s.Add(set, item)
		}
	}
	if isSet(other) {
		s.inheritDoubt(set, other.(*Seq))
	}
}

// onSets makes a new set from one and a collection that hashable gave. It returns nil for another operator.
func (s site) onSets(op string, set *Seq, other Value) Value {
	var result *Seq
	switch op {
	case "|":
		result = s.setOf(set.Class, set)
		s.unite(result, other)
	case "&":
		result = s.intersection(set, other)
	case "-":
		result = s.difference(set, other)
	case "^":
		result = s.setOf(set.Class, other)
		s.toggle(result, set)
	default:
		return nil
	}
	return value.Current(result)
}

// ConstantSet is a set that is written as constants. Python's compiler makes a frozen set of them, and then makes it
// again. It does so a third time if the interpreter already holds one of the strings, which cannot be known.
// The program gets a copy, unless it only searches the set or loops over it.
func (l *Dialect) ConstantSet(at vocab.Span, frozen bool, constants func() []Value) Value {
	s := site{l, at}
	if l.sets[at] == nil {
		items := constants()
		again := func(set *Seq) *Seq { return s.setOf("", value.NewList(s.inTableOrder(set)...)) }
		twice := again(s.setOf("", value.NewList(items...)))
		thrice := again(twice)
		if !frozen {
			twice, thrice = s.setOf("", twice), s.setOf("", thrice)
		}
		if anyUnknown(items...) {
			return &Unknown{}
		} else if slices.ContainsFunc(items, mayBeHeld) && !slices.Equal(s.inTableOrder(twice), s.inTableOrder(thrice)) {
			s.doubtOrder(twice)
		}
		l.sets[at] = twice
	}
	if frozen {
		return l.sets[at]
	}
	set := s.newSet("")
	s.spend(len(l.sets[at].Items) / stdlib.ItemsPerStep)
	set.Items, set.Detail = slices.Clone(l.sets[at].Items), l.sets[at].Detail
	return set
}

// mayBeHeld reports whether v is a string such as some module may use for a name.
func mayBeHeld(v Value) bool {
	text, _ := v.(Str)
	return len(text) > 1 && isASCII(string(text)) && isIdentifier("_"+string(text))
}

// contents lists a set, a dict or a list, in the likeliest order.
func (s site) contents(collection Value) []Value {
	if isSet(collection) {
		return slices.Clone(s.inTableOrder(collection.(*Seq)))
	}
	items, _ := s.Items(collection)
	return items
}

func combining(op string) *function {
	return plain("*rest", on(func(c *call, set *Seq) Value {
		if op == "^" && len(c.rest) != 1 {
			return nil
		} else if len(c.rest) == 0 {
			return c.setOf(set.Class, set)
		}
		first := c.hashable(c.rest[0])
		if first == nil {
			return nil
		}
		result, known := c.onSets(op, set, first).(*Seq)
		if !known {
			return nil
		}
		for _, other := range c.rest[1:] {
			c.updateSet(result, setUpdates[op], other)
		}
		return result
	}))
}

func relating(holds func(s site, set, other *Seq) bool) *function {
	return pure("other /", on(func(c *call, set *Seq) Value {
		if other := c.setOf("", c.args[0]); other.Lost == nil {
			return Bool(holds(c.site, set, other))
		}
		return nil
	}))
}

var frozenSetMethods = table{
	"union": combining("|"), "intersection": combining("&"), "difference": combining("-"), "symmetric_difference": combining("^"),
	"issubset":   relating(site.isSubset),
	"issuperset": relating(func(s site, set, other *Seq) bool { return s.isSubset(other, set) }),
	"isdisjoint": relating(func(s site, set, other *Seq) bool { return len(s.intersection(set, other).Items) == 0 }),
	"copy":       plain("", on(func(c *call, set *Seq) Value { return c.setOf(set.Class, set) })),
}

func updating(op string) *function {
	return changing("*rest", on(func(c *call, set *Seq) Value {
		for _, other := range c.rest {
			c.updateSet(set, setUpdates[op], other)
		}
		return None{}
	}))
}

func removing(mustExist bool) *function {
	return changing("item /", on(func(c *call, set *Seq) Value {
		switch c.Contains(set, c.args[0]) {
		case Bool(true):
			c.discard(set, c.args[0])
		case Bool(false):
			if mustExist {
				c.raiseWith("KeyError", c.args[0])
			}
		default:
			c.lose(set)
		}
		return None{}
	}))
}

func popFromSet(c *call, set *Seq) Value {
	if len(set.Items) == 0 {
		return c.raiseWith("KeyError", Str("pop from an empty set"))
	}
	t := c.tableOf(set)
	i := t.finger % len(t.slots)
	for t.slots[i].item <= 0 {
		i = (i + 1) % len(t.slots)
	}
	item := set.Items[t.slots[i].item-1]
	c.discard(set, item)
	set.Detail.(*hashTable).finger = i + 1
	return item
}

var setMethods = table{
	"add":    appendItem,
	"remove": removing(true), "discard": removing(false),
	"update": updating("|"), "intersection_update": updating("&"), "difference_update": updating("-"), "symmetric_difference_update": updating("^"),
	"pop": changing("", on(popFromSet)),
	"clear": changing("", on(func(c *call, set *Seq) Value {
		c.Machine.Changing(set)
		set.Items, set.Members, set.Detail = nil, nil, nil
		return None{}
	})),
}

func setType(class string) *function {
	return plain("iterable? /", func(c *call) Value {
		source := c.or(0, tuple())
		if set := c.setOf(class, source); set.Lost == nil {
			return set
		}
		return &Unknown{Why: unknownFrom(source).Why, Length: stdlib.SameLength(source).Length}
	})
}
