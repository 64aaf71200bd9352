package insight

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An operation is one call in the program, as its author sees it. One Scala call may make
// several RDDs, and one PythonRDD may hold several calls; operations look alike in both.
type operation struct {
	history.Call
	inputs, users []*operation
	// results are the RDDs that compute its result. In PySpark there is one for each chain that it was fused into.
	results     []*history.RDD
	partitioner *history.Partitioner // of its result
	shuffles    []edge               // those that it causes, and that some stage wrote
	needed      bool                 // some job depends on it
}

// An edge is a dependency with the RDD that has it.
type edge struct {
	history.Dependency
	reader *history.RDD
}

const (
	joins    = "join leftOuterJoin rightOuterJoin fullOuterJoin cogroup groupWith"
	keyed    = joins + " reduceByKey foldByKey aggregateByKey combineByKey groupByKey partitionBy countByKey"
	inMemory = "parallelize makeRDD range emptyRDD"
)

func callsOf(record *history.RDD) []history.Call {
	if len(record.Fused) > 0 {
		return record.Fused
	}
	return []history.Call{record.Call}
}

func (r *Reading) findOperations() {
	needed := map[int]bool{}
	for _, stage := range r.h.Stages {
		for _, id := range stage.RDDs {
			needed[id] = true
		}
	}
	for _, record := range r.h.RDDs {
		r.addRDD(record, needed[record.ID])
	}
	for _, job := range r.h.Jobs {
		if record := r.h.RDD(job.RDD); record != nil {
			action := r.operationOf(job.Call)
			action.needed = true
			action.read(r.maker(job.RDD), record, record.Partitioner)
		}
	}
}

func (r *Reading) addRDD(record *history.RDD, needed bool) {
	var previous *operation
	var partitioner *history.Partitioner
	for _, call := range callsOf(record) {
		op := r.operationOf(call)
		op.needed = op.needed || needed
		if previous != nil {
			op.read(previous, record, partitioner)
		} else {
			partitioner = r.addParents(op, record)
		}
		if previous = op; call.DropsPartitioner {
			partitioner = nil
		}
	}
}

// addParents links an RDD's first operation to its parents, and returns the partitioner that it starts from.
func (r *Reading) addParents(op *operation, record *history.RDD) (partitioner *history.Partitioner) {
	for _, dep := range record.Deps {
		parent := r.h.RDD(dep.Parent)
		partitioner = parent.Partitioner
		op.read(r.maker(dep.Parent), parent, partitioner)
		if dep.Kind == history.Wide && dep.Shuffle != rdd.Unnumbered && slices.ContainsFunc(r.stagesOf[dep.Shuffle], r.ran) {
			op.shuffles = append(op.shuffles, edge{dep, record})
		}
	}
	return partitioner
}

func (r *Reading) operationOf(call history.Call) *operation {
	op := r.byCall[call.Number]
	if op == nil {
		op = &operation{Call: call}
		r.byCall[call.Number], r.operations = op, append(r.operations, op)
	}
	if call.Name != "" {
		op.Name = call.Name
	}
	return op
}

// maker returns the last operation of an RDD. An event log has none.
func (r *Reading) maker(id int) *operation { return r.byCall[r.h.RDD(id).Call.Number] }

// read notes that op takes the result of input, which result computes.
func (op *operation) read(input *operation, result *history.RDD, partitioner *history.Partitioner) {
	if input == op {
		return
	}
	if !slices.Contains(op.inputs, input) {
		op.inputs, input.users = append(op.inputs, input), append(input.users, op)
	}
	if !slices.Contains(input.results, result) {
		input.results = append(input.results, result)
	}
	input.partitioner = partitioner
}

// own returns the RDD that ends with the operation. A fused one may have none.
func (op *operation) own() *history.RDD {
	for _, result := range op.results {
		if result.Call.Number == op.Number {
			return result
		}
	}
	return nil
}

// name is what a sentence calls the operation's result.
func (op *operation) name() vocab.Value {
	switch own := op.own(); {
	case own != nil:
		return vocab.RDD(own.ID)
	case op.Name != "":
		return vocab.Code(op.Name)
	}
	return vocab.Say("why.resultOf", place(op.Call))
}

func (op *operation) cached() bool {
	own := op.own()
	return own != nil && len(own.Persisted) > 0
}

// onlyUser returns the one operation through which jobs use op, or nil.
func (op *operation) onlyUser() (only *operation) {
	for _, user := range op.users {
		if user.needed && only != nil {
			return nil
		} else if user.needed {
			only = user
		}
	}
	return only
}

// dropper returns the operation that lost the partitioner which op's result would otherwise have, or nil.
func (op *operation) dropper() *operation {
	for ; op.partitioner == nil && len(op.inputs) == 1 && len(op.shuffles) == 0; op = op.inputs[0] {
		if op.inputs[0].partitioner != nil {
			return op
		}
	}
	return nil
}

// shuffled returns the operations whose results cross a shuffle. A PySpark join sends all its sides through one.
func (r *Reading) shuffled(e edge) []*operation {
	op, parent := r.maker(e.reader.ID), r.maker(e.Parent)
	if parent == op {
		return op.inputs
	}
	return []*operation{parent}
}

// usageOf adds up what the tasks did with the operation's result.
func (r *Reading) usageOf(op *operation) (sum usage) {
	for _, result := range op.results {
		u := r.usage[result.ID]
		sum.computed += u.computed
		for _, job := range u.jobs {
			sum.jobs = with(sum.jobs, job)
		}
	}
	return sum
}
