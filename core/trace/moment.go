package trace

import "github.com/stagewalk/stagewalk/core/vocab"

// A Moment names a step by what it means, so that it outlives edits that renumber the steps.
// An empty Line or Subject matches any.
type Moment struct {
	Function string `json:"function"`
	// Line is a line's name, or a whole mark such as "pop.again".
	Line string `json:"line,omitempty"`
	// Subject is the step's first argument, as SubjectOf writes it.
	Subject string `json:"subject,omitempty"`
	// Occurrence counts the earlier steps that match too.
	Occurrence int `json:"occurrence,omitempty"`
}

// A watch counts the steps that match a moment, and fires on the one that it names.
type watch struct {
	moment  Moment
	subject vocab.Value
	seen    int
	fire    func()
}

func newWatch(moment Moment, fire func()) *watch {
	return &watch{moment: moment, subject: vocab.ParseSubject(moment.Subject), fire: fire}
}

func (m *Moment) isAt(function, mark string) bool {
	return m.Function == function && (m.Line == "" || m.Line == mark || m.Line == lineOf(mark))
}

func subjectIn(args []vocab.Value) vocab.Value {
	if len(args) == 0 {
		return nil
	}
	return args[0]
}

// see is given the subject of each step that is at the moment's line.
func (w *watch) see(subject vocab.Value) {
	m := &w.moment
	if m.Subject != "" && (subject == nil || subject != w.subject) {
		return
	}
	if w.seen == m.Occurrence {
		w.fire()
	}
	w.seen++
}

// Watch calls fire once, at the step that moment names, whether or not steps are kept.
// During the call Now is that step's number.
func (r *Recorder) Watch(moment Moment, fire func()) {
	r.watches = append(r.watches, newWatch(moment, fire))
}

// Find returns the step that moment names, counting from step from. It reads the trace in order.
func (t *Trace) Find(moment Moment, from int) (step int, found bool) {
	w := newWatch(moment, func() { found = true })
	for step := range t.store.where(from, moment.isAt) {
		if w.see(t.store.subject(step)); found {
			return step, true
		}
	}
	return 0, false
}

// MomentOf names step i. It reads the trace up to there.
func (t *Trace) MomentOf(i int) Moment {
	step := t.Step(i)
	moment := Moment{Function: step.Frame.Listing.Name, Line: step.Line(), Subject: vocab.SubjectOf(subjectIn(step.Args))}
	w := newWatch(moment, func() {})
	for earlier := range t.store.where(0, moment.isAt) {
		if earlier >= i {
			break
		}
		w.see(t.store.subject(earlier))
	}
	moment.Occurrence = w.seen
	return moment
}
