package view

import (
	"encoding/json"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// faultButton shows only a verb. Its name says what it breaks.
func (s screen) faultButton(fault cluster.Fault, verb string) g.Node {
	encoded, _ := json.Marshal(fault) // it holds only strings and numbers
	name := s.say.Text(fault.Describe())
	// Someone who uses the page by voice says the word that they see.
	if shown := s.say.Text(vocab.Say(verb)); !strings.Contains(strings.ToLower(name), strings.ToLower(shown)) {
		name = shown + ": " + name
	}
	return h.Button(h.Class("break"), act("fault.add", string(encoded)), h.Aria("label", name), h.Title(name), s.text(verb))
}

// A placedFault is one of the scenario's faults and what became of it.
type placedFault struct {
	cluster.Fault
	engine.FaultOutcome
	index int
}

// faults is empty while the run on screen is not yet that of the scenario's faults.
func (s screen) faults() (faults []placedFault) {
	if len(s.Run.Faults) == len(s.Scenario.Faults) {
		for i, fault := range s.Scenario.Faults {
			faults = append(faults, placedFault{fault, s.Run.Faults[i], i})
		}
	}
	return faults
}

func (s screen) removeFault(f placedFault) g.Node {
	return h.Button(h.Class("remove"), act("fault.remove", f.index), s.labelAndTip("dock.fault.remove", f.Describe()), icon("close"))
}

// faultList shows the faults that are not on the scrubber, because they never took effect.
func (s screen) faultList() g.Node {
	return g.Map(s.faults(), func(f placedFault) g.Node {
		return g.If(f.Step < 0, h.P(h.Class("dock-problem"), h.Span(s.text("dock.fault.missed", f.Describe(), f.Problem)), s.removeFault(f)))
	})
}

// faultMarks pins each fault to its step on the scrubber. The gaps stretch and
// the marks do not, so faults that are close together stand in a row.
func (s screen) faultMarks() g.Node {
	faults := slices.DeleteFunc(s.faults(), func(f placedFault) bool { return f.Step < 0 })
	if len(faults) == 0 {
		return nil
	}
	slices.SortStableFunc(faults, func(a, b placedFault) int { return a.Step - b.Step })
	var marks g.Group
	previous := 0
	for _, f := range faults {
		marks = append(marks, h.Span(css("flex-grow:%d", f.Step-previous)), h.Span(h.Class("fault-mark"),
			h.Button(act("seek", f.Step), s.labelAndTip("dock.fault.goTo", f.Describe()), icon("bolt")),
			s.removeFault(f),
		))
		previous = f.Step
	}
	return h.Div(h.Class("fault-marks"), marks, h.Span(css("flex-grow:%d", s.LastStep()-previous)))
}
