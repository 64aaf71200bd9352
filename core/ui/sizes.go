package ui

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/settings"
)

var sizeActions = actions{
	// The slider counts doublings of one byte, and cannot go below the size of the data itself.
	"size.set": func(p *Page, e Event) {
		p.resizeSource(e, func(actual int64) int64 { return max(1<<min(max(number(e.Value), 0), 50), actual) })
	},
	"size.reset": func(p *Page, e Event) { p.resizeSource(e, func(int64) int64 { return 0 }) },
	"size.memory": editCluster(func(spec *cluster.Spec, e Event) {
		mb := strings.TrimSpace(e.Value)
		if mb != "" {
			mb += "m"
		}
		settings.Edit(spec, e.Arg, mb)
	}),
}

// resizeSource takes a source by its position. The size of one that has no data counts as 0.
func (p *Page) resizeSource(e Event, size func(actual int64) int64) {
	source, actual := p.state.Run.History.Sources[number(e.Arg)], int64(0)
	if !source.Actual.Assumed {
		actual = min(source.Actual.Bytes, cluster.MaxSourceBytes)
	}
	editCluster(func(spec *cluster.Spec, _ Event) { spec.SetSize(source.Name, size(actual)) })(p, e)
}
