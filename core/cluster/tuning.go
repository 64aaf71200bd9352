package cluster

import (
	"cmp"
	"time"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
)

// Tuning is the part of a Spec that only Spark's settings decide. A zero field has Spark's default.
type Tuning struct {
	// Local is set if the one executor is the driver's own process.
	Local bool
	// These are spark.task.cpus, spark.task.maxFailures and spark.stage.maxConsecutiveAttempts.
	TaskCPUs, MaxTaskFailures, MaxStageAttempts int
	// These are spark.locality.wait.process, .node and .rack.
	ProcessWaitMs, NodeWaitMs, RackWaitMs *int
	// ReduceLocality is spark.shuffle.reduceLocality.enabled.
	ReduceLocality *bool
}

// CPUsPerTask returns spark.task.cpus.
func (t Tuning) CPUsPerTask() int { return cmp.Or(t.TaskCPUs, 1) }

// PlacesReducers reports whether a reducer prefers the hosts that hold much of its input.
func (t Tuning) PlacesReducers() bool { return t.ReduceLocality == nil || *t.ReduceLocality }

// MostCores is the cores of the largest executor.
func (s Spec) MostCores() (cores int) {
	for _, host := range s.AllHosts() {
		for _, executor := range host.Executors {
			cores = max(cores, executor.Cores)
		}
	}
	return cores
}

// tune gives the task scheduler its settings.
func (s Spec) tune(config placement.Config) placement.Config {
	wait := func(ms *int) time.Duration { return Spec{LocalityWaitMs: cmp.Or(ms, s.LocalityWaitMs)}.LocalityWait() }
	config.ProcessWait, config.NodeWait, config.RackWait = wait(s.ProcessWaitMs), wait(s.NodeWaitMs), wait(s.RackWaitMs)
	config.MaxFailures, config.CPUsPerTask = cmp.Or(s.MaxTaskFailures, placement.DefaultMaxFailures), s.CPUsPerTask()
	return config
}
