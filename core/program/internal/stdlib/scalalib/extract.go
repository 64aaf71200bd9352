package scalalib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// SequenceLength is for a pattern such as List(a, b): the length of v, or -1 if that is not known,
// and whether it is a sequence of the named class, which may be empty for any.
func (d *Dialect) SequenceLength(v Value, class string) (length int64, fits Value) {
	length, sized := value.Len(v)
	switch name := classOf(v); {
	case name == "LazyList" || name == "" && class != "" && !isScalar(v) && v != Null{} && classAt(class) == "" && class != "Some":
		return -1, &Unknown{}
	case !sized || name == "String" && class != "" || classes[name].isMap || classes[name].kind != value.List && classes[name].kind != value.Buffer:
		return 0, Bool(false)
	case class == "Array" && name == "List" && v.(*Seq).Class == "": // one of Spark's
		return length, Bool(true)
	case class == "" || name == unsure || class == "Seq" && name == "Array":
		return length, Bool(true)
	}
	return length, d.IsInstance(v, Type{Name: class})
}

// Rest is the stretch of a sequence that a pattern such as rest @ _* takes.
func (d *Dialect) Rest(v Value, from, to int64, class string) Value {
	if seq, ok := v.(*Seq); ok && class != "" && classOf(v) == "Array" {
		return d.build("ArraySeq", slices.Clone(seq.Items[from:to]), nil)
	}
	return d.part(v, from, to)
}

// MayHaveChanged makes a value unknown if it can change, since something that is not modelled has been done to it.
func (d *Dialect) MayHaveChanged(v Value) {
	if native, ok := v.(value.Native); ok {
		native.Copy(func(part Value) Value { d.MayHaveChanged(part); return part })
	} else if IsMutable(v) {
		d.shared.Become(v, &Unknown{})
	}
}
