package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// resolveHint drops a hint that Spark does not know, as Spark does.
func (q query) resolveHint(p *logical.Plan, op logical.Hint) *logical.Plan {
	switch name := strings.ToLower(op.Name); name {
	case "broadcast", "broadcastjoin", "mapjoin":
		return resolveJoinStrategyHint(p, "broadcast")
	case "merge", "shuffle_merge", "mergejoin":
		return resolveJoinStrategyHint(p, "merge")
	case "shuffle_hash", "shuffle_replicate_nl":
		return resolveJoinStrategyHint(p, name)
	case "coalesce", "repartition", "repartition_by_range", "rebalance":
		return q.resolveCoalesceHint(p, name)
	}
	return p.Inputs[0]
}

// resolveJoinStrategyHint moves a hint down to the tables that it names. It does not look inside views and subqueries.
func resolveJoinStrategyHint(hint *logical.Plan, strategy string) *logical.Plan {
	tables := each(hint.Exprs, func(e *expr.Expr) string {
		name, ok := asName(e).Op.(expr.Name)
		if !ok {
			fail(e.At, "_LEGACY_ERROR_TEMP_1046", vocab.Say("sql.hint", vocab.Code(strategy)))
		}
		return strings.ToLower(name.Parts[len(name.Parts)-1])
	})
	var apply func(p *logical.Plan) *logical.Plan
	apply = func(p *logical.Plan) *logical.Plan {
		alias, isAlias := p.Op.(logical.SubqueryAlias)
		switch {
		case len(tables) == 0 || isAlias && slices.Contains(tables, strings.ToLower(alias.Name)):
			return node(hint.At, logical.Hint{Name: strategy}, nil, p)
		case isAlias:
			return p
		}
		return on(p, each(p.Inputs, apply)...)
	}
	return apply(hint.Inputs[0])
}

// asName reads a parameter that is a string as a name.
func asName(e *expr.Expr) *expr.Expr {
	literal, _ := e.Op.(expr.Literal)
	if text, ok := literal.Value.(string); ok {
		return expr.New(e.At, expr.Name{Parts: strings.Split(text, ".")})
	}
	return e
}

func (q query) resolveCoalesceHint(p *logical.Plan, name string) *logical.Plan {
	keys, partitions, counted := each(p.Exprs, asName), 0, false
	if len(keys) > 0 {
		if partitions, counted = ordinal(keys[0]); counted {
			keys = keys[1:]
		}
	}
	if counted && partitions <= 0 || !counted && partitions != 0 || slices.ContainsFunc(keys, func(key *expr.Expr) bool { return !isReference(key) }) ||
		name == "coalesce" && (!counted || len(keys) > 0) || name == "repartition_by_range" && len(keys) == 0 {
		fail(p.At, "_LEGACY_ERROR_TEMP_1047", vocab.Say("sql.hint", vocab.Code(name)))
	}
	switch name {
	case "coalesce":
		return node(p.At, logical.Coalesce{Partitions: partitions}, nil, p.Inputs...)
	case "repartition_by_range":
		keys = each(keys, func(key *expr.Expr) *expr.Expr { return expr.New(key.At, expr.Order{NullsFirst: true}, key) })
	}
	return q.resolveRepartition(logical.New(p.At, logical.Repartition{Partitions: partitions, Rebalance: name == "rebalance"}, keys, p.Inputs...))
}
