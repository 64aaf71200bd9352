package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestEarlierWorkIsSharedByTabs(t *testing.T) {
	first := browser.Open(t, "#/playground")
	first.SetProgram("val first = sc.range(0, 9)\nfirst.count()")
	first.WaitText("region:Graph", "first")
	second := first.NewTab("#/playground")
	second.SetProgram("sc.textFile(\"second\").collect()")
	second.Reload()
	second.Click("Earlier work")
	second.Axe()
	second.Click("Delete val first = sc.range(0, 9)")
	second.Click("Undo the deletion")
	second.Click("Open val first = sc.range(0, 9)")
	second.WaitText("region:Graph", "first")
}

func TestFullStorageOffersTheExport(t *testing.T) {
	p := browser.Open(t, "#/playground")
	p.Run(`for (let size = 1 << 22, n = 0; size > 0; n++) {
		try { localStorage.setItem("filler" + n, "x".repeat(size)) } catch { size >>= 1 }
	}`)
	p.SetProgram("val precious = sc.range(0, 9)")
	p.WaitText("css:#unsaved", "not saved")
	if _, data := p.Download("Export all my work"); !strings.Contains(string(data), "precious") {
		t.Errorf("the export is %s", data)
	}
}

func TestALineNumberOfTheProgramSetsABreakpoint(t *testing.T) {
	const gutter = `document.querySelector(".code-editor")?.shadowRoot.querySelector(".cm-lineNumbers")`
	p := browser.Open(t, "#/playground")
	p.SetProgram("val a = sc.range(0, 9)\na.count()\nval b = a.map(x => x)\nb.count()")
	p.WaitText("region:Graph", "range")
	at := browser.Eval[[]float64](p, `(({ x, y }) => [x + 9, y + 9])([...`+gutter+`.children].findLast((n) => n.textContent == "3").getBoundingClientRect())`)
	p.Do(chromedp.MouseClickXY(at[0], at[1]))
	p.Wait(gutter + `?.querySelector(".breakpoint")?.textContent == "3"`)
	p.Reload()
	p.Wait(gutter + `?.querySelector(".breakpoint")?.textContent == "3"`)
	p.Press("F8")
	p.WaitText("status:Narration", "map")
}

// WebKit throws, and Chromium does nothing.
func TestTheAddressCatchesUpAfterTheBrowserRefusedToChangeIt(t *testing.T) {
	for _, refusal := range []string{`throw new DOMException("too often", "SecurityError")`, `return`} {
		p := browser.Open(t, "#/lessons/nothing-runs-until-an-action")
		p.Run(`globalThis.refusing = true;
		for (const method of ["pushState", "replaceState"]) {
			const real = history[method].bind(history);
			history[method] = (...args) => { if (refusing) { ` + refusal + ` } real(...args) };
		}`)
		p.Press(slices.Repeat([]string{"PageDown"}, 3)...)
		p.WaitText("region:Lesson", "A fork in the recipe")
		p.Run(`refusing = false`)
		p.Wait(`location.hash.endsWith("/a-fork-in-the-recipe")`)
		p.Run(`history.back()`)
		p.WaitText("css:.lesson-page h2", "A million multiplications")
	}
}
