package e2e

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestEveryViewPassesAxe(t *testing.T) {
	for name, look := range map[string]struct {
		query   string
		options []browser.Option
	}{
		"light English": {"", nil},
		"dark Chinese":  {"?lang=zh", []browser.Option{browser.Dark()}},
	} {
		t.Run(name, func(t *testing.T) {
			p := browser.Open(t, look.query+"#/playground", look.options...)
			stepByLine(p)
			p.Focus("css:[data-do=step]")
			p.Press("]", "]", "]", "ArrowRight")
			for _, target := range []string{
				"#tab-cluster", "#tab-jobs", "#tab-log", "#tab-calls", "#tab-program", "#graph [data-subject='rdd:3']",
				"[data-do=share]", "[data-arg=export]", "[data-arg=keys]", "[data-arg=gallery]", "[data-do=projector]",
				"a[href='#/log']", "a[href='#/lessons']",
			} {
				p.Click("css:" + target)
				p.Axe()
				p.Press("Escape")
			}
			p.Go(look.query + "#/playground")
			p.Resize(390, 844)
			for _, area := range []string{"graph", "dock", "debugger", "side"} {
				p.Click("css:[data-do=area][data-arg=" + area + "]")
				p.Axe()
				if width := browser.Eval[int](p, `document.querySelector("#page").scrollWidth`); width > 390 {
					t.Errorf("on a phone, the %s area is %d pixels wide", area, width)
				}
			}
		})
	}
}

// dragBlankCanvas starts in a corner, since a drag from an RDD is the builder's.
func dragBlankCanvas(p *browser.Page) {
	at := browser.Eval[[]float64](p, `(({ left, bottom }) => [left + 10, bottom - 20])(document.querySelector("#graph-canvas").getBoundingClientRect())`)
	p.Do(chromedp.DragAndDropXY(at[0], at[1], at[0]+60, at[1]-40))
	p.Run("")
}

func TestTheGraphPansZoomsAndFits(t *testing.T) {
	p := openTextbook(t)
	view := func() string { return p.Attribute("css:#graph-world", "transform") }
	fitted := view()
	for name, move := range map[string]func(){
		"dragging":   func() { dragBlankCanvas(p) },
		"the button": func() { p.Click("Zoom in") },
		"a key":      func() { p.Focus("Fit"); p.Press("Shift+ArrowLeft") },
	} {
		if move(); view() == fitted {
			t.Errorf("%s moved nothing", name)
		}
		if p.Click("Fit"); view() != fitted {
			t.Errorf("after %s, Fit gave %s, not %s", name, view(), fitted)
		}
	}
}

func TestHostileNamesStayTextInThePageAndItsExports(t *testing.T) {
	const hostile = `<img src=x onerror=alert(1)>"]-->`
	p := browser.Open(t, "#/playground")
	p.SetProgram("val `" + hostile + "` = sc.textFile(\"<img src=y>\")\n`" + hostile + "`.distinct().count()")
	p.WaitText("region:Graph", "distinct")
	p.Focus("slider:Timeline")
	p.Press("End")
	p.Click("css:#graph [data-subject='rdd:1']")
	p.WaitText("css:#side", hostile)
	for _, tab := range []string{"files", "output", "cluster", "jobs", "log", "calls"} {
		if p.Click("css:#tab-" + tab); p.Count("img") > 0 {
			t.Errorf("the %s tab made an element of a name", tab)
		}
	}
	export := func(kind string) []byte {
		p.Click("Export")
		_, data := p.Download(kind)
		return data
	}
	for _, kind := range []string{"SVG picture", "Mermaid diagram"} {
		if text := string(export(kind)); strings.Contains(text, "<img") || strings.Contains(text, `"]-->`) || !strings.Contains(text, "img") {
			t.Errorf("%s:\n%s", kind, text)
		}
	}
	if picture, err := png.Decode(bytes.NewReader(export("PNG picture"))); err != nil || picture.Bounds().Dx() < 400 {
		t.Errorf("the PNG picture is too small, or %v", err)
	}
}

func TestAnEmbeddedPageShowsOnlyTheGraphAndItsControls(t *testing.T) {
	p := browser.Open(t, "?embed#/playground", browser.Size(800, 520))
	for target, want := range map[string]bool{
		"region:Graph": true, "status:Narration": true, "Step": true, "Share": false, "region:Code": false, "textbox:Program": false,
	} {
		if p.Has(target) != want {
			t.Errorf("%s is shown: %t", target, !want)
		}
	}
}

func TestTheNextEditCancelsALongRun(t *testing.T) {
	p := browser.Open(t, "#/playground")
	// The second edit is made in the page, as soon as the first shows its progress, so that no machine is too fast for it.
	p.Run(`new MutationObserver((_, observer) => {
		if (!document.querySelector("#graph-status").textContent.includes("steps so far")) return;
		observer.disconnect();
		const field = document.querySelector("#program");
		field.value = "val quick = sc.range(0, 9)\nquick.count()";
		field.dispatchEvent(new Event("input", { bubbles: true }));
	}).observe(document.querySelector("#graph-status"), { subtree: true, childList: true, characterData: true })`)
	p.SetProgram("var r = sc.parallelize(1 to 9, 250)\nfor (i <- 1 to 1000) r = r.map(x => x)\nr.count()")
	p.WaitText("region:Graph", "quick")
	if p.Has("css:#graph-status .pill") {
		t.Errorf("the page still says %q", p.Text("css:#graph-status"))
	}
}

func TestTheKeyboardReturnsFromAComparison(t *testing.T) {
	p := browser.Open(t, "#/playground")
	p.SetProgram(`sc.textFile("f").cache().count()`)
	p.Click("1 piece of advice")
	p.Wait(`document.activeElement.matches("#advice h3")`)
	p.Click("Try it")
	p.WaitFor("css:.comparison")
	p.Press("Escape")
	p.Wait(`document.activeElement.textContent == "Try it"`)
}

func TestAdviceIsTriedComparedAndKept(t *testing.T) {
	p := browser.Open(t, "#/playground")
	p.SetProgram(`sc.textFile("a").map(w => (w, 1)).groupByKey().mapValues(_.sum).collect()`)
	p.WaitText("css:#advice", "Reduce instead of grouping")
	p.Click("css:#outline .name.shuffle")
	p.WaitText("css:#crossing", "There is no file")
	p.Axe()
	p.Click("Try it")
	p.WaitText("css:.comparison ins", "reduceByKey(_ + _)")
	p.Axe()
	p.Click("Keep the change")
	p.WaitText("region:Graph", "reduceByKey")
}
