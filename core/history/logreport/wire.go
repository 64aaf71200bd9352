package logreport

import (
	"encoding/binary"
	"time"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Encode packs a report, or the problem that prevented one. The bytes are only ever passed
// between two programs of one build, so they have no version and Decode trusts them.
func Encode(s *Report, problem *Problem) []byte {
	w := wire{numbers: map[string]int{}, breathe: func() {}}
	w.outcome(&s, &problem)
	return w.data
}

// Decode is the inverse of Encode. It calls breathe every millisecond or so of work.
func Decode(data []byte, breathe func()) (s *Report, problem *Problem) {
	w := wire{data: data, reading: true, breathe: breathe}
	w.outcome(&s, &problem)
	return s, problem
}

// A wire either writes or reads each field that it is shown, so that the two cannot disagree.
type wire struct {
	data    []byte
	reading bool
	// A text is spelled out once, and is a number after that.
	numbers map[string]int
	texts   []string
	kinds   []valueKind
	breathe func()
}

const itemsPerBreath = 512

func number[T ~int | ~int64](w *wire, n *T) {
	if !w.reading {
		w.data = binary.AppendVarint(w.data, int64(*n))
		return
	}
	value, size := binary.Varint(w.data)
	*n, w.data = T(value), w.data[size:]
}

// carry writes n and returns it, or returns what was written.
func (w *wire) carry(n int) int {
	number(w, &n)
	return n
}

func (w *wire) ints(fields ...*int) {
	for _, field := range fields {
		number(w, field)
	}
}

func (w *wire) flag(is bool) bool {
	if is {
		return w.carry(1) == 1
	}
	return w.carry(0) == 1
}

// text carries a known text as its number from 1, and a new one as its length negated.
func (w *wire) text(s *string) {
	if w.reading {
		n := w.carry(0)
		if n <= 0 {
			w.texts, w.data = append(w.texts, string(w.data[:-n])), w.data[-n:]
			n = len(w.texts)
		}
		*s = w.texts[n-1]
	} else if n, known := w.numbers[*s]; known {
		w.carry(n)
	} else {
		w.carry(-len(*s))
		w.data, w.numbers[*s] = append(w.data, *s...), len(w.numbers)+1
	}
}

func (w *wire) strings(fields ...*string) {
	for _, field := range fields {
		w.text(field)
	}
}

func list[S ~[]T, T any](w *wire, items *S, item func(*T)) {
	if n := w.carry(len(*items)); w.reading && n > 0 {
		*items = make(S, n)
	}
	for i := range *items {
		if item(&(*items)[i]); i%itemsPerBreath == itemsPerBreath-1 {
			w.breathe()
		}
	}
}

func records[T any](w *wire, items *[]*T, item func(*T)) {
	list(w, items, func(record **T) { optional(w, record, item) })
}

func optional[T any](w *wire, record **T, item func(*T)) {
	if !w.flag(*record != nil) {
		return
	}
	if w.reading {
		*record = new(T)
	}
	item(*record)
}

func timeline[T any](w *wire, changes *trace.Timeline[T], value func(*T)) {
	list(w, changes, func(c *trace.Change[T]) {
		number(w, &c.Step)
		value(&c.Value)
	})
}

func (w *wire) ids(ids *[]int) { list(w, ids, func(id *int) { number(w, id) }) }

func (w *wire) outcome(s **Report, problem **Problem) {
	optional(w, problem, w.problem)
	optional(w, s, func(s *Report) {
		w.strings(&s.Name, &s.ID, &s.SparkVersion)
		optional(w, &s.History, w.history)
		w.trace(&s.Trace)
		list(w, &s.Notes, w.note)
		list(w, &s.Warnings, w.problem)
		list(w, &s.Groups, func(g *Group) {
			w.ints(&g.Query)
			w.text(&g.Description)
			w.ids(&g.Jobs)
			list(w, &g.Notes, w.note)
		})
	})
}

func (w *wire) problem(p *Problem) {
	w.text(&p.File)
	w.ints(&p.Line)
	w.message(&p.Message)
}

func (w *wire) note(n *Note) {
	w.value(&n.About)
	n.Inferred = w.flag(n.Inferred)
	w.message(&n.Message)
}

func (w *wire) trace(t **trace.Trace) {
	if w.reading {
		narrator := NewNarrator()
		for i := range w.carry(0) {
			var message vocab.Message
			w.message(&message)
			if narrator.Tell(message, w.flag(false)); i%itemsPerBreath == 0 {
				w.breathe()
			}
		}
		*t = narrator.Trace()
	} else {
		for i := range w.carry((*t).Len()) {
			message := (*t).Step(i).Message()
			w.message(&message)
			w.flag(!(*t).Shows(i, trace.Events))
		}
	}
	timeline(w, &(*t).Chapters, func(c *trace.Chapter) {
		w.text(&c.Key)
		w.ints(&c.Job)
	})
}

// history carries the fields that a log can fill.
func (w *wire) history(h *history.History) {
	h.Recorded = true
	records(w, &h.RDDs, w.rdd)
	records(w, &h.Jobs, w.job)
	records(w, &h.Stages, w.stage)
	records(w, &h.Tasks, w.task)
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
