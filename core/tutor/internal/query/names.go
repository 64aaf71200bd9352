package query

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// named looks up a word that stands alone: one of the language's, or a variable of the program.
func (s Scope) named(name string) list {
	h := s.Run.History
	switch name {
	case "it":
		if s.it == nil {
			fail("\"it\" has a meaning only inside where(...) or each(...)")
		}
		return list{s.it}
	case "none":
		return nil
	case "rdds":
		return vocab.ListOf(h.RDDs, func(r *history.RDD) vocab.RDD { return vocab.RDD(r.ID) })
	case "jobs":
		return vocab.ListOf(h.Jobs, func(j *history.Job) vocab.Job { return vocab.Job(j.ID) })
	case "stages":
		return s.stages(func(*history.Stage) bool { return true })
	case "tasks":
		return s.tasks(func(*history.Task) bool { return true })
	case "shuffles":
		return s.each(s.named("stages"), "shuffle")
	case "executors":
		return vocab.ListOf(h.Executors, func(e *history.Executor) vocab.Executor { return vocab.Executor(e.ID) })
	case "time":
		return counted(int(h.Clock.At(s.Step).Milliseconds()))
	case "localityWait":
		return counted(int(s.Run.Cluster.LocalityWait().Milliseconds()))
	case "faults":
		return counted(len(s.Scenario.Faults))
	}
	if len(name) == 1 && "A" <= name && name <= "Z" && len(s.RDDsNamed(name)) == 0 {
		return said(name) // a choice
	}
	return s.mustFindRDDs(name)
}

// RDDsNamed returns the RDDs that the program has held in a variable. In PySpark
// that includes the PythonRDDs into which the variable's operator was fused.
func (s Scope) RDDsNamed(name string) vocab.List {
	if own := s.rdds(func(r *history.RDD) bool { return r.Name == name }); len(own) > 0 {
		return own
	}
	return s.rdds(func(r *history.RDD) bool {
		return slices.ContainsFunc(r.Fused, func(c history.Call) bool { return c.Name == name })
	})
}

// mustFindRDDs also knows an RDD without a name by the label under it in the graph.
func (s Scope) mustFindRDDs(name string) list {
	label := func(r *history.RDD) string { return cmp.Or(r.Name, r.Inner, r.Call.Operator, r.Class) }
	found := s.RDDsNamed(name)
	if len(found) == 0 {
		found = s.rdds(func(r *history.RDD) bool { return label(r) == name })
	}
	if len(found) == 0 {
		var labels []string
		for _, r := range s.Run.History.RDDs {
			labels = append(labels, label(r))
		}
		fail("no RDD is called %q; there are %s", name, listed(labels))
	}
	return found
}

func listed(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

// variable returns a parameter of the current call, or the members of a variable of the innermost call that has it,
// or of one of the scheduler's sets.
func (s Scope) variable(name string) (members list) {
	var visible []*trace.Variable
	if s.Step < s.Run.Trace.Len() {
		call := s.Run.Trace.Step(s.Step).Frame
		if i := slices.Index(call.Listing.Params, name); i >= 0 && i < len(call.Args) {
			return flat(call.Args[i])
		}
		for frame := call; frame != nil; frame = frame.Parent {
			visible = append(visible, frame.Variables(s.Step)...)
		}
	}
	var names []string
	for _, variable := range append(visible, s.Run.Trace.Globals...) {
		if names = append(names, variable.Name); variable.Name != name {
			continue
		}
		for _, m := range variable.At(s.Step) {
			if !m.Removed {
				members = append(members, flat(m.Value)...)
			}
		}
		return members
	}
	fail("there is no variable $%s at this stop; there are %s", name, listed(names))
	return nil
}

func flat(value vocab.Value) list {
	if items, isList := value.(list); isList {
		return items
	}
	return list{value}
}

// function parses a call that has no receiver.
func function(name string, args []expr) expr {
	arity := map[string]int{
		"rdd": 1, "stage": 1, "job": 1, "calls": 1, "next": 1, "seen": 1, "original": 1, "at": 2, "together": 2, "if": 3,
	}[name]
	if arity == 0 {
		fail("there is no function %s(...)", name)
	} else if len(args) != arity {
		fail("%s takes %d arguments, not %d", name, arity, len(args))
	}
	return func(s Scope) list { return s.call(name, args) }
}

func (s Scope) call(name string, args []expr) list {
	switch name {
	case "rdd":
		return s.mustFindRDDs(text(args[0](s)))
	case "stage":
		stage := member(s.named("stages"), number(args[0](s)))
		s.noteSiblingOrder(stage[0])
		return stage
	case "job":
		return member(s.named("jobs"), number(args[0](s)))
	case "calls":
		return counted(s.Calls(strings.Split(text(args[0](s)), "/")))
	case "next":
		subject := s.subjectOf(s.find(text(args[0](s)), s.Step+1))
		for _, value := range subject {
			s.noteSiblingOrder(value)
		}
		return subject
	case "seen":
		var subjects list
		for _, step := range s.matches(text(args[0](s))) {
			subjects = append(subjects, s.subjectOf(step)...)
		}
		return subjects
	case "original":
		if s.Original == nil {
			fail("original(...) has a meaning only in a challenge")
		}
		return args[0](*s.Original)
	case "at":
		return args[1](s.At(s.find(text(args[0](s)), 0)))
	case "together":
		return truthOf(s.together(args[0](s), args[1](s)))
	}
	if isSo(args[0](s)) {
		return args[1](s)
	}
	return args[2](s)
}

// Calls counts the calls of those operators on which some job depends.
func (s Scope) Calls(operators []string) int {
	numbers := map[int]bool{}
	count := func(calls ...history.Call) {
		for _, call := range calls {
			if slices.Contains(operators, call.Operator) {
				numbers[call.Number] = true
			}
		}
	}
	for _, job := range s.Run.History.Jobs {
		count(job.Call)
	}
	for _, id := range s.each(s.named("jobs"), "rdds") {
		r := s.Run.History.RDD(int(id.(vocab.RDD)))
		count(r.Call)
		count(r.Fused...)
	}
	return len(numbers)
}

// together reports whether two stages were ever in runningStages at once.
func (s Scope) together(first, second list) bool {
	a := s.Run.History.Stage(int(one[vocab.Stage](first, "one stage")))
	b := s.Run.History.Stage(int(one[vocab.Stage](second, "one stage")))
	return slices.ContainsFunc(slices.Concat(a.State, b.State), func(c trace.Change[history.StageState]) bool {
		return a.State.At(c.Step) == history.StageRunning && b.State.At(c.Step) == history.StageRunning
	})
}

// siblings returns the other parents of a stage's children. Real Spark numbers siblings in no fixed order.
func (s Scope) siblings(stage vocab.Stage) vocab.List {
	children := s.stages(func(child *history.Stage) bool { return slices.Contains(child.Parents, int(stage)) })
	return keep(s.each(children, "parents"), func(v vocab.Value) bool { return v != stage })
}

// noteSiblingOrder reports a stage whose id depends on the order of siblings: its own, or a descendant's.
func (s Scope) noteSiblingOrder(value vocab.Value) {
	stage, isStage := value.(vocab.Stage)
	if !isStage || s.OnSiblingOrder == nil {
		return
	}
	for line := (list{stage}); len(line) > 0; line = s.each(line, "children") {
		if slices.ContainsFunc(line, func(v vocab.Value) bool { return len(s.siblings(v.(vocab.Stage))) > 0 }) {
			s.OnSiblingOrder()
			return
		}
	}
}
