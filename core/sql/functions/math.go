package functions

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data/rounded"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

func mathematics() []function {
	real1, real2 := sig("double -> double?"), sig("double, double -> double")
	rounding := sig("numeric, int=0 -> same?", roundedType)
	return []function{
		{"abs", sig("numeric|interval -> same"), strict(absolute)},
		{"sign signum", real1, onReal(func(x float64) float64 { return pick(x == 0 || math.IsNaN(x), x, math.Copysign(1, x)) })},
		{"round", rounding, roundingBy(decimal.Decimal.Round)},
		{"bround", rounding, roundingBy(decimal.Decimal.RoundBank)},
		{"ceil ceiling", wholeType, toWhole(math.Ceil, decimal.Decimal.RoundCeil)},
		{"floor", wholeType, toWhole(math.Floor, decimal.Decimal.RoundFloor)},
		{"rint", real1, onReal(math.RoundToEven)},
		{"sqrt", real1, onReal(math.Sqrt)},
		{"cbrt", real1, onReal(math.Cbrt)},
		{"exp", real1, onReal(rounded.Exp)},
		{"ln", real1, logarithm(0, math.Log)},
		{"log", sig("double, double? -> double?"), strict(logToBase)},
		{"log10", real1, logarithm(0, rounded.Log10)},
		{"log2", real1, logarithm(0, func(x float64) float64 { return math.Log(x) / math.Ln2 })},
		{"log1p", real1, logarithm(-1, math.Log1p)},
		{"pow power", real2, onReals(rounded.Pow)},
		{"hypot", real2, onReals(func(x, y float64) float64 { return rounded.Norm([]float64{x, y}) })},
		{"sin", real1, onAngle(rounded.Sin)},
		{"cos", real1, onAngle(rounded.Cos)},
		{"tan", real1, onAngle(rounded.Tan)},
		{"asin", real1, onReal(rounded.Asin)},
		{"acos", real1, onReal(rounded.Acos)},
		{"atan", real1, onReal(rounded.Atan)},
		{"atan2", real2, onReals(rounded.Atan2)},
		{"degrees", real1, onReal(func(x float64) float64 { return x * (180 / math.Pi) })},
		{"radians", real1, onReal(func(x float64) float64 { return x * (math.Pi / 180) })},
		{"pi", sig("-> double"), strict(func(*call) value { return math.Pi })},
		{"e", sig("-> double"), strict(func(*call) value { return math.E })},
		{"factorial", sig("int -> bigint?"), strict(factorial)},
		{"width_bucket", sig("double, double, double, bigint -> bigint?"), strict(widthBucket)},
		{"bit_count", sig("integral -> int"), strict(func(c *call) value { return int64(bits.OnesCount64(uint64(c.whole(0)))) })},
		{"bin", sig("bigint -> string"), strict(func(c *call) value { return strconv.FormatUint(uint64(c.whole(0)), 2) })},
		{"conv", sig("string, int, int -> string?"), strict(inAnotherBase)},
	}
}

func onReal(f func(float64) float64) strict { return func(c *call) value { return f(c.float(0)) } }

func onReals(f func(x, y float64) float64) strict {
	return func(c *call) value { return f(c.float(0), c.float(1)) }
}

func onAngle(f func(float64) float64) strict {
	return func(c *call) value {
		if math.Abs(c.float(0)) > rounded.MaxAngle {
			return c.notModelled()
		}
		return f(c.float(0))
	}
}

// logarithm is null at its asymptote, and below.
func logarithm(asymptote float64, f func(float64) float64) strict {
	return func(c *call) value { return pick[value](c.float(0) <= asymptote, nil, f(c.float(0))) }
}

func logToBase(c *call) value {
	if !c.has(1) {
		return logarithm(0, math.Log)(c)
	}
	return pick[value](min(c.float(0), c.float(1)) <= 0, nil, math.Log(c.float(1))/math.Log(c.float(0)))
}

func absolute(c *call) value {
	if math.Signbit(inexact(c.args[0])) {
		return c.negated(c.args[0])
	}
	return c.args[0]
}

// roundedType leaves a decimal room for a carry.
func roundedType(t *typing) {
	if scale := int(t.constant(1).(int64)); t.Type.Kind == types.Decimal {
		kept := min(max(scale, 0), t.Type.Scale)
		t.Type = boundedDecimal(max(wholeDigits(t.Type), -scale)+1+kept, kept)
	}
}

// mostPlaces is past the last digit of any double.
const mostPlaces = 1_100

func roundingBy(round func(decimal.Decimal, int32) decimal.Decimal) strict {
	return func(c *call) value {
		if x, isFloat := c.args[0].(float64); isFloat && !finite(x) {
			return x
		}
		places := int32(min(max(c.int(1), -mostPlaces), mostPlaces))
		return c.convertNumber(round(c.exact(0), places), types.DecimalOf(0, 0), c.Type)
	}
}

func wholeType(t *typing) {
	if len(t.Args) == 2 {
		sig("numeric, int -> same?", func(t *typing) {
			t.Type = pick(t.of(0).Floating(), types.DecimalOf(30, 15), asDecimal(t.of(0)))
			t.cast(0, t.Type)
		}, roundedType)(t)
		return
	}
	sig("double|decimal|bigint -> bigint?", func(t *typing) {
		if of := t.of(0); of.Kind == types.Decimal {
			t.Type = pick(of.Scale == 0, of, boundedDecimal(wholeDigits(of)+1, 0))
		}
	})(t)
}

func toWhole(ofFloat func(float64) float64, ofDecimal func(decimal.Decimal, int32) decimal.Decimal) strict {
	return func(c *call) value {
		if c.has(1) {
			return roundingBy(ofDecimal)(c)
		}
		switch x := c.args[0].(type) {
		case float64:
			return saturated(ofFloat(x))
		case decimal.Decimal:
			return ofDecimal(x, 0)
		}
		return c.args[0]
	}
}

func factorial(c *call) value {
	if c.int(0) < 0 || c.int(0) > 20 {
		return nil
	}
	return new(big.Int).MulRange(1, c.whole(0)).Int64()
}

func widthBucket(c *call) value {
	x, from, to, buckets := c.float(0), c.float(1), c.float(2), c.whole(3)
	if buckets <= 0 || from == to || math.IsNaN(x) || !finite(from) || !finite(to) {
		return nil
	}
	return min(max(saturated(math.Floor(float64(buckets)*(x-from)/(to-from))), -1), buckets) + 1
}

// inAnotherBase is modelled for valid digits, in bases that are not negative. A negative number wraps round.
func inAnotherBase(c *call) value {
	digits, negative := strings.CutPrefix(c.text(0), "-")
	n, err := strconv.ParseUint(digits, c.int(1), 64-bit(negative))
	if err != nil || min(c.int(1), c.int(2)) < 2 || c.int(2) > 36 {
		return c.notModelled()
	}
	return strings.ToUpper(strconv.FormatUint(pick(negative, -n, n), c.int(2)))
}
