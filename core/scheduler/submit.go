package scheduler

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var submitStageCode = trace.NewListing("DAGScheduler.submitStage(stage)", `
	gone   | if no job needs stage any more: return
	known  | if waiting, running or failed: return
	walk   | missing = getMissingParentStages(stage)
	       | if missing is empty:
	ready  |   submitMissingTasks(stage)
	       | else:
	       |   for each parent in missing, by id:
	parent |     submitStage(parent)
	wait   |   add stage to waitingStages`)

// submitStage runs a stage if its input exists. If not, it submits the parents and lets the stage wait.
func (s *DAGScheduler) submitStage(stage *stage) {
	if s.isOrphan(stage) {
		return
	}
	call := s.recorder.Call(submitStageCode, stage.value())
	defer call.Return()

	switch {
	case len(stage.jobs) == 0:
		call.Step("gone", stage.value())
		return
	case s.runningStages.has(stage):
		call.Step(pick(len(stage.jobs) > 1, "known.shared", "known.running"), stage.value())
		return
	case s.waitingStages.has(stage):
		call.Step("known.waiting", stage.value())
		return
	case s.failedStages.has(stage):
		call.Step("known.failed", stage.value())
		return
	}
	s.noteNeeded(stage)
	call.Step("walk", stage.value())
	missing := s.getMissingParentStages(stage)
	call.Let("missing", listOfStages(missing))

	if len(missing) == 0 {
		call.Step(pick(len(stage.parents) == 0, "ready.source", "ready"), stage.value())
		s.submitMissingTasks(stage)
		return
	}
	for i, parent := range missing {
		call.Step(pick(i == 0, "parent", "parent.next"), parent.value(), stage.value())
		s.submitStage(parent)
	}
	s.waitingStages.add(stage)
	if len(stage.jobs) == 0 { // submitting a parent has aborted its job, which Spark does not notice here
		call.Step("wait.gone", stage.value())
		return
	}
	s.noteState(stage, history.StageWaiting)
	call.Event("wait", stage.value(), listOfStages(missing))
}

var submitMissingTasksCode = trace.NewListing("DAGScheduler.submitMissingTasks(stage)", `
	         | if an indeterminate map stage:
	rollback |   abort what cannot be rolled back
	gone     |   if no job needs it any more: return
	discard  |   unregister all its map outputs
	find     | partitionsToCompute =
	         |   stage.findMissingPartitions()
	running  | add stage to runningStages
	         | for each id in partitionsToCompute:
	locs     |   locs = getPreferredLocs(stage.rdd, id)
	task     |   make a task for id that prefers locs
	empty    | if there are no tasks: stage is done
	submit   | else: taskScheduler.submitTasks(TaskSet)`)

func (s *DAGScheduler) submitMissingTasks(stage *stage) {
	call := s.recorder.Call(submitMissingTasksCode, stage.value())
	defer call.Return()

	if !stage.isResult() && stage.isIndeterminate() && !s.isAvailable(stage) && !s.startAfresh(call, stage) {
		return
	}
	partitionsToCompute := s.findMissingPartitions(stage)
	shown := listOfNumbers(partitionsToCompute)
	call.Let("partitionsToCompute", shown)
	call.Step(findMark(stage, partitionsToCompute), stage.value(), shown,
		vocab.Number(len(shown)), vocab.Number(stage.rdd.NumPartitions), idOf(stage.rdd))

	s.runningStages.add(stage)
	s.noteState(stage, history.StageRunning)
	call.Step("running", stage.value())

	tasks := s.newTasks(call, stage, partitionsToCompute)
	if s.recorder.Err() != nil {
		return // the run is over, and the lack of tasks must not pass for a finished stage
	}
	set := s.newAttempt(stage, partitionsToCompute, tasks)
	if len(set.Tasks) == 0 {
		call.Step("empty", stage.value())
		s.processShuffleMapStageCompletion(stage)
		return
	}
	call.Event(submitMark(stage), stage.value(), vocab.Number(len(set.Tasks)), vocab.Number(set.Attempt))
	s.env.Tasks.SubmitTasks(set)
}

// newTasks makes a task for each partition, with the places that it prefers.
func (s *DAGScheduler) newTasks(call *trace.Frame, stage *stage, partitions []int) []Task {
	tasks := make([]Task, 0, len(partitions))
	for _, id := range partitions {
		if s.recorder.Err() != nil {
			break // the run is over, and there may be a great many left
		}
		partition := vocab.Partition{RDD: stage.rdd.ID, Index: id}
		call.Let("id", vocab.Number(id))
		call.Step("locs", partition)
		locs := distinct(s.getPreferredLocs(stage.rdd, id))
		tasks = append(tasks, Task{Partition: id, Preferred: locs})
		call.Step(pick(len(locs) == 0, "task.anywhere", "task"), partition, listOfLocations(locs))
	}
	return tasks
}

// newAttempt starts the stage's next attempt and returns its task set.
func (s *DAGScheduler) newAttempt(stage *stage, partitions []int, tasks []Task) *TaskSet {
	stage.latestAttemptID = stage.nextAttemptID
	stage.nextAttemptID++
	set := &TaskSet{
		Stage: stage.id, Attempt: stage.latestAttemptID, Priority: stage.activeJob().id,
		RDD: stage.rdd, Shuffle: NoShuffle, Epoch: s.Tracker.Epoch(), Tasks: tasks,
		Job: stage.activeJob().request, stage: stage,
	}
	if dep := stage.shuffleDep; dep != nil {
		set.Shuffle, set.Writes, set.Reducers = dep.ShuffleID, dep, dep.Partitioner.Count
		clear(stage.pendingPartitions)
		for _, id := range partitions {
			stage.pendingPartitions[id] = true
		}
	} else {
		for i, output := range stage.firstJob.missingOutputs() {
			tasks[i].Output = output
		}
	}
	s.noteAttempt(stage, set)
	return set
}

func findMark(stage *stage, partitions []int) string {
	switch first := stage.isResult() && stage.nextAttemptID == 0; {
	case len(partitions) == 0:
		return "find.none"
	case first && len(slices.Compact(slices.Sorted(slices.Values(partitions)))) < len(partitions):
		return "find.repeated"
	case len(partitions) == stage.rdd.NumPartitions:
		return "find"
	case first:
		return "find.wanted"
	}
	return "find.missing"
}

func submitMark(stage *stage) string {
	if stage.latestAttemptID > 0 {
		return "submit.retry"
	}
	return pick(stage.isResult(), "submit.result", "submit.map")
}

var submitWaitingChildStagesCode = trace.NewListing("DAGScheduler.submitWaitingChildStages(parent)", `
	find  | childStages = its waiting children
	      | take them out of waitingStages
	      | for each stage in childStages:
	child |   submitStage(stage)`)

func (s *DAGScheduler) submitWaitingChildStages(parent *stage) {
	call := s.recorder.Call(submitWaitingChildStagesCode, parent.value())
	defer call.Return()

	var childStages []*stage
	for _, child := range parent.children {
		if s.waitingStages.has(child) {
			s.waitingStages.remove(child)
			childStages = append(childStages, child)
		}
	}
	childStages = byFirstJob(childStages)
	call.Let("childStages", listOfStages(childStages))
	call.Step(pick(len(childStages) == 0, "find.none", "find"), parent.value(), listOfStages(childStages))

	for _, child := range childStages {
		call.Step("child", child.value())
		s.submitStage(child)
	}
}
