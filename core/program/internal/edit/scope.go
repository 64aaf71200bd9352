package edit

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// A write is a place that gives a variable a value.
type write struct {
	name *syntax.Name
	// by is the assignment, function or loop that does so.
	by syntax.Node
	// scope is where the variable is known. It is nil if the write declares nothing.
	scope syntax.Node
}

func (p *Program) noteVariables(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Name:
		if p.isVariable(n) {
			p.variables[n.Name] = append(p.variables[n.Name], n)
		}
	case *syntax.Assign:
		for _, target := range n.Targets {
			if p.python || n.Keyword != "" {
				p.notePattern(target, n, p.scopeAround(n))
			} else if _, plain := target.(*syntax.Name); plain {
				p.notePattern(target, n, nil)
			}
		}
	case *syntax.Func:
		if n.Name != nil {
			p.notePattern(n.Name, n, p.scopeAround(n))
		}
		p.noteParams(n.Params, n)
	case *syntax.Class:
		p.classes[n.Name.Name] = n
		p.noteParams(n.Params, n)
	case *syntax.For:
		scope := syntax.Node(n)
		if p.python && n.Yield == syntax.NoKind {
			scope = p.scopeAround(n)
		}
		for _, clause := range n.Clauses {
			p.notePattern(clause.Target, n, scope)
		}
	case *syntax.Match:
		for _, arm := range n.Cases {
			p.notePattern(arm.Pattern, n, syntax.Range{Start: arm.Pattern.Where().Start, End: max(arm.Pattern.Where().End, arm.Body.Where().End)})
		}
	}
}

// isVariable is false of a member's name and of an argument's.
func (p *Program) isVariable(n *syntax.Name) bool {
	switch parent := p.parent(n).(type) {
	case *syntax.Select:
		return parent.Name != n
	case *syntax.Call:
		for _, arg := range parent.Args {
			if arg.Name == n {
				return false
			}
		}
	}
	return true
}

func (p *Program) noteParams(lists [][]syntax.Param, of syntax.Node) {
	for _, list := range lists {
		for _, param := range list {
			p.notePattern(param.Pattern, of, of)
		}
	}
}

func (p *Program) notePattern(pattern, by, scope syntax.Node) {
	syntax.Walk(pattern, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Name:
			if p.python && p.isOuter(n.Name, scope) {
				p.writes[n.Name] = append(p.writes[n.Name], write{n, by, nil})
			} else {
				p.writes[n.Name] = append(p.writes[n.Name], write{n, by, scope})
			}
		case *syntax.Select, *syntax.Index, *syntax.Pin:
			return false
		}
		return true
	})
}

// isOuter reports whether a Python function says that a name is global or nonlocal.
func (p *Program) isOuter(name string, scope syntax.Node) bool {
	for _, mention := range p.variables[name] {
		if said, ok := p.parent(mention).(*syntax.Declare); ok && said.Keyword != "del" && p.scopeAround(said) == scope {
			return true
		}
	}
	return false
}

// scopeAround returns where a declaration at n is known: its block in Scala, its function in Python.
func (p *Program) scopeAround(n syntax.Node) syntax.Node {
	for n = p.parent(n); n != nil; n = p.parent(n) {
		switch n.(type) {
		case *syntax.Func, *syntax.Class:
			return n
		case *syntax.Block:
			if !p.python {
				return n
			}
		}
	}
	return p.tree
}

// declaration returns the name that declares the variable which name means at a place, or nil.
func (p *Program) declaration(name string, at syntax.Node) *syntax.Name {
	var best write
	for _, w := range p.writes[name] {
		switch {
		case w.scope == nil || !p.covers(w.scope, at):
		case best.name == nil, w.scope != best.scope && p.covers(best.scope, w.scope):
			best = w
		case w.scope == best.scope && !p.python && (at == syntax.Node(w.name) || w.by.Where().End <= at.Where().Start):
			best = w // Scala's shell lets a name be declared again
		}
	}
	return best.name
}

// covers is within for scopes, of which the program is the outermost even if a statement fills it.
func (p *Program) covers(scope, inner syntax.Node) bool {
	if loop, ok := scope.(*syntax.For); ok && within(inner, loop.Clauses[0].X) {
		return false // what it loops over is worked out first
	}
	return scope == syntax.Node(p.tree) || inner != syntax.Node(p.tree) && within(inner, scope)
}

// mentions returns every mention of the variable that v means, writes included.
func (p *Program) mentions(v *syntax.Name) (all []*syntax.Name) {
	declared := p.declaration(v.Name, v)
	for _, mention := range p.variables[v.Name] {
		if p.declaration(v.Name, mention) == declared {
			all = append(all, mention)
		}
	}
	return all
}

// writesOf returns the writes of the variable that v means.
func (p *Program) writesOf(v *syntax.Name) (all []write) {
	declared := p.declaration(v.Name, v)
	for _, w := range p.writes[v.Name] {
		if (w.scope == nil || p.covers(w.scope, v)) && p.declaration(v.Name, w.name) == declared {
			all = append(all, w)
		}
	}
	return all
}

// lastWrite returns the write that comes last before a mention. Its name is nil if there is none.
func (p *Program) lastWrite(v *syntax.Name) (last write) {
	for _, w := range p.writesOf(v) {
		if w.by.Where().End <= v.Start || w.scope == w.by {
			last = w
		}
	}
	return last
}

// reads returns the mentions that read what was written at v, going by their order in the text.
func (p *Program) reads(v *syntax.Name) (all []*syntax.Name) {
	writes := p.writesOf(v)
	for _, mention := range p.mentions(v) {
		isWrite := slices.ContainsFunc(writes, func(w write) bool { return w.name == mention })
		if !isWrite && (len(writes) <= 1 || p.lastWrite(mention).name == v) {
			all = append(all, mention)
		}
	}
	return all
}

// overwrites reports whether a stretch of the text gives v's name another value.
func (p *Program) overwrites(stretch syntax.Node, v *syntax.Name) bool {
	declared := p.declaration(v.Name, v)
	for _, w := range p.writes[v.Name] {
		if w.name != v && within(w.name, stretch) && (p.declaration(v.Name, w.name) == declared || w.scope == p.scopeAround(v)) {
			return true
		}
	}
	return false
}

// freshName returns a name that the program does not use, and that is not in taken.
func (p *Program) freshName(taken ...string) string {
	for n := 0; ; n++ {
		name := "rdd" + strconv.Itoa(n+1)
		if letters := "abcdefghijmpqrstuw"; n < len(letters) { // the rest are for functions' parameters
			name = letters[n : n+1]
		}
		if p.variables[name] == nil && !slices.Contains(taken, name) {
			return name
		}
	}
}
