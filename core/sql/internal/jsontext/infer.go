package jsontext

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

// Infer is the type of a value. Merge it with those of the others, and then Settle it.
func (f Format) Infer(n Node) types.Type {
	switch {
	case n.Kind == types.Array:
		element := types.Of(types.Null)
		for _, item := range n.Items {
			element = Merge(element, f.Infer(item))
		}
		return types.ArrayOf(element, true)
	case n.Kind == types.Struct:
		fields := make(types.Schema, len(n.Keys))
		for i, key := range n.Keys {
			fields[i] = types.Field{Name: key, Type: f.Infer(n.Items[i]), Nullable: true}
		}
		return mergeFields(fields)
	case n.Kind == types.String && n.Text == "":
		return types.Of(types.Null)
	case n.Kind != types.Null && f.PrimitivesAsString:
		return types.Of(types.String)
	case n.Kind == types.Long && types.Of(types.Long).Parse(n.Text) == nil:
		return WholeType(n.Text)
	}
	return types.Of(n.Kind)
}

// WholeType is the type that is inferred for a whole number beyond a Long.
func WholeType(number string) types.Type {
	if digits := len(strings.TrimLeft(number, "+-0")); digits <= types.MaxPrecision {
		return types.DecimalOf(digits, 0)
	}
	return types.Of(types.Double)
}

// Merge is the type for a place in which values of two types were found. It is String if they have nothing in common.
func Merge(a, b types.Type) types.Type {
	if a.Kind > b.Kind {
		a, b = b, a
	}
	switch {
	case a.Kind == types.Null:
		return b
	case a.Numeric() && b.Kind == types.Decimal && !a.Floating():
		return types.DecimalOf(max(a.Precision, b.Precision, map[types.Kind]int{types.Long: 20}[a.Kind]), 0)
	case a.Integral() && b.Numeric(), a.Kind == types.Date && b.Kind == types.Timestamp:
		return b
	case a.Floating() && b.Numeric():
		return a
	case a.Kind != b.Kind:
		return types.Of(types.String)
	case a.Kind == types.Array:
		return types.ArrayOf(Merge(a.Element(), b.Element()), true)
	case a.Kind == types.Struct && !a.Same(b):
		return mergeFields(slices.Concat(a.Fields, b.Fields))
	}
	return a
}

// mergeFields puts fields in the order of their names, with one for each name.
func mergeFields(fields types.Schema) types.Type {
	slices.SortStableFunc(fields, func(a, b types.Field) int { return strings.Compare(a.Name, b.Name) })
	merged := fields[:0]
	for _, f := range fields {
		if last := len(merged) - 1; last >= 0 && merged[last].Name == f.Name {
			merged[last].Type = Merge(merged[last].Type, f.Type)
		} else {
			merged = append(merged, f)
		}
	}
	return types.StructOf(merged)
}

// Settle makes a String of what was always null, and drops objects that were always empty.
func Settle(t types.Type) types.Type {
	if t.Kind == types.Null {
		return types.Of(types.String)
	}
	fields := t.Fields
	t.Fields = nil
	for _, f := range fields {
		if f.Type = Settle(f.Type); (!f.Type.Nested() || len(f.Type.Fields) > 0) && f.Name != "" {
			t.Fields = append(t.Fields, f)
		}
	}
	return t
}
