package functions

import (
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

func statistics() []function {
	ofOne, ofTwo := sig("double -> double?"), sig("double, double -> double?")
	return []function{
		{"variance var_samp", ofOne, centralMoments(2, func(m sums) value { return perRow(m[2], m[0]-1) })},
		{"var_pop", ofOne, centralMoments(2, func(m sums) value { return perRow(m[2], m[0]) })},
		{"stddev stddev_samp std", ofOne, centralMoments(2, func(m sums) value { return root(perRow(m[2], m[0]-1)) })},
		{"stddev_pop", ofOne, centralMoments(2, func(m sums) value { return root(perRow(m[2], m[0])) })},
		{"skewness", ofOne, centralMoments(3, func(m sums) value { return perRow(math.Sqrt(m[0])*m[3], math.Sqrt(m[2]*m[2]*m[2])) })},
		{"kurtosis", ofOne, centralMoments(4, func(m sums) value { return pick[value](m[2] == 0, nil, m[0]*m[4]/(m[2]*m[2])-3) })},
		{"covar_samp", ofTwo, comoments(4, func(_ *call, m sums) value { return perRow(m[3], m[0]-1) })},
		{"covar_pop", ofTwo, comoments(4, func(_ *call, m sums) value { return perRow(m[3], m[0]) })},
		{"corr", ofTwo, comoments(6, correlation)},
		{"median", sig("numeric -> double?"), collecting(func(_ *call, items []value) value { return interpolated(sorted(items), 0.5) })},
		{"percentile", sig("numeric, any, bigint=1 -> double?", fractions), collecting(percentile)},
		{"percentile_approx approx_percentile", sig("numeric|date|timestamp, any, int=10000 -> same?", fractions, positiveAccuracy), approximatePercentile},
		{"mode", sig("any, boolean? -> same?"), collecting(mode)},
		{"approx_count_distinct", sig("any, double? -> bigint!", relativeError), hyperLogLog},
	}
}

// sums are the slots of a buffer. The first counts its rows.
type sums [6]float64

func perRow(total, rows float64) value { return pick[value](rows == 0, nil, total/rows) }

func root(v value) value {
	if v == nil {
		return nil
	}
	return math.Sqrt(v.(float64))
}

// streaming keeps so many sums. Its formulas are written in Spark's order, since that decides the last digit.
func streaming(size int, add, merge func(a, b sums) sums, result func(*call, sums) value) aggregate {
	unpacked := func(buffer []value) (s sums) {
		copy(s[:], mapped(buffer, inexact))
		return s
	}
	by := func(formula func(a, b sums) sums) func(*call, []value, []value) {
		return func(_ *call, buffer, more []value) {
			for i, x := range formula(unpacked(buffer), unpacked(more)) {
				if i < size {
					buffer[i] = x
				}
			}
		}
	}
	return aggregate{
		buffer: slots(slices.Repeat([]types.Kind{types.Double}, size)...),
		one: func(c *call) []value {
			return pick(slices.ContainsFunc(c.args, isNull), nil, append([]value{1.0}, c.args...))
		},
		zero:  slices.Repeat([]value{0.0}, size),
		add:   by(add),
		merge: by(merge),
		result: func(c *call, buffer []value) value {
			if buffer[0] == nil {
				return nil
			}
			return result(c, unpacked(buffer))
		},
	}
}

// product keeps a processor from fusing a multiplication with the addition after it, which rounds otherwise.
func product(factors ...float64) float64 {
	total := 1.0
	for _, factor := range factors {
		total = float64(total * factor)
	}
	return total
}

// centralMoments keeps the count, the mean, and the sums of the powers of the distances from it, up to an order.
func centralMoments(order int, result func(sums) value) aggregate {
	add := func(a, row sums) sums {
		n, d := a[0]+1, row[1]-a[1]
		each := d / n
		m2 := a[2] + product(d, d-each)
		m3 := a[3] - product(3, each, m2) + product(d, product(d, d)-product(each, each))
		m4 := a[4] - product(4, each, m3) - product(6, each*each, m2) + product(d, product(d, d*d)-product(each, each*each))
		return sums{n, a[1] + each, m2, m3, m4}
	}
	merge := func(a, b sums) sums {
		p, q, d := a[0], b[0], b[1]-a[1]
		each := d / (p + q)
		return sums{
			p + q, a[1] + product(each, q), a[2] + b[2] + product(d, each, p, q),
			a[3] + b[3] + product(each, each, d, p, q, p-q) + product(3, each, product(p, b[2])-product(q, a[2])),
			a[4] + b[4] + product(each, each, each, d, p, q, p*p-p*q+q*q) + product(6, each, each, product(p, p, b[2])+product(q, q, a[2])) +
				product(4, each, product(p, b[3])-product(q, a[3])),
		}
	}
	return streaming(order+1, add, merge, func(_ *call, m sums) value { return result(m) })
}

// comoments keeps the count, the means of x and y, and the sums of the distances' products: x by y, x by x and y by y.
func comoments(size int, result func(*call, sums) value) aggregate {
	add := func(a, row sums) sums {
		n, dx, dy := a[0]+1, row[1]-a[1], row[2]-a[2]
		x, y := a[1]+dx/n, a[2]+dy/n
		return sums{n, x, y, a[3] + product(dx, row[2]-y), a[4] + product(dx, row[1]-x), a[5] + product(dy, row[2]-y)}
	}
	merge := func(a, b sums) sums {
		p, q, dx, dy := a[0], b[0], b[1]-a[1], b[2]-a[2]
		n := p + q
		return sums{
			n, a[1] + product(dx/n, q), a[2] + product(dy/n, q),
			a[3] + b[3] + product(dx, dy/n, p, q), a[4] + b[4] + product(dx, dx/n, p, q), a[5] + b[5] + product(dy, dy/n, p, q),
		}
	}
	return streaming(size, add, merge, result)
}

func correlation(c *call, m sums) value {
	if m[0] == 1 {
		return nil
	}
	return c.combine('/', m[3], math.Sqrt(m[4]*m[5]), c.Type)
}
