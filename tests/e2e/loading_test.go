package e2e

import (
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestThePageStartsWithoutTheLogReader(t *testing.T) {
	requests := browser.Open(t, "").Requests()
	if !slices.Contains(requests, assetName(t, "page.*.wasm")) || slices.ContainsFunc(requests, isLogReader) {
		t.Errorf("a first visit fetches %q", requests)
	}
}

// hostWith serves the site, but answers for the files that match a pattern with another handler.
func hostWith(t *testing.T, pattern string, other http.HandlerFunc) browser.Option {
	site := browser.Handler(t)
	return browser.Host(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if matched, _ := path.Match("/"+pattern, r.URL.Path); matched {
			other(w, r)
			return
		}
		site.ServeHTTP(w, r)
	}))
}

func TestAFailedLoadIsReported(t *testing.T) {
	damaged := func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte("<html>Please sign in")) }
	for name, test := range map[string]struct {
		host  browser.Option
		cause string
	}{
		"missing WASM":   {hostWith(t, "assets/page.*", http.NotFound), "HTTP 404"},
		"damaged WASM":   {hostWith(t, "assets/page.*", damaged), "CompileError"},
		"missing course": {hostWith(t, "assets/course.*", http.NotFound), "HTTP 404"},
	} {
		t.Run(name, func(t *testing.T) {
			p := browser.Open(t, "", test.host, browser.NoWait(), browser.Allow("404"))
			for _, want := range []string{"could not be loaded", "加载失败", test.cause} {
				p.WaitText("css:#failure", want)
			}
		})
	}
}

func TestATrapIsReported(t *testing.T) {
	p := browser.Open(t, "")
	p.Run(`dispatchEvent(new ErrorEvent("error", { error: new WebAssembly.RuntimeError("out of bounds") }))`)
	p.WaitText("css:#failure", "out of bounds")
}

func TestTheEndOfTheGoProgramIsReported(t *testing.T) {
	p := browser.Open(t, "", browser.BeforeLoad(`
		const instantiate = WebAssembly.instantiateStreaming;
		WebAssembly.instantiateStreaming = (source, imports) => instantiate(source, (globalThis.goImports = imports))`),
		browser.Allow("already exited"))
	p.Run(`goImports.gojs["runtime.wasmExit"](0)`)
	p.WaitText("css:#failure", "Stagewalk stopped")
	p.WaitText("css:#failure", "内部错误")
}

func TestAHostThatDoesNotKnowWASMWillDo(t *testing.T) {
	wasm := siteFile(t, assetName(t, "page.*.wasm"))
	p := browser.Open(t, "", hostWith(t, "assets/page.*", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Write(wasm)
	}))
	p.WaitFor("css:#app button")
}

func TestTheSavedThemeAppliesBeforeTheWASM(t *testing.T) {
	p := browser.Open(t, "", hostWith(t, "assets/page.*", http.NotFound), browser.NoWait(), browser.Allow("404"),
		browser.BeforeLoad(`localStorage.setItem("stagewalk.theme", "dark")`))
	if got := p.Attribute("css:html", "data-theme"); got != "dark" {
		t.Errorf("got the theme %q, want dark", got)
	}
}

// Every other test leans on these two: the policy blocks, and the harness notices.
func TestThePolicyBlocksInlineCode(t *testing.T) {
	p := browser.Open(t, "")
	p.Run(`const script = document.createElement("script");
		script.textContent = "globalThis.ran = true";
		document.body.append(script);
		document.body.insertAdjacentHTML("beforeend", '<p id="styled" style="width: 7px">')`)
	if browser.Eval[bool](p, `Boolean(globalThis.ran) || getComputedStyle(styled).width === "7px"`) {
		t.Error("inline code took effect")
	}
	p.Run("") // The messages are in by the next frame.
	problems := strings.Join(p.Problems(), "\n")
	if !strings.Contains(problems, "inline script") || !strings.Contains(problems, "inline style") {
		t.Errorf("got the problems %q, want both breaches of the policy", problems)
	}
}

func TestALoaderThatNeverRunsIsExplained(t *testing.T) {
	const explained = `(({ height }) => height > 100)(document.querySelector("#unstarted").getBoundingClientRect())`
	plainText := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		w.Write(siteFile(t, assetName(t, "loader.*.js")))
	}
	sandboxed := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "sandbox allow-scripts") // as an iframe's attribute does
		browser.Handler(t).ServeHTTP(w, r)
	}
	for name, host := range map[string]browser.Option{
		"missing":          hostWith(t, "assets/loader.*", http.NotFound),
		"no assets at all": hostWith(t, "assets/*", http.NotFound),
		"plain text":       hostWith(t, "assets/loader.*", plainText),
		"sandboxed":        hostWith(t, "", sandboxed),
	} {
		t.Run(name, func(t *testing.T) {
			p := browser.Open(t, "", host, browser.NoWait(), browser.Allow("assets/"))
			p.Wait(explained)
			p.WaitText("css:#unstarted", "未能启动")
		})
	}
	t.Run("opened as a file", func(t *testing.T) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, browser.Site(t)); err != nil {
			t.Fatal(err)
		}
		p := browser.Open(t, "", browser.Allow("assets/"))
		if p.Has("css:#unstarted") {
			t.Error("a page that has started says that it has not")
		}
		p.Do(chromedp.Navigate("file://" + filepath.Join(dir, "index.html")))
		p.Wait(explained)
	})
}

func isLogReader(name string) bool {
	return strings.HasPrefix(name, "assets/worker.") && strings.HasSuffix(name, ".wasm")
}
