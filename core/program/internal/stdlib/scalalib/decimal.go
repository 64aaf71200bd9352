package scalalib

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data/numeral"
)

// A decimal is a BigDecimal: unscaled × 10^-scale. It is never changed.
type decimal struct {
	unscaled *big.Int
	scale    int
	// java marks java.math's, whose arithmetic does not round, and for which 1.0 differs from 1.00.
	java bool
}

func (*decimal) TypeName() string { return "BigDecimal" }

const (
	// decimalDigits is how many digits Scala's arithmetic keeps.
	decimalDigits = 34
	// mostScale bounds the digits and the exponent of a decimal.
	mostScale = 2_000
)

// A roundingMode is one of RoundingMode's values, in Scala or in Java.
type roundingMode string

func (roundingMode) TypeName() string  { return "RoundingMode" }
func (m roundingMode) text(call) Value { return Str(m) }

// roundingModes are in the order of the numbers that Java has for them.
var roundingModes = []roundingMode{"UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN", "UNNECESSARY"}

func parseDecimal(text string) *decimal {
	mantissa, power, hasPower := strings.Cut(strings.ToUpper(text), "E")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	exponent, err := strconv.Atoi(power)
	if len(text) > mostScale || hasPower && err != nil || exponent > mostScale || exponent < -mostScale || strings.ContainsAny(fraction, "+-") {
		return nil
	}
	if unscaled, ok := new(big.Int).SetString(whole+fraction, 10); ok {
		return &decimal{unscaled: unscaled, scale: len(fraction) - exponent}
	}
	return nil
}

// decimalOf converts a number, a Double by way of its text. It returns nil for one that is not finite.
func decimalOf(v Value) *decimal {
	switch v := v.(type) {
	case *decimal:
		return v
	case Double, Float:
		return parseDecimal(numeral.Text(doubleOf(v), 64))
	}
	return &decimal{unscaled: &bigOf(v).Int}
}

// exactDecimal has every digit of a finite Double.
func exactDecimal(x float64) *decimal {
	ratio := new(big.Rat).SetFloat64(x)
	return parseDecimal(ratio.FloatString(ratio.Denom().BitLen() - 1))
}

func (x *decimal) ratio() *big.Rat { return shiftedRatio(new(big.Rat).SetInt(x.unscaled), -x.scale) }

// shiftedRatio is ratio × 10^exponent.
func shiftedRatio(ratio *big.Rat, exponent int) *big.Rat {
	power := new(big.Rat).SetInt(numeral.PowerOfTen(max(exponent, -exponent)))
	if exponent < 0 {
		return power.Quo(ratio, power)
	}
	return power.Mul(ratio, power)
}

func (x *decimal) digits() string { return new(big.Int).Abs(x.unscaled).String() }

func (x *decimal) numeral() numeral.Numeral {
	if x.unscaled.Sign() == 0 {
		return numeral.Numeral{}
	}
	return numeral.Numeral{Digits: x.digits(), Point: len(x.digits()) - x.scale}
}

func (x *decimal) plain() string {
	return "-"[:max(-x.unscaled.Sign(), 0)] + x.numeral().Plain(max(x.scale, 0))
}

func (x *decimal) String() string {
	exponent := len(x.digits()) - 1 - x.scale
	if x.scale >= 0 && exponent >= -6 {
		return x.plain()
	}
	return fmt.Sprintf("%sE%+d", (&decimal{unscaled: x.unscaled, scale: len(x.digits()) - 1}).plain(), exponent)
}

// roundedRatio is a ratio as a decimal of a scale.
func roundedRatio(ratio *big.Rat, scale int, mode roundingMode) *decimal {
	ratio = shiftedRatio(ratio, scale)
	whole, rest := new(big.Int).QuoRem(ratio.Num(), ratio.Denom(), new(big.Int))
	half := new(big.Int).Lsh(rest, 1).CmpAbs(ratio.Denom())
	away := mode == "UP" || mode == "CEILING" && rest.Sign() > 0 || mode == "FLOOR" && rest.Sign() < 0 ||
		strings.HasPrefix(string(mode), "HALF") && half > 0 || half == 0 && (mode == "HALF_UP" || mode == "HALF_EVEN" && whole.Bit(0) == 1)
	if away {
		whole.Add(whole, big.NewInt(int64(rest.Sign())))
	}
	return &decimal{unscaled: whole, scale: scale}
}

func (x *decimal) rescaled(scale int, mode roundingMode) *decimal {
	return roundedRatio(x.ratio(), scale, mode).like(x)
}

func (x *decimal) like(other *decimal) *decimal {
	return &decimal{x.unscaled, x.scale, other.java}
}

// stripped drops trailing zeros, down to a scale.
func (x *decimal) stripped(least int) *decimal {
	zeros := len(x.digits()) - len(strings.TrimRight(x.digits(), "0"))
	if x.unscaled.Sign() == 0 {
		return x.rescaled(max(least, 0), "DOWN")
	}
	return x.rescaled(min(max(x.scale-zeros, least), x.scale), "DOWN")
}

// fitted is a ratio to Scala's precision: at the preferred scale, if it is exact there.
func fitted(ratio *big.Rat, preferred int) *decimal {
	if ratio.Sign() == 0 {
		return &decimal{unscaled: new(big.Int), scale: preferred}
	}
	scale := decimalDigits + 1 - len(new(big.Int).Abs(ratio.Num()).String()) + len(ratio.Denom().String())
	for len(roundedRatio(ratio, scale, "HALF_EVEN").digits()) > decimalDigits {
		scale--
	}
	result := roundedRatio(ratio, scale, "HALF_EVEN")
	if result.ratio().Cmp(ratio) == 0 {
		return result.stripped(preferred)
	}
	return result
}

func (d *Dialect) onDecimals(op string, x, y *decimal) Value {
	if x == nil || y == nil {
		return nil
	}
	d.machine.Spend(4 + (max(x.scale, -x.scale)+max(y.scale, -y.scale))/8)
	a, b, scale := x.ratio(), y.ratio(), max(x.scale, y.scale)
	switch op {
	case "+":
		a.Add(a, b)
	case "-":
		a.Sub(a, b)
	case "*":
		a, scale = a.Mul(a, b), x.scale+y.scale
	case "/", "%":
		if b.Sign() == 0 && a.Sign() == 0 {
			d.throw("ArithmeticException", "Division undefined")
		} else if b.Sign() == 0 {
			d.throw("ArithmeticException", "Division by zero")
		}
		if op == "/" {
			a, scale = a.Quo(a, b), x.scale-y.scale
		} else if x.scale < y.scale {
			return nil
		} else {
			a.Sub(a, b.Mul(b, roundedRatio(new(big.Rat).Quo(a, b), 0, "DOWN").ratio()))
		}
	default:
		if x.java && (op == "==" || op == "!=") && x.scale != y.scale {
			return Bool(op == "!=")
		}
		return compared(op, a.Cmp(b))
	}
	result := fitted(a, scale).like(x)
	if rounds := result.scale < scale || result.ratio().Cmp(a) != 0; max(result.scale, -result.scale) > mostScale || rounds && (x.java || len(x.digits()) > decimalDigits) {
		return nil
	}
	return result
}

var decimals = table{
	"setScale":  {"i?k", onDecimal(setScale)},
	"scale":     {"", onDecimal(func(_ call, x *decimal) Value { return Int(x.scale) })},
	"precision": {"", onDecimal(func(_ call, x *decimal) Value { return Int(len(x.digits())) })},
	"toBigInt":  {"", to(bigIntRank)},
	"pow": {"i", func(c call) Value {
		var power Value = &decimal{unscaled: big.NewInt(1), java: c.Self.(*decimal).java}
		if c.intAt(0) < 0 || int64(len(c.Self.(*decimal).digits()))*c.intAt(0) > decimalDigits {
			return nil
		}
		for range c.intAt(0) {
			power = c.arithmetic("*", power, c.Self)
		}
		return power
	}},
	"bigDecimal": {"", onDecimal(func(_ call, x *decimal) Value { return x.like(&decimal{java: true}) })},

	"add": {"d", operate("+")}, "subtract": {"d", operate("-")}, "multiply": {"d", operate("*")},
	"divide": {"d?ik", onDecimal(func(c call, x *decimal) Value {
		mode, ok := modeAt(c, 2)
		divisor := decimalOf(c.arg(0))
		if !c.has(1) || divisor == nil || divisor.unscaled.Sign() == 0 {
			return operate("/")(c)
		} else if scale := c.intAt(1); ok && mode != "UNNECESSARY" && max(scale, -scale) <= mostScale {
			return roundedRatio(new(big.Rat).Quo(x.ratio(), divisor.ratio()), int(scale), mode).like(x)
		}
		return nil
	})},
	"stripTrailingZeros": {"", onDecimal(func(_ call, x *decimal) Value { return x.stripped(-mostScale) })},
	"toPlainString":      {"", onDecimal(func(_ call, x *decimal) Value { return Str(x.plain()) })},
}

func onDecimal(f func(c call, x *decimal) Value) function {
	return func(c call) Value { return f(c, c.Self.(*decimal)) }
}

func operate(op string) function {
	return func(c call) Value { return c.arithmetic(op, c.Self, c.arg(0)) }
}

func modeAt(c call, position int) (roundingMode, bool) {
	if !c.has(position) {
		return "UNNECESSARY", true
	}
	if n, ok := c.arg(position).(Int); ok && n >= 0 && int(n) < len(roundingModes) {
		return roundingModes[n], true
	}
	mode, ok := c.arg(position).(roundingMode)
	return mode, ok
}

func setScale(c call, x *decimal) Value {
	mode, ok := modeAt(c, 1)
	if scale := c.intAt(0); !ok || max(scale, -scale) > mostScale {
		return nil
	}
	result := x.rescaled(int(c.intAt(0)), mode)
	if mode == "UNNECESSARY" && result.ratio().Cmp(x.ratio()) != 0 {
		c.throw("ArithmeticException", "Rounding necessary")
	}
	return result
}

// newDecimal is a constructor of Scala's class or of Java's. An exact one keeps every digit of a Double.
func newDecimal(java, exact bool) function {
	return func(c call) Value {
		var made *decimal
		switch v := c.arg(0).(type) {
		case Str:
			if made = parseDecimal(string(v)); made == nil && (v == "" || strings.ContainsFunc(string(v), isNoPartOfNumber)) {
				c.throwUnsure("NumberFormatException")
			}
		case Double:
			if !isFinite(float64(v)) {
				c.throwUnsure("NumberFormatException")
			}
			if made = decimalOf(v); exact {
				made = exactDecimal(float64(v))
			}
		case Int, Long, Float, *BigInt, *decimal:
			made = decimalOf(v)
		}
		if made == nil {
			return nil
		}
		return made.like(&decimal{java: java})
	}
}

func isNoPartOfNumber(r rune) bool {
	return !strings.ContainsRune("0123456789.eE+-", r) && !isForeignDigit(r)
}

// roundingModeAt finds a mode by the end of a path such as BigDecimal.RoundingMode.UP or BigDecimal.ROUND_UP.
func roundingModeAt(path string) Value {
	for _, prefix := range []string{"RoundingMode.", "BigDecimal.ROUND_"} {
		if _, name, found := strings.Cut(path, prefix); found && slices.Contains(roundingModes, roundingMode(name)) {
			return roundingMode(name)
		}
	}
	return nil
}
