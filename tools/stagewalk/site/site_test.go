package site

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// assemble returns a small site whose WASM has the given content.
func assemble(t *testing.T, wasm string) fs.FS {
	t.Helper()
	site, err := Assemble(fstest.MapFS{
		"assets/page.wasm":         {Data: []byte(wasm)},
		"assets/loader.js":         {Data: []byte(`load("{{page.wasm}}", "{{editor.js}}")`)},
		"compressed/page.wasm.br":  {Data: []byte("small")},
		"assets/style.css":         {Data: []byte("a{}")},
		"assets/parquet.wasm":      {Data: []byte("large")},
		"public/index.html":        {Data: []byte(`<script src="assets/{{loader.js}}">{{parquet.wasm}}`)},
		"public/service-worker.js": {Data: []byte("// worker")},
		"public/samples/log":       {Data: []byte("{{page.wasm}}")},
	}, os.DirFS("../../../lessons"))
	if err != nil {
		t.Fatal(err)
	}
	return site
}

// file returns the name and text of the one file that matches a pattern.
func file(t *testing.T, site fs.FS, pattern string) (name, text string) {
	t.Helper()
	names, _ := fs.Glob(site, pattern)
	if len(names) != 1 {
		t.Fatalf("got %q for %s, want one file", names, pattern)
	}
	data, err := fs.ReadFile(site, names[0])
	if err != nil {
		t.Fatal(err)
	}
	return names[0], string(data)
}

func TestReferencesLeadToHashedNames(t *testing.T) {
	site := assemble(t, "one")
	wasm, _ := file(t, site, "assets/page.????????????.wasm")
	loader, _ := file(t, site, "assets/loader.*.js")
	parquet, _ := file(t, site, "assets/parquet.*.wasm")
	for pattern, want := range map[string]string{
		loader:        `load("` + path.Base(wasm) + `", "")`,
		"index.html":  `<script src="` + loader + `">` + path.Base(parquet),
		"samples/log": "{{page.wasm}}",
		wasm + ".br":  "small",
	} {
		if _, got := file(t, site, pattern); got != want {
			t.Errorf("%s is %q, want %q", pattern, got, want)
		}
	}
	_, worker := file(t, site, serviceWorker)
	for _, name := range []string{wasm, loader, "index.html", "samples/log", "read/zh/index.html"} {
		if !strings.Contains(worker, `"`+name+`"`) {
			t.Errorf("the service worker does not keep %s", name)
		}
	}
	if strings.Contains(worker, parquet) {
		t.Error("the service worker fetches the reader of Parquet for everyone")
	}
	if strings.Contains(worker, ".br") {
		t.Error("the service worker keeps a compressed copy too")
	}
}

func TestAChangeRenamesAllThatLeadsToItAndNoMore(t *testing.T) {
	first, again, second := assemble(t, "one"), assemble(t, "one"), assemble(t, "two")
	for pattern, changes := range map[string]bool{"assets/page.*.wasm": true, "assets/loader.*": true, "assets/style.*": false} {
		before, _ := file(t, first, pattern)
		if after, _ := file(t, second, pattern); (before != after) != changes {
			t.Errorf("%s became %s", before, after)
		}
	}
	_, worker := file(t, first, serviceWorker)
	if _, same := file(t, again, serviceWorker); same != worker {
		t.Error("the same parts gave two releases")
	}
	if _, other := file(t, second, serviceWorker); other == worker {
		t.Error("different parts gave one release")
	}
}

func TestWriteReplacesAReleaseAndRemovesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	first, second := assemble(t, "one"), assemble(t, "two")
	for _, site := range []fs.FS{first, second} {
		if err := Write(dir, site); err != nil {
			t.Fatal(err)
		}
	}
	_, want := file(t, second, indexPage)
	if _, got := file(t, os.DirFS(dir), indexPage); got != want {
		t.Errorf("got the page %q, want %q", got, want)
	}
	oldWASM, _ := file(t, first, "assets/page.*.wasm")
	if _, got := file(t, os.DirFS(dir), oldWASM); got != "one" {
		t.Errorf("got %q in the old release's WASM", got)
	}
}
