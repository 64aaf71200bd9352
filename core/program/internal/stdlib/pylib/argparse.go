package pylib

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A parser is an argparse.ArgumentParser.
type parser struct {
	options  []stdlib.Call // each call of add_argument
	defaults []value.Arg
}

func (*parser) TypeName() string { return "argparse.ArgumentParser" }
func (*parser) repr(site) Value  { return &Unknown{} }

var argparseModule = table{"ArgumentParser": plain("*rest **", func(*call) Value { return &parser{} })}

// A namespace is what parse_args returns.
type namespace struct{ *Map }

func (*namespace) TypeName() string { return "argparse.Namespace" }
func (*namespace) repr(site) Value  { return &Unknown{} }

func (n *namespace) member(l *Dialect, name string) Value {
	return l.Lookup(vocab.Span{}, n.Map, Str(name), func() Value { return nil })
}

func (p *parser) member(l *Dialect, name string) Value {
	return l.Builtin(name, p, func(c stdlib.Call) Value {
		switch name {
		case "add_argument":
			p.options = append(p.options, c)
			return None{}
		case "set_defaults":
			p.defaults = append(p.defaults, c.Args...)
			return None{}
		case "add_argument_group", "add_mutually_exclusive_group":
			return p
		case "parse_args":
			return p.parse(c)
		case "parse_known_args":
			return value.NewTuple(p.parse(c), value.NewList())
		case "error":
			c.Machine.Throw(c.Span, "SystemExit", "")
		}
		return nil
	})
}

// parse reads the options first, so that the words left over are the positional arguments.
func (p *parser) parse(c stdlib.Call) Value {
	all := c.Or(0, "args", None{})
	if (all == None{}) {
		all = c.Slice(c.Span, c.Machine.Arguments(), Int(1), None{}, None{})
	}
	items, _ := c.Items(all)
	var words []string
	for _, item := range items {
		word, _ := item.(Str)
		if flag, text, found := strings.Cut(string(word), "="); found && strings.HasPrefix(flag, "--") {
			words = append(words, flag, text)
		} else {
			words = append(words, string(word))
		}
	}
	result := &namespace{c.NewMap()}
	for _, arg := range p.defaults {
		c.Put(result.Map, Str(arg.Name), arg.Value)
	}
	for _, positional := range []bool{false, true} {
		for _, declared := range p.options {
			if o := readOption(declared); o.name != "" && o.positional == positional {
				var found []string
				found, words = o.take(words)
				// Options may share a name, and then the first default holds.
				if found != nil || c.Contains(result.Map, Str(o.name)) == Bool(false) {
					c.Put(result.Map, Str(o.name), o.value(found))
				}
			}
		}
	}
	return result
}

// An option is one argument that a parser was told of.
type option struct {
	stdlib.Call
	name       string
	flags      []string
	positional bool
	action     Value
	count      Value // nargs
}

func readOption(c stdlib.Call) option {
	o := option{Call: c, action: c.Value(-1, "action"), count: c.Value(-1, "nargs")}
	long := false
	for _, v := range c.Positional() {
		flag, _ := v.(Str)
		o.flags = append(o.flags, string(flag))
		if !long {
			o.name, long = strings.ReplaceAll(strings.TrimLeft(string(flag), "-"), "-", "_"), strings.HasPrefix(string(flag), "--")
			o.positional = !strings.HasPrefix(string(flag), "-")
		}
	}
	if dest, ok := c.Value(-1, "dest").(Str); ok {
		o.name = string(dest)
	}
	return o
}

func (o option) isSwitch() bool {
	return o.action == Str("store_true") || o.action == Str("store_false")
}
func (o option) isList() bool { return o.count != nil && o.count != Str("?") }

// take removes the option's words. found is nil if it is absent.
func (o option) take(words []string) (found, rest []string) {
	at, from := 0, 0
	if !o.positional {
		at = slices.IndexFunc(words, func(word string) bool { return slices.Contains(o.flags, word) })
		from = at + 1
	}
	if at < 0 || len(words) == 0 {
		return nil, words
	}
	to := from
	for to < len(words) && !o.isSwitch() && (to == from || o.isList() && o.count != Int(to-from) && !strings.HasPrefix(words[to], "-")) {
		to++
	}
	return words[from:to], slices.Concat(words[:at], words[to:])
}

func (o option) value(found []string) Value {
	convert := func(word Value) Value {
		if kind := o.Value(-1, "type"); kind != nil {
			return o.Do(kind, word)
		}
		return word
	}
	required := o.Value(-1, "required") == Bool(true) || o.positional && o.count != Str("?") && o.count != Str("*")
	switch fallback := o.Or(-1, "default", None{}); {
	case o.isSwitch():
		return Bool((found != nil) == (o.action == Str("store_true")))
	case len(found) > 0 && o.isList():
		return o.Mapped(stdlib.Strs(found), o.Then(func(c stdlib.Call) Value { return convert(c.Nth(0)) }))
	case len(found) > 0:
		return convert(Str(found[0]))
	case required && o.isList():
		return &Unknown{FromArguments: true}
	case required:
		return convert(o.Machine.Argument(o.Span, o.name))
	case fallback.TypeName() == "String":
		return convert(fallback)
	default:
		return fallback
	}
}
