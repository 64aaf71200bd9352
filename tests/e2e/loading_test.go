package e2e

import (
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestAFirstVisitLeavesOutTheLogReader(t *testing.T) {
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

// A changingHost is a plain static host whose files can be replaced, or that can go down.
type changingHost struct {
	files atomic.Pointer[fs.FS]
}

func (h *changingHost) deploy(files fs.FS) { h.files.Store(&files) }
func (h *changingHost) goDown()            { h.files.Store(nil) }

func (h *changingHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	files := h.files.Load()
	if files == nil {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Cache-Control", "no-store") // So only the service worker can help.
	http.FileServerFS(*files).ServeHTTP(w, r)
}

// visitOnce returns a page that has been kept for use offline.
func visitOnce(t *testing.T) (*browser.Page, *changingHost) {
	t.Helper()
	host := &changingHost{}
	host.deploy(browser.Site(t))
	p := browser.Open(t, "", browser.Host(host))
	p.Wait("navigator.serviceWorker.controller")
	return p, host
}

// nextRelease returns the site with every asset renamed, as if each had changed.
func nextRelease(t *testing.T) fstest.MapFS {
	t.Helper()
	assets, _ := fs.Glob(browser.Site(t), "assets/*")
	renames := []string{`release = { id: "`, `release = { id: "next`}
	for _, name := range assets {
		renames = append(renames, path.Base(name), "next-"+path.Base(name))
	}
	rename := strings.NewReplacer(renames...).Replace
	next := fstest.MapFS{}
	fs.WalkDir(browser.Site(t), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			next[rename(name)] = &fstest.MapFile{Data: []byte(rename(string(siteFile(t, name))))}
		}
		return nil
	})
	return next
}

func wantFetchable(t *testing.T, p *browser.Page, names ...string) {
	t.Helper()
	for _, name := range names {
		if got := browser.Eval[int](p, `fetch("`+name+`").then((r) => r.blob()).then((blob) => blob.size)`); got != len(siteFile(t, name)) {
			t.Errorf("got %d bytes of %s, want all of it", got, name)
		}
	}
}

func TestOneVisitIsEnoughForUseOffline(t *testing.T) {
	p, host := visitOnce(t)
	host.goDown()
	p.Go("?lang=zh#/playground")
	p.WaitFor("css:#app button")
	assets, _ := fs.Glob(browser.Site(t), "assets/*")
	wantFetchable(t, p, slices.DeleteFunc(assets, isLogReader)...)
}

func isLogReader(name string) bool {
	return strings.HasPrefix(name, "assets/worker.") && strings.HasSuffix(name, ".wasm")
}

func TestTheLogReaderIsKeptOnceUsed(t *testing.T) {
	p, host := visitOnce(t)
	const kept = `caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys()).then((all) => all.some((r) => /worker\.\w+\.wasm/.test(r.url)))`
	if browser.Eval[bool](p, kept) {
		t.Error("the reader was fetched before it was needed")
	}
	p.Go("#/log/wordcount")
	p.WaitFor("css:#log-story")
	p.Wait(kept)
	host.goDown()
	p.Go("#/log/cached")
	p.WaitText("css:#log", "3 jobs")
}

func TestANewReleaseNeverMixesWithTheOld(t *testing.T) {
	old, host := visitOnce(t)
	host.deploy(nextRelease(t))
	fresh := old.NewTab("")
	for _, name := range fresh.Requests() {
		if strings.HasPrefix(name, "assets/") && !strings.HasPrefix(name, "assets/next-") {
			t.Errorf("the new release loaded the old %s", name)
		}
	}
	fresh.Wait("navigator.serviceWorker.getRegistration().then((registration) => registration.waiting)")
	// The old tab can still get what it loads late, though the host has dropped it.
	wantFetchable(t, old, assetName(t, "editor.*.js"))

	old.Do(chromedp.Navigate("about:blank"))
	fresh.Do(chromedp.Navigate("about:blank"))
	host.goDown()
	old.Go("")
	old.WaitFor("css:#app button")
}

func TestAHalfDeployedReleaseIsNotKept(t *testing.T) {
	p, host := visitOnce(t)
	half := nextRelease(t)
	half["index.html"].Data = siteFile(t, "index.html")
	host.deploy(half)
	state := browser.Eval[string](p, `(async () => {
		const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
		await new Promise((changed) => (installing.onstatechange = changed));
		return installing.state;
	})()`)
	if state != "redundant" {
		t.Errorf("the new worker is %s, want it refused", state)
	}
	host.goDown()
	p.Reload()
}
