package functions

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

// sig makes a typer from a signature such as "string, int=1 -> string".
//
// A parameter is a type's name, or several with | between them. "numeric", "integral" and "any" stand for several types.
// All that are T are cast to one type, and so are the elements of those that are [T]. After a parameter,
// ? lets it be left out, =x gives its default, and ... repeats it any number of times.
//
// The result is a type's name, T, "same" for the type of the first argument, or one of these in brackets for an array.
// It can be null if an argument can. After it, ? says that it always can, and ! that it never is.
//
// The further typers then adjust the outcome. They are left out if the type of an argument is unknown.
func sig(signature string, further ...typer) typer {
	return func(t *typing) {
		parameters, result, _ := strings.Cut(signature, "->")
		common := t.takes(strings.Fields(strings.ReplaceAll(parameters, ", ", " ")))
		result = strings.TrimSpace(result)
		t.Type = t.named(strings.TrimRight(result, "?!"), common)
		t.Nullable = strings.HasSuffix(result, "?") || !strings.HasSuffix(result, "!") && t.anyNullable()
		for _, adjust := range further {
			if !t.anyUnknown() {
				adjust(t)
			}
		}
	}
}

// takes fits the arguments to parameters, and returns what T stands for.
func (t *typing) takes(parameters []string) (common types.Type) {
	if last := len(parameters) - 1; last >= 0 && strings.HasSuffix(parameters[last], "...") {
		parameters = append(parameters[:last], slices.Repeat([]string{strings.TrimSuffix(parameters[last], "...")}, max(len(t.Args)-last, 0))...)
	}
	t.count(len(t.Args) <= len(parameters))
	for _, missing := range parameters[len(t.Args):] {
		name, preset, hasDefault := strings.Cut(missing, "=")
		if t.count(hasDefault || strings.HasSuffix(name, "?")); hasDefault {
			of := t.named(name, common)
			t.Args = append(t.Args, Literal(t.At, of.Parse(preset), of))
		}
	}
	common = types.Of(types.Null)
	for i := range t.Args {
		parameters[i], _, _ = strings.Cut(strings.TrimSuffix(parameters[i], "?"), "=")
		switch parameters[i] {
		case "T":
			common = t.widest(common, t.of(i))
		case "[T]":
			t.accept(i, "array")
			common = t.widest(common, element(t.of(i)))
		default:
			t.accept(i, parameters[i])
		}
	}
	for i := range t.Args {
		if parameters[i] == "T" {
			t.cast(i, common)
		} else if parameters[i] == "[T]" {
			t.cast(i, types.ArrayOf(common, containsNull(t.of(i))))
		}
	}
	return common
}

// element is the type of an array's elements. It is unknown for an unknown array.
func element(array types.Type) types.Type {
	if !array.Nested() {
		return array
	}
	return array.Element()
}

// containsNull reports whether the elements of an array, or the values of a map, can be null.
func containsNull(t types.Type) bool { return !t.Nested() || t.Fields[len(t.Fields)-1].Nullable }

func (t *typing) named(name string, common types.Type) types.Type {
	switch {
	case name == "T":
		return common
	case name == "same":
		return t.of(0)
	case strings.HasPrefix(name, "["):
		return types.ArrayOf(t.named(name[1:len(name)-1], common), false)
	}
	for kind := range types.Struct + 1 {
		if kind.String() == name {
			return types.Of(kind)
		}
	}
	return types.Type{}
}

// accept casts an argument to the first of several types that will take it, unless it has one of them.
func (t *typing) accept(index int, wanted string) {
	have, choices := t.of(index), strings.Split(wanted, "|")
	if have.Kind == types.Unknown || slices.ContainsFunc(choices, func(name string) bool {
		return name == "any" || name == have.Kind.String() || name == "numeric" && have.Numeric() || name == "integral" && have.Integral()
	}) {
		return
	}
	for _, name := range choices {
		to := t.named(name, have)
		switch {
		case name == "numeric" && (have.Kind == types.String || have.Kind == types.Null):
			to = types.Of(types.Double)
		case name == "integral" && have.Kind == types.Null:
			to = types.Of(types.Integer)
		case name == "array" && have.Kind == types.Null:
			to = types.ArrayOf(have, true)
		case to.Kind == types.Unknown || to.Kind == types.Decimal || to.Kind >= types.Interval || !assignable(have, to):
			continue
		}
		t.cast(index, to)
		return
	}
	t.need(false, index, strings.ToUpper(strings.Join(choices, " | ")))
}
