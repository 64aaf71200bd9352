// Package numeral finds the digits that Java 17 prints for a Double or a Float. They are mostly the
// fewest that tell it from its neighbours, but not always: 2e23 is 1.9999999999999998E23.
package numeral

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// A Numeral is the number 0.digits × 10^point. Its digits do not start with 0, and there are none for zero.
type Numeral struct {
	Digits string
	Point  int
}

// Text is toString. The size is 64 for a Double and 32 for a Float.
func Text(x float64, size int) string {
	switch {
	case math.IsNaN(x):
		return "NaN"
	case math.Signbit(x):
		return "-" + Text(-x, size)
	case math.IsInf(x, 0):
		return "Infinity"
	}
	n := Of(x, size)
	if x != 0 && (n.Point < -2 || n.Point > 7) {
		return Numeral{n.Digits, 1}.Plain(1) + "E" + strconv.Itoa(n.Point-1)
	}
	return n.Plain(1)
}

// Plain writes the number without an exponent, and with at least so many decimals.
func (n Numeral) Plain(decimals int) string {
	digits := strings.Repeat("0", max(1-n.Point, 0)) + n.Digits
	whole := max(n.Point, 1)
	digits += strings.Repeat("0", max(whole+decimals-len(digits), 0))
	if len(digits) == whole {
		return digits
	}
	return digits[:whole] + "." + digits[whole:]
}

// Rounded keeps so many digits, and rounds a half up.
func (n Numeral) Rounded(kept int) Numeral {
	switch {
	case kept >= len(n.Digits):
		return n
	case kept >= 0 && n.Digits[kept] >= '5':
		return Numeral{n.Digits[:kept], n.Point}.next()
	case kept <= 0:
		return Numeral{}
	}
	return Numeral{n.Digits[:kept], n.Point}
}

// next adds one to the last digit.
func (n Numeral) next() Numeral {
	head := strings.TrimRight(n.Digits, "9")
	if head == "" {
		return Numeral{"1", n.Point + 1}
	}
	return Numeral{head[:len(head)-1] + string(head[len(head)-1]+1), n.Point}
}

// Of gives the digits of a finite number that is not negative.
func Of(x float64, size int) Numeral {
	if x == 0 {
		return Numeral{}
	}
	precision, leastExponent, safeDigits := 53, -1074, 15
	if size == 32 {
		precision, leastExponent, safeDigits = 24, -149, 6
	}
	_, exponent := math.Frexp(x)
	unit := max(exponent-precision, leastExponent) // of the last bit
	if x == math.Trunc(x) && exponent <= 63 {
		// A whole number is written out, less the digits that a quarter of its last bit would cover.
		digits := strconv.FormatInt(int64(x), 10)
		noise := len(strconv.Itoa(1<<max(unit-2, 0))) - 1
		n := Numeral{digits, len(digits)}.Rounded(len(digits) - noise)
		return Numeral{strings.TrimRight(n.Digits, "0"), n.Point}
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, size), "e")
	digits := strings.Replace(mantissa, ".", "", 1)
	if point, _ := strconv.Atoi(power); len(digits) <= safeDigits && point > -8 && point < safeDigits {
		return Numeral{digits, point + 1}
	}
	return developed(uint64(math.Ldexp(x, -unit)), unit)
}

// developed takes digits off mantissa × 2^unit until what is left is less than half of its last bit.
func developed(mantissa uint64, unit int) Numeral {
	// All is counted in quarters of the last bit. Below a power of two the gap is half as wide, and Java takes it so on both sides.
	rest, margin, one := new(big.Int).Lsh(new(big.Int).SetUint64(mantissa), 2), big.NewInt(2), big.NewInt(1)
	if bits.OnesCount64(mantissa) == 1 {
		margin.SetInt64(1)
	}
	scale := func(by *big.Int, up bool) {
		if up {
			rest.Mul(rest, by)
			margin.Mul(margin, by)
		} else {
			one.Mul(one, by)
		}
	}
	point := int(math.Floor(math.Log10(float64(mantissa))+float64(unit)*math.Log10(2)+1e-9)) + 1
	scale(new(big.Int).Lsh(big.NewInt(1), uint(max(unit-2, 2-unit))), unit > 2)
	scale(PowerOfTen(max(point, -point)), point < 0)
	var digits []byte
	var low, high bool
	for digit, sum := new(big.Int), new(big.Int); !low && !high; {
		scale(big.NewInt(10), true)
		digit.QuoRem(rest, one, rest)
		low, high = rest.Cmp(margin) < 0, sum.Add(rest, margin).Cmp(one) > 0
		if len(digits) == 0 && digit.Sign() == 0 && !high {
			point--
		} else {
			digits = append(digits, '0'+byte(digit.Int64()))
		}
		if len(digits) < 2 && (point < -2 || point > 8) {
			low, high = false, false // one with an exponent has two digits at least
		}
	}
	n := Numeral{string(digits), point}
	if side := rest.Lsh(rest, 1).Cmp(one); high && (!low || side > 0 || side == 0 && digits[len(digits)-1]%2 == 1) {
		n = n.next()
	}
	trimmed := strings.TrimLeft(n.Digits, "0")
	return Numeral{strings.TrimRight(trimmed, "0"), n.Point - len(n.Digits) + len(trimmed)}
}

func PowerOfTen(exponent int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
}
