// Package show lays rows out as DataFrame.show prints them.
package show

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// Options are the arguments of show.
type Options struct {
	Rows int
	// Truncate is the most characters of a cell. With 0, cells are whole, and stand to the left.
	Truncate int
	Vertical bool
	// Unknown stands for a value that is not known.
	Unknown string
}

// Marked is Table for the rows of an action, with the reason for the first value shown that is not known.
func Marked(schema types.Schema, rows []data.Row, o Options) (_ string, gap *data.Gap) {
	typed := make([]*types.Row, len(rows))
	for i, row := range rows {
		if typed[i] = row.(*types.Row); gap == nil && i < o.Rows {
			gap = types.GapIn(typed[i].Values...)
		}
	}
	return Table(schema, typed, o), gap
}

// Table is the text for some rows. One more than it is to show tells that there are more. A value that is not known is by default a question mark.
func Table(schema types.Schema, rows []*types.Row, o Options) string {
	header := make([]string, len(schema))
	for i, f := range schema {
		header[i] = types.Escaped(f.Name)
	}
	cells := make([][]string, min(len(rows), max(o.Rows, 0)))
	for r := range cells {
		for i, v := range rows[r].Values {
			cell := truncated(types.Escaped(schema[i].Type.Shown(v)), o.Truncate)
			if types.GapIn(v) != nil && o.Unknown != "" {
				cell = o.Unknown
			}
			cells[r] = append(cells[r], cell)
		}
	}
	var text string
	switch {
	case o.Vertical && len(cells) == 0:
		return "(0 rows)"
	case o.Vertical:
		text = records(header, cells)
	default:
		text = grid(header, cells, o.Truncate > 0)
	}
	if len(rows) > len(cells) {
		if text += fmt.Sprintf("only showing top %d row", len(cells)); len(cells) != 1 {
			text += "s"
		}
	}
	return text
}

// truncated counts characters as Java does, so that an emoji is two.
func truncated(cell string, most int) string {
	if most <= 0 || len(cell) <= most {
		return cell
	}
	units, dots := utf16.Encode([]rune(cell)), "..."
	if len(units) <= most {
		return cell
	} else if most < 4 {
		dots = ""
	}
	return strings.Replace(string(utf16.Decode(units[:most-len(dots)])), "\uFFFD", "?", 1) + dots
}

// wide holds the characters that Spark gives two columns.
var wide = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x1100, Hi: 0x115F, Stride: 1}, {Lo: 0x2E80, Hi: 0xA4CF, Stride: 1},
	{Lo: 0xAC00, Hi: 0xD7A3, Stride: 1}, {Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	{Lo: 0xFE10, Hi: 0xFE19, Stride: 1}, {Lo: 0xFE30, Hi: 0xFE6F, Stride: 1},
	{Lo: 0xFF00, Hi: 0xFF60, Stride: 1}, {Lo: 0xFFE0, Hi: 0xFFE6, Stride: 1},
}}

func width(cell string) (columns int) {
	for _, r := range cell {
		if columns += utf16.RuneLen(r); unicode.Is(wide, r) {
			columns++
		}
	}
	return columns
}

const leastWidth = 3

func widest(least int, cells ...string) int {
	for _, cell := range cells {
		least = max(least, width(cell))
	}
	return least
}

func padding(cell string, columns int) string { return strings.Repeat(" ", columns-width(cell)) }

func grid(header []string, rows [][]string, toRight bool) string {
	widths, rule := make([]int, len(header)), make([]string, len(header))
	for i, name := range header {
		widths[i] = widest(leastWidth, name)
		for _, row := range rows {
			widths[i] = widest(widths[i], row[i])
		}
		rule[i] = strings.Repeat("-", widths[i])
	}
	var text strings.Builder
	line := func(cells []string, bar string) {
		padded := make([]string, len(cells))
		for i, cell := range cells {
			if padded[i] = cell + padding(cell, widths[i]); toRight {
				padded[i] = padding(cell, widths[i]) + cell
			}
		}
		text.WriteString(bar + strings.Join(padded, bar) + bar + "\n")
	}
	line(rule, "+")
	line(header, "|")
	line(rule, "+")
	for _, row := range rows {
		line(row, "|")
	}
	line(rule, "+")
	return text.String()
}

func records(header []string, rows [][]string) string {
	names, values := widest(leastWidth, header...), leastWidth
	for _, row := range rows {
		values = widest(values, row...)
	}
	var text strings.Builder
	for r, row := range rows {
		title := fmt.Sprintf("-RECORD %d", r)
		text.WriteString(title + strings.Repeat("-", max(names+values+5-len(title), 0)) + "\n")
		for i, cell := range row {
			text.WriteString(" " + header[i] + padding(header[i], names) + " | " + cell + padding(cell, values) + " \n")
		}
	}
	return text.String()
}
