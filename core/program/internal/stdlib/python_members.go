package stdlib

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (l *Library) pythonMember(receiver Value, name string) Value {
	switch r := receiver.(type) {
	case Str:
		base := baseName(string(r))
		if dot := strings.LastIndex(base, "."); name == "stem" && dot > 0 {
			return Str(base[:dot])
		} else if name == "stem" || name == "name" {
			return Str(base)
		}
		return l.find(name, r, pythonStrings)
	case *Map:
		return l.find(name, r, pythonDicts)
	case *Seq:
		return l.find(name, r, pythonLists)
	case *parser:
		return r.member(name)
	case *namespace:
		return l.lookup(vocab.Span{}, r.Map, Str(name), func() Value { return nil })
	case *Unknown:
		if name == "shape" && r.Shape != nil {
			return r.Shape
		} else if name == "shape" && r.Exact {
			return &Unknown{Guess: value.NewTuple(Int(r.Length))}
		}
		if r.Library == "" && name != "join" && name != "format" {
			return l.find(name, r, pythonUnknowns, pythonStrings)
		}
	}
	return nil
}

var pythonUnknowns = table{
	"get": settingOrDefault, "append": growUnknown, "extend": growUnknown, "insert": growUnknown, "pop": growUnknown, "remove": growUnknown,
}

// growUnknown changes an unknown list, whose length is then no longer certain.
func growUnknown(c call) Value {
	if u, ok := c.self.(*Unknown); ok {
		u.Exact = false
	}
	return nil
}

func stripping(space func(string) string, trim func(text, set string) string) function {
	return func(c call) Value {
		if len(c.Args) == 0 {
			return mapText(space)(c)
		}
		return twoTexts(func(text, set string) Value { return Str(trim(text, set)) })(c)
	}
}

var pythonStrings = table{
	"upper": upper, "lower": lower, "replace": replace, "format": braceFormat,
	"startswith": startsWith, "endswith": endsWith, "removeprefix": trimPrefix, "removesuffix": trimSuffix,
	"zfill": pure(func(in operands) Value {
		text, ok := in.text(0)
		if width, isInt := in.integer(1); ok && isInt && width < maxString && !strings.HasPrefix(text, "-") {
			return Str(strings.Repeat("0", max(int(width)-len(text), 0)) + text)
		}
		return nil
	}),
	"decode": self, "encode": self,
	"strip":  stripping(strings.TrimSpace, strings.Trim),
	"rstrip": stripping(func(text string) string { return strings.TrimRight(text, " \t\r\n") }, strings.TrimRight),
	"lstrip": stripping(func(text string) string { return strings.TrimLeft(text, " \t\r\n") }, strings.TrimLeft),
	"join":   func(c call) Value { return c.joinedText(c.arg(0), c.self) },
	"split": func(c call) Value {
		if len(c.Args) == 0 {
			return textTo(func(text string) Value { return strs(strings.Fields(text)) })(c)
		}
		return twoTexts(func(text, separator string) Value { return strs(strings.Split(text, separator)) })(c)
	},
	"splitlines": textTo(func(text string) Value {
		var lines []string
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
		return strs(lines)
	}),
}

// onList makes a method that changes a list or set, and returns None.
func onList(change func(c call, list *Seq)) function {
	return func(c call) Value {
		list, ok := c.self.(*Seq)
		if !ok {
			return nil
		}
		change(c, list)
		return None{}
	}
}

var (
	addItem    = onList(func(c call, list *Seq) { c.add(list, c.arg(0)) })
	addItems   = onList(func(c call, list *Seq) { c.extend(c.Span, list, c.arg(0)) })
	removeItem = onList(func(c call, list *Seq) {
		if position := c.indexOf(list, c.arg(0)); position != Int(-1) {
			c.Delete(list, position)
		}
	})
)

var pythonLists = table{
	"append": addItem, "add": addItem, "extend": addItems, "update": addItems, "remove": removeItem, "discard": removeItem,
	"clear": clearContents, "copy": shallowCopy, "popleft": takeFirst,
	"appendleft": forgetContents, "rotate": forgetContents, "difference_update": forgetContents, "intersection_update": forgetContents,
	"union": operator("|"), "difference": operator("-"), "intersection": operator("&"),
	"pop":   func(c call) Value { return popItem(c, c.or(0, "", Int(-1))) },
	"index": func(c call) Value { return c.indexOf(c.self, c.arg(0)) },
	"count": func(c call) Value {
		return length(c.filtered(c.self, func(item Value) Value { return c.Equal(item, c.arg(0)) }))
	},
	"sort":    onList(func(c call, list *Seq) { c.become(list, pythonSorted(c, list)) }),
	"reverse": onList(func(c call, list *Seq) { c.become(list, c.reversed(list)) }),
	"insert": onList(func(c call, list *Seq) {
		before, after := c.Slice(c.Span, list, None{}, c.arg(0), None{}), c.Slice(c.Span, list, c.arg(0), None{}, None{})
		c.become(list, c.Binary(c.Span, "+", c.Binary(c.Span, ":+", before, c.arg(1)), after))
	}),
}

var pythonItems = onMap(func(c call, dict *Map) Value { return c.Make(value.List, entries(dict)) })

var pythonDicts = table{
	"keys": keysOf, "values": valuesOf, "items": pythonItems, "iteritems": pythonItems,
	"copy": shallowCopy, "clear": clearContents, "popitem": forgetContents,
	"update": onMap(func(c call, dict *Map) Value { c.update(dict); return None{} }),
	"get":    onMap(getOrDefault),
	"setdefault": onMap(func(c call, dict *Map) Value {
		v := getOrDefault(c, dict)
		c.put(dict, c.arg(0), v)
		return v
	}),
	"pop": onMap(func(c call, dict *Map) Value {
		v := getOrDefault(c, dict)
		c.Delete(dict, c.arg(0))
		return v
	}),
}

func getOrDefault(c call, dict *Map) Value {
	return c.lookup(c.Span, dict, c.arg(0), func() Value { return c.or(1, "", None{}) })
}
