// Package pyspark models the Python side of PySpark. Its narrow operators only compose
// functions; the JVM gets a whole chain of them as one PythonRDD, at the moment it needs one.
package pyspark

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// MaxFused is the most operators that one PythonRDD may hold.
const MaxFused = 1000

// maxComputed is the most whose rows are computed.
const maxComputed = 250

// An RDD is a Python RDD object: a handle on a JVM RDD, or a chain of functions over one.
type RDD struct {
	// Partitioner is Python's own record, which the JVM's may differ from.
	Partitioner *rdd.Partitioner

	jvm        *rdd.RDD // nil until a chain is built
	chain      *chain   // nil for a plain handle
	serializer *serializer

	cached, checkpointed bool // either one stops later operators from fusing with this chain
}

// A chain is the functions that a PythonRDD will run on its parent.
type chain struct {
	parent    *rdd.RDD
	last      *link
	pipes     *pipeLink
	preserves bool // every function keeps the partitioner
}

// A link is one of the learner's operators. Chains that branch share their earlier links.
type link struct {
	step   rdd.Step
	before *link
	length int
}

// A pipeLink is one function of a chain. An operator may add several.
type pipeLink struct {
	pipe   data.Pipe
	step   int // the place in the chain of the operator that added it
	before *pipeLink
}

func handle(jvm *rdd.RDD, s *serializer) *RDD { return &RDD{jvm: jvm, serializer: s} }

// base is the JVM RDD that has r's partitions, without building anything.
func (r *RDD) base() *rdd.RDD {
	if r.chain != nil {
		return r.chain.parent
	}
	return r.jvm
}

// Nearest returns r's JVM RDD if that is built, or else the one that its chain starts from.
func (r *RDD) Nearest() *rdd.RDD {
	if r.jvm != nil {
		return r.jvm
	}
	return r.chain.parent
}

// Built reports whether the JVM has an RDD for r yet.
func (r *RDD) Built() bool { return r.jvm != nil }

// Partitions is getNumPartitions.
func (r *RDD) Partitions() int { return r.base().Partitions() }

// Pipe adds a Python function on behalf of the running call. It builds nothing.
func (r *RDD) Pipe(preservesPartitioning bool, pipe data.Pipe) *RDD {
	next := chain{parent: r.jvm, preserves: true}
	if r.chain != nil && !r.cached && !r.checkpointed {
		next = *r.chain
	}
	next.preserves = next.preserves && preservesPartitioning
	piped := &RDD{chain: &next, serializer: autoBatched()}
	if next.preserves {
		piped.Partitioner = r.Partitioner
	}
	next.add(r.Partitioner != nil && piped.Partitioner == nil)
	next.pipes = &pipeLink{pipe, next.last.length - 1, next.pipes}
	return piped
}

// add appends the running call, once however many functions the call adds.
func (c *chain) add(dropsPartitioner bool) {
	sc := c.parent.Context()
	added := link{step: rdd.Step{Call: sc.Call()}, before: c.last, length: 1}
	if c.last != nil && c.last.step.Call == sc.Call() {
		added = *c.last
	} else if c.last != nil {
		added.length += c.last.length
	}
	if added.length > MaxFused {
		sc.Reject(vocab.Say("rdd.limit.fused", vocab.Number(MaxFused)))
	}
	added.step.DropsPartitioner = added.step.DropsPartitioner || dropsPartitioner
	c.last = &added
}

// JVM returns the JVM's RDD, building the PythonRDD of a chain on first use.
func (r *RDD) JVM() *rdd.RDD {
	if r.jvm != nil {
		return r.jvm
	}
	last := r.chain.last
	r.jvm = r.chain.parent.Derive("PythonRDD", last.step.Call.Operator, r.chain.preserves)
	r.jvm.Call, r.jvm.Name = last.step.Call, last.step.Name
	r.jvm.Fused = make([]rdd.Step, last.length)
	for l := last; l != nil; l = l.before {
		r.jvm.Fused[l.length-1] = l.step
		if l.step.SparedShuffle {
			r.jvm.Lineage()[0].Reason = rdd.EqualPartitioner
		}
	}
	if r.jvm.Context().Language != nil && r.chain.parent.Gap() == nil {
		r.jvm.Does(r.worker())
	}
	return r.jvm
}

// worker is what the Python process does for a PythonRDD. PySpark pickles the chain's functions
// now, so they keep seeing the driver's variables as these are now.
func (r *RDD) worker() data.Pipe {
	language := r.jvm.Context().Language
	frozen, freeze := map[data.Row]data.Row{}, language.Copier()
	for _, step := range r.jvm.Fused {
		for _, shipped := range step.Call.Shipped {
			frozen[shipped] = freeze(shipped)
		}
	}
	if len(r.jvm.Fused) > maxComputed {
		return data.Unknowable(&data.Gap{At: r.jvm.Call.Span, Message: vocab.Say("rows.longChain", vocab.Number(maxComputed))})
	}
	steps := r.chain.steps()
	return func(p data.Part, rows data.Rows) data.Rows {
		p.Frozen = frozen
		return r.serializer.encode(p, r.throughSteps(steps, p, decode(p, rows)))
	}
}

// steps returns the pipes of each of the learner's operators, first to last.
func (c *chain) steps() [][]data.Pipe {
	steps := make([][]data.Pipe, c.last.length)
	for l := c.pipes; l != nil; l = l.before {
		steps[l.step] = slices.Insert(steps[l.step], 0, l.pipe)
	}
	return steps
}

func (r *RDD) throughSteps(steps [][]data.Pipe, p data.Part, rows data.Rows) data.Rows {
	for step, pipes := range steps {
		rows = p.Giving(r.jvm.ID, step, data.Chain(pipes...)(p, p.Reading(r.jvm.ID, step, rows)))
	}
	return rows
}

// SetName records the first variable that holds r.
func (r *RDD) SetName(name string) {
	if r.chain != nil && r.chain.last.step.Name == "" {
		r.chain.last.step.Name = name
		if r.jvm != nil {
			r.jvm.Fused[len(r.jvm.Fused)-1].Name = name
		}
	}
	if r.jvm != nil && r.jvm.Name == "" {
		r.jvm.Name = name
	}
}

// Persist caches r, which ends its chain.
func (r *RDD) Persist(level string) {
	r.cached, r.JVM().Pickled = true, true
	r.JVM().Persist(level)
}

// Unpersist drops the cache, so later operators fuse with the chain again.
func (r *RDD) Unpersist() {
	r.cached = false
	r.JVM().Unpersist()
}

// Cached is is_cached.
func (r *RDD) Cached() bool { return r.cached }

// Checkpointed is is_checkpointed, which only says that checkpoint() has been called.
func (r *RDD) Checkpointed() bool { return r.checkpointed }

// MarkCheckpoint is checkpoint(). Unlike localCheckpoint(), it ends the chain.
func (r *RDD) MarkCheckpoint() {
	r.checkpointed = true
	r.JVM().MarkCheckpoint()
}
