package conformance

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/insight"
)

// Each folder holds some forms of one program, to be compared with each other.
const timings = "testdata/costs/timings"

// A timing is what a program took on Spark in each of several rounds: by its tasks' CPU time, or else only by the clock.
type timing struct{ CPUMs, Ms []int64 }

func (t timing) median() time.Duration {
	rounds := t.CPUMs
	if rounds == nil {
		rounds = t.Ms
	}
	return time.Duration(slices.Sorted(slices.Values(rounds))[len(rounds)/2]) * time.Millisecond
}

// runSmall lets a few rows stand for the many that Spark needs to be timed.
func runSmall(t *testing.T, folder, name string) *engine.Result {
	t.Helper()
	text := readText(t, filepath.Join(timings, folder, name+".scala"))
	run := engine.Run(engine.Scenario{Program: regexp.MustCompile(`val n = \d+`).ReplaceAllString(text, "val n = 1000")}, engine.Options{})
	if run.Program.Failed() || run.Stopped() {
		t.Fatalf("%s: %v %v", name, run.Program.Diagnostics, run.Notices)
	}
	return run
}

func TestProgramsRankAsOnSpark(t *testing.T) {
	recordings, err := filepath.Glob(timings + "/*/times.json")
	if err != nil || len(recordings) == 0 {
		t.Fatalf("no recordings: %v", err)
	}
	for _, recording := range recordings {
		folder := filepath.Base(filepath.Dir(recording))
		spark, ours := map[string]time.Duration{}, map[string]time.Duration{}
		for name, rounds := range decoded[map[string]timing](t, readText(t, recording)) {
			spark[name], ours[name] = rounds.median(), runSmall(t, folder, name).History.Clock.Last()
		}
		t.Logf("%s: %v on Spark, and %v here", folder, spark, ours)
		for a := range spark {
			for b := range spark {
				if spark[a] < spark[b] && ours[a] >= ours[b] && !(aboutLevel(spark[a], spark[b]) && aboutLevel(ours[a], ours[b])) {
					t.Errorf("%s: %s is faster than %s only on Spark", folder, a, b)
				}
			}
		}
	}
}

func aboutLevel(a, b time.Duration) bool { return 4*max(a, b) <= 5*min(a, b) }

func TestAdviceIsGivenJustWhereItIsFaster(t *testing.T) {
	for folder, helps := range map[string]bool{
		"dropped": true, "recomputed": true, "unread": true, "grouped": true, "loop": true, "twice": true,
		"squeezed": true, "squeezed-lightly": false,
	} {
		before, after := runSmall(t, folder, "before"), runSmall(t, folder, "after")
		kind, _, _ := strings.Cut(folder, "-")
		given := slices.ContainsFunc(insight.Read(before).Advise(engine.Options{}), func(a insight.Advice) bool { return a.Title.Key == "advice."+kind })
		if faster := after.History.Clock.Last() < before.History.Clock.Last(); faster != helps || given != helps {
			t.Errorf("%s: faster: %v, advised: %v", folder, faster, given)
		}
	}
}

func TestPartitionsHelpUntilEachCoreHasOne(t *testing.T) {
	took := func(name string) time.Duration { return runSmall(t, "partitions", name).History.Clock.Last() }
	if one, four, eight := took("one"), took("four"), took("eight"); one < 3*four || !aboutLevel(four, eight) {
		t.Errorf("1, 4 and 8 partitions take %v, %v and %v", one, four, eight)
	}
}
