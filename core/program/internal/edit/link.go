package edit

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// A link is one call in a chain, such as the `.map(f)` of `a.map(f).count()`.
type link struct {
	spark.Operator // zero for an RDD that no operator made, such as `new MyRDD(a)`
	// node is the call with all that it is called on: `a.map(f)`.
	node     syntax.Node
	name     syntax.Range
	receiver syntax.Node
	call     *syntax.Call // of the first list of arguments, if it has one
	args     []syntax.Arg
}

func (p *Program) operator(name string) (spark.Operator, bool) {
	for _, operator := range p.operators {
		if operator.Name == name {
			return operator, true
		}
	}
	return spark.Operator{}, false
}

// noteLink needs the parents of n, which index has set on its way down.
func (p *Program) noteLink(n syntax.Node) {
	if l, ok := p.linkOf(n); ok {
		p.links = append(p.links, l)
	}
}

// linkOf reads a selection or a union by symbol as a link, if it names an operator.
func (p *Program) linkOf(n syntax.Node) (l link, ok bool) {
	switch n := n.(type) {
	case *syntax.Binary:
		l = link{node: n, name: n.OpRange, receiver: n.X, args: []syntax.Arg{{Value: n.Y}}}
		l.Operator, _ = p.operator("union")
		return l, n.Op == p.either("++", "+")
	case *syntax.Select:
		l = p.methodCall(n)
		l.Operator, ok = p.operator(n.Name.Name)
	}
	return l, ok
}

// methodCall reads any selection as a link, though one with no Operator.
func (p *Program) methodCall(n *syntax.Select) link {
	l := link{name: n.Name.Range, receiver: n.X}
	if l.node, l.call = p.applied(n); l.call != nil {
		l.args = l.call.Args
	}
	return l
}

// applied returns n with all the arguments that follow it, and the first list of them.
func (p *Program) applied(n syntax.Node) (_ syntax.Node, first *syntax.Call) {
	for ; ; n = p.parent(n) {
		switch parent := p.parent(n).(type) {
		case *syntax.TypeApply:
		case *syntax.New:
			return parent, first
		case *syntax.Call:
			if parent.Fn != n {
				return n, first
			} else if first == nil {
				first = parent
			}
		default:
			return n, first
		}
	}
}

// linkEnding returns the link whose result n is.
func (p *Program) linkEnding(n syntax.Node) (link, bool) {
	for {
		switch inner := n.(type) {
		case *syntax.Call:
			n = inner.Fn
		case *syntax.TypeApply:
			n = inner.X
		case *syntax.Paren:
			n = inner.X
		default:
			return p.linkOf(n)
		}
	}
}

// inlineMaker returns the site of the call that makes n, unless n is only a variable.
func (p *Program) inlineMaker(n syntax.Node) (site int, ok bool) {
	l, ok := p.linkEnding(n)
	if ok && l.marks() {
		return p.inlineMaker(l.receiver)
	}
	return p.origins[l.name.Start], ok
}

// linkOn returns the link that is called on n.
func (p *Program) linkOn(n syntax.Node) (link, bool) {
	l, ok := p.linkOf(p.parent(n))
	return l, ok && l.receiver == n
}

// at finds the call that had a site when the edit began.
func (p *Program) at(site int) link {
	offset := slices.Index(p.origins, site)
	if site == NoSite {
		refuse("builder.noCall")
	}
	for _, l := range p.links {
		if l.name.Start == offset {
			return l
		}
	}
	var found syntax.Node
	syntax.Walk(p.tree, func(n syntax.Node) bool {
		_, isName := n.(*syntax.Name)
		_, isNew := n.(*syntax.New)
		if (isName || isNew) && n.Where().Start == offset {
			found = n
		}
		return found == nil
	})
	if found == nil {
		refuse("builder.noCall")
	}
	l := link{name: found.Where()}
	if selection, ok := p.parent(found).(*syntax.Select); ok && selection.X != found {
		if found = selection; selection.Name.Name != "rdd" {
			refuse("builder.noCall") // it is inside a DataFrame
		}
	}
	l.node, _ = p.applied(found)
	if _, extended := p.parent(l.node).(*syntax.Class); extended {
		refuse("builder.noCall")
	}
	return l
}

// input returns the RDD that l is called on, or nil if that is the context.
func (p *Program) input(l link) syntax.Node {
	if l.receiver == nil || l.Kind == spark.Source || p.isContext(l.receiver) {
		return nil
	}
	return l.receiver
}

func (p *Program) isContext(n syntax.Node) bool {
	code := p.of(n).bytes
	return code == "sc" || strings.HasSuffix(code, ".sparkContext")
}

// other returns the second RDD that l takes, or nil.
func (l link) other() syntax.Node {
	if l.Inputs() < 2 || len(l.args) == 0 {
		return nil
	}
	return l.args[0].Value
}

// marks reports whether l only changes how its RDD is kept or labelled.
func (l link) marks() bool { return l.Kind == spark.Persistence || l.Name == "setName" }

func (l link) caches() bool { return l.Name == "cache" || l.Name == "persist" }

// whole extends an RDD's expression over the brackets and the calls such as cache() that give the same RDD.
func (p *Program) whole(n syntax.Node) syntax.Node {
	for {
		if paren, ok := p.parent(n).(*syntax.Paren); ok {
			n = paren
		} else if l, ok := p.linkOn(n); ok && l.marks() {
			n = l.node
		} else {
			return n
		}
	}
}

// extend calls more on the expression n.
func (p *Program) extend(n syntax.Node, more text) *Program {
	call, isCall := n.(*syntax.Call)
	if _, isBinary := n.(*syntax.Binary); isBinary || isCall && call.Infix {
		return p.apply(insert(n.Where().Start, literal("(")), insert(n.Where().End, literal(")."), more))
	}
	return p.apply(insert(n.Where().End, literal("."), more))
}

// unlink takes the calls from l to the end of last out of their chain, but no comment before them.
func (p *Program) unlink(l link, last syntax.Node) splice {
	start, end := l.receiver.Where().End, last.Where().End
	if first := last.Where().Start; first < l.node.Where().Start {
		return splice{first, end, concat(p.between(first, start), literal(strings.Repeat(")", strings.Count(p.bytes[first:l.node.Where().Start], "("))))}
	}
	if gap := p.bytes[start:l.name.Start]; strings.ContainsAny(gap, "#/") && strings.HasSuffix(gap, ".") {
		return p.erase(l.name.Start-1, end)
	}
	return splice{start: start, end: end}
}
