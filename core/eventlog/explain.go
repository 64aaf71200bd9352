package eventlog

import (
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// report adds a note that only repeats or adds up what the log says.
func (t *teller) report(about vocab.Value, message vocab.Message) logreport.Note {
	return t.add(logreport.Note{About: about, Message: message})
}

// infer adds a note that joins facts in a way that the log does not state.
func (t *teller) infer(about vocab.Value, message vocab.Message) logreport.Note {
	return t.add(logreport.Note{About: about, Inferred: true, Message: message})
}

func (t *teller) add(note logreport.Note) logreport.Note {
	note.Partial = t.restsOnGap(note.About)
	t.notes = append(t.notes, note)
	return note
}

// jobFailedFirst is the one reason for not running a stage whose work was needed.
const jobFailedFirst = "log.skip.jobFailed"

// whySkipped looks for the work that made a stage needless. The child is nil if the job ended without starting one.
func (t *teller) whySkipped(s *stage, j *job, child *stage) vocab.Message {
	id, writer := vocab.Stage(s.id), t.writers[s.last]
	if cached := t.cacheThatHid(s, child); cached != nil {
		filler := t.computers[cached]
		return vocab.Say("log.skip.cached", id, vocab.Stage(child.id), vocab.RDD(cached.ID), vocab.Stage(filler.id), vocab.Job(filler.jobs[0].id))
	}
	switch {
	case writer != nil:
		return vocab.Say("log.skip.reused", id, vocab.Stage(writer.id), vocab.Job(writer.jobs[0].id), vocab.RDD(s.last.ID))
	case child == nil && j.failed:
		return vocab.Say(jobFailedFirst, id, vocab.Job(j.id))
	case child != nil && t.shownStages[child].State.Last() == history.StageSkipped:
		return vocab.Say("log.skip.hidden", id, vocab.Stage(child.id))
	}
	return vocab.Say("log.skip.unknown", id)
}

// cacheThatHid returns an RDD of the child that depends on s, is marked for caching and has been
// computed before, provided that the child's tasks all finished without reading a shuffle.
func (t *teller) cacheThatHid(s, child *stage) (cached *rdd) {
	if child == nil || s.last == nil || !child.runsFirstAttempt() {
		return nil
	}
	if a := child.attempts[0]; !a.ended || a.failed || !a.total().Known || a.total().ShuffleReadBytes > 0 {
		return nil
	}
	depends := map[int]bool{s.last.ID: true}
	for _, x := range child.rdds {
		if slices.ContainsFunc(x.Parents, func(id int) bool { return depends[id] }) {
			depends[x.ID] = true
			if t.shownRDDs[x].Persisted.Last() && t.computers[x] != nil {
				cached = x
			}
		}
	}
	return cached
}

// explainRetry is called as an attempt other than the first is submitted.
func (t *teller) explainRetry(a *attempt) {
	s, id := a.stage, vocab.Stage(a.stage.id)
	retry := vocab.Say("log.retry.what", id, vocab.Number(a.number), vocab.Number(a.size))
	failed, previous := t.fetchFailures[s], t.attempt(s.id, a.number-1)
	delete(t.fetchFailures, s)
	switch {
	case failed != nil && failed.attempt.stage == s:
		t.report(id, vocab.Say("log.retry.fetch", retry, vocab.Task(failed.id), whyFailed(failed.failure)))
	case failed != nil:
		t.infer(id, vocab.Say("log.retry.outputLost", retry, vocab.Task(failed.id), vocab.Stage(failed.attempt.stage.id), whyFailed(failed.failure)))
	case previous != nil && previous.failed:
		t.report(id, vocab.Say("log.retry.failed", retry, quoted(previous.reason)))
	default:
		t.infer(id, vocab.Say("log.retry.missing", retry))
	}
	if failed != nil && failed.attempt.stage != s {
		if x := t.executors[failed.failure.From]; x != nil && x.removed && x.removedAt <= a.start {
			t.report(id, vocab.Say("log.retry.executor", vocab.Executor(x.id), logreport.Moment(t.since(x.removedAt)), whyRemoved(x.reason)))
		}
	}
}

// attemptsOf returns the attempts that ran during a job, in order of submission.
func (t *teller) attemptsOf(j *job) (attempts []*attempt) {
	period := t.shownJobs[j].Period
	for _, s := range j.stages {
		for _, a := range s.attempts {
			if shown := t.shownAttempts[a]; shown.From <= period.Until && shown.Until >= period.From {
				attempts = append(attempts, a)
			}
		}
	}
	slices.SortFunc(attempts, func(a, b *attempt) int { return t.shownAttempts[a].From - t.shownAttempts[b].From })
	return attempts
}

func (t *teller) explainJob(j *job) {
	attempts, id := t.attemptsOf(j), vocab.Job(j.id)
	if j.failed {
		t.report(id, vocab.Say("log.job.failed", id, quoted(j.reason)))
	}
	if final := j.final(); j.Query < 0 && j.writesCheckpoint() && final != nil && final.last != nil {
		t.infer(id, vocab.Say("log.job.checkpoint", id, vocab.RDD(final.last.ID)))
	}
	for _, s := range j.stages {
		if first := s.jobs[0]; first != j && s.runsFirstAttempt() {
			t.report(id, vocab.Say("log.job.shared", vocab.Stage(s.id), vocab.Job(first.id)))
		}
	}
	t.explainDuration(j, attempts)
	if levels := localityOf(attempts); len(levels) > 0 {
		t.report(id, vocab.Say("log.locality", id, levels))
	}
	for _, s := range j.stages {
		if s.jobs[0] == j {
			t.explainStage(s)
		}
	}
}

func (t *teller) explainStage(s *stage) {
	id := vocab.Stage(s.id)
	for _, a := range s.attempts {
		if a.missing > 0 {
			t.report(id, vocab.Say("log.tasks.missing", a.name(), vocab.Number(a.missing)))
		}
		t.explainFailures(a)
		t.explainQueueing(a)
		t.explainWidth(a)
		t.explainMemory(a)
		t.explainStragglers(a)
		t.explainSpeculation(a)
	}
	// The job's own note says the same if it has only this stage, or only one level.
	if levels := localityOf(s.attempts); len(levels) > 1 && len(s.jobs[0].stages) > 1 {
		t.report(id, vocab.Say("log.locality", id, levels))
	}
}

// localityOf counts tasks by level, best first. A level that Spark does not have comes before those.
func localityOf(attempts []*attempt) vocab.List {
	counts := map[string]int{}
	for _, a := range attempts {
		for _, k := range a.tasks {
			counts[k.locality]++
		}
	}
	order := []string{"PROCESS_LOCAL", "NODE_LOCAL", "NO_PREF", "RACK_LOCAL", "ANY"}
	levels := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(levels, func(a, b string) int { return slices.Index(order, a) - slices.Index(order, b) })
	return vocab.ListOf(levels, func(level string) vocab.Message {
		return vocab.Say("log.locality.level", vocab.Number(counts[level]), vocab.Code(level))
	})
}

func (a *attempt) name() vocab.Value {
	if a.number == 0 {
		return vocab.Stage(a.stage.id)
	}
	return vocab.Say("log.attempt", vocab.Stage(a.stage.id), vocab.Number(a.number))
}

func (a *attempt) successes() []*task {
	return slices.DeleteFunc(slices.Clone(a.tasks), func(k *task) bool { return !k.succeeded() })
}

// total adds up the shuffle sizes of an attempt's successful tasks. They are Known if all of those reported theirs.
func (a *attempt) total() event.Metrics {
	sum := event.Metrics{Known: !a.hasGap()}
	for _, k := range a.tasks {
		if k.succeeded() {
			sum.ShuffleReadBytes += k.metrics.ShuffleReadBytes
			sum.ShuffleWriteBytes += k.metrics.ShuffleWriteBytes
			sum.Known = sum.Known && k.metrics.Known
		}
	}
	return sum
}
