package engine

import "github.com/stagewalk/stagewalk/core/history"

// linkOperators ties a query's RDDs and shuffles to its plan. One action made them all, but a reader knows each RDD by
// its operator and by the line that asked for that. So each gets a call of its own, numbered after the program's.
func linkOperators(h *history.History) {
	for _, q := range h.Queries {
		for _, plan := range q.Plans {
			for _, op := range plan.Root.Tree() {
				if op.Work == nil {
					continue
				}
				if r := h.RDD(op.Work.RDD); r != nil {
					r.Operator = op
				}
				if shuffle := h.Shuffle(op.Work.Shuffle); shuffle != nil && op.Shuffles() {
					shuffle.Exchange = op
				}
			}
		}
	}
	calls := 0
	for _, r := range h.RDDs {
		calls = max(calls, r.Call.Number)
	}
	for _, job := range h.Jobs {
		calls = max(calls, job.Call.Number)
	}
	for _, r := range h.RDDs {
		if !r.Planned {
			continue
		}
		if r.Operator == nil && len(r.Deps) == 1 && r.Deps[0].Kind == history.Wide {
			r.Operator = h.Shuffle(r.Deps[0].Shuffle).Exchange
		}
		r.Call = history.Call{Number: calls + 1 + r.ID, Operator: r.Inner, Site: r.Call.Site}
		if r.Operator != nil && r.Operator.Site.Line > 0 {
			r.Call.Site = r.Operator.Site
		}
	}
}
