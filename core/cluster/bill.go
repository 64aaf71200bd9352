package cluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file follows the data through one task, and adds up its cost at the prices of cost.go.

// A ledger is the sizes that outlive a task, apart from those of blocks and map outputs.
type ledger struct {
	sources       map[int]*history.Source // by RDD
	largestSource int64                   // its actual bytes
	checkpoints   map[vocab.Partition]load
	results       map[*scheduler.TaskSet]load
}

func newLedger() ledger {
	return ledger{sources: map[int]*history.Source{}, checkpoints: map[vocab.Partition]load{}, results: map[*scheduler.TaskSet]load{}}
}

// A bill is what a task handles, and what that costs.
type bill struct {
	cost seconds
	// loads holds each partition that it reaches. Where rows are known but not kept, that is the input that they stand on.
	loads map[rdd.Block]load
	// gathered is the most that it holds at once to group or sort, which a Python worker does if inPython is set.
	gathered load
	inPython bool
	// granted is the executor's memory that it was given for that.
	// If it spills, it wanted more than there was room for.
	granted, wanted, room int64
	output                mapOutput
	returned              load
	// uncounted is the bytes that it reads from sources other than files, which Spark's input metrics leave out.
	uncounted int64
}

func (b bill) duration() time.Duration { return b.cost.duration() }

// An accountant draws up one task's bill.
type accountant struct {
	*Cluster
	t     *task
	known bool // the task's rows
	peeks bool // it wants only the first few
	input load
	extra map[vocab.Partition]int // how often it computes a partition again
}

// drawUpBill prices a task that has just computed its rows. One whose input is missing has nothing to pay.
func (c *Cluster) drawUpBill(t *task) {
	if t.rows == nil {
		return
	}
	set := t.info.Set
	a := accountant{Cluster: c, t: t, known: t.rows.Gap == nil, peeks: t.peeks(), extra: map[vocab.Partition]int{}}
	for _, repeat := range t.work.repeats {
		a.extra[repeat.Partition] = repeat.Extra
	}
	t.bill.loads = map[rdd.Block]load{}
	rows := a.reach(rdd.Block{RDD: set.RDD, Index: t.Partition})
	if a.known {
		a.pay(perStep * seconds(float64(t.rows.Steps)*a.input.scale()))
	}
	a.pay(seconds(t.rows.Slept.Seconds())) // a sleep is stated, so it is not magnified with the data
	if set.Writes != nil {
		a.write(set.Writes, rows)
	} else {
		a.finish(set.Job, rows)
	}
	t.ShuffleRead = t.Fetched().Bytes
}

// peeks reports whether a task stops at the first few rows, and so takes no longer on larger data.
func (t *task) peeks() bool {
	set := t.info.Set
	wantsFew := peeking.has(set.Job.Call.Operator) && set.Job.Purpose != rdd.ForSampling
	if set.RDD.Planned != nil {
		wantsFew = set.RDD.Planned.Peeks
	}
	if set.Writes != nil || len(t.work.toStore) > 0 || !wantsFew || set.Job.Purpose == rdd.ForCheckpoint {
		return false
	}
	all := set.RDD.Context().RDDs()
	gathering := slices.ContainsFunc(t.work.computed, func(p vocab.Partition) bool {
		i, found := slices.BinarySearchFunc(all, p.RDD, func(r *rdd.RDD, id int) int { return r.ID - id })
		return found && gathers(all[i])
	})
	return !gathering && (t.rows.Gap != nil || len(t.rows.Result) > 0)
}

func (a *accountant) pay(cost seconds) { a.t.bill.cost += cost }

func (a *accountant) measure(rows []data.Row) data.Amount {
	return data.Measure(a.t.info.Set.RDD.Context().Language, rows)
}

// reach pays for a partition and for all that it needs.
func (a *accountant) reach(b rdd.Block) load {
	rows, reached := a.t.bill.loads[b]
	if reached || a.known && !a.t.rows.Reached[b] {
		return rows
	}
	if copies := a.blocks[idOf(b)]; len(copies) > 0 {
		rows = a.readCached(b, copies)
	} else if b.RDD.Persisted() {
		rows = a.keep(b)
	} else {
		rows = a.compute(b)
	}
	a.t.bill.loads[b] = rows
	return rows
}

func (a *accountant) compute(b rdd.Block) (input load) {
	times := float64(1 + a.extra[idOf(b)])
	if b.RDD.Persisted() {
		times = 1
	}
	if b.RDD.Checkpoint != nil {
		input = a.take(a.checkpoints[idOf(b)])
		a.t.Read = a.t.Read.Plus(input.size())
		a.pay(input.serialised(onDisk))
		return input
	}
	if a.sources[b.RDD.ID] != nil {
		input = a.readSource(b, times)
	}
	for _, dep := range b.RDD.Dependencies() {
		if dep.Kind == rdd.Shuffle {
			input = input.plus(a.fetchShare(b.RDD.FetchFor(dep, b.Index), times))
			continue
		}
		for _, index := range dep.Parents(b.Index) {
			input = input.plus(a.reach(rdd.Block{RDD: dep.Parent, Index: index}))
		}
	}
	if gathers(b.RDD) && input.bytes > a.t.bill.gathered.bytes {
		a.t.bill.gathered = input
		a.t.bill.inPython = b.RDD.Class == "PythonRDD" || b.RDD.Partitioner != nil && isPython(b.RDD.Partitioner)
	}
	if a.known && b.RDD.Planned != nil && b.RDD.Planned.Few {
		return input.magnified(1 / max(input.scale(), 1))
	} else if a.known {
		return input
	}
	output, cost := assumeOutput(b.RDD, input)
	a.pay(cost * seconds(times))
	return output
}

// take returns as much of some input as the task reads.
func (a *accountant) take(input load) load {
	if a.peeks && input.assumed {
		input = input.times(readByPeeking)
	} else if a.peeks {
		input = input.magnified(min(1/input.scale(), 1))
	}
	a.input = a.input.plus(input)
	return input
}

// readSource takes a file, and any source with places, to be on disks. Any other travels with its task.
func (a *accountant) readSource(b rdd.Block, times float64) load {
	rows := a.sourceLoad(b)
	if !a.known {
		rows = rows.unknown()
	}
	rows = a.take(rows)
	price := inMemory
	if places := b.RDD.PreferredLocations(b.Index); len(places) > 0 {
		distance := func(l rdd.Location) seconds { return a.network(l.Host, a.t.executor) }
		price = onDisk + distance(cheapest(places, distance))
	} else if b.RDD.Source.Path != "" {
		price = onDisk + acrossRacks
	}
	a.t.Read = a.t.Read.Plus(rows.times(times).size())
	if b.RDD.Source.Path == "" {
		a.t.bill.uncounted += rows.times(times).size().Bytes
	}
	a.pay(price * seconds(rows.bytes*times))
	return rows
}

func (a *accountant) readCached(b rdd.Block, copies []*block) load {
	rows := a.take(copies[0].rows)
	cost := func(held *block) seconds {
		if held.on == a.t.executor {
			return blockCost(rows, b.RDD.Level(), held.OnDisk)
		}
		return blockCost(rows, rdd.Level{}, held.OnDisk) + a.network(held.on.Host, a.t.executor)*seconds(rows.bytes)
	}
	// Spark looks on the task's own executor first, even if another has the block in memory.
	held := cheapest(copies, cost)
	if i := slices.IndexFunc(copies, func(held *block) bool { return held.on == a.t.executor }); i >= 0 {
		held = copies[i]
	}
	held.on.memory.touch(held)
	a.t.ReadCached = a.t.ReadCached.Plus(rows.size())
	a.pay(cost(held))
	return rows
}

func (a *accountant) fetchShare(from rdd.Fetch, times float64) (all load) {
	hosts, _ := a.fetch(from.Shuffle.ShuffleID)
	if from.ByMap {
		hosts = a.byHost(a.files.tracker.MapStatuses(from.Shuffle.ShuffleID)[from.FromMap:from.ToMap])
	}
	shares, buckets := make([]load, len(hosts)), make([]int, len(hosts))
	for i, host := range hosts {
		shares[i], buckets[i] = host.share(from)
		shares[i] = a.take(shares[i])
		all = all.plus(shares[i])
	}
	if a.known {
		times = float64(a.t.rows.Fetched[from]) / float64(max(all.records, 1))
	}
	for i, host := range hosts {
		share := shares[i].times(times)
		if !a.t.rows.FetchEnded {
			share.records = 0
		}
		if host.host == a.t.executor.Host {
			a.t.FetchedLocal = a.t.FetchedLocal.Plus(share.size())
		} else {
			a.t.FetchedRemote = a.t.FetchedRemote.Plus(share.size())
		}
		a.pay(share.serialised(onDisk+a.network(host.host, a.t.executor)) + perBucket*seconds(buckets[i]))
	}
	return all
}

// keep pays for computing a partition and for caching it, as memory is now. It returns the block's own load.
func (a *accountant) keep(b rdd.Block) load {
	earlier := a.input
	a.input = load{}
	rows := a.compute(b)
	if stored, known := a.t.rows.Stored[b]; known && a.known {
		rows = rows.yielding(a.measure(stored.Rows))
	} else if known { // although the rest of the task is not, so assumptions have been at work on its load
		rows = a.input.yielding(a.measure(stored.Rows))
	}
	a.input = a.input.plus(earlier)
	level, on := b.RDD.Level(), a.t.executor
	victims, fits := a.roomFor(b.RDD, rows, on)
	a.pay(a.evictionCost(victims) + blockCost(rows, level, level.Disk && !fits))
	for _, peer := range a.peersOf(on, level.Copies-1) {
		a.pay(rows.serialised(inMemory + a.network(peer.Host, on)))
	}
	return rows
}

func (a *accountant) write(dep *rdd.Dependency, rows load) {
	output := mapOutput{MapOutput: &history.MapOutput{Reducers: dep.Partitioner.Count}}
	buckets := dep.Partitioner.Count
	if a.known {
		if treeShaped.has(dep.Parent.Call.Operator) {
			rows = load{} // so its rows stand for themselves
		}
		for _, reducer := range slices.Sorted(maps.Keys(a.t.rows.Buckets)) {
			records := a.t.rows.Buckets[reducer]
			bucket := rows.yielding(a.measure(records))
			bucket.records = int64(len(records))
			output.Buckets = append(output.Buckets, history.Bucket{Reducer: reducer, Size: bucket.size()})
			output.total = output.total.plus(bucket)
		}
		buckets = len(output.Buckets)
	} else {
		output.total = assumeWritten(dep, rows)
	}
	output.Total = output.total.size()
	a.t.bill.output = output
	if dep.MapSideCombine && output.total.bytes > a.t.bill.gathered.bytes {
		a.t.bill.gathered = output.total
	}
	a.pay(output.total.serialised(onDisk) + perBucket*seconds(buckets))
}

// finish pays for a result task's rows: saved to a file, or sent to the driver.
func (a *accountant) finish(job rdd.Job, rows load) {
	result := assumedLoad(AssumedRowBytes)
	if a.known {
		amount := a.measure(a.t.rows.Result)
		result, rows = actualLoad(amount), rows.yielding(amount)
	} else {
		rows = rows.unknown()
	}
	switch operator := job.Call.Operator; {
	case job.Purpose == rdd.ForCheckpoint:
		a.checkpoints[vocab.Partition{RDD: job.RDD.ID, Index: a.t.Partition}] = rows
		a.pay(rows.serialised(onDisk))
		return
	case job.Purpose == rdd.ForBroadcast:
		result = rows
	case job.Purpose != rdd.ForAction:
	case strings.HasPrefix(operator, "saveAs") || job.RDD.Planned != nil && job.RDD.Planned.Saves:
		a.pay(rows.serialised(onDisk))
		return
	case collecting.has(operator):
		result = rows
	}
	a.t.bill.returned, a.t.Returned = result, result.size()
	a.pay(withinRack * seconds(result.bytes))
}

func cheapest[T any](choices []T, cost func(T) seconds) T {
	return slices.MinFunc(choices, func(a, b T) int { return cmp.Compare(cost(a), cost(b)) })
}
