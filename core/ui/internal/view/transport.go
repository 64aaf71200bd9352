package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// transport is the bar along the bottom: what just happened, and the ways to move.
func (s screen) transport() g.Node {
	atStart, atEnd := s.Step == 0, s.Step >= s.Furthest()
	return h.Section(h.ID("transport"), s.label("pane.transport"),
		h.P(h.ID("narration"), h.Role("status"), s.label("pane.narration"), g.If(s.Playing, h.Aria("live", "off")), s.narration()),
		h.Div(h.ID("controls"),
			h.Div(h.Class("group"),
				s.button("move.back", "back", disabled(atStart), s.tip("keys.back"), icon("back")),
				h.Button(h.Class("primary"), act("step"), disabled(atEnd), s.tip("keys.step"), s.text("move.step"), icon("step")),
				g.Iff(s.Shows(state.Controls), func() g.Node { return s.moreControls(atEnd) }),
			),
			g.Iff(s.Shows(state.Timeline), s.scrubber),
		),
	)
}

func (s screen) narration() g.Node {
	if s.awaitsPrediction() {
		return s.text("lesson.awaited")
	}
	if story, isRow := s.SelectedRow(); isRow && s.SelectionTold {
		return s.sentence(story.Brief())
	} else if s.SelectionTold && s.SelectedOperator() != nil {
		return s.operatorInBrief()
	}
	if step, ok := s.Current(); ok && s.Depth == trace.Tasks {
		return s.sentence(s.Flow().Narrate(step, s.Step))
	} else if ok {
		return s.sentence(step.Message())
	}
	return s.text("move.nothing")
}

func (s screen) moreControls(atEnd bool) g.Node {
	play, hasCalls := "move.play", s.Mode != state.EventLog
	if s.Playing {
		play = "move.pause"
	}
	spare := g.If(s.Depth == trace.Tasks, h.Class("wide-only")) // a phone needs the room more
	finest := "move.lines"
	if !hasCalls {
		finest = "log.page.everyTask"
	}
	return g.Group{
		g.If(hasCalls, g.Group{
			s.button("move.over", "over", spare, disabled(atEnd), s.tip("keys.over")),
			s.button("move.out", "out", spare, disabled(atEnd), s.tip("keys.out")),
		}),
		s.button(play, "play", h.Class("play"), s.tip("keys.play")),
		h.Select(h.Class("wide-only"), onChange("speed"), s.labelAndTip("move.speed"),
			g.Map([]int{1, 2, 4, 16}, func(speed int) g.Node { return option(speed, speed == s.Speed, g.Textf("%d×", speed)) })),
		h.Select(onChange("depth"), s.labelAndTip("move.depth"),
			option(int(trace.Lines), s.Depth == trace.Lines, s.text(finest)),
			g.If(hasCalls, option(int(trace.Calls), s.Depth == trace.Calls, s.text("move.calls"))),
			option(int(trace.Events), s.Depth == trace.Events, s.text("move.events")),
			g.If(hasCalls, option(int(trace.Tasks), s.Depth == trace.Tasks, s.text("move.rows"))),
		),
		g.If(len(s.Breakpoints) > 0 && hasCalls, s.button("move.continue", "continue", h.ID("continue"), disabled(atEnd), s.tip("keys.continue"))),
	}
}
