package eval

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// patience is how many steps a loop takes without using Spark before it is judged. If it then cannot finish
	// within the budget, the rest is skipped and what it computes is unknown.
	patience = 50_000
	// longLoop is the most rounds that a loop is thought to mean to finish.
	longLoop = 1_000
	// mostPasses bounds how often a round is rehearsed to find all that it can change.
	mostPasses = 8
)

// A loop is one that is running.
type loop struct {
	target
	round int    // from 1
	body  func() // of that round
	// endless is set if only a jump is likely to end it.
	endless bool
	// next is what continue jumps to.
	next *target
	// steps and touches are the machine's at its start.
	steps, touches int
}

func (l *loop) isLeftBy(t *target) bool { return t != nil && t.began <= l.began }

// looping runs a loop, and reports whether a break ended it.
func (m *machine) looping(endless bool, run func(l *loop)) (broke bool) {
	l := &loop{target: target{m.Now()}, endless: endless, steps: m.steps, touches: m.touches}
	_, broke = m.within(&l.target, func() Value {
		return m.finally(func() Value { run(l); return None{} }, func() { m.checkLaterRounds(l) })
	})
	return broke
}

// checkLaterRounds states the guess that ended an endless loop, if a later round might have used Spark.
func (m *machine) checkLaterRounds(l *loop) {
	if !l.endless || !slices.ContainsFunc(m.doubts, func(d *doubt) bool { return d.until == &l.target }) {
		return
	}
	skipped := m.rehearse(func() Value { return Bool(m.skip(l, l.body, nil)) })
	if skipped.value != Bool(true) {
		m.touch()
	}
}

func (m *machine) round(l *loop, body func()) {
	m.Spend(1)
	l.round, l.body = l.round+1, body
	l.next = &target{m.Now()}
	m.within(l.next, func() Value { m.loop = l; body(); return None{} })
}

// idle reports, once, that a loop that does not use Spark would take too long. Its rounds are 0 if they are not known.
func (m *machine) idle(l *loop, at vocab.Span, rounds int64) bool {
	used := m.steps - l.steps
	if m.touches != l.touches || used < patience || m.task != nil {
		return false
	}
	if max(float64(used)/float64(max(l.round, 1))*float64(rounds), float64(used)) < float64(m.limit-l.steps)*0.6 {
		return false
	}
	l.touches = -1
	m.Note(&value.Gap{At: at, Message: vocab.Say("rows.limit.loop", vocab.Number(m.limit)), Limit: true})
	return true
}

// skip accounts for any number of rounds at once, by making unknown whatever a round changes.
// It does nothing, and says so, if a round might use Spark or mayEnd then rules out an end.
func (m *machine) skip(l *loop, body func(), mayEnd func() bool) bool {
	round, ends := l.round, false
	all := m.rehearse(func() Value {
		var printed []Printed
		for pass, learned := 0, true; learned && pass < mostPasses; pass++ {
			one := m.rehearse(func() Value {
				l.round = 0
				m.round(l, body)
				return None{}
			})
			if one.touched || m.redirectsSpark(one) {
				m.touch()
			}
			learned, printed = m.blurRound(l, one), one.printed
			ends = ends || one.jump != nil || len(one.doubts) > 0
		}
		m.emitDoubtful(printed)
		if !ends && mayEnd != nil && !mayEnd() {
			m.touch()
		}
		return None{}
	})
	l.round = round
	if !all.touched {
		m.commit(all)
	}
	return !all.touched
}

// blurRound makes unknown what a round changed, and reports whether any of it was known.
func (m *machine) blurRound(l *loop, one outcome) (learned bool) {
	for _, c := range one.changes {
		switch v, isVariable := c.subject.(*variable); {
		case isLazy(c.subject):
			v.Set(c.other)
		case isVariable && v.value == nil:
			m.blur(v, c.other)
		case !isVariable || !same(v.value, c.other):
			learned = m.blur(c.subject, contents(c.subject)) || learned
		}
	}
	m.doubt(one.doubts...)
	if one.jump != nil && one.jump.to != &l.target {
		m.touch() // whether the loop runs at all decides whether the code after it does
	}
	return learned
}

func (m *machine) Each(at vocab.Span, collection Value, body func(item Value)) {
	m.each(at, collection, body)
}

// each runs body for each item, and reports whether a break ended it.
func (m *machine) each(at vocab.Span, collection Value, body func(item Value)) bool {
	if guard := m.language.guard; guard != nil {
		if check, round := guard(m, at, collection), body; check != nil {
			body = func(item Value) { check(); round(item); check() }
		}
	}
	collection = m.iterable(at, collection)
	count, sized := value.Len(collection)
	return m.looping(count > longLoop, func(l *loop) {
		switch stream, isStream := collection.(*value.Stream); {
		case isStream:
			stream.Run(func(item Value) { m.round(l, func() { body(item) }) })
		case sized:
			m.eachKnown(l, at, collection, body)
		default:
			m.eachUnknown(l, at, collection, body)
		}
	})
}

// iterable is what a loop over v goes through.
func (m *machine) iterable(at vocab.Span, v Value) Value {
	switch v := value.Current(v).(type) {
	case *Unknown:
		if numbers, ok := v.Guess.(value.Range); ok && v.Exact {
			return numbers
		}
	case *value.Builtin:
		if !m.language.bareCalls && !v.Inert {
			panic(value.Failure{At: at, Message: vocab.Say("program.notCalled", vocab.Code(m.excerpt(at)), vocab.Code(m.excerpt(at)+"()"))})
		}
	case value.Container:
		return v.Contents()
	case value.Object:
		if !m.language.forIsCalls {
			m.rejectRDD(at, v)
		}
		m.Forget(at, v)
	}
	return m.language.iterable(m, at, value.Current(v))
}

func (m *machine) eachKnown(l *loop, at vocab.Span, collection Value, body func(item Value)) {
	count, _ := value.Len(collection)
	var item func(i int64) Value
	more := func(i int64) bool { return i < count }
	var itemType value.Type
	switch c := collection.(type) {
	case value.Range:
		itemType = infer.Of("Int")
		item = func(i int64) Value { return c.At(i) }
	case *Unknown:
		item = func(int64) Value { return stdlib.Item(c) }
	default:
		items, known := m.library.Items(c)
		if !known {
			m.eachUnknown(l, at, c, body)
			return
		}
		count, item = int64(len(items)), func(i int64) Value { return value.Current(items[i]) }
		if list, ok := c.(*value.Seq); ok && list.Kind == value.List && m.language.loopsSeeGrowth { // Python's loop sees what its rounds append
			item = func(i int64) Value { return value.Current(list.Items[i]) }
			more = func(i int64) bool { return i < int64(len(list.Items)) }
		}
	}
	touches := m.touches
	for i := int64(0); more(i); i++ {
		if m.idle(l, at, count) && !m.HoldsSpark(collection) && m.skip(l, func() { body(&Unknown{Type: itemType}) }, nil) {
			return
		}
		m.round(l, func() { body(item(i)) })
	}
	if m.touches > touches && m.unordered(collection) {
		m.Warn(at, vocab.Say("program.unordered"))
	}
}

// unordered reports whether the real order of a collection's items is not known.
func (m *machine) unordered(collection Value) bool {
	_, isMap := collection.(*value.Map)
	return (isMap || value.KindOf(collection) == value.Set) && !m.language.knowsOrder(m, collection)
}

func (m *machine) eachUnknown(l *loop, at vocab.Span, collection Value, body func(item Value)) {
	unknown, ok := collection.(*Unknown)
	if !ok {
		unknown = &Unknown{}
	}
	m.needInTask(at, unknown)
	round := func() { body(stdlib.Item(unknown)) }
	if m.skip(l, round, nil) {
		return
	}
	if unknown.Type.Name == "Range" && unknown.Settle != nil {
		if settled, ok := unknown.Settle(Int(guessedRounds)).(value.Range); ok {
			m.eachKnown(l, at, settled, body)
			return
		}
	}
	guess := int64(unknown.Length)
	if n, known := value.Len(unknown.Guess); known {
		guess = n
	}
	if guess < 1 || guess > longLoop {
		guess = guessedRounds
	}
	message := vocab.Say("program.assume.items", vocab.Code(m.excerpt(at)))
	for range m.Assume(at, value.Question{Topic: "rounds", Message: message, Default: Int(guess)}).(Int) {
		m.round(l, round)
	}
}

func (m *machine) evalWhile(n *syntax.While, env *scope) Value {
	at := m.span(syntax.Unparen(n.Cond))
	body := func() { m.eval(n.Body, env) }
	condition := func() Value { return m.library.Truth(m.eval(n.Cond, env)) }
	both := func() { body(); condition() }
	broke := m.looping(!compares(n.Cond), func(l *loop) {
		if n.BodyFirst {
			m.round(l, body)
		}
		for rounds := Int(-1); ; m.round(l, body) {
			m.shareTurns(l, at)
			holds := condition()
			switch {
			case holds == Bool(false):
				return
			case holds == Bool(true):
				if m.idle(l, at, 0) && m.skip(l, both, func() bool { return condition() != Bool(true) }) {
					return
				}
				continue
			case m.task != nil:
				m.needInTask(at, holds)
			case rounds < 0 && m.skip(l, both, nil):
				return
			case rounds < 0:
				message := vocab.Say("program.assume.rounds", vocab.Code(m.excerpt(at)))
				rounds = m.Assume(at, value.Question{Topic: "rounds", Message: message, Default: Int(max(guessedRounds, l.round))}).(Int)
			}
			if Int(l.round) >= rounds {
				return
			}
		}
	})
	if !broke {
		m.eval(n.Else, env)
	}
	return None{}
}

// compares reports whether a loop's condition looks like a bound, as `i < 10` does and `True` does not.
func compares(condition syntax.Node) (found bool) {
	syntax.Walk(condition, func(n syntax.Node) bool {
		b, ok := n.(*syntax.Binary)
		found = found || ok && (b.Op[0] == '<' || b.Op[0] == '>')
		return !found
	})
	return found
}
