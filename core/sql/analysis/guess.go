package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Guess is a column that several missing tables may have.
type Guess struct {
	At     vocab.Span
	Column string
	// Tables are their names, the likeliest first.
	Tables []string
}

// A candidate is an open column that may stand for a name.
type candidate struct {
	open  *expr.Expr
	outer bool
}

// learn takes a name that is found nowhere for a column of a missing table, if one is within reach.
func (s scope) learn(at vocab.Span, parts []string) (match, bool) {
	candidates, first := s.candidates(parts)
	if len(candidates) == 0 {
		return match{}, false
	}
	name := parts[first]
	slices.SortStableFunc(candidates, func(a, b candidate) int { return s.likelihood(b, name) - s.likelihood(a, name) })
	tables := slices.Compact(each(candidates, func(c candidate) string { return s.missing.readings[c.open.ID()].table.name }))
	chosen := candidates[0]
	// Where one of them is known to have it, the guess has been made before.
	guessed := len(tables) > 1 && s.missing.readings[chosen.open.ID()].table.index(name) < 0
	if guessed {
		table := tables[min(max(s.catalog.Choose(Guess{at, name, tables}), 0), len(tables)-1)]
		chosen = where(candidates, func(c candidate) bool { return s.missing.readings[c.open.ID()].table.name == table })[0]
	}
	column := s.gain(chosen.open, name, guessed)
	if chosen.outer {
		column = s.outer.refer(column)
	}
	return match{column, parts[first+1:]}, true
}

// candidates gives the open columns that may stand for a name, and which of its parts would then be the column.
func (s scope) candidates(parts []string) (found []candidate, first int) {
	inner := slices.Concat(s.levels...)
	var outer []*expr.Expr
	if s.outer != nil {
		outer = slices.Concat(s.outer.levels...)
	}
	add := func(columns []*expr.Expr, outer bool) {
		for _, column := range columns {
			if s.missing.mayStandFor(column, parts[first]) && (first == 0 || strings.EqualFold(qualifierOf(column), parts[first-1])) &&
				!slices.ContainsFunc(found, func(c candidate) bool { return c.open.ID() == column.ID() }) {
				found = append(found, candidate{column, outer})
			}
		}
	}
	for first = 1; first < min(len(parts), 4); first++ {
		if s.hasQualifier(parts[first-1]) {
			add(inner, false)
			return found, first
		} else if s.outer != nil && s.outer.hasQualifier(parts[first-1]) {
			add(outer, true)
			return found, first
		}
	}
	first = 0
	if add(inner, false); found == nil || s.compared {
		add(outer, true)
	}
	return found, first
}

// mayHold reports whether a name in a subquery is likelier to be of its own missing tables than a known column of the query around it.
// It is not where it is compared with one of their columns, as that is how the two are correlated.
func (s scope) mayHold(parts []string) bool {
	candidates, first := s.candidates(parts)
	own := slices.ContainsFunc(candidates, func(c candidate) bool { return !c.outer })
	return own && (first > 0 || s.against == nil || is[expr.Outer](s.against))
}

// likelihood scores a table for a name. Of equals the first is taken, since a query mostly starts from its widest table.
func (s scope) likelihood(c candidate, name string) (score int) {
	r := s.missing.readings[c.open.ID()]
	if s.against != nil && s.missing.readings[idOf(s.against)] == r {
		score -= 8 // Two columns that are compared are seldom of one table.
	}
	if r.table.index(name) >= 0 {
		score += 4
	}
	// As customer_name is of customers, and c_name of a table with c_custkey. But customer_id may be in any table that refers to them.
	prefix, rest, _ := strings.Cut(strings.ToLower(name), "_")
	table := strings.ToLower(r.table.name[strings.LastIndexAny(strings.TrimRight(r.table.name, "/"), "/")+1:])
	if rest == "" || len(prefix) > 2 && (rest == "id" || rest == "key") {
		return score
	}
	if strings.EqualFold(prefix, qualifierOf(c.open)) || strings.HasPrefix(table, prefix) ||
		len(prefix) > 2 && (strings.Contains(table, "."+prefix) || strings.Contains(table, "_"+prefix)) {
		score += 2
	}
	if len(prefix) <= 2 && slices.ContainsFunc(r.table.columns, func(column learntColumn) bool { return strings.HasPrefix(strings.ToLower(column.name), prefix+"_") }) {
		score += 3
	}
	return score
}

func idOf(e *expr.Expr) int {
	if outer, ok := e.Op.(expr.Outer); ok {
		return outer.ID
	}
	return e.ID()
}

// resolveCompared resolves the two columns of an equality, the surer one first, since it tells where the other is not.
func (s scope) resolveCompared(sides []*expr.Expr) []*expr.Expr {
	sureness := func(e *expr.Expr) int {
		name, ok := e.Op.(expr.Name)
		if !ok || len(name.Parts) > 1 {
			return 1
		} else if _, known := s.known(e.At, name.Parts); known {
			return 1
		} else if s.outer != nil && slices.ContainsFunc(slices.Concat(s.outer.levels...), called(name.Parts[0])) {
			return -1
		}
		return 0
	}
	first := 0
	if sureness(sides[1]) > sureness(sides[0]) {
		first = 1
	}
	resolved := make([]*expr.Expr, 2)
	s.compared = true
	resolved[first] = s.resolve(sides[first])
	s.against = resolved[first]
	resolved[1-first] = s.resolve(sides[1-first])
	return resolved
}
