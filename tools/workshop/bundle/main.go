// Bundle compiles the parts of the site into tools/stagewalk/parts, from where
// "go build -tags site" embeds them. "make build" runs both.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/stagewalk/stagewalk/tools/stagewalk/site"
	"github.com/stagewalk/stagewalk/tools/workshop/internal/bundle"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bundle:", err)
		os.Exit(1)
	}
}

func run() error {
	checkout, err := bundle.Find()
	if err != nil {
		return err
	}
	if !checkout.HasEditor() {
		fmt.Fprintln(os.Stderr, `bundle: CodeMirror is not fetched ("npm ci"), so the page edits in a plain textarea`)
	}
	parts, err := checkout.Parts()
	if err != nil {
		return err
	}
	notices, err := checkout.Notices()
	if err != nil {
		return err
	}
	dir := checkout.Path(bundle.EmbeddedParts)
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.CopyFS(dir, parts); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, site.PublicDir, bundle.NoticesFile), notices, 0o666)
}
