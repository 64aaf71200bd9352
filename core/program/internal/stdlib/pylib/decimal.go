package pylib

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// A decimal is a finite decimal.Decimal in the default context: units times ten to the exponent. It is never changed.
// A negative zero is not modelled.
type decimal struct {
	units    *big.Int
	exponent int
}

const (
	halfEven = "ROUND_HALF_EVEN"
	// precision is how many digits the result of arithmetic keeps.
	precision   = 28
	maxExponent = 400
	roundings   = "ROUND_UP ROUND_DOWN ROUND_CEILING ROUND_FLOOR ROUND_HALF_UP ROUND_HALF_DOWN " + halfEven
)

func (*decimal) TypeName() string                       { return "decimal.Decimal" }
func (d *decimal) member(l *Dialect, name string) Value { return l.method(d, name, decimalMethods) }
func (d *decimal) truth() bool                          { return d.units.Sign() != 0 }
func (d *decimal) repr(s site) Value                    { return "Decimal('" + d.str(s).(Str) + "')" }
func (d *decimal) digits() string                       { return strings.TrimPrefix(d.units.String(), "-") }

func powerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

func (d *decimal) ratio() *big.Rat {
	return new(big.Rat).SetFrac(new(big.Int).Mul(d.units, powerOfTen(max(d.exponent, 0))), powerOfTen(max(-d.exponent, 0)))
}

// fixed writes its size with no exponent.
func (d *decimal) fixed() string {
	if d.exponent >= 0 {
		return d.rounded(0, halfEven).digits()
	}
	digits := fmt.Sprintf("%0*s", 1-d.exponent, d.digits())
	return digits[:len(digits)+d.exponent] + "." + digits[len(digits)+d.exponent:]
}

func (d *decimal) str(site) Value {
	sign, digits := signOf(d.units.Sign() < 0), d.digits()
	if power := d.exponent + len(digits) - 1; d.exponent > 0 || power < -6 {
		return Str(fmt.Sprintf("%s%sE%+d", sign, strings.TrimSuffix(digits[:1]+"."+digits[1:], "."), power))
	}
	return Str(sign + d.fixed())
}

func (d *decimal) format(s site, text string) Value {
	f, ok := parseSpec(text)
	if !ok || f.zero || f.alternate || f.grouping == "_" || f.precision > maxExponent || !s.affords(int64(max(f.width, 0))) {
		return nil
	}
	shown := d
	if f.verb == "%" {
		shown = &decimal{d.units, d.exponent + 2}
	} else if f.verb != "f" && (f.verb != "" || f.precision >= 0 || strings.Contains(string(d.str(s).(Str)), "E")) {
		return nil
	}
	if f.precision >= 0 {
		shown = shown.rounded(-f.precision, halfEven)
	}
	return Str(f.fraction(d.units.Sign() < 0, shown.fixed()))
}

// divideRounding divides by a positive number, in one of the decimal module's ways of rounding.
func divideRounding(x, y *big.Int, mode string) *big.Int {
	quotient, rest := new(big.Int).QuoRem(x, y, new(big.Int))
	half := new(big.Int).Lsh(rest, 1).CmpAbs(y)
	away := false
	switch mode {
	case "ROUND_UP":
		away = true
	case "ROUND_CEILING", "ROUND_FLOOR":
		away = (x.Sign() > 0) == (mode == "ROUND_CEILING")
	case "ROUND_HALF_UP", "ROUND_HALF_DOWN", halfEven:
		away = half > 0 || half == 0 && (mode == "ROUND_HALF_UP" || mode == halfEven && quotient.Bit(0) == 1)
	}
	if away {
		quotient.Add(quotient, big.NewInt(int64(rest.Sign())))
	}
	return quotient
}

func (d *decimal) rounded(exponent int, mode string) *decimal {
	scaled := new(big.Int).Mul(d.units, powerOfTen(max(d.exponent-exponent, 0)))
	return &decimal{divideRounding(scaled, powerOfTen(max(exponent-d.exponent, 0)), mode), exponent}
}

func (d *decimal) quantized(exponent int, mode string) Value {
	result := d.rounded(exponent, mode)
	if len(result.digits()) > precision || !result.truth() && d.units.Sign() < 0 {
		return nil
	}
	return result
}

// fitted rounds to the precision.
func (d *decimal) fitted() Value {
	for len(d.digits()) > precision {
		d = d.rounded(d.exponent+len(d.digits())-precision, halfEven)
	}
	if max(d.exponent, -d.exponent) > maxExponent {
		return nil
	}
	return d
}

// trimmed drops the zeros at its end, as long as the exponent stays within most.
func (d *decimal) trimmed(most int) *decimal {
	zeros := len(d.digits()) - len(strings.TrimRight(d.digits(), "0"))
	return d.rounded(d.exponent+max(min(zeros, most-d.exponent), 0), halfEven)
}

func decimalOf(v Value) *decimal {
	if n := bigOf(v); n != nil && n.BitLen() < maxExponent {
		return &decimal{units: n}
	}
	d, _ := v.(*decimal)
	return d
}

func (*decimal) operate(s site, op string, a, b Value) Value {
	s.spend(costOfRatio)
	x, y := decimalOf(a), decimalOf(b)
	if x == nil || y == nil {
		if typePath(a) == "float" || typePath(b) == "float" {
			return s.raise("TypeError", "unsupported operand type(s) for %s: '%s' and '%s'", op, TypeName(a), TypeName(b))
		}
		return nil
	}
	exponent := min(x.exponent, y.exponent)
	first, second := x.rounded(exponent, halfEven).units, y.rounded(exponent, halfEven).units
	switch negative := (x.units.Sign() < 0) != (y.units.Sign() < 0); {
	case op == "+":
		return (&decimal{first.Add(first, second), exponent}).fitted()
	case op == "-":
		return (&decimal{first.Sub(first, second), exponent}).fitted()
	case negative && !(x.truth() && y.truth()):
		return nil
	case op == "*":
		return (&decimal{new(big.Int).Mul(x.units, y.units), x.exponent + y.exponent}).fitted()
	case op == "/" && y.truth():
		return x.over(y)
	case op == "/" && x.truth():
		return s.raiseWith("DivisionByZero", &Unknown{})
	}
	return nil
}

func (d *decimal) over(y *decimal) Value {
	ideal, shift := d.exponent-y.exponent, precision+len(y.digits())+1
	if !d.truth() {
		return &decimal{d.units, ideal}
	}
	quotient, rest := new(big.Int).QuoRem(new(big.Int).Mul(d.units, powerOfTen(shift)), y.units, new(big.Int))
	if rest.Sign() == 0 {
		return (&decimal{quotient, ideal - shift}).trimmed(ideal).fitted()
	}
	// One more digit that is not zero stands for the rest.
	sticky := big.NewInt(int64(quotient.Sign()))
	return (&decimal{quotient.Add(quotient.Mul(quotient, powerOfTen(1)), sticky), ideal - shift - 1}).fitted()
}

var decimalNumeral = regexp.MustCompile(`^([-+]?\d*)\.?(\d*)(?:[eE]([-+]?\d+))?$`)

func newDecimal(c *call) Value {
	switch v := c.or(0, Int(0)).(type) {
	case Float:
		if exact := ratioOf(v); exact != nil && (v != 0 || !math.Signbit(float64(v))) {
			places := exact.Denom().BitLen() - 1
			return &decimal{divideRounding(new(big.Int).Mul(exact.Num(), powerOfTen(places)), exact.Denom(), halfEven), -places}
		}
	case Str:
		text := strings.ToLower(numeral(string(v)))
		if len(text) > maxExponent || strings.Contains(text, "nan") || strings.Contains(text, "inf") || text == "?" {
			return nil
		}
		parts := decimalNumeral.FindStringSubmatch(text)
		if parts == nil || !strings.ContainsAny(parts[1]+parts[2], digits) {
			return c.raiseWith("InvalidOperation", &Unknown{})
		}
		units, _ := new(big.Int).SetString(parts[1]+parts[2], 10)
		if exponent, _ := strconv.Atoi(cmp.Or(parts[3], "0")); -maxExponent < exponent && exponent < maxExponent && (units.Sign() != 0 || text[0] != '-') {
			return &decimal{units, exponent - len(parts[2])}
		}
	default:
		if d := decimalOf(v); d != nil {
			return d
		}
	}
	return nil
}

var decimalMethods = table{
	"quantize": pure("exp rounding:s?", on(func(c *call, d *decimal) Value {
		if model, mode := decimalOf(c.args[0]), c.textOr(1, halfEven); model != nil && hasWord(roundings, mode) {
			return d.quantized(model.exponent, mode)
		}
		return nil
	})),
	"normalize": pure("", on(func(_ *call, d *decimal) Value {
		if !d.truth() {
			return &decimal{units: d.units}
		}
		return d.trimmed(maxExponent).fitted()
	})),
}

var decimalModule = table{"Decimal": pure("value?", newDecimal)}
