package history

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// Query returns the query with that id, or nil.
func (h *History) Query(id int) *Query {
	return find(h.Queries, id, func(q *Query) int { return q.ID })
}

// QueryOf returns the query that started a job, or nil. Of two that list it, the later ran inside the other.
func (h *History) QueryOf(job int) *Query {
	for _, q := range slices.Backward(h.Queries) {
		if slices.Contains(q.Jobs, job) {
			return q
		}
	}
	return nil
}

// Operator returns the one with that name, or nil.
func (h *History) Operator(name vocab.Operator) *Operator {
	if q := h.Query(name.Query); q != nil && 0 <= name.Plan && name.Plan < len(q.Plans) {
		if all := q.Plans[name.Plan].Root.Tree(); 0 <= name.Index && name.Index < len(all) {
			return all[name.Index]
		}
	}
	return nil
}

// Tree lists an operator and all that it reads, each once and after its own inputs.
func (op *Operator) Tree() (all []*Operator) {
	seen := map[*Operator]bool{}
	var visit func(*Operator)
	visit = func(op *Operator) {
		if seen[op] {
			return
		}
		seen[op] = true
		for _, input := range slices.Concat(op.Inputs, op.Subqueries) {
			visit(input)
		}
		all = append(all, op)
	}
	visit(op)
	return all
}

// Shuffles reports whether the operator writes a shuffle.
func (op *Operator) Shuffles() bool { return op.Name == "Exchange" }

// Kind is the operator's name without what Spark may add to it, as in "Scan csv" and "SortMergeJoin(skew=true)".
func (op *Operator) Kind() string {
	return op.Name[:strings.IndexAny(op.Name+" ", " (")]
}
