package scalalib

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/stagewalk/stagewalk/core/data/numeral"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Text is toString: a Str, or an unknown that keeps the parts that are known.
func (d *Dialect) Text(at vocab.Span, v Value) Value {
	if _, ok := v.(Str); ok {
		return v
	}
	if text, ok := scalarText(v); ok {
		return Str(text)
	}
	if value.IsUnknown(v) {
		return d.unknownText(v)
	}
	w := writer{Dialect: d, at: at}
	w.show(v, 0)
	return w.result()
}

func (d *Dialect) unknownText(v Value) Value {
	text := stdlib.Derive(func(in []Value) Value {
		if text, ok := scalarText(in[0]); ok {
			return Str(text)
		}
		return nil
	}, v)
	if u, ok := text.(*Unknown); ok {
		u.Sketch = v.(*Unknown).Sketch
	}
	return text
}

func scalarText(v Value) (string, bool) {
	switch v := v.(type) {
	case Str:
		return string(v), true
	case Int:
		return strconv.FormatInt(int64(v), 10), true
	case Long:
		return strconv.FormatInt(int64(v), 10), true
	case Double:
		return numeral.Text(float64(v), 64), true
	case Float:
		return numeral.Text(float64(v), 32), true
	case Char:
		return string(rune(v)), !utf16.IsSurrogate(rune(v))
	case Bool:
		return strconv.FormatBool(bool(v)), true
	case Unit:
		return "()", true
	case Null:
		return "null", true
	}
	return "", false
}

// A writer gathers a text, some of whose parts may be unknown.
type writer struct {
	*Dialect
	at     vocab.Span
	parts  []Value
	latest strings.Builder
	size   int
}

func (w *writer) write(text string) {
	if w.size += len(text); !w.full() {
		w.machine.Spend(len(text) / stdlib.BytesPerStep)
		w.latest.WriteString(text)
	}
}

func (w *writer) full() bool { return w.size > w.shared.MaxString() }

// add writes a Str or an unknown.
func (w *writer) add(text Value) {
	if known, ok := text.(Str); ok {
		w.write(string(known))
		return
	}
	w.parts, w.size = append(w.parts, Str(w.latest.String()), stdlib.OrUnknown(text)), w.size+len(value.Mark)
	w.latest.Reset()
}

func (w *writer) result() Value {
	switch {
	case w.full():
		return w.machine.TooLarge(w.at)
	case w.parts == nil:
		return Str(w.latest.String())
	}
	return w.shared.Concat(append(w.parts, Str(w.latest.String()))...)
}

func (w *writer) show(v Value, depth int) {
	w.machine.Spend(1)
	v = value.Current(v)
	if text, ok := scalarText(v); ok {
		w.write(text)
		return
	} else if depth > maxDepth {
		w.add(nil)
		return
	}
	switch v := v.(type) {
	case *Unknown:
		w.add(w.unknownText(v))
	case *BigInt:
		w.machine.Spend(priceOfBits(int64(v.BitLen())))
		w.write(v.String())
	case *decimal:
		w.write(v.String())
	case Range:
		w.write(rangeText(v))
	case *Seq, *Map:
		w.showCollection(v, depth)
	case *Stream:
		w.add(streamTexts[classOf(v)])
	case *value.Exception:
		w.showException(v)
	case *value.Instance:
		w.showInstance(v, depth)
	case plainValue:
		w.add(v.text(w.callOn(w.at, v.(Value))))
	case interface{ contents(d *Dialect) Value }:
		w.add(v.contents(w.Dialect))
	default:
		w.describe(v)
	}
}

var streamTexts = map[string]Value{"Iterator": Str("<iterator>"), "MapView": Str("MapView(<not computed>)")}

func (w *writer) describe(v Value) {
	if text, known := w.machine.Describe(w.at, v); known {
		w.write(text)
	} else {
		w.add(&Unknown{Sketch: text})
	}
}

func (w *writer) showInstance(instance *value.Instance, depth int) {
	switch {
	case w.program.Defines(instance, "toString"):
		w.add(w.machine.Invoke(w.at, instance, "toString"))
	case w.isThrowable(instance):
		w.showException(instance)
	case instance.Case && instance.Fields == nil: // a case object
		w.write(instance.Class)
	case instance.Case:
		w.showAll(instance.Class+"(", w.program.Fields(instance), ",", ")", depth)
	case instance.Base != nil:
		w.describe(instance.Base)
	default:
		w.add(nil)
	}
}

func (w *writer) showCollection(v Value, depth int) {
	name := classOf(v)
	class := classes[name]
	items, known := w.InOrder(v)
	dict, isMap := v.(*Map)
	switch {
	case name == "Tuple":
		w.showAll("(", items, ",", ")", depth)
	case name == "Option" && len(items) == 0:
		w.write("None")
	case name == "Array":
		w.showAddress(v.(*Seq))
	case !known || class.shown == "":
		w.add(nil)
	case name == "WrappedString":
		w.showAll("", items, "", "", depth)
	case class.java && isMap:
		w.showEntries("{", items, "=", ", ", "}", depth)
	case class.java:
		w.showAll("[", items, ", ", "]", depth)
	case isMap && dict.Default != nil:
		w.showEntries("Map(", items, " -> ", ", ", ")", depth)
	case isMap:
		w.showEntries(class.shown+"(", items, " -> ", ", ", ")", depth)
	default:
		w.showAll(class.shown+"(", items, ", ", ")", depth)
	}
}

var arrayCodes = map[string]string{
	"Int": "[I", "Long": "[J", "Double": "[D", "Float": "[F", "Char": "[C", "Boolean": "[Z", "String": "[Ljava.lang.String;",
}

// showAddress shows an Array as Java does: its class, and an address that cannot be known.
func (w *writer) showAddress(array *Seq) {
	item := ItemType(array)
	if code := arrayCodes[item.Name]; code != "" {
		w.write(code + "@")
	} else if item.Name == "Tuple" {
		w.write("[Lscala.Tuple" + strconv.Itoa(len(item.Args)) + ";@")
	}
	w.add(nil)
}

func (w *writer) showAll(open string, items []Value, separator, end string, depth int) {
	w.write(open)
	for i := 0; i < len(items) && !w.full(); i++ {
		if i > 0 {
			w.write(separator)
		}
		if r, ok := surrogatePair(items[i:]); ok && separator == "" {
			w.write(string(r))
			i++
		} else {
			w.show(items[i], depth+1)
		}
	}
	w.write(end)
}

// surrogatePair is the character that the first two items make together, if they do.
func surrogatePair(items []Value) (rune, bool) {
	high, ok := items[0].(Char)
	if !ok || len(items) < 2 || !utf16.IsSurrogate(rune(high)) {
		return 0, false
	}
	low, _ := items[1].(Char)
	r := utf16.DecodeRune(rune(high), rune(low))
	return r, r > 0xffff
}

func (w *writer) showEntries(open string, entries []Value, arrow, separator, end string, depth int) {
	w.write(open)
	for i := 0; i < len(entries) && !w.full(); i++ {
		if i > 0 {
			w.write(separator)
		}
		w.showAll("", entries[i].(*Seq).Items, arrow, "", depth)
	}
	w.write(end)
}

// joined is the texts of items with nothing between them.
func (d *Dialect) joined(items ...Value) Value {
	w := writer{Dialect: d}
	w.showAll("", items, "", "", 0)
	return w.result()
}

func mkString(c call, items []Value) Value {
	open, separator, end := "", "", ""
	switch len(c.Args) {
	case 1:
		separator = c.textAt(0)
	case 2:
		return nil
	case 3:
		open, separator, end = c.textAt(0), c.textAt(1), c.textAt(2)
	}
	w := writer{Dialect: c.Dialect, at: c.Span}
	if _, isMap := c.Self.(*Map); isMap {
		w.showEntries(open, items, " -> ", separator, end, 0)
	} else {
		w.showAll(open, items, separator, end, 0)
	}
	return w.result()
}

// callOn is a call that the program did not write.
func (d *Dialect) callOn(at vocab.Span, self Value, args ...Value) call {
	site := &value.Call{Runtime: d.machine, Span: at, NameSpan: at}
	return call{stdlib.Call{Call: site, Library: d.shared}, d}.with(self, args...)
}
