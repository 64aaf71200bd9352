package tutor

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/tutor/internal/query"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// These are the words of Challenge.Allow.
const (
	AllowProgram    = "program"
	AllowCluster    = "cluster"
	AllowFaults     = "faults"
	AllowPreserving = "preservesPartitioning"
)

// A Check is one line of a challenge's list. It has the author's Text, or else a Message.
type Check struct {
	Text    Words
	Message vocab.Message
	Guard   bool
	Met     bool
	// Problem is set if the test cannot be asked of this run, as when a name is gone.
	Problem *Problem
}

// Solved reports whether every check is met.
func Solved(checks []Check) bool {
	return len(checks) > 0 && !slices.ContainsFunc(checks, func(c Check) bool { return !c.Met })
}

// Assess tests a run against the page's challenge. The rules that hold for every
// challenge are listed only when they are broken.
func (s *Scene) Assess(scenario engine.Scenario, run *engine.Result) []Check {
	challenge, before := s.Page.Challenge, s.scope.At(trace.Never-1)
	after := query.Scope{Scenario: scenario, Run: run, Step: before.Step, Original: &before}
	var checks []Check
	for _, goal := range challenge.Goals {
		check := Check{Text: goal.Text, Guard: goal.Guard}
		var err error
		if check.Met, err = after.Holds(goal.Test.Text); err != nil {
			check.Problem = &Problem{goal.Test.Line, err}
		}
		checks = append(checks, check)
	}
	if names := challenge.KeepRDDs; len(names) > 0 {
		met := !slices.ContainsFunc(names, func(name string) bool { return !stillFeeds(name, before, after) })
		checks = append(checks, Check{Message: vocab.Say("tutor.keepRDDs", codes(names)), Guard: true, Met: met})
	}
	for _, operators := range challenge.KeepOperators {
		wanted := before.Calls(operators)
		message := vocab.Say("tutor.keepOperator", vocab.Code(strings.Join(operators, " / ")), vocab.Number(wanted))
		if wanted == 1 {
			message.Key = "tutor.keepOperator.once"
		}
		checks = append(checks, Check{Message: message, Guard: true, Met: wanted > 0 && after.Calls(operators) >= wanted})
	}
	for _, message := range brokenRules(challenge, before, after) {
		checks = append(checks, Check{Message: message, Guard: true})
	}
	return checks
}

func codes(names []string) vocab.List {
	return vocab.ListOf(names, func(name string) vocab.Code { return vocab.Code(name) })
}

// stillFeeds reports whether a name still reaches the jobs, the last one if it did before,
// and from the same kinds of source, so that an empty RDD cannot take its place.
func stillFeeds(name string, before, after query.Scope) bool {
	for _, jobs := range []string{"jobs.last", "jobs"} {
		sources := `rdd("` + name + `").only(` + jobs + `.rdds).lineage.sources.class`
		if was, _ := before.Eval(sources); len(was) > 0 {
			is, _ := after.Eval(sources) // an error means that the name is gone
			return !slices.ContainsFunc(was, func(v vocab.Value) bool { return !query.Contains(is, v) })
		}
	}
	return false
}

func brokenRules(c *Challenge, before, after query.Scope) (broken []vocab.Message) {
	rule := func(allowance string, isBroken bool, message vocab.Message) {
		if isBroken && !slices.Contains(c.Allow, allowance) {
			broken = append(broken, message)
		}
	}
	was, is := before.Scenario, after.Scenario
	rule("", !RanToEnd(after.Run), vocab.Say("tutor.ruleRuns"))
	rule("", len(after.Run.History.Jobs) == 0, vocab.Say("tutor.ruleJob"))
	rule(AllowProgram, !slices.Equal(strings.Fields(was.Program), strings.Fields(is.Program)), vocab.Say("tutor.ruleProgram"))
	rule(AllowCluster, differ(before.Run.Cluster, after.Run.Cluster) || differ(before.Run.Cluster.Tuning, after.Run.Cluster.Tuning) || differ(was.Cluster.Settings, is.Cluster.Settings), vocab.Say("tutor.ruleCluster"))
	rule(AllowFaults, len(was.Faults)+len(is.Faults) > 0 && differ(was.Faults, is.Faults), vocab.Say("tutor.ruleFaults"))
	rule(AllowPreserving, promises(after) > promises(before), vocab.Say("tutor.rulePreserving"))
	return broken
}

// RanToEnd reports whether nothing stopped a run's program.
func RanToEnd(run *engine.Result) bool {
	return !run.Program.Failed() && !slices.ContainsFunc(run.Notices, func(n engine.Notice) bool { return n.Stopped })
}

func differ(a, b any) bool {
	first, _ := json.Marshal(a) // plain data always encodes
	second, _ := json.Marshal(b)
	return string(first) != string(second)
}

// promises counts the calls that keep a partitioner only on the program's word. Functions
// never run, so nothing can show that the keys really stay the same.
func promises(s query.Scope) (count int) {
	for _, r := range s.Run.History.RDDs {
		for _, call := range append([]history.Call{r.Call}, r.Fused...) {
			onTrust := slices.Contains([]string{"map", "flatMap", "mapPartitions", "mapPartitionsWithIndex", "zipPartitions"}, call.Operator)
			if onTrust && (r.Partitioner != nil && len(r.Fused) == 0 || passesTrue(s.Scenario.Program, call.Site)) {
				count++
			}
		}
	}
	return count
}

// passesTrue serves PySpark, whose partitioners the JVM's RDDs do not show.
func passesTrue(program string, call vocab.Span) bool {
	text := program[min(call.Start, len(program)):min(call.End, len(program))]
	return strings.Contains(text, AllowPreserving) || strings.HasSuffix(strings.Join(strings.Fields(text), ""), ",True)")
}
