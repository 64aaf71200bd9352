package eval

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A typeReader tells package infer of the values and classes that the program has made so far.
type typeReader struct {
	infer.Reader
	m *machine
}

func (m *machine) newTypeReader() *typeReader {
	return &typeReader{infer.Reader{Class: m.classNamed, Saw: m.compiler.noteSum}, m}
}

func (m *machine) classNamed(name string) *syntax.Class {
	for _, c := range m.classes {
		if c.node.Name.Name == name {
			return c.node
		}
	}
	return nil
}

func (r *typeReader) termOf(v Value) infer.Term {
	switch f := v.(type) {
	case *value.Function:
		code := f.Code.(*function)
		return r.Term(code.node, r.lookupIn(code.env))
	case *value.Builtin:
		return infer.Term{Result: func(args ...value.Type) value.Type { return r.Builtin(f.Name[strings.LastIndex(f.Name, ".")+1:], args) }}
	}
	return infer.Term{Type: r.m.typeOf(v, infer.MaxDepth)}
}

// lookupIn leaves the names of libraries undefined, since infer knows those by itself.
func (r *typeReader) lookupIn(env *scope) infer.Lookup {
	return func(name *syntax.Name) (infer.Term, bool) {
		v := env.find(name.Name)
		if v == nil || v.value == nil {
			return infer.Term{}, false
		}
		term := r.termOf(v.value)
		u, isUnknown := v.value.(*Unknown)
		if term.Result == nil && (v.value.TypeName() == "function" || isUnknown && u.Library != "") {
			return infer.Term{}, false
		}
		return term, true
	}
}

// method types a call, and charges the program for the reading.
func (r *typeReader) method(receiver value.Type, c infer.Call) value.Type {
	before := r.Work()
	t := r.Method(receiver, c)
	r.m.Spend(r.Work() - before)
	return t
}
