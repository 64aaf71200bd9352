package settings

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Family is settings that would change the schedule on Spark, and do not here. They share the start of their names.
type Family struct {
	Prefixes string // with spaces between them
	Subject  vocab.Message
}

// Unmodelled lists the families. A setting that is in neither them nor the table has no bearing on the schedule.
func Unmodelled() []Family {
	return []Family{
		{propertiesFile, vocab.Say("settings.family.file")},
		{"spark.dynamicAllocation.enabled", vocab.Say("settings.family.dynamic")},
		{"spark.shuffle.push.enabled", vocab.Say("settings.family.push")},
		{"spark.task.resource. spark.executor.resource. spark.scheduler.resource.", vocab.Say("settings.family.resources")},
		{"spark.barrier. spark.scheduler.barrier.", vocab.Say("settings.family.barrier")},
		{"spark.excludeOnFailure. spark.blacklist. spark.scheduler.excludeOnFailure. spark.scheduler.blacklist.", vocab.Say("settings.family.exclusion")},
		{"spark.decommission. spark.storage.decommission. spark.executor.decommission.", vocab.Say("settings.family.decommission")},
		{"spark.memory. spark.storage.replication. spark.shuffle.service.fetch.rdd. spark.rdd.compress", vocab.Say("settings.family.memory")},
		{"spark.files.maxPartitionBytes spark.files.openCostInBytes spark.hadoopRDD. spark.hadoop.mapreduce.input. spark.hadoop.mapred.min.split. " +
			"spark.hadoop.mapred.max.split. spark.hadoop.fs.local.block.size spark.hadoop.dfs.block", vocab.Say("settings.family.splits")},
		{"spark.scheduler.revive. spark.scheduler.minRegistered spark.scheduler.maxRegistered spark.locality. spark.stage. spark.speculation. " +
			"spark.task.reaper. spark.files.fetchFailure. spark.shuffle.useOldFetchProtocol spark.shuffle.minNumPartitionsToHighlyCompress " +
			"spark.shuffle.accurateBlock spark.executor.maxNumFailures spark.deploy. spark.checkpoint.checkpointAllMarkedAncestors", vocab.Say("settings.family.scheduler")},
	}
}

func (r *resolver) remarkOnUnmodelled() {
	families := Unmodelled()
	for _, name := range slices.Sorted(maps.Keys(r.given)) {
		given := r.given[name]
		if remark := remarkOnFixedSQL(name, given.Text); remark.Key != "" {
			r.remark(given.At, remark)
		}
		switchedOff := strings.HasSuffix(name, ".enabled") && strings.EqualFold(strings.TrimSpace(given.Text), "false")
		if _, modelled := Find(name); modelled || switchedOff {
			continue
		}
		i := slices.IndexFunc(families, func(f Family) bool {
			return slices.ContainsFunc(strings.Fields(f.Prefixes), func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		})
		if i >= 0 {
			r.remark(given.At, vocab.Say("settings.notModelled", vocab.Code(name), families[i].Subject))
		}
	}
}
