package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var clusterActions = actions{
	"cluster.zoom": func(p *Page, e Event) { p.state.ClusterView.Zoom = number(e.Arg) },
	"cluster.break": func(p *Page, _ Event) {
		view := &p.state.ClusterView
		view.Breaking, view.Editing = !view.Breaking, false
	},
	"cluster.edit": func(p *Page, _ Event) {
		view := &p.state.ClusterView
		view.Editing, view.Breaking, view.Refused = !view.Editing, false, vocab.Message{}
	},
	"cluster.close": func(p *Page, _ Event) {
		p.state.ClusterView.Breaking, p.state.Selected = false, nil
		p.do(Focus{Selector: "#dock-cluster"})
	},

	"cluster.reset":   editCluster(func(spec *cluster.Spec, _ Event) { *spec = cluster.Spec{} }),
	"cluster.setting": editCluster(func(spec *cluster.Spec, e Event) { settings.Edit(spec, e.Arg, e.Value) }),
	"cluster.wait": editCluster(func(spec *cluster.Spec, e Event) {
		settings.Edit(spec, settings.LocalityWait, "")
		spec.LocalityWaitMs = new(wholeNumber(e.Value))
	}),
	"cluster.shuffleService": (*Page).switchShuffleService,
	"cluster.addHost":        editHosts(func(spec *cluster.Spec, _ Event) { spec.AddHost() }),
	"cluster.removeHost":     editHosts(func(spec *cluster.Spec, e Event) { spec.RemoveHost(e.Arg) }),
	"cluster.renameHost":     (*Page).renameHost,
	"cluster.rack":           editHosts(func(spec *cluster.Spec, e Event) { spec.SetRack(e.Arg, strings.TrimSpace(e.Value)) }),
	"cluster.addExecutor":    editHosts(func(spec *cluster.Spec, e Event) { spec.AddExecutor(e.Arg) }),
	"cluster.removeExecutor": editHosts(func(spec *cluster.Spec, e Event) { spec.RemoveExecutor(e.Arg) }),
	"cluster.cores":          editHosts(func(spec *cluster.Spec, e Event) { spec.SetCores(e.Arg, wholeNumber(e.Value)) }),
	"cluster.place":          (*Page).placePartition,
}

func editCluster(edit func(*cluster.Spec, Event)) func(*Page, Event) {
	return func(p *Page, e Event) { p.changeCluster(func(s *engine.Scenario) { edit(&s.Cluster, e) }) }
}

func editHosts(edit func(*cluster.Spec, Event)) func(*Page, Event) {
	return func(p *Page, e Event) {
		p.changeCluster(func(s *engine.Scenario) {
			p.adoptHosts(&s.Cluster)
			edit(&s.Cluster, e)
		})
	}
}

// adoptHosts makes an edit start from the hosts that are shown, which may be those of the program's settings.
func (p *Page) adoptHosts(spec *cluster.Spec) {
	if spec.Hosts == nil {
		spec.Hosts = p.state.Run.Cluster.Hosts
	}
}

func (p *Page) switchShuffleService(e Event) {
	byProgram := p.state.Run.Cluster.ShuffleService && !p.state.Scenario.Cluster.ShuffleService
	p.changeCluster(func(s *engine.Scenario) {
		settings.Edit(&s.Cluster, settings.ShuffleService, "")
		if s.Cluster.ShuffleService = e.Value == "true"; byProgram && e.Value != "true" {
			settings.Edit(&s.Cluster, settings.ShuffleService, "false")
		}
	})
}

// changeCluster is change, unless that would make a good cluster impossible.
func (p *Page) changeCluster(edit func(*engine.Scenario)) {
	edited := p.state.Scenario
	edited.Faults = slices.Clone(edited.Faults)
	_, wasImpossible := settings.Problem(edited.Cluster)
	edit(&edited)
	if problem, impossible := settings.Problem(edited.Cluster); impossible && !wasImpossible {
		p.state.ClusterView.Refused = problem
		return
	}
	p.change(func(s *engine.Scenario) { *s = edited })
}

// renameHost takes along the faults that name it.
func (p *Page) renameHost(e Event) {
	old, name := e.Arg, strings.TrimSpace(e.Value)
	p.changeCluster(func(s *engine.Scenario) {
		p.adoptHosts(&s.Cluster)
		s.Cluster.RenameHost(old, name)
		for i, fault := range s.Faults {
			if fault.Host == old {
				s.Faults[i].Host = name
			}
		}
	})
}

// placePartition takes "SOURCE PARTITION HOST", the first two by position, from a checkbox.
func (p *Page) placePartition(e Event) {
	fields := strings.Fields(e.Arg)
	source := p.state.Run.History.Sources[number(fields[0])]
	editHosts(func(spec *cluster.Spec, _ Event) {
		spec.Place(source, number(fields[1]), fields[2], e.Value == "true")
	})(p, e)
}

// wholeNumber reads a number field. What is not a whole number becomes -1, which no setting allows.
func wholeNumber(text string) int {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return -1
	}
	return n
}
