package scalalib

import (
	"cmp"
	"math"
	"math/big"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
)

// A rank orders the types of numbers. An operation on two works in the higher one.
type rank int

const (
	noRank rank = iota
	charRank
	intRank
	longRank
	floatRank
	doubleRank
	bigIntRank
	decimalRank
)

var ranks = map[string]rank{
	"Char": charRank, "Byte": intRank, "Short": intRank, "Int": intRank, "Long": longRank, "Float": floatRank, "Double": doubleRank,
	"BigInt": bigIntRank, "BigDecimal": decimalRank,
}

func rankOf(v Value) rank {
	switch v.(type) {
	case Int:
		return intRank
	case Double:
		return doubleRank
	case Long:
		return longRank
	case Char:
		return charRank
	case Float:
		return floatRank
	case *BigInt:
		return bigIntRank
	case *decimal:
		return decimalRank
	}
	return noRank
}

// wholeOf is toLong.
func wholeOf(v Value) int64 {
	switch v := v.(type) {
	case Int:
		return int64(v)
	case Long:
		return int64(v)
	case Char:
		return int64(v)
	case *BigInt:
		return int64(new(big.Int).And(&v.Int, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
	case *decimal:
		return wholeOf(bigOf(v))
	}
	return clamped(doubleOf(v), math.MaxInt64)
}

// clamped drops a fraction as Java does, which stops at the ends of the type.
func clamped(x float64, most int64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case x >= float64(most):
		return most
	case x <= -float64(most)-1:
		return -most - 1
	}
	return int64(x)
}

// doubleOf is toDouble.
func doubleOf(v Value) float64 {
	switch v := v.(type) {
	case Double:
		return float64(v)
	case Float:
		return float64(v)
	case Int, Long, Char:
		return float64(wholeOf(v))
	case *BigInt:
		x, _ := new(big.Float).SetInt(&v.Int).Float64()
		return x
	case *decimal:
		x, _ := v.ratio().Float64()
		return x
	}
	return math.NaN()
}

func intOf(n int64) Int { return Int(int32(n)) }

// converted is a number as one of another type. It returns nil for an infinite decimal.
func converted(v Value, to rank) Value {
	from := rankOf(v)
	fractional := from == floatRank || from == doubleRank
	switch {
	case from == to:
		return v
	case to == charRank:
		return Char(wholeOf(converted(v, intRank)))
	case to == intRank && fractional:
		return Int(clamped(doubleOf(v), math.MaxInt32))
	case to == intRank:
		return intOf(wholeOf(v))
	case to == longRank:
		return Long(wholeOf(v))
	case to == floatRank && from == longRank:
		return Float(wholeOf(v))
	case to == floatRank:
		return Float(doubleOf(v))
	case to == doubleRank:
		return Double(doubleOf(v))
	case to == bigIntRank:
		return bigOf(v)
	}
	if d := decimalOf(v); d != nil {
		return d
	}
	return nil
}

// arithmetic applies an operator to two numbers. It returns nil for anything else.
func (d *Dialect) arithmetic(op string, a, b Value) Value {
	left, right := rankOf(a), rankOf(b)
	if left == noRank || right == noRank {
		return nil
	}
	common := max(left, right, intRank)
	if op == "<<" || op == ">>" || op == ">>>" {
		return d.shifted(op, a, wholeOf(b))
	}
	switch common {
	case intRank, longRank:
		return d.onWholes(op, wholeOf(a), wholeOf(b), common)
	case floatRank:
		// A Double is wide enough that rounding twice does no harm.
		result := onDoubles(op, doubleOf(converted(a, floatRank)), doubleOf(converted(b, floatRank)))
		if x, ok := result.(Double); ok {
			return Float(x)
		}
		return result
	case doubleRank:
		return onDoubles(op, doubleOf(a), doubleOf(b))
	case bigIntRank:
		return d.onBigInts(op, bigOf(a), bigOf(b))
	}
	return d.onDecimals(op, decimalOf(a), decimalOf(b))
}

func (d *Dialect) onWholes(op string, x, y int64, in rank) Value {
	var n int64
	switch op {
	case "+":
		n = x + y
	case "-":
		n = x - y
	case "*":
		n = x * y
	case "/", "%":
		if y == 0 {
			d.throw("ArithmeticException", "/ by zero")
		}
		if n = x / y; op == "%" {
			n = x % y
		}
	case "&":
		n = x & y
	case "|":
		n = x | y
	case "^":
		n = x ^ y
	default:
		return compared(op, cmp.Compare(x, y))
	}
	if in == longRank {
		return Long(n)
	}
	return intOf(n)
}

func onDoubles(op string, x, y float64) Value {
	switch op {
	case "+":
		return Double(x + y)
	case "-":
		return Double(x - y)
	case "*":
		return Double(x * y)
	case "/":
		return Double(x / y)
	case "%":
		return Double(math.Mod(x, y))
	}
	holds := compared(op, cmp.Compare(x, y))
	if holds != nil && (math.IsNaN(x) || math.IsNaN(y)) {
		return Bool(op == "!=")
	}
	return holds
}

// compared is the result of a comparison whose operands differ by sign, or nil for another operator.
func compared(op string, sign int) Value {
	switch op {
	case "<":
		return Bool(sign < 0)
	case "<=":
		return Bool(sign <= 0)
	case ">":
		return Bool(sign > 0)
	case ">=":
		return Bool(sign >= 0)
	case "==":
		return Bool(sign == 0)
	case "!=":
		return Bool(sign != 0)
	}
	return nil
}

func (d *Dialect) shifted(op string, a Value, by int64) Value {
	n := wholeOf(a)
	switch rankOf(a) {
	case charRank, intRank:
		if op == ">>>" {
			n = int64(uint32(n))
		}
		if op == "<<" {
			return intOf(n << (by & 31))
		}
		return intOf(n >> (by & 31))
	case longRank:
		switch op {
		case "<<":
			return Long(n << (by & 63))
		case ">>":
			return Long(n >> (by & 63))
		}
		return Long(uint64(n) >> (by & 63))
	case bigIntRank:
		return d.shiftedBig(op, a.(*BigInt), by)
	}
	return nil
}

// Unary applies a prefix operator.
func (d *Dialect) Unary(op string, v Value) Value {
	if holds, ok := v.(Bool); ok && op == "!" {
		return !holds
	}
	return stdlib.Derive(func(in []Value) Value {
		switch holds, isBool := in[0].(Bool); {
		case isBool && op == "!":
			return !holds
		case op == "-":
			return d.arithmetic("*", in[0], Int(-1))
		case op == "~":
			return d.arithmetic("^", in[0], Int(-1))
		case op == "+":
			return d.arithmetic("*", in[0], Int(1))
		}
		return nil
	}, v)
}
