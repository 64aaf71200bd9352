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
	p := browser.Open(t, "", browser.Host(host), browser.KeptOffline())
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
	wantFetchable(t, p, slices.DeleteFunc(assets, func(name string) bool { return strings.Contains(name, "parquet") })...)
	wantAllOfItToWork(t, p)
}

// wantAllOfItToWork visits the parts that a page loads late.
func wantAllOfItToWork(t *testing.T, p *browser.Page) {
	t.Helper()
	p.Go("?lang=en#/log/cached")
	p.WaitText("css:#log", "3 jobs")
	p.Go("?lang=en#/lessons")
	p.Click(`css:[data-arg="course"]`)
	p.Run(`setTimeout(() => document.querySelector(".course-foot a").click(), 200)`)
	p.Wait(`location.pathname.endsWith("read/en/index.html") && document.querySelector("main ol a")`)
	p.Run(`setTimeout(() => document.querySelector("main ol a").click(), 200)`)
	p.Wait(`document.images.length > 0 && [...document.images].every((image) => image.naturalWidth > 0)`)
}

func TestAPageSentInPlaceOfTheLogReaderIsNotKept(t *testing.T) {
	var mended atomic.Bool
	host := &changingHost{}
	host.deploy(browser.Site(t))
	p := browser.Open(t, "#/log/cached", browser.KeptOffline(), browser.Host(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if mended.Load() || !isLogReader(r.URL.Path[1:]) {
			host.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		w.Write([]byte("<html>Please sign in"))
	})))
	p.WaitText("css:#notices", "could not be downloaded")
	p.Run(`const { installing } = await navigator.serviceWorker.register("service-worker.js");
		installing?.addEventListener("statechange", () => (globalThis.refused = installing.state === "redundant"))`)
	p.Wait("globalThis.refused")

	mended.Store(true)
	p.Go("?again#/log/cached")
	p.WaitText("css:#log", "3 jobs")
	p.Wait("navigator.serviceWorker.controller")
	host.goDown()
	p.Reload()
	p.WaitText("css:#log", "3 jobs")
}

func TestALogThatCannotBeFetchedSaysSoPlainly(t *testing.T) {
	for _, files := range []string{"samples/*", "assets/worker.*.js", "assets/worker.*.wasm"} {
		offline := hostWith(t, files, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		browser.Open(t, "#/log/cached", offline, browser.Allow("net::")).WaitText("css:#notices", "Check your connection")
	}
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
	wantAllOfItToWork(t, old)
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
