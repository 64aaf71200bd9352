package spark

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// longestGlimpse is about the most bytes that are kept of a key or a value.
const longestGlimpse = 160

func (l *language) Glimpse(row data.Row) (key, rest string) {
	if pair, ok := isPair(row); ok {
		return l.glimpse(pair.Items[0]), l.glimpse(pair.Items[1])
	}
	return "", l.glimpse(row)
}

func (*language) Grouped(row data.Row) int {
	if pair, ok := isPair(row); ok {
		switch group := pair.Items[1].(type) {
		case *data.Batch:
			return len(group.Rows)
		case *value.Seq:
			if group.Class == "CompactBuffer" || group.Class == "ResultIterable" {
				return len(group.Items)
			}
		}
	}
	return 1
}

func (l *language) glimpse(v value.Value) string {
	g := glimpser{language: l}
	if g.show(v); g.full() {
		return strings.ToValidUTF8(g.text.String()[:longestGlimpse], "") + history.Omitted
	}
	return g.text.String()
}

// A glimpser writes a value as briefly as a picture needs it, and alike for both languages.
// It calls no toString of the program's, and reads no iterator.
type glimpser struct {
	*language
	text strings.Builder
}

func (g *glimpser) full() bool { return g.text.Len() > longestGlimpse }

func (g *glimpser) show(v value.Value) {
	switch v := value.Current(v).(type) {
	case value.Str:
		g.text.WriteString(bareOrQuoted(string(v[:min(len(v), longestGlimpse+utf8.UTFMax)])))
	case value.Int, value.Long, data.Count:
		g.text.WriteString(strconv.FormatInt(wholeOf(v), 10))
	case *value.Unknown:
		g.text.WriteString(history.UnknownValue)
	case *value.Seq:
		g.showSeq(v)
	case *value.Map:
		g.showEach("{", len(v.Keys), "}", func(i int) {
			g.show(v.Keys[i])
			g.text.WriteString(": ")
			g.show(v.Values[i])
		})
	case *value.Instance:
		if v.Case {
			g.showItems(v.Class+"(", v.Fields, ")")
		} else {
			g.showName(v)
		}
	case *data.Batch:
		g.showItems("[", v.Rows, "]")
	case *data.Sketch:
		g.showItems("[", v.Sample, "]")
	case data.Addressed:
		g.show(v.Row)
	case nil:
	case *value.Stream, *value.Function, *value.Builtin, *value.Exception, value.View, value.Native, value.Object:
		g.showName(v)
	default:
		g.showPlain(v)
	}
}

func wholeOf(v value.Value) int64 {
	if count, ok := v.(data.Count); ok {
		return int64(count)
	}
	n, _ := value.Whole(v)
	return n
}

func (g *glimpser) showName(v value.Value) {
	g.text.WriteString(v.TypeName() + "(" + history.Omitted + ")")
}

// showPlain is for a value that never changes and holds none of the program's, such as a number or a date.
func (g *glimpser) showPlain(v value.Value) {
	var text value.Value
	g.Aside(func() { text = g.dialect.Text(g.at, v) })
	if known, ok := text.(value.Str); ok {
		g.text.WriteString(string(known))
	} else {
		g.showName(v)
	}
}

func (g *glimpser) showSeq(seq *value.Seq) {
	switch {
	case seq.Kind == value.Tuple:
		g.showItems("(", seq.Items, ")")
	case seq.Kind == value.Set:
		g.showItems("{", seq.Items, "}")
	case seq.Kind == value.Option && len(seq.Items) == 0:
		g.text.WriteString("None")
	case seq.Kind == value.Option:
		g.showItems("Some(", seq.Items, ")")
	default:
		g.showItems("[", seq.Items, "]")
	}
}

func (g *glimpser) showItems(open string, items []value.Value, end string) {
	g.showEach(open, len(items), end, func(i int) { g.show(items[i]) })
}

func (g *glimpser) showEach(open string, count int, end string, show func(index int)) {
	g.text.WriteString(open)
	for i := 0; i < count && !g.full(); i++ {
		if i > 0 {
			g.text.WriteString(", ")
		}
		show(i)
	}
	g.text.WriteString(end)
}

// bareOrQuoted leaves out a string's quotes, unless it could then be missed or be taken for another value.
func bareOrQuoted(text string) string {
	_, notNumber := strconv.ParseFloat(text, 64)
	switch {
	case text == "", text != strings.TrimSpace(text), notNumber == nil, strings.ContainsAny(text, "\n\t\r"),
		strings.ContainsAny(text[:1], `"([{`), text == "None", text == "null", strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		return strconv.Quote(text)
	}
	return text
}
