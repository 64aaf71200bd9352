// Package rounded computes logarithms, powers and angles to the nearest float.
//
// Go's own are often off in the last digit, and differ between processors. The C library
// behind Python gives the nearest float for all but about one argument in a thousand.
package rounded

import "math"

var (
	ln2    = wide{math.Ln2, 2.3190468138462996e-17}
	halfPi = wide{math.Pi / 2, 6.123233995736766e-17}
)

// negligible is the size, relative to a sum, of a term that ends a series.
const negligible = 0x1p-90

// ordinary reports whether x is a normal float with room to spare. Go's result serves for the others.
func ordinary(x float64) bool { return math.Abs(x) > 0x1p-960 && math.Abs(x) < 0x1p1020 }

func exp(x wide) wide {
	twos := math.Round(x.high / math.Ln2)
	x = x.minus(ln2.times(of(twos)))
	total, term := of(1), of(1)
	for n := 1.0; math.Abs(term.high) > negligible; n++ {
		term = term.times(x).over(of(n))
		total = total.plus(term)
	}
	return total.scaled(int(twos))
}

// log sums the series of 2·artanh((x−1)/(x+1)).
func log(x float64) wide {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = 2*fraction, twos-1
	}
	power := of(fraction - 1).over(sum(fraction, 1))
	total, square := power, power.times(power)
	for n := 3.0; math.Abs(power.high) > negligible*math.Abs(total.high); n += 2 {
		power = power.times(square)
		total = total.plus(power.over(of(n)))
	}
	return total.plus(total).plus(ln2.times(of(float64(twos))))
}

// Exp is e to the power of x.
func Exp(x float64) float64 {
	if near := math.Exp(x); !ordinary(near) {
		return near
	}
	return exp(of(x)).high
}

// Log is the natural logarithm.
func Log(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 0) {
		return math.Log(x)
	}
	return log(x).high
}

// Log2 is the logarithm to base 2.
func Log2(x float64) float64 {
	if !(x > 0) || math.IsInf(x, 0) {
		return math.Log(x)
	}
	return log(x).over(ln2).high
}

// Pow is x to the power of y.
func Pow(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	near := math.Pow(x, y)
	if !ordinary(near) || y == 0 || y == 0.5 || math.Abs(x) == 1 {
		return near
	}
	return math.Copysign(exp(log(math.Abs(x)).times(of(y))).high, near)
}

// Norm is the length of a vector.
func Norm(parts []float64) float64 {
	largest := 0.0
	for _, x := range parts {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	_, scale := math.Frexp(largest)
	var total wide
	for _, x := range parts {
		x = math.Ldexp(x, -scale)
		total = total.plus(product(x, x))
	}
	return math.Ldexp(total.sqrt().high, scale)
}

// MaxAngle is the largest argument for which Sin, Cos and Tan are right.
const MaxAngle = 1e8

func sinCos(angle float64) (sin, cos wide) {
	quarters := math.Round(angle / halfPi.high)
	x := of(angle).minus(product(quarters, halfPi.high)).minus(product(quarters, halfPi.low))
	sin, cos = x, of(1)
	for n, term := 2.0, x; math.Abs(term.high) > negligible*math.Abs(x.high); n += 2 {
		term = term.times(x).over(of(-n))
		cos = cos.plus(term)
		term = term.times(x).over(of(n + 1))
		sin = sin.plus(term)
	}
	for range int64(quarters) & 3 {
		sin, cos = cos, sin.neg()
	}
	return sin, cos
}

// Sin is the sine.
func Sin(x float64) float64 {
	if !ordinary(x) {
		return math.Sin(x)
	}
	sin, _ := sinCos(x)
	return sin.high
}

// Cos is the cosine.
func Cos(x float64) float64 {
	if !ordinary(x) {
		return math.Cos(x)
	}
	_, cos := sinCos(x)
	return cos.high
}

// Tan is the tangent.
func Tan(x float64) float64 {
	if !ordinary(x) {
		return math.Tan(x)
	}
	sin, cos := sinCos(x)
	return sin.over(cos).high
}

// angle improves Go's arctangent by one step of Newton's method.
func angle(y, x wide) float64 {
	near := math.Atan2(y.high, x.high)
	if !ordinary(near) || !ordinary(x.high) || !ordinary(y.high) {
		return near
	}
	sin, cos := sinCos(near)
	return near + y.times(cos).minus(x.times(sin)).over(x.times(cos).plus(y.times(sin))).high
}

func otherSide(x float64) wide { return sum(1, -x).times(sum(1, x)).sqrt() }

// Atan2 is the angle of the point (x, y).
func Atan2(y, x float64) float64 { return angle(of(y), of(x)) }

// Atan is the arctangent.
func Atan(x float64) float64 { return Atan2(x, 1) }

// Asin is the arcsine.
func Asin(x float64) float64 { return angle(of(x), otherSide(x)) }

// Acos is the arccosine.
func Acos(x float64) float64 { return angle(otherSide(x), of(x)) }

// Log10 is the logarithm to base 10.
func Log10(x float64) float64 {
	if !ordinary(x) || x < 0 {
		return math.Log10(x)
	}
	return log(x).over(log(10)).high
}
