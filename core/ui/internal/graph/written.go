package graph

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
)

// The JVM's RDDs are not what the learner typed: textFile makes two, and PySpark packs several operators into one.
// A picture "as written" draws a record for each operator instead. That record is a copy of the RDD that holds the
// operator's result, with the operator's own name and inputs, so the rest of the package can take it for an RDD.

// An operator is what such a record stands for.
type operator struct {
	// rdds are the ids of the JVM's RDDs that do some of its work, in ascending order.
	rdds []int
	// inputs has the record that each of its dependencies reads, or nil for one in another stage.
	inputs []*history.RDD
	// fused is set if its result is only a step inside a PythonRDD, and early if its shuffle has yet to come.
	fused, early bool
}

// A piece is an RDD, or one of the operators inside a PythonRDD.
type piece struct {
	*history.RDD
	index int
}

func lastPiece(r *history.RDD) piece { return piece{r, max(0, len(r.Fused)-1)} }

func (s piece) call() history.Call {
	if len(s.Fused) > 0 {
		return s.Fused[s.index]
	}
	call := s.Call
	call.Name = s.Name
	return call
}

// key is the same for the pieces of one call. A checkpoint is no part of the action that wrote it.
func (s piece) key() int {
	if strings.HasSuffix(s.Class, "CheckpointRDD") {
		return -1 - s.ID
	}
	return s.call().Number
}

// partitioner knows that of a fused step from a later one that drops it.
func (s piece) partitioner(h *history.History) *history.Partitioner {
	dropsIt := func(call history.Call) bool { return call.DropsPartitioner }
	if s.index+1 < len(s.Fused) && slices.ContainsFunc(s.Fused[s.index+1:], dropsIt) {
		return h.RDD(s.Deps[0].Parent).Partitioner
	}
	return s.Partitioner
}

// A rewriting turns the RDDs of one stage, or of the lineage, into operators.
type rewriting struct {
	*Picture
	stage   *history.Stage // nil for the lineage
	pieces  map[int][]piece
	records map[int]*history.RDD // by key, as pieces are
}

// asWritten returns a record for each operator that has a part in some RDDs, in the order of the calls.
func (p *Picture) asWritten(rdds []*history.RDD, stage *history.Stage) (records []*history.RDD) {
	if !p.options.AsWritten || p.history.Recorded {
		return rdds
	}
	w := rewriting{p, stage, map[int][]piece{}, map[int]*history.RDD{}}
	for _, r := range rdds {
		for i := range max(1, len(r.Fused)) {
			s := piece{r, i}
			w.pieces[s.key()] = append(w.pieces[s.key()], s)
		}
	}
	keys := slices.Sorted(maps.Keys(w.pieces))
	if slices.ContainsFunc(rdds, func(r *history.RDD) bool { return r.Planned }) { // whose calls are numbered apart
		slices.SortStableFunc(keys, func(a, b int) int { return w.pieces[a][0].ID - w.pieces[b][0].ID })
	}
	for _, key := range keys {
		w.records[key] = new(history.RDD)
	}
	for _, key := range keys {
		w.describe(w.records[key], w.pieces[key])
		records = append(records, w.records[key])
	}
	return w.withoutPreparation(records)
}

func (w rewriting) describe(record *history.RDD, pieces []piece) {
	result, op := resultOf(pieces), &operator{}
	*record = *result.RDD
	record.Call, record.Name, record.Inner, record.Fused, record.Deps = result.call(), "", "", nil, nil
	record.Partitioner = result.partitioner(w.history)
	for _, s := range pieces {
		op.rdds, record.Created, record.Name = append(op.rdds, s.ID), min(record.Created, s.Created), cmp.Or(s.call().Name, record.Name)
	}
	if op.fused = result != lastPiece(result.RDD); op.fused {
		record.Persisted, record.Checkpoint = nil, nil
	}
	if result.key() < 0 {
		record.Call.Operator = operatorOf(result.RDD)
	}
	w.inputsOf(result, history.Dependency{Kind: history.OneToOne}, func(dep history.Dependency, input *history.RDD) {
		record.Deps, op.inputs = append(record.Deps, dep), append(op.inputs, input)
	}, record.Partitions)
	w.operators[record] = op
}

// resultOf picks the piece that gives a call's result. PySpark repeats that in each chain that goes on from it,
// and one that ends there is preferred.
func resultOf(pieces []piece) piece {
	last := pieces[len(pieces)-1]
	for _, s := range pieces {
		if len(last.Fused) > 0 && len(s.Fused) == last.index+1 && s.Deps[0].Parent == last.Deps[0].Parent && s.Name != "" {
			return s
		}
	}
	return last
}

// inputsOf follows a piece back to what its call was applied to. The way so far leads from the call's result to the piece.
func (w rewriting) inputsOf(s piece, way history.Dependency, found func(history.Dependency, *history.RDD), partitions int) {
	deps := s.Deps
	if s.index > 0 {
		deps = []history.Dependency{{Kind: history.OneToOne, Parent: s.ID}}
	}
	for _, dep := range deps {
		parent, further := piece{s.RDD, s.index - 1}, followedBy(way, dep, partitions)
		if s.index == 0 {
			parent = lastPiece(w.history.RDD(dep.Parent))
		}
		switch {
		case dep.Kind == history.Wide && w.stage != nil:
			found(further, nil)
		case parent.key() == s.key():
			w.inputsOf(parent, further, found, partitions)
		default:
			found(further, w.records[parent.key()])
		}
	}
}

// followedBy joins a dependency of an RDD with some partitions to one of its parent.
func followedBy(near, far history.Dependency, partitions int) history.Dependency {
	switch {
	case near.Kind == history.Wide || far.Kind == history.OneToOne:
		near.Parent = far.Parent
		return near
	case far.Kind == history.Wide || near.Kind == history.OneToOne:
		return far
	}
	both := history.Dependency{Kind: history.Narrow, Parent: far.Parent, Reads: make([][]int, partitions)}
	for partition := range both.Reads {
		for _, middle := range near.ParentPartitions(partition) {
			both.Reads[partition] = append(both.Reads[partition], far.ParentPartitions(middle)...)
		}
	}
	return both
}

// withoutPreparation deals with an operator that begins in this stage and ends beyond its shuffle. If it only
// prepares each partition of one input, that input's box stands for it. Otherwise it needs a box on this side too.
func (w rewriting) withoutPreparation(records []*history.RDD) []*history.RDD {
	if w.stage == nil || w.history.Shuffle(w.stage.Shuffle) == nil || len(records) == 0 {
		return records
	}
	last, reader := records[len(records)-1], w.history.RDD(w.history.Shuffle(w.stage.Shuffle).Reader)
	op := w.operators[last]
	op.early = reader != nil && reader.Call.Number == last.Call.Number
	if !op.early || len(op.inputs) != 1 || op.inputs[0] == nil || last.Deps[0].Kind != history.OneToOne {
		return records
	}
	input := w.operators[op.inputs[0]]
	input.rdds = slices.Compact(append(input.rdds, op.rdds...))
	return records[:len(records)-1]
}

// standsFor returns the ids of the JVM's RDDs that a drawn record stands for.
func (p *Picture) standsFor(r *history.RDD) []int {
	if op := p.operators[r]; op != nil {
		return op.rdds
	}
	return []int{r.ID}
}

// isFused reports whether a drawn record is a step inside a PythonRDD, and so has no id and no blocks of its own.
func (p *Picture) isFused(r *history.RDD) bool { return p.operators[r] != nil && p.operators[r].fused }

// inputOf returns the operator in the same stage that a dependency of a drawn record reads, or nil.
func (p *Picture) inputOf(r *history.RDD, number int) *history.RDD {
	if op := p.operators[r]; op != nil && number != viaCheckpoint {
		return op.inputs[number]
	}
	return nil
}
