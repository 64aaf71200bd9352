package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func readProgram(t *testing.T, name string) string {
	text, err := os.ReadFile("../conformance/testdata/programs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func openTextbook(t *testing.T, options ...browser.Option) *browser.Page {
	p := browser.Open(t, "#/playground", options...)
	p.SetProgram(readProgram(t, "textbook-diagram.scala"))
	p.WaitText("region:Graph", "union")
	stepByLine(p)
	return p
}

// stepByLine chooses the depth of every line, which brings out the debugger.
func stepByLine(p *browser.Page) { p.Choose("css:[data-change=depth]", "0") }

// currentLine returns the function and the line of pseudocode that the Code pane marks.
func currentLine(p *browser.Page) string {
	return browser.Eval[string](p, `document.querySelector("#code h2").firstChild.data.trim() + ": " +
		document.querySelector("#code [aria-current] code").textContent`)
}

// everythingShown returns the markup of each pane that follows the cursor.
func everythingShown(p *browser.Page) string {
	return browser.Eval[string](p, `["#graph-world", "#debugger", "#narration"].map(selector =>
		[...document.querySelectorAll(selector + " *")].map(e =>
			e.localName + [...e.attributes].map(a => a.name + "=" + a.value).sort() + (e.firstChild?.data ?? "")
		).join("\n") + document.querySelector(selector).textContent).join("\n")`)
}

func TestTheThreeWalksOfTheTextbookGraph(t *testing.T) {
	p := openTextbook(t, browser.ReducedMotion()) // only the picture at rest is the same both ways
	var shown []string
	lines := map[string][]string{}
	for !strings.Contains(p.Text("css:[data-variable=waitingStages]"), "stage 2") {
		if len(shown) > 400 {
			t.Fatalf("the stages never ran: %s", p.Text("css:#sets"))
		}
		function, line, _ := strings.Cut(currentLine(p), ": ")
		if !slices.Contains(lines[function], line) {
			lines[function] = append(lines[function], line)
		}
		if shown = append(shown, everythingShown(p)); len(shown)%10 == 0 {
			p.Click("Step")
		} else {
			p.Press("F11")
		}
	}
	for function, least := range map[string]int{"getShuffleDependencies": 6, "submitStage": 3, "getPreferredLocsInternal": 4} {
		if len(lines[function]) < least {
			t.Errorf("%s stopped only on %q", function, lines[function])
		}
	}
	if running := p.Text("css:[data-variable=runningStages]"); !strings.Contains(running, "stage 0") || !strings.Contains(running, "stage 1") {
		t.Errorf("want two stages running together, got %s", running)
	}
	for _, stage := range []string{"ShuffleMapStage 0", "ShuffleMapStage 1", "ResultStage 2"} {
		p.WaitText("region:Graph", stage)
	}
	for step, want := range slices.Backward(shown) {
		if step%10 == 0 {
			p.Click("Back")
		} else {
			p.Press("ArrowLeft")
		}
		if everythingShown(p) != want {
			t.Fatalf("Back shows something else at %s", currentLine(p))
		}
	}
}

func TestBreakpointsPlayAndTheScrubber(t *testing.T) {
	p := openTextbook(t)
	for !strings.HasPrefix(currentLine(p), "getShuffleDependencies") {
		p.Click("Step")
	}
	p.Click("Breakpoint on line 7")
	p.Choose("Speed", "16")
	p.Click("Play")
	p.WaitText("status:Narration", "stage boundary")
	p.WaitFor("button:Play")
	p.Click("Out")
	p.Click("Out")
	if line := currentLine(p); !strings.HasPrefix(line, "createResultStage") {
		t.Errorf("Out led to %s", line)
	}
	p.Focus("slider:Timeline")
	p.Press("End")
	p.WaitText("status:Narration", "1 job, with 3 stages and 10 tasks")
	p.Press("?") // the keys that a slider has no use for still work on it
	p.WaitText("css:.dialog", "Marks in the graph")
}

func TestMistakesAreShownWhereTheyAre(t *testing.T) {
	p := openTextbook(t)
	for program, want := range map[string][]string{
		"val a = sc.range(0, 9\na.count()":        {"Line 1, column 17", "never closed"},
		"val a = sc.range(0, 9)\na.mapp(_ + 1)":   {"Line 2, column 3", "Did you mean map?"},
		"val abc = sc.range(0, 9)\n  abd.count()": {"Line 2, column 3", "Did you mean abc?"},
		"val a = sc.range(0, 9)":                  {"Nothing runs yet"},
	} {
		p.SetProgram(program)
		for _, text := range want {
			p.WaitText("css:#problems", text)
		}
	}
}

func TestASharedLinkOpensAtTheSameStepInAFreshBrowser(t *testing.T) {
	p := openTextbook(t)
	p.Click("Later chapter")
	p.Click("Later chapter")
	p.Click("Step")
	p.Click("Share")
	p.WaitText("css:#notices", "Copied")

	fresh := browser.Open(t, "#/playground")
	fresh.Go(p.Clipboard())
	fresh.WaitText("status:Narration", p.Text("status:Narration"))
	if got, want := fresh.Attribute("slider:Timeline", "value"), p.Attribute("slider:Timeline", "value"); got != want {
		t.Errorf("opened at step %s, want %s", got, want)
	}
}
