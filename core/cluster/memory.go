package cluster

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// These are the limits of a Spec's amounts of memory, in MiB. Spark refuses to start with less than the least.
const (
	MinMemoryMB = 450
	MaxMemoryMB = 1 << 20
)

const (
	defaultExecutorMemoryMB = 4096
	defaultDriverMemoryMB   = 4096
	defaultMaxResultSizeMB  = 1024

	// pythonWorkerMemory is spark.python.worker.memory, past which a worker spills.
	pythonWorkerMemory = 512 * mib
)

// ExecutorMemory returns spark.executor.memory in bytes.
func (s Spec) ExecutorMemory() int64 {
	return int64(cmp.Or(s.ExecutorMemoryMB, defaultExecutorMemoryMB)) * mib
}

// DriverMemory returns spark.driver.memory in bytes.
func (s Spec) DriverMemory() int64 {
	return int64(cmp.Or(s.DriverMemoryMB, defaultDriverMemoryMB)) * mib
}

// MaxResultSize returns spark.driver.maxResultSize in bytes, or 0 if there is no limit.
func (s Spec) MaxResultSize() int64 {
	return int64(*cmp.Or(s.MaxResultSizeMB, new(defaultMaxResultSizeMB))) * mib
}

func (s Spec) memoryProblems() (problems []vocab.Message) {
	check := func(setting string, mb, least int) {
		if mb != 0 && (mb < least || mb > MaxMemoryMB) {
			problems = append(problems, vocab.Say("cluster.badMemory", vocab.Code(setting), vocab.Number(mb), vocab.Number(least), vocab.Number(MaxMemoryMB)))
		}
	}
	check("spark.executor.memory", s.ExecutorMemoryMB, MinMemoryMB)
	check("spark.driver.memory", s.DriverMemoryMB, MinMemoryMB)
	check("spark.driver.maxResultSize", *cmp.Or(s.MaxResultSizeMB, new(0)), 0)
	return problems
}

// unifiedMemory is the part of a heap that cached blocks and running tasks share:
// spark.memory.fraction of what is left once Spark has reserved 300 MiB.
func unifiedMemory(heap int64) int64 { return (heap - 300*mib) * 6 / 10 }

// charge returns as much of a load as an executor's memory must hold, once for each of so many tasks.
// A size that nobody chose must not change what a program does. So the default memory of all executors doubles until
// there is room to spare, and in a memory that has been set, rows that are known take only the room that they surely need.
func (c *Cluster) charge(space load, on *executor, tasks int) load {
	isSet := c.config.Spec.ExecutorMemoryMB != 0
	if isSet && !space.assumed {
		space.bytes = space.sure()
	}
	for !isSet && float64(on.UnifiedMemory) < 2*min(on.memory.guessed+space.guessed()*float64(tasks), mostBytes) {
		for _, e := range c.executors {
			e.Memory *= 2
			e.UnifiedMemory = unifiedMemory(e.Memory)
		}
	}
	return space
}

// working returns the memory that an executor's running tasks hold, and how many hold any.
func (e *executor) working() (bytes int64, tasks int) {
	for _, t := range e.slots {
		if t != nil && t.bill.gathered.bytes > 0 {
			bytes, tasks = bytes+t.bill.granted, tasks+1
		}
	}
	return bytes, tasks
}

// takeMemory gives a task the memory to group or sort in, as the UnifiedMemoryManager does. It may push out cached
// blocks until they fill only half, and has an equal share with the executor's other tasks. The rest of its rows spill.
func (c *Cluster) takeMemory(t *task) {
	b, on := &t.bill, t.executor
	need := footprint(b.gathered, rdd.Level{Objects: true})
	if need.bytes == 0 {
		return
	}
	// A Python worker's limit cannot be raised here, so default sizes must not reach it.
	wanted, room := whole(need.sure()), int64(pythonWorkerMemory)
	if !b.inPython {
		wanted = whole(c.charge(need, on, on.Cores).bytes)
		_, tasks := on.working()
		room = (on.UnifiedMemory - min(on.memory.used, on.UnifiedMemory/2)) / int64(tasks)
		b.granted = min(wanted, room)
		c.giveWay(t)
	}
	if wanted > room {
		spilled := b.gathered.times(1 - float64(room)/float64(wanted))
		t.Spilled, b.wanted, b.room = spilled.size(), wanted, room
		b.cost += 2 * spilled.serialised(onDisk)
	}
}

// giveWay evicts the blocks whose memory a task has been granted.
func (c *Cluster) giveWay(t *task) {
	on := t.executor
	working, _ := on.working()
	short := min(working+on.memory.used-on.UnifiedMemory, on.memory.used-on.UnifiedMemory/2)
	if victims, _ := on.victims(short, -1); len(victims) > 0 {
		t.bill.cost += c.evictionCost(victims)
		call := c.enter(t)
		c.evict(call, t, victims, vocab.Say("memory.forTask", vocab.Task(t.ID)))
		call.Return()
	}
}

func (t *task) tellSpill(call *trace.Frame) {
	if t.Spilled.Bytes == 0 {
		return
	}
	mark := "spill"
	if t.bill.inPython {
		mark = "spill.python"
	}
	call.Event(mark, vocab.Task(t.ID), vocab.Stage(t.Stage), vocab.Bytes(t.bill.wanted), vocab.Bytes(t.bill.room), vocab.Bytes(t.Spilled.Bytes))
}

// driverTakes adds a task's result to those of its set. If they are too large, it aborts the set, which kills the task.
func (c *Cluster) driverTakes(t *task, call *trace.Frame) bool {
	set, spec := t.info.Set, c.config.Spec
	if set.Writes != nil {
		return true
	}
	if _, again := set.Job.Returns.Results[t.Partition]; again {
		return true
	}
	before := c.results[set]
	all := before.plus(t.bill.returned)
	c.results[set] = all
	id, total, most := vocab.Task(t.ID), vocab.Bytes(whole(all.bytes)), float64(spec.MaxResultSize())
	var reason vocab.Message
	switch {
	case most > 0 && all.sure() > most:
		reason = vocab.Say("memory.resultTooLarge", total, vocab.Bytes(most))
		set.Job.Returns.Failure = &data.Failure{Message: reason}
		call.Event("result.tooLarge", id, vocab.Stage(t.Stage), total, vocab.Bytes(most))
	case driverOverhead*all.sure() > float64(spec.DriverMemory()):
		reason = vocab.Say("memory.driverFull", total, vocab.Bytes(spec.DriverMemory()))
		call.Event("result.driverFull", id, vocab.Stage(t.Stage), total, vocab.Bytes(spec.DriverMemory()))
	default:
		if most > 0 && before.bytes <= most && all.bytes > most {
			call.Event("result.spared", id, vocab.Stage(t.Stage), total, vocab.Bytes(most))
		}
		return true
	}
	c.config.Events.Post(scheduler.TaskSetFailed{Set: set, Reason: reason})
	return false
}
