package scheduler

// This file keeps the history, as Spark's listener bus does. No decision of the scheduler reads it.

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s *DAGScheduler) noteJob(job *activeJob, request rdd.Job) {
	job.record = &history.Job{
		ID: job.id, RDD: -1, Partitions: len(job.partitions), Purpose: string(request.Purpose),
		Period: trace.Since(s.recorder.Now()), Start: s.history.Clock.Last(),
	}
	if len(job.partitions) > 0 {
		job.record.RDD = job.rdd.ID
	}
	job.record.Status.Set(s.recorder.Now(), history.JobRunning)
	s.history.Jobs = append(s.history.Jobs, job.record)
}

func noteJobStages(job *activeJob) {
	slices.SortFunc(job.stages, func(a, b *stage) int { return a.id - b.id })
	job.record.Stages = idsOf(job.stages)
}

func (s *DAGScheduler) noteJobEnd(job *activeJob) {
	status := history.JobFailed
	if job.waiter.Ending == Succeeded {
		status = history.JobSucceeded
	}
	job.record.Status.Set(s.recorder.Now(), status)
	job.record.Until, job.record.End, job.record.Failure = s.recorder.Now(), s.history.Clock.Last(), job.waiter.Failure
}

func (s *DAGScheduler) noteStage(stage *stage) {
	stage.record = &history.Stage{
		ID: stage.id, Result: stage.isResult(), Shuffle: NoShuffle, RDD: stage.rdd.ID,
		Parents: idsOf(stage.parents), Job: stage.firstJob.id, Created: s.recorder.Now(), Removed: trace.Never,
	}
	if !stage.isResult() {
		stage.record.Shuffle = stage.shuffleDep.ShuffleID
	}
	for _, r := range lineage(stage.rdd, isNarrow) {
		stage.record.RDDs = append(stage.record.RDDs, r.ID)
	}
	slices.Sort(stage.record.RDDs)
	s.noteState(stage, history.StageCreated)
	s.history.Stages = append(s.history.Stages, stage.record)
}

func (s *DAGScheduler) noteState(stage *stage, state history.StageState) {
	if stage.record.State.Last() != state {
		stage.record.State.Set(s.recorder.Now(), state)
	}
}

// noteSkipped marks a stage that nothing has asked for, and the ancestors that it hides.
// Spark has no such state: a stage is skipped by never being submitted.
func (s *DAGScheduler) noteSkipped(stage *stage, cause vocab.Value) bool {
	if stage.record.State.Last() != history.StageCreated {
		return false
	}
	s.noteState(stage, history.StageSkipped)
	stage.record.SkippedFor = cause
	for _, parent := range stage.parents {
		s.noteSkipped(parent, stage.value())
	}
	return true
}

// noteSkippedBehind marks the stages that a fully cached RDD hides, and reports whether there were any.
func (s *DAGScheduler) noteSkippedBehind(cached *rdd.RDD) (skipped bool) {
	for _, r := range lineage(cached, isNarrow) {
		for _, dep := range r.Dependencies() {
			if !isNarrow(dep) && s.noteSkipped(s.shuffleIDToMapStage[dep.ShuffleID], idOf(cached)) {
				skipped = true
			}
		}
	}
	return skipped
}

// noteNeeded takes back a skip that did not hold: one path passed the stage by, and in
// the same event another asks for it. A skip that a later failure undoes did hold, and stays.
func (s *DAGScheduler) noteNeeded(stage *stage) {
	states := stage.record.State
	if last := states[len(states)-1]; last.Value == history.StageSkipped && last.Step >= s.eventBegan && len(states) > 1 {
		stage.record.State = states[:len(states)-1]
	}
	stage.record.SkippedFor = nil
}

func (s *DAGScheduler) noteAttempt(stage *stage, set *TaskSet) {
	attempt := &history.Attempt{Number: set.Attempt, Period: trace.Since(s.recorder.Now()), Start: s.history.Clock.Last()}
	for _, task := range set.Tasks {
		var places []vocab.Location
		for _, loc := range task.Preferred {
			places = append(places, placeOf(loc))
		}
		attempt.Partitions = append(attempt.Partitions, task.Partition)
		attempt.Preferred = append(attempt.Preferred, places)
	}
	stage.record.Attempts = append(stage.record.Attempts, attempt)
}

func (s *DAGScheduler) noteFinished(stage *stage) {
	s.noteAttemptEnd(stage, vocab.Message{})
	s.noteState(stage, history.StageDone)
}

func (s *DAGScheduler) noteFailed(stage *stage, reason vocab.Message) {
	s.noteAttemptEnd(stage, reason)
	s.noteState(stage, history.StageFailed)
}

func (s *DAGScheduler) noteAttemptEnd(stage *stage, failure vocab.Message) {
	attempts := stage.record.Attempts
	if n := len(attempts); n > 0 && attempts[n-1].Until == trace.Never {
		last := attempts[n-1]
		last.Until, last.End, last.Failure = s.recorder.Now(), s.history.Clock.Last(), failure
	}
}

// noteRemoved settles the state of a stage whose last job has ended.
func (s *DAGScheduler) noteRemoved(stage *stage, job *activeJob) {
	record := stage.record
	record.Removed = s.recorder.Now()
	switch state := record.State.Last(); {
	case state == history.StageSkipped || state == history.StageDone:
	case len(record.Attempts) == 0:
		s.noteState(stage, history.StageUnreached)
	default:
		s.noteFailed(stage, vocab.Say("stage.jobEnded", job.value()))
	}
}

func isNarrow(dep *rdd.Dependency) bool { return dep.Kind != rdd.Shuffle }

func idsOf(stages []*stage) []int {
	ids := make([]int, len(stages))
	for i, stage := range stages {
		ids[i] = stage.id
	}
	return ids
}
