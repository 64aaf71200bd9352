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
		if _, inBlock := p.parent(l.node).(*syntax.Block); inBlock && p.isIdleWithout(l) {
			statements = append(statements, l.node)
		} else {
			splices = append(splices, p.removal(l))
		}
	}
	return p.apply(append(splices, p.remove(statements)...)...)
}

// removal takes a call out of its chain, and with it a statement that would be left with nothing to do.
func (p *Program) removal(l link) splice {
	switch _, inBlock := p.parent(l.node).(*syntax.Block); {
	case !p.isIdleWithout(l):
		return p.unlink(l, l.node)
	case inBlock:
		return p.remove([]syntax.Node{l.node})[0]
	}
	return replace(l.node, p.either("()", "None"))
}

// isIdleWithout reports whether a call is all that a statement does, as in `data.cache()` and `self.data.cache()`.
func (p *Program) isIdleWithout(l link) bool {
	idle := !p.isUsed(l.node)
	syntax.Walk(l.receiver, func(n syntax.Node) bool {
		_, isCall := n.(*syntax.Call)
		_, isLink := p.linkOf(n)
		idle = idle && !isCall && !isLink
		return idle
	})
	return idle
}
