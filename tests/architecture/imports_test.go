// Package architecture holds the code to the rules in docs/architecture.md.
package architecture

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/stagewalk/stagewalk/"

// layers lists the folders from top to bottom. A package may import from its
// own folder and from those below it.
var layers = []string{
	"tests",
	"tools",
	"lessons",
	"wasm",
	"core/ui",
	"core/tutor",
	"core/insight",
	"core/messages",
	"core/eventlog",
	"core/parquet",
	"core/engine",
	"core/program",
	"core/sql",
	"core/settings",
	"core/cluster",
	"core/scheduler",
	"core/rdd",
	"core/threads",
	"core/data",
	"core/history",
	"core/trace",
	"core/textfile",
	"core/vocab",
	"static/css",
}

// A goPackage is what "go list" says of a package.
type goPackage struct {
	ImportPath string
	Dir        string
	GoFiles    []string
	Imports    []string
	Deps       []string
}

// list returns the module's packages that match the patterns, as built for the browser or not.
func list(t *testing.T, browser bool, patterns ...string) []goPackage {
	t.Helper()
	command := exec.Command("go", append([]string{"list", "-deps", "-json=ImportPath,Dir,GoFiles,Imports,Deps"}, patterns...)...)
	command.Dir = "../.."
	command.Stderr = os.Stderr
	if browser {
		command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	}
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var pkg goPackage
		if err := decoder.Decode(&pkg); err != nil {
			t.Fatal(err)
		}
		if name, ours := strings.CutPrefix(pkg.ImportPath, module); ours {
			pkg.ImportPath = name
			packages = append(packages, pkg)
			os.ReadDir(pkg.Dir) // Tells the test cache that the result depends on this folder.
		}
	}
	if len(packages) == 0 {
		t.Fatalf("no package matches %q", patterns)
	}
	return packages
}

// under returns the index of the first of the folders that holds a package, or -1.
func under(pkg string, folders ...string) int {
	return slices.IndexFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

func allPackages(t *testing.T) []goPackage {
	return append(list(t, false, "./core/...", "./tools/..."), list(t, true, "./wasm/...")...)
}

func TestImportsPointDown(t *testing.T) {
	for _, pkg := range allPackages(t) {
		layer := under(pkg.ImportPath, layers...)
		if layer < 0 {
			t.Errorf("%s has no place among the layers", pkg.ImportPath)
		}
		for _, imported := range pkg.Imports {
			if name, ours := strings.CutPrefix(imported, module); ours && under(name, layers...) < layer {
				t.Errorf("%s imports %s, which is above it", pkg.ImportPath, name)
			}
		}
	}
}

func TestOnlyWASMTouchesJavaScript(t *testing.T) {
	for _, pkg := range allPackages(t) {
		if slices.Contains(pkg.Imports, "syscall/js") && under(pkg.ImportPath, "wasm") < 0 {
			t.Errorf("%s imports syscall/js", pkg.ImportPath)
		}
	}
}

// The page talks to no server, and leaves event logs and Parquet to workers. Any of them would weigh on every first visit.
func TestThePageLeavesOutHeavyPackages(t *testing.T) {
	heavy := []string{"net/http", module + "core/eventlog", module + "core/parquet"}
	packages := list(t, true, "./wasm")
	page := packages[len(packages)-1] // A package comes after those that it needs.
	for _, dep := range page.Deps {
		if under(dep, heavy...) >= 0 {
			t.Errorf("the page's WASM holds %s", dep)
		}
	}
}
