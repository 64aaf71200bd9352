package rows

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A partition usually fetches the buckets of one reducer. Under adaptive execution, it may fetch those of many, or only those of some map tasks.

// portion returns what a cell of fetched rows takes, and whether that is just the reducer of its own index.
func (c cell) portion() (_ history.Portion, usual bool) {
	dep := c.rdd.Deps[slices.IndexFunc(c.rdd.Deps, func(dep history.Dependency) bool { return dep.Kind == history.Wide && dep.Shuffle == c.part })]
	return dep.PortionFor(c.partition, len(c.stage.run.history.Shuffle(c.part).Outputs)), dep.Portions == nil
}

// fetches reports whether a cell of fetched rows takes a bucket of its shuffle.
func (c cell) fetches(bucket cell) bool {
	p, _ := c.portion()
	return p.FromMap <= bucket.partition && bucket.partition < p.ToMap && p.From <= bucket.part && bucket.part < p.To
}

// buckets yields those that a cell of fetched rows takes, in the order in which it reads them.
func (c cell) buckets(yield func(cell) bool) {
	files := c.stage.filesOf(c.part)
	p, _ := c.portion()
	for partition := p.FromMap; files != nil && partition < p.ToMap; partition++ {
		for reducer := p.From; reducer < p.To; reducer++ {
			if !yield(cell{files, partition, reducer}) {
				return
			}
		}
	}
}

// fetchers returns the cells that take a bucket.
func (c cell) fetchers() (cells []cell) {
	for _, reader := range c.readers() {
		for partition := range reader.partitions {
			if fetcher := (cell{reader, partition, c.stage.Shuffle}); fetcher.fetches(c) {
				cells = append(cells, fetcher)
			}
		}
	}
	return cells
}

// share names what a cell of fetched rows takes.
func (c cell) share() vocab.Message {
	p, _ := c.portion()
	switch {
	case p.ByMap && p.ToMap-p.FromMap == 1:
		return vocab.Say("flow.share.map", vocab.Number(p.FromMap), span(p.From, p.To))
	case p.ByMap:
		return vocab.Say("flow.share.maps", vocab.Number(p.FromMap), vocab.Number(p.ToMap-1), span(p.From, p.To))
	}
	return span(p.From, p.To)
}

func span(from, to int) vocab.Message {
	if to-from == 1 {
		return vocab.Say("flow.label.fetched", vocab.Number(from))
	}
	return vocab.Say("flow.share.reducers", vocab.Number(from), vocab.Number(to-1))
}

// drawnBuckets returns those in the picture that a cell of fetched rows takes.
func (s *scene) drawnBuckets(c cell) (buckets []cell) {
	if files := s.strips[c.stage.filesOf(c.part)]; c.kind == fetchedKind && files != nil {
		for _, slot := range files.slots {
			buckets = append(buckets, slices.DeleteFunc(slices.Clone(slot.cells), func(bucket cell) bool { return !c.fetches(bucket) })...)
		}
	}
	return buckets
}
