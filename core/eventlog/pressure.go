package eventlog

import (
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// A stage has too many tasks if it has manyTasks, in manyWaves, and the median one takes under shortTask milliseconds.
	manyTasks, manyWaves, shortTask = 200, 10, 100
	// longStage is the milliseconds from which a lack of tasks matters.
	longStage = 2000
)

// explainMemory tells of an attempt's spills, and of garbage collection if that took a tenth of its tasks' time.
func (t *teller) explainMemory(a *attempt) {
	var spillers, spilled, spilling, collecting, working int64
	for _, k := range a.tasks {
		if !k.metrics.Known {
			continue
		}
		collecting, working = collecting+k.metrics.CollectingGarbage, working+k.took()
		if k.metrics.SpilledBytes > 0 {
			spillers, spilled, spilling = spillers+1, spilled+k.metrics.SpilledBytes, spilling+k.took()
		}
	}
	id := vocab.Stage(a.stage.id)
	atStake := func(part int64) int64 { return a.took() * int64(percent(part, working)) / 100 }
	if spillers > 0 {
		// A log does not time a spill. Half of the time of the tasks that spilled only serves to rank it.
		t.find(logreport.Spill, atStake(spilling/2), t.report(id, vocab.Say("log.memory.spill", a.name(), vocab.Number(spillers), vocab.Bytes(spilled))))
	}
	if collecting >= working/10 && atStake(collecting) >= leastDelay {
		t.find(logreport.Garbage, atStake(collecting), t.report(id, vocab.Say("log.memory.garbage", a.name(), lasting(collecting), lasting(working), percent(collecting, working))))
	}
}

// explainWidth says how an attempt's tasks fitted the cores.
func (t *teller) explainWidth(a *attempt) {
	if !a.ended || a.failed || len(a.tasks) == 0 {
		return
	}
	slots, counted := 0, map[*executor]bool{}
	for _, k := range a.tasks {
		if k.executor.cores < a.cpus {
			return
		}
		if !counted[k.executor] {
			slots, counted[k.executor] = slots+k.executor.cores/a.cpus, true
		}
	}
	id, waves := vocab.Stage(a.stage.id), (a.size+slots-1)/slots
	if a.size > 2*slots {
		t.report(id, vocab.Say("log.time.waves", a.name(), vocab.Number(a.size), vocab.Number(slots), vocab.Number(waves)))
	}
	if a.size >= manyTasks && waves >= manyWaves {
		if done := a.successes(); len(done) > 0 && median(done, (*task).took) < shortTask {
			t.find(logreport.ManyTasks, a.took()/2, t.infer(id, vocab.Say("log.width.many", a.name(), vocab.Number(a.size), lasting(median(done, (*task).took)))))
		}
	}
	if a.alone && a.number == 0 && a.took() >= longStage {
		if all := t.slotsDuring(a); 2*a.size <= all {
			t.find(logreport.FewTasks, a.took()/2, t.report(id, vocab.Say("log.width.few", a.name(), vocab.Number(a.size), vocab.Number(all), lasting(a.took()))))
		}
	}
}

// slotsDuring counts the tasks that could have run at once, on the executors that were there throughout.
func (t *teller) slotsDuring(a *attempt) (slots int) {
	for _, x := range t.executors {
		if x.addedAt <= a.start && (!x.removed || x.removedAt >= a.end) {
			slots += max(0, x.cores) / a.cpus
		}
	}
	return slots
}
