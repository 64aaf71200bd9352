package cluster

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// FaultKind is a way to break a run.
type FaultKind string

const (
	KillExecutor  FaultKind = "killExecutor"  // Executor
	KillHost      FaultKind = "killHost"      // Host
	LoseMapOutput FaultKind = "loseMapOutput" // Shuffle and Partition
	EvictBlock    FaultKind = "evictBlock"    // RDD and Partition, on Executor or else everywhere
	FailTask      FaultKind = "failTask"      // Stage and Partition, and Executor to choose a speculative copy
	CancelJob     FaultKind = "cancelJob"     // Job, if that is running, or else the oldest that is
	SlowTask      FaultKind = "slowTask"      // as FailTask, and Factor
	SlowExecutor  FaultKind = "slowExecutor"  // Executor and Factor
	AddExecutor   FaultKind = "addExecutor"   // Executor, Host and Cores
)

// Problem says that there is no such kind, if there is not.
func (k FaultKind) Problem() (problem vocab.Message, found bool) {
	kinds := []FaultKind{KillExecutor, KillHost, LoseMapOutput, EvictBlock, FailTask, CancelJob, SlowTask, SlowExecutor, AddExecutor}
	names := vocab.ListOf(kinds, func(kind FaultKind) vocab.Code { return vocab.Code(kind) })
	return vocab.Say("cluster.missing.kind", vocab.Code(k), names), !slices.Contains(kinds, k)
}

// A Fault breaks something just after the scheduler event in which its moment lies.
// Its kind says which of the other fields count.
type Fault struct {
	Kind      FaultKind    `json:"kind"`
	At        trace.Moment `json:"at"`
	Executor  string       `json:"executor,omitempty"`
	Host      string       `json:"host,omitempty"`
	Shuffle   int          `json:"shuffle,omitempty"`
	RDD       int          `json:"rdd,omitempty"`
	Stage     int          `json:"stage,omitempty"`
	Partition int          `json:"partition,omitempty"`
	Job       int          `json:"job,omitempty"`
	// Factor is how many times longer work takes, 10 if it is left out. Cores is 1 if it is left out.
	Factor int `json:"factor,omitempty"`
	Cores  int `json:"cores,omitempty"`
}

func (f Fault) factor() int { return cmp.Or(f.Factor, defaultSlowness) }

// Describe names what the fault does, such as "kill exec-2".
func (f Fault) Describe() vocab.Message {
	switch f.Kind {
	case KillExecutor:
		return vocab.Say("cluster.fault.kill", vocab.Text(f.Executor))
	case KillHost:
		return vocab.Say("cluster.fault.kill", vocab.Text(f.Host))
	case LoseMapOutput:
		return vocab.Say("cluster.fault.loseMapOutput", vocab.Shuffle(f.Shuffle), vocab.Number(f.Partition))
	case EvictBlock:
		return vocab.Say("cluster.fault.evictBlock", vocab.Partition{RDD: f.RDD, Index: f.Partition})
	case FailTask:
		return vocab.Say("cluster.fault.failTask", vocab.Stage(f.Stage), vocab.Number(f.Partition))
	case CancelJob:
		return vocab.Say("cluster.fault.cancelJob")
	case SlowTask:
		return vocab.Say("cluster.fault.slowTask", vocab.Stage(f.Stage), vocab.Number(f.Partition), vocab.Number(f.factor()))
	case SlowExecutor:
		if f.Factor == 1 {
			return vocab.Say("cluster.fault.fullSpeed", vocab.Text(f.Executor))
		}
		return vocab.Say("cluster.fault.slowExecutor", vocab.Text(f.Executor), vocab.Number(f.factor()))
	case AddExecutor:
		return vocab.Say("cluster.fault.addExecutor", vocab.Text(f.Executor), vocab.Text(f.Host))
	}
	return vocab.Say("cluster.fault.unknown", vocab.Code(f.Kind))
}

var injectFaultListing = trace.NewListing("injectFault()", `
executor     | kill an executor
host         | kill a host and its executors
output       | delete a map output
block        | evict a cached block
task         | make a running task throw
cancel       | cancel the job
slowTask     | slow a running task down
slowExecutor | slow an executor down
join         | start another executor`)

// Break applies a fault now, between two scheduler events. The job is the running one, or -1.
// If the fault's target is not there it changes nothing and says why.
func (c *Cluster) Break(fault Fault, job int) (problem vocab.Message, ok bool) {
	if factor := fault.factor(); factor < 1 || factor > maxSlowness {
		return vocab.Say("cluster.badFactor", vocab.Number(factor), vocab.Number(maxSlowness)), false
	}
	call := c.config.Recorder.Call(injectFaultListing)
	defer call.Return()
	call.Thread = "cluster"
	if c.config.Spec.Local && (fault.Kind == KillExecutor || fault.Kind == KillHost) {
		return vocab.Say("settings.localExecutor"), false
	}
	c.files.recheck()
	c.settled = false
	switch fault.Kind {
	case KillExecutor:
		problem, ok = vocab.Say("cluster.missing.executor", vocab.Text(fault.Executor)), c.killExecutor(call, fault.Executor)
	case KillHost:
		problem, ok = vocab.Say("cluster.missing.host", vocab.Text(fault.Host)), c.killHost(call, fault.Host)
	case LoseMapOutput:
		problem, ok = vocab.Say("cluster.missing.output", vocab.Shuffle(fault.Shuffle), vocab.Number(fault.Partition)), c.loseMapOutput(call, fault)
	case EvictBlock:
		problem, ok = vocab.Say("cluster.missing.block", vocab.Partition{RDD: fault.RDD, Index: fault.Partition}), c.evictBlock(call, fault)
	case FailTask:
		problem, ok = vocab.Say("cluster.missing.task", vocab.Stage(fault.Stage), vocab.Number(fault.Partition)), c.failTask(call, fault)
	case CancelJob:
		problem, ok = vocab.Say("cluster.missing.job"), c.cancelJob(call, job)
	case SlowTask:
		problem, ok = vocab.Say("cluster.missing.task", vocab.Stage(fault.Stage), vocab.Number(fault.Partition)), c.slowTask(call, fault)
	case SlowExecutor:
		problem, ok = vocab.Say("cluster.missing.executor", vocab.Text(fault.Executor)), c.slowExecutor(call, fault)
	case AddExecutor:
		problem, ok = c.addExecutor(call, fault)
	default:
		problem, _ = fault.Kind.Problem()
	}
	if ok {
		return vocab.Message{}, true
	}
	return problem, false
}

func (c *Cluster) killExecutor(call *trace.Frame, id string) bool {
	e := c.executor(id)
	if e == nil || !e.alive() {
		return false
	}
	c.stop(e)
	if c.config.Spec.ShuffleService {
		call.Event("executor.served", vocab.Executor(id), vocab.Text(e.Host))
	} else {
		call.Event("executor", vocab.Executor(id))
	}
	c.taskScheduler.ExecutorLost(scheduler.ExecutorLost{Executor: e.location()}, true)
	return true
}

// killHost does not count against the tasks that ran there: Spark blames them only if the worker lives.
func (c *Cluster) killHost(call *trace.Frame, host string) bool {
	if _, exists := c.racks[host]; !exists || c.files.deadHosts[host] {
		return false
	}
	c.files.deadHosts[host] = true
	victims := slices.DeleteFunc(slices.Clone(c.executors), func(e *executor) bool { return e.Host != host || !e.alive() })
	for _, e := range victims {
		c.stop(e)
	}
	call.Event("host", vocab.Text(host))
	for _, e := range victims {
		c.taskScheduler.ExecutorLost(scheduler.ExecutorLost{Executor: e.location(), WorkerLost: true}, false)
	}
	return true
}

// stop ends an executor's process, with its tasks and its memory.
func (c *Cluster) stop(e *executor) {
	e.Until = c.step()
	for _, t := range e.slots {
		if t != nil {
			c.end(t, history.TaskLost)
			t.Failure = vocab.Say("executorLost.running", vocab.Task(t.ID), vocab.Stage(t.Stage), vocab.Executor(e.ID))
		}
	}
	c.RemoveExecutor(e.ID)
	for _, b := range c.config.History.Broadcasts {
		c.dropCopies(b, e)
	}
}

func (c *Cluster) loseMapOutput(call *trace.Frame, fault Fault) bool {
	statuses := c.files.tracker.MapStatuses(fault.Shuffle)
	if fault.Partition < 0 || fault.Partition >= len(statuses) {
		return false
	}
	status := statuses[fault.Partition]
	if status == nil || !c.canServe(status) {
		return false
	}
	c.files.deleted[status] = true
	call.Event("output", vocab.Shuffle(fault.Shuffle), vocab.Number(fault.Partition), status.Location)
	return true
}

func (c *Cluster) evictBlock(call *trace.Frame, fault Fault) bool {
	id := vocab.Partition{RDD: fault.RDD, Index: fault.Partition}
	evicted := c.dropBlocks(history.BlockDropped, func(b *history.Block) bool {
		return b.Partition == id && (fault.Executor == "" || b.Executor == fault.Executor)
	})
	switch left := c.Locations(id); {
	case evicted == 0:
		return false
	case len(left) > 0:
		call.Event("block.copy", id, vocab.Executor(fault.Executor), left[0])
	case inLocalCheckpoint(rdd.Block{RDD: c.cachedRDDs[id.RDD]}):
		call.Event("block.localCheckpoint", id)
	case c.cachedRDDs[id.RDD].Checkpoint != nil:
		call.Event("block.checkpoint", id)
	default:
		call.Event("block", id)
	}
	return true
}

// aimedAt returns the running task that a fault names, or nil.
func (c *Cluster) aimedAt(fault Fault) (target *task) {
	for _, t := range c.runningTasks() {
		named := t.Stage == fault.Stage && t.Partition == fault.Partition && (fault.Executor == "" || t.Executor == fault.Executor)
		if named && (target == nil || target.Speculative && !t.Speculative) {
			target = t
		}
	}
	return target
}

func (c *Cluster) failTask(call *trace.Frame, fault Fault) bool {
	t := c.aimedAt(fault)
	if t == nil {
		return false
	}
	call.Event("task", vocab.Task(t.ID), vocab.Stage(t.Stage))
	c.fail(t, scheduler.TaskFailed{}, "throw", vocab.Executor(t.Executor))
	return true
}

func (c *Cluster) cancelJob(call *trace.Frame, job int) bool {
	if job < 0 {
		return false
	}
	c.config.Events.Post(scheduler.JobCancelled{Job: job})
	call.Event("cancel", vocab.Job(job))
	return true
}
