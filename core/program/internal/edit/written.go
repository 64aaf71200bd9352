package edit

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/lambda"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// Written is how a call stands in the text, for those who advise changes to it.
type Written struct {
	Name string
	// Dotted is set if it is written as `.name`, and not as `a map f` or `a ++ b`. If not, only Name and Function are filled in.
	Dotted bool
	// Args is its first list of arguments. Curried is set if another list follows.
	Args    []Argument
	Curried bool
	// Braces is set if the list is a block, as in `map { x => x }`.
	Braces bool
	// Function is about its first argument.
	Function lambda.Facts
	// Removal takes it out of its chain, or out of the program if nothing but a variable would be left.
	Removal Splice
}

// An Argument is where one stands, with any name before it.
type Argument struct {
	Start, End int
	IsVariable bool
}

// A Splice replaces a stretch of the text.
type Splice struct {
	Start, End int
	Text       string
}

// Written describes the call of an operator or any other method at a site. It is zero if there is none.
func (p *Program) Written(site int) (w Written) {
	l, found := p.callAt(site)
	if !found {
		return w
	}
	if w.Name = p.source.Of(l.name); len(l.args) > 0 {
		w.Function = lambda.Read(p.source, l.Name, l.args[0].Value, p.definedFunction(l.args[0].Value))
	}
	gap := p.source.Of(syntax.Range{Start: l.receiver.Where().End, End: l.name.Start})
	if w.Dotted = strings.HasSuffix(strings.TrimSpace(gap), "."); !w.Dotted {
		return w
	}
	for _, arg := range l.args {
		_, isVariable := arg.Value.(*syntax.Name)
		start := arg.Value.Where().Start
		if arg.Name != nil {
			start = arg.Name.Start
		}
		w.Args = append(w.Args, Argument{start, arg.Value.Where().End, isVariable})
	}
	if l.call != nil {
		w.Curried, w.Braces = l.node != l.call, !strings.HasPrefix(p.source.Of(l.call.ArgList), "(")
	}
	removal := p.removal(l)
	w.Removal = Splice{removal.start, removal.end, removal.with.bytes}
	return w
}

func (p *Program) callAt(site int) (l link, found bool) {
	if i := slices.IndexFunc(p.links, func(l link) bool { return l.name.Start == site }); i >= 0 {
		return p.links[i], true
	}
	syntax.Walk(p.tree, func(n syntax.Node) bool {
		if selection, ok := n.(*syntax.Select); ok && selection.Name.Start == site {
			l, found = p.methodCall(selection), true
		}
		return !found
	})
	return l, found
}

// definedFunction returns the function of the program that n names, or nil.
func (p *Program) definedFunction(n syntax.Node) *syntax.Func {
	name, ok := syntax.Unparen(n).(*syntax.Name)
	if !ok {
		return nil
	}
	w := p.lastWrite(name)
	switch by := w.by.(type) {
	case *syntax.Func:
		if by.Name == w.name { // and not one of its parameters
			return by
		}
	case *syntax.Assign:
		function, _ := by.Value.(*syntax.Func)
		return function
	}
	return nil
}
