package serve

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

const pollInterval = 300 * time.Millisecond

//go:embed live.js
var liveScript []byte

// Live serves a site whose sources are being edited. Whenever a file changes in
// one of the watched folders, it calls rebuild, and open pages reload. If that
// fails, it calls complain and keeps the last good site.
func Live(ctx context.Context, first fs.FS, watched []string, rebuild func() (fs.FS, error), complain func(error)) http.Handler {
	live := &liveHandler{}
	live.show(first)
	seen := snapshot(watched)
	go func() {
		for ticks := time.Tick(pollInterval); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			now := snapshot(watched)
			if now == seen {
				continue
			}
			seen = now
			if files, err := rebuild(); err != nil {
				complain(err)
			} else {
				live.show(files)
			}
		}
	}()
	return live
}

// snapshot returns a text that changes when a file in one of the folders does.
func snapshot(dirs []string) string {
	var listing strings.Builder
	for _, dir := range dirs {
		// A file that cannot be read is left out; the rebuild reports it.
		fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			if entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
				return fs.SkipDir
			}
			if info, err := entry.Info(); err == nil && !entry.IsDir() {
				fmt.Fprintln(&listing, name, info.Size(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
	return listing.String()
}

type liveHandler struct {
	current atomic.Pointer[edition]
}

// An edition is one build of a live site.
type edition struct {
	http.Handler
	files fs.FS
	id    string
}

func (h *liveHandler) show(files fs.FS) {
	h.current.Store(&edition{Handler(files), files, fmt.Sprint(time.Now().UnixNano())})
}

func (h *liveHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	current := h.current.Load()
	send := func(extension string, body []byte) {
		w.Header().Set("Content-Type", mediaTypes[extension])
		w.Header().Set("Cache-Control", "no-store")
		w.Write(body)
	}
	switch fileName(r) {
	case "live/edition":
		send(".txt", []byte(current.id))
	case "live/live.js":
		send(".js", liveScript)
	case "index.html":
		page, err := fs.ReadFile(current.files, "index.html")
		if err != nil {
			http.NotFound(w, r)
			return
		}
		script := fmt.Appendf(nil, `<script type="module" src="live/live.js?%s"></script></head>`, current.id)
		send(".html", bytes.Replace(page, []byte("</head>"), script, 1))
	default:
		current.ServeHTTP(w, r)
	}
}
