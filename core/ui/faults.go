package ui

import (
	"encoding/json"
	"slices"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/machines"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var faultActions = actions{
	"fault.add":    (*Page).addFault,
	"machine.kill": (*Page).addFault,
	"fault.remove": (*Page).removeFault,
}

// addFault breaks something at the cursor. The steps up to there stay as they are, and the cursor moves on to the fault.
// One that has no effect is taken back.
func (p *Page) addFault(e Event) {
	fromPicture := e.Action == "machine.kill"
	fault := cluster.Fault{}
	if err := json.Unmarshal([]byte(e.Arg), &fault); err != nil {
		panic(err) // the view wrote it
	}
	fault.At = p.moment()
	p.state.ClusterView.Breaking = false
	p.changeThen(func(s *engine.Scenario) { s.Faults = append(s.Faults, fault) }, func() {
		outcomes := p.state.Run.Faults
		if len(outcomes) == 0 {
			return
		}
		if outcome := outcomes[len(outcomes)-1]; outcome.Step >= 0 {
			p.seek(outcome.Step)
			if fromPicture {
				p.do(Focus{Selector: machines.Struck})
			}
		} else {
			p.travel(&p.state.Undo, new([]engine.Scenario))
			p.warn(vocab.Say("dock.fault.missed", fault.Describe(), outcome.Problem))
		}
	})
	if !fromPicture {
		p.do(Focus{Selector: "#dock-cluster"})
	}
}

// removeFault goes back to the fault's moment if the cursor was in the future that it caused.
func (p *Page) removeFault(e Event) {
	i := number(e.Arg)
	if i >= len(p.state.Scenario.Faults) {
		return
	}
	if step, found := p.state.Run.Trace.Find(p.state.Scenario.Faults[i].At, 0); found && step < p.state.Step {
		p.seek(step)
	}
	p.change(func(s *engine.Scenario) { s.Faults = slices.Delete(s.Faults, i, i+1) })
	p.do(Focus{Selector: "#scrubber input"})
}
