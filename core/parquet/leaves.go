package parquet

import (
	"math/big"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

func leaf(stored parquet.Type) reader {
	t, convert := physical(stored.Kind())
	if meaning := stored.LogicalType(); meaning != nil && meaning.Value != nil {
		t, convert = logical(meaning, convert)
	}
	return reader{t, 1, func(leaves [][]parquet.Value) types.Value { return convert(leaves[0][0]) }}
}

type conversion func(parquet.Value) types.Value

func physical(kind parquet.Kind) (types.Type, conversion) {
	switch kind {
	case parquet.Boolean:
		return types.Of(types.Boolean), func(v parquet.Value) types.Value { return v.Boolean() }
	case parquet.Int32:
		return types.Of(types.Integer), func(v parquet.Value) types.Value { return int64(v.Int32()) }
	case parquet.Int64:
		return types.Of(types.Long), func(v parquet.Value) types.Value { return v.Int64() }
	case parquet.Int96:
		return types.Of(types.Timestamp), julianTimestamp
	case parquet.Float:
		return types.Of(types.Float), func(v parquet.Value) types.Value { return float64(v.Float()) }
	case parquet.Double:
		return types.Of(types.Double), func(v parquet.Value) types.Value { return v.Double() }
	}
	return types.Of(types.Binary), func(v parquet.Value) types.Value { return string(v.ByteArray()) }
}

// julianTimestamp reads what Spark writes by default: the nanoseconds of the day, and then its Julian number.
func julianTimestamp(v parquet.Value) types.Value {
	const firstDayOf1970 = 2_440_588
	words := v.Int96()
	return (int64(words[2])-firstDayOf1970)*types.Day.Size() + (int64(words[1])<<32|int64(words[0]))/1e3
}

// logical is the type that an annotation gives to what is stored. It is unknown if that is not modelled.
func logical(meaning *format.LogicalType, stored conversion) (types.Type, conversion) {
	switch meaning := meaning.Value.(type) {
	case *format.StringType, *format.EnumType, *format.JsonType:
		return types.Of(types.String), stored
	case *format.DateType:
		return types.Of(types.Date), stored
	case *format.IntType:
		if meaning.IsSigned {
			return types.Of(map[int8]types.Kind{8: types.Byte, 16: types.Short, 32: types.Integer, 64: types.Long}[meaning.BitWidth]), stored
		}
	case *format.DecimalType:
		return types.DecimalOf(int(meaning.Precision), int(meaning.Scale)), func(v parquet.Value) types.Value {
			return decimal.NewFromBigInt(unscaled(stored(v)), -meaning.Scale)
		}
	case *format.TimestampType:
		if micros := meaning.Unit.Value.Duration().Microseconds(); micros > 0 {
			return types.Type{Kind: types.Timestamp, Zoneless: !meaning.IsAdjustedToUTC}, func(v parquet.Value) types.Value { return v.Int64() * micros }
		}
	}
	return types.Type{}, func(parquet.Value) types.Value { return nil }
}

// unscaled is a decimal's digits, which are stored as a number or as bytes in two's complement.
func unscaled(stored types.Value) *big.Int {
	bytes, ok := stored.(string)
	if !ok {
		return big.NewInt(stored.(int64))
	}
	n := new(big.Int).SetBytes([]byte(bytes))
	if bytes != "" && bytes[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bytes))))
	}
	return n
}
