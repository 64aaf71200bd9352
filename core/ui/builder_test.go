package ui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func openProgram(t *testing.T, program string) *tab {
	tab := open(t, "#/playground")
	tab.write(program)
	return tab
}

func (tab *tab) add(menu, id string) {
	tab.browser.t.Helper()
	tab.click("builder.open", menu)
	tab.click("builder.choose", id)
}

// subjectNamed returns the subject of the RDD that a variable holds.
func (tab *tab) subjectNamed(name string) string {
	tab.browser.t.Helper()
	for _, call := range tab.state.Makers() {
		if made, _ := tab.state.MadeAt(call.Site.Start); call.Name == name {
			return vocab.SubjectOf(vocab.RDD(made.ID))
		}
	}
	tab.browser.t.Fatalf("no RDD is called %s in\n%s", name, tab.state.Scenario.Program)
	return ""
}

func (tab *tab) selectNamed(name string) {
	tab.state.Selected = nil
	tab.send(Event{Action: "select", Arg: tab.subjectNamed(name)})
}

func (tab *tab) dragRDD(from, to string) {
	tab.send(Event{Action: "graph.down", Value: "1", Arg: tab.subjectNamed(from), X: 10, Y: 10})
	tab.send(Event{Action: "graph.move", Value: "1", Arg: tab.subjectNamed(to), X: 90, Y: 40})
	if tab.marks["graph-band d"] == "" {
		tab.browser.t.Error("the drag has no band")
	}
	tab.send(Event{Action: "graph.up", Value: "1", Arg: tab.subjectNamed(to), X: 90, Y: 40})
}

// setField changes one of the selected RDD's controls, which must be on the page.
func (tab *tab) setField(action, value string) {
	tab.browser.t.Helper()
	picked, _ := tab.state.Picked()
	site := fmt.Sprint(picked.Site.Start)
	if !strings.Contains(tab.markup, `data-change="`+action+`" data-arg="`+site+`"`) {
		tab.browser.t.Fatalf("the page has no field for %s", action)
	}
	tab.send(Event{Action: action, Arg: site, Value: value})
}

func TestTheTextbookGraphIsBuiltFromNothingAndUndone(t *testing.T) {
	for _, language := range []string{"scala", "python"} {
		tab := openProgram(t, "")
		tab.send(Event{Action: "program.language", Value: language})
		tab.add(state.SourceMenu, "parallelize (Int, Int)")
		tab.add(state.TransformationMenu, "groupByKey")
		tab.add(state.SourceMenu, "parallelize Int")
		tab.add(state.TransformationMenu, "map")
		tab.add(state.SourceMenu, "parallelize (Int, Int)")
		for _, step := range [][3]string{{"d", "e", "union"}, {"b", "f", "join"}} {
			tab.dragRDD(step[0], step[1])
			tab.click("builder.choose", step[2])
		}
		if picked, _ := tab.state.Picked(); picked.Name != "g" || !tab.state.Overview || tab.marks["graph-band d"] != "" {
			t.Errorf("%s: after the join %+v is picked, and Overview is %t", language, picked, tab.state.Overview)
		}
		tab.add(state.ActionMenu, "collect")
		if text := tab.state.Scenario.Program; len(tab.state.Run.History.Stages) != 3 || tab.state.Job() == nil || !strings.HasSuffix(text, "g = b.join(f)\ng.collect()\n") {
			t.Errorf("%s: %d stages for\n%s", language, len(tab.state.Run.History.Stages), text)
		}
		for range 8 {
			tab.press("Ctrl+z")
		}
		tab.wantProgram("")
	}
}

func TestWhatSparkWouldRejectIsExplainedInTheMenu(t *testing.T) {
	const program = "val a = sc.parallelize(1 to 9, 2)\nval b = sc.parallelize(1 to 9, 3)\n"
	tab := openProgram(t, program)
	tab.dragRDD("a", "b")
	tab.wantText("join needs key-value pairs, and these rows are Int")
	tab.click("builder.choose", "zip")
	tab.wantText("These have 2 and 3")
	tab.wantProgram(program)
}

func TestSearchFindsAnOperatorAndAsksForItsSecondRDD(t *testing.T) {
	tab := openProgram(t, "a = sc.parallelize([(1, 2)])\nb = sc.parallelize([(1, 3)])\n")
	tab.selectNamed("a")
	tab.click("builder.open", state.TransformationMenu)
	tab.send(Event{Action: "builder.search", Value: " JOIN"})
	tab.wantText("may shuffle")
	tab.send(Event{Action: "builder.first"})
	tab.wantText("Combine two RDDs")
	tab.click("builder.swap")
	tab.send(Event{Action: "builder.first"})
	tab.wantProgram("a = sc.parallelize([(1, 2)])\nb = sc.parallelize([(1, 3)])\nc = b.join(a)\n")
}

func TestTheControlsChangeTheSelectedCall(t *testing.T) {
	tab := openProgram(t, "val a = sc.parallelize(Seq((1, 2)), 2)\nval b = a.join(a) // itself\nb.count()\n")
	tab.send(Event{Action: "select", Arg: "rdd:1"})
	tab.wantText("join on line 2 makes this RDD on its way")
	tab.setField("builder.partitions", "5")
	tab.setField("builder.cache", "true")
	tab.setField("builder.rename", "<b>")
	tab.wantText("<b> cannot name a variable")
	tab.setField("builder.rename", "both")
	tab.setField("builder.partitioner", "range")
	tab.wantProgram("import org.apache.spark.RangePartitioner\nval a = sc.parallelize(Seq((1, 2)), 2)\n" +
		"val both = a.join(a, new RangePartitioner(5, a)).cache() // itself\nboth.count()\n")

	tab.selectNamed("a")
	tab.click("builder.delete", strings.Index(tab.state.Scenario.Program, "parallelize"))
	tab.wantText("along with 2 calls")
	tab.click("undo")
	tab.selectNamed("both")
	tab.click("builder.delete", strings.Index(tab.state.Scenario.Program, "count"))
	if len(tab.state.Run.History.Stages) != 1 { // the range's sampling
		t.Errorf("the action is still there:\n%s", tab.state.Scenario.Program)
	}
}

func TestAStepOfAFusedChainCanBePicked(t *testing.T) {
	const program = "sc.textFile('a').map(len).filter(lambda n: n).count()\n"
	tab := openProgram(t, program)
	tab.send(Event{Action: "select", Arg: "rdd:2"})
	tab.wantText("Fused step", "Delete filter", "Delete count")
	tab.send(Event{Action: "builder.pick", Value: fmt.Sprint(strings.Index(program, "map"))})
	tab.click("builder.open", state.TransformationMenu)
	tab.send(Event{Action: "builder.between", Value: "true"})
	tab.click("builder.choose", "repartition")
	tab.wantProgram("sc.textFile('a').map(len).repartition(4).filter(lambda n: n).count()\n")
}

func TestACallInALoopSaysHowManyRDDsWillChange(t *testing.T) {
	tab := openProgram(t, "val a = sc.parallelize(1 to 9)\nfor (i <- 1 to 3) {\n  val b = a.map(_ + i)\n}\n")
	tab.selectNamed("b")
	tab.wantText("applies to all 3 of its RDDs")
	tab.add(state.TransformationMenu, "filter")
	tab.wantText("makes 3 RDDs")
}

func TestARenamedSourceKeepsItsPlaces(t *testing.T) {
	tab := openProgram(t, "val a = sc.parallelize(1 to 9, 2)\na.count()\n")
	tab.selectNamed("a")
	tab.wantText("Preferred places")
	tab.send(Event{Action: "cluster.place", Arg: "0 1 host-c", Value: "true"})
	tab.setField("builder.rename", "numbers")
	if source := tab.state.Run.History.Sources[0]; source.Name != "numbers" || fmt.Sprint(source.Places) != "[[] [host-c]]" {
		t.Errorf("the source is %+v", source)
	}
}

func TestABrokenTextIsNotEdited(t *testing.T) {
	tab := openProgram(t, "val a = sc.parallelize(1 to 9)\n")
	tab.write("val a = sc.parallelize(1 to 9\n")
	tab.click("builder.open", state.ActionMenu)
	tab.wantText("must be readable first")
}

func TestAnEditNeverChangesTheLanguage(t *testing.T) {
	tab := openProgram(t, "sc.textFile(\"a\").filter(lambda line: line).count()\n")
	tab.send(Event{Action: "select", Arg: "rdd:2"})
	tab.click("builder.delete", strings.Index(tab.state.Scenario.Program, "filter"))
	tab.wantProgram("sc.textFile(\"a\").count()\n")
	if language := tab.state.Run.Program.Language; language != "python" {
		t.Errorf("the program is now read as %s", language)
	}
}

func TestACountThatSparkDoesNotGiveIsExplained(t *testing.T) {
	tab := openProgram(t, "val few = sc.parallelize(1 to 9, 3).coalesce(2)\n")
	tab.selectNamed("few")
	tab.setField("builder.partitions", "8")
	tab.wantText("asks for 8 partitions, but few [1] has 3")
}

func TestAFusedChainStandsForItsNamedStep(t *testing.T) {
	tab := openProgram(t, "a = sc.parallelize([(1, 2)])\nb = a.groupByKey()\nb.join(a).count()\n")
	tab.dragRDD("b", "a") // b is drawn fused with the start of the join
	tab.click("builder.choose", "cogroup")
	tab.wantProgram("a = sc.parallelize([(1, 2)])\nb = a.groupByKey()\nc = b.cogroup(a)\nb.join(a).count()\n")
}

func TestUndoForgetsARefusalAndASelectionWhoseIDHasMoved(t *testing.T) {
	tab := playing(t, "val a = sc.parallelize(1 to 9)")
	tab.write("val b = sc.parallelize(1 to 3)\nval a = sc.parallelize(1 to 9)")
	tab.send(Event{Action: "select", Arg: "rdd:0"})
	tab.send(Event{Action: "builder.rename", Arg: "11", Value: " "})
	tab.wantText("A variable needs a name.")
	tab.send(Event{Action: "builder.rename", Arg: "11", Value: "for"})
	tab.wantText("cannot name a variable")
	tab.click("undo")
	if tab.wantNoText("cannot name a variable"); tab.state.Selected != nil {
		t.Errorf("%v is still selected", tab.state.Selected)
	}
}
