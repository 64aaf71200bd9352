package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/gallery"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s screen) galleryDialog() g.Node {
	return s.dialog("gallery.open", h.Ul(h.Class("gallery"), g.Map(gallery.Names(), s.example)))
}

func (s screen) example(name string) g.Node {
	title := vocab.Say("gallery." + name)
	return h.Li(
		h.H3(s.sentence(title)),
		h.P(s.sentence(vocab.Say("gallery."+name+".about"))),
		h.Div(h.Class("group"), g.Map([]program.Language{program.Scala, program.Python}, func(language program.Language) g.Node {
			return h.Button(act("example", name+" "+string(language)),
				s.label("gallery.choose", title, vocab.Text(languageName(language))), g.Text(languageName(language)))
		})),
	)
}
