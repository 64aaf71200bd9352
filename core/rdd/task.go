package rdd

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// maxNarrowChain is the most RDDs that one task computes rows through. A browser's stack is small,
// and so is the JVM's: Spark itself overflows a little past it.
const maxNarrowChain = 250

// Storage is the rows that a task can reach in the cluster.
type Storage interface {
	// Block returns a cached partition.
	Block(r *RDD, partition int) (data.Partition, bool)
	// Buckets returns what each map task wrote for the reducers of a fetch. The shuffle must be complete.
	Buckets(Fetch) []data.Partition
	// Watch returns what takes down the task's rows, or nil.
	Watch() *data.Watch
	Identity() Identity
}

// An Identity is what a task can find out about itself.
type Identity struct {
	ID, Stage, StageAttempt, Attempt, CPUs int
	// Partition is one of the Partitions of the stage's last RDD.
	Partition, Partitions int
}

// RunningTask returns the task whose code is running, or nil on the driver.
func (sc *Context) RunningTask() *Task { return sc.running }

// Read gives the rows of a partition, for the compute of the program's own RDD.
func (t *Task) Read(r *RDD, partition int) data.Rows { return t.read(Block{r, partition}) }

// A Block is one partition of an RDD.
type Block struct {
	RDD   *RDD
	Index int
}

// A Task is the computing of one partition, from sources, cached blocks and shuffle buckets.
type Task struct {
	data.Outcome
	Identity Identity
	// Result is what a result task sends back, and Buckets what a map task writes, by reducer.
	Result  []data.Row
	Buckets map[int][]data.Row
	// Reached holds the partitions that it read or computed, and Stored the rows of those to be cached.
	Reached map[Block]bool
	Stored  map[Block]data.Partition
	// Fetched counts the records that it took from each shuffle: fewer than there are if it stopped early, more if it read twice.
	Fetched map[Fetch]int64
	// FetchEnded is set once it has read some shuffle to its end. Until then, Spark's metrics count no record.
	FetchEnded bool

	language data.Language
	storage  Storage
	depth    int
	chores   int // the steps that do not grow with the data
}

// A Fetch is what one partition reads of a shuffle.
type Fetch struct {
	Shuffle *Dependency
	history.Portion
}

// A computation gives the rows of one partition of an RDD.
type computation func(t *Task, p data.Part) data.Rows

// Does adds a pipe to what r computes: by default, the same partition of its parent.
// An RDD that is given nothing to compute has unknown rows.
func (r *RDD) Does(pipe data.Pipe) *RDD {
	before := r.compute
	if before == nil {
		before = func(t *Task, p data.Part) data.Rows { return r.watchInput(p, t.input(r, r.deps[0], p.Index)) }
	}
	r.compute = func(t *Task, p data.Part) data.Rows { return pipe(p, before(t, p)) }
	return r
}

// Holds gives a source its rows.
func (r *RDD) Holds(rows func(p data.Part) data.Rows) *RDD {
	r.compute = func(_ *Task, p data.Part) data.Rows {
		return data.Changed(rows(p), func(row data.Row) data.Row {
			p.Allow(1)
			return row
		})
	}
	return r
}

// Lacks says why r's rows are not known.
func (r *RDD) Lacks(gap *data.Gap) *RDD {
	r.gap, r.gapSought = gap, true
	return r
}

// Gap says why r's rows cannot be known, as far as that is plain without running a task.
func (r *RDD) Gap() *data.Gap {
	if r.gapSought || r.NumPartitions == 0 {
		return r.gap
	}
	r.gapSought = true
	for _, dep := range r.deps {
		r.gap = cmp.Or(r.gap, dep.Parent.Gap())
	}
	if r.gap == nil && (r.compute == nil || r.sc.Language == nil) {
		r.gap = &data.Gap{At: r.Call.Span, Message: vocab.Say("rows.notComputed", vocab.Code(r.Call.Operator))}
	}
	return r.gap
}

// RunResultTask computes a partition of the job's RDD. The blocks are those that it may have to cache.
func (j Job) RunResultTask(storage Storage, partition int, blocks []Block) *Task {
	return runTask(storage, Block{j.RDD, partition}, blocks, func(t *Task, p data.Part, rows data.Rows) {
		t.Result = slices.Collect(j.result(p, rows))
		p.Send(t.Result)
		p.Returned(t.Result)
	})
}

// RunMapTask computes a partition of a shuffle's parent, and puts each row in its reducer's bucket.
func (d *Dependency) RunMapTask(storage Storage, partition int, blocks []Block) *Task {
	return runTask(storage, Block{d.Parent, partition}, blocks, func(t *Task, p data.Part, rows data.Rows) {
		if d.beforeWriting != nil {
			rows = d.beforeWriting(p, rows)
		}
		t.Buckets = map[int][]data.Row{}
		for row := range rows {
			reducer := d.Partitioner.reducerFor(p, row)
			t.Buckets[reducer] = append(t.Buckets[reducer], p.Copy(row))
		}
		for _, reducer := range slices.Sorted(maps.Keys(t.Buckets)) {
			p.Send(t.Buckets[reducer])
		}
		p.Wrote(t.Buckets, d.Partitioner.Ranges)
	})
}

func runTask(storage Storage, last Block, blocks []Block, finish func(*Task, data.Part, data.Rows)) *Task {
	t := &Task{language: last.RDD.sc.Language, storage: storage, Identity: storage.Identity()}
	last.RDD.sc.running = t
	defer func() { last.RDD.sc.running = nil }()
	if t.Gap = last.RDD.Gap(); t.Gap == nil {
		t.Outcome = t.attempt(func() { finish(t, t.part(last.Index), t.read(last)) })
		t.Steps -= t.chores
	}
	storage.Watch().Missed(t.Gap)
	if t.Spent {
		last.RDD.Lacks(t.Gap)
	}
	// What the task caches on its way may be known even so, and later jobs will read it.
	for _, b := range slices.Backward(blocks) {
		if _, stored := t.Stored[b]; t.Gap != nil && !stored && b.RDD.Gap() == nil {
			if outcome := t.attempt(func() { data.Drain(data.Part{}, t.read(b)) }); outcome.Spent {
				b.RDD.Lacks(outcome.Gap)
			}
		}
	}
	return t
}

func (t *Task) attempt(run func()) data.Outcome {
	if t.depth = 0; t.Reached == nil {
		t.Reached, t.Stored, t.Fetched = map[Block]bool{}, map[Block]data.Partition{}, map[Fetch]int64{}
	}
	return t.language.Attempt(run)
}

// read is RDD.iterator: a partition from the cache, or else computed, and then kept if it is persisted.
// Nothing happens until the rows are asked for.
func (t *Task) read(b Block) data.Rows {
	return func(yield func(data.Row) bool) {
		t.Reached[b] = true
		t.chore(1)
		if t.depth++; t.depth > maxNarrowChain {
			t.language.GiveUp(&data.Gap{At: b.RDD.Call.Span, Message: vocab.Say("rows.longChain", vocab.Number(maxNarrowChain))})
		}
		defer func() { t.depth-- }()
		cached, found := t.Stored[b]
		if !found {
			cached, found = t.storage.Block(b.RDD, b.Index)
		}
		if !found && b.RDD.Persisted() {
			cached, found = data.Partition{Rows: slices.Collect(t.compute(b))}, true
			t.Stored[b] = cached
		}
		if found {
			t.watchStored(b, t.open(cached))(yield)
		} else {
			t.compute(b)(yield)
		}
	}
}

func (t *Task) compute(b Block) data.Rows {
	if b.RDD.Checkpoint != nil {
		return t.watchStored(b, t.read(Block{b.RDD.Checkpoint, b.Index}))
	}
	if gap := b.RDD.Gap(); gap != nil {
		t.language.GiveUp(gap)
	}
	p := t.part(b.Index)
	return b.RDD.watchOutput(p, b.RDD.compute(t, p))
}

func (t *Task) open(stored data.Partition) data.Rows {
	if stored.Gap != nil {
		t.language.GiveUp(stored.Gap)
	}
	t.language.Allow(len(stored.Rows))
	t.language.Spend(len(stored.Rows))
	return data.Of(stored.Rows...)
}

// input is all that a partition reads through one dependency, in order.
func (t *Task) input(r *RDD, dep *Dependency, partition int) data.Rows {
	if dep.Kind == OneToOne {
		return t.read(Block{dep.Parent, partition})
	}
	return func(yield func(data.Row) bool) {
		if dep.Kind == Shuffle {
			t.fetch(r.FetchFor(dep, partition), partition, yield)
			return
		}
		for _, index := range dep.Parents(partition) {
			for row := range t.read(Block{dep.Parent, index}) {
				if !yield(row) {
					return
				}
			}
		}
	}
}

func (t *Task) fetch(from Fetch, partition int, yield func(data.Row) bool) {
	t.chore(from.Shuffle.Parent.NumPartitions)
	fetched := data.Gather(t.storage.Buckets(from))
	rows := t.open(fetched)
	t.part(partition).Fetched(from.Shuffle.ShuffleID, fetched.Rows)
	for row := range rows {
		if t.Fetched[from]++; !yield(t.language.Copy(row)) {
			return
		}
	}
	t.FetchEnded = true
}

func (t *Task) chore(steps int) {
	t.chores += steps
	t.language.Spend(steps)
}

// Combines makes r compute from all its dependencies' rows.
func (r *RDD) Combines(combine func(p data.Part, inputs ...data.Rows) data.Rows) *RDD {
	r.compute = func(t *Task, p data.Part) data.Rows {
		inputs := make([]data.Rows, len(r.deps))
		for i, dep := range r.deps {
			inputs[i] = t.input(r, dep, p.Index)
		}
		return combine(p, inputs...)
	}
	return r
}

// endToEnd is what a union computes.
func endToEnd(_ data.Part, inputs ...data.Rows) data.Rows { return data.Concatenated(inputs...) }
