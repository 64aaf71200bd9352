package ui

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// planning opens an example at its last step, in the picture of its plan.
func planning(t *testing.T, example string) *tab {
	tab := open(t, "#/playground")
	tab.click("popup", "gallery")
	tab.click("example", example)
	tab.press("End")
	tab.click("picture", "plan")
	return tab
}

// drawing is all the markup of the picture and its list.
func (tab *tab) drawing() string {
	text := tab.picture
	for _, mark := range tab.marks {
		text += "\n" + mark
	}
	return html.UnescapeString(text)
}

func (tab *tab) wantDrawn(parts ...string) {
	tab.browser.t.Helper()
	for _, part := range parts {
		if !strings.Contains(tab.drawing(), part) {
			tab.browser.t.Errorf("%s lacks %q:\n%s", tab.state.ShownPicture(), part, tab.marks["graph-list markup"])
		}
	}
}

// slide moves one of the sliders of sizes, by its place on the page.
func (tab *tab) slide(place int, doublings string) {
	sliders := regexp.MustCompile(`data-change="size.set" data-arg="(\d+)"`).FindAllStringSubmatch(tab.markup, -1)
	tab.send(Event{Action: "size.set", Arg: sliders[place][1], Value: doublings})
}

func TestOnlyAQueryHasAPlan(t *testing.T) {
	tab := planning(t, "grouping scala")
	if tab.write("sc.parallelize(1 to 3).count()"); strings.Contains(tab.markup, "picture-plan") || tab.state.ShownPicture() != state.Stages {
		t.Error("a program of RDDs has a plan")
	}
}

func TestAnOperatorLightsItsLineAndItsRows(t *testing.T) {
	tab := planning(t, "grouping python")
	exchange := regexp.MustCompile(`data-subject="([^"]*)"><title>Exchange`).FindStringSubmatch(tab.drawing())
	tab.send(Event{Action: "select", Arg: exchange[1]})
	tab.wantText("It moves rows into new partitions", "It comes from line 3", "It runs in stage 0")
	if span, _ := tab.state.SelectedSpan(); span.Line != 3 || tab.state.SelectedFor(state.Rows) != vocab.Shuffle(0) {
		t.Errorf("it points at line %d and %v", span.Line, tab.state.SelectedFor(state.Rows))
	}
}

func TestASwitchComparesTwoPlans(t *testing.T) {
	tab := planning(t, "adaptiveJoin scala")
	tab.wantDrawn("BroadcastHashJoin")
	tab.click("switch.try", settings.Adaptive+"=false")
	if sides := tab.state.Comparison.Sides; strings.Contains(sides[0].Picture, ">SortMergeJoin<") || !strings.Contains(sides[1].Picture, ">SortMergeJoin<") {
		t.Errorf("the sides are\n%s\n%s", sides[0].Picture, sides[1].Picture)
	}
	tab.click("compare.keep")
	tab.press("End")
	tab.wantDrawn(">SortMergeJoin<")
	tab.click("switch.try", settings.Adaptive+"=true")
}

func TestTheSizeOfAMissingTableChoosesTheJoin(t *testing.T) {
	tab := planning(t, "noData python")
	tab.wantDrawn(">SortMergeJoin<", "The left side has an assumed")
	tab.slide(0, "20")
	tab.press("End")
	tab.wantDrawn(">BroadcastHashJoin<")
}

func TestAChosenSizeCountsForAFileThatIsThere(t *testing.T) {
	tab := planning(t, "sql python")
	tab.wantDrawn("within the threshold of 10 MiB")
	tab.slide(0, "34")
	tab.slide(1, "34")
	tab.press("End")
	tab.wantDrawn(">SortMergeJoin", ">The left side has an assumed")
}

func TestTheOtherPicturesShowAQuerysOperatorsAndRows(t *testing.T) {
	tab := planning(t, "grouping scala")
	tab.click("picture", "stages")
	tab.wantDrawn("AQEShuffleRead", "HashAggregate")
	tab.click("picture", "rows")
	tab.wantDrawn("reducers 0–199", "[tea, ", "of 200 buckets")
}

func TestEveryPictureOfAQueryCanBeSteppedThrough(t *testing.T) {
	unworded := regexp.MustCompile(`\b(plan|planPicture|why|flow|executedPlan|getFinalPhysicalPlan|machines)\.[a-z]+|\{\d\}`)
	for _, example := range []string{"adaptiveJoin python", "sql scala", "noData scala"} {
		tab := planning(t, example)
		tab.state.Depth = trace.Tasks
		for _, picture := range []string{"plan", "stages", "rows", "machines"} {
			tab.click("picture", picture)
			for tab.press("Home"); tab.state.Step < tab.state.LastStep(); tab.press("ArrowRight") {
				if key := unworded.FindString(tab.drawing() + tab.text()); key != "" {
					t.Fatalf("%s, step %d of %s shows %s", example, tab.state.Step, picture, key)
				}
			}
		}
	}
}
