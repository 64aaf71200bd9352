package e2e

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

const cachedSums = `val pairs = sc.parallelize(1 to 12, 4).map(n => (n % 3, n)).cache()
pairs.groupByKey(2).mapValues(_.sum).collect()`

// openMachines shows the machines of a small job, stepping by events.
func openMachines(t *testing.T, options ...browser.Option) *browser.Page {
	p := browser.Open(t, "#/playground", options...)
	p.SetProgram(cachedSums)
	p.WaitText("region:Graph", "groupByKey")
	p.Click("tab:Machines")
	p.Choose("css:[data-change=depth]", "2")
	p.Focus("Timeline")
	p.Press("Home")
	return p
}

func TestAnExecutorIsKilledInThePictureByKeyboard(t *testing.T) {
	p := openMachines(t)
	stepUntilNarrated(t, p, "of stage 1 starts")
	p.WaitText("group:host-b", "shuffle 0")
	p.Axe()

	const kill = "Kill exec-2, and lose 1 shuffle file and 1 cached block"
	colour := `getComputedStyle(document.querySelector('[aria-label="host-b"] .machines-cached > rect')).stroke`
	calm := browser.Eval[string](p, colour)
	if p.Hover(kill); browser.Eval[string](p, colour) == calm {
		t.Error("pointing at the button does not mark what would be lost")
	}
	p.Focus(kill)
	p.Press("Enter")
	p.WaitText("Narration", "exec-2 is killed")
	p.Wait(`document.activeElement.getAttribute("data-subject") === "executor:exec-2"`)
	if lost := p.Count(`.machines-tile[data-state~="lost"]`); lost != 2 {
		t.Errorf("%d things are drawn as lost, want the file and the block", lost)
	}
	p.WaitText("css:#graph-list", "Lost: Cached pairs: partition 1")
	p.Axe()

	p.Click("Export")
	if _, file := p.Download(`css:[data-do="export.svg"]`); !strings.Contains(string(file), "✕ pairs") || strings.Contains(string(file), "data-do=") {
		t.Errorf("the exported picture lacks the loss, or has buttons:\n%s", file)
	}
}

func TestTheMachinesAreSharedAsTheyAre(t *testing.T) {
	p := openMachines(t)
	stepUntilNarrated(t, p, "of stage 1 starts")
	p.Click("Export")
	if _, file := p.Download(`css:[data-do="export.png"]`); !strings.HasPrefix(string(file), "\x89PNG") {
		t.Errorf("the exported picture is no PNG: %.20q", file)
	}
	p.Click("Share")
	p.Wait("navigator.clipboard.readText()")
	_, fragment, _ := strings.Cut(p.Clipboard(), "#")
	embedded := browser.Open(t, "?embed#"+fragment, browser.Size(800, 520))
	embedded.WaitText("group:host-a", "stage 1 · ")
	embedded.Axe()
}

func TestTheMachinesFitEveryWindow(t *testing.T) {
	p := openMachines(t, browser.Dark())
	stepUntilNarrated(t, p, "of stage 1 starts")
	p.Axe()
	for _, size := range [][2]int{{1440, 900}, {1280, 720}, {390, 720}} {
		if p.Resize(size[0], size[1]); size[0] < 500 {
			p.Click(`css:#areas [data-arg="graph"]`)
		}
		p.Wait(`(() => {
			const [pane, drawn] = ["#graph-canvas", ".machines"].map((s) => document.querySelector(s).getBoundingClientRect());
			const sizes = [...document.querySelectorAll(".machines text")].map((e) => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a);
			return drawn.width > 0 && pane.left <= drawn.left && drawn.right <= pane.right && pane.top <= drawn.top && drawn.bottom <= pane.bottom && Math.min(...sizes) >= 11;
		})()`)
	}
}

func TestALogHasMachinesToo(t *testing.T) {
	p := browser.Open(t, "#/log")
	p.Click("lost-executor")
	p.WaitFor("css:#log-findings")
	p.Click("tab:Machines")
	p.Focus("Timeline")
	p.Press("End")
	p.WaitText("css:#graph-list", "Map output of stage")
	if p.Count(".machines-kill") > 0 {
		t.Error("a log's machines can be killed")
	}
	p.Axe()
}

// flightsAfter clicks a button, and returns the words on what has set off by the time that the page is drawn.
func flightsAfter(p *browser.Page, action string) string {
	return browser.Eval[string](p, `(async () => {
		document.querySelector('[data-do="`+action+`"]').click();
		await null; await null;
		return document.getAnimations().map((a) => a.effect.target).filter((e) => e.matches(".graph-flight")).map((e) => e.textContent).join();
	})()`)
}

func TestAStepMovesThingsUnlessMotionIsReduced(t *testing.T) {
	for want, options := range map[string][]browser.Option{"stage 0 · partition 0": nil, "": {browser.ReducedMotion()}} {
		p := openMachines(t, options...)
		stepUntilNarrated(t, p, "of stage 0 prefers no place")
		p.Click("Back")
		if got := flightsAfter(p, "step"); got != want {
			t.Errorf("a step moves %q, want %q", got, want)
		}
		if got := flightsAfter(p, "back"); got != "" {
			t.Errorf("after Back, %q still moves", got)
		}
		flightsAfter(p, "step")
		p.Wait(`!document.querySelector(".graph-flight")`)
	}
}

func TestAnRDDFliesOntoTheStack(t *testing.T) {
	p := openMachines(t)
	p.Click("tab:Stages")
	p.Choose("css:[data-change=depth]", "0")
	for !p.Has(`css:[data-variable="waitingForVisit"] .chip.added`) {
		p.Click("Step")
	}
	p.Click("Back")
	miss := browser.Eval[float64](p, `(async () => {
		document.querySelector('[data-do="step"]').click();
		await null; await null;
		const figure = document.querySelector(".graph-sheet .graph-flight"), [flight] = figure.getAnimations();
		flight.pause();
		flight.currentTime = flight.effect.getComputedTiming().endTime - 1;
		const [a, b] = [figure, document.querySelector('[data-variable="waitingForVisit"] .chip.added')].map((e) => e.getBoundingClientRect());
		return Math.hypot(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2);
	})()`)
	if miss > 3 {
		t.Errorf("it lands %.0f px from its place on the stack", miss)
	}
}
