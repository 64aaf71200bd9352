package main

import (
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (w reportWriter) table(table *logreport.Table, selection logreport.Selection) {
	rows := [][]vocab.Value{vocab.ListOf(table.Columns, logreport.Column.Heading)}
	for _, row := range table.Select(selection, w.say.Text) {
		rows = append(rows, vocab.ListOf(table.Columns, func(c logreport.Column) vocab.Value { return c.Cell(row) }))
	}
	w.grid(0, rows)
}

// grid aligns columns. text/tabwriter would take a Chinese character to be one cell wide.
func (w reportWriter) grid(depth int, rows [][]vocab.Value) {
	texts, widths := make([][]string, len(rows)), make([]int, len(rows[0]))
	for i, row := range rows {
		for column, cell := range row {
			text := oneSafeLine(w.say.Text(cell))
			texts[i], widths[column] = append(texts[i], text), max(widths[column], cellsOf(text))
		}
	}
	for _, row := range texts {
		line := strings.Repeat("  ", depth)
		for column, text := range row {
			line += text + strings.Repeat(" ", widths[column]-cellsOf(text)+2)
		}
		fmt.Fprintln(w.out, strings.TrimRight(line, " "))
	}
}

func cellsOf(text string) (cells int) {
	for _, r := range text {
		if cells++; width.LookupRune(r).Kind() == width.EastAsianWide || width.LookupRune(r).Kind() == width.EastAsianFullwidth {
			cells++
		}
	}
	return cells
}
