package scalalib

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Programs run here without a compiler, so this file does at run time what it does with types:
// it widens numbers where a type is declared, and tests the types in patterns.

func argument(t Type, i int) Type {
	if i < len(t.Args) {
		return t.Args[i]
	}
	return Type{}
}

// typeOf is as much of a value's type as its first items show.
func typeOf(v Value, depth int) Type {
	v = value.Current(v)
	switch v := v.(type) {
	case *Unknown:
		return v.Type
	case Null:
		return Type{}
	case *Seq, *Map, Range:
		t := Type{Name: classOf(v)}
		if depth == 0 {
			return t
		} else if t.Name != "Tuple" {
			t.Args = []Type{itemType(v, depth-1)}
			return t
		}
		for _, item := range v.(*Seq).Items {
			t.Args = append(t.Args, typeOf(item, depth-1))
		}
		return t
	}
	return Type{Name: v.TypeName()}
}

// ItemType is the type of a collection's items, as far as it is known. Those of a map are pairs.
func ItemType(collection Value) Type { return itemType(collection, 2) }

func itemType(collection Value, depth int) Type {
	if declared := traitsOf(collection).Item; declared.Name != "" {
		return declared
	}
	switch c := collection.(type) {
	case Str:
		return Type{Name: "Char"}
	case Range:
		return typeOf(c.At(0), 0)
	case *Seq:
		if n := len(c.Items); n > 0 && c.Items[0].TypeName() == c.Items[n-1].TypeName() {
			return typeOf(c.Items[0], depth)
		}
	case *Map:
		if n := len(c.Keys); n > 0 && c.Values[0].TypeName() == c.Values[n-1].TypeName() {
			return Type{Name: "Tuple", Args: []Type{typeOf(c.Keys[0], depth), typeOf(c.Values[0], depth)}}
		}
	}
	return Type{}
}

// Zero is the value that a field or an array's item of a type starts with.
func Zero(t Type) Value {
	switch rank := ranks[t.Name]; {
	case t.Name == "":
		return &Unknown{}
	case t.Name == "Boolean":
		return Bool(false)
	case rank != noRank && rank <= doubleRank:
		return converted(Int(0), rank)
	}
	return Null{}
}

// widened is v as a number of a rank, if it is a narrower one.
func widened(v Value, to rank) Value {
	if from := rankOf(v); from != noRank && from < to && (to != bigIntRank || from <= longRank) {
		if wide := converted(v, to); wide != nil {
			return wide
		}
	}
	return v
}

// Widen is v as a number of the named type, if it is a narrower one.
func Widen(v Value, typeName string) Value {
	if rankOf(v) == noRank {
		return v
	}
	return widened(v, ranks[typeName])
}

// Wider is the wider of two types of number, or "" if either is none.
func Wider(a, b string) string {
	switch {
	case ranks[a] == noRank || ranks[b] == noRank:
		return ""
	case ranks[a] < ranks[b]:
		return b
	}
	return a
}

// mayWiden reports whether v is, or may hold, a number that a wider type could change.
func mayWiden(v Value) bool {
	if seq, ok := v.(*Seq); ok {
		return seq.Kind == value.Tuple || seq.Kind == value.Option || len(seq.Items) == 0
	}
	return rankOf(v) != noRank
}

// harmonized gives numbers that are written side by side, as in Seq(1, 2.5), the widest of their types.
func harmonized(items []Value) []Value {
	widest := noRank
	for _, item := range items {
		if widest = max(widest, rankOf(item)); rankOf(item) == noRank || widest > doubleRank {
			return items
		}
	}
	return keysOf(items, func(item Value) Value { return widened(item, widest) })
}

// mostWritten is the longest collection that is taken to be written out, so that a declared type may widen its items.
const mostWritten = 64

// Conform is v as it would be had it been written where a type is expected.
func (d *Dialect) Conform(v Value, t Type) Value {
	switch c := v.(type) {
	case *Seq:
		if len(t.Args) == 0 || len(c.Items) > mostWritten || c.Lost != nil {
			return v
		} else if c.Kind == value.Tuple {
			return conformed(c, func(i int, item Value) Value { return d.Conform(item, argument(t, i)) })
		} else if c.Kind == value.Option || len(c.Items) > 0 && t.Args[0].Name != "Any" {
			return conformed(c, func(_ int, item Value) Value { return d.Conform(item, t.Args[0]) })
		}
		return withItemType(c, t.Args[0])
	case *Map:
		if len(t.Args) != 2 || len(c.Keys) > mostWritten || c.Lost != nil {
			return v
		} else if len(c.Keys) == 0 || t.Args[1].Name == "Any" {
			return withItemType(c, Type{Name: "Tuple", Args: t.Args})
		}
		if values := conformed(&Seq{Items: c.Values}, func(_ int, item Value) Value { return d.Conform(item, t.Args[1]) }); !slices.Equal(values.Items, c.Values) {
			c = d.shared.CopyOf(c)
			c.Values = values.Items
		}
		return c
	}
	return Widen(v, t.Name)
}

// conformed is seq, or a copy if any item has to change. Then it was just written, and nothing else holds it.
func conformed(seq *Seq, conform func(i int, item Value) Value) *Seq {
	result := seq
	for i, item := range seq.Items {
		if wide := conform(i, item); wide != item && item == item { // NaN differs from itself
			if result == seq {
				clone := *seq
				clone.Items, result = slices.Clone(seq.Items), &clone
			}
			result.Items[i] = wide
		}
	}
	return result
}

// withItemType notes the type of a collection's items. An empty immutable one may be shared between types, so it is copied.
func withItemType(collection Value, item Type) Value {
	if own := traitsOf(collection).Item.Name; item.Name == "" || own != "" {
		return collection
	}
	if seq, ok := collection.(*Seq); ok && !IsMutable(seq) {
		clone := *seq
		collection = &clone
	}
	changeTraits(collection, func(t *value.Traits) { t.Item = item })
	return collection
}

// fitted is an item as a mutable collection holds it.
func (d *Dialect) fitted(collection, item Value) Value {
	if !mayWiden(item) {
		return item
	}
	return d.Conform(item, ItemType(collection))
}

func (d *Dialect) fittedEntry(dict *Map, key, v Value) (Value, Value) {
	if entry := traitsOf(dict).Item; entry.Name != "" {
		return d.Conform(key, argument(entry, 0)), d.Conform(v, argument(entry, 1))
	} else if n := len(dict.Values); n > 0 && IsMutable(dict) && rankOf(dict.Values[0]) == rankOf(dict.Values[n-1]) {
		return key, widened(v, rankOf(dict.Values[0]))
	}
	return key, v
}

// classHas reports whether a class of collection has a type.
func classHas(name, typeName string) bool {
	if name == typeName {
		return true
	}
	for own := range strings.FieldsSeq(classes[name].is) {
		if own == typeName {
			return true
		}
	}
	return false
}

// plainTypes lists the other types that each of the library's values has.
var plainTypes = map[string]string{
	"Int": "Integer Number AnyVal", "Long": "Number AnyVal", "Double": "Number AnyVal", "Float": "Number AnyVal", "Char": "Character AnyVal",
	"Boolean": "AnyVal", "None": "Unit AnyVal", "BigInt": "Number", "BigDecimal": "Number",
	"Success": "Try Product", "Failure": "Try Product", "Left": "Either Product", "Right": "Either Product",
}

// IsInstance is whether a value of the library's has a type, leaving aside its arguments as the JVM does: a Bool, or an unknown.
func (d *Dialect) IsInstance(v Value, t Type) Value {
	name := classOf(v)
	switch seq, _ := v.(*Seq); {
	case name == unsure || name == unsureMap || t.Name == "":
		return &Unknown{}
	case v == Null{}:
		return Bool(false)
	case t.Name == "Any" || t.Name == "AnyRef" || t.Name == "Object":
		return Bool(true)
	case name == "Tuple":
		return Bool(t.Name == "Tuple" && len(t.Args) == len(seq.Items) || t.Name == productName(seq) || t.Name == "Product")
	case name == "Option":
		return Bool(t.Name == "Option" || t.Name == productName(seq) || t.Name == "Product")
	case name == "Array" && t.Name == "Array" && argument(t, 0).Name != "" && argument(t, 0).Name != "_":
		if own := ItemType(v).Name; own != "" {
			return Bool(own == t.Args[0].Name || ranks[own] == noRank && ranks[t.Args[0].Name] == noRank && t.Args[0].Name != "String")
		}
		return &Unknown{}
	case classHas(name, t.Name):
		return Bool(true)
	case classes[name].mutable && (classes[name].shown == t.Name || classHas(name, "mutable."+t.Name) || classHas(name, "collection."+t.Name)):
		if classes[name].shown == t.Name {
			return Bool(true)
		}
		return &Unknown{} // it depends on which package's type is meant
	case name != "":
		return Bool(false)
	}
	if thrown := d.asException(v); thrown != nil {
		return Bool(d.Extends(thrown.Class, t.Name))
	}
	others, plain := plainTypes[v.TypeName()]
	if v.TypeName() == t.Name || slices.Contains(strings.Fields(others), t.Name) {
		return Bool(true)
	} else if plain && (v.TypeName() != "Int" || t.Name != "Short" && t.Name != "Byte") || !plain && isPlainType(t.Name) {
		return Bool(false)
	}
	return &Unknown{}
}

func isPlainType(name string) bool {
	return plainTypes[name] != "" || classAt(name) != "" || name == "String" || name == "Option" || name == "Tuple"
}

// hasType also looks at the parts of a tuple, as the compiler does when it chooses an implicit.
func (d *Dialect) hasType(v Value, t Type) bool {
	if instance, ok := v.(*value.Instance); ok && !isOutcome(instance) {
		return d.program.Inherits(instance, t.Name)
	} else if t.Name == "" {
		return true
	}
	if seq, ok := v.(*Seq); ok && seq.Kind == value.Tuple && t.Name == "Tuple" {
		for i, item := range seq.Items {
			if !d.hasType(item, argument(t, i)) {
				return false
			}
		}
		return true
	}
	return d.IsInstance(v, t) == Bool(true)
}

// Cast is asInstanceOf, which converts a number and checks a plain value.
func (d *Dialect) Cast(v Value, t Type) Value {
	switch from, to := rankOf(v), ranks[t.Name]; {
	case v == Null{} && t.Name != "":
		return Zero(t)
	case from != noRank && to != noRank && max(from, to) <= doubleRank:
		return converted(v, to)
	case isScalar(v) && isPlainType(t.Name) && d.IsInstance(v, t) == Bool(false):
		d.throwUnsure("ClassCastException")
	}
	return v
}
