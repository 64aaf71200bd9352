package spark

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// made is the builder of an operator that gives one RDD.
func made(build func(c *call) *rdd.RDD) builder {
	return func(c *call) value.Value { return c.scala(build(c)) }
}

// Sources

// slices reads numSlices.
func (c *call) slices() (int, rdd.Count) {
	if c.has("numSlices") {
		return c.count("numSlices"), rdd.FromArgument
	}
	return c.sc.DefaultParallelism(), rdd.FromParallelism
}

func scalaParallelize(c *call) value.Value {
	collection, r := c.args["seq"], c.sc.Parallelize(c.slices())
	if _, isRange := collection.Value.(value.Range); isRange {
		r.Slices(data.Partition{}).Does(c.generating(collection.Value, r.NumPartitions))
		sizeAsRange(r, collection.Value)
	} else {
		r.Slices(c.local(collection))
	}
	d := c.scala(r)
	d.rows = sliced(collection.Value, r.NumPartitions, unbatched)
	return d
}

func scalaRange(c *call) value.Value {
	numbers, r := c.numberRange(), c.sc.Parallelize(c.slices()).Slices(data.Partition{})
	if counted, known := numbers.(value.Range); known {
		counted.Of = value.Longs
		numbers = counted
	}
	sizeAsRange(r, numbers)
	d := c.scala(r.Map("mapPartitionsWithIndex").Does(c.generating(numbers, r.NumPartitions)))
	d.rows = sliced(numbers, r.NumPartitions, unbatched)
	return d
}

// numberRange reads start, end and step. Given only one number, it is the end.
func (c *call) numberRange() value.Value {
	bounds := [3]value.Value{value.Int(0), c.args["start"].Value, value.Int(1)}
	if end, given := c.arg("end"); given {
		bounds[0], bounds[1] = bounds[1], end.Value
	}
	if step, given := c.arg("step"); given {
		bounds[2] = step.Value
	}
	var numbers [3]int64
	for i, bound := range bounds {
		n, known := value.Whole(bound)
		if !known {
			return &value.Unknown{}
		}
		numbers[i] = n
	}
	if numbers[2] == 0 {
		c.Fail(vocab.Say("operators.zeroStep"))
	}
	return value.NewRange(numbers[0], numbers[1], numbers[2])
}

// makeRDD is parallelize, unless each element comes with a list of hosts.
func makeRDD(c *call) value.Value {
	list, ok := value.Current(c.args["seq"].Value).(*value.Seq)
	if !ok || len(list.Items) == 0 || c.has("numSlices") {
		return scalaParallelize(c)
	}
	var preferred [][]rdd.Location
	for _, item := range list.Items {
		pair, ok := item.(*value.Seq)
		if !ok || pair.Kind != value.Tuple || len(pair.Items) != 2 {
			return scalaParallelize(c)
		}
		locations, ok := locationsOf(pair.Items[1])
		if !ok {
			return scalaParallelize(c)
		}
		preferred = append(preferred, locations)
	}
	d := c.scala(c.sc.MakeRDD(preferred).Slices(c.local(c.args["seq"])).Does(data.Keys))
	d.rows = sliced(list, len(preferred), unbatched)
	return d
}

// locationsOf reads a list of known strings.
func locationsOf(v value.Value) (locations []rdd.Location, ok bool) {
	list, ok := value.Current(v).(*value.Seq)
	if !ok || list.Kind == value.Tuple || list.Kind == value.Set {
		return nil, false
	}
	for _, item := range list.Items {
		text, ok := item.(value.Str)
		if !ok {
			return nil, false
		}
		locations = append(locations, rdd.ParseLocation(string(text)))
	}
	return locations, true
}

func emptyRDD(c *call) *rdd.RDD { return c.sc.EmptyRDD() }

// lastAs names the last of the variadic arguments, where Scala's overloads put a number or a flag.
func (c *call) lastAs(name string, fits func(value.Arg) bool) {
	if last := len(c.rest) - 1; last >= 0 && fits(c.rest[last]) {
		c.args[name], c.rest = c.rest[last], c.rest[:last]
	}
}

func notRDD(arg value.Arg) bool {
	_, isRDD := arg.Value.(*dataset)
	return !isRDD
}

// Transformations

func filterByRange(c *call) *rdd.RDD {
	r, lower, upper, order := c.self.jvm, c.args["lower"].Value, c.args["upper"].Value, c.order("")
	if p := r.Partitioner; p != nil && p.Kind == rdd.RangePartitioner {
		var from, to int
		driver := data.Part{Language: c.host.rows}
		if gap := c.Certainly(func() { from, to = p.PartitionOf(driver, lower), p.PartitionOf(driver, upper) }); gap != nil {
			kept := min(c.assumeCount("range", vocab.Say("operators.assume.pruned"), r.NumPartitions), r.NumPartitions)
			return r.Prune(c.Name, rdd.Upto(kept)).Lacks(gap).MapValues("filter")
		}
		r = r.Prune(c.Name, rdd.Upto(max(from, to) + 1)[min(from, to):])
	}
	return r.MapValues("filter").Does(func(p data.Part, rows data.Rows) data.Rows {
		return data.Kept(rows, func(row data.Row) bool {
			return order.Compare(p.Field(row, 0), lower) >= 0 && order.Compare(p.Field(row, 0), upper) <= 0
		})
	})
}

func union(c *call) *rdd.RDD { return c.sc.Union(c.self.jvm, c.other().jvm) }

// others reads the one to three further RDDs of cogroup and zipPartitions.
func (c *call) others() (others []*rdd.RDD) {
	if len(c.rest) == 0 {
		c.Fail(vocab.Say("operators.missingArgument", vocab.Code("other"), c.usage()))
	} else if len(c.rest) > 3 {
		c.reject(c.rest[3].Span, vocab.Say("operators.tooManyArguments", c.usage()))
	}
	for _, arg := range c.rest {
		others = append(others, c.dataset(arg).jvm)
	}
	return others
}

func zipPartitions(c *call) *rdd.RDD {
	if len(c.rest) > 1 {
		c.lastAs("preservesPartitioning", notRDD)
	}
	f := c.function("f")
	return c.self.jvm.Zip(c.Name, c.flag("preservesPartitioning"), c.others()...).Combines(func(p data.Part, inputs ...data.Rows) data.Rows {
		iterators := make([]data.Row, len(inputs))
		for i, input := range inputs {
			iterators[i] = p.Iterator(input)
		}
		return p.Items(p.Use(f)(iterators...))
	})
}

func tupled(a, b data.Row) data.Row { return value.NewTuple(a, b) }

func scalaZip(c *call) *rdd.RDD {
	return c.self.jvm.Zip("zip", false, c.other().jvm).Combines(func(p data.Part, inputs ...data.Rows) data.Rows {
		return data.Zip(p, inputs[0], inputs[1], tupled)
	})
}

func scalaCartesian(c *call) *rdd.RDD {
	return c.self.jvm.Cartesian(c.other().jvm).Combines(func(p data.Part, inputs ...data.Rows) data.Rows {
		return data.Product(p, inputs[0], inputs[1], tupled)
	})
}

func cogroup(c *call) *rdd.RDD {
	if len(c.rest) > 1 {
		c.lastAs("numPartitions", notRDD)
	}
	return c.self.jvm.Cogroup(c.target(), c.others()...)
}

func coalesce(c *call) *rdd.RDD {
	if c.flag("shuffle") {
		return c.self.jvm.Repartition(c.count("numPartitions"))
	}
	return c.self.jvm.Coalesce(c.count("numPartitions"))
}

func sortWithinPartitions(c *call) *rdd.RDD {
	return c.self.jvm.SortWithinPartitions(c.partitioner(), c.order(""))
}

// combined is the builder of reduceByKey and its like, which combine before the shuffle unless told not to.
func combined(how aggregating) builder {
	return made(func(c *call) *rdd.RDD {
		return c.self.jvm.CombineByKey(c.Name, c.target(), !c.has("mapSideCombine") || c.flag("mapSideCombine"), how(c))
	})
}

func groupByKey(c *call) *rdd.RDD {
	return c.self.jvm.CombineByKey(c.Name, c.target(), false, data.Grouping)
}
func groupBy(c *call) *rdd.RDD   { return c.self.jvm.GroupBy(c.function("f"), c.target()) }
func sortByKey(c *call) *rdd.RDD { return c.self.jvm.SortByKey(c.sortOf(c.self, "numPartitions")) }
func sortBy(c *call) *rdd.RDD {
	return c.self.jvm.SortBy(c.function("f"), c.sortOf(c.self, "numPartitions"))
}

func scalaJoin(kind data.Join) builder {
	return made(func(c *call) *rdd.RDD { return c.self.jvm.Join(c.other().jvm, c.target(), kind) })
}

func paired(combine func(left, right *rdd.RDD, p *rdd.Partitioner) *rdd.RDD) builder {
	return made(func(c *call) *rdd.RDD { return combine(c.self.jvm, c.other().jvm, c.target()) })
}

// Actions

// scalaCollect is an action, but with a partial function it is a transformation.
func scalaCollect(c *call) value.Value {
	if !c.has("f") {
		return collect(c)
	}
	f := c.function("f")
	defined := func(p data.Part, rows data.Rows) data.Rows {
		own := p.Own(f.Code)
		return data.Kept(rows, func(row data.Row) bool {
			return p.Holds(cmp.Or[value.Value](c.Invoke(f.At, own, "isDefinedAt", row), &value.Unknown{}))
		})
	}
	return c.scala(c.self.jvm.MapValues("filter").Does(defined).Map("map").Does(data.Map(f)))
}
