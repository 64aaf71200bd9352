package view

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// plainPath is where the site keeps a lesson, or the index, as a page that needs no script.
func plainPath(language, name string) string { return "read/" + language + "/" + name + ".html" }

// plainRoot leads from such a page back to the top of the site.
const plainRoot = "../../"

func (s screen) liveAddress(fragment string) string {
	return plainRoot + "index.html?lang=" + s.Catalog.Language + fragment
}

// A Still is a page of a lesson, with the addresses of its pictures at its stop and after its exercise.
type Still struct {
	State         *state.State
	Picture, Then string
}

func markupOf(node g.Node) string {
	var markup strings.Builder
	_ = node.Render(&markup) // a Builder never fails
	return markup.String()
}

// Opening returns the text of a page, to be read while the rest of the site loads.
func Opening(st *state.State) string {
	s := newScreen(st)
	l, language := &s.Lesson, s.Catalog.Language
	return markupOf(h.Main(h.ID("opening"),
		h.P(h.Class("eyebrow"), g.Text("Stagewalk · "), s.text("lesson.number", vocab.Number(l.Current.Number))),
		h.H1(g.Text(l.Current.Title.In(language))),
		h.H2(g.Text(l.Scene.Page.Title.In(language))),
		h.Div(h.Class("prose"), s.inert().passage(l.Scene.Page.Text, l.Scene.Step)),
		h.P(h.Class("hint"), s.text("lesson.loading")),
		g.Map(messages.Languages(), func(other string) g.Node {
			return h.P(h.Lang(other), h.A(h.Href(plainPath(other, "index")), g.Text(messages.Load(other).About(nil).Say("lesson.plain"))))
		}),
	))
}

// plainDocument returns a page's path in the site and its markup, which names assets as {{style.css}} does.
func (s screen) plainDocument(name, title string, content ...g.Node) (path, markup string) {
	languages := g.Map(messages.Languages(), func(other string) g.Node {
		return g.If(other != s.Catalog.Language,
			h.A(h.Href(plainRoot+plainPath(other, name)), h.Lang(other), g.Text(messages.Load(other).About(nil).Say("name.language"))))
	})
	return plainPath(s.Catalog.Language, name), markupOf(h.Doctype(h.HTML(h.Lang(s.Catalog.Language),
		h.Head(
			h.Meta(h.Charset("utf-8")),
			h.Meta(g.Attr("http-equiv", "Content-Security-Policy"), h.Content("default-src 'none'; style-src 'self'; img-src 'self'")),
			h.Meta(h.Name("viewport"), h.Content("width=device-width, initial-scale=1")),
			h.TitleEl(g.Text(title+" · Stagewalk")),
			h.Link(h.Rel("icon"), h.Href(plainRoot+"assets/{{icon.svg}}")),
			h.Link(h.Rel("stylesheet"), h.Href(plainRoot+"assets/{{style.css}}")),
		),
		h.Body(h.Class("plain"),
			h.Nav(h.A(h.Href(s.liveAddress("")), g.Text("Stagewalk")), h.A(h.Href("index.html"), s.text("lesson.all")), languages),
			h.Main(h.H1(g.Text(title)), g.Group(content)),
		),
	)))
}

// PlainIndex returns the list of lessons and the glossary.
func PlainIndex(st *state.State) (path, markup string) {
	s := newScreen(st)
	course, language := s.Lesson.Course, s.Catalog.Language
	return s.plainDocument("index", s.say.Say("lesson.course"),
		h.Ol(g.Map(course.Lessons, func(lesson *tutor.Lesson) g.Node {
			return h.Li(g.Attr("value", s.say.Text(vocab.Number(lesson.Number))),
				h.A(h.Href(lesson.ID+".html"), g.Text(lesson.Title.In(language))), h.P(h.Class("hint"), g.Text(lesson.Summary.In(language))))
		})),
		h.H2(s.text("lesson.glossary")),
		h.Dl(h.Class("prose"), g.Map(course.Glossary, func(term tutor.Term) g.Node {
			return g.Group{h.Dt(h.ID("term-"+term.ID), s.termNames(term)), h.Dd(s.prose(term.Meaning.In(language)))}
		})),
	)
}

// PlainLesson returns one lesson, given a still for each of its pages.
func PlainLesson(stills []Still) (path, markup string) {
	var sections g.Group
	program := ""
	for _, still := range stills {
		s := newScreen(still.State)
		sections = append(sections, s.plainPage(still, s.Scenario.Program != program))
		program = s.Scenario.Program
	}
	s := newScreen(stills[0].State)
	lesson := s.Lesson.Current
	return s.plainDocument(lesson.ID, lesson.Title.In(s.Catalog.Language), sections)
}

func (s screen) plainPage(still Still, isNewProgram bool) g.Node {
	l := &s.Lesson
	page := l.Scene.Page
	return h.Section(h.ID(page.ID), h.Class("prose"),
		h.H2(g.Text(page.Title.In(s.Catalog.Language))),
		g.If(isNewProgram, h.Pre(h.Code(g.Text(s.Scenario.Program)))),
		s.figure(still.Picture, l.Scene.Step),
		s.passage(page.Text, l.Scene.Step),
		s.lessonCloseUp(),
		g.Iff(page.HasExercise(), func() g.Node {
			ask, answer := s.plainExercise()
			return g.Group{
				h.Div(h.Class("plain-exercise"), ask),
				h.H3(h.Class("eyebrow"), s.text("lesson.answer")), answer,
				g.If(still.Then != still.Picture, s.figure(still.Then, l.Scene.Then)),
				s.passage(page.After, l.Scene.Then),
			}
		}),
		h.P(h.Class("live"), h.A(h.Href(s.liveAddress(pageAddress(l.Current, l.Index))), s.text("lesson.live"))),
	)
}

func (s screen) figure(picture string, step int) g.Node {
	if step >= s.Run.Trace.Len() {
		return nil
	}
	return h.Figure(h.Img(h.Src(plainRoot+picture), h.Alt(s.say.Say("pane.graph"))), h.FigCaption(s.taught(s.Run.Trace.Step(step).Message())))
}

func (s screen) plainExercise() (ask, answer g.Node) {
	l := &s.Lesson
	page, step := l.Scene.Page, l.Scene.Step
	switch {
	case page.Question != nil && len(l.Scene.Rounds) > 0:
		choices := g.Map(page.Question.Choices, func(c tutor.Choice) g.Node { return h.Li(s.passage(c.Text, step)) })
		return g.Group{h.P(s.passage(page.Question.Ask, step)), g.If(len(page.Question.Choices) > 0, h.Ol(h.Type("A"), choices))},
			h.P(s.answerOf(l.Scene.Rounds[0]))
	case page.Drill != nil:
		return h.Ol(g.Map(l.Scene.Rounds, func(r tutor.Round) g.Node { return h.Li(s.taught(r.Prompt)) })),
			h.Ol(g.Map(l.Scene.Rounds, func(r tutor.Round) g.Node { return h.Li(s.answerOf(r)) }))
	case page.Challenge != nil:
		c := page.Challenge
		goals := g.Map(l.Scene.Assess(l.Start, l.Run), func(check tutor.Check) g.Node { return h.Li(s.checkText(check)) })
		hints := g.Map(c.Hints, func(hint tutor.Words) g.Node { return h.P(s.passage(hint, step)) })
		solution := l.Current.Scenarios[c.Solution].Choose(l.Start.Language).Program
		return g.Group{h.P(s.passage(c.Ask, step)), h.Ul(goals)}, g.Group{hints, g.If(solution != l.Start.Program, h.Pre(h.Code(g.Text(solution))))}
	}
	return nil, nil
}
