// Package serve serves an assembled site over HTTP.
package serve

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/stagewalk/stagewalk/tools/stagewalk/precompress"
	"github.com/stagewalk/stagewalk/tools/stagewalk/site/folder"
)

// mediaTypes are the types that a browser insists on. The system's own table
// is not asked: some call a script text/plain, which browsers then refuse to run.
var mediaTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
	".wasm": "application/wasm",
}

// Handler serves the files of a site, which must not change, and nothing else.
// Where a file has a compressed copy that the browser accepts, it sends that.
func Handler(files fs.FS) http.Handler {
	return &handler{files: files}
}

type handler struct {
	files fs.FS
	cache sync.Map // from a file's name to its *resource
}

// A resource is a file, ready to be sent.
type resource struct {
	data []byte
	hash string
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
		return
	}
	name := fileName(r)
	file, err := h.load(name)
	if err != nil {
		if _, err := h.load(name + "/index.html"); err == nil {
			header.Set("Location", "./"+path.Base(r.URL.EscapedPath())+"/")
			w.WriteHeader(http.StatusFound)
			return
		}
		http.NotFound(w, r)
		return
	}

	header.Set("Cache-Control", "no-cache")
	if strings.HasPrefix(name, folder.Assets+"/") {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if mediaType, known := mediaTypes[path.Ext(name)]; known {
		header.Set("Content-Type", mediaType)
	}
	for _, encoding := range precompress.Encodings {
		compressed, err := h.load(name + encoding.Suffix)
		if err != nil {
			continue
		}
		header.Set("Vary", "Accept-Encoding")
		if accepts(r, encoding.Name) {
			header.Set("Content-Encoding", encoding.Name)
			file = compressed
			break
		}
	}
	header.Set("ETag", strconv.Quote(file.hash))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.data))
}

// fileName returns the name in the site of the file that r asks for.
func fileName(r *http.Request) string {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	return name
}

func (h *handler) load(name string) (*resource, error) {
	if known, ok := h.cache.Load(name); ok {
		return known.(*resource), nil
	}
	data, err := fs.ReadFile(h.files, name)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(data)
	file := &resource{data, fmt.Sprintf("%x", sum[:8])}
	h.cache.Store(name, file)
	return file, nil
}

func accepts(r *http.Request, encoding string) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, _ := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if coding == encoding {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}
