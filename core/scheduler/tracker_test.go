package scheduler

import (
	"slices"
	"testing"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func TestAReducersPlacesFollowEveryChangeOfTheOutputs(t *testing.T) {
	tracker := newMapOutputTracker(trace.NewRecorder(trace.Options{}), &history.History{})
	dep := &rdd.Dependency{Kind: rdd.Shuffle, Parent: &rdd.RDD{NumPartitions: 2}, Partitioner: &rdd.Partitioner{Count: 1}}
	write := func(mapIndex int, host string, bytes int64) {
		tracker.registerMapOutput(0, mapIndex, &MapStatus{vocab.Location{Host: host, Executor: host}, func(int) int64 { return bytes }})
	}
	want := func(hosts ...string) {
		t.Helper()
		got := tracker.PreferredLocationsForShuffle(dep, 0)
		if !slices.EqualFunc(got, hosts, func(loc rdd.Location, host string) bool { return loc.Host == host }) {
			t.Errorf("got %v, want %v", got, hosts)
		}
	}
	want()
	tracker.registerShuffle(dep)
	write(0, "a", 100)
	want("a")
	write(1, "b", 100)
	want("a", "b")
	write(1, "c", 1000)
	want("c")
	tracker.unregisterMapOutput(0, 1, "c")
	want("a")
}
