package pylib

import (
	"cmp"
	"fmt"
	"math/big"
	"strings"
	"time"
)

// The local time zone is UTC, and a zone is a fixed offset from it.

// A moment is a date, a time of day or both.
type moment struct {
	class string // "date", "time" or "datetime"
	// wall counts microseconds from 1970, as a clock in its zone shows them.
	wall  int64
	aware bool
	zone  zone
}

// A zone is a datetime.timezone.
type zone duration

func (zone) TypeName() string              { return "datetime.timezone" }
func (zone) member(*Dialect, string) Value { return nil }
func (z zone) str(site) Value              { return Str("UTC" + either(z == 0, "", z.offset(":"))) }

func (z zone) repr(s site) Value {
	return Str(either(z == 0, "datetime.timezone.utc", "datetime.timezone("+s.quoted(duration(z))+")"))
}

func (z zone) offset(colon string) string {
	minutes := duration(max(z, -z)) / minute
	return fmt.Sprintf("%s%02d%s%02d", either(z < 0, "-", "+"), minutes/60, colon, minutes%60)
}

func isDate(v Value) bool {
	m, ok := v.(moment)
	return ok && m.class != "time"
}

func (m moment) TypeName() string { return "datetime." + m.class }
func (m moment) time() time.Time  { return time.UnixMicro(m.wall).UTC() }
func (m moment) instant() int64   { return m.wall - int64(m.zone) }
func (m moment) key() string      { return fmt.Sprint(m.class, m.aware, m.instant()) }
func (m moment) str(site) Value   { return Str(m.iso(" ", "auto")) }

// ordinal counts days from 1 for the first of January of the year 1.
func (m moment) ordinal() int64 {
	const daysBefore1970 = 719162
	days, _ := floorDivide(m.wall, int64(day))
	return days + daysBefore1970 + 1
}

// weekday counts from 0 for Monday.
func (m moment) weekday() int64 { return (m.ordinal() - 1) % 7 }

var (
	dateFields = strings.Fields("year month day")
	timeFields = strings.Fields("hour minute second microsecond")
	fieldsOf   = map[string][]string{"date": dateFields, "time": timeFields, "datetime": append(dateFields[:3:3], timeFields...)}
)

func (m moment) field(name string) int {
	t := m.time()
	switch name {
	case "year":
		return t.Year()
	case "month":
		return int(t.Month())
	case "day":
		return t.Day()
	case "hour":
		return t.Hour()
	case "minute":
		return t.Minute()
	case "second":
		return t.Second()
	}
	return t.Nanosecond() / 1000
}

func (m moment) member(l *Dialect, name string) Value {
	for _, field := range fieldsOf[m.class] {
		if field == name {
			return Int(m.field(name))
		}
	}
	switch {
	case name == "tzinfo" && m.aware:
		return m.zone
	case name == "tzinfo" && m.class != "date":
		return None{}
	case name == "replace":
		return l.builtin(name, m, replacements[m.class])
	case m.class == "time":
		return l.method(m, name, momentMethods)
	case m.class == "date":
		return l.method(m, name, momentMethods, dateMethods)
	}
	return l.method(m, name, dateTimeMethods, momentMethods, dateMethods)
}

func (m moment) repr(s site) Value {
	var parts []string
	for _, name := range fieldsOf[m.class] {
		parts = append(parts, fmt.Sprint(m.field(name)))
	}
	for i := 0; i < 2 && m.class != "date" && parts[len(parts)-1] == "0"; i++ {
		parts = parts[:len(parts)-1]
	}
	if m.aware {
		parts = append(parts, "tzinfo="+s.quoted(m.zone))
	}
	return Str(m.TypeName() + "(" + strings.Join(parts, ", ") + ")")
}

var timeLayouts = map[string]string{
	"hours": "15", "minutes": "15:04", "seconds": time.TimeOnly, "milliseconds": "15:04:05.000", "microseconds": "15:04:05.000000",
}

func (m moment) iso(separator, detail string) string {
	if detail == "auto" {
		detail = either(m.field("microsecond") == 0, "seconds", "microseconds")
	}
	date, clock := m.time().Format(time.DateOnly), m.time().Format(timeLayouts[detail])+either(m.aware, m.zone.offset(":"), "")
	return map[string]string{"date": date, "time": clock, "datetime": date + separator + clock}[m.class]
}

// hash is that of the bytes in which Python keeps the fields.
func (m moment) hash(s site) (int64, bool) {
	t, micro := m.time(), m.field("microsecond")
	date := []byte{byte(t.Year() >> 8), byte(t.Year()), byte(t.Month()), byte(t.Day())}
	clock := []byte{byte(t.Hour()), byte(t.Minute()), byte(t.Second()), byte(micro >> 16), byte(micro >> 8), byte(micro)}
	switch {
	case m.aware:
		return duration(m.instant() + moment{}.ordinal()*int64(day)).hash(s)
	case m.class == "date":
		clock = nil
	case m.class == "time":
		date = nil
	}
	return hashOfBytes(string(date) + string(clock)), true
}

func (m moment) order(other Value) (int, bool) {
	n, ok := other.(moment)
	return cmp.Compare(m.instant(), n.instant()), ok && m.class == n.class && m.aware == n.aware
}

func (s site) incomparableDates(a, b moment) Value {
	if a.class != b.class {
		return s.raise("TypeError", "can't compare datetime.datetime to datetime.date")
	}
	return s.raise("TypeError", "can't compare offset-naive and offset-aware datetimes")
}

func (m moment) operate(s site, op string, a, b Value) Value {
	if _, isFirst := a.(moment); !isFirst && op == "+" {
		a, b = b, a
	}
	first, ok := a.(moment)
	if !ok || m.class == "time" {
		return nil
	}
	switch other := b.(type) {
	case moment:
		if op == "-" && first.class == other.class && first.aware != other.aware {
			return s.raise("TypeError", "can't subtract offset-naive and offset-aware datetimes")
		} else if op == "-" && first.class == other.class {
			return duration(first.instant() - other.instant())
		}
	case duration:
		if days, _, _ := other.parts(); m.class == "date" {
			other = duration(days) * day
		}
		if op == "+" {
			return s.moved(first, other)
		} else if op == "-" {
			return s.moved(first, -other)
		}
	}
	return nil
}

func (s site) moved(m moment, by duration) Value {
	if m.wall += int64(by); m.field("year") < 1 || m.field("year") > 9999 {
		return s.raise("OverflowError", "date value out of range")
	}
	return m
}

// newMoment checks all seven fields.
func (s site) newMoment(class string, f [7]int64) moment {
	switch {
	case f[0] < 1 || f[0] > 9999:
		s.raise("ValueError", "year %d is out of range", f[0])
	case f[1] < 1 || f[1] > 12:
		s.raise("ValueError", "month must be in 1..12")
	case f[2] < 1 || f[2] > daysIn(f[0], f[1]):
		s.raise("ValueError", "day is out of range for month")
	}
	for i, most := range []int64{23, 59, 59, 999_999} {
		if f[3+i] < 0 || f[3+i] > most {
			s.raise("ValueError", "%s must be in 0..%d", timeFields[i], most)
		}
	}
	return moment{class: class, wall: time.Date(int(f[0]), time.Month(f[1]), int(f[2]), int(f[3]), int(f[4]), int(f[5]), 0, time.UTC).UnixMicro() + f[6]}
}

func daysIn(year, month int64) int64 {
	return int64(time.Date(int(year), time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day())
}

// in gives a moment a zone, or takes it away for None, and leaves its clock as it is. It returns nil for another value.
func (m moment) in(tzinfo Value) Value {
	if m.zone, m.aware = tzinfo.(zone); m.aware && m.class == "datetime" || tzinfo == (None{}) {
		return m
	}
	return nil
}

// building makes a class's constructor, or its replace, which starts from the fields of the receiver.
func building(class string, replaces bool) *function {
	names, signature := fieldsOf[class], ""
	for i, name := range names {
		signature += name + either(!replaces && class != "time" && i < len(dateFields), ":i ", ":i? ")
	}
	return pure(signature+"tzinfo?", func(c *call) Value {
		old, _ := c.self.(moment)
		var fields [7]int64
		for i, name := range fieldsOf["datetime"] {
			fields[i] = int64(old.field(name))
		}
		for i := range names {
			if class == "time" {
				fields[len(dateFields)+i] = c.integerOr(i, fields[len(dateFields)+i])
			} else {
				fields[i] = c.integerOr(i, fields[i])
			}
		}
		made := c.newMoment(class, fields)
		if c.args[len(names)] != nil {
			return made.in(c.args[len(names)])
		}
		made.aware, made.zone = old.aware, old.zone
		return made
	})
}

var replacements = table{"date": building("date", true), "time": building("time", true), "datetime": building("datetime", true)}

// only is the date or the time of day of a moment, or else the moment itself.
func (m moment) only(class string) moment {
	_, clock := floorDivide(m.wall, int64(day))
	switch class {
	case "date":
		return moment{class: class, wall: m.wall - clock}
	case "time":
		return moment{class: class, wall: clock}
	}
	return m
}

func fromTimestamp(class string) *function {
	return pure("timestamp tz?", func(c *call) Value {
		const farthest = 1e12
		seconds := c.number(0)
		if !isNumber(c.args[0]) || !(max(seconds, -seconds) < farthest) {
			return nil
		}
		offset, _ := c.args[1].(zone)
		m := moment{class: "datetime", wall: int64(offset) + int64(secondsOf(seconds))}
		if year := m.field("year"); year < 1 || year > 9999 {
			return c.raise("ValueError", "year %d is out of range", year)
		}
		return m.only(class).in(c.or(1, None{}))
	})
}

func ofMoment(signature string, run func(c *call, m moment) Value) *function {
	return pure(signature, on(run))
}

var momentMethods = table{
	"strftime":  ofMoment("format:s", func(c *call, m moment) Value { return m.format(c.site, c.text(0)) }),
	"isoformat": ofMoment("", func(_ *call, m moment) Value { return Str(m.iso("T", "auto")) }),
}

var dateMethods = table{
	"weekday":    ofMoment("", func(_ *call, m moment) Value { return Int(m.weekday()) }),
	"isoweekday": ofMoment("", func(_ *call, m moment) Value { return Int(m.weekday() + 1) }),
	"toordinal":  ofMoment("", func(_ *call, m moment) Value { return Int(m.ordinal()) }),
	"ctime":      ofMoment("", func(c *call, m moment) Value { return m.format(c.site, "%c") }),
	"isocalendar": ofMoment("", func(_ *call, m moment) Value {
		year, week := m.time().ISOWeek()
		calendar := tuple(Int(year), Int(week), Int(m.weekday()+1)).(*Seq)
		calendar.Class, calendar.Detail = "datetime.IsoCalendarDate", &Record{Fields: []string{"year", "week", "weekday"}}
		return calendar
	}),
}

var dateTimeMethods = table{
	"date":      ofMoment("", func(_ *call, m moment) Value { return m.only("date") }),
	"time":      ofMoment("", func(_ *call, m moment) Value { return m.only("time") }),
	"timestamp": ofMoment("", func(_ *call, m moment) Value { return duration(m.instant()).seconds() }),
	"isoformat": ofMoment("sep:s? timespec:s?", func(c *call, m moment) Value {
		if detail := c.textOr(1, "auto"); detail == "auto" || timeLayouts[detail] != "" {
			return Str(m.iso(c.textOr(0, "T"), detail))
		}
		return nil
	}),
	"astimezone": ofMoment("tz", func(c *call, m moment) Value {
		if to, ok := c.args[0].(zone); ok {
			return c.moved(moment{m.class, m.instant(), true, to}, duration(to))
		}
		return nil
	}),
	"utcoffset": ofMoment("", func(_ *call, m moment) Value {
		if !m.aware {
			return None{}
		}
		return duration(m.zone)
	}),
}

var datetimeModule = table{
	"date": building("date", false), "time": building("time", false), "datetime": building("datetime", false),
	"timedelta": pure("days? seconds? microseconds? milliseconds? minutes? hours? weeks?", newDuration),
	"timezone": pure("offset", func(c *call) Value {
		if offset, ok := c.args[0].(duration); ok && max(offset, -offset) < day && offset%minute == 0 {
			return zone(offset)
		}
		return nil
	}),
	"datetime.strptime":  pure("string:s format:s /", parseMoment),
	"date.fromisoformat": fromISO("date"), "datetime.fromisoformat": fromISO("datetime"),
	"date.fromtimestamp": fromTimestamp("date"), "datetime.fromtimestamp": fromTimestamp("datetime"), "datetime.utcfromtimestamp": fromTimestamp("datetime"),
	"date.fromordinal": pure("ordinal:i /", func(c *call) Value {
		days := big.NewRat(c.integer(0)-moment{}.ordinal(), 1)
		if since, ok := day.times(days).(duration); ok && c.integer(0) > 0 {
			return c.moved(moment{class: "date"}, since)
		}
		return nil
	}),
	"datetime.combine": pure("date time", func(c *call) Value {
		if clock, ok := c.args[1].(moment); ok && clock.class == "time" && isDate(c.args[0]) {
			return moment{class: "datetime", wall: c.args[0].(moment).only("date").wall + clock.wall}
		}
		return nil
	}),
}
