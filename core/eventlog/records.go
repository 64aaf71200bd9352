package eventlog

import (
	"cmp"
	"math"
	"slices"
	"strings"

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
	queries   map[int]query

	// promised counts the tasks that submitted stages say they have, and others every other record.
	promised, others int
	// orphans counts the events whose job or stage never began.
	orphans int
}

// An entry is an event that the report tells.
type entry struct {
	kind event.Kind
	time int64
	// about is a *job, an *attempt, a *task, a rerun, an *executor, an *rdd or nil.
	about any
}

type query struct {
	description string
	subqueries  bool
}

type job struct {
	id int
	event.Properties
	stages     []*stage // ascending, so that its own is last
	start, end int64
	ended      bool
	failed     bool
	reason     string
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
	reruns []*task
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
	id, host      string
	cores         int
	warm, removed bool
	removedAt     int64
	reason        string
}

func newRecords() *records {
	return &records{
		jobs: map[int]*job{}, stages: map[int]*stage{}, rdds: map[int]*rdd{},
		tasks: map[int]*task{}, executors: map[string]*executor{}, queries: map[int]query{},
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
	case event.QueryStart:
		r.queries[e.ID] = query{oneLine(e.Name), e.Subqueries}
		r.others++
	case event.ExecutorAdded:
		r.executor(e.Executor, e.Host, e.Time).cores = e.Cores
	case event.ExecutorRemoved:
		if x := r.executors[e.Executor]; x != nil && !x.removed {
			x.removed, x.removedAt, x.reason = true, e.Time, headline(e.Reason)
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
		x = &executor{id: id, host: host}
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
		info.Name = r.ownSite(j, info.Name)
		s := r.stage(info)
		j.stages, s.jobs = append(j.stages, s), append(s.jobs, j)
		r.others += 1 + len(info.RDDs)
		for _, now := range info.RDDs {
			r.compare(j, now)
		}
	}
	r.note(e.Kind, e.Time, j)
}

// ownSite replaces a call site in one of Spark's thread pools, which says nothing, with that of the job's query.
func (r *records) ownSite(j *job, callSite string) string {
	own := r.queries[j.Query].description
	if method, _, isSite := strings.Cut(own, " at "); isSite && !strings.Contains(method, " ") &&
		(strings.Contains(callSite, "withThreadLocalCaptured") || strings.HasPrefix(callSite, "run at ThreadPoolExecutor")) {
		return own
	}
	return callSite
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
		r.orphans++
	} else if !j.ended {
		j.ended, j.end, j.failed, j.reason = true, max(e.Time, j.start), e.Failed, headline(e.Reason)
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
		r.orphans++
	case kind == event.StageSubmitted && (len(s.attempts) == 0 || info.Attempt > s.attempts[len(s.attempts)-1].number):
		a = &attempt{stage: s, number: info.Attempt, size: min(info.Tasks, math.MaxInt32), start: info.Submitted}
		s.attempts, r.promised = append(s.attempts, a), r.promised+a.size
		r.note(kind, a.start, a)
	case kind == event.StageCompleted && a != nil && !a.ended:
		a.start = cmp.Or(a.start, info.Submitted, info.Completed) // Spark 1 submits a stage with no time
		a.ended, a.end, a.failed, a.reason = true, max(info.Completed, a.start), info.Failed, headline(info.Failure)
		r.note(kind, a.end, a)
	}
}

func (r *records) changeTask(kind event.Kind, info *event.Task) {
	a, t := r.attempt(info.Stage, info.StageAttempt), r.tasks[info.ID]
	if a == nil || info.ID < 0 {
		r.orphans++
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
			end.Detail = headline(end.Detail)
			t.failure = new(end)
		}
		r.note(kind, t.end, t)
	}
}

func (t *task) succeeded() bool { return t.ended && t.failure == nil }

// final returns the stage that the job was submitted for, or nil for a job over no partitions.
func (j *job) final() *stage {
	if len(j.stages) == 0 {
		return nil
	}
	return j.stages[len(j.stages)-1]
}
