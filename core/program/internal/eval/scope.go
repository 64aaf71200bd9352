package eval

import (
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A variable holds a value, or nil until it has one.
type variable struct {
	machine *machine
	value   Value
	born    int
	// initial computes the value of a lazy val or an object, on first use.
	initial func() Value
	// method marks a Scala def or by-name parameter, which naming is enough to call.
	method bool
	// declared is the Scala type that what is assigned to it must have, if that is known.
	declared string
	// definition is the Scala class or object that it was declared by, if any.
	definition *syntax.Class
}

func (m *machine) Variable(initial Value) value.Variable {
	return &variable{machine: m, value: initial, born: m.Now()}
}

func (v *variable) Get() Value {
	if v.value == nil && v.initial != nil {
		v.machine.computeOnce(v)
	}
	return value.Current(v.value)
}

func (v *variable) Set(to Value) {
	v.machine.record(v)
	v.value = to
}

func (v *variable) defined() bool { return v != nil && (v.value != nil || v.initial != nil) }

// A scope holds the names of a function, a Scala block or a class body.
type scope struct {
	machine   *machine
	parent    *scope
	born      int
	variables table
	// call is what a return here returns from.
	call *activation
	// wildcards are the modules and objects whose members were all imported.
	wildcards []Value
	// self is set for the body of a Scala class, whose definitions are the instance's members.
	// inherited holds the members as they were before this class overrode them.
	self      *value.Instance
	inherited table
	// class is set for the body of a Python class.
	class *class
	// shipped marks the copies that a function takes to an executor. They are its globals there.
	shipped bool
}

func (m *machine) newScope(parent *scope) *scope {
	s := &scope{machine: m, parent: parent, born: m.Now()}
	if parent != nil {
		s.call = parent.call
	}
	return s
}

// declare makes a new variable, which hides any other of its name.
func (s *scope) declare(name string) *variable {
	if s.self != nil {
		return membersOf(s.self).declare(name)
	}
	v := &variable{machine: s.machine, born: s.born}
	s.link(name, v)
	return v
}

func (s *scope) link(name string, v *variable) { s.variables.put(name, v) }

// local finds a variable of this scope, and declares it if there is none.
func (s *scope) local(name string) *variable {
	if v := s.own(name); v != nil {
		return v
	}
	return s.declare(name)
}

func (s *scope) own(name string) *variable {
	if v := s.variables.get(name); v != nil || s.self == nil {
		return v
	}
	return membersOf(s.self).variables.get(name)
}

// find returns the nearest variable of a name that has a value, or nil.
func (s *scope) find(name string) *variable {
	for hops := 1; s != nil; s, hops = s.parent, hops+1 {
		if hops%16 == 0 {
			s.machine.Spend(1) // each name that a shell session defines again adds a scope
		}
		if v := s.own(name); v.defined() {
			return v
		}
		for _, imported := range s.wildcards {
			if instance, ok := imported.(*value.Instance); ok && membersOf(instance).own(name).defined() {
				return membersOf(instance).own(name)
			}
		}
	}
	return nil
}

// names lists every name in sight, in no particular order.
func (s *scope) names() []string {
	var names []string
	for ; s != nil; s = s.parent {
		for name, v := range s.variables.all() {
			if v.defined() {
				names = append(names, name)
			}
		}
		if s.self != nil {
			names = append(names, membersOf(s.self).names()...)
		}
	}
	return names
}

func (s *scope) outermost() *scope {
	for s.parent != nil && !s.shipped {
		s = s.parent
	}
	return s
}

// instance is what Scala's this stands for, or nil.
func (s *scope) instance() *value.Instance {
	for ; s != nil; s = s.parent {
		if s.self != nil {
			return s.self
		}
	}
	return nil
}
