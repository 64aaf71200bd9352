package bundle

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

var wasmTarget = []string{"GOOS=js", "GOARCH=wasm"}

// goCommand runs the go command in the checkout, with more variables, and returns its output.
func (c Checkout) goCommand(env []string, args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.Command("go", args...)
	command.Dir = string(c)
	command.Env = append(os.Environ(), env...)
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &complaint)
	}
	return strings.TrimSpace(string(output)), nil
}

// Binary compiles the stagewalk command for a system, with the parts in [EmbeddedParts] inside.
func (c Checkout) Binary(system, arch, version string) ([]byte, error) {
	target := []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"}
	return c.compile(target, "-tags=site", "-ldflags=-s -w -X main.version="+version, "./tools/stagewalk")
}

// wasm compiles a main package for the browser.
func (b *builder) wasm(pkg string) []byte {
	program, err := b.compile(wasmTarget, "-ldflags=-s -w", pkg)
	b.check(err)
	return program
}

// compile returns what "go build" makes. The same source gives the same bytes.
func (c Checkout) compile(target []string, args ...string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "stagewalk-build")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	output := filepath.Join(dir, "program")
	if _, err := c.goCommand(target, append([]string{"build", "-trimpath", "-buildvcs=false", "-o", output}, args...)...); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}

// goRuntime returns the script that defines the class Go. It must come from the
// toolchain that compiles the WASM.
func (b *builder) goRuntime() []byte {
	goRoot, err := b.goCommand(nil, "env", "GOROOT")
	if !b.check(err) {
		return nil
	}
	return slices.Clip(b.minify(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"), api.LoaderJS))
}
