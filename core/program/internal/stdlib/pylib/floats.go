package pylib

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data/rounded"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// real reads a number of any kind as a float.
func (s site) real(v Value) (float64, bool) {
	switch v := v.(type) {
	case *value.BigInt:
		return s.floatOf(&v.Int), true
	case *decimal:
		x, _ := v.ratio().Float64()
		return x, true
	}
	return stdlib.Number(v)
}

func isNumber(v Value) bool {
	_, isFloat := v.(Float)
	return isFloat || isInteger(v)
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// ratioOf is the exact value of a finite number of any kind, or else nil.
func ratioOf(v Value) *big.Rat {
	switch v := v.(type) {
	case Float:
		return new(big.Rat).SetFloat64(float64(v))
	case *decimal:
		return v.ratio()
	}
	if n := bigOf(v); n != nil {
		return new(big.Rat).SetInt(n)
	}
	return nil
}

var floatDivisions = map[string]string{"/": "float division by zero", "//": "float floor division by zero", "%": "float modulo"}

func (s site) onFloats(op string, x, y float64) Value {
	if y == 0 && floatDivisions[op] != "" {
		return s.raise("ZeroDivisionError", "%s", floatDivisions[op])
	}
	switch op {
	case "+":
		return Float(x + y)
	case "-":
		return Float(x - y)
	case "*":
		return Float(x * y)
	case "/":
		return Float(x / y)
	case "**":
		return s.floatPower(x, y)
	case "//", "%":
		rest := math.Mod(x, y)
		quotient := (x - rest) / y
		if rest != 0 && (rest < 0) != (y < 0) {
			rest, quotient = rest+y, quotient-1
		}
		if op == "%" {
			return Float(math.Copysign(rest, y))
		}
		return Float(math.Copysign(math.Round(quotient), x/y))
	}
	return nil
}

func (s site) floatPower(x, y float64) Value {
	switch power := rounded.Pow(x, y); {
	case isFinite(power) || !isFinite(x) || !isFinite(y):
		return Float(power)
	case x == 0:
		return s.raise("ZeroDivisionError", "0.0 cannot be raised to a negative power")
	case math.IsNaN(power):
		return &Unknown{} // a complex number
	}
	return s.raise("OverflowError", "(34, 'Numerical result out of range')")
}

// floatText is repr.
func floatText(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 0):
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(x, 'f', -1, 64), "+"))
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', -1, 64) + ".0"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func toFloat(c *call) Value {
	v := c.or(0, Float(0))
	if text, ok := textOrBytes(v); ok {
		c.spendOn(text)
		text = numeral(text)
		if x, err := strconv.ParseFloat(text, 64); (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(text, "xX") {
			return Float(x)
		} else if strings.EqualFold(text, "-nan") || strings.EqualFold(text, "+nan") {
			return Float(math.NaN())
		}
		return c.raise("ValueError", "could not convert string to float: %s", c.quoted(v))
	}
	if x, ok := c.real(v); ok {
		return Float(x)
	} else if isPlain(v) {
		return c.raise("TypeError", "float() argument must be a string or a real number, not '%s'", TypeName(v))
	}
	return c.special(v, "__float__")
}

// maxPlaces is more decimal places than any float has.
const maxPlaces = 1100

func round(c *call) Value {
	places := int(min(max(c.integer(1), -maxPlaces), maxPlaces))
	x, isFloat := c.args[0].(Float)
	exact, isDecimal := c.args[0].(*decimal)
	switch {
	case isFloat && c.args[1] == nil:
		return c.truncated(math.RoundToEven(float64(x)))
	case isFloat && (places >= 0 || !isFinite(float64(x))):
		nearest, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'f', places, 64), 64)
		return Float(nearest)
	case isDecimal && c.args[1] == nil:
		return whole(exact.rounded(0, halfEven).units)
	case isDecimal:
		return exact.quantized(-places, halfEven)
	case isNumber(c.args[0]):
		ratio, unit := ratioOf(c.args[0]), powerOfTen(max(-places, 0))
		nearest := divideRounding(ratio.Num(), new(big.Int).Mul(ratio.Denom(), unit), halfEven)
		if nearest.Mul(nearest, unit); isFloat {
			return Float(math.Copysign(c.floatOf(nearest), float64(x)))
		}
		return whole(nearest)
	case isPlain(c.args[0]):
		return c.raise("TypeError", "type %s doesn't define __round__ method", TypeName(c.args[0]))
	}
	return nil
}

func absolute(c *call) Value {
	switch v := c.args[0].(type) {
	case Float:
		return Float(math.Abs(float64(v)))
	case duration:
		return max(v, -v)
	case *decimal:
		return (&decimal{new(big.Int).Abs(v.units), v.exponent}).fitted()
	}
	if n := bigOf(c.args[0]); n != nil {
		return whole(new(big.Int).Abs(n))
	} else if isPlain(c.args[0]) {
		return c.raise("TypeError", "bad operand type for abs(): '%s'", TypeName(c.args[0]))
	}
	return c.special(c.args[0], "__abs__")
}

func power(c *call) Value {
	if !c.given(2) {
		return c.Binary(c.at, "**", c.args[0], c.args[1])
	}
	x, y, modulus := bigOf(c.args[0]), bigOf(c.args[1]), bigOf(c.args[2])
	if x == nil || y == nil || modulus == nil || y.Sign() < 0 || modulus.Sign() <= 0 {
		return nil
	}
	c.spend(y.BitLen() * (modulus.BitLen()/64 + 1) * (modulus.BitLen()/64 + 1) / 16)
	return whole(new(big.Int).Exp(x, y, modulus))
}

// inBase is bin, oct or hex.
func inBase(spec string) *function {
	return pure("number /", func(c *call) Value {
		if !isInteger(c.args[0]) {
			return nil
		}
		return c.format(c.args[0], spec)
	})
}

// typed records the type of an unknown result, which the assumptions about it follow.
func typed(name string, f *function) *function {
	return plain("*rest **", func(c *call) Value {
		result := f.call(&call{site: c.site, written: c.written})
		if u, ok := result.(*Unknown); ok {
			u.Type = value.Type{Name: name}
		}
		return result
	})
}

var numberFunctions = table{
	"int":   typed("Int", pure("x? / base:i?", toInteger)),
	"float": typed("Double", pure("x? /", toFloat)),
	"round": pure("number ndigits:i?", round),
	"abs":   pure("x /", absolute),
	"pow":   plain("base exp mod?", power),
	"divmod": plain("x y /", func(c *call) Value {
		return tuple(c.Binary(c.at, "//", c.args[0], c.args[1]), c.Binary(c.at, "%", c.args[0], c.args[1]))
	}),
	"bin": inBase("#b"), "oct": inBase("#o"), "hex": inBase("#x"),
}

var floatMethods = table{
	"is_integer": pure("", on(func(_ *call, x Float) Value {
		return Bool(isFinite(float64(x)) && float64(x) == math.Trunc(float64(x)))
	})),
}

var integerMethods = table{
	"is_integer": pure("", func(*call) Value { return Bool(true) }),
	"bit_length": pure("", func(c *call) Value { return Int(bigOf(c.self).BitLen()) }),
	"bit_count":  pure("", func(c *call) Value { return Int(strings.Count(c.digits(bigOf(c.self), 2), "1")) }),
}
