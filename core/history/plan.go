package history

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Query is one action on a DataFrame, with the plans that Spark made for it.
type Query struct {
	ID int
	// Action is the method that was called, at Site.
	Action string
	Site   vocab.Span
	// Label is, in an event log, its description as Spark wrote it.
	Label string
	// Period runs from its first plan to its result.
	trace.Period
	// Plans are in the order in which they were made, and the last is the one that ran. There is at least one.
	Plans []*Plan
	Jobs  []int
	// Adaptive is set if Spark plans it again as its stages end.
	Adaptive bool
	Settings PlannerSettings
	// Unlisted is set if it is only planned, as by explain, or if Spark's UI shows its jobs under no query.
	Unlisted bool
	// Internal is set if Spark runs it for itself, as to read the first line of a CSV file.
	Internal bool
}

// PlannerSettings are those of a simulated query that the page has switches for.
type PlannerSettings struct {
	Adaptive           bool
	ShufflePartitions  int
	BroadcastThreshold int64
}

// A Phase is how far planning had come.
type Phase string

const (
	AsWritten Phase = "written"
	Optimized Phase = "optimized" // after one rule of the optimiser
	Physical  Phase = "physical"
	Adapted   Phase = "adapted" // after a change by adaptive execution
)

// A Plan is one version of a query's plan. Versions may share operators.
type Plan struct {
	Phase Phase
	// Step is the first that shows it.
	Step int
	// Rule is Spark's name for what made it, if any, and Why says in a sentence what that did.
	Rule string
	Why  vocab.Message
	Root *Operator
}

// An Operator is one node of a plan. Its rows flow from its Inputs.
type Operator struct {
	// Name is Spark's, such as HashAggregate, and Detail is its arguments in short.
	Name, Detail string
	Site         vocab.Span
	Traits
	// Inputs are empty for a ReusedExchange. That of an InMemoryTableScan is the plan that fills the cache.
	Inputs []*Operator
	// Subqueries are the plans of the single values that it needs before it can run.
	Subqueries []*Operator
	// Reasons say why it is there, why it is of this kind, or why it needs no exchange.
	Reasons []vocab.Message
	// Estimate is the bytes that the planner expected of it: Unmeasured, or Boundless where Spark knows nothing.
	Estimate int64
	// Work is nil unless it ran.
	Work *Work
}

const (
	Unmeasured = -1
	Boundless  = 1<<63 - 1
)

// Traits are what tells operators of one name apart, as far as it bears on the schedule. Each has only some of them.
type Traits struct {
	// Format and Path are a Scan's.
	Format string `json:"format,omitempty"`
	Path   string `json:"path,omitempty"`
	// Mode is "partial" or "final" for an aggregate, and for an AQEShuffleRead such as "coalesced" or "local".
	Mode string `json:"mode,omitempty"`
	// Partitioning is an Exchange's: "hash", "range", "round robin" or "single".
	Partitioning string `json:"partitioning,omitempty"`
	Partitions   int    `json:"partitions,omitempty"`
	// Type is a join's, such as LeftOuter, and Build the side that it holds in memory: "left" or "right".
	Type  string `json:"type,omitempty"`
	Build string `json:"build,omitempty"`
	// Global says whether a Sort is across partitions.
	Global *bool `json:"global,omitempty"`
	Limit  *int  `json:"limit,omitempty"`
}

// Work is what an operator did. All versions of it share one.
type Work struct {
	// RDD holds its output, or is -1 if the driver does. That of an exchange is the last before the shuffle or the broadcast.
	RDD int
	// Shuffle is the one that an exchange writes, and that a ReusedExchange or an AQEShuffleRead reads, or else -1.
	Shuffle int
	// Rows counts those that it gave, and Bytes is the size of an exchange before compression. Either may be Unmeasured.
	Rows, Bytes int64
	// Took adds up its own timers over all tasks, and Spilled is in bytes as they were in memory. Only an event log has them.
	Took    time.Duration
	Spilled int64
	// Assumed is set if Bytes rests on a size that was assumed or chosen.
	Assumed bool
	// Step is the first at which these numbers are known.
	Step int
}

// PlanAt returns the version that a step shows, or nil before the first.
func (q *Query) PlanAt(step int) *Plan {
	for _, plan := range slices.Backward(q.Plans) {
		if plan.Step <= step {
			return plan
		}
	}
	return nil
}

// Final returns the plan that ran.
func (q *Query) Final() *Plan { return q.Plans[len(q.Plans)-1] }

// StagesOf returns the stages that an operator is part of in the jobs of a query, whether they ran or were skipped.
func (h *History) StagesOf(q *Query, op *Operator) (stages []*Stage) {
	for _, job := range q.Jobs {
		for _, id := range h.Job(job).Stages {
			if stage := h.Stage(id); op.Work != nil && slices.Contains(stage.RDDs, op.Work.RDD) && !slices.Contains(stages, stage) {
				stages = append(stages, stage)
			}
		}
	}
	return stages
}
