package eventlog

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// explainDuration names the chain of attempts that the job waited for, longest first.
func (t *teller) explainDuration(j *job, attempts []*attempt) {
	chain := t.criticalPath(attempts)
	if j.endLost {
		t.durations[j] = t.report(vocab.Job(j.id), vocab.Say("log.job.endLost", vocab.Job(j.id)))
	}
	if !j.ended || len(chain) == 0 {
		return
	}
	within := func(a *attempt) int64 { return max(0, min(a.end, j.end)-max(a.start, j.start)) }
	id, took := vocab.Job(j.id), j.end-j.start
	if j.untimed {
		t.durations[j] = t.report(id, vocab.Say("log.time.untimed", id, lasting(took)))
		return
	}
	if len(attempts) == 1 {
		t.durations[j] = t.report(id, vocab.Say("log.time.single", id, lasting(took), chain[0].name(), lasting(within(chain[0]))))
		return
	}
	longest := slices.MaxFunc(chain, func(a, b *attempt) int { return cmp.Compare(within(a), within(b)) })
	links := vocab.ListOf(chain, func(a *attempt) vocab.Message { return vocab.Say("log.time.link", a.name(), lasting(within(a))) })
	t.durations[j] = t.infer(id, vocab.Say("log.time.chain", id, lasting(took), links, longest.name(), percent(within(longest), took)))
}

func percent(part, whole int64) vocab.Number {
	return vocab.Number(min(100, 100*float64(part)/float64(max(1, whole))+0.5))
}

// criticalPath goes back from the attempt that ended last. Each waited for the last to end before it was
// submitted among its parents, or among all of the job's attempts if it is a retry.
func (t *teller) criticalPath(attempts []*attempt) (chain []*attempt) {
	ended := slices.DeleteFunc(slices.Clone(attempts), func(a *attempt) bool { return !a.ended })
	slices.SortFunc(ended, func(a, b *attempt) int { return t.shownAttempts[b].Until - t.shownAttempts[a].Until })
	for _, a := range ended {
		if len(chain) > 0 {
			next := chain[len(chain)-1]
			if t.shownAttempts[a].Until > t.shownAttempts[next].From || next.number == 0 && !slices.Contains(next.stage.parents, a.stage) {
				continue
			}
		}
		chain = append(chain, a)
	}
	slices.Reverse(chain)
	return chain
}

// explainQueueing tells of a long wait for the first task.
func (t *teller) explainQueueing(a *attempt) {
	if !a.ended || len(a.tasks) == 0 || a.hasGap() {
		return
	}
	if wait := a.tasks[0].start - a.start; wait >= leastDelay && wait >= (a.end-a.start)/3 {
		t.report(vocab.Stage(a.stage.id), vocab.Say("log.time.queued", a.name(), lasting(wait)))
	}
}
