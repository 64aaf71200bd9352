// Package serve serves an assembled site over HTTP.
package serve

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/stagewalk/stagewalk/tools/stagewalk/site"
)

// textTypes are the types of the files worth compressing. The system's own table
// is not asked: some call a script text/plain, which browsers then refuse to run.
var textTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
	".wasm": "application/wasm",
}

// Handler serves the files of a site, which must not change, and nothing else.
func Handler(files fs.FS) http.Handler {
	return &handler{files: files}
}

type handler struct {
	files fs.FS
	cache sync.Map // from a file's name to its *resource
}

// A resource is a file, ready to be sent.
type resource struct {
	plain   []byte
	gzipped func() []byte
	hash    string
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
	if strings.HasPrefix(name, site.AssetsDir+"/") {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	body, tag := file.plain, file.hash
	if contentType, compressible := textTypes[path.Ext(name)]; compressible {
		header.Set("Content-Type", contentType)
		header.Set("Vary", "Accept-Encoding")
		if acceptsGzip(r) {
			header.Set("Content-Encoding", "gzip")
			body, tag = file.gzipped(), tag+"-gzip"
		}
	}
	header.Set("ETag", strconv.Quote(tag))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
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
	file, _ := h.cache.LoadOrStore(name, &resource{
		plain:   data,
		gzipped: sync.OnceValue(func() []byte { return compress(data) }),
		hash:    fmt.Sprintf("%x", sum[:8]),
	})
	return file.(*resource), nil
}

func compress(data []byte) []byte {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	writer.Write(data) // A Buffer takes every write.
	writer.Close()
	return compressed.Bytes()
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, _ := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if coding == "gzip" {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}
