package ui

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/tutor"
)

func (tab *tab) wantNoText(part string) {
	tab.browser.t.Helper()
	if strings.Contains(tab.text(), part) {
		tab.browser.t.Errorf("the page says %q:\n%s", part, tab.text())
	}
}

func TestALessonsCloseUpHidesItsCountsUntilTheAnswer(t *testing.T) {
	course := tutor.Course{Format: tutor.Format, Lessons: []*tutor.Lesson{{
		ID: "sums", Scenarios: map[string]tutor.Variants{"one": {tutor.Scala: {Program: oneShuffle}}},
		Pages: []*tutor.Page{{
			ID: "count", Scenario: "one", Select: tutor.Source{Text: "shuffles"}, CloseUp: "a a b\na",
			Question: &tutor.Question{Answer: tutor.Source{Text: "shuffles.sent.sum"}},
		}},
	}}}
	b := newBrowser(t)
	b.course = string(course.Encode())
	tab := b.open("#/lessons/sums")
	tab.wantText("a a b\na")
	tab.wantNoText("Records sent")
	tab.click("lesson.reveal")
	tab.send(Event{Action: "select", Arg: "rdd:0"})
	tab.wantText("so 3 of the 4 cross the shuffle")
	if got := tab.state.Speaker().Text(tab.state.Lesson.Scene.Rounds[0].Answer); got != "3" {
		t.Errorf("the answer is %s, want 3", got)
	}
}

const wasteful = `val visits = sc.textFile("visits.txt").map(page => (page, 1))
val totals = visits.reduceByKey(_ + _, 2)
totals.map { case (k, v) => (k, v * 2) }.groupByKey().count()`

func openWasteful(t *testing.T) *tab {
	tab := open(t, "#/playground")
	tab.write(wasteful)
	return tab
}

func TestASelectionIsExplainedWithItsOwnAdvice(t *testing.T) {
	tab := openWasteful(t)
	tab.wantText("3 stages run", "Keep the partitioner")
	tab.send(Event{Action: "select", Arg: "shuffle:1"})
	tab.wantText("visits [2] has no partitioner", "Inside the shuffle")
	tab.wantNoText("Keep the partitioner")
	tab.send(Event{Action: "select", Arg: "shuffle:0"})
	tab.wantText("map at line 3 dropped it", "Keep the partitioner")
	tab.click("inspector.close")
	tab.wantText("3 stages run")
}

func TestATriedChangeIsOnlyMadeWhenKeptAndCanBeUndone(t *testing.T) {
	tab := openWasteful(t)
	tab.click("advice.try", 0)
	tab.wantText("Shuffles21−1", "totals.mapValues(v => v * 2)")
	if tab.state.Scenario.Program != wasteful {
		t.Errorf("trying changed the program to %s", tab.state.Scenario.Program)
	}
	tab.click("compare.keep")
	tab.wantText("2 stages run")
	tab.click("undo")
	if tab.state.Scenario.Program != wasteful {
		t.Errorf("undo gave %s", tab.state.Scenario.Program)
	}
}

func TestAPinnedRunIsComparedWithALaterOne(t *testing.T) {
	tab := openWasteful(t)
	tab.click("compare.pin")
	tab.write(wasteful + "\ntotals.collect()")
	tab.click("compare.open")
	tab.wantText("Jobs12+1", "Stages skipped01+1", "Shuffles22same")
}

func TestAdviceCannotBeTriedOnAStalePicture(t *testing.T) {
	tab := openWasteful(t)
	tab.write("val (" + wasteful)
	tab.click("advice.try", 0)
	tab.wantNoText("Two runs compared")
}

func TestAShuffleHasTheAdviceThatWouldSpareIt(t *testing.T) {
	tab := open(t, "#/playground")
	tab.write(`val totals = sc.textFile("f").map(w => (w, 1)).reduceByKey(_ + _, 2)
val doubled = totals.map { case (k, v) => (k, v * 2) }
val joined = doubled.join(totals)
joined.count(); joined.collect()`)
	tab.wantText("2 pieces of advice")
	tab.send(Event{Action: "select", Arg: "shuffle:0"})
	tab.wantText("Keep the partitioner")
	tab.wantNoText("Cache what several jobs compute")
}

func TestAKeptChangeKeepsTheFaultsThatItsTrialLeftOut(t *testing.T) {
	tab := openWasteful(t)
	tab.send(Event{Action: "fault.add", Arg: `{"kind": "killExecutor", "executor": "exec-2"}`})
	tab.click("advice.try", 0)
	tab.wantText("Both runs are without your faults")
	tab.click("compare.keep")
	if scenario := tab.state.Scenario; len(scenario.Faults) != 1 || !strings.Contains(scenario.Program, "mapValues") {
		t.Errorf("got %+v", scenario)
	}
}
