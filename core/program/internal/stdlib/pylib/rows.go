package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// PySpark's Row is a tuple whose items may also be read by their names.

const rowClass = "Row"

// NewRow makes a Row. Its fields are nil if it was given no names.
func NewRow(fields []string, items []Value) *Seq {
	return &Seq{Kind: value.Tuple, Class: rowClass, Items: items, Detail: &Record{Fields: fields, isRow: true}}
}

// FieldsOf gives the names of a Row or a named tuple, or nil.
func FieldsOf(v Value) []string {
	if record := recordOf(v); record != nil {
		return record.Fields
	}
	return nil
}

// IsRow reports whether v is a Row.
func IsRow(v Value) bool {
	record := recordOf(v)
	return record != nil && record.isRow
}

// rowMember finds the methods of a tuple before the fields, so row.count is never a column.
func (l *Dialect) rowMember(row *Seq, name string) Value {
	if method := l.method(row, name, rowMethods, sequenceMethods, operatorMethods); method != nil {
		return method
	} else if i := slices.Index(FieldsOf(row), name); 0 <= i && i < len(row.Items) {
		return row.Items[i]
	} else if name == "__fields__" {
		return site{Dialect: l}.strings(FieldsOf(row))
	}
	return nil
}

var rowMethods = table{
	"asDict": plain("recursive?", on(func(c *call, row *Seq) Value {
		return c.asDict(row, c.args[0] != nil && c.Truth(c.args[0]) == Bool(true))
	})),
}

func (s site) asDict(row *Seq, recursive bool) Value {
	if FieldsOf(row) == nil {
		return s.raise("TypeError", "[CANNOT_CONVERT_TYPE] Cannot convert Row into dict.")
	}
	dict := s.NewMap()
	for i, field := range FieldsOf(row)[:len(row.Items)] {
		item := row.Items[i]
		if recursive {
			item = s.withoutRows(item)
		}
		s.Put(dict, Str(field), item)
	}
	return dict
}

func (s site) withoutRows(v Value) Value {
	s.spend(1)
	var parts []Value
	switch own := v.(type) {
	case *Seq:
		if IsRow(own) {
			return s.asDict(own, true)
		} else if typePath(own) == "list" {
			parts = slices.Clone(own.Items)
			v = s.list(parts)
		}
	case *Map:
		clone := own.Clone()
		v, parts = clone, clone.Values
	}
	for i := range parts {
		parts[i] = s.withoutRows(parts[i])
	}
	return v
}

func (s site) rowItem(row *Seq, name Str) Value {
	if i := slices.Index(FieldsOf(row), string(name)); 0 <= i && i < len(row.Items) {
		return row.Items[i]
	}
	return s.raise("ValueError", "%s", name)
}
