package spark

import (
	"cmp"
	"math"
	"strconv"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// seed reads the seed of a draw. It gives up if that is not known.
func (c *call) seed() int64 {
	if arg, given := c.arg("seed"); given {
		return c.host.rows.Whole(arg.Value)
	}
	return c.Unseeded(c.NameSpan)
}

// draw reads the arguments of sample and sampleByKey. It gives up if they are not known.
func (c *call) draw() data.Draw {
	l := c.host.language
	d := data.Draw{WithReplacement: l.Holds(c.args["withReplacement"].Value), Seed: c.seed()}
	if fractions, byKey := c.args["fractions"]; byKey {
		d.ByKey = func(p data.Part, row data.Row) float64 {
			return l.Float(l.dialect.Index(fractions.Span, fractions.Value, p.Field(row, 0)))
		}
		return d
	}
	const slack = 1e-6 // Scala forgives rounding
	d.Fraction = l.Float(c.args["fraction"].Value)
	shown := l.Text(value.Float(d.Fraction))
	switch problem := vocab.Say("operators.badFraction", vocab.Code(shown)); {
	case c.host.python && !(d.Fraction >= 0):
		c.refuse(problem, "ValueError", "Fraction must be nonnegative.")
	case !(d.Fraction >= 0):
		c.refuse(problem, "IllegalArgumentException", "requirement failed: Fraction must be nonnegative, but got "+shown)
	case !c.host.python && !d.WithReplacement && d.Fraction > 1+slack:
		c.refuse(problem, "IllegalArgumentException", "requirement failed: Sampling fraction ("+shown+") must be on interval [0, 1]")
	}
	return d
}

func pythonSample(c *call) data.Pipe {
	return c.ifKnown(func() data.Pipe { return data.Sampler(c.draw().Python).Pipe })
}

func scalaSample(c *call) *rdd.RDD {
	return c.self.jvm.Sample(c.ifKnown(func() data.Pipe { return c.draw().JVM(c.self.jvm.NumPartitions).Pipe }))
}

func scalaSampleByKey(c *call) *rdd.RDD {
	return c.self.jvm.MapValues(c.Name).OrderSensitive().Does(c.ifKnown(func() data.Pipe { return data.Sampler(c.draw().JVMByKey).Pipe }))
}

// sampleByKeyExact surveys the draws with a job. With replacement it first counts each key's rows with another.
func sampleByKeyExact(c *call) *rdd.RDD {
	var draw data.Draw
	var counts data.Partition
	driver, sizes := data.Part{Language: c.host.rows}, &data.Table{}
	if c.flag("withReplacement") {
		counts = c.self.jvm.CountByKey()
	}
	survey := c.ifKnown(func() data.Pipe {
		if draw = c.draw(); counts.Gap != nil {
			return data.Unknowable(counts.Gap)
		}
		for _, pair := range counts.Rows {
			i := sizes.Slot(driver, driver.Field(pair, 0))
			sizes.Values[i] = driver.Field(pair, 1)
		}
		return draw.Surveying(sizes)
	})
	strata := c.self.jvm.Map("mapPartitionsWithIndex").Does(survey).Collect(rdd.ForCounting, data.Unchanged)
	return c.self.jvm.MapValues(c.Name).OrderSensitive().Does(c.ifKnown(func() data.Pipe {
		if strata.Gap != nil {
			return data.Unknowable(strata.Gap)
		}
		return draw.Exactly(driver, strata.Rows).Pipe
	}))
}

func randomSplit(c *call) value.Value {
	weights := c.items(c.args["weights"])
	var shares []data.Share
	gap := c.Certainly(func() {
		var total, from float64
		for _, weight := range weights {
			total += c.host.language.Float(weight)
		}
		seed := c.seed()
		for _, weight := range weights {
			to := from + c.host.language.Float(weight)/total
			shares, from = append(shares, data.Share{From: from, To: to, Seed: seed}), to
		}
	})
	parts := make([]value.Value, len(weights))
	for i := range parts {
		var part *dataset
		switch {
		case gap != nil:
			part = c.pipe(true, data.Unknowable(gap))
		case c.host.python:
			part = c.pipe(true, data.Sampler(shares[i].Python).Pipe)
		default:
			part = c.pipe(true, data.Sampler(shares[i].JVM).Pipe)
		}
		if parts[i] = part; !c.host.python { // the JVM cannot see that a Python function samples
			part.jvm.OrderSensitive()
		}
	}
	return c.host.rows.Array(parts)
}

// A sampleTaker is what differs between the languages in takeSample.
type sampleTaker struct {
	// fraction is enough to make it very likely that a sample has the rows that are wanted.
	fraction func(wanted, rows float64, withReplacement bool) float64
	// nextSeed gives the seed of each try, and shuffle mixes the last.
	nextSeed func(try int) int64
	shuffle  func(rows []data.Row)
	sample   func(data.Draw) data.Partition
}

func scalaSampleTaker(c *call, seed int64) sampleTaker {
	random := data.NewJavaRandom(seed)
	return sampleTaker{
		fraction: func(wanted, rows float64, withReplacement bool) float64 {
			if !withReplacement {
				return data.EnoughOf(wanted/rows, rows, 1e-4)
			}
			return (wanted + data.PoissonMargin(wanted)) / rows
		},
		nextSeed: func(int) int64 { return int64(random.Bits(32)) },
		shuffle: func(rows []data.Row) {
			for i := len(rows) - 1; i > 0; i-- {
				j := random.Below(i + 1)
				rows[i], rows[j] = rows[j], rows[i]
			}
		},
		sample: func(d data.Draw) data.Partition {
			return c.self.jvm.Sample(d.JVM(c.self.jvm.NumPartitions).Pipe).Collect(rdd.ForAction, data.Copies)
		},
	}
}

func pythonSampleTaker(c *call, seed int64) sampleTaker {
	random := data.NewTwister(seed)
	return sampleTaker{
		fraction: func(wanted, rows float64, withReplacement bool) float64 {
			deviations := 5.0
			if !withReplacement {
				return data.EnoughOf(wanted/rows, rows, 5e-5)
			} else if wanted < 12 {
				deviations = 9
			}
			return wanted/rows + float64(deviations*math.Sqrt(wanted/rows/rows))
		},
		nextSeed: func(try int) int64 {
			if try == 0 {
				return seed
			}
			return int64(random.Below(1 << 63))
		},
		shuffle: random.Shuffle,
		sample:  func(d data.Draw) data.Partition { return c.self.py.Pipe(true, data.Sampler(d.Python).Pipe).Collect() },
	}
}

// checkSampleSize leaves ten standard deviations of room below the language's largest size, as Spark does.
func (c *call) checkSampleSize() {
	asked, _ := value.Whole(c.args["num"].Value)
	class, largest := "IllegalArgumentException", int64(math.MaxInt32)
	if c.host.python {
		class, largest = "ValueError", math.MaxInt64
	}
	switch most := largest - int64(10*math.Sqrt(float64(largest))); {
	case asked < 0:
		c.refuse(vocab.Say("operators.negativeSample"), class,
			pick(c.host.python, "Sample size cannot be negative.", "requirement failed: Negative number of elements requested"))
	case asked > most:
		c.refuse(vocab.Say("operators.hugeSample"), class, pick(c.host.python, "Sample size cannot be greater than "+strconv.FormatInt(most, 10)+".",
			"requirement failed: Cannot support a sample size > Int.MaxValue - 10.0 * math.sqrt(Int.MaxValue)"))
	}
}

// takeSample counts the rows, and then samples until it has enough.
func takeSample(taker func(c *call, seed int64) sampleTaker) builder {
	return func(c *call) value.Value {
		num := c.wanted()
		c.checkSampleSize()
		if num <= 0 || c.host.python && c.self.py.Partitions() == 0 {
			return c.host.rows.Array(nil)
		}
		sizes := c.self.gather(rdd.ForCounting, data.Size)
		count, draw := data.Total(sizes), data.Draw{}
		if sizes.Gap == nil && count == 0 {
			return c.host.rows.Array(nil)
		}
		gap := cmp.Or(sizes.Gap, c.Certainly(func() {
			c.host.rows.Whole(c.args["num"].Value)
			draw = data.Draw{WithReplacement: c.host.rows.Holds(c.args["withReplacement"].Value), Seed: c.seed()}
		}))
		t := taker(c, draw.Seed)
		var sample data.Partition
		if gap == nil && !draw.WithReplacement && int64(num) >= count || gap != nil && c.samplesEverything(num) {
			sample = c.self.collect()
		} else {
			draw.Fraction = t.fraction(float64(num), float64(max(count, 1)), draw.WithReplacement)
			for try := 0; try == 0 || gap == nil && sample.Gap == nil && len(sample.Rows) < num; try++ {
				draw.Seed = t.nextSeed(try)
				sample = t.sample(draw)
			}
		}
		if gap = cmp.Or(gap, sample.Gap); gap != nil {
			return &value.Unknown{Length: num, Why: gap}
		}
		t.shuffle(sample.Rows)
		return c.host.rows.Array(sample.Rows[:min(num, len(sample.Rows))])
	}
}
