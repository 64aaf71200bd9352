package scalalib

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Member finds a method or field of a value, or returns nil. Of the program's instance it finds what a library's trait gives it.
func (d *Dialect) Member(receiver Value, name string) Value {
	switch r := receiver.(type) {
	case Str:
		return d.scalarMember(r, name, texts, parsers, patternTexts, comparisons, loops, sequences, searches, traversals, conversions, sorting, grouping)
	case Int, Long, Double, Float, Bool:
		return d.scalarMember(r, name, numbers, comparisons)
	case Char:
		return d.scalarMember(r, name, characters, numbers, comparisons)
	case *BigInt:
		return d.scalarMember(r, name, bigInts, numbers, comparisons)
	case *decimal:
		return d.scalarMember(r, name, decimals, numbers, comparisons)
	case *Seq:
		if r.Kind == value.Tuple {
			return d.tupleMember(r, name)
		}
		return d.collectionMember(r, name)
	case *Map, Range:
		return d.collectionMember(r, name)
	case *Stream:
		return d.streamMember(r, name)
	case *Unknown:
		return d.unknownMember(r, name)
	case Null:
		return d.nullMember(name)
	case *value.Instance:
		return d.instanceMember(r, name)
	case *value.Exception:
		return d.find(name, r, exceptions)
	case *ordering:
		return d.find(name, r, orderings)
	case *stringBuilder:
		return d.builderMember(r, name)
	case *filtered:
		if name == "map" || name == "flatMap" || name == "foreach" || name == "withFilter" {
			return d.filteredMember(r, name)
		}
		return d.Member(r.items, name)
	case interface{ methods() table }:
		return d.find(name, receiver, r.methods())
	}
	return nil
}

func (d *Dialect) scalarMember(v Value, name string, tables ...table) Value {
	if member := d.find(name, v, tables...); member != nil {
		return member
	}
	if _, isText := v.(Str); name == "+" || !isText && strings.Contains(" - * / % & | ^ && || << >> >>> ", " "+name+" ") {
		return d.builtin(name, v, operator(name))
	}
	return nil
}

func (d *Dialect) collectionMember(v Value, name string) Value {
	if m, ok := loops[name]; ok && value.KindOf(v) == value.List && classOf(v) != "Range" {
		return d.builtin(name, v, m)
	}
	className := classOf(v)
	var own []table
	switch class := classes[className]; {
	case class.java && class.isMap:
		return d.find(name, v, javaMaps, javaCollections)
	case class.java && class.kind == value.Set:
		return d.find(name, v, mutableSets, javaCollections)
	case class.java:
		return d.find(name, v, javaLists, javaCollections)
	case class.isMap && class.mutable:
		own = []table{mutableMaps, growables, mapMethods, keyed}
	case class.isMap:
		own = []table{mapMethods, keyed}
	case class.kind == value.Set && class.mutable:
		own = []table{mutableSets, growables, sets, keyed}
	case class.kind == value.Set:
		own = []table{sets, keyed}
	case className == "PriorityQueue":
		own = []table{heaps, growables}
	case class.growable:
		own = []table{buffers, growables, arrays}
	case class.mutable:
		own = []table{arrays}
	case className == "Option":
		own = []table{options}
	case className == "Range":
		own = []table{ranges}
	}
	if member := d.find(name, v, own...); member != nil {
		return member
	}
	return d.find(name, v, loops, sequences, searches, traversals, conversions, sorting, grouping)
}

func (d *Dialect) streamMember(s *Stream, name string) Value {
	var own table
	if s.Cursor != nil {
		own = iterators
	} else if s.Class == "MapView" {
		own = mapViews
	}
	if member := d.find(name, s, own, streams, loops, traversals); member != nil {
		return member
	}
	return d.strictly(s, name)
}

func (d *Dialect) tupleMember(t *Seq, name string) Value {
	if name[0] == '_' {
		if n, err := strconv.Atoi(name[1:]); err == nil && n >= 1 && n <= len(t.Items) {
			return t.Items[n-1]
		}
	}
	if name == "copy" {
		return &value.Builtin{Inert: true, Run: func(c *value.Call) Value {
			items := slices.Clone(t.Items)
			for i := range items {
				if v := c.Value(i, "_"+strconv.Itoa(i+1)); v != nil {
					items[i] = v
				}
			}
			return tuple(items...)
		}}
	}
	return d.find(name, t, tuples, products, comparisons)
}

var tuples = table{
	"swap":   {"", func(c call) Value { return tuple(backwards(c.fields())...) }},
	"zipped": {"", func(c call) Value { return c.Invoke(c.Span, c.fields()[0], "lazyZip", c.fields()[1:]...) }},
}

func (d *Dialect) instanceMember(instance *value.Instance, name string) Value {
	is := func(class string) bool { return d.program.Inherits(instance, class) }
	var tables []table
	switch {
	case isOutcome(instance) && isTry(instance):
		tables = []table{tries, outcomes}
	case isOutcome(instance):
		tables = []table{eithers, outcomes}
	case d.isThrowable(instance):
		tables = []table{exceptions}
	case is("Ordering") || is("Comparator"):
		tables = []table{orderings}
	case is("Ordered") || is("Comparable") || is("Value"):
		tables = []table{comparisons}
	case is("Iterator") || is("AbstractIterator") || is("Iterable"):
		return d.shared.Member(d.Iterable(instance), name)
	}
	if instance.Case {
		tables = append(tables, products)
	}
	return d.find(name, instance, tables...)
}

// nullMember throws for any method but the few that Scala lets null have.
func (d *Dialect) nullMember(name string) Value {
	switch _, universal := universals[name]; {
	case universal || strings.HasSuffix(name, "InstanceOf"):
		return nil
	case name == "toInt" || name == "toLong":
		return d.find(name, Null{}, parsers)
	}
	return d.builtin(name, nil, method{"?*", func(call) Value { d.throwUnsure("NullPointerException"); return nil }})
}

func (d *Dialect) unknownMember(u *Unknown, name string) Value {
	if u.Exact {
		if member := d.find(name, u, unknowns, loops, sequences, searches, traversals, sorting, grouping); member != nil {
			return member
		}
	}
	if member := d.find(name, u, unknowns, loops); member != nil {
		return member
	}
	// A method of a string or a number can be worked out once its receiver has been assumed.
	for _, t := range []table{parsers, numbers, texts, patternTexts, {"by": ranges["by"]}} {
		if m, ok := t[name]; ok && (name != "max" && name != "min" || u.Action == "" && u.Length == 0) {
			derived := d.builtin(name, u, method{"?*", func(c call) Value {
				if m.takes != "" && m.takes[0] != '?' && !c.has(0) {
					return nil
				}
				return c.derived(func(known call) Value { return known.invoke(name, known.Positional()...) })
			}})
			derived.NeedsArguments = m.takes != "" && m.takes[0] != '?' && name != "max" && name != "min"
			return derived
		}
	}
	return nil
}

// unknowns keep what little is known through the usual ways of reading a collection or a setting.
var unknowns = table{
	"length": {"", lengthOfUnknown}, "size": {"", lengthOfUnknown},
	"toList": {"", itself}, "toSeq": {"", itself}, "toArray": {"", itself}, "toVector": {"", itself}, "toIndexedSeq": {"", itself}, "par": {"", itself},
	"contains": {"a", func(c call) Value { return c.Contains(c.Self, c.arg(0)) }},
	"indices":  {"", func(c call) Value { return c.UpTo(stdlib.Length(c.Self)) }},
	"exists": {"?f", func(c call) Value {
		if !c.has(0) || c.arg(0).TypeName() != "function" {
			return nil // a file's
		}
		return c.Search(c.Self, true, c.apply)
	}},
	"getOrElse": {"n?n", func(c call) Value { return c.unlessNone(c.Self, func() Value { return c.force(len(c.Args) - 1) }) }},
	"take": {"a", func(c call) Value {
		count, _ := value.Whole(c.arg(0))
		if _, sized := value.Len(c.Self); sized && fits('i', c.arg(0)) {
			return c.cut(0, count)
		}
		return &Unknown{Length: int(max(count, 0))}
	}},
	"foldRight": {"a", curried("f", func(first, c call) Value {
		return c.Fold(c.Self, first.arg(0), func(total, item Value) Value { return c.combine(item, total) })
	})},
}

func lengthOfUnknown(c call) Value { return stdlib.Length(c.Self) }
