package machines

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// isChosen reports whether the reader has selected or picked any of some values.
func (s *scene) isChosen(values ...vocab.Value) bool {
	return slices.ContainsFunc(values, func(v vocab.Value) bool { return v != nil && (v == s.Selected || slices.Contains(s.Picked, v)) })
}

// isRelated reports whether a task works on what is chosen, in this picture or in another.
func (s *scene) isRelated(t *history.Task) bool {
	stage := s.history.Stage(t.Stage)
	if stage == nil || s.Quiet {
		return s.isChosen(vocab.Stage(t.Stage))
	}
	works := func(partition vocab.Partition) bool { return s.isChosen(partition, vocab.RDD(partition.RDD)) }
	return s.isChosen(vocab.Stage(t.Stage), vocab.Shuffle(stage.Shuffle)) || works(vocab.Partition{RDD: stage.RDD, Index: t.Partition}) ||
		slices.ContainsFunc(t.Computed, works) || slices.ContainsFunc(t.CacheHits, works)
}

// isThingRelated reports whether a thing is part of what is chosen, or was written by a task that worked on that.
func (s *scene) isThingRelated(t *thing) bool {
	if rdd, isOfRDD := t.about.(vocab.RDD); isOfRDD {
		return s.isChosen(rdd) || slices.ContainsFunc(t.partitions, func(index int) bool { return s.isChosen(vocab.Partition{RDD: int(rdd), Index: index}) })
	}
	return s.isChosen(t.about) || t.maker != nil && (s.isChosen(vocab.Task(t.maker.ID)) || s.isRelated(t.maker))
}
