package eventlog

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// A straggler takes stragglerFactor times as long as the median task, and at least leastDelay milliseconds more.
	stragglerFactor, leastDelay = 2, 250
	// mostStragglers is how many of a stage's are named.
	mostStragglers = 2
)

func (k *task) took() int64 { return k.end - k.start }

func (k *task) bytesRead() int64 { return k.metrics.InputBytes + k.metrics.ShuffleReadBytes }

func (k *task) rowsRead() int64 { return k.metrics.InputRecords + k.metrics.ShuffleReadRecords }

// median is the lower one, so that the slower of two tasks can be a straggler.
func median(tasks []*task, measure func(*task) int64) int64 {
	values := make([]int64, len(tasks))
	for i, k := range tasks {
		values[i] = measure(k)
	}
	slices.Sort(values)
	return values[(len(values)-1)/2]
}

func (t *teller) explainStragglers(a *attempt) {
	done := a.successes()
	if len(done) < 2 || !a.ended {
		return
	}
	slices.SortStableFunc(done, func(x, y *task) int { return cmp.Compare(y.took(), x.took()) })
	id, typical := vocab.Stage(a.stage.id), median(done, (*task).took)
	t.report(id, vocab.Say(pick(a.hasGap(), "log.time.someTasks", "log.time.tasks"), a.name(), lasting(a.took()), vocab.Number(len(done)), lasting(typical), lasting(done[0].took())))
	if a.hasGap() { // the slowest may be among the missing
		return
	}
	found := false
	for _, k := range done[:mostStragglers] {
		isSlow := k.took() >= stragglerFactor*typical && k.took()-typical >= leastDelay
		// One that was over long before a stage of many waves ended cost little.
		if span := a.end - a.start; isSlow && (k.took() >= span/2 || a.end-k.end <= span/10) {
			effect, why := effectOf(k, done), whySlow(k, done, typical)
			note := t.infer(id, vocab.Say("log.slow", vocab.Task(k.id), id, lasting(k.took()), vocab.Executor(k.executor.id), effect, why))
			if kind, matters := kindOfStraggler(effect, why); matters && !found {
				t.find(kind, k.took()-typical, note)
				found = true
			}
		}
	}
}

// kindOfStraggler tells skew from other causes. One of those matters if the stage waited for it, and it was not just warming up.
func kindOfStraggler(effect, why vocab.Message) (kind logreport.Kind, matters bool) {
	if strings.HasPrefix(why.Key, "log.slow.skew") {
		return logreport.Skew, true
	}
	return logreport.Straggler, effect.Key == "log.slow.last" && why.Key != "log.slow.cold" && why.Key != "log.slow.firstWave"
}

// effectOf says what a straggler cost its stage.
func effectOf(slow *task, done []*task) vocab.Message {
	var others int64
	for _, k := range done {
		if k != slow {
			others = max(others, k.end)
		}
	}
	if slow.end-others >= leastDelay {
		return vocab.Say("log.slow.last", lasting(slow.end-others))
	}
	return vocab.Say("log.slow.share", percent(slow.took(), slow.attempt.end-slow.attempt.start))
}

// whySlow picks the metric that accounts for a third or more of a task's extra time.
func whySlow(slow *task, done []*task, typical int64) vocab.Message {
	m, much := slow.metrics, (slow.took()-typical)/3
	// Warming up is a cause only if the others that had to do it were slow too.
	alike := func(had func(*task) bool) bool {
		others := slices.DeleteFunc(slices.Clone(done), func(k *task) bool { return k == slow || !had(k) })
		return had(slow) && len(others) > 0 && median(others, (*task).took)-typical >= much
	}
	spill := vocab.Say("log.slow.spill", vocab.Bytes(m.SpilledBytes))
	switch usual, usualRows := median(done, (*task).bytesRead), median(done, (*task).rowsRead); {
	case slow.bytesRead() > stragglerFactor*usual && slow.bytesRead() >= 1<<20:
		return vocab.Say(pick(m.SpilledBytes > 0, "log.slow.skewAndSpill", "log.slow.skew"), vocab.Bytes(slow.bytesRead()), vocab.Bytes(usual), spill)
	case slow.rowsRead() > stragglerFactor*usualRows && slow.rowsRead() >= manyRows:
		return vocab.Say("log.slow.skewedRows", vocab.Number(slow.rowsRead()), vocab.Number(usualRows))
	case m.SpilledBytes > stragglerFactor*median(done, func(k *task) int64 { return k.metrics.SpilledBytes }):
		return spill
	case m.CollectingGarbage >= much:
		return vocab.Say("log.slow.garbage", lasting(m.CollectingGarbage))
	case m.Fetching >= much:
		return vocab.Say("log.slow.fetching", lasting(m.Fetching))
	case alike(func(k *task) bool { return k.cold }):
		return vocab.Say("log.slow.cold")
	case m.Deserializing >= much:
		return vocab.Say("log.slow.loading", lasting(m.Deserializing))
	case alike(firstWave(done, slow.executor)):
		return vocab.Say("log.slow.firstWave")
	}
	return vocab.Say(pick(m.Known, "log.slow.unknown", "log.slow.unmeasured"))
}

// firstWave returns a test for the tasks that an executor started before it had finished any of them.
func firstWave(done []*task, x *executor) func(*task) bool {
	firstEnd := int64(math.MaxInt64)
	for _, k := range done {
		if k.executor == x {
			firstEnd = min(firstEnd, k.end)
		}
	}
	// Spark stamps a task's end a little after it has launched the next.
	const lag = 50
	return func(k *task) bool { return k.executor == x && k.start < firstEnd-lag }
}

// explainSpeculation counts an attempt's speculative copies, and names the first task that one overtook.
func (t *teller) explainSpeculation(a *attempt) {
	copies := slices.DeleteFunc(slices.Clone(a.tasks), func(k *task) bool { return !k.speculative })
	if len(copies) == 0 {
		return
	}
	id, launched := vocab.Stage(a.stage.id), len(copies)
	copies = slices.DeleteFunc(copies, func(k *task) bool { return !k.succeeded() })
	t.report(id, vocab.Say("log.tasks.speculative", a.name(), vocab.Number(launched), vocab.Number(len(copies))))
	if len(copies) == 0 {
		return
	}
	winner := copies[0]
	for _, k := range a.tasks {
		if k.index == winner.index && !k.speculative && (!k.ended || k.end > winner.end) {
			t.report(id, vocab.Say("log.tasks.overtaken", vocab.Task(k.id), lasting(winner.end-k.start), vocab.Executor(k.executor.id),
				vocab.Task(winner.id), lasting(winner.took()), vocab.Executor(winner.executor.id)))
		}
	}
}
