package view

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A deep recursion shows this many calls at each end of the stack.
const innerCalls, outerCalls = 12, 8

func (s screen) debugger() g.Node {
	stacks, more := s.Stacks()
	stack := slices.Concat(stacks...)
	var place state.Place
	if len(stack) > 0 {
		place = stack[max(0, slices.IndexFunc(stack, func(p state.Place) bool { return p.Frame == s.Frame }))]
	}
	return g.Group{
		g.If(s.Shows(state.Code), s.codePane(place)),
		g.If(s.Shows(state.Variables), s.pane("variables", "pane.variables", s.variables(place.Frame))),
		g.If(s.Shows(state.CallStack), s.pane("stack", "pane.stack", s.callStacks(stacks, more, place.Frame))),
		g.If(s.Shows(state.Sets), s.pane("sets", "pane.sets", h.Dl(g.Map(s.Run.Trace.Globals, s.variable)))),
	}
}

func (s screen) pane(id, key string, content g.Node) g.Node {
	return h.Section(h.ID(id), h.Class("pane"), s.label(key), h.H2(s.text(key)), h.Div(scrolls(), content))
}

func (s screen) callStacks(stacks [][]state.Place, more int, picked *trace.Frame) g.Node {
	var rows g.Group
	before, threaded := 0, s.Run.Trace.HasThreads()
	for _, stack := range stacks {
		rows, before = append(rows, s.callStack(stack, before, picked)...), before+len(stack)
		if threaded && stack[len(stack)-1].Frame.Thread == "" {
			rows = append(rows, h.Li(h.Class("divider"), s.text("stack.mainThread")))
		}
	}
	return h.Ol(g.If(threaded, h.Class("threads")), rows, g.If(more > 0, h.Li(h.Class("divider"), s.text("stack.moreThreads", vocab.Number(more)))))
}

// callStack is the rows of one thread, after some calls of other threads.
func (s screen) callStack(stack []state.Place, before int, picked *trace.Frame) (rows g.Group) {
	for depth, place := range stack {
		if left := len(stack) - innerCalls - outerCalls; left > 1 && depth >= innerCalls && depth < innerCalls+left {
			if depth == innerCalls {
				rows = append(rows, h.Li(h.Class("divider"), s.text("stack.more", vocab.Number(left))))
			}
			continue
		}
		current := place.Frame == picked
		rows = append(rows, h.Li(h.Button(act("frame", before+depth), g.If(current, g.Group{h.Aria("current", "true"), reveal(s.Step)}), s.call(place.Frame))))
		if thread := place.Frame.Thread; thread != "" {
			rows = append(rows, h.Li(h.Class("divider"), s.text("stack.thread", vocab.Text(thread))))
		}
	}
	return rows
}

func (s screen) call(frame *trace.Frame) g.Node {
	arguments := ""
	for i, arg := range frame.Args {
		if i > 0 {
			arguments += ", "
		}
		arguments += s.brief(arg)
	}
	return g.Group{g.Text(frame.Listing.Name), h.Span(h.Class("arguments"), g.Text("("+arguments+")"))}
}
