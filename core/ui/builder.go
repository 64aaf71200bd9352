package ui

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var builderActions = actions{
	"builder.open":    func(p *Page, e Event) { p.openBuilder(e.Arg) },
	"builder.search":  inMenu(func(b *state.Builder, e Event) { b.Query = e.Value }),
	"builder.on":      inMenu(func(b *state.Builder, e Event) { b.Site, b.Between = number(e.Value), false }),
	"builder.with":    inMenu(func(b *state.Builder, e Event) { b.Other = number(e.Value) }),
	"builder.swap":    inMenu(func(b *state.Builder, _ Event) { b.Site, b.Other = b.Other, b.Site }),
	"builder.between": inMenu(func(b *state.Builder, e Event) { b.Between = e.Value == "true" }),
	"builder.choose":  func(p *Page, e Event) { p.choose(e.Arg) },
	"builder.down": func(p *Page, _ Event) {
		p.do(Focus{"#builder-choices li:focus-within + li button, form:focus-within ~ #builder-choices button"})
	},
	"builder.up": func(p *Page, _ Event) {
		p.do(Focus{"#builder-choices li:has(+ li:focus-within) button, .builder-menu:has(li:first-child:focus-within) #builder-search"})
	},
	"builder.first": (*Page).chooseFirst,

	"builder.pick": func(p *Page, e Event) { p.pickCall(number(e.Value)) },
	"builder.rename": func(p *Page, e Event) {
		p.build(program.Change{Verb: program.Rename, Site: number(e.Arg), Text: strings.TrimSpace(e.Value)})
	},
	"builder.partitions": func(p *Page, e Event) {
		p.build(program.Change{Verb: program.Partition, Site: number(e.Arg), Count: max(0, wholeNumber(e.Value))})
	},
	"builder.partitioner": (*Page).setPartitioner,
	"builder.cache":       (*Page).setCached,
	"builder.delete":      func(p *Page, e Event) { p.build(program.Change{Verb: program.Delete, Site: number(e.Arg)}) },
}

func inMenu(set func(*state.Builder, Event)) func(*Page, Event) {
	return func(p *Page, e Event) {
		set(&p.state.Builder, e)
		p.state.Builder.Problem = vocab.Message{}
	}
}

func (p *Page) pickCall(site int) {
	b := &p.state.Builder
	b.Site, b.Selection, b.Problem = site, p.state.Selected, vocab.Message{}
}

// openBuilder opens a popup on the selected RDD, or else on the last. The second RDD is the last other one.
func (p *Page) openBuilder(popup string) {
	if p.state.Editor() == nil {
		p.warn(vocab.Say("builder.mendFirst"))
		return
	}
	b, makers := &p.state.Builder, p.state.Makers()
	if len(makers) == 0 && popup != state.EditDialog {
		popup = state.SourceMenu
	}
	picked, selected := p.state.Picked()
	site := program.NoSite
	for _, call := range makers {
		if site = call.Site.Start; selected && site == picked.Site.Start {
			break
		}
	}
	p.pickCall(site)
	b.Query, b.Between = "", false
	p.showMenu(popup, makers)
}

func (p *Page) showMenu(popup string, makers []history.Call) {
	b := &p.state.Builder
	b.Other = b.Site
	for _, call := range makers {
		if call.Site.Start != b.Site {
			b.Other = call.Site.Start
		}
	}
	p.state.Popup = popup
	p.do(Focus{".dialog"}, Focus{"#builder-search"})
}

func (p *Page) chooseFirst(Event) {
	if choices := p.state.Choices(); len(choices) > 0 {
		p.choose(choices[0].ID)
	}
}

// choose adds an entry of the menu. One that takes two RDDs first asks for the other.
func (p *Page) choose(id string) {
	b := &p.state.Builder
	for _, choice := range p.state.Choices() {
		switch {
		case choice.ID != id:
		case choice.Misfit.Key == "" && choice.Inputs() > 1 && p.state.Popup != state.CombineMenu:
			b.Query = choice.Name
			p.showMenu(state.CombineMenu, p.state.Makers())
			p.do(Focus{"#builder-with"})
			return
		case b.Between:
			p.build(program.Change{Verb: program.Insert, Site: b.Site, Text: id})
			return
		default:
			p.build(program.Change{Verb: program.Add, Site: b.Site, Other: b.Other, Text: id})
			return
		}
	}
}

func (p *Page) setPartitioner(e Event) {
	if made, _ := p.state.MadeAt(number(e.Arg)); made != nil {
		p.build(program.Change{Verb: program.Partition, Site: number(e.Arg), Text: e.Value, Count: made.Partitions})
	}
}

func (p *Page) setCached(e Event) {
	change := program.Change{Verb: program.Uncache, Site: number(e.Arg)}
	if e.Value == "true" {
		change.Verb = program.Cache
	}
	p.build(change)
}

// build makes a change to the program as one step that can be undone, or says why not.
func (p *Page) build(change program.Change) {
	editor, b := p.state.Editor(), &p.state.Builder
	if editor == nil {
		p.warn(vocab.Say("builder.mendFirst"))
		return
	}
	changed, problem := editor.Apply(change)
	if b.Problem = problem; problem.Key != "" {
		b.Selection, b.Site = p.state.Selected, p.siteInHand(change)
		return
	}
	oldName, session := editor.Describe(change.Site).Name, p.state.Session
	if change.Verb == program.Add || change.Verb == program.Insert || change.Verb == program.Delete {
		p.closeBuilder()
	}
	p.changeThen(func(s *engine.Scenario) {
		if s.Program = changed.Text; !editor.Recognises(s.Program) {
			s.Language = string(session.Run.Program.Language)
		}
		if change.Verb == program.Rename {
			renameSource(s, oldName, change.Text)
		}
	}, func() {
		if p.sessions[p.state.Mode] == session {
			p.showChange(change, changed)
		}
	})
}

// siteInHand is the call whose controls made a change: that of an action's button is the RDD's own.
func (p *Page) siteInHand(change program.Change) int {
	if picked, ok := p.state.Picked(); ok && change.Verb == program.Delete {
		return picked.Site.Start
	}
	return change.Site
}

// closeBuilder leaves the keyboard on the toolbar, from which the next change starts.
func (p *Page) closeBuilder() {
	button := p.state.Popup
	if button != state.SourceMenu && button != state.ActionMenu {
		button = state.TransformationMenu
	}
	p.state.Popup = ""
	p.do(Focus{`#builder-tools [data-arg="` + button + `"]`})
}

// renameSource keeps a source's preferred places, which the cluster knows by its variable.
func renameSource(s *engine.Scenario, old, name string) {
	s.Cluster.Sources = slices.Clone(s.Cluster.Sources)
	for i, source := range s.Cluster.Sources {
		if source.RDD == old {
			s.Cluster.Sources[i].RDD = name
		}
	}
}

// showChange selects what a change made, in a picture that has it, and says what is not plain to see.
func (p *Page) showChange(change program.Change, changed program.Changed) {
	s := p.state.Session
	made, times := s.MadeAt(changed.Site)
	s.Selected = nil
	if made != nil {
		s.Selected = vocab.RDD(made.ID)
	}
	p.pickCall(changed.Site)
	p.drawn.selected = nil // so that the camera looks for it even under the same id
	p.state.Notice = state.Notice{}
	line := vocab.Line(strings.Count(changed.Text[:max(0, changed.Site)], "\n") + 1)
	p.state.Builder.Done = vocab.Say("builder.done", line, vocab.Code(strings.TrimSpace(strings.Split(changed.Text, "\n")[line-1])))

	job := slices.IndexFunc(s.Run.History.Jobs, func(j *history.Job) bool { return j.Purpose == "" && j.Call.Site.Start == changed.Site })
	switch adds := change.Verb == program.Add || change.Verb == program.Insert; {
	case change.Verb == program.Delete:
		s.Overview, p.state.Builder.Done = true, vocab.Message{}
		p.state.Notice = state.Notice{Message: deletion(changed), Action: "undo", Label: "editor.undo"}
	case adds && job >= 0:
		s.Selected = nil
		p.pauseAt(s.Run.History.Jobs[job].From)
	case adds && made == nil:
		p.tell("builder.madeNothing", line)
	case adds && times > 1:
		s.Overview = true
		p.tell("builder.repeats", line, vocab.Number(times))
	case change.Verb == program.Partition && made != nil && made.Partitions != change.Count:
		p.tell("builder.otherCount", vocab.Number(change.Count), vocab.RDD(made.ID), vocab.Number(made.Partitions))
	case adds || made != nil && (made.Created > s.Step || s.Job() != nil && s.Job().RDD < made.ID):
		s.Overview = true
	}
}

func deletion(changed program.Changed) vocab.Message {
	switch {
	case changed.Rewired:
		return vocab.Say("builder.deleted.rewired")
	case changed.Dependents > 0:
		return vocab.Say("builder.deleted.dependents", vocab.Number(changed.Dependents))
	}
	return vocab.Say("builder.deleted")
}
