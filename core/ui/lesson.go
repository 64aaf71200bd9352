package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	placeKey     = "stagewalk.lesson"
	preferredKey = "stagewalk.programs"
)

var lessonActions = actions{
	"lesson.turn":   func(p *Page, e Event) { p.turnLessonPage(number(e.Arg)) },
	"lesson.prefer": (*Page).preferLanguage,
	"lesson.reset":  (*Page).resetPage,
	// A name in the text selects its thing, even while a click in the graph would be an answer.
	"lesson.point": func(p *Page, e Event) { p.state.Selected = vocab.ParseSubject(e.Arg) },
	"lesson.playground": func(p *Page, _ Event) {
		p.replaceWork(p.work(), "lesson.openedInPlayground")
	},

	"lesson.answer":   (*Page).answerByButton,
	"lesson.number":   (*Page).answerByNumber,
	"lesson.submit":   func(p *Page, _ Event) { p.judge(p.state.Lesson.Picked) },
	"lesson.reveal":   (*Page).revealAnswer,
	"lesson.hint":     func(p *Page, _ Event) { p.state.Lesson.Hints++ },
	"lesson.solution": (*Page).showSolution,

	"practice":     func(p *Page, e Event) { p.practise(number(e.Arg)) },
	"practice.own": (*Page).quizOwnProgram,
}

// startLessons reads the compiled course and the learner's progress. The address may name a programming language.
func (p *Page) startLessons(course, programs string) {
	l := &p.state.Lesson
	if loaded, err := tutor.Load([]byte(course)); err == nil && len(loaded.Lessons) > 0 {
		l.Course = loaded
	}
	if l.Preferred = tutor.Scala; cmp.Or(programs, p.storage.shared[preferredKey]) == tutor.Python {
		l.Preferred = tutor.Python
	}
	p.readProgress()
}

// openLessons shows #/lessons/rest. With no rest, or one that names no lesson, the course goes on where the learner left it.
func (p *Page) openLessons(rest string) {
	l := &p.state.Lesson
	if l.Course == nil {
		return
	}
	lesson, pageID := p.lessonAt(rest)
	explained := lesson == nil && strings.HasPrefix(rest, tutor.OwnPractice)
	if rest != "" && !explained && (lesson == nil || pageID != "" && lesson.PageIndex(pageID) < 0) {
		p.warn(vocab.Say("lesson.notFound", vocab.Code(rest)))
	}
	if lesson == nil {
		lesson, pageID = p.resumption()
	}
	if index := max(0, lesson.PageIndex(pageID)); l.Current != lesson || l.Index != index {
		p.openPage(lesson, index)
	}
	p.showPlace(true)
}

// resumption returns the last page of the course that was open, or else the first that is not finished.
func (p *Page) resumption() (lesson *tutor.Lesson, pageID string) {
	l := &p.state.Lesson
	id, pageID, _ := strings.Cut(cmp.Or(l.Place, p.storage.shared[placeKey]), "/")
	if lesson = l.Course.Lesson(id); lesson != nil {
		return lesson, pageID
	}
	unfinished := slices.IndexFunc(l.Course.Lessons, func(lesson *tutor.Lesson) bool { return l.Progress.In(lesson) < len(lesson.Pages) })
	lesson = l.Course.Lessons[max(0, unfinished)]
	return lesson, lesson.Pages[l.Progress.Resume(lesson)].ID
}

// showPlace puts the open page in the address. Unless it is practice, it is also where the course resumes.
func (p *Page) showPlace(replace bool) {
	l := &p.state.Lesson
	place := l.Current.ID + "/" + l.Scene.Page.ID
	if l.Current.Generated {
		p.address.programs = l.Preferred // the answers depend on it
	} else {
		l.Place = place
		p.store(placeKey, place)
	}
	if l.Current.ID == tutor.OwnPractice {
		link, _ := save.Work{Scenario: l.Start}.Link() // one that is too long is left out, and Share says so
		place, p.address.programs = place+"/"+link, ""
	}
	p.setAddress(strings.TrimSuffix(place, "/"), replace)
}

func (p *Page) turnLessonPage(by int) {
	l := &p.state.Lesson
	if l.Scene == nil {
		return
	}
	if lesson, index, found := l.Neighbour(by); found {
		p.openPage(lesson, index)
		p.showPlace(false)
	} else if level, _, isPractice := tutor.ParsePracticeID(l.Current.ID); isPractice && by > 0 {
		p.practise(level)
	} else if by > 0 {
		p.togglePopup("course")
	}
}

// openPage runs a page's scenario at once: a lesson's programs are small, and its text needs the run.
func (p *Page) openPage(lesson *tutor.Lesson, index int) {
	if err := lesson.Unpack(); err != nil {
		panic(err) // the same build wrote it
	}
	l, s, page := &p.state.Lesson, p.state.Session, lesson.Pages[index]
	start := lesson.Scenarios[page.Scenario].Choose(l.Preferred)
	if l.Current != lesson || l.Scene.Page.Scenario != page.Scenario || l.Start.Language != start.Language {
		l.Run = engine.Run(start, engine.Options{Record: true})
		p.canvas.camera.Release()
	}
	l.Current, l.Index, l.Start = lesson, index, start
	l.Scene, l.Exercise = tutor.Open(page, start, l.Run), &state.Exercise{}

	p.runs++ // a run of the last page's edits must not arrive here
	p.runsDone = p.runs
	p.show(l.Run)
	p.showRound(l.Scene.Step)
	s.Scenario, s.Undo, s.Redo, s.Unfolded, s.Selected = start, nil, nil, nil, l.Scene.Selected
	s.Draft, s.LooksLike = state.Drafting{}, ""
	s.Picture, s.Dock, s.Hidden, s.ReadOnly = cmp.Or(state.Picture(page.Picture), state.Stages), state.Pane(page.Dock), hiddenPanes(page), !mayEditProgram(page)
	s.Depth, s.JVMRDDs = trace.DepthNamed(page.Depth), page.Boxes != "operators"
	s.Sample = state.Sample{Records: page.CloseUp}
	p.state.Area, p.state.Popup, p.state.ClusterView = state.SideArea, "", state.ClusterView{}
	if p.state.Notice.Action != "" {
		p.state.Notice = state.Notice{} // its button would act on another page
	}
	p.restoreAttempt()
}

func mayEditProgram(page *tutor.Page) bool {
	return page.Challenge != nil && slices.Contains(page.Challenge.Allow, tutor.AllowProgram)
}

func hiddenPanes(page *tutor.Page) []state.Pane {
	all := append(state.DockTabs(), state.Code, state.Variables, state.CallStack, state.Sets, state.Controls, state.Timeline)
	return slices.DeleteFunc(all, func(pane state.Pane) bool {
		return slices.Contains(page.Panes, string(pane)) || string(pane) == page.Dock
	})
}

func (p *Page) preferLanguage(e Event) {
	l := &p.state.Lesson
	l.Preferred = e.Arg
	p.store(preferredKey, e.Arg)
	if level, seed, isPractice := tutor.ParsePracticeID(l.Current.ID); isPractice {
		lesson := tutor.Practice(level, seed, e.Arg)
		p.openPage(lesson, max(0, lesson.PageIndex(l.Scene.Page.ID)))
	} else if l.Current.Scenarios[l.Scene.Page.Scenario].Choose(e.Arg).Language != l.Start.Language {
		p.openPage(l.Current, l.Index)
	}
	p.showPlace(true)
}

// settleLesson follows every event. It judges a new run, and notes a finished page.
func (p *Page) settleLesson() {
	l := &p.state.Lesson
	if p.storage.warned && l.Unsaved.Key == "" {
		l.Unsaved = vocab.Say("lesson.storageBlocked")
	}
	if p.state.Mode != state.Lessons || l.Scene == nil {
		return
	}
	if l.Scene.Page.Challenge != nil && l.Assessed != p.state.Latest {
		p.assess()
	}
	if l.Done() && !l.Current.Generated {
		p.finishPage()
	}
}
