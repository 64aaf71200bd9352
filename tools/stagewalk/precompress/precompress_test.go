package precompress

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/andybalholm/brotli"
)

func TestASiteGainsTheCopiesThatItLacks(t *testing.T) {
	site, err := Site(fstest.MapFS{
		"index.html":   {Data: []byte("home")},
		"log.zstd":     {Data: []byte("compressed already")},
		"page.wasm":    {Data: []byte("wasm")},
		"page.wasm.br": {Data: []byte("ready-made")},
	})
	if err != nil {
		t.Fatal(err)
	}
	names, _ := fs.Glob(site, "*")
	if want := []string{"index.html", "index.html.br", "index.html.gz", "log.zstd", "page.wasm", "page.wasm.br", "page.wasm.gz"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
	open := func(name string) io.Reader {
		data, _ := fs.ReadFile(site, name)
		return bytes.NewReader(data)
	}
	gunzipped, err := gzip.NewReader(open("page.wasm.gz"))
	if err != nil {
		t.Fatal(err)
	}
	for want, reader := range map[string]io.Reader{"home": brotli.NewReader(open("index.html.br")), "wasm": gunzipped, "ready-made": open("page.wasm.br")} {
		if got, err := io.ReadAll(reader); string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
