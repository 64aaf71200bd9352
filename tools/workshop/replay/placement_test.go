package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestPlacementAgreesWithSpark(t *testing.T) {
	type expect struct {
		Steps []map[string][]map[string]any
	}
	isEmpty := func(_ string, list []map[string]any) bool { return len(list) == 0 }
	for _, recorded := range readRecordings(t, "placement") {
		t.Run(recorded.Name, func(t *testing.T) {
			answer, err := replayPlacement(recorded.Input)
			if err != nil {
				t.Fatal(err)
			}
			got, err := json.Marshal(answer)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(decode[expect](t, recorded.Expect), decode[expect](t, got), cmpopts.IgnoreMapEntries(isEmpty)); diff != "" {
				t.Errorf("(-Spark +ours):\n%s", diff)
			}
		})
	}
}

func TestPlacementNamesTheBadEvent(t *testing.T) {
	for event, want := range map[string]string{
		`{"op": "explode"}`:                                    `event 1 (explode): unknown op "explode"`,
		`{"op": "taskFailed", "stage": 2, "index": 1}`:         "task 1 of stage 2.0 is not running",
		`{"op": "submit", "locs": [[]], "partitions": [0, 1]}`: "got 2 partitions, want one for each of the 1 tasks",
	} {
		_, err := replayPlacement(json.RawMessage(`{"events": [{"op": "offer"}, ` + event + `]}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", event, err, want)
		}
	}
}
