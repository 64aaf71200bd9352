package eventlog

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
)

// records is all that is kept of a log. Times are Unix milliseconds, as Spark wrote them.
type records struct {
	origin    int64 // when the application began
	entries   []entry
	jobs      map[int]*job
	stages    map[int]*stage
	rdds      map[int]*rdd
	tasks     map[int]*task
	executors map[string]*executor
	queries   map[int]*query
	// taskCPUs is how many cores a task takes, by resource profile.
	taskCPUs map[int]int
	metrics  map[int]*metric

	// promised counts the tasks that submitted stages say they have, and others every other record.
	promised, others int
	// active and submitted count the attempts that are running, and all so far.
	active, submitted int
	gaps              gaps
	// incomplete is set if events are known to be missing, other than after the log's end.
	incomplete bool
}

// An entry is an event that the report tells.
type entry struct {
	kind event.Kind
	time int64
	// about is a *job, an *attempt, a *task, a rerun, an *executor, an *rdd, a *query, a *version or nil.
	about any
}

type job struct {
	id int
	event.Properties
	stages     []*stage // ascending, so that its own is last
	start, end int64
	ended      bool
	failed     bool
	reason     string
	// endLost is set if it must have ended, and untimed if its times are those of its stages.
	endLost, untimed bool
	place            int // of its last entry
	// persisted has the RDDs that were marked for caching as it began, and checkpoints those newly cut off.
	persisted   []*rdd
	checkpoints [][2]*rdd
}

type stage struct {
	id, tasks     int
	name          string
	last          *rdd // nil if the log lists no RDD for it
	rdds          []*rdd
	parents       []*stage
	jobs          []*job
	attempts      []*attempt
	writesShuffle bool // as the end of one of its tasks shows
}

type rdd struct {
	event.RDD
	// home is the first stage that listed it.
	home *stage
}

type attempt struct {
	stage         *stage
	number, size  int
	start, end    int64
	ended, failed bool
	reason        string
	tasks         []*task
	// reruns has the finished tasks whose output was lost while it ran.
	reruns   []*task
	cpus     int  // for each task
	measured bool // it added to SQL metrics
	// ordinal is its place among all attempts, and alone says that no other ran beside it.
	ordinal int
	alone   bool
	// missing counts the ends of its tasks that the log lacks, and the flags say which of its own events it lacks.
	missing            int
	startLost, endLost bool
	place              int // of its last entry
}

type task struct {
	id, index, partition, number int
	attempt                      *attempt
	executor                     *executor
	locality                     string
	start, end                   int64
	ended, speculative           bool
	cold                         bool       // its executor had yet to finish a task
	failure                      *event.End // nil unless it ended without success
	metrics                      event.Metrics
}

// A rerun is Spark's second end for a finished task, once its output is lost.
type rerun struct{ *task }

type executor struct {
	id, host           string
	cores              int
	warm, removed      bool
	addedAt, removedAt int64
	reason             string
}

func newRecords() *records {
	return &records{
		jobs: map[int]*job{}, stages: map[int]*stage{}, rdds: map[int]*rdd{},
		tasks: map[int]*task{}, executors: map[string]*executor{}, queries: map[int]*query{},
		taskCPUs: map[int]int{}, metrics: map[int]*metric{},
	}
}

func (r *records) note(kind event.Kind, time int64, about any) {
	if r.origin == 0 {
		r.origin = time
	}
	if _, isTask := about.(*task); !isTask {
		r.others++
	}
	r.entries = append(r.entries, entry{kind, time, about})
}

func (r *records) add(e *event.Event) {
	switch e.Kind {
	case event.ApplicationStart:
		r.origin = e.Time
	case event.ApplicationEnd:
		r.note(e.Kind, e.Time, nil)
	case event.Environment, event.ProfileAdded:
		r.taskCPUs[e.ID] = cmp.Or(max(0, e.TaskCPUs), r.taskCPUs[e.ID])
	case event.QueryStart, event.QueryUpdate, event.QueryEnd, event.DriverUpdates:
		r.changeQuery(e)
	case event.ExecutorAdded:
		r.executor(e.Executor, e.Host, e.Time).cores = e.Cores
	case event.ExecutorRemoved:
		if x := r.executors[e.Executor]; x != nil && !x.removed {
			x.removed, x.removedAt, x.reason = true, e.Time, e.Reason
			r.note(e.Kind, e.Time, x)
		}
	case event.Unpersist:
		if known := r.rdds[e.ID]; known != nil {
			r.note(e.Kind, 0, known)
		}
	case event.JobStart:
		r.startJob(e)
	case event.JobEnd:
		r.endJob(e)
	case event.StageSubmitted, event.StageCompleted:
		for _, info := range e.Stages {
			r.changeStage(e.Kind, info)
		}
	case event.TaskStart, event.TaskEnd:
		r.changeTask(e.Kind, &e.Task)
	}
}

// executor finds an executor. One that was never announced joins with its first task.
func (r *records) executor(id, host string, time int64) *executor {
	x := r.executors[id]
	if x == nil {
		x = &executor{id: id, host: host, addedAt: time}
		r.executors[id] = x
		r.note(event.ExecutorAdded, time, x)
	}
	return x
}

func (r *records) startJob(e *event.Event) {
	if r.jobs[e.ID] != nil {
		return
	}
	j := &job{id: e.ID, Properties: e.Properties, start: e.Time}
	r.jobs[j.id] = j
	slices.SortFunc(e.Stages, func(a, b event.Stage) int { return cmp.Compare(a.ID, b.ID) })
	for _, info := range slices.CompactFunc(e.Stages, func(a, b event.Stage) bool { return a.ID == b.ID }) {
		s := r.stage(info)
		j.stages, s.jobs = append(j.stages, s), append(s.jobs, j)
		r.others += 1 + len(info.RDDs)
		for _, now := range info.RDDs {
			r.compare(j, now)
		}
	}
	r.note(e.Kind, e.Time, j)
}

// stage finds a stage, or records it with its RDDs. Spark numbers parents first, and any other is dropped.
func (r *records) stage(info event.Stage) *stage {
	if s := r.stages[info.ID]; s != nil {
		return s
	}
	s := &stage{id: info.ID, tasks: info.Tasks, name: info.Name}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(info.Parents))) {
		if parent := r.stages[id]; parent != nil && id < s.id {
			s.parents = append(s.parents, parent)
		}
	}
	for _, described := range info.RDDs {
		if r.rdds[described.ID] == nil {
			r.rdds[described.ID] = &rdd{described, s}
		}
		s.rdds = append(s.rdds, r.rdds[described.ID])
	}
	if len(s.rdds) > 0 {
		s.last = s.rdds[0]
	}
	slices.SortFunc(s.rdds, func(a, b *rdd) int { return cmp.Compare(a.ID, b.ID) })
	s.rdds, r.stages[s.id] = slices.Compact(s.rdds), s
	return s
}

// compare notes how an RDD stands as a job begins. Only a checkpoint ever changes its parents.
func (r *records) compare(j *job, now event.RDD) {
	first := r.rdds[now.ID]
	if first == nil {
		return
	}
	if now.Persisted {
		j.persisted = append(j.persisted, first)
	}
	if len(now.Parents) == 1 && !slices.Equal(now.Parents, first.Parents) {
		if saved := r.rdds[now.Parents[0]]; saved != nil && saved != first && len(saved.Parents) == 0 {
			j.checkpoints = append(j.checkpoints, [2]*rdd{first, saved})
		}
	}
}

func (r *records) endJob(e *event.Event) {
	if j := r.jobs[e.ID]; j == nil {
		r.gaps.orphans++
	} else if !j.ended {
		j.ended, j.end, j.failed, j.reason = true, pick(e.Time > 0, max(e.Time, j.start), 0), e.Failed, e.Reason
		r.note(e.Kind, e.Time, j)
	}
}

func (r *records) attempt(stage, number int) *attempt {
	if s := r.stages[stage]; s != nil {
		if i, found := slices.BinarySearchFunc(s.attempts, number, func(a *attempt, n int) int { return cmp.Compare(a.number, n) }); found {
			return s.attempts[i]
		}
	}
	return nil
}

func (r *records) changeStage(kind event.Kind, info event.Stage) {
	s, a := r.stages[info.ID], r.attempt(info.ID, info.Attempt)
	switch {
	case s == nil:
		r.gaps.orphans++
	case kind == event.StageSubmitted:
		r.submit(s, info)
	case a == nil && info.Submitted != 0:
		if a = r.submitUnannounced(s, info); a != nil {
			r.complete(a, info)
		}
	case a != nil && !a.ended:
		r.complete(a, info)
	}
}

// submit returns nil unless the attempt is later than all that the stage has had.
func (r *records) submit(s *stage, info event.Stage) *attempt {
	if info.Attempt < 0 || len(s.attempts) > 0 && info.Attempt <= s.attempts[len(s.attempts)-1].number {
		return nil
	}
	r.active, r.submitted = r.active+1, r.submitted+1
	a := &attempt{
		stage: s, number: info.Attempt, size: min(info.Tasks, math.MaxInt32), start: info.Submitted,
		cpus: cmp.Or(r.taskCPUs[info.Profile], r.taskCPUs[0], 1), ordinal: r.submitted, alone: r.active == 1,
	}
	s.attempts, r.promised = append(s.attempts, a), r.promised+a.size
	r.note(event.StageSubmitted, a.start, a)
	return a
}

// submitUnannounced begins an attempt that shows itself only by its tasks or its end. Otherwise it would pass for skipped.
func (r *records) submitUnannounced(s *stage, info event.Stage) *attempt {
	a := r.submit(s, info)
	if a != nil {
		a.startLost = true
		r.gaps.stageStarts++
	}
	return a
}

func (r *records) complete(a *attempt, info event.Stage) {
	if a.startLost {
		size := min(info.Tasks, math.MaxInt32)
		a.start, a.size, r.promised = info.Submitted, size, r.promised+size-a.size
	}
	a.start = cmp.Or(a.start, info.Submitted, info.Completed) // Spark 1 submits a stage with no time
	a.ended, a.end, a.failed, a.reason = true, max(info.Completed, a.start), info.Failed, info.Failure
	a.alone, r.active = a.alone && a.ordinal == r.submitted, r.active-1
	r.addTotals(a, info.Totals)
	r.note(event.StageCompleted, a.end, a)
}

func (r *records) changeTask(kind event.Kind, info *event.Task) {
	a, t := r.attempt(info.Stage, info.StageAttempt), r.tasks[info.ID]
	if s := r.stages[info.Stage]; a == nil && s != nil && info.ID >= 0 {
		a = r.submitUnannounced(s, event.Stage{Attempt: info.StageAttempt, Tasks: pick(info.StageAttempt == 0, s.tasks, 0), Submitted: info.Launched})
	}
	if a == nil || info.ID < 0 {
		r.gaps.orphans++
		return
	}
	if t == nil {
		t = &task{id: info.ID, index: info.Index, partition: info.Partition, number: info.Attempt, attempt: a, locality: info.Locality, start: info.Launched, speculative: info.Speculative}
		t.executor, a.start = r.executor(info.Executor, info.Host, t.start), cmp.Or(a.start, t.start)
		t.cold = !t.executor.warm
		r.tasks[t.id], a.tasks = t, append(a.tasks, t)
		r.note(event.TaskStart, t.start, t)
	}
	switch {
	case kind == event.TaskStart:
	case info.End.Reason == "Resubmitted":
		a.reruns = append(a.reruns, t)
		r.note(kind, 0, rerun{t})
	case !t.ended:
		t.ended, t.end, t.metrics, t.executor.warm = true, max(info.Finished, t.start), info.Metrics, true
		a.stage.writesShuffle = a.stage.writesShuffle || info.WritesShuffle
		if end := info.End; end.Reason != "Success" {
			t.failure = new(end)
		}
		r.note(kind, t.end, t)
	}
}

func (t *task) succeeded() bool { return t.ended && t.failure == nil }

func (t *task) killed() bool {
	return t.failure != nil && (t.failure.Reason == "TaskKilled" || t.failure.Reason == "TaskCommitDenied")
}

// took is 0 until it has ended.
func (a *attempt) took() int64 { return max(0, a.end-a.start) }

// final returns the stage that the job was submitted for, or nil for a job over no partitions.
func (j *job) final() *stage {
	if len(j.stages) == 0 {
		return nil
	}
	return j.stages[len(j.stages)-1]
}
