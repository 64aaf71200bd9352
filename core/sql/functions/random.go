package functions

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func perPartition() []function {
	seeded := sig("int|bigint? -> double!")
	return []function{
		{"rand random", seeded, drawing((*data.JavaRandom).Float)},
		{"randn", seeded, drawing((*data.JavaRandom).Gaussian)},
		{"monotonically_increasing_id", sig("-> bigint"), strict(nextID)},
		{"spark_partition_id", sig("-> int"), strict(func(c *call) value { return int64(c.Index) })},
	}
}

func drawing(draw func(*data.JavaRandom) float64) withNulls {
	return func(c *call) value {
		if !c.has(0) {
			return c.unknown(vocab.Say("functions.random", vocab.Code(nameOf(c.Expr))))
		} else if c.kept == nil {
			seed, _ := c.args[0].(int64)
			c.kept = data.NewXORShift(seed + int64(c.Index))
		}
		return draw(c.kept.(*data.JavaRandom))
	}
}

// nextID has the partition above 33 bits that count its rows.
func nextID(c *call) value {
	count, _ := c.kept.(int64)
	c.kept = count + 1
	return int64(c.Index)<<33 + count
}
