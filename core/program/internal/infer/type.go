// Package infer reads the types of expressions from the syntax tree, without running anything.
//
// The evaluator asks it because Scala's sum and mean first map their rows to Double, unless they are
// Double already. The graph builder asks it in order to offer only operators that suit an RDD's rows.
// Types have Scala's names in both languages. What the text does not show is the zero Type.
package infer

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A Type is a name and its arguments. A tuple's name is "Tuple".
type Type = value.Type

// Mixed names the type of items that are of several types, as Python allows.
const Mixed = "Any"

// MaxDepth is how deep the arguments of a written type are read.
const MaxDepth = 6

var (
	intType     = Type{Name: "Int"}
	longType    = Type{Name: "Long"}
	doubleType  = Type{Name: "Double"}
	stringType  = Type{Name: "String"}
	booleanType = Type{Name: "Boolean"}
)

// Of returns a type with arguments: Of("Seq", t) is Seq[t].
func Of(name string, args ...Type) Type { return Type{Name: name, Args: args} }

func tuple(items ...Type) Type { return Of("Tuple", items...) }

// Argument returns one of a type's arguments, or one item of a tuple.
func Argument(t Type, i int) Type {
	if 0 <= i && i < len(t.Args) {
		return t.Args[i]
	}
	return Type{}
}

// Item returns the type of a collection's items or an RDD's rows.
func Item(t Type) Type {
	switch t.Name {
	case "String":
		return Type{Name: "Char"}
	case "Map":
		return tuple(t.Args...)
	case "Tuple":
		return Type{}
	}
	return Argument(t, 0)
}

// Has reports whether any part of a type, or the whole, passes a test.
func Has(t Type, test func(Type) bool) bool {
	return test(t) || slices.ContainsFunc(t.Args, func(arg Type) bool { return Has(arg, test) })
}

// Bounded returns t, or the unknown type if t is too large. Each join can double a type's size.
func Bounded(t Type) Type {
	const mostParts = 100
	parts := 0
	if Has(t, func(Type) bool { parts++; return parts > mostParts }) {
		return Type{}
	}
	return t
}

// Write returns a type as Scala writes it, with "?" for what is not known.
func Write(t Type) string {
	var args []string
	for _, arg := range t.Args {
		args = append(args, Write(arg))
	}
	switch {
	case t.Name == "":
		return "?"
	case t.Name == "Tuple":
		return "(" + strings.Join(args, ", ") + ")"
	case len(args) > 0:
		return t.Name + "[" + strings.Join(args, ", ") + "]"
	}
	return t.Name
}

// Parse reads a type as a program writes it. A type parameter, such as T, is not known.
func Parse(text string) Type { return withoutLetters(ParsePattern(text)) }

// ParsePattern is Parse, but keeps the names of one letter.
func ParsePattern(text string) Type { return parse(text, MaxDepth) }

func withoutLetters(t Type) Type {
	if len(t.Name) == 1 {
		t.Name = ""
	}
	for i, arg := range t.Args {
		t.Args[i] = withoutLetters(arg)
	}
	return t
}

func parse(text string, depth int) Type {
	text = strings.TrimSpace(text)
	open := strings.IndexAny(text, "[(")
	if strings.Contains(text, "=>") || depth == 0 {
		return Type{}
	}
	if open < 0 {
		return Type{Name: text[strings.LastIndex(text, ".")+1:]}
	}
	t := tuple()
	if open > 0 {
		t = parse(text[:open], depth)
	}
	nesting, start := 0, open+1
	for i := open; i < len(text); i++ {
		switch text[i] {
		case '[', '(':
			nesting++
		case ']', ')':
			nesting--
		}
		if i >= start && (nesting == 0 || nesting == 1 && text[i] == ',') {
			t.Args, start = append(t.Args, parse(text[start:i], depth-1)), i+1
		}
	}
	return t
}

// Widest is the type of a value that may be any of these. Numbers widen, as in arithmetic.
func Widest(types ...Type) Type {
	has := func(name string) bool { return slices.ContainsFunc(types, func(t Type) bool { return t.Name == name }) }
	switch known := slices.IndexFunc(types, func(t Type) bool { return t.Name != "" }); {
	case has("Double"):
		return doubleType
	case known < 0, has("") && slices.ContainsFunc(types, isNumber):
		return Type{}
	case has("Long") && types[known].Name == "Int":
		return longType
	default:
		return types[known]
	}
}

// Merge is the type of rows that are each of type a or of type b. Where those differ, it is Mixed.
func Merge(a, b Type) Type {
	switch {
	case a.Name == "":
		return b
	case b.Name == "":
		return a
	case a.Name != b.Name || len(a.Args) != len(b.Args):
		return Type{Name: Mixed}
	}
	merged := Type{Name: a.Name}
	for i := range a.Args {
		merged.Args = append(merged.Args, Merge(a.Args[i], b.Args[i]))
	}
	return merged
}

func isNumber(t Type) bool { return among(t.Name, "Int Long Float Short Char Double") }

func among(name, names string) bool {
	return name != "" && strings.Contains(" "+names+" ", " "+name+" ")
}
