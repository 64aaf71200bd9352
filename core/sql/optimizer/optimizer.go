// Package optimizer rewrites an analysed plan into one that gives the same rows with less work. It has those of Spark's rules
// that decide where rows are shuffled, how large a join's sides seem, or whether a job runs at all.
//
// A rule is a function from one operator to what should stand in its place, or to itself. It keeps the operator's columns and their order.
package optimizer

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type plan = logical.Plan

// An Optimizer serves one query.
type Optimizer struct {
	// NewID numbers a new column.
	NewID func() int
	// OnDriver runs some work on rows at once. It reports false if the outcome is not known.
	OnDriver func(work func(p data.Part)) bool
	// BroadcastThreshold is the largest side that a join may broadcast.
	BroadcastThreshold int64
	// Fired, if set, is told of each rule that has changed the plan.
	Fired func(rule string, why vocab.Message, changed *logical.Plan)

	adapting    bool
	constraints map[*plan][]*expr.Expr
}

// A rule has Spark's name, and says in a sentence what it does. It is applied to each operator, from the root down, unless it is whole.
type rule struct {
	name  string
	apply func(o *Optimizer, p *plan) *plan
	why   vocab.Message
}

// whole marks the rules that are given only the root, and walk the plan themselves.
var whole = strings.Fields("FinishAnalysis RewriteSubquery ColumnPruning MergeScalarSubqueries PropagateEmptyRelation InferFiltersFromConstraints")

var (
	columnPruning     = rule{"ColumnPruning", pruneColumns, vocab.Say("plan.rule.ColumnPruning")}
	collapseProjects  = rule{"CollapseProject", collapseProject, vocab.Say("plan.rule.CollapseProject")}
	predicatePushDown = rule{"PushDownPredicates", pushDownPredicates, vocab.Say("plan.rule.PushDownPredicates")}
	limitPushDown     = rule{"LimitPushDown", pushDownLimit, vocab.Say("plan.rule.LimitPushDown")}
	limitElimination  = rule{"EliminateLimits", eliminateLimits, vocab.Say("plan.rule.EliminateLimits")}
	localRelations    = rule{"ConvertToLocalRelation", convertToLocalRelation, vocab.Say("plan.rule.ConvertToLocalRelation")}
	emptyRelations    = rule{"PropagateEmptyRelation", propagateEmptyRelation, vocab.Say("plan.rule.PropagateEmptyRelation")}
	oneRowPlans       = rule{"OptimizeOneRowPlan", optimizeOneRowPlan, vocab.Say("plan.rule.OptimizeOneRowPlan")}
	unionsCombined    = rule{"CombineUnions", combineUnions, vocab.Say("plan.rule.CombineUnions")}
)

// operatorRules feed one another, so they are repeated until none changes anything. To add a rule, add a row.
var operatorRules = []rule{
	{"ConstantFolding", foldConstants, vocab.Say("plan.rule.ConstantFolding")},
	{"PushProjectionThroughUnion", pushProjectionThroughUnion, vocab.Say("plan.rule.PushProjectionThroughUnion")},
	{"PushProjectionThroughLimit", pushProjectionThroughLimit, vocab.Say("plan.rule.PushProjectionThroughLimit")},
	{"ReorderJoin", reorderJoin, vocab.Say("plan.rule.ReorderJoin")},
	{"EliminateOuterJoin", eliminateOuterJoin, vocab.Say("plan.rule.EliminateOuterJoin")},
	predicatePushDown,
	{"PushDownLeftSemiAntiJoin", pushDownLeftSemiAntiJoin, vocab.Say("plan.rule.PushDownLeftSemiAntiJoin")},
	limitPushDown,
	columnPruning,
	{"CollapseRepartition", collapseRepartition, vocab.Say("plan.rule.CollapseRepartition")},
	collapseProjects,
	{"CollapseWindow", collapseWindow, vocab.Say("plan.rule.CollapseWindow")},
	{"TransposeWindow", transposeWindow, vocab.Say("plan.rule.TransposeWindow")},
	limitElimination,
	unionsCombined,
	{"PruneFilters", pruneFilters, vocab.Say("plan.rule.PruneFilters")},
	{"RemoveRedundantAggregates", removeRedundantAggregates, vocab.Say("plan.rule.RemoveRedundantAggregates")},
}

// A batch is rules that are run in turn, so many times at most.
type batch struct {
	rounds int
	rules  []rule
}

const untilSettled = 100

var batches = []batch{
	{1, []rule{
		{"FinishAnalysis", finishAnalysis, vocab.Say("plan.rule.FinishAnalysis")},
		{"RewriteSubquery", rewriteSubqueries, vocab.Say("plan.rule.RewriteSubquery")},
		unionsCombined,
	}},
	{untilSettled, []rule{localRelations, emptyRelations}},
	{1, []rule{
		{"ReplaceOperators", replaceOperators, vocab.Say("plan.rule.ReplaceOperators")},
		{"PullOutGroupingExpressions", pullOutGroupingExpressions, vocab.Say("plan.rule.PullOutGroupingExpressions")},
	}},
	{untilSettled, operatorRules},
	{1, []rule{{"InferFiltersFromConstraints", inferFilters, vocab.Say("plan.rule.InferFiltersFromConstraints")}}},
	{untilSettled, operatorRules},
	{1, []rule{
		{"EliminateSorts", eliminateSorts, vocab.Say("plan.rule.EliminateSorts")},
		{"RewriteDistinctAggregates", rewriteDistinctAggregates, vocab.Say("plan.rule.RewriteDistinctAggregates")},
	}},
	{untilSettled, []rule{localRelations, emptyRelations, oneRowPlans}},
	{1, []rule{
		{"InferWindowGroupLimit", inferWindowGroupLimit, vocab.Say("plan.rule.InferWindowGroupLimit")},
		{"ExtractPythonUDFs", extractPythonUDFs, vocab.Say("plan.rule.ExtractPythonUDFs")},
	}},
	{untilSettled, []rule{predicatePushDown, limitPushDown, columnPruning, collapseProjects, limitElimination}},
}

// Optimize gives the plan to compute. Its only subqueries are uncorrelated Scalars, whose plans are optimised too.
func (o *Optimizer) Optimize(p *logical.Plan) *logical.Plan {
	p = o.run(p, batches...)
	inner := *o
	inner.Fired = nil
	p = p.Up(func(p *plan) *plan { return terms.InSubqueries(p, inner.Optimize) })
	return o.run(p, batch{1, []rule{{"MergeScalarSubqueries", mergeScalarSubqueries, vocab.Say("plan.rule.MergeScalarSubqueries")}}})
}

// Adapt is for a plan in which some leaves are stages that have run.
// Spark remembers that it could not drop a plan's limits, and looks at them again only if the plan has a new stage.
func (o *Optimizer) Adapt(p *logical.Plan, hasNewStage bool) *logical.Plan {
	if o.adapting = true; !hasNewStage {
		return o.run(p, batch{untilSettled, []rule{emptyRelations, oneRowPlans}})
	}
	return o.run(p, batch{untilSettled, []rule{emptyRelations, limitElimination, oneRowPlans}})
}

func (o *Optimizer) run(p *plan, batches ...batch) *plan {
	o.constraints = map[*plan][]*expr.Expr{}
	for _, b := range batches {
		for round, before := 0, (*plan)(nil); round < b.rounds && p != before; round++ {
			before = p
			for _, r := range b.rules {
				p = o.fire(r, p)
			}
		}
	}
	return p
}

func (o *Optimizer) fire(r rule, p *plan) (changed *plan) {
	if slices.Contains(whole, r.name) {
		changed = r.apply(o, p)
	} else {
		changed = p.Down(func(p *plan) *plan { return r.apply(o, p) })
	}
	if changed != p && o.Fired != nil {
		o.Fired(r.name, r.why, changed)
	}
	return changed
}
