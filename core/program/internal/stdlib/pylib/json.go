package pylib

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Go's own package would lose the order of keys, the kinds of numbers and Python's messages.

// A jsonReader is at a byte offset of a text.
type jsonReader struct {
	site
	text   string
	offset int
}

func loadJSON(c *call) Value {
	text, isText := textOrBytes(c.args[0])
	if !isText && isPlain(c.args[0]) {
		return c.raise("TypeError", "the JSON object must be str, bytes or bytearray, not %s", lastPart(TypeName(c.args[0])))
	} else if !isText {
		return nil
	}
	c.spendOn(text)
	r := &jsonReader{site: c.site, text: text}
	if strings.HasPrefix(text, "\ufeff") {
		r.fail("Unexpected UTF-8 BOM (decode using utf-8-sig)")
	}
	v := r.value(0)
	if r.skipSpace(); v != nil && r.offset < len(text) {
		r.fail("Extra data")
	}
	return v
}

func (r *jsonReader) fail(message string) Value {
	before := r.text[:r.offset]
	line, column := strings.Count(before, "\n")+1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])+1
	return r.raise("JSONDecodeError", "%s: line %d column %d (char %d)", message, line, column, utf8.RuneCountInString(before))
}

func (r *jsonReader) skipAll(characters string) (count int) {
	rest := r.text[r.offset:]
	count = len(rest) - len(strings.TrimLeft(rest, characters))
	r.offset += count
	return count
}

func (r *jsonReader) skipSpace() { r.skipAll(" \t\n\r") }

// take skips space, and then word if that is next.
func (r *jsonReader) take(word string) bool {
	r.skipSpace()
	found := strings.HasPrefix(r.text[r.offset:], word)
	if found {
		r.offset += len(word)
	}
	return found
}

var jsonWords = []struct {
	text  string
	value Value
}{
	{"null", None{}}, {"true", Bool(true)}, {"false", Bool(false)},
	{"NaN", Float(math.NaN())}, {"Infinity", Float(math.Inf(1))}, {"-Infinity", Float(math.Inf(-1))},
}

// value returns nil for what is too deep or too large to follow.
func (r *jsonReader) value(depth int) Value {
	r.spend(1)
	switch {
	case depth > maxDepth:
		return nil
	case r.take(`"`):
		return r.string()
	case r.take("["):
		var items []Value
		if !r.series("]", func() bool { items = append(items, r.value(depth+1)); return items[len(items)-1] != nil }) {
			return nil
		}
		return r.list(items)
	case r.take("{"):
		dict := r.NewMap()
		if !r.series("}", func() bool { return r.entry(dict, depth) }) {
			return nil
		}
		return value.Current(dict)
	}
	for _, word := range jsonWords {
		if r.take(word.text) {
			return word.value
		}
	}
	return r.number()
}

func (r *jsonReader) series(end string, item func() bool) bool {
	for more := !r.take(end); more; {
		if !item() {
			return false
		}
		if more = !r.take(end); more && !r.take(",") {
			r.fail("Expecting ',' delimiter")
		}
	}
	return true
}

func (r *jsonReader) entry(dict *Map, depth int) bool {
	if !r.take(`"`) {
		r.fail("Expecting property name enclosed in double quotes")
	}
	key := r.string()
	if !r.take(":") {
		r.fail("Expecting ':' delimiter")
	}
	v := r.value(depth + 1)
	if v != nil {
		r.Put(dict, key, v)
	}
	return v != nil
}

// digitsAfter moves past one of marks, an optional sign and digits, if all are there.
func (r *jsonReader) digitsAfter(marks, signs string) bool {
	rest := r.text[r.offset:]
	if takeOne(&rest, marks) == "" {
		return false
	}
	if takeOne(&rest, signs); takeNumber(&rest) < 0 {
		return false
	}
	r.offset = len(r.text) - len(rest)
	return true
}

func (r *jsonReader) number() Value {
	start, rest := r.offset, r.text[r.offset:]
	if takeOne(&rest, "-"); takeOne(&rest, "0") == "" && takeNumber(&rest) < 0 {
		return r.fail("Expecting value")
	}
	r.offset = len(r.text) - len(rest)
	if fraction, exponent := r.digitsAfter(".", ""), r.digitsAfter("eE", "+-"); !fraction && !exponent {
		return r.parseInteger(nil, r.text[start:r.offset], 10)
	}
	x, _ := strconv.ParseFloat(r.text[start:r.offset], 64)
	return Float(x)
}

const jsonEscapes, jsonEscaped = `"\/bfnrt`, "\"\\/\b\f\n\r\t"

// string reads what follows an opening quote.
func (r *jsonReader) string() Value {
	var text strings.Builder
	for opening, whole := r.offset-1, true; ; {
		rest := r.text[r.offset:]
		end := strings.IndexFunc(rest, func(c rune) bool { return c == '"' || c == '\\' || c < ' ' })
		if end < 0 || rest[end:] == `\` {
			r.offset = opening
			return r.fail("Unterminated string starting at")
		}
		if r.offset += end; rest[end] < ' ' {
			return r.fail("Invalid control character at")
		} else if rest[end] == '"' {
			if r.offset++; !whole {
				return &Unknown{NotNone: true}
			} else if text.Len() == 0 {
				return Str(rest[:end])
			}
			return Str(text.String() + rest[:end])
		}
		c := r.escape()
		whole = whole && !utf16.IsSurrogate(c)
		text.WriteString(rest[:end] + string(c))
	}
}

func (r *jsonReader) escape() rune {
	if i := strings.IndexByte(jsonEscapes, r.text[r.offset+1]); i >= 0 {
		r.offset += 2
		return rune(jsonEscaped[i])
	} else if r.text[r.offset+1] != 'u' {
		r.fail(`Invalid \escape`)
	}
	const size = len(`\u0000`)
	unit := func() (rune, bool) {
		rest := r.text[r.offset:]
		if len(rest) <= size || !strings.HasPrefix(rest, `\u`) {
			return 0, false
		}
		code, err := strconv.ParseUint(rest[2:size], 16, 16)
		return rune(code), err == nil
	}
	first, ok := unit()
	if !ok {
		r.offset++
		r.fail(`Invalid \uXXXX escape`)
	}
	r.offset += size
	if second, _ := unit(); utf16.DecodeRune(first, second) != utf8.RuneError {
		r.offset += size
		return utf16.DecodeRune(first, second)
	}
	return first
}

// A jsonWriter holds the options of json.dumps.
type jsonWriter struct {
	printer
	indent           Value // a Str, or nil for one line
	comma, colon     string
	sorts, onlyASCII bool
	fallback         Value
}

func dumpJSON(c *call) Value {
	w := jsonWriter{printer: printer{site: c.site}, comma: ", ", colon: ": ", sorts: c.integer(3) != 0, onlyASCII: c.integerOr(4, 1) != 0}
	if c.given(1) {
		if w.indent, w.comma = c.args[1], ","; isInteger(w.indent) {
			w.indent = c.repeated(Str(" "), w.indent)
		}
	}
	if c.given(2) {
		marks, _ := c.items(c.args[2])
		if len(marks) != 2 || anyUnknown(marks...) {
			return nil
		}
		w.comma, w.colon = stdlib.Sketch(marks[0]), stdlib.Sketch(marks[1])
	}
	if c.given(5) {
		w.fallback = c.args[5]
	}
	w.value(c.args[0], 0)
	return w.result()
}

func (w *jsonWriter) value(v Value, depth int) {
	w.spend(1)
	v = value.Current(v)
	instance, _ := v.(*Instance)
	switch dict, _ := v.(*Map); {
	case depth > maxDepth:
		w.full = true
	case v == None{} || isNumber(v):
		w.write(w.scalar(v))
	case typePath(v) == "str":
		w.string(string(v.(Str)))
	case isSequence(v) && typePath(v) != "bytes":
		w.series("[", v.(*Seq).Items, "]", depth, func(item Value) { w.value(item, depth+1) })
	case dict != nil:
		entries, known := stdlib.Entries(dict), true
		if w.sorts {
			entries, known = w.SortBy(entries, dict.Keys, false)
		}
		if !known {
			w.add(&Unknown{})
			return
		}
		w.series("{", entries, "}", depth, func(entry Value) { w.entry(entry.(*Seq).Items[0], entry.(*Seq).Items[1], depth) })
	case !isPlain(v) && (instance == nil || w.evaluator.Has(instance, "__int__") != Bool(false)):
		w.add(unknownFrom(v)) // it may derive from a type that JSON has
	case w.fallback != nil:
		w.value(w.apply(w.fallback, v), depth+1)
	default:
		w.raise("TypeError", "Object of type %s is not JSON serializable", lastPart(TypeName(v)))
	}
}

func (w *jsonWriter) scalar(v Value) string {
	text := w.quoted(v)
	for _, word := range jsonWords {
		if w.quoted(word.value) == text {
			return word.text
		}
	}
	return text
}

func (w *jsonWriter) entry(key, v Value, depth int) {
	if text, ok := key.(Str); ok {
		w.string(string(text))
	} else if key == (None{}) || isNumber(key) {
		w.string(w.scalar(key))
	} else if isPlain(key) {
		w.raise("TypeError", "keys must be str, int, float, bool or None, not %s", TypeName(key))
	} else {
		w.add(&Unknown{})
	}
	w.write(w.colon)
	w.value(v, depth+1)
}

func (w *jsonWriter) series(open string, items []Value, end string, depth int, item func(v Value)) {
	newLine := func(depth int) {
		if w.indent != nil && len(items) > 0 {
			w.write("\n")
			for range depth {
				w.add(w.indent)
			}
		}
	}
	w.write(open)
	for i := 0; i < len(items) && !w.full; i++ {
		w.write(either(i > 0, w.comma, ""))
		newLine(depth + 1)
		item(orNone(items[i]))
	}
	newLine(depth)
	w.write(end)
}

func (w *jsonWriter) string(text string) {
	w.write(`"`)
	for _, r := range text {
		if i := strings.IndexRune(jsonEscaped, r); i >= 0 && r != '/' {
			w.write(`\`, jsonEscapes[i:i+1])
		} else if r >= ' ' && (r <= '~' || !w.onlyASCII) {
			w.write(string(r))
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				w.write(fmt.Sprintf(`\u%04x`, unit))
			}
		}
	}
	w.write(`"`)
}

var jsonModule = table{
	"loads": pure("s", loadJSON),
	"dumps": plain("obj * "+dumpOptions, dumpJSON),
	"load": changing("fp", func(c *call) Value {
		if c.args[0] = c.Machine.Invoke(c.at, c.args[0], "read"); c.args[0] == nil || anyUnknown(c.args[0]) {
			return c.args[0]
		}
		return loadJSON(c)
	}),
	"dump": plain("obj fp * "+dumpOptions, func(c *call) Value {
		file := c.args[1]
		c.args = slices.Delete(c.args, 1, 2)
		c.write(file, stdlib.OrUnknown(dumpJSON(c)))
		return None{}
	}),
}

const dumpOptions = "indent? separators? sort_keys:i? ensure_ascii:i? default?"
