package query

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Find returns the first step, from step from on, that a moment names:
//
//	moment = part { ", then " part }
//	part   = [ "before " ] ( "start" | "end" | change query | function [ "." line ] [ query ] ) [ " #" ( n | "last" ) ]
func (s Scope) Find(moment string, from int) (step int, err error) {
	defer catch(&err)
	return s.find(moment, from), nil
}

func (s Scope) find(moment string, from int) (step int) {
	for part := range strings.SplitSeq(moment, ", then ") {
		step = s.findPart(strings.TrimSpace(part), from)
		from = step + 1
	}
	return step
}

func (s Scope) findPart(part string, from int) int {
	if rest, found := strings.CutPrefix(part, "before "); found {
		return max(0, s.findPart(rest, from)-1)
	}
	pattern, ordinal, numbered := strings.Cut(part, " #")
	all := s.matches(pattern)
	steps := slices.DeleteFunc(slices.Clone(all), func(step int) bool { return step < from })
	n := 1
	if ordinal == "last" {
		n = max(1, len(steps))
	} else if numbered {
		if n, _ = strconv.Atoi(ordinal); n < 1 {
			fail("got #%s, want #1, #2, ... or #last", ordinal)
		}
	}
	if n > len(steps) {
		fail("%q is never reached: it happens %d times in this run, %d of them from here on", part, len(all), len(steps))
	}
	return steps[n-1]
}

// matches returns every step that a part of a moment fits, in order.
func (s Scope) matches(pattern string) []int {
	head, subject, _ := strings.Cut(strings.TrimSpace(pattern), " ")
	switch head {
	case "start":
		return []int{0}
	case "end":
		return []int{max(0, s.Run.Trace.Len()-1)}
	case "created", "waiting", "running", "done", "failed", "skipped", "unreached":
		var steps []int
		for _, value := range parse(subject)(s) {
			steps = append(steps, s.changes(value, head)...)
		}
		steps = slices.DeleteFunc(steps, func(step int) bool { return step == trace.Never })
		for i, step := range steps { // a change after the last step shows there
			steps[i] = min(step, max(0, s.Run.Trace.Len()-1))
		}
		slices.Sort(steps)
		return steps
	}
	function, line, _ := strings.Cut(head, ".")
	steps := s.steps(function, line)
	if subject == "" {
		return steps
	}
	subjects := parse(subject)(s)
	return slices.DeleteFunc(steps, func(step int) bool { return !isAbout(s.subjectOf(step), subjects) })
}

// steps returns the steps on a function's line, or the first step of each of its calls.
func (s Scope) steps(function, line string) (steps []int) {
	var functions, marks []string
	entered := map[*trace.Frame]bool{}
	for i := range s.Run.Trace.Len() {
		step := s.Run.Trace.Step(i)
		first := !entered[step.Frame]
		if entered[step.Frame] = true; first {
			functions = append(functions, step.Frame.Listing.Name)
		}
		if step.Frame.Listing.Name != function {
			continue
		}
		marks = append(marks, step.Mark)
		if line == "" && first || line == step.Mark || line == step.Line() {
			steps = append(steps, i)
		}
	}
	if len(marks) == 0 {
		fail("%s is never reached; this run calls %s", function, listed(functions))
	} else if len(steps) == 0 {
		fail("%s.%s is never reached; in this run that function takes the lines %s", function, line, listed(marks))
	}
	return steps
}

func (s Scope) subjectOf(step int) list {
	args := s.Run.Trace.Step(step).Args
	if len(args) == 0 {
		return list{vocab.Text("")}
	}
	return flat(args[0])
}

// isAbout lets an RDD stand for any of its partitions.
func isAbout(subject, wanted list) bool {
	return slices.ContainsFunc(subject, func(value vocab.Value) bool {
		partition, isPartition := value.(vocab.Partition)
		return Contains(wanted, value) || isPartition && Contains(wanted, vocab.RDD(partition.RDD))
	})
}

// changes returns the steps at which a thing enters a state.
func (s Scope) changes(value vocab.Value, state string) (steps []int) {
	h := s.Run.History
	var period trace.Period
	switch v := value.(type) {
	case vocab.RDD:
		if state == "created" {
			return []int{h.RDD(int(v)).Created}
		}
	case vocab.Stage:
		for _, change := range h.Stage(int(v)).State {
			if change.Value == history.StageState(state) {
				steps = append(steps, change.Step)
			}
		}
		return steps
	case vocab.Job:
		period = h.Job(int(v)).Period
	case vocab.Task:
		period = h.Task(int(v)).Period
	}
	switch {
	case period != trace.Period{} && state == "running":
		return []int{period.From}
	case period != trace.Period{} && state == "done":
		return []int{period.Until}
	}
	fail("%s is never %s", kindOf(value), state)
	return nil
}
