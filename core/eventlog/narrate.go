package eventlog

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const never = trace.Never

func (t *teller) step() int { return t.narrator.Now() }

func (t *teller) tell(message vocab.Message) { t.narrator.Tell(message, false) }

func (t *teller) since(time int64) time.Duration { return duration(time - t.origin) }

// advance moves the clock. It never goes back, though Spark's threads post events a little out of order.
func (t *teller) advance(time int64) {
	if now := t.since(time); now > t.now {
		t.now = now
		t.history.Clock.Set(t.step(), now)
	}
}

func (t *teller) entry(e entry) {
	switch about := e.about.(type) {
	case *job:
		t.narrator.Chapter("log.chapter.job", about.id)
		pick(e.kind == event.JobStart, t.jobStarted, t.jobEnded)(about)
	case *attempt:
		t.follow(about.stage)
		pick(e.kind == event.StageSubmitted, t.stageSubmitted, t.stageCompleted)(about)
	case *task:
		t.follow(about.attempt.stage)
		pick(e.kind == event.TaskStart, t.taskStarted, t.taskEnded)(about)
	case rerun:
		t.tell(vocab.Say("log.step.rerun", vocab.Task(about.id), vocab.Stage(about.attempt.stage.id), vocab.Executor(about.executor.id)))
	case *executor:
		pick(e.kind == event.ExecutorAdded, t.executorAdded, t.executorRemoved)(about)
	case *rdd:
		t.shownRDDs[about].Persisted.Set(t.step(), false)
		t.tell(vocab.Say("log.step.unpersist", vocab.RDD(about.ID)))
	case *version:
		t.planned[about] = t.step()
	case *query:
		t.answered[about] = t.step()
	default:
		t.tell(vocab.Say("log.step.end", vocab.Duration(t.now)))
	}
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// follow turns to the job that a stage works for: the oldest that still needs it.
func (t *teller) follow(s *stage) {
	isRunning := func(j *job) bool { return t.shownJobs[j] != nil && t.shownJobs[j].Until == never }
	t.narrator.Chapter("log.chapter.job", s.jobs[max(0, slices.IndexFunc(s.jobs, isRunning))].id)
}

func (t *teller) executorAdded(x *executor) {
	t.shownExecutors[x] = &history.Executor{ID: x.id, Host: x.host, Cores: max(0, min(x.cores, mostLanes)), Period: trace.Since(t.step())}
	t.history.Executors = append(t.history.Executors, t.shownExecutors[x])
	t.narrator.Tell(vocab.Say(pick(x.cores > 0, "log.step.executorAdded", "log.step.executorSeen"), vocab.Executor(x.id), vocab.Text(x.host), vocab.Number(x.cores)), true)
}

func (t *teller) executorRemoved(x *executor) {
	t.shownExecutors[x].Until = t.step()
	t.tell(vocab.Say("log.step.executorRemoved", vocab.Executor(x.id), whyRemoved(x.reason)))
}

func (t *teller) jobStarted(j *job) {
	record := &history.Job{ID: j.id, RDD: -1, Period: trace.Since(t.step()), Start: t.since(j.start)}
	record.Call = history.Call{Operator: operator(j.callSite()), Label: cmp.Or(j.callSite(), "runJob")}
	record.Status.Set(t.step(), history.JobRunning)
	t.shownJobs[j] = record
	for _, s := range j.stages {
		t.showStage(s, j)
		record.Stages = append(record.Stages, s.id)
		record.RDD, record.Partitions = t.shownStages[s].RDD, s.tasks
	}
	for _, x := range j.persisted {
		if timeline := &t.shownRDDs[x].Persisted; !timeline.Last() {
			timeline.Set(t.step(), true)
		}
	}
	for _, cut := range j.checkpoints {
		if timeline := &t.shownRDDs[cut[0]].Checkpoint; len(*timeline) == 0 {
			timeline.Set(t.step(), cut[1].ID)
		}
	}
	switch count := vocab.Number(len(j.stages)); {
	case count == 0:
		t.tell(vocab.Say("log.step.emptyJob", vocab.Job(j.id)))
	case j.Query >= 0:
		t.tell(vocab.Say("log.step.queryJob", vocab.Job(j.id), vocab.Code(j.callSite()), count, vocab.Number(j.Query)))
	default:
		t.tell(vocab.Say("log.step.job", vocab.Job(j.id), vocab.Code(j.callSite()), count))
	}
}

func (t *teller) showStage(s *stage, j *job) {
	if t.shownStages[s] != nil {
		return
	}
	for _, x := range s.rdds {
		if t.shownRDDs[x] == nil {
			t.shownRDDs[x] = t.describeRDD(x, t.step())
		}
	}
	t.shownStages[s] = describeStage(s, j, t.step())
	t.shownStages[s].State.Set(t.step(), history.StageCreated)
}

func (t *teller) jobEnded(j *job) {
	for _, s := range slices.Backward(j.stages) {
		if t.notStarted(s) && (len(s.jobs) == 1 || !s.runsFirstAttempt()) {
			t.skip(s, j, nil)
		}
	}
	record := t.shownJobs[j]
	if j.endLost {
		record.Until, record.End = t.step(), max(record.Start, t.now)
		record.Status.Set(t.step(), history.JobUnknown)
		t.tell(vocab.Say("log.job.endLost", vocab.Job(j.id)))
		return
	}
	record.Until, record.End = t.step(), t.since(j.end)
	record.Status.Set(t.step(), pick(j.failed, history.JobFailed, history.JobSucceeded))
	if j.failed {
		record.Failure = quoted(j.reason)
		t.tell(vocab.Say(pick(j.untimed, "log.step.untimedJobFailed", "log.step.jobFailed"), vocab.Job(j.id), lasting(j.end-j.start), record.Failure))
	} else {
		t.tell(vocab.Say(pick(j.untimed, "log.step.untimedJobDone", "log.step.jobDone"), vocab.Job(j.id), lasting(j.end-j.start)))
	}
}

func (t *teller) notStarted(s *stage) bool {
	return t.shownStages[s].State.Last() == history.StageCreated
}

// skipParents passes over the ancestors that a stage starts without.
func (t *teller) skipParents(child *stage) {
	for _, s := range child.parents {
		if t.notStarted(s) && !s.runsFirstAttempt() {
			t.skip(s, s.jobs[0], child)
			t.skipParents(s)
		}
	}
}

// skip marks a stage that its child, or else its job, went on without.
func (t *teller) skip(s *stage, j *job, child *stage) {
	why := t.whySkipped(s, j, child)
	t.infer(vocab.Stage(s.id), why)
	t.shownStages[s].State.Set(t.step(), pick(why.Key == jobFailedFirst, history.StageUnreached, history.StageSkipped))
	t.tell(vocab.Say("log.step.inferred", vocab.Stage(s.id), why))
}

func (t *teller) stageSubmitted(a *attempt) {
	s, id := a.stage, vocab.Stage(a.stage.id)
	t.skipParents(s)
	record := &history.Attempt{Number: a.number, Partitions: partitionsOf(a), Period: trace.Since(t.step()), Start: t.since(a.start)}
	t.shownAttempts[a] = record
	shown := t.shownStages[s]
	shown.Attempts = append(shown.Attempts, record)
	shown.State.Set(t.step(), history.StageRunning)
	switch {
	case a.number > 0:
		t.explainRetry(a)
		t.tell(vocab.Say("log.step.retry", id, vocab.Number(a.number), vocab.Number(a.size), vocab.Number(s.tasks)))
	case len(s.parents) > 0:
		t.tell(vocab.Say("log.step.stageAfter", id, vocab.Number(a.size), stageList(s.parents)))
	default:
		t.tell(vocab.Say("log.step.stage", id, vocab.Number(a.size)))
	}
}

func stageList(stages []*stage) vocab.List {
	return vocab.ListOf(stages, func(s *stage) vocab.Stage { return vocab.Stage(s.id) })
}

func (t *teller) stageCompleted(a *attempt) {
	s, record := a.stage, t.shownAttempts[a]
	if a.hasGap() {
		t.giveUpOnTasks(a)
	}
	if a.endLost {
		record.Until, record.End = t.step(), max(record.Start, t.now)
		t.shownStages[s].State.Set(t.step(), pick(a.outlived(), history.StageDone, history.StageRunning))
		t.tell(vocab.Say("log.step.stageEndLost", vocab.Stage(s.id)))
		return
	}
	record.Until, record.End = t.step(), t.since(a.end)
	t.shownStages[s].State.Set(t.step(), pick(a.failed, history.StageFailed, history.StageDone))
	if a.failed {
		record.Failure = quoted(a.reason)
		t.tell(vocab.Say("log.step.stageFailed", vocab.Stage(s.id), record.Failure))
		return
	}
	for _, x := range s.rdds {
		t.computers[x] = cmp.Or(t.computers[x], s)
	}
	if s.isResult() {
		t.tell(vocab.Say("log.step.resultDone", vocab.Stage(s.id), lasting(a.end-a.start)))
		return
	}
	if s.last != nil {
		t.writers[s.last] = s
	}
	total := a.total()
	t.tell(vocab.Say(pick(total.Known, "log.step.mapDone", "log.step.mapDoneUnmeasured"), vocab.Stage(s.id), lasting(a.end-a.start), vocab.Bytes(total.ShuffleWriteBytes)))
}

// giveUpOnTasks stops those of an attempt's tasks that would otherwise run until the log ends.
func (t *teller) giveUpOnTasks(a *attempt) {
	for _, k := range a.tasks {
		if record := t.running[k]; record != nil && !k.ended {
			record.Until, record.End, record.Outcome = t.step(), max(record.Start, t.now), history.TaskUnknown
			delete(t.running, k)
		}
	}
}

func (t *teller) taskStarted(k *task) {
	record := &history.Task{
		ID: k.id, Stage: k.attempt.stage.id, StageAttempt: k.attempt.number, Index: k.index, Partition: partitionOf(k), Attempt: k.number,
		Executor: k.executor.id, Locality: k.locality, Speculative: k.speculative, Period: trace.Since(t.step()), Start: t.since(k.start),
	}
	t.running[k], t.history.Tasks = record, append(t.history.Tasks, record)
	message := vocab.Say("log.step.task", vocab.Task(k.id), vocab.Stage(record.Stage), vocab.Executor(record.Executor), vocab.Code(k.locality))
	if k.speculative {
		message = vocab.Say("log.step.speculative", message.Args...)
	}
	t.narrator.Tell(message, true)
}

func (t *teller) taskEnded(k *task) {
	record, s := t.running[k], k.attempt.stage
	delete(t.running, k)
	record.Until, record.End, record.Outcome = t.step(), t.since(k.end), outcomeOf(k)
	record.ShuffleRead, record.ShuffleWrite = k.metrics.ShuffleReadBytes, k.metrics.ShuffleWriteBytes
	record.FetchedRemote.Bytes = k.metrics.RemoteBytes
	if k.failure == nil {
		t.narrator.Tell(vocab.Say("log.step.taskDone", vocab.Task(k.id), vocab.Stage(s.id), lasting(k.end-k.start)), true)
		return
	}
	if record.Outcome == history.TaskFetchFailed && t.shownAttempts[k.attempt].Until == never {
		t.fetchFailures[s] = k
		for _, parent := range s.parents {
			t.fetchFailures[parent] = k
		}
	}
	record.Failure = whyFailed(k.failure)
	t.narrator.Tell(vocab.Say("log.step.taskFailed", vocab.Task(k.id), vocab.Stage(s.id), record.Failure), record.Outcome == history.TaskKilled)
}

func outcomeOf(k *task) history.Outcome {
	if k.failure == nil {
		return history.TaskSucceeded
	} else if k.killed() {
		return history.TaskKilled
	}
	switch k.failure.Reason {
	case "FetchFailed":
		return history.TaskFetchFailed
	case "ExecutorLostFailure":
		return history.TaskLost
	}
	return history.TaskFailed
}

// finish puts the records in order of id, and lets what never ended last as long as the log.
func (t *teller) finish() {
	h := &t.history
	h.RDDs = slices.SortedFunc(maps.Values(t.shownRDDs), func(a, b *history.RDD) int { return cmp.Compare(a.ID, b.ID) })
	h.Jobs = slices.SortedFunc(maps.Values(t.shownJobs), func(a, b *history.Job) int { return cmp.Compare(a.ID, b.ID) })
	h.Stages = slices.SortedFunc(maps.Values(t.shownStages), func(a, b *history.Stage) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(h.Tasks, func(a, b *history.Task) int { return cmp.Compare(a.ID, b.ID) })
	for _, record := range t.running {
		record.End = t.now
	}
	for j, record := range t.shownJobs {
		record.End = pick(j.ended || j.endLost, record.End, t.now)
	}
	for a, record := range t.shownAttempts {
		record.End = pick(a.ended || a.endLost, record.End, t.now)
	}
	assignLanes(h)
}
