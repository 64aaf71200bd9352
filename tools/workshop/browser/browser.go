// Package browser drives the real site in headless Chromium, for end-to-end
// tests, benchmarks and screenshots.
//
// A process builds the site once and starts one browser. Each page that it opens
// has storage of its own, is served from a sub-path, and fails its test on a console
// error, a breach of the content security policy or a request to another host.
//
// Methods name an element by a target:
//
//	"Step"            its accessible name
//	"region:Graph"    its role and accessible name
//	"css:.stage.done" a CSS selector
//
// They wait for the element to appear, and take the first if there are several.
package browser

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"sync"

	"github.com/chromedp/chromedp"

	"github.com/stagewalk/stagewalk/tools/stagewalk/serve"
	"github.com/stagewalk/stagewalk/tools/stagewalk/site"
	"github.com/stagewalk/stagewalk/tools/workshop/internal/bundle"
)

// T is the part of testing.TB that this package needs.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// Find returns the path of Chromium or Chrome: $CHROME, or else the first one installed.
func Find() (string, error) {
	if setting := os.Getenv("CHROME"); setting != "" {
		path, err := exec.LookPath(setting)
		if err != nil {
			return "", fmt.Errorf("CHROME: %w", err)
		}
		return path, nil
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New(`found no Chromium or Chrome; "make browser" installs one, or set CHROME to its path`)
}

var stopBrowser = func() {}

var startBrowser = sync.OnceValues(func() (context.Context, error) {
	path, err := Find()
	if err != nil {
		return nil, err
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(
		chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"),
	)...)
	ctx, stop := chromedp.NewContext(allocator)
	stopBrowser = func() {
		stop()
		stopAllocator()
	}
	return ctx, chromedp.Do(ctx)
})

// Stop ends the browser. Call it last, as from TestMain.
func Stop() {
	stopBrowser()
}

var (
	checkout  = sync.OnceValues(bundle.Find)
	buildSite = sync.OnceValues(func() (fs.FS, error) {
		source, err := checkout()
		if err != nil {
			return nil, err
		}
		parts, err := source.Parts()
		if err != nil {
			return nil, err
		}
		return site.Assemble(parts, nil)
	})
	siteHandler = sync.OnceValue(func() http.Handler {
		files, _ := buildSite() // Site has reported any error.
		return serve.Handler(files)
	})
)

// Site returns the files of the site, as built from the checkout. It has no compressed copies, which take seconds to make.
func Site(t T) fs.FS {
	t.Helper()
	files, err := buildSite()
	if err != nil {
		t.Fatalf("building the site: %v", err)
	}
	return files
}

// Handler serves the site as "stagewalk serve" does.
func Handler(t T) http.Handler {
	t.Helper()
	Site(t)
	return siteHandler()
}
