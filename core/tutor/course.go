// Package tutor holds the course, and judges its stops, questions and challenges on a run.
//
// A course stores no step number and no computed answer. It stores moments and queries,
// which Open resolves, so the page and "stagewalk check" see a lesson through the same code.
package tutor

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
)

// Format is the version of the lesson format, and of the course.json that is compiled from it.
const Format = 1

// A Course is what course.json holds.
type Course struct {
	Format   int       `json:"format"`
	Lessons  []*Lesson `json:"lessons"`
	Glossary []Term    `json:"glossary,omitempty"`
}

// A Term is an entry of the glossary.
type Term struct {
	ID      string `json:"id"`
	Name    Label  `json:"name"`
	Meaning Words  `json:"meaning"`
}

// A Lesson is a series of pages about one idea.
type Lesson struct {
	ID      string `json:"id"`
	Number  int    `json:"number"`
	Title   Label  `json:"title"`
	Summary Label  `json:"summary,omitempty"`
	// Part is set on a lesson that begins a part of the course.
	Part      Label               `json:"part,omitempty"`
	Pages     []*Page             `json:"pages"`
	Scenarios map[string]Variants `json:"scenarios"`
	// Generated is set on practice, which is no part of the course or of the learner's progress.
	Generated bool `json:"-"`

	packed []byte // its line of course.json, until Unpack has read it
}

// These are the languages that a lesson's programs are written in.
const (
	Scala  = "scala"
	Python = "python"
)

// Variants holds one scenario in Scala, in Python or in both.
type Variants map[string]engine.Scenario

// Choose returns the scenario in the preferred language, or else the only one.
func (v Variants) Choose(preferred string) engine.Scenario {
	for _, language := range []string{preferred, Scala} {
		if scenario, ok := v[language]; ok {
			return scenario
		}
	}
	return v[Python]
}

// A Page is some text beside one moment of one run. It sets at most one exercise.
type Page struct {
	ID    string `json:"id"`
	Title Label  `json:"title"`
	Text  Words  `json:"text,omitempty"`
	// After is held back until the exercise is done.
	After Words `json:"after,omitempty"`

	Scenario string   `json:"scenario"` // a key of Lesson.Scenarios
	Stop     Source   `json:"stop,omitzero"`
	Select   Source   `json:"select,omitzero"`
	Panes    []string `json:"panes,omitempty"`
	Dock     string   `json:"dock,omitempty"`
	Depth    string   `json:"depth,omitempty"`
	Picture  string   `json:"picture,omitempty"`
	// Boxes is "operators" for a graph as written. Otherwise each box is one of the JVM's RDDs.
	Boxes string `json:"boxes,omitempty"`
	// CloseUp is the sample with which to show the inside of the selected shuffle, if the page does.
	CloseUp string `json:"closeUp,omitempty"`

	Question  *Question  `json:"question,omitempty"`
	Drill     *Drill     `json:"drill,omitempty"`
	Challenge *Challenge `json:"challenge,omitempty"`
}

// HasExercise reports whether the page asks the learner to do something.
func (p *Page) HasExercise() bool { return p.Question != nil || p.Drill != nil || p.Challenge != nil }

// A Source is a query or a moment as its author wrote it.
type Source struct {
	Text string `json:"text"`
	Line int    `json:"-"` // in the lesson's file; only the compiler has it
}

// A Question is a prediction. It is answered by a choice if it has Choices, and otherwise
// by a number or a click, as its Answer's value demands.
type Question struct {
	Ask     Words    `json:"ask"`
	Choices []Choice `json:"choices,omitempty"`
	Answer  Source   `json:"answer"`
	// All asks for every thing in the answer. Otherwise any one of them will do.
	All   bool     `json:"all,omitempty"`
	Wrong []Reason `json:"wrong,omitempty"`
	// Then is the moment that shows the answer, counted from the page's stop.
	Then Source `json:"then,omitzero"`
}

// A Choice is one offered answer. Its key is a capital letter.
type Choice struct {
	Key  string `json:"key"`
	Text Words  `json:"text"`
}

// A Reason says why the answers in When are wrong. With no When it serves for any.
type Reason struct {
	When Source `json:"when,omitzero"`
	Text Words  `json:"text"`
}

// A Drill lets the learner make each of the scheduler's Moves from the page's stop up to Until.
type Drill struct {
	Moves []string `json:"moves"`
	Until Source   `json:"until"`
}

// A Challenge is a set of goals for the learner's own version of the page's scenario.
type Challenge struct {
	Ask   Words  `json:"ask"`
	Goals []Goal `json:"goals"`
	// KeepRDDs must still feed the jobs. Each of KeepOperators is a list of operators
	// that together must be called as often as before.
	KeepRDDs      []string   `json:"keepRDDs,omitempty"`
	KeepOperators [][]string `json:"keepOperators,omitempty"`
	// Allow lists what the learner may change: program, cluster, faults, preservesPartitioning.
	Allow    []string `json:"allow"`
	Hints    []Words  `json:"hints,omitempty"`
	Solution string   `json:"solution"` // a key of Lesson.Scenarios
}

// A Goal is a test of a run, with its wording. A Guard is one that the starting run already meets.
type Goal struct {
	Text  Words  `json:"text"`
	Test  Source `json:"test"`
	Guard bool   `json:"guard,omitempty"`
}

// A Label is plain text, by language.
type Label map[string]string

// In returns the label in a language, or else in English.
func (l Label) In(language string) string { return inLanguage(l, language) }

func inLanguage[T any](texts map[string]T, language string) T {
	if text, ok := texts[language]; ok {
		return text
	}
	return texts[messages.English]
}

// Lesson returns the lesson with that id, or nil.
func (c *Course) Lesson(id string) *Lesson {
	if i := slices.IndexFunc(c.Lessons, func(l *Lesson) bool { return l.ID == id }); i >= 0 {
		return c.Lessons[i]
	}
	return nil
}

// Term returns the glossary's entry with that id.
func (c *Course) Term(id string) (Term, bool) {
	if i := slices.IndexFunc(c.Glossary, func(t Term) bool { return t.ID == id }); i >= 0 {
		return c.Glossary[i], true
	}
	return Term{}, false
}

// PageIndex returns the place of the page with that id, or -1.
func (l *Lesson) PageIndex(id string) int {
	return slices.IndexFunc(l.Pages, func(p *Page) bool { return p.ID == id })
}
