package view

import (
	"fmt"
	"strconv"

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
				g.Iff(s.Shows(state.Controls), func() g.Node {
					return s.once(fmt.Sprint("controls ", atEnd, s.Playing), func() g.Node { return s.moreControls(atEnd) })
				}),
			),
			g.Iff(s.Shows(state.Timeline), s.scrubber),
		),
	)
}

func (s screen) narration() g.Node {
	if s.awaitsPrediction() {
		return s.text("lesson.awaited")
	}
	if step, ok := s.Current(); ok {
		return s.sentence(step.Message())
	}
	return s.text("move.nothing")
}

func (s screen) moreControls(atEnd bool) g.Node {
	play, hasCalls := "move.play", s.Mode != state.EventLog
	if s.Playing {
		play = "move.pause"
	}
	finest := "move.lines"
	if !hasCalls {
		finest = "log.page.everyTask"
	}
	return g.Group{
		g.If(hasCalls, g.Group{
			s.button("move.over", "over", disabled(atEnd), s.tip("keys.over")),
			s.button("move.out", "out", disabled(atEnd), s.tip("keys.out")),
		}),
		s.button(play, "play", h.Class("play"), s.tip("keys.play")),
		h.Select(h.Class("wide-only"), onChange("speed"), s.labelAndTip("move.speed"),
			g.Map([]int{1, 2, 4, 16}, func(speed int) g.Node { return option(speed, speed == s.Speed, g.Textf("%d×", speed)) })),
		h.Select(onChange("depth"), s.labelAndTip("move.depth"),
			option(int(trace.Lines), s.Depth == trace.Lines, s.text(finest)),
			g.If(hasCalls, option(int(trace.Calls), s.Depth == trace.Calls, s.text("move.calls"))),
			option(int(trace.Events), s.Depth == trace.Events, s.text("move.events")),
		),
		g.If(len(s.Breakpoints) > 0 && hasCalls, s.button("move.continue", "continue", h.ID("continue"), disabled(atEnd), s.tip("keys.continue"))),
	}
}

func (s screen) scrubber() g.Node {
	position := s.say.Say("move.position", trace.Number(s.Step), trace.Number(s.LastStep()))
	return h.Div(h.ID("scrubber"),
		h.Button(h.Class("quiet"), act("chapter.earlier"), s.labelAndTip("move.earlierChapter"), icon("earlier")),
		h.Div(h.Class("track"),
			h.Input(h.Type("range"), h.Min("0"), h.Max(strconv.Itoa(s.LastStep())), h.Value(strconv.Itoa(s.Step)),
				h.Data("input", "seek"), h.Data("keys", "slider"), s.label("pane.timeline")),
			h.Div(h.Class("chapters"), h.Aria("hidden", "true"), g.If(!s.Quiet, g.Map(s.segments(), s.segment))),
			s.faultMarks(),
		),
		h.Button(h.Class("quiet"), act("chapter.later"), s.labelAndTip("move.laterChapter"), icon("later")),
		h.Div(h.Class("position"), h.Span(g.Text(position)), g.Iff(!s.Quiet, s.chapterTitle)),
	)
}

func (s screen) chapterTitle() g.Node {
	chapter := s.Run.Trace.Chapters.At(s.Step)
	return g.If(chapter.Key != "", h.Strong(s.text(chapter.Key, trace.Job(chapter.Job))))
}

// percent returns how far along the scrubber a step lies.
func (s screen) percent(step int) float64 { return 100 * float64(step) / float64(max(1, s.LastStep())) }

// A segment is a stretch of the scrubber: a chapter, or several that are too short to tell apart.
type segment struct {
	trace.Period
	title trace.Message
}

// mostChapters is how many fit. With more, the scrubber is cut by job, and then evenly.
const mostChapters = 24

func (s screen) segments() []segment {
	chapters := s.Run.Trace.Chapters
	byJob, firstJob := len(chapters) > mostChapters, 0
	if jobs := s.Run.History.Jobs; len(jobs) > 0 {
		firstJob = jobs[0].ID
	}
	var segments []segment
	for i, chapter := range chapters {
		title := trace.Say(chapter.Value.Key, trace.Job(chapter.Value.Job))
		if byJob {
			title = trace.Say("name.job", trace.Number(max(firstJob, chapter.Value.Job))) // what precedes the first job goes with it
		}
		if last := len(segments) - 1; last >= 0 {
			sameJob := chapter.Value.Job < 0 || chapter.Value.Job == chapters[i-1].Value.Job
			if byJob && (sameJob || chapter.Value.Job == firstJob && last == 0 || s.percent(chapter.Step-segments[last].From) < 100/mostChapters) {
				continue
			}
			segments[last].Until = chapter.Step
		}
		segments = append(segments, segment{trace.Period{From: chapter.Step, Until: s.LastStep()}, title})
	}
	return segments
}

func (s screen) segment(part segment) g.Node {
	title := s.say.Text(part.title)
	done := 100 * float64(min(max(s.Step, part.From), part.Until)-part.From) / float64(max(1, part.Until-part.From))
	current := part.Holds(s.Step) || s.Step == part.Until && s.Step == s.LastStep()
	return h.Div(classes("chapter", when(current, "current")), act("seek", part.From), h.Title(title),
		css("left:%.2f%%;width:%.2f%%;--passed:%.1f%%", s.percent(part.From), s.percent(part.Until-part.From), done),
		h.Span(g.Text(title)))
}
