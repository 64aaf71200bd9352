package functions

import (
	"math"
	"math/bits"
	"slices"

	"github.com/stagewalk/stagewalk/core/data/rounded"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// This file is the statistics that need all the values, or a sketch of them.

func sorted(items []value) []value {
	return slices.SortedStableFunc(slices.Values(items), types.Compare)
}

// fractions checks the second argument, which is one fraction or an array of them.
func fractions(t *typing) {
	if t.of(1).Kind == types.Array {
		t.need(element(t.of(1)).Numeric(), 1, "ARRAY<DOUBLE>")
		t.cast(1, types.ArrayOf(types.Of(types.Double), false))
		t.Type = types.ArrayOf(t.Type, false)
	} else {
		t.accept(1, "double")
	}
	atEach(t.constant(1), func(fraction value) value {
		t.need(fraction != nil && inexact(fraction) >= 0 && inexact(fraction) <= 1, 1, "0.0 … 1.0")
		return nil
	})
}

func atEach(fractions value, at func(fraction value) value) value {
	if several, ok := fractions.([]value); ok {
		return mapped(several, at)
	}
	return at(fractions)
}

func interpolated(items []value, fraction float64) value {
	if len(items) == 0 {
		return nil
	}
	at := float64(len(items)-1) * fraction
	below, above := inexact(items[int(at)]), inexact(items[int(math.Ceil(at))])
	return pick(below == above, below, product(math.Ceil(at)-at, below)+product(at-math.Floor(at), above))
}

func percentile(c *call, items []value) value {
	if c.constant(2) != int64(1) {
		return c.notModelled()
	} else if items = sorted(items); len(items) == 0 {
		return nil
	}
	return atEach(c.constant(1), func(fraction value) value { return interpolated(items, inexact(fraction)) })
}

// mode is not known where values tie, unless it is asked for the least of them.
func mode(c *call, items []value) (commonest value) {
	items = sorted(items)
	most, tied, run := 0, false, 0
	for i, item := range items {
		if run++; i > 0 && types.Compare(item, items[i-1]) != 0 {
			run = 1
		}
		if run > most {
			commonest, most, tied = item, run, false
		} else if run == most {
			tied = true
		}
	}
	if tied && (!c.has(1) || c.constant(1) != true) {
		return c.notModelled()
	}
	return commonest
}

// A HyperLogLog has registers of six bits, ten to a slot.
const registerBits, registersPerSlot = 6, 10

// indexBits is how many bits of a hash choose its register.
func indexBits(e *expr.Expr) int {
	relativeError := 0.05
	if len(e.Args) > 1 {
		if stated, ok := Fold(e.Args[1]); ok && stated != nil && inexact(stated) > 0 {
			relativeError = inexact(stated)
		}
	}
	return int(min(max(math.Ceil(2*math.Log2(1.106/relativeError)), 4), 14))
}

func relativeError(t *typing) {
	if len(t.Args) > 1 {
		t.need(inexact(t.constant(1)) > 0 && inexact(t.constant(1)) <= 0.39, 1, "0.0 … 0.39")
	}
}

func registerSlots(e *expr.Expr) int { return 1<<indexBits(e)/registersPerSlot + 1 }

func register(slot value, at int) int64 {
	return slot.(int64) >> (registerBits * at) & (1<<registerBits - 1)
}

var hyperLogLog = aggregate{
	buffer: func(e *expr.Expr) []types.Type {
		return slices.Repeat([]types.Type{types.Of(types.Long)}, registerSlots(e))
	},
	one: func(c *call) []value {
		if c.args[0] == nil {
			return nil
		}
		hash, p, buffer := xxHash(c.of(0), c.args[0]), indexBits(c.Expr), slices.Repeat([]value{int64(0)}, registerSlots(c.Expr))
		at := hash >> (64 - p)
		buffer[at/registersPerSlot] = int64(bits.LeadingZeros64(hash<<p|1<<(p-1))+1) << (registerBits * (at % registersPerSlot))
		return buffer
	},
	merge: func(_ *call, buffer, more []value) {
		for i, slot := range more {
			if slot != int64(0) {
				var merged int64
				for at := range registersPerSlot {
					merged |= max(register(buffer[i], at), register(slot, at)) << (registerBits * at)
				}
				buffer[i] = merged
			}
		}
	},
	result: estimateDistinct,
}

// estimateDistinct counts the empty registers while there are many, and takes a harmonic mean once all are well filled.
// Between the two, Spark corrects by a table of measurements, which is not modelled.
func estimateDistinct(c *call, buffer []value) value {
	if buffer[0] == nil {
		return int64(0)
	} else if c.has(1) && 1.106/math.Exp2(float64(indexBits(c.Expr))/2) > inexact(c.constant(1)) {
		return c.notModelled() // it has more registers than are kept here
	}
	m, empty, inverses := math.Exp2(float64(indexBits(c.Expr))), 0.0, 0.0
	for i := range int(m) {
		filled := register(buffer[i/registersPerSlot], i%registersPerSlot)
		empty, inverses = empty+float64(bit(filled == 0)), inverses+math.Exp2(-float64(filled))
	}
	// Spark's own bound lies a little above this one, whatever the number of registers.
	if linear := m * rounded.Log(m/empty); linear <= pick(m == 512, 400, 0.6*m) {
		return int64(math.Round(linear))
	} else if raw := 0.7213 / (1 + 1.079/m) * m * m / inverses; raw >= 5*m && m >= 128 {
		return int64(math.Round(raw))
	}
	return c.notModelled()
}
