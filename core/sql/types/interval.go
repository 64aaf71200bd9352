package types

import (
	"fmt"
	"strings"

	"github.com/shopspring/decimal"
)

// A Unit is a field of an Interval.
type Unit int

const (
	Year Unit = iota
	Month
	Day
	Hour
	Minute
	Second
)

func (u Unit) String() string {
	return [...]string{"year", "month", "day", "hour", "minute", "second"}[u]
}

// Size is the length of a unit: in months for Year and Month, and otherwise in microseconds.
func (u Unit) Size() int64 { return [...]int64{12, 1, 86_400e6, 3_600e6, 60e6, 1e6}[u] }

// Separator is what stands before a unit in the text of an interval, as in "1 02:03:04".
func (u Unit) Separator() string { return [...]string{"", "-", "", " ", ":", ":"}[u] }

// InMonths tells an interval of years and months from one of days and times.
func (t Type) InMonths() bool { return t.From < Day }

func (t Type) units() string {
	if t.From == t.To {
		return t.From.String()
	}
	return t.From.String() + " to " + t.To.String()
}

func (t Type) intervalText(amount int64) string {
	text, rest := "", uint64(amount)
	if amount < 0 {
		text, rest = "-", -rest
	}
	for unit := t.From; unit <= t.To; unit++ {
		if unit > t.From {
			text += unit.Separator()
		}
		width := 1
		if unit > Day {
			width = 2
		}
		text += fmt.Sprintf("%0*d", width, rest/uint64(unit.Size()))
		rest %= uint64(unit.Size())
	}
	if t.To == Second && rest > 0 {
		text += strings.TrimRight(fmt.Sprintf(".%06d", rest), "0")
	}
	return "INTERVAL '" + text + "' " + strings.ToUpper(t.units())
}

// ParseUnits reads an interval such as "1 day 2 hours". Its value is nil if it is malformed, or mixes months with days.
func ParseUnits(text string) (Type, Value) {
	words := strings.Fields(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "interval "))
	t, total := IntervalOf(Second, Year), decimal.Zero
	for ; len(words) >= 2; words = words[2:] {
		unit, known := unitWords[strings.TrimSuffix(words[1], "s")]
		count, isNumber := DecimalOf(0, 0).Parse(words[0]).(decimal.Decimal)
		if !known || !isNumber || unit.field != Second && !count.IsInteger() {
			return t, nil
		}
		t, total = IntervalOf(min(t.From, unit.field), max(t.To, unit.field)), total.Add(count.Mul(decimal.NewFromInt(unit.size)))
	}
	if len(words) > 0 || t.From > t.To || t.InMonths() && t.To > Month || !total.BigInt().IsInt64() {
		return t, nil
	}
	return t, total.IntPart()
}

var unitWords = map[string]struct {
	field Unit
	size  int64
}{
	"year": {Year, 12}, "month": {Month, 1}, "week": {Day, 7 * Day.Size()}, "day": {Day, Day.Size()}, "hour": {Hour, Hour.Size()},
	"minute": {Minute, Minute.Size()}, "second": {Second, 1e6}, "millisecond": {Second, 1e3}, "microsecond": {Second, 1},
}
