package spark

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An action sends a pipe to the tasks, and then folds what they send back. The builders here serve both languages.

// gather runs a job that passes each partition through a pipe.
func (d *dataset) gather(purpose rdd.Purpose, pipe data.Pipe) data.Partition {
	if d.py != nil {
		return d.py.Reduce(purpose, pipe)
	}
	return d.jvm.Collect(purpose, data.Chain(pipe, data.Copies))
}

// gatherBehind is gather for an action that in Scala makes an RDD of its pipe.
func (d *dataset) gatherBehind(operator string, purpose rdd.Purpose, pipe data.Pipe) data.Partition {
	if d.py != nil {
		return d.gather(purpose, pipe)
	}
	return d.jvm.Map(operator).Does(pipe).Collect(purpose, data.Copies)
}

func (d *dataset) collect() data.Partition {
	if d.py != nil {
		return d.py.Collect()
	}
	return d.gather(rdd.ForAction, data.Unchanged)
}

// result is what the driver makes of the rows that tasks sent back, or an unknown.
func (c *call) result(sent data.Partition, fold func(p data.Part, rows []data.Row) value.Value) (result value.Value) {
	gap := sent.Gap
	if gap == nil {
		c.Allow(len(sent.Rows))
		c.host.language.at = c.NameSpan
		gap = c.Certainly(func() { result = fold(data.Part{Language: c.host.rows}, sent.Rows) })
	}
	if gap != nil {
		return &value.Unknown{Why: gap}
	}
	return result
}

// guessing adds to an unknown result what the program's text shows of it. The hint may be nil.
func guessing(result value.Value, hint *value.Unknown) value.Value {
	if unknown, ok := result.(*value.Unknown); ok && hint != nil && !unknown.Exact {
		hint.Why = unknown.Why
		return hint
	}
	return result
}

func asArray(p data.Part, rows []data.Row) value.Value { return p.Array(rows) }

func collect(c *call) value.Value { return guessing(c.result(c.self.collect(), asArray), c.allRows()) }

func count(c *call) value.Value {
	sizes := c.self.gather(rdd.ForAction, data.Size)
	return guessing(c.result(sizes, func(p data.Part, _ []data.Row) value.Value { return p.Long(data.Total(sizes)) }), c.rowCount())
}

func take(c *call) value.Value {
	num := c.wanted()
	return guessing(c.result(c.take(num), func(p data.Part, rows []data.Row) value.Value {
		p.Whole(c.args["num"].Value)
		return p.Array(rows)
	}), c.someRows(num))
}

// refuseEmpty throws what an action throws that needs a row and finds none.
func (c *call) refuseEmpty(inPython string) {
	message := vocab.Say("operators.emptyRDD", vocab.Code(c.Name))
	if c.host.python {
		c.refuse(message, "ValueError", inPython)
	}
	c.refuse(message, "UnsupportedOperationException", "empty collection")
}

func first(c *call) value.Value {
	return c.result(c.take(1), func(_ data.Part, rows []data.Row) value.Value {
		if len(rows) == 0 {
			c.refuseEmpty("RDD is empty")
		}
		return rows[0]
	})
}

func isEmpty(c *call) value.Value {
	found := c.result(c.take(1), func(_ data.Part, rows []data.Row) value.Value { return value.Bool(len(rows) == 0) })
	if c.self.rows.in != nil && value.IsUnknown(found) {
		return value.Bool(c.self.rows.atMost == 0)
	}
	return guessing(found, &value.Unknown{Guess: value.Bool(false)})
}

// reduced combines what the tasks sent with a function, and throws if they sent nothing.
func (c *call) reduced(sent data.Partition, f data.Func, ifEmpty string) value.Value {
	return c.result(sent, func(p data.Part, rows []data.Row) value.Value {
		if len(rows) == 0 {
			c.refuseEmpty(ifEmpty)
		}
		return only(data.Reduce(f)(p, data.Of(rows...)))
	})
}

func only(rows data.Rows) data.Row { return slices.Collect(rows)[0] }

const nothingToReduce = "Can not reduce() empty RDD"

func (c *call) reduceWith(f data.Func) value.Value {
	return c.reduced(c.self.gather(rdd.ForAction, data.Reduce(f)), f, nothingToReduce)
}

func reduce(c *call) value.Value { return c.reduceWith(c.function("f")) }

// extreme is the builder of max and min. Of equal rows the first wins.
func extreme(sign int) builder {
	return func(c *call) value.Value {
		order := c.order("key")
		best := func(p data.Part, rows data.Rows) data.Rows {
			var row, itsRank data.Row
			rank := order.Rank(p)
			for next := range rows {
				if nextRank := rank(next); row == nil || order.Compare(nextRank, itsRank)*sign > 0 {
					row, itsRank = next, nextRank
				}
			}
			if row == nil {
				return data.Of()
			}
			return data.Of(row)
		}
		return c.result(c.self.gather(rdd.ForAction, best), func(p data.Part, rows []data.Row) value.Value {
			if len(rows) == 0 {
				c.refuseEmpty(nothingToReduce)
			}
			return only(best(p, data.Of(rows...)))
		})
	}
}

// folded adds what the tasks sent to one more zero.
func (c *call) folded(sent data.Partition, zero value.Value, merge data.Func) value.Value {
	return c.result(sent, func(p data.Part, rows []data.Row) value.Value {
		return only(data.Fold(zero, merge)(p, data.Of(rows...)))
	})
}

// aggregate is the builder of fold and aggregate, given the names of their functions.
func aggregate(add, merge string) builder {
	return func(c *call) value.Value {
		zero := c.args["zeroValue"].Value
		return c.folded(c.self.gather(rdd.ForAction, data.Fold(zero, c.function(add))), zero, c.function(merge))
	}
}

func treeReduce(c *call) value.Value {
	f, depth := c.function("f"), c.number("depth", 2)
	if c.self.py != nil {
		return c.reduced(c.self.py.TreeAggregate(depth, data.Reduce(f), data.Reducing(f), data.Reduce(f)), f, "Cannot reduce empty RDD.")
	}
	partial := c.self.jvm.Map("mapPartitions").Does(data.Reduce(f))
	return c.reduced(partial.TreeAggregate(depth, data.Unchanged, data.Reducing(f), data.Reduce(f)), f, "")
}

// treeAggregate uses its zero at every level in Scala, but only at the first in PySpark.
func treeAggregate(c *call) value.Value {
	zero, merge, depth := c.args["zeroValue"].Value, c.function("combOp"), c.number("depth", 2)
	partial := data.Fold(zero, c.function("seqOp"))
	if c.self.py == nil {
		return c.folded(c.self.jvm.TreeAggregate(depth, partial, data.Folding(zero, merge, merge), data.Fold(zero, merge)), zero, merge)
	}
	sent := c.self.py.TreeAggregate(depth, partial, data.Reducing(merge), data.Reduce(merge))
	if c.self.py.Partitions() == 0 {
		return zero
	}
	return c.reduced(sent, merge, nothingToReduce)
}

// ranked is the builder of top and takeOrdered.
func ranked(descending bool) builder {
	return func(c *call) value.Value {
		num, order := c.wanted(), c.order("key")
		if alwaysRuns := c.host.python && descending; !alwaysRuns && (num == 0 || c.self.nearest().Partitions() == 0) {
			return c.host.rows.Array(nil)
		}
		order.Descending = descending
		best := data.Chain(order.Sort, data.First(max(num, 1)))
		sent := c.self.gatherBehind("mapPartitionsWithIndex", rdd.ForAction, best)
		return guessing(c.result(sent, func(p data.Part, rows []data.Row) value.Value {
			p.Whole(c.args["num"].Value)
			rows = slices.Collect(best(p, data.Of(rows...)))
			return p.Array(rows[:max(0, min(num, len(rows)))])
		}), c.someRows(num))
	}
}

func eachRow(c *call) data.Pipe { return data.Chain(data.Map(c.function("f")), data.Drain) }

func eachPartition(c *call) data.Pipe {
	f := c.function("f")
	return func(p data.Part, rows data.Rows) data.Rows {
		// PySpark goes through what the function returns, which is what runs a generator.
		if returned, lazy := p.Use(f)(p.Iterator(rows)).(*value.Stream); lazy && c.host.python {
			return data.Drain(p, p.Items(returned))
		}
		return data.Of()
	}
}

// forEffect is the builder of an action that returns nothing.
func forEffect(how piping) builder {
	return func(c *call) value.Value {
		c.self.gather(rdd.ForAction, how(c))
		return value.None{}
	}
}

// toLocalIterator runs the job for a partition when its first row is asked for.
func toLocalIterator(c *call) value.Value {
	built, record := c.self.built(), *c.sc.Call()
	fetch := func(partition int) data.Partition {
		if c.self.py != nil {
			return c.self.py.Fetch(partition)
		}
		return built.RunOn([]int{partition}, rdd.ForAction, data.Copies)[0]
	}
	if partitions := built.Partitions(); built.Gap() != nil { // then all rows are taken to be read
		for partition := range partitions {
			fetch(partition)
		}
		return &value.Unknown{Why: built.Gap()}
	}
	return c.host.rows.Iterator(func(yield func(data.Row) bool) {
		var gap *data.Gap
		for partition := range built.NumPartitions {
			var sent data.Partition
			c.Touch()
			c.host.do(new(record), func() { sent = fetch(partition) })
			if gap = cmp.Or(gap, sent.Gap); gap == nil {
				c.Allow(len(sent.Rows))
				data.Of(sent.Rows...)(yield)
			}
		}
		if gap != nil {
			c.Each(c.Span, &value.Unknown{Why: gap}, func(row value.Value) { yield(row) })
		}
	})
}

// matching keeps the pairs that have the key that lookup asks for.
func (c *call) matching(p data.Part, rows data.Rows) data.Rows {
	return data.Kept(rows, func(row data.Row) bool { return p.Holds(c.Language().Equal(p.Field(row, 0), c.args["key"].Value)) })
}

// lookup searches the key's own partition if there is a partitioner, and otherwise all of them.
func lookup(c *call) value.Value {
	d, values := c.self, data.Chain(c.matching, data.Values)
	switch placed := d.partitioner() != nil; {
	case d.py != nil && placed:
		return c.result(d.py.RunOn([]int{c.partitionOfKey()}, rdd.ForAction, values)[0], asArray)
	case d.py != nil:
		return c.result(d.gather(rdd.ForAction, values), asArray)
	case placed:
		return c.result(d.jvm.RunOn([]int{c.partitionOfKey()}, rdd.ForAction, data.Chain(values, data.Copies))[0], c.converted("toList"))
	}
	found := d.jvm.MapValues("filter").Does(c.matching).Map("map").Does(data.Values)
	return c.result(found.Collect(rdd.ForAction, data.Copies), c.converted("toSeq"))
}

// converted makes an array of the rows, and calls one of Scala's conversions on it.
func (c *call) converted(method string) func(data.Part, []data.Row) value.Value {
	return func(p data.Part, rows []data.Row) value.Value {
		return cmp.Or[value.Value](c.Invoke(c.Span, p.Array(rows), method), &value.Unknown{})
	}
}

// intoMap puts pairs in a new map of the standard library's.
func (c *call) intoMap(p data.Part, pairs data.Rows, class string, args ...value.Value) value.Value {
	dict := c.host.language.make(class, args...)
	for pair := range pairs {
		key, v := p.Split(pair)
		c.Language().SetIndex(c.Span, dict, key, v)
	}
	return value.Current(dict)
}

func collectAsMap(class string) builder {
	return func(c *call) value.Value {
		return c.result(c.self.collect(), func(p data.Part, rows []data.Row) value.Value { return c.intoMap(p, data.Of(rows...), class) })
	}
}

// reduceByKeyLocally is the builder for a language's map, which has a layout.
func reduceByKeyLocally(class string, layout data.Layout) builder {
	return func(c *call) value.Value {
		how := reducing(c)
		return c.result(c.self.gatherBehind("mapPartitions", rdd.ForAction, how.Before(layout)), func(p data.Part, rows []data.Row) value.Value {
			reduced := c.intoMap(p, how.After(layout)(p, data.Of(rows...)), class)
			if wrapped, ok := reduced.(*value.Map); ok && !c.host.python {
				wrapped.Class = "JavaMapWrapper"
			}
			return reduced
		})
	}
}

// pythonCounts is the builder of countByKey and countByValue, which count in each task and add up on the driver.
func pythonCounts(keying data.Pipe) builder {
	return func(c *call) value.Value {
		how := data.Aggregator(data.Counting)
		return c.result(c.self.gather(rdd.ForAction, data.Chain(keying, data.AsKeys, how.Before(data.Dict))), func(p data.Part, rows []data.Row) value.Value {
			return c.intoMap(p, how.After(data.Dict)(p, data.Of(rows...)), "collections.defaultdict", c.Language().Global("int"))
		})
	}
}

func scalaCountByKey(c *call) value.Value {
	return c.result(c.self.jvm.CountByKey(), c.converted("toMap"))
}

func scalaCountByValue(c *call) value.Value {
	return c.result(c.self.jvm.Map("map").Does(data.AsKeys).CountByKey(), c.converted("toMap"))
}

func asCount(c *call, sizes data.Partition) value.Value {
	return c.result(sizes, func(p data.Part, _ []data.Row) value.Value { return p.Long(data.Total(sizes)) })
}

func asRows(c *call, sent data.Partition) value.Value { return c.result(sent, c.converted("toSeq")) }
func asNothing(*call, data.Partition) value.Value     { return value.None{} }
