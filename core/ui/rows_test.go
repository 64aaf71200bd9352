package ui

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const fruitCount = `val pairs = sc.parallelize(Seq("fig", "yam", "fig"), 2).map(fruit => (fruit, 1))
val counts = pairs.reduceByKey(_ + _, 2)
counts.collect()`

// watchingRows opens a program's rows, at the end of its run.
func watchingRows(t *testing.T, program string) *tab {
	tab := open(t, "#/playground")
	tab.write(program)
	tab.click("picture", "rows")
	tab.press("End")
	return tab
}

// selectRow clicks the row whose tooltip begins with some words.
func (tab *tab) selectRow(words string) {
	tab.browser.t.Helper()
	found := regexp.MustCompile(`data-subject="(row:[^"]*)"[^>]*><title>` + regexp.QuoteMeta(html.EscapeString(words))).FindStringSubmatch(tab.screen())
	if found == nil {
		tab.browser.t.Fatalf("no row is %s", words)
	}
	tab.send(Event{Action: "select", Arg: found[1]})
}

func TestThePlaygroundOpensOnRowsAndTasksWithTheDebuggerFolded(t *testing.T) {
	tab := open(t, "#/playground")
	tab.click("step")
	tab.wantText("Stage 0 starts, with 3 tasks")
	if strings.Contains(tab.markup, `id="code"`) {
		t.Error("the debugger is shown")
	}
	tab.send(Event{Action: "depth", Value: "0"})
	if tab.wantText("Stage 0 is submitted"); !strings.Contains(tab.markup, `id="code"`) {
		t.Error("the debugger stays folded at the depth of lines")
	}
}

func TestALinkKeepsItsPictureAndItsDepth(t *testing.T) {
	tab := watchingRows(t, fruitCount)
	tab.click("share")
	if s := open(t, tab.clipboard).state; s.ShownPicture() != state.Rows || s.Depth != trace.Tasks || s.Step != tab.state.Step {
		t.Errorf("opened on %s, at the depth %s and step %d", s.ShownPicture(), s.Depth, s.Step)
	}
	for _, moment := range []trace.Moment{{}, tab.moment()} {
		link, _ := save.Work{Scenario: engine.Scenario{Program: fruitCount}, Moment: moment}.Link()
		if s := open(t, "#/playground/"+link).state; !strings.HasPrefix(link, "1.") || s.ShownPicture() != state.Stages || s.Depth != trace.Lines {
			t.Errorf("a link that names neither opened on %s, at the depth %s", s.ShownPicture(), s.Depth)
		}
	}
	tab.send(Event{Action: "example", Arg: "joins python"})
	if tab.state.ShownPicture() != state.Rows || tab.state.Depth != trace.Tasks {
		t.Error("an example changed the view")
	}
}

func TestASelectedRowIsExplainedAndStaysSelectedInEveryPicture(t *testing.T) {
	tab := watchingRows(t, fruitCount)
	tab.selectRow("(fig, 2), in partition 0 of counts")
	tab.wantText("Where it came from", "(fig, 2): reduceByKey made it from 2 rows: (fig, 1) and (fig, 1).", "its hash, 101380, modulo 2 is 0")
	if span, _ := tab.state.SelectedSpan(); span.Line != 2 {
		t.Errorf("line %d is marked", span.Line)
	}
	tab.press("Home")
	tab.wantText("At this step the selected row is not in partition 0 of counts", "The driver is the process")
	if tab.click("picture", "stages"); tab.graphState().Selected != (vocab.Partition{RDD: 2, Index: 0}) {
		t.Errorf("the stages show %v as selected", tab.graphState().Selected)
	}
}

func TestAShuffleAndAPartitionShowTheProgramsOwnRows(t *testing.T) {
	tab := open(t, "#/playground")
	tab.write(fruitCount)
	tab.send(Event{Action: "select", Arg: "shuffle:0"})
	if tab.wantText("3 rows cross the shuffle", "fig"); strings.Contains(tab.text(), "rose") {
		t.Error("the shuffle shows rows that the program does not have")
	}
	crossing, _ := tab.state.Flow().Cross(0)
	tab.click("rows.show", crossing.Step)
	tab.selectRow("(fig, 1), in what reducer 0 fetched")
	tab.send(Event{Action: "select", Arg: "partition:1/1"})
	tab.wantText("Its rows2 rows(yam, 1)(fig, 1)")
}

func TestThePictureThatShowsIsExported(t *testing.T) {
	tab := watchingRows(t, fruitCount)
	tab.send(Event{Action: "export.svg"})
	if file := tab.download.Content; !strings.Contains(file, ">(fig, 2)</text>") || !strings.Contains(file, ".flow-row") || strings.Contains(file, "tabindex") {
		t.Error(file)
	}
}

func TestAPartitionIsListedWholeIfAnyTaskReadItAll(t *testing.T) {
	for action, want := range map[string]string{"": "needed only the first 1", "n.count()": "Its rows3 rows123"} {
		tab := watchingRows(t, "val n = sc.parallelize(1 to 6, 2)\n"+action+"\nn.first()")
		tab.send(Event{Action: "select", Arg: "partition:0/0"})
		tab.wantText(want)
	}
}
