package value

import "github.com/stagewalk/stagewalk/core/vocab"

// A Dialect is one language's way with values: its numbers, text, equality, hashing and printing,
// and its standard library. Any value that it takes or returns may be unknown.
type Dialect interface {
	// Literal is the value of a constant in the syntax tree.
	Literal(constant any) Value
	// Global finds a built-in name, or a member of a module by its dotted path. It returns nil if there is none.
	Global(path string) Value
	// Member finds a method or field of a plain value or an unknown. It returns nil if there is none.
	Member(receiver Value, name string) Value

	Unary(op string, v Value) Value
	Binary(at vocab.Span, op string, a, b Value) Value
	// Update applies `a op= b` in place and reports true, if a is a collection that allows it.
	Update(at vocab.Span, op string, a, b Value) bool

	// Truth is v as a condition, and Equal is a == b. Each gives a Bool, or an unknown.
	Truth(v Value) Value
	Equal(a, b Value) Value
	// Key is a text that equal values share, and no others.
	Key(v Value) (key string, known bool)
	// Hash is Python's hash and Scala's hashCode.
	Hash(v Value) (hash int64, known bool)
	// Order is negative, zero or positive as a sorts before, with or after b.
	Order(a, b Value) (sign int, known bool)

	// Text is v as toString or str gives it, and Format is v as a part of an interpolated string.
	Text(at vocab.Span, v Value) Value
	Format(at vocab.Span, v Value, spec string) Value

	// InOrder lists what a loop over a known collection or string sees, or reports false for any
	// other value. The caller must not change the list.
	InOrder(collection Value) ([]Value, bool)
	// Rebuild gives items, which came from source, its kind of collection.
	Rebuild(source, items Value) Value
	// Index is Python's collection[key] and Scala's collection(key), and SetIndex assigns to it.
	Index(at vocab.Span, collection, key Value) Value
	SetIndex(at vocab.Span, collection, key, v Value)
	// Slice is Python's collection[low:high:step]. A bound that is left out is None.
	Slice(at vocab.Span, collection, low, high, step Value) Value

	// Extends reports whether a handler for base catches an exception of one of the library's classes.
	Extends(class, base string) bool
}
