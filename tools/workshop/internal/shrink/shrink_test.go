package shrink

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var packages = flag.String("packages", "", "run the tests of these packages as shrunk WASM, such as ../../../core/...")

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// link runs "go build" or "go test -c" for a package.
func link(t *testing.T, pkg string, command ...string) []byte {
	t.Helper()
	file := filepath.Join(t.TempDir(), "program")
	goCommand(t, append(command, "-ldflags=-s -w", "-o", file, pkg)...)
	program, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func shrunk(t *testing.T, linked []byte) []byte {
	t.Helper()
	program, err := Program(linked)
	if err != nil {
		t.Fatal(err)
	}
	if len(program) > len(linked)*3/4 {
		t.Fatalf("%d bytes became %d. Is %s the release that this package knows?", len(linked), len(program), goVersion(linked))
	}
	return program
}

// run runs a program in Node and returns what it prints. Freed memory is overwritten, so that a lost pointer shows.
func run(t *testing.T, dir string, program []byte, args ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "program.wasm")
	if err := os.WriteFile(file, program, 0o600); err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(goCommand(t, "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	command := exec.Command("node", append([]string{"--stack-size=8192", runner, file}, args...)...)
	command.Dir, command.Env = dir, []string{"GODEBUG=clobberfree=1"}
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("node: %v\n%s", err, output)
	}
	return string(output)
}

func TestAShrunkProgramDoesTheSame(t *testing.T) {
	for _, flags := range []string{"", "all=-l"} {
		t.Run("gcflags="+flags, func(t *testing.T) {
			t.Parallel()
			linked := link(t, "./testdata/torture", "build", "-gcflags="+flags)
			got, want := run(t, ".", shrunk(t, linked)), run(t, ".", linked)
			if got != want || !strings.HasSuffix(want, "done\n") {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestPackagesPassTheirTestsWhenShrunk(t *testing.T) {
	if *packages == "" {
		t.Skip("it takes minutes: name some with -packages")
	}
	const dirsWithTests = "{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}"
	for dir := range strings.SplitSeq(goCommand(t, append([]string{"list", "-f", dirsWithTests}, strings.Fields(*packages)...)...), "\n") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			if output := run(t, dir, shrunk(t, link(t, dir, "test", "-c")), "-test.short"); !strings.HasSuffix(output, "PASS\n") {
				t.Error(output)
			}
		})
	}
}

func TestWhatIsLeftAlone(t *testing.T) {
	linked := link(t, "./testdata/torture", "build")
	if !bytes.Equal(shrunk(t, linked), shrunk(t, linked)) {
		t.Error("the same program was shrunk in two ways")
	}
	later := bytes.ReplaceAll(linked, []byte(knownGo), []byte("go1.99"))
	if got, err := Program(later); err != nil || !bytes.Equal(got, later) {
		t.Errorf("a program from another release of Go was changed (%v)", err)
	}
	withoutTables := bytes.ReplaceAll(linked, []byte(tablesMagic), []byte("no magic"))
	if _, err := Program(withoutTables); err == nil || !strings.Contains(err.Error(), "tables are missing") {
		t.Errorf("a program without tables gave the error %v", err)
	}
}

func TestSignedNumbersSurviveEncoding(t *testing.T) {
	for _, n := range []int64{0, 63, 64, -64, -65, 1 << 31, -1 << 31, 1<<63 - 1, -1 << 63} {
		if r := (&reader{bytes: appendSigned(nil, n)}); r.signed() != n || !r.done() {
			t.Errorf("%d was written as % x", n, r.bytes)
		}
	}
}
