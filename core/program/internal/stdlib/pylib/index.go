package pylib

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (l *Dialect) Index(at vocab.Span, collection, key Value) Value {
	s := site{l, at}
	collection, key = value.Current(collection), value.Current(key)
	switch c := collection.(type) {
	case *Seq:
		if isSet(c) || c.Class == "ResultIterable" {
			break
		} else if name, ok := key.(Str); ok && IsRow(c) {
			return s.rowItem(c, name)
		} else if value.IsUnknown(key) {
			return l.Machine.Pick(at, c.Items)
		} else if i, known := s.position(c, key, int64(len(c.Items)), "index"); known {
			return c.Items[i]
		}
		return &Unknown{}
	case *Map:
		return l.Lookup(at, c, key, func() Value { return s.missingKey(c, key) })
	case Str, Range:
		length := s.size(c)
		i, known := s.position(c, key, length, "index")
		if !known {
			return unknownFrom(key)
		} else if numbers, ok := c.(Range); ok {
			return numbers.At(i)
		}
		return substring(string(c.(Str)), length, i, i+1)
	case *Unknown:
		item := stdlib.Item(c)
		if stdlib.ScalarOrNil(key) != nil {
			item.Guess = l.GuessItem(c.Guess, key)
		}
		return item
	case indexed:
		return stdlib.OrUnknown(c.index(s, key))
	}
	if item := s.special(collection, "__getitem__", key); item != nil {
		return item
	}
	return s.notSubscriptable(collection)
}

func (s site) notSubscriptable(v Value) Value {
	if _, isInstance := v.(*Instance); isInstance || isPlain(v) {
		return s.raise("TypeError", "'%s' object is not subscriptable", TypeName(v))
	}
	return unknownFrom(v)
}

// size is the length of a known collection or string. Counting a string's characters takes time.
func (s site) size(v Value) int64 {
	if text, ok := v.(Str); ok {
		s.spend(len(text) / (16 * stdlib.BytesPerStep))
	}
	n, _ := value.Len(v)
	return n
}

// position checks an index into a sequence, and throws if it is wrong. A negative one counts from the end.
func (s site) position(sequence, index Value, length int64, use string) (i int64, known bool) {
	if i, inside := stdlib.Position(index, length); inside {
		return i, true
	}
	name := lastPart(typePath(sequence))
	switch name {
	case "str":
		name = "string"
	case "range":
		name = "range object"
	}
	if value.KindOf(sequence) == value.Tuple {
		name = "tuple"
	}
	switch {
	case isInteger(index):
		s.raise("IndexError", "%s %s out of range", name, use)
	case !isPlain(index):
	case name == "string":
		s.raise("TypeError", "string indices must be integers, not '%s'", TypeName(index))
	case name == "list" || name == "tuple":
		s.raise("TypeError", "%s indices must be integers or slices, not %s", name, TypeName(index))
	}
	return 0, false
}

// offsetOf is where a character starts in text, or the end if there are too few.
func offsetOf(text string, index int64) int {
	for offset := range text {
		if index == 0 {
			return offset
		}
		index--
	}
	return len(text)
}

// substring cuts by characters, of which text has length.
func substring(text string, length, from, to int64) Str {
	if to <= from {
		return ""
	} else if length == int64(len(text)) {
		return Str(text[from:to])
	}
	text = text[offsetOf(text, from):]
	return Str(text[:offsetOf(text, to-from)])
}

func (s site) missingKey(dict *Map, key Value) Value {
	switch {
	case isCounter(dict):
		return Int(0)
	case dict.Default != nil:
		v := s.apply(dict.Default)
		s.Put(dict, key, v)
		return v
	case anyUnknown(key):
		return unknownFrom(key)
	}
	return s.raiseWith("KeyError", key)
}

func isList(v Value) bool {
	seq, ok := v.(*Seq)
	return ok && seq.Kind == value.List && seq.Class != "ResultIterable"
}

func (l *Dialect) SetIndex(at vocab.Span, collection, key, v Value) {
	s := site{l, at}
	collection, key = value.Current(collection), value.Current(key)
	switch list, _ := collection.(*Seq); {
	case isDict(collection):
		l.Put(collection.(*Map), key, v)
		return
	case isList(collection):
		if i, known := s.position(list, key, int64(len(list.Items)), "assignment index"); known {
			l.Machine.Changing(list)
			list.Items[i] = v
			return
		}
		l.Machine.Forget(at, list)
		l.Become(list, stdlib.SameLength(list))
	case isPlain(collection):
		s.raise("TypeError", "'%s' object does not support item assignment", TypeName(collection))
	}
	l.Machine.Forget(at, v)
}

// DeleteIndex is `del collection[key]`.
func (l *Dialect) DeleteIndex(at vocab.Span, collection, key Value) {
	s := site{l, at}
	switch list, _ := collection.(*Seq); {
	case isDict(collection):
		if l.Contains(collection, key) == Bool(false) && !isCounter(collection) {
			s.raiseWith("KeyError", key)
		}
		l.Delete(collection, key)
	case isList(collection):
		s.position(list, key, int64(len(list.Items)), "assignment index")
		l.Delete(list, key)
	case isPlain(collection):
		_, sized := value.Len(collection)
		s.raise("TypeError", "'%s' object %s support item deletion", TypeName(collection), either(sized && isInteger(key), "doesn't", "does not"))
	default:
		s.special(collection, "__delitem__", key)
	}
}

// indices are the positions that a slice picks from a sequence of a length.
func (s site) indices(length int64, low, high, step Value) (picked Range, known bool) {
	known = true
	read := func(v Value, fallback int64) (n int64, given bool) {
		n, given = stdlib.Integer(v)
		if !given && v != (None{}) && isPlain(v) && !isInteger(v) {
			s.raise("TypeError", "slice indices must be integers or None or have an __index__ method")
		}
		if known = known && (given || v == None{}); !given {
			return fallback, false
		}
		return n, true
	}
	stride, _ := read(step, 1)
	if stride == 0 {
		s.raise("ValueError", "slice step cannot be zero")
	}
	first, last := int64(0), length
	if stride < 0 {
		first, last = length-1, -1
	}
	bound := func(v Value, fallback int64) int64 {
		i, given := read(v, fallback)
		if given && i < 0 {
			i += length
		}
		return min(max(i, min(first, last)), max(first, last))
	}
	picked = newRange(bound(low, first), bound(high, last), stride)
	return picked, known
}

// newRange remembers the stop that it was given, which its repr shows.
func newRange(start, stop, step int64) Range {
	r := value.NewRange(start, stop, step)
	r.End = stop
	return r
}

func nth(r Range, i int64) int64 { return r.Start + i*r.Step }

func stopOf(r Range) int64 {
	if value.NewRange(r.Start, r.End, r.Step).Count == r.Count {
		return r.End
	}
	return nth(r, r.Count)
}

func (l *Dialect) Slice(at vocab.Span, collection, low, high, step Value) Value {
	s := site{l, at}
	collection = value.Current(collection)
	if column, ok := collection.(value.Symbolic); ok {
		return column.Operate(at, "slice", column, low, high)
	} else if data, ok := collection.(bytes); ok {
		return bytesOf(l.Slice(at, data.latin1(), low, high, step))
	}
	_, isRange := collection.(Range)
	if isDict(collection) {
		return &Unknown{}
	} else if !isSequence(collection) && !isRange && !anyUnknown(collection) {
		if isOwn(collection) || typePath(collection) == "collections.deque" {
			return &Unknown{}
		}
		return s.notSubscriptable(collection)
	}
	length := s.size(collection)
	picked, known := s.indices(length, low, high, step)
	if u, ok := collection.(*Unknown); !known || ok && !u.Exact {
		l.Machine.Forget(at, collection)
		part := unknownFrom(collection, low, high)
		n, _ := stdlib.Integer(high)
		part.Length = int(max(n, 0))
		return part
	}
	switch c := collection.(type) {
	case Str:
		if picked.Step == 1 {
			return substring(string(c), length, picked.Start, picked.End)
		}
		s.spendOn(string(c))
		return Str(pick([]rune(c), picked))
	case Range:
		return newRange(nth(c, picked.Start), nth(c, picked.End), c.Step*picked.Step)
	case *Seq:
		s.spend(int(picked.Count) / stdlib.ItemsPerStep)
		return &Seq{Kind: c.Kind, Items: pick(c.Items, picked), Born: l.Machine.Now()}
	}
	part := stdlib.Blanks(picked.Count)
	part.Why = collection.(*Unknown).Why
	return part
}

func pick[T any](items []T, positions Range) []T {
	picked := make([]T, positions.Count)
	for i := range picked {
		picked[i] = items[nth(positions, int64(i))]
	}
	return picked
}

// SetSlice is `collection[low:high:step] = v`, or the same with del if v is nil.
func (l *Dialect) SetSlice(at vocab.Span, collection, low, high, step, v Value) {
	s := site{l, at}
	if typePath(collection) != "list" && v == nil {
		l.DeleteIndex(at, collection, &Unknown{})
		return
	} else if typePath(collection) != "list" {
		l.SetIndex(at, collection, &Unknown{}, v)
		return
	}
	list := collection.(*Seq)
	var more []Value
	known := true
	if v != nil {
		more, known = s.items(v)
	}
	picked, ok := s.indices(int64(len(list.Items)), low, high, step)
	if !known || !ok {
		l.Machine.Forget(at, v)
		s.lose(list)
		return
	}
	items := slices.Clone(list.Items)
	if picked.Step == 1 {
		items = slices.Replace(items, int(picked.Start), int(picked.Start+picked.Count), more...)
	} else {
		if v == nil {
			more = make([]Value, picked.Count)
		} else if int64(len(more)) != picked.Count {
			s.raise("ValueError", "attempt to assign sequence of size %d to extended slice of size %d", len(more), picked.Count)
		}
		for i, item := range more {
			items[nth(picked, int64(i))] = item
		}
		items = slices.DeleteFunc(items, func(item Value) bool { return item == nil })
	}
	l.Become(list, s.list(items))
}

func (l *Dialect) Rebuild(source, items Value) Value { return l.Convert(value.KindOf(source), items) }

func isASCII(text string) bool {
	return strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) < 0
}
