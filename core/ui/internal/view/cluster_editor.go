package view

import (
	"fmt"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const sourcesPerPage = 4

func (s screen) clusterEditor() g.Node {
	spec := s.Run.Cluster
	hosts := spec.AllHosts()
	hosts = hosts[:min(len(hosts), cluster.MaxHosts+1)] // a link may hold any number
	problem, impossible := settings.Problem(s.Scenario.Cluster)
	if !impossible {
		problem = s.ClusterView.Refused
	}
	return h.Div(h.Class("cluster-editor"),
		h.Div(h.Role("alert"), g.If(problem.Key != "", h.P(h.Class("dock-problem"), s.sentence(problem)))),
		g.If(s.Scenario.Cluster.Pinned, h.P(h.Class("hint"), s.text("settings.pinned"))),
		h.Div(h.Class("settings"),
			h.Label(h.Code(g.Text("spark.locality.wait")),
				numberField(int(spec.LocalityWait().Milliseconds()), 0, cluster.MaxLocalityWaitMs, onChange("cluster.wait")), s.text("dock.milliseconds")),
			h.Label(checkbox(spec.ShuffleService, onChange("cluster.shuffleService")), s.text("dock.shuffleService")),
			s.button("dock.addHost", "cluster.addHost"),
			s.button("dock.resetCluster", "cluster.reset"),
		),
		s.memoryFields(),
		h.Table(s.label("dock.hosts"),
			s.headings("dock.host", "dock.rack", "dock.executorsAndCores", "dock.remove"),
			h.TBody(g.Map(hosts, s.hostRow)),
		),
		s.sourceEditors(hosts),
		s.sizeSliders("editor-sizes"),
		s.settingsEditor(),
	)
}

func numberField(value, least, most int, more ...g.Node) g.Node {
	return h.Input(h.Type("number"), h.Value(strconv.Itoa(value)), h.Min(strconv.Itoa(least)), h.Max(strconv.Itoa(most)), g.Group(more))
}

func checkbox(checked bool, more ...g.Node) g.Node {
	return h.Input(h.Type("checkbox"), g.If(checked, h.Checked()), g.Group(more))
}

func (s screen) hostRow(host cluster.Host) g.Node {
	name := vocab.Text(host.Name)
	nameField := func(value, action, key string) g.Node {
		return h.Td(h.Input(h.Type("text"), h.Value(value), onChange(action, host.Name), s.label(key, name), g.Attr("spellcheck", "false")))
	}
	return h.Tr(
		nameField(host.Name, "cluster.renameHost", "dock.nameOf"),
		nameField(host.Rack, "cluster.rack", "dock.rackOf"),
		h.Td(h.Div(h.Class("host-executors"),
			g.Map(host.Executors[:min(len(host.Executors), cluster.MaxExecutors+1)], func(e cluster.Executor) g.Node {
				return h.Span(h.Class("executor-field"), g.Text(e.ID),
					numberField(e.Cores, 1, cluster.MaxCores, onChange("cluster.cores", e.ID), s.label("dock.coresOf", vocab.Text(e.ID))),
					s.removeButton("cluster.removeExecutor", e.ID))
			}),
			h.Button(h.Class("quiet"), act("cluster.addExecutor", host.Name), s.labelAndTip("dock.addExecutor", name), icon("plus")),
		)),
		h.Td(s.removeButton("cluster.removeHost", host.Name)),
	)
}

func (s screen) removeButton(action, name string) g.Node {
	return h.Button(h.Class("quiet"), act(action, name), s.labelAndTip("dock.removeNamed", vocab.Text(name)), icon("close"))
}

func (s screen) sourceEditors(hosts []cluster.Host) g.Node {
	sources := s.Run.History.Sources
	if len(sources) == 0 {
		return nil
	}
	shown, pager := paged(s, "sources", sources, sourcesPerPage, stayPut)
	return g.Group{
		h.Div(h.Class("detail-head"), h.Span(h.Class("eyebrow"), s.text("dock.places")), pager),
		h.Div(h.Class("sources"), g.Map(shown, func(source *history.Source) g.Node {
			return s.sourceEditor(slices.Index(sources, source), source, hosts)
		})),
	}
}

// sourceEditor is a grid of hosts by partitions, with a tick for each replica.
func (s screen) sourceEditor(index int, source *history.Source, hosts []cluster.Host) g.Node {
	var name vocab.Value = vocab.Text(source.Name)
	if id := vocab.RDD(source.RDD); source.Name == vocab.SubjectOf(id) {
		name = id
	}
	var numbers g.Group
	for partition := range source.Places {
		numbers = append(numbers, h.Th(h.Scope("col"), g.Text(strconv.Itoa(partition))))
	}
	row := func(host cluster.Host) g.Node {
		cells := g.Group{h.Th(h.Scope("row"), g.Text(host.Name))}
		for partition, places := range source.Places {
			cells = append(cells, h.Td(checkbox(slices.Contains(places, host.Name),
				onChange("cluster.place", fmt.Sprintf("%d %d %s", index, partition, host.Name)),
				s.label("dock.replica", vocab.Number(partition), name, vocab.Text(host.Name)))))
		}
		return h.Tr(cells)
	}
	repeats := s.Run.History.RDD(source.RDD).Partitions > len(source.Places)
	return h.Table(
		g.If(repeats, h.Caption(s.text("dock.placesRepeat"))),
		h.THead(h.Tr(h.Th(h.Scope("col"), h.Class("source-name"), g.Text(s.say.Text(name))), numbers)),
		h.TBody(g.Map(hosts, row)),
	)
}
