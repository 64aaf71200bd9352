package view

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s screen) exercise() g.Node {
	l := &s.Lesson
	var title, content g.Node
	switch page := l.Scene.Page; {
	case page.Question != nil:
		title, content = s.text("lesson.predict"), s.round(s.passage(page.Question.Ask, l.Scene.Step))
	case page.Drill != nil:
		round, _ := l.OpenRound()
		count := len(l.Scene.Rounds)
		title = s.text("lesson.drill", vocab.Number(min(l.Round+1, count)), vocab.Number(count))
		content = s.round(g.If(!l.Done(), s.taught(round.Prompt)))
	case page.Challenge != nil:
		title, content = s.text("lesson.challenge"), s.challenge(page.Challenge)
	default:
		return nil
	}
	return h.Div(h.ID("exercise"), classes(when(l.Done(), "done")), h.H3(h.Class("eyebrow"), title), content)
}

// awaitsPrediction reports whether a question is open, whose answer the narration might tell.
// A drill keeps its narration: each move follows from the step before.
func (s screen) awaitsPrediction() bool { return s.Quiet && s.Lesson.Scene.Page.Question != nil }

// taught is a sentence about the lesson's own run. Its names cannot be clicked, since a click would be taken for an answer.
func (s screen) taught(message vocab.Value) g.Node {
	s.say = s.Catalog.About(s.Lesson.Run.History)
	return s.unlinked(message)
}

func (s screen) round(ask g.Node) g.Node {
	l := &s.Lesson
	round, open := l.OpenRound()
	return g.Group{
		h.P(h.Class("ask"), h.Aria("live", "polite"), ask),
		h.Div(h.ID("lesson-input"), g.Iff(open, func() g.Node { return s.roundInput(round) })),
		h.Div(h.ID("lesson-verdict"), h.Role("status"), h.TabIndex("-1"),
			g.If(l.Verdict != nil && open, reveal(l.Round, " ", len(l.Tried))), s.verdict()),
		g.If(open, h.Div(h.Class("group"), s.button("lesson.reveal", "lesson.reveal", h.Class("quiet")))),
	}
}

func (s screen) roundInput(round tutor.Round) g.Node {
	switch round.Input {
	case tutor.ByChoice:
		var choices g.Group
		for i, choice := range s.Lesson.Scene.Page.Question.Choices {
			prose, _ := s.Lesson.Scene.Read(choice.Text.In(s.Catalog.Language), round.Step, s.Lesson.Preferred)
			choices = append(choices, h.Button(s.answerButton(i, vocab.Text(choice.Key)),
				h.Span(h.Class("key"), g.Text(choice.Key)), h.Span(s.inert().prose(prose))))
		}
		return h.Div(h.Class("choices"), choices)
	case tutor.ByNumber:
		return h.Form(h.Class("group"), h.Data("submit", "lesson.number"),
			h.Input(h.Type("number"), h.Name("answer"), h.Min("0"), h.Required(), h.AutoComplete("off"), s.label("lesson.yourAnswer")),
			h.Button(h.Type("submit"), s.text("lesson.check")))
	}
	inGraph := slices.Contains([]string{"rdd", "partition", "stage", "shuffle"}, kindOf(round.Answer[0])) || round.Answer[0] == tutor.Nothing
	if round.Input == tutor.ByPick {
		return g.Group{g.If(inGraph, h.P(h.Class("hint"), s.text("lesson.pick"))), s.candidates(round)}
	}
	hint := "lesson.pickAllPlaces"
	if inGraph {
		hint = "lesson.pickAll"
	}
	return g.Group{h.P(h.Class("hint"), s.text(hint)), s.candidates(round), s.button("lesson.check", "lesson.submit")}
}

// isPicked reports whether a thing is among those chosen so far for an open question.
func (s screen) isPicked(thing vocab.Value) bool {
	return s.Quiet && slices.Contains(s.Lesson.Picked, thing)
}

// inert returns a screen whose prose holds no controls, for use inside a button.
func (s screen) inert() screen {
	copied := *s.State
	copied.Mode, copied.Lesson.Course = "", &tutor.Course{}
	return screen{&copied, s.say}
}

func (s screen) answerButton(index int, answer vocab.Value) g.Node {
	return g.Group{act("lesson.answer", index), classes(when(slices.Contains(s.Lesson.Tried, answer), "tried"))}
}

// candidates offers as buttons all that can be clicked in the graph. Partitions stand in a row for each RDD.
func (s screen) candidates(round tutor.Round) g.Node {
	var buttons g.Group
	for i, thing := range round.Candidates {
		name := s.say.Text(thing)
		if thing == tutor.Nothing {
			name = s.say.Say("tutor.nothing")
		}
		look := g.Text(name)
		if partition, ok := thing.(vocab.Partition); ok {
			look = g.Group{h.Aria("label", name), g.Textf("%d", partition.Index)}
			if partition.Index == 0 {
				buttons = append(buttons, h.Span(h.Class("row")), h.Span(h.Class("of"), g.Text(s.say.Text(vocab.RDD(partition.RDD)))))
			}
		}
		buttons = append(buttons, h.Button(s.answerButton(i, thing),
			g.If(round.Input == tutor.ByPickAll, pressed(s.isPicked(thing))), look))
	}
	return h.Div(h.Class("candidates"), buttons)
}

func (s screen) verdict() g.Node {
	l := &s.Lesson
	line := func(class, key string, more g.Node) g.Node {
		return h.P(h.Class("verdict "+class), h.Strong(s.text(key)), g.Text(" "), more)
	}
	right := "lesson.right"
	if !l.Done() {
		right = "lesson.rightMove" // it stands under the next move's question
	}
	switch v := l.Verdict; {
	case v == nil:
		return nil
	case !v.Right && v.Reason != nil:
		return line("wrong", "lesson.wrong", s.passage(v.Reason, l.Scene.Step))
	case !v.Right:
		return line("wrong", "lesson.wrong", g.If(v.Message.Key != "", s.taught(v.Message)))
	case v.Message.Key != "":
		return line("right", right, s.taught(v.Message))
	case l.Shown && l.Scene.Page.Drill != nil:
		return line("shown", "lesson.lastMove", s.answerOf(l.Scene.Rounds[l.Round-1]))
	case l.Shown:
		return line("shown", "lesson.answer", s.answerOf(l.Scene.Rounds[l.Round-1]))
	}
	return line("right", right, s.answerOf(l.Scene.Rounds[l.Round-1]))
}

// answerOf says the right answer: for a move of a drill, in the words of the step that makes it.
func (s screen) answerOf(round tutor.Round) g.Node {
	l := &s.Lesson
	switch {
	case round.Answer[0] == tutor.Nothing:
		return s.taught(vocab.Say("lesson.nothingPushed", round.Prompt.Args[0]))
	case l.Scene.Page.Drill != nil:
		return s.taught(l.Run.Trace.Step(round.Outcome).Message())
	case round.Input == tutor.ByChoice:
		for _, choice := range l.Scene.Page.Question.Choices {
			if round.Answer[0] == vocab.Text(choice.Key) {
				return s.passage(choice.Text, round.Step)
			}
		}
	}
	return s.taught(round.Answer)
}

func (s screen) challenge(c *tutor.Challenge) g.Node {
	l := &s.Lesson
	hints := c.Hints[:min(l.Hints, len(c.Hints))]
	if l.Done() {
		hints = nil // to make room for the text that follows
	}
	return g.Group{
		h.P(h.Class("ask"), s.passage(c.Ask, l.Scene.Step)),
		h.Ul(h.Class("checks"), g.Map(l.Checks, s.check)),
		h.Div(h.ID("lesson-verdict"), h.Role("status"),
			g.If(l.Done(), h.P(h.Class("verdict right"), h.Strong(s.text("lesson.solved"))))),
		h.Ol(h.Class("hints"), h.Aria("live", "polite"), g.Map(hints, func(hint tutor.Words) g.Node {
			return h.Li(s.passage(hint, l.Scene.Step))
		})),
		h.Div(h.Class("group"), g.If(l.Hints > 0 && !l.Done(), reveal(l.Hints)),
			s.button("lesson.hint", "lesson.hint", disabled(l.Done() || l.Hints >= len(c.Hints))),
			s.button("lesson.solution", "lesson.solution"),
		),
	}
}

func (s screen) check(check tutor.Check) g.Node {
	class, symbol, status := "unmet", "○", "lesson.unmet"
	if check.Met {
		class, symbol, status = "met", "✓", "lesson.met"
	} else if check.Guard {
		class, symbol = "broken", "✗"
	}
	return h.Li(classes(class, when(check.Guard, "guard")), decoration(symbol),
		h.Span(h.Span(h.Class("unseen"), s.text(status)), s.checkText(check)))
}

func (s screen) checkText(check tutor.Check) g.Node {
	if check.Text != nil {
		return s.passage(check.Text, s.Lesson.Scene.Step)
	}
	return s.taught(check.Message)
}
