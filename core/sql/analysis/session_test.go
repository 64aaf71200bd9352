package analysis

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A session is a catalog of views. If it is open, any other name is a missing table.
type session struct {
	*Analyzer
	t       testing.TB
	views   map[string]*logical.Plan
	open    bool
	guesses []string
	choice  int
}

func newSession(t testing.TB) *session {
	s := &session{t: t, views: map[string]*logical.Plan{}}
	s.Analyzer = New(s)
	return s
}

//go:embed testdata/queries.txt
var recording string

// recordedSession has the tables of the recording.
func recordedSession(t testing.TB) *session {
	s := newSession(t)
	header, _, _ := strings.Cut(recording, "\n\n")
	for line := range strings.Lines(header) {
		if table, ok := strings.CutPrefix(line, "table "); ok {
			name, columns, _ := strings.Cut(table, " ")
			s.define(name, columns)
		}
	}
	return s
}

func (s *session) Table(at vocab.Span, name []string) (*logical.Plan, []string) {
	whole := strings.ToLower(strings.Join(name, "."))
	if s.views[whole] == nil && s.open {
		return s.OpenRelation(at, whole, whole), nil
	}
	return s.views[whole], []string{"orders"}
}

func (s *session) Function(name string) *expr.UDF {
	if name == "shout" {
		return &expr.UDF{Name: name, Returns: types.Of(types.String)}
	}
	return nil
}

func (s *session) Choose(guess Guess) int {
	s.guesses = append(s.guesses, guess.Column+" in "+strings.Join(guess.Tables, " or "))
	return s.choice
}

func (s *session) define(name, columns string) *logical.Plan {
	schema, err := parser.Schema(parser.Text{SQL: columns})
	if err != nil {
		s.t.Fatal(err)
	}
	s.views[name] = s.must(s.analyze(logical.New(vocab.Span{}, &logical.LocalRelation{}, s.Columns(vocab.Span{}, schema))))
	return s.views[name]
}

func (s *session) sql(query string) (*logical.Plan, error) {
	statement, err := parser.OneStatement(parser.Text{SQL: query, Program: query, At: vocab.Span{End: len(query)}})
	if err != nil {
		return nil, err
	}
	written, ok := statement.Command.(parser.Query)
	if !ok {
		return nil, errors.New("no query")
	}
	return s.analyze(written.Plan)
}

// analyze also holds the result to what the package promises.
func (s *session) analyze(written *logical.Plan) (*logical.Plan, error) {
	s.t.Helper()
	plan, err := s.Analyze(written)
	if err == nil {
		if flaw := flawIn(plan, nil, map[int]bool{}); flaw != "" {
			s.t.Errorf("%s in\n%s", flaw, outline(plan, ""))
		}
	}
	return plan, err
}

func (s *session) must(plan *logical.Plan, err error) *logical.Plan {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
	return plan
}

// flawIn says what an analysed plan holds that it may not.
func flawIn(p *logical.Plan, outer []*expr.Expr, made map[int]bool) (flaw string) {
	var input []*expr.Expr
	for _, below := range p.Inputs {
		if flaw := flawIn(below, outer, made); flaw != "" {
			return flaw
		}
		input = append(input, below.Output()...)
	}
	note := func(wrong bool, what string, e *expr.Expr) {
		if wrong && flaw == "" {
			flaw = fmt.Sprintf("%T has %s: %s", p.Op, what, functions.Name(e))
		}
	}
	makes := func(e *expr.Expr) {
		note(made[e.ID()] || e.ID() == 0, "an ID that is not its own", e)
		made[e.ID()] = true
	}
	used, named := p.Exprs, []*expr.Expr(nil)
	switch op := p.Op.(type) {
	case logical.Relation, *logical.LocalRelation, logical.Range:
		used = nil
	case logical.Generate:
		used = p.Exprs[0].Args
	case logical.Expand:
		if used = p.Exprs[op.Columns:]; len(used)%op.Columns != 0 {
			return "an Expand has a short row"
		}
	case logical.Project, logical.Window:
		named = p.Exprs
	case logical.Aggregate:
		named = p.Exprs[op.Keys:]
	case logical.Union, logical.Intersect, logical.Except:
		if !slices.EqualFunc(p.Inputs[0].Output(), p.Inputs[1].Output(), func(a, b *expr.Expr) bool {
			return a.Type.Same(b.Type) || a.Type.Holds(types.Unknown) || b.Type.Holds(types.Unknown)
		}) {
			return "the sides of a set operation differ"
		}
	case logical.Table, logical.With, logical.Having, logical.Pivot, logical.Rename, logical.Values:
		return fmt.Sprintf("%T is left", op)
	}
	for _, column := range named {
		note(column.ID() == 0, "a column without an ID", column)
	}
	for _, column := range p.Output() {
		if withID(input, column.ID()) == nil {
			makes(column)
		}
	}
	_, windows := p.Op.(logical.Window)
	_, groups := p.Op.(logical.Aggregate)
	for _, whole := range used {
		note(!groups && aggregates(whole), "an aggregate", whole)
		note(windows != hasOver(whole) || windows && !is[expr.Over](whole.Args[0]), "a misplaced window", whole)
		whole.Any(func(e *expr.Expr) bool {
			note(!e.Resolved || is[expr.Name](e) || is[expr.Filtered](e) || isGrouping(e) || isGenerator(e), "what analysis should replace", e)
			note(is[expr.Column](e) && withID(input, e.ID()) == nil, "a column from nowhere", e)
			note(is[expr.Column](e) && !e.Nullable && slices.ContainsFunc(input, func(c *expr.Expr) bool { return c.ID() == e.ID() && c.Nullable }) &&
				slices.Contains(named, whole), "a column that may be null after all", e)
			note(is[expr.Outer](e) && withID(outer, idOf(e)) == nil, "an outer column from nowhere", e)
			if plan := planIn(e); plan != nil && flaw == "" {
				flaw = flawIn(plan, e.Args, map[int]bool{})
			}
			return false
		})
	}
	return flaw
}

// outline writes a plan with an operator to a line.
func outline(p *logical.Plan, indent string) string {
	name := fmt.Sprintf("%T", p.Op)
	text := strings.TrimRight(indent+name[strings.Index(name, ".")+1:]+" "+strings.Join(each(p.Exprs, func(e *expr.Expr) string {
		if is[expr.Outer](e) {
			return "outer"
		}
		return functions.Name(e)
	}), ", "), " ") + "\n"
	for _, input := range p.Inputs {
		text += outline(input, indent+"  ")
	}
	return text
}

// answer is a plan's columns or an error's class, as the recorder writes them.
func answer(plan *logical.Plan, err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return "error " + failure.Class
	} else if failure, ok := errors.AsType[*parser.Error](err); ok {
		return "error " + failure.Class
	} else if err != nil {
		return err.Error()
	}
	return spellFields(plan.Schema())
}

func spellFields(schema types.Schema) string {
	return strings.Join(each(schema, func(field types.Field) string { return field.Name + ": " + spell(field) }), ", ")
}

func spell(field types.Field) string {
	name := field.Type.String()
	switch field.Type.Kind {
	case types.Struct:
		name = "struct<" + spellFields(field.Type.Fields) + ">"
	case types.Array, types.Map:
		name = field.Type.TypeName() + "<" + strings.Join(each(field.Type.Fields, spell), ", ") + ">"
	}
	if !field.Nullable {
		return name + "!"
	}
	return name
}
