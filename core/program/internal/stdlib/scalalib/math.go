package scalalib

import (
	"math"

	"github.com/stagewalk/stagewalk/core/data/rounded"
)

// mathFunctions are those of scala.math and java.lang.Math.
var mathFunctions = table{
	"abs": {"d", absolute}, "max": {"dd", extremeOf(">")}, "min": {"dd", extremeOf("<")}, "signum": {"d", signum}, "round": {"d", round},
	"ceil": {"d", real1(math.Ceil)}, "floor": {"d", real1(math.Floor)}, "rint": {"d", real1(math.RoundToEven)},
	"floorDiv": {"ll", floorDivision}, "floorMod": {"ll", floorModulus},
	"sqrt": {"d", real1(math.Sqrt)}, "cbrt": {"d", real1(math.Cbrt)}, "pow": {"dd", real2(power)},
	"hypot": {"dd", real2(func(x, y float64) float64 { return rounded.Norm([]float64{x, y}) })},
	"exp":   {"d", real1(rounded.Exp)}, "log": {"d", real1(rounded.Log)}, "log10": {"d", real1(rounded.Log10)},
	"sin": {"d", real1(rounded.Sin)}, "cos": {"d", real1(rounded.Cos)}, "tan": {"d", real1(rounded.Tan)},
	"asin": {"d", real1(rounded.Asin)}, "acos": {"d", real1(rounded.Acos)}, "atan": {"d", real1(rounded.Atan)}, "atan2": {"dd", real2(rounded.Atan2)},
	"toRadians": {"d", toRadians}, "toDegrees": {"d", toDegrees},
	"random": {"", func(c call) Value { return c.Invoke(c.Span, newGenerator(c, nil), "nextDouble") }},
}

var (
	toRadians = real1(func(x float64) float64 { return x * (math.Pi / 180) })
	toDegrees = real1(func(x float64) float64 { return x * (180 / math.Pi) })
)

func real1(f func(float64) float64) function {
	return func(c call) Value { return Double(f(doubleOf(c.arg(0)))) }
}

func real2(f func(x, y float64) float64) function {
	return func(c call) Value { return Double(f(doubleOf(c.arg(0)), doubleOf(c.arg(1)))) }
}

func absolute(c call) Value {
	x := c.arg(0)
	if in := rankOf(x); in == floatRank || in == doubleRank {
		return converted(Double(math.Abs(doubleOf(x))), in)
	}
	if c.arithmetic("<", x, Int(0)) == Bool(true) {
		return c.Unary("-", x)
	}
	return x
}

// extremeOf is max for ">", and min for "<".
func extremeOf(op string) function {
	return func(c call) Value {
		a, b := c.arg(0), c.arg(1)
		in := max(rankOf(a), rankOf(b))
		if in == floatRank || in == doubleRank {
			if op == ">" {
				return converted(Double(max(doubleOf(a), doubleOf(b))), in)
			}
			return converted(Double(min(doubleOf(a), doubleOf(b))), in)
		}
		if c.arithmetic(op, b, a) == Bool(true) {
			a = b
		}
		return converted(a, in)
	}
}

func signum(c call) Value {
	x := c.arg(0)
	switch {
	case c.arithmetic("<", x, Int(0)) == Bool(true):
		return converted(Int(-1), rankOf(x))
	case c.arithmetic(">", x, Int(0)) == Bool(true):
		return converted(Int(1), rankOf(x))
	}
	return x
}

// round takes a half up. It makes a Long of a Double, and an Int of a Float.
func round(c call) Value {
	x := doubleOf(c.arg(0))
	nearest := math.Floor(x)
	if x-nearest >= 0.5 {
		nearest++
	}
	switch rankOf(c.arg(0)) {
	case doubleRank:
		return converted(Double(nearest), longRank)
	case floatRank:
		return converted(Double(nearest), intRank)
	case intRank, longRank:
		return c.arg(0)
	}
	return nil
}

func floorDivision(c call) Value {
	return c.arithmetic("/", c.arithmetic("-", c.arg(0), floorModulus(c)), c.arg(1))
}

func floorModulus(c call) Value {
	rest := c.arithmetic("%", c.arg(0), c.arg(1))
	if wholeOf(rest) != 0 && wholeOf(rest) < 0 != (c.intAt(1) < 0) {
		return c.arithmetic("+", rest, c.arg(1))
	}
	return rest
}

// power differs from C's in that 1 to an infinite or undefined power is undefined.
func power(x, y float64) float64 {
	if math.Abs(x) == 1 && !isFinite(y) {
		return math.NaN()
	}
	return rounded.Pow(x, y)
}
