package eventlog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
)

// A segment is the operators between exchanges, which one stage runs. A log does not say
// which stage that is, but it says which stage added to their metrics.
type segment struct {
	ops []*history.Operator
	// fused has the operators of each WholeStageCodegen, by the name that its RDDs bear.
	fused map[string][]*history.Operator
	// counters added to its own metrics, and readers to those of the exchanges that it reads.
	counters, readers []*attempt
}

// A planReader turns one version of a query's plan into operators.
type planReader struct {
	*teller
	query    *query
	attempts []*attempt
	segments []*segment
	figures  map[*history.Operator]figures
}

// figures has the measures that anything was counted for.
type figures map[event.Measure]int64

// tellQueries adds each query that has a plan to the history, and names stages and RDDs by its operators.
func (t *teller) tellQueries() {
	jobs := map[int][]*job{}
	for _, record := range t.history.Jobs {
		j := t.jobs[record.ID]
		jobs[j.Execution] = append(jobs[j.Execution], j)
	}
	names := map[*rdd]string{} // of stages, by their last RDD, which a skipped stage shares with the one that ran
	for _, id := range slices.Sorted(maps.Keys(t.queries)) {
		if q := t.queries[id]; len(q.versions) > 0 {
			t.history.Queries = append(t.history.Queries, t.tellQuery(q, jobs[id], names))
		}
	}
	for s, record := range t.shownStages {
		record.Label = cmp.Or(names[s.last], record.Label)
	}
}

func (t *teller) tellQuery(q *query, jobs []*job, names map[*rdd]string) *history.Query {
	record := &history.Query{
		ID: q.id, Action: operator(q.site), Label: q.description, Period: trace.Since(t.stepOf(q.versions[0])),
		Adaptive: q.versions[0].root.Name == "AdaptiveSparkPlan" || len(q.versions) > 1,
	}
	record.Until = cmp.Or(t.answered[q], record.Until)
	var attempts []*attempt
	for _, j := range jobs {
		record.Jobs, record.From = append(record.Jobs, j.id), min(record.From, t.shownJobs[j].From)
		attempts = append(attempts, t.attemptsOf(j)...)
	}
	readers := make([]*planReader, len(q.versions))
	record.Plans = make([]*history.Plan, len(q.versions))
	for i, v := range slices.Backward(q.versions) { // so that the plan that ran gives the names
		p := &planReader{teller: t, query: q, attempts: attempts, figures: map[*history.Operator]figures{}}
		plan := &history.Plan{Phase: history.Physical, Step: record.From, Root: p.operator(v.root)}
		for _, s := range p.segments {
			p.place(s, names)
		}
		if i > 0 {
			plan.Phase, plan.Step = history.Adapted, t.stepOf(v)
		}
		record.Plans[i], readers[i] = plan, p
	}
	for i := 1; i < len(readers); i++ {
		readers[i].explainChanges(record.Plans[:i], record.Plans[i])
	}
	readers[len(readers)-1].findInPlan(record)
	return record
}

// stepOf is the first step after a plan was made, or the last of all.
func (t *teller) stepOf(v *version) int { return min(t.planned[v], t.step()-1) }

func newSegment() *segment { return &segment{fused: map[string][]*history.Operator{}} }

// operator reads a node that begins a segment, and all below it.
func (p *planReader) operator(n *event.Node) *history.Operator {
	s := newSegment()
	op := p.within(n, s, "")
	p.segments = append(p.segments, s)
	return op
}

// within reads a node whose rows go to the segment s.
func (p *planReader) within(n *event.Node, s *segment, fusedAs string) *history.Operator {
	if isWrapper(n) {
		p.count(n, s, s)
		if n.Name != "ColumnarToRow" {
			fusedAs = pick(isCodegen(n), n.Name, "")
		}
		return p.within(n.Children[0], s, fusedAs)
	}
	op, own := describeOperator(n), s
	if strings.HasSuffix(op.Name, "Exchange") {
		own = newSegment()
	}
	for _, child := range n.Children {
		switch {
		case op.Name == "ReusedExchange" || child.Name == "ReusedSubquery":
		case isSubquery(child) && len(child.Children) == 1:
			op.Subqueries = append(op.Subqueries, p.operator(child.Children[0]))
		case op.Name == "InMemoryTableScan":
			op.Inputs = append(op.Inputs, p.operator(child))
		default:
			op.Inputs = append(op.Inputs, p.within(child, own, fusedAs))
		}
	}
	if p.figures[op] = p.count(n, own, s); op.Name == "ReusedExchange" {
		own = s
	}
	if own.ops = append(own.ops, op); own != s {
		p.segments = append(p.segments, own)
	} else if fusedAs != "" {
		s.fused[fusedAs] = append(s.fused[fusedAs], op)
	}
	return op
}

// count adds up a node's metrics over this query's attempts, and notes those in the segments that it writes and feeds.
func (p *planReader) count(n *event.Node, own, fed *segment) figures {
	counted := figures{}
	for _, m := range n.Metrics {
		if amount, known := p.query.fromDriver[m.ID]; known {
			counted[m.Measure] += amount
		}
		for _, share := range cmp.Or(p.metrics[m.ID], &metric{}).shares {
			if !slices.ContainsFunc(share.attempt.stage.jobs, func(j *job) bool { return j.Execution == p.query.id }) {
				continue
			}
			if counted[m.Measure] += share.amount; m.Measure == event.RowsFetched {
				fed.readers = append(fed.readers, share.attempt)
			} else {
				own.counters = append(own.counters, share.attempt)
			}
		}
	}
	return counted
}

// place gives a segment's operators their work, and their names to the stages and RDDs that ran them.
func (p *planReader) place(s *segment, names map[*rdd]string) {
	attempts := p.ranBy(s)
	if len(attempts) == 0 {
		return
	}
	work := history.Work{RDD: -1, Shuffle: -1}
	for _, a := range attempts {
		if work.Step = max(work.Step, min(p.shownAttempts[a].Until, p.step()-1)); a.stage.last == nil {
			continue
		}
		// Of two segments in one stage, the earlier fills a cache and does most of the work.
		work.RDD, names[a.stage.last] = a.stage.last.ID, cmp.Or(names[a.stage.last], nameOperators(s.ops, ", "))
		for _, x := range a.stage.rdds {
			if fused := s.fused[x.Scope]; fused != nil && (strings.HasSuffix(x.Scope, ")") || len(fused) == 1) && p.shownRDDs[x].Call.Operator == x.Scope {
				p.shownRDDs[x].Call.Operator = nameOperators(fused, " + ")
			}
		}
	}
	for _, op := range s.ops {
		op.Work = p.figures[op].of(work)
	}
}

// ranBy returns the attempts that ran a segment, in order. One in which no task succeeded has counted nothing, and is known by its RDDs.
func (p *planReader) ranBy(s *segment) []*attempt {
	attempts := pick(len(s.counters) > 0, s.counters, s.readers)
	if len(attempts) == 0 {
		for _, a := range p.attempts {
			if !a.measured && slices.ContainsFunc(a.stage.rdds, func(x *rdd) bool { return strings.HasSuffix(x.Scope, ")") && s.fused[x.Scope] != nil }) {
				attempts = append(attempts, a)
			}
		}
	}
	slices.SortFunc(attempts, func(a, b *attempt) int { return a.ordinal - b.ordinal })
	return slices.Compact(attempts)
}

// of completes what the operators of a segment have in common.
func (f figures) of(work history.Work) *history.Work {
	known := func(measure event.Measure) int64 {
		amount, counted := f[measure]
		return pick(counted, amount, history.Unmeasured)
	}
	work.Rows, work.Bytes, work.Spilled = known(event.Rows), known(event.Bytes), f[event.Spill]
	work.Took = duration(f[event.Milliseconds]) + time.Duration(f[event.Nanoseconds])
	return &work
}
