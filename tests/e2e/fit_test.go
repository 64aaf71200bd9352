package e2e

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

//go:embed testdata/spills.js
var spillsScript string

// wantItToFit fails on text outside its box.
func wantItToFit(t *testing.T, p *browser.Page, where, selector string) {
	t.Helper()
	p.WaitFor("css:" + selector)
	spills := browser.Eval[[]string](p, fmt.Sprintf("(%s)(%q)", strings.TrimSuffix(spillsScript, ";\n"), selector))
	for _, spill := range spills[:min(3, len(spills))] {
		t.Errorf("%s: %s", where, spill)
	}
}

var screens = []struct {
	name          string
	width, height int
}{
	{"a laptop", 1280, 720},
	{"a laptop at 200% zoom", 640, 360},
	{"a phone", 360, 740},
}

// onEveryScreen shows one state of the page on each screen in turn.
func onEveryScreen(t *testing.T, p *browser.Page, what, selector string) {
	t.Helper()
	for _, screen := range screens {
		p.Resize(screen.width, screen.height)
		p.Run("")
		wantItToFit(t, p, what+" on "+screen.name, selector)
	}
	p.Resize(screens[0].width, screens[0].height)
}

func TestEveryMenuAndDialogHoldsItsText(t *testing.T) {
	const popup = ".dialog, .menu-items"
	for _, language := range []string{"en", "zh"} {
		t.Run(language, func(t *testing.T) {
			p := browser.Open(t, "?lang="+language+"#/playground", browser.Size(screens[0].width, screens[0].height))
			opened := map[string]bool{}
			open := func(opener string) {
				p.Run(fmt.Sprintf("document.querySelector(%q).click()", opener)) // some show only on a narrow screen
				onEveryScreen(t, p, opener, popup)
				p.Press("Escape")
				opened[opener] = true
			}
			// Openers are found, not listed, so that a new one is tested too.
			openAll := func() {
				for _, opener := range browser.Eval[[]string](p, `[...document.querySelectorAll("[data-do=popup], [aria-haspopup]")]
					.map(({ dataset }) => "[data-do='" + dataset.do + "'][data-arg='" + dataset.arg + "']")`) {
					if !opened[opener] {
						open(opener)
					}
				}
			}
			p.SetProgram(`val aRatherLongNameForTheLinesOfAFile = sc.textFile("a").map(w => (w, 1))` +
				"\naRatherLongNameForTheLinesOfAFile.groupByKey().mapValues(_.sum).collect()")
			p.WaitFor("css:#advice")
			open("[data-do='advice.try']")
			p.Click("css:#graph [data-subject='rdd:2']")
			openAll()
			p.Go("?lang=" + language + "#/lessons")
			p.WaitFor("css:#lesson")
			openAll()
			if len(opened) < 11 {
				t.Errorf("opened only %v", opened)
			}
		})
	}
}

func TestEveryAreaHoldsItsText(t *testing.T) {
	for _, language := range []string{"en", "zh"} {
		p := browser.Open(t, "?lang="+language+"#/playground")
		stepByLine(p)
		for _, address := range []string{"#/playground", "#/lessons/submitting-last-stage-first/one-after-another", "#/log"} {
			p.Go("?lang=" + language + address)
			for _, area := range browser.Eval[[]string](p, `[...document.querySelectorAll("#areas button")].map((b) => b.dataset.arg)`) {
				p.Run(`document.querySelector("#areas [data-arg=` + area + `]").click()`)
				onEveryScreen(t, p, language+address+" "+area, "#page")
			}
		}
	}
}

// A presenter's remote turns pages, and cannot scroll.
func TestOnAProjectorEveryPageShowsItsPanesAndItsChoices(t *testing.T) {
	for _, language := range []string{"en", "zh"} {
		p := browser.Open(t, "?lang="+language, browser.Size(1280, 720))
		p.Click("css:[data-do=projector]")
		pages := 0
		for ; !p.Has("css:.course"); pages++ { // which opens after the last page
			for _, fault := range browser.Eval[[]string](p, `(async () => {
				const page = document.querySelector(".lesson-page"), bottom = (element) => element?.getBoundingClientRect().bottom;
				const faults = [...document.querySelectorAll("#debugger .pane")].filter((pane) => pane.offsetHeight < 60).map((pane) => pane.id);
				if (bottom(page.querySelector(".choices")) > bottom(page)) faults.push("its last choice");
				document.querySelector("#lesson-next").click();
				do await new Promise((resolve) => setTimeout(resolve));
				while (page.isConnected && !document.querySelector(".course"));
				return faults.map((fault) => page.id + " hides " + fault);
			})()`) {
				t.Errorf("%s: %s", language, fault)
			}
		}
		if pages < 100 {
			t.Errorf("%s: saw only %d pages", language, pages)
		}
	}
}
