package view

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// holdingsPerPage is how many blocks or map outputs a list shows at once.
const holdingsPerPage = 8

// clusterDetail is the column beside the timeline: the ways to break the run, or the selected task or executor.
func (s screen) clusterDetail(holdings map[string]holding) g.Node {
	if s.ClusterView.Breaking && s.CanBreak() {
		return s.detail(vocab.Say("dock.break.title"), s.breakables(holdings))
	}
	switch selected := s.Selected.(type) {
	case vocab.Task:
		if t := s.Run.History.Task(int(selected)); t != nil && t.From <= s.Step {
			return s.detail(vocab.Say("dock.task", selected, vocab.Stage(t.Stage)), s.taskDetail(t))
		}
	case vocab.Executor:
		for _, e := range s.Run.History.Executors {
			if e.ID == string(selected) {
				return s.detail(vocab.Location{Host: e.Host, Executor: e.ID}, s.executorDetail(e, holdings[e.ID]))
			}
		}
	}
	return nil
}

func (s screen) detail(title vocab.Value, content g.Node) g.Node {
	return h.Div(h.Class("cluster-detail"), scrolls(), h.Role("group"), s.label("dock.detail"),
		h.Div(h.Class("detail-head"), h.Strong(s.sentence(title)),
			h.Button(h.Class("quiet"), act("cluster.close"), s.label("dock.close"), icon("close"))),
		content,
	)
}

func (s screen) fact(key string, value ...g.Node) g.Node {
	return h.Div(h.Dt(s.text(key)), h.Dd(value...))
}

func (s screen) taskDetail(t *history.Task) g.Node {
	running := t.Holds(s.Step)
	ran := vocab.Location{Host: dockindex.HostOf(s.Run.History, t.Executor), Executor: t.Executor}
	partitions := func(key string, list []vocab.Partition) g.Node {
		return g.If(len(list) > 0 && !running, s.fact(key, s.phrase(vocab.ListOf(list, func(p vocab.Partition) vocab.Partition { return p }))))
	}
	return g.Group{
		h.Dl(
			s.preference(t),
			s.fact("dock.ran", s.phrase(ran), g.Text(" "), h.Code(g.Text(t.Locality))),
			g.Iff(len(t.Why.Args) > 0, func() g.Node { return s.fact("dock.why", s.sentence(whyThere(t.Why))) }),
			s.fact("dock.time", s.timeLink(t.From, t.Start), g.If(!running, g.Group{g.Text(" – "), s.timeLink(t.Until, t.End)}), g.Text(" "+string(s.taskStatus(t)))),
			s.fact("dock.partition", s.phrase(vocab.Number(t.Partition))),
			g.If(t.Failure.Key != "" && !running, s.fact("dock.error", s.sentence(t.Failure))),
			partitions("dock.fromCache", t.CacheHits),
			partitions("dock.computed", t.Computed),
		),
		g.If(running && s.CanBreak(), g.Group{
			s.faultButton(aimAt(t, cluster.FailTask), "dock.failTask"), g.Text(" "), s.faultButton(aimAt(t, cluster.SlowTask), "dock.slowTask"),
		}),
	}
}

// whyThere shortens a launch's sentence to its reason: the other facts are shown beside it.
func whyThere(launch vocab.Message) vocab.Message {
	if reason, settled := launch.Args[len(launch.Args)-1].(vocab.Message); settled {
		return reason
	}
	if launch.Key == "resourceOffer.noPref" {
		return vocab.Say("dock.why.anywhere")
	}
	return vocab.Say("dock.why.preferred")
}

// preference is left out for an event log, which does not hold it.
func (s screen) preference(t *history.Task) g.Node {
	attempt := dockindex.AttemptOf(s.Run.History, t)
	if attempt == nil || t.Index >= len(attempt.Preferred) {
		return nil
	}
	if places := attempt.Preferred[t.Index]; len(places) > 0 {
		return s.fact("dock.preferred", s.phrase(vocab.ListOf(places, func(l vocab.Location) vocab.Location { return l })))
	}
	return s.fact("dock.preferred", s.text("dock.noPreference"))
}

func (s screen) executorDetail(e *history.Executor, held holding) g.Node {
	return g.Group{
		h.P(h.Class("hint"), s.text("dock.cores", vocab.Number(e.Cores)), g.If(e.Rack != "", g.Text(" · "+e.Rack))),
		g.If(e.Holds(s.Step), h.Ul(s.executorTarget(e))),
		s.blockList(held.blocks, e.ID),
		s.outputList(held.outputs),
	}
}

func (s screen) blockList(blocks []vocab.Partition, executor string) g.Node {
	return targets(s, "blocks", "dock.cachedBlocks", blocks, func(p vocab.Partition) g.Node {
		return s.target(p, cluster.Fault{Kind: cluster.EvictBlock, RDD: p.RDD, Partition: p.Index, Executor: executor}, "dock.evict")
	})
}

func (s screen) outputList(outputs []mapOutput) g.Node {
	return targets(s, "outputs", "dock.mapOutputs", outputs, func(o mapOutput) g.Node {
		name := vocab.Say("dock.output", vocab.Shuffle(o.shuffle), vocab.Number(o.partition))
		return s.target(name, cluster.Fault{Kind: cluster.LoseMapOutput, Shuffle: o.shuffle, Partition: o.partition}, "dock.lose")
	})
}

// breakables lists all that can be broken at the cursor. An executor is killed from its own card.
func (s screen) breakables(holdings map[string]holding) g.Node {
	var hosts []string
	var all holding
	var running []*history.Task
	var live []*history.Executor
	for _, e := range s.Run.History.Executors {
		if e.Holds(s.Step) {
			live = append(live, e)
		}
		if (e.Holds(s.Step) || len(holdings[e.ID].outputs) > 0) && !slices.Contains(hosts, e.Host) {
			hosts = append(hosts, e.Host)
		}
		all.blocks, all.outputs = append(all.blocks, holdings[e.ID].blocks...), append(all.outputs, holdings[e.ID].outputs...)
	}
	for _, t := range s.Run.History.Tasks {
		if t.Holds(s.Step) {
			running = append(running, t)
		}
	}
	var job g.Node
	if current := s.jobInView(); current != nil && current.Holds(s.Step) {
		job = h.Ul(s.target(vocab.Job(current.ID), cluster.Fault{Kind: cluster.CancelJob}, "dock.cancel"))
	}
	joining := func(host string) cluster.Fault {
		return cluster.Fault{Kind: cluster.AddExecutor, Executor: cluster.UnusedExecutorID(s.Run.History.Executors), Host: host}
	}
	return g.Group{
		job,
		targets(s, "hosts", "dock.hosts", hosts, func(host string) g.Node {
			return s.target(vocab.Text(host), cluster.Fault{Kind: cluster.KillHost, Host: host}, "dock.kill", s.faultButton(joining(host), "dock.join"))
		}),
		h.Ul(s.target(vocab.Say("dock.newHost"), joining(s.Run.Cluster.UnusedHostName(s.Run.History.Executors)), "dock.join")),
		targets(s, "live", "dock.executors", live, s.executorTarget),
		targets(s, "running", "dock.runningTasks", running, func(t *history.Task) g.Node {
			return s.target(vocab.Say("dock.task", vocab.Task(t.ID), vocab.Stage(t.Stage)), aimAt(t, cluster.FailTask), "dock.fail",
				s.faultButton(aimAt(t, cluster.SlowTask), "dock.slow"))
		}),
		s.outputList(all.outputs),
		s.blockList(all.blocks, ""),
	}
}

func aimAt(t *history.Task, kind cluster.FaultKind) cluster.Fault {
	fault := cluster.Fault{Kind: kind, Stage: t.Stage, Partition: t.Partition}
	if t.Speculative {
		fault.Executor = t.Executor
	}
	return fault
}

// executorTarget offers to slow an executor down, or to undo that.
func (s screen) executorTarget(e *history.Executor) g.Node {
	fault, verb := cluster.Fault{Kind: cluster.SlowExecutor, Executor: e.ID}, "dock.slow"
	if e.Slowness.At(s.Step) > 1 {
		fault.Factor, verb = 1, "dock.fullSpeed"
	}
	return s.target(vocab.Executor(e.ID), fault, verb)
}

func targets[T any](s screen, list, title string, items []T, row func(T) g.Node) g.Node {
	if len(items) == 0 {
		return nil
	}
	shown, pager := paged(s, list, items, holdingsPerPage, stayPut)
	return g.Group{h.Div(h.Class("detail-head"), h.Span(h.Class("eyebrow"), s.text(title)), pager), h.Ul(g.Map(shown, row))}
}

func (s screen) target(name vocab.Value, fault cluster.Fault, verb string, milder ...g.Node) g.Node {
	return h.Li(h.Span(s.phrase(name)), g.If(s.CanBreak(), append(g.Group(milder), s.faultButton(fault, verb))))
}
