package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const logRowsPerPage = 20

func (s screen) logTablesDialog() g.Node {
	table := &s.Log.Table
	rows, pager := paged(s, "log.table", table.Kept, logRowsPerPage, stayPut)
	return s.dialog("log.table.title", h.Div(h.ID("log-tables"),
		h.Div(h.Class("group"),
			g.Map(logreport.TableNames(), func(name string) g.Node {
				return h.Button(h.Class("toggle"), act("log.table", name), pressed(name == table.Name), s.text("log.table."+name))
			}),
			h.Input(h.ID("log-search"), h.Type("text"), h.AutoComplete("off"), g.Attr("autocapitalize", "off"), h.Data("input", "log.search"),
				h.Value(table.Search), h.Placeholder(s.say.Say("log.table.search")), s.label("log.table.search")),
			s.button("log.table.onlyFailed", "log.onlyFailed", h.Class("toggle"), pressed(table.OnlyFailed)),
			pager,
		),
		h.Div(h.Class("log-table"), scrolls(), h.Role("region"), s.label("log.table."+table.Name), h.Table(
			h.THead(h.Tr(g.Map(table.Columns, s.sortingHeading))),
			h.TBody(g.Map(rows, func(row int) g.Node {
				return h.Tr(classes(when(table.Failed(row), "went-wrong")), g.Map(table.Columns, func(column logreport.Column) g.Node {
					return h.Td(h.Class("cell-"+column.Name), s.logCell(column, row))
				}))
			})),
		)),
		g.If(len(rows) == 0, h.P(s.text("log.table.none"))),
		h.P(h.Class("hint"), s.text("log.table.legend")),
	))
}

func (s screen) sortingHeading(column logreport.Column) g.Node {
	var order, arrow string
	if table := &s.Log.Table; table.SortBy == column.Name && table.Ascending {
		order, arrow = "ascending", "↑"
	} else if table.SortBy == column.Name {
		order, arrow = "descending", "↓"
	}
	return h.Th(h.Scope("col"), g.If(order != "", h.Aria("sort", order)),
		h.Button(h.Class("quiet"), act("log.sortBy", column.Name), s.phrase(column.Heading()), g.If(order != "", decoration(arrow))))
}

// logCell makes a stage's count of tasks lead to them.
func (s screen) logCell(column logreport.Column, row int) g.Node {
	cell := s.phrase(column.Cell(row))
	if stage, isStage := s.Log.Table.Columns[0].Cell(row).(vocab.Stage); isStage && column.Name == "tasks" {
		return h.Button(h.Class("name"), act("log.tasks", int(stage)), s.tip("log.table.ofStage"), cell)
	}
	return cell
}
