package types

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data"
)

// GapIn is the reason why the first unknown value is not known, or nil. Only known values can be compared, grouped or hashed.
func GapIn(values ...Value) *data.Gap {
	for _, v := range values {
		if gap, unknown := v.(*data.Gap); unknown {
			return gap
		}
	}
	return nil
}

// Compare orders two values of one type. Null comes first, and NaN last.
func Compare(a, b Value) int {
	if a == nil || b == nil {
		return bit(a != nil) - bit(b != nil)
	}
	switch a := a.(type) {
	case int64:
		return cmp.Compare(a, b.(int64))
	case string:
		return strings.Compare(a, b.(string))
	case float64:
		return cmp.Compare(-b.(float64), -a) // Go has NaN first
	case bool:
		return bit(a) - bit(b.(bool))
	case decimal.Decimal:
		return a.Cmp(b.(decimal.Decimal))
	}
	return slices.CompareFunc(a.([]Value), b.([]Value), Compare)
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// Key is a text that two lists of values share just if they fall into one group.
func Key(values ...Value) string { return string(appendKey(make([]byte, 0, 64), values)) }

func appendKey(key []byte, values []Value) []byte {
	sized := func(text string) []byte {
		return append(binary.AppendUvarint(append(key, 's'), uint64(len(text))), text...)
	}
	for _, v := range values {
		switch v := v.(type) {
		case bool:
			key = append(key, byte(bit(v)))
		case int64:
			key = binary.AppendVarint(append(key, 'n'), v)
		case float64:
			key = binary.AppendUvarint(append(key, 'x'), doubleBits(v))
		case string:
			key = sized(v)
		case decimal.Decimal:
			key = sized(v.String())
		case []Value:
			key = append(appendKey(append(key, '['), v), ']')
		default:
			key = append(key, '-')
		}
	}
	return key
}

// doubleBits has one pattern for both zeros, and one for every NaN.
func doubleBits(x float64) uint64 {
	switch {
	case x == 0:
		return 0
	case math.IsNaN(x):
		return 0x7ff8 << 48
	}
	return math.Float64bits(x)
}
