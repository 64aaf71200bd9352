package pylib

import (
	"math"
	"math/big"

	"github.com/stagewalk/stagewalk/core/data/rounded"
)

// checked turns a result that is not finite into Python's exception, unless an argument was not finite either.
func (c *call) checked(result float64, overflows bool) Value {
	for i := range c.args {
		if x := c.number(i); math.IsNaN(x) || math.IsInf(x, 0) && !math.IsNaN(result) {
			return Float(result)
		}
	}
	if math.IsInf(result, 0) && overflows {
		return c.raise("OverflowError", "math range error")
	} else if !isFinite(result) {
		return c.raise("ValueError", "math domain error")
	}
	return Float(result)
}

// costOfSeries is the price of a function of package rounded.
const costOfSeries = 8

func floating(op func(float64) float64) *function {
	return typed("Double", pure("x:n /", func(c *call) Value {
		c.spend(costOfSeries)
		return c.checked(op(c.number(0)), c.number(0) > 1)
	}))
}

func ofAngle(op func(float64) float64) *function {
	return pure("x:n /", func(c *call) Value {
		if c.spend(costOfSeries); math.Abs(c.number(0)) > rounded.MaxAngle {
			return nil
		}
		return Float(op(c.number(0)))
	})
}

func ofTwo(op func(x, y float64) float64) *function {
	return pure("x:n y:n /", func(c *call) Value {
		c.spend(costOfSeries)
		return c.checked(op(c.number(0), c.number(1)), c.number(0) != 0)
	})
}

func rounding(mode string, op func(float64) float64) *function {
	return typed("Long", pure("x:n /", func(c *call) Value {
		if exact, ok := c.args[0].(*decimal); ok {
			return whole(exact.rounded(0, mode).units)
		} else if isInteger(c.args[0]) {
			return whole(bigOf(c.args[0]))
		}
		return c.truncated(op(c.number(0)))
	}))
}

func testing(holds func(float64) bool) *function {
	return pure("x:n /", func(c *call) Value { return Bool(holds(c.number(0))) })
}

func logarithm(c *call) Value {
	c.spend(costOfSeries)
	result := c.checked(rounded.Log(c.number(0)), false)
	if !c.given(1) {
		return result
	}
	return c.Binary(c.at, "/", result, c.checked(rounded.Log(c.number(1)), false))
}

// log10 splits x as the C library does, which is not always the nearest float.
func log10(x float64) float64 {
	const log2High, log2Low = 0x1.34413509f6p-2, 0x1.9fef311f12b36p-42
	if !(x > 0) || math.IsInf(x, 0) {
		return math.Log(x)
	}
	fraction, twos := math.Frexp(x)
	if twos > 0 {
		fraction, twos = 2*fraction, twos-1
	}
	return float64(float64(twos)*log2Low) + float64(math.Log10E*rounded.Log(fraction)) + float64(float64(twos)*log2High)
}

// floats reads a collection of numbers. It returns nil if one of them is unknown, or is no number.
func (c *call) floats(collection Value) []float64 {
	items, known := c.items(collection)
	numbers := make([]float64, len(items))
	for i, item := range items {
		if known {
			numbers[i], known = c.real(item)
		}
	}
	if c.spend(len(items)); !known {
		return nil
	}
	return numbers
}

func distance(c *call) Value {
	from, to := c.floats(c.args[0]), c.floats(c.args[1])
	if from == nil || to == nil {
		return nil
	} else if len(from) != len(to) {
		return c.raise("ValueError", "both points must have the same number of dimensions")
	}
	for i := range from {
		from[i] -= to[i]
	}
	return Float(rounded.Norm(from))
}

// exactSum adds finite floats and rounds once. It returns nil for others.
func exactSum(numbers []float64) Value {
	const enoughBits = 2200
	total := new(big.Float).SetPrec(enoughBits)
	for _, x := range numbers {
		if !isFinite(x) {
			return nil
		}
		total.Add(total, big.NewFloat(x))
	}
	if sum, _ := total.Float64(); numbers != nil && isFinite(sum) {
		return Float(sum)
	}
	return nil
}

// falling is n·(n−1)·…, with count factors.
func (s site) falling(n, count int64) Value {
	if count > n {
		return Int(0)
	} else if size := float64(count) * math.Log2(float64(n)+1); size > maxBits {
		return s.tooLarge()
	}
	s.spend(int(count))
	return whole(new(big.Int).MulRange(n-count+1, n))
}

func selections(ordered bool) *function {
	return pure("n:i k:i /", func(c *call) Value {
		n, k := c.integer(0), c.integer(1)
		if n < 0 || k < 0 {
			return c.raise("ValueError", "%s must be a non-negative integer", either(n < 0, "n", "k"))
		} else if ordered || k > n {
			return c.falling(n, k)
		}
		k = min(k, n-k)
		return c.Binary(c.at, "//", c.falling(n, k), c.falling(k, k))
	})
}

func divisors(least bool) *function {
	return pure("*rest", func(c *call) Value {
		result := new(big.Int)
		for i, v := range c.rest {
			n := bigOf(v)
			if n == nil || result.BitLen() > maxBits {
				return nil
			}
			c.spendOnProduct(n.BitLen(), result.BitLen())
			if greatest := new(big.Int).GCD(nil, nil, result, n); !least || i == 0 {
				result = greatest
			} else if greatest.Sign() > 0 {
				result.Abs(result.Mul(result.Quo(result, greatest), n))
			}
		}
		if least && len(c.rest) == 0 {
			return Int(1)
		}
		return whole(result)
	})
}

func isClose(c *call) Value {
	a, b, relative := c.number(0), c.number(1), 1e-9
	if c.given(2) {
		relative = c.number(2)
	}
	return Bool(a == b || isFinite(a) && isFinite(b) && math.Abs(a-b) <= max(relative*max(math.Abs(a), math.Abs(b)), c.number(3)))
}

var mathModule = table{
	"sqrt": floating(math.Sqrt), "fabs": floating(math.Abs), "exp": floating(rounded.Exp), "log2": floating(rounded.Log2), "log10": floating(log10),
	"log": typed("Double", pure("x:n base:n? /", logarithm)),
	"pow": typed("Double", ofTwo(rounded.Pow)), "fmod": ofTwo(math.Mod), "copysign": ofTwo(math.Copysign), "atan2": ofTwo(rounded.Atan2),
	"sin": ofAngle(rounded.Sin), "cos": ofAngle(rounded.Cos), "tan": ofAngle(rounded.Tan),
	"asin": floating(rounded.Asin), "acos": floating(rounded.Acos), "atan": floating(rounded.Atan),
	"radians": floating(func(x float64) float64 { return x * (math.Pi / 180) }),
	"degrees": floating(func(x float64) float64 { return x * (180 / math.Pi) }),
	"floor":   rounding("ROUND_FLOOR", math.Floor), "ceil": rounding("ROUND_CEILING", math.Ceil), "trunc": rounding("ROUND_DOWN", math.Trunc),
	"isnan": testing(math.IsNaN), "isfinite": testing(isFinite), "isinf": testing(func(x float64) bool { return math.IsInf(x, 0) }),
	"isclose": pure("a:n b:n * rel_tol:n? abs_tol:n?", isClose),
	"modf": pure("x:n /", func(c *call) Value {
		if whole, fraction := math.Modf(c.number(0)); isFinite(whole) {
			return tuple(Float(fraction), Float(whole))
		}
		return nil
	}),
	"dist": plain("p q /", distance),
	"hypot": plain("*rest", func(c *call) Value {
		if sides := c.floats(tuple(c.rest...)); sides != nil {
			return Float(rounded.Norm(sides))
		}
		return nil
	}),
	"fsum": plain("seq /", func(c *call) Value { return exactSum(c.floats(c.args[0])) }),
	"prod": plain("iterable / * start?", func(c *call) Value { return c.shared().Total("*", c.args[0], c.or(1, Int(1))) }),
	"gcd":  divisors(false), "lcm": divisors(true), "comb": selections(false), "perm": selections(true),
	"factorial": pure("n:i /", func(c *call) Value {
		if c.integer(0) < 0 {
			return c.raise("ValueError", "factorial() not defined for negative values")
		}
		return c.falling(c.integer(0), c.integer(0))
	}),
	"isqrt": pure("n /", func(c *call) Value {
		if n := bigOf(c.args[0]); n != nil && n.Sign() >= 0 {
			c.spendOnProduct(n.BitLen(), n.BitLen())
			return whole(new(big.Int).Sqrt(n))
		}
		return nil
	}),
}
