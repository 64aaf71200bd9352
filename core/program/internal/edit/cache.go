package edit

import "github.com/stagewalk/stagewalk/core/program/internal/syntax"

// cachers returns the calls that cache a link's result, in its chain or on its variable.
func (p *Program) cachers(l link) (found []link) {
	holders := []syntax.Node{l.node}
	if v := p.variable(l); v != nil {
		for _, read := range p.reads(v) {
			holders = append(holders, read)
		}
	}
	for _, holder := range holders {
		whole := p.whole(holder)
		for _, other := range p.links {
			if other.caches() && within(holder, other.receiver) && within(other.node, whole) {
				found = append(found, other)
			}
		}
	}
	return found
}

func (p *Program) uncache(site int) *Program {
	var splices []splice
	var statements []syntax.Node
	for _, l := range p.cachers(p.rddAt(site)) {
		if name, ok := l.receiver.(*syntax.Name); ok && p.onlyMarks(name) && p.whole(name) == l.node {
			statements = append(statements, l.node)
		} else {
			splices = append(splices, p.unlink(l, l.node))
		}
	}
	return p.apply(append(splices, p.remove(statements)...)...)
}
