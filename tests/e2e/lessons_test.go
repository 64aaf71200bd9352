package e2e

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// builtCourse returns the course that the site holds.
func builtCourse(t *testing.T) *tutor.Course {
	t.Helper()
	site := browser.Site(t)
	names, _ := fs.Glob(site, "assets/course.*.json")
	if len(names) != 1 {
		t.Fatalf("the site has the courses %v", names)
	}
	data, _ := fs.ReadFile(site, names[0])
	course, err := tutor.Load(data)
	if err != nil {
		t.Fatal(err)
	}
	for _, lesson := range course.Lessons {
		if err := lesson.Unpack(); err != nil {
			t.Fatal(err)
		}
	}
	return course
}

func TestEveryLessonCanBeFinished(t *testing.T) {
	course := builtCourse(t)
	p := browser.Open(t, "")
	for _, lesson := range course.Lessons {
		for _, page := range lesson.Pages {
			t.Logf("%s/%s", lesson.ID, page.ID)
			p.WaitText("css:.lesson-page h2", page.Title.In("en"))
			if page.HasExercise() {
				doExercise(p, lesson, page)
				p.WaitFor("css:#exercise.done")
			}
			p.Click("css:#lesson-next")
		}
	}
	p.Reload()
	p.Click("All lessons")
	p.WaitText("css:.dialog", fmt.Sprintf("You have finished %d of %[1]d lessons.", len(course.Lessons)))
	p.Axe()
}

func doExercise(p *browser.Page, lesson *tutor.Lesson, page *tutor.Page) {
	start := lesson.Scenarios[page.Scenario].Choose(tutor.Scala)
	if c := page.Challenge; c != nil {
		p.Click(`css:[data-do="lesson.hint"]`)
		if solution := lesson.Scenarios[c.Solution].Choose(start.Language); slices.Equal(c.Allow, []string{tutor.AllowProgram}) {
			p.Click("css:#tab-program")
			p.SetProgram(solution.Program)
		} else {
			p.Click("Solution")
		}
		return
	}
	answerRounds(p, page, start, func(selector string) { p.Click("css:" + selector) })
}

// answerRounds gives the right answers, using each control by its selector.
func answerRounds(p *browser.Page, page *tutor.Page, start engine.Scenario, use func(selector string)) {
	for _, round := range tutor.Open(page, start, engine.Run(start, engine.Options{Record: true})).Rounds {
		answerRound(p, page, round, use)
	}
}

func answerRound(p *browser.Page, page *tutor.Page, round tutor.Round, use func(selector string)) {
	button := func(index int) { use(fmt.Sprintf(`[data-do="lesson.answer"][data-arg="%d"]`, index)) }
	candidate := func(thing vocab.Value) {
		if place, ok := thing.(vocab.Location); ok && place.Executor != "" {
			thing = vocab.Executor(place.Executor)
		}
		button(slices.Index(round.Candidates, thing))
	}
	switch round.Input {
	case tutor.ByChoice:
		button(slices.IndexFunc(page.Question.Choices, func(c tutor.Choice) bool { return round.Answer[0] == vocab.Text(c.Key) }))
	case tutor.ByNumber:
		use("#lesson-input input")
		p.Type(fmt.Sprint(round.Answer[0]))
		p.Press("Enter")
	case tutor.ByPick:
		candidate(round.Answer[0])
	case tutor.ByPickAll:
		for _, thing := range round.Answer {
			candidate(thing)
		}
		use(`[data-do="lesson.submit"]`)
	}
}

func TestALessonIsFinishedByKeyboardAlone(t *testing.T) {
	course := builtCourse(t)
	lesson := course.Lessons[4] // the first walk, which has every kind of exercise
	p := browser.Open(t, "?lang=zh#/lessons/"+lesson.ID, browser.Dark())
	reach := func(selector string) {
		for tabs := 0; !browser.Eval[bool](p, fmt.Sprintf("document.activeElement.matches(%q)", selector)); tabs++ {
			if p.Press("Tab"); tabs > 200 {
				t.Fatalf("the keyboard never reached %s", selector)
			}
		}
	}
	use := func(selector string) {
		if reach(selector); !strings.HasSuffix(selector, "input") {
			p.Press("Enter")
		}
	}
	for _, page := range lesson.Pages {
		p.WaitText("css:.lesson-page h2", page.Title["zh"])
		p.Axe()
		if page.Challenge != nil {
			reach(".code-editor")
			p.Press("Ctrl+a")
			p.Paste(lesson.Scenarios[page.Challenge.Solution].Choose(tutor.Scala).Program)
		} else {
			answerRounds(p, page, lesson.Scenarios[page.Scenario].Choose(tutor.Scala), use)
		}
		if page.HasExercise() {
			p.WaitFor("css:#exercise.done")
			p.Axe()
		}
		use("#lesson-next")
	}
	p.WaitText("css:.lesson-page h2", course.Lessons[5].Pages[0].Title["zh"])
}

func TestEveryPageOpensInChinese(t *testing.T) {
	p := browser.Open(t, "?lang=zh")
	for _, lesson := range builtCourse(t).Lessons {
		for _, page := range lesson.Pages {
			p.WaitText("css:.lesson-page h2", page.Title["zh"])
			text := p.Text("css:#page")
			for _, key := range []string{"lesson.", "tutor.", "{{"} {
				if strings.Contains(text, key) {
					t.Errorf("%s/%s shows %q:\n%s", lesson.ID, page.ID, key, text)
				}
			}
			p.Press("PageDown")
		}
	}
}

func TestAPredictionByClickingInTheGraph(t *testing.T) {
	p := browser.Open(t, "#/lessons/finding-the-shuffles")
	p.Focus("css:.term")
	p.WaitText("css:.gloss", "Regrouping records by key")
	p.Click(`css:#graph [data-subject="rdd:0"]`)
	p.WaitText("css:#lesson-verdict", "an RDD knows only its parents")
	p.Axe()
	p.Click(`css:#graph [data-subject="rdd:4"]`)
	p.WaitText("css:#lesson-after", "the search runs backwards")
}

func TestTheCourseWorksWithStorageBlocked(t *testing.T) {
	p := browser.Open(t, "#/lessons/finding-the-shuffles",
		browser.BeforeLoad(`Object.defineProperty(window, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }})`))
	p.WaitText("region:Lesson", "storage is blocked or full")
	p.Click("Show me")
	p.Click("All lessons")
	if _, data := p.Download("Export progress"); !strings.Contains(string(data), "finding-the-shuffles/where-do-you-begin") {
		t.Errorf("the exported progress is %s", data)
	}
}

func TestPlainPagesNeedNoScript(t *testing.T) {
	course := builtCourse(t)
	for _, language := range messages.Languages() {
		for _, lesson := range course.Lessons {
			page, err := fs.ReadFile(browser.Site(t), "read/"+language+"/"+lesson.ID+".html")
			if pictures := strings.Count(string(page), "<img "); err != nil || pictures < len(lesson.Pages) {
				t.Errorf("%s in %s has %d pictures for %d pages (%v)", lesson.ID, language, pictures, len(lesson.Pages), err)
			}
		}
	}
	p := browser.Open(t, "read/zh/finding-the-shuffles.html", browser.NoWait())
	p.WaitText("css:h1", "找出 Shuffle")
	p.Wait(`[...document.images].every(image => image.naturalWidth > 0)`)
	p.Axe()
}
