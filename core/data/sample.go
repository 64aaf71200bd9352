package data

import "math"

// A Sampler says, for each row of a partition in turn, how many times it is drawn.
type Sampler func(p Part) func(row Row) int

// Pipe gives the rows that are drawn.
func (s Sampler) Pipe(p Part, rows Rows) Rows {
	times := s(p)
	return Expanded(rows, func(row Row) Rows {
		return func(yield func(Row) bool) {
			for n := times(row); n > 0 && yield(row); n-- {
				p.Spend(rowSteps)
			}
		}
	})
}

// A Draw is the arguments of sample.
type Draw struct {
	WithReplacement bool
	Fraction        float64
	// ByKey, if set, gives each row's fraction.
	ByKey func(p Part, row Row) float64
	Seed  int64
	// EachRow is set for a DataFrame, which never draws the gaps between rows.
	EachRow bool
}

func once(drawn bool) int {
	if drawn {
		return 1
	}
	return 0
}

// maxGapFraction is the fraction up to which the JVM draws the gaps between rows, and not each row.
const maxGapFraction = 0.4

// JVM is the sampler of Scala's sample, for an RDD of so many partitions.
func (d Draw) JVM(partitions int) Sampler {
	seeds, seeder := make([]int64, partitions), NewJavaRandom(d.Seed)
	for i := range seeds {
		seeds[i] = seeder.Long()
	}
	return func(p Part) func(Row) int {
		random := NewXORShift(seeds[p.Index])
		switch f := d.Fraction; {
		case f <= 0 || f >= 1 && !d.WithReplacement:
			return func(Row) int { return once(f > 0) }
		case (f > maxGapFraction || d.EachRow) && d.WithReplacement:
			well := newWell(seeds[p.Index])
			return func(Row) int { return well.poisson(p, f) }
		case f > maxGapFraction:
			return func(Row) int { return once(random.Float() <= f) }
		case d.WithReplacement:
			return betweenGaps(random, -f, func() int { return poissonFromOne(random, math.Exp(-f)) })
		default:
			return betweenGaps(random, math.Log1p(-f), func() int { return 1 })
		}
	}
}

// betweenGaps skips a geometric number of rows after each that it draws. logMiss is the logarithm of a row's chance to be skipped.
func betweenGaps(random *JavaRandom, logMiss float64, times func() int) func(Row) int {
	gap := func() int { return int(min(math.Log(max(random.Float(), 5e-11))/logMiss, math.MaxInt32)) }
	left := gap()
	return func(Row) int {
		if left > 0 {
			left--
			return 0
		}
		n := times()
		left = gap()
		return n
	}
}

// poissonFromOne draws from a Poisson distribution whose chance of zero is given, on condition that it is not zero.
func poissonFromOne(random *JavaRandom, ofZero float64) int {
	n, product := 1, ofZero+float64((1-ofZero)*random.Float())
	for product *= random.Float(); product > ofZero; product *= random.Float() {
		n++
	}
	return n
}

// Python is the sampler of PySpark's sample and sampleByKey.
func (d Draw) Python(p Part) func(Row) int {
	random := pythonRandom(d.Seed, p.Index)
	return func(row Row) int {
		fraction := d.Fraction
		if d.ByKey != nil {
			fraction = d.ByKey(p, row)
		}
		if !d.WithReplacement {
			return once(random.Float() < fraction)
		}
		n := 0
		if fraction < 20 {
			for product := random.Float(); product > math.Exp(-fraction); product *= random.Float() {
				n++
			}
			return n
		}
		wait := func() float64 { return -math.Log(1-random.Float()) / fraction }
		for time := wait(); time < 1; time += wait() {
			p.Spend(1)
			n++
		}
		return n
	}
}

func pythonRandom(seed int64, partition int) *Twister {
	random := NewTwister(seed ^ int64(partition))
	for range 10 { // PySpark stirs it, since the seeds of neighbours are close
		random.Below(2)
	}
	return random
}

// A Share is one result of randomSplit: the rows whose draw falls between two bounds.
type Share struct {
	From, To float64
	Seed     int64
}

// JVM is the sampler of Scala's randomSplit.
func (s Share) JVM(p Part) func(Row) int { return s.of(NewXORShift(s.Seed + int64(p.Index)).Float) }

// Python is the sampler of PySpark's.
func (s Share) Python(p Part) func(Row) int { return s.of(pythonRandom(s.Seed, p.Index).Float) }

func (s Share) of(draw func() float64) func(Row) int {
	return func(Row) int {
		x := draw()
		return once(s.From <= x && x < s.To)
	}
}

// Dealing addresses a partition's rows to the partitions in turn, from a start that its index seeds.
func Dealing(partitions int) Pipe {
	return func(p Part, rows Rows) Rows {
		to := NewXORShift(int64(p.Index)).Below(partitions)
		return Changed(rows, func(row Row) Row {
			to++
			return Addressed{to, row}
		})
	}
}

// Delivered takes the addresses off rows.
func Delivered(_ Part, rows Rows) Rows {
	return Changed(rows, func(row Row) Row { return row.(Addressed).Row })
}
