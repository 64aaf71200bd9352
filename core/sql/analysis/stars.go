package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// expandStars puts the columns that each star stands for in its place.
func (s scope) expandStars(list []*expr.Expr) (expanded []*expr.Expr) {
	for _, e := range list {
		switch op := e.Op.(type) {
		case expr.Star:
			expanded = append(expanded, s.without(s.starColumns(e.At, op.Qualifier), e.Args)...)
		case expr.Columns:
			expanded = append(expanded, e.Args...)
		default:
			expanded = append(expanded, e)
		}
	}
	return expanded
}

func (s scope) starColumns(at vocab.Span, qualifier []string) []*expr.Expr {
	var columns []*expr.Expr
	if len(s.levels) > 0 {
		columns = s.levels[0]
	}
	if len(qualifier) > 0 {
		table := qualifier[len(qualifier)-1]
		hidden := where(s.hidden, func(column *expr.Expr) bool { return withID(columns, column.ID()) == nil })
		columns = where(slices.Concat(hidden, columns), func(column *expr.Expr) bool { return strings.EqualFold(qualifierOf(column), table) })
		if columns == nil {
			return s.fieldsOf(at, qualifier)
		}
	}
	return each(columns, func(column *expr.Expr) *expr.Expr { return placed(column, at) })
}

// fieldsOf expands address.*, where address is a struct. If its type is unknown, its fields are learnt as a missing table's columns are.
func (s scope) fieldsOf(at vocab.Span, parts []string) []*expr.Expr {
	name := strings.Join(parts, ".")
	found, ok := s.known(at, parts)
	if !ok {
		if found, ok = s.learn(at, parts); !ok {
			fail(at, "CANNOT_RESOLVE_STAR_EXPAND", vocab.Say("sql.star", vocab.Code(name)))
		}
	}
	whole := extractFields(at, found)
	switch whole.Type.Kind {
	case types.Unknown:
		open := s.newOpenColumn(at, &missingTable{name: name})
		return []*expr.Expr{as(expr.New(at, expr.Alias{ID: open.ID(), Name: open.Name(), Open: true}, whole), open.Type, true)}
	case types.Struct:
		return each(whole.Type.Fields, func(field types.Field) *expr.Expr {
			return expr.New(at, expr.Alias{Name: field.Name}, extractFields(at, match{whole, []string{field.Name}}))
		})
	}
	panic(&Error{at, "_LEGACY_ERROR_TEMP_1050", vocab.Say("sql.star", vocab.Code(name))})
}

// without leaves out of a star's columns those that EXCEPT names.
func (s scope) without(columns, names []*expr.Expr) []*expr.Expr {
	if len(names) == 0 {
		return columns
	}
	left := each(names, s.resolve)
	if i := slices.IndexFunc(left, func(e *expr.Expr) bool { return !is[expr.Column](e) }); i >= 0 {
		fail(left[i].At, "", vocab.Say("sql.not-modelled", vocab.Code("EXCEPT (struct.field)")))
	}
	return where(s.withLearnt(columns), func(column *expr.Expr) bool { return withID(left, column.ID()) == nil })
}
