package engine

import (
	"reflect"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// askFor notes the cluster that a context of the program wants.
func (r *run) askFor(spec cluster.Spec) {
	if r.wanted = &spec; reflect.DeepEqual(spec, r.scenario.Cluster) {
		r.wanted = nil
	}
}

func (r *run) tellStarted(call *trace.Frame, spec cluster.Spec) {
	executors, cores := vocab.Number(len(r.history.Executors)), vocab.Number(spec.Cores())
	switch cpus := vocab.Number(spec.CPUsPerTask()); {
	case spec.Local:
		call.Step("start.local", cores, cores/cpus)
	case cpus > 1:
		call.Step("start.cpus", executors, cores, cpus)
	default:
		call.Step("start", executors, cores)
	}
}

// MaySetCluster reports whether the program's text might change the cluster.
// Such a scenario is pinned to its own cluster when it is read from a format in which no program could.
func (s Scenario) MaySetCluster() bool { return settings.MayBeIn(s.Program) }
