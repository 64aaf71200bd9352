package state

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The builder's popups.
const (
	SourceMenu         = "builder.source"
	TransformationMenu = "builder.transformation"
	ActionMenu         = "builder.action"
	CombineMenu        = "builder.combine"
	EditDialog         = "builder.edit"
)

// Builder is the state of the graph builder. It knows an RDD by the site of the call that made it.
type Builder struct {
	// Site is the call being built on. It was picked while Selection was selected.
	Site      int
	Selection vocab.Value
	// Other is the second RDD of the CombineMenu.
	Other int
	Query string
	// Between puts a new transformation before all that reads Site, and not on a new branch.
	Between bool
	// Problem says why the last change was not made, and Done tells screen readers of one that was.
	Problem, Done vocab.Message

	run    *engine.Result
	text   string
	editor *program.Builder
}

// Buildable reports whether the learner may change the program here. The builder writes no SQL.
func (s *State) Buildable() bool {
	return s.Mode != EventLog && !s.ReadOnly && !s.Quiet && !s.Embed && (s.Run == nil || !s.Run.Program.IsSQL)
}

// Editor returns what edits the program, or nil while the picture is not that of the text.
func (s *State) Editor() *program.Builder {
	if !s.Buildable() || s.Stale() || s.Progress > 0 {
		return nil
	}
	b, scenario := &s.Builder, s.Scenario
	if b.run != s.Run || b.text != scenario.Program {
		in := program.Input{Text: scenario.Program, Language: s.Run.Program.Language, Arguments: scenario.Args, Assumptions: scenario.Assumptions}
		b.run, b.text, b.editor = s.Run, scenario.Program, program.NewBuilder(in, scenario.Cluster.Cores())
	}
	return b.editor
}

// callsOf returns the calls that made an RDD: several if PySpark fused them. Each has the Name of its result.
func callsOf(r *history.RDD) []history.Call {
	if len(r.Fused) > 0 {
		return r.Fused
	}
	call := r.Call
	call.Name = r.Name
	return []history.Call{call}
}

// Makers returns one call for each place in the program that makes an RDD to build on, in the text's order.
func (s *Session) Makers() (calls []history.Call) {
	bySite, actions := map[int]int{}, s.actionSites()
	for _, r := range s.Run.History.RDDs {
		for _, call := range callsOf(r) {
			switch i, seen := bySite[call.Site.Start]; {
			case r.Planned || actions[call.Site.Start] || call.Site.Line == 0:
			case !seen:
				bySite[call.Site.Start], calls = len(calls), append(calls, call)
			case calls[i].Name == "":
				calls[i] = call
			}
		}
	}
	slices.SortStableFunc(calls, func(a, b history.Call) int { return a.Site.Start - b.Site.Start })
	return calls
}

func (s *Session) actionSites() map[int]bool {
	sites := map[int]bool{}
	for _, job := range s.Run.History.Jobs {
		if job.Purpose == "" {
			sites[job.Call.Site.Start] = true
		}
	}
	return sites
}

// RDDOf returns the RDD that a subject is, or is a partition of. It is nil for any other subject.
func (s *Session) RDDOf(subject vocab.Value) *history.RDD {
	switch v := subject.(type) {
	case vocab.RDD:
		return s.Run.History.RDD(int(v))
	case vocab.Partition:
		return s.Run.History.RDD(v.RDD)
	}
	return nil
}

// CallsBehind returns the calls that a subject lets the learner edit. An action is among them only if it is all there is.
func (s *Session) CallsBehind(subject vocab.Value) (calls []history.Call) {
	if id, isJob := subject.(vocab.Job); isJob && s.Run.History.Job(int(id)) != nil {
		return []history.Call{s.Run.History.Job(int(id)).Call}
	}
	r := s.RDDOf(subject)
	if r == nil {
		return nil
	}
	if calls = callsOf(r); len(calls) > 1 && s.actionSites()[calls[len(calls)-1].Site.Start] {
		return calls[:len(calls)-1]
	}
	return calls
}

// CallMeantBy returns the call that a subject first stands for: the last whose result has a name, or else the last.
func (s *Session) CallMeantBy(subject vocab.Value) (meant history.Call, ok bool) {
	for _, call := range s.CallsBehind(subject) {
		if call.Name != "" || meant.Name == "" {
			meant, ok = call, true
		}
	}
	return meant, ok
}

// Picked returns the selection's call, which the learner may have picked among those fused into it.
func (s *State) Picked() (history.Call, bool) {
	for _, call := range s.CallsBehind(s.Selected) {
		if s.Builder.Selection == s.Selected && s.Builder.Site == call.Site.Start {
			return call, true
		}
	}
	return s.CallMeantBy(s.Selected)
}

// PickedSite returns where the call is that the learner picked among those of the selection, or nil.
func (s *State) PickedSite() *int {
	if s.Selected == nil || s.Builder.Selection != s.Selected {
		return nil
	}
	return &s.Builder.Site
}

// MadeAt returns the RDD that best stands for the call at a site, or nil, and how many times that call ran.
func (s *Session) MadeAt(site int) (made *history.RDD, times int) {
	runs := map[int]int{}
	for _, r := range s.Run.History.RDDs {
		for _, call := range callsOf(r) {
			if call.Site.Start != site || call.Site.Line == 0 {
				continue
			}
			runs[call.Number]++
			if made == nil || r.Call.Site.Start == site || made.Call.Site.Start != site && call.Name != "" {
				made = r
			}
		}
	}
	return made, len(runs)
}

// Choices returns the entries of the open menu that match its query, the closest first.
func (s *State) Choices() []program.Choice {
	editor, b := s.Editor(), &s.Builder
	var all []program.Choice
	switch {
	case editor == nil:
	case s.Popup == SourceMenu:
		all = editor.Sources()
	case s.Popup == ActionMenu:
		all = editor.Actions(b.Site)
	case s.Popup == CombineMenu:
		all = editor.Transformations(b.Site, b.Other)
	default:
		all = editor.Transformations(b.Site, program.NoSite)
	}
	query, say := strings.ToLower(strings.TrimSpace(b.Query)), s.Speaker()
	var exact, byName, byHelp []program.Choice
	for _, choice := range all {
		switch name := strings.ToLower(choice.Name); {
		case b.Between && choice.Inputs() > 1:
		case name == query:
			exact = append(exact, choice)
		case strings.Contains(name, query):
			byName = append(byName, choice)
		case strings.Contains(strings.ToLower(say.Text(choice.Help)), query):
			byHelp = append(byHelp, choice)
		}
	}
	return append(append(exact, byName...), byHelp...)
}
