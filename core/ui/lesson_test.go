package ui

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	twoShuffles = "val pairs = sc.parallelize(Seq((1, 1)), 2)\nval sums = pairs.repartition(2).reduceByKey(_ + _)\nsums.collect()\n"
	oneShuffle  = "val pairs = sc.parallelize(Seq((1, 1)), 2)\nval sums = pairs.reduceByKey(_ + _)\nsums.collect()\n"
)

// classroom returns a browser whose course has a lesson of three pages, and then a lesson of one.
func classroom(t *testing.T) *fakeBrowser {
	words := func(text string) tutor.Words {
		return tutor.Words{"en": {{Text: text}}, "zh": {{Text: "中文 " + text}}}
	}
	scenarios := map[string]tutor.Variants{
		"two": {tutor.Scala: {Program: twoShuffles, Language: tutor.Scala}},
		"one": {
			tutor.Scala:  {Program: oneShuffle, Language: tutor.Scala},
			tutor.Python: {Program: "sc.parallelize([(1, 1)], 2).groupByKey().collect()", Language: tutor.Python},
		},
	}
	course := tutor.Course{Format: tutor.Format, Lessons: []*tutor.Lesson{
		{ID: "sums", Number: 1, Scenarios: scenarios, Pages: []*tutor.Page{
			{ID: "read", Scenario: "one", Text: words("Welcome."), Dock: "program"},
			{ID: "guess", Scenario: "two", Stop: tutor.Source{Text: "before submitStage"}, After: words("Last first."), Panes: []string{"code"},
				Question: &tutor.Question{
					Answer: tutor.Source{Text: "stages.result"}, Then: tutor.Source{Text: "submitStage.wait stages.result"},
					Wrong: []tutor.Reason{{Text: words("Too early.")}},
				}},
			{ID: "fix", Scenario: "two", Stop: tutor.Source{Text: "submitStage.wait stages.result"}, Challenge: &tutor.Challenge{
				Goals: []tutor.Goal{{Test: tutor.Source{Text: "shuffles.count = 1"}, Text: words("One shuffle.")}},
				Hints: []tutor.Words{words("Look at line 2.")}, Allow: []string{tutor.AllowProgram}, Solution: "one",
			}},
		}},
		{ID: "more", Number: 2, Scenarios: scenarios, Pages: []*tutor.Page{{ID: "end", Scenario: "one"}}},
	}}
	b := newBrowser(t)
	b.course = string(course.Encode())
	return b
}

func (tab *tab) wantPlace(place string) {
	tab.browser.t.Helper()
	if !strings.HasSuffix(tab.url, "#/lessons/"+place) {
		tab.browser.t.Errorf("the address is %s, want %s", tab.url, place)
	}
}

func (tab *tab) wantFinished(pages int) {
	tab.browser.t.Helper()
	if got := tab.state.Lesson.Progress.Len(); got != pages {
		tab.browser.t.Errorf("%d pages are finished, want %d", got, pages)
	}
}

func TestTurningPages(t *testing.T) {
	b := classroom(t)
	tab := b.open("")
	tab.wantPlace("sums/read")
	for range 3 {
		tab.press("PageDown")
	}
	tab.wantPlace("more/end")
	tab.click("lesson.turn", -1)
	tab.wantPlace("sums/fix")
	b.open("").wantPlace("sums/fix")
	b.open("#/lessons/sums/renamed").wantText("The course has no page sums/renamed.", "Welcome.")
}

func TestAnOpenPredictionHoldsThePicture(t *testing.T) {
	tab := classroom(t).open("#/lessons/sums/guess")
	stop := tab.state.Step
	for _, key := range []string{"ArrowRight", "End", "F8", "]", "ArrowUp"} {
		if tab.press(key); tab.state.Step != stop || strings.Contains(tab.text(), "Last first.") {
			t.Fatalf("%s went from step %d to %d:\n%s", key, stop, tab.state.Step, tab.text())
		}
	}
	tab.send(Event{Action: "select", Arg: vocab.SubjectOf(vocab.Stage(0))})
	tab.wantText("Not quite. Too early.")
	tab.click("language", "zh")
	tab.wantText("中文 Too early.")
	tab.send(Event{Action: "select", Arg: vocab.SubjectOf(vocab.Stage(2))})
	tab.wantText("答对了", "中文 Last first.")
	if step, _ := tab.state.Current(); step.Mark != "wait" || tab.state.Quiet {
		t.Errorf("after the answer the picture is at %s, quiet %v", step.Mark, tab.state.Quiet)
	}
}

func TestTheGraphDoesNotMarkTheAnswer(t *testing.T) {
	tab := classroom(t).open("#/lessons/sums/guess")
	l := &tab.state.Lesson
	tab.state.Limit = l.Scene.Then // a step that is about the answer
	tab.send(Event{Action: "last"})
	if tab.graphState().Trace != nil || strings.Contains(tab.text(), "goes into waitingStages") {
		t.Errorf("the step is marked or told:\n%s", tab.text())
	}
	tab.click("lesson.reveal")
	if tab.wantText("goes into waitingStages"); tab.graphState().Trace == nil {
		t.Error("after the answer the step is still not marked")
	}
}

func TestAChallengeKeepsTheLearnersWork(t *testing.T) {
	tab := classroom(t).open("#/lessons/sums/fix")
	mine := twoShuffles + "// my idea\n"
	tab.write(mine)
	tab.click("lesson.hint")
	tab.wantText("Look at line 2.")
	tab = tab.reload()
	for _, action := range []string{"lesson.reset", "lesson.solution"} {
		if tab.state.Scenario.Program != mine {
			t.Fatalf("before %s the program is %q", action, tab.state.Scenario.Program)
		}
		if tab.click(action); tab.state.Scenario.Program == mine {
			t.Errorf("%s changed nothing", action)
		}
		tab.click("undo")
	}
	tab.write(oneShuffle)
	tab.wantText("Solved.")
	tab.click("lesson.playground")
	if tab.state.Mode != "playground" || tab.state.Scenario.Program != oneShuffle {
		t.Errorf("%s holds %q", tab.state.Mode, tab.state.Scenario.Program)
	}
}

func TestAnEditedChallengeStaysAtItsStop(t *testing.T) {
	tab := classroom(t).open("#/lessons/sums/fix")
	tab.write(oneShuffle)
	tab.wantText("Stage 1 goes into waitingStages")
}

func TestThePreferredProgrammingLanguage(t *testing.T) {
	tab := classroom(t).open("")
	tab.click("lesson.prefer", tutor.Python)
	if tab = tab.reload(); tab.state.Scenario.Language != tutor.Python {
		t.Errorf("the program is in %s", tab.state.Scenario.Language)
	}
	tab.press("PageDown")
	tab.wantText("This page stays in Scala")
}

func TestProgressAddsUpAcrossTabsAndFiles(t *testing.T) {
	b := classroom(t)
	first, second := b.open("#/lessons/sums/guess"), b.open("#/lessons/more")
	first.click("lesson.reveal")
	second.wantFinished(2)
	second.reload().wantFinished(2)
	first.click("popup", "course")
	first.click("progress.export")

	elsewhere := classroom(t).open("")
	elsewhere.send(Event{Action: "progress.import", Payload: Download{Name: "notes.txt", Content: "hello"}})
	elsewhere.wantText("notes.txt is not a Stagewalk progress file")
	elsewhere.send(Event{Action: "progress.import", Payload: first.download})
	elsewhere.reload().wantFinished(3)
}

func TestTroubleWithStorageIsSaid(t *testing.T) {
	const newer = `{"format": "stagewalk-progress", "version": 9}`
	for _, c := range []struct{ stored, says, keptUnder string }{
		{`{"format": "stagew`, "was damaged", damagedKey},
		{newer, "comes from a newer Stagewalk", progressKey},
		{"", "blocked or full", progressKey},
	} {
		b := classroom(t)
		b.stored[progressKey], b.full = c.stored, c.stored == ""
		tab := b.open("")
		tab.wantText(c.says, "Welcome.")
		if tab.wantFinished(1); b.stored[c.keptUnder] != c.stored {
			t.Errorf("%s holds %q, want %q", c.keptUnder, b.stored[c.keptUnder], c.stored)
		}
	}
}

func TestPracticeIsSharedByItsLink(t *testing.T) {
	tab := classroom(t).open("")
	tab.click("popup", "course")
	tab.click("practice", 2)
	first, program := tab.url, tab.state.Scenario.Program
	if classmate := classroom(t).open(first); classmate.state.Scenario.Program != program {
		t.Errorf("%s shows\n%s\nand not\n%s", first, classmate.state.Scenario.Program, program)
	}
	for range tab.state.Lesson.Current.Pages {
		tab.click("lesson.reveal")
		tab.press("PageDown")
	}
	if tab.wantFinished(1); tab.url == first || !strings.Contains(tab.url, "/practice-2-") {
		t.Errorf("after %s came %s", first, tab.url)
	}
}

func TestQuestionsAboutTheLearnersOwnProgram(t *testing.T) {
	tab := classroom(t).open("#/playground")
	tab.write("val nothingRuns = sc.range(0, 9)")
	tab.click("practice.own")
	tab.wantText("Questions need a program that runs a job")
	tab.write(twoShuffles)
	tab.click("practice.own")
	tab = tab.reload()
	tab.send(Event{Action: "lesson.number", Fields: map[string]string{"answer": "3"}})
	tab.wantText("How many stages will job 0 have", "Right.")
}

func TestTheSolutionNeverReplacesTheLearnersAnswer(t *testing.T) {
	for _, answer := range []string{oneShuffle + "// mine\n", oneShuffle} {
		tab := classroom(t).open("#/lessons/sums/fix")
		tab.write(answer)
		tab.click("lesson.solution")
		tab.click("lesson.turn", 1)
		tab.click("lesson.turn", -1)
		tab.wantProgram(answer)

		tab.click("lesson.solution")
		tab.write(oneShuffle + "// from the solution\n")
		tab.click("lesson.reset")
		tab.click("lesson.turn", 1)
		tab.browser.wantKept(answer, oneShuffle+"// from the solution\n")
		tab.browser.open("#/playground").wantProgram(firstExample().Program)
	}
}

func TestExportedProgressHoldsTheAnswersAndThePlace(t *testing.T) {
	answer, other := oneShuffle+"// at home\n", twoShuffles+"// at school\n"
	home := classroom(t).open("#/lessons/sums/fix")
	home.write(answer)
	home.click("popup", "course")
	home.click("progress.export")

	fresh := classroom(t).open("")
	fresh.send(Event{Action: "progress.import", Payload: home.download})
	fresh = fresh.browser.open("")
	fresh.wantPlace("sums/fix")
	fresh.wantProgram(answer)

	school := classroom(t).open("#/lessons/sums/fix")
	school.write(other)
	school.send(Event{Action: "progress.import", Payload: home.download})
	school.wantProgram(other)
	school.browser.wantKept(answer, other)
}

func TestAPickAllQuestionMarksEveryPick(t *testing.T) {
	tab := classroom(t).open("#/playground")
	tab.write(twoShuffles + "sums.count()\n")
	tab.click("practice.own")
	tab.follow("#/lessons/practice-own/skipped")
	tab.click("lesson.submit")
	tab.wantText("Nothing is picked yet")
	for _, c := range []struct{ candidate, marked int }{{0, 1}, {1, 2}, {2, 3}, {0, 2}} {
		tab.click("lesson.answer", c.candidate)
		marked := 0
		for key, words := range tab.marks {
			if strings.HasSuffix(key, " data-state") && strings.Contains(words, "selected") {
				marked++
			}
		}
		if marked != c.marked || strings.Contains(tab.text(), "Not quite") {
			t.Errorf("the graph marks %d picks, want %d and no old verdict:\n%s", marked, c.marked, tab.text())
		}
	}
}
