package cluster

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// This file is the cost model: every price, and all that is assumed where rows are not known.
// Its promise is direction, not seconds: what is faster here is faster on Spark.

// seconds is a cost. Unlike a Duration, it can hold a fraction of a nanosecond or a thousand years.
type seconds float64

const (
	mib       = 1 << 20
	fileBlock = 128 * mib

	startUp = 200 * time.Millisecond // until a task reads its input

	perStep          seconds = 30e-9  // a call of a function, a turn of a loop, or a row passed on
	perSerialisedRow seconds = 400e-9 // to turn it into bytes, or back
	perBucket        seconds = 200e-6 // to write one of a shuffle, or to fetch it

	// These are the prices of a byte. The network's comes on top of the medium's. Reading a file's
	// block takes longer than the default locality wait, so that a learner can see the wait run out.
	inMemory    seconds = 0.125 / fileBlock
	onDisk      seconds = 4.0 / fileBlock
	withinRack  seconds = 2.0 / fileBlock
	acrossRacks seconds = 4.0 / fileBlock

	// Rows take objectOverhead times their serialised size as objects of the JVM. The driver holds a result in both forms at once.
	objectOverhead = 3
	driverOverhead = 2

	// These keep the clock from overflowing.
	longestTask = 10_000 * time.Hour
	endOfTime   = time.Duration(1 << 62)
)

// These are the assumptions.
const (
	AssumedFileBytes       = 4 * fileBlock
	AssumedCollectionBytes = 32 * mib
	AssumedRowBytes        = 100

	KeptByFiltering = 0.1
	KeptByCombining = 0.1
	readByPeeking   = 0.01

	// unmagnifiedBytes is the actual size from which a source stands, by default, only for itself.
	unmagnifiedBytes = 16 << 30
)

// operators is some names, which spaces separate.
type operators string

func (o operators) has(name string) bool { return strings.Contains(" "+string(o)+" ", " "+name+" ") }

const (
	filtering operators = "filter sample sampleByKey randomSplit filterByRange"
	combining operators = "reduceByKey aggregateByKey foldByKey combineByKey distinct"
	// rowKeeping gives a row for each row, whatever function it is passed.
	rowKeeping operators = "parallelize makeRDD range map mapValues keyBy keys values union coalesce repartition partitionBy " +
		"sortBy sortByKey zipWithIndex zipWithUniqueId collect collectAsMap toLocalIterator"
	// streaming passes shuffled rows on without holding them.
	streaming operators = "partitionBy repartition coalesce"
	// A tree shuffles one row for each partition, and all actions but the collecting ones return few, however large the data.
	treeShaped operators = "treeAggregate treeReduce"
	collecting operators = "collect collectAsync collectAsMap toLocalIterator toPandas"
	peeking    operators = "take takeAsync first head isEmpty show"
)

func assumedSize(source *rdd.Source) history.Size {
	if source.Assumed > 0 {
		return history.Size{Bytes: source.Assumed, Assumed: true}
	} else if source.Path == "" {
		return history.Size{Bytes: AssumedCollectionBytes, Assumed: true}
	}
	return history.Size{Bytes: AssumedFileBytes, Assumed: true}
}

// defaultSize is what a source stands for unless the learner says. A few rows take no time at all, so they are magnified:
// the largest source to halfway, on a scale of doublings, between its size and unmagnifiedBytes, and the others in proportion.
func defaultSize(actual history.Size, largest int64) int64 {
	if actual.Assumed {
		return actual.Bytes
	}
	return actual.Bytes * max(1, whole(math.Sqrt(unmagnifiedBytes/float64(max(largest, 1)))))
}

// assumeOutput is what an RDD is taken to make of its input where its rows are not known, and the cost of that.
func assumeOutput(r *rdd.RDD, input load) (output load, cost seconds) {
	if r.Planned != nil {
		output = input.unknown().times(r.Planned.Share)
		output.actual = 0
		return output, perStep * seconds(input.count)
	}
	steps := r.Fused
	if len(steps) == 0 {
		inPlace := len(r.Lineage()) == 1 && r.Lineage()[0].Reason == rdd.EqualPartitioner
		steps = []rdd.Step{{Call: r.Call, SparedShuffle: inPlace}}
	}
	output = input.unknown()
	for _, step := range steps {
		cost += perStep * seconds(output.count)
		switch operator := step.Call.Operator; {
		case filtering.has(operator):
			output = output.times(KeptByFiltering)
		case combining.has(operator) && step.SparedShuffle:
			output = output.times(KeptByCombining)
		}
		if !rowKeeping.has(step.Call.Operator) {
			output.actual = 0
		}
	}
	return output, cost
}

// assumeWritten is what a map task is taken to write where its rows are not known.
func assumeWritten(dep *rdd.Dependency, rows load) load {
	switch operator := dep.Parent.Call.Operator; {
	case treeShaped.has(operator):
		return assumedLoad(AssumedRowBytes)
	case dep.MapSideCombine || isPython(dep.Partitioner) && combining.has(operator):
		rows = rows.times(KeptByCombining)
		rows.actual = 0
	}
	return rows.unknown()
}

func isPython(p *rdd.Partitioner) bool { return p.Kind == rdd.PythonPartitioner }

// gathers reports whether an RDD holds all its input at once, to group or sort it.
func gathers(r *rdd.RDD) bool {
	if r.Planned != nil {
		return r.Planned.Gathers
	}
	return !streaming.has(r.Call.Operator) && slices.ContainsFunc(r.Lineage(), func(dep *rdd.Dependency) bool {
		return dep.Kind == rdd.Shuffle || dep.Reason == rdd.EqualPartitioner && r.Class != "PartitionerAwareUnionRDD"
	})
}

// asObjects is the cost of passing rows through memory as they are.
func (l load) asObjects() seconds { return inMemory * seconds(l.bytes) }

// serialised is the cost of writing rows, or of reading them, at a price for each byte.
func (l load) serialised(price seconds) seconds {
	return perSerialisedRow*seconds(l.count) + price*seconds(l.bytes)
}

// blockCost is that of writing a cached block, or of reading it, where it is.
func blockCost(rows load, level rdd.Level, disk bool) seconds {
	switch {
	case disk:
		return rows.serialised(onDisk)
	case level.Objects:
		return rows.asObjects()
	}
	return rows.serialised(inMemory)
}

// footprint is a cached block as memory holds it.
func footprint(rows load, level rdd.Level) load {
	if level.Objects {
		rows.bytes, rows.actual, rows.chosen = rows.bytes*objectOverhead, rows.actual*objectOverhead, rows.chosen*objectOverhead
	}
	return rows
}

// network returns the extra price of a byte that comes from a host.
func (c *Cluster) network(from string, to *executor) seconds {
	switch {
	case from == to.Host:
		return 0
	case to.Rack != "" && c.racks[from] == to.Rack:
		return withinRack
	}
	return acrossRacks
}

func (s seconds) duration() time.Duration {
	return time.Duration(min(float64(s), longestTask.Seconds()) * float64(time.Second)).Round(time.Millisecond)
}
