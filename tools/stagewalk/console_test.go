package main

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadFileRefusesWhatItCannotRead(t *testing.T) {
	c := &console{in: endless{}}
	if _, err := c.readFile("-"); err == nil || err.Error() != "<stdin>: larger than the limit of 16 MiB" {
		t.Errorf("endless input: got %v", err)
	}
	if _, err := c.readFile(filepath.Join(t.TempDir(), "absent.py")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
}

func TestReportNamesThePlaceAndDisarmsTheText(t *testing.T) {
	var messages strings.Builder
	c := &console{err: &messages}
	c.report("a.py", 3, 7, "名字 \x1b[2J\r\u009b\u202e")
	c.report("-", 3, 0, "line only")
	c.report("b\a.py", 0, 0, "whole file")
	want := `a.py:3:7: 名字 \x1b[2J\r\u009b\u202e` + "\n<stdin>:3: line only\n" + `b\a.py: whole file` + "\n"
	if messages.String() != want {
		t.Errorf("got %q, want %q", &messages, want)
	}
}

func TestAProgramInAnotherEncodingIsRefusedAtItsPlace(t *testing.T) {
	const inGBK = "\xb4\xca"
	for _, program := range []string{"a = 1\nb" + inGBK + " = sc.range(9)", "a = 1\n#" + inGBK} {
		var messages strings.Builder
		err := (&explainCmd{scenarioFlags: scenarioFlags{File: "-", Lang: "en"}}).Run(&console{in: strings.NewReader(program), err: &messages})
		if got := messages.String(); err != errReported || !strings.HasPrefix(got, "<stdin>:2:2: ") || !strings.Contains(got, "save it as UTF-8") {
			t.Errorf("got %v and %q", err, got)
		}
	}
}
