package terms

import (
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
)

// IDs is a set of columns.
type IDs map[int]bool

// IDsOf is the columns that some Columns or Aliases are.
func IDsOf(columns []*expr.Expr) IDs {
	ids := make(IDs, len(columns))
	for _, column := range columns {
		ids[column.ID()] = true
	}
	return ids
}

// Used is the columns that some expressions read.
func Used(list ...*expr.Expr) IDs { return IDsOf(Find(list, Is[expr.Column])) }

// Plus is a new set.
func (ids IDs) Plus(more IDs) IDs {
	both := maps.Clone(ids)
	maps.Copy(both, more)
	return both
}

// Has reports whether a Column or an Alias is in the set.
func (ids IDs) Has(column *expr.Expr) bool { return ids[column.ID()] }

// Cover reports whether an expression reads no other columns, and Meet whether it reads any of these.
func (ids IDs) Cover(e *expr.Expr) bool {
	return !e.Any(func(e *expr.Expr) bool { return Is[expr.Column](e) && !ids.Has(e) })
}

func (ids IDs) Meet(e *expr.Expr) bool {
	return e.Any(func(e *expr.Expr) bool { return Is[expr.Column](e) && ids.Has(e) })
}

func Map[From, To any](list []From, change func(From) To) []To {
	changed := make([]To, len(list))
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}

func All[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !test(item) })
}

// Split gives the items that pass a test, and the rest.
func Split[T any](list []T, test func(T) bool) (passed, rest []T) {
	for _, item := range list {
		if test(item) {
			passed = append(passed, item)
		} else {
			rest = append(rest, item)
		}
	}
	return passed, rest
}

func Where[T any](list []T, test func(T) bool) []T {
	passed, _ := Split(list, test)
	return passed
}
