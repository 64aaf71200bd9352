package insight

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (r *Reading) whyRDD(e *Explanation, record *history.RDD) {
	e.Title, e.Step = vocab.RDD(record.ID), record.Created
	if record.Planned {
		whyPlanned(e, record)
	} else {
		e.say("why.rdd.made", vocab.Code(record.Class), place(record.Call))
	}
	if len(record.Fused) > 1 {
		var calls vocab.List
		for _, call := range record.Fused {
			calls = append(calls, place(call))
		}
		e.say("why.rdd.fused", calls)
	}
	r.whyCount(e, record)
	if i := slices.IndexFunc(r.h.Sources, func(s *history.Source) bool { return s.RDD == record.ID }); i >= 0 && r.h.Sources[i].Actual.Bytes > 0 {
		e.Reasons = append(e.Reasons, SizeOf(r.h.Sources[i]))
	}
	r.whyParents(e, record)
	if record.Partitioner != nil {
		e.say("why.rdd.partitioner", partitioner(record.Partitioner))
	} else if !r.h.Recorded && !record.Planned { // a query keeps track of its partitioning in its plan
		e.say("why.rdd.noPartitioner")
		if dropper := r.maker(record.ID).dropper(); dropper != nil && len(r.maker(record.ID).results) > 0 {
			e.say("why.dropped", place(dropper.Call), dropper.inputs[0].name())
		}
	}
	if !r.h.Recorded {
		r.whatUsedIt(e, record)
	}
}

// whyCount follows a number of partitions back to where it was decided.
func (r *Reading) whyCount(e *Explanation, record *history.RDD) {
	origin := record
	for origin.Count == string(rdd.FromParent) && len(origin.Deps) > 0 {
		origin = r.h.RDD(origin.Deps[0].Parent)
	}
	if origin.Count == "" {
		e.say("why.count", vocab.RDD(record.ID), vocab.Number(record.Partitions))
		return
	}
	because := vocab.Say("why.count."+origin.Count, place(origin.Call), vocab.Code(origin.Path))
	if origin == record {
		e.say("why.count.own", vocab.RDD(record.ID), vocab.Number(record.Partitions), because)
	} else {
		e.say("why.count.inherited", vocab.RDD(record.ID), vocab.Number(record.Partitions), because, vocab.RDD(origin.ID))
	}
}

func (r *Reading) whyParents(e *Explanation, record *history.RDD) {
	var narrow vocab.List
	for _, dep := range record.Deps {
		switch {
		case dep.Kind == history.Wide && dep.Shuffle >= 0:
			e.say("why.rdd.wide", vocab.RDD(dep.Parent), vocab.Shuffle(dep.Shuffle))
		case dep.Kind == history.Wide:
			e.say("why.rdd.wide", vocab.RDD(dep.Parent), vocab.Say("why.someShuffle"))
		case dep.Kind != history.Ambiguous:
			narrow = including(narrow, vocab.RDD(dep.Parent))
		}
	}
	if len(narrow) > 0 {
		e.say("why.rdd.narrow", narrow)
	}
	r.whySpared(e, record)
}

func (r *Reading) whatUsedIt(e *Explanation, record *history.RDD) {
	u := r.usage[record.ID]
	if u.computed == 0 {
		e.say("why.rdd.unused")
	} else {
		e.say("why.rdd.computed", jobList(u.jobs), vocab.Number(u.computed))
	}
	if len(record.Persisted) > 0 {
		e.say("why.rdd.cached", place(record.PersistedBy), vocab.Number(u.cacheHits))
		r.whatMemoryHeld(e, record)
	}
	if len(record.Checkpoint) > 0 {
		e.say("why.rdd.checkpoint", vocab.RDD(record.Checkpoint.Last()))
	}
	r.whyIndeterminate(e, record)
}

func (r *Reading) whyIndeterminate(e *Explanation, record *history.RDD) {
	if record != nil && record.Determinism == rdd.Indeterminate.String() {
		e.say("why.indeterminate", place(r.h.RDD(record.IndeterminateSince).Call))
	}
}

func (r *Reading) whyPartition(e *Explanation, record *history.RDD, partition vocab.Partition) {
	e.Title = partition
	var reads vocab.List
	for _, dep := range record.Deps {
		for _, index := range dep.ParentPartitions(partition.Index) {
			if read := (vocab.Partition{RDD: dep.Parent, Index: index}); len(record.Deps) == 1 || !slices.Contains(reads, vocab.Value(read)) {
				reads = append(reads, read)
			}
		}
		if dep.Portions != nil {
			p := dep.Portions[partition.Index]
			e.say("why.partition.portion", vocab.Shuffle(dep.Shuffle), vocab.Number(p.From), vocab.Number(p.To-1), vocab.Number(p.FromMap), vocab.Number(p.ToMap-1))
		} else if parent := r.h.RDD(dep.Parent); dep.Kind == history.Wide && parent != nil {
			e.say("why.partition.wide", vocab.RDD(dep.Parent), vocab.Number(parent.Partitions))
		}
	}
	if len(reads) > 0 {
		e.say("why.partition.reads", reads)
	} else if len(record.Deps) == 0 {
		e.say("why.partition.source")
	}
	if r.h.Recorded {
		e.say("why.partition.recorded")
	} else {
		r.whoComputed(e, partition)
	}
}

func (r *Reading) whoComputed(e *Explanation, partition vocab.Partition) {
	var computers, readers vocab.List
	again := 0
	for _, task := range r.h.Tasks {
		name := func() vocab.Value { return vocab.Say("why.task", vocab.Task(task.ID), vocab.Stage(task.Stage)) }
		if slices.Contains(task.Computed, partition) {
			computers, e.Step = append(computers, name()), min(e.Step, task.From)
		}
		reread := false
		for _, repeat := range task.Repeats {
			if repeat.Partition == partition && repeat.Cached {
				reread = true
			} else if repeat.Partition == partition {
				again += repeat.Extra
			}
		}
		if reread || slices.Contains(task.CacheHits, partition) {
			readers = append(readers, name())
		}
	}
	switch times := len(computers) + again; {
	case times == 0:
		e.say("why.partition.never")
	case times == 1:
		e.say("why.partition.once", computers)
	case times >= history.MostRepeats:
		e.say("why.partition.countless", computers, vocab.Number(history.MostRepeats))
	default:
		e.say("why.partition.computed", computers, vocab.Number(times))
	}
	if again > 0 {
		e.say("why.partition.paths")
	}
	if len(readers) > 0 {
		e.say("why.partition.hits", readers)
	}
}
