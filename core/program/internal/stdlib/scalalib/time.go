package scalalib

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/data/timepattern"
)

// This file is the dates and times of java.time, and java.util.Date. The local time zone is UTC, and there is no other.

// A moment is a value of one of the classes in momentClasses. The parts that its class lacks are those of 1970-01-01T00:00.
type moment struct {
	class   string
	seconds int64
	nanos   int
}

// A momentClass has the units from finest to coarsest, and is shown by a layout of package time, after which come its seconds.
type momentClass struct {
	finest, coarsest timeUnit
	layout           string
}

var momentClasses = map[string]momentClass{
	"LocalDate": {days, years, "2006-01-02"}, "YearMonth": {months, years, "2006-01"},
	"LocalTime": {nanos, hours, "15:04"}, "LocalDateTime": {nanos, years, "2006-01-02T15:04"},
	"ZonedDateTime": {nanos, years, "2006-01-02T15:04"}, "Instant": {nanos, days, "2006-01-02T15:04"},
	"Date": {millis, millis, "Mon Jan 02 15:04:05 MST 2006"},
}

// newMoment keeps those parts of t that a class has. It is nil outside the years that have four digits.
func newMoment(class string, t time.Time) Value {
	year, month, day := t.Date()
	switch class {
	case "LocalDate":
		t = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	case "YearMonth":
		t = time.Date(year, month, 1, 0, 0, 0, 0, time.UTC)
	case "LocalTime":
		t = time.Date(1970, 1, 1, t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), time.UTC)
	}
	if t.Year() < 1583 || t.Year() > 9999 { // before then, java.util.Date has another calendar
		return nil
	}
	return moment{class, t.Unix(), t.Nanosecond()}
}

func (m moment) TypeName() string { return m.class }
func (m moment) methods() table   { return momentMethods }
func (m moment) time() time.Time  { return time.Unix(m.seconds, int64(m.nanos)).UTC() }
func (m moment) has(u timeUnit) bool {
	return momentClasses[m.class].finest <= u && u <= momentClasses[m.class].coarsest
}

func (m moment) text(call) Value {
	t := m.time()
	text := t.Format(momentClasses[m.class].layout)
	if m.has(nanos) && (t.Second() != 0 || m.nanos != 0 || m.class == "Instant") {
		text += t.Format(":05") + fraction(m.nanos)
	}
	switch m.class {
	case "Instant":
		text += "Z"
	case "ZonedDateTime":
		return nil // it shows how its zone was named
	}
	return Str(text)
}

// fraction shows nanoseconds in as few groups of three digits as will do.
func fraction(nanos int) string {
	digits := fmt.Sprintf(".%09d", nanos)
	for strings.HasSuffix(digits, "000") {
		digits = strings.TrimSuffix(digits, "000")
	}
	return strings.TrimSuffix(digits, ".")
}

func (m moment) hash() (int32, bool) {
	t := m.time()
	year, month := int32(t.Year()), int32(t.Month())
	date := year&^0x7ff ^ (year<<11 + month<<6 + int32(t.Day()))
	clock := hashOfLong(int64(t.Sub(t.Truncate(24 * time.Hour))))
	hash, known := map[string]int32{
		"LocalDate": date, "LocalTime": clock, "LocalDateTime": date ^ clock, "YearMonth": year ^ month<<27,
		"Instant": hashOfLong(m.seconds) + 51*int32(m.nanos), "Date": hashOfLong(t.UnixMilli()),
	}[m.class]
	return hash, known
}

func (m moment) compareTo(other Value) (int, bool) {
	o, ok := other.(moment)
	return m.time().Compare(o.time()), ok && o.class == m.class
}

// utc is ZoneOffset.UTC, or a ZoneId or TimeZone for it.
type utc struct{}

func (utc) TypeName() string { return "ZoneId" }
func (utc) text(call) Value  { return nil }

func zoneNamed(c call) Value {
	if name := c.textAt(0); name == "UTC" || name == "Z" || name == "GMT" {
		return utc{}
	}
	return nil
}

func timeConstant(name string) Value {
	switch owner, member, _ := strings.Cut(name, "."); owner {
	case "ZoneOffset":
		if member == "UTC" {
			return utc{}
		}
	case "ChronoUnit":
		return unitNamed(member)
	case "DayOfWeek", "Month":
		return calendarNameFor(owner, member)
	case "DateTimeFormatter":
		if pattern := isoPatterns[member]; pattern != "" {
			return formatter{pattern: pattern, strict: true}
		}
	case "TextStyle":
		if member == "SHORT" || member == "FULL" {
			return textStyle(member)
		}
	}
	return nil
}

var timeFunctions = table{
	"LocalDate.of": {"ik?i", momentOf("LocalDate", 0)}, "YearMonth.of": {"ik", momentOf("YearMonth", 0)},
	"LocalTime.of": {"ii?ii", momentOf("LocalTime", 3)}, "LocalDateTime.of": {"ikiii?ii", momentOf("LocalDateTime", 0)},

	"LocalDate.parse": {"s?k", parsingMoment("LocalDate", "ISO_LOCAL_DATE")}, "YearMonth.parse": {"s?k", parsingMoment("YearMonth", "yearMonth")},
	"LocalTime.parse": {"s?k", parsingMoment("LocalTime", "ISO_LOCAL_TIME")}, "LocalDateTime.parse": {"s?k", parsingMoment("LocalDateTime", "ISO_LOCAL_DATE_TIME")},
	"Instant.parse": {"s", parsingMoment("Instant", "instant")}, "ZonedDateTime.parse": {"s?k", parsingMoment("ZonedDateTime", "instant")},

	"YearMonth.from": {"k", asFunction(converting("YearMonth", months))}, "LocalDate.from": {"k", asFunction(converting("LocalDate", days))},
	"LocalDateTime.ofInstant": {"kk", asFunction(inUTC(converting("LocalDateTime", nanos)))},
	"LocalDate.ofInstant":     {"kk", asFunction(inUTC(converting("LocalDate", nanos)))},
	"LocalDate.ofEpochDay":    {"l", sinceEpoch("LocalDate", 86_400_000)},
	"Instant.ofEpochSecond":   {"l", sinceEpoch("Instant", 1000)}, "Instant.ofEpochMilli": {"l", sinceEpoch("Instant", 1)}, "Date": {"l", sinceEpoch("Date", 1)},

	"ZoneId.of": {"s", zoneNamed}, "TimeZone.getTimeZone": {"s", zoneNamed}, "ZoneId.systemDefault": {"", always(utc{})},
	"DateTimeFormatter.ofPattern": {"s?k", newFormatter}, "SimpleDateFormat": {"s?k", newSimpleFormat},
	"DayOfWeek.of": {"i", calendarNameAt("DayOfWeek")}, "Month.of": {"i", calendarNameAt("Month")},

	"Duration.between": {"kk", durationBetween}, "Duration.ofDays": {"l", durationOf(days)}, "Duration.ofHours": {"l", durationOf(hours)},
	"Duration.ofMinutes": {"l", durationOf(minutes)}, "Duration.ofSeconds": {"l", durationOf(seconds)}, "Duration.ofMillis": {"l", durationOf(millis)},
}

// momentOf makes a moment from its fields, the first of which is the one at an index of timepattern.Fields.
func momentOf(class string, first int) function {
	return func(c call) Value {
		given := timepattern.Fields{1970, 1, 1}
		for i := range c.Args {
			if name, ok := c.arg(i).(calendarName); ok {
				given[first+i] = name.number
			} else if fits('i', c.arg(i)) {
				given[first+i] = int(c.intAt(i))
			} else {
				return nil
			}
		}
		if !given.Valid() {
			c.throwUnsure("DateTimeException")
		}
		return newMoment(class, given.Time())
	}
}

func sinceEpoch(class string, millisEach int64) function {
	return func(c call) Value {
		if n := c.intAt(0); max(n, -n) < 1<<60/millisEach {
			return newMoment(class, time.UnixMilli(n*millisEach).UTC())
		}
		return nil
	}
}

// ofMoment makes a method that only the classes with a unit have.
func ofMoment(needs timeUnit, f func(c call, t time.Time) Value) function {
	return func(c call) Value {
		if m, ok := c.Self.(moment); ok && m.has(needs) {
			return f(c, m.time())
		}
		return nil
	}
}

func field(needs timeUnit, f func(t time.Time) int) method {
	return method{"", ofMoment(needs, func(_ call, t time.Time) Value { return Int(f(t)) })}
}

func converting(class string, needs timeUnit) function {
	return ofMoment(needs, func(_ call, t time.Time) Value { return newMoment(class, t) })
}

// inUTC makes a method whose argument, if there is one, is a zone.
func inUTC(f function) function {
	return func(c call) Value {
		if c.has(0) && c.arg(0) != (utc{}) {
			return nil
		}
		return f(c)
	}
}

func ordered(wanted int) method {
	return method{"k", func(c call) Value {
		if sign, known := c.Self.(moment).compareTo(c.arg(0)); known {
			return Bool(sign == wanted)
		}
		return nil
	}}
}

func daysIn(year int, month time.Month) int {
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

func lengthOfMonth(t time.Time) int { return daysIn(t.Year(), t.Month()) }

func epochMillis(c call) Value { return Long(c.Self.(moment).time().UnixMilli()) }

func epochSeconds(c call) Value { return Long(c.Self.(moment).seconds) }

func withDay(class string) method {
	return method{"i", ofMoment(months, func(c call, t time.Time) Value {
		if c.intAt(0) < 1 || c.intAt(0) > int64(lengthOfMonth(t)) {
			c.throwUnsure("DateTimeException")
		}
		return newMoment(cmp.Or(class, c.Self.TypeName()), t.AddDate(0, 0, int(c.intAt(0))-t.Day()))
	})}
}

var momentMethods = table{
	"getYear": field(years, time.Time.Year), "getMonthValue": field(months, func(t time.Time) int { return int(t.Month()) }),
	"getDayOfMonth": field(weeks, time.Time.Day), "getDayOfYear": field(weeks, time.Time.YearDay), "lengthOfMonth": field(months, lengthOfMonth),
	"getHour": field(hours, time.Time.Hour), "getMinute": field(minutes, time.Time.Minute), "getSecond": field(seconds, time.Time.Second),
	"getNano":       field(nanos, time.Time.Nanosecond),
	"toSecondOfDay": field(seconds, func(t time.Time) int { return t.Hour()*3600 + t.Minute()*60 + t.Second() }),
	"getMonth":      {"", ofMoment(months, func(_ call, t time.Time) Value { return calendarName{"Month", int(t.Month())} })},
	"getDayOfWeek":  {"", ofMoment(weeks, func(_ call, t time.Time) Value { return calendarName{"DayOfWeek", (int(t.Weekday())+6)%7 + 1} })},
	"isLeapYear":    {"", ofMoment(years, func(_ call, t time.Time) Value { return Bool(daysIn(t.Year(), time.February) == 29) })},

	"toEpochDay": {"", ofMoment(weeks, func(_ call, t time.Time) Value { return Long(t.Unix() / 86_400) })},
	"getTime":    {"", epochMillis}, "toEpochMilli": {"", epochMillis}, "getEpochSecond": {"", epochSeconds}, "toEpochSecond": {"?k", inUTC(epochSeconds)},

	"toLocalDate": {"", converting("LocalDate", days)}, "toLocalTime": {"", converting("LocalTime", hours)},
	"toLocalDateTime": {"", converting("LocalDateTime", hours)}, "toInstant": {"?k", inUTC(converting("Instant", millis))},
	"atZone": {"k", inUTC(converting("ZonedDateTime", hours))}, "atOffset": {"k", inUTC(converting("ZonedDateTime", hours))},
	"atStartOfDay": {"?k", inUTC(func(c call) Value {
		return converting([]string{"LocalDateTime", "ZonedDateTime"}[len(c.Args)], days)(c)
	})},
	"atDay": withDay("LocalDate"), "withDayOfMonth": withDay(""),
	"atEndOfMonth": {"", ofMoment(months, func(_ call, t time.Time) Value { return newMoment("LocalDate", t.AddDate(0, 1, -1)) })},

	"isBefore": ordered(-1), "isEqual": ordered(0), "isAfter": ordered(1), "before": ordered(-1), "after": ordered(1),
	"format": {"k", func(c call) Value { return formatMoment(c.arg(0), c.Self) }},

	"plus": {"k?k", moving(1)}, "minus": {"k?k", moving(-1)}, "truncatedTo": {"k", truncatedTo},
	"until":       {"kk", func(c call) Value { return between(c.with(c.arg(1), c.Self, c.arg(0))) }},
	"plusSeconds": movingBy(seconds, 1), "plusMinutes": movingBy(minutes, 1), "plusHours": movingBy(hours, 1), "plusDays": movingBy(days, 1),
	"plusWeeks": movingBy(weeks, 1), "plusMonths": movingBy(months, 1), "plusYears": movingBy(years, 1), "plusMillis": movingBy(millis, 1),
	"minusSeconds": movingBy(seconds, -1), "minusMinutes": movingBy(minutes, -1), "minusHours": movingBy(hours, -1), "minusDays": movingBy(days, -1),
	"minusWeeks": movingBy(weeks, -1), "minusMonths": movingBy(months, -1), "minusYears": movingBy(years, -1), "minusMillis": movingBy(millis, -1),
}

// A calendarName is a DayOfWeek or a Month. Both count from 1.
type calendarName struct {
	class  string
	number int
}

// A textStyle is how much of such a name to show.
type textStyle string

func (textStyle) TypeName() string { return "TextStyle" }

func (n calendarName) TypeName() string { return n.class }
func (calendarName) methods() table     { return calendarNames }
func (n calendarName) text(call) Value  { return Str(strings.ToUpper(n.name())) }

func (n calendarName) name() string {
	if n.class == "Month" {
		return time.Month(n.number).String()
	}
	return time.Weekday(n.number % 7).String()
}

func (n calendarName) compareTo(other Value) (int, bool) {
	o, ok := other.(calendarName)
	return n.number - o.number, ok
}

var calendarCounts = map[string]int{"DayOfWeek": 7, "Month": 12}

func calendarNameFor(class, name string) Value {
	for i := range calendarCounts[class] {
		if n := (calendarName{class, i + 1}); strings.ToUpper(n.name()) == name {
			return n
		}
	}
	return nil
}

func calendarNameAt(class string) function {
	return func(c call) Value {
		if c.intAt(0) < 1 || c.intAt(0) > int64(calendarCounts[class]) {
			c.throwUnsure("DateTimeException")
		}
		return calendarName{class, int(c.intAt(0))}
	}
}

var calendarNames = table{
	"getValue": {"", func(c call) Value { return Int(c.Self.(calendarName).number) }},
	"ordinal":  {"", func(c call) Value { return Int(c.Self.(calendarName).number - 1) }},
	"name":     {"", func(c call) Value { return c.Text(c.Span, c.Self) }},
	"getDisplayName": {"kk", func(c call) Value {
		switch name := c.Self.(calendarName).name(); {
		case c.arg(1) != english{}:
			return nil
		case c.arg(0) == textStyle("SHORT"):
			return Str(name[:3])
		default:
			return Str(name)
		}
	}},
}
