package insight

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// skewFactor is how many times the median input makes a task worth a word.
const skewFactor = 3

// SizeOf says how large a source is taken to be, and on what that rests.
func SizeOf(source *history.Source) vocab.Message {
	key := "size.default"
	switch {
	case source.Actual.Assumed && source.Chosen:
		key = "size.chosen.noData"
	case source.Actual.Assumed:
		key = "size.assumed"
	case source.Bytes == source.Actual.Bytes:
		key = "size.actual"
	case source.Chosen:
		key = "size.chosen"
	}
	return vocab.Say(key, NameOf(source), vocab.Bytes(source.Bytes), vocab.Number(source.Actual.Rows), vocab.Bytes(source.Actual.Bytes))
}

// NameOf is what the program calls a source, or else its RDD.
func NameOf(source *history.Source) vocab.Value {
	if id := vocab.RDD(source.RDD); source.Name == vocab.SubjectOf(id) {
		return id
	}
	return vocab.Code(source.Name)
}

func amount(size history.Size) vocab.Message {
	if size.Assumed {
		return vocab.Say("size.amount.assumed", vocab.Bytes(size.Bytes))
	}
	return vocab.Say("size.amount", vocab.Bytes(size.Bytes), vocab.Number(size.Rows))
}

// whatItHandled lists the data that a task's time follows.
func whatItHandled(e *Explanation, task *history.Task) {
	tell := func(key string, size history.Size, more ...vocab.Value) {
		if size.Bytes > 0 && task.Outcome == history.TaskSucceeded {
			e.say(key, append([]vocab.Value{amount(size)}, more...)...)
		}
	}
	tell("size.task.read", task.Read)
	tell("size.task.cached", task.ReadCached)
	tell("size.task.fetched", task.Fetched(), vocab.Bytes(task.FetchedRemote.Bytes))
	tell("size.task.spilled", task.Spilled)
	tell("size.task.wrote", task.Written)
	tell("size.task.returned", task.Returned)
}

// whatSlowsIt names a stage's skew and its spills.
func (r *Reading) whatSlowsIt(e *Explanation, stage *history.Stage) {
	tasks := slices.SortedStableFunc(slices.Values(r.succeeded[stage.ID]), func(a, b *history.Task) int {
		return cmp.Compare(a.Fetched().Bytes, b.Fetched().Bytes)
	})
	if len(tasks) == 0 {
		return
	}
	median, largest := tasks[(len(tasks)-1)/2], tasks[len(tasks)-1]
	if took, usual := largest.End-largest.Start, median.End-median.Start; largest.Fetched().Bytes > skewFactor*median.Fetched().Bytes && took > 2*usual {
		e.say("size.stage.skew", vocab.Task(largest.ID), amount(largest.Fetched()), vocab.Duration(took), vocab.Bytes(median.Fetched().Bytes), vocab.Duration(usual))
	}
	var spilled, spilling int64
	for _, task := range tasks {
		spilled, spilling = spilled+task.Spilled.Bytes, spilling+min(task.Spilled.Bytes, 1)
	}
	if spilling > 0 {
		e.say("size.stage.spills", vocab.Number(spilling), vocab.Bytes(spilled))
	}
}

// whatMemoryHeld says of a persisted RDD which of its blocks were evicted, or on disk.
func (r *Reading) whatMemoryHeld(e *Explanation, record *history.RDD) {
	var evicted, onDisk vocab.List
	for _, block := range r.h.Blocks {
		if block.Partition.RDD != record.ID {
			continue
		}
		if block.OnDisk {
			onDisk = append(onDisk, block.Partition)
		} else if block.Ending == history.BlockEvicted {
			evicted = append(evicted, block.Partition)
		}
	}
	if len(evicted) > 0 {
		e.say("size.rdd.evicted", evicted)
	}
	if len(onDisk) > 0 {
		e.say("size.rdd.onDisk", onDisk)
	}
}
