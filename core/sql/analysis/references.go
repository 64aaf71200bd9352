package analysis

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A scope is what the names in one operator's expressions can mean.
type scope struct {
	query
	// levels has the columns of its inputs, and then any that it may fetch from further down.
	levels [][]*expr.Expr
	// hidden are the keys that a join with USING merged. They answer only to a qualified name.
	hidden []*expr.Expr
	// grouped is the input of an Aggregate below, whose columns an aggregate function sees first.
	grouped []*expr.Expr
	// lateral are the columns that came earlier in the same SELECT.
	lateral []*expr.Expr
	// variables are the parameters of the lambdas around the name, the innermost last.
	variables types.Schema
	// compared is set within one side of an equality of two columns, and against is the other side, if that is resolved.
	compared bool
	against  *expr.Expr
}

func (q query) scopeOf(inputs ...*logical.Plan) scope {
	return scope{query: q, levels: [][]*expr.Expr{slices.Concat(each(inputs, (*logical.Plan).Output)...)}, hidden: slices.Concat(each(inputs, hiddenIn)...)}
}

// A match is a column, and the rest of a name, which picks fields within it.
type match struct {
	column *expr.Expr
	fields []string
}

// resolveReference finds what a name means. A missing table gains a column only if all else fails.
func (s scope) resolveReference(at vocab.Span, parts []string) *expr.Expr {
	for _, variable := range slices.Backward(s.variables) {
		if strings.EqualFold(variable.Name, parts[0]) {
			return extractFields(at, match{as(expr.New(at, expr.Variable{Name: variable.Name}), variable.Type, variable.Nullable), parts[1:]})
		}
	}
	if found, ok := s.known(at, parts); ok {
		return extractFields(at, found)
	}
	if name := strings.ToLower(parts[0]); len(parts) == 1 && slices.Contains(bareFunctions, name) {
		return call(at, strings.Replace(name, "__", "_", 1))
	}
	if earlier := where(s.lateral, called(parts[0])); len(earlier) > 1 {
		fail(at, "AMBIGUOUS_LATERAL_COLUMN_ALIAS", vocab.Say("sql.alias-twice", vocab.Code(parts[0])))
	} else if len(earlier) == 1 && (len(parts) == 1 || !s.hasQualifier(parts[0])) {
		return extractFields(at, match{earlier[0].AsColumn(), parts[1:]})
	}
	if s.outer != nil && !s.mayHold(parts) {
		if found, ok := s.outer.known(at, parts); ok {
			return extractFields(at, match{s.outer.refer(found.column), found.fields})
		}
	}
	found, ok := s.learn(at, parts)
	if !ok {
		s.unresolved(at, strings.Join(parts, "."))
	}
	return extractFields(at, found)
}

// bareFunctions may be called without brackets.
var bareFunctions = []string{"current_date", "current_timestamp", "current_user", "grouping__id"}

func extractFields(at vocab.Span, found match) *expr.Expr {
	e := placed(found.column, at)
	for _, field := range found.fields {
		if e.Type.Kind > types.Null && !e.Type.Nested() {
			fail(at, "INVALID_EXTRACT_BASE_FIELD_TYPE", vocab.Say("functions.field", vocab.Code(field), vocab.Code(e.Type.SQL())))
		}
		e = call(at, "getitem", e, constant(at, field, types.String))
	}
	return e
}

func (s scope) allLevels() [][]*expr.Expr { return append(slices.Clip(s.levels), s.grouped) }

func (s scope) hasQualifier(name string) bool {
	return slices.ContainsFunc(slices.Concat(s.allLevels()...), func(column *expr.Expr) bool { return strings.EqualFold(qualifierOf(column), name) })
}

// known looks for a name among the columns that are known to be there.
func (s scope) known(at vocab.Span, parts []string) (match, bool) {
	for _, columns := range s.allLevels() {
		// The name may start with a catalog and a database, which are not checked.
		for first := min(len(parts)-1, 3); first >= 0; first-- {
			fits := func(column *expr.Expr) bool {
				return called(parts[first])(column) && (first == 0 || strings.EqualFold(qualifierOf(column), parts[first-1]))
			}
			found := where(columns, fits)
			if first > 0 && found == nil {
				found = where(s.hidden, fits)
			}
			if found != nil {
				column := s.only(at, parts[first], found)
				op := column.Op.(expr.Column)
				op.Name = parts[first] // Spark keeps the case in which it was asked for.
				return match{withOp(column, op), parts[first+1:]}, true
			}
		}
	}
	return match{}, false
}

// only picks the one column that a name means, of all that bear it.
func (a *Analyzer) only(at vocab.Span, name string, columns []*expr.Expr) *expr.Expr {
	columns = a.missing.surest(columns)
	if slices.ContainsFunc(columns, func(other *expr.Expr) bool { return other.ID() != columns[0].ID() }) {
		message := vocab.Say("sql.ambiguous", vocab.Code(name), vocab.Number(len(columns)))
		if names := slices.Compact(each(columns, fullName)); len(names) > 1 {
			message = vocab.Say("sql.ambiguous-among", vocab.Code(name), codes(names))
		}
		fail(at, "AMBIGUOUS_REFERENCE", message)
	}
	return columns[0]
}

func fullName(column *expr.Expr) string {
	return strings.TrimPrefix(qualifierOf(column)+"."+column.Name(), ".")
}

func codes(names []string) vocab.List {
	return vocab.ListOf(names, func(name string) vocab.Code { return vocab.Code(name) })
}

func (s scope) unresolved(at vocab.Span, name string) {
	var columns []*expr.Expr
	if len(s.levels) > 0 {
		columns = s.levels[0]
	}
	if len(columns) == 0 {
		fail(at, "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION", vocab.Say("sql.no-columns", vocab.Code(name)))
	}
	fail(at, "UNRESOLVED_COLUMN.WITH_SUGGESTION", noColumn(name, columns))
}

// noColumn names the near match of a name, or else the columns that there are.
func noColumn(name string, columns []*expr.Expr) vocab.Message {
	names := each(columns, (*expr.Expr).Name)
	if strings.Contains(name, ".") {
		names = each(columns, fullName)
	}
	message := vocab.Say("sql.no-column", vocab.Code(name))
	if near := suggesting(message, name, names); near.Key != message.Key {
		return near
	}
	return vocab.Say("sql.columns-are", message, codes(names))
}

// rebind finds a column that came with its ID, as from df["x"]. An outer join since may have let it be null.
func (s scope) rebind(e *expr.Expr) *expr.Expr {
	for _, columns := range append(s.allLevels(), s.hidden) {
		if column := withID(columns, e.ID()); column != nil {
			s.detectAmbiguousSelfJoin(e)
			op := column.Op.(expr.Column)
			op.Name, op.Named = e.Name(), e.Op.(expr.Column).Named
			return placed(withOp(column, op), e.At)
		}
	}
	s.detectAmbiguousSelfJoin(e)
	if s.outer != nil && withID(slices.Concat(s.outer.allLevels()...), e.ID()) != nil {
		return s.outer.refer(s.outer.rebind(e))
	}
	class := "MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_MISSING_FROM_INPUT"
	if slices.ContainsFunc(slices.Concat(s.levels...), called(e.Name())) {
		class = "MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_APPEAR_IN_OPERATION"
	}
	panic(&Error{e.At, class, vocab.Say("sql.foreign-column", vocab.Code(e.Name()))})
}
