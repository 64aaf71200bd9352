package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestARunIsTheSameNativelyAndInABrowser(t *testing.T) {
	const program = "./testdata/printruns"
	goCommand := func(env []string, args ...string) string {
		command := exec.Command("go", args...)
		command.Env, command.Stderr = append(os.Environ(), env...), t.Output()
		output, err := command.Output()
		if err != nil {
			t.Fatalf("go %s: %v", args[0], err)
		}
		return string(output)
	}
	native := goCommand(nil, "run", program)
	if !strings.Contains(native, "scenario 3, step 100:") {
		t.Fatalf("the runs are too short to tell anything:\n%s", native)
	}

	wasm := filepath.Join(t.TempDir(), "printruns.wasm")
	goCommand([]string{"GOOS=js", "GOARCH=wasm"}, "build", "-trimpath", "-o", wasm, program)
	p := browser.Open(t, "", hostWith(t, "printruns.wasm", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, wasm) }))
	inBrowser := browser.Eval[string](p, `(async () => {
		const go = new Go(), printed = [];
		fs.writeSync = (_, bytes) => (printed.push(bytes.slice()), bytes.length);
		await go.run((await WebAssembly.instantiateStreaming(fetch("printruns.wasm"), go.importObject)).instance);
		return new Blob(printed).text();
	})()`)
	if diff := cmp.Diff(strings.Split(native, "\n"), strings.Split(inBrowser, "\n")); diff != "" {
		t.Errorf("-native +browser:\n%s", diff)
	}
}
