package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (s screen) lessonPane() g.Node {
	l := &s.Lesson
	if l.Scene == nil {
		return h.Section(h.ID("lesson"), h.Class("side-pane"), s.label("lesson.label"), h.P(s.text("lesson.noCourse")))
	}
	page, language := l.Scene.Page, s.Catalog.Language
	return h.Section(h.ID("lesson"), s.label("lesson.label"),
		s.lessonHead(),
		// The id makes a new element of each page, which therefore opens at its top.
		h.Div(h.ID("page-"+l.Current.ID+"-"+page.ID), h.Class("lesson-page"), scrolls(), h.Data("keys", "scroll"),
			h.H2(g.Text(page.Title.In(language))),
			h.Div(h.Class("prose"), s.passage(page.Text, l.Scene.Step)),
			s.lessonNotes(),
			s.lessonCloseUp(),
			s.exercise(),
			g.Iff(l.Done() && page.After != nil, func() g.Node {
				return h.Div(h.ID("lesson-after"), h.Class("prose"), reveal(page.ID), s.passage(page.After, l.Scene.Then))
			}),
			s.lessonTools(),
		),
		s.lessonFoot(),
		g.Iff(s.Popup == "course", s.courseMap),
	)
}

func pageAddress(lesson *tutor.Lesson, index int) string {
	return "#/lessons/" + lesson.ID + "/" + lesson.Pages[index].ID
}

func (s screen) lessonHead() g.Node {
	l, language := &s.Lesson, s.Catalog.Language
	var pages g.Group
	for i, page := range l.Current.Pages {
		name := s.say.Say("lesson.page", vocab.Number(i+1), vocab.Number(len(l.Current.Pages)), vocab.Text(page.Title.In(language)))
		finished := l.Progress.Has(l.Current, page)
		if finished {
			name = s.say.Say("lesson.pageDone", vocab.Text(name))
		}
		pages = append(pages, h.A(h.Href(pageAddress(l.Current, i)), h.Aria("label", name), h.Title(name),
			classes(when(finished, "finished")), g.If(i == l.Index, h.Aria("current", "step"))))
	}
	kind := s.text("lesson.number", vocab.Number(l.Current.Number))
	if l.Current.Generated {
		kind = s.text("practice.name")
	}
	return h.Div(h.Class("lesson-head"),
		h.Div(h.Class("lesson-title"),
			h.P(h.Aria("live", "polite"),
				h.Span(h.Class("eyebrow"), kind),
				h.Span(g.Text(l.Current.Title.In(language))),
				h.Span(h.Class("unseen"), g.Text(l.Scene.Page.Title.In(language)))),
			h.Button(act("popup", "course"), s.text("lesson.all")),
		),
		h.Nav(h.Class("lesson-pages"), s.label("lesson.pages"), pages),
	)
}

// lessonNotes says where the page is not as the learner may expect.
func (s screen) lessonNotes() g.Node {
	l := &s.Lesson
	note := func(message vocab.Message) g.Node { return h.P(h.Class("lesson-note"), s.sentence(message)) }
	onlyIn := vocab.Say("lesson.onlyScala")
	if l.Start.Language == tutor.Python {
		onlyIn = vocab.Say("lesson.onlyPython")
	}
	return h.Div(
		g.If(l.Start.Language != l.Preferred && !l.Current.Generated, note(onlyIn)),
		g.If(s.Run != l.Run && l.Scene.Page.Challenge == nil, note(vocab.Say("lesson.changed"))),
	)
}

func (s screen) lessonTools() g.Node {
	prefer := func(language, name string) g.Node {
		return h.Button(act("lesson.prefer", language), pressed(s.Lesson.Preferred == language), g.Text(name))
	}
	return h.Div(h.ID("lesson-tools"),
		g.If(s.Lesson.Current.ID != tutor.OwnPractice,
			h.Div(h.Class("switch"), h.Role("group"), s.label("lesson.prefer"), prefer(tutor.Scala, "Scala"), prefer(tutor.Python, "PySpark"))),
		s.button("lesson.playground", "lesson.playground", h.Class("quiet")),
	)
}

func (s screen) lessonFoot() g.Node {
	l := &s.Lesson
	_, _, hasPrevious := l.Neighbour(-1)
	return h.Div(h.Class("lesson-foot"),
		h.Div(h.Role("status"), g.If(l.Unsaved.Key != "", h.P(h.Class("lesson-note warning"), s.sentence(l.Unsaved)))),
		h.Div(h.Class("lesson-turn"),
			h.Button(act("lesson.turn", -1), disabled(!hasPrevious), decoration("←"), s.text("lesson.previous")),
			s.button("lesson.reset", "lesson.reset", s.tip("lesson.reset.tip")),
			h.Button(h.ID("lesson-next"), act("lesson.turn", 1), classes(when(l.Done(), "primary")), s.text("lesson.next"), decoration("→")),
		),
	)
}

// courseMap lists every lesson with how much of it is finished.
func (s screen) courseMap() g.Node {
	l, language := &s.Lesson, s.Catalog.Language
	var entries g.Group
	finished := 0
	for _, lesson := range l.Course.Lessons {
		if part := lesson.Part.In(language); part != "" {
			entries = append(entries, h.H3(h.Class("eyebrow"), g.Text(part)))
		}
		if l.Progress.In(lesson) == len(lesson.Pages) {
			finished++
		}
		entries = append(entries, s.courseEntry(lesson))
	}
	return s.dialog("lesson.course",
		h.P(h.Class("hint"), s.text("lesson.finished", vocab.Number(finished), vocab.Number(len(l.Course.Lessons)))),
		h.Nav(h.Class("course"), s.label("lesson.all"), entries),
		s.courseFoot(),
	)
}

func (s screen) courseFoot() g.Node {
	return h.Div(h.Class("course-foot"),
		h.Div(h.Class("group"),
			h.H3(h.Class("eyebrow"), s.text("practice.name")),
			h.Button(act("practice", 1), s.text("practice.level1")),
			h.Button(act("practice", 2), s.text("practice.level2")),
			h.Button(act("practice", 3), s.text("practice.level3")),
		),
		h.Div(h.Class("group"),
			s.button("lesson.export", "progress.export"),
			s.fileButton("lesson.import", "progress.import", h.Class("button"), h.Accept(".json")),
			h.A(h.Href(plainPath(s.Catalog.Language, "index")), s.text("lesson.plain")),
		),
	)
}

func (s screen) courseEntry(lesson *tutor.Lesson) g.Node {
	l, language := &s.Lesson, s.Catalog.Language
	done, all := l.Progress.In(lesson), len(lesson.Pages)
	address := pageAddress(lesson, l.Progress.Resume(lesson))
	if lesson == l.Current {
		address = pageAddress(lesson, l.Index)
	}
	return h.A(h.Href(address), classes(when(done == all, "finished")),
		g.If(lesson == l.Current, g.Group{h.Aria("current", "true"), act("popup")}),
		h.Span(h.Class("number"), g.Textf("%d", lesson.Number)),
		h.Span(h.Class("about"), h.Strong(g.Text(lesson.Title.In(language))), h.Span(h.Class("hint"), g.Text(lesson.Summary.In(language)))),
		h.Span(h.Class("count"), g.If(done == all, decoration("✓ ")), g.Textf("%d/%d", done, all)),
	)
}
