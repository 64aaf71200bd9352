package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A missingTable is one whose columns are known only from their use. The list only ever grows, at its end.
type missingTable struct {
	name    string
	columns []learntColumn
}

type learntColumn struct {
	name string
	// guessed is set if it might as well have been another table's.
	guessed bool
}

func (t *missingTable) index(name string) int {
	return slices.IndexFunc(t.columns, func(column learntColumn) bool { return strings.EqualFold(column.name, name) })
}

// A reading is one use of a missing table. Two share the names of its columns, but not their IDs.
type reading struct {
	table *missingTable
	ids   []int // of as many columns as have been asked for
}

type missingTables struct {
	byName map[string]*missingTable
	// readings has the reading of each open Column, and of each that was learnt, by ID.
	readings map[int]*reading
	// learnt counts all their columns.
	learnt int
	// settled is what Settle made of each plan since a column was last learnt.
	settled map[*logical.Plan]*logical.Plan
}

func newMissingTables() missingTables {
	return missingTables{byName: map[string]*missingTable{}, readings: map[int]*reading{}, settled: map[*logical.Plan]*logical.Plan{}}
}

// OpenRelation is an analysed leaf for a table or a path that is not here. All of one name share what is learnt of their columns.
func (a *Analyzer) OpenRelation(at vocab.Span, name string, source any) *logical.Plan {
	if a.missing.byName[name] == nil {
		a.missing.byName[name] = &missingTable{name: name}
	}
	return a.Settle(node(at, logical.Relation{Source: source}, a.OpenColumns(at, name)))
}

// OpenColumns are the Exprs of any other operator whose columns cannot be known, such as a pivot on unknown values.
// The name says what they are of, should a guess have to speak of them.
func (a *Analyzer) OpenColumns(at vocab.Span, name string) []*expr.Expr {
	table := a.missing.byName[name]
	if table == nil {
		table = &missingTable{name: name}
	}
	return []*expr.Expr{a.newOpenColumn(at, table)}
}

func (a *Analyzer) newOpenColumn(at vocab.Span, table *missingTable) *expr.Expr {
	id := a.NewID()
	a.missing.readings[id] = &reading{table: table}
	return as(expr.New(at, expr.Column{ID: id, Name: "…", Open: true}), types.Of(types.Unknown), true)
}

func isOpen(columns []*expr.Expr) bool { return slices.ContainsFunc(columns, (*expr.Expr).IsOpen) }

func (m *missingTables) holds(column *expr.Expr) bool { return m.readings[column.ID()] != nil }

// copy follows a column to its new ID, in a plan whose IDs are renewed.
func (m *missingTables) copy(id int, renewed map[int]int) {
	old := m.readings[id]
	if old == nil || slices.Contains(old.ids, id) {
		return
	}
	fresh := &reading{table: old.table}
	m.readings[renewed[id]] = fresh
	for _, column := range old.ids {
		if renewed[column] == 0 {
			break
		}
		fresh.ids, m.readings[renewed[column]] = append(fresh.ids, renewed[column]), fresh
	}
}

// learntColumn is the column at an index of the table that an open Column is of.
func (a *Analyzer) learntColumn(open *expr.Expr, index int) *expr.Expr {
	r := a.missing.readings[open.ID()]
	for len(r.ids) <= index {
		r.ids = append(r.ids, a.NewID())
		a.missing.readings[a.lastID] = r
	}
	return withOp(open, expr.Column{ID: r.ids[index], Name: r.table.columns[index].name, Qualifier: qualifierOf(open)})
}

// mayStandFor reports whether a name may be among the columns that an open Column stands for.
// It is not if it was named before, and has since been dropped.
func (m *missingTables) mayStandFor(open *expr.Expr, name string) bool {
	if !open.IsOpen() {
		return false
	}
	index := m.readings[open.ID()].table.index(name)
	return index < 0 || index >= open.Op.(expr.Column).Named
}

// gain gives the column of a name that an open Column may stand for.
func (a *Analyzer) gain(open *expr.Expr, name string, guessed bool) *expr.Expr {
	table := a.missing.readings[open.ID()].table
	if table.index(name) < 0 {
		table.columns = append(table.columns, learntColumn{name, guessed})
		a.missing.learnt++
		clear(a.missing.settled)
	}
	return a.learntColumn(open, table.index(name))
}

// surest keeps, of columns that bear one name, those that are most surely there.
// So a column that was only learnt, or only guessed, never makes a name ambiguous that would not be without it.
func (m *missingTables) surest(columns []*expr.Expr) []*expr.Expr {
	if given := where(columns, func(column *expr.Expr) bool { return !m.holds(column) }); given != nil {
		return given
	}
	if sure := where(columns, func(column *expr.Expr) bool {
		r := m.readings[column.ID()]
		index := slices.Index(r.ids, column.ID())
		return index < 0 || !r.table.columns[index].guessed
	}); sure != nil {
		return sure
	}
	return columns[:1]
}

// fit gives a column for each name, from columns of which some are open: the one of that name, or else, if they go by position,
// the next that no name takes, or else one that is learnt. A null fills in where there can be none.
func (a *Analyzer) fit(at vocab.Span, columns []*expr.Expr, names []string, byPosition bool) []*expr.Expr {
	fitted, spare := make([]*expr.Expr, len(names)), slices.Clone(columns)
	take := func(i int, test func(*expr.Expr) bool) {
		if found := slices.IndexFunc(spare, test); found >= 0 && fitted[i] == nil {
			fitted[i] = spare[found]
			spare = slices.Delete(spare, found, found+1)
		}
	}
	for i, name := range names {
		take(i, called(name))
	}
	for i, name := range names {
		if byPosition && name != "…" {
			take(i, func(column *expr.Expr) bool { return !column.IsOpen() })
		}
		open := slices.IndexFunc(columns, func(column *expr.Expr) bool { return a.missing.mayStandFor(column, name) })
		switch {
		case fitted[i] != nil:
		case open >= 0 && name != "…":
			fitted[i] = a.gain(columns[open], name, byPosition)
		default:
			fitted[i] = a.alias(null(at, types.Of(types.Unknown)), name)
		}
	}
	return fitted
}

// pairOpen pairs the columns of a set operation with an open side. Each side is taken to have what the other is known to.
func (a *Analyzer) pairOpen(at vocab.Span, left, right []*expr.Expr, union logical.Union) (_, _ []*expr.Expr) {
	if !isOpen(right) {
		if union.AllowMissing {
			a.share(right, left, true)
			left = a.withLearnt(left)
			return left, a.fit(at, right, namesOf(left), false)
		}
		return a.fit(at, left, namesOf(right), !union.ByName), right
	}
	if isOpen(left) {
		a.share(right, left, union.ByName)
		a.share(left, right, union.ByName)
		left, right = a.withLearnt(left), a.withLearnt(right)
	}
	right = a.fit(at, right, namesOf(left), !union.ByName)
	for i, column := range right { // Under the left's names, the two can be paired again when they have learnt more.
		if !called(left[i].Name())(column) {
			right[i] = a.alias(column, left[i].Name())
		}
	}
	return left, right
}

func namesOf(columns []*expr.Expr) []string { return each(columns, (*expr.Expr).Name) }

// share has open columns gain the names that others have learnt, or all of the others' names.
func (a *Analyzer) share(from, to []*expr.Expr, all bool) {
	a.fit(vocab.Span{}, to, namesOf(where(from, func(column *expr.Expr) bool { return all || a.missing.holds(column) })), false)
}
