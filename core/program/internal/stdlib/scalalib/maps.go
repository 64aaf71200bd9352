package scalalib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

var mapMethods = table{
	"get": {"a", func(c call) Value { return c.get(c.arg(0)) }}, "lift": {"a", func(c call) Value { return c.get(c.arg(0)) }},
	"isDefinedAt": {"a", func(c call) Value { return c.contains(c.Self, c.arg(0)) }},
	"getOrElse": {"an", func(c call) Value {
		return c.lookup(c.Span, c.Self.(*Map), c.arg(0), func() Value { return c.force(1) })
	}},
	"keys": {"", keySet}, "keySet": {"", keySet},
	"values":         {"", column(1, "Iterable")},
	"keysIterator":   {"", column(0, "Iterator")},
	"valuesIterator": {"", column(1, "Iterator")},
	"foreachEntry": {"f", func(c call) Value {
		c.each(func(entry Value) { c.onEntry(entry) })
		return Unit{}
	}},

	"updated":     {"aa", func(c call) Value { return plus(c.with(c.Self, tuple(c.arg(0), c.arg(1)))) }},
	"updatedWith": {"a", curried("f", func(key, c call) Value { return c.on(c.copyOf(c.Self)).updateWith(key.arg(0), true) })},
	"transform": {"f", onItems(func(c call, entries []Value) Value {
		changed := keysOf(entries, func(entry Value) Value { return tuple(keyOf(c.Self, entry), c.onEntry(entry)) })
		if IsMutable(c.Self) {
			c.addEach(c.Self, changed)
			return c.Self
		}
		return c.build(classOf(c.Self), changed, &value.Traits{Ordering: traitsOf(c.Self).Ordering})
	})},
	"withDefault": {"f", func(c call) Value { return c.withDefault(c.arg(0)) }},
	"withDefaultValue": {"a", func(c call) Value {
		_, fallback := c.fittedEntry(c.Self.(*Map), nil, c.arg(0))
		return c.withDefault(c.builtin("default", nil, method{"a", always(fallback)}))
	}},

	"view":       {"", func(c call) Value { return c.mapView(nil, nil) }},
	"mapValues":  {"f", mapValues},
	"filterKeys": {"f", filterKeys},
}

// get is the Option of a key's value in a map or a view of one.
func (c call) get(key Value) Value {
	dict, ok := c.Self.(*Map)
	if !ok {
		return c.Do(traitsOf(c.Self).Source, key)
	}
	switch c.contains(dict, key) {
	case Bool(true):
		return some(c.Index(c.Span, dict, key))
	case Bool(false):
		return none()
	}
	c.machine.Forget(c.Span, dict)
	return &Unknown{}
}

// onEntry calls the first argument with a key and its value.
func (c call) onEntry(entry Value) Value {
	return c.combine(c.Index(c.Span, entry, Int(0)), c.Index(c.Span, entry, Int(1)))
}

func column(index int, class string) function {
	return onItems(func(c call, entries []Value) Value {
		cells := keysOf(entries, func(entry Value) Value { return entry.(*Seq).Items[index] })
		return c.build(class, cells, c.newTraits(class, 0, argument(traitsOf(c.Self).Item, index)))
	})
}

var keySetClasses = map[string]string{"HashMap": "HashKeySet", "LinkedHashMap": "LinkedKeySet", "TreeMap": "TreeSet", "mutable.TreeMap": "SortedKeySet"}

func keySet(c call) Value {
	name := classOf(c.Self)
	if name == "ListMap" && c.Name == "keys" {
		return column(0, "List")(c)
	} else if class, special := keySetClasses[name]; special {
		return c.build(class, c.Self.(*Map).Keys, &value.Traits{Ordering: traitsOf(c.Self).Ordering})
	}
	return column(0, "KeySet")(c)
}

// withDefault changes an empty mutable map in place, since the two must share what is added.
func (c call) withDefault(f Value) Value {
	dict := c.Self.(*Map)
	if !IsMutable(dict) || len(dict.Keys) > 0 {
		dict = c.copyOf(dict).(*Map)
	}
	c.machine.Changing(dict)
	dict.Default = f
	return dict
}

// updateWith sets or removes a key as the call's function says. It gives the map or, if not whole, the function's Option.
func (c call) updateWith(key Value, whole bool) Value {
	outcome := c.apply(c.get(key))
	switch option, known := outcome.(*Seq); {
	case !known:
		c.Become(c.Self, &Unknown{})
	case len(option.Items) == 0:
		c.remove(c.Self, key)
	default:
		dict := c.Self.(*Map)
		slots, isNew := traitsOf(dict).Slots, c.contains(dict, key) == Bool(false)
		if c.put(dict, key, option.Items[0]); !isNew {
			setSlots(dict, slots)
		}
	}
	if whole {
		return value.Current(c.Self)
	}
	return outcome
}

// mapView is a view of the receiver's entries that pass a test, with their values changed. Either function may be nil.
func (c call) mapView(keep func(entry Value) Value, change func(Value) Value) Value {
	c = c.snapshot()
	through := func(entries Value, emit func(key, v Value)) {
		c.Each(entries, func(entry Value) {
			pass := func() {
				key, v := c.Index(c.Span, entry, Int(0)), c.Index(c.Span, entry, Int(1))
				if change != nil {
					v = change(v)
				}
				emit(key, v)
			}
			if keep == nil {
				pass()
			} else {
				c.OnlyIf(keep(entry), pass)
			}
		})
	}
	get := c.builtin("get", nil, method{"a", func(lookup call) Value {
		entry := c.LazilyMapped(c.get(lookup.arg(0)), func(v Value) Value { return tuple(lookup.arg(0), v) })
		return c.first(stdlib.Lazy(func(emit func(Value)) { through(entry, func(_, v Value) { emit(v) }) }))
	}})
	return &Stream{Class: "MapView", Traits: &value.Traits{Source: get}, Run: func(emit func(Value)) {
		through(c.Self, func(key, v Value) { emit(tuple(key, v)) })
	}}
}

func mapValues(c call) Value { return c.mapView(nil, c.snapshot().apply) }

func filterKeys(c call) Value {
	c = c.snapshot()
	return c.mapView(func(entry Value) Value { return c.apply(c.Index(c.Span, entry, Int(0))) }, nil)
}

var mapViews = table{
	"mapValues": {"f", mapValues}, "filterKeys": {"f", filterKeys},
	"filter":   {"f", func(c call) Value { return c.mapView(c.snapshot().apply, nil) }},
	"get":      {"a", func(c call) Value { return c.get(c.arg(0)) }},
	"contains": {"a", func(c call) Value { return c.Invoke(c.Span, c.get(c.arg(0)), "nonEmpty") }},
	"getOrElse": {"an", func(c call) Value {
		return c.unlessNone(c.get(c.arg(0)), func() Value { return c.force(1) })
	}},
	"apply": {"a", func(c call) Value {
		return c.unlessNone(c.get(c.arg(0)), func() Value { return c.Index(c.Span, &Map{}, c.arg(0)) })
	}},
	"keys": {"", viewColumn(0)}, "values": {"", viewColumn(1)}, "keySet": {"", func(c call) Value { return c.convertTo("KeySet", viewColumn(0)(c)) }},
}

func viewColumn(index Int) function {
	return func(c call) Value {
		return c.LazilyMapped(c.Self, func(entry Value) Value { return c.Index(c.Span, entry, index) })
	}
}

var mutableMaps = table{
	"update": {"!aa", func(c call) Value { c.SetIndex(c.Span, c.Self, c.arg(0), c.arg(1)); return Unit{} }},
	"put": {"!aa", func(c call) Value {
		old := c.get(c.arg(0))
		c.SetIndex(c.Span, c.Self, c.arg(0), c.arg(1))
		return old
	}},
	"remove": {"!a", func(c call) Value {
		old := c.get(c.arg(0))
		c.remove(c.Self, c.arg(0))
		return old
	}},
	"getOrElseUpdate": {"!an", func(c call) Value {
		dict := c.Self.(*Map)
		if value.IsUnknown(c.contains(dict, c.arg(0))) && !c.machine.HoldsSpark(dict) {
			return nil
		}
		return c.lookup(c.Span, dict, c.arg(0), func() Value {
			_, v := c.fittedEntry(dict, nil, c.force(1))
			c.put(dict, c.arg(0), v)
			return v
		})
	}},
	"updateWith":       {"!a", curried("f", func(key, c call) Value { return c.updateWith(key.arg(0), false) })},
	"mapValuesInPlace": {"!f", mapMethods["transform"].run},
	"filterInPlace":    {"!f", func(c call) Value { return c.retain(c.onEntry) }},
	"retain":           {"!f", func(c call) Value { return c.retain(c.onEntry) }},
}
