package machines

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A read is a task's taking in of one thing, or of its share of it.
type read struct {
	*thing
	// part is the block of a file, or the bucket of a shuffle file.
	part int
	size history.Size // zero for a file's block
	// rows is a bucket's, if they are all known.
	rows []history.Row
	// missing is set if the task fails for want of it.
	missing bool
}

// readsOf works out where a simulated task's input was when it was launched.
func (s *scene) readsOf(t *history.Task) []read {
	reads, known := s.reads[t]
	if known || s.history.Recorded || s.Quiet {
		return reads
	}
	computed, cached := t.Computed, t.CacheHits
	if t.Outcome != history.TaskSucceeded {
		computed, cached = s.wanted(t)
	}
	for _, partition := range cached {
		if block := s.nearest(cachedBlock, partition, t); block != nil {
			reads = append(reads, read{thing: block, part: partition.Index, size: block.size})
		}
	}
	for _, partition := range computed {
		r := s.history.RDD(partition.RDD)
		if r == nil {
			continue
		}
		if r.Source {
			if file := s.nearest(fileBlocks, partition, t); file != nil {
				reads = append(reads, read{thing: file, part: partition.Index})
			}
		}
		for _, dep := range r.Deps {
			if dep.Kind == history.Wide {
				reads = append(reads, s.fetches(dep, partition.Index, t)...)
			}
		}
	}
	if t.Outcome == history.TaskFetchFailed {
		reads = s.thwarted(t, reads)
	}
	s.reads[t] = reads
	return reads
}

// thwarted keeps, of the reads of a task whose fetch fails, those whose files have gone.
// Until one has, nothing tells the task from any other.
func (s *scene) thwarted(t *history.Task, reads []read) (missing []read) {
	for _, r := range reads {
		if r.missing = r.kind == shuffleFile && r.Until <= min(s.Step, t.Until); r.missing {
			missing = append(missing, r)
		}
	}
	if len(missing) == 0 && t.Holds(s.Step) {
		return reads
	}
	return missing
}

// wanted returns the partitions that a task set out to compute and to read from a cache. The history has them only if it succeeded.
func (p *Picture) wanted(t *history.Task) (computed, cached []vocab.Partition) {
	seen := map[vocab.Partition]bool{}
	for waiting := []vocab.Partition{{RDD: p.history.Stage(t.Stage).RDD, Index: t.Partition}}; len(waiting) > 0; waiting = waiting[1:] {
		partition := waiting[0]
		r := p.history.RDD(partition.RDD)
		if seen[partition] || r == nil {
			continue
		}
		seen[partition] = true
		if r.Persisted.At(t.From) && p.nearest(cachedBlock, partition, t) != nil {
			cached = append(cached, partition)
		} else if _, checkpointed := r.Checkpoint.Latest(t.From); !checkpointed {
			computed = append(computed, partition)
			for _, dep := range r.Deps {
				for _, index := range dep.ParentPartitions(partition.Index) {
					waiting = append(waiting, vocab.Partition{RDD: dep.Parent, Index: index})
				}
			}
		}
	}
	return computed, cached
}

// nearest returns the copy of a partition that a task would read: on its executor, its host or its rack, or else any. It may be nil.
func (p *Picture) nearest(of kind, partition vocab.Partition, t *history.Task) (nearest *thing) {
	reader := p.executors[t.Executor]
	distance := func(held *thing) int {
		return slices.Index([]bool{held.owner == reader, held.host == reader.host, held.host.rack != "" && held.host.rack == reader.host.rack, true}, true)
	}
	for _, held := range p.families[family{of, vocab.RDD(partition.RDD)}] {
		if _, has := slices.BinarySearch(held.partitions, partition.Index); has && held.Holds(t.From) && (nearest == nil || distance(held) < distance(nearest)) {
			nearest = held
		}
	}
	return nearest
}

// fetches returns a partition's buckets from each map output. Spark does not ask for one that it knows to be empty.
func (p *Picture) fetches(dep history.Dependency, reader int, t *history.Task) (reads []read) {
	record := p.history.Shuffle(dep.Shuffle)
	if record == nil {
		return nil
	}
	portion := dep.PortionFor(reader, len(record.Outputs))
	for partition := range record.Outputs {
		if file := p.outputAt(output{dep.Shuffle, partition}, t.From); file != nil {
			for _, bucket := range record.In(portion, partition) {
				reads = append(reads, read{thing: file, part: bucket.Reducer, size: bucket.Size, rows: p.rowsIn(file, bucket.Reducer)})
			}
		}
	}
	return reads
}

// A delivery is all that a task reads of one kind of thing on one host.
type delivery struct {
	read
	count int
}

func deliveries(reads []read) (all []delivery) {
	for _, r := range reads {
		i := slices.IndexFunc(all, func(d delivery) bool { return d.host == r.host && d.kind == r.kind })
		if i < 0 {
			all = append(all, delivery{r, 1})
		} else {
			all[i].size, all[i].count = all[i].size.Plus(r.size), all[i].count+1
			all[i].rows = append(slices.Clip(all[i].rows), r.rows...)
		}
	}
	return all
}

// load draws what a delivery brings, around the point 0, 0: its rows if they are all known and fit a width.
func (s *scene) load(d delivery, room float64) (figure string, width float64) {
	if lines, _ := s.chipLines(d.rows, room); len(lines) == 1 && int64(len(d.rows)) == d.size.Rows && !d.missing {
		return placed(lines[0].figure, point{X: -lines[0].width / 2}), lines[0].width
	}
	return s.token(s.cargo(d), d.tone()), 0
}

func (d delivery) tone() string {
	switch {
	case d.missing:
		return "error"
	case d.kind == fileBlocks:
		return "ink"
	}
	return d.name
}

// cargo says what a delivery brings.
func (p *Picture) cargo(d delivery) vocab.Value {
	switch {
	case d.missing:
		return vocab.Say("machines.missing", vocab.Number(d.count))
	case d.kind != fileBlocks:
		return p.amount(d.size)
	case d.count > 1:
		return vocab.Say("machines.file.count", vocab.Number(d.count))
	}
	return vocab.Say("machines.file.which", vocab.Number(d.part), vocab.Number(1))
}
