package view

import (
	"fmt"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostLanes is about how many cores the timeline draws at once.
const mostLanes = 32

func (s screen) clusterTab() g.Node {
	if s.ClusterView.Editing && !s.Run.History.Recorded {
		return s.clusterEditor()
	}
	if problem, impossible := settings.Problem(s.Scenario.Cluster); impossible {
		return h.P(h.Class("dock-problem"), s.sentence(problem))
	}
	if len(s.Run.History.Executors) == 0 {
		return h.P(h.Class("dock-empty"), s.text("dock.noExecutors"))
	}
	holdings := s.holdings()
	return h.Div(h.Class("cluster"),
		h.Div(h.Class("cluster-main"), scrolls(), h.Role("group"), s.label("dock.timeline"), s.faultList(), s.whyStopped(), s.executorRows(holdings)),
		s.clusterDetail(holdings),
	)
}

func (s screen) clusterTools() g.Node {
	view, window := s.ClusterView, s.timeWindow()
	zoom := func(key, picture string, to int, off bool) g.Node {
		return h.Button(h.Class("quiet"), act("cluster.zoom", to), disabled(off), s.labelAndTip(key), icon(picture))
	}
	return h.Div(h.Class("group cluster-tools"),
		g.If(!view.Editing, g.Group{
			zoom("dock.zoomOut", "minus", window.zoom-1, window.whole),
			zoom("dock.zoomIn", "plus", window.zoom+1, window.length <= shortestWindow),
		}),
		g.If(s.CanBreak(), s.button("dock.break", "cluster.break", h.Class("quiet"), expanded(view.Breaking))),
		g.If(!s.Run.History.Recorded, s.button("dock.edit", "cluster.edit", h.Class("quiet"), expanded(view.Editing))),
	)
}

// whyStopped explains, at its last step, a run that did not reach the program's end.
func (s screen) whyStopped() g.Node {
	var notices g.Group
	for _, notice := range s.Run.Notices {
		if notice.Stopped && s.Step == s.LastStep() {
			notices = append(notices, h.P(h.Class("dock-problem"), s.sentence(notice.Message)))
		}
	}
	return notices
}

// A holding is what one executor keeps at the cursor.
type holding struct {
	blocks  []vocab.Partition
	outputs []mapOutput
}

type mapOutput struct{ shuffle, partition int }

// holdings lists the blocks, and the map outputs that the tracker knows and no fault has deleted.
func (s screen) holdings() map[string]holding {
	all, deleted := map[string]holding{}, map[mapOutput]int{}
	for _, f := range s.faults() {
		if output := (mapOutput{f.Shuffle, f.Partition}); f.Kind == cluster.LoseMapOutput && f.Step >= 0 && f.Step <= s.Step {
			deleted[output] = max(deleted[output], f.Step)
		}
	}
	for _, block := range s.Run.History.Blocks {
		if block.Holds(s.Step) {
			held := all[block.Executor]
			held.blocks = append(held.blocks, block.Partition)
			all[block.Executor] = held
		}
	}
	for _, shuffle := range s.Run.History.Shuffles {
		for partition, places := range shuffle.Outputs {
			output := mapOutput{shuffle.ID, partition}
			if place, _ := places.Latest(s.Step); place.Value != "" && place.Step >= deleted[output] {
				held := all[place.Value]
				held.outputs = append(held.outputs, output)
				all[place.Value] = held
			}
		}
	}
	return all
}

func (s screen) executorRows(holdings map[string]holding) g.Node {
	window, widest := s.timeWindow(), 1
	since := 0
	if job := s.jobInView(); job != nil && s.Run.History.Recorded {
		since = job.From // a real application may have let hundreds of idle executors go
	}
	executors := slices.DeleteFunc(slices.Clone(s.Run.History.Executors), func(e *history.Executor) bool { return e.From > s.Step || e.Until < since })
	for _, e := range executors {
		widest = max(widest, len(s.DockIndex().Lanes(e.ID)))
	}
	shown, pager := paged(s, "executors", executors, min(max(mostLanes/widest, 1), 12), stayPut)
	return h.Div(h.Class("executors"), css("--now:%.2f%%", window.percent(s.now())),
		h.Div(h.Class("executor-row axis"), h.Div(pager), s.timeAxis(window)),
		g.Map(shown, func(e *history.Executor) g.Node {
			return h.Div(classes("executor-row", when(!e.Holds(s.Step), "dead")), h.Role("group"), h.Aria("label", e.ID),
				s.executorCard(e, holdings[e.ID]),
				h.Div(h.Class("lanes"), g.Map(s.DockIndex().Lanes(e.ID), func(tasks []*history.Task) g.Node { return s.lane(tasks, window) })),
			)
		}),
	)
}

func (s screen) executorCard(e *history.Executor, held holding) g.Node {
	id, alive := vocab.Executor(e.ID), e.Holds(s.Step)
	kill := cluster.Fault{Kind: cluster.KillExecutor, Executor: e.ID}
	return h.Div(classes("executor-card", when(s.Selected == id || s.isPicked(id), "selected"), when(slices.ContainsFunc(held.blocks, s.coversPartition), "holds")),
		h.Div(
			h.Button(h.Class("name"), subject(id), g.Text(e.ID)),
			h.Span(h.Class("host"), h.Title(e.Host+" "+e.Rack), g.Text(e.Host)),
			g.If(alive && s.CanBreak(), s.faultButton(kill, "dock.kill")),
			g.If(!alive, h.Span(h.Class("gone"), s.text("dock.dead"))),
		),
		h.Div(h.Class("holdings"),
			g.If(alive && e.Slowness.At(s.Step) > 1, h.Span(h.Class("slowed"), s.text("dock.slowed", vocab.Number(e.Slowness.At(s.Step))))),
			g.Iff(len(held.blocks) > 0, func() g.Node { return h.Span(h.Class("blocks"), decoration("◆ "), s.blockSummary(held.blocks)) }),
			g.If(len(held.outputs) > 0, h.Span(h.Class("outputs"), decoration("▲ "), s.text("dock.outputs", vocab.Number(len(held.outputs))))),
			g.If(len(held.blocks)+len(held.outputs) == 0 && alive, h.Span(s.text("dock.cores", vocab.Number(e.Cores)), g.If(e.Rack != "", g.Text(" · "+e.Rack)))),
		),
	)
}

func (s screen) blockSummary(blocks []vocab.Partition) g.Node {
	if r := s.Run.History.RDD(blocks[0].RDD); len(blocks) == 1 && r != nil && r.Name != "" && len(r.Name) <= 6 {
		return g.Text(fmt.Sprintf("%s/%d", r.Name, blocks[0].Index))
	}
	return s.text("dock.blocks", vocab.Number(len(blocks)))
}

// coversPartition reports whether the selection is that partition or its RDD.
func (s screen) coversPartition(p vocab.Partition) bool {
	return s.Selected == p || s.Selected == vocab.RDD(p.RDD)
}
