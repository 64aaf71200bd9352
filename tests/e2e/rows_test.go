package e2e

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// openRows shows the rows of the first example, a word count.
func openRows(t *testing.T, query string, options ...browser.Option) *browser.Page {
	p := browser.Open(t, query+"#/playground", options...)
	p.Click("css:#picture-rows")
	p.WaitFor("css:.flow-cell")
	return p
}

func goToTheEnd(p *browser.Page) {
	p.Focus("css:[data-input=seek]")
	p.Press("End")
	p.WaitFor("css:.flow-row")
}

func TestAStepMovesRowsAndAJumpDoesNot(t *testing.T) {
	p := openRows(t, "")
	if p.Count(".flow-row") > 0 || p.Has("region:Code") {
		t.Error("there are rows before any task has run, or the debugger is shown")
	}
	p.Run(`window.flown = new Set();
		new MutationObserver(() => document.querySelectorAll(".graph-flight").forEach((flight) => flown.add(flight.textContent)))
			.observe(document.querySelector("#graph-canvas"), { subtree: true, childList: true })`)
	goToTheEnd(p)
	if flown := browser.Eval[int](p, `flown.size`); flown > 0 {
		t.Errorf("a jump moved %d rows", flown)
	}
	p.Press("Home")
	stepUntilNarrated(t, p, "It combined those that share a key")
	p.Wait(`flown.has("(tea, 1)")`)
}

func TestARowIsFollowedByKeyboardAlone(t *testing.T) {
	p := browser.Open(t, "#/playground")
	p.Focus("tab:Stages")
	p.Press("ArrowRight")
	p.WaitFor("css:.flow-cell")
	goToTheEnd(p)
	p.Focus("Fit")
	p.Press("Tab", "Tab", "Tab", "Tab") // past the two stages and the first heading
	focused := func(want string) {
		t.Helper()
		p.Wait(`document.activeElement.querySelector("title")?.textContent.startsWith("` + want + `")`)
	}
	focused("tea jam tea, in partition 0 of lines")
	p.Press("Enter")
	p.WaitText("status:Narration", "It enters here")
	for _, next := range []string{"tea, in", "(tea, 1), in", "(tea, 3), in map task 0", "(tea, 3), in what reducer 0", "(tea, 6), in partition 0"} {
		p.Press("ArrowRight")
		focused(next)
	}
	p.WaitText("status:Narration", "made it from 3 rows")
	if list := browser.Eval[string](p, `document.querySelector("#graph-list").textContent`); !strings.Contains(list, "partition 1 of counts: 1 row: (egg, 3)") {
		t.Errorf("a screen reader is told: %s", list)
	}
}

func TestRowsPassAxeAndCanBeReadOnEveryScreen(t *testing.T) {
	for query, options := range map[string][]browser.Option{"": nil, "?lang=zh": {browser.Dark()}} {
		p := openRows(t, query, options...)
		goToTheEnd(p)
		for _, target := range []string{".flow-row", ".flow-heading[data-subject='shuffle:0']"} {
			p.Click("css:" + target)
			p.Axe()
		}
		for _, size := range [][2]int{{1440, 900}, {1280, 720}, {390, 720}} {
			p.Resize(size[0], size[1])
			p.Run(`document.querySelector("#areas [data-arg=graph]").click()`)
			p.Run("")
			for _, fault := range browser.Eval[[]string](p, `[...document.querySelectorAll(".flow text")].flatMap((text) => {
				const box = text.getBoundingClientRect(), pane = document.querySelector("#graph-canvas").getBoundingClientRect();
				const frame = text.parentNode.matches(".flow-row, .flow-cell") ? text.parentNode.querySelector("rect").getBoundingClientRect() : box;
				if (parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < 10.99) return text.textContent + " is too small";
				if (box.left < frame.left || box.right > frame.right) return text.textContent + " spills";
				const beside = box.left < pane.left || box.right > pane.right; // a phone shows a few columns at a time
				return box.top < pane.top || box.bottom > pane.bottom || (beside && innerWidth > 400) ? text.textContent + " is cropped" : [];
			}).slice(0, 3)`) {
				t.Errorf("%s at %v: %s", query, size, fault)
			}
		}
	}
}

func TestRowsAreExportedAndEmbedded(t *testing.T) {
	p := openRows(t, "")
	goToTheEnd(p)
	p.Click("Export")
	_, data := p.Download("PNG picture")
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	const teaChip = 0xdde6fc // which only the picture's own stylesheet gives
	chipPixels := 0
	for i, size := 0, picture.Bounds().Size(); i < size.X*size.Y; i++ {
		if r, g, b, _ := picture.At(i%size.X, i/size.X).RGBA(); r>>8<<16|g>>8<<8|b>>8 == teaChip {
			chipPixels++
		}
	}
	if chipPixels < 1000 {
		t.Errorf("only %d pixels have the colour of a key", chipPixels)
	}

	p.Click("Share")
	p.WaitText("css:#notices", "Copied")
	embedded := browser.Open(t, "?embed#/playground", browser.Size(800, 520))
	embedded.Go(strings.Replace(p.Clipboard(), "#", "?embed#", 1))
	embedded.Click("css:.flow-row[id^='row-1-0-']")
	embedded.WaitText("status:Narration", "because its hash")
}
