package cluster

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// These are the limits of a Spec's pools.
const (
	MaxPools = 32
	MaxShare = 1_000_000 // a weight or a minShare
)

func (s Spec) poolProblems() (problems []vocab.Message) {
	if len(s.Pools) > MaxPools {
		return []vocab.Message{vocab.Say("pool.tooMany", vocab.Number(len(s.Pools)), vocab.Number(MaxPools))}
	}
	modes := []placement.SchedulingMode{s.SchedulerMode}
	for i, pool := range s.Pools {
		modes = append(modes, pool.Mode)
		switch {
		case pool.Name == "":
			problems = append(problems, vocab.Say("pool.noName"))
		case slices.ContainsFunc(s.Pools[:i], func(earlier placement.Pool) bool { return earlier.Name == pool.Name }):
			problems = append(problems, vocab.Say("pool.twice", vocab.Text(pool.Name)))
		case min(pool.Weight, pool.MinShare) < 0 || max(pool.Weight, pool.MinShare) > MaxShare:
			problems = append(problems, vocab.Say("pool.badShare", vocab.Text(pool.Name), vocab.Number(MaxShare)))
		}
	}
	for _, mode := range modes {
		if mode != "" && mode != placement.FIFO && mode != placement.Fair {
			problems = append(problems, vocab.Say("pool.badMode", vocab.Text(mode)))
		}
	}
	return problems
}
