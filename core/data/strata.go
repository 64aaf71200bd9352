package data

import (
	"math"
	"slices"
)

// This file is how the JVM samples by key. For an exact size, a first pass accepts the rows whose draw is
// low enough and puts the doubtful ones on a waiting list. A second pass repeats the draws, and cuts that list.

// A keyedRandom is the generators of one partition: a uniform one, and another for each mean of a Poisson distribution.
type keyedRandom struct {
	Part
	seed    int64
	uniform *JavaRandom
	wells   map[float64]*well
}

func (d Draw) keyedRandom(p Part) *keyedRandom {
	seed := d.Seed + int64(p.Index)
	return &keyedRandom{p, seed, NewXORShift(seed), map[float64]*well{}}
}

func (r *keyedRandom) poisson(mean float64) int {
	if !(mean > 0) {
		r.Throw("NotStrictlyPositiveException", "mean (0)")
	}
	if r.wells[mean] == nil {
		r.Spend(wellWords)
		r.wells[mean] = newWell(r.seed)
	}
	return r.wells[mean].poisson(r.Part, mean)
}

// JVMByKey is the sampler of Scala's sampleByKey.
func (d Draw) JVMByKey(p Part) func(Row) int {
	random := d.keyedRandom(p)
	if d.WithReplacement {
		return func(row Row) int { return random.poisson(d.ByKey(p, row)) }
	}
	return func(row Row) int { return once(random.uniform.Float() < d.ByKey(p, row)) }
}

// A stratum is what the first pass found of one key.
type stratum struct {
	fraction       float64
	rows, accepted int64
	waiting        []float64
	// Without replacement a draw below accept is accepted, and one below wait waits. With it, they are the means of the copies that do.
	accept, wait float64
	// threshold is the draw below which a waiting row is taken.
	threshold float64
}

func (*stratum) TypeName() string { return "stratum" }

// exactRisk is the chance that the sample's size may be off.
const exactRisk = 5e-5

// EnoughOf is a fraction to sample that gives the wanted share of some rows, but for a risk.
func EnoughOf(share, rows, risk float64) float64 {
	gamma := -math.Log(risk) / rows
	return min(1, share+gamma+math.Sqrt(float64(gamma*gamma)+float64(2*gamma*share)))
}

// PoissonMargin is how far from its mean the JVM trusts a Poisson draw to fall.
func PoissonMargin(mean float64) float64 {
	deviations := 6.0
	if mean < 6 {
		deviations = 12
	} else if mean < 16 {
		deviations = 9
	}
	return deviations * math.Sqrt(mean)
}

// Surveying is the first pass. It gives each key with its stratum. With replacement it needs the rows of each key.
func (d Draw) Surveying(sizes *Table) Pipe {
	return func(p Part, rows Rows) Rows {
		var strata Table
		random := d.keyedRandom(p)
		for row := range rows {
			key := p.Field(row, 0)
			i := strata.Slot(p, key)
			if strata.Values[i] == nil {
				strata.Values[i] = &stratum{fraction: d.ByKey(p, row)}
			}
			if s := strata.Values[i].(*stratum); d.WithReplacement {
				s.drawCopies(random, float64(p.Whole(sizes.Find(p, key))))
			} else {
				s.drawOnce(random)
			}
		}
		return strata.Pairs(p, func(_ Part, keys []Row) []int { return upto(len(keys)) })
	}
}

func (s *stratum) drawOnce(random *keyedRandom) {
	gamma := -math.Log(exactRisk) / float64(s.rows) * (2.0 / 3)
	s.accept = s.fraction + gamma - math.Sqrt(float64(gamma*gamma)+float64(3*gamma*s.fraction))
	s.wait = max(1e-10, EnoughOf(s.fraction, float64(s.rows), exactRisk))
	if x := random.uniform.Float(); x < s.accept {
		s.accepted++
	} else if x < s.wait {
		s.waiting = append(s.waiting, x)
	}
	s.rows++
}

func (s *stratum) drawCopies(random *keyedRandom, size float64) {
	wanted := math.Ceil(size * s.fraction)
	low, high := max(wanted-PoissonMargin(wanted), 1e-15), max(wanted+PoissonMargin(wanted), 1e-10)
	s.accept, s.wait = low/size, (high-low)/size
	s.accepted += int64(random.poisson(s.accept))
	for range random.poisson(s.wait) {
		s.waiting = append(s.waiting, random.uniform.Float())
	}
	s.rows++
}

// Exactly is the second pass, given what the first found in all partitions.
func (d Draw) Exactly(driver Part, surveyed []Row) Sampler {
	strata := combined(driver, Of(surveyed...), func(row Row) Row { return new(*row.(*stratum)) }, func(total, more Row) Row {
		s, other := total.(*stratum), more.(*stratum)
		s.rows, s.accepted, s.waiting = s.rows+other.rows, s.accepted+other.accepted, append(slices.Clip(s.waiting), other.waiting...)
		return s
	}, func(row Row) Row { return row.(*stratum).cut() })
	return func(p Part) func(Row) int {
		random := d.keyedRandom(p)
		return func(row Row) int {
			s, seen := strata.Find(p, p.Field(row, 0)).(*stratum)
			if !seen {
				p.Throw("NoSuchElementException", "key not found")
			} else if !d.WithReplacement {
				return once(random.uniform.Float() < s.threshold)
			}
			copies := random.poisson(s.accept)
			for range random.poisson(s.wait) {
				copies += once(random.uniform.Float() < s.threshold)
			}
			return copies
		}
	}
}

func (s *stratum) cut() *stratum {
	switch missing := int64(math.Ceil(float64(s.rows)*s.fraction)) - s.accepted; {
	case missing < 0:
		s.threshold = s.accept
	case missing >= int64(len(s.waiting)):
		s.threshold = s.wait
	default:
		s.threshold = slices.Sorted(slices.Values(s.waiting))[missing]
	}
	return s
}
