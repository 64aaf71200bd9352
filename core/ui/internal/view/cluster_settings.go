package view

import (
	"cmp"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/settings"
)

// settingsEditor lists Spark's settings. A field holds the learner's value, or else hints at the one that counts.
func (s screen) settingsEditor() g.Node {
	choices := map[string]settings.Choice{}
	for _, choice := range s.Run.Program.Settings {
		choices[choice.Name] = choice
	}
	row := func(setting settings.Setting) g.Node {
		choice, id := choices[setting.Name], "setting-"+setting.Name
		own := s.Scenario.Cluster.Settings[setting.Name]
		if choice.Edited {
			own = cmp.Or(own, choice.Text)
		}
		return h.Tr(
			h.Th(h.Scope("row"), h.Label(h.For(id), h.Code(g.Text(setting.Name)))),
			h.Td(h.Input(h.ID(id), h.Type("text"), h.Value(own), h.Placeholder(cmp.Or(choice.Text, setting.Default)),
				onChange("cluster.setting", setting.Name), g.Attr("spellcheck", "false"))),
			h.Td(g.Iff(choice.Origin.Key != "", func() g.Node { return h.Strong(s.sentence(choice.Origin)) }), s.sentence(setting.Effect)),
		)
	}
	return h.Details(h.Class("spark-settings"), h.Summary(s.text("settings.title")),
		h.P(h.Class("hint"), s.text("settings.hint")),
		h.Table(s.headings("settings.name", "settings.value", "settings.effect"), h.TBody(g.Map(settings.All(), row))),
	)
}
