// Package scheduler is Spark's DAGScheduler. It cuts a job into stages, submits each stage once
// its input exists, says where its tasks would like to run, and recovers from lost outputs.
//
// Each function sits under the pseudocode that a learner sees, and marks those lines by name as
// it runs. The mark "pop" in getShuffleDependencies has the message "getShuffleDependencies.pop".
package scheduler

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Environment is what the scheduler works with.
type Environment struct {
	Tasks  TaskScheduler
	Blocks BlockManagerMaster
	Timer  Timer
	// ShuffleService is set if map outputs outlive the executor that wrote them.
	ShuffleService bool
	// MaxStageAttempts is spark.stage.maxConsecutiveAttempts, or 0 for the default.
	MaxStageAttempts int
}

// A DAGScheduler handles events one at a time, each to its end.
type DAGScheduler struct {
	Tracker *MapOutputTracker

	env      Environment
	recorder *trace.Recorder
	history  *history.History

	events     []Event
	inHand     *activeJob // the job that the event in hand is about, if it is about one
	eventBegan int        // the first step of the event in hand

	nextJobID, nextStageID int
	activeJobs             []*activeJob // in order of id
	cancelledJobGroups     []string     // whose later jobs are refused

	// These hold only the stages of active jobs.
	stageIDToStage      map[int]*stage
	shuffleIDToMapStage map[int]*stage

	waitingStages, runningStages, failedStages stageSet

	// cacheLocs is a memo, by RDD id, of the executors that cache each partition.
	cacheLocs map[int][][]vocab.Location

	// These hold the epoch at which an executor, or its files, were last written off.
	executorFailureEpoch, shuffleFileLostEpoch map[string]int
}

// New returns a scheduler that records its steps, and fills in h's jobs, stages and shuffles.
// Events can be posted to it at once, but it handles none before Start.
func New(recorder *trace.Recorder, h *history.History) *DAGScheduler {
	return &DAGScheduler{
		Tracker:              newMapOutputTracker(recorder, h),
		recorder:             recorder,
		history:              h,
		stageIDToStage:       map[int]*stage{},
		shuffleIDToMapStage:  map[int]*stage{},
		waitingStages:        newStageSet(recorder.Global("waitingStages")),
		runningStages:        newStageSet(recorder.Global("runningStages")),
		failedStages:         newStageSet(recorder.Global("failedStages")),
		cacheLocs:            map[int][][]vocab.Location{},
		executorFailureEpoch: map[string]int{},
		shuffleFileLostEpoch: map[string]int{},
	}
}

// Start connects the scheduler to its cluster.
func (s *DAGScheduler) Start(env Environment) { s.env = env }

// Listings returns the pseudocode of every stepped function, in the order that a job meets them.
func Listings() []*trace.Listing {
	return []*trace.Listing{
		runJobCode, submitJobCode, onReceiveCode, handleJobSubmittedCode,
		submitMapStageCode, handleMapStageSubmittedCode, markMapStageJobAsFinishedCode,
		createResultStageCode, getShuffleDependenciesCode, getOrCreateParentStagesCode,
		getOrCreateShuffleMapStageCode, getMissingAncestorsCode, createShuffleMapStageCode,
		submitStageCode, getMissingParentStagesCode, getCacheLocsCode,
		submitMissingTasksCode, getPreferredLocsInternalCode,
		handleTaskCompletionCode, stageCompletionCode, submitWaitingChildStagesCode,
		fetchFailedCode, rollbackCode, resubmitFailedStagesCode, handleExecutorLostCode, removeExecutorCode,
		abortStageCode, handleJobCancellationCode, failJobCode,
		handleJobGroupCancelledCode, refuseCancelledGroupCode, handleJobTagCancelledCode, handleStageCancellationCode,
		doCancelAllJobsCode, activeJobForStageCode, cleanUpAfterStopCode,
	}
}

// quietly runs f without taking steps, for questions whose working would only distract.
func (s *DAGScheduler) quietly(f func()) {
	recorder := s.recorder
	s.recorder = trace.NewRecorder(trace.Options{})
	defer func() { s.recorder = recorder }()
	f()
}
