// Package edit makes the graph builder's changes to a program's text. Each is a few small
// splices, so the learner's comments and formatting stay as they were.
//
// A call is named by its site: the offset of its operator's name. The package reads only
// the text. Whether the result runs is for its caller to find out.
package edit

import (
	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/paste"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Program is a parsed text. It never changes: an edit gives another.
type Program struct {
	text
	python    bool
	operators []spark.Operator

	source  *syntax.Source
	tree    *syntax.Block
	parents map[syntax.Node]syntax.Node
	// variables holds each mention of a variable, and writes each place that gives it a value, in order.
	variables map[string][]*syntax.Name
	writes    map[string][]write
	links     []link
	classes   map[string]*syntax.Class
	types     map[*syntax.Name]infer.Type // of the writes that have been asked for
}

// A refusal ends an edit from any depth.
type refusal struct{ reason vocab.Message }

func refuse(key string, args ...vocab.Value) { panic(refusal{vocab.Say(key, args...)}) }

// attempt runs f, and returns why it refused, if it did.
func attempt(f func()) (reason vocab.Message) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case refusal:
			reason = thrown.reason
		default:
			panic(thrown)
		}
	}()
	f()
	return reason
}

// Read parses a program. The problem has an empty Key if there is none.
func Read(source string, python bool) (p *Program, problem vocab.Message) {
	original := literal(source)
	for i := range original.origins {
		original.origins[i] = i
	}
	problem = attempt(func() { p = (&Program{python: python, operators: spark.Operators(python)}).with(original) })
	return p, problem
}

// with parses another text in the same language.
func (p *Program) with(t text) *Program {
	read, mistake := paste.Read(t.bytes, paste.Language(p.either(string(paste.Scala), string(paste.Python))))
	if mistake != nil {
		refuse("builder.unreadable", mistake.Message)
	}
	next := &Program{
		text: t, python: p.python, operators: p.operators, source: read.Source, tree: read.Tree,
		parents: map[syntax.Node]syntax.Node{}, classes: map[string]*syntax.Class{}, types: map[*syntax.Name]infer.Type{},
		variables: map[string][]*syntax.Name{}, writes: map[string][]write{},
	}
	next.index(next.tree)
	return next
}

func (p *Program) index(n syntax.Node) {
	for _, child := range syntax.Children(n) {
		p.parents[child] = n
		p.index(child)
	}
	p.noteVariables(n)
	p.noteLink(n)
}

func (p *Program) either(scala, python string) string {
	if p.python {
		return python
	}
	return scala
}

func within(inner, outer syntax.Node) bool {
	return outer.Where().Start <= inner.Where().Start && inner.Where().End <= outer.Where().End
}

// parent returns the node around n, or nil. In WASM, Go 1.26 traps on a nil key in a large map.
func (p *Program) parent(n syntax.Node) syntax.Node {
	if n == nil {
		return nil
	}
	return p.parents[n]
}
