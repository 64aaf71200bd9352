package frames

import (
	"math"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func isNull(v Value) bool { return v == value.None{} || v == value.Null{} }

// arg returns an argument unless it is absent or null.
func (c *call) arg(name string) (value.Arg, bool) {
	arg, given := c.args[name]
	return arg, given && !isNull(arg.Value)
}

func (c *call) has(name string) bool {
	_, given := c.arg(name)
	return given
}

// option finds an argument that came by a name which the signature lacks.
func (c *call) option(name string) (value.Arg, bool) {
	for _, arg := range c.options {
		if arg.Name == name && !isNull(arg.Value) {
			return arg, true
		}
	}
	return value.Arg{}, false
}

func (c *call) rejectArgument(arg value.Arg, wanted vocab.Message) {
	c.raise(arg.Span, "TypeError", vocab.Say("frames.argument", vocab.Code(c.Name), wanted, vocab.Code(c.Source(arg.Span))))
}

// textOf reads a string. If it is unknown it is assumed.
func (c *call) textOf(arg value.Arg) string {
	question := value.Question{Topic: "text", Message: vocab.Say("frames.assume.text", vocab.Code(c.Source(arg.Span))), Default: Str(c.Label(arg))}
	text, ok := c.Settle(arg.Span, arg.Value, question).(Str)
	if !ok {
		c.rejectArgument(arg, vocab.Say("frames.wanted.text"))
	}
	return string(text)
}

func (c *call) text(name, fallback string) string {
	if arg, given := c.arg(name); given {
		return c.textOf(arg)
	}
	return fallback
}

func (c *call) wholeOf(arg value.Arg, guess int) int64 {
	if n, ok := value.Whole(arg.Value); ok {
		return n
	} else if x, ok := arg.Value.(value.Float); ok && c.python && math.Abs(float64(x)) < 1<<62 {
		return int64(x)
	}
	return int64(c.Count(arg, max(guess, 1)))
}

// number reads a whole number that fits in 32 bits. If it is unknown it is assumed, by default to be the fallback.
func (c *call) number(name string, fallback int) int {
	if arg, given := c.arg(name); given {
		return int(max(min(c.wholeOf(arg, fallback), math.MaxInt32), math.MinInt32))
	}
	return fallback
}

func (c *call) flag(name string, fallback bool) bool {
	if arg, given := c.arg(name); given {
		return c.Flag(arg, fallback)
	}
	return fallback
}

// fraction reads a number from 0 to 1. If it is unknown it is assumed, as a percentage.
func (c *call) fraction(arg value.Arg) float64 {
	if x, ok := stdlib.Number(arg.Value); ok {
		return x
	} else if !value.IsUnknown(arg.Value) {
		c.rejectArgument(arg, vocab.Say("frames.wanted.number"))
	}
	question := value.Question{Topic: "percent", Message: vocab.Say("frames.assume.percent", vocab.Code(c.Source(arg.Span))), Default: Int(10)}
	return float64(c.Assume(arg.Span, question).(Int)) / 100
}

// itemsOf lists a known collection, and reports false for any other value.
func (c *call) itemsOf(v Value) (items []Value, known bool) {
	switch v := value.Current(v).(type) {
	case *value.Seq, value.Range:
		if n, _ := value.Len(v); n <= int64(c.Limits().Items) {
			return c.Language().InOrder(v)
		}
	case value.View:
		return c.itemsOf(v.Snapshot())
	case value.Container:
		return c.itemsOf(v.Contents())
	case *value.Stream:
		c.Each(c.Span, v, func(item Value) { items = append(items, item) })
		return items, true
	}
	return nil, false
}

// spread takes the lists among some arguments apart, since most methods take either a list or several arguments.
func (c *call) spread(args ...value.Arg) (spread []value.Arg) {
	for _, arg := range args {
		items, isList := c.itemsOf(arg.Value)
		if !isList && arg.Value != nil {
			spread = append(spread, arg)
		}
		for _, item := range items {
			spread = append(spread, value.Arg{Value: value.Current(item), Span: arg.Span})
		}
	}
	return spread
}

// listed is the items of a parameter that takes one value or a list. There are none if it is absent.
func (c *call) listed(name string) []value.Arg {
	if arg, given := c.arg(name); given {
		return c.spread(arg)
	}
	return nil
}

// entries lists the keys and values of a map, or of Scala's pairs.
func (c *call) entries(args ...value.Arg) (keys, values []value.Arg, ok bool) {
	for _, arg := range args {
		pairs := []Value{arg.Value}
		if dict, isMap := arg.Value.(*value.Map); isMap {
			pairs, _ = c.itemsOf(c.pairsOf(dict))
		}
		for _, item := range pairs {
			pair, isPair := item.(*value.Seq)
			if !isPair || pair.Kind != value.Tuple || len(pair.Items) != 2 {
				return nil, nil, false
			}
			keys = append(keys, value.Arg{Value: value.Current(pair.Items[0]), Span: arg.Span})
			values = append(values, value.Arg{Value: value.Current(pair.Items[1]), Span: arg.Span})
		}
	}
	return keys, values, len(args) > 0
}

// pairsOf is in the order in which the language goes through the map.
func (c *call) pairsOf(dict *value.Map) Value {
	return c.Invoke(c.Span, dict, pick(c.python, "items", "toList"))
}

// column reads a Column, or the name of one.
func (c *call) column(arg value.Arg) *expr.Expr {
	switch v := arg.Value.(type) {
	case *column:
		return v.Expr
	case Str:
		return parser.ColumnName(arg.Span, string(v))
	case *Unknown:
		if _, likelyName := v.Guess.(Str); likelyName || v.FromArguments && arg.Name != value.UnknownRest {
			return parser.ColumnName(arg.Span, c.textOf(arg))
		}
		c.vague = value.GapOf(arg.Span, v)
		return unknownValue(arg.Span, c.vague)
	}
	c.rejectArgument(arg, vocab.Say("frames.wanted.column"))
	return nil
}

func (c *call) columns(args ...value.Arg) []*expr.Expr { return each(c.spread(args...), c.column) }

// operand reads a Column, or a value to make a constant of.
func (c *call) operand(arg value.Arg) *expr.Expr {
	if given, ok := arg.Value.(*column); ok {
		return given.Expr
	} else if items, isList := c.itemsOf(arg.Value); isList && c.python {
		defer c.enter()()
		return c.apply("array", each(items, func(item Value) *expr.Expr { return c.operand(value.Arg{Value: item, Span: arg.Span}) })...)
	}
	return c.literal(arg)
}

// frame reads a DataFrame. One that is unknown is taken to be a table that is not here.
func (c *call) frame(arg value.Arg) *frame {
	if unknown, ok := arg.Value.(*Unknown); ok {
		unknown.Settled = c.standIn(arg.Span, c.Source(arg.Span))
	}
	given, ok := value.Current(arg.Value).(*frame)
	if !ok {
		c.rejectArgument(arg, vocab.Say("frames.wanted.frame"))
	}
	given.used = true
	return given
}

// list is a Python list, or a Scala Array.
func (f *Front) list(items []Value) Value {
	return &value.Seq{Items: items, Class: pick(f.python, "", "Array")}
}

func (f *Front) long(n int64) Value { return pick[Value](f.python, Int(n), value.Long(n)) }

func (f *Front) null() Value { return pick[Value](f.python, value.None{}, value.Null{}) }

func asValue(text string) Value { return Str(text) }
