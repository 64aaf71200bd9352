package graph

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
)

// One operator often makes several RDDs: a PySpark join makes eight. In a picture that would be too small
// to read, those on the way to its result are drawn slim and without words. Each can still be walked and clicked.

const (
	worthSlimming = 10 // nodes
	slimWidth     = 16
)

// slim marks the nodes that are only a step inside an operator, or else none.
func (p *Picture) slim(wanted bool) {
	p.goesOn = map[int]bool{}
	for _, n := range p.nodes {
		for _, child := range n.members {
			for _, dep := range child.Deps {
				if parent := p.history.RDD(dep.Parent); wanted && parent != nil && goesOnIn(parent, child) {
					p.goesOn[parent.ID] = true
				}
			}
		}
	}
	for _, n := range p.nodes {
		r := n.first()
		n.slim = p.goesOn[r.ID] && r.Name == "" && len(r.Fused) <= 1 && !n.cached && n.button == nil
	}
}

// goesOnIn reports whether the last call in an RDD is still at work in its child.
func goesOnIn(r, child *history.RDD) bool {
	last := r.Call
	if len(r.Fused) > 0 {
		last = r.Fused[len(r.Fused)-1]
	}
	same := func(call history.Call) bool { return call.Number == last.Number }
	return same(child.Call) || slices.ContainsFunc(child.Fused, same)
}

// nodeLabels names each operator of a slimmed picture once, at its result.
func (p *Picture) nodeLabels(n *node) []string {
	r := *n.first()
	switch {
	case n.slim:
		return nil
	case p.operators[n.first()] != nil && p.operators[n.first()].early:
		return []string{r.Call.Operator, p.say.Say("graph.early")}
	case len(r.Fused) > 1 && p.goesOn[r.ID]:
		r.Fused = r.Fused[:len(r.Fused)-1]
	case len(r.Fused) == 0 && slices.ContainsFunc(r.Deps, func(dep history.Dependency) bool { return p.goesOn[dep.Parent] }):
		return []string{r.Call.Operator}
	}
	return p.labels(&r)
}
