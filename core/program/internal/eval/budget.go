package eval

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// stepsPerRow is what each row that comes in adds to a budget. So code that never ends is stopped
	// soon, however much data other code may work through.
	stepsPerRow   = 500
	progressEvery = 5_000 // steps
)

// A budget is the steps of the driver, or of one task.
type budget struct {
	steps, limit int
	// most is the highest that rows can raise the limit.
	most      int
	nextCheck int
}

func (m *machine) driverBudget() budget {
	return budget{limit: m.Bounds.Steps, most: m.Bounds.Steps + m.Bounds.AllSteps}
}

func (m *machine) taskBudget() budget {
	left := m.Bounds.AllSteps - m.taskSteps
	return budget{limit: min(m.Bounds.Steps, left), most: left}
}

func (m *machine) Allow(rows int) { m.limit = min(m.limit+rows*stepsPerRow, m.most) }

func (m *machine) Spend(steps int) {
	if m.steps += steps; m.steps >= m.nextCheck {
		m.checkBudget()
	}
}

func (m *machine) Steps() int { return m.steps }

func (m *machine) checkBudget() {
	if m.steps > m.limit {
		m.steps = m.limit + 1 // work that was paid for in advance is never done
		m.overspend()
	}
	m.nextCheck = min(m.steps+progressEvery, m.limit+1)
	if m.Progress != nil {
		if err := m.Progress(); err != nil {
			panic(cancelled{err})
		}
	}
}

func (m *machine) overspend() {
	if m.task == nil {
		m.fail(m.statement, vocab.Say("program.limit.steps", vocab.Number(m.limit)))
	}
	gap := &value.Gap{At: m.span(m.statement), Message: vocab.Say("rows.limit.steps", vocab.Number(m.limit)), Limit: true}
	if m.limit == m.most {
		gap.Message = vocab.Say("rows.limit.allSteps", vocab.Number(m.Bounds.AllSteps))
	}
	panic(givenUp{gap, true})
}

func (m *machine) Limits() value.Limits { return m.Bounds }

func (m *machine) TooLarge(at vocab.Span) *Unknown {
	if at.Line == 0 {
		at = m.span(m.statement)
	}
	gap := &value.Gap{At: at, Message: vocab.Say("rows.limit.size", vocab.Number(m.Bounds.Items), vocab.Bytes(m.Bounds.Bytes)), Limit: true}
	m.Note(gap)
	return &Unknown{Why: gap}
}
