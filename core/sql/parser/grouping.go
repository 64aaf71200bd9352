package parser

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A grouping gathers the keys of a GROUP BY, each as often as it is written. A set is a list of their indexes.
type grouping struct {
	*parser
	keys []*expr.Expr
	// analytic is set once there is more to it than a list of keys.
	analytic bool
}

// groupBy reads a GROUP BY. A query with only a HAVING is one group.
func (p *parser) groupBy(selection vocab.Span, columns []*expr.Expr, input *logical.Plan) *logical.Plan {
	first := p.next
	if !p.accept("group") {
		return logical.New(selection, logical.Aggregate{}, columns, input)
	}
	p.expect("by")
	if p.accept("all") {
		return p.plan(first, logical.Aggregate{All: true}, columns, input)
	}
	g := &grouping{parser: p}
	sets := [][]int{nil}
	for _, alternatives := range commas(p, g.element) {
		sets = g.product(sets, alternatives)
	}
	if p.is("grouping", "sets") {
		sets = g.element()
	} else if p.is("with", "rollup") || p.is("with", "cube") {
		p.next++
		sets = g.subsets(p.take().key, slices.Collect(slices.Chunk(sets[0], 1)))
	}
	op := logical.Aggregate{Keys: len(g.keys), Ordinals: true}
	if g.analytic {
		op.Sets = sets
	}
	return p.plan(first, op, slices.Concat(g.keys, columns), input)
}

func (g *grouping) element() [][]int {
	switch {
	case g.is("rollup", "(") || g.is("cube", "("):
		kind := g.take().key
		return g.subsets(kind, list(g.parser, g.set))
	case g.accept("grouping", "sets"):
		g.analytic = true
		return slices.Concat(list(g.parser, func() [][]int {
			if g.isAny("rollup", "cube", "grouping") {
				return g.element()
			}
			return [][]int{g.set()}
		})...)
	}
	return [][]int{{g.key()}}
}

func (g *grouping) key() int {
	g.keys = append(g.keys, g.expression())
	return len(g.keys) - 1
}

// set reads a key, or any number of them in brackets.
func (g *grouping) set() []int {
	if g.accept("(", ")") {
		return nil
	}
	if closer := g.peek(0).closer; closer > 0 && (g.tokens[closer+1].key == "," || g.tokens[closer+1].key == ")") {
		return list(g.parser, g.key)
	}
	return []int{g.key()}
}

// subsets gives the sets of a ROLLUP or a CUBE, each of whose parts is one key or several.
func (g *grouping) subsets(kind string, parts [][]int) (sets [][]int) {
	g.analytic = true
	chosen := logical.Rollup(len(parts))
	if kind == "cube" {
		chosen = logical.Cube(len(parts))
	}
	g.checkCount(len(chosen))
	for _, indexes := range chosen {
		var set []int
		for _, i := range indexes {
			set = append(set, parts[i]...)
		}
		sets = append(sets, set)
	}
	return sets
}

func (g *grouping) product(left, right [][]int) (sets [][]int) {
	g.checkCount(len(left) * len(right))
	for _, a := range left {
		for _, b := range right {
			sets = append(sets, slices.Concat(a, b))
		}
	}
	return sets
}

func (g *grouping) checkCount(sets int) {
	if sets > logical.MaxSets {
		fail(g.peek(-1).at, "", vocab.Say("sql.many-sets", vocab.Number(logical.MaxSets)))
	}
}
