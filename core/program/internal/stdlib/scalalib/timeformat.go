package scalalib

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// This file writes and reads moments by the patterns of DateTimeFormatter and SimpleDateFormat.

// fields are a moment's year, month, day, hour, minute, second and nanosecond.
type fields [7]int

var epochFields = fields{1970, 1, 1}

// fieldLetters has each field's letter in a pattern.
const fieldLetters = "yMdHmsS"

func (f fields) time() time.Time {
	return time.Date(f[0], time.Month(f[1]), f[2], f[3], f[4], f[5], f[6], time.UTC)
}

func fieldsOf(t time.Time) fields {
	return fields{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond()}
}

func (f fields) valid() bool { return fieldsOf(f.time()) == f }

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

// A token is a run of one letter of a pattern, or else literal text.
type token struct {
	letter  byte
	count   int
	literal string
}

func (t token) isNumber() bool {
	return t.letter != 0 && strings.IndexByte(fieldLetters+"h", t.letter) >= 0 && (t.letter != 'M' || t.count < 3)
}

func (f formatter) tokens() (tokens []token) {
	for rest := f.pattern; rest != ""; {
		first := rest[0]
		switch after := strings.TrimLeft(rest, rest[:1]); {
		case first == '\'':
			quoted, unquoted, _ := strings.Cut(rest[1:], "'")
			if rest = unquoted; quoted == "" {
				quoted = "'"
			}
			tokens = append(tokens, token{literal: quoted})
		case 'a' <= first|0x20 && first|0x20 <= 'z' || first == '~':
			if first == 'u' && !f.simple {
				first = 'y'
			}
			tokens, rest = append(tokens, token{letter: first, count: len(rest) - len(after)}), after
		default:
			tokens, rest = append(tokens, token{literal: rest[:1]}), rest[1:]
		}
	}
	return tokens
}

// letterUnits gives the unit that a moment must have for a letter to show a part of it.
var letterUnits = map[byte]timeUnit{'y': years, 'M': months, 'd': weeks, 'E': weeks, 'H': hours, 'h': hours, 'a': hours, 'm': minutes, 's': seconds, 'S': millis, '~': seconds}

func formatMoment(by, v Value) Value {
	f, isFormatter := by.(formatter)
	m, isMoment := v.(moment)
	if !isFormatter || !isMoment || f.simple != (m.class == "Date") || m.class == "Instant" {
		return nil
	}
	var text strings.Builder
	for _, t := range f.tokens() {
		if needs, modelled := letterUnits[t.letter]; t.letter != 0 && (!modelled || t.count > 4 && t.letter != 'S' || !f.simple && !m.has(needs)) {
			return nil
		}
		text.WriteString(f.show(t, m.time()))
	}
	return Str(text.String())
}

func (f formatter) show(t token, at time.Time) string {
	padded := func(n int) string { return fmt.Sprintf("%0*d", t.count, n) }
	switch {
	case t.letter == 0:
		return t.literal
	case t.letter == '~':
		return at.Format(":05.999999999")
	case t.letter == 'a':
		return at.Format("PM")
	case t.letter == 'h':
		return padded((at.Hour()+11)%12 + 1)
	case t.letter == 'y' && t.count == 2:
		return at.Format("06")
	case t.letter == 'S' && f.simple:
		return padded(at.Nanosecond() / 1e6)
	case t.letter == 'S':
		return fmt.Sprintf("%09d", at.Nanosecond())[:min(t.count, 9)]
	case t.isNumber():
		return padded(fieldsOf(at)[strings.IndexByte(fieldLetters, t.letter)])
	}
	return at.Format(map[byte][2]string{'M': {"Jan", "January"}, 'E': {"Mon", "Monday"}}[t.letter][t.count/4])
}

// A reading is how far a text has been read by a pattern.
type reading struct {
	formatter
	rest   string
	fields fields
	seen   string // the letters
	offset time.Duration
	// unsure is set where the pattern or the text has something that is not modelled.
	unsure bool
}

var (
	optionalSeconds = regexp.MustCompile(`^:(\d\d)(?:\.(\d{1,9}))?`)
	zoneOffset      = regexp.MustCompile(`^(?:Z|([+-]\d\d):?(\d\d))`)
)

// take reads a token, and reports whether the text fits it. A number that another follows has a fixed width.
func (r *reading) take(t token, fixed bool) bool {
	switch r.seen += string(t.letter); {
	case t.letter == 0:
		return r.skip(t.literal)
	case t.letter == '~':
		if found := optionalSeconds.FindStringSubmatch(r.rest); found != nil {
			r.fields[5], r.fields[6] = digitsValue(found[1]), digitsValue((found[2] + "000000000")[:9])
			r.skip(found[0])
		}
		return true
	case t.letter == 'X' || t.letter == 'Z':
		found := zoneOffset.FindStringSubmatch(r.rest)
		if r.unsure = found == nil; r.unsure {
			return false
		}
		r.offset, _ = time.ParseDuration(found[1] + "h" + found[2] + "m") // which is zero for Z
		return r.skip(found[0])
	case t.letter == 'M' && t.count >= 3:
		for month := time.January; month <= time.December; month++ {
			if name := month.String(); (t.count > 3 || r.simple) && r.skip(name) || (t.count == 3 || r.simple) && r.skip(name[:3]) {
				r.fields[1] = int(month)
				return true
			}
		}
		r.unsure = r.simple // which ignores case
		return false
	case t.letter == 'a':
		afternoon := r.skip("PM")
		r.fields[3] = r.fields[3]%12 + 12*bit(Bool(afternoon))
		r.unsure = !afternoon && !r.skip("AM") || !strings.Contains(r.seen, "h")
		return !r.unsure
	case t.isNumber() && (t.letter != 'y' || t.count != 2):
		return r.takeNumber(t, fixed)
	}
	r.unsure = true
	return false
}

func (r *reading) takeNumber(t token, fixed bool) bool {
	width := len(r.rest) - len(strings.TrimLeft(r.rest, "0123456789"))
	if fixed || !r.simple && t.count > 1 {
		if r.unsure = width < t.count && r.simple || width > t.count && t.letter == 'y' && !fixed; width < t.count || r.unsure {
			return false
		}
		width = t.count
	}
	if width == 0 || width > 9 {
		r.unsure = width > 9 || strings.IndexAny(r.rest, " \t+-") == 0
		return false
	}
	digits := r.rest[:width]
	switch r.rest = r.rest[width:]; {
	case t.letter == 'S' && r.simple:
		r.fields[6] = digitsValue(digits) * 1e6
	case t.letter == 'S':
		r.fields[6] = digitsValue((digits + "000000000")[:9])
	case t.letter == 'h':
		r.fields[3] = digitsValue(digits)
		r.unsure = r.fields[3] < 1 || r.fields[3] > 12 || !strings.Contains(r.pattern, "a")
	default:
		r.fields[strings.IndexByte(fieldLetters, t.letter)] = digitsValue(digits)
	}
	return !r.unsure
}

func (r *reading) skip(text string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, text)
	return found
}

func digitsValue(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// read goes through a text, and reports whether all of the pattern was found.
func (f formatter) read(text string) (r *reading, whole bool) {
	r = &reading{formatter: f, rest: text, fields: epochFields}
	tokens := f.tokens()
	for i, t := range tokens {
		if !r.take(t, i+1 < len(tokens) && tokens[i+1].isNumber()) {
			return r, false
		}
	}
	return r, true
}

// neededLetters are those without which a pattern does not give a moment of a class.
var neededLetters = map[string]string{"LocalDate": "yMd", "YearMonth": "yM", "LocalTime": "m", "LocalDateTime": "yMdm", "Instant": "X", "ZonedDateTime": "yMdm"}

// parsingMoment is the function parse of a class, which by default reads one of the isoPatterns.
func parsingMoment(class, iso string) function {
	return func(c call) Value {
		f, ok := c.Or(1, "", formatter{pattern: isoPatterns[iso], strict: true}).(formatter)
		text := c.textAt(0)
		r, whole := f.read(text)
		complaint, index := "Text '"+text+"' could not be parsed", len(text)-len(r.rest)
		switch {
		case !ok || r.unsure || len(text) > 64 || r.fields[3] == 24:
			return nil
		case !whole:
			c.throw("DateTimeParseException", fmt.Sprint(complaint, " at index ", index))
		case r.rest != "":
			c.throw("DateTimeParseException", fmt.Sprint(complaint, ", unparsed text found at index ", index))
		case strings.Trim(neededLetters[class], r.seen) != "" || class == "ZonedDateTime" && (r.offset != 0 || !strings.ContainsAny(r.seen, "XZ")):
			return nil
		case !f.strict && r.fields[2] <= 31:
			r.fields[2] = min(r.fields[2], daysIn(r.fields[0], time.Month(r.fields[1])))
		}
		if !r.fields.valid() {
			c.throwText("DateTimeParseException", c.joined(Str(complaint), &Unknown{}))
		}
		if class != "Instant" {
			r.offset = 0
		}
		return newMoment(class, r.fields.time().Add(-r.offset))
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
		r, whole := f.read(c.textAt(0))
		if r.unsure {
			return nil
		} else if !whole || f.strict && !r.fields.valid() {
			c.throw("ParseException", `Unparseable date: "`+c.textAt(0)+`"`)
		}
		return newMoment("Date", r.fields.time().Add(-r.offset))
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
