package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A frame does what a front's DataFrame does: each method analyses one more operator. It keeps the first error.
// A column is given as an expression, or as its text in SQL.
type frame struct {
	s    *session
	plan *logical.Plan
	err  error
}

var nowhere vocab.Span

func (s *session) frame(name string) frame {
	plan, _ := s.Table(nowhere, []string{name})
	return frame{s, s.must(s.analyze(plan)), nil}
}

func (f frame) expressions(columns []any) []*expr.Expr {
	return each(columns, func(column any) *expr.Expr {
		if e, ok := column.(*expr.Expr); ok {
			return e
		}
		e, err := parser.Expression(parser.Text{SQL: column.(string)})
		if err != nil {
			f.s.t.Fatal(err)
		}
		return e
	})
}

func (f frame) then(op logical.Op, columns ...any) frame { return f.with(nil, op, columns...) }

func (f frame) with(other *frame, op logical.Op, columns ...any) frame {
	f.s.t.Helper()
	if f.err != nil {
		return f
	}
	inputs := []*logical.Plan{f.plan}
	if other != nil {
		inputs = append(inputs, f.s.must(other.plan, other.err))
	}
	f.plan, f.err = f.s.analyze(logical.New(nowhere, op, f.expressions(columns), inputs...))
	return f
}

func (f frame) col(name string) *expr.Expr {
	f.s.t.Helper()
	column, err := f.s.Column(f.plan, parser.ColumnName(nowhere, name))
	if err != nil {
		f.s.t.Fatal(err)
	}
	return column
}

func (f frame) op(name string, args ...any) *expr.Expr {
	return expr.New(nowhere, expr.Call{Name: name}, f.expressions(args)...)
}

func (f frame) selects(columns ...any) frame { return f.then(logical.Project{}, columns...) }
func (f frame) filter(condition any) frame   { return f.then(logical.Filter{}, condition) }
func (f frame) sort(key any) frame           { return f.then(logical.Sort{Global: true}, key) }
func (f frame) alias(name string) frame      { return f.then(logical.SubqueryAlias{Name: name}) }
func (f frame) add(column any) frame         { return f.then(logical.WithColumns{}, column) }
func (f frame) drop(columns ...any) frame    { return f.then(logical.Drop{}, columns...) }
func (f frame) union(other frame) frame      { return f.with(&other, logical.Union{}) }

func (f frame) rename(from, to string) frame {
	return f.then(logical.Rename{From: []string{from}, Names: []string{to}})
}

func (f frame) group(key any, results ...any) frame {
	return f.then(logical.Aggregate{Keys: 1}, slices.Concat([]any{key, key}, results)...)
}

func (f frame) join(other frame, kind logical.JoinType, condition any) frame {
	return f.with(&other, logical.Join{Type: kind}, condition)
}

func (f frame) using(other frame, kind logical.JoinType, key string) frame {
	return f.with(&other, logical.Join{Type: kind, Using: []string{key}})
}

func (f frame) unionByName(other frame, allowMissing bool) frame {
	return f.with(&other, logical.Union{ByName: true, AllowMissing: allowMissing})
}

// names are its columns as they stand now.
func (f frame) names() string {
	f.s.t.Helper()
	if f.err != nil {
		return answer(nil, f.err)
	}
	return strings.Join(namesOf(f.s.must(f.s.analyze(f.plan)).Output()), " ")
}
