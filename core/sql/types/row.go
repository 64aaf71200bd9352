package types

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
)

// A Layout says how to read a row.
type Layout struct {
	Schema Schema
	// Key is set on a row that is on its way through a shuffle, to the values that decide where it goes.
	Key *Row
}

// Size is the bytes of the row as Spark holds it.
func (r *Row) Size() int64 {
	if r.Layout == nil {
		return nullBits(len(r.Values)) + 8*int64(len(r.Values))
	}
	return r.Layout.Schema.RowSize(r.Values)
}

// Glimpse is the row as a picture shows it.
func (r *Row) Glimpse() (key, value string) {
	layout := r.Layout
	if layout == nil {
		layout = &Layout{}
	}
	if layout.Key != nil {
		_, key = layout.Key.Glimpse()
	}
	return key, layout.Schema.glimpse(r.Values)
}

// longestGlimpse is about the most bytes that are shown of a row.
const longestGlimpse = 160

func (s Schema) glimpse(values []Value) string {
	cells := make([]string, len(values))
	for i, v := range values {
		switch {
		case GapIn(v) != nil:
			cells[i] = history.UnknownValue
		case v == "":
			cells[i] = `""`
		case i < len(s) && !s[i].Type.Holds(Unknown):
			cells[i] = Escaped(s[i].Type.Shown(v))
		default:
			cells[i] = Escaped(fmt.Sprint(v))
		}
	}
	text := strings.Join(cells, ", ")
	if len(text) > longestGlimpse {
		text = strings.ToValidUTF8(text[:longestGlimpse], "") + history.Omitted
	}
	if len(cells) == 1 {
		return text
	}
	return "[" + text + "]"
}

// AppendRow adds the bytes of an UnsafeRow. What lies inside an array, a map or a wide decimal has only the right length.
func (s Schema) AppendRow(bytes []byte, values []Value) []byte {
	start, words := len(bytes), len(bytes)+int(nullBits(len(values)))
	bytes = append(bytes, make([]byte, words-start+8*len(values))...)
	for i, v := range values {
		t := s[i].Type
		word, extra := t.word(v), int(t.overflow(v))
		if v == nil {
			bytes[start+i/8] |= 1 << (i % 8)
		} else if text, isText := v.(string); isText || extra > 0 {
			length := len(text)
			if !isText {
				text, length = Key(v), extra
			}
			word = uint64(len(bytes)-start)<<32 | uint64(length)
			text = text[:min(len(text), extra)]
			bytes, extra = append(bytes, text...), extra-len(text)
		}
		bytes = append(bytes, make([]byte, extra)...)
		binary.LittleEndian.PutUint64(bytes[words+8*i:], word)
	}
	return bytes
}

func (t Type) word(v Value) uint64 {
	switch v := v.(type) {
	case bool:
		return uint64(bit(v))
	case int64:
		return uint64(v) & (math.MaxUint64 >> (64 - 8*min(t.DefaultSize(), 8)))
	case float64:
		if t.Kind == Float {
			return uint64(math.Float32bits(float32(v)))
		}
		return math.Float64bits(v)
	case decimal.Decimal:
		return uint64(v.Shift(int32(t.Scale)).IntPart())
	}
	return 0
}

// HashOfRow is the hash code of an UnsafeRow with these bytes.
func HashOfRow(bytes []byte) int32 { return int32(murmur(HashSeed, bytes)) }

var _ data.Described = (*Row)(nil)
