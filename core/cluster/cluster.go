package cluster

import (
	"slices"
	"sort"
	"time"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// reviveInterval is spark.scheduler.revive.interval.
const reviveInterval = time.Second

// Config is what a Cluster needs. Its Spec must have no Problem.
type Config struct {
	// Watcher, if set, takes down the rows of each task.
	Watcher  *data.Watcher
	Spec     Spec
	Recorder *trace.Recorder
	// History receives the tasks, executors, blocks and clock.
	History *history.History
	Events  scheduler.EventLoop
}

// A Cluster is the DAGScheduler's TaskScheduler, BlockManagerMaster and Timer.
type Cluster struct {
	config        Config
	taskScheduler *placement.TaskSchedulerImpl
	racks         map[string]string // by host
	executors     []*executor
	blocks        map[vocab.Partition][]*block
	cachedRDDs    map[int]*rdd.RDD // each that has had a block, by id
	files         shuffleFiles
	rows          storedRows
	rddsNoted     int
	indeterminate []indeterminateShuffle // in order of first submission
	losers        []*task                // that are to be killed
	ledger

	now, lastRevive time.Duration
	agenda          []appointment // in order of time, then of addition
	// settled is set while nothing has happened since a round of offers that launched nothing.
	settled bool
}

type executor struct {
	*history.Executor
	slots    []*task // nil where a core is free
	slowness int     // 0 unless a fault has set it
	memory   memoryStore
}

func (e *executor) alive() bool { return e.Until == trace.Never }

func (e *executor) location() vocab.Location { return vocab.Location{Host: e.Host, Executor: e.ID} }

// An appointment is something that will happen, unless its task ends first.
type appointment struct {
	at     time.Duration
	task   *task // may be nil
	isWork bool  // it is the end of some work of the task, so a slow task comes to it later
	happen func()
	alarm  bool // it lasts for one call of AdvanceUntil
}

// New starts the executors. UseTracker must be called before a task runs.
func New(config Config) *Cluster {
	config.Spec.Hosts = config.Spec.AllHosts()
	c := &Cluster{config: config, racks: map[string]string{}, blocks: map[vocab.Partition][]*block{}, files: newShuffleFiles()}
	c.cachedRDDs, c.ledger = map[int]*rdd.RDD{}, newLedger()
	c.rows = storedRows{map[vocab.Partition]data.Partition{}, map[*scheduler.MapStatus]*rdd.Task{}}
	c.taskScheduler = placement.New(config.Spec.tune(placement.Config{
		ShuffleService: config.Spec.ShuffleService, Racks: c.racks, Mode: config.Spec.SchedulerMode, Pools: config.Spec.Pools,
		Speculation: config.Spec.speculation(), Backend: backend{c}, Events: config.Events, Recorder: config.Recorder,
	}))
	for _, host := range config.Spec.Hosts {
		c.racks[host.Name] = host.Rack
		for _, e := range host.Executors {
			c.register(host, e, 0)
			c.taskScheduler.ExecutorAdded(e.ID, host.Name, e.Cores)
		}
	}
	return c
}

// register starts an executor, which is there from a step on. The task scheduler has yet to hear of it.
func (c *Cluster) register(host Host, e Executor, step int) {
	record := &history.Executor{ID: e.ID, Host: host.Name, Rack: host.Rack, Cores: e.Cores, Period: trace.Since(step)}
	record.Memory, record.UnifiedMemory = c.config.Spec.ExecutorMemory(), unifiedMemory(c.config.Spec.ExecutorMemory())
	c.config.History.Executors = append(c.config.History.Executors, record)
	c.executors = append(c.executors, &executor{Executor: record, slots: make([]*task, e.Cores)})
}

// UseTracker tells tasks where to ask for the addresses of map outputs.
func (c *Cluster) UseTracker(tracker scheduler.MapOutputs) { c.files.tracker = tracker }

// SubmitTasks takes a task set. Its first tasks start at the next Advance.
func (c *Cluster) SubmitTasks(set *scheduler.TaskSet) {
	c.noteSources(set.RDD.Context())
	c.chooseFetchOrder(set)
	c.taskScheduler.SubmitTasks(set)
}

// NotifyPartitionCompletion says that an older attempt has computed a partition.
func (c *Cluster) NotifyPartitionCompletion(stage, partition int) {
	c.taskScheduler.NotifyPartitionCompletion(stage, partition)
}

// KillAllTaskAttempts stops the tasks of a stage at once.
func (c *Cluster) KillAllTaskAttempts(stage int) {
	for _, t := range c.runningTasks() {
		if t.Stage == stage {
			c.end(t, history.TaskKilled)
		}
	}
	c.taskScheduler.KillAllTaskAttempts(stage)
	if _, othersWait := c.taskScheduler.NextWaitEnds(); othersWait {
		backend{c}.ReviveOffers() // the cores that it freed
	}
}

// Schedule posts an event after a delay.
func (c *Cluster) Schedule(delay time.Duration, event scheduler.Event) {
	c.after(delay, nil, func() { c.config.Events.Post(event) })
}

// Advance moves the clock to the next thing that happens, and does that one thing.
// If nothing can ever happen again it says why, and ok is false.
func (c *Cluster) Advance() (stuck vocab.Message, ok bool) {
	c.planSpeculation()
	for len(c.agenda) > 0 && c.agenda[0].task != nil && c.agenda[0].task.ended() {
		c.agenda = c.agenda[1:]
	}
	revive, waiting := c.nextRevive()
	switch {
	case len(c.agenda) > 0 && (!waiting || c.agenda[0].at <= revive):
		next := c.agenda[0]
		c.agenda, c.settled = c.agenda[1:], false
		c.setClock(next.at)
		next.happen()
	case waiting:
		c.setClock(revive)
		launched := len(c.config.History.Tasks)
		c.taskScheduler.MakeOffers()
		c.lastRevive, c.settled = revive, launched == len(c.config.History.Tasks)
	case !slices.ContainsFunc(c.executors, (*executor).alive):
		return vocab.Say("cluster.stuck.noExecutor"), false
	default:
		return vocab.Say("cluster.stuck.nothingToLaunch"), false
	}
	return vocab.Message{}, true
}

// nextRevive returns the next tick of the revive timer that could change anything. Ticks with
// no free core, with no task to place, or in the middle of a wait are passed over.
func (c *Cluster) nextRevive() (at time.Duration, waiting bool) {
	waitEnds, waiting := c.taskScheduler.NextWaitEnds()
	at = max(c.now, c.lastRevive+reviveInterval)
	if c.settled {
		at = max(at, waitEnds)
	}
	return nextTick(at, reviveInterval), waiting
}

func (c *Cluster) setClock(now time.Duration) {
	if now != c.now {
		c.now = now
		c.config.History.Clock.Set(c.step(), now)
	}
}

// step returns the first step that shows a change made now.
func (c *Cluster) step() int { return c.config.Recorder.Now() }

// after makes an appointment. If there is a task, the delay is work for it, and takes longer if it is slow.
func (c *Cluster) after(delay time.Duration, t *task, happen func()) {
	if t != nil {
		delay = t.takeOn(delay, c.now)
	}
	c.schedule(appointment{at: min(c.now+delay, endOfTime), task: t, isWork: t != nil, happen: happen})
}

func (c *Cluster) schedule(next appointment) {
	i := sort.Search(len(c.agenda), func(i int) bool { return c.agenda[i].at > next.at })
	c.agenda = slices.Insert(c.agenda, i, next)
}

// executor returns the executor with that id, dead or alive, or nil.
func (c *Cluster) executor(id string) *executor {
	if i := slices.IndexFunc(c.executors, func(e *executor) bool { return e.ID == id }); i >= 0 {
		return c.executors[i]
	}
	return nil
}

// backend is the cluster as the task scheduler sees it.
type backend struct{ c *Cluster }

func (b backend) Now() time.Duration                  { return b.c.now }
func (b backend) LaunchTask(info *placement.TaskInfo) { b.c.launch(info) }
func (b backend) ReviveOffers()                       { b.c.after(0, nil, b.c.taskScheduler.MakeOffers) }
