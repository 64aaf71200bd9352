package engine

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// A StepSummary is a query, or a job outside any query, in the form of the recordings of real Spark.
type StepSummary struct {
	Action string `json:"action"`
	Line   int    `json:"line"`
	// Plan is the one that ran, and Initial the one before adaptive execution, if that differs.
	Plan       *OperatorSummary   `json:"plan"`
	Subqueries []*OperatorSummary `json:"subqueries,omitempty"`
	Initial    *OperatorSummary   `json:"initial,omitempty"`
	Jobs       []StepJob          `json:"jobs"`
}

// An OperatorSummary is one that moves rows, or asks for them to be moved, or gives the first.
type OperatorSummary struct {
	Op string `json:"op"`
	history.Traits
	Children []*OperatorSummary `json:"children,omitempty"`

	work *history.Work
}

// A StepJob numbers its stages from 0.
type StepJob struct {
	Kind   string      `json:"kind"`
	Stages []StepStage `json:"stages"`
}

// A StepStage has the tasks that ran for its job.
type StepStage struct {
	ID         int   `json:"id"`
	Parents    []int `json:"parents"`
	Partitions int   `json:"partitions"`
	Tasks      int   `json:"tasks"`
	Skipped    bool  `json:"skipped"`
}

var jobKinds = map[rdd.Purpose]string{
	rdd.ForMapStage: "map stage", rdd.ForBroadcast: "broadcast", rdd.ForSubquery: "subquery", rdd.ForCache: "cache",
	rdd.ForSampling: "range sampling", rdd.ForSchema: "schema inference", rdd.ForListing: "file listing",
}

// plainOperators are left out of a summary. Each has one input, whose rows stay where they are.
var plainOperators = strings.Fields(`Project Filter Generate Sample SerializeFromObject DeserializeToObject MapElements MapPartitions
	AppendColumns AppendColumnsWithObject`)

// summarizeSteps lists the steps in the order in which they began.
func summarizeSteps(h *history.History) []StepSummary {
	type timed struct {
		from int
		StepSummary
	}
	var all []timed
	inQuery := map[int]bool{}
	for _, q := range h.Queries {
		if !q.Unlisted && len(q.Plans) > 0 {
			all = append(all, timed{q.From, summarizeQuery(h, q)})
			for _, job := range q.Jobs {
				inQuery[job] = true
			}
		}
	}
	for _, job := range h.Jobs {
		if !inQuery[job.ID] && len(job.Stages) > 0 {
			all = append(all, timed{job.From, StepSummary{Action: job.Call.Operator, Line: job.Call.Site.Line, Jobs: []StepJob{summarizeStepJob(h, job)}}})
		}
	}
	slices.SortStableFunc(all, func(a, b timed) int { return a.from - b.from })
	steps := make([]StepSummary, len(all))
	for i, step := range all {
		steps[i] = step.StepSummary
	}
	return steps
}

func summarizeQuery(h *history.History, q *history.Query) StepSummary {
	step := StepSummary{Action: q.Action, Line: q.Site.Line, Jobs: []StepJob{}}
	step.Plan = summarizeOperator(q.Final().Root, &step.Subqueries)
	for _, plan := range q.Plans {
		if plan.Phase == history.Physical {
			step.Initial = summarizeOperator(plan.Root, new([]*OperatorSummary))
		}
	}
	if reflect.DeepEqual(step.Initial, step.Plan) {
		step.Initial = nil
	}
	for _, id := range q.Jobs {
		if job := h.Job(id); len(job.Stages) > 0 {
			step.Jobs = append(step.Jobs, summarizeStepJob(h, job))
		}
	}
	return step
}

// summarizeOperator adds to the subqueries those that it finds. One that is used twice has the same work, and is listed once.
func summarizeOperator(op *history.Operator, subqueries *[]*OperatorSummary) *OperatorSummary {
	summary := &OperatorSummary{Op: op.Name, Traits: op.Traits, work: op.Work}
	if strings.HasSuffix(op.Name, "(skew=true)") { // a recording has only the name of such a join
		summary.Traits = history.Traits{}
	}
	for _, input := range op.Inputs {
		summary.Children = append(summary.Children, summarizeOperator(input, subqueries))
	}
	for _, plan := range op.Subqueries {
		own := summarizeOperator(plan, subqueries)
		if !slices.ContainsFunc(*subqueries, func(other *OperatorSummary) bool { return other.work == own.work && reflect.DeepEqual(other, own) }) {
			*subqueries = append(*subqueries, own)
		}
	}
	if slices.Contains(plainOperators, op.Name) {
		return summary.Children[0]
	}
	return summary
}

func summarizeStepJob(h *history.History, job *history.Job) StepJob {
	summary := StepJob{Kind: cmp.Or(jobKinds[rdd.Purpose(job.Purpose)], "result")}
	if job.Purpose == string(rdd.ForCheckpoint) && h.RDD(job.RDD).Persisted.At(job.From) {
		summary.Kind = jobKinds[rdd.ForCache]
	}
	for i, id := range job.Stages {
		stage := h.Stage(id)
		entry := StepStage{ID: i, Parents: []int{}, Partitions: h.RDD(stage.RDD).Partitions, Skipped: true}
		for _, parent := range stage.Parents {
			entry.Parents = append(entry.Parents, slices.Index(job.Stages, parent))
		}
		for _, attempt := range stage.Attempts {
			if job.Holds(attempt.From) {
				entry.Tasks, entry.Skipped = entry.Tasks+len(attempt.Partitions), false
			}
		}
		summary.Stages = append(summary.Stages, entry)
	}
	return summary
}
