package eval

import (
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A task's code runs in the same machine as the driver's, which is waiting for it. It has a budget of its
// own, and it assumes nothing: where the driver would rehearse or ask, a task gives up, and its rows are unknown.

// A task is the one that is running.
type task struct {
	printed []Printed
	// process is as the machine's.
	process *scope
	slept   time.Duration
}

// givenUp is the signal that ends a task, or the driver's share of an operator, as not known.
type givenUp struct {
	gap *value.Gap
	// spent is set if it is for want of steps.
	spent bool
}

func (m *machine) RunTask(run func()) value.TaskEnd {
	driver, driverDoubts, driverPaused := m.budget, m.doubts, m.paused
	t := &task{}
	m.task, m.doubts, m.paused = t, nil, nil
	m.budget = m.taskBudget()
	signal := m.attempt(func() {
		m.call, m.loop, m.breakable = nil, nil, nil
		m.checkBudget()
		run()
	})
	m.giveUpIterators(0)
	m.taskSteps += m.steps
	m.task, m.budget, m.doubts, m.paused = nil, driver, driverDoubts, driverPaused

	end := value.TaskEnd{Slept: t.slept, Deliver: func(id int, executor string) {
		for _, printed := range t.printed {
			printed.Task, printed.Executor = id, executor
			m.emit(printed)
		}
	}}
	switch signal := signal.(type) {
	case givenUp:
		end.Gap, end.Spent = signal.gap, signal.spent
	case value.Failure: // as likely a part of the language that is not modelled as a mistake
		end.Gap = &value.Gap{At: signal.At, Message: signal.Message}
	case cancelled:
		end.Gap, end.Spent = &value.Gap{}, true
	case *jump:
		if end.Thrown, end.At = signal.value, signal.at; signal.class == "" || signal.class == exitClass {
			end.Thrown, end.Gap = nil, &value.Gap{At: m.span(m.statement), Message: vocab.Say("rows.leavesTask")}
		} else if value.IsUnknown(signal.value) {
			end.Thrown = &value.Exception{Class: signal.class, Args: []Value{&Unknown{}}}
		}
	}
	return end
}

func (m *machine) Certainly(run func()) *value.Gap {
	switch signal := m.attempt(run).(type) {
	case nil:
		return nil
	case givenUp:
		m.Note(signal.gap)
		return signal.gap
	default:
		panic(signal)
	}
}

func (m *machine) Aside(run func()) {
	const steps = 1_000
	own := m.budget
	m.budget = budget{limit: steps, nextCheck: steps + 1}
	m.attempt(run)
	m.budget = own
}

func (m *machine) GiveUp(gap *value.Gap) {
	if gap.At.Line == 0 {
		gap = &value.Gap{At: m.span(m.statement), Message: gap.Message}
	}
	panic(givenUp{gap: gap})
}

// needInTask gives up a task that has come to depend on an unknown. On the driver it does nothing.
func (m *machine) needInTask(at vocab.Span, v Value) {
	if m.task != nil {
		m.GiveUp(value.GapOf(at, v))
	}
}

// keepInDriver gives up a task that uses an RDD or the context.
func (m *machine) keepInDriver(c *value.Call) {
	forCompute := c.Name == "firstParent" || c.Name == "iterator" // how an RDD class reads its parent
	if kind := c.Receiver.TypeName(); m.task != nil && (kind == "RDD" && !forCompute || kind == "SparkContext" || kind == "DataFrame") {
		m.GiveUp(&value.Gap{At: c.Span, Message: vocab.Say("program.nested", vocab.Code(kind))})
	}
}

func (m *machine) Missed(gap *value.Gap) {
	m.Note(gap)
	m.jobMissed = true
}

func (m *machine) Forgo(object Value) {
	if instance, ok := object.(*value.Instance); ok {
		for _, v := range membersOf(instance).variables.all() {
			if _, isMethod := v.value.(*value.Function); !isMethod {
				v.Set(&Unknown{})
			}
		}
	}
}
