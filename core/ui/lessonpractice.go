package ui

import (
	"hash/fnv"

	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// seeds keeps a seed short enough to read out to a class.
const seeds = 100_000

// lessonNamed returns a lesson of the course or a generated one, or nil.
func (p *Page) lessonNamed(id string) *tutor.Lesson {
	l := &p.state.Lesson
	if l.Current != nil && l.Current.ID == id {
		return l.Current
	}
	if level, seed, ok := tutor.ParsePracticeID(id); ok {
		return tutor.Practice(level, seed, l.Preferred)
	}
	if id == tutor.OwnPractice {
		work, _ := p.keptWork()
		if quiz := tutor.Quiz(work.Scenario); len(quiz.Pages) > 0 {
			return quiz
		}
	}
	return l.Course.Lesson(id)
}

// practise opens a new generated program. Its seed comes from the visit and from the program before.
func (p *Page) practise(level int) {
	l, hash := &p.state.Lesson, fnv.New32a()
	hash.Write([]byte(p.storage.visit + l.Current.ID))
	p.openPage(tutor.Practice(level, int(hash.Sum32()%seeds), l.Preferred), 0)
	p.showPlace(false)
}

// quizOwnProgram turns the playground's program into questions.
func (p *Page) quizOwnProgram(Event) {
	quiz := tutor.Quiz(p.state.Scenario)
	if len(quiz.Pages) == 0 || p.state.Lesson.Course == nil {
		p.warn(vocab.Say("practice.nothingToAsk"))
		return
	}
	p.keepWork()
	p.enter(state.Lessons)
	p.openPage(quiz, 0)
	p.showPlace(false)
}
