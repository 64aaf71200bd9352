package cluster_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/engine"
)

// competing returns two jobs that want the same cores, under each of the rules in decidingRules.
func competing() []engine.Scenario {
	const text = `def start(pool: String) = { sc.setLocalProperty("spark.scheduler.pool", pool); sc.parallelize(1 to 12, 12).countAsync() }
		List(start("a"), start("b")).foreach(_.get())`
	fair := func(pools ...placement.Pool) cluster.Spec {
		return cluster.Spec{SchedulerMode: placement.Fair, Pools: pools}
	}
	onePool := strings.Replace(text, `"b"`, `"a"`, 1)
	return []engine.Scenario{
		{Program: text},
		{Program: text, Cluster: fair(placement.Pool{Name: "b", MinShare: 2})},
		{Program: text, Cluster: fair()},
		{Program: text, Cluster: fair(placement.Pool{Name: "b", Weight: 2})},
		{Program: onePool, Cluster: fair()},
		{Program: onePool, Cluster: fair(placement.Pool{Name: "a", Mode: placement.Fair})},
	}
}

var decidingRules = []string{"fifo", "needy", "weight", "name", "within", "within.fair"}

func TestAStepSaysWhichRuleGaveAJobItsTurn(t *testing.T) {
	for i, scenario := range competing() {
		var rules []string
		for _, message := range messagesOf(run(scenario).Trace) {
			if rule, found := strings.CutPrefix(message.Key, "getSortedTaskSetQueue."); found {
				rules = append(rules, rule)
			}
		}
		if !slices.Contains(rules, decidingRules[i]) {
			t.Errorf("%+v: the rules were %v, want %s among them", scenario.Cluster, rules, decidingRules[i])
		}
	}
}
