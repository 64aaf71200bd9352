package view

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
)

// mostEntries is how many steps' worth the log and the sequence diagram show, up to the cursor.
const mostEntries = 50

func (s screen) driverLogTab() g.Node {
	entries, earlier := s.DockIndex().Log(s.Step, mostEntries)
	if len(entries) == 0 {
		return h.P(h.Class("dock-empty"), s.text("dock.noLog"))
	}
	return h.Div(h.Class("driver-log"),
		h.P(h.Class("hint"), s.text("dock.logNote")),
		dockRows(s, entries, earlier, func(step int, line dockindex.LogLine) g.Node {
			return h.Button(h.Class("log-"+strings.ToLower(line.Level)), act("dock.follow", step), h.Lang("en"),
				h.Span(h.Class("stamp"), g.Text(stamp(s.Run.History.Clock.At(step)))), g.Text(" "),
				h.Span(h.Span(h.Class("logger"), g.Textf("%s %s: ", line.Level, line.Logger)), g.Text(line.Text())))
		}),
	)
}

// dockRows lists entries, marks the newest, and keeps its last row in sight.
func dockRows[T any](s screen, entries []dockindex.Entry[T], earlier bool, row func(step int, item T) g.Node) g.Node {
	var rows g.Group
	var last trace.Period // of rows
	for _, entry := range entries {
		if len(entry.Items) > 0 {
			last = trace.Period{From: len(rows), Until: len(rows) + len(entry.Items)}
		}
		for i, item := range entry.Items {
			// With ids, the page keeps the rows that stay as the list slides along.
			rows = append(rows, g.Group{h.ID("entry-" + strconv.Itoa(entry.Step) + "-" + strconv.Itoa(i)), row(entry.Step, item)})
		}
	}
	for i, content := range rows {
		rows[i] = h.Li(content, g.If(last.Holds(i), h.Aria("current", "step")), g.If(i == last.Until-1, reveal(s.Dock, s.Step)))
	}
	return g.Group{
		g.If(earlier, h.Button(h.ID("journal-earlier"), h.Class("quiet"), act("seek", entries[0].Step), s.text("dock.earlier"))),
		h.Ol(h.ID("journal-rows"), rows),
	}
}

func stamp(t time.Duration) string {
	return fmt.Sprintf("%02d:%06.3f", int(t.Minutes()), (t % time.Minute).Seconds())
}
