package analysis

import (
	"reflect"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// resolveSetOperation pairs the columns of a union, an intersection or a difference, and gives each pair one type.
func (q query) resolveSetOperation(p *logical.Plan) *logical.Plan {
	plan := p.Inputs[0]
	union, isUnion := p.Op.(logical.Union)
	for _, right := range p.Inputs[1:] {
		right = q.deduplicateRelations(plan, right)
		var a, b []*expr.Expr
		switch {
		case isOpen(plan.Output()) || isOpen(right.Output()):
			a, b = q.pairOpen(p.At, plan.Output(), right.Output(), union)
		case union.ByName:
			a, b = q.resolveUnion(p.At, plan.Output(), right.Output(), union.AllowMissing)
		default:
			a, b = plan.Output(), right.Output()
			checkWidths(p.At, a, b)
		}
		a, b = q.widenSetOperationTypes(p.At, a, b)
		op := p.Op
		if isUnion {
			op = logical.Union{}
		} else {
			checkNoMaps(p.At, a)
		}
		plan = node(p.At, op, nil, q.selecting(p.At, a, plan), q.selecting(p.At, b, right))
	}
	return plan
}

func checkWidths(at vocab.Span, a, b []*expr.Expr) {
	if len(a) != len(b) {
		fail(at, "NUM_COLUMNS_MISMATCH", vocab.Say("sql.widths", vocab.Number(len(a)), vocab.Number(len(b))))
	}
}

// selecting is a plan with just these columns.
func (a *Analyzer) selecting(at vocab.Span, columns []*expr.Expr, plan *logical.Plan) *logical.Plan {
	if slices.EqualFunc(columns, plan.Output(), func(a, b *expr.Expr) bool { return a.Op == b.Op }) {
		return plan
	}
	return project(at, columns, plan)
}

// resolveUnion puts the right's columns in the order of the left's, by name.
func (q query) resolveUnion(at vocab.Span, left, right []*expr.Expr, allowMissing bool) (a, b []*expr.Expr) {
	for _, side := range [][]*expr.Expr{left, right} {
		for i, column := range side {
			if slices.ContainsFunc(side[:i], called(column.Name())) {
				fail(at, "COLUMN_ALREADY_EXISTS", vocab.Say("sql.column-twice", vocab.Code(column.Name())))
			}
		}
	}
	a = slices.Clone(left)
	for _, column := range left {
		if found := where(right, called(column.Name())); found != nil {
			b = append(b, q.inOrderOf(column.Type, found[0]))
		} else if allowMissing {
			b = append(b, q.alias(null(at, column.Type), column.Name()))
		} else {
			fail(at, "_LEGACY_ERROR_TEMP_1201", vocab.Say("sql.by-name", noColumn(column.Name(), right)))
		}
	}
	for _, column := range right {
		if slices.ContainsFunc(left, called(column.Name())) {
			continue
		} else if b = append(b, column); allowMissing {
			a = append(a, q.alias(null(at, column.Type), column.Name()))
		}
	}
	checkWidths(at, a, b)
	return a, b
}

// inOrderOf refuses to pair structs whose fields Spark would first match by name.
func (q query) inOrderOf(t types.Type, column *expr.Expr) *expr.Expr {
	if _, ok := functions.Wider(t, column.Type); !ok && t.Holds(types.Struct) && column.Type.Holds(types.Struct) {
		fail(column.At, "", vocab.Say("sql.nested-by-name", vocab.Code(column.Name())))
	}
	return column
}

func (q query) widenSetOperationTypes(at vocab.Span, left, right []*expr.Expr) (a, b []*expr.Expr) {
	for i := range left {
		wider, ok := functions.Wider(left[i].Type, right[i].Type)
		if !ok {
			fail(at, "INCOMPATIBLE_COLUMN_TYPE", mismatch(left[i].Name(), left[i].Type, right[i].Type))
		}
		a, b = append(a, q.widened(left[i], wider)), append(b, q.widened(right[i], wider))
	}
	return a, b
}

// widened is a column of another type, be it only in which of its parts can be null.
func (q query) widened(column *expr.Expr, to types.Type) *expr.Expr {
	if reflect.DeepEqual(column.Type, to) || column.IsOpen() {
		return column
	}
	cast := functions.Coerce(unaliased(column), to)
	return as(q.alias(cast, column.Name()), to, cast.Nullable)
}
