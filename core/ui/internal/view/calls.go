package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// callsTab is a sequence diagram. It is a list of buttons, which the stylesheet draws as arrows.
func (s screen) callsTab() g.Node {
	parties := []vocab.Value{
		dockindex.Program:       vocab.Say("dock.program"),
		dockindex.SparkContext:  vocab.Text("SparkContext"),
		dockindex.DAGScheduler:  vocab.Text("DAGScheduler"),
		dockindex.EventLoop:     vocab.Say("dock.eventLoop"),
		dockindex.TaskScheduler: vocab.Text("TaskScheduler"),
		dockindex.Executors:     vocab.Say("dock.executors"),
	}
	entries, earlier := s.DockIndex().Calls(s.Step, mostEntries)
	return h.Div(h.Class("sequence"),
		h.Div(h.Class("parties"), h.Aria("hidden", "true"), g.Map(parties, func(party vocab.Value) g.Node { return h.Span(g.Text(s.say.Text(party))) })),
		g.Iff(len(entries) > 0, func() g.Node {
			return dockRows(s, entries, earlier, func(step int, call dockindex.Call) g.Node {
				return s.arrow(step, call, parties[call.From], parties[call.To])
			})
		}),
	)
}

func (s screen) arrow(step int, call dockindex.Call, from, to vocab.Value) g.Node {
	text := call.Name
	if id, isTask := call.Subject.(vocab.Task); isTask {
		text += "(" + s.say.Say("dock.task", id, vocab.Stage(s.Run.History.Task(int(id)).Stage)) + ")"
	} else if call.Subject != nil {
		text += "(" + s.say.Text(call.Subject) + ")"
	}
	left, right := min(call.From, call.To), max(call.From, call.To)
	return h.Button(act("dock.follow", step), s.label("dock.arrow", from, to, vocab.Text(text)), css("--left:%d;--span:%d", left, right-left),
		classes("arrow-"+string(call.Manner), when(call.From > call.To, "leftward"), when(call.From == call.To, "self"),
			when(call.Subject != nil && call.Subject == s.Selected, "selected")),
		h.Span(g.Text(text)))
}
