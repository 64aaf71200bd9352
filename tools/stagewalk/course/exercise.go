package course

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/tutor"
)

// readExercise reads the logic of a page's question, drill or challenge. It leaves an
// empty passage for each field of words, which every language then fills in.
func (l *lesson) readExercise(p *page) {
	b := p.section.exercise
	passage := func() tutor.Words {
		p.passages = append(p.passages, tutor.Words{})
		return p.passages[len(p.passages)-1]
	}
	switch b.kind {
	case "question":
		l.require(b, "ask", "answer answers", "wrong")
		p.Question = l.readQuestion(b, passage)
	case "drill":
		l.require(b, "moves", "until")
		p.Drill = &tutor.Drill{Moves: l.someOf(b.get("moves"), strings.Join(tutor.Moves(), " ")), Until: b.get("until").source()}
	case "challenge":
		l.require(b, "ask", "goal", "hint", "solution", "cheat")
		p.Challenge = l.readChallenge(p, b, passage)
	}
}

// require reports each group of keys of which the block has none.
func (l *lesson) require(b block, groups ...string) {
	for _, group := range groups {
		if !slices.ContainsFunc(b.fields, func(f field) bool { return among(f.name, group) && f.value != "" }) {
			l.source.errorf(b.line, "this %s needs %q", b.kind, strings.Fields(group)[0]+":")
		}
	}
}

func (l *lesson) readQuestion(b block, passage func() tutor.Words) *tutor.Question {
	q := &tutor.Question{Then: b.get("then").source()}
	for _, f := range b.fields {
		switch f.name {
		case "ask":
			q.Ask = passage()
		case "answer", "answers":
			q.Answer, q.All = f.source(), f.name == "answers"
		case "choice":
			if want := string(rune('A' + len(q.Choices))); f.detail != want {
				l.source.errorf(f.line, "got %q, want %q", f.key(), "choice "+want)
			}
			q.Choices = append(q.Choices, tutor.Choice{Key: f.detail, Text: passage()})
		case "wrong":
			q.Wrong = append(q.Wrong, tutor.Reason{When: tutor.Source{Text: f.detail, Line: f.line}, Text: passage()})
		}
	}
	return q
}

func (l *lesson) readChallenge(p *page, b block, passage func() tutor.Words) *tutor.Challenge {
	c := &tutor.Challenge{Allow: []string{tutor.AllowProgram}}
	for i, f := range b.fields {
		switch f.name {
		case "ask":
			c.Ask = passage()
		case "hint":
			c.Hints = append(c.Hints, passage())
		case "goal", "guard":
			goal := tutor.Goal{Text: passage(), Guard: f.name == "guard"}
			if i+1 < len(b.fields) && b.fields[i+1].name == "test" {
				goal.Test = b.fields[i+1].source()
			} else {
				l.source.errorf(f.line, `this %s needs a "test:" on the line after it`, f.name)
			}
			c.Goals = append(c.Goals, goal)
		case "test":
			if i == 0 || !among(b.fields[i-1].name, "goal guard") {
				l.source.errorf(f.line, `a test belongs just after a "goal:" or a "guard:"`)
			}
		case "keep":
			l.readKeep(c, f)
		case "allow":
			c.Allow = l.someOf(f, strings.Join([]string{tutor.AllowProgram, tutor.AllowCluster, tutor.AllowFaults, tutor.AllowPreserving}, " "))
		case "solution":
			program, setup := l.overlay(p, f)
			c.Solution = l.scenario(program, setup, f.line)
			p.solution = attempt{f, l.Scenarios[c.Solution]}
		case "cheat":
			program, setup := l.overlay(p, f)
			p.cheats = append(p.cheats, attempt{f, l.variants(program, setup, f.line)})
		}
	}
	return c
}

func (l *lesson) readKeep(c *tutor.Challenge, f field) {
	switch f.detail {
	case "rdds":
		c.KeepRDDs = f.items()
	case "operators":
		for _, item := range f.items() {
			c.KeepOperators = append(c.KeepOperators, strings.Split(item, "/"))
		}
	default:
		l.source.errorf(f.line, `got %q, want "keep rdds" or "keep operators"`, f.key())
	}
}
