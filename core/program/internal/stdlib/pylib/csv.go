package pylib

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// The ways of quoting, by the numbers of the module's constants.
const (
	quoteMinimal = iota
	quoteAll
	quoteNonNumeric
	quoteNone
)

const csvOptions = " * delimiter:s? quotechar:s? quoting:i? skipinitialspace:i? lineterminator:s?"

// A csvFormat is what the module calls a dialect.
type csvFormat struct {
	delimiter, quote, lineEnd string
	quoting                   int64
	skipsSpace                bool
}

// csvFormat reads the options, which are a call's last parameters.
func (c *call) csvFormat() (f csvFormat, modelled bool) {
	i := len(c.args) - strings.Count(csvOptions, "?")
	f = csvFormat{c.textOr(i, ","), c.textOr(i+1, `"`), c.textOr(i+4, "\r\n"), c.integer(i + 2), c.integer(i+3) != 0}
	return f, utf8.RuneCountInString(f.delimiter) == 1 && utf8.RuneCountInString(f.quote) == 1 && quoteMinimal <= f.quoting && f.quoting <= quoteNone
}

// record splits the text of one record. It is not complete if the text ends within quotes.
func (f csvFormat) record(text string) (fields []Value, complete bool) {
	for more := strings.TrimRight(text, "\r\n") != ""; more; {
		if f.skipsSpace {
			text = strings.TrimLeft(text, " ")
		}
		var quoted, plain string
		for f.quoting != quoteNone && strings.HasPrefix(text, f.quote) {
			part, rest, closed := strings.Cut(text[len(f.quote):], f.quote)
			if quoted, text = quoted+part, rest; !closed {
				return append(fields, Str(quoted)), false
			} else if strings.HasPrefix(text, f.quote) {
				quoted += f.quote
			}
		}
		if plain, text, more = strings.Cut(text, f.delimiter); !more {
			plain = strings.TrimRight(plain, "\r\n")
		}
		if fields = append(fields, Str(quoted+plain)); strings.ContainsAny(plain, "\r\n") {
			fields[len(fields)-1] = &Unknown{} // Python throws an error of the module's own
		}
	}
	return fields, true
}

// records yields a list for each record in a collection of lines.
func (c *call) records(f csvFormat, lines Value, yield func(Value)) {
	pending := c.Machine.Variable(Str(""))
	c.each(lines, func(line Value) {
		if _, isText := line.(Str); !isText {
			line = unknownFrom(line)
		}
		text, known := c.Concat(pending.Get(), line).(Str)
		fields, complete := f.record(string(text))
		switch {
		case !known:
			yield(unknownFrom(line))
		case complete:
			pending.Set(Str(""))
			yield(c.list(fields))
		default:
			pending.Set(text)
		}
	})
	if text, _ := pending.Get().(Str); text != "" {
		fields, _ := f.record(string(text))
		yield(c.list(fields))
	}
}

func csvReader(c *call) Value {
	f, modelled := c.csvFormat()
	if lines := c.iterable(c.args[0]); modelled && f.quoting != quoteNonNumeric {
		return c.iterator("_csv.reader", func(yield func(Value)) { c.records(f, lines, yield) })
	}
	return nil
}

// A dictReader is a csv.DictReader.
type dictReader struct {
	rows, dicts *Stream
	names       stdlib.Variable // None until they have been read
}

func (*dictReader) TypeName() string     { return "csv.DictReader" }
func (*dictReader) repr(site) Value      { return atAddress("csv.DictReader object") }
func (r *dictReader) iterate(site) Value { return r.dicts }

func (r *dictReader) member(_ *Dialect, name string) Value {
	if name != "fieldnames" {
		return nil
	}
	if r.names.Get() == (None{}) {
		first, _ := r.rows.Cursor.Next()
		r.names.Set(orNone(first))
	}
	return r.names.Get()
}

func newDictReader(c *call) Value {
	rows, ok := csvReader(c).(*Stream)
	if !ok {
		return nil
	}
	r := &dictReader{rows: rows, names: c.Machine.Variable(c.or(1, None{}))}
	r.dicts = c.Machine.Iterator("csv.DictReader", func(yield func(Value)) {
		c.each(rows, func(row Value) {
			if r.names.Get() == (None{}) {
				r.names.Set(row)
			} else if c.Truth(row) != Bool(false) {
				yield(c.labelled(r.names.Get(), row))
			}
		})
	})
	return r
}

// labelled is a record as a dict, with the call's restkey for extra fields and its restval for missing ones.
func (c *call) labelled(header, row Value) Value {
	names, named := c.items(header)
	fields, known := c.Items(row)
	if !named || !known {
		return unknownFrom(header, row)
	}
	dict := c.NewMap()
	for i, name := range names {
		if i < len(fields) {
			c.Put(dict, name, fields[i])
		} else {
			c.Put(dict, name, c.or(3, None{}))
		}
	}
	if len(fields) > len(names) {
		c.Put(dict, c.or(2, None{}), c.list(slices.Clone(fields[len(names):])))
	}
	return value.Current(dict)
}

// A csvWriter is what csv.writer gives, or a DictWriter if it has names.
type csvWriter struct {
	csvFormat
	file, names Value
}

func (*csvWriter) TypeName() string                       { return "_csv.writer" }
func (*csvWriter) repr(site) Value                        { return &Unknown{} }
func (w *csvWriter) member(l *Dialect, name string) Value { return l.method(w, name, csvWriterMethods) }

func (w *csvWriter) Copy(part func(Value) Value) Value {
	return &csvWriter{w.csvFormat, part(w.file), w.names}
}

func (w *csvWriter) line(s site, row Value) Value {
	fields, known := s.items(row)
	if !known || w.quoting == quoteNone {
		return unknownFrom(row)
	}
	p := printer{site: s}
	for i, field := range fields {
		text, known := s.Text(s.at, field).(Str)
		if !known {
			return unknownFrom(field)
		} else if field == (None{}) {
			text = ""
		}
		needed := strings.ContainsAny(string(text), w.delimiter+w.quote+"\r\n"+w.lineEnd) || text == "" && len(fields) == 1
		quote := either(needed || w.quoting == quoteAll || w.quoting == quoteNonNumeric && !isNumber(field), w.quote, "")
		p.write(either(i > 0, w.delimiter, ""), quote, strings.ReplaceAll(string(text), w.quote, w.quote+w.quote), quote)
	}
	p.write(w.lineEnd)
	return p.result()
}

func (w *csvWriter) writeLine(s site, row Value) Value {
	line := w.line(s, row)
	s.write(w.file, line)
	return stdlib.Length(line)
}

func (w *csvWriter) writeRow(s site, row Value) Value {
	if w.names == nil {
		return w.writeLine(s, row)
	}
	names, known := s.items(w.names)
	dict, ok := value.Current(row).(*Map)
	if !known || !ok || slices.ContainsFunc(dict.Keys, func(key Value) bool { return !s.has(w.names, key) }) {
		return w.writeLine(s, unknownFrom(row))
	}
	fields := value.NewList()
	for _, name := range names {
		fields.Items = append(fields.Items, s.Lookup(s.at, dict, name, func() Value { return Str("") }))
	}
	return w.writeLine(s, fields)
}

var csvWriterMethods = table{
	"writerow":    plain("row /", on(func(c *call, w *csvWriter) Value { return w.writeRow(c.site, c.args[0]) })),
	"writeheader": plain("", on(func(c *call, w *csvWriter) Value { return w.writeLine(c.site, orNone(w.names)) })),
	"writerows": plain("rows /", on(func(c *call, w *csvWriter) Value {
		c.each(c.args[0], func(row Value) { w.writeRow(c.site, row) })
		return None{}
	})),
}

func writing(signature string) *function {
	return changing(signature+csvOptions, func(c *call) Value {
		f, modelled := c.csvFormat()
		if !modelled {
			return nil
		} else if strings.Contains(signature, "fieldnames") {
			return &csvWriter{f, c.args[0], c.args[1]}
		}
		return &csvWriter{csvFormat: f, file: c.args[0]}
	})
}

var csvModule = table{
	"reader":     plain("csvfile /"+csvOptions, csvReader),
	"DictReader": plain("f fieldnames? restkey? restval?"+csvOptions, newDictReader),
	"writer":     writing("csvfile /"),
	"DictWriter": writing("f fieldnames"),
}
