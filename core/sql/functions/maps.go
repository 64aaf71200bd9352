package functions

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

func mapFunctions() []function {
	return []function{
		{"map", mapOfArguments, withNulls(func(c *call) value { return c.newMap(mapped(slices.Collect(slices.Chunk(c.args, 2)), copied)) })},
		{"map_keys", sig("map -> unknown", side(0)), sides(0)},
		{"map_values", sig("map -> unknown", side(1)), sides(1)},
		{"map_entries", sig("map -> unknown", func(t *typing) { t.Type = types.ArrayOf(t.of(0).Item(0), false) }), strict(firstArgument)},
		{"map_from_entries", sig("array -> unknown", mapOfEntries), strict(func(c *call) value { return c.newMap(c.items(0)) })},
		{"map_from_arrays", sig("array, array -> unknown", mapOfArrays), strict(zippedMap)},
		{"map_concat", sig("map, map... -> unknown", sig("T... -> T")), strict(func(c *call) value { return c.newMap(joined(c.args)) })},
		{"map_contains_key", sig("map, any -> boolean", keyed, sig("any... -> boolean")), strict(func(c *call) value { return keyIndex(c.items(0), c.args[1]) >= 0 })},
		{"str_to_map", sig("string, string=,, string=: -> unknown", textMap), strict(textToMap)},
	}
}

func firstArgument(c *call) value { return c.args[0] }

func copied(items []value) value { return slices.Clone(items) }

func mapOfArguments(t *typing) {
	t.count(len(t.Args)%2 == 0)
	keys, values := t.unify(func(i int) bool { return i%2 == 0 }), t.unify(func(i int) bool { return i%2 == 1 })
	t.Type = types.MapOf(keys, values, len(t.Args) > 0 && slices.ContainsFunc(everyOther(t.Args[1:]), isNullable))
}

func side(index int) typer {
	return func(t *typing) { t.Type = types.ArrayOf(t.of(0).Fields[index].Type, true) }
}

func sides(index int) strict {
	return func(c *call) value {
		return mapped(c.items(0), func(entry value) value { return itemAt(entry, index) })
	}
}

func mapOfEntries(t *typing) {
	if entry := t.of(0).Element(); entry.Kind != types.Unknown {
		t.need(entry.Kind == types.Struct && len(entry.Fields) == 2, 0, "ARRAY<STRUCT<key, value>>")
		t.Type, t.Nullable = types.MapOf(entry.Item(0), entry.Item(1), containsNull(entry)), t.Nullable || containsNull(t.of(0))
	}
}

func mapOfArrays(t *typing) {
	t.Type = types.MapOf(t.of(0).Element(), t.of(1).Element(), containsNull(t.of(1)))
}

func textMap(t *typing) { t.Type = types.MapOf(t.of(0), t.of(0), true) }

func keyIndex(entries []value, key value) int {
	return slices.IndexFunc(entries, func(entry value) bool { return types.Compare(itemAt(entry, 0), key) == 0 })
}

func lookUp(entries []value, key value) value {
	return itemAt(itemAt(entries, keyIndex(entries, key)), 1)
}

// newMap checks the keys of some entries. It is null if an entry is.
func (c *call) newMap(entries []value) value {
	if slices.ContainsFunc(entries, isNull) {
		return nil
	}
	seen := map[string]bool{}
	for _, entry := range entries {
		key, _ := types.Entry(entry)
		if key == nil {
			return c.fail(runtimeException, "NULL_MAP_KEY", "Cannot use null as map key.")
		} else if seen[types.Key(key)] {
			return c.fail(runtimeException, "DUPLICATED_MAP_KEY", "Duplicate map key %s was found, please check the input data.", c.Type.Element().Text(key))
		}
		seen[types.Key(key)] = true
	}
	return entries
}

func zippedMap(c *call) value {
	if len(c.items(0)) != len(c.items(1)) {
		return c.fail(runtimeException, "_LEGACY_ERROR_TEMP_2128", "The key array and value array of MapData must have the same length.")
	}
	return c.newMap(zipped(c.args))
}

func textToMap(c *call) value {
	return c.newMap(mapped(c.split(c.text(0), c.text(1), -1), func(pair value) value {
		parts := c.split(pair.(string), c.text(2), 2)
		return []value{itemAt(parts, 0), itemAt(parts, 1)}
	}))
}
