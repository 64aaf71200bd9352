package pylib

import (
	"math"
	"unicode"
	"unicode/utf16"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s site) length(v Value) Value {
	switch v := v.(type) {
	case Str:
		return Int(s.size(v))
	case *Seq, *Map, Range, *Unknown:
		return stdlib.Length(v)
	case sized:
		return v.length()
	case value.Object:
		if n := s.Machine.Invoke(s.at, v, "__len__"); n != nil {
			return n
		}
	}
	if n := s.special(v, "__len__"); n != nil {
		return n
	} else if _, isInstance := v.(*Instance); isInstance || isPlain(v) {
		return s.raise("TypeError", "object of type '%s' has no len()", TypeName(v))
	}
	return nil
}

func length(c *call) Value {
	if c.args[0].TypeName() == "RDD" {
		c.written.Fail(vocab.Say("program.rddLength"))
	}
	if u, ok := c.args[0].(*Unknown); ok {
		if n := c.Machine.Invoke(c.at, u, "__len__"); n != nil { // of the program's arguments
			return n
		}
	}
	return c.length(c.args[0])
}

// sum adds floats with a running correction, for as long as it meets only floats and small integers.
func (c *call) sum(collection, start Value) Value {
	if _, isText := start.(Str); isText {
		return c.raise("TypeError", "sum() can't sum strings [use ''.join(seq) instead]")
	}
	lost := c.Machine.Variable(Float(0))
	corrected := func(total Value) Value {
		if part := lost.Get(); part != Float(0) {
			if x, known := part.(Float); !known || isFinite(float64(x)) {
				total = c.Binary(c.at, "+", total, part)
			}
			lost.Set(Float(0))
		}
		return total
	}
	return corrected(c.shared().Fold(collection, start, func(total, item Value) Value {
		x, ok := total.(Float)
		y, isFloat := item.(Float)
		if n, small := stdlib.Integer(item); ok && small {
			return x + Float(n)
		} else if !ok || !isFloat {
			return c.operate("+", corrected(total), item)
		}
		if math.Abs(float64(x)) < math.Abs(float64(y)) {
			x, y = y, x
		}
		if part := (x - (x + y)) + y; part != 0 {
			lost.Set(c.Binary(c.at, "+", lost.Get(), part))
		}
		return x + y
	}))
}

func extreme(name, op string) *function {
	return plain("*rest key? default?", func(c *call) Value {
		among := tuple(c.rest...)
		if len(c.rest) == 0 {
			return nil
		} else if len(c.rest) == 1 {
			among = c.Force(c.iterable(c.rest[0]))
		}
		items, known := c.Items(among)
		if known && len(items) == 0 && c.args[1] == nil {
			return c.raise("ValueError", "%s() iterable argument is empty", name)
		} else if known && len(items) == 0 {
			return c.args[1]
		}
		keys := items
		if c.given(0) {
			keys, _ = c.Items(c.shared().Mapped(among, c.args[0]))
		}
		if !known || len(keys) != len(items) {
			return unknownFrom(among)
		}
		if i := c.best(op, keys); i >= 0 {
			return items[i]
		} else if c.given(0) || len(items) != 2 || stdlib.IsCollection(items[0]) {
			return c.Machine.Pick(c.at, items)
		}
		return c.derive(func(in []Value) Value {
			if i := c.best(op, in); i >= 0 {
				return in[i]
			}
			return nil
		}, items[0], items[1])
	})
}

// best is the position of the first key that no later one beats by op, or -1 if that is not known.
func (s site) best(op string, keys []Value) (chosen int) {
	for i := 1; i < len(keys); i++ {
		s.spend(1)
		if beats, known := s.compare(op, keys[i], keys[chosen], 0).(Bool); !known {
			return -1
		} else if beats {
			chosen = i
		}
	}
	return chosen
}

var rangeType = plain("*rest", func(c *call) Value {
	if len(c.rest) == 1 {
		c.rest = []Value{Int(0), c.rest[0]}
	}
	if len(c.rest) == 2 {
		c.rest = append(c.rest, Int(1))
	}
	result := c.derive(func(in []Value) Value {
		var bounds [3]int64
		for i, v := range in {
			n, small := stdlib.Integer(v)
			if !isInteger(v) && isPlain(v) {
				return c.raise("TypeError", "'%s' object cannot be interpreted as an integer", TypeName(v))
			} else if !small || len(in) != len(bounds) {
				return nil
			}
			bounds[i] = n
		}
		if len(in) == 0 {
			return nil
		} else if bounds[2] == 0 {
			return c.raise("ValueError", "range() arg 3 must not be zero")
		}
		return newRange(bounds[0], bounds[1], bounds[2])
	}, c.rest...)
	if u, ok := result.(*Unknown); ok { // PySpark parallelizes a range differently from a list
		u.Type = value.Type{Name: "Range", Args: []value.Type{{Name: "Int"}}}
	}
	return result
})

func (s site) ord(text Str) Value {
	runes := []rune(text)
	if len(runes) != 1 {
		return s.raise("TypeError", "ord() expected a character, but string of length %d found", len(runes))
	}
	return Int(runes[0])
}

func chr(c *call) Value {
	if code := c.integer(0); code < 0 || code > unicode.MaxRune {
		return c.raise("ValueError", "chr() arg not in range(0x110000)")
	} else if !utf16.IsSurrogate(rune(code)) {
		return Str(rune(code))
	}
	return nil
}

var stringType = plain("object? encoding:s? errors:s?", func(c *call) Value {
	if data, ok := c.args[0].(bytes); ok && c.given(1) {
		return decode(c, data)
	} else if c.given(1) || c.given(2) {
		return nil
	}
	return c.Text(c.at, c.or(0, Str("")))
})

// isCallable is a Bool, or nil if that is not known.
func isCallable(v Value) Value {
	switch v.(type) {
	case *value.Function, *value.Builtin, Class:
		return Bool(true)
	}
	if isPlain(v) {
		return Bool(false)
	}
	return nil
}

// assert gets its arguments unevaluated. A check that depends on the data is taken to pass, as a job is taken to succeed.
func assert(c *call) Value {
	if c.Truth(c.apply(c.args[0])) != Bool(false) {
		return None{}
	} else if c.args[1] == nil {
		return c.raiseWith("AssertionError")
	}
	return c.raiseWith("AssertionError", c.apply(c.args[1]))
}

// A sentinel is what object() makes.
type sentinel struct{ _ byte }

func (*sentinel) TypeName() string              { return "object" }
func (*sentinel) member(*Dialect, string) Value { return nil }
func (*sentinel) repr(site) Value               { return atAddress("object object") }

var builtins = table{
	"len": plain("obj /", length),
	"sum": plain("iterable / start?", func(c *call) Value { return c.sum(c.args[0], c.or(1, Int(0))) }),
	"max": extreme("max", ">"), "min": extreme("min", "<"),
	"sorted": plain("iterable / * key? reverse?", func(c *call) Value { return c.sorted(c.args[0], c.args[1], c.or(2, Bool(false))) }),

	"list": sequenceType(value.List), "tuple": sequenceType(value.Tuple), "set": setType(""), "frozenset": setType("frozenset"),
	"dict": dictType(""), "dict.fromkeys": fromKeys(""), "range": rangeType,
	"str": stringType, "str.maketrans": stringMethods["maketrans"],
	"bytes":  pure("source encoding:s? errors:s?", newBytes),
	"bool":   plain("x? /", func(c *call) Value { return c.Truth(c.or(0, Bool(false))) }),
	"object": plain("", func(*call) Value { return &sentinel{} }),

	"print":  plain("*rest sep? end? file? flush?", printFunction),
	"repr":   plain("obj /", func(c *call) Value { return c.repr(c.args[0]) }),
	"ascii":  plain("obj /", func(c *call) Value { return c.ascii(c.args[0]) }),
	"format": plain("value format_spec:s? /", func(c *call) Value { return c.format(c.args[0], c.text(1)) }),
	"ord":    pure("c:s /", func(c *call) Value { return c.ord(Str(c.text(0))) }),
	"chr":    pure("i:i /", chr),
	"hash": plain("obj /", func(c *call) Value {
		if hash, known := c.hash(c.args[0], 0); known {
			return Int(hash)
		}
		return unknownFrom(c.args[0])
	}),
	"callable": plain("obj /", func(c *call) Value {
		if instance, ok := c.args[0].(*Instance); ok {
			return c.evaluator.Has(instance, "__call__")
		}
		return isCallable(c.args[0])
	}),
	"vars": plain("object /", func(c *call) Value {
		switch v := c.args[0].(type) {
		case *Instance:
			return c.evaluator.Attributes(v)
		case *namespace:
			return v.Map
		}
		return nil
	}),
	"assert": plain("condition message? /", assert),
}
