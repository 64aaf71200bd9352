package scalalib

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// companions gives the class that each companion object makes, where that is not its own name.
// A name may have "mutable." or "java." before it.
var companions = map[string]string{
	"Seq": "List", "Iterable": "List", "Traversable": "List", "LinearSeq": "List", "IndexedSeq": "Vector", "SortedSet": "TreeSet", "SortedMap": "TreeMap", "SeqMap": "VectorMap",
	"Iterator": "Iterator", "LazyList": "LazyList", "Stream": "LazyList", "Buffer": "ArrayBuffer",

	"mutable.Seq": "ArrayBuffer", "mutable.IndexedSeq": "ArrayBuffer", "mutable.Iterable": "ArrayBuffer",
	"mutable.Set": "mutable.HashSet", "mutable.Map": "mutable.HashMap", "mutable.SortedSet": "mutable.TreeSet", "mutable.SortedMap": "mutable.TreeMap",
	"mutable.ListMap": "", "mutable.ArraySeq": "", "immutable.Queue": "",
	"java.LinkedList": "java.ArrayList", "java.ConcurrentHashMap": "java.Properties",
	"Range": "", "String": "", "Option": "", "Tuple": "", "Builder": "",
}

// classAt is the class that the companion at a path makes, or "".
func classAt(path string) string {
	dot := strings.LastIndex(path, ".") + 1
	owner, name := path[:dot], path[dot:]
	var candidates []string
	switch {
	case strings.HasPrefix(owner, "java.util."):
		candidates = []string{"java." + name}
	case strings.HasSuffix("."+owner, ".mutable."):
		candidates = []string{"mutable." + name, name}
	case strings.HasSuffix(owner, "immutable."):
		candidates = []string{"immutable." + name, name}
	case owner == "" || owner == "scala." || strings.HasSuffix(owner, "collection."):
		candidates = []string{name}
	}
	for _, candidate := range candidates {
		if class, listed := companions[candidate]; listed {
			return class
		} else if _, own := classes[candidate]; own && name != unsure {
			return candidate
		}
	}
	return ""
}

// factory finds a member of the companion at a path. The empty name is the companion itself, which is called as its apply.
func (d *Dialect) factory(path, class, name string) Value {
	m, ok := factories[cmp.Or(name, "apply")]
	if !ok {
		return nil
	}
	if classes[class].java {
		m = method{"?k", newJavaCollection}
	} else if sorted := classes[class].order == byOrdering || class == "PriorityQueue"; sorted && name == "empty" {
		m.takes = "?k"
	} else if sorted {
		m.takes += "+"
	}
	made := d.builtin(path, Str(class), m)
	if made.NeedsArguments = made.NeedsArguments || name == ""; name != "" {
		made.Name = ""
	}
	return made
}

// factories are the methods of a collection's companion. Their receiver is the name of its class.
var factories = table{
	"apply": {"?*", func(c call) Value {
		items, size := c.Positional(), len(c.Args)
		if size > 0 && c.Args[size-1].Spread != nil {
			size = knownSize(c.Args[size-1].Spread)
		} else if c.TypeArgs == nil && classes[c.text()].kind != value.Tuple {
			items = harmonized(items)
		}
		return c.made(items, size)
	}},
	"empty": {"?k", func(c call) Value {
		if c.has(0) {
			site := *c.Call.Call
			site.Implicits, c.Call.Call = c.Args, &site
		}
		return c.made(nil, 0)
	}},
	"single": {"a", func(c call) Value { return c.made(c.Positional(), 1) }},
	"from": {"a?i", func(c call) Value {
		if start, counts := c.arg(0).(Int); counts {
			return c.produced(c.iteratorOver(stdlib.Endless(int64(start), c.intOr(1, 1))))
		}
		return c.convertTo(c.text(), c.arg(0))
	}},
	"range": {"aa?a", func(c call) Value {
		return c.produced(stdlib.OrUnknown(c.Invoke(c.Span, c.arg(0), "until", c.Positional()[1:]...)))
	}},
	"concat": {"?*", func(c call) Value { return c.produced(c.Flattened(value.NewList(c.Positional()...))) }},

	"fill": {"a*", curried("n", func(sizes, c call) Value { return sizes.tabulate(nil, func([]Value) Value { return c.force(0) }) })},
	"tabulate": {"a*", curried("f", func(sizes, c call) Value {
		return sizes.tabulate(nil, func(at []Value) Value { return c.Do(c.arg(0), at...) })
	})},
	"ofDim": {"a*", func(c call) Value {
		zero := Zero(c.itemType())
		return c.tabulate(nil, func([]Value) Value { return zero })
	}},
	"iterate": {"a?a", curried("f", func(first, c call) Value {
		return first.produced(c.Iterated(first.arg(0), c.arg(0), first.Value(1, "")))
	})},
	"continually": {"n", func(c call) Value {
		c = c.snapshot()
		return c.produced(c.LazilyMapped(stdlib.Endless(0, 1), func(Value) Value { return c.force(0) }))
	}},
	"unfold": {"a", curried("f", unfold)},
	"newBuilder": {"", func(c call) Value {
		return &Seq{Kind: value.Buffer, Class: "Builder", Born: c.machine.Now(), Traits: &value.Traits{Item: c.itemType(), Source: c.Self}}
	}},
}

// itemType is what a factory's type arguments say of its items.
func (c call) itemType() Type {
	switch {
	case len(c.TypeArgs) == 2 && classes[c.text()].isMap:
		return Type{Name: "Tuple", Args: []Type{c.program.ParseType(c.TypeArgs[0]), c.program.ParseType(c.TypeArgs[1])}}
	case len(c.TypeArgs) == 1:
		return c.program.ParseType(c.TypeArgs[0])
	}
	return Type{}
}

// made is a factory's collection of items. Size is their number, if it is known before they are read.
func (c call) made(items []Value, size int) Value {
	item := c.itemType()
	if item.Name != "" {
		items = keysOf(items, func(v Value) Value { return c.Conform(v, item) })
	}
	return c.build(c.text(), items, c.newTraits(c.text(), size, item))
}

// produced is a factory's collection of the items of another, which stays lazy if its class is.
func (c call) produced(source Value) Value {
	if class := c.text(); class == "Iterator" {
		return c.iterator(source)
	} else if class == "LazyList" {
		return c.lazily(class, func(emit func(Value)) { c.Each(source, emit) })
	}
	source = c.Force(source)
	if items, known := c.itemsOf(source); known && !value.IsUnknown(source) {
		return c.made(items, 0)
	}
	return stdlib.SameLength(source)
}

// tabulate builds nested collections, of the sizes that are the call's arguments, from what item gives at each place.
func (c call) tabulate(at []Value, item func(at []Value) Value) Value {
	places := c.UpTo(c.arg(len(at)))
	inner, last := c, len(at)+1 == len(c.Args)
	if !last {
		c = c.snapshot()
		c.TypeArgs = nil // they are for the innermost items
	}
	return stdlib.KeepLength(c.produced(c.LazilyMapped(places, func(i Value) Value {
		if place := append(slices.Clip(at), i); !last {
			return inner.tabulate(place, item)
		} else {
			return item(place)
		}
	})), places)
}

func unfold(first, c call) Value {
	return first.produced(stdlib.Lazy(func(emit func(Value)) {
		state := c.machine.Variable(first.arg(0))
		c.Stoppable(c.Span, func(stop func()) {
			c.Each(stdlib.Endless(0, 1), func(Value) {
				step := c.apply(state.Get())
				c.OnlyIf(c.Equal(stdlib.Length(step), Int(0)), stop)
				pair := c.Index(c.Span, step, Int(0))
				state.Set(c.Index(c.Span, pair, Int(1)))
				emit(c.Index(c.Span, pair, Int(0)))
			})
		})
	}))
}

// Construct is `new` on the class that a library function stands for. It returns nil where that is the same as calling it.
func (d *Dialect) Construct(constructor Value, site *value.Call) Value {
	companion, ok := constructor.(*value.Builtin)
	if !ok {
		return nil
	}
	name := classAt(companion.Name)
	c := call{stdlib.Call{Call: site, Library: d.shared, Self: Str(name)}, d}
	switch {
	case name == "Array":
		return c.perform("a", factories["ofDim"].run)
	case name == "" || classes[name].java:
		return nil
	case classes[name].order == byTable && c.has(0):
		return &Unknown{} // its capacity decides its order
	}
	return c.made(nil, 0)
}
