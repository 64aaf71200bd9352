package eval

import (
	"iter"
	"maps"
	"slices"
)

// A table holds variables by name, in the order in which they were declared. The zero table is empty.
type table struct {
	entries []entry
	// places is nil while there are few entries, since each call of a function makes a table.
	places map[string]int
}

type entry struct {
	name     string
	variable *variable
}

const fewEntries = 8

// place is -1 for a name that the table lacks.
func (t *table) place(name string) int {
	if t.places == nil {
		return slices.IndexFunc(t.entries, func(e entry) bool { return e.name == name })
	}
	if i, found := t.places[name]; found {
		return i
	}
	return -1
}

// get is nil for a name that the table lacks.
func (t *table) get(name string) *variable {
	if i := t.place(name); i >= 0 {
		return t.entries[i].variable
	}
	return nil
}

func (t *table) put(name string, v *variable) {
	if i := t.place(name); i >= 0 {
		t.entries[i].variable = v
		return
	}
	if t.entries = append(t.entries, entry{name, v}); len(t.entries) <= fewEntries {
		return
	}
	if t.places == nil {
		t.places = map[string]int{}
	}
	for i := len(t.places); i < len(t.entries); i++ {
		t.places[t.entries[i].name] = i
	}
}

func (t *table) all() iter.Seq2[string, *variable] {
	return func(yield func(string, *variable) bool) {
		for _, e := range t.entries {
			if !yield(e.name, e.variable) {
				return
			}
		}
	}
}

func (t *table) clone() table { return table{slices.Clone(t.entries), maps.Clone(t.places)} }
