// Package bundle compiles a checkout into the parts that package site
// assembles: the WASM programs, scripts and stylesheet. It runs the Go toolchain.
package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/stagewalk/stagewalk/tools/stagewalk/site/folder"
)

// EmbeddedParts is the folder of the checkout that the stagewalk binary embeds.
const EmbeddedParts = "tools/stagewalk/parts"

// oldestBrowsers are those that docs/hosting.md and static/index.html name. For them esbuild
// rewrites newer syntax and adds prefixes. Chrome 109 is the last for Windows 7 and 8.
var oldestBrowsers = []api.Engine{
	{Name: api.EngineChrome, Version: "109"},
	{Name: api.EngineFirefox, Version: "115"},
	{Name: api.EngineSafari, Version: "16.4"},
}

// A Checkout is the top folder of Stagewalk's source.
type Checkout string

// Find returns the checkout that holds the working directory.
func Find() (Checkout, error) {
	goMod, err := Checkout(".").goCommand(nil, "env", "GOMOD")
	if err != nil {
		return "", err
	}
	checkout := Checkout(filepath.Dir(goMod))
	if !checkout.has("static/index.html") {
		return "", errors.New("run this inside a checkout of Stagewalk")
	}
	return checkout, nil
}

// Path returns the place of a file, given its slash-separated name in the checkout.
func (c Checkout) Path(name string) string {
	return filepath.Join(string(c), filepath.FromSlash(name))
}

func (c Checkout) has(name string) bool {
	_, err := os.Stat(c.Path(name))
	return err == nil
}

// HasEditor reports whether npm has fetched CodeMirror. Without it the page keeps its textarea.
func (c Checkout) HasEditor() bool {
	return c.has("node_modules/@codemirror/view")
}

// Parts compiles the checkout.
func (c Checkout) Parts() (fstest.MapFS, error) {
	b := &builder{Checkout: c, parts: fstest.MapFS{}}
	runtime := b.goRuntime()

	b.asset("page.wasm", b.wasm("./wasm"))
	b.asset("loader.js", append(runtime, b.esbuild("static/loader.js", api.FormatESModule)...))
	b.asset("theme.js", b.esbuild("static/theme.js", api.FormatIIFE))
	b.asset("style.css", b.stylesheet())
	b.asset("icon.svg", b.read(c.Path("static/icon.svg")))
	b.asset("worker.wasm", b.wasm("./wasm/worker"))
	b.asset("parquet.wasm", b.wasm("./wasm/parquet"))
	b.asset("worker.js", append(runtime, b.esbuild("static/worker.js", api.FormatIIFE)...))
	if c.HasEditor() {
		b.asset("editor.js", b.esbuild("static/editor/editor.js", api.FormatESModule))
	}
	b.public("index.html", b.read(c.Path("static/index.html")))
	b.public("service-worker.js", b.read(c.Path("static/service-worker.js")))
	b.copyFolder("static/samples", path.Join(folder.Public, "samples"))
	b.copyFolder("lessons", folder.Lessons)
	return b.parts, errors.Join(b.errs...)
}

// A builder collects parts, and the errors met on the way.
type builder struct {
	Checkout
	parts fstest.MapFS
	errs  []error
}

// check notes an error and reports whether there was none.
func (b *builder) check(err error) bool {
	if err != nil {
		b.errs = append(b.errs, err)
	}
	return err == nil
}

func (b *builder) asset(name string, data []byte) {
	b.parts[path.Join(folder.Assets, name)] = &fstest.MapFile{Data: data}
}

func (b *builder) public(name string, data []byte) {
	b.parts[path.Join(folder.Public, name)] = &fstest.MapFile{Data: data}
}

func (b *builder) read(file string) []byte {
	data, err := os.ReadFile(file)
	b.check(err)
	return data
}

// copyFolder copies a folder of the checkout into the parts, but for its Go files.
func (b *builder) copyFolder(from, to string) {
	b.check(fs.WalkDir(os.DirFS(b.Path(from)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path.Ext(name) != ".go" {
			b.parts[path.Join(to, name)] = &fstest.MapFile{Data: b.read(b.Path(path.Join(from, name)))}
		}
		return err
	}))
}

// stylesheet joins the stylesheets in the order of their names.
func (b *builder) stylesheet() []byte {
	names, err := fs.Glob(os.DirFS(string(b.Checkout)), "static/css/*.css")
	b.check(err)
	var joined []byte
	for _, name := range append(names, "static/loader.css") {
		joined = append(joined, b.minify(b.Path(name), api.LoaderCSS)...)
	}
	return joined
}

// esbuild bundles a script with all that it imports.
func (b *builder) esbuild(entry string, format api.Format) []byte {
	result := api.Build(api.BuildOptions{
		AbsWorkingDir:     string(b.Checkout),
		EntryPoints:       []string{entry},
		Bundle:            true,
		Format:            format,
		Engines:           oldestBrowsers,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
	})
	if !b.check(esbuildError(result.Errors)) {
		return nil
	}
	return result.OutputFiles[0].Contents
}

func (b *builder) minify(file string, loader api.Loader) []byte {
	result := api.Transform(string(b.read(file)), api.TransformOptions{
		Sourcefile:       file,
		Loader:           loader,
		Engines:          oldestBrowsers,
		MinifyWhitespace: true,
	})
	b.check(esbuildError(result.Errors))
	return result.Code
}

func esbuildError(messages []api.Message) error {
	if len(messages) == 0 {
		return nil
	}
	lines := api.FormatMessages(messages, api.FormatMessagesOptions{Kind: api.ErrorMessage})
	return fmt.Errorf("esbuild: %s", strings.Join(lines, ""))
}
