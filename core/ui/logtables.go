package ui

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

var logTableActions = actions{
	"log.tables": func(p *Page, _ Event) {
		if p.state.Log.Table.Table == nil {
			p.showTable("stages", logreport.Selection{SortBy: "duration"})
		}
		p.togglePopup(state.LogTablesDialog)
	},
	"log.table": func(p *Page, e Event) {
		p.showTable(e.Arg, logreport.Selection{SortBy: cmp.Or(map[string]string{"executors": "failed", "failures": "failed"}[e.Arg], "duration")})
	},
	"log.tasks": func(p *Page, e Event) {
		p.showTable("tasks", logreport.Selection{Search: "stage=" + e.Arg, SortBy: "duration"})
		p.state.Popup = state.LogTablesDialog
		p.do(Focus{".dialog"})
	},
	"log.search": func(p *Page, e Event) { p.selectRows(func(s *logreport.Selection) { s.Search = e.Value }) },
	"log.onlyFailed": func(p *Page, _ Event) {
		p.selectRows(func(s *logreport.Selection) { s.OnlyFailed = !s.OnlyFailed })
	},
	"log.sortBy": func(p *Page, e Event) {
		p.selectRows(func(s *logreport.Selection) { s.SortBy, s.Ascending = e.Arg, s.SortBy == e.Arg && !s.Ascending })
	},
}

func (p *Page) showTable(name string, selection logreport.Selection) {
	p.state.Log.Table = state.LogTable{Name: name, Table: p.state.Log.Report.Table(name)}
	p.selectRows(func(s *logreport.Selection) { *s = selection })
}

func (p *Page) selectRows(change func(*logreport.Selection)) {
	table := &p.state.Log.Table
	change(&table.Selection)
	table.Kept = table.Select(table.Selection, p.state.Speaker().Text)
	delete(p.state.ClusterView.Pages, "log.table")
}
