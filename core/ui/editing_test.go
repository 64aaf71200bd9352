package ui

import (
	"strings"
	"testing"
)

func TestBrokenTextKeepsTheLastGoodPicture(t *testing.T) {
	tab := playing(t, textbook)
	picture := tab.picture
	tab.write("// 注释 😀\n" + strings.Replace(textbook, "a.groupByKey", "a.groupByKy", 1))
	tab.wantText("Stale", "Line 3, column 11", "groupByKey")
	if tab.picture != picture {
		t.Error("the picture changed")
	}
	// The comment has 9 UTF-16 units, and the first line of code 39.
	if marks := tab.told["setMarks"].(string); !strings.Contains(marks, `"from":58,"to":67`) {
		t.Errorf("the editor's marks are %s", marks)
	}
	if tab.click("undo"); tab.state.Stale() || tab.told["setText"] != textbook {
		t.Errorf("after Undo the editor holds %q", tab.told["setText"])
	}
}

func TestWhatCameBeforeAnErrorIsShownIfTheOldPictureWouldMislead(t *testing.T) {
	for name, text := range map[string]string{
		"a stream":        strings.Replace(textbook, "val b", "spark.readStream.load()\nval b", 1),
		"another program": "val pasted = sc.parallelize(1 to 9)\npasted.cuont()",
	} {
		tab := playing(t, textbook)
		if tab.write(text); tab.state.Stale() || len(tab.state.Run.History.RDDs) != 1 {
			t.Errorf("after %s the picture has %d RDDs:\n%s", name, len(tab.state.Run.History.RDDs), tab.text())
		}
		if tab.write(text + "\n("); !tab.state.Stale() {
			t.Errorf("after %s, a slip took the picture away", name)
		}
	}
}

func TestAnEditKeepsTheMoment(t *testing.T) {
	tab := playing(t, textbook)
	tab.send(Event{Action: "runTo", Arg: "getShuffleDependencies.pop"})
	step := tab.state.Step
	tab.write(strings.Replace(textbook, "g.collect", "val unused = g.map(x => x)\ng.collect", 1))
	if tab.at() != "getShuffleDependencies.pop" || tab.state.Step == step {
		t.Errorf("moved from step %d to %s at step %d", step, tab.at(), tab.state.Step)
	}
}

func TestABurstOfTypingIsUndoneAsOne(t *testing.T) {
	tab := playing(t, textbook)
	for _, typed := range []string{"g", "g.", "g.count()"} {
		tab.send(Event{Action: "program.typed", Value: textbook + typed})
	}
	tab.wait()
	if tab.press("Ctrl+z"); tab.state.Scenario.Program != textbook {
		t.Errorf("Undo gave %q", tab.state.Scenario.Program)
	}
	if tab.press("Ctrl+y"); len(tab.state.Run.History.Jobs) != 2 {
		t.Errorf("Redo gave %q", tab.state.Scenario.Program)
	}
}

func TestANewerEditWinsOverASlowRun(t *testing.T) {
	tab := playing(t, textbook)
	slow, _ := tab.Update(Event{Action: "program.typed", Value: textbook + "g.count()\n"})
	tab.write("sc.range(0, 9)")
	if tab.perform(slow); len(tab.state.Run.History.Jobs) != 0 {
		t.Error("the older run replaced the newer")
	}
}

func TestAnAssumptionCanBeChanged(t *testing.T) {
	tab := playing(t, `sc.textFile("book.txt").count()`)
	tab.wantText("Assumptions")
	tab.send(Event{Action: "assume", Arg: tab.state.Run.Program.Assumptions[0].Key, Value: "7"})
	if tasks := len(tab.state.Run.History.Tasks); tasks != 7 {
		t.Errorf("%d tasks ran, want 7", tasks)
	}
}

func TestAPanicKeepsTheWorkAndGivesALink(t *testing.T) {
	tab := playing(t, textbook)
	tab.actions["test.panic"] = func(*Page, Event) { panic("<boom>") }
	tab.send(Event{Action: "test.panic"})
	tab.wantText("<boom>", "Your work is kept")
	if got := open(t, tab.state.Notice.Link).state.Scenario.Program; got != textbook {
		t.Errorf("the link opens %q", got)
	}
}

func TestMarksAreSentAgainWithANewText(t *testing.T) {
	tab := playing(t, "sc.range(0, 9).count()")
	tab.write("sc.range(0, 8).count()")
	delete(tab.told, "setMarks")
	if tab.click("undo"); tab.told["setMarks"] != `{"currentLine":1}` {
		t.Errorf("the editor was told %v", tab.told["setMarks"])
	}
}
