package scalalib

import (
	"math"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A generator is a Random. Its state holds one draws once it has a seed, and until then nothing.
type generator struct{ state *Seq }

func (*generator) TypeName() string { return "Random" }
func (*generator) methods() table   { return generators }

func (g *generator) Copy(part func(Value) Value) Value { return &generator{part(g.state).(*Seq)} }

type draws struct{ data.JavaRandom }

func (draws) TypeName() string { return "Random" }

// newGenerator takes a seed, or nil.
func newGenerator(c call, seed Value) *generator {
	g := &generator{&Seq{Kind: value.Buffer, Born: c.machine.Now()}}
	if seed != nil {
		g.state.Items = []Value{draws{JavaRandom: *data.NewJavaRandom(wholeOf(seed))}}
	}
	return g
}

func (c call) sharedGenerator() *generator {
	if c.random == nil {
		c.random = &generator{&Seq{Kind: value.Buffer}}
	}
	return c.random
}

// drawing makes a method that takes numbers from the receiver.
func drawing(draw func(c call, r *draws) Value) function {
	return func(c call) Value {
		state := c.Self.(*generator).state
		if state.Lost != nil {
			return nil
		} else if len(state.Items) == 0 {
			return draw(c, &draws{JavaRandom: *data.NewXORShift(c.Unseeded(c.Span))})
		}
		r := state.Items[0].(draws)
		result := draw(c, &r)
		c.machine.Changing(state)
		state.Items[0] = r
		return result
	}
}

var generators = table{
	"setSeed": {"a", func(c call) Value {
		var seeded Value = &Unknown{}
		if fits('l', c.arg(0)) {
			seeded = newGenerator(c, c.arg(0)).state
		}
		c.Become(c.Self.(*generator).state, seeded)
		return Unit{}
	}},
	"nextInt": {"?a", drawing(func(c call, r *draws) Value {
		if !c.has(0) {
			return Int(r.Bits(32))
		}
		return c.below(r, c.arg(0), "bound must be positive")
	})},
	"nextLong": {"?a", drawing(func(c call, r *draws) Value {
		if !c.has(0) {
			return Long(r.Long())
		}
		return c.below(r, widened(c.arg(0), longRank), "n must be positive")
	})},
	"nextDouble":   {"", drawing(func(_ call, r *draws) Value { return Double(r.Float()) })},
	"nextFloat":    {"", drawing(func(_ call, r *draws) Value { return Float(r.Bits(24)) / (1 << 24) })},
	"nextBoolean":  {"", drawing(func(_ call, r *draws) Value { return Bool(r.Bits(1) != 0) })},
	"nextGaussian": {"", drawing(gaussian)},
	"between": {"aa", drawing(func(c call, r *draws) Value {
		width := c.arithmetic("-", c.arg(1), c.arg(0))
		if rankOf(width) == doubleRank && doubleOf(width) > 0 {
			return Double(float64(r.Float()*doubleOf(width)) + doubleOf(c.arg(0)))
		}
		return c.Binary(c.Span, "+", c.below(r, width, "requirement failed: Invalid bounds"), c.arg(0))
	})},
	"nextPrintableChar": {"", drawing(func(_ call, r *draws) Value { return Char(r.Below('~'-'!'+1) + '!') })},
	"alphanumeric": {"", func(c call) Value {
		const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
		next := drawing(func(_ call, r *draws) Value { return Char(letters[r.Below(len(letters))]) })
		c = c.snapshot()
		return c.lazily("LazyList", c.LazilyMapped(stdlib.Endless(0, 1), func(Value) Value { return stdlib.OrUnknown(next(c)) }).(*Stream).Run)
	}},
	"shuffle": {"a", drawing(func(c call, r *draws) Value {
		items, known := c.itemsOf(c.arg(0))
		if !known || value.IsUnknown(c.arg(0)) {
			c.loseDraws()
			return stdlib.SameLength(c.arg(0))
		}
		items = append([]Value(nil), items...)
		for n := len(items); n > 1; n-- {
			k := r.Below(n)
			items[n-1], items[k] = items[k], items[n-1]
		}
		return c.like(asSequence(c.arg(0)), items)
	})},
}

// loseDraws makes the later draws of a seeded generator unknown.
func (c call) loseDraws() {
	if state := c.Self.(*generator).state; len(state.Items) > 0 {
		c.Lose(state)
	}
}

// below draws a number less than a bound, and of its type.
func (c call) below(r *draws, bound Value, complaint string) Value {
	if !fits('l', bound) {
		c.loseDraws()
		return &Unknown{Type: Type{Name: "Int"}}
	}
	n, offset := wholeOf(bound), int64(0)
	if n <= 0 {
		c.throw("IllegalArgumentException", complaint)
	}
	// A bound past an Int is halved until it fits, and a toss decides which half is kept.
	for ; n >= math.MaxInt32 && rankOf(bound) == longRank; n /= 2 {
		if r.Below(2) == 0 {
			offset += n - n/2
		}
	}
	return converted(Long(offset+int64(r.Below(int(n)))), max(rankOf(bound), intRank))
}

func gaussian(_ call, r *draws) Value { return Double(r.Gaussian()) }
