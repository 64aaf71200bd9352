package scalalib

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// This file is the time between moments: java.time's Duration and ChronoUnit.

type timeUnit int

const (
	nanos timeUnit = iota
	millis
	seconds
	minutes
	hours
	days
	weeks
	months
	years
)

var (
	unitNames = []string{"NANOS", "MILLIS", "SECONDS", "MINUTES", "HOURS", "DAYS", "WEEKS", "MONTHS", "YEARS"}
	// Months and years have no length of their own.
	unitLengths = []time.Duration{1, time.Millisecond, time.Second, time.Minute, time.Hour, 24 * time.Hour, 7 * 24 * time.Hour}
)

func (timeUnit) TypeName() string { return "ChronoUnit" }
func (timeUnit) text(call) Value  { return nil }
func (timeUnit) methods() table   { return units }

var units = table{"between": {"kk", between}}

func unitNamed(name string) Value {
	if i := slices.Index(unitNames, name); i >= 0 {
		return timeUnit(i)
	}
	return nil
}

// longest is half of what a time.Duration holds, so that two can be added. Anything longer is unknown.
const longest = time.Duration(1 << 62)

// times is the length of so many units, if it is known.
func (u timeUnit) times(count int64) (time.Duration, bool) {
	if u >= months || count >= int64(longest/unitLengths[u]) || count <= -int64(longest/unitLengths[u]) {
		return 0, false
	}
	return time.Duration(count) * unitLengths[u], true
}

// addMonths stops at the end of a month that is too short.
func addMonths(t time.Time, count int) time.Time {
	first := t.AddDate(0, 0, 1-t.Day()).AddDate(0, count, 0)
	return first.AddDate(0, 0, min(t.Day(), lengthOfMonth(first))-1)
}

func moved(m moment, count int64, u timeUnit) Value {
	const mostMonths = 12 * 10_000
	switch length, known := u.times(count); {
	case !m.has(u):
		return nil
	case known:
		return newMoment(m.class, m.time().Add(length))
	case u >= months && -mostMonths < count && count < mostMonths:
		return newMoment(m.class, addMonths(m.time(), int(count)*(1+11*bit(u == years))))
	}
	return nil
}

func movingBy(u timeUnit, sign int64) method {
	return method{"l", func(c call) Value { return moved(c.Self.(moment), sign*c.intAt(0), u) }}
}

// moving is plus or minus, of a duration or of so many units.
func moving(sign int64) function {
	return func(c call) Value {
		if length, ok := c.arg(0).(duration); ok {
			return moved(c.Self.(moment), sign*int64(length), nanos)
		} else if u, ok := c.Or(1, "", Null{}).(timeUnit); ok && fits('l', c.arg(0)) {
			return moved(c.Self.(moment), sign*c.intAt(0), u)
		}
		return nil
	}
}

func truncatedTo(c call) Value {
	if u, ok := c.arg(0).(timeUnit); ok && u <= days {
		return newMoment(c.Self.TypeName(), c.Self.(moment).time().Truncate(unitLengths[u]))
	}
	return nil
}

// between counts the whole units from one moment to another.
func between(c call) Value {
	u, isUnit := c.Self.(timeUnit)
	from, _ := c.arg(0).(moment)
	to, _ := c.arg(1).(moment)
	if !isUnit || from.class == "" || from.class != to.class || !from.has(u) {
		return nil
	}
	a, b := from.time(), to.time()
	if u < months {
		if length := b.Sub(a); length.Abs() < longest {
			return Long(length / unitLengths[u])
		}
		return nil
	}
	count := (b.Year()-a.Year())*12 + int(b.Month()-a.Month())
	inMonth := func(t time.Time) time.Duration { return t.Sub(time.Date(t.Year(), t.Month(), 1, 0, 0, 0, 0, time.UTC)) }
	if sign := cmp.Compare(count, 0); cmp.Compare(inMonth(a), inMonth(b)) == sign {
		count -= sign
	}
	return Long(count / (1 + 11*bit(u == years)))
}

type duration time.Duration

func (duration) TypeName() string { return "Duration" }
func (duration) methods() table   { return durations }

func (d duration) compareTo(other Value) (int, bool) {
	o, ok := other.(duration)
	return cmp.Compare(d, o), ok
}

func (d duration) text(call) Value {
	length, text := time.Duration(d), "PT"
	if length < 0 && length%time.Second != 0 {
		return nil
	}
	if length/time.Hour != 0 {
		text += fmt.Sprint(int64(length/time.Hour), "H")
	}
	if length%time.Hour/time.Minute != 0 {
		text += fmt.Sprint(int64(length%time.Hour/time.Minute), "M")
	}
	if length%time.Minute != 0 || text == "PT" {
		text += fmt.Sprint(int64(length%time.Minute/time.Second), strings.TrimRight(fraction(int(length%time.Second)), "0"), "S")
	}
	return Str(text)
}

func newDuration(length time.Duration) Value {
	if length.Abs() >= longest {
		return nil
	}
	return duration(length)
}

func durationOf(u timeUnit) function {
	return func(c call) Value {
		if length, known := u.times(c.intAt(0)); known {
			return duration(length)
		}
		return nil
	}
}

func durationBetween(c call) Value {
	if length, known := between(c.on(nanos)).(Long); known {
		return duration(length)
	}
	return nil
}

// wholeUnits rounds as Java does: down to seconds, and then towards zero.
func wholeUnits(u timeUnit) method {
	return method{"", func(c call) Value {
		length := time.Duration(c.Self.(duration))
		if u >= seconds {
			length -= (length%time.Second + time.Second) % time.Second
		}
		return Long(length / unitLengths[u])
	}}
}

func addingDuration(sign duration) method {
	return method{"k", func(c call) Value {
		if other, ok := c.arg(0).(duration); ok {
			return newDuration(time.Duration(c.Self.(duration) + sign*other))
		}
		return nil
	}}
}

var durations = table{
	"toNanos": wholeUnits(nanos), "toMillis": wholeUnits(millis), "toSeconds": wholeUnits(seconds), "getSeconds": wholeUnits(seconds),
	"toMinutes": wholeUnits(minutes), "toHours": wholeUnits(hours), "toDays": wholeUnits(days),
	"plus": addingDuration(1), "minus": addingDuration(-1),
	"abs":        {"", func(c call) Value { return duration(time.Duration(c.Self.(duration)).Abs()) }},
	"isNegative": {"", func(c call) Value { return Bool(c.Self.(duration) < 0) }},
	"isZero":     {"", func(c call) Value { return Bool(c.Self.(duration) == 0) }},
}
