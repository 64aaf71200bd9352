package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Speculation is spark.speculation and the settings under it. A nil field has Spark's default.
// Under a local master Spark ignores them all.
type Speculation struct {
	Enabled bool `json:"enabled,omitempty"`
	// Quantile is the share of a set's tasks that must have succeeded, and Multiplier how many
	// times their median duration a task must then have run, for it to get a second copy.
	Quantile   *float64 `json:"quantile,omitempty"`
	Multiplier *float64 `json:"multiplier,omitempty"`
	// These are .interval, .minTaskRuntime and .task.duration.threshold.
	IntervalMs          *int `json:"intervalMs,omitempty"`
	MinTaskRuntimeMs    *int `json:"minTaskRuntimeMs,omitempty"`
	DurationThresholdMs *int `json:"durationThresholdMs,omitempty"`
	// These are .efficiency.enabled, .efficiency.processRateMultiplier and .efficiency.longRunTaskFactor.
	Efficiency            *bool    `json:"efficiency,omitempty"`
	ProcessRateMultiplier *float64 `json:"processRateMultiplier,omitempty"`
	LongRunTaskFactor     *float64 `json:"longRunTaskFactor,omitempty"`
}

// These are the limits of a Speculation.
const (
	MaxMultiplier    = 1000
	maxSpeculationMs = 86_400_000
)

// Settings fills in Spark's defaults.
func (s Speculation) Settings() placement.Speculation {
	settings := placement.DefaultSpeculation()
	settings.Quantile = *cmp.Or(s.Quantile, &settings.Quantile)
	settings.Multiplier = *cmp.Or(s.Multiplier, &settings.Multiplier)
	settings.MinTaskRuntime = milliseconds(s.MinTaskRuntimeMs, settings.MinTaskRuntime)
	settings.DurationThreshold = milliseconds(s.DurationThresholdMs, settings.DurationThreshold)
	settings.Efficiency = *cmp.Or(s.Efficiency, &settings.Efficiency)
	settings.ProcessRateMultiplier = *cmp.Or(s.ProcessRateMultiplier, &settings.ProcessRateMultiplier)
	settings.LongRunTaskFactor = *cmp.Or(s.LongRunTaskFactor, &settings.LongRunTaskFactor)
	return settings
}

func (s Speculation) interval() time.Duration {
	return milliseconds(s.IntervalMs, 100*time.Millisecond)
}

func milliseconds(ms *int, otherwise time.Duration) time.Duration {
	if ms == nil {
		return otherwise
	}
	return time.Duration(*ms) * time.Millisecond
}

// speculation returns nil if it is off. Spark has one size of executor; here the largest stands for it.
func (s Spec) speculation() *placement.Speculation {
	if !s.Speculation.Enabled {
		return nil
	}
	settings := s.Speculation.Settings()
	for _, host := range s.AllHosts() {
		for _, e := range host.Executors {
			settings.SlotsPerExecutor = max(settings.SlotsPerExecutor, e.Cores)
		}
	}
	return &settings
}

func (s Speculation) problems() (problems []vocab.Message) {
	return slices.Concat(
		outOfRange("quantile", s.Quantile, 0, 1),
		outOfRange("multiplier", s.Multiplier, 0, MaxMultiplier),
		outOfRange("interval", s.IntervalMs, 1, maxSpeculationMs),
		outOfRange("minTaskRuntime", s.MinTaskRuntimeMs, 0, maxSpeculationMs),
		outOfRange("task.duration.threshold", s.DurationThresholdMs, 0, maxSpeculationMs),
		outOfRange("efficiency.processRateMultiplier", s.ProcessRateMultiplier, 0.001, 1),
		outOfRange("efficiency.longRunTaskFactor", s.LongRunTaskFactor, 1, MaxMultiplier),
	)
}

func outOfRange[T int | float64](setting string, value *T, least, most T) []vocab.Message {
	if value == nil || *value >= least && *value <= most {
		return nil
	}
	name := vocab.Code("spark.speculation." + setting)
	return []vocab.Message{vocab.Say("cluster.badSpeculation", name, decimal(float64(*value)), decimal(float64(least)), decimal(float64(most)))}
}

func decimal(number float64) vocab.Text { return vocab.Text(strconv.FormatFloat(number, 'f', -1, 64)) }
