package threadlib

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A timeUnit is one of Java's TimeUnits.
type timeUnit struct {
	name   string // in the singular
	length time.Duration
}

func (timeUnit) TypeName() string     { return "TimeUnit" }
func (u timeUnit) Print(*Call) string { return u.constant() }
func (u timeUnit) constant() string   { return strings.ToUpper(u.name) + "S" }

var timeUnits = []timeUnit{
	{"nanosecond", time.Nanosecond}, {"microsecond", time.Microsecond}, {"millisecond", time.Millisecond},
	{"second", time.Second}, {"minute", time.Minute}, {"hour", time.Hour}, {"day", 24 * time.Hour},
}

// unitNamed knows "second", "seconds" and "SECONDS", and short names such as "millis".
func unitNamed(name string) (timeUnit, bool) {
	singular := strings.TrimSuffix(strings.ToLower(name), "s")
	i := slices.IndexFunc(timeUnits, func(u timeUnit) bool {
		short, isFraction := strings.CutSuffix(u.name, "second")
		return singular == u.name || isFraction && short != "" && singular == short
	})
	if i < 0 {
		return timeUnit{}, false
	}
	return timeUnits[i], true
}

// A duration is Scala's FiniteDuration. Duration.Inf is left unknown, which sets no limit.
type duration struct {
	count float64
	unit  timeUnit
}

func (duration) TypeName() string { return "FiniteDuration" }

func (d duration) Print(*Call) string {
	switch {
	case d.count != float64(int64(d.count)):
		return value.Mark // Scala would choose a finer unit
	case d.count == 1:
		return "1 " + d.unit.name
	}
	return fmt.Sprintf("%d %ss", int64(d.count), d.unit.name)
}

func durationOf(count Value, unit timeUnit) Value {
	if whole, ok := value.Whole(count); ok {
		return duration{float64(whole), unit}
	} else if fraction, ok := count.(value.Float); ok {
		return duration{float64(fraction), unit}
	}
	return nil
}

func newDuration(_ *Library, c *Call) Value {
	unit, known := c.Value(1, "unit").(timeUnit)
	if name, isText := c.Value(1, "unit").(Str); isText {
		unit, known = unitNamed(string(name))
	}
	if made := durationOf(first(c), unit); made != nil && known {
		return made
	}
	return &Unknown{}
}

// timeMember finds `5.seconds`, `duration.toMillis` and `unit.sleep`. It returns nil for others.
func (l *Library) timeMember(c *Call) Value {
	switch receiver := c.Receiver.(type) {
	case Int, value.Long, value.Float:
		if unit, ok := unitNamed(c.Name); ok {
			return durationOf(receiver, unit)
		}
	case duration:
		if unit, ok := unitNamed(strings.TrimPrefix(c.Name, "to")); ok {
			return value.Long(receiver.count * float64(receiver.unit.length) / float64(unit.length))
		}
	case timeUnit:
		if c.Name == "sleep" {
			return l.function("", func(l *Library, c *Call) Value { return l.sleep(c.Span, lengthOf(first(c), receiver.length)) })
		}
	}
	return nil
}
