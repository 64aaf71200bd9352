// Package execute runs a query. It has its plan made, turns each operator into an RDD, and runs the jobs that the plan needs:
// for broadcasts, subqueries, samples and limits, and under adaptive execution for each exchange.
package execute

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/optimizer"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Host is what a query needs of the program.
type Host interface {
	// AssumeRows says how many rows each of so many partitions has, where that is not known. It states that as an assumption once it is asked.
	AssumeRows(partitions int) rdd.Rows
	// MostRows is how many a source may generate.
	MostRows() int
	Warn(at vocab.Span, message vocab.Message)
}

// A Runner runs the queries of one session.
type Runner struct {
	Context *rdd.Context
	Host    Host
	// Settings count for the queries that are made from now on.
	Settings settings.SQL
	NewID    func() int
}

// A Query is planned when it is first needed, and keeps its plan and its shuffles for later actions.
type Query struct {
	// Sink is Spark's name for the operator that writes its rows, if one does. SortedBy has the columns that this needs in order.
	Sink     string
	SortedBy []int
	// Nested is set if the rows go on to other code, so that the driver does not take them itself.
	Nested bool
	// Internal is set if the program did not ask for it. Its planning then takes no steps.
	Internal bool
	// Formats is set if Spark turns the rows into text first, as for show.
	Formats bool

	runner  *Runner
	sc      *rdd.Context
	planner physical.Planner
	// written is the analysed plan, and given is that with its cached parts put in.
	written, given, optimized *logical.Plan
	main                      *execution
	adaptive, fillsCache      bool
	journal                   *journal

	subqueries map[terms.Fingerprint]*subquery
	// shared holds each exchange by its fingerprint, for reuse. Under adaptive execution it holds their stages.
	shared    map[terms.Fingerprint]*physical.Node
	exchanges map[*physical.Node]*exchange
	lowered   map[*physical.Node]*rdd.RDD
	assumed   map[*physical.Node]float64
	// unstarted and running hold the stages that are not yet done.
	unstarted, running []*runningStage
	stages             int
}

// NewQuery takes a plan as it was analysed, and with its cached parts put in.
func (r *Runner) NewQuery(written, given *logical.Plan) *Query {
	return &Query{
		runner: r, sc: r.Context, written: written, given: given,
		planner:    physical.Planner{SQL: r.Settings, Parallelism: r.Context.DefaultParallelism(), NewID: r.NewID},
		subqueries: map[terms.Fingerprint]*subquery{}, shared: map[terms.Fingerprint]*physical.Node{},
		exchanges: map[*physical.Node]*exchange{}, lowered: map[*physical.Node]*rdd.RDD{}, assumed: map[*physical.Node]float64{},
	}
}

// act records one action. It plans the query, unless an earlier action has.
func (q *Query) act(listed bool, action func()) {
	q.journal = q.runner.newJournal(q, listed)
	defer q.journal.close()
	if q.main == nil {
		q.plan()
	} else {
		q.journal.again()
	}
	action()
}

// Collect gives all the rows.
func (q *Query) Collect(purpose rdd.Purpose) (rows data.Partition) {
	q.act(true, func() { rows = q.collect(q.main.finalPlan(), purpose) })
	return rows
}

// Tail gives the last rows.
func (q *Query) Tail(count int) (rows data.Partition) {
	q.Nested = true
	q.act(true, func() { rows = q.tail(q.main.finalPlan(), count) })
	return rows
}

// With runs all but the last stage, and then an action on the RDD of the rows.
func (q *Query) With(action func(rows *rdd.RDD)) {
	q.act(true, func() { action(q.result(q.main.finalPlan())) })
}

// Unlisted is With for what Spark does not count as a query.
func (q *Query) Unlisted() (rows *rdd.RDD) {
	q.act(false, func() { rows = q.result(q.main.finalPlan()) })
	return rows
}

// Write runs the tasks that write the rows. It gives those of each, and about how many bytes all are.
func (q *Query) Write() (written []data.Partition, bytes int64) {
	q.Nested = true
	q.With(func(rows *rdd.RDD) {
		if rows.Partitions() == 0 { // one task still writes an empty file
			rows = q.sc.Parallelize(1, rdd.FromOperator).Slices(data.Partition{})
		}
		sink := rows.Map(q.Sink).Does(data.Unchanged)
		sink.Planned = &rdd.Planned{Share: 1, Saves: true}
		q.journal.sink = sink
		written, bytes = sink.RunOn(rdd.Upto(sink.Partitions()), rdd.ForAction, data.Unchanged), int64(q.assumedBytes(q.main.plan))
	})
	return written, bytes
}

// Outcome is the size of the result, as the planner estimates it.
func (q *Query) Outcome() estimate.Stats { return estimate.Sizes{}.Of(q.optimized) }

func (q *Query) newOptimizer() *optimizer.Optimizer {
	return &optimizer.Optimizer{NewID: q.runner.NewID, BroadcastThreshold: q.planner.BroadcastThreshold, OnDriver: func(work func(data.Part)) bool {
		language := q.sc.Language
		return language != nil && language.Certainly(func() { work(data.Part{Language: language}) }) == nil
	}}
}

var executedPlanCode = trace.NewListing("QueryExecution.executedPlan(plan)", `
again    | if it was planned before: return that
written  | resolve the names in the query
cached   | put in each part that is cached
         | for each rule of the optimiser:
optimize |   plan = rule(plan)
physical | choose an operator for each step
join     |   for a join: by hints, then by sizes
exchange | add an Exchange or a Sort wherever an
         |   input is not as an operator needs it
adaptive | if adaptive: this plan may still change`)

// plan goes from the query as it is written to the operators that compute it.
func (q *Query) plan() {
	j := q.journal
	defer j.enter(executedPlanCode, vocab.Code(q.sc.Call().Operator))()
	j.logical(history.AsWritten, "", vocab.Say("plan.written"), q.written)
	j.event("written", vocab.Code(q.sc.Call().Operator))
	if q.given != q.written {
		j.logical(history.Optimized, "UseCachedData", vocab.Say("plan.rule.UseCachedData"), q.given)
		j.event("cached")
	}
	o := q.newOptimizer()
	o.Fired = func(rule string, why vocab.Message, changed *logical.Plan) {
		if j.logical(history.Optimized, rule, why, changed) {
			j.step("optimize", vocab.Code(rule), why)
		}
	}
	q.optimized = o.Optimize(q.given)
	if output := q.optimized.Output(); q.SortedBy != nil {
		columns := terms.Map(q.SortedBy, func(i int) *expr.Expr { return output[i] })
		q.optimized = optimizer.SortedForWrite(q.sc.Call().Span, q.optimized, columns)
	}

	main := q.newExecution(q.optimized, !q.Nested)
	q.main, q.adaptive = main, q.planner.Adaptive && physical.WantsAdaptive(main.plan)
	j.physical(history.Physical, "SparkPlanner", vocab.Say("plan.physical"))
	j.event("physical")
	for _, join := range main.plan.Find(physical.Is[physical.Join]) {
		j.event("join", vocab.Code(join.Name()), join.Why)
	}
	main.prepare()
	j.physical(history.Physical, "EnsureRequirements", vocab.Say("plan.rule.EnsureRequirements"))
	j.tellExchanges(main.plan)
	if q.adaptive {
		j.event("adaptive")
	}
}

// An execution is the plan of a query or of one of its subqueries, as far as it has come.
type execution struct {
	*Query
	logical               *logical.Plan
	plan, initial         *physical.Node
	answer, final, locked bool
	// stated is the number of partitions that a repartition at the root asks for, if any.
	stated int
	// changedAt is how many stages there were when adaptive execution last changed the plan.
	changedAt int
}

func (q *Query) newExecution(p *logical.Plan, answer bool) *execution {
	x := &execution{Query: q, logical: p, answer: answer, plan: physical.UseBuckets(q.planner.Plan(p, answer), false)}
	q.planner.RuntimeFilters(x.plan, q.runner.Host.Warn)
	root := x.plan
	for physical.Is[logical.Project](root) || physical.Is[logical.Filter](root) {
		root = root.Inputs[0]
	}
	if exchange, ok := root.Op.(physical.Exchange); ok && exchange.Origin == physical.ByNumber && exchange.Kind == physical.Hashed {
		x.stated = exchange.Count
	}
	return x
}

// prepare adds the exchanges, and plans the subqueries. Without adaptive execution, that is the final plan.
func (x *execution) prepare() {
	x.plan = x.planner.EnsureRequirements(x.plan).Up(func(n *physical.Node) *physical.Node {
		for _, e := range terms.Find(n.Exprs, terms.Is[expr.Subquery]) {
			x.subqueryOf(e)
		}
		if x.adaptive || !physical.IsExchange(n) || !x.planner.ReuseExchanges {
			return n
		}
		fingerprint := n.Fingerprint()
		if first := x.shared[fingerprint]; first != nil {
			return n.Reusing(first)
		}
		x.shared[fingerprint] = n
		return n
	})
	x.initial, x.final = x.plan, !x.adaptive
}

// A subquery gives one row, once it has run.
type subquery struct {
	*execution
	result *data.Partition
}

func (q *Query) subqueryOf(e *expr.Expr) *subquery {
	fingerprint := terms.PlanFingerprint(terms.PlanIn(e))
	if q.subqueries[fingerprint] == nil {
		q.subqueries[fingerprint] = &subquery{execution: q.newExecution(terms.PlanIn(e), true)}
		q.subqueries[fingerprint].prepare()
	}
	return q.subqueries[fingerprint]
}

// bound gives an operator's expressions with the value of each subquery put in. It runs those that have not run.
func (q *Query) bound(exprs []*expr.Expr) []*expr.Expr {
	return terms.Replace(exprs, func(e *expr.Expr) *expr.Expr {
		op, ok := e.Op.(expr.Subquery)
		if !ok {
			return nil
		}
		s := q.subqueryOf(e)
		if s.result == nil {
			s.result = new(q.take(s.finalPlan(), 2, rdd.ForSubquery))
		}
		var value types.Value
		switch rows := s.result.Rows; {
		case s.result.Gap != nil:
			value = s.result.Gap
		case len(rows) > 1:
			q.sc.Fail(&rdd.Error{Message: vocab.Say("query.tooManyRows"), Span: e.At, Class: "SparkException", Text: tooManyRows})
		case len(rows) == 1:
			value = valuesOf(rows[0])[op.Column]
		}
		return functions.Literal(e.At, value, e.Type)
	})
}

const tooManyRows = "[SCALAR_SUBQUERY_TOO_MANY_ROWS] More than one row returned by a subquery used as an expression. SQLSTATE: 21000"
