package graph

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	g "maragu.dev/gomponents"
)

// A markup collects SVG or HTML.
type markup struct{ strings.Builder }

// add writes a template, with an argument in place of each %. Strings are escaped, so that
// names stay text. A Rect becomes the attributes of a rect element.
func (m *markup) add(template string, args ...any) {
	for _, arg := range args {
		hole := strings.IndexByte(template, '%')
		m.WriteString(template[:hole])
		template = template[hole+1:]
		switch v := arg.(type) {
		case string:
			g.Text(printable(v)).Render(m) // a Builder takes every write
		case int:
			m.number(float64(v))
		case float64:
			m.number(v)
		case Rect:
			m.add(`x="%" y="%" width="%" height="%"`, v.X, v.Y, v.W, v.H)
		}
	}
	m.WriteString(template)
}

// number writes x to the nearest half, which is far quicker than formatting a float.
func (m *markup) number(x float64) {
	halves := int64(math.Round(2 * x))
	if halves < 0 {
		m.WriteByte('-')
		halves = -halves
	}
	var digits [20]byte
	m.Write(strconv.AppendInt(digits[:0], halves/2, 10))
	if halves%2 == 1 {
		m.WriteString(".5")
	}
}

// printable replaces what XML forbids and what a terminal would obey.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, text)
}
