package scalalib

import (
	"math"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
)

func wholeNumber(x float64) Value {
	if math.Abs(x) < math.MaxInt64 {
		return Int(x)
	}
	return nil
}

var toInt = stdlib.Typed("Int", stdlib.Pure(func(in operands) Value {
	if text, ok := in.Text(0); ok && len(in) == 1 {
		if n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err == nil {
			return Int(n)
		}
	}
	if n, ok := in.Integer(0); ok {
		return Int(n)
	}
	if x, ok := in.Number(0); ok {
		return wholeNumber(x)
	}
	return nil
}))

var toFloat = stdlib.Typed("Double", stdlib.Pure(func(in operands) Value {
	if text, ok := in.Text(0); ok {
		if x, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
			return Float(x)
		}
	}
	if x, ok := in.Number(0); ok {
		return Float(x)
	}
	return nil
}))

var absolute = stdlib.Pure(func(in operands) Value {
	switch x := in.At(0).(type) {
	case Int:
		return max(x, -x)
	case Float:
		return max(x, -x)
	}
	return nil
})

// floating makes a function of one number that gives a Float.
func floating(op func(float64) float64) function {
	return stdlib.Typed("Double", stdlib.Pure(func(in operands) Value {
		if x, ok := in.Number(0); ok && len(in) == 1 {
			return Float(op(x))
		}
		return nil
	}))
}

// rounding makes a function of one number that gives an Int.
func rounding(op func(float64) float64) function {
	return stdlib.Typed("Long", stdlib.Pure(func(in operands) Value {
		if x, ok := in.Number(0); ok && len(in) == 1 {
			return wholeNumber(op(x))
		}
		return nil
	}))
}

// mathFunctions are the same in both languages.
var mathFunctions = table{
	"sqrt": floating(math.Sqrt), "log": floating(math.Log), "log10": floating(math.Log10), "log2": floating(math.Log2), "exp": floating(math.Exp),
	"pow": stdlib.Typed("Double", stdlib.Pure(func(in operands) Value {
		x, xOK := in.Number(0)
		if y, ok := in.Number(1); ok && xOK {
			return Float(math.Pow(x, y))
		}
		return nil
	})),
}
