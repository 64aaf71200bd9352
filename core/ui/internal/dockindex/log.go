package dockindex

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A LogLine has the shape of one that Spark 4.1.2's driver logs at that moment, so it is
// in English in every language. It leaves out addresses, sizes and stack traces.
type LogLine struct {
	Level, Logger string
	format        string
	args          []any
}

// Text returns the line without its level and logger.
func (l LogLine) Text() string { return fmt.Sprintf(l.format, l.args...) }

// Log returns what the last steps up to the cursor logged, and whether earlier ones logged more.
func (j *Index) Log(cursor, most int) (entries []Entry[LogLine], earlier bool) {
	return tail(j, j.logSteps(), logWriters(), cursor, most)
}

const (
	sparkContext  = "SparkContext"
	dagScheduler  = "DAGScheduler"
	taskScheduler = "TaskSchedulerImpl"
	setManager    = "TaskSetManager"
)

func info(logger, format string, args ...any) []LogLine {
	return []LogLine{{"INFO", logger, format, args}}
}

func logWriters() writers[LogLine] {
	return writers[LogLine]{
		{"submitJob", "id"}:                   logJobStarting,
		{"createShuffleMapStage", "register"}: logShuffleRegistered,
		{"handleJobSubmitted", "active"}:      logJobReceived,
		{"submitStage", "ready"}:              logStageReady,
		{"submitStage", "parent"}:             logMissingParents,
		{"submitMissingTasks", "submit"}:      logTasksSubmitted,
		{"submitTasks", "create"}:             logTaskSetAdded,
		{"resourceOffer", "process"}:          logTaskStarting,
		{"resourceOffer", "node"}:             logTaskStarting,
		{"resourceOffer", "noPref"}:           logTaskStarting,
		{"resourceOffer", "rack"}:             logTaskStarting,
		{"resourceOffer", "any"}:              logTaskStarting,
		{"resourceOffer", "copy"}:             logTaskStarting,
		{"onReceive", "task"}:                 logTaskFinished,
		{"handleTaskCompletion", "finish"}:    logResultStageFinished,
		{"runJob", "return"}:                  logJobEnded,
		{"runJob", "throw"}:                   logJobEnded,

		{"processShuffleMapStageCompletion", "done"}: logMapStageFinished,

		{"injectFault", "executor"}:             logExecutorsLost,
		{"injectFault", "host"}:                 logExecutorsLost,
		{"injectFault", "cancel"}:               logCancelAsked,
		{"executorLost", "running"}:             logTaskLost,
		{"runTask", "fetch"}:                    logTaskLost,
		{"runTask", "throw"}:                    logTaskLost,
		{"handleFailedTask", "abort"}:           logAborting,
		{"handleTaskCompletion", "resubmitted"}: logResubmitted,
		{"handleTaskCompletion", "fetchFailed"}: logFetchFailure,
		{"handleTaskCompletion", "timer"}:       logRetryPlanned,
		{"resubmitFailedStages", "take"}:        logResubmitting,
		{"failJobAndIndependentStages", "kill"}: logStageCancelled,

		{"removeExecutorAndUnregisterOutputs", "blocks"}:  logWrittenOff,
		{"removeExecutorAndUnregisterOutputs", "outputs"}: logFilesLost,

		// Spark is silent at these marks of the lines above.
		{"submitStage", "parent.next"}:                            nil,
		{"handleTaskCompletion", "fetchFailed.again"}:             nil,
		{"handleTaskCompletion", "timer.started"}:                 nil,
		{"removeExecutorAndUnregisterOutputs", "blocks.already"}:  nil,
		{"removeExecutorAndUnregisterOutputs", "outputs.kept"}:    nil,
		{"removeExecutorAndUnregisterOutputs", "outputs.already"}: nil,
	}
}

func logJobStarting(m moment) []LogLine {
	return info(sparkContext, "Starting job: %s", CallSite(m.job().Call))
}

func logShuffleRegistered(m moment) []LogLine {
	if m.Mark == "register.known" {
		return nil
	}
	shuffle := m.History.Shuffle(int(arg[vocab.Shuffle](m)))
	return info(dagScheduler, "Registering RDD %d (%s) as input to shuffle %d", shuffle.MapRDD, CallSite(m.History.RDD(shuffle.MapRDD).Call), shuffle.ID)
}

func logJobReceived(m moment) []LogLine {
	job := m.job()
	final := m.History.Stage(job.Stages[len(job.Stages)-1])
	lines := slices.Concat(
		info(dagScheduler, "Got job %d (%s) with %d output partitions", job.ID, CallSite(job.Call), job.Partitions),
		info(dagScheduler, "Final stage: %s", m.described(final)),
		info(dagScheduler, "Parents of final stage: List(%s)", m.stageNames(final.Parents)),
	)
	// The next step that logs is submitStage's verdict on the final stage, from the same walk.
	steps := m.logSteps()
	if next, _ := slices.BinarySearch(steps, m.at+1); next < len(steps) {
		verdict := moment{m.Index, m.trace.Step(steps[next]), steps[next]}
		lines = append(lines, info(dagScheduler, "Missing parents: List(%s)", verdict.missingParents())...)
	}
	return lines
}

func logMissingParents(m moment) []LogLine {
	stage := m.History.Stage(int(m.Frame.Args[0].(vocab.Stage)))
	return info(dagScheduler, "Missing parents found for %s: List(%s)", stageName(stage), m.missingParents())
}

func logStageReady(m moment) []LogLine {
	return append(logMissingParents(m), info(dagScheduler, "Submitting %s, which has no missing parents", m.withRDD(m.stage()))...)
}

func logTasksSubmitted(m moment) []LogLine {
	partitions := m.attempt(m.stage()).Partitions
	first := strings.ReplaceAll(strings.Trim(fmt.Sprint(partitions[:min(15, len(partitions))]), "[]"), " ", ", ")
	return info(dagScheduler, "Submitting %d missing tasks from %s (first 15 tasks are for partitions Vector(%s))", len(partitions), m.withRDD(m.stage()), first)
}

func logTaskSetAdded(m moment) []LogLine {
	attempt := m.attempt(m.stage())
	return info(taskScheduler, "Adding task set %d.%d with %d tasks resource profile 0", m.stage().ID, attempt.Number, len(attempt.Partitions))
}

func logTaskStarting(m moment) []LogLine {
	t := m.task()
	return info(setManager, "Starting %s (%s,executor %s, partition %d, %s)", taskName(t), HostOf(m.History, t.Executor), t.Executor, t.Partition, t.Locality)
}

// logTaskFinished speaks as the result reaches the event loop: like Spark's line, after the freed core has been offered.
func logTaskFinished(m moment) []LogLine {
	t := m.task()
	if t.Outcome != history.TaskSucceeded || m.at+1 < m.trace.Len() && m.trace.Step(m.at+1).Mark == "resubmitted" {
		return nil
	}
	progress := m.ProgressOf(t.Stage, AttemptOf(m.History, t), m.at)
	return info(setManager, "Finished %s in %d ms on %s (executor %s) (%d/%d)",
		taskName(t), (t.End - t.Start).Milliseconds(), HostOf(m.History, t.Executor), t.Executor, progress.Succeeded, progress.Total)
}

func (m moment) stageFinished() []LogLine {
	return info(dagScheduler, "%s finished in %d ms", m.described(m.stage()), m.elapsed(m.stage()))
}

func logMapStageFinished(m moment) []LogLine {
	lines := append(m.stageFinished(), info(dagScheduler, "looking for newly runnable stages")...)
	for _, name := range []string{"running", "waiting", "failed"} {
		var stages []int
		for _, set := range m.trace.Globals {
			for _, member := range set.At(m.at) {
				if stage, ok := member.Value.(vocab.Stage); ok && set.Name == name+"Stages" && !member.Removed {
					stages = append(stages, int(stage))
				}
			}
		}
		lines = append(lines, info(dagScheduler, "%s: HashSet(%s)", name, m.stageNames(stages))...)
	}
	return lines
}

func logResultStageFinished(m moment) []LogLine {
	return append(m.stageFinished(), info(dagScheduler, "Job %d is finished. Cancelling potential speculative or zombie tasks for this job", m.job().ID)...)
}

func logJobEnded(m moment) []LogLine {
	job, ending := m.job(), "finished"
	if job.Status.Last() == history.JobFailed {
		ending = "failed"
	}
	return info(dagScheduler, "Job %d %s: %s, took %d ms", job.ID, ending, CallSite(job.Call), (job.End - job.Start).Milliseconds())
}

func logExecutorsLost(m moment) (lines []LogLine) {
	for _, e := range m.History.Executors {
		if e.Until == m.at {
			lines = append(lines, LogLine{"ERROR", taskScheduler, "Lost executor %s on %s", []any{e.ID, e.Host}})
		}
	}
	return lines
}

func logCancelAsked(m moment) []LogLine {
	return info(dagScheduler, "Asked to cancel job %d", arg[vocab.Job](m))
}

func logTaskLost(m moment) []LogLine {
	t, reason := m.task(), "java.lang.RuntimeException"
	switch m.Mark {
	case "running":
		reason = fmt.Sprintf("ExecutorLostFailure (executor %s exited)", t.Executor)
	case "fetch.noAddress":
		reason = fmt.Sprintf("FetchFailed(null, shuffleId=%d, mapIndex=-1)", arg[vocab.Shuffle](m))
	case "fetch.gone":
		from := arg[vocab.Location](m)
		reason = fmt.Sprintf("FetchFailed(BlockManagerId(%s, %s), shuffleId=%d, mapIndex=%d)", from.Executor, from.Host, arg[vocab.Shuffle](m), arg[vocab.Number](m))
	case "throw.checkpoint":
		reason = "org.apache.spark.SparkException"
	}
	return []LogLine{{"WARN", setManager, "Lost %s (%s executor %s): %s", []any{taskName(t), HostOf(m.History, t.Executor), t.Executor, reason}}}
}

func logAborting(m moment) []LogLine {
	t := m.task()
	return []LogLine{{"ERROR", setManager, "Task %d in stage %d.%d failed %d times; aborting job", []any{t.Index, t.Stage, t.StageAttempt, arg[vocab.Number](m)}}}
}

func logResubmitted(m moment) []LogLine {
	return info(dagScheduler, "Resubmitted ShuffleMapTask(%d, %d), so marking it as still running.", m.task().Stage, m.task().Partition)
}

func (m moment) mapStage() *history.Stage {
	stage, _ := m.variable("mapStage").(vocab.Stage)
	return m.History.Stage(int(stage))
}

func logFetchFailure(m moment) []LogLine {
	return slices.Concat(
		info(dagScheduler, "Marking %s as failed due to a fetch failure from %s", m.described(m.stage()), m.described(m.mapStage())),
		info(dagScheduler, "%s failed in %d ms due to org.apache.spark.shuffle.FetchFailedException", m.described(m.stage()), m.elapsed(m.stage())),
	)
}

func logRetryPlanned(m moment) []LogLine {
	return info(dagScheduler, "Resubmitting %s and %s due to fetch failure", m.described(m.mapStage()), m.described(m.stage()))
}

func logResubmitting(moment) []LogLine { return info(dagScheduler, "Resubmitting failed stages") }

func logStageCancelled(m moment) []LogLine {
	return info(taskScheduler, "Canceling stage %d", m.stage().ID)
}

func logWrittenOff(m moment) []LogLine {
	return info(dagScheduler, "Executor lost: %s (epoch %d)", arg[vocab.Executor](m), m.variable("epoch"))
}

func logFilesLost(m moment) []LogLine {
	place := "executor"
	if _, wholeHost := m.Args[0].(vocab.Text); wholeHost {
		place = "host"
	}
	return info(dagScheduler, "Shuffle files lost for %s: %s (epoch %d)", place, m.Args[0], m.variable("epoch"))
}

func taskName(t *history.Task) string {
	return fmt.Sprintf("task %d.%d in stage %d.%d (TID %d)", t.Index, t.Attempt, t.Stage, t.StageAttempt, t.ID)
}

func stageName(stage *history.Stage) string {
	if stage.Result {
		return fmt.Sprint("ResultStage ", stage.ID)
	}
	return fmt.Sprint("ShuffleMapStage ", stage.ID)
}

func (m moment) stageNames(ids []int) string {
	var names []string
	for _, id := range ids {
		names = append(names, stageName(m.History.Stage(id)))
	}
	return strings.Join(names, ", ")
}

func (m moment) missingParents() string {
	missing, _ := m.variable("missing").(vocab.List)
	var ids []int
	for _, stage := range missing {
		ids = append(ids, int(stage.(vocab.Stage)))
	}
	return m.stageNames(ids)
}

func (m moment) described(stage *history.Stage) string {
	return fmt.Sprintf("%s (%s)", stageName(stage), StageSite(m.History, stage))
}

func (m moment) withRDD(stage *history.Stage) string {
	r := m.History.RDD(stage.RDD)
	return fmt.Sprintf("%s (%s[%d] at %s)", stageName(stage), r.Class, r.ID, CallSite(r.Call))
}

// attempt returns the latest attempt of a stage that has been submitted.
func (m moment) attempt(stage *history.Stage) *history.Attempt {
	latest := stage.Attempts[0]
	for _, attempt := range stage.Attempts {
		if attempt.From <= m.at {
			latest = attempt
		}
	}
	return latest
}

func (m moment) elapsed(stage *history.Stage) int64 {
	return (m.History.Clock.At(m.at) - m.attempt(stage).Start).Milliseconds()
}
