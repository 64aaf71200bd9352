package execute

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A journal takes down one action: its plans in the history, and its steps in the trace. No decision reads it.
// One without a record takes down nothing.
type journal struct {
	query    *Query
	recorder *trace.Recorder
	history  *history.History
	record   *history.Query
	frame    *trace.Frame
	// jobs is how many the call had started before.
	jobs int
	sink *rdd.RDD

	described map[*logical.Plan]*history.Operator
	sizes     estimate.Sizes
	// works pairs each operator of a physical plan with its work, which it gets at the end if it has run.
	works map[*history.Operator]*history.Work
	// counts has the rows that each partition of an operator gave, or -1 if its task did not get to their end.
	counts map[*history.Work]map[int]int64
}

// maxPlans bounds the versions that are kept of a query's logical plan.
const maxPlans = 60

func (r *Runner) newJournal(q *Query, listed bool) *journal {
	recorder, h := r.Context.Journal()
	call := r.Context.Call()
	record := &history.Query{ID: len(h.Queries), Action: call.Operator, Site: call.Span, Period: trace.Since(recorder.Now()), Unlisted: !listed, Internal: q.Internal}
	record.Settings = history.PlannerSettings{Adaptive: q.planner.Adaptive, ShufflePartitions: q.planner.ShufflePartitions, BroadcastThreshold: q.planner.BroadcastThreshold}
	h.Queries = append(h.Queries, record)
	return &journal{
		query: q, recorder: recorder, history: h, record: record, jobs: len(call.Jobs), sizes: estimate.Sizes{},
		described: map[*logical.Plan]*history.Operator{}, works: map[*history.Operator]*history.Work{}, counts: map[*history.Work]map[int]int64{},
	}
}

// Command records a statement that Spark lists as a query with one operator.
func (r *Runner) Command(name string, run func()) {
	j := r.newJournal(&Query{sc: r.Context, Internal: true, planner: physical.Planner{SQL: r.Settings}}, true)
	j.add(history.Physical, "", vocab.Say("plan.physical"), &history.Operator{Name: name, Site: j.record.Site, Estimate: history.Unmeasured})
	defer j.close()
	run()
}

func (j *journal) takesSteps() bool { return j.record != nil && !j.record.Internal }

// enter calls a stepped function, and returns its end.
func (j *journal) enter(listing *trace.Listing, args ...vocab.Value) (leave func()) {
	if !j.takesSteps() {
		return func() {}
	}
	j.query.sc.Journal() // another thread may have run
	j.recorder.Chapter("chapter.plan", -1)
	j.frame = j.recorder.Call(listing, args...)
	return j.frame.Return
}

func (j *journal) step(mark string, args ...vocab.Value) {
	if j.takesSteps() {
		j.frame.Step(mark, args...)
	}
}

func (j *journal) event(mark string, args ...vocab.Value) {
	if j.takesSteps() {
		j.frame.Event(mark, args...)
	}
}

// adapt takes a step of adaptive execution. Jobs run between these, so each is a call of its own.
func (j *journal) adapt(mark string, args ...vocab.Value) {
	defer j.enter(getFinalPhysicalPlanCode)()
	j.event(mark, args...)
}

// again is for an action on a query that has its plan.
func (j *journal) again() {
	defer j.enter(executedPlanCode, vocab.Code(j.record.Action))()
	j.physical(history.Physical, "", vocab.Say("plan.again"))
	j.event("again", vocab.Code(j.record.Action))
}

func (j *journal) tellExchanges(plan *physical.Node) {
	told := plan.Find(func(n *physical.Node) bool { return physical.IsExchange(n.Original()) || n.Spared.Key != "" })
	for _, n := range told {
		if n.Spared.Key != "" {
			j.event("exchange.spared", vocab.Code(n.Name()), n.Spared)
		} else {
			j.event("exchange", vocab.Code(n.Name()), n.Why)
		}
	}
	if told == nil {
		j.event("exchange.none")
	}
}

func (j *journal) add(phase history.Phase, rule string, why vocab.Message, root *history.Operator) {
	if sink := j.query.Sink; sink != "" {
		root = &history.Operator{Name: sink, Site: j.record.Site, Inputs: []*history.Operator{root}, Estimate: history.Unmeasured}
	}
	j.record.Plans = append(j.record.Plans, &history.Plan{Phase: phase, Step: j.recorder.Now(), Rule: rule, Why: why, Root: root})
}

// logical adds a version of the plan, and reports whether it has.
func (j *journal) logical(phase history.Phase, rule string, why vocab.Message, p *logical.Plan) bool {
	if j.record == nil || len(j.record.Plans) >= maxPlans {
		return false
	}
	j.add(phase, rule, why, j.describeLogical(p))
	return true
}

// physical adds the plan as it is now, unless it looks as the last does.
func (j *journal) physical(phase history.Phase, rule string, why vocab.Message) {
	if j.record == nil {
		return
	}
	j.add(phase, rule, why, j.describe(j.query, j.query.main.plan))
	if plans := j.record.Plans; len(plans) > 1 {
		if last, newest := plans[len(plans)-2], plans[len(plans)-1]; last.Phase != history.AsWritten && last.Phase != history.Optimized && looksAlike(last.Root, newest.Root) {
			keepReasons(last.Root, newest.Root)
			last.Root, j.record.Plans = newest.Root, plans[:len(plans)-1]
		}
	}
}

// keepReasons gives a plan the reasons and estimates of the earlier one that it replaces. That is shown from before anything was measured.
func keepReasons(earlier, later *history.Operator) {
	if later.Estimate = earlier.Estimate; len(earlier.Reasons) > 0 {
		later.Reasons = earlier.Reasons
	}
	parts := slices.Concat(later.Inputs, later.Subqueries)
	for i, part := range slices.Concat(earlier.Inputs, earlier.Subqueries) {
		keepReasons(part, parts[i])
	}
}

func looksAlike(a, b *history.Operator) bool {
	return a.Name == b.Name && a.Detail == b.Detail && slices.EqualFunc(a.Inputs, b.Inputs, looksAlike) && slices.EqualFunc(a.Subqueries, b.Subqueries, looksAlike)
}

// longestDetail is the most bytes that are kept of an operator's arguments.
const longestDetail = 240

func newOperator(name, detail string, at vocab.Span, bytes float64) *history.Operator {
	if len(detail) > longestDetail {
		detail = strings.ToValidUTF8(detail[:longestDetail], "") + history.Omitted
	}
	op := &history.Operator{Name: name, Detail: detail, Site: at, Estimate: history.Boundless}
	if bytes < estimate.Boundless/1000 { // a projection scales even a size that is not known
		op.Estimate = int64(bytes)
	}
	return op
}

func (j *journal) describeLogical(p *logical.Plan) *history.Operator {
	if j.described[p] == nil {
		op := newOperator(physical.NameOf(p.Op), logicalArguments(p, terms.Speller{}), p.At, j.sizes.Of(p).Bytes)
		op.Inputs = terms.Map(p.Inputs, j.describeLogical)
		op.Subqueries = terms.Map(terms.Map(terms.Find(p.Exprs, terms.Is[expr.Subquery]), terms.PlanIn), j.describeLogical)
		j.described[p] = op
	}
	return j.described[p]
}

func logicalArguments(p *logical.Plan, s terms.Speller) string {
	relation, _ := p.Op.(logical.Relation)
	if files, ok := relation.Source.(*physical.Files); ok {
		return files.Format + " " + files.Name + " " + s.Arguments(p.Op, p.Exprs)
	}
	return s.Arguments(p.Op, p.Exprs)
}

// describe leaves out the stages, whose exchanges stand in their place.
func (j *journal) describe(q *Query, n *physical.Node) *history.Operator {
	if stage, ok := n.Op.(*physical.Stage); ok {
		n = stage.Plan
	}
	op := newOperator(n.Name(), n.Arguments(terms.Speller{}), n.At, n.Estimate)
	op.Traits, j.works[op] = n.Traits(), n.Work
	op.Reasons = terms.Where([]vocab.Message{j.reasonFor(n), n.Spared}, func(m vocab.Message) bool { return m.Key != "" })
	op.Inputs = terms.Map(n.Inputs, func(input *physical.Node) *history.Operator { return j.describe(q, input) })
	if cached, ok := physical.CacheOf(n); ok {
		own := cached.Cache.(*Cache).planned()
		op.Inputs, op.Reasons = []*history.Operator{j.describe(own, own.main.plan)}, []vocab.Message{vocab.Say("plan.cached")}
	}
	for _, e := range terms.Find(n.Exprs, terms.Is[expr.Subquery]) {
		if s := q.subqueries[terms.PlanFingerprint(terms.PlanIn(e))]; s != nil {
			op.Subqueries = append(op.Subqueries, j.describe(q, s.plan))
		}
	}
	return op
}

// reasonFor gives a join that only goes on with its broadcast the reason for which that began.
func (j *journal) reasonFor(n *physical.Node) vocab.Message {
	if n.Why.Key != "plan.join.begun" || len(j.record.Plans) == 0 {
		return n.Why
	}
	for _, earlier := range j.record.Final().Root.Tree() {
		if earlier.Site == n.At && earlier.Name == n.Name() && earlier.Traits == n.Traits() && len(earlier.Reasons) > 0 {
			return earlier.Reasons[0]
		}
	}
	return n.Why
}

// follow counts the rows of an operator's RDD, and charges its task for each.
func (j *journal) follow(n *physical.Node, r *rdd.RDD) {
	counts := map[int]int64{}
	n.Work.RDD, j.counts[n.Work] = r.ID, counts
	r.Does(func(p data.Part, rows data.Rows) data.Rows {
		return func(yield func(data.Row) bool) {
			var count int64
			counts[p.Index] = -1
			for row := range rows {
				p.Spend(1)
				if count++; !yield(row) {
					break
				}
			}
			counts[p.Index] = count
		}
	})
}

// measured notes the size of a stage that has ended.
func (j *journal) measured(n *physical.Node, outcome *physical.Outcome) {
	n.Work.Bytes, n.Work.Assumed = int64(min(outcome.Stats.Bytes, cluster.MaxSourceBytes)), outcome.Assumed
	n.Up(func(n *physical.Node) *physical.Node {
		j.total(n.Work)
		return n
	})
	n.Work.Step = j.recorder.Now()
}

// onDriver notes the rows of an operator that no task computes.
func (j *journal) onDriver(n *physical.Node, rows data.Partition) data.Partition {
	if n.Work.Step = j.recorder.Now(); rows.Gap == nil {
		n.Work.Rows = int64(len(rows.Rows))
	}
	return rows
}

func (j *journal) total(work *history.Work) {
	counts, followed := j.counts[work]
	if !followed {
		return
	}
	delete(j.counts, work)
	work.Step = j.recorder.Now()
	if each := slices.Collect(maps.Values(counts)); len(each) > 0 && slices.Min(each) >= 0 {
		work.Rows = 0
		for _, count := range each {
			work.Rows += count
		}
	}
}

// close ends the record, whether or not the action has succeeded.
func (j *journal) close() {
	q, record := j.query, j.record
	record.Jobs, record.Adaptive = terms.Where(q.sc.Call().Jobs[j.jobs:], func(id int) bool { return j.history.Job(id) != nil }), q.adaptive
	if q.main != nil {
		j.physical(history.Adapted, "", vocab.Say("plan.final"))
	}
	for work := range j.counts {
		j.total(work)
	}
	for _, e := range q.exchanges { // without adaptive execution, nothing has asked for their sizes
		if work := e.node.Work; e.shuffle != nil && work.Bytes == history.Unmeasured && len(e.written) == e.input.NumPartitions {
			size := e.shuffledSize()
			work.Bytes, work.Assumed = int64(min(size.Stats.Bytes, cluster.MaxSourceBytes)), size.Assumed
		}
	}
	for op, work := range j.works {
		if work.Step != trace.Never {
			op.Work = work
		}
	}
	if j.sink != nil {
		record.Final().Root.Work = &history.Work{RDD: j.sink.ID, Shuffle: -1, Rows: history.Unmeasured, Bytes: history.Unmeasured, Step: j.recorder.Now()}
	}
	record.Until = j.recorder.Now()
}
