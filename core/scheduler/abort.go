package scheduler

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var abortStageCode = trace.NewListing("DAGScheduler.abortStage(stage)", `
	gone     | if stage is forgotten: return
	         | for each job that still needs stage:
	fail     |   failJobAndIndependentStages(job)
	unneeded | if there is none: change nothing`)

func (s *DAGScheduler) abortStage(id int, ending Ending, reason vocab.Message) {
	call := s.recorder.Call(abortStageCode, vocab.Stage(id))
	defer call.Return()

	failedStage := s.stageIDToStage[id]
	if failedStage == nil {
		call.Step("gone", vocab.Stage(id))
		return
	}
	dependentJobs := slices.DeleteFunc(slices.Clone(s.activeJobs), func(job *activeJob) bool {
		return !s.stageDependsOn(job.finalStage, failedStage)
	})
	for _, job := range dependentJobs {
		call.Step("fail", failedStage.value(), job.value())
		s.failJobAndIndependentStages(job, ending, reason)
	}
	if len(dependentJobs) == 0 {
		call.Step("unneeded", failedStage.value())
	}
}

// stageDependsOn looks for the target's RDD behind a stage. It ignores caches, and stops at outputs that exist.
func (s *DAGScheduler) stageDependsOn(stage, target *stage) bool {
	return slices.Contains(lineage(stage.rdd, func(dep *rdd.Dependency) bool {
		return dep.Kind != rdd.Shuffle || s.Tracker.numMissing(dep.ShuffleID) > 0
	}), target.rdd)
}

// lineage returns an RDD and the ancestors that can be reached by the dependencies that follow accepts.
func lineage(from *rdd.RDD, follow func(*rdd.Dependency) bool) []*rdd.RDD {
	found, seen := []*rdd.RDD{from}, map[*rdd.RDD]bool{from: true}
	for i := 0; i < len(found); i++ {
		for _, dep := range found[i].Dependencies() {
			if !seen[dep.Parent] && follow(dep) {
				seen[dep.Parent] = true
				found = append(found, dep.Parent)
			}
		}
	}
	return found
}

var failJobCode = trace.NewListing("DAGScheduler.failJobAndIndependentStages(job)", `
	        | for each running stage of job alone:
	kill    |   taskScheduler.killAllTaskAttempts()
	cleanup | forget the job and its stages
	fail    | tell the JobWaiter of the failure`)

func (s *DAGScheduler) failJobAndIndependentStages(job *activeJob, ending Ending, reason vocab.Message) {
	call := s.recorder.Call(failJobCode, job.value())
	defer call.Return()

	s.recorder.Chapter("chapter.result", job.id)
	for _, stage := range job.stages {
		if len(stage.jobs) == 1 && (s.runningStages.has(stage) || len(stage.failedAttemptIDs) > 0) { // a zombie may have tasks
			s.runningStages.remove(stage)
			s.noteFailed(stage, reason)
			call.Step("kill", stage.value(), job.value())
			s.env.Tasks.KillAllTaskAttempts(stage.id)
		}
	}
	s.cleanupStateForJobAndIndependentStages(job)
	call.Step("cleanup", job.value())

	s.endJob(job, ending, reason)
	call.Event("fail", job.value(), reason)
}
