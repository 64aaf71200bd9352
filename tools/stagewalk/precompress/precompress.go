// Package precompress makes compressed copies of a site's files, for a server to send as they are.
// A copy lies beside its file, as page.wasm.br and page.wasm.gz do beside page.wasm.
package precompress

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"path"
	"slices"
	"testing/fstest"

	"github.com/andybalholm/brotli"
)

// An Effort is a level of brotli. Gzip gains next to nothing from more effort.
type Effort int

// On the page's WASM, Thorough saves 14% over Quick and takes twenty times as long: over half a minute.
// The levels between them save at most 4%.
const (
	Quick    Effort = 5
	Thorough Effort = 10
)

// An Encoding is one way to compress.
type Encoding struct {
	Name   string // in the headers Accept-Encoding and Content-Encoding
	Suffix string // of a copy's name
	writer func(io.Writer, Effort) io.WriteCloser
}

// Encodings has the one that compresses best first.
var Encodings = []Encoding{
	{"br", ".br", func(w io.Writer, effort Effort) io.WriteCloser {
		return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: int(effort), LGWin: 24})
	}},
	{"gzip", ".gz", func(w io.Writer, _ Effort) io.WriteCloser { return gzip.NewWriter(w) }},
}

// Compress returns data in this encoding.
func (e Encoding) Compress(data []byte, effort Effort) []byte {
	var compressed bytes.Buffer
	writer := e.writer(&compressed, effort)
	writer.Write(data) // A Buffer takes every write.
	writer.Close()
	return compressed.Bytes()
}

var compressible = []string{".css", ".html", ".js", ".json", ".svg", ".txt", ".wasm"}

// Site returns a site with a copy in each encoding of all that is worth compressing.
// The copies that it has already are not made again.
func Site(site fs.FS) (fs.FS, error) {
	files := fstest.MapFS{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(site, name)
		files[name] = &fstest.MapFile{Data: data}
		if slices.Contains(compressible, path.Ext(name)) {
			for _, encoding := range Encodings {
				if _, missing := fs.Stat(site, name+encoding.Suffix); missing != nil {
					files[name+encoding.Suffix] = &fstest.MapFile{Data: encoding.Compress(data, Quick)}
				}
			}
		}
		return err
	})
	return files, err
}
