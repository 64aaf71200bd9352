package functions

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data/numeral"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

func encodings() []function {
	return []function{
		{"format_number", sig("numeric, int|string -> string?"), strict(formatNumber)},
		{"format_string printf", sig("string, any... -> string", nullIfFirstIs), withNulls(formatString)},
		{"hex", sig("bigint|binary|string -> string"), strict(toHex)},
		{"unhex", sig("string -> binary?"), strict(fromHex)},
		{"base64", sig("binary -> string"), onText(toBase64)},
		{"unbase64", sig("string -> binary"), strict(fromBase64)},
		{"encode", sig("string, string -> binary?"), strict(inUTF8)},
		{"decode", sig("any, any, any... -> unknown?", decoded), strict(inUTF8)},
		{"url_encode", sig("string -> string?"), onText(func(s string) string { return javaEscapes.Replace(url.QueryEscape(s)) })},
		{"url_decode", sig("string -> string?"), strict(urlDecode)},
		{"parse_url", sig("string, string, string? -> string?"), strict(parseURL)},
	}
}

var javaEscapes = strings.NewReplacer("%2A", "*", "~", "%7E")

func formatNumber(c *call) value {
	places, isCount := c.args[1].(int64)
	x := inexact(c.args[0])
	if !isCount || places > mostPlaces || !finite(x) {
		return c.notModelled()
	} else if places < 0 {
		return nil
	}
	number := c.exact(0)
	if c.of(0).Floating() && number.Exponent() < -int32(places) {
		number = decimal.RequireFromString(strconv.FormatFloat(x, 'f', int(places), 64)) // a tie is judged by all the bits
	}
	return pick(math.Signbit(x), "-", "") + numeral.Grouped(number.Abs().StringFixedBank(int32(places)))
}

func formatString(c *call) value {
	if c.args[0] == nil {
		return nil
	}
	var text strings.Builder
	for format, next := c.text(0), 0; ; {
		before, _, found := strings.Cut(format, "%")
		if text.WriteString(before); !found {
			return text.String()
		}
		var s numeral.Specifier
		if s, format = numeral.CutSpecifier(format[len(before):]); s.Source == "%%" || s.Source == "%n" {
			text.WriteString(pick(s.Verb == 'n', "\n", "%"))
			continue
		} else if s.Position == 0 {
			next++
			s.Position = next
		}
		if !s.Understood() || s.Has("<") || !c.has(s.Position) {
			return c.notModelled()
		}
		if s.Verb == 'f' && c.of(s.Position).Kind == types.Decimal && c.args[s.Position] != nil {
			c.Throw("IllegalFormatConversionException", "f != org.apache.spark.sql.types.Decimal")
		}
		body, ok := specified(s, c.args[s.Position], c.of(s.Position))
		if !ok {
			return c.notModelled()
		}
		text.WriteString(fmt.Sprintf(pick(s.Has("-"), "%-*s", "%*s"), s.Width, body))
	}
}

// specified is a value as %s, %d, %f or %e has it, before it is padded with spaces.
func specified(s numeral.Specifier, v value, t types.Type) (string, bool) {
	switch {
	case v == nil || s.Verb == 's' && t.Kind <= types.String:
		return substring(t.Text(v), 1, pick(s.Precision < 0, math.MaxInt32, s.Precision)), s.Verb >= 'a'
	case s.Verb == 'd' && t.Integral():
		digits, negative := strings.CutPrefix(t.Text(v), "-")
		return s.Signed(negative, digits), true
	case (s.Verb == 'f' || s.Verb == 'e') && t.Floating() && finite(inexact(v)):
		return s.Signed(math.Signbit(inexact(v)), s.Fraction(numeral.Of(math.Abs(inexact(v)), 64))), true
	}
	return "", false
}

func toHex(c *call) value {
	if n, isWhole := c.args[0].(int64); isWhole {
		return fmt.Sprintf("%X", uint64(n))
	}
	return fmt.Sprintf("%X", c.text(0))
}

func fromHex(c *call) value {
	bytes, err := hex.DecodeString("0"[:len(c.text(0))%2] + c.text(0))
	return pick[value](err == nil, string(bytes), nil)
}

// toBase64 breaks its lines as MIME does.
func toBase64(bytes string) string {
	return strings.Join(mapped(slices.Collect(slices.Chunk([]byte(bytes), 57)), base64.StdEncoding.EncodeToString), "\r\n")
}

func fromBase64(c *call) value {
	bytes, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(c.text(0), "="))
	if err != nil {
		return c.notModelled()
	}
	return string(bytes)
}

// decoded leaves unknown the other decode, which is a CASE.
func decoded(t *typing) {
	if len(t.Args) == 2 {
		sig("binary, string -> string?")(t)
	}
}

func inUTF8(c *call) value {
	if c.has(2) || !strings.EqualFold(c.text(1), "UTF-8") || !utf8.ValidString(c.text(0)) {
		return c.notModelled()
	}
	return c.text(0)
}

func urlDecode(c *call) value {
	text, err := url.QueryUnescape(c.text(0))
	if err != nil {
		return c.fail("SparkIllegalArgumentException", "CANNOT_DECODE_URL", "The provided URL cannot be decoded: %s.", c.text(0))
	}
	return text
}

func parseURL(c *call) value {
	u, err := url.Parse(c.text(0))
	if err != nil || strings.ContainsAny(c.text(0), " \"<>\\^`{|}") || strings.Contains(u.Host, "_") {
		return c.notModelled() // Java is stricter
	} else if c.has(2) {
		for pair := range strings.SplitSeq(u.RawQuery, "&") {
			if found, ok := strings.CutPrefix(pair, c.text(2)+"="); ok && c.text(1) == "QUERY" {
				return found
			}
		}
		return nil
	}
	part, modelled := map[string]string{"HOST": u.Hostname(), "PATH": u.EscapedPath(), "QUERY": u.RawQuery, "REF": u.EscapedFragment(), "PROTOCOL": u.Scheme}[c.text(1)]
	if !modelled {
		return c.notModelled()
	}
	return pick[value](part == "" && c.text(1) != "PATH", nil, part)
}
