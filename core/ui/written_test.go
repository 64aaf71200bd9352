package ui

import (
	"strconv"
	"strings"
	"testing"
)

const fused = "a = sc.parallelize([1, 2], 2)\nb = a.map(str)\nc = b.filter(bool)\nc.collect()\n"

func (tab *tab) wantBoxes(want int) {
	tab.browser.t.Helper()
	if got := strings.Count(tab.picture, `class="graph-body"`); got != want {
		tab.browser.t.Errorf("the graph has %d boxes, want %d", got, want)
	}
}

func TestTheGraphIsAsWrittenUntilTheRDDsAreAskedFor(t *testing.T) {
	tab := playing(t, fused)
	tab.wantBoxes(3)
	tab.click("share")
	open(t, tab.clipboard).wantBoxes(3)

	tab.click("graph.written")
	tab.wantBoxes(2)
	tab.click("share")
	open(t, tab.clipboard).wantBoxes(2)
}

func TestTheBuilderGoesOnFromTheOperatorThatWasClicked(t *testing.T) {
	tab := playing(t, fused)
	for _, operator := range []string{"map", "filter"} {
		site := tab.state.Run.History.RDD(1).Fused[map[string]int{"filter": 1}[operator]].Site
		tab.send(Event{Action: "select", Arg: "rdd:1", Fields: map[string]string{"site": strconv.Itoa(site.Start)}})
		if call, _ := tab.state.Picked(); call.Operator != operator || *tab.editorMarks().Selected != rangeOf(fused, site) {
			t.Errorf("a click on %s picked %q, and lit %v", operator, call.Operator, tab.editorMarks().Selected)
		}
	}
}
