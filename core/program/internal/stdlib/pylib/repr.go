package pylib

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (l *Dialect) Text(at vocab.Span, v Value) Value {
	s := site{l, at}
	switch v := value.Current(v).(type) {
	case Str:
		return v
	case Int:
		return Str(strconv.FormatInt(int64(v), 10))
	case *Unknown:
		text := s.derive(func(in []Value) Value { return l.Text(at, in[0]) }, v).(*Unknown)
		text.Sketch = v.Sketch
		return text
	case *value.Exception:
		return l.Message(at, v.Class, v.Args)
	case printed:
		return v.str(s)
	case value.Worded:
		return Str(v.Words())
	case *Instance, *Seq:
		if text := s.ownText(v, "__str__"); text != nil {
			return text
		}
	}
	return s.repr(v)
}

// ownText is what a method of the program's own class gives, or nil if there is no such method.
func (s site) ownText(v Value, method string) Value {
	if !isOwn(v) && recordOf(v) == nil {
		return nil
	}
	switch text := s.Machine.Invoke(s.at, v, method).(type) {
	case nil, Str, *Unknown:
		return text
	default:
		return s.raise("TypeError", "%s returned non-string (type %s)", method, TypeName(text))
	}
}

// Repr is repr(v).
func (l *Dialect) Repr(at vocab.Span, v Value) Value { return site{l, at}.repr(v) }

func (s site) repr(v Value) Value {
	p := printer{site: s}
	p.show(v)
	return p.result()
}

// quoted is a repr for a message.
func (s site) quoted(v Value) string { return stdlib.Sketch(s.repr(v)) }

// A printer builds a text of which parts may be unknown.
type printer struct {
	site
	text    strings.Builder
	unknown *Unknown
	// open holds the collections that are being shown, in case one holds itself.
	open []Value
	full bool
}

// maxSketch is the longest text that is kept of a repr that is partly unknown.
const maxSketch = 20_000

func (p *printer) result() Value {
	switch {
	case p.full:
		return p.tooLarge()
	case p.unknown == nil:
		return Str(p.text.String())
	case p.text.Len() > maxSketch:
		return unknownFrom(p.unknown)
	}
	return &Unknown{Why: p.unknown.Why, Sketch: p.text.String(), NotNone: true}
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		if p.full = p.full || p.text.Len()+len(part) > p.MaxString(); !p.full {
			p.spendOn(part)
			p.text.WriteString(part)
		}
	}
}

// add writes a string that may be unknown.
func (p *printer) add(text Value) {
	if u, ok := text.(*Unknown); ok && (p.unknown == nil || p.unknown.Why == nil) {
		p.unknown = u
	}
	p.write(stdlib.Sketch(text))
}

// atAddress is the repr of an object that only its address tells apart.
func atAddress(what string) Value {
	return &Unknown{Sketch: "<" + what + " at " + value.Mark + ">", NotNone: true}
}

func (p *printer) show(v Value) {
	p.spend(1)
	switch v := value.Current(v).(type) {
	case Str:
		p.write(quote(string(v), unicode.IsPrint))
	case Int:
		p.write(strconv.FormatInt(int64(v), 10))
	case *value.BigInt:
		p.write(signOf(v.Sign() < 0), p.digits(&v.Int, 10))
	case Float:
		p.write(floatText(float64(v)))
	case Bool:
		p.write(either(bool(v), "True", "False"))
	case None:
		p.write("None")
	case *Unknown:
		p.add(unknownFrom(v))
	case Range:
		p.write(fmt.Sprintf("range(%d, %d%s)", v.Start, stopOf(v), either(v.Step == 1, "", fmt.Sprintf(", %d", v.Step))))
	case *Seq, *Map, *value.Exception, *view:
		p.nested(v)
	default:
		p.add(p.reprOfObject(v))
	}
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func signOf(negative bool) string { return either(negative, "-", "") }

func (s site) reprOfObject(v Value) Value {
	switch v := v.(type) {
	case object:
		return v.repr(s)
	case Class:
		return Str(either(v.IsEnum(), "<enum '", "<class '__main__.") + v.ClassName() + "'>")
	case *Instance:
		return cmp.Or(s.ownText(v, "__repr__"), atAddress("__main__."+v.Class+" object"))
	case *Stream:
		return atAddress(typePath(v) + " object")
	case *value.Function:
		return atAddress("function " + cmp.Or(v.Name, "<lambda>"))
	case *value.Builtin:
		if isType(v.Name) {
			return Str("<class '" + v.Name + "'>")
		}
	}
	text, known := s.Machine.Describe(s.at, v)
	if known {
		return Str(text)
	}
	return &Unknown{Sketch: text}
}

func (p *printer) nested(v Value) {
	switch name := typePath(v); {
	case slices.Contains(p.open, v) && (name == "list" || name == "dict"):
		p.write(either(name == "list", "[...]", "{...}"))
		return
	case len(p.open) > maxDepth:
		p.full = true
		return
	}
	p.open = append(p.open, v)
	switch v := v.(type) {
	case *Seq:
		p.seq(v)
	case *Map:
		p.dict(v)
	case *value.Exception:
		p.items(v.Class+"(", v.Args, ")")
	case *view:
		p.write(v.TypeName(), "(")
		p.show(v.Snapshot())
		p.write(")")
	}
	p.open = p.open[:len(p.open)-1]
}

// series writes count parts with commas between them.
func (p *printer) series(open string, count int, part func(i int), end string) {
	p.write(open)
	for i := 0; i < count && !p.full; i++ {
		if i > 0 {
			p.write(", ")
		}
		part(i)
	}
	p.write(end)
}

func (p *printer) items(open string, items []Value, end string) {
	items = slices.Clone(items) // a __repr__ may change the collection
	p.series(open, len(items), func(i int) { p.show(items[i]) }, end)
}

func (p *printer) seq(seq *Seq) {
	switch record := recordOf(seq); {
	case IsRow(seq) && record.Fields == nil:
		p.items("<Row(", seq.Items, ")>")
	case record != nil:
		if text := p.ownText(seq, "__repr__"); text != nil {
			p.add(text)
			return
		}
		p.series(seq.Class+"(", len(seq.Items), func(i int) { p.write(record.Fields[i], "="); p.show(seq.Items[i]) }, ")")
	case seq.Kind == value.Tuple:
		p.items("(", seq.Items, either(len(seq.Items) == 1, ",)", ")"))
	case isSet(seq) && len(seq.Items) == 0:
		p.write(typePath(seq), "()")
	case isSet(seq) && !p.OrderIsKnown(seq):
		p.add(&Unknown{})
	case isSet(seq):
		p.items(either(seq.Class == "", "{", "frozenset({"), p.inTableOrder(seq), either(seq.Class == "", "}", "})"))
	case seq.Class == "deque":
		p.items("deque([", seq.Items, either(seq.Most > 0, fmt.Sprintf("], maxlen=%d)", seq.Most), "])"))
	case seq.Class != "":
		p.add(atAddress(typePath(seq) + " object"))
	default:
		p.items("[", seq.Items, "]")
	}
}

func (p *printer) dict(dict *Map) {
	open, end, class := "{", "}", classOf(dict)
	pairs := stdlib.Entries(dict)
	switch {
	case class == "defaultdict":
		p.write("defaultdict(")
		p.show(orNone(dict.Default))
		open, end = ", {", "})"
	case class != "" && len(pairs) == 0:
		open, end = class+"(", ")"
	case class != "":
		open, end = class+"({", "})"
	}
	if class == "Counter" {
		known := true
		if p.Machine.Catch(func() { pairs, known = p.SortBy(pairs, dict.Values, true) }); !known { // counts that have no order stay as they are
			p.add(unknownFrom(dict.Values...))
			return
		}
	}
	p.series(open, len(pairs), func(i int) {
		p.show(pairs[i].(*Seq).Items[0])
		p.write(": ")
		p.show(pairs[i].(*Seq).Items[1])
	}, end)
}

// quote writes a string as a literal, in which what is not printable is escaped.
func quote(text string, printable func(rune) bool) string {
	mark := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		mark = '"'
	}
	var quoted strings.Builder
	quoted.Grow(len(text) + 2)
	quoted.WriteRune(mark)
	for _, r := range text {
		switch {
		case r == mark || r == '\\':
			quoted.WriteString(`\` + string(r))
		case printable(r):
			quoted.WriteRune(r)
		default:
			quoted.WriteString(escaped(r))
		}
	}
	quoted.WriteRune(mark)
	return quoted.String()
}

func escaped(r rune) string {
	switch i := strings.IndexRune("\t\n\r", r); {
	case i >= 0:
		return `\` + "tnr"[i:i+1]
	case r <= 0xff:
		return fmt.Sprintf(`\x%02x`, r)
	case r <= 0xffff:
		return fmt.Sprintf(`\u%04x`, r)
	}
	return fmt.Sprintf(`\U%08x`, r)
}

// ascii is a repr with all else than ASCII escaped.
func (s site) ascii(v Value) Value {
	text, known := s.repr(v).(Str)
	if !known {
		return &Unknown{}
	}
	p := printer{site: s}
	for _, r := range text {
		p.write(either(r > unicode.MaxASCII, escaped(r), string(r)))
	}
	return p.result()
}
