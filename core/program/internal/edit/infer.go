package edit

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// rows returns the type of an RDD's rows, as far as the text shows it. The node may be nil.
func (p *Program) rows(n syntax.Node) infer.Type { return infer.Item(p.typeOf(n)) }

func (p *Program) typeOf(n syntax.Node) infer.Type {
	r := p.reader()
	return r.Term(n, p.lookupFor(r)).Type
}

func (p *Program) reader() *infer.Reader {
	return &infer.Reader{Python: p.python, Class: func(name string) *syntax.Class { return p.classes[name] }}
}

// lookupFor gives a variable the type of the last write to it in the text.
func (p *Program) lookupFor(r *infer.Reader) infer.Lookup {
	return func(mention *syntax.Name) (infer.Term, bool) {
		w := p.lastWrite(mention)
		if w.name == nil {
			return infer.Term{}, false
		}
		if function := p.definedFunction(mention); function != nil {
			return r.Term(function, p.lookupFor(r)), true
		}
		if _, done := p.types[w.name]; !done {
			p.types[w.name] = infer.Type{} // for what is defined by itself
			p.types[w.name] = p.written(w)
		}
		return infer.Term{Type: p.types[w.name]}, true
	}
}

func (p *Program) written(w write) infer.Type {
	switch by := w.by.(type) {
	case *syntax.Assign:
		if by.Op == "" {
			return p.reader().Bound(w.name.Name, by.Targets[0], p.typeOf(by.Value))
		}
	case *syntax.For:
		return p.reader().Bound(w.name.Name, by.Clauses[0].Target, p.rows(by.Clauses[0].X))
	}
	return infer.Type{}
}

// takesFunction reports whether a link is given code that was written for its rows.
func takesFunction(l link) bool {
	return slices.ContainsFunc(slices.Concat(l.Params()...), func(param spark.Param) bool {
		return param.Default == "" && slices.Contains([]string{"f", "func", "keyfunc", "zeroValue", "createCombiner", "key"}, param.Name)
	})
}
