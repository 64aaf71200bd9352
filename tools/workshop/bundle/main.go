// Bundle compiles the parts of the site into tools/stagewalk/parts, from where
// "go build -tags site" embeds them. "make build" runs both.
package main

import (
	"flag"
	"fmt"
	"os"
	"path"
	"testing/fstest"

	"github.com/stagewalk/stagewalk/tools/stagewalk/precompress"
	"github.com/stagewalk/stagewalk/tools/stagewalk/site/folder"
	"github.com/stagewalk/stagewalk/tools/workshop/internal/bundle"
)

func main() {
	release := flag.Bool("release", false, "take a minute to compress the WASM further")
	flag.Parse()
	effort := precompress.Quick
	if *release {
		effort = precompress.Thorough
	}
	if err := run(effort); err != nil {
		fmt.Fprintln(os.Stderr, "bundle:", err)
		os.Exit(1)
	}
}

func run(effort precompress.Effort) error {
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
	parts[path.Join(folder.Public, bundle.NoticesFile)] = &fstest.MapFile{Data: notices}
	// These take seconds to compress, which "stagewalk serve" should not spend each time that it starts.
	for _, name := range []string{"page.wasm", "worker.wasm", "parquet.wasm"} {
		program := parts[path.Join(folder.Assets, name)].Data
		for _, encoding := range precompress.Encodings {
			parts[path.Join(folder.Compressed, name+encoding.Suffix)] = &fstest.MapFile{Data: encoding.Compress(program, effort)}
		}
	}
	dir := checkout.Path(bundle.EmbeddedParts)
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.CopyFS(dir, parts)
}
