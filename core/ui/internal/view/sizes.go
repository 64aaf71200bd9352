package view

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A source's slider counts doublings of one byte, from the size of its data, or else from 1 KiB, to 1 TiB.
const leastDoublings, mostDoublings = 10, 40

// dataSizes is the side pane's block of sliders.
func (s screen) dataSizes() g.Node {
	return g.Iff(len(s.Run.History.Sources) > 0 && !s.Run.History.Recorded, func() g.Node {
		return s.block("sizes", "size.title", s.sizeSliders("sizes"),
			h.P(s.text("size.took", vocab.Duration(s.Run.History.Clock.Last()))),
			h.P(h.Class("hint"), s.text("size.hint")),
			g.If(len(s.Run.History.Queries) > 0, h.P(h.Class("hint"), s.text("planPicture.sizes"))),
		)
	})
}

// sizeSliders has one for each name, since the sources that a loop makes share theirs.
func (s screen) sizeSliders(list string) g.Node {
	var firsts []int
	seen := map[string]bool{}
	for i, source := range s.Run.History.Sources {
		if !seen[source.Name] && source.Actual.Bytes > 0 {
			firsts, seen[source.Name] = append(firsts, i), true
		}
	}
	if sources := s.Run.History.Sources; len(s.Run.History.Queries) > 0 { // a size can change the order in which a plan reads them
		slices.SortStableFunc(firsts, func(a, b int) int { return cmp.Compare(sources[a].Name, sources[b].Name) })
	}
	shown, pager := paged(s, list, firsts, sourcesPerPage, stayPut)
	return g.Group{g.Map(shown, s.sizeSlider), pager}
}

func (s screen) sizeSlider(index int) g.Node {
	source := s.Run.History.Sources[index]
	least, bytes := leastDoublings, cmp.Or(s.chosenSize(source), source.Bytes)
	if !source.Actual.Assumed {
		least = int(math.Log2(float64(source.Actual.Bytes)))
	}
	at := int(math.Round(math.Log2(float64(bytes))))
	if bytes == source.Actual.Bytes && !source.Actual.Assumed {
		at = least
	}
	name := insight.NameOf(source)
	return h.Div(h.Class("size-slider"),
		h.P(s.sentence(insight.SizeOf(source))),
		h.Input(h.Type("range"), h.Min(strconv.Itoa(min(least, at))), h.Max(strconv.Itoa(max(mostDoublings, at))), h.Value(strconv.Itoa(at)),
			onChange("size.set", index), s.label("size.slider", name), h.Aria("valuetext", s.say.Text(vocab.Bytes(bytes)))),
		h.Button(h.Class("quiet"), act("size.reset", index), disabled(!source.Chosen), s.label("size.resetOf", name), s.text("size.reset")),
	)
}

// chosenSize is the scenario's, which a slider shows before the run has caught up. It is 0 if there is none.
func (s screen) chosenSize(source *history.Source) int64 {
	chosen := s.Scenario.Cluster.Sources
	if i := slices.IndexFunc(chosen, func(c cluster.Source) bool { return c.RDD == source.Name }); i >= 0 {
		return max(chosen[i].Bytes, 0)
	}
	return 0
}

// memoryFields shows each amount as the run has it, wherever that came from. An empty field is the default.
func (s screen) memoryFields() g.Node {
	spec := s.Run.Cluster
	field := func(setting string, set bool, bytes int64, least int) g.Node {
		mb, value := strconv.FormatInt(bytes>>20, 10), ""
		if set {
			value = mb
		}
		return h.Label(h.Code(g.Text(setting)),
			h.Input(h.Type("number"), h.Value(value), h.Placeholder(mb), h.Min(strconv.Itoa(least)), h.Max(strconv.Itoa(cluster.MaxMemoryMB)), onChange("size.memory", setting)),
			g.Text("MiB"))
	}
	heap := spec.ExecutorMemory()
	if executors := s.Run.History.Executors; len(executors) > 0 {
		heap = executors[0].Memory // the default grows with the default sizes
	}
	return h.Div(h.Class("settings"),
		g.If(!spec.Local, field(settings.ExecutorMemory, spec.ExecutorMemoryMB != 0, heap, cluster.MinMemoryMB)),
		field(settings.DriverMemory, spec.DriverMemoryMB != 0, spec.DriverMemory(), cluster.MinMemoryMB),
		field(settings.MaxResultSize, spec.MaxResultSizeMB != nil, spec.MaxResultSize(), 0),
	)
}
