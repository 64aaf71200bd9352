package cluster

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// LiveCores counts the cores of the executors that are alive, which is what the default parallelism follows.
func (c *Cluster) LiveCores() (cores int) {
	for _, e := range c.executors {
		if e.alive() {
			cores += e.Cores
		}
	}
	return cores
}

// addExecutor lets an executor join in mid-run, on a host of the cluster or on a new one that has no rack.
func (c *Cluster) addExecutor(call *trace.Frame, fault Fault) (problem vocab.Message, ok bool) {
	joining := Executor{ID: fault.Executor, Cores: cmp.Or(fault.Cores, 1)}
	all := Host{Name: fault.Host, Executors: []Executor{joining}}
	for _, e := range c.executors { // the dead too, since Spark never uses an id twice
		all.Executors = append(all.Executors, Executor{ID: e.ID, Cores: e.Cores})
	}
	if problems := slices.Concat(hostProblems([]Host{all}), executorProblems([]Host{all})); len(problems) > 0 {
		return problems[0], false
	}
	if c.files.deadHosts[fault.Host] {
		return vocab.Say("cluster.missing.host", vocab.Text(fault.Host)), false
	}
	host := Host{Name: fault.Host, Rack: c.racks[fault.Host]}
	c.racks[host.Name] = host.Rack
	c.register(host, joining, c.step())
	call.Event("join", vocab.Executor(joining.ID), vocab.Text(fault.Host), vocab.Number(joining.Cores), vocab.Number(c.LiveCores()))
	c.taskScheduler.ExecutorAdded(joining.ID, fault.Host, joining.Cores)
	return vocab.Message{}, true
}

// UnusedExecutorID returns the first name of the form exec-N that no executor of a run has.
func UnusedExecutorID(executors []*history.Executor) string {
	taken := map[string]bool{}
	for _, e := range executors {
		taken[e.ID] = true
	}
	return unusedExecutorID(taken)
}
