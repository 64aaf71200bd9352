package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[R any](p *Page, expression string) R {
	p.t.Helper()
	return run(p, chromedp.Evaluate[R](expression, chromedp.EvalAwaitPromise))
}

// Run runs JavaScript statements, which may await, and lets the page draw the result.
func (p *Page) Run(statements string) {
	p.t.Helper()
	Eval[chromedp.Void](p, "(async () => {"+statements+"\n})()")
	p.settle()
}

func (p *Page) addScript(source string) {
	p.t.Helper()
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
}

// Text returns the text that a target shows, or its value if it is a field.
func (p *Page) Text(target string) string {
	p.t.Helper()
	return onElement[string](p, target, contentRoles, `(element) => {
		if (element.matches("input, textarea, select")) return { value: element.value };
		const editor = element.getRootNode().host ?? element;
		if (editor.matches(".code-editor")) return { value: editor.previousElementSibling.value };
		return { value: (element.innerText ?? element.textContent).trim() };
	}`)
}

// Attribute returns an attribute of a target, or "" if it has none.
func (p *Page) Attribute(target, name string) string {
	p.t.Helper()
	return onElement[string](p, target, controlRoles, `(element) => ({ value: element.getAttribute(`+quote(name)+`) ?? "" })`)
}

// Has reports whether a target is in the page now.
func (p *Page) Has(target string) bool {
	p.t.Helper()
	return p.lookUp(target, nil) != ""
}

// Count returns the number of elements that match a CSS selector now.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return Eval[int](p, "document.querySelectorAll("+quote(strings.TrimPrefix(selector, "css:"))+").length")
}

// WaitFor waits until a target is in the page.
func (p *Page) WaitFor(target string) {
	p.t.Helper()
	onElement[bool](p, target, nil, `() => ({})`)
}

// WaitText waits until a target's text contains want.
func (p *Page) WaitText(target, want string) {
	p.t.Helper()
	p.until(func() string {
		if got := p.Text(target); !strings.Contains(got, want) {
			return fmt.Sprintf("%s shows %q, want %q in it", target, got, want)
		}
		return ""
	})
}

// Wait waits until a JavaScript expression is true, or promises to be.
func (p *Page) Wait(condition string) {
	p.t.Helper()
	p.until(func() string {
		ctx, cancel := context.WithTimeout(p.ctx, patience)
		defer cancel()
		// An error may pass too: the page may be reloading, or not have drawn an element yet.
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("(async () => Boolean(await ("+condition+")))()", chromedp.EvalAwaitPromise))
		if err != nil {
			return fmt.Sprintf("%s: %v", condition, err)
		}
		if !holds {
			return "still false: " + condition
		}
		return ""
	})
}

// Clipboard returns the text on the clipboard.
func (p *Page) Clipboard() string {
	p.t.Helper()
	return Eval[string](p, "navigator.clipboard.readText()")
}

func (p *Page) allowClipboard() {
	p.t.Helper()
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(p.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission:       &browser.PermissionDescriptor{Name: name},
			Setting:          browser.PermissionSettingGranted,
			BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
		})
		if err != nil {
			p.t.Fatalf("allowing %s: %v", name, err)
		}
	}
}

// Download clicks a target and returns the file that the page then saves.
func (p *Page) Download(target string) (name string, data []byte) {
	p.t.Helper()
	dir, err := os.MkdirTemp("", "stagewalk-download")
	if err == nil {
		defer os.RemoveAll(dir)
		_, err = chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior:         browser.SetDownloadBehaviorBehaviorAllow,
			BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
			DownloadPath:     dir,
		})
	}
	if err != nil {
		p.t.Fatalf("preparing for a download: %v", err)
	}
	p.Click(target)
	p.until(func() string {
		saved, _ := os.ReadDir(dir)
		if len(saved) != 1 || strings.HasPrefix(saved[0].Name(), ".") || strings.HasSuffix(saved[0].Name(), ".crdownload") {
			return "nothing has been saved"
		}
		name = saved[0].Name()
		if data, err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return err.Error()
		}
		return ""
	})
	return name, data
}

// Axe fails the test for each accessibility rule that axe-core finds broken.
func (p *Page) Axe() {
	p.t.Helper()
	source, _ := checkout() // The site was built from it.
	axe, err := os.ReadFile(source.Path("node_modules/axe-core/axe.min.js"))
	if err != nil {
		p.t.Fatalf(`%v; run "npm ci"`, err)
	}
	p.awaitRest()
	Eval[chromedp.Void](p, string(axe))
	for _, violation := range Eval[[]string](p, `axe.run({ preload: false }).then(({ violations }) => violations.map(
		(v) => v.id + ": " + v.nodes.slice(0, 3).map((node) => node.html.slice(0, 200) + "\n" + node.failureSummary).join("\n")))`) {
		p.t.Errorf("axe: %s", violation)
	}
}

// awaitRest lets what is moving or fading come to rest.
func (p *Page) awaitRest() {
	p.t.Helper()
	p.Run(`const ending = document.getAnimations().filter((a) => a.playState === "running" && a.effect.getComputedTiming().endTime < Infinity);
		await Promise.allSettled(ending.map((a) => a.finished))`)
}

// PNG returns a picture of the viewport.
func (p *Page) PNG() []byte {
	p.t.Helper()
	p.awaitRest()
	return run(p, chromedp.CaptureScreenshot())
}

// Screenshot saves the viewport as a PNG file.
func (p *Page) Screenshot(file string) {
	p.t.Helper()
	if err := os.WriteFile(file, p.PNG(), 0o666); err != nil {
		p.t.Fatalf("%v", err)
	}
}
