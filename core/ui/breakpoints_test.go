package ui

import (
	"slices"
	"strings"
	"testing"
)

func (tab *tab) clickLineNumber(line int) {
	tab.send(Event{Action: "program.breakpoint", Amount: float64(line)})
}

// stops returns the program's line at each place where Continue stops before the end.
func (tab *tab) stops() (lines []int) {
	tab.press("Home")
	for tab.press("F8"); tab.state.Step < tab.state.LastStep(); tab.press("F8") {
		lines = append(lines, tab.state.Run.History.Source.At(tab.state.Step).Line)
	}
	return lines
}

func (tab *tab) wantStops(lines ...int) {
	tab.browser.t.Helper()
	if got := tab.stops(); !slices.Equal(got, lines) {
		tab.browser.t.Errorf("Continue stopped at the lines %v, want %v", got, lines)
	}
}

func TestABreakpointOnTheProgramStopsAtEachCallOfItsLine(t *testing.T) {
	tab := playing(t, "var r = sc.range(0, 9)\n// twice\nfor (i <- 1 to 2)\n  r = r.map(x => x)\nr.count()\n")
	tab.clickLineNumber(2)
	tab.wantText("never stops at line 2")
	tab.clickLineNumber(4)
	tab.clickLineNumber(5)
	tab.wantStops(4, 4, 5)
	if marks := tab.told["setMarks"].(string); !strings.Contains(marks, `"breakpoints":[4,5]`) {
		t.Errorf("the editor was told %s", marks)
	}
	tab.clickLineNumber(4)
	tab.wantStops(5)
}

func TestABreakpointStaysWithItsLine(t *testing.T) {
	tab := playing(t, textbook)
	tab.clickLineNumber(2)
	tab.clickLineNumber(7)
	tab.write("// a heading\n" + textbook)
	tab.wantStops(3, 8)
	tab.click("undo")
	tab.write(strings.Replace(textbook, "groupByKey(3)", "groupByKey(4)", 1))
	tab.wantStops(2, 7)
	tab.write(strings.Replace(tab.state.Scenario.Program, "val b = a.groupByKey(4)\n", "", 1))
	if got := tab.breakLines(); !slices.Equal(got, []int{6}) {
		t.Errorf("after line 2 was deleted the breakpoints are at %v", got)
	}
	tab.send(Event{Action: "example", Arg: "textbook scala"})
	tab.wantStops()
}

func TestBreakpointsSurviveAReload(t *testing.T) {
	tab := playing(t, textbook)
	tab.clickLineNumber(2)
	tab.send(Event{Action: "breakpoint", Arg: "createResultStage.create"})
	tab.reload().wantStops(2, 8)
}
