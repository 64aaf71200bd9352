package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// NoticesFile is the name under which the site and the archives carry [Checkout.Notices].
const NoticesFile = "THIRD-PARTY-NOTICES.txt"

// Notices returns the licences of all the code of others that the binary and the site hold.
func (c Checkout) Notices() ([]byte, error) {
	b := &builder{Checkout: c}
	folders := map[string]string{} // by the name and version of what is in them

	goRoot, err := c.goCommand(nil, "env", "GOROOT")
	b.check(err)
	folders["The Go runtime and standard library"] = goRoot
	b.goModules(folders, wasmTarget, "./wasm/...")
	for _, system := range []string{"linux", "darwin", "windows"} {
		b.goModules(folders, []string{"GOOS=" + system}, "./tools/stagewalk")
	}
	if c.HasEditor() {
		b.npmPackages(folders)
	}

	text := []byte("Stagewalk contains the following software.\n")
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		text = fmt.Appendf(text, "\n%s\n%s\n\n%s", name, strings.Repeat("=", len(name)), b.licences(folders[name]))
	}
	return text, errors.Join(b.errs...)
}

func (b *builder) goModules(folders map[string]string, env []string, pkg string) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	list, err := b.goCommand(env, "list", "-deps", "-f", format, pkg)
	b.check(err)
	for line := range strings.SplitSeq(list, "\n") {
		if name, dir, ok := strings.Cut(line, "\t"); ok {
			folders[name] = dir
		}
	}
}

func (b *builder) npmPackages(folders map[string]string) {
	var lock struct {
		Packages map[string]struct {
			Version string
			Dev     bool
		}
	}
	b.check(json.Unmarshal(b.read(b.Path("package-lock.json")), &lock))
	for dir, pkg := range lock.Packages {
		if name, ok := strings.CutPrefix(dir, "node_modules/"); ok && !pkg.Dev {
			folders[name+" "+pkg.Version] = b.Path(dir)
		}
	}
}

// licences returns the licence and notice files in a folder.
func (b *builder) licences(dir string) []byte {
	entries, err := os.ReadDir(dir)
	b.check(err)
	var text []byte
	for _, entry := range entries {
		name := strings.ToUpper(entry.Name())
		if !entry.IsDir() && (strings.HasPrefix(name, "LICEN") || strings.HasPrefix(name, "COPYING") || strings.HasPrefix(name, "NOTICE")) {
			text = append(text, b.read(filepath.Join(dir, entry.Name()))...)
		}
	}
	if text == nil {
		// Some systems' packages of Go keep its licence elsewhere.
		return []byte("See the licence that is published with its source.\n")
	}
	return text
}
