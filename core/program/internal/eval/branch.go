package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// guessedRounds is how often a loop is assumed to run if nothing says otherwise.
const guessedRounds = 3

// A fork is a choice between two ways.
type fork struct {
	at        vocab.Span // of the condition
	condition Value
	yes, no   way
	// isCase is set if a pattern stands at the condition's place.
	isCase bool
	// again, if set, evaluates the condition once more.
	again func() Value
}

// A way is one side of a fork.
type way struct {
	node syntax.Node // may be nil
	run  func() Value
	outcome
	// leaves is what the way ends by jumping out of, if anything.
	leaves *target
}

func (m *machine) way(n syntax.Node, env *scope) way {
	return way{node: n, run: func() Value { return m.eval(n, env) }}
}

func (m *machine) When(at vocab.Span, condition Value, yes, no func() Value) Value {
	return m.choose(fork{at: at, condition: condition, yes: way{run: yes}, no: way{run: no}})
}

// branch takes an if whose condition has been evaluated.
func (m *machine) branch(n *syntax.If, condition Value, env *scope) Value {
	switch condition {
	case Bool(true):
		return m.eval(n.Then, env)
	case Bool(false):
		return m.eval(n.Else, env)
	}
	again := func() Value { return m.eval(n.Cond, env) }
	return m.choose(fork{at: m.span(syntax.Unparen(n.Cond)), condition: condition, yes: m.way(n.Then, env), no: m.way(n.Else, env), again: again})
}

// choose takes a fork. If its condition is unknown, that is an assumption only if it matters to Spark.
func (m *machine) choose(f fork) Value {
	f.condition = m.library.Truth(f.condition)
	if holds, known := f.condition.(Bool); known {
		taken, _ := f.ways(holds)
		return taken.run()
	}
	condition := f.condition.(*Unknown)
	m.needInTask(f.at, condition)
	for _, w := range []*way{&f.yes, &f.no} {
		w.outcome = m.rehearse(w.run)
		if w.leaves = m.jumpsOutOf(w.node); w.jump != nil {
			w.leaves = w.jump.to
		}
	}
	onArguments := condition.FromArguments && condition.Guess != nil
	quiet := !f.yes.touched && !f.no.touched
	if quiet && !onArguments && f.yes.jump == nil && f.no.jump == nil {
		if result, merged := m.merge(f); merged {
			return result
		}
		quiet = false
	}
	question, holds := m.questionFor(f)
	taken, other := f.ways(holds(m.answer(f.at, question)))
	if onArguments {
		m.inferArgumentCount(f, taken == &f.yes)
	}
	if !quiet || m.chosen(f.at, question) {
		m.Assume(f.at, question)
		return taken.run()
	}
	until := m.whole
	if !onArguments {
		until = farther(taken.leaves, other.leaves)
	}
	m.doubt(&doubt{f.at, until, question, other.outcome, len(m.written)})
	return m.commit(taken.outcome)
}

// ways returns the way that is taken if the condition is as given, and the other.
func (f *fork) ways(holds Bool) (taken, other *way) {
	if holds {
		return &f.yes, &f.no
	}
	return &f.no, &f.yes
}

// farther is the target that a jump skips more to reach. Either may be nil.
func farther(a, b *target) *target {
	if a == nil || b != nil && b.began < a.began {
		return b
	}
	return a
}

// merge goes both ways at once: what differs between them becomes unknown.
// It does nothing, and says so, if one of Spark's objects would be lost that way.
func (m *machine) merge(f fork) (Value, bool) {
	likely, unlikely := f.ways(f.condition.(*Unknown).Guess == Bool(true))
	result := likely.value
	if !same(result, unlikely.value) {
		if result = unknownLike(result); m.HoldsSpark(likely.value) || m.HoldsSpark(unlikely.value) {
			return nil, false
		}
	}
	if m.redirectsSpark(likely.outcome) || m.redirectsSpark(unlikely.outcome) {
		return nil, false
	}
	type ends struct{ likely, unlikely Value }
	var subjects []any
	values := map[any]*ends{}
	for _, w := range []*way{likely, unlikely} {
		for _, c := range w.changes {
			if values[c.subject] == nil {
				subjects = append(subjects, c.subject)
				values[c.subject] = &ends{contents(c.subject), contents(c.subject)}
			}
			if w == likely {
				values[c.subject].likely = c.other
			} else {
				values[c.subject].unlikely = c.other
			}
		}
	}
	for _, subject := range subjects {
		if e := values[subject]; !same(e.likely, e.unlikely) && (m.HoldsSpark(e.likely) || m.HoldsSpark(e.unlikely)) && !isLazy(subject) {
			return nil, false
		}
	}
	for _, subject := range subjects {
		e := values[subject]
		if e.likely == nil {
			e.likely = e.unlikely
		}
		if v, ok := subject.(*variable); ok && (isLazy(v) || e.unlikely == nil || same(e.likely, e.unlikely)) {
			v.Set(e.likely)
		} else {
			m.blur(subject, e.likely)
		}
	}
	m.emitDoubtful(slices.Concat(f.yes.printed, f.no.printed))
	m.doubt(likely.doubts...)
	m.doubt(unlikely.doubts...)
	return result, true
}

func isLazy(subject any) bool {
	v, ok := subject.(*variable)
	return ok && v.initial != nil
}

// questionFor returns what to ask about a fork, and how the answer decides its condition.
// A way out of a loop or a recursion is asked about as a round, since one answer for all would never end.
func (m *machine) questionFor(f fork) (value.Question, func(answer Value) Bool) {
	code := vocab.Code(m.excerpt(f.at))
	if round, guess, exit := m.wayOut(f); exit != nil {
		question := value.Question{Topic: "stop", Message: vocab.Say("program.assume.stop", code), Default: Int(guess)}
		return question, func(last Value) Bool { return (last != Int(0) && Int(round) >= last.(Int)) == (exit == f.yes.node) }
	}
	question := value.Question{Topic: "if", Message: vocab.Say("program.assume.branch", code), Default: m.likelyWay(f)}
	if f.isCase {
		question.Message = vocab.Say("program.assume.case", code)
	}
	return question, func(answer Value) Bool { return answer.(Bool) }
}

// wayOut finds the way, if any, that ends the current loop or recursion. It also returns
// the current round, and the one in which to guess that the way is taken, or 0 for none.
func (m *machine) wayOut(f fork) (round, guess int, exit syntax.Node) {
	for _, holds := range []Bool{true, false} {
		w, other := f.ways(holds)
		if w.node == nil || f.condition.(*Unknown).FromArguments {
			continue
		}
		if l := m.loop; l != nil && l.isLeftBy(w.leaves) && !l.isLeftBy(other.leaves) && (w.leaves != m.whole || l.endless) {
			if l.endless {
				return l.round, guessedRounds, w.node
			}
			return l.round, 0, w.node
		}
		if c := m.call; c != nil && w.leaves != m.whole && !c.recursesIn(w.node) &&
			(c.recursesIn(other.node) || w.leaves == &c.target && c.recursesIn(c.function.node.Body)) {
			return c.recursion(), guessedRounds, w.node
		}
	}
	return 0, 0, nil
}

// likelyWay guesses a condition: checks pass, optional arguments are absent, and there is work to show.
func (m *machine) likelyWay(f fork) Bool {
	condition := f.condition.(*Unknown)
	guess, guessed := condition.Guess.(Bool)
	likely, unlikely := f.ways(guess)
	givesUp := func(w *way) bool { return w.leaves == m.whole || w.leaves != nil && !w.touched }
	switch {
	case guessed && condition.FromArguments && m.touches > 0 && likely.leaves != m.whole && !m.complains(likely):
		return guess
	case givesUp(&f.yes) != givesUp(&f.no) && (!guessed || !condition.FromArguments || likely.leaves == m.whole || m.complains(likely)):
		return Bool(givesUp(&f.no))
	case guessed && m.complains(likely) && unlikely.touched:
		return !guess
	case guessed:
		return guess
	case f.yes.touched || f.no.touched:
		return Bool(f.yes.touched)
	}
	return farther(f.yes.leaves, f.no.leaves) == f.no.leaves
}

// complains reports whether a way only tells the user something, as a failed usage check does.
func (m *machine) complains(w *way) bool {
	if w.node == nil || w.touched {
		return false
	}
	text := strings.ToLower(m.text(w.node))
	return (strings.Contains(text, "usage") || strings.Contains(text, "print")) && len(w.changes) == 0 && !isScalar(w.value)
}

func isScalar(v Value) bool {
	switch v.(type) {
	case Int, value.Long, Str, value.Float:
		return true
	}
	return false
}

// jumpsOutOf reads off what a branch ends by leaving, since its rehearsal may stop before then.
func (m *machine) jumpsOutOf(n syntax.Node) *target {
	switch n := n.(type) {
	case *syntax.Block:
		if len(n.Stmts) > 0 {
			return m.jumpsOutOf(n.Stmts[len(n.Stmts)-1])
		}
	case *syntax.Jump:
		switch {
		case n.Keyword == "break" && m.loop != nil:
			return &m.loop.target
		case n.Keyword == "return" && m.call != nil:
			return &m.call.target
		case n.Keyword == "throw":
			return m.whole
		}
	case *syntax.Call:
		return m.jumpsOutOf(n.Fn)
	case *syntax.Select:
		return m.jumpsOutOf(n.Name)
	case *syntax.Name:
		switch n.Name {
		case "break":
			return m.breakable
		case "exit":
			return m.whole
		}
	}
	return nil
}

// evalLogical is && or ||, whose right side may not run.
func (m *machine) evalLogical(n *syntax.Binary, env *scope) Value {
	left := m.eval(n.X, env)
	if column, ok := left.(value.Symbolic); ok && m.language.typed {
		return column.Operate(m.span(n), n.Op, left, m.eval(n.Y, env))
	}
	decisive := Bool(n.Op == "||")
	truth := m.library.Truth(left)
	if truth == decisive {
		return left
	}
	if !value.IsUnknown(truth) {
		return m.eval(n.Y, env)
	}
	f := fork{at: m.span(syntax.Unparen(n.X)), condition: truth}
	m.needInTask(f.at, truth)
	stop, goOn := f.ways(decisive)
	*stop, *goOn = way{run: func() Value { return decisive }}, m.way(n.Y, env)
	right := m.rehearse(goOn.run)
	if right.touched || right.jump != nil || len(right.changes) > 0 || len(right.printed) > 0 || m.HoldsSpark(right.value) {
		return m.choose(f)
	}
	if right.value == decisive {
		return decisive
	}
	result := unknownLike(right.value)
	first := truth.(*Unknown)
	if first.Guess == decisive {
		result = unknownLike(left)
	} else if first.Guess == nil && result.Guess == !decisive {
		result.Guess = nil
	}
	second, _ := right.value.(*Unknown)
	result.FromArguments = first.FromArguments && (second == nil || second.FromArguments)
	return result
}

// Pick is unknown, unless the options hold Spark's objects: then which one it is has to be assumed.
func (m *machine) Pick(at vocab.Span, options []Value) Value {
	if len(options) == 1 {
		return options[0]
	}
	m.needInTask(at, nil)
	if !m.HoldsSpark(value.NewList(options...)) {
		return &Unknown{}
	}
	message := vocab.Say("program.assume.pick", vocab.Code(m.excerpt(at)), vocab.Number(len(options)))
	chosen := m.Assume(at, value.Question{Topic: "pick", Message: message, Default: Int(1), Min: 1}).(Int)
	return options[min(int(chosen), len(options))-1]
}
