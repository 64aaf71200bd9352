package view

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// editBlock is the side pane's part for the selected RDD.
func (s screen) editBlock() g.Node {
	if _, selected := s.Picked(); !selected || !s.Buildable() || s.Stale() {
		return nil
	}
	return s.block("builder-block", "builder.title.edit", s.editControls("side"))
}

// editControls changes the call that made the selection. The place keeps the ids of two copies apart.
func (s screen) editControls(place string) g.Node {
	picked, selected := s.Picked()
	editor, site := s.Editor(), picked.Site.Start
	if !selected || editor == nil {
		return nil
	}
	call, calls := editor.Describe(site), s.CallsBehind(s.Selected)
	var problem vocab.Message
	if s.Builder.Selection == s.Selected && (s.Popup == "" || place == "dialog") {
		problem = s.Builder.Problem
	}
	return h.Div(h.ID("builder-"+place), h.Class("builder-controls"),
		h.Div(g.If(len(calls) > 1, h.Label(s.text("builder.fused"), h.Select(onChange("builder.pick"), s.callOptions(calls, site))))),
		h.P(h.Class("hint"), s.sentence(s.origin(picked, call))),
		s.repeatNote(site),
		// The id makes new fields for each call, so that what was typed for one is not left for the next.
		h.Div(h.ID("builder-"+place+"-"+strconv.Itoa(picked.Number)), g.Iff(call.MakesRDD, func() g.Node { return s.editFields(site, call) })),
		s.refusal(problem),
		h.Div(h.Class("group"),
			g.If(call.MakesRDD, s.opener("builder.combine", state.CombineMenu)),
			h.Button(h.Class("deletes"), act("builder.delete", site), s.text("builder.delete", vocab.Text(picked.Operator))),
			s.actionRemovers(site)),
		h.P(h.Class("hint"), hidden(!call.MakesRDD), s.text("builder.dragHint")),
		s.preferredPlaces(picked),
	)
}

// origin says which call the controls change, since an operator may make several RDDs.
func (s screen) origin(picked history.Call, call program.Editable) vocab.Message {
	operator, line := vocab.Code(picked.Operator), vocab.Line(picked.Site.Line)
	if r := s.RDDOf(s.Selected); r != nil && r.Fused == nil {
		if next := s.Run.History.RDD(r.ID + 1); !call.MakesRDD || next != nil && next.Call.Number == picked.Number {
			return vocab.Say("builder.inside", operator, line)
		}
	}
	if call.Rows == "" {
		return vocab.Say("builder.madeBy", operator, line)
	}
	return vocab.Say("builder.madeWithRows", operator, line, vocab.Code(call.Rows))
}

func (s screen) editFields(site int, call program.Editable) g.Node {
	made, _ := s.MadeAt(site)
	if made == nil {
		return nil
	}
	var partitioners g.Group
	for _, name := range call.Partitioners {
		partitioners = append(partitioners, option(name, name == call.Partitioner, s.text("builder.partitioner."+name)))
	}
	count := h.P(h.Class("hint"), s.text("builder.countFollows"))
	if call.Counted {
		count = h.Label(s.text("builder.partitions"), h.Input(h.Type("number"), h.Min("1"), h.Value(strconv.Itoa(made.Partitions)), onChange("builder.partitions", site)))
	}
	return g.Group{
		h.Label(s.text("builder.name"), h.Input(h.Value(call.Name), h.AutoComplete("off"), g.Attr("spellcheck", "false"), onChange("builder.rename", site))),
		count,
		g.If(partitioners != nil, h.Label(s.text("builder.partitioner"), h.Select(onChange("builder.partitioner", site), partitioners))),
		h.Label(s.text("builder.cached"), checkbox(call.Cached, onChange("builder.cache", site))),
	}
}

// actionRemovers offers to delete each action that runs on the selected RDD, since actions have no box to select.
func (s screen) actionRemovers(shown int) (buttons g.Group) {
	r, seen := s.RDDOf(s.Selected), map[int]bool{shown: true}
	for _, job := range s.Run.History.Jobs {
		if site := job.Call.Site; r != nil && job.RDD == r.ID && job.Purpose == "" && !seen[site.Start] {
			seen[site.Start] = true
			buttons = append(buttons, h.Button(h.Class("deletes"), act("builder.delete", site.Start), s.text("builder.delete", vocab.Text(job.Call.Operator))))
		}
	}
	return buttons
}

// preferredPlaces is the cluster editor's grid, for a source.
func (s screen) preferredPlaces(picked history.Call) g.Node {
	run := s.Run.History
	for i, source := range run.Sources {
		if run.RDD(source.RDD).Call.Number == picked.Number {
			return h.Details(h.Summary(s.text("builder.places")), h.Div(h.Class("sources"), s.sourceEditor(i, source, s.Run.Cluster.AllHosts())))
		}
	}
	r := s.RDDOf(s.Selected)
	return g.If(r != nil && r.Source, h.P(h.Class("hint"), s.text("builder.placesLater")))
}
