package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A recording is one scenario with what real Spark did in it.
type recording struct {
	Name          string
	Input, Expect json.RawMessage
}

// readRecordings reads every scenario in a folder of tests/conformance/testdata.
func readRecordings(t *testing.T, folder string) (recordings []recording) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join("../../../tests/conformance/testdata", folder, "*.jsonl"))
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(content)) {
			recordings = append(recordings, decode[recording](t, []byte(line)))
		}
	}
	if len(recordings) == 0 {
		t.Fatalf("there are no recordings in %s", folder)
	}
	return recordings
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}
