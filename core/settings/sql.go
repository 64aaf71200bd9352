package settings

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// SQL is the settings that the planner reads. Unlike the others, a program may change them as it goes. Sizes are in bytes.
type SQL struct {
	ShufflePartitions  int
	BroadcastThreshold int64
	PreferSortMerge    bool
	ReuseExchanges     bool

	MaxPartitionBytes, OpenCost int64
	// MinFilePartitions is 0 for the default parallelism.
	MinFilePartitions int

	Adaptive bool
	// AdaptiveThreshold is nil if it is BroadcastThreshold, and InitialPartitions 0 if it is ShufflePartitions.
	AdaptiveThreshold              *int64
	InitialPartitions              int
	Coalesce, ParallelismFirst     bool
	AdvisorySize, MinPartitionSize int64
	LocalReads                     bool
	SkewJoin, ForceSkewJoin        bool
	SkewFactor                     float64
	SkewThreshold                  int64

	// texts holds the settings as they were written, with any that the planner does not read.
	texts map[string]string
}

// The settings that the page has switches for.
const (
	Adaptive           = "spark.sql.adaptive.enabled"
	ShufflePartitions  = "spark.sql.shuffle.partitions"
	BroadcastThreshold = "spark.sql.autoBroadcastJoinThreshold"
)

var sqlTable = []Setting{
	{ShufflePartitions, "200", everywhere, in(counts, func(o *Outcome) *int { return &o.sql.ShufflePartitions }), vocab.Say("settings.help.shufflePartitions")},
	{BroadcastThreshold, "10485760b", everywhere, in(byteCounts, func(o *Outcome) *int64 { return &o.sql.BroadcastThreshold }), vocab.Say("settings.help.broadcastThreshold")},
	{"spark.sql.join.preferSortMergeJoin", "true", everywhere, in(flags, func(o *Outcome) *bool { return &o.sql.PreferSortMerge }), vocab.Say("settings.help.preferSortMerge")},
	{"spark.sql.exchange.reuse", "true", everywhere, in(flags, func(o *Outcome) *bool { return &o.sql.ReuseExchanges }), vocab.Say("settings.help.reuse")},
	{"spark.sql.files.maxPartitionBytes", "134217728b", everywhere, in(byteCounts, func(o *Outcome) *int64 { return &o.sql.MaxPartitionBytes }), vocab.Say("settings.help.maxPartitionBytes")},
	{"spark.sql.files.openCostInBytes", "4194304b", everywhere, in(byteCounts, func(o *Outcome) *int64 { return &o.sql.OpenCost }), vocab.Say("settings.help.openCost")},
	{"spark.sql.files.minPartitionNum", "", everywhere, in(counts, func(o *Outcome) *int { return &o.sql.MinFilePartitions }), vocab.Say("settings.help.minFilePartitions")},
	{Adaptive, "true", everywhere, in(flags, func(o *Outcome) *bool { return &o.sql.Adaptive }), vocab.Say("settings.help.adaptive")},
	{"spark.sql.adaptive.autoBroadcastJoinThreshold", "", everywhere, in(optional(byteCounts), func(o *Outcome) **int64 { return &o.sql.AdaptiveThreshold }), vocab.Say("settings.help.adaptiveThreshold")},
	{"spark.sql.adaptive.coalescePartitions.enabled", "true", everywhere, in(flags, func(o *Outcome) *bool { return &o.sql.Coalesce }), vocab.Say("settings.help.coalesce")},
	{"spark.sql.adaptive.coalescePartitions.initialPartitionNum", "", everywhere, in(counts, func(o *Outcome) *int { return &o.sql.InitialPartitions }), vocab.Say("settings.help.initialPartitions")},
	{"spark.sql.adaptive.coalescePartitions.parallelismFirst", "true", everywhere, in(flags, func(o *Outcome) *bool { return &o.sql.ParallelismFirst }), vocab.Say("settings.help.parallelismFirst")},
	{"spark.sql.adaptive.coalescePartitions.minPartitionSize", "1048576b", everywhere, in(byteCounts, func(o *Outcome) *int64 { return &o.sql.MinPartitionSize }), vocab.Say("settings.help.minPartitionSize")},
	{"spark.sql.adaptive.advisoryPartitionSizeInBytes", "67108864b", everywhere, in(byteCounts, func(o *Outcome) *int64 { return &o.sql.AdvisorySize }), vocab.Say("settings.help.advisorySize")},
	{"spark.sql.adaptive.localShuffleReader.enabled", "true", everywhere, in(flags, func(o *Outcome) *bool { return &o.sql.LocalReads }), vocab.Say("settings.help.localReads")},
	{"spark.sql.adaptive.skewJoin.enabled", "true", everywhere, in(flags, func(o *Outcome) *bool { return &o.sql.SkewJoin }), vocab.Say("settings.help.skewJoin")},
	{"spark.sql.adaptive.skewJoin.skewedPartitionFactor", "5.0", everywhere, in(decimals, func(o *Outcome) *float64 { return &o.sql.SkewFactor }), vocab.Say("settings.help.skewFactor")},
	{"spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "268435456b", everywhere, in(byteCounts, func(o *Outcome) *int64 { return &o.sql.SkewThreshold }), vocab.Say("settings.help.skewThreshold")},
	{"spark.sql.adaptive.forceOptimizeSkewedJoin", "false", everywhere, in(flags, func(o *Outcome) *bool { return &o.sql.ForceSkewJoin }), vocab.Say("settings.help.forceSkewJoin")},
}

var byteCounts = kind[int64]{vocab.Say("settings.type.size"), func(text string) (int64, bool) {
	if n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64); err == nil {
		return n, true
	}
	mb, ok := parseAmount(text, mebibytesIn)
	return int64(math.Round(mb * 0x1p20)), ok
}, func(bytes int64) string { return strconv.FormatInt(bytes, 10) + "b" }}

// fixedSQL has the settings that would change a query's rows or its plan, each with the only values that are modelled.
var fixedSQL = map[string]string{
	"spark.sql.ansi.enabled": "true", "spark.sql.caseSensitive": "false", "spark.sql.session.timeZone": "utc gmt etc/utc z +00:00",
	"spark.sql.legacy.timeParserPolicy": "corrected", "spark.sql.cbo.enabled": "false", "spark.sql.crossJoin.enabled": "true",
	"spark.sql.sources.partitionOverwriteMode": "static", "spark.sql.mapKeyDedupPolicy": "exception", "spark.sql.files.maxRecordsPerFile": "0",
	"spark.sql.optimizer.excludedRules": "", "spark.sql.files.maxPartitionNum": "", "spark.sql.leafNodeDefaultParallelism": "",
	"spark.sql.adaptive.coalescePartitions.minPartitionNum": "", "spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold": "0",
	"spark.sql.sources.default": "parquet",
}

// remarkOnFixedSQL has no key unless the value is one that is not modelled.
func remarkOnFixedSQL(name, text string) vocab.Message {
	if modelled, fixed := fixedSQL[name]; fixed && !slices.Contains(strings.Fields(modelled), strings.ToLower(strings.TrimSpace(text))) {
		return vocab.Say("settings.fixedSQL", vocab.Code(name), vocab.Code(text))
	}
	return vocab.Message{}
}

func isSQL(name string) bool { return strings.HasPrefix(name, "spark.sql.") }

// SQL is the settings that a session starts with.
func (o Outcome) SQL() (q SQL) {
	for _, s := range sqlTable {
		q, _ = q.with(s.Name, s.Default)
	}
	for _, choice := range o.Choices {
		if isSQL(choice.Name) && choice.Text != "" {
			q, _ = q.with(choice.Name, choice.Text)
		}
	}
	return q
}

func (q SQL) with(name, text string) (_ SQL, valid bool) {
	texts := map[string]string{}
	maps.Copy(texts, q.texts)
	q.texts, texts[name] = texts, text
	o := Outcome{sql: q}
	s, known := Find(name)
	if valid = !known || s.set(&o, text); !valid {
		s.unset(&o)
	}
	return o.sql, valid
}

// SetSQL changes a setting in mid-program, unless the learner has chosen its value. The remark has no key if there is nothing to say.
func (o Outcome) SetSQL(q SQL, name, text string) (_ SQL, remark vocab.Message, valid bool) {
	s, _ := Find(name)
	if i := slices.IndexFunc(o.Choices, func(c Choice) bool { return c.Name == name && c.Edited }); i >= 0 {
		if !s.same(text, o.Choices[i].Text) {
			remark = overruled(s, Given{Text: text})
		}
		return q, remark, true
	}
	changed, valid := q.with(name, text)
	if !valid {
		return q, s.refusal(text), false
	}
	return changed, remarkOnFixedSQL(name, text), true
}

// UnsetSQL gives a setting its default again, unless the learner has chosen its value.
func (o Outcome) UnsetSQL(q SQL, name string) SQL {
	if !slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Name == name && c.Edited }) {
		s, _ := Find(name)
		q, _ = q.with(name, s.Default)
	}
	return q
}

// Text is a setting as Spark gives it back, if it has a value.
func (q SQL) Text(name string) (string, bool) {
	text := q.texts[name]
	return text, text != ""
}
