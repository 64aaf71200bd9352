package state

import (
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Lesson is the state of lesson mode.
type Lesson struct {
	Course   *tutor.Course // nil if it could not be read
	Progress tutor.Progress
	// Unsaved says why progress is not being kept, if it is not.
	Unsaved vocab.Message
	// Preferred is the learner's programming language.
	Preferred string
	// Place is the last page of the course that this tab opened, as "lesson/page".
	Place string

	// Current is the open lesson and Index its open page. Scene is nil until one has been opened.
	Current *tutor.Lesson
	Index   int
	Scene   *tutor.Scene
	// Start is the page's own scenario, and Run its run, which the text is about.
	Start engine.Scenario
	Run   *engine.Result
	*Exercise
}

// An Exercise is how far the learner has come with a page's question, drill or challenge.
type Exercise struct {
	// Round is the open round, which is past the last once all are answered.
	Round int
	// Picked is the things chosen so far where several are wanted, and Tried the wrong answers.
	Picked, Tried vocab.List
	// Verdict is on the latest answer, if there has been one. Shown is set if the learner asked for it instead.
	Verdict *tutor.Verdict
	Shown   bool

	Hints         int
	SolutionShown bool
	Checks        []tutor.Check
	// Assessed is the run that Checks are about.
	Assessed *engine.Result
}

// OpenRound returns the prediction that awaits an answer.
func (l *Lesson) OpenRound() (tutor.Round, bool) {
	if l.Scene == nil || l.Round >= len(l.Scene.Rounds) {
		return tutor.Round{}, false
	}
	return l.Scene.Rounds[l.Round], true
}

// Done reports whether the page has nothing left to ask.
func (l *Lesson) Done() bool {
	if l.Scene.Page.Challenge != nil {
		return tutor.Solved(l.Checks)
	}
	_, open := l.OpenRound()
	return !open
}

// Neighbour returns the page before or after the open one, in whichever lesson it is.
func (l *Lesson) Neighbour(by int) (lesson *tutor.Lesson, index int, found bool) {
	if index = l.Index + by; index >= 0 && index < len(l.Current.Pages) {
		return l.Current, index, true
	}
	for i, other := range l.Course.Lessons {
		if i -= by; i >= 0 && i < len(l.Course.Lessons) && l.Course.Lessons[i] == l.Current {
			if by < 0 {
				return other, len(other.Pages) - 1, true
			}
			return other, 0, true
		}
	}
	return nil, 0, false
}
