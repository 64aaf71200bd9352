package e2e

import (
	"bufio"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestTheInstalledBinary(t *testing.T) {
	prefix := filepath.Join(t.TempDir(), "my programs")
	if output, err := exec.Command("make", "-C", "../..", "install", "PREFIX="+prefix).CombinedOutput(); err != nil {
		t.Fatalf("make install: %v\n%s", err, output)
	}
	// Each command runs in an empty folder, and can find no toolchain.
	stagewalk := func(args ...string) *exec.Cmd {
		command := exec.Command(filepath.Join(prefix, "bin", "stagewalk"), args...)
		command.Dir, command.Env, command.Stderr = t.TempDir(), []string{}, t.Output()
		return command
	}

	t.Run("builds a site for a plain host", func(t *testing.T) {
		out := t.TempDir()
		if err := stagewalk("build", out).Run(); err != nil {
			t.Fatal(err)
		}
		browser.Open(t, "#/playground", browser.Host(http.FileServer(http.Dir(out)))).WaitFor("css:.code-editor")
		notices, _ := os.ReadFile(filepath.Join(out, "THIRD-PARTY-NOTICES.txt"))
		for _, want := range []string{"The Go Authors", "github.com/alecthomas/kong", "maragu.dev/gomponents", "@codemirror/view", "Marijn Haverbeke"} {
			if !strings.Contains(string(notices), want) {
				t.Errorf("the notices lack %s", want)
			}
		}
	})

	t.Run("serves", func(t *testing.T) {
		browser.Open(t, "", startServer(t, stagewalk("serve", "--addr", "127.0.0.1:0"))).WaitFor("css:#app button")
	})

	t.Run("reloads the page when a lesson is saved", func(t *testing.T) {
		lessons := t.TempDir()
		if err := os.CopyFS(lessons, os.DirFS("../../lessons")); err != nil {
			t.Fatal(err)
		}
		p := browser.Open(t, "", startServer(t, stagewalk("serve", "--addr", "127.0.0.1:0", "--lessons", lessons)),
			browser.BeforeLoad(`sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1`))
		pages, _ := filepath.Glob(filepath.Join(lessons, "*", "*.md"))
		if len(pages) == 0 {
			t.Fatal("found no lesson to edit")
		}
		text, _ := os.ReadFile(pages[0])
		if err := os.WriteFile(pages[0], append(text, '\n'), 0o666); err != nil {
			t.Fatal(err)
		}
		p.Wait(`sessionStorage.loads === "2"`)
	})
}

// startServer runs "stagewalk serve" until the test ends, when it must stop cleanly on Ctrl+C.
func startServer(t *testing.T, command *exec.Cmd) browser.Option {
	t.Helper()
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		command.Process.Signal(os.Interrupt)
		if err := command.Wait(); err != nil {
			t.Errorf("stagewalk serve: %v", err)
		}
	})
	line, _ := bufio.NewReader(output).ReadString('\n')
	_, rest, _ := strings.Cut(line, " at ")
	address, _, _ := strings.Cut(rest, " ")
	server, err := url.Parse(address)
	if err != nil || server.Hostname() != "127.0.0.1" {
		t.Fatalf("got %q, want the server's address", line)
	}
	return browser.Host(httputil.NewSingleHostReverseProxy(server))
}
