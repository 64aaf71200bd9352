package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (q query) resolveJoin(p *logical.Plan, op logical.Join) *logical.Plan {
	left, right := p.Inputs[0], q.deduplicateRelations(p.Inputs[0], p.Inputs[1])
	if op.Natural || len(op.Using) > 0 {
		return q.resolveNaturalAndUsingJoin(p.At, op, left, right)
	}
	op = logical.Join{Type: op.Type}
	if len(p.Exprs) == 0 {
		return node(p.At, op, nil, left, right)
	}
	written := p.Exprs[0]
	if right != p.Inputs[1] {
		written = q.resolveSelfJoinCondition(written, left, right)
	}
	test := []*expr.Expr{condition(q.scopeOf(left, right).expression(written), "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE")}
	checkPlain(test, "UNSUPPORTED_EXPR_FOR_OPERATOR")
	join := q.Settle(node(p.At, op, test, left, right))
	widened := on(join, q.expose(join.Inputs[0], test), q.expose(join.Inputs[1], test))
	return restoring(widened, join, widened)
}

// resolveNaturalAndUsingJoin joins on the columns of the same names, and puts each pair out once, before the rest.
func (q query) resolveNaturalAndUsingJoin(at vocab.Span, op logical.Join, left, right *logical.Plan) *logical.Plan {
	names := op.Using
	if op.Natural {
		names = q.commonNames(at, left.Output(), right.Output())
	}
	var leftKeys, rightKeys, test []*expr.Expr
	for i, name := range names {
		leftKeys, rightKeys = append(leftKeys, q.usingColumn(at, left, name)), append(rightKeys, q.usingColumn(at, right, name))
		if equal := call(at, "=", leftKeys[i], rightKeys[i]); test == nil {
			test = []*expr.Expr{equal}
		} else {
			test[0] = call(at, "and", test[0], equal)
		}
	}
	join := q.Settle(node(at, logical.Join{Type: op.Type}, test, left, right))
	output := join.Output()
	columns := make([]*expr.Expr, len(names))
	for i := range names {
		switch a, b := withID(output, leftKeys[i].ID()), withID(output, rightKeys[i].ID()); op.Type {
		case logical.RightOuter:
			columns[i] = b
		case logical.FullOuter:
			columns[i] = q.alias(call(at, "coalesce", a, b), a.Name())
		default:
			columns[i] = a
		}
	}
	keys := slices.Concat(leftKeys, rightKeys)
	rest := where(output, func(column *expr.Expr) bool { return withID(keys, column.ID()) == nil })
	return node(at, logical.Project{Merged: len(names)}, append(columns, rest...), join)
}

func (q query) usingColumn(at vocab.Span, side *logical.Plan, name string) *expr.Expr {
	s := q.scopeOf(side)
	found := s.allCalled(at, name)
	if found == nil {
		fail(at, "UNRESOLVED_USING_COLUMN_FOR_JOIN", vocab.Say("sql.using", noColumn(name, s.levels[0])))
	}
	return q.missing.surest(found)[0]
}

// commonNames are those that a natural join is on. With missing tables, no more can be known than the names that they are known to share.
func (q query) commonNames(at vocab.Span, left, right []*expr.Expr) (names []string) {
	for _, column := range left {
		if !column.IsOpen() && slices.ContainsFunc(right, called(column.Name())) && !slices.Contains(names, column.Name()) {
			names = append(names, column.Name())
		}
	}
	if names == nil && (isOpen(left) || isOpen(right)) {
		fail(at, "", vocab.Say("sql.natural"))
	}
	return names
}

// hiddenIn lists the keys that joins with USING have merged, and that a plan can still be made to put out.
func hiddenIn(p *logical.Plan) (hidden []*expr.Expr) {
	switch op := p.Op.(type) {
	case logical.Join:
		// They are padded with nulls as the rest of their side is.
		sides := each(p.Inputs, func(side *logical.Plan) *logical.Plan { return project(p.At, hiddenIn(side), side) })
		return on(p, sides...).Output()
	case logical.Project:
		if merged := p.Exprs[:op.Merged]; len(merged) > 0 {
			hidden = where(p.Inputs[0].Output(), func(column *expr.Expr) bool {
				return withID(merged, column.ID()) == nil && slices.ContainsFunc(merged, func(key *expr.Expr) bool { return strings.EqualFold(key.Name(), column.Name()) })
			})
		}
	}
	if passesColumns(p) {
		return append(hidden, hiddenIn(p.Inputs[0])...)
	}
	return nil
}
