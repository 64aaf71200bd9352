package scheduler

// An indeterminate stage may write other rows each time that it runs. So nothing that was made
// from one of its runs may be mixed with what is made from another.

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (st *stage) isIndeterminate() bool { return st.rdd.Determinism() == rdd.Indeterminate }

// whyIndeterminate returns the operator that made a stage so, and its input, which is what to checkpoint.
func (st *stage) whyIndeterminate() (operator vocab.Code, input vocab.Value) {
	cause := st.rdd.IndeterminateSince()
	operator, parent := vocab.Code(cause.Call.Operator), cause.Lineage()[0].Parent
	for _, step := range slices.Backward(parent.Fused) { // in PySpark the input may have no RDD of its own
		if step.Call != cause.Call {
			return operator, vocab.Code(cmp.Or(step.Name, step.Call.Operator))
		}
	}
	if inputs := cause.Call.Inputs; len(inputs) > 0 {
		parent = inputs[0]
	}
	return operator, idOf(parent)
}

// startAfresh drops what is left of an indeterminate map stage's output, so that all its tasks run.
// It returns false if that has cost the stage all its jobs.
func (s *DAGScheduler) startAfresh(call *trace.Frame, mapStage *stage) bool {
	if mapStage.nextAttemptID > 0 {
		call.Step("rollback", mapStage.value())
		s.filterAndAbortUnrollbackableStages(mapStage)
		if len(mapStage.jobs) == 0 {
			call.Step("gone", mapStage.value())
			return false
		}
	}
	shuffle := shuffleOf(mapStage.shuffleDep)
	operator, input := mapStage.whyIndeterminate()
	if dropped := s.Tracker.unregisterAllMapOutputs(int(shuffle)); dropped > 0 {
		call.Event("discard", mapStage.value(), shuffle, vocab.Number(dropped))
	} else {
		call.Step(pick(mapStage.nextAttemptID == 0, "discard.first", "discard.none"), mapStage.value(), operator, input)
	}
	return true
}

var rollbackCode = trace.NewListing("DAGScheduler.filterAndAbortUnrollbackableStages(mapStage)", `
	collect | stages = collectSucceedingStages(mapStage)
	        | for each stage in stages:
	redo    |   if a map stage: it can be run again
	fresh   |   elif it has no result: it can too
	abort   |   else: abortStage(stage)`)

// filterAndAbortUnrollbackableStages fails the jobs that have results made from an indeterminate
// stage's earlier output. Map stages need nothing here: each starts afresh when it is next submitted.
func (s *DAGScheduler) filterAndAbortUnrollbackableStages(mapStage *stage) {
	call := s.recorder.Call(rollbackCode, mapStage.value())
	defer call.Return()

	stages := s.collectSucceedingStages(mapStage)
	operator, input := mapStage.whyIndeterminate()
	call.Let("stages", listOfStages(stages))
	call.Event("collect", mapStage.value(), operator, input, listOfStages(stages))

	for _, stage := range stages {
		switch job := stage.firstJob; {
		case len(stage.jobs) == 0: // it went with a job that has just been aborted
		case !stage.isResult():
			call.Step("redo", stage.value())
		case len(job.finished) == 0:
			stage.firstAttemptAfterRollback = stage.nextAttemptID
			call.Step("fresh", stage.value())
		default:
			call.Event("abort", stage.value(), vocab.Number(len(job.finished)), vocab.Number(len(job.partitions)), operator, input)
			s.abortStage(stage.id, Indeterminate, vocab.Say("job.indeterminate", stage.value(), mapStage.value(), operator, input))
		}
	}
}

// collectSucceedingStages returns, by id, the stages that read a map stage's output, directly or through others.
func (s *DAGScheduler) collectSucceedingStages(mapStage *stage) (succeeding []*stage) {
	reached := map[*stage]bool{mapStage: true}
	for _, id := range slices.Sorted(maps.Keys(s.stageIDToStage)) { // parents have lower ids
		if st := s.stageIDToStage[id]; slices.ContainsFunc(st.parents, func(parent *stage) bool { return reached[parent] }) {
			reached[st], succeeding = true, append(succeeding, st)
		}
	}
	return succeeding
}

// staleTaskSucceeded takes a success from an old attempt of an indeterminate stage, which must not count.
func (s *DAGScheduler) staleTaskSucceeded(call *trace.Frame, e CompletionEvent, stage *stage) {
	task := vocab.Task(e.TaskID)
	switch {
	case !stage.isResult():
		call.Step("stale", task, stage.value())
		s.completeIfNonePending(call, stage)
	case stage.firstJob.finished[e.Output]:
		call.Step("result.again", task, vocab.Number(e.Partition))
	default:
		operator, input := stage.whyIndeterminate()
		call.Event("stale.result", task, stage.value(), operator, input)
		s.abortStage(stage.id, Indeterminate, vocab.Say("job.staleResult", stage.value(), operator, input))
	}
}
