package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A selection is the resolved columns of a Project or an Aggregate, before windows and generators are pulled out of them.
type selection struct {
	at vocab.Span
	// columns are each a Column or an Alias. Those that a generator adds stand among them as Columns.
	columns    []*expr.Expr
	generators []generator
}

func (q query) resolveProject(p *logical.Plan) *logical.Plan {
	return q.selectFrom(q.scopeOf(p.Inputs[0]).resolveAliases(p.At, p.Exprs), p.Inputs[0])
}

// selectFrom makes a Project, unless the columns aggregate: then all the rows are one group.
func (q query) selectFrom(list selection, input *logical.Plan) *logical.Plan {
	if aggregates(list.expressions()...) {
		return q.aggregate(list, grouping{at: list.at}, input, nil)
	}
	refuse(list.expressions(), isGrouping, "UNSUPPORTED_GROUPING_EXPRESSION", "sql.grouping-here")
	input = q.expose(input, list.expressions())
	return q.extractGenerators(list, input, func(columns []*expr.Expr, input *logical.Plan) *logical.Plan {
		return q.extractWindowExpressions(list.at, columns, keepColumn, func(columns []*expr.Expr) *logical.Plan {
			return project(list.at, columns, input)
		})
	})
}

func (list selection) expressions() []*expr.Expr {
	return slices.Concat(list.columns, each(list.generators, func(g generator) *expr.Expr { return g.call }))
}

func (list selection) generates(column *expr.Expr) bool {
	return slices.ContainsFunc(list.generators, func(g generator) bool { return withID(g.columns, column.ID()) != nil })
}

func keepColumn(column *expr.Expr) *expr.Expr { return column }

// refuse fails at the first part of the expressions that passes a test.
func refuse(list []*expr.Expr, test func(*expr.Expr) bool, class, key string) {
	if found := find(list, test); found != nil {
		fail(found.At, class, vocab.Say(key, vocab.Code(functions.Name(found))))
	}
}

// resolveAliases resolves the columns of a SELECT, and gives each its name. One may use the name of an earlier one.
func (s scope) resolveAliases(at vocab.Span, written []*expr.Expr) selection {
	list := selection{at: at}
	for _, item := range s.expandStars(written) {
		if isGenerator(unaliased(item)) || is[expr.Aliases](item) {
			g := s.resolveGenerator(item)
			list.generators, list.columns = append(list.generators, g), append(list.columns, g.columns...)
			s.lateral = append(s.lateral, g.columns...)
			continue
		}
		column := s.named(item)
		if list.columns = append(list.columns, column); is[expr.Alias](item) && !item.IsOpen() {
			s.lateral = append(s.lateral, column)
		}
	}
	checkPlacement(list.columns)
	return list
}

// named resolves one column of a result.
func (s scope) named(written *expr.Expr) *expr.Expr {
	if is[expr.Alias](written) && written.IsOpen() {
		return written
	}
	resolved := s.resolve(written)
	finished := s.finish(resolved)
	if is[expr.Column](resolved) && resolved == finished {
		return finished
	}
	return s.alias(placed(finished, written.At), s.defaultName(written, resolved))
}

// defaultName is the name of a column. A field and a cast keep that of what they are taken from.
func (s scope) defaultName(written, resolved *expr.Expr) string {
	switch op := written.Op.(type) {
	case expr.Name:
		if !strings.HasPrefix(callee(resolved), "current_") {
			return op.Parts[len(op.Parts)-1]
		}
	case expr.Alias, expr.Column:
		return written.Name()
	case expr.Call:
		if isTimeWindow(written) {
			return op.Name
		}
	case expr.Cast:
		inner, operand := written.Args[0], resolved.Args[0]
		for !op.InSQL && is[expr.Cast](inner) {
			inner, operand = inner.Args[0], operand.Args[0]
		}
		if is[expr.Alias](inner) || isReference(inner) && (!op.InSQL || !is[expr.Call](operand)) {
			return s.defaultName(inner, operand)
		}
	}
	return functions.Name(substitute(resolved, func(e *expr.Expr) *expr.Expr {
		if s.lateralAlias(e) != nil {
			return withOp(e, expr.Column{Name: "lateralAliasReference(" + e.Name() + ")"})
		}
		return nil
	}))
}

// lateralAlias is the earlier Alias of the same SELECT that an expression is the column of, or nil.
func (s scope) lateralAlias(e *expr.Expr) *expr.Expr {
	if earlier := withID(s.lateral, e.ID()); earlier != nil && is[expr.Column](e) && is[expr.Alias](earlier) {
		return earlier
	}
	return nil
}

// inlineLateralAliases puts for the name of an earlier column of the same SELECT what that one computes.
func (s scope) inlineLateralAliases(whole *expr.Expr) *expr.Expr {
	if len(s.lateral) == 0 {
		return whole
	}
	inlined := substitute(whole, func(e *expr.Expr) *expr.Expr {
		earlier := s.lateralAlias(e)
		if earlier == nil {
			return nil
		} else if !functions.Deterministic(earlier) {
			fail(e.At, "", vocab.Say("sql.random-alias", vocab.Code(e.Name())))
		}
		return earlier.Args[0]
	})
	checkSize(inlined, 0)
	return inlined
}

// checkPlacement refuses generators within expressions, and window functions without a window.
func checkPlacement(list []*expr.Expr) {
	refuse(list, isGenerator, "UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS", "sql.generator-here")
	refuse(list, func(e *expr.Expr) bool { return functions.KindOf(callee(e)) == functions.Window },
		"WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", "sql.needs-over")
}

// resolveWithColumns puts each new column where the one of its name was, or else at the end.
func (q query) resolveWithColumns(p *logical.Plan) *logical.Plan {
	added := q.scopeOf(p.Inputs[0]).resolveAliases(p.At, p.Exprs)
	input := q.Settle(p.Inputs[0])
	list := selection{at: p.At, generators: added.generators, columns: slices.Clone(input.Output())}
	for i, column := range added.columns {
		if slices.ContainsFunc(added.columns[:i], called(column.Name())) {
			fail(column.At, "COLUMN_ALREADY_EXISTS", vocab.Say("sql.column-twice", vocab.Code(column.Name())))
		}
		list.columns = q.replacing(list.columns, column)
	}
	return q.selectFrom(list, input)
}

func (q query) replacing(columns []*expr.Expr, added *expr.Expr) (changed []*expr.Expr) {
	old := where(columns, called(added.Name()))
	if old == nil {
		return append(columns, added)
	}
	old = q.missing.surest(old)
	for _, column := range columns {
		switch {
		case !called(added.Name())(column):
			changed = append(changed, column)
		case column == old[0]:
			changed = append(changed, added)
		case is[expr.Alias](added) && slices.Contains(old, column):
			changed = append(changed, q.alias(added.Args[0], added.Name()))
		}
	}
	return changed
}

// resolveDropColumns drops every column of a name that is given as a string, and one that is given as a column.
func (q query) resolveDropColumns(p *logical.Plan) *logical.Plan {
	s := q.scopeOf(p.Inputs[0])
	var dropped []*expr.Expr
	for _, e := range p.Exprs {
		name, isName := e.Op.(expr.Name)
		switch {
		case !isName:
			dropped = append(dropped, e)
		case len(name.Parts) == 1:
			dropped = append(dropped, s.allCalled(e.At, name.Parts[0])...)
		default:
			found, ok := s.known(e.At, name.Parts)
			if !ok && s.hasQualifier(name.Parts[0]) {
				found, ok = s.learn(e.At, name.Parts)
			}
			if ok && len(found.fields) == 0 {
				dropped = append(dropped, found.column)
			}
		}
	}
	input := q.Settle(p.Inputs[0])
	return project(p.At, where(input.Output(), func(column *expr.Expr) bool { return withID(dropped, column.ID()) == nil }), input)
}

// allCalled finds the input's columns of exactly a name. To ask for one is to show that a missing table has it.
func (s scope) allCalled(at vocab.Span, name string) []*expr.Expr {
	if found := where(s.levels[0], called(name)); found != nil {
		return found
	} else if found, ok := s.learn(at, []string{name}); ok {
		return []*expr.Expr{found.column}
	}
	return nil
}

func (q query) resolveRename(p *logical.Plan, op logical.Rename) *logical.Plan {
	if op.From != nil {
		return q.resolveWithColumnsRenamed(p, op)
	}
	columns := p.Inputs[0].Output()
	if isOpen(columns) {
		columns = q.fit(p.At, columns, op.Names, true)
	} else if len(columns) != len(op.Names) {
		fail(p.At, "ASSIGNMENT_ARITY_MISMATCH", vocab.Say("sql.names-count", vocab.Number(len(op.Names)), vocab.Number(len(columns))))
	}
	renamed := make([]*expr.Expr, len(columns))
	for i, column := range columns {
		renamed[i] = q.alias(column, op.Names[i])
	}
	return project(p.At, renamed, p.Inputs[0])
}

// resolveWithColumnsRenamed renames in turn, so a later pair may rename what an earlier one named.
func (q query) resolveWithColumnsRenamed(p *logical.Plan, op logical.Rename) *logical.Plan {
	s := q.scopeOf(p.Inputs[0])
	for i, from := range op.From {
		if !slices.ContainsFunc(op.Names[:i], func(name string) bool { return strings.EqualFold(name, from) }) {
			s.allCalled(p.At, from)
		}
	}
	input := q.Settle(p.Inputs[0])
	return project(p.At, each(input.Output(), func(column *expr.Expr) *expr.Expr {
		for i, from := range op.From {
			if called(from)(column) {
				column = q.alias(unaliased(column), op.Names[i])
			}
		}
		return column
	}), input)
}

func (q query) resolveDeduplicate(p *logical.Plan) *logical.Plan {
	s := q.scopeOf(p.Inputs[0])
	var keys []*expr.Expr
	for _, e := range p.Exprs {
		if name, ok := e.Op.(expr.Name); !ok || len(name.Parts) > 1 {
			keys = append(keys, s.expression(e))
		} else if found := s.allCalled(e.At, name.Parts[0]); found != nil {
			keys = append(keys, found...)
		} else {
			fail(e.At, "_LEGACY_ERROR_TEMP_1201", noColumn(name.Parts[0], s.levels[0]))
		}
	}
	if len(keys) == 0 {
		checkNoMaps(p.At, s.levels[0])
	}
	return node(p.At, p.Op, keys, p.Inputs...)
}

func checkNoMaps(at vocab.Span, columns []*expr.Expr) {
	for _, column := range columns {
		if column.Type.Holds(types.Map) {
			fail(at, "UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE", vocab.Say("sql.compares-map", vocab.Code(column.Name())))
		}
	}
}
