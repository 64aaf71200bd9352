package sources

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/internal/jsontext"
	"github.com/stagewalk/stagewalk/core/sql/internal/moments"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

type csv struct {
	Options
	dialect
	null string
}

func newCSV(o Options) csv {
	return csv{Options: o, null: o["nullvalue"], dialect: dialect{
		separator:  cmp.Or(strings.ReplaceAll(o.get(",", "sep", "delimiter"), `\t`, "\t"), ","),
		quote:      o.get(`"`, "quote"),
		escape:     o.get(`\`, "escape"),
		trimsLeft:  o.flag("ignoreleadingwhitespace", false),
		trimsRight: o.flag("ignoretrailingwhitespace", false),
	}}
}

func (csv) stores(t types.Type) bool { return !t.Nested() }

// each yields the cells and the text of every record in a part of a file. Blank lines and comments are none.
func (f csv) each(part data.Split, yield func(cells []cell, source string) bool) {
	comment, more := f.Options["comment"], true
	all := func(text string) bool {
		for text != "" && more {
			line, rest, _ := strings.Cut(text, "\n")
			if strings.TrimSpace(line) != "" && (comment == "" || !strings.HasPrefix(line, comment)) {
				var cells []cell
				cells, rest = f.cut(text)
				more = yield(cells, strings.TrimRight(text[:len(text)-len(rest)], "\r\n"))
			}
			text = rest
		}
		return more
	}
	if f.flag("multiline", false) {
		all(data.Decode(strings.TrimPrefix(part.Text, "\uFEFF")))
	} else {
		f.lines(part, all)
	}
}

func (f csv) infer(contents []string) (columns types.Schema, _ *data.Gap) {
	hasHeader, infers, first := f.flag("header", false), f.flag("inferschema", false), ""
	for _, content := range contents {
		f.each(whole(content), func(cells []cell, source string) bool {
			if columns == nil {
				columns, first = f.named(cells, hasHeader), source
			}
			for i, cell := range cells[:min(len(cells), len(columns))] {
				if infers && (!hasHeader || source != first) && !f.isNull(cell) {
					columns[i].Type = f.widen(columns[i].Type, cell.text)
				}
			}
			return infers
		})
	}
	return jsontext.Settle(types.StructOf(columns)).Fields, nil
}

// named makes up the names that are missing, and numbers those that stand twice.
func (f csv) named(cells []cell, isHeader bool) types.Schema {
	columns, uses := make(types.Schema, len(cells)), map[string]int{}
	for _, cell := range cells {
		uses[strings.ToLower(cell.text)]++
	}
	for i, cell := range cells {
		name := cell.text
		if !isHeader || name == "" || name == f.null {
			name = "_c" + strconv.Itoa(i)
		} else if uses[strings.ToLower(name)] > 1 {
			name += strconv.Itoa(i)
		}
		columns[i] = types.Field{Name: name, Type: types.Of(types.Null)}
	}
	return columns
}

func (f csv) isNull(c cell) bool { return c.text == f.null || c.text == "" && !c.quoted }

// guesses are the types that inference tries, in order.
var guesses = []types.Kind{types.Integer, types.Long, types.Decimal, types.Double, types.Date, types.Timestamp, types.Boolean, types.String}

// widen is the type of a column that has had a type so far, and now holds a text too.
func (f csv) widen(soFar types.Type, text string) types.Type {
	for _, kind := range guesses[max(slices.Index(guesses, soFar.Kind), 0):] {
		guess := types.Of(kind)
		switch {
		case kind == types.Decimal:
			if digits := strings.TrimLeft(text, "+-"); digits != "" && strings.Trim(digits, "0123456789") == "" {
				return jsontext.Merge(soFar, jsontext.WholeType(text))
			}
		case kind == types.Date && moments.Parse(text, f.get("yyyy-MM-dd", "dateformat"), guess) == nil:
		case f.value(text, guess) != nil:
			return jsontext.Merge(soFar, guess)
		}
	}
	return soFar
}

// value gives nil for a text that is not of the type.
func (f csv) value(text string, t types.Type) types.Value {
	switch {
	case t.Kind == types.Date || t.Kind == types.Timestamp:
		return f.patterns().Parse(text, t)
	case t.Kind == types.Decimal:
		return jsontext.ParseDecimal(text, t)
	case t.Integral() && strings.TrimSpace(text) != text:
		return nil
	case t.Kind == types.Boolean && !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false"):
		return nil
	case t.Floating() && text == f.get("NaN", "nanvalue"):
		return t.Parse("NaN")
	}
	return t.Parse(text)
}

func (f csv) records(_ data.Part, part data.Split, columns types.Schema, needed []bool, yield func(record) bool) {
	// The column for malformed records has no cell. If no other is needed, neither are the cells counted.
	corrupt, skips := indexOf(columns, f.corruptColumn()), f.flag("header", false) && part.Start == 0
	var stored []int
	for i := range columns {
		if i != corrupt {
			stored = append(stored, i)
		}
	}
	countsCells := !slices.ContainsFunc(stored, func(column int) bool { return !needed[column] })
	f.each(part, func(cells []cell, source string) bool {
		if skips {
			skips = false
			return true
		}
		r := record{values: make([]types.Value, len(columns)), source: source, malformed: countsCells && len(cells) != len(stored)}
		for i, column := range stored[:min(len(stored), len(cells))] {
			if needed[column] && !f.isNull(cells[i]) {
				r.values[column] = f.value(cells[i].text, columns[column].Type)
				r.malformed = r.malformed || r.values[column] == nil
			}
		}
		return yield(r)
	})
}

func (f csv) write(columns types.Schema, rows [][]types.Value) (string, *data.Gap) {
	var content strings.Builder
	cells, end := make([]string, len(columns)), f.get("\n", "linesep")
	if f.flag("header", false) {
		for i, column := range columns {
			cells[i] = f.cellOf(column.Name)
		}
		content.WriteString(strings.Join(cells, f.separator) + end)
	}
	for _, row := range rows {
		for i, v := range row {
			t := columns[i].Type
			if v != nil && (t.Kind == types.Date || t.Kind == types.Timestamp) {
				v, t = f.patterns().Format(v, t), types.Of(types.String)
			}
			switch gap := types.GapIn(v); {
			case gap != nil:
				return "", gap
			case v == nil && !f.flag("quoteall", false):
				cells[i] = f.null
			case v == nil:
				cells[i] = f.cellOf(f.null)
			default:
				cells[i] = f.cellOf(t.Text(v))
			}
		}
		if line := strings.Join(cells, f.separator); line != "" {
			content.WriteString(line + end)
		}
	}
	return content.String(), nil
}

// cellOf trims a text, which a writer does unless it is told not to.
func (f csv) cellOf(text string) string {
	if f.flag("ignoreleadingwhitespace", true) {
		text = strings.TrimLeft(text, blanks)
	}
	if f.flag("ignoretrailingwhitespace", true) {
		text = strings.TrimRight(text, blanks)
	}
	return f.written(text, f.flag("quoteall", false))
}
