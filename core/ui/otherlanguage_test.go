package ui

import (
	"strings"
	"testing"
)

const pySpark = "pairs = sc.parallelize([(1, 1)], 2)\npairs.reduceByKey(lambda a, b: a + b).collect()\n"

func TestAProgramInTheOtherLanguageIsOfferedTheSwitch(t *testing.T) {
	for _, c := range []struct{ chosen, program, other, says string }{
		{"python", textbook, "scala", "This looks like Scala, but it is being read as PySpark."},
		{"python", `sc.textFile("a").map(x => (x, 1)).count`, "scala", "Switch to Scala"},
		{"scala", pySpark, "python", "Switch to PySpark"},
	} {
		tab := open(t, "#/playground")
		tab.send(Event{Action: "program.language", Value: c.chosen})
		tab.write(c.program)
		tab.wantText(c.says)
		tab.click("program.switch", c.other)
		if tab.state.Latest.Program.Failed() || strings.Contains(tab.text(), "looks like") {
			t.Errorf("after the switch:\n%s", tab.text())
		}
	}
}

func TestAMistakeIsNotTakenForTheOtherLanguage(t *testing.T) {
	for _, c := range []struct{ chosen, program string }{
		{"python", pySpark + "pairs.map(\n"},
		{"python", `sc.textFile("a").cout()`},
		{"scala", textbook + "g.cout()\n"},
	} {
		tab := open(t, "#/playground")
		tab.send(Event{Action: "program.language", Value: c.chosen})
		tab.write(c.program)
		if tab.wantText("Error"); strings.Contains(tab.text(), "looks like") {
			t.Errorf("%q is taken for the other language", c.program)
		}
	}
}

func TestAChallengeSwitchesLanguageOnlyIfItHasTheOther(t *testing.T) {
	tab := classroom(t).open("#/lessons/sums/fix")
	tab.write(pySpark)
	if tab.wantText("This looks like PySpark"); strings.Contains(tab.text(), "Switch to") {
		t.Error("a page that is only in Scala offers PySpark")
	}
	scenarios := tab.state.Lesson.Current.Scenarios
	scenarios["two"] = scenarios["one"]
	tab.write(pySpark + "\n")
	tab.click("program.switch", "python")
	tab.wantProgram(pySpark + "\n")
	tab.wantText("Solved.")
}
