package cluster_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// dice makes a random scenario from a seed.
type dice struct{ *rand.Rand }

func oneOf[T any](d dice, items ...T) T { return items[d.IntN(len(items))] }

// randomScenario adds its faults one at a time, each at a step of the run so far, as a learner does.
func randomScenario(seed uint64) engine.Scenario {
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	scenario := engine.Scenario{Language: "scala", Program: d.program(), Cluster: d.cluster()}
	if seed%4 == 0 {
		cramp(&scenario.Cluster, 16<<20<<(seed/4%4))
	}
	for from, left := 0, d.IntN(7); left > 0; left-- {
		result := run(scenario)
		step := from + d.IntN(max(1, (result.Trace.Len()-from)/min(left, 3)))
		if step >= result.Trace.Len() {
			break
		}
		fault := d.fault(result.History, step)
		fault.At, from = result.Trace.MomentOf(step), step
		scenario.Faults = append(scenario.Faults, fault)
	}
	return scenario
}

// cramp leaves the executors little memory, and the driver plenty.
func cramp(spec *cluster.Spec, sourceBytes int64) {
	spec.ExecutorMemoryMB, spec.DriverMemoryMB, spec.MaxResultSizeMB = cluster.MinMemoryMB, cluster.MaxMemoryMB, new(0)
	spec.SetSize("rdd:0", sourceBytes)
}

func (d dice) program() string {
	lines := []string{`sc.setCheckpointDir("saved")`}
	count := 3 + d.IntN(6)
	for i := range count {
		n := fmt.Sprint(1 + d.IntN(6))
		code := oneOf(d, `sc.parallelize(Seq((1, 1)), N)`, `sc.textFile("f", N).map(l => (l, 1))`)
		if i > 0 && d.IntN(6) > 0 {
			code = fmt.Sprint("r", max(0, i-1-d.IntN(2))) + oneOf(d, ".mapValues(f => f)", ".map(x => x)", ".groupByKey(N)", ".reduceByKey((a, b) => a, N)",
				".repartition(N)", ".coalesce(N)", ".union(OTHER)", ".join(OTHER, N)", ".cartesian(OTHER).coalesce(N)")
			code = strings.ReplaceAll(code, "OTHER", fmt.Sprint("r", d.IntN(i)))
		}
		lines = append(lines, fmt.Sprintf("val r%d = %s", i, strings.ReplaceAll(code, "N)", n+")")))
		for _, use := range []string{oneOf(d, "cache()", "cache()", "localCheckpoint()", "checkpoint()"), "count()"} {
			if d.IntN(4) == 0 {
				lines = append(lines, fmt.Sprintf("r%d.%s", i, use))
			}
		}
	}
	return strings.Join(append(lines, fmt.Sprintf("r%d.collect()", count-1)), "\n")
}

func (d dice) cluster() cluster.Spec {
	spec := cluster.Spec{ShuffleService: d.IntN(3) == 0, LocalityWaitMs: oneOf(d, nil, nil, new(0), new(700), new(cluster.MaxLocalityWaitMs))}
	var names []string
	for i := range 1 + d.IntN(4) {
		host := cluster.Host{Name: fmt.Sprint("h", i), Rack: oneOf(d, "", "r1", "r1", "r2")}
		for j := range max(d.IntN(3), 1-i) {
			host.Executors = append(host.Executors, cluster.Executor{ID: fmt.Sprintf("e%d-%d", i, j), Cores: 1 + d.IntN(2)})
		}
		spec.Hosts, names = append(spec.Hosts, host), append(names, host.Name)
	}
	if d.IntN(2) == 0 {
		spec.Speculation = cluster.Speculation{Enabled: true, Quantile: oneOf(d, nil, new(0.3)), Multiplier: oneOf(d, nil, new(0.5), new(1.2))}
		spec.Speculation.DurationThresholdMs = oneOf(d, nil, new(500))
	}
	if d.IntN(2) == 0 {
		spec.Sources = []cluster.Source{{RDD: "rdd:0", Places: [][]string{{oneOf(d, names...)}, oneOf(d, nil, names, names[:1])}}}
	}
	return spec
}

// fault mostly aims at something that exists at the step, and sometimes misses.
func (d dice) fault(h *history.History, step int) cluster.Fault {
	e := oneOf(d, h.Executors...)
	kill := cluster.Fault{Kind: cluster.KillExecutor, Executor: e.ID}
	groups := [][]cluster.Fault{{kill}, {kill, {Kind: cluster.KillHost, Host: e.Host}, oneOf(d, kill, cluster.Fault{Kind: cluster.CancelJob})}, nil, nil, nil, {
		{Kind: cluster.SlowExecutor, Executor: e.ID, Factor: oneOf(d, 0, 1, 3, 100)},
		{Kind: cluster.AddExecutor, Executor: oneOf(d, e.ID, fmt.Sprint("late", step), fmt.Sprint("late", step)), Host: oneOf(d, e.Host, "new"), Cores: d.IntN(3)},
	}}
	for _, t := range h.Tasks {
		if t.Holds(step) {
			groups[2] = append(groups[2], cluster.Fault{Kind: cluster.FailTask, Stage: t.Stage, Partition: t.Partition})
			groups[5] = append(groups[5], cluster.Fault{Kind: cluster.SlowTask, Stage: t.Stage, Partition: t.Partition, Executor: t.Executor})
		}
	}
	for _, b := range h.Blocks {
		if b.Holds(step) {
			groups[3] = append(groups[3], cluster.Fault{Kind: cluster.EvictBlock, RDD: b.Partition.RDD, Partition: b.Partition.Index, Executor: oneOf(d, "", b.Executor)})
		}
	}
	for _, shuffle := range h.Shuffles {
		for partition, output := range shuffle.Outputs {
			if output.At(step) != "" {
				groups[4] = append(groups[4], cluster.Fault{Kind: cluster.LoseMapOutput, Shuffle: shuffle.ID, Partition: partition})
			}
		}
	}
	if group := oneOf(d, groups...); len(group) > 0 {
		return oneOf(d, group...)
	}
	kind := oneOf(d, cluster.FailTask, cluster.EvictBlock, cluster.LoseMapOutput, "unheardOf")
	return cluster.Fault{Kind: kind, Shuffle: d.IntN(4) - 1, RDD: d.IntN(4), Partition: d.IntN(4) - 1}
}

func run(scenario engine.Scenario) *engine.Result {
	return engine.Run(scenario, engine.Options{Record: true})
}

func messagesOf(t *trace.Trace) []vocab.Message {
	messages := make([]vocab.Message, t.Len())
	for i := range messages {
		messages[i] = t.Step(i).Message()
	}
	return messages
}
