package rdd

// A Determinism is Spark's DeterministicLevel: what computing a partition a second time is sure to give.
type Determinism int

// The levels, from best to worst. The zero value stands for one that nothing has asked for yet.
const (
	Determinate   Determinism = iota + 1 // the same rows in the same order
	Unordered                            // the same rows in any order
	Indeterminate                        // perhaps other rows
)

func (d Determinism) String() string {
	return [...]string{"", "DETERMINATE", "UNORDERED", "INDETERMINATE"}[d]
}

// determinism is what an RDD keeps to answer [RDD.Determinism].
type determinism struct {
	orderSensitive bool
	level          Determinism
	cause          *RDD // if the level is Indeterminate, the order-sensitive RDD that made it so
}

// OrderSensitive notes that what r does with a row depends on the row's position in its partition.
func (r *RDD) OrderSensitive() *RDD {
	r.determinism.orderSensitive = true
	return r
}

// Determinism is outputDeterministicLevel. Spark works it out once, for the first job that reaches
// the RDD. So a checkpoint helps only those of its descendants that no job had used when it was written.
func (r *RDD) Determinism() Determinism {
	if r.DeterminismSoFar() == 0 {
		r.workOutDeterminism()
	}
	return r.DeterminismSoFar()
}

// DeterminismSoFar only looks. It returns 0 for an RDD that no job has reached.
func (r *RDD) DeterminismSoFar() Determinism {
	if r.Checkpoint != nil && r.checkpointing == reliableCheckpoint {
		return Determinate
	}
	return r.determinism.level
}

// IndeterminateSince returns the order-sensitive RDD, r or an ancestor, that made r indeterminate, or nil.
func (r *RDD) IndeterminateSince() *RDD { return r.determinism.cause }

func (r *RDD) workOutDeterminism() {
	d := &r.determinism
	d.level = Determinate
	for _, dep := range r.Dependencies() {
		level := dep.Parent.Determinism()
		if level == Indeterminate && d.cause == nil {
			d.cause = dep.Parent.determinism.cause
		}
		// A reducer takes the map outputs in whatever order they arrive, unless its rows are all in one of them.
		if dep.Kind == Shuffle && !dep.Parent.Partitioner.Equal(dep.Partitioner) {
			level = max(level, Unordered)
		}
		d.level = max(d.level, level)
	}
	if d.orderSensitive && d.level == Unordered {
		d.level, d.cause = Indeterminate, r
	}
}
