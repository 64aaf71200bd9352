package functions

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func structs() []function {
	return []function{
		{"struct", structOfArguments, withNulls(allArguments)},
		{"named_struct", namedStruct, withNulls(func(c *call) value { return everyOther(c.args[1:]) })},
		{"getitem", sig("array|map|struct, any -> unknown?", itemType), strict(getItem)},
		{"withfield", sig("struct, string, any -> same", withField), withNulls(rebuilt)},
		{"dropfields", sig("struct, string... -> same", dropFields), withNulls(rebuilt)},
	}
}

func allArguments(c *call) value { return slices.Clone(c.args) }

func everyOther[T any](items []T) (kept []T) {
	for i := 0; i < len(items); i += 2 {
		kept = append(kept, items[i])
	}
	return kept
}

// fieldName is the name that an argument brings to a struct, or the one given if it has none.
func fieldName(arg *expr.Expr, otherwise string) string {
	if arg.Name() != "" {
		return arg.Name()
	} else if nameOf(arg) == "getitem" && arg.Args[1].Type.Kind == types.String {
		return Name(arg.Args[1])
	}
	return otherwise
}

func structOfArguments(t *typing) {
	t.Type = types.StructOf(make(types.Schema, len(t.Args)))
	for i, arg := range t.Args {
		t.Type.Fields[i] = types.Field{Name: fieldName(arg, "col"+strconv.Itoa(i+1)), Type: arg.Type, Nullable: arg.Nullable}
	}
}

func namedStruct(t *typing) {
	t.count(len(t.Args) > 0 && len(t.Args)%2 == 0)
	t.Type = types.StructOf(nil)
	for i := 0; i < len(t.Args); i += 2 {
		t.Type.Fields = append(t.Type.Fields, types.Field{Name: t.constantText(i), Type: t.of(i + 1), Nullable: t.Args[i+1].Nullable})
	}
}

func (t *typing) constantText(index int) string {
	t.need(t.of(index).Kind == types.String, index, "STRING")
	return t.constant(index).(string)
}

func fieldIndex(t types.Type, name string) int {
	return slices.IndexFunc(t.Fields, func(f types.Field) bool { return strings.EqualFold(f.Name, name) })
}

func (t *typing) field(of types.Type) types.Field {
	at := fieldIndex(of, t.constantText(1))
	if at < 0 {
		t.refuse(vocab.Say("functions.field", vocab.Code(t.constantText(1)), vocab.Code(of.String())))
	}
	return of.Fields[at]
}

// ofEachElement reports whether getitem asks for a field of every struct in an array.
func ofEachElement(e *expr.Expr) bool {
	return e.Args[0].Type.Kind == types.Array && e.Args[0].Type.Element().Kind == types.Struct && e.Args[1].Type.Kind == types.String
}

func itemType(t *typing) {
	switch of := t.of(0); {
	case of.Kind == types.Struct:
		f := t.field(of)
		t.Type, t.Nullable = f.Type, f.Nullable || t.anyNullable()
	case ofEachElement(&t.Expr):
		f := t.field(of.Element())
		t.Type, t.Nullable = types.ArrayOf(f.Type, f.Nullable || containsNull(of)), t.anyNullable()
	case of.Kind == types.Array:
		t.accept(1, "integral")
		t.Type, t.Nullable = of.Element(), t.anyNullable() || containsNull(of)
	default:
		keyed(t)
	}
}

// keyed types a look-up in a map.
func keyed(t *typing) {
	key := t.of(0).Element()
	t.need(t.of(1).Same(key) || assignable(t.of(1), key) && castable(t.of(1), key), 1, key.SQL())
	t.cast(1, key)
	t.Type = t.of(0).Fields[1].Type
}

func getItem(c *call) value {
	switch of, items := c.of(0), c.items(0); {
	case of.Kind == types.Struct:
		return items[fieldIndex(of, c.text(1))]
	case of.Kind == types.Map:
		return lookUp(items, c.args[1])
	case ofEachElement(c.Expr):
		at := fieldIndex(of.Element(), c.text(1))
		return mapped(items, func(item value) value { return itemAt(item, at) })
	case c.int(1) < 0 || c.int(1) >= len(items):
		return outOfBounds(c, "INVALID_ARRAY_INDEX", c.int(1), len(items))
	default:
		return items[c.int(1)]
	}
}

// itemAt is null where there is no such item.
func itemAt(nested value, at int) value {
	if items, _ := nested.([]value); at >= 0 && at < len(items) {
		return items[at]
	}
	return nil
}

func outOfBounds(c *call, class string, index, length int) value {
	return c.fail("SparkArrayIndexOutOfBoundsException", class, "The index %d is out of bounds. The array has %d elements.", index, length)
}

func withField(t *typing) {
	added := types.Field{Name: t.constantText(1), Type: t.of(2), Nullable: t.Args[2].Nullable}
	t.Type.Fields, t.Nullable = slices.Clone(t.Type.Fields), t.Args[0].Nullable
	if at := fieldIndex(t.Type, added.Name); at >= 0 {
		t.Type.Fields[at] = added
	} else if t.Type.Fields = append(t.Type.Fields, added); strings.Contains(added.Name, ".") {
		t.Type = types.Type{}
	}
}

func dropFields(t *typing) {
	for i := 1; i < len(t.Args); i++ {
		if at := fieldIndex(t.Type, t.constantText(i)); at >= 0 {
			t.Type.Fields = slices.Concat(t.Type.Fields[:at], t.Type.Fields[at+1:])
		} else if strings.Contains(t.constantText(i), ".") {
			t.Type = types.Type{}
		}
	}
}

// rebuilt fills the fields of the result from the struct's, or from the one that is added. A path to an inner field is not modelled.
func rebuilt(c *call) value {
	if c.Type.Kind == types.Unknown {
		return c.notModelled()
	} else if c.args[0] == nil {
		return nil
	}
	return mapped(c.Type.Fields, func(f types.Field) value {
		if nameOf(c.Expr) == "withfield" && f.Name == c.text(1) {
			return c.args[2]
		}
		return c.items(0)[fieldIndex(c.of(0), f.Name)]
	})
}
