package scalalib

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// parsers are the methods that read a number from a String.
var parsers = table{
	"toInt": {"", parsing(32)}, "toLong": {"", parsing(64)}, "toShort": {"", parsing(16)}, "toByte": {"", parsing(8)},
	"toDouble": {"", parsingFloat(64)}, "toFloat": {"", parsingFloat(32)}, "toBoolean": {"", parseBoolean},
	"toIntOption": {"", optionally(parsing(32))}, "toLongOption": {"", optionally(parsing(64))},
	"toDoubleOption": {"", optionally(parsingFloat(64))}, "toFloatOption": {"", optionally(parsingFloat(32))}, "toBooleanOption": {"", optionally(parseBoolean)},
}

func optionally(parse function) function {
	return func(c call) Value {
		var parsed Value
		if c.Catch(func() { parsed = parse(c) }) != nil {
			return none()
		}
		return some(parsed)
	}
}

// parsing reads a whole number of so many bits, in the base that the call may give.
func parsing(size int) function {
	return func(c call) Value {
		text, isText := c.Self.(Str)
		base := c.intOr(0, 10)
		if c.Self == (Null{}) {
			c.throw("NumberFormatException", "Cannot parse null string")
		}
		n, err := strconv.ParseInt(string(text), int(base), max(size, 32))
		switch {
		case !isText || base < 2 || base > 36 || err != nil && strings.ContainsFunc(string(text), isForeignDigit):
			return nil
		case err != nil && base != 10:
			c.throw("NumberFormatException", fmt.Sprintf(`For input string: "%s" under radix %d`, text, base))
		case err != nil:
			c.throw("NumberFormatException", forInput(string(text)))
		case size == 64:
			return Long(n)
		case n != n<<(64-size)>>(64-size):
			c.throw("NumberFormatException", fmt.Sprintf(`Value out of range. Value:"%s" Radix:10`, text))
		}
		return Int(n)
	}
}

func isForeignDigit(r rune) bool { return r > unicode.MaxASCII && unicode.IsDigit(r) }

func forInput(text string) string { return `For input string: "` + text + `"` }

func parsingFloat(size int) function {
	return func(c call) Value {
		text := trim(string(c.Self.(Str)))
		digits := text
		if text != "" && strings.Contains("dDfF", text[len(text)-1:]) {
			digits = text[:len(text)-1]
		}
		x, err := strconv.ParseFloat(digits, size)
		bare := strings.TrimLeft(text, "+-")
		mantissa := bare[:len(bare)-len(strings.TrimLeft(bare, "0123456789."))]
		switch {
		case text == "":
			c.throw("NumberFormatException", "empty String")
		case strings.HasPrefix(bare, "0x") || strings.HasPrefix(bare, "0X") || bare == "NaN" && err != nil:
			return nil
		case strings.Count(mantissa, ".") > 1:
			c.throw("NumberFormatException", "multiple points")
		case errors.Is(err, strconv.ErrSyntax) || strings.Contains(text, "_") || mantissa == "" && bare != "NaN" && bare != "Infinity":
			c.throw("NumberFormatException", forInput(text))
		case size == 32:
			return Float(x)
		}
		return Double(x)
	}
}

func parseBoolean(c call) Value {
	text := string(c.Self.(Str))
	if !equalFold(text, "true") && !equalFold(text, "false") {
		c.throw("IllegalArgumentException", forInput(text))
	}
	return Bool(equalFold(text, "true"))
}
