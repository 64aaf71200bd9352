package eventlog

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/history"
)

// These classes settle an edge whose parent is both in the stage and the end of a parent stage.
var (
	shuffleClasses = []string{"ShuffledRDD", "ShuffledRowRDD", "ShuffledBatchRDD"}
	narrowClasses  = []string{
		"MapPartitionsRDD", "UnionRDD", "PartitionerAwareUnionRDD", "CoalescedRDD", "CartesianRDD", "PythonRDD", "PairwiseRDD",
		"ZippedPartitionsRDD2", "ZippedPartitionsRDD3", "ZippedPartitionsRDD4", "ZippedWithIndexRDD", "PartitionwiseSampledRDD",
	}
)

// describeRDD makes the history's record of an RDD, which first shows at a step.
func (r *records) describeRDD(x *rdd, step int) *history.RDD {
	record := &history.RDD{
		ID: x.ID, Class: event.Headline(x.Name), Partitions: x.Partitions, Created: step, Source: len(x.Parents) == 0,
		Call: history.Call{Operator: event.Headline(x.Scope), Label: event.Headline(x.CallSite)},
	}
	if isClass := strings.HasSuffix(strings.TrimRight(x.Name, "0123456789"), "RDD") && !strings.Contains(x.Name, " "); !isClass {
		record.Class, record.Name = "RDD", record.Class
	}
	for _, id := range x.Parents {
		// Only a checkpoint is younger than its child, and it has no parents. So there is no cycle.
		if parent := r.rdds[id]; parent != nil && (id < x.ID || len(parent.Parents) == 0) {
			record.Deps = append(record.Deps, history.Dependency{Kind: x.edgeTo(parent), Parent: id, Shuffle: -1})
		}
	}
	return record
}

// edgeTo infers the kind of a dependency, which a log does not record.
func (x *rdd) edgeTo(parent *rdd) history.DependencyKind {
	_, inStage := slices.BinarySearchFunc(x.home.rdds, parent.ID, func(r *rdd, id int) int { return r.ID - id })
	switch {
	case !inStage || slices.Contains(shuffleClasses, x.Name):
		return history.Wide
	case slices.Contains(narrowClasses, x.Name) || !slices.ContainsFunc(x.home.parents, func(s *stage) bool { return s.last == parent }):
		return history.Unmapped
	}
	return history.Ambiguous
}

// isResult reports whether a stage is a ResultStage. A job's own stage is one, unless its tasks write a shuffle.
func (s *stage) isResult() bool {
	return !s.writesShuffle && !slices.ContainsFunc(s.jobs, func(j *job) bool { return j.final() != s })
}

// runsFirstAttempt reports whether a stage ran in its turn. One that starts with a retry was skipped at first.
func (s *stage) runsFirstAttempt() bool { return len(s.attempts) > 0 && s.attempts[0].number == 0 }

func describeStage(s *stage, j *job, step int) *history.Stage {
	record := &history.Stage{ID: s.id, Label: event.Headline(s.name), Result: s.isResult(), Shuffle: -1, RDD: -1, Job: j.id, Created: step, Removed: never}
	if s.last != nil {
		record.RDD = s.last.ID
	}
	for _, x := range s.rdds {
		record.RDDs = append(record.RDDs, x.ID)
	}
	for _, parent := range s.parents {
		record.Parents = append(record.Parents, parent.id)
	}
	return record
}

// partitionOf is the task's index where an old log has nothing better. The two differ only if part of a stage runs.
func partitionOf(t *task) int {
	if t.partition < 0 {
		return t.index
	}
	return t.partition
}

// partitionsOf lists an attempt's partitions by task index. It has -1 for a task that never started.
func partitionsOf(a *attempt) []int {
	partitions := slices.Repeat([]int{-1}, a.size)
	for _, t := range a.tasks {
		if t.index < a.size {
			partitions[t.index] = partitionOf(t)
		}
	}
	return partitions
}
