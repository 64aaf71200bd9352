package eventlog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostCauses is how many causes of an attempt's failures are named.
const mostCauses = 3

// groupBy gathers the items that have the same key, the largest group first.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, known := places[k]; !known {
			places[k], groups = len(groups), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	slices.SortStableFunc(groups, func(a, b []T) int { return len(b) - len(a) })
	return groups
}

// essence is what two reports of one cause have in common: the root of the chain, without ids and amounts.
func essence(reason string) string {
	if _, root, found := strings.Cut(reason, event.CausedBy); found {
		reason = root
	}
	words := strings.Fields(reason)
	for i, word := range slices.Backward(words) {
		isCode := i > 0 && slices.Contains([]string{"code", "status", "[Errno"}, strings.TrimSuffix(words[i-1], ":"))
		if !isCode && strings.ContainsAny(word, "0123456789") {
			words[i] = "#"
		}
	}
	return strings.Join(words, " ")
}

func causeOf(k *task) [4]string {
	return [4]string{k.failure.Reason, k.failure.Class, k.failure.From, essence(k.failure.Detail)}
}

// failedTasks leaves out those that Spark killed, as the Spark UI does.
func failedTasks(attempts ...*attempt) (failed []*task) {
	for _, a := range attempts {
		for _, k := range a.tasks {
			if k.failure != nil && !k.killed() {
				failed = append(failed, k)
			}
		}
	}
	return failed
}

func (t *teller) explainFailures(a *attempt) {
	id, failed := vocab.Stage(a.stage.id), failedTasks(a)
	causes := groupBy(failed, causeOf)
	if len(causes) == 1 {
		t.report(id, vocab.Say("log.tasks.failed", a.name(), vocab.Number(len(failed)), vocab.Task(failed[0].id), whyFailed(failed[0].failure)))
	} else if len(causes) > 1 {
		t.report(id, vocab.Say("log.tasks.failedVariously", a.name(), vocab.Number(len(failed)), vocab.Number(len(causes))))
		for _, alike := range causes[:min(len(causes), mostCauses)] {
			t.report(id, vocab.Say("log.tasks.cause", a.name(), vocab.Number(len(alike)), vocab.Task(alike[0].id), whyFailed(alike[0].failure)))
		}
	}
	if len(a.reruns) > 0 {
		lost := vocab.ListOf(groupBy(a.reruns, func(k *task) *executor { return k.executor }), func(tasks []*task) vocab.Message {
			return vocab.Say("log.tasks.onExecutor", vocab.Number(len(tasks)), vocab.Executor(tasks[0].executor.id))
		})
		t.report(id, vocab.Say("log.tasks.rerun", a.name(), vocab.Number(len(a.reruns)), lost))
	}
}

// findFailures goes through the jobs, the tasks and the executors of the whole application, each by cause.
func (t *teller) findFailures(attempts []*attempt) (causes []logreport.Cause) {
	var failed []*job
	for _, record := range t.history.Jobs {
		if j := t.jobs[record.ID]; j.failed {
			failed = append(failed, j)
		}
	}
	for _, alike := range groupBy(failed, func(j *job) string { return essence(j.reason) }) {
		jobs := vocab.ListOf(alike, func(j *job) vocab.Job { return vocab.Job(j.id) })
		t.find(logreport.JobFailed, int64(len(alike)), logreport.Note{About: jobs[0], Message: vocab.Say("log.job.failed", jobs, quoted(alike[0].reason))})
	}
	for _, alike := range groupBy(failedTasks(attempts...), causeOf) {
		first, stages := alike[0], vocab.List{}
		for _, inStage := range groupBy(alike, func(k *task) *stage { return k.attempt.stage }) {
			stages = append(stages, vocab.Stage(inStage[0].attempt.stage.id))
		}
		cause := logreport.Cause{Tasks: len(alike), First: first.id, Stages: stages, Why: whyFailed(first.failure)}
		causes = append(causes, cause)
		t.find(pick(lacksMemory(first.failure.Class+first.failure.Detail), logreport.OutOfMemory, logreport.TasksFailed), int64(len(alike)), logreport.Note{
			About: vocab.Stage(first.attempt.stage.id), Partial: t.incomplete,
			Message: vocab.Say("log.find.tasks", stages, vocab.Number(len(alike)), vocab.Task(first.id), cause.Why),
		})
	}
	t.findLosses(attempts)
	return causes
}

// findLosses passes over an executor that Spark gave back, unless work was lost with it.
func (t *teller) findLosses(attempts []*attempt) {
	missed := map[string]bool{}
	for _, k := range failedTasks(attempts...) {
		missed[pick(k.failure.Reason == "ExecutorLostFailure", k.executor.id, k.failure.From)] = true
	}
	var lost []*executor
	for _, record := range t.history.Executors {
		x := t.executors[record.ID]
		if x.removed && (missed[x.id] || !strings.Contains(x.reason, "killed by driver") && !strings.Contains(strings.ToLower(x.reason), "decommission")) {
			lost = append(lost, x)
		}
	}
	slices.SortStableFunc(lost, func(a, b *executor) int { return cmp.Compare(a.removedAt, b.removedAt) })
	for _, alike := range groupBy(lost, func(x *executor) string { return essence(x.reason) }) {
		ids := vocab.ListOf(alike, func(x *executor) vocab.Executor { return vocab.Executor(x.id) })
		t.find(logreport.ExecutorLost, int64(len(alike)), logreport.Note{
			Message: vocab.Say("log.find.executors", ids, logreport.Moment(t.since(alike[0].removedAt)), whyRemoved(alike[0].reason)),
		})
	}
}

func exitedWith(reason, code string) bool {
	return slices.ContainsFunc([]string{"code ", "code: ", "status: ", "code is "}, func(before string) bool { return strings.Contains(reason, before+code) })
}

func lacksMemory(reason string) bool {
	return exitedWith(reason, "52") || slices.ContainsFunc([]string{"OutOfMemory", "MemoryError", "OOMKilled", "memory limits"},
		func(sign string) bool { return strings.Contains(reason, sign) })
}

// whyRemoved quotes the reason for an executor's end, and says what its exit code means.
func whyRemoved(reason string) vocab.Message {
	switch {
	case exitedWith(reason, "52"):
		return vocab.Say("log.exit.memory", quoted(reason))
	case exitedWith(reason, "137"):
		return vocab.Say("log.exit.killed", quoted(reason))
	}
	return quoted(reason)
}
