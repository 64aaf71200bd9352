package types

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Parse reads a text as a cast does, and gives nil if it is malformed. A Decimal keeps all its digits: see Fit.
func (t Type) Parse(text string) Value {
	if t.Kind == String || t.Kind == Binary {
		return text
	}
	switch text = strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }); t.Kind {
	case Boolean:
		if at := slices.Index(strings.Fields("t f true false y n yes no 1 0"), strings.ToLower(text)); at >= 0 {
			return at%2 == 0
		}
	case Byte, Short, Integer, Long:
		if n, err := strconv.ParseInt(text, 10, 8*t.DefaultSize()); err == nil {
			return n
		}
	case Float, Double:
		return parseFloat(text, 8*t.DefaultSize())
	case Decimal:
		if x, err := decimal.NewFromString(text); err == nil && isNumber(text) && max(x.Exponent(), -x.Exponent()) < 1000 {
			return x
		}
	case Date:
		return parseDate(text)
	case Timestamp:
		return parseTimestamp(text)
	case Interval:
		return t.parseInterval(text)
	}
	return nil
}

// Fit rounds a number to a Decimal's scale, and reports whether its precision holds it.
func (t Type) Fit(x decimal.Decimal) (decimal.Decimal, bool) {
	x = x.Round(int32(t.Scale))
	return x, x.Abs().LessThan(decimal.New(1, int32(t.Precision-t.Scale)))
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	numberSyntax    = lazily(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	dateSyntax      = lazily(`^([+-]?\d{4,7})(?:-(\d\d?)(?:-(\d\d?)(?:[ T](.*))?)?)?$`)
	timeSyntax      = lazily(`^(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d*))?(.*))?)?$`)
	offsetSyntax    = lazily(`^(?:Z|(?:UTC?|GMT|Etc/UTC)?(?:([+-])(\d\d?)(?::?(\d\d?))?)?)$`)
	zoneSyntax      = lazily(`^[A-Za-z]+/[\w/+-]+$|^[A-Z]{2}T$`)
	intervalWrapper = lazily(`(?i)^interval\s+'(.*)'[a-z\s]+$`)
)

func isNumber(text string) bool { return numberSyntax().MatchString(text) }

func parseFloat(text string, bits int) Value {
	if text == "" {
		return nil
	}
	x, _ := strconv.ParseFloat(text, bits) // what is out of range is infinite, as in Java
	if math.IsInf(x, 0) || math.IsNaN(x) || x != 0 && !strings.Contains(text, "_") || isNumber(text) {
		return x
	} else if bare := text[:len(text)-1]; strings.ContainsAny(text[len(bare):], "dDfF") && isNumber(bare) {
		return parseFloat(bare, bits)
	}
	return nil
}

func digits(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// Civil is the moment that a calendar and a clock show, if they can.
func Civil(year, month, day, hour, minute, second int) (time.Time, bool) {
	t := time.Date(year, time.Month(month), day, hour, minute, second, 0, time.UTC)
	return t, t.Year() == year && int(t.Month()) == month && t.Day() == day && t.Hour() == hour && t.Minute() == minute && t.Second() == second
}

func parseDate(text string) Value {
	if day, _, ok := cutDate(text); ok {
		return Of(Date).FromTime(day)
	}
	return nil
}

func cutDate(text string) (day time.Time, rest string, ok bool) {
	parts := dateSyntax().FindStringSubmatch(text)
	if parts == nil {
		return day, "", false
	}
	day, ok = Civil(digits(parts[1]), digits(cmp.Or(parts[2], "1")), digits(cmp.Or(parts[3], "1")), 0, 0, 0)
	return day, parts[4], ok
}

func parseTimestamp(text string) Value {
	day, rest, ok := cutDate(text)
	if !ok && strings.Contains(text, ":") && timeSyntax().MatchString(strings.TrimPrefix(text, "T")) {
		return &data.Gap{Message: vocab.Say("functions.today", vocab.Code(text))}
	}
	parts := timeSyntax().FindStringSubmatch(cmp.Or(rest, "0"))
	if !ok || parts == nil || max(day.Year(), -day.Year()) > 290_000 {
		return nil
	}
	clock, ok := Civil(1970, 1, 1, digits(parts[1]), digits(parts[2]), digits(parts[3]))
	offset := ZoneOffset(strings.TrimSpace(parts[5]))
	if micros, known := offset.(int64); ok && known {
		return day.UnixMicro() + clock.UnixMicro() + fractionMicros(parts[4]) - micros
	} else if ok {
		return offset
	}
	return nil
}

func fractionMicros(fraction string) int64 { return int64(digits((fraction + "000000")[:6])) }

// ZoneOffset is how many microseconds a time zone is ahead of UTC, or nil if it is malformed. That of a region is not known.
func ZoneOffset(zone string) Value {
	if parts := offsetSyntax().FindStringSubmatch(zone); parts != nil && digits(parts[2]) <= 18 {
		return int64(digits(parts[1]+"1")*(digits(parts[2])*60+digits(parts[3]))) * Minute.Size()
	} else if zoneSyntax().MatchString(zone) {
		return &data.Gap{Message: vocab.Say("functions.zone", vocab.Code(zone))}
	}
	return nil
}

// parseInterval reads such as "1-2" or "-3 04:05:06.7", by the type's units.
func (t Type) parseInterval(text string) Value {
	if parts := intervalWrapper().FindStringSubmatch(text); parts != nil {
		text = parts[1]
	}
	rest, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	var total int64
	if whole, fraction, found := strings.Cut(rest, "."); found && t.To == Second && strings.Trim(fraction, "0123456789") == "" {
		rest, total = whole, fractionMicros(fraction)
	}
	for unit := t.From; unit <= t.To; unit++ {
		field := rest
		if unit < t.To {
			field, rest, _ = strings.Cut(rest, (unit + 1).Separator())
		}
		n, err := strconv.ParseUint(field, 10, 63)
		if err != nil || int64(n) > (math.MaxInt64-total)/unit.Size() || unit > t.From && int64(n)*unit.Size() >= (unit-1).Size() {
			return nil
		}
		total += int64(n) * unit.Size()
	}
	if negative {
		return -total
	}
	return total
}
