package edit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// reserved holds the names that the builder's own code relies on.
var reserved = []string{"_", "sc", "spark", "range", "len", "str", "print", "println", "Seq"}

func (p *Program) rename(site int, name string) *Program {
	if name == "" {
		refuse("builder.noName")
	}
	if !p.isName(name) {
		refuse("builder.badName", vocab.Code(name))
	}
	if slices.Contains(reserved, name) {
		refuse("builder.nameTaken", vocab.Code(name))
	}
	p.rddAt(site)
	p, v := p.named(site)
	if v.Name == name {
		return p
	}
	var splices []splice
	for _, mention := range p.mentions(v) {
		s := replace(mention, name)
		if p.origins[mention.Start] == site {
			s.with.origins[0] = site // an undefined name is its own site
		}
		splices = append(splices, s)
	}
	// The name is free if the variable has no mention more or less than it had.
	next := p.apply(splices...)
	renamed := next.mentions(next.variable(next.at(site)))
	captured := slices.ContainsFunc(renamed, func(n *syntax.Name) bool { return next.origins[n.Start] != written && next.origins[n.Start] != site })
	redeclared := slices.ContainsFunc(p.writes[name], func(w write) bool { return w.scope == p.scopeAround(v) })
	if captured || redeclared || len(renamed) != len(splices) {
		refuse("builder.nameTaken", vocab.Code(name))
	}
	return next
}

// isName leaves the keywords to the parser.
func (p *Program) isName(name string) bool {
	if strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return false
	}
	var trial *Program
	problem := attempt(func() { trial = p.with(p.declare(name, literal("1"))) })
	return problem.Key == "" && len(trial.writes[name]) == 1
}
