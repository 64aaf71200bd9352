package serve

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stagewalk/stagewalk/tools/stagewalk/precompress"
)

var files = fstest.MapFS{
	"index.html":             {Data: []byte("<head></head>home")},
	"assets/page.1234.wasm":  {Data: []byte("wasm")},
	"assets/loader.1234.js":  {Data: []byte("script")},
	"lessons/one/index.html": {Data: []byte("lesson")},
	"samples/log.zstd":       {Data: []byte("\x28\xb5\x2f\xfd\x00")},
}

func ask(handler http.Handler, method, target string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, target, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestTypesAndCaching(t *testing.T) {
	const forever = "public, max-age=31536000, immutable"
	for target, want := range map[string][3]string{
		"/?lang=zh":              {"<head></head>home", "text/html; charset=utf-8", "no-cache"},
		"/lessons/one/":          {"lesson", "text/html; charset=utf-8", "no-cache"},
		"/assets/page.1234.wasm": {"wasm", "application/wasm", forever},
		"/assets/loader.1234.js": {"script", "text/javascript; charset=utf-8", forever},
		"/samples/log.zstd":      {"\x28\xb5\x2f\xfd\x00", "application/octet-stream", "no-cache"},
	} {
		r := ask(Handler(files), "GET", target)
		if got := [3]string{r.Body.String(), r.Header().Get("Content-Type"), r.Header().Get("Cache-Control")}; got != want {
			t.Errorf("%s: got %q, want %q", target, got, want)
		}
	}
}

func TestCompression(t *testing.T) {
	site, err := precompress.Site(files)
	if err != nil {
		t.Fatal(err)
	}
	handler := Handler(site)
	for offer, want := range map[string]string{
		"": "", "zstd": "", "gzip;q=0": "", "gzip, deflate": "gzip", "gzip; q=0.5": "gzip", "br;q=0, gzip": "gzip", "gzip, deflate, br": "br",
	} {
		r := ask(handler, "GET", "/assets/page.1234.wasm", "Accept-Encoding", offer)
		body, _ := fs.ReadFile(site, "assets/page.1234.wasm"+map[string]string{"br": ".br", "gzip": ".gz"}[want])
		got := [4]string{r.Header().Get("Content-Encoding"), r.Header().Get("Vary"), r.Header().Get("Content-Type"), r.Body.String()}
		if want := [4]string{want, "Accept-Encoding", "application/wasm", string(body)}; got != want {
			t.Errorf("%q: got %q, want %q", offer, got, want)
		}
	}
	compressed := ask(handler, "GET", "/", "Accept-Encoding", "gzip")
	reader, err := gzip.NewReader(compressed.Body)
	if err != nil {
		t.Fatal(err)
	}
	if body, _ := io.ReadAll(reader); string(body) != "<head></head>home" {
		t.Errorf("got %q after decompressing", body)
	}
	tag := compressed.Header().Get("ETag")
	if r := ask(handler, "GET", "/", "Accept-Encoding", "gzip", "If-None-Match", tag); r.Code != http.StatusNotModified {
		t.Errorf("asking again: got %d", r.Code)
	}
	if r := ask(handler, "GET", "/", "If-None-Match", tag); r.Code != http.StatusOK {
		t.Errorf("the compressed file's tag matched the plain one: got %d", r.Code)
	}
}

func TestOnlyTheSitesFilesAreServed(t *testing.T) {
	dir := t.TempDir()
	if err := errors.Join(os.CopyFS(filepath.Join(dir, "site"), files), os.WriteFile(filepath.Join(dir, "outside"), nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	handler := Handler(os.DirFS(filepath.Join(dir, "site")))
	for _, target := range []string{"/../outside", "/%2e%2e/outside", "/assets/", "/assets", "/assets/absent.js", "//lessons/one"} {
		if r := ask(handler, "GET", target); r.Code != http.StatusNotFound || r.Header().Get("Cache-Control") != "" {
			t.Errorf("%s: got %d with %v, want an uncached 404", target, r.Code, r.Header())
		}
	}
	if r := ask(handler, "GET", "/lessons/one"); r.Header().Get("Location") != "./one/" {
		t.Errorf("a folder without its slash: got %d with %v", r.Code, r.Header())
	}
	if r := ask(handler, "POST", "/"); r.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST: got %d", r.Code)
	}
}

func TestRunPrintsItsAddressAndStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, out := io.Pipe()
	done := make(chan error)
	go func() { done <- Run(ctx, "127.0.0.1:0", Handler(files), out) }()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	response, err := http.Get(strings.Fields(line)[3])
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	stop()
	if err := <-done; err != nil || response.StatusCode != http.StatusOK {
		t.Errorf("got the status %d, then the error %v", response.StatusCode, err)
	}
}

func TestRunSaysWhatToDoWhenThePortIsTaken(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	err = Run(t.Context(), taken.Addr().String(), Handler(files), io.Discard)
	if err == nil || !strings.Contains(err.Error(), taken.Addr().String()) || !strings.Contains(err.Error(), "--addr") {
		t.Errorf("got %v, want the address and the flag that changes it", err)
	}
}

func TestLiveFollowsSavesAndSurvivesMistakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		source := filepath.Join(dir, "lesson.md")
		complaints := make(chan error, 10)
		live := Live(t.Context(), files, []string{dir}, func() (fs.FS, error) {
			text, _ := os.ReadFile(source)
			if string(text) == "a mistake" {
				return nil, errors.New("lesson.md:1: no")
			}
			return fstest.MapFS{"index.html": {Data: append([]byte("</head>"), text...)}}, nil
		}, func(err error) { complaints <- err })
		save := func(text string) (page, edition string) {
			if err := os.WriteFile(source, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			time.Sleep(3 * pollInterval)
			return ask(live, "GET", "/").Body.String(), ask(live, "GET", "/live/edition").Body.String()
		}

		page, first := save("one")
		if want := `<script type="module" src="live/live.js?` + first + `"></script></head>one`; page != want {
			t.Errorf("got %q, want %q", page, want)
		}
		if kept, edition := save("a mistake"); kept != page || edition != first || len(complaints) != 1 {
			t.Errorf("after a mistake, got %q and %d complaints; want the last good page and one", kept, len(complaints))
		}
		if page, edition := save("mended"); !strings.HasSuffix(page, "mended") || edition == first {
			t.Errorf("after mending, got %q as the edition %s", page, edition)
		}
	})
}
