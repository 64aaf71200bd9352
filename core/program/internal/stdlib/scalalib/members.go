package scalalib

import (
	"cmp"
	"math"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func (l dialect) Member(receiver Value, name string) Value {
	var member Value
	switch r := receiver.(type) {
	case Int, Float, Bool:
		member = l.Find(name, r, scalaNumbers)
	case Str:
		member = l.Find(name, r, scalaStrings, scalaNumbers, scalaSequences, scalaLoops)
	case *Map:
		if member = l.Find(name, r, scalaMaps, scalaSequences, scalaLoops); r.Java {
			member = cmp.Or(l.Find(name, r, javaMaps), member)
		}
	case Range:
		member = l.Find(name, r, scalaSequences, scalaLoops)
	case *Seq:
		if n := len(name); n == 2 && name[0] == '_' && name[1] > '0' && int(name[1]-'0') <= len(r.Items) {
			return r.Items[name[1]-'1']
		}
		member = l.Find(name, r, scalaOptions, scalaBuffers, scalaSequences, scalaLoops)
	case *Unknown:
		member = l.Find(name, r, scalaUnknowns, scalaLoops, scalaStrings)
		if r.Exact && member == nil {
			member = l.Find(name, r, scalaSequences)
		}
		if member == nil && name != "max" && name != "min" {
			member = l.Find(name, r, scalaNumbers)
		}
	case *value.Stream:
		if member = l.Find(name, r, scalaStreams); member == nil {
			return l.Member(l.Force(r), name)
		}
	case *value.Instance:
		if r.Members == nil && len(r.Fields) == 1 {
			return l.wrappedMember(r, name)
		}
	}
	if member == nil && strings.ContainsAny(name, "+-*/%<>&|:") && receiver.TypeName() != "unknown" { // as in xs.+=(x)
		if op, changes := strings.CutSuffix(name, "="); changes && stdlib.IsCollection(receiver) {
			return l.Builtin(name, receiver, inPlace(op))
		}
		return l.Builtin(name, receiver, stdlib.Operator(name))
	}
	return member
}

var scalaNumbers = table{
	"toInt": toInt, "toLong": toInt, "toShort": toInt, "toDouble": toFloat, "toFloat": stdlib.Typed("Float", toFloat),
	"abs": absolute, "ceil": floating(math.Ceil), "floor": floating(math.Floor), "round": scalaRound,
	"to":    stdlib.Ranged(stdlib.Pure(func(in operands) Value { return scalaRange(in, true) })),
	"until": stdlib.Ranged(stdlib.Pure(func(in operands) Value { return scalaRange(in, false) })),
	"max":   func(c call) Value { return c.Extreme(value.NewList(c.Self, c.Nth(0)), nil, true) },
	"min":   func(c call) Value { return c.Extreme(value.NewList(c.Self, c.Nth(0)), nil, false) },
}

// scalaRange is `a to b` or `a until b`, of integers or characters.
func scalaRange(in operands, inclusive bool) Value {
	from, fromOK := in.Text(0)
	to, toOK := in.Text(1)
	if !fromOK || !toOK || len(from) != 1 || len(to) != 1 {
		r, ok := stdlib.Counting(in, inclusive).(Range)
		if !ok {
			return nil
		}
		end, _ := in.Integer(1)
		r.End, r.Inclusive = end, inclusive
		return r
	}
	letters := value.NewList()
	for letter := rune(from[0]); letter < rune(to[0]) || inclusive && letter == rune(to[0]); letter++ {
		letters.Items = append(letters.Items, Str(letter))
	}
	return letters
}

var stepped = stdlib.Ranged(stdlib.Pure(func(in operands) Value {
	if r, ok := in.At(0).(Range); ok {
		return stdlib.Counting(operands{Int(r.Start), Int(r.End), in.At(1)}, r.Inclusive)
	}
	return nil
}))

var scalaStrings = table{
	"toUpperCase": upper, "toLowerCase": lower, "trim": trim, "strip": trim, "replace": replace,
	"startsWith": startsWith, "endsWith": endsWith, "stripPrefix": trimPrefix, "stripSuffix": trimSuffix,
	"equalsIgnoreCase": stdlib.TwoTexts(func(a, b string) Value { return Bool(strings.EqualFold(a, b)) }),
	"toBoolean":        stdlib.TextTo(func(text string) Bool { return Bool(strings.EqualFold(text, "true")) }),
	"split":            stdlib.TwoTexts(scalaSplit),
	"stripMargin": stdlib.MapText(func(text string) string {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			if rest, found := strings.CutPrefix(strings.TrimLeft(line, " \t"), "|"); found {
				lines[i] = rest
			}
		}
		return strings.Join(lines, "\n")
	}),
	"indexOf": stdlib.TwoTexts(func(text, part string) Value {
		if before, _, found := strings.Cut(text, part); found {
			return stdlib.Length(Str(before))
		}
		return Int(-1)
	}),
	"substring": func(c call) Value { return c.Slice(c.Span, c.Self, c.Nth(0), c.Or(1, "", None{}), None{}) },
	"format": func(c call) Value {
		if format, ok := c.Self.(Str); ok {
			return dialect{c.Library}.percentFormat(c.Span, string(format), c.Positional())
		}
		return nil
	},
}

// scalaSplit understands a pattern that is plain text or white space.
func scalaSplit(text, pattern string) Value {
	var parts []string
	switch {
	case pattern == `\s+` && text == strings.TrimSpace(text) && text != "":
		parts = strings.Fields(text)
	case strings.ContainsAny(pattern, `\^$.|?*+([{`):
		return nil
	default:
		parts = strings.Split(text, pattern)
	}
	for len(parts) > 1 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return stdlib.Strs(parts)
}

// scalaUnknowns keep what little is known through the usual ways of reading a collection or a setting.
var scalaUnknowns = table{
	"length": scalaLength, "size": scalaLength, "by": stepped,
	"toList": stdlib.Receiver, "toSeq": stdlib.Receiver, "toArray": stdlib.Receiver, "toVector": stdlib.Receiver, "toIndexedSeq": stdlib.Receiver, "par": stdlib.Receiver,
	"indices":    func(c call) Value { return c.UpTo(stdlib.Length(c.Self)) },
	"nextDouble": stdlib.Typed("Double", stdlib.Unknowable), "nextGaussian": stdlib.Typed("Double", stdlib.Unknowable), "nextInt": stdlib.Typed("Int", stdlib.Unknowable),
	"getOrElse": func(c call) Value {
		if len(c.Args) == 0 {
			return nil
		}
		fallback := func() Value { return c.Do(c.Nth(len(c.Args) - 1)) }
		absent := &Unknown{Guess: Bool(true)}
		return c.Machine.When(c.Span, absent, fallback, func() Value { return &Unknown{} })
	},
	"take": func(c call) Value {
		if _, sized := value.Len(c.Self); sized {
			return scalaSequences["take"](c)
		}
		return c.Slice(c.Span, c.Self, None{}, c.Nth(0), None{})
	},
}

func scalaLength(c call) Value { return stdlib.Length(c.Self) }
