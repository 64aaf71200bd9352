package scheduler

import (
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// shufflePrefThreshold is the number of maps or reducers from which no preference is worked out.
	shufflePrefThreshold = 1000
	// reducerPrefLocsFraction is the share of a reducer's input that makes an executor's host preferred.
	reducerPrefLocsFraction = 0.2
)

// A MapOutputTracker knows where each map output is. It outlives stages and jobs.
type MapOutputTracker struct {
	shuffles map[int]*shuffleStatus
	epoch    int

	recorder *trace.Recorder
	history  *history.History
}

type shuffleStatus struct {
	outputs []*MapStatus // by map partition
	missing int
	record  *history.Shuffle
}

func newMapOutputTracker(recorder *trace.Recorder, h *history.History) *MapOutputTracker {
	return &MapOutputTracker{shuffles: map[int]*shuffleStatus{}, recorder: recorder, history: h}
}

// Epoch goes up whenever what executors know of map outputs may be out of date.
func (t *MapOutputTracker) Epoch() int { return t.epoch }

// MapStatuses implements MapOutputs.
func (t *MapOutputTracker) MapStatuses(shuffle int) []*MapStatus {
	if status := t.shuffles[shuffle]; status != nil {
		return status.outputs
	}
	return nil
}

// registerShuffle makes room for a shuffle's outputs. It returns false if the shuffle was known.
func (t *MapOutputTracker) registerShuffle(dep *rdd.Dependency) bool {
	if t.shuffles[dep.ShuffleID] != nil {
		return false
	}
	maps := dep.Parent.NumPartitions
	record := t.history.AddShuffle(dep.ShuffleID, dep.Parent.ID, maps)
	t.shuffles[dep.ShuffleID] = &shuffleStatus{outputs: make([]*MapStatus, maps), missing: maps, record: record}
	return true
}

func (t *MapOutputTracker) numMissing(shuffle int) int { return t.shuffles[shuffle].missing }

func (t *MapOutputTracker) findMissingPartitions(shuffle int) (missing []int) {
	for partition, output := range t.shuffles[shuffle].outputs {
		if output == nil {
			missing = append(missing, partition)
		}
	}
	return missing
}

// registerMapOutput replaces any earlier output of the partition.
func (t *MapOutputTracker) registerMapOutput(shuffle, mapIndex int, output *MapStatus) {
	status := t.shuffles[shuffle]
	if status.outputs[mapIndex] == nil {
		status.missing--
	}
	status.outputs[mapIndex] = output
	status.record.Outputs[mapIndex].Set(t.recorder.Now(), output.Location.Executor)
}

// unregisterMapOutput forgets an output if it is still on that executor. The epoch goes up either way.
func (t *MapOutputTracker) unregisterMapOutput(shuffle, mapIndex int, executor string) bool {
	t.epoch++
	status := t.shuffles[shuffle]
	output := status.outputs[mapIndex]
	if output == nil || output.Location.Executor != executor {
		return false
	}
	t.remove(status, mapIndex)
	return true
}

// unregisterAllMapOutputs forgets every output of a shuffle, and counts them. The epoch goes up even if there were none.
func (t *MapOutputTracker) unregisterAllMapOutputs(shuffle int) (count int) {
	t.epoch++
	status := t.shuffles[shuffle]
	for mapIndex, output := range status.outputs {
		if output != nil {
			t.remove(status, mapIndex)
			count++
		}
	}
	return count
}

// removeOutputs forgets the outputs of every shuffle that are in a lost place, and counts them.
// The epoch goes up even if there were none.
func (t *MapOutputTracker) removeOutputs(isLost func(vocab.Location) bool) (count int) {
	t.epoch++
	for _, record := range t.history.Shuffles {
		status := t.shuffles[record.ID]
		for mapIndex, output := range t.MapStatuses(record.ID) {
			if output != nil && isLost(output.Location) {
				t.remove(status, mapIndex)
				count++
			}
		}
	}
	return count
}

func (t *MapOutputTracker) remove(status *shuffleStatus, mapIndex int) {
	status.outputs[mapIndex] = nil
	status.missing++
	status.record.Outputs[mapIndex].Set(t.recorder.Now(), "")
}

// PreferredLocationsForShuffle returns the hosts of the executors that hold much of a reducer's input.
func (t *MapOutputTracker) PreferredLocationsForShuffle(dep *rdd.Dependency, reducer int) []rdd.Location {
	if dep.Parent.NumPartitions >= shufflePrefThreshold || dep.Partitioner.Count >= shufflePrefThreshold {
		return nil
	}
	type share struct {
		executor vocab.Location
		bytes    float64
	}
	var shares []share
	var total, size float64
	var bytes int64
	for _, output := range t.MapStatuses(dep.ShuffleID) {
		if output == nil {
			continue
		}
		i := slices.IndexFunc(shares, func(s share) bool { return s.executor == output.Location })
		if i < 0 {
			i, shares = len(shares), append(shares, share{executor: output.Location})
		}
		// Most maps write the same size. This spares a wide shuffle up to a million logarithms.
		if next := output.Size(reducer); next != bytes {
			bytes, size = next, StoredSize(next)
		}
		shares[i].bytes += size
		total += size
	}
	var hosts []rdd.Location
	for _, share := range shares {
		if share.bytes > 0 && share.bytes/total >= reducerPrefLocsFraction {
			hosts = append(hosts, rdd.Location{Host: share.executor.Host})
		}
	}
	return distinct(hosts)
}

// MapLocations returns the hosts of the outputs of some map tasks.
func (t *MapOutputTracker) MapLocations(dep *rdd.Dependency, from, to int) (hosts []rdd.Location) {
	for _, output := range t.MapStatuses(dep.ShuffleID)[from:to] {
		if output != nil {
			hosts = append(hosts, rdd.Location{Host: output.Location.Host})
		}
	}
	return distinct(hosts)
}

// StoredSize is a size as the tracker reads it back: a MapStatus keeps one byte, the power of 1.1 above it.
func StoredSize(bytes int64) float64 {
	if bytes == 0 {
		return 0
	}
	const base = 1.1
	exponent := min(max(math.Ceil(math.Log(float64(bytes))/math.Log(base)), 1), 255)
	return math.Floor(math.Pow(base, exponent))
}
