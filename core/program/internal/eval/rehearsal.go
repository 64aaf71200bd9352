package eval

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A rehearsal is a trial run of some code. It ends as soon as the code touches Spark,
// and whatever it changed is undone.
type rehearsal struct {
	began   int
	changes []*change
	changed map[any]bool
	printed []Printed
}

// touched is the signal that ends a rehearsal at its first use of Spark.
type touched struct{}

// touch must be called before anything that bears on which RDDs and jobs exist.
func (m *machine) touch() {
	m.needInTask(vocab.Span{}, nil)
	if m.rehearsal != nil {
		panic(touched{})
	}
	m.touches++
	m.stateDoubts()
}

func (m *machine) Touch() { m.touch() }

// A change holds the other state of a variable or collection: the old one while the
// rehearsal runs, and the new one once it has been undone.
type change struct {
	subject any // a *variable, *value.Seq or *value.Map
	other   Value
}

func (c *change) swap() {
	switch subject := c.subject.(type) {
	case *variable:
		subject.value, c.other = c.other, subject.value
	case *value.Seq:
		other := c.other.(*value.Seq)
		*subject, *other = *other, *subject
	case *value.Map:
		other := c.other.(*value.Map)
		*subject, *other = *other, *subject
	}
}

func (m *machine) Changing(collection Value) {
	switch collection.(type) {
	case *value.Seq, *value.Map:
		m.record(collection)
	}
}

// record must be called before a variable or collection changes.
func (m *machine) record(subject any) {
	if len(m.doubts) > 0 {
		m.written = append(m.written, subject)
	}
	r := m.rehearsal
	if r == nil || r.changed[subject] || born(subject) > r.began {
		return
	}
	saved := &change{subject: subject}
	switch subject := subject.(type) {
	case *variable:
		saved.other = subject.value
	case *value.Seq:
		m.Spend(len(subject.Items) / 16)
		old := *subject // keeps the items that a running loop may be reading
		saved.other, subject.Items, subject.Members = &old, slices.Clone(subject.Items), nil
	case *value.Map:
		m.Spend(len(subject.Keys) / 4)
		saved.other = subject.Clone()
	}
	if r.changed == nil {
		r.changed = map[any]bool{}
	}
	r.changed[subject] = true
	r.changes = append(r.changes, saved)
}

func born(subject any) int {
	switch subject := subject.(type) {
	case *value.Seq:
		return subject.Born
	case *value.Map:
		return subject.Born
	}
	return subject.(*variable).born
}

// An outcome is what a rehearsal showed.
type outcome struct {
	touched bool
	// If it did not touch Spark, it ended with a value or a jump.
	value   Value
	jump    *jump
	changes []*change
	doubts  []*doubt
	printed []Printed
}

func (m *machine) rehearse(run func() Value) outcome {
	m.needInTask(vocab.Span{}, nil)
	outer, outerDoubts := m.rehearsal, m.doubts
	r := &rehearsal{began: m.Now()}
	m.rehearsal, m.doubts = r, nil
	var o outcome
	signal := m.attempt(func() { o.value = run() })
	o.changes, o.doubts, o.printed = r.changes, m.doubts, r.printed
	m.rehearsal, m.doubts = outer, outerDoubts
	for _, c := range o.changes {
		c.swap()
	}
	switch signal := signal.(type) {
	case nil:
	case touched:
		o.touched = true
	case *jump:
		o.jump = signal
	default:
		panic(signal)
	}
	return o
}

// commit makes a rehearsal that did not touch Spark real, without running it again.
func (m *machine) commit(o outcome) Value {
	for _, c := range o.changes {
		m.record(c.subject)
		c.swap()
	}
	m.emitDoubtful(o.printed)
	m.doubt(o.doubts...)
	if o.jump != nil {
		panic(o.jump)
	}
	return o.value
}

// redirectsSpark reports whether the rehearsal changed which of Spark's objects a name leads to.
func (m *machine) redirectsSpark(o outcome) bool {
	return slices.ContainsFunc(o.changes, func(c *change) bool {
		if v, ok := c.subject.(*variable); ok {
			return v.initial == nil && v.value != nil && !same(v.value, c.other) && m.HoldsSpark(c.other)
		}
		return m.HoldsSpark(c.other)
	})
}

// same reports whether a and b are certainly one value.
func same(a, b Value) bool { return value.Current(a) == value.Current(b) }

// blur makes a variable or collection unknown, and reports whether it was known before.
func (m *machine) blur(subject any, guess Value) bool {
	v, isVariable := subject.(*variable)
	if !isVariable {
		if value.IsUnknown(value.Current(subject.(Value))) {
			return false
		}
		m.library.Lose(subject.(Value))
		return true
	}
	old, wasUnknown := value.Current(v.value).(*Unknown)
	v.Set(unknownLike(guess))
	return !wasUnknown || old.Exact
}

// unknownLike is an unknown that is guessed to be v.
func unknownLike(v Value) *Unknown {
	switch v := value.Current(v).(type) {
	case *Unknown:
		return &Unknown{Guess: v.Guess, Length: v.Length, Type: v.Type, Why: v.Why}
	case Int, value.Long, value.Float, Str, Bool:
		return &Unknown{Guess: v, Type: value.Type{Name: v.TypeName()}}
	}
	n, _ := value.Len(v)
	return &Unknown{Length: int(n)}
}

// A target is a stretch of the run that a jump can leave: a loop, one round of it, or a call.
type target struct{ began int }

// A jump is a break, continue, return, exception or exit on its way.
type jump struct {
	to    *target
	value Value
	// class and at are set for an exception.
	class string
	at    vocab.Span
	// caughtBefore, if set, hides it from the handlers that began after that time.
	caughtBefore int
}

// within runs code that may jump to t, and returns its value and whether it did.
// The value is unknown if it depends on a doubt that ends here.
func (m *machine) within(t *target, run func() Value) (result Value, jumped bool) {
	signal := m.attempt(func() { result = run() })
	if j, ok := signal.(*jump); ok && j.to == t {
		result, jumped, signal = j.value, true, nil
	}
	if _, passing := signal.(*jump); signal == nil || passing {
		result = m.closeDoubts(t, result)
	}
	if signal != nil {
		panic(signal)
	}
	return result, jumped
}

func (m *machine) Stoppable(_ vocab.Span, body func(stop func())) {
	t := &target{m.Now()}
	m.within(t, func() Value {
		body(func() { panic(&jump{to: t, value: None{}}) })
		return None{}
	})
}

// A doubt is a jump that depends on the data, such as `if delta < 0.01: break`, and was decided
// without asking. If Spark is used before the jump's target ends, the decision is stated as an
// assumption. If not, it did not matter, except that what was computed since is unknown.
type doubt struct {
	at       vocab.Span
	until    *target
	question value.Question
	// other is the way that was not taken.
	other outcome
	// written is the length of machine.written when the doubt began.
	written int
}

func (m *machine) doubt(doubts ...*doubt) {
	for _, d := range doubts {
		if !slices.ContainsFunc(m.doubts, func(open *doubt) bool { return open.at == d.at && open.until == d.until }) {
			m.doubts = append(m.doubts, d)
		}
	}
}

func (m *machine) stateDoubts() {
	doubts := m.doubts
	m.doubts, m.written = nil, nil
	for _, d := range doubts {
		m.state(d.at, d.question)
	}
}

func (m *machine) closeDoubts(t *target, result Value) Value {
	first := slices.IndexFunc(m.doubts, func(d *doubt) bool { return d.until == t })
	if first < 0 {
		return result
	}
	began := m.doubts[first].written
	subjects := slices.Clone(m.written[min(began, len(m.written)):])
	m.Spend(len(subjects) / 4)
	matters := m.HoldsSpark(result)
	for _, d := range m.doubts[first:] {
		if d.until != t {
			continue
		}
		matters = matters || m.redirectsSpark(d.other) || d.other.jump != nil && m.HoldsSpark(d.other.jump.value)
		for _, c := range d.other.changes {
			subjects = append(subjects, c.subject)
		}
	}
	// What was made within the target can outlive it only through something older.
	subjects = slices.DeleteFunc(subjects, func(subject any) bool { return born(subject) > t.began || isLazy(subject) })
	if matters || slices.ContainsFunc(subjects, func(subject any) bool { return m.HoldsSpark(contents(subject)) }) {
		m.touch()
		return result
	}
	m.doubts = slices.DeleteFunc(m.doubts, func(d *doubt) bool { return d.until == t })
	for _, subject := range subjects {
		m.blur(subject, contents(subject))
	}
	return unknownLike(result)
}

func contents(subject any) Value {
	if v, ok := subject.(*variable); ok {
		return v.value
	}
	return subject.(Value)
}
