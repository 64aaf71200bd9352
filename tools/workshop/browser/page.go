package browser

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// patience is how long anything may take. It is long because test machines are busy.
const patience = 30 * time.Second

const subPath = "/courses/spark"

// A Page is one tab that shows the site.
type Page struct {
	t        T
	ctx      context.Context
	closeTab context.CancelFunc
	base     string
	settings settings

	mu       sync.Mutex
	problems []string
	requests []string
}

type settings struct {
	width, height int
	scale         float64
	scheme        string
	motion        string
	handler       http.Handler
	allowed       []string
	beforeLoad    string
	noWait        bool
	unwatched     bool
	rested        bool
	keptOffline   bool
}

// An Option changes how a page is opened.
type Option func(*settings)

// Size sets the viewport, in CSS pixels. The default is 1440 by 900.
func Size(width, height int) Option {
	return func(s *settings) { s.width, s.height = width, height }
}

// Scale sets the number of device pixels to a CSS pixel.
func Scale(scale float64) Option { return func(s *settings) { s.scale = scale } }

// Dark makes the system prefer a dark theme.
func Dark() Option { return func(s *settings) { s.scheme = "dark" } }

// ReducedMotion asks for as little motion as possible.
func ReducedMotion() Option { return func(s *settings) { s.motion = "reduce" } }

// Host serves the page from handler, which is usually a wrapper around [Handler].
func Host(handler http.Handler) Option { return func(s *settings) { s.handler = handler } }

// Allow lets console errors pass that contain text.
func Allow(text string) Option { return func(s *settings) { s.allowed = append(s.allowed, text) } }

// BeforeLoad runs a script in each document, before the page's own.
func BeforeLoad(script string) Option { return func(s *settings) { s.beforeLoad += script + ";" } }

// NoWait is for pages that will not become ready: loading does not wait for the Go program.
func NoWait() Option { return func(s *settings) { s.noWait = true } }

// Unwatched stops the browser reporting requests, elements and styles, which slows a load as open developer tools do.
func Unwatched() Option { return func(s *settings) { s.unwatched = true } }

// Rested loads the page only once its window has opened. Opening one keeps two cores busy for half a second.
func Rested() Option { return func(s *settings) { s.rested = true } }

// KeptOffline lets the site install its service worker. Other pages are spared fetching the whole site.
func KeptOffline() Option { return func(s *settings) { s.keptOffline = true } }

// Open shows an address of the site, such as "#/playground" or "?lang=zh", to a
// first-time visitor, and waits until the page is ready to use.
func Open(t T, address string, options ...Option) *Page {
	t.Helper()
	s := settings{width: 1440, height: 900, scale: 1, scheme: "light"}
	for _, option := range options {
		option(&s)
	}
	if !s.keptOffline {
		s.beforeLoad += "delete Navigator.prototype.serviceWorker;"
	}
	if s.handler == nil {
		s.handler = Handler(t)
	}
	server := httptest.NewServer(http.StripPrefix(subPath, s.handler))
	t.Cleanup(server.Close)
	browser, err := startBrowser()
	if err != nil {
		t.Fatalf("starting the browser: %v", err)
	}
	p := &Page{t: t, base: server.URL + subPath + "/", settings: s}
	p.openTab(browser, chromedp.WithNewBrowserContext())
	p.allowClipboard()
	if s.rested {
		time.Sleep(time.Second)
	}
	p.Go(address)
	return p
}

// NewTab opens an address in another tab of the same visitor.
func (p *Page) NewTab(address string) *Page {
	p.t.Helper()
	tab := &Page{t: p.t, base: p.base, settings: p.settings}
	tab.openTab(p.ctx)
	tab.Go(address)
	return tab
}

func (p *Page) openTab(parent context.Context, options ...chromedp.ContextOption) {
	p.t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, append(options, chromedp.WithListener(p.noteRequest))...)
	p.ctx, p.closeTab = ctx, closeTab
	p.t.Cleanup(p.Close)
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.noteMessage(message)
		}
	}()
	p.Resize(p.settings.width, p.settings.height)
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: p.settings.scheme}, {Name: "prefers-reduced-motion", Value: p.settings.motion}},
	})
	p.addScript(p.settings.beforeLoad)
	if p.settings.unwatched {
		call(p, network.Disable, cdp.Empty{})
		call(p, css.Disable, cdp.Empty{})
		call(p, dom.Disable, cdp.Empty{})
	}
}

// Close closes the tab and reports its problems. The end of the test does so too.
func (p *Page) Close() {
	for _, problem := range p.Problems() {
		p.t.Errorf("in the browser: %s", problem)
	}
	p.closeTab()
}

// noteMessage keeps errors, breaches of the policy among them, and Go's panics, which are only logged.
func (p *Page) noteMessage(message chromedp.ConsoleMessage) {
	text := message.Text + " " + message.URL
	bad := message.Type == chromedp.ConsoleError || message.IsException() || strings.HasPrefix(text, "panic:")
	if bad && !slices.ContainsFunc(p.settings.allowed, func(part string) bool { return strings.Contains(text, part) }) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.problems = append(p.problems, text)
	}
}

func (p *Page) noteRequest(event any) {
	sent, ok := event.(*network.EventRequestWillBeSent)
	if !ok || !strings.HasPrefix(sent.Request.URL, "http") {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if file, inside := strings.CutPrefix(sent.Request.URL, p.base); inside {
		p.requests = append(p.requests, file)
	} else if !strings.HasSuffix(sent.Request.URL, "/favicon.ico") { // The browser's own idea.
		p.problems = append(p.problems, "a request outside the site: "+sent.Request.URL)
	}
}

// Problems takes the errors met so far. Those that nobody takes fail the test.
func (p *Page) Problems() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	problems := p.problems
	p.problems = nil
	return problems
}

// Requests returns what the page has asked for so far, relative to the site.
func (p *Page) Requests() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Go follows a link to an address of the site, or to a link that any Page has shared.
func (p *Page) Go(address string) {
	p.t.Helper()
	if link, err := url.Parse(address); err == nil && link.IsAbs() {
		var ours bool
		if _, address, ours = strings.Cut(address, subPath+"/"); !ours {
			p.t.Fatalf("%s is not an address of the site: give one such as #/playground", link)
		}
	}
	document, _, _ := strings.Cut(p.base+address, "#")
	if shown, _, _ := strings.Cut(p.URL(), "#"); shown == document && strings.Contains(address, "#") {
		p.Run(fmt.Sprintf("location.href = %s", quote(p.base+address)))
		return
	}
	p.load(chromedp.Navigate(p.base + address))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.load(chromedp.Reload())
}

func (p *Page) load(navigation chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.Do(navigation)
	if p.settings.noWait {
		return
	}
	p.Wait(`performance.getEntriesByName("stagewalk-ready").length || document.querySelector("#failure:not([hidden])")`)
	if failure := Eval[string](p, `document.querySelector("#failure:not([hidden])")?.innerText ?? ""`); failure != "" {
		p.t.Fatalf("the page did not start: %s", failure)
	}
	p.settle()
}

// URL returns the page's whole address.
func (p *Page) URL() string {
	p.t.Helper()
	return Eval[string](p, "location.href")
}

// Resize changes the viewport.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateScale(p.settings.scale)))
}

// Do runs chromedp's own actions, for what the other methods do not cover.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(actions...))
}

func run[R any](p *Page, action chromedp.Action[R]) R {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%v", err)
	}
	return result
}

// call sends one command of the DevTools protocol.
func call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	return run(p, func(ctx context.Context, tab *chromedp.Target) (R, error) {
		return cdp.Call(ctx, tab, command, params)
	})
}
