package browser

import (
	"fmt"
	"os"
	"runtime"
	"slices"
)

// Script lets a command use the browser as a test does. It stops the browser, and returns the command's exit code.
func Script(command string, body func(T)) int {
	s := &script{command: command}
	s.run(func() { body(s) })
	for _, cleanup := range slices.Backward(s.cleanups) {
		s.run(cleanup)
	}
	if Stop(); s.failed {
		return 1
	}
	return 0
}

// A script stands in for a test.
type script struct {
	command  string
	cleanups []func()
	failed   bool
}

func (s *script) Helper()          {}
func (s *script) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

func (s *script) Errorf(format string, args ...any) {
	s.failed = true
	fmt.Fprintf(os.Stderr, s.command+": "+format+"\n", args...)
}

func (s *script) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	runtime.Goexit()
}

// run calls f on a goroutine of its own, which Fatalf may end.
func (s *script) run(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}
