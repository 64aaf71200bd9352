package picture

import (
	"html"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// A Markup collects SVG or HTML.
type Markup struct{ strings.Builder }

// Add writes a template, with an argument in place of each %. Strings are escaped, so that
// names stay text. A Rect becomes the attributes of a rect element.
func (m *Markup) Add(template string, args ...any) {
	for _, arg := range args {
		hole := strings.IndexByte(template, '%')
		m.WriteString(template[:hole])
		template = template[hole+1:]
		switch v := arg.(type) {
		case string:
			m.WriteString(html.EscapeString(Printable(v)))
		case int:
			m.number(float64(v))
		case float64:
			m.number(v)
		case Rect:
			m.Add(`x="%" y="%" width="%" height="%"`, v.X, v.Y, v.W, v.H)
		}
	}
	m.WriteString(template)
}

// number writes x to the nearest half, which is as fine as a screen shows.
func (m *Markup) number(x float64) {
	halves := int(math.Round(2 * x))
	m.WriteString(strconv.FormatFloat(float64(halves)/2, 'f', -1, 64))
}

// Printable replaces what XML forbids and what a terminal would obey.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, text)
}
