package graph

import (
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// announce adds the badge for a step at which a walk decides something.
func (m *marker) announce(step trace.Step) {
	if len(step.Args) == 0 {
		return
	}
	subject := step.Args[0]
	shuffle := vocab.Shuffle(m.shuffleOf(subject))
	say := func(about vocab.Value, tone string, text vocab.Message) {
		if r := m.anchor(about); !r.Empty() {
			// The step's own badge gets the first choice of place.
			m.badges = append([]badge{{r, tone, text}}, m.badges...)
		}
	}
	switch step.Message().Key {
	case "getShuffleDependencies.shuffle":
		say(shuffle, "shuffle", vocab.Say("graph.badge.shuffle"))
	case "getMissingAncestorShuffleDependencies.prepend":
		say(shuffle, "shuffle", vocab.Say("graph.badge.noStage"))
	case "getMissingAncestorShuffleDependencies.known":
		say(shuffle, "done", vocab.Say("graph.badge.hasStage"))
	case "getMissingParentStages.missing", "getMissingParentStages.missing.some":
		say(shuffle, "shuffle", vocab.Say("graph.badge.missing"))
	case "getMissingParentStages.available", "getMissingParentStages.available.skipped":
		say(shuffle, "done", vocab.Say("graph.badge.available"))
	case "getMissingParentStages.cached":
		say(subject, "cached", vocab.Say("graph.badge.allCached"))
	case "getShuffleDependencies.seen", "getMissingAncestorShuffleDependencies.seen",
		"getMissingParentStages.seen", "getPreferredLocsInternal.seen":
		say(subject, "ink", vocab.Say("graph.badge.seen"))
	case "getPreferredLocsInternal.cached":
		say(subject, "cached", vocab.Say("graph.badge.cached", places(step)))
	case "getPreferredLocsInternal.own", "getPreferredLocsInternal.own.source", "getPreferredLocsInternal.own.shuffle",
		"getPreferredLocsInternal.found", "submitMissingTasks.task":
		say(subject, "current", vocab.Say("graph.badge.prefers", places(step)))
	case "getPreferredLocsInternal.none.shuffle":
		say(subject, "shuffle", vocab.Say("graph.badge.neverCrosses"))
	case "getPreferredLocsInternal.none", "getPreferredLocsInternal.none.source":
		say(subject, "ink", vocab.Say("graph.badge.noPlace"))
	case "submitMissingTasks.task.anywhere":
		say(subject, "ink", vocab.Say("graph.badge.anywhere"))
	}
}

// places names the locations that a step has found, or the first and a count if there are more than two.
func places(step trace.Step) vocab.Value {
	locations, _ := step.Args[len(step.Args)-1].(vocab.List)
	if len(locations) == 0 {
		return locations
	}
	short := func(place vocab.Value) vocab.Value {
		if location, ok := place.(vocab.Location); ok && location.Executor != "" {
			return vocab.Executor(location.Executor)
		}
		return place
	}
	switch len(locations) {
	case 1:
		return short(locations[0])
	case 2:
		return vocab.Say("name.comma", short(locations[0]), short(locations[1]))
	}
	return vocab.Say("graph.badge.andMore", short(locations[0]), vocab.Number(len(locations)-1))
}
