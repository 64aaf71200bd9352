package rounded

import "math"

// A wide number is the sum of two floats, of which the second is too small to change the first. It has about 104 bits.
type wide struct{ high, low float64 }

func of(x float64) wide { return wide{high: x} }

// sum and product lose nothing.
func sum(a, b float64) wide {
	s := a + b
	part := s - a
	return wide{s, (a - (s - part)) + (b - part)}
}

func product(a, b float64) wide {
	p := float64(a * b)
	return wide{p, math.FMA(a, b, -p)}
}

func (a wide) neg() wide         { return wide{-a.high, -a.low} }
func (a wide) minus(b wide) wide { return a.plus(b.neg()) }
func (a wide) scaled(by int) wide {
	return wide{math.Ldexp(a.high, by), math.Ldexp(a.low, by)}
}

func (a wide) plus(b wide) wide {
	high, low := sum(a.high, b.high), sum(a.low, b.low)
	high = sum(high.high, high.low+low.high)
	return sum(high.high, high.low+low.low)
}

func (a wide) times(b wide) wide {
	p := product(a.high, b.high)
	return sum(p.high, p.low+float64(a.high*b.low)+float64(a.low*b.high))
}

func (a wide) over(b wide) wide {
	first := a.high / b.high
	return sum(first, a.minus(b.times(of(first))).high/b.high)
}

func (a wide) sqrt() wide {
	if a.high == 0 {
		return a
	}
	root := math.Sqrt(a.high)
	return sum(root, a.minus(product(root, root)).high/(2*root))
}
