package functions

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

func arrays() []function {
	size := strict(func(c *call) value { return int64(len(c.items(0))) })
	return []function{
		{"array", sig("T... -> [T]!", holdingNulls), withNulls(allArguments)},
		{"size cardinality", sig("array|map -> int"), size},
		{"array_size", sig("array -> int"), size},
		{"element_at", sig("array|map, any -> unknown?", elementType), strict(elementAt)},
		{"try_element_at", sig("array|map, any -> unknown?", elementType), tried(elementAt)},
		{"get", sig("array, int -> unknown?", anElement), strict(func(c *call) value { return itemAt(c.args[0], c.int(1)) })},
		{"array_contains", sig("[T], T -> boolean", nullIfElementIs), strict(func(c *call) value { return among(c.args[1], c.items(0)) })},
		{"array_position", sig("[T], T -> bigint"), strict(func(c *call) value { return int64(slices.IndexFunc(c.items(0), equalTo(c.args[1])) + 1) })},
		{"array_remove", sig("[T], T -> same"), strict(func(c *call) value { return without(c.items(0), equalTo(c.args[1])) })},
		{"array_compact", sig("[T] -> [T]"), strict(func(c *call) value { return without(c.items(0), isNull) })},
		{"array_distinct", sig("array -> same"), strict(func(c *call) value { return distinct(c.items(0)) })},
		{"array_union", sig("[T], [T] -> same", sig("T, T -> T")), strict(func(c *call) value { return distinct(joined(c.args)) })},
		{"array_intersect", sig("[T], [T] -> same", nullsInBoth), strict(func(c *call) value { return sifted(c, true) })},
		{"array_except", sig("[T], [T] -> same"), strict(func(c *call) value { return sifted(c, false) })},
		{"arrays_overlap", sig("[T], [T] -> boolean", nullIfElementIs), strict(overlap)},
		{"array_append", sig("[T], T -> [T]", extended), extending(func(items []value) int { return len(items) })},
		{"array_prepend", sig("[T], T -> [T]", extended), extending(func([]value) int { return 0 })},
		{"array_min", sig("[T] -> T?", orderable), strict(func(c *call) value { return extremeOf(c.items(0), -1) })},
		{"array_max", sig("[T] -> T?", orderable), strict(func(c *call) value { return extremeOf(c.items(0), 1) })},
		{"sort_array", sig("array, boolean=true -> same", orderable), strict(sortArray)},
		{"array_join", sig("array, string, string? -> string", ofStrings), strict(arrayJoin)},
		{"array_repeat", sig("any, int -> [same]", repeated), withNulls(arrayRepeat)},
		{"slice", sig("array, int, int -> same"), strict(slice)},
		{"flatten", sig("[T] -> T", flattened), strict(flatten)},
		{"arrays_zip", sig("array... -> unknown", zippedType), strict(func(c *call) value { return zipped(c.args) })},
		{"sequence", sig("T, T, any? -> [T]", sequenceType), strict(sequence)},
	}
}

func holdingNulls(t *typing) { t.Type.Fields[0].Nullable = t.anyNullable() }

func anElement(t *typing) { t.Type = t.of(0).Element() }

func elementType(t *typing) {
	if t.of(0).Kind == types.Map {
		keyed(t)
		return
	}
	t.accept(1, "int")
	t.Type, t.Nullable = t.of(0).Element(), t.anyNullable() || containsNull(t.of(0)) || t.name != "element_at"
}

func nullIfElementIs(t *typing) {
	for i := range t.Args {
		t.Nullable = t.Nullable || t.of(i).Kind == types.Array && containsNull(t.of(i))
	}
}

func nullsInBoth(t *typing) {
	t.Type = types.ArrayOf(t.Type.Element(), containsNull(t.of(0)) && containsNull(t.of(1)))
}

func extended(t *typing) { t.Type.Fields[0].Nullable, t.Nullable = true, t.Args[0].Nullable }

func repeated(t *typing) {
	t.Type.Fields[0].Nullable, t.Nullable = t.Args[0].Nullable, t.Args[1].Nullable
}

func ofStrings(t *typing) {
	t.need(!t.of(0).Element().Nested(), 0, "ARRAY<STRING>")
}

func flattened(t *typing) {
	t.need(t.Type.Kind == types.Array || t.Type.Kind == types.Unknown, 0, "ARRAY<ARRAY>")
	nullIfElementIs(t)
}

func zippedType(t *typing) {
	fields := make(types.Schema, len(t.Args))
	for i, arg := range t.Args {
		fields[i] = types.Field{Name: fieldName(arg, strconv.Itoa(i)), Type: arg.Type.Element(), Nullable: true}
	}
	t.Type = types.ArrayOf(types.StructOf(fields), false)
}

func sequenceType(t *typing) {
	if isMoment(t.of(0)) {
		t.need(len(t.Args) == 2 || t.of(2).Kind == types.Interval, len(t.Args)-1, "INTERVAL")
		return
	}
	t.Type = types.ArrayOf(t.unify(every), false)
	t.need(t.of(0).Integral(), 0, "INTEGRAL | DATE | TIMESTAMP")
}

// fromEitherEnd turns a position from 1, or from -1 at the end, into an index.
func fromEitherEnd(position, length int) int { return position + pick(position < 0, length, -1) }

func elementAt(c *call) value {
	if c.of(0).Kind == types.Map {
		return lookUp(c.items(0), c.args[1])
	} else if c.int(1) == 0 {
		c.trying = false
		return c.fail(runtimeException, "INVALID_INDEX_OF_ZERO", "The index 0 is invalid.")
	} else if at := fromEitherEnd(c.int(1), len(c.items(0))); at >= 0 && at < len(c.items(0)) {
		return c.items(0)[at]
	}
	return outOfBounds(c, "INVALID_ARRAY_INDEX_IN_ELEMENT_AT", c.int(1), len(c.items(0)))
}

func without(items []value, unwanted func(value) bool) []value {
	return slices.DeleteFunc(slices.Clone(items), unwanted)
}

// joined puts arrays end to end.
func joined(lists []value) (all []value) {
	for _, items := range lists {
		all = append(all, items.([]value)...)
	}
	return all
}

// sifted keeps the distinct items of the first array that are in the second, or those that are not.
func sifted(c *call, shared bool) []value {
	others := map[string]bool{}
	for _, item := range c.items(1) {
		others[types.Key(item)] = true
	}
	return without(distinct(c.items(0)), func(item value) bool { return others[types.Key(item)] != shared })
}

func overlap(c *call) value {
	if len(without(sifted(c, true), isNull)) > 0 {
		return true
	}
	return pick[value](len(c.items(0)) > 0 && len(c.items(1)) > 0 && slices.ContainsFunc(joined(c.args), isNull), nil, false)
}

func extending(at func(items []value) int) withNulls {
	return func(c *call) value {
		if c.args[0] == nil {
			return nil
		}
		return slices.Insert(slices.Clone(c.items(0)), at(c.items(0)), c.args[1])
	}
}

func sortArray(c *call) value {
	sorted := slices.SortedStableFunc(slices.Values(c.items(0)), types.Compare)
	if c.args[1] == false {
		slices.Reverse(sorted)
	}
	return sorted
}

func arrayJoin(c *call) value {
	var parts []string
	for _, item := range c.items(0) {
		if item != nil {
			parts = append(parts, c.of(0).Element().Text(item))
		} else if c.has(2) {
			parts = append(parts, c.text(2))
		}
	}
	return strings.Join(parts, c.text(1))
}

func arrayRepeat(c *call) value {
	if c.args[1] == nil || !c.affords(c.whole(1)) {
		return nil
	}
	return slices.Repeat(c.args[:1], max(c.int(1), 0))
}

func slice(c *call) value {
	items, start := c.items(0), fromEitherEnd(c.int(1), len(c.items(0)))
	switch {
	case c.int(1) == 0:
		return c.fail(runtimeException, "INVALID_PARAMETER_VALUE.START", "The value of parameter(s) `start` in `slice` is invalid.")
	case c.int(2) < 0:
		return c.fail(runtimeException, "INVALID_PARAMETER_VALUE.LENGTH", "The value of parameter(s) `length` in `slice` is invalid.")
	case start < 0 || start >= len(items):
		return []value{}
	}
	return items[start:min(start+c.int(2), len(items))]
}

func flatten(c *call) value {
	if slices.ContainsFunc(c.items(0), isNull) {
		return nil
	}
	return joined(c.items(0))
}

// zipped fills up the shorter arrays with null.
func zipped(lists []value) (rows []value) {
	for at := 0; slices.ContainsFunc(lists, func(items value) bool { return at < len(items.([]value)) }); at++ {
		rows = append(rows, mapped(lists, func(items value) value { return itemAt(items, at) }))
	}
	return rows
}

func sequence(c *call) value {
	of, start, stop := c.of(0), c.whole(0), c.whole(1)
	step, unit := pick[int64](stop < start, -1, 1), types.Of(types.Integer)
	if c.has(2) {
		step, unit = c.whole(2), c.of(2)
	}
	if start != stop && (step == 0 || step < 0 != (stop < start)) {
		return c.fail("SparkIllegalArgumentException", "_LEGACY_ERROR_TEMP_3243", "Illegal sequence boundaries: %d to %d by %d", start, stop, step)
	}
	var items []value
	for next := start; min(start, stop) <= next && next <= max(start, stop) && (step != 0 || items == nil); {
		if items = append(items, next); len(items) > mostItems {
			break
		} else if next += step; isMoment(of) {
			next = of.FromTime(shifted(of.Time(start), step*int64(len(items)), unit)).(int64)
		}
	}
	c.affords(int64(len(items)))
	return items
}
