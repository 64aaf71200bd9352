package tutor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/tutor/internal/query"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Scene is a page with its moments and queries resolved on a run.
type Scene struct {
	Page *Page
	// Step is where the page opens, and Then where it stands once its exercise is done.
	Step, Then int
	Selected   vocab.Value
	// Rounds are the predictions to make: one for a question, one a move for a drill.
	Rounds []Round
	// Problems are the author's mistakes. A scene that has some is still safe to show.
	Problems []Problem

	scope query.Scope
}

// A Problem is a mistake at a line of a lesson's file.
type Problem struct {
	Line int
	Err  error
}

// Open resolves a page on a recorded run of its scenario.
func Open(page *Page, scenario engine.Scenario, run *engine.Result) *Scene {
	s := &Scene{Page: page, scope: query.Scope{Scenario: scenario, Run: run, Sample: page.CloseUp}}
	s.Step = s.find(page.Stop, 0, 0)
	s.scope.Step, s.Then = s.Step, s.Step
	if page.Select.Text != "" {
		if selected := s.eval(s.scope, page.Select); len(selected) > 0 {
			s.Selected = selected[0]
		}
	}
	if _, isShuffle := s.Selected.(vocab.Shuffle); page.CloseUp != "" && !isShuffle {
		s.complain(page.Select.Line, errors.New("a page with a closeup must select a shuffle"))
	}
	switch {
	case page.Question != nil:
		s.Then = s.find(page.Question.Then, s.Step+1, s.Step)
		if round := s.questionRound(page.Question); len(round.Answer) > 0 {
			s.Rounds = []Round{round}
		}
	case page.Drill != nil:
		s.Then = s.find(page.Drill.Until, s.Step+1, s.Step)
		s.Rounds = s.drillRounds(page.Drill)
	}
	return s
}

// find returns the first step of a recorded run that a moment names.
func find(run *engine.Result, moment string) (int, error) {
	return query.Scope{Run: run}.Find(moment, 0)
}

// StopIn returns the page's stop in the run of the learner's own version, if it is reached there.
func (s *Scene) StopIn(run *engine.Result) (step int, found bool) {
	step, err := find(run, s.Page.Stop.Text)
	return step, err == nil
}

// Eval answers a query at the page's stop.
func (s *Scene) Eval(text string) (vocab.List, error) { return s.scope.Eval(text) }

// Holds answers a comparison at the page's stop.
func (s *Scene) Holds(text string) (bool, error) { return s.scope.Holds(text) }

func (s *Scene) complain(line int, err error) {
	if err != nil {
		s.Problems = append(s.Problems, Problem{line, err})
	}
}

func (s *Scene) find(moment Source, from, otherwise int) int {
	if moment.Text == "" {
		return otherwise
	}
	step, err := s.scope.Find(moment.Text, from)
	if s.complain(moment.Line, err); err != nil {
		return otherwise
	}
	return step
}

func (s *Scene) eval(scope query.Scope, source Source) vocab.List {
	values, err := scope.Eval(source.Text)
	s.complain(source.Line, err)
	return values
}

// Read returns prose as it stands at a step: with its queries answered, and with only those
// notes that are for the preferred programming language. The problems are queries that
// fail, and claims that are false.
func (s *Scene) Read(prose Prose, step int, preferred string) (Prose, []Problem) {
	r := reader{scope: s.scope.At(step), preferred: preferred}
	return r.read(prose), r.problems
}

type reader struct {
	scope     query.Scope
	preferred string
	problems  []Problem
}

func (r *reader) read(prose Prose) Prose {
	prose = slices.DeleteFunc(slices.Clone(prose), func(n Node) bool { return n.Kind == Note && n.Text != r.preferred })
	for i := range prose {
		node := &prose[i]
		node.Children = r.read(node.Children)
		if node.Kind == Query {
			if err := r.answer(node); err != nil {
				r.problems = append(r.problems, Problem{node.Line, err})
			}
		}
	}
	return prose
}

// answer gives a query's node its value. Words beside a query either link to a thing or state a claim.
func (r *reader) answer(node *Node) error {
	values, err := r.scope.Eval(node.Text)
	if err != nil {
		return err
	}
	holds, isClaim := query.Truth(values)
	isThing := len(values) > 0 && vocab.SubjectOf(values[0]) != ""
	switch {
	case isClaim && !holds:
		return r.falseClaim(node.Text)
	case isClaim:
		node.Value = vocab.Text("")
	case len(node.Children) > 0 && !isThing:
		return fmt.Errorf("%q is neither a thing to link to nor a comparison to check", node.Text)
	case len(node.Children) > 0:
		node.Value = values[0]
	case isThing && query.Same(values, r.scope.RDDsNamed(node.Text)):
		node.Value, node.Children = values[0], Prose{{Kind: Code, Text: node.Text}}
	default:
		node.Value = values
	}
	return nil
}

// falseClaim adds what the claim's left side came to, where it has one.
func (r *reader) falseClaim(claim string) error {
	for _, comparison := range []string{" = ", " != ", " <", " >"} {
		if left, _, found := strings.Cut(claim, comparison); found {
			if values, err := r.scope.Eval(left); err == nil {
				return fmt.Errorf("%q is false: %s is %s", claim, left, inEnglish(r.scope.Run, values))
			}
		}
	}
	return fmt.Errorf("%q is false", claim)
}

func inEnglish(run *engine.Result, value vocab.Value) string {
	return messages.Load(messages.English).About(run.History).Text(value)
}
