package e2e

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestAPlanIsReadByKeyboardComparedAndShared(t *testing.T) {
	p := browser.Open(t, "#/playground")
	p.Click("Examples")
	p.Click(`css:[data-arg="adaptiveJoin python"]`)
	p.Click("tab:Plan")
	p.Focus("Timeline")
	p.Press("End")
	p.WaitText("css:#graph-list", "BroadcastHashJoin")
	p.Wait(`[...document.querySelectorAll(".plan text")].every((e) => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a >= 11)`)
	p.Axe()

	p.Click(`css:[data-arg="spark.sql.adaptive.enabled=false"]`)
	p.WaitText("region:After", "SortMergeJoin")
	p.Axe()
	p.Press("Escape")

	p.Focus("css:#plan-box-0")
	p.Press("Enter")
	p.WaitText("Narration", "It reads a source")

	p.Click("Export")
	if _, file := p.Download(`css:[data-do="export.svg"]`); !strings.Contains(string(file), ">BroadcastHashJoin<") {
		t.Errorf("the exported picture lacks the join:\n%s", file)
	}
	p.Click("Share")
	p.Wait("navigator.clipboard.readText()")
	_, fragment, _ := strings.Cut(p.Clipboard(), "#")
	embedded := browser.Open(t, "?embed#"+fragment, browser.Size(800, 520))
	embedded.WaitText("css:.plan", "BroadcastHashJoin")
	embedded.Axe()
}
