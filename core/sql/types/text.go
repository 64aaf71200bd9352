package types

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/data/numeral"
)

// Time is the moment of a Date or a Timestamp. The session's time zone is always UTC.
func (t Type) Time(v Value) time.Time {
	if t.Kind == Date {
		return time.Unix(v.(int64)*86_400, 0).UTC()
	}
	return time.UnixMicro(v.(int64)).UTC()
}

// FromTime is the Date or the Timestamp of a moment.
func (t Type) FromTime(moment time.Time) Value {
	if t.Kind == Date {
		return moment.Truncate(24*time.Hour).Unix() / 86_400
	}
	return moment.UnixMicro()
}

// Text is a value cast to a string.
func (t Type) Text(v Value) string { return t.text(v, false) }

// Shown is a value as show prints it. One that is not known is a question mark.
func (t Type) Shown(v Value) string { return t.text(v, true) }

func (t Type) text(v Value, shown bool) string {
	switch v := v.(type) {
	case nil:
		if shown {
			return "NULL"
		}
		return "null"
	case *data.Gap:
		return "?"
	case bool:
		return strconv.FormatBool(v)
	case int64:
		return t.wholeText(v)
	case float64:
		return numeral.Text(v, 8*t.DefaultSize())
	case decimal.Decimal:
		return v.StringFixed(int32(t.Scale))
	case string:
		if t.Kind == Binary && shown {
			return fmt.Sprintf("[% X]", v)
		}
		return v
	}
	items := v.([]Value)
	parts := make([]string, len(items))
	for i, item := range items {
		if t.Kind == Map {
			key, value := Entry(item)
			parts[i] = t.Fields[0].Type.text(key, shown) + " -> " + t.Fields[1].Type.text(value, shown)
		} else {
			parts[i] = t.Item(i).text(item, shown)
		}
	}
	if t.Kind == Array {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// Item is the type of one item of a nested value. That of a Map is a Struct of a key and a value.
func (t Type) Item(index int) Type {
	switch t.Kind {
	case Array:
		return t.Element()
	case Map:
		return StructOf(t.Fields)
	}
	return t.Fields[index].Type
}

func (t Type) wholeText(n int64) string {
	layout := time.DateOnly
	switch t.Kind {
	case Interval:
		return t.intervalText(n)
	case Timestamp:
		layout += " 15:04:05.999999"
		fallthrough
	case Date:
		if t.Time(n).Year() > 9999 {
			layout = "+" + layout
		}
		return t.Time(n).Format(layout)
	}
	return strconv.FormatInt(n, 10)
}
