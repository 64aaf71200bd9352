package scalalib

import (
	"math"
	"math/bits"
	"strconv"
	"unicode"
)

// numbers are the methods of every type of number.
var numbers = table{
	"toInt": {"", to(intRank)}, "toLong": {"", to(longRank)}, "toFloat": {"", to(floatRank)}, "toDouble": {"", to(doubleRank)}, "toChar": {"", to(charRank)},
	"intValue": {"", to(intRank)}, "longValue": {"", to(longRank)}, "floatValue": {"", to(floatRank)}, "doubleValue": {"", to(doubleRank)},
	"toShort": {"", func(c call) Value { return Int(int16(wholeOf(converted(c.Self, intRank)))) }},
	"toByte":  {"", func(c call) Value { return Int(int8(wholeOf(converted(c.Self, intRank)))) }},

	"abs": {"", asMethod(absolute)}, "max": {"d", asMethod(extremeOf(">"))}, "min": {"d", asMethod(extremeOf("<"))},
	"ceil": {"", whole(math.Ceil)}, "floor": {"", whole(math.Floor)}, "round": {"", asMethod(round)},
	"sign":      {"", asMethod(signum)},
	"signum":    {"", func(c call) Value { return converted(asMethod(signum)(c), intRank) }},
	"toRadians": {"", asMethod(toRadians)}, "toDegrees": {"", asMethod(toDegrees)},

	"isNaN":      {"", is(math.IsNaN)},
	"isInfinite": {"", is(isInfinite)}, "isInfinity": {"", is(isInfinite)},
	"isFinite":   {"", is(isFinite)},
	"isWhole":    {"", is(func(x float64) bool { return isFinite(x) && x == math.Trunc(x) })},
	"isValidInt": {"", is(func(x float64) bool { return x == float64(clamped(x, math.MaxInt32)) })},

	"toHexString": {"", unsigned(16)}, "toOctalString": {"", unsigned(8)}, "toBinaryString": {"", unsigned(2)},
	"to": {"l?l", rangeTo(true)}, "until": {"l?l", rangeTo(false)},
}

func to(target rank) function { return func(c call) Value { return converted(c.Self, target) } }

func is(test func(float64) bool) function {
	return func(c call) Value { return Bool(test(doubleOf(c.Self))) }
}

func isInfinite(x float64) bool { return math.IsInf(x, 0) }
func isFinite(x float64) bool   { return !math.IsInf(x, 0) && !math.IsNaN(x) }

// whole is ceil or floor, which an Int has by way of Float.
func whole(round func(float64) float64) function {
	return func(c call) Value {
		if rankOf(c.Self) > doubleRank {
			return nil
		}
		in := max(rankOf(c.Self), floatRank)
		return converted(Double(round(doubleOf(converted(c.Self, in)))), in)
	}
}

func unsigned(base int) function {
	return func(c call) Value {
		switch n := c.Self.(type) {
		case Int, Char:
			return Str(strconv.FormatUint(uint64(uint32(wholeOf(n))), base))
		case Long:
			return Str(strconv.FormatUint(uint64(n), base))
		}
		return nil
	}
}

// characters are the methods of a Char.
var characters = table{
	"isLetter": {"", charIs(unicode.IsLetter)}, "isDigit": {"", charIs(unicode.IsDigit)}, "isWhitespace": {"", charIs(isWhitespace)},
	"isUpper": {"", charIs(isUpper)}, "isLower": {"", charIs(isLower)}, "isControl": {"", charIs(unicode.IsControl)},
	"isLetterOrDigit": {"", charIs(isLetterOrDigit)}, "isSpaceChar": {"", charIs(func(r rune) bool { return unicode.Is(unicode.Z, r) })},
	"toUpper": {"", charTo(unicode.ToUpper)}, "toLower": {"", charTo(unicode.ToLower)}, "asDigit": {"", asDigit},
}

func charIs(test func(rune) bool) function {
	return func(c call) Value { return Bool(test(rune(wholeOf(c.Self)))) }
}

func charTo(change func(rune) rune) function {
	return func(c call) Value { return converted(Int(change(rune(wholeOf(c.Self)))), rankOf(c.Self)) }
}

func isUpper(r rune) bool         { return unicode.IsUpper(r) || unicode.Is(unicode.Other_Uppercase, r) }
func isLower(r rune) bool         { return unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r) }
func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isWhitespace leaves out the spaces that do not break a line.
func isWhitespace(r rune) bool {
	return r >= '\t' && r <= '\r' || r >= 0x1c && r <= 0x1f || unicode.Is(unicode.Z, r) && r != 0xa0 && r != 0x2007 && r != 0x202f
}

func asDigit(c call) Value {
	r := rune(wholeOf(c.Self))
	if n, err := strconv.ParseInt(string(r), 36, 8); err == nil {
		return Int(n)
	} else if r > unicode.MaxASCII {
		return nil
	}
	return Int(-1)
}

// boxedFunctions are those of Java's classes for numbers.
var boxedFunctions = table{
	"Integer.parseInt": {"k?i", asFunction(parsing(32))}, "Long.parseLong": {"k?i", asFunction(parsing(64))},
	"Double.parseDouble": {"s", asFunction(parsingFloat(64))}, "Float.parseFloat": {"s", asFunction(parsingFloat(32))},
	"Boolean.parseBoolean": {"s", func(c call) Value { return Bool(equalFold(c.textAt(0), "true")) }},
	"Integer.valueOf":      {"k", boxing("toInt")}, "Long.valueOf": {"k", boxing("toLong")}, "Double.valueOf": {"k", boxing("toDouble")},
	"Integer": {"k", boxing("toInt")}, "Int.box": {"k", boxing("toInt")}, "Long.box": {"k", boxing("toLong")}, "Double.box": {"k", boxing("toDouble")},

	"Integer.toBinaryString": {"i", asFunction(unsigned(2))}, "Integer.toHexString": {"i", asFunction(unsigned(16))},
	"Integer.toString": {"i?i", inBase}, "Long.toString": {"l?i", inBase},
	"Integer.bitCount": {"i", func(c call) Value { return Int(bits.OnesCount32(uint32(c.intAt(0)))) }},
	"Integer.compare":  {"ii", asFunction(difference)}, "Long.compare": {"ll", asFunction(difference)}, "Double.compare": {"dd", asFunction(difference)},
	"Integer.max": {"ii", extremeOf(">")}, "Integer.min": {"ii", extremeOf("<")},
	"Double.isNaN": {"d", asFunction(is(math.IsNaN))}, "Double.isInfinite": {"d", asFunction(is(isInfinite))},

	"Character.isLetter": {"i", asFunction(charIs(unicode.IsLetter))}, "Character.isDigit": {"i", asFunction(charIs(unicode.IsDigit))},
	"Character.isUpperCase": {"i", asFunction(charIs(isUpper))}, "Character.isLowerCase": {"i", asFunction(charIs(isLower))},
	"Character.isWhitespace": {"i", asFunction(charIs(isWhitespace))}, "Character.isLetterOrDigit": {"i", asFunction(charIs(isLetterOrDigit))},
	"Character.toUpperCase": {"i", asFunction(charTo(unicode.ToUpper))}, "Character.toLowerCase": {"i", asFunction(charTo(unicode.ToLower))},
	"Character.getNumericValue": {"i", asFunction(asDigit)},
}

func boxing(conversion string) function {
	return func(c call) Value { return c.Invoke(c.Span, c.arg(0), conversion) }
}

func inBase(c call) Value {
	if base := c.intOr(1, 10); base >= 2 && base <= 36 {
		return Str(strconv.FormatInt(c.intAt(0), int(base)))
	}
	return nil
}

var numberConstants = map[string]Value{
	"Int.MaxValue": Int(math.MaxInt32), "Int.MinValue": Int(math.MinInt32), "Integer.MAX_VALUE": Int(math.MaxInt32), "Integer.MIN_VALUE": Int(math.MinInt32),
	"Long.MaxValue": Long(math.MaxInt64), "Long.MinValue": Long(math.MinInt64), "Long.MAX_VALUE": Long(math.MaxInt64), "Long.MIN_VALUE": Long(math.MinInt64),
	"Short.MaxValue": Int(math.MaxInt16), "Short.MinValue": Int(math.MinInt16), "Byte.MaxValue": Int(math.MaxInt8), "Byte.MinValue": Int(math.MinInt8),
	"Char.MaxValue": Char(math.MaxUint16), "Char.MinValue": Char(0),
	"Double.MaxValue": Double(math.MaxFloat64), "Double.MinValue": Double(-math.MaxFloat64), "Double.MAX_VALUE": Double(math.MaxFloat64),
	"Double.MinPositiveValue": Double(math.SmallestNonzeroFloat64), "Double.NaN": Double(math.NaN()),
	"Double.PositiveInfinity": Double(math.Inf(1)), "Double.NegativeInfinity": Double(math.Inf(-1)),
	"Float.MaxValue": Float(math.MaxFloat32), "Float.MinValue": Float(-math.MaxFloat32), "Float.MinPositiveValue": Float(math.SmallestNonzeroFloat32),
	"Float.NaN": Float(math.NaN()), "Float.PositiveInfinity": Float(math.Inf(1)), "Float.NegativeInfinity": Float(math.Inf(-1)),
	"math.Pi": Double(math.Pi), "Math.PI": Double(math.Pi), "math.E": Double(math.E), "Math.E": Double(math.E),
}
