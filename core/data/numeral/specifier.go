package numeral

import (
	"fmt"
	"strconv"
	"strings"
)

// A Specifier is one % of a format of java.util.Formatter.
type Specifier struct {
	Source    string
	Position  int // from 1, or 0 for the next argument
	flags     string
	Width     int
	Precision int // -1 if there is none
	Verb      byte
}

// mostWidth bounds a specifier's width and precision.
const mostWidth = 10_000

// CutSpecifier reads the specifier at the start of a text. Its verb is 0 if the text ends first.
func CutSpecifier(text string) (s Specifier, rest string) {
	number := func() int {
		digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		rest = rest[len(digits):]
		n, _ := strconv.Atoi(digits)
		return n
	}
	rest = text[1:]
	if n := number(); strings.HasPrefix(rest, "$") {
		s.Position, rest = n, rest[1:]
	} else {
		rest = text[1:]
	}
	s.flags = rest[:len(rest)-len(strings.TrimLeft(rest, "-#+ 0,(<"))]
	rest = rest[len(s.flags):]
	if s.Width, s.Precision = number(), -1; strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		s.Precision = number()
	}
	if rest != "" {
		s.Verb, rest = rest[0], rest[1:]
	}
	s.Source = text[:len(text)-len(rest)]
	return s, rest
}

func (s Specifier) Has(flag string) bool { return strings.Contains(s.flags, flag) }

// allowedFlags are the flags that each verb takes, with a point if it takes a precision.
var allowedFlags = map[byte]string{
	's': "-<.", 'b': "-<.", 'c': "-<", 'd': "-+ 0,(<", 'x': "-#0<", 'o': "-#0<", 'f': "-+ 0,(<.", 'e': "-+ 0(<.", 'g': "-+ 0,(<.",
}

func (s Specifier) Understood() bool {
	allowed := allowedFlags[s.Verb|0x20]
	return allowed != "" && strings.Trim(s.flags, allowed) == "" && (s.Precision < 0 || strings.HasSuffix(allowed, ".")) &&
		(s.Width > 0 || !s.Has("-") && !s.Has("0")) && !(s.Has("-") && s.Has("0")) && !(s.Has("+") && s.Has(" ")) &&
		s.Width <= mostWidth && s.Precision <= mostWidth && !strings.ContainsRune("DOF", rune(s.Verb))
}

// Fraction rounds the digits that toString would show, so 1.005 becomes 1.01, though it is a little less.
func (s Specifier) Fraction(n Numeral) string {
	verb, precision := s.Verb|0x20, s.Precision
	if precision < 0 {
		precision = 6
	}
	if verb == 'g' {
		precision = max(precision, 1)
		if n = n.Rounded(precision); n.Digits == "" {
			return n.Plain(precision - 1)
		} else if n.Point > -4 && n.Point <= precision {
			return n.Plain(precision - n.Point)
		}
		precision--
	}
	if verb == 'f' {
		return n.Rounded(n.Point + precision).Plain(precision)
	}
	if n = n.Rounded(precision + 1); n.Digits == "" {
		n.Point = 1
	}
	return fmt.Sprintf("%se%+03d", Numeral{Digits: n.Digits, Point: 1}.Plain(precision), n.Point-1)
}

func (s Specifier) Signed(negative bool, digits string) string {
	if s.Has(",") {
		digits = Grouped(digits)
	}
	switch {
	case negative && s.Has("("):
		return s.ZeroPadded("(", digits, ")")
	case negative:
		return s.ZeroPadded("-", digits, "")
	case s.Has("+"):
		return s.ZeroPadded("+", digits, "")
	case s.Has(" "):
		return s.ZeroPadded(" ", digits, "")
	}
	return s.ZeroPadded("", digits, "")
}

func (s Specifier) ZeroPadded(before, digits, after string) string {
	if s.Has("0") {
		digits = strings.Repeat("0", max(s.Width-len(before+digits+after), 0)) + digits
	}
	return before + digits + after
}

// Grouped puts commas between the thousands.
func Grouped(number string) string {
	for end := strings.IndexByte(number+".", '.') - 3; end > 0; end -= 3 {
		number = number[:end] + "," + number[end:]
	}
	return number
}

// formatFunction is String.format, whose first argument may be a Locale.
