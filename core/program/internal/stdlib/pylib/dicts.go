package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func isDict(v Value) bool {
	_, ok := v.(*Map)
	return ok
}

// updateDict puts in the entries of another dict, or a collection of pairs.
func (s site) updateDict(dict *Map, source Value) {
	if source = value.Current(source); isDict(source) {
		s.PutAll(dict, source)
		return
	}
	pairs, known := s.items(source)
	if !known {
		s.lose(dict)
		dict.Lost.Why = unknownFrom(source).Why
	}
	for i, item := range pairs {
		if isNumber(item) || item == (None{}) {
			s.raise("TypeError", "cannot convert dictionary update sequence element #%d to a sequence", i)
		}
		switch pair, known := s.items(item); {
		case !known:
			s.lose(dict)
		case len(pair) != 2:
			s.raise("ValueError", "dictionary update sequence element #%d has length %d; 2 is required", i, len(pair))
		default:
			s.Put(dict, pair[0], pair[1])
		}
	}
}

// fill puts in what a call such as dict(pairs, key=1) gives, of which source may be nil.
func (c *call) fill(dict *Map, source Value) Value {
	if source != nil {
		c.updateDict(dict, source)
	}
	for _, arg := range c.keywords() {
		c.Put(dict, Str(arg.Name), arg.Value)
	}
	return value.Current(dict)
}

func (s site) newDict(class string) *Map { return &Map{Class: class, Born: s.Machine.Now()} }

func dictType(class string) *function {
	return plain("source? / **", func(c *call) Value { return c.fill(c.newDict(class), c.args[0]) })
}

func fromKeys(class string) *function {
	return plain("iterable value? /", func(c *call) Value {
		dict := c.newDict(class)
		c.each(c.args[0], func(key Value) { c.Put(dict, key, c.or(1, None{})) })
		return value.Current(dict)
	})
}

func newDefaultDict(c *call) Value {
	dict := c.newDict("defaultdict")
	if c.given(0) {
		if dict.Default = c.args[0]; isCallable(dict.Default) == Bool(false) {
			return c.raise("TypeError", "first argument must be callable or None")
		}
	}
	return c.fill(dict, c.args[1])
}

// get is the value of a key, or else what missing gives. It is unknown if the key is.
func (c *call) get(dict *Map, missing func() Value) Value {
	if _, known := c.Key(c.args[0]); !known && len(dict.Keys) > 0 && !c.Machine.HoldsSpark(dict) {
		return unknownFrom(c.args[0])
	}
	return c.Lookup(c.at, dict, c.args[0], missing)
}

func viewing(part string) *function {
	return plain("", on(func(_ *call, dict *Map) Value { return &view{dict, part} }))
}

func (c *call) popEntry(dict *Map, last bool) Value {
	if len(dict.Keys) == 0 {
		return c.raiseWith("KeyError", Str(either(dict.Class == "OrderedDict", "", "popitem(): ")+"dictionary is empty"))
	}
	i := 0
	if last {
		i = len(dict.Keys) - 1
	}
	entry := tuple(dict.Keys[i], dict.Values[i])
	c.Delete(dict, dict.Keys[i])
	return entry
}

var dictMethods = table{
	"keys": viewing("keys"), "values": viewing("values"), "items": viewing("items"),
	"iterkeys": viewing("keys"), "itervalues": viewing("values"), "iteritems": viewing("items"), // Python 2's
	"get": plain("key default? /", on(func(c *call, dict *Map) Value { return c.get(dict, func() Value { return c.or(1, None{}) }) })),
	"setdefault": changing("key default? /", on(func(c *call, dict *Map) Value {
		v := c.get(dict, func() Value { return c.or(1, None{}) })
		c.Put(dict, c.args[0], v)
		return v
	})),
	"pop": changing("key default? /", on(func(c *call, dict *Map) Value {
		v := c.get(dict, func() Value {
			if c.args[1] == nil {
				c.raiseWith("KeyError", c.args[0])
			}
			return c.args[1]
		})
		if c.Contains(dict, c.args[0]) != Bool(false) {
			c.Delete(dict, c.args[0])
		}
		return v
	})),
	"popitem": changing("", on(func(c *call, dict *Map) Value { return c.popEntry(dict, true) })),
	"update":  changing("source? / **", on(func(c *call, dict *Map) Value { c.fill(dict, c.args[0]); return None{} })),
	"clear":   changing("", on(func(c *call, dict *Map) Value { c.Become(dict, c.NewMap()); return None{} })),
	"copy":    plain("", func(c *call) Value { return c.shallowCopy(c.self) }),
}

var orderedDictMethods = table{
	"popitem": changing("last:i?", on(func(c *call, dict *Map) Value { return c.popEntry(dict, c.integerOr(0, 1) != 0) })),
	"move_to_end": changing("key last:i?", on(func(c *call, dict *Map) Value {
		moved := c.NewMap()
		c.Put(moved, c.args[0], c.Index(c.at, dict, c.args[0]))
		if c.Delete(dict, c.args[0]); c.integerOr(1, 1) != 0 {
			c.PutAll(dict, moved)
		} else {
			c.PutAll(moved, dict)
			c.Become(dict, value.Current(moved))
		}
		return None{}
	})),
}

// A view shows the keys, values or items of a dict as they now are.
type view struct {
	dict *Map
	part string
}

func (v *view) TypeName() string {
	return either(v.dict.Class == "OrderedDict", "odict_", "dict_") + v.part
}

func (v *view) length() Value { return stdlib.Length(value.Current(v.dict)) }

func (v *view) Copy(part func(Value) Value) Value {
	if dict, ok := part(v.dict).(*Map); ok {
		return &view{dict, v.part}
	}
	return &Unknown{}
}

func (v *view) Snapshot() Value {
	switch {
	case v.dict.Lost != nil:
		return &Unknown{Length: v.dict.Lost.Length, Why: v.dict.Lost.Why}
	case v.part == "keys":
		return value.NewList(slices.Clone(v.dict.Keys)...)
	case v.part == "values":
		return value.NewList(slices.Clone(v.dict.Values)...)
	}
	return value.NewList(stdlib.Entries(v.dict)...)
}

func isSetView(v Value) bool {
	shown, ok := v.(*view)
	return ok && shown.part != "values"
}

// viewAsSet turns keys or items into a set, and leaves any other value as it is.
func (s site) viewAsSet(v Value) Value {
	if !isSetView(v) {
		return v
	} else if shown := v.(*view); shown.part == "keys" && typePath(shown.dict) == "dict" {
		v = shown.dict
	}
	return value.Current(s.setOf("", v))
}

func (v *view) operate(s site, op string, a, b Value) Value {
	if !isSetView(v) || setUpdates[op] == nil {
		return nil
	}
	if op == "&" {
		if v == b {
			a, b = b, a
		}
		// Python goes through the other collection, unless that is a larger view or a set that is no smaller.
		size, _ := value.Len(s.viewAsSet(b))
		if own := int64(len(v.dict.Keys)); isSetView(b) && size > own {
			a, b = b, a
		} else if typePath(b) == "set" && size >= own {
			a, b = b, a
		}
		set, other := s.setOf("", a), s.hashable(b)
		if set.Lost != nil || other == nil {
			return &Unknown{}
		}
		return s.sifted("", other, set, true)
	}
	first := s.viewAsSet(a)
	if !isSetView(a) {
		first = value.Current(s.setOf("", a))
	}
	set, known := first.(*Seq)
	if !known {
		return first
	}
	s.updateSet(set, setUpdates[op], b)
	return value.Current(set)
}
