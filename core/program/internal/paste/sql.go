package paste

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// SQL that stands by itself is kept from the parsers as other text is, and then put into their tree as Scripts.

// inSQL is the reason of its lines, which are not listed as set aside.
const inSQL = "sql"

var (
	// How a file of SQL starts, after any comments.
	sqlStart = regexp.MustCompile(`(?is)^(\s|--[^\n]*|/\*.*?\*/|` + "```sql" + `|spark-sql[^>\n]*>)*\(*\s*(select\s+[^=\s]|with\s+\w+\s*(\([^)]*\))?\s*as\s*\(|` +
		`create\s+(or\s+replace\s+)?(global\s+|external\s+)?(temp\w*\s+)?(view|table|database|schema)\s|insert\s+(into|overwrite)\s|merge\s+into\s|` +
		`set\s+spark\.|(use|describe)\s+(\w+\s+)?[\w.]+\s*;|(un)?cache\s+(lazy\s+)?table\s|explain\s+(\w+\s+)?(select|with)\s|drop\s+(table|view)\s)`)
	// What a Databricks notebook puts before each line of a cell in another language, and a shell before each command.
	sqlMargin = regexp.MustCompile(`^\s*((#|//|--) MAGIC ?|spark-sql[^>]*> ?)`)
)

// findSQL decides whether the whole text is SQL, as it is or once its typography is mended.
func (d *document) findSQL() {
	if d.isSQL = isSQL(d.Text); !d.isSQL {
		if plain := mendTypography(d.Excerpt, Python); plain.Text != d.Text && isSQL(plain.Text) {
			d.Excerpt, d.isSQL = plain, true
		}
	}
}

// isSQL reports whether a whole text is SQL.
func isSQL(text string) bool {
	text = strings.TrimPrefix(text, "\uFEFF")
	return startsWith(text, "-- Databricks notebook source") ||
		sqlStart.MatchString(text[:min(len(text), 8<<10)]) && !contains(text, "spark.sql(", "spark.read", "sc.parallelize", "sc.textFile")
}

// cutSQLMargins uncovers the cells that are written as comments: those of SQL, or in a file of SQL all of them.
func (c *cleaner) cutSQLMargins(lines []line) {
	uncovering := c.inSQLFile
	for i := range lines {
		margin := sqlMargin.FindString(lines[i].text)
		rest := lines[i].text[len(margin):]
		if margin == "" && trim(rest) != "" {
			uncovering = c.inSQLFile
		} else if uncovering = uncovering || startsWith(rest, "%sql"); uncovering {
			lines[i].keepOnly(rest)
		}
		if c.inSQLFile && startsWith(rest, "```") {
			lines[i].text = ""
		}
	}
}

// scripts joins the lines of SQL, up to the start of each cell.
func (d document) scripts(lines []line, inCells bool) (scripts []*syntax.Script) {
	var last *syntax.Script
	var text strings.Builder
	for _, l := range lines {
		if l.fresh || l.reason != inSQL && (l.reason != "" || trim(l.text) != "") {
			last = nil
		}
		if l.reason != inSQL {
			continue
		}
		r := d.Origin(syntax.Range{Start: l.from, End: l.from + len(l.aside)})
		if last == nil {
			last, text = &syntax.Script{Range: r, IsCell: inCells}, strings.Builder{}
			scripts = append(scripts, last)
		}
		text.WriteString(l.aside + "\n")
		last.End, last.Text = r.End, text.String()
	}
	return scripts
}

// addScripts puts each among the statements, by its place in the text.
func addScripts(tree *syntax.Block, scripts []*syntax.Script) {
	for _, script := range scripts {
		tree.Stmts = append(tree.Stmts, script)
		tree.Start, tree.End = min(tree.Start, script.Start), max(tree.End, script.End)
	}
	slices.SortStableFunc(tree.Stmts, func(a, b syntax.Node) int { return a.Where().Start - b.Where().Start })
}
