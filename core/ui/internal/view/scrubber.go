package view

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s screen) scrubber() g.Node {
	position := s.say.Say("move.position", vocab.Number(s.Step), vocab.Number(s.LastStep()))
	return h.Div(h.ID("scrubber"),
		h.Button(h.Class("quiet"), act("chapter.earlier"), s.labelAndTip("move.earlierChapter"), icon("earlier")),
		h.Div(h.Class("track"),
			h.Input(h.Type("range"), h.Min("0"), h.Max(strconv.Itoa(s.LastStep())), h.Value(strconv.Itoa(s.Step)),
				h.Data("input", "seek"), h.Data("keys", "slider"), s.label("pane.timeline")),
			h.Div(h.Class("chapters"), h.Aria("hidden", "true"), g.Iff(!s.Quiet, s.chapters)),
			s.faultMarks(),
		),
		h.Button(h.Class("quiet"), act("chapter.later"), s.labelAndTip("move.laterChapter"), icon("later")),
		h.Div(h.Class("position"), h.Span(g.Text(position)), g.Iff(!s.Quiet, s.chapterTitle)),
	)
}

func (s screen) chapterTitle() g.Node {
	chapter := s.Run.Trace.Chapters.At(s.Step)
	return g.If(chapter.Key != "", h.Strong(s.text(chapter.Key, vocab.Job(chapter.Job))))
}

// percent returns how far along the scrubber a step lies.
func (s screen) percent(step int) float64 { return 100 * float64(step) / float64(max(1, s.LastStep())) }

// chapters is one bar, filled up to the cursor, which the segments cut into pieces.
func (s screen) chapters() g.Node {
	return g.Group{
		h.Div(h.Class("passed"), css("--passed:%.2f%%", s.percent(s.Step))),
		g.Map(s.segments(), func(part segment) g.Node {
			current := when(part.Holds(s.Step) || s.Step == part.Until && s.Step == s.LastStep(), "current")
			return s.segment(part, current)
		}),
	}
}

// A segment is a stretch of the scrubber: a chapter, or several that are too short to tell apart.
type segment struct {
	trace.Period
	title vocab.Message
}

// mostChapters is how many fit. With more, the scrubber is cut by job, and then evenly.
const mostChapters = 24

func (s screen) segments() []segment {
	chapters, lastStep := s.Run.Trace.Chapters, s.LastStep()
	byJob, firstJob := len(chapters) > mostChapters, 0
	if jobs := s.Run.History.Jobs; len(jobs) > 0 {
		firstJob = jobs[0].ID
	}
	var segments []segment
	newest := firstJob // jobs that overlap take turns, and each is named only once
	for _, chapter := range chapters {
		job := chapter.Value.Job
		if last := len(segments) - 1; last >= 0 {
			if byJob && (job <= newest || s.percent(chapter.Step-segments[last].From) < 100/mostChapters) {
				continue
			}
			segments[last].Until, newest = chapter.Step, max(newest, job)
		}
		title := vocab.Say(chapter.Value.Key, vocab.Job(job))
		if byJob {
			title = vocab.Say("name.job", vocab.Number(max(firstJob, job))) // what precedes the first job goes with it
		}
		segments = append(segments, segment{trace.Period{From: chapter.Step, Until: lastStep}, title})
	}
	return segments
}

func (s screen) segment(part segment, look string) g.Node {
	title := s.say.Text(part.title)
	return h.Div(classes("chapter", look), act("seek", part.From), h.Title(title),
		css("left:%.2f%%;width:%.2f%%", s.percent(part.From), s.percent(part.Until-part.From)),
		h.Span(g.Text(title)))
}
