package scalalib

import (
	"fmt"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/data/timepattern"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// This file writes and reads moments by the patterns of DateTimeFormatter and SimpleDateFormat.

// A formatter is a DateTimeFormatter, or what a SimpleDateFormat holds.
type formatter struct {
	pattern string
	// strict refuses a day that its month lacks. Otherwise a simple one runs on into the next month, and another stops at the last day.
	strict, simple bool
}

func (formatter) TypeName() string { return "DateTimeFormatter" }
func (formatter) text(call) Value  { return nil }
func (formatter) methods() table   { return formatters }

var formatters = table{"format": {"k", func(c call) Value { return formatMoment(c.Self, c.arg(0)) }}}

// In these, ~ stands for optional seconds with an optional fraction.
var isoPatterns = map[string]string{
	"ISO_LOCAL_DATE": "yyyy-MM-dd", "ISO_DATE": "yyyy-MM-dd", "BASIC_ISO_DATE": "yyyyMMdd", "ISO_LOCAL_TIME": "HH:mm~",
	"ISO_LOCAL_DATE_TIME": "yyyy-MM-dd'T'HH:mm~", "yearMonth": "yyyy-MM", "instant": "yyyy-MM-dd'T'HH:mm~X",
}

func newFormatter(c call) Value {
	if c.has(1) && c.arg(1) != (english{}) || strings.ContainsAny(c.textAt(0), "~[]{}#") {
		return nil
	}
	return formatter{pattern: c.textAt(0)}
}

// letterUnits gives the unit that a moment must have for a letter to show a part of it.
var letterUnits = map[byte]timeUnit{'y': years, 'M': months, 'd': weeks, 'E': weeks, 'H': hours, 'h': hours, 'a': hours, 'm': minutes, 's': seconds, 'S': millis, '~': seconds}

func formatMoment(by, v Value) Value {
	f, isFormatter := by.(formatter)
	m, isMoment := v.(moment)
	if !isFormatter || !isMoment || f.simple != (m.class == "Date") || m.class == "Instant" {
		return nil
	}
	for _, letter := range []byte(f.compiled().Letters()) {
		if needs, modelled := letterUnits[letter]; !modelled || !f.simple && !m.has(needs) {
			return nil
		}
	}
	if text, ok := f.compiled().Format(m.time()); ok {
		return Str(text)
	}
	return nil
}

func (f formatter) compiled() timepattern.Pattern {
	if f.simple {
		return timepattern.Compile(f.pattern, timepattern.Simple)
	}
	return timepattern.Compile(f.pattern, timepattern.Java)
}

// neededLetters are those without which a pattern does not give a moment of a class.
var neededLetters = map[string]string{"LocalDate": "yMd", "YearMonth": "yM", "LocalTime": "m", "LocalDateTime": "yMdm", "Instant": "X", "ZonedDateTime": "yMdm"}

// parsingMoment is the function parse of a class, which by default reads one of the isoPatterns.
func parsingMoment(class, iso string) function {
	return func(c call) Value {
		f, ok := c.Or(1, "", formatter{pattern: isoPatterns[iso], strict: true}).(formatter)
		text := c.textAt(0)
		r, whole := f.compiled().Read(text)
		complaint, index := "Text '"+text+"' could not be parsed", len(text)-len(r.Rest)
		switch {
		case !ok || r.Unsure || len(text) > 64 || r.Fields[3] == 24:
			return nil
		case !whole:
			c.throw("DateTimeParseException", fmt.Sprint(complaint, " at index ", index))
		case r.Rest != "":
			c.throw("DateTimeParseException", fmt.Sprint(complaint, ", unparsed text found at index ", index))
		case strings.Trim(neededLetters[class], r.Seen) != "" || class == "ZonedDateTime" && (r.Offset != 0 || !strings.ContainsAny(r.Seen, "XZ")):
			return nil
		case !f.strict && r.Fields[2] <= 31:
			r.Fields[2] = min(r.Fields[2], daysIn(r.Fields[0], time.Month(r.Fields[1])))
		}
		if !r.Fields.Valid() {
			c.throwText("DateTimeParseException", c.joined(Str(complaint), &Unknown{}))
		}
		if class != "Instant" {
			r.Offset = 0
		}
		return newMoment(class, r.Fields.Time().Add(-r.Offset))
	}
}

// A simpleFormat is a SimpleDateFormat. It holds one formatter, which its setters replace.
type simpleFormat struct{ held *Seq }

func (*simpleFormat) TypeName() string { return "SimpleDateFormat" }
func (*simpleFormat) methods() table   { return simpleFormats }

func (s *simpleFormat) Copy(part func(Value) Value) Value { return &simpleFormat{part(s.held).(*Seq)} }

func newSimpleFormat(c call) Value {
	f, ok := newFormatter(c).(formatter)
	if f.simple = true; !ok {
		return nil
	}
	return &simpleFormat{&Seq{Kind: value.Buffer, Items: []Value{f}, Born: c.machine.Now()}}
}

// ofSimpleFormat makes a method that needs its receiver's settings to be known. One that it cannot follow loses them.
func ofSimpleFormat(run func(c call, f formatter) Value) function {
	return func(c call) Value {
		held := c.Self.(*simpleFormat).held
		if held.Lost != nil {
			return nil
		}
		result := run(c, held.Items[0].(formatter))
		if result == nil && strings.HasPrefix(c.Name, "set") {
			c.MayHaveChanged(c.Self)
		}
		return result
	}
}

var simpleFormats = table{
	"format": {"k", ofSimpleFormat(func(c call, f formatter) Value {
		if fits('l', c.arg(0)) {
			return formatMoment(f, sinceEpoch("Date", 1)(c))
		}
		return formatMoment(f, c.arg(0))
	})},
	"parse": {"s", ofSimpleFormat(func(c call, f formatter) Value {
		r, whole := f.compiled().Read(c.textAt(0))
		if r.Unsure {
			return nil
		} else if !whole || f.strict && !r.Fields.Valid() {
			c.throw("ParseException", `Unparseable date: "`+c.textAt(0)+`"`)
		}
		return newMoment("Date", r.Fields.Time().Add(-r.Offset))
	})},
	"setLenient": {"a", ofSimpleFormat(func(c call, f formatter) Value {
		lenient, known := c.arg(0).(Bool)
		if f.strict = !bool(lenient); !known {
			return nil
		}
		c.SetIndex(c.Span, c.Self.(*simpleFormat).held, Int(0), f)
		return Unit{}
	})},
	"setTimeZone": {"a", ofSimpleFormat(func(c call, _ formatter) Value { return inUTC(always(Unit{}))(c) })},
}
