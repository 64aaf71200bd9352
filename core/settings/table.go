// Package settings is Spark's configuration, as far as it bears on the schedule. Each setting is one
// row of a table, which feeds the reader of programs, the cluster's editor and the reference page.
package settings

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Setting is one row of the table.
type Setting struct {
	Name string
	// Default is as a program would write it, or empty if it follows from other things.
	Default string
	scope   scope
	field
	Effect vocab.Message
}

// A scope is the masters under which a setting counts.
type scope int

const (
	everywhere scope = iota
	onClusters       // a local master never reads it
	// checkedEverywhere is onClusters, but a local master refuses a bad value too.
	checkedEverywhere
)

// The settings that others depend on, or that are named elsewhere.
const (
	Master         = "spark.master"
	Parallelism    = "spark.default.parallelism"
	LocalityWait   = "spark.locality.wait"
	ShuffleService = "spark.shuffle.service.enabled"
	DriverMemory   = "spark.driver.memory"
	ExecutorMemory = "spark.executor.memory"
	MaxResultSize  = "spark.driver.maxResultSize"

	instances      = "spark.executor.instances"
	executorCores  = "spark.executor.cores"
	coresMax       = "spark.cores.max"
	taskCPUs       = "spark.task.cpus"
	maxFailures    = "spark.task.maxFailures"
	allocationFile = "spark.scheduler.allocation.file"
)

// table lists the master first, since it decides which of the others count. To add a setting, add a row.
var table = append([]Setting{
	{Master, "", everywhere, in(masters, func(o *Outcome) *master { return &o.master }), vocab.Say("settings.help.master")},
	{instances, "4", onClusters, in(counts, func(o *Outcome) *int { return &o.instances }), vocab.Say("settings.help.instances")},
	{executorCores, "1", checkedEverywhere, in(counts, func(o *Outcome) *int { return &o.executorCores }), vocab.Say("settings.help.executorCores")},
	{coresMax, "", onClusters, in(counts, func(o *Outcome) *int { return &o.coresMax }), vocab.Say("settings.help.coresMax")},
	{ExecutorMemory, "4g", checkedEverywhere, in(heaps, func(o *Outcome) *int { return &o.Cluster.ExecutorMemoryMB }), vocab.Say("settings.help.executorMemory")},
	{DriverMemory, "4g", everywhere, in(heaps, func(o *Outcome) *int { return &o.Cluster.DriverMemoryMB }), vocab.Say("settings.help.driverMemory")},
	{MaxResultSize, "1g", everywhere, in(optional(sizes), func(o *Outcome) **int { return &o.Cluster.MaxResultSizeMB }), vocab.Say("settings.help.maxResultSize")},
	{Parallelism, "", everywhere, in(counts, func(o *Outcome) *int { return &o.Context.Parallelism }), vocab.Say("settings.help.parallelism")},

	{taskCPUs, "1", everywhere, in(counts, func(o *Outcome) *int { return &o.Cluster.TaskCPUs }), vocab.Say("settings.help.taskCPUs")},
	{maxFailures, "4", onClusters, in(atLeast(1), func(o *Outcome) *int { return &o.Cluster.MaxTaskFailures }), vocab.Say("settings.help.maxFailures")},
	{"spark.stage.maxConsecutiveAttempts", "4", everywhere, in(atLeast(1), func(o *Outcome) *int { return &o.Cluster.MaxStageAttempts }), vocab.Say("settings.help.maxAttempts")},
	{ShuffleService, "false", checkedEverywhere, in(flags, func(o *Outcome) *bool { return &o.Cluster.ShuffleService }), vocab.Say("settings.help.shuffleService")},

	{LocalityWait, "3s", onClusters, in(optional(times), func(o *Outcome) **int { return &o.Cluster.LocalityWaitMs }), vocab.Say("settings.help.wait")},
	{"spark.locality.wait.process", "", onClusters, in(optional(times), func(o *Outcome) **int { return &o.Cluster.ProcessWaitMs }), vocab.Say("settings.help.processWait")},
	{"spark.locality.wait.node", "", onClusters, in(optional(times), func(o *Outcome) **int { return &o.Cluster.NodeWaitMs }), vocab.Say("settings.help.nodeWait")},
	{"spark.locality.wait.rack", "", onClusters, in(optional(times), func(o *Outcome) **int { return &o.Cluster.RackWaitMs }), vocab.Say("settings.help.rackWait")},
	{"spark.shuffle.reduceLocality.enabled", "true", everywhere, in(optional(flags), func(o *Outcome) **bool { return &o.Cluster.ReduceLocality }), vocab.Say("settings.help.reduceLocality")},

	{"spark.scheduler.mode", "FIFO", everywhere, in(modes, func(o *Outcome) *placement.SchedulingMode { return &o.Cluster.SchedulerMode }), vocab.Say("settings.help.mode")},
	{allocationFile, "", everywhere, in(paths, func(o *Outcome) *string { return &o.allocationFile }), vocab.Say("settings.help.allocationFile")},

	{"spark.speculation", "false", checkedEverywhere, in(flags, func(o *Outcome) *bool { return &o.Cluster.Speculation.Enabled }), vocab.Say("settings.help.speculation")},
	{"spark.speculation.quantile", "0.9", onClusters, in(optional(decimals), func(o *Outcome) **float64 { return &o.Cluster.Speculation.Quantile }), vocab.Say("settings.help.quantile")},
	{"spark.speculation.multiplier", "3", onClusters, in(optional(decimals), func(o *Outcome) **float64 { return &o.Cluster.Speculation.Multiplier }), vocab.Say("settings.help.multiplier")},
	{"spark.speculation.interval", "100ms", onClusters, in(optional(times), func(o *Outcome) **int { return &o.Cluster.Speculation.IntervalMs }), vocab.Say("settings.help.interval")},
	{"spark.speculation.minTaskRuntime", "100ms", onClusters, in(optional(times), func(o *Outcome) **int { return &o.Cluster.Speculation.MinTaskRuntimeMs }), vocab.Say("settings.help.minTaskRuntime")},
	{"spark.speculation.task.duration.threshold", "", onClusters, in(optional(times), func(o *Outcome) **int { return &o.Cluster.Speculation.DurationThresholdMs }), vocab.Say("settings.help.threshold")},
	{"spark.speculation.efficiency.enabled", "true", onClusters, in(optional(flags), func(o *Outcome) **bool { return &o.Cluster.Speculation.Efficiency }), vocab.Say("settings.help.efficiency")},
	{"spark.speculation.efficiency.processRateMultiplier", "0.75", onClusters, in(optional(decimals), func(o *Outcome) **float64 { return &o.Cluster.Speculation.ProcessRateMultiplier }), vocab.Say("settings.help.processRate")},
	{"spark.speculation.efficiency.longRunTaskFactor", "2", onClusters, in(optional(decimals), func(o *Outcome) **float64 { return &o.Cluster.Speculation.LongRunTaskFactor }), vocab.Say("settings.help.longRun")},

	{"spark.checkpoint.dir", "", everywhere, in(paths, func(o *Outcome) *string { return &o.Context.CheckpointDir }), vocab.Say("settings.help.checkpointDir")},
	{"spark.rdd.limit.initialNumPartitions", "1", everywhere, in(counts, func(o *Outcome) *int { return &o.Context.FirstScan }), vocab.Say("settings.help.firstScan")},
	{"spark.rdd.limit.scaleUpFactor", "4", everywhere, in(atLeast(2), func(o *Outcome) *int { return &o.Context.ScanFactor }), vocab.Say("settings.help.scanFactor")},
}, sqlTable...)

// All returns the table.
func All() []Setting { return slices.Clone(table) }

// Find returns the setting of a name, if it is in the table.
func Find(name string) (Setting, bool) {
	if i := slices.IndexFunc(table, func(s Setting) bool { return s.Name == name }); i >= 0 {
		return table[i], true
	}
	return Setting{}, false
}
