package scalalib

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A javaClass is what getClass gives. Either name is empty if it is not known.
type javaClass struct{ name, simple string }

func (javaClass) TypeName() string { return "Class" }

func (k javaClass) text(c call) Value {
	if k.name != "" && k.name == k.simple { // a primitive
		return Str(k.name)
	}
	return c.joined(Str("class "), nameOrUnknown(k.name))
}

func (javaClass) methods() table {
	name := method{"", func(c call) Value { return nameOrUnknown(c.Self.(javaClass).name) }}
	return table{"getName": name, "getSimpleName": {"", func(c call) Value { return nameOrUnknown(c.Self.(javaClass).simple) }}}
}

func nameOrUnknown(name string) Value {
	if name == "" {
		return &Unknown{}
	}
	return Str(name)
}

var javaClassNames = map[string]string{
	"Int": "java.lang.Integer", "Long": "java.lang.Long", "Double": "java.lang.Double", "Float": "java.lang.Float", "Char": "java.lang.Character",
	"Boolean": "java.lang.Boolean", "String": "java.lang.String", "BigInt": "scala.math.BigInt",
	"Success": "scala.util.Success", "Failure": "scala.util.Failure", "Left": "scala.util.Left", "Right": "scala.util.Right",
}

var primitiveNames = map[string]string{"Int": "int", "Long": "long", "Double": "double", "Float": "float", "Char": "char", "Boolean": "boolean"}

// javaClassName is the full name of a value's class, or "". That of the program's own depends on how it was started.
func javaClassName(v Value) string {
	switch v := v.(type) {
	case *value.Exception:
		if known, listed := throwables[v.Class]; listed {
			return known.inPackage + "." + v.Class
		}
		return ""
	case *value.Instance:
		if !isOutcome(v) {
			return ""
		}
	case *Seq:
		switch name := classOf(v); {
		case name == "Option" && len(v.Items) == 0:
			return "scala.None$"
		case name == "Tuple" && len(v.Items) == 2 && primitiveNames[v.Items[0].TypeName()] != "" && primitiveNames[v.Items[1].TypeName()] != "":
			return "" // it may be specialised
		case name == "Option" || name == "Tuple":
			return "scala." + productName(v)
		case name == "List" && len(v.Items) == 0:
			return "scala.collection.immutable.Nil$"
		case name == "List":
			return "scala.collection.immutable.$colon$colon"
		case name == "Array":
			return arrayCodes[ItemType(v).Name]
		case name == "CompactBuffer":
			return "org.apache.spark.util.collection.CompactBuffer"
		case name == "ArrayBuffer" || name == "ListBuffer":
			return "scala.collection.mutable." + name
		}
	}
	return javaClassNames[v.TypeName()]
}

// ClassOf is getClass. Static is the type that the compiler sees, since a number's class is a primitive only if that is known to it.
func (d *Dialect) ClassOf(v Value, static Type) Value {
	name := javaClassName(v)
	simple := name[strings.LastIndex(name, ".")+1:]
	switch v := v.(type) {
	case *value.Instance:
		simple = d.program.SimpleName(v)
	case *value.Exception:
		simple = v.Class
	case *Seq:
		if item := ItemType(v).Name; classOf(v) == "Array" && name != "" {
			simple = strings.Replace(primitiveNames[item]+"[]", "[]", "String[]", bit(item == "String"))
		}
	default:
		if primitive := primitiveNames[v.TypeName()]; primitive != "" && static.Name == v.TypeName() {
			return javaClass{primitive, primitive}
		} else if primitive != "" && static.Name == "" {
			return javaClass{}
		}
	}
	if name == "" && simple == "" {
		return &Unknown{}
	}
	return javaClass{name, simple}
}

// universals are the methods of every value.
var universals = table{
	"toString": {"", func(c call) Value { return c.Text(c.Span, c.Self) }},
	"equals":   {"a", sameClassEqual},
	"eq":       {"a", identical},
	"ne":       {"a", func(c call) Value { return c.Unary("!", identical(c)) }},
	"==":       operator("=="), "!=": operator("!="), "->": operator("->"),
	"hashCode":  {"", hashing((*Dialect).hashCode)},
	"##":        {"", hashing((*Dialect).hashHash)},
	"formatted": {"s", func(c call) Value { return c.formatted(c.textAt(0), []Value{c.Self}) }},

	"synchronized": {"a", func(c call) Value { return c.arg(0) }},
	"pipe":         {"f", func(c call) Value { return c.apply(c.Self) }},
	"tap":          {"f", func(c call) Value { c.apply(c.Self); return c.Self }},
}

func hashing(hash func(*Dialect, Value, int) (int32, bool)) function {
	return func(c call) Value {
		if n, known := hash(c.Dialect, c.Self, 0); known {
			return Int(n)
		}
		return &Unknown{Type: Type{Name: "Int"}}
	}
}

// Universal finds a method that every value has, or returns nil.
func (d *Dialect) Universal(receiver Value, name string) Value {
	if receiver == (Null{}) && (name == "toString" || name == "hashCode" || name == "equals") {
		d.throwUnsure("NullPointerException")
	}
	return d.find(name, receiver, universals)
}

// products are the methods of tuples and case classes.
var products = table{
	"productArity":    {"", func(c call) Value { return Int(len(c.fields())) }},
	"productIterator": {"", func(c call) Value { return c.build("Iterator", c.fields(), nil) }},
	"productElement":  {"i", func(c call) Value { return c.Index(c.Span, &Seq{Class: unsure, Items: c.fields()}, c.arg(0)) }},
	"productPrefix": {"", func(c call) Value {
		if seq, ok := c.Self.(*Seq); ok {
			return Str(productName(seq))
		}
		return Str(c.Self.TypeName())
	}},
}

func (c call) fields() []Value {
	if seq, ok := c.Self.(*Seq); ok {
		return seq.Items
	}
	return c.program.Fields(c.Self.(*value.Instance))
}
