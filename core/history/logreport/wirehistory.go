package logreport

import (
	"time"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// history carries the fields that a log can fill.
func (w *wire) history(h *history.History) {
	h.Recorded = true
	records(w, &h.RDDs, w.rdd)
	records(w, &h.Jobs, w.job)
	records(w, &h.Stages, w.stage)
	records(w, &h.Tasks, w.task)
	records(w, &h.Queries, w.query)
	records(w, &h.Executors, func(e *history.Executor) {
		w.strings(&e.ID, &e.Host)
		w.ints(&e.Cores, &e.From, &e.Until)
	})
	list(w, &h.Clock, func(c *trace.Change[time.Duration]) {
		w.ints(&c.Step)
		number(w, &c.Value)
	})
}

func (w *wire) rdd(r *history.RDD) {
	w.ints(&r.ID, &r.Partitions, &r.Created)
	w.strings(&r.Class, &r.Name, &r.Call.Operator, &r.Call.Label)
	r.Source = w.flag(r.Source)
	list(w, &r.Deps, func(d *history.Dependency) {
		w.text((*string)(&d.Kind))
		w.ints(&d.Parent, &d.Shuffle)
	})
	timeline(w, &r.Persisted, func(is *bool) { *is = w.flag(*is) })
	timeline(w, &r.Checkpoint, func(id *int) { w.ints(id) })
}

func (w *wire) job(j *history.Job) {
	w.ints(&j.ID, &j.RDD, &j.Partitions)
	w.strings(&j.Call.Operator, &j.Call.Label)
	w.ids(&j.Stages)
	timeline(w, &j.Status, func(s *history.JobStatus) { w.text((*string)(s)) })
	w.life(&j.Period, &j.Start, &j.End, &j.Failure)
}

func (w *wire) stage(s *history.Stage) {
	w.ints(&s.ID, &s.Shuffle, &s.RDD, &s.Job, &s.Created, &s.Removed)
	w.text(&s.Label)
	s.Result = w.flag(s.Result)
	w.ids(&s.RDDs)
	w.ids(&s.Parents)
	timeline(w, &s.State, func(s *history.StageState) { w.text((*string)(s)) })
	records(w, &s.Attempts, func(a *history.Attempt) {
		w.ints(&a.Number)
		w.ids(&a.Partitions)
		w.life(&a.Period, &a.Start, &a.End, &a.Failure)
	})
}

func (w *wire) task(t *history.Task) {
	w.ints(&t.ID, &t.Stage, &t.StageAttempt, &t.Index, &t.Partition, &t.Attempt, &t.Slot)
	w.strings(&t.Executor, &t.Locality, (*string)(&t.Outcome))
	t.Speculative = w.flag(t.Speculative)
	number(w, &t.ShuffleRead)
	number(w, &t.ShuffleWrite)
	number(w, &t.FetchedRemote.Bytes)
	w.life(&t.Period, &t.Start, &t.End, &t.Failure)
}

func (w *wire) life(period *trace.Period, start, end *time.Duration, failure *vocab.Message) {
	w.ints(&period.From, &period.Until)
	number(w, start)
	number(w, end)
	w.message(failure)
}

func (w *wire) query(q *history.Query) {
	w.ints(&q.ID, &q.From, &q.Until)
	w.strings(&q.Action, &q.Label)
	w.ids(&q.Jobs)
	q.Adaptive = w.flag(q.Adaptive)
	records(w, &q.Plans, func(p *history.Plan) {
		w.text((*string)(&p.Phase))
		w.ints(&p.Step)
		w.message(&p.Why)
		optional(w, &p.Root, w.operator)
	})
}

func (w *wire) operator(op *history.Operator) {
	w.strings(&op.Name, &op.Detail, &op.Format, &op.Path, &op.Mode, &op.Partitioning, &op.Type, &op.Build)
	w.ints(&op.Partitions)
	w.longs(&op.Estimate)
	list(w, &op.Reasons, w.message)
	optional(w, &op.Work, func(work *history.Work) {
		w.ints(&work.RDD, &work.Shuffle, &work.Step)
		w.longs(&work.Rows, &work.Bytes, &work.Spilled, (*int64)(&work.Took))
	})
	records(w, &op.Inputs, w.operator)
	records(w, &op.Subqueries, w.operator)
}
