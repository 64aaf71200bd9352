package ui

import (
	"hash/fnv"
	"strings"

	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// seeds keeps a seed short enough to read out to a class.
const seeds = 100_000

// lessonAt reads "lesson/page". The lesson is one of the course or a generated one, or nil.
func (p *Page) lessonAt(place string) (lesson *tutor.Lesson, pageID string) {
	l := &p.state.Lesson
	id, pageID, _ := strings.Cut(place, "/")
	level, seed, isPractice := tutor.ParsePracticeID(id)
	switch {
	case id == tutor.OwnPractice:
		pageID, link, _ := strings.Cut(pageID, "/")
		return p.quizIn(link), pageID
	case isPractice && (l.Current == nil || l.Current.ID != id || l.Start.Language != l.Preferred):
		return tutor.Practice(level, seed, l.Preferred), pageID
	case isPractice:
		return l.Current, pageID
	}
	return l.Course.Lesson(id), pageID
}

// quizIn returns questions about the scenario in a link, or nil. With no link they are the open ones, or about the playground's work.
func (p *Page) quizIn(link string) *tutor.Lesson {
	l := &p.state.Lesson
	work, problem := save.OpenLink(link)
	if l.Current != nil && l.Current.ID == tutor.OwnPractice && (link == "" || scenarioFile(work.Scenario) == scenarioFile(l.Start)) {
		return l.Current
	}
	switch {
	case link != "" && problem != nil:
		p.warn(vocab.Say("save.notOpened", problem.Message))
		return nil
	case link == "" && p.restored:
		work.Scenario = p.sessions[state.Playground].Scenario
	case link == "":
		work, _ = p.keptWork()
	}
	if quiz := tutor.Quiz(work.Scenario); len(quiz.Pages) > 0 {
		return quiz
	}
	p.warn(vocab.Say("practice.nothingToAsk"))
	return nil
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
	p.storeInTab(tabWorkKey, p.work().File())
	p.enter(state.Lessons)
	p.openPage(quiz, 0)
	p.showPlace(false)
}
