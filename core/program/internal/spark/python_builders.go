package spark

import (
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/rdd/pyspark"
)

// derived is the builder of a PySpark operator that gives one RDD.
func derived(build func(c *call) *pyspark.RDD) builder {
	return func(c *call) value.Value { return c.python(build(c)) }
}

// Sources

// wrapped is the builder of a source that the JVM reads.
func wrapped(wrap func(*rdd.RDD) *pyspark.RDD, source func(c *call) *rdd.RDD) builder {
	return derived(func(c *call) *pyspark.RDD { return wrap(source(c)) })
}

func pythonRange(c *call) value.Value { return c.generated(c.numberRange()) }

// generated spreads a range, whose numbers are made in the partitions unless there are none.
func (c *call) generated(numbers value.Value) *dataset {
	if length, known := value.Len(numbers); known && length == 0 {
		return c.shipped(value.Arg{Value: numbers})
	}
	slices, count := c.slices()
	d := c.python(pyspark.Range(c.sc, c.generating(numbers, slices), slices, count))
	sizeAsRange(d.nearest(), numbers)
	d.rows = sliced(numbers, slices, unbatched)
	return d
}

// shipped spreads a list, which is sent to the JVM in batches.
func (c *call) shipped(list value.Arg) *dataset {
	slices, count := c.slices()
	length, known := value.Len(list.Value) // now, since the list may change later
	lengthIfNeeded := func() int {
		if known {
			return int(length)
		}
		return c.Length(list)
	}
	d := c.python(pyspark.Parallelize(c.sc, c.local(list), lengthIfNeeded, slices, count))
	d.rows = sliced(list.Value, slices, func(length int) int { return pyspark.BatchSize(length, slices) })
	return d
}

func pythonParallelize(c *call) value.Value {
	collection := c.args["c"]
	if c.isRange(collection) {
		return c.generated(collection.Value)
	}
	return c.shipped(collection)
}

// isRange also knows a range whose bounds are unknown, by how it is written.
func (c *call) isRange(arg value.Arg) bool {
	_, known := arg.Value.(value.Range)
	function, _, _ := strings.Cut(c.Source(arg.Span), "(")
	return known || value.IsUnknown(arg.Value) && (function == "range" || function == "xrange")
}

// Transformations

func withOther(combine func(left, right *pyspark.RDD) *pyspark.RDD) builder {
	return derived(func(c *call) *pyspark.RDD { return combine(c.self.py, c.other().py) })
}

// keyed is the builder of reduceByKey and its like.
func keyed(how aggregating) builder {
	return derived(func(c *call) *pyspark.RDD { return c.self.py.CombineByKey(c.pythonTarget(), how(c)) })
}

func pythonPartitionBy(c *call) *pyspark.RDD { return c.self.py.PartitionBy(c.pythonTarget()) }

func pythonGroupBy(c *call) *pyspark.RDD {
	return c.self.py.Rekeyed(data.KeyBy(c.function("f")), c.pythonTarget(), data.Grouping)
}

func pythonDistinct(c *call) *pyspark.RDD {
	return c.self.py.Rekeyed(data.AsKeys, c.pythonTarget(), data.Deduplicating).Pipe(false, data.Keys)
}

// pythonTarget reads numPartitions and partitionFunc.
func (c *call) pythonTarget() pyspark.Target {
	target := pyspark.Hashed(c.count("numPartitions"))
	if function, given := c.arg("partitionFunc"); given {
		f := c.function("partitionFunc")
		target.Function = c.host.identify(function.Value)
		target.Hash = func(p data.Part, key data.Row) int64 { return p.Whole(p.Use(f)(key)) }
	}
	return target
}

// identify names a partition function, alike each time for the same function.
func (h *Host) identify(function value.Value) string {
	switch f := function.(type) {
	case *value.Builtin:
		return f.Name
	case *value.Unknown:
		if f.Library != "" {
			return f.Library
		}
	}
	if _, seen := h.functions[function]; !seen {
		h.functions[function] = len(h.functions)
	}
	return "function " + strconv.Itoa(h.functions[function])
}

func pythonCoalesce(c *call) *pyspark.RDD {
	if c.flag("shuffle") {
		return c.self.py.Repartition(c.count("numPartitions"))
	}
	return c.self.py.Coalesce(c.count("numPartitions"))
}

func pythonSortWithinPartitions(c *call) *pyspark.RDD {
	return c.self.py.PartitionBy(c.pythonTarget()).Pipe(true, c.order("keyfunc").SortKeys)
}

func pythonSortByKey(c *call) *pyspark.RDD {
	return c.self.py.SortByKey(c.count("numPartitions"), c.order("keyfunc"))
}

func pythonSortBy(c *call) *pyspark.RDD {
	return c.self.py.Pipe(false, data.KeyBy(c.function("keyfunc"))).SortByKey(c.count("numPartitions"), c.order("")).Pipe(false, data.Values)
}

func pythonCogroup(c *call) *pyspark.RDD {
	others := []*pyspark.RDD{c.other().py}
	for _, arg := range c.rest {
		others = append(others, c.dataset(arg).py)
	}
	return c.self.py.Cogroup(c.count("numPartitions"), others...)
}

// pythonJoin is the builder of an operator that cogroups, and makes its rows of the groups.
func pythonJoin(ungroup data.Pipe) builder {
	return derived(func(c *call) *pyspark.RDD { return pythonCogroup(c).Pipe(true, ungroup) })
}

func compareRows(keep data.Pipe) builder {
	return derived(func(c *call) *pyspark.RDD { return c.self.py.CompareRows(c.other().py, c.count("numPartitions"), keep) })
}
