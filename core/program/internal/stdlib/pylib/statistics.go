package pylib

import (
	"math/big"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// statistic makes a function of known data, which throws a complaint if there are fewer items than least.
func statistic(least int, complaint string, run func(c *call, data []Value) Value) *function {
	return plain("data", func(c *call) Value {
		data, known := c.items(c.args[0])
		if !known || anyUnknown(data...) {
			return nil
		} else if len(data) < least {
			return c.raise("StatisticsError", "%s", complaint)
		}
		return run(c, data)
	})
}

// costOfRatio is the price of adding two fractions.
const costOfRatio = 8

// moments are the exact sum of data and of its squares. They are nil unless all are finite ints or floats.
func (c *call) moments(data []Value) (sum, squares *big.Rat) {
	sum, squares = new(big.Rat), new(big.Rat)
	for _, item := range data {
		c.spend(costOfRatio)
		x := ratioOf(item)
		if x == nil || !isNumber(item) {
			return nil, nil
		}
		sum.Add(sum, x)
		squares.Add(squares, x.Mul(x, x))
	}
	return sum, squares
}

// asDataIs gives an int where it can, if all the data are ints.
func asDataIs(x *big.Rat, data []Value) Value {
	if x.IsInt() && !slices.ContainsFunc(data, func(item Value) bool { return !isInteger(item) }) {
		return whole(x.Num())
	}
	nearest, _ := x.Float64()
	return Float(nearest)
}

func mean(c *call, data []Value) Value {
	if sum, _ := c.moments(data); sum != nil {
		return asDataIs(sum.Quo(sum, big.NewRat(int64(len(data)), 1)), data)
	}
	return nil
}

// spreading makes a variance, or its root. That of a sample has one degree of freedom less.
func spreading(name string, fewer int, root bool) *function {
	complaint := name + " requires at least " + either(fewer == 0, "one data point", "two data points")
	return statistic(1+fewer, complaint, func(c *call, data []Value) Value {
		sum, variance := c.moments(data)
		if sum == nil {
			return nil
		}
		variance.Sub(variance, sum.Quo(sum.Mul(sum, sum), big.NewRat(int64(len(data)), 1)))
		if variance.Quo(variance, big.NewRat(int64(len(data)-fewer), 1)); !root {
			return asDataIs(variance, data)
		}
		const enoughBits = 256
		exact := new(big.Float).SetPrec(enoughBits).SetRat(variance)
		nearest, _ := exact.Sqrt(exact).Float64()
		return Float(nearest)
	})
}

func middle(pick func(c *call, low, high Value) Value) *function {
	return statistic(1, "no median for empty data", func(c *call, data []Value) Value {
		sorted, known := c.SortBy(data, data, false)
		if half := len(data) / 2; known && len(data)%2 == 1 {
			return sorted[half]
		} else if known {
			return pick(c, sorted[half-1], sorted[half])
		}
		return nil
	})
}

func modes(c *call, data []Value) Value {
	counter := c.newDict("Counter")
	for _, item := range data {
		c.Put(counter, item, c.countOf(counter, item).(Int)+1)
	}
	if counter.Lost != nil {
		return &Unknown{}
	}
	var commonest []Value
	most := Int(0)
	for i, count := range counter.Values {
		if count.(Int) > most {
			most, commonest = count.(Int), nil
		}
		if count == most {
			commonest = append(commonest, counter.Keys[i])
		}
	}
	return c.list(commonest)
}

var statisticsModule = table{
	"mean": statistic(1, "mean requires at least one data point", mean),
	"fmean": statistic(1, "fmean requires at least one data point", func(c *call, data []Value) Value {
		return c.Binary(c.at, "/", stdlib.OrUnknown(exactSum(c.floats(value.NewList(data...)))), Int(len(data)))
	}),
	"variance": spreading("variance", 1, false), "pvariance": spreading("pvariance", 0, false),
	"stdev": spreading("stdev", 1, true), "pstdev": spreading("pstdev", 0, true),
	"median": middle(func(c *call, low, high Value) Value {
		return c.Binary(c.at, "/", c.Binary(c.at, "+", low, high), Int(2))
	}),
	"median_low":  middle(func(_ *call, low, _ Value) Value { return low }),
	"median_high": middle(func(_ *call, _, high Value) Value { return high }),
	"multimode":   statistic(0, "", modes),
	"mode":        statistic(1, "no mode for empty data", func(c *call, data []Value) Value { return c.Index(c.at, modes(c, data), Int(0)) }),
}
