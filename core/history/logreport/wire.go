package logreport

import (
	"encoding/binary"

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

func (w *wire) longs(fields ...*int64) {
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
		list(w, &s.Findings, func(f *Finding) {
			w.text((*string)(&f.Kind))
			w.note(&f.Note)
			w.ints(&f.More)
		})
		w.figures(s)
	})
}

func (w *wire) figures(s *Report) {
	s.Completed, s.Partial = w.flag(s.Completed), w.flag(s.Partial)
	list(w, &s.Causes, func(c *Cause) {
		w.ints(&c.Tasks, &c.First)
		list(w, &c.Stages, w.value)
		w.message(&c.Why)
	})
	list(w, &s.Metrics, func(m *Metrics) {
		m.Known = w.flag(m.Known)
		w.longs(&m.Input, &m.Output, &m.Spilled, (*int64)(&m.Garbage))
	})
	list(w, &s.Stages, func(stage *Stage) {
		w.ints(&stage.Tasks)
		stage.Partial, stage.EndLost = w.flag(stage.Partial), w.flag(stage.EndLost)
	})
	list(w, &s.Executors, func(x *Executor) {
		w.longs((*int64)(&x.Added), (*int64)(&x.Removed))
		w.message(&x.Why)
	})
}

func (w *wire) problem(p *Problem) {
	w.text(&p.File)
	w.ints(&p.Line)
	w.message(&p.Message)
}

func (w *wire) note(n *Note) {
	w.value(&n.About)
	n.Inferred, n.Partial = w.flag(n.Inferred), w.flag(n.Partial)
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
