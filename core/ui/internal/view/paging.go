package view

import (
	"fmt"

	"github.com/stagewalk/stagewalk/core/vocab"
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// stayPut is the focus of a list that does not follow the cursor.
const stayPut = -1

// paged returns one page of a long list, and the buttons that turn it. The page is that of
// the item at focus, unless the learner has turned to another since the cursor last moved.
func paged[T any](s screen, list string, items []T, size, focus int) (shown []T, pager g.Node) {
	if len(items) <= size {
		return items, nil
	}
	page, last := max(focus, 0)/size, (len(items)-1)/size
	if turned, ok := s.ClusterView.Pages[list]; ok && (focus == stayPut || turned.Step == s.Step) {
		page = max(0, min(turned.Page, last))
	}
	from, until := page*size, min(len(items), (page+1)*size)
	turn := func(key, picture string, to int) g.Node {
		return h.Button(h.Class("quiet"), act("dock.page", fmt.Sprint(list, " ", to)), disabled(to == page), s.labelAndTip(key), icon(picture))
	}
	return items[from:until], h.Span(h.Class("pager"),
		g.If(last > 2, turn("dock.firstPage", "earlier", 0)),
		turn("dock.previousPage", "back", max(page-1, 0)),
		s.text("dock.rows", vocab.Number(from+1), vocab.Number(until), vocab.Number(len(items))),
		turn("dock.nextPage", "step", min(page+1, last)),
		g.If(last > 2, turn("dock.lastPage", "later", last)),
	)
}
