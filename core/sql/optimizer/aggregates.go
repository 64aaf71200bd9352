package optimizer

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// onlyGroups reports whether an Aggregate is a distinct.
func onlyGroups(p *plan) bool {
	keys, columns := partsOf(p)
	return len(keys) > 0 && !terms.Holds(columns, terms.IsAggregate)
}

var repeatProof = strings.Fields("min max bit_and bit_or bool_and bool_or collect_set")

// isDistinct reports whether a call must see each value just once.
func isDistinct(call *expr.Expr) bool {
	return call.Op.(expr.Call).Distinct && !slices.Contains(repeatProof, terms.Callee(call))
}

// ignoresRepeats reports whether an Aggregate gives the same however often each row comes.
func ignoresRepeats(p *plan) bool {
	return terms.Deterministic(p.Exprs...) && terms.All(terms.Find(p.Exprs, terms.IsAggregate), func(call *expr.Expr) bool {
		return isDistinct(call) || slices.Contains(repeatProof, terms.Callee(call))
	})
}

// pullOutGroupingExpressions computes keys in a Project, so that later rules cannot make a key differ from its uses.
func pullOutGroupingExpressions(o *Optimizer, p *plan) *plan {
	if !is[logical.Aggregate](p) {
		return p
	}
	keys, columns := partsOf(p)
	_, computed := terms.Split(terms.Distinct(keys), func(key *expr.Expr) bool { return terms.Is[expr.Column](key) || terms.Is[expr.Literal](key) })
	if computed == nil {
		return p
	}
	named := expr.Each(computed, o.named)
	columns = terms.Replace(columns, func(e *expr.Expr) *expr.Expr {
		if i := terms.Index(computed, e); i >= 0 {
			return named[i].AsColumn()
		} else if terms.IsAggregate(e) {
			return e
		}
		return nil
	})
	return aggregate(p.At, terms.Swap(keys, computed, terms.Columns(named)), columns, project(p.At, slices.Concat(p.Inputs[0].Output(), named), p.Inputs[0]))
}

// outsideAggregates reports whether an Aggregate computes something from its keys or its results that passes a test.
func outsideAggregates(p *plan, test func(*expr.Expr) bool) bool {
	_, columns := partsOf(p)
	return slices.ContainsFunc(terms.Find(columns, func(e *expr.Expr) bool { return terms.IsAggregate(e) || test(e) }), test)
}

// splitAggregate leaves an Aggregate only its keys and its functions, under a Project that computes the rest.
func (o *Optimizer) splitAggregate(p *plan) *plan {
	keys, columns := partsOf(p)
	parts := terms.Distinct(slices.Concat(keys, terms.Find(columns, terms.IsAggregate)))
	named := expr.Each(parts, o.named)
	return project(p.At, terms.Swap(columns, parts, terms.Columns(named)), aggregate(p.At, keys, named, p.Inputs[0]))
}

// removeRedundantAggregates drops a distinct whose rows are distinct already, or that the aggregate above it makes needless.
func removeRedundantAggregates(_ *Optimizer, p *plan) *plan {
	if !is[logical.Aggregate](p) {
		return p
	}
	keys, columns := partsOf(p)
	if lower := p.Inputs[0]; is[logical.Aggregate](lower) && ignoresRepeats(p) {
		lowerKeys, made := partsOf(lower)
		plain := terms.Where(made, func(e *expr.Expr) bool { return !e.Any(terms.IsAggregate) && terms.Deterministic(e) })
		if len(lowerKeys) > 0 && terms.All(p.Exprs, terms.IDsOf(plain).Cover) && terms.All(terms.Inline(keys, plain), terms.Is[expr.Column]) {
			return aggregate(p.At, terms.Inline(keys, plain), inlineNamed(columns, plain), lower.Inputs[0])
		}
	}
	if onlyGroups(p) && estimate.IsUnique(p.Inputs[0], keys) {
		return project(p.At, columns, p.Inputs[0])
	}
	return p
}

// DistinctGroups lists the different sets of arguments that an Aggregate's functions must see only once.
func DistinctGroups(p *logical.Plan) (groups [][]*expr.Expr) {
	for _, call := range terms.Find(p.Exprs, terms.IsAggregate) {
		if isDistinct(call) && GroupOf(call, groups) < 0 {
			groups = append(groups, varyingArguments(call))
		}
	}
	return groups
}

// GroupOf is the index of a call's arguments among the DistinctGroups, or -1.
func GroupOf(call *expr.Expr, groups [][]*expr.Expr) int {
	own := varyingArguments(call)
	return slices.IndexFunc(groups, func(group []*expr.Expr) bool {
		return isDistinct(call) && terms.Subset(own, group) && terms.Subset(group, own)
	})
}

// varyingArguments leaves out constants such as a separator, but never the first argument.
func varyingArguments(call *expr.Expr) []*expr.Expr {
	_, rest := terms.Split(call.Args[1:], terms.Is[expr.Literal])
	return terms.Distinct(append(call.Args[:1:1], rest...))
}

// rewriteDistinctAggregates serves functions that are distinct over different columns. It copies each row once for each such set,
// with the other columns null. One aggregate then removes the repeats of all sets at once, and a second computes the functions.
func rewriteDistinctAggregates(o *Optimizer, p *plan) *plan {
	if !is[logical.Aggregate](p) || len(DistinctGroups(p)) < 2 {
		return p
	}
	keys, columns := partsOf(p)
	groups, calls := DistinctGroups(p), terms.Distinct(terms.Find(columns, terms.IsAggregate))
	_, plain := terms.Split(calls, isDistinct)
	var plainArguments []*expr.Expr
	for _, call := range plain {
		plainArguments = append(plainArguments, varyingArguments(call)...)
	}
	distinct, plainArguments := terms.Distinct(slices.Concat(groups...)), terms.Distinct(plainArguments)
	fresh := func(e *expr.Expr) *expr.Expr { return o.alias(terms.Speller{}.Text(e), e).AsColumn().OrNull(true) }
	newKeys, newDistinct, newPlain := expr.Each(keys, fresh), expr.Each(distinct, fresh), expr.Each(plainArguments, fresh)
	gid := o.alias("gid", terms.Int(p.At, 0)).AsColumn()
	cells := slices.Concat(newKeys, newDistinct, []*expr.Expr{gid}, newPlain)
	width := len(cells)
	if plain != nil {
		cells = slices.Concat(cells, keys, expr.Each(distinct, terms.Null), []*expr.Expr{terms.Int(p.At, -1)}, plainArguments)
	}
	for i, group := range groups {
		own := expr.Each(distinct, func(e *expr.Expr) *expr.Expr {
			if terms.Has(group, e) {
				return e
			}
			return terms.Null(e)
		})
		cells = slices.Concat(cells, keys, own, []*expr.Expr{terms.Int(p.At, i)}, expr.Each(plainArguments, terms.Null))
	}
	onlyIn := func(group int, e *expr.Expr) *expr.Expr {
		return terms.Call("if", e.Type, terms.Test("=", gid, terms.Int(p.At, group)), e, terms.Null(e))
	}
	firstKeys := slices.Concat(newKeys, newDistinct, []*expr.Expr{gid})
	firstColumns := slices.Clone(firstKeys)
	results := expr.Each(calls, func(call *expr.Expr) *expr.Expr {
		if group := GroupOf(call, groups); group >= 0 {
			args := terms.Swap(call.Args, distinct, newDistinct)
			return terms.Call(terms.Callee(call), call.Type, append([]*expr.Expr{onlyIn(group, args[0])}, args[1:]...)...)
		}
		early := o.named(call.With(terms.Swap(call.Args, plainArguments, newPlain)...))
		firstColumns = append(firstColumns, early)
		picked := terms.Typed("first", onlyIn(-1, early.AsColumn()), terms.Bool(p.At, true))
		return terms.Call("coalesce", call.Type, picked, ofNoRows(call))
	})
	first := aggregate(p.At, firstKeys, firstColumns, logical.New(p.At, logical.Expand{Columns: width}, cells, p.Inputs[0]))
	swapped := terms.Swap(columns, slices.Concat(calls, keys), slices.Concat(results, newKeys))
	for i, column := range columns {
		swapped[i] = terms.As(column, terms.Unaliased(swapped[i]))
	}
	return aggregate(p.At, newKeys, swapped, first)
}

// ofNoRows is what a call of an aggregate function gives for no input.
func ofNoRows(call *expr.Expr) *expr.Expr {
	switch terms.Callee(call) {
	case "count", "count_if", "approx_count_distinct":
		return functions.Literal(call.At, int64(0), call.Type)
	case "collect_list", "array_agg", "collect_set":
		return functions.Literal(call.At, []types.Value{}, call.Type)
	}
	return terms.Null(call)
}
