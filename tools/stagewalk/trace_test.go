package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/tests/catalogcheck"
)

// TestTranscripts compares whole runs with testdata/transcripts. After a change to the wording,
// run "go test ./tools/stagewalk -update-scripts" and read the difference.
func TestTranscripts(t *testing.T) {
	for name, scenario := range catalogcheck.Scenarios() {
		result := engine.Run(scenario, engine.Options{Record: true})
		switch name {
		case "textbook":
			compareTranscript(t, name, result, trace.Lines, "zh")
			compareTranscript(t, name, result, trace.Lines, "en")
		case "caching", "lost-executor":
			compareTranscript(t, name, result, trace.Lines, "en")
		default:
			compareTranscript(t, name, result, trace.Events, "en")
		}
	}
}

func compareTranscript(t *testing.T, name string, result *engine.Result, depth trace.Depth, language string) {
	t.Helper()
	var got bytes.Buffer
	writeTranscript(&got, result.Trace, depth, messages.Load(language).About(result.History))
	file := filepath.Join("testdata", "transcripts", name+"."+language+".txt")
	if *updateScripts {
		if err := os.WriteFile(file, got.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("%s (-want +got; -update-scripts rewrites it):\n%s", file, diff)
	}
}
