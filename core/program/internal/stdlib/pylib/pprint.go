package pylib

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A prettyPrinter lays out lists, tuples, sets and dicts that are too wide for a line with an item to a line.
type prettyPrinter struct {
	printer
	width, indent int
	sortsDicts    bool
}

// ordered is a copy of v whose plain dicts have their keys in the order that is shown.
func (p *prettyPrinter) ordered(v Value, depth int) Value {
	p.spend(1)
	if v = value.Current(v); depth > maxDepth {
		return &Unknown{}
	}
	switch typePath(v) {
	case "list", "tuple":
		items := slices.Clone(v.(*Seq).Items)
		for i, item := range items {
			items[i] = p.ordered(item, depth+1)
		}
		return &Seq{Kind: value.KindOf(v), Items: items}
	case "dict":
		entries, known := stdlib.Entries(v.(*Map)), true
		if p.sortsDicts && (p.Machine.Catch(func() { entries, known = p.SortBy(entries, v.(*Map).Keys, false) }) != nil || !known) {
			return &Unknown{}
		}
		return p.MapOf(p.ordered(value.NewList(entries...), depth))
	}
	return v
}

// layOut writes v at a column, and leaves room for the brackets that follow it.
func (p *prettyPrinter) layOut(v Value, column, reserved int) {
	flat := p.repr(v)
	if text, known := flat.(Str); !known || utf8.RuneCountInString(string(text)) <= p.width-column-reserved {
		p.add(flat)
		return
	}
	switch text, _ := v.(Str); typePath(v) {
	case "list":
		p.block("[", v.(*Seq).Items, "]", column, reserved, p.layOut)
	case "tuple":
		p.block("(", v.(*Seq).Items, either(len(v.(*Seq).Items) == 1, ",)", ")"), column, reserved, p.layOut)
	case "dict":
		p.block("{", stdlib.Entries(v.(*Map)), "}", column, reserved, func(entry Value, column, reserved int) {
			key := p.quoted(entry.(*Seq).Items[0]) + ": "
			p.write(key)
			p.layOut(entry.(*Seq).Items[1], column+utf8.RuneCountInString(key), reserved)
		})
	default:
		if stdlib.IsCollection(v) && recordOf(v) == nil || isOwn(v) || strings.ContainsFunc(string(text), isSpace) {
			flat = &Unknown{} // Python breaks these up in ways of their own
		}
		p.add(flat)
	}
}

func (p *prettyPrinter) block(open string, items []Value, end string, column, reserved int, item func(v Value, column, reserved int)) {
	column += p.indent
	p.write(open, strings.Repeat(" ", p.indent-1))
	for i, v := range items {
		if i == len(items)-1 {
			item(v, column, reserved+len(end))
		} else {
			item(v, column, 1)
			p.write(",\n", strings.Repeat(" ", column))
		}
	}
	p.write(end)
}

func pretty(c *call) Value {
	const widestIndent = 64
	p := prettyPrinter{printer{site: c.site}, int(c.integerOr(2, 80)), int(c.integerOr(1, 1)), c.integerOr(3, 1) != 0}
	if p.indent < 1 || p.indent > widestIndent {
		return &Unknown{}
	}
	p.layOut(p.ordered(c.args[0], 0), 0, 0)
	return p.result()
}

var prettyFormat = plain("object * indent:i? width:i? sort_dicts:i?", pretty)

var pprintModule = table{
	"pformat": prettyFormat,
	"pprint": plain("*rest **", func(c *call) Value {
		text := stdlib.OrUnknown(prettyFormat.call(&call{site: c.site, written: c.written}))
		c.write(stdout, c.printed(text, Str("\n")))
		return None{}
	}),
}
