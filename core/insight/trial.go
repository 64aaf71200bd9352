package insight

import (
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	sparksettings "github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostTrials bounds the runs that one run's advice costs. Further suggestions that could be tried are dropped.
const mostTrials = 20

// Advise returns the suggestions that help. Each that can be applied is tried, and left out if the run
// then fails or is slower. A trade-off must be faster.
func (r *Reading) Advise(options engine.Options) (kept []Advice) {
	trials := 0
	for _, a := range r.Suggest() {
		helps := !a.tradeOff
		if a.Mechanical() {
			trials++
			helps = trials <= mostTrials && a.helps(r.Run, options)
		}
		if !helps {
			a.splices, a.settings = nil, nil
		}
		if helps || a.stands {
			kept = append(kept, a)
		}
	}
	return kept
}

func (a Advice) helps(run *engine.Result, options engine.Options) bool {
	before, after := a.Try(run, options)
	saved := before.History.Clock.Last() - after.History.Clock.Last()
	return !after.Program.Failed() && !after.Stopped() && (saved > 0 || saved == 0 && !a.tradeOff && !a.stands)
}

// Try returns two runs that differ only by the advice's change.
// Neither has faults: those name stages and RDDs by ids, which the change may give to others.
func (a Advice) Try(run *engine.Result, options engine.Options) (before, after *engine.Result) {
	before, scenario := run, run.Scenario
	if len(scenario.Faults) > 0 {
		scenario.Faults = nil
		before = engine.Run(scenario, options)
	}
	scenario.Program = a.Apply(scenario.Program)
	for _, name := range slices.Sorted(maps.Keys(a.settings)) {
		sparksettings.Edit(&scenario.Cluster, name, a.settings[name])
	}
	after = engine.Run(scenario, options)
	if sources := followSources(scenario.Cluster.Sources, before.History, after.History); sources != nil {
		scenario.Cluster.Sources = sources
		after = engine.Run(scenario, options)
	}
	return before, after
}

// followSources keeps the data's places and size when a source that is known only by its id gets another.
// It returns nil if none does.
func followSources(placed []cluster.Source, before, after *history.History) (followed []cluster.Source) {
	for i, source := range placed {
		nth := slices.IndexFunc(before.Sources, func(s *history.Source) bool {
			return source.RDD == s.Name || source.RDD == vocab.SubjectOf(vocab.RDD(s.RDD))
		})
		if nth < 0 || nth >= len(after.Sources) || source.RDD == after.Sources[nth].Name {
			continue
		}
		if followed == nil {
			followed = slices.Clone(placed)
		}
		followed[i].RDD = after.Sources[nth].Name
	}
	return followed
}
