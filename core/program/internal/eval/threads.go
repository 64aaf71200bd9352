package eval

import (
	"cmp"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/threadlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// All threads run in the one machine. Each has its own place in it. They need no doubts or rehearsals of their own,
// because a thread touches Spark before it lets another run, and that ends both.

// spinningRounds is how often a while loop goes round before it lets other threads run, in case it waits for one.
const spinningRounds = 2_000

func (m *machine) hostThreads() {
	m.threadlib = threadlib.New(m, m.library, m.Threads, !m.language.typed)
	m.Threads.Keep(func() func() {
		here := m.place
		return func() { m.place = here }
	})
}

func (m *machine) InTask() bool               { return m.task != nil }
func (m *machine) Rehearsing() bool           { return m.rehearsal != nil }
func (m *machine) Imported(path string) Value { return m.imported(path) }

func (m *machine) Async(at vocab.Span, action *value.Action) Value {
	return m.threadlib.Async(at, action)
}

func (m *machine) IfDefined(at vocab.Span, f, arg Value, then func(Value)) {
	m.compiler.IfDefined(at, f, arg, then)
}

func (m *machine) Start(t *threads.Thread, at vocab.Span, body func()) {
	if m.task != nil {
		body()
		return
	}
	m.touch()
	m.Spend(stepsPerSwitch)
	started := m.Threads.Start(t, at, func() {
		m.place = place{statement: m.statement}
		switch signal := m.attempt(body).(type) {
		case nil:
			m.stateDoubts()
		case givenUp:
			panic(value.Failure{At: signal.gap.At, Message: signal.gap.Message})
		default:
			panic(signal)
		}
	})
	if !started {
		panic(value.Failure{At: at, Message: vocab.Say("threads.tooMany", vocab.Number(threads.MaxRunning))})
	}
}

// stepsPerSwitch is what it costs to start a thread.
const stepsPerSwitch = 10

func (m *machine) Outermost(run func()) {
	signal := m.attempt(run)
	switch j, jumped := signal.(*jump); {
	case signal == nil:
	case !jumped || j.class == exitClass && m.language.typed: // Python's exit ends only its thread
		panic(signal)
	case j.class != "" && j.class != exitClass:
		m.Warn(j.at, vocab.Say("threads.uncaught", vocab.Code(m.Threads.Current.Name), m.uncaught(j, "threads.thrown")))
	}
}

func (m *machine) Wait(w threads.Wait) bool {
	switch {
	case m.task != nil && w.Sleep > 0:
		m.task.slept = min(m.task.slept+w.Sleep, threads.Longest)
		return true
	case w.Until():
		return true
	case m.task != nil && w.Timeout != nil:
		return false
	}
	m.touch()
	world := m.Threads.World
	began := world.Now()
	if w.Sleep > 0 && world.Busy() {
		m.Note(&value.Gap{At: w.At, Message: vocab.Say("threads.simulatedSleep")})
	}
	ready, halt := m.Threads.Wait(w)
	m.obey(halt)
	if w.Timeout != nil && ready && world.Now()-began > *w.Timeout {
		m.Note(&value.Gap{At: w.At, Message: vocab.Say("threads.inTime", vocab.Duration(*w.Timeout))})
	}
	return ready
}

func (m *machine) obey(halt *threads.Halt) {
	if halt != nil {
		panic(value.Failure{At: cmp.Or(halt.At, m.span(m.statement)), Message: halt.Message})
	}
}

// shareTurns is called in each round of a while loop.
func (m *machine) shareTurns(l *loop, at vocab.Span) {
	if l.round > 0 && l.round%spinningRounds == 0 && m.task == nil && m.rehearsal == nil && !m.Threads.Alone() {
		m.touch()
		m.obey(m.Threads.Yield(at))
	}
}

// awaitThreads is what follows the program's last line. A shell stays open, so there futures finish too, if they can.
func (m *machine) awaitThreads() {
	noneRuns := func(kind threads.Kind) threads.Wait {
		return threads.Wait{Until: func() bool { return m.Threads.Running(kind) == 0 }, Quiet: true}
	}
	if m.Threads.Alone() {
		return
	}
	m.stateDoubts()
	if m.language.startsAtMain && !m.ranMain {
		m.Threads.Wait(noneRuns(threads.Background))
	}
	_, halt := m.Threads.Wait(noneRuns(threads.Joined))
	m.obey(halt)
}

func (m *machine) ImplicitContexts(at vocab.Span) (found []Value) {
	if m.caller == nil {
		return nil
	}
	m.compiler.inSight(at, func(d implicitDefinition, v *variable) {
		if _, made := v.value.(value.Object); made || strings.Contains(d.typeName+m.Source(vocab.Span{Start: d.own.Start, End: d.own.End}), "ExecutionContext") {
			found = append(found, m.implicitValue(v))
		}
	})
	return found
}

// parallelOrMonitor finds Scala's par and synchronized, which the plain library would run on one thread. It returns nil for any other name.
func (m *machine) parallelOrMonitor(c *value.Call) Value {
	switch {
	case !m.language.typed:
	case c.Name == "par":
		return m.threadlib.Parallel(c)
	case c.Name == "synchronized":
		return m.threadlib.Synchronized(c.Receiver)
	}
	return nil
}

// computeOnce computes a lazy val or an object. Another thread that needs it meanwhile waits.
func (m *machine) computeOnce(v *variable) {
	m.threadlib.Exclusively(vocab.Span{}, v, func() {
		if v.value == nil {
			v.Set(v.initial())
		}
	})
}

// manageThreads runs the body of a with statement inside a lock or a pool.
func (m *machine) manageThreads(at vocab.Span, manager threadlib.Manager, body func()) {
	manager.Enter(at)
	m.finally(func() Value { body(); return nil }, func() { manager.Exit(at) })
}

func (m *machine) SideThread() *threads.Thread {
	if m.task != nil || m.Threads.Current == m.Threads.Main {
		return nil
	}
	return m.Threads.Current
}
