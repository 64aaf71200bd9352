package pylib

import (
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (l dialect) Member(receiver Value, name string) Value {
	switch r := receiver.(type) {
	case Str:
		base := baseName(string(r))
		if dot := strings.LastIndex(base, "."); name == "stem" && dot > 0 {
			return Str(base[:dot])
		} else if name == "stem" || name == "name" {
			return Str(base)
		}
		return l.Find(name, r, pythonStrings)
	case *Map:
		return l.Find(name, r, pythonDicts)
	case *Seq:
		return l.Find(name, r, pythonLists)
	case *parser:
		return r.member(name)
	case *namespace:
		return l.Lookup(vocab.Span{}, r.Map, Str(name), func() Value { return nil })
	case *Unknown:
		if name == "shape" && r.Shape != nil {
			return r.Shape
		} else if name == "shape" && r.Exact {
			return &Unknown{Guess: value.NewTuple(Int(r.Length))}
		}
		if r.Library == "" && name != "join" && name != "format" {
			return l.Find(name, r, pythonUnknowns, pythonStrings)
		}
	}
	return nil
}

var pythonUnknowns = table{
	"get": settingOrDefault, "append": growUnknown, "extend": growUnknown, "insert": growUnknown, "pop": growUnknown, "remove": growUnknown,
}

// growUnknown changes an unknown list, whose length is then no longer certain.
func growUnknown(c call) Value {
	if u, ok := c.Self.(*Unknown); ok {
		u.Exact = false
	}
	return nil
}

func stripping(space func(string) string, trim func(text, set string) string) function {
	return func(c call) Value {
		if len(c.Args) == 0 {
			return stdlib.MapText(space)(c)
		}
		return stdlib.TwoTexts(func(text, set string) Value { return Str(trim(text, set)) })(c)
	}
}

var pythonStrings = table{
	"upper": upper, "lower": lower, "replace": replace, "format": braceFormat,
	"startswith": startsWith, "endswith": endsWith, "removeprefix": trimPrefix, "removesuffix": trimSuffix,
	"zfill": stdlib.Pure(func(in operands) Value {
		text, ok := in.Text(0)
		if width, isInt := in.Integer(1); ok && isInt && width < maxString && !strings.HasPrefix(text, "-") {
			return Str(strings.Repeat("0", max(int(width)-len(text), 0)) + text)
		}
		return nil
	}),
	"decode": stdlib.Receiver, "encode": stdlib.Receiver,
	"strip":  stripping(strings.TrimSpace, strings.Trim),
	"rstrip": stripping(func(text string) string { return strings.TrimRight(text, " \t\r\n") }, strings.TrimRight),
	"lstrip": stripping(func(text string) string { return strings.TrimLeft(text, " \t\r\n") }, strings.TrimLeft),
	"join":   func(c call) Value { return joinedText(c, c.Nth(0), c.Self) },
	"split": func(c call) Value {
		if len(c.Args) == 0 {
			return stdlib.TextTo(func(text string) Value { return stdlib.Strs(strings.Fields(text)) })(c)
		}
		return stdlib.TwoTexts(func(text, separator string) Value { return stdlib.Strs(strings.Split(text, separator)) })(c)
	},
	"splitlines": stdlib.TextTo(func(text string) Value {
		var lines []string
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
		return stdlib.Strs(lines)
	}),
}

// onList makes a method that changes a list or set, and returns None.
func onList(change func(c call, list *Seq)) function {
	return func(c call) Value {
		list, ok := c.Self.(*Seq)
		if !ok {
			return nil
		}
		change(c, list)
		return None{}
	}
}

var (
	addItem    = onList(func(c call, list *Seq) { c.Add(list, c.Nth(0)) })
	addItems   = onList(func(c call, list *Seq) { c.Extend(c.Span, list, c.Nth(0)) })
	removeItem = onList(func(c call, list *Seq) {
		if position := c.IndexOf(list, c.Nth(0)); position != Int(-1) {
			c.Delete(list, position)
		}
	})
)

var pythonLists = table{
	"append": addItem, "add": addItem, "extend": addItems, "update": addItems, "remove": removeItem, "discard": removeItem,
	"clear": stdlib.ClearContents, "copy": shallowCopy, "popleft": takeFirst,
	"appendleft": stdlib.ForgetContents, "rotate": stdlib.ForgetContents, "difference_update": stdlib.ForgetContents, "intersection_update": stdlib.ForgetContents,
	"union": stdlib.Operator("|"), "difference": stdlib.Operator("-"), "intersection": stdlib.Operator("&"),
	"pop":   func(c call) Value { return stdlib.PopItem(c, c.Or(0, "", Int(-1))) },
	"index": func(c call) Value { return c.IndexOf(c.Self, c.Nth(0)) },
	"count": func(c call) Value {
		return stdlib.Length(c.Filtered(c.Self, func(item Value) Value { return c.Equal(item, c.Nth(0)) }))
	},
	"sort":    onList(func(c call, list *Seq) { c.Become(list, pythonSorted(c, list)) }),
	"reverse": onList(func(c call, list *Seq) { c.Become(list, c.Reversed(list)) }),
	"insert": onList(func(c call, list *Seq) {
		before, after := c.Slice(c.Span, list, None{}, c.Nth(0), None{}), c.Slice(c.Span, list, c.Nth(0), None{}, None{})
		c.Become(list, c.Binary(c.Span, "+", c.Binary(c.Span, ":+", before, c.Nth(1)), after))
	}),
}

var pythonItems = stdlib.OnMap(func(c call, dict *Map) Value { return c.Make(value.List, stdlib.Entries(dict)) })

var pythonDicts = table{
	"keys": stdlib.KeysOf, "values": stdlib.ValuesOf, "items": pythonItems, "iteritems": pythonItems,
	"copy": shallowCopy, "clear": stdlib.ClearContents, "popitem": stdlib.ForgetContents,
	"update": stdlib.OnMap(func(c call, dict *Map) Value { update(c, dict); return None{} }),
	"get":    stdlib.OnMap(stdlib.GetOrDefault),
	"setdefault": stdlib.OnMap(func(c call, dict *Map) Value {
		v := stdlib.GetOrDefault(c, dict)
		c.Put(dict, c.Nth(0), v)
		return v
	}),
	"pop": stdlib.OnMap(func(c call, dict *Map) Value {
		v := stdlib.GetOrDefault(c, dict)
		c.Delete(dict, c.Nth(0))
		return v
	}),
}

func takeFirst(c call) Value { return stdlib.PopItem(c, Int(0)) }

// braceFormat is Python's str.format.
func braceFormat(c call) Value {
	format, ok := c.Self.(Str)
	if !ok || strings.Contains(string(format), "{{") {
		return nil
	}
	c.Machine.Spend(len(format) / stdlib.BytesPerStep)
	var parts []Value
	for rest, next := string(format), 0; ; next++ {
		before, after, found := strings.Cut(rest, "{")
		parts = append(parts, Str(before))
		if !found {
			return c.Concat(parts...)
		}
		var field string
		field, rest, _ = strings.Cut(after, "}")
		name, spec, _ := strings.Cut(field, ":")
		position, err := strconv.Atoi(name)
		if name == "" {
			position = next
		} else if err != nil {
			position = -1
		}
		parts = append(parts, c.Format(c.Span, c.Or(position, name, &Unknown{}), spec))
	}
}
