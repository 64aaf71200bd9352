package parquet

import (
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

// Parquet keeps only the leaves of a nested value. Each cell has two levels: its definition, which is how many of the optional
// or repeated fields above it are there, and its repetition, which is the list in which it starts a new item.

// A reader puts one field's value together from the cells of the leaves under it.
type reader struct {
	Type   types.Type
	leaves int
	read   func(leaves [][]parquet.Value) types.Value
}

// field reads a column within so many levels.
func field(column *parquet.Column, definition, repetition int) reader {
	if column.Required() {
		return present(column, definition, repetition)
	}
	if column.Optional() {
		r := present(column, definition+1, repetition)
		return reader{r.Type, r.leaves, func(leaves [][]parquet.Value) types.Value {
			if leaves[0][0].DefinitionLevel() <= definition {
				return nil
			}
			return r.read(leaves)
		}}
	}
	return repeated(present(column, definition+1, repetition+1), definition, repetition)
}

func repeated(item reader, definition, repetition int) reader {
	return reader{types.ArrayOf(item.Type, true), item.leaves, func(leaves [][]parquet.Value) types.Value {
		items, rest := []types.Value{}, slices.Clone(leaves)
		for len(rest[0]) > 0 && rest[0][0].DefinitionLevel() > definition {
			one := make([][]parquet.Value, len(rest))
			for i, cells := range rest {
				end := 1
				for end < len(cells) && cells[end].RepetitionLevel() > repetition+1 {
					end++
				}
				one[i], rest[i] = cells[:end], cells[end:]
			}
			items = append(items, item.read(one))
		}
		return items
	}}
}

// present reads a column that is known to be there, once. A list or a map is a group around one repeated field.
func present(column *parquet.Column, definition, repetition int) reader {
	if column.Leaf() {
		return leaf(column.Type())
	}
	inner, meaning := column.Columns()[0], column.Type().String()
	switch {
	case meaning == "LIST" && len(inner.Columns()) == 1 && inner.Name() != "array":
		return repeated(field(inner.Columns()[0], definition+1, repetition+1), definition, repetition)
	case meaning == "LIST":
		return field(inner, definition, repetition)
	case meaning == "MAP":
		r := repeated(group(inner, definition+1, repetition+1), definition, repetition)
		r.Type = types.MapOf(r.Type.Element().Item(0), r.Type.Element().Item(1), true)
		return r
	}
	return group(column, definition, repetition)
}

func group(column *parquet.Column, definition, repetition int) reader {
	whole, parts := reader{Type: types.StructOf(nil)}, []reader{}
	for _, inner := range column.Columns() {
		part := field(inner, definition, repetition)
		whole.Type.Fields = append(whole.Type.Fields, types.Field{Name: inner.Name(), Type: part.Type, Nullable: true})
		whole.leaves, parts = whole.leaves+part.leaves, append(parts, part)
	}
	whole.read = func(leaves [][]parquet.Value) types.Value {
		values := make([]types.Value, len(parts))
		for i, part := range parts {
			values[i], leaves = part.read(leaves[:part.leaves]), leaves[part.leaves:]
		}
		return values
	}
	return whole
}
