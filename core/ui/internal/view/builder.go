package view

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// builderTools is the builder's part of the graph's toolbar.
func (s screen) builderTools() g.Node {
	none := len(s.Run.History.RDDs) == 0
	return h.Div(h.ID("builder-tools"), h.Role("group"), s.label("builder.tools"),
		s.opener("builder.addSource", state.SourceMenu, classes(when(none, "primary"))),
		s.opener("builder.addTransformation", state.TransformationMenu, disabled(none)),
		s.opener("builder.addAction", state.ActionMenu, disabled(none)),
		h.Span(h.Class("unseen"), h.Aria("live", "polite"), g.If(s.Builder.Done.Key != "", g.Text(s.say.Text(s.Builder.Done)))),
	)
}

func (s screen) opener(key, popup string, more ...g.Node) g.Node {
	return s.button(key, "builder.open", h.Data("arg", popup), h.Aria("haspopup", "dialog"), g.Group(more))
}

// editButton leads to the selection's controls where the side pane does not show them.
func (s screen) editButton() g.Node {
	if s.RDDOf(s.Selected) == nil || !s.Buildable() || s.Stale() {
		return nil
	}
	return h.Button(h.ID("builder-edit"), act("builder.open", state.EditDialog), h.Aria("haspopup", "dialog"),
		s.text("builder.editNamed", vocab.RDD(s.RDDOf(s.Selected).ID)))
}

func (s screen) builderDialog() g.Node {
	if !strings.HasPrefix(s.Popup, "builder.") || !s.Buildable() {
		return nil
	}
	on := func() g.Node { return s.makerPicker("builder.on", s.Builder.Site) }
	switch s.Popup {
	case state.SourceMenu:
		return s.dialog("builder.title.source", s.operatorMenu())
	case state.TransformationMenu:
		return s.dialog("builder.title.transformation", s.operatorMenu(on(), s.placement()))
	case state.ActionMenu:
		return s.dialog("builder.title.action", s.operatorMenu(on()))
	case state.CombineMenu:
		return s.dialog("builder.title.combine", s.operatorMenu(on(), s.makerPicker("builder.with", s.Builder.Other), s.button("builder.swap", "builder.swap")))
	}
	return s.dialog("builder.title.edit", s.editControls("dialog"))
}

// makerPicker chooses one of the program's RDDs. Its action, its label's key and its id have one name.
func (s screen) makerPicker(name string, site int) g.Node {
	return h.Label(s.text(name), h.Select(h.ID(strings.ReplaceAll(name, ".", "-")), onChange(name), s.callOptions(s.Makers(), site)))
}

func (s screen) callOptions(calls []history.Call, site int) (options g.Group) {
	for _, call := range calls {
		label := s.text("builder.unnamed", vocab.Text(call.Operator), vocab.Line(call.Site.Line))
		if call.Name != "" {
			label = s.text("builder.named", vocab.Text(call.Name), vocab.Text(call.Operator), vocab.Line(call.Site.Line))
		}
		options = append(options, option(call.Site.Start, call.Site.Start == site, label))
	}
	return options
}

func (s screen) placement() g.Node {
	if editor := s.Editor(); editor == nil || !editor.Describe(s.Builder.Site).Read {
		return nil
	}
	return h.Label(checkbox(s.Builder.Between, onChange("builder.between")), s.text("builder.between"))
}

// operatorMenu is a search field over the operators, below the controls that say where one will go.
func (s screen) operatorMenu(controls ...g.Node) g.Node {
	var items g.Group
	for _, choice := range s.Choices() {
		items = append(items, s.choice(choice))
	}
	return h.Div(h.Class("builder-menu"),
		g.If(controls != nil, h.Div(h.Class("builder-where"), g.Group(controls))),
		g.If(controls != nil, s.repeatNote(s.Builder.Site)),
		h.Form(h.Data("submit", "builder.first"), h.Role("search"), h.Data("keys", "choices"),
			h.Input(h.ID("builder-search"), h.Type("text"), h.AutoComplete("off"), g.Attr("autocapitalize", "off"), h.Data("input", "builder.search"),
				h.Value(s.Builder.Query), s.label("builder.search"), h.Placeholder(s.say.Say("builder.searchHint")))),
		s.refusal(s.Builder.Problem),
		g.If(items == nil, h.P(h.Class("hint"), s.text("builder.noMatch"))),
		g.If(items != nil, h.Ul(h.ID("builder-choices"), h.Data("keys", "choices"), items)),
	)
}

func (s screen) choice(c program.Choice) g.Node {
	name, about, id := g.Text(c.Name), c.Help, "about-"+strings.ReplaceAll(c.ID, " ", "")
	if c.Rows != "" {
		name = s.text("builder.sourceOf", vocab.Text(c.Name), vocab.Text(c.Rows))
	}
	if c.Misfit.Key != "" {
		about = c.Misfit
	}
	badge := func(applies bool, class, key string) g.Node {
		return g.If(applies, h.Span(h.Class("badge "+class), s.text(key)))
	}
	return h.Li(
		h.Button(act("builder.choose", c.ID), disabled(c.Misfit.Key != ""), h.Aria("describedby", "badges-"+id+" "+id), name),
		h.Span(h.ID("badges-"+id), h.Class("badges"),
			badge(c.Shuffles == program.Always, "shuffles", "builder.shuffles"),
			badge(c.Shuffles == program.Sometimes, "shuffles maybe", "builder.mayShuffle"),
			badge(c.Kind == program.Transformation && c.Shuffles == program.Never, "narrow", "builder.narrow"),
			badge(c.Kind != program.Action && c.RunsJob, "runs", "builder.runsJob")),
		h.Code(g.Text(strings.TrimPrefix(c.Code, c.Name))),
		h.Small(h.ID(id), s.sentence(about)),
	)
}

func (s screen) refusal(problem vocab.Message) g.Node {
	return h.Div(h.Role("alert"), g.If(problem.Key != "", h.P(h.Class("builder-problem"), s.sentence(problem))))
}

// repeatNote warns of a call in a loop or a helper.
func (s screen) repeatNote(site int) g.Node {
	_, times := s.MadeAt(site)
	return h.Div(g.If(times > 1, h.P(h.Class("builder-note"), s.text("builder.changesMany", vocab.Number(times)))))
}
