package eventlog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
)

// mostVersions bounds the plans that are kept of one query. Beyond it, each replaces the last.
const mostVersions = 8

// A query is one SQL execution.
type query struct {
	id int
	// site is where the program ran it, as in "count at Main.scala:8", or "".
	description, site string
	subqueries        bool
	versions          []*version
	// fromDriver has the metrics that no task counts, by accumulator.
	fromDriver map[int]int64
}

// A version is a plan as it stood at one time.
type version struct{ root *event.Node }

// A metric is one accumulator. Queries share those of a cached plan.
type metric struct {
	total  int64
	shares []share
}

// A share is what the tasks of one attempt added to a metric.
type share struct {
	attempt *attempt
	amount  int64
}

func (r *records) changeQuery(e *event.Event) {
	q := r.queries[e.ID]
	switch {
	case q == nil && e.Kind == event.QueryStart:
		q = &query{id: e.ID, description: event.OneLine(e.Name), site: siteOf(e), subqueries: hasSubquery(e.Plan), fromDriver: map[int]int64{}}
		r.queries[q.id] = q
		r.others++
	case q == nil:
		return
	case e.Kind == event.QueryEnd:
		r.entries = append(r.entries, entry{e.Kind, 0, q})
	}
	for _, update := range e.Updates {
		q.fromDriver[update.ID] += update.Value
	}
	if e.Plan != nil {
		r.replan(q, e.Plan)
	}
}

// replan keeps a new plan beside the last if an operator has changed, and otherwise in its place.
func (r *records) replan(q *query, root *event.Node) {
	if n := len(q.versions); n == mostVersions || n > 0 && sameOperators(q.versions[n-1].root, root) {
		q.versions[n-1].root = root
		return
	}
	q.versions = append(q.versions, &version{root})
	r.entries = append(r.entries, entry{event.QueryUpdate, 0, q.versions[len(q.versions)-1]})
}

func sameOperators(a, b *event.Node) bool {
	a, b = unwrapped(a), unwrapped(b)
	return a.Name == b.Name && slices.EqualFunc(a.Children, b.Children, sameOperators)
}

func hasSubquery(n *event.Node) bool {
	return n != nil && (isSubquery(n) || slices.ContainsFunc(n.Children, hasSubquery))
}

// addTotals credits an attempt with how far it has raised each metric.
func (r *records) addTotals(a *attempt, totals []event.Update) {
	if a.measured = len(totals) > 0; len(r.queries) == 0 && a.stage.jobs[0].Query < 0 {
		return
	}
	for _, total := range totals {
		m := cmp.Or(r.metrics[total.ID], &metric{})
		m.shares = append(m.shares, share{a, max(0, total.Value-m.total)})
		m.total, r.metrics[total.ID] = max(m.total, total.Value), m
	}
}

// siteOf takes a query's call site from its description or, if the program has set that, from its stack.
func siteOf(e *event.Event) string {
	if method, _, isSite := strings.Cut(e.Name, " at "); isSite && !strings.ContainsAny(method, " \n") {
		return event.OneLine(e.Name)
	}
	called, callers, _ := strings.Cut(e.Stack, "\n")
	method, _, _ := strings.Cut(called, "(")
	_, place, found := strings.Cut(event.Headline(callers), "(")
	if !found {
		return ""
	}
	return event.OneLine(method[strings.LastIndex(method, ".")+1:] + " at " + strings.TrimSuffix(place, ")"))
}

// ownSite replaces a call site in one of Spark's thread pools, which says nothing, with that of the job's query.
func (r *records) ownSite(j *job, callSite string) string {
	if q := cmp.Or(r.queries[j.Execution], r.queries[j.Query]); q != nil &&
		(strings.Contains(callSite, "withThreadLocalCaptured") || strings.HasPrefix(callSite, "run at ThreadPoolExecutor")) {
		return cmp.Or(q.site, q.description, callSite)
	}
	return callSite
}
