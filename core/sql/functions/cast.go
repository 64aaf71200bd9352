package functions

import (
	"math"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data/numeral"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

const (
	arithmeticException = "SparkArithmeticException"
	dateTimeException   = "SparkDateTimeException"
	runtimeException    = "SparkRuntimeException"
)

func castBody(cast expr.Cast) strict {
	return func(c *call) value {
		c.trying = cast.Try
		return converted(c)
	}
}

// converted is the body of a function that casts its first argument to its own type.
func converted(c *call) value { return c.convert(c.args[0], c.of(0), c.Type) }

func (c *call) convert(v value, from, to types.Type) value {
	switch {
	case v == nil || from.Same(to):
		return v
	case to.Kind == types.Unknown:
		return c.notModelled()
	case to.Kind == types.String:
		return from.Text(v)
	case to.Nested():
		items := make([]value, len(v.([]value)))
		for i, item := range v.([]value) {
			items[i] = c.convert(item, from.Item(i), to.Item(i))
		}
		return items
	case from.Kind == types.String:
		return c.parse(v.(string), to)
	case isMoment(from) && isMoment(to):
		return to.FromTime(from.Time(v))
	case from.Kind == types.Interval && to.Kind == types.Interval:
		return v.(int64) - v.(int64)%finest(to)
	}
	return c.convertNumber(v, from, to)
}

// finest is the step between the values of an interval type.
func finest(t types.Type) int64 {
	if t.To == types.Second {
		return 1
	}
	return t.To.Size()
}

func (c *call) parse(text string, to types.Type) value {
	switch v := to.Parse(text).(type) {
	case nil:
	case decimal.Decimal:
		return c.fitted(v, to)
	default:
		return c.known(v)
	}
	exception := runtimeException
	if to.Numeric() {
		exception = "SparkNumberFormatException"
	} else if isMoment(to) {
		exception = dateTimeException
	}
	return c.fail(exception, "CAST_INVALID_INPUT", "The value '%s' of the type \"STRING\" cannot be cast to %q because it is malformed.", text, to.SQL())
}

// convertNumber casts among numbers, and the types that count as numbers: a timestamp in seconds, an interval in its last unit.
func (c *call) convertNumber(v value, from, to types.Type) value {
	number := v
	switch from.Kind {
	case types.Boolean:
		number = int64(bit(v.(bool)))
	case types.Timestamp:
		if number = decimal.New(v.(int64), -6); to.Integral() {
			number = from.Time(v).Unix()
		}
	case types.Interval:
		number = exact(v).Div(exact(from.To.Size()))
	}
	switch x := inexact(number); {
	case to.Kind == types.Boolean:
		return x != 0
	case to.Floating():
		return narrowed(x, to)
	case to.Kind == types.Decimal && !finite(x):
		return nil
	case to.Kind == types.Decimal:
		return c.fitted(exact(number), to)
	case finite(x):
		if n, ok := truncated(number, to); ok {
			return n
		}
	}
	return c.fail(arithmeticException, "CAST_OVERFLOW", "The value %s of the type %q cannot be cast to %q due to an overflow.",
		literalSQL(v, from), from.SQL(), to.SQL())
}

// truncated is a finite number as a type that is kept in an int64, if that holds it.
func truncated(number value, to types.Type) (n int64, ok bool) {
	switch to.Kind {
	case types.Timestamp:
		if x, isFloat := number.(float64); isFloat {
			return truncated(x*1e6, types.Of(types.Long))
		}
		number = exact(number).Shift(6)
	case types.Interval:
		number = exact(number).Mul(exact(to.To.Size())).Round(0)
	}
	switch x := number.(type) {
	case int64:
		n, ok = x, true
	case float64:
		n, ok = saturated(x), math.Abs(x) <= 1<<63
	case decimal.Decimal:
		n, ok = x.IntPart(), x.BigInt().IsInt64()
	}
	return n, ok && holds(to, n)
}

// saturated is Java's cast of a double to a long.
func saturated(x float64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case x >= 1<<63:
		return math.MaxInt64
	}
	return int64(max(x, math.MinInt64))
}

func holds(t types.Type, n int64) bool { return wrapped(t, n) == n }

// wrapped keeps as many bits as a type has.
func wrapped(t types.Type, n int64) int64 {
	spare := 64 - 8*t.DefaultSize()
	return n << spare >> spare
}

func (c *call) fitted(x decimal.Decimal, to types.Type) value {
	if rounded, ok := to.Fit(x); ok {
		return rounded
	}
	return c.fail(arithmeticException, "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", " %s cannot be represented as Decimal(%d, %d).", x, to.Precision, to.Scale)
}

func narrowed(x float64, to types.Type) float64 {
	if to.Kind == types.Float {
		return float64(float32(x))
	}
	return x
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// exact is a finite number as a decimal. A double gives the digits that it prints.
func exact(number value) decimal.Decimal {
	switch x := number.(type) {
	case int64:
		return decimal.NewFromInt(x)
	case float64:
		return decimal.RequireFromString(numeral.Text(x, 64))
	}
	return number.(decimal.Decimal)
}

func inexact(number value) float64 {
	switch x := number.(type) {
	case int64:
		return float64(x)
	case decimal.Decimal:
		return x.InexactFloat64()
	}
	return number.(float64)
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

var literalSuffixes = map[types.Kind]string{types.Byte: "Y", types.Short: "S", types.Long: "L", types.Double: "D", types.Decimal: "BD"}

// literalSQL is a value as an error quotes it.
func literalSQL(v value, t types.Type) string {
	if isMoment(t) {
		return t.SQL() + " '" + t.Text(v) + "'"
	}
	return t.Text(v) + literalSuffixes[t.Kind]
}
