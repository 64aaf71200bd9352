package pylib

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"
)

// A duration is a datetime.timedelta, in microseconds.
type duration int64

const (
	second = duration(1_000_000)
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
	// durationBits leaves room to add two of them.
	durationBits = 61
)

func (duration) TypeName() string { return "datetime.timedelta" }
func (d duration) truth() bool    { return d != 0 }
func (d duration) key() string    { return fmt.Sprint("duration", int64(d)) }

// parts are as Python keeps them: only the days may be negative.
func (d duration) parts() (days, seconds, microseconds int64) {
	days, rest := floorDivide(int64(d), int64(day))
	return days, rest / int64(second), rest % int64(second)
}

func (d duration) hash(s site) (int64, bool) {
	days, seconds, microseconds := d.parts()
	return s.hash(tuple(Int(days), Int(seconds), Int(microseconds)), 0)
}

func (d duration) order(other Value) (int, bool) {
	e, ok := other.(duration)
	return cmp.Compare(d, e), ok
}

func (d duration) seconds() Value {
	nearest, _ := big.NewRat(int64(d), int64(second)).Float64()
	return Float(nearest)
}

func secondsOf(x float64) duration {
	whole, fraction := math.Modf(x)
	return duration(whole)*second + duration(math.RoundToEven(fraction*float64(second)))
}

func (d duration) member(l *Dialect, name string) Value {
	switch days, seconds, microseconds := d.parts(); name {
	case "days":
		return Int(days)
	case "seconds":
		return Int(seconds)
	case "microseconds":
		return Int(microseconds)
	}
	return l.method(d, name, durationMethods)
}

var durationMethods = table{"total_seconds": pure("", on(func(_ *call, d duration) Value { return d.seconds() }))}

func (d duration) repr(site) Value {
	days, seconds, microseconds := d.parts()
	var parts []string
	for i, n := range []int64{days, seconds, microseconds} {
		if n != 0 {
			parts = append(parts, fmt.Sprint([]string{"days", "seconds", "microseconds"}[i], "=", n))
		}
	}
	return Str("datetime.timedelta(" + cmp.Or(strings.Join(parts, ", "), "0") + ")")
}

func (d duration) str(site) Value {
	days, seconds, microseconds := d.parts()
	text := fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	if microseconds != 0 {
		text += fmt.Sprintf(".%06d", microseconds)
	}
	if days != 0 {
		text = fmt.Sprintf("%d day%s, %s", days, either(max(days, -days) == 1, "", "s"), text)
	}
	return Str(text)
}

// times is the nearest duration to a multiple, or an unknown if that is too long. The factor may be nil.
func (d duration) times(factor *big.Rat) Value {
	if factor != nil {
		product := divideRounding(new(big.Int).Mul(factor.Num(), big.NewInt(int64(d))), factor.Denom(), halfEven)
		if product.BitLen() <= durationBits {
			return duration(product.Int64())
		}
	}
	return &Unknown{}
}

func (duration) operate(s site, op string, a, b Value) Value {
	if op == "*" && isNumber(a) {
		a, b = b, a
	}
	x, aIsDuration := a.(duration)
	y, bIsDuration := b.(duration)
	switch {
	case !aIsDuration:
		return nil
	case bIsDuration && (op == "/" || op == "//"):
		return s.binary(op, Int(x), Int(y))
	case bIsDuration && (op == "+" || op == "-" || op == "%"):
		return duration(1).times(ratioOf(s.binary(op, Int(x), Int(y))))
	case isInteger(b) && op == "//":
		return duration(1).times(ratioOf(s.binary(op, Int(x), b)))
	case isNumber(b) && op == "*":
		return x.times(ratioOf(b))
	case isNumber(b) && op == "/":
		if divisor := ratioOf(b); divisor != nil && divisor.Sign() != 0 {
			return x.times(divisor.Inv(divisor))
		}
		return &Unknown{}
	}
	return nil
}

func newDuration(c *call) Value {
	total := new(big.Rat)
	for i, unit := range []duration{day, second, 1, 1000, minute, hour, 7 * day} {
		count := ratioOf(c.or(i, Int(0)))
		if count == nil || !isNumber(c.or(i, Int(0))) {
			return nil
		}
		total.Add(total, count.Mul(count, big.NewRat(int64(unit), 1)))
	}
	return duration(1).times(total)
}
