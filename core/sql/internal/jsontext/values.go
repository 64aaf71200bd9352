package jsontext

import (
	"encoding/base64"
	"math"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/sql/internal/moments"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A Format is the options that say how values stand in JSON.
type Format struct {
	moments.Patterns
	PrimitivesAsString, KeepsNullFields bool
}

// Value reads a node as a type, and reports whether all of it fitted. A field that did not is null.
func (f Format) Value(n Node, t types.Type) (v types.Value, fits bool) {
	switch {
	case n.Kind == types.Null:
		return nil, true
	case t.Kind == types.Array && n.Kind == types.Array, t.Kind > types.Array && n.Kind == types.Struct:
		return f.nested(n, t)
	}
	v = f.scalar(n, t)
	return v, v != nil
}

func (f Format) nested(n Node, t types.Type) (types.Value, bool) {
	parts := n.Items
	if t.Kind == types.Struct {
		parts = make([]Node, len(t.Fields))
		for i, field := range t.Fields {
			parts[i] = n.Member(field.Name)
		}
	}
	items, allFit := make([]types.Value, len(parts)), true
	for i, part := range parts {
		of := t.Item(i)
		if t.Kind == types.Map {
			of = t.Fields[1].Type
		}
		item, fits := f.Value(part, of)
		if types.GapIn(item) != nil || !fits && item == nil && t.Kind == types.Array {
			return item, fits
		} else if items[i], allFit = item, allFit && fits; t.Kind == types.Map {
			items[i] = []types.Value{t.Element().Parse(n.Keys[i]), item}
		}
	}
	return items, allFit
}

func (f Format) scalar(n Node, t types.Type) types.Value {
	isText, isNumber := n.Kind == types.String, n.Kind == types.Long || n.Kind == types.Double
	switch {
	case t.Kind == types.String:
		return n.Text
	case t.Kind == types.Binary && isText:
		if bytes, err := base64.StdEncoding.DecodeString(n.Text); err == nil {
			return string(bytes)
		}
	case (t.Kind == types.Date || t.Kind == types.Timestamp) && isText:
		return f.Parse(n.Text, t)
	case t.Kind == types.Timestamp && n.Kind == types.Long:
		if seconds, ok := types.Of(types.Long).Parse(n.Text).(int64); ok {
			return seconds * 1e6
		}
	case t.Kind == types.Decimal && (isText || isNumber):
		return ParseDecimal(n.Text, t)
	case t.Floating() && isText:
		if x, ok := t.Parse(n.Text).(float64); ok && (math.IsNaN(x) || math.IsInf(x, 0)) {
			return x
		}
	case t.Numeric() && isNumber, t.Kind == types.Boolean && n.Kind == types.Boolean, t.Kind == types.Interval && isText:
		return t.Parse(n.Text)
	}
	return nil
}

// ParseDecimal reads a cell of a file, in which commas may group the digits. It gives nil if the type does not hold it.
func ParseDecimal(text string, t types.Type) types.Value {
	if x, ok := t.Parse(strings.ReplaceAll(text, ",", "")).(decimal.Decimal); ok {
		if x, ok = t.Fit(x); ok {
			return x
		}
	}
	return nil
}
