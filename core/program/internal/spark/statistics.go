package spark

import (
	"cmp"
	"math"
	"strconv"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A statCounter is Spark's running mean and variance. The order of its operations decides the last digits.
type statCounter struct {
	host            *Host
	count           int64
	mean, squares   float64
	greatest, least float64
}

func (s *statCounter) add(x float64) {
	delta := x - s.mean
	s.count++
	s.mean += delta / float64(s.count)
	s.squares += float64(delta * (x - s.mean))
	s.greatest, s.least = max(s.greatest, x), min(s.least, x)
}

func (s *statCounter) merge(other *statCounter) {
	if s.count == 0 || other.count == 0 {
		if s.count == 0 {
			*s = *other
		}
		return
	}
	n, more, delta := float64(s.count), float64(other.count), other.mean-s.mean
	switch {
	case more*10 < n:
		s.mean += delta * more / (n + more)
	case n*10 < more:
		s.mean = other.mean - delta*n/(n+more)
	default:
		s.mean = (float64(s.mean*n) + float64(other.mean*more)) / (n + more)
	}
	s.squares += other.squares + delta*delta*n*more/(n+more)
	s.count, s.greatest, s.least = s.count+other.count, max(s.greatest, other.greatest), min(s.least, other.least)
}

// variance divides by the count, less one for a sample's.
func (s *statCounter) variance(less int64) float64 {
	if s.count <= less {
		return math.NaN()
	}
	return s.squares / float64(s.count-less)
}

// figure is one of its results by name, or nil.
func (s *statCounter) figure(name string) value.Value {
	if name == "count" {
		return s.host.rows.Long(s.count)
	}
	x, known := map[string]float64{
		"mean": s.mean, "sum": float64(s.count) * s.mean, "max": s.greatest, "min": s.least,
		"variance": s.variance(0), "popVariance": s.variance(0), "sampleVariance": s.variance(1),
		"stdev": math.Sqrt(s.variance(0)), "popStdev": math.Sqrt(s.variance(0)), "sampleStdev": math.Sqrt(s.variance(1)),
	}[name]
	if !known {
		return nil
	}
	return value.Float(x)
}

func (*statCounter) TypeName() string  { return "StatCounter" }
func (*statCounter) Inert(string) bool { return true }

func (s *statCounter) Member(c *value.Call) value.Value {
	if figure := s.figure(c.Name); figure != nil {
		return returns(figure)
	} else if c.Name == "asDict" && s.host.python {
		return value.Method(s.asDict)
	}
	return &value.Unknown{}
}

// asDict gives a sample's spread unless it is told that it has a sample, as PySpark does.
func (s *statCounter) asDict(c *value.Call) value.Value {
	dict := s.host.language.make("dict")
	for _, name := range []string{"count", "mean", "sum", "min", "max", "stdev", "variance"} {
		figure := name
		if sampled := map[string]string{"stdev": "sampleStdev", "variance": "sampleVariance"}[name]; c.Value(0, "sample") != value.Bool(true) {
			figure = cmp.Or(sampled, name)
		}
		c.Language().SetIndex(c.Span, dict, value.Str(name), s.figure(figure))
	}
	return dict
}

func (s *statCounter) Print(c *value.Call) string {
	format := "%f"
	if s.host.python {
		format = ""
	}
	text := "(count: " + strconv.FormatInt(s.count, 10)
	for _, name := range []string{"mean", "stdev", "max", "min"} {
		text += ", " + name + ": " + stdlib.Sketch(c.Language().Format(c.Span, s.figure(name), format))
	}
	return text + ")"
}

// numbers is the receiver of a numeric action. Scala converts it implicitly: by a map, unless the rows are Double already.
func (c *call) numbers() *dataset {
	if c.self.py != nil {
		return c.self
	}
	rowType := c.Rows(c.self).Name
	already := rowType == "Double"
	if rowType == "" {
		question := value.Question{Topic: "double", Message: vocab.Say("operators.assume.double", vocab.Code(c.Name)), Default: value.Bool(false), OnlyGraph: true}
		already = c.Assume(c.NameSpan, question) == value.Bool(true)
	}
	if already {
		return c.self
	}
	toDouble := data.Each(func(_ data.Part, row data.Row) data.Row { return value.Float(c.host.language.Float(row)) })
	return &dataset{host: c.host, jvm: c.self.jvm.Map("toDouble").Does(toDouble)}
}

func (c *call) counting(_ data.Part, rows data.Rows) data.Rows {
	s := &statCounter{host: c.host, greatest: math.Inf(-1), least: math.Inf(1)}
	for row := range rows {
		s.add(c.host.language.Float(row))
	}
	return data.Of(s)
}

func (c *call) merged(counters []data.Row) *statCounter {
	total := only(c.counting(data.Part{}, data.Of())).(*statCounter)
	for _, row := range counters {
		total.merge(row.(*statCounter))
	}
	return total
}

// stats is the builder of stats, and of the actions that are named after one of its figures.
func stats(c *call) value.Value {
	return c.result(c.numbers().gatherBehind("mapPartitions", rdd.ForAction, c.counting), func(_ data.Part, rows []data.Row) value.Value {
		if len(rows) == 0 {
			c.refuseEmpty(nothingToReduce)
		}
		total := c.merged(rows)
		return cmp.Or[value.Value](total.figure(c.Name), total)
	})
}

func (c *call) plus() data.Func {
	return c.native(func(terms []value.Value) value.Value { return c.Language().Binary(c.NameSpan, "+", terms[0], terms[1]) })
}

func scalaSum(c *call) value.Value {
	add := c.native(func(terms []value.Value) value.Value {
		return value.Float(c.host.language.Float(terms[0]) + c.host.language.Float(terms[1]))
	})
	return c.folded(c.numbers().gather(rdd.ForAction, data.Fold(value.Float(0), add)), value.Float(0), add)
}

// summing is Python's own sum, which rounds less than a fold would.
func (c *call) summing(p data.Part, rows data.Rows) data.Rows {
	return data.Of(c.host.language.make("sum", p.Iterator(rows)))
}

func pythonSum(c *call) value.Value {
	return c.folded(c.self.gather(rdd.ForAction, c.summing), value.Int(0), c.plus())
}
