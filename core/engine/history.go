package engine

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// noteRDDs stamps new RDDs. The rest of their records waits for the end of the
// program, because an RDD gets its name, and its shuffles their ids, only later.
func (r *run) noteRDDs(rdds []*rdd.RDD) {
	for _, made := range rdds {
		r.history.RDDs = append(r.history.RDDs, &history.RDD{ID: made.ID, Created: r.recorder.Now()})
	}
}

func (r *run) completeHistory(sc *rdd.Context) {
	for _, made := range sc.RDDs() {
		record := r.history.RDD(made.ID)
		if record == nil {
			continue // its call failed half way
		}
		describe(made, record)
		for _, dep := range record.Deps {
			if dep.Kind == history.Wide && dep.Shuffle != rdd.Unnumbered {
				r.history.AddShuffle(dep.Shuffle, dep.Parent, r.history.RDD(dep.Parent).Partitions).Reader = made.ID
			}
		}
	}
	r.completeBroadcasts(sc)
	for id, call := range r.jobCalls {
		r.history.Job(id).Call = describeCall(call)
	}
	linkOperators(r.history)
}

func describe(made *rdd.RDD, record *history.RDD) {
	record.Class, record.Name, record.Inner = made.Class, made.Name, made.Operator
	record.Planned, record.Saves = made.Planned != nil, made.Planned != nil && made.Planned.Saves
	record.Partitions, record.Count = made.NumPartitions, string(made.Count)
	record.Call, record.Deps = describeCall(made.Call), describeDependencies(made)
	if p := made.Partitioner; p != nil {
		record.Partitioner = &history.Partitioner{Kind: string(p.Kind), Count: p.Count}
	}
	record.Determinism = made.DeterminismSoFar().String()
	if cause := made.IndeterminateSince(); cause != nil {
		record.IndeterminateSince = cause.ID
	}
	if made.Source != nil {
		record.Source, record.Path = true, made.Source.Path
	}
	for _, step := range made.Fused {
		call := describeCall(step.Call)
		call.Name, call.DropsPartitioner, call.SparedShuffle = step.Name, step.DropsPartitioner, step.SparedShuffle
		record.Fused = append(record.Fused, call)
	}
}

func describeCall(call *rdd.Call) history.Call {
	record := history.Call{Number: call.Number, Operator: call.Operator, Site: call.Span, Functions: call.Functions}
	for _, input := range call.Inputs {
		record.Inputs = append(record.Inputs, input.ID)
	}
	for _, b := range call.Broadcasts {
		record.Broadcasts = append(record.Broadcasts, b.ID)
	}
	return record
}

func describeDependencies(child *rdd.RDD) (records []history.Dependency) {
	united := 0 // only a union has ranges, and they follow one another
	for _, dep := range child.Lineage() {
		record := history.Dependency{Kind: history.DependencyKind(dep.Kind), Parent: dep.Parent.ID, Reason: string(dep.Reason)}
		switch dep.Kind {
		case rdd.Shuffle:
			record.Shuffle, record.MapSideCombine = dep.ShuffleID, dep.MapSideCombine
			record.Portions = child.Portions
		case rdd.Range:
			record.OutStart, record.Length = united, dep.Parent.NumPartitions
			united += record.Length
		case rdd.Narrow, rdd.Prune:
			record.Reads = make([][]int, child.NumPartitions)
			for partition := range record.Reads {
				record.Reads[partition] = dep.Parents(partition)
			}
		}
		records = append(records, record)
	}
	return records
}
