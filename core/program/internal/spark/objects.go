package spark

import (
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// An object is one of Spark's lesser objects, of which only some members matter.
type object struct {
	typeName string
	members  members
	// active lists the members that bear on RDDs.
	active []string
}

type members map[string]value.Value

func (o *object) TypeName() string { return o.typeName }

func (o *object) Member(c *value.Call) value.Value {
	if member, ok := o.members[c.Name]; ok {
		return member
	}
	return &value.Unknown{}
}

func (o *object) MemberNames() []string    { return slices.Sorted(maps.Keys(o.members)) }
func (o *object) Inert(member string) bool { return !slices.Contains(o.active, member) }

// returns is a method that ignores its arguments.
func returns(result value.Value) value.Value {
	return value.Method(func(*value.Call) value.Value { return result })
}

// class is an object whose call constructs something.
func class(name string, construct value.Value) *object {
	return &object{typeName: name, members: members{"apply": construct}}
}

// function is a method outside the tables that still has its arguments bound and its RDDs recorded.
func (h *Host) function(name, signature string, build builder) value.Value {
	return h.method(&Operator{Name: name, Signature: signature, build: build}, nil)
}

// A partition is an item of rdd.partitions.
type partition int

func (partition) TypeName() string  { return "Partition" }
func (partition) Inert(string) bool { return true }

func (p partition) Member(c *value.Call) value.Value {
	if c.Name == "index" {
		return value.Int(p)
	}
	return &value.Unknown{}
}

// A dependency is an item of rdd.dependencies, or one that a program makes for its own RDD.
type dependency struct {
	*rdd.Dependency
	parent *dataset
}

func (d *dependency) TypeName() string { return string(d.Kind) + "Dependency" }
func (*dependency) Inert(string) bool  { return true }

func (d *dependency) Member(c *value.Call) value.Value {
	if c.Name == "rdd" {
		return d.parent
	}
	return &value.Unknown{}
}
