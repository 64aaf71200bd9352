package functions

import (
	"math"
	"math/big"
	"time"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is +, -, *, / and %, on numbers, moments and intervals. An op is one of those characters.

// arithmetic types an operator.
func arithmetic(op byte) typer {
	return func(t *typing) {
		if len(t.Args) == 1 && (op == '+' || op == '-') {
			sig("numeric|interval -> same")(t)
			return
		}
		t.count(len(t.Args) == 2)
		switch a, b := t.of(0), t.of(1); {
		case t.anyUnknown():
		case a.Kind > types.Binary || b.Kind > types.Binary:
			t.temporal(op)
		default:
			t.numerical(op)
		}
		t.Nullable = t.anyNullable() || op == '%' || op == '/' && t.Type.Kind != types.Interval
	}
}

func (t *typing) mismatch() {
	t.refuse(vocab.Say("functions.operands", vocab.Code(t.name), code(t.of(0)), code(t.of(1))))
}

func (t *typing) numerical(op byte) {
	t.narrowLiterals()
	a, b := asDecimal(t.of(0)), asDecimal(t.of(1))
	switch t.Type = t.widest(t.of(0), t.of(1)); {
	case t.Type.Kind == types.Decimal && a.Kind == b.Kind:
		t.cast(0, a)
		t.cast(1, b)
		t.Type = decimalResult(op, a, b)
		return
	case !t.Type.Numeric() && t.Type.Kind != types.Null:
		t.mismatch()
	case op == '/' && t.Type.Kind != types.Decimal || t.Type.Kind == types.Null:
		t.cast(0, t.Type)
		t.cast(1, t.Type)
		t.Type = types.Of(types.Double)
	}
	t.cast(0, t.Type)
	t.cast(1, t.Type)
	if t.Type.Kind == types.Decimal {
		t.Type = decimalResult(op, t.Type, t.Type)
	}
}

// narrowLiterals gives a whole number beside a decimal only as many digits as it has.
func (t *typing) narrowLiterals() {
	for i, arg := range t.Args {
		literal, _ := arg.Op.(expr.Literal)
		if _, known := literal.Value.(int64); known && arg.Type.Integral() && t.of(1-i).Kind == types.Decimal {
			t.cast(i, types.DecimalOf(exact(literal.Value).NumDigits(), 0))
		}
	}
}

func decimalResult(op byte, a, b types.Type) types.Type {
	whole, scale := max(wholeDigits(a), wholeDigits(b))+1, max(a.Scale, b.Scale)
	switch op {
	case '*':
		whole, scale = wholeDigits(a)+wholeDigits(b)+1, a.Scale+b.Scale
	case '/':
		whole, scale = wholeDigits(a)+b.Scale, max(6, a.Scale+b.Precision+1)
	case '%':
		whole = min(wholeDigits(a), wholeDigits(b))
	}
	// Where the digits are too many, those after the point give way, down to six.
	return boundedDecimal(whole+scale, min(scale, max(types.MaxPrecision-whole, 6)))
}

func boundedDecimal(precision, scale int) types.Type {
	return types.DecimalOf(min(precision, types.MaxPrecision), min(scale, types.MaxPrecision))
}

func (t *typing) temporal(op byte) {
	// The operand that decides comes first here: a moment, or else an interval.
	first := bit(op != '-' && op != '/' && !isMoment(t.of(0)) && (isMoment(t.of(1)) || t.of(0).Kind != types.Interval))
	a, b, adds := t.of(first), t.of(1-first), op == '+' || op == '-'
	switch t.Type = a; {
	case op == '-' && isMoment(b) && (isMoment(a) || a.Kind == types.String), op == '-' && isMoment(a) && b.Kind == types.String:
		t.Type = types.IntervalOf(types.Day, types.Second)
		if t.unify(every).Kind == types.Date {
			t.Type.To = types.Day
		}
	case adds && a.Kind == types.Date && (b.Integral() && b.Kind != types.Long || b.Kind == types.Null):
	case adds && isMoment(a) && b.Kind == types.Interval:
		if b.To > types.Day && a.Kind == types.Date {
			t.Type = types.Of(types.Timestamp)
			t.cast(first, t.Type)
		}
	case adds && a.Kind == types.Interval && b.Kind == types.Interval:
		t.Type = t.unify(every)
	case adds && min(a.Kind, b.Kind) == types.String && max(a.Kind, b.Kind) == types.Interval:
		t.Type = types.Of(types.String)
	case (op == '*' || op == '/') && a.Kind == types.Interval && b.Numeric():
		if t.Type = types.IntervalOf(types.Day, types.Second); a.InMonths() {
			t.Type = types.IntervalOf(types.Year, types.Month)
		}
	default:
		t.mismatch()
	}
}

// operate is the body of an operator.
func operate(op byte) strict {
	return func(c *call) value {
		switch {
		case !c.has(1) && op == '-':
			return c.negated(c.args[0])
		case !c.has(1):
			return c.args[0]
		case c.Type.Numeric():
			return c.combine(op, c.args[0], c.args[1], c.Type)
		}
		return c.combineInTime(op)
	}
}

func (c *call) negated(v value) value {
	switch x := v.(type) {
	case float64:
		return -x
	case int64:
		return c.combineWhole('-', 0, x, c.Type)
	}
	return v.(decimal.Decimal).Neg()
}

// combine computes with two numbers that are kept alike.
func (c *call) combine(op byte, a, b value, result types.Type) value {
	if op == '/' && inexact(b) == 0 {
		return c.fail(arithmeticException, "DIVIDE_BY_ZERO", "Division by zero.")
	} else if op == '%' && inexact(b) == 0 {
		return c.fail(arithmeticException, "REMAINDER_BY_ZERO", "Remainder by zero.")
	}
	switch x := a.(type) {
	case int64:
		return c.combineWhole(op, x, b.(int64), result)
	case float64:
		return narrowed(combineFloats(op, x, b.(float64)), result)
	}
	return c.fitted(combineDecimals(op, exact(a), exact(b), result.Scale), result)
}

func (c *call) combineWhole(op byte, x, y int64, result types.Type) value {
	var n int64
	var overflows bool
	switch op {
	case '+':
		n = x + y
		overflows = (n^x)&(n^y) < 0
	case '-':
		n = x - y
		overflows = (x^y)&(x^n) < 0
	case '*':
		n = x * y
		overflows = !new(big.Int).Mul(big.NewInt(x), big.NewInt(y)).IsInt64()
	case '/':
		n, overflows = x/y, x == math.MinInt64 && y == -1
	default:
		n = x % y
	}
	switch {
	case !overflows && holds(result, n):
		return n
	case result.Kind < types.Integer:
		return c.fail(arithmeticException, "BINARY_ARITHMETIC_OVERFLOW", "%dS %c %dS caused overflow.", x, op, y)
	}
	return c.fail(arithmeticException, "ARITHMETIC_OVERFLOW", "%s overflow.", result.TypeName())
}

func combineFloats(op byte, x, y float64) float64 {
	switch op {
	case '+':
		return x + y
	case '-':
		return x - y
	case '*':
		return x * y
	case '/':
		return x / y
	}
	return math.Mod(x, y)
}

func combineDecimals(op byte, x, y decimal.Decimal, scale int) decimal.Decimal {
	switch op {
	case '+':
		return x.Add(y)
	case '-':
		return x.Sub(y)
	case '*':
		return x.Mul(y)
	case '/':
		return x.DivRound(y, int32(scale))
	}
	return x.Mod(y)
}

func (c *call) combineInTime(op byte) value {
	switch a, b := c.of(0), c.of(1); {
	case isMoment(a) && isMoment(b):
		return c.time(0).UnixMicro() - c.time(1).UnixMicro()
	case c.Type.Kind == types.Interval && a.Kind == b.Kind:
		return c.combine(op, c.args[0], c.args[1], c.Type)
	case c.Type.Kind == types.Interval:
		if !finite(inexact(c.args[0]) * inexact(c.args[1])) {
			return c.notModelled()
		}
		return c.convert(c.combine(op, c.exact(0), c.exact(1), types.DecimalOf(20, 0)), types.DecimalOf(20, 0), types.Of(types.Long))
	}
	at := bit(c.of(1).Kind == c.Type.Kind)
	amount, unit := c.whole(1-at), c.of(1-at)
	if op == '-' {
		amount = -amount
	}
	if c.Type.Kind != types.String {
		return c.Type.FromTime(shifted(c.time(at), amount, unit))
	}
	timestamp := types.Of(types.Timestamp)
	if moment := c.parse(c.text(at), timestamp); moment != nil {
		return timestamp.Text(timestamp.FromTime(shifted(timestamp.Time(moment), amount, unit)))
	}
	return nil
}

// shifted adds an interval, or a whole number of days.
func shifted(moment time.Time, amount int64, unit types.Type) time.Time {
	switch {
	case unit.Kind != types.Interval:
		return moment.AddDate(0, 0, int(amount))
	case unit.InMonths():
		return addMonths(moment, int(amount))
	}
	return time.UnixMicro(moment.UnixMicro() + amount).UTC()
}

// addMonths stops at the last day of a month that is too short.
func addMonths(moment time.Time, months int) time.Time {
	first := moment.AddDate(0, months, 1-moment.Day())
	return first.AddDate(0, 0, min(moment.Day(), lastDay(first).Day())-1)
}

func lastDay(moment time.Time) time.Time { return moment.AddDate(0, 1, -moment.Day()) }
