package cluster

import (
	"github.com/stagewalk/stagewalk/core/rdd"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/scheduler"
)

// shuffleFiles knows which map outputs really exist. The tracker only knows what it has been told.
type shuffleFiles struct {
	tracker   scheduler.MapOutputs
	outputs   map[*scheduler.MapStatus]mapOutput
	deleted   map[*scheduler.MapStatus]bool
	deadHosts map[string]bool
	// whole remembers the shuffles that were found complete, so that each reducer need not check every map.
	whole map[int][]hostOutputs
}

// A mapOutput is the size of what a map task wrote.
type mapOutput struct {
	*history.MapOutput
	total load
}

// hostOutputs is a shuffle's map outputs on one host.
type hostOutputs struct {
	host  string
	known []mapOutput
	// The others are summed up, since all their buckets are alike and a wide shuffle has millions.
	assumed     load
	assumedMaps int
}

func newShuffleFiles() shuffleFiles {
	return shuffleFiles{
		outputs: map[*scheduler.MapStatus]mapOutput{}, deleted: map[*scheduler.MapStatus]bool{},
		deadHosts: map[string]bool{}, whole: map[int][]hostOutputs{},
	}
}

// recheck must follow anything that can remove a file or its address.
func (f *shuffleFiles) recheck() { clear(f.whole) }

// fetch says where a shuffle's outputs are, or why a reducer cannot have them.
// A task asks the tracker for every address before it reads a file.
func (c *Cluster) fetch(shuffle int) ([]hostOutputs, *scheduler.FetchFailed) {
	if input, checked := c.files.whole[shuffle]; checked {
		return input, nil
	}
	statuses := c.files.tracker.MapStatuses(shuffle)
	if slices.Contains(statuses, nil) {
		return nil, &scheduler.FetchFailed{Shuffle: shuffle, MapIndex: -1}
	}
	for mapIndex, status := range statuses {
		if !c.canServe(status) {
			return nil, &scheduler.FetchFailed{Shuffle: shuffle, MapIndex: mapIndex, From: status.Location}
		}
	}
	c.files.whole[shuffle] = c.byHost(statuses)
	return c.files.whole[shuffle], nil
}

func (c *Cluster) byHost(statuses []*scheduler.MapStatus) (input []hostOutputs) {
	for _, status := range statuses {
		i := slices.IndexFunc(input, func(h hostOutputs) bool { return h.host == status.Location.Host })
		if i < 0 {
			i, input = len(input), append(input, hostOutputs{host: status.Location.Host})
		}
		input[i].add(c.files.outputs[status])
	}
	return input
}

func (c *Cluster) canServe(status *scheduler.MapStatus) bool {
	if c.files.deleted[status] || c.files.deadHosts[status.Location.Host] {
		return false
	}
	return c.config.Spec.ShuffleService || c.executor(status.Location.Executor).alive()
}

func (h *hostOutputs) add(output mapOutput) {
	if output.Total.Assumed {
		h.assumed, h.assumedMaps = h.assumed.plus(output.total), h.assumedMaps+1
	} else {
		h.known = append(h.known, output)
	}
}

// share returns what the host has for the reducers of a fetch, and in how many pieces: neighbouring buckets travel as one.
func (h hostOutputs) share(from rdd.Fetch) (share load, pieces int) {
	share, pieces = h.assumed.times(float64(from.To-from.From)/float64(from.Shuffle.Partitioner.Count)), h.assumedMaps
	for _, output := range h.known {
		var piece history.Size
		for reducer := from.From; reducer < from.To; reducer++ {
			piece = piece.Plus(output.For(reducer))
		}
		if piece.Records > 0 {
			share, pieces = share.plus(output.total.part(piece)), pieces+1
		}
	}
	return share, pieces
}

// writeOutput keeps the sizes of what a map task wrote, and returns what the driver is told of it.
func (c *Cluster) writeOutput(t *task) *scheduler.MapStatus {
	output := t.bill.output
	status := &scheduler.MapStatus{Location: t.executor.location(), Size: func(reducer int) int64 { return output.For(reducer).Bytes }}
	c.files.outputs[status] = output
	t.Written, t.ShuffleWrite = output.Total, output.Total.Bytes
	record := c.config.History.Shuffle(t.info.Set.Shuffle)
	if record.Written == nil {
		record.Written = make([]*history.MapOutput, len(record.Outputs))
	}
	record.Written[t.Partition] = output.MapOutput
	return status
}
