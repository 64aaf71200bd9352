package view

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A position is one value of a switch: as Spark takes it, and as the learner reads it.
type position struct {
	value string
	words vocab.Value
}

// planSwitches shows the settings with which the query in hand was planned. Any other position opens a comparison.
func (s screen) planSwitches() g.Node {
	if len(s.Run.History.Queries) == 0 {
		return nil
	}
	now := s.ShownPlan().Query.Settings
	onOff := []position{{"true", vocab.Say("planPicture.switch.on")}, {"false", vocab.Say("planPicture.switch.off")}}
	count := func(n int64) vocab.Value { return vocab.Number(n) }
	threshold := func(bytes int64) vocab.Value {
		if bytes < 0 {
			return vocab.Say("planPicture.switch.off")
		}
		return vocab.Bytes(bytes)
	}
	partitions := int64(now.ShufflePartitions)
	return s.block("switches", "planPicture.switches",
		s.planSwitch("planPicture.switch.adaptive", settings.Adaptive, strconv.FormatBool(now.Adaptive), onOff),
		s.planSwitch("planPicture.switch.partitions", settings.ShufflePartitions, strconv.FormatInt(partitions, 10), positions(count, partitions, 1, 4, 32, 200)),
		s.planSwitch("planPicture.switch.threshold", settings.BroadcastThreshold, strconv.FormatInt(now.BroadcastThreshold, 10),
			positions(threshold, now.BroadcastThreshold, -1, 10<<20, 100<<20, 1<<30)),
		h.P(h.Class("hint"), s.text("planPicture.switches.hint")),
	)
}

func positions(word func(int64) vocab.Value, amounts ...int64) (all []position) {
	for _, amount := range slices.Compact(slices.Sorted(slices.Values(amounts))) {
		all = append(all, position{strconv.FormatInt(amount, 10), word(amount)})
	}
	return all
}

func (s screen) planSwitch(key, setting, now string, all []position) g.Node {
	button := func(p position) g.Node {
		tried := s.Comparison.Tried != nil && s.Comparison.Tried.Sets(setting, p.value)
		return h.Button(h.Class("toggle"), pressed(p.value == now), g.If(p.value != now, act("switch.try", setting+"="+p.value)),
			disabled(!s.Settled()), g.If(tried, opens(state.CompareDialog)), g.Text(s.say.Text(p.words)))
	}
	return h.Div(h.Class("planner-switch"), h.Role("group"), s.label(key), h.Span(h.Title(setting), s.text(key)), h.Div(h.Class("group"), g.Map(all, button)))
}
