package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// showRound holds the picture at the open round. If there is none it goes to a step, and is free to move.
func (p *Page) showRound(step int) {
	round, open := p.state.Lesson.OpenRound()
	if p.state.Quiet = open && !p.state.Embed; open {
		step, p.state.Limit = round.Step, round.Step
	}
	p.pauseAt(step)
}

// answerWith offers a click to an open question, and reports whether it took it.
// One that is answered by clicking takes them all, so that a near miss selects nothing.
func (p *Page) answerWith(subject vocab.Value) bool {
	round, open := p.state.Lesson.OpenRound()
	if !open || !p.state.Quiet || len(round.Candidates) == 0 {
		return false
	}
	if picked, ok := p.state.Lesson.Scene.Pick(round, subject); ok {
		p.pick(round, picked)
	}
	return true
}

// stepTellsAnswer reports whether the graph would give an open question away by marking what the step is about.
func (p *Page) stepTellsAnswer() bool {
	l := &p.state.Lesson
	round, open := l.OpenRound()
	step, _ := p.state.Current()
	if !open || !p.state.Quiet || l.Scene.Page.Question == nil {
		return false
	}
	return slices.ContainsFunc(step.Args, func(arg vocab.Value) bool {
		thing, ok := l.Scene.Pick(round, arg)
		return ok && l.Scene.Judge(round, vocab.List{thing}).Right
	})
}

// answerByButton takes the place of a choice or a candidate in its list.
func (p *Page) answerByButton(e Event) {
	l := &p.state.Lesson
	switch round, open := l.OpenRound(); {
	case !open:
	case round.Input == tutor.ByChoice:
		p.judge(vocab.List{vocab.Text(l.Scene.Page.Question.Choices[number(e.Arg)].Key)})
	default:
		p.pick(round, round.Candidates[number(e.Arg)])
	}
}

func (p *Page) answerByNumber(e Event) {
	n, err := strconv.Atoi(strings.TrimSpace(e.Fields["answer"]))
	if err != nil {
		p.state.Lesson.Verdict = &tutor.Verdict{Message: vocab.Say("lesson.notANumber")}
		return
	}
	p.judge(vocab.List{vocab.Number(n)})
}

func (p *Page) pick(round tutor.Round, thing vocab.Value) {
	l := &p.state.Lesson
	switch i := slices.Index(l.Picked, thing); {
	case round.Input != tutor.ByPickAll:
		p.judge(vocab.List{thing})
	case i >= 0:
		l.Picked, l.Verdict = slices.Delete(l.Picked, i, i+1), nil
	default:
		l.Picked, l.Verdict = append(l.Picked, thing), nil
	}
}

func (p *Page) judge(given vocab.List) {
	l := &p.state.Lesson
	round, open := l.OpenRound()
	if !open {
		return
	}
	verdict := l.Scene.Judge(round, given)
	l.Verdict, l.Shown = &verdict, false
	if verdict.Right {
		p.nextRound()
	} else if round.Input != tutor.ByPickAll {
		l.Tried = append(l.Tried, given...)
	}
}

func (p *Page) revealAnswer(Event) {
	l := &p.state.Lesson
	if _, open := l.OpenRound(); open {
		l.Verdict, l.Shown = &tutor.Verdict{Right: true}, true
		p.nextRound()
	}
}

// nextRound moves the picture on: to the next move of a drill, or to the step that shows the answer.
func (p *Page) nextRound() {
	l := &p.state.Lesson
	l.Round, l.Picked, l.Tried, p.state.Selected = l.Round+1, nil, nil, l.Scene.Selected
	if p.showRound(l.Scene.Then); l.Done() {
		p.do(Focus{"#lesson-verdict"}) // the control that had the keyboard is gone
	}
}

// assess judges the latest run against the challenge.
func (p *Page) assess() {
	l, s := &p.state.Lesson, p.state.Session
	l.Assessed, l.Checks = s.Latest, l.Scene.Assess(s.Scenario, s.Latest)
	// An edit that loses the learner's place leaves it at the first action, where the picture shows nothing of the goal.
	if stop, found := l.Scene.StopIn(s.Run); found && s.Step == firstAction(s.Run) {
		s.Step = stop
	}
}
