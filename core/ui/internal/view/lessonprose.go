package view

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// passage shows a lesson's words with their queries answered at a step of the page's own run.
func (s screen) passage(words tutor.Words, step int) g.Node {
	prose, _ := s.Lesson.Scene.Read(words.In(s.Catalog.Language), step, s.Lesson.Preferred) // a failed query shows as it was written
	return s.prose(prose)
}

func (s screen) prose(prose tutor.Prose) g.Node {
	var nodes g.Group
	for i, n := range prose {
		nodes = append(nodes, s.proseNode(n, i == 0 || strings.HasSuffix(prose[i-1].Text, ". ")))
	}
	return nodes
}

func (s screen) proseNode(n tutor.Node, beginsSentence bool) g.Node {
	children := s.prose(n.Children)
	switch n.Kind {
	case tutor.Code:
		return h.Code(breakable(n.Text))
	case tutor.CodeBlock:
		return h.Pre(h.Code(g.Text(n.Text)))
	case tutor.Link:
		return s.proseLink(n.Text, children)
	case tutor.Glossed:
		return s.term(n.Text, children)
	case tutor.Query:
		return s.answered(n, children, beginsSentence)
	case tutor.Said:
		return s.taught(n.Value)
	case tutor.Note:
		return h.P(h.Class("lesson-note"), children)
	case tutor.Table:
		return h.Table(h.TBody(children))
	case tutor.Paragraph, tutor.Emphasis, tutor.Strong, tutor.Quote, tutor.Bullets, tutor.Numbered, tutor.Item,
		tutor.Row, tutor.HeaderCell, tutor.Cell:
		return g.El(string(n.Kind), children)
	}
	return g.Text(n.Text)
}

// breakable lets a name that is wider than the pane break between its words.
func breakable(name string) (nodes g.Group) {
	const widest = 32
	start := 0
	for i, letter := range name {
		if len(name) > widest && 'A' <= letter && letter <= 'Z' {
			nodes, start = append(nodes, g.Text(name[start:i]), h.Wbr()), i
		}
	}
	return append(nodes, g.Text(name[start:]))
}

// isPlain reports whether this is a page for reading only, which has no session to act on.
func (s screen) isPlain() bool { return s.Mode == "" }

func (s screen) proseLink(address string, children g.Node) g.Node {
	switch {
	case strings.HasPrefix(address, "https://"), strings.HasPrefix(address, "http://"):
		return h.A(h.Href(address), h.Target("_blank"), h.Rel("noopener noreferrer"), children)
	case strings.HasPrefix(address, "#/") && s.isPlain():
		return h.A(h.Href(s.liveAddress(address)), children)
	case strings.HasPrefix(address, "#/"):
		return h.A(h.Href(address), children)
	}
	return children
}

// answered shows a query: as its words if it has any, and else as its value.
func (s screen) answered(n tutor.Node, words g.Node, beginsSentence bool) g.Node {
	switch {
	case len(n.Children) > 0:
		return s.pointer(n.Value, words)
	case n.Value == nil:
		return h.Code(g.Text(n.Text))
	}
	say := s.Catalog.About(s.Lesson.Run.History)
	pieces := say.Pieces(n.Value)
	if beginsSentence {
		pieces = say.Sentence(n.Value)
	}
	return g.Map(pieces, func(piece messages.Piece) g.Node {
		const longestName = 12 // "stage 1" and "host-c" stay on one line
		isName := len(piece.Text) <= longestName && piece.Text == strings.TrimSpace(piece.Text)
		return s.pointer(piece.Subject, h.Span(classes(when(isName, "whole")), g.Text(piece.Text)))
	})
}

// pointer links words to a thing, so long as the picture is of the run that the text is about.
// It is a span so that it wraps with its sentence.
func (s screen) pointer(thing vocab.Value, words g.Node) g.Node {
	if vocab.SubjectOf(thing) == "" || s.Run != s.Lesson.Run || s.isPlain() {
		return words
	}
	return h.Span(classes("name", when(thing == s.Selected, "selected")), h.Role("button"), h.TabIndex("0"),
		act("lesson.point", vocab.SubjectOf(thing)), words)
}

// term explains a word on hover and on focus, and names it in the other language too.
func (s screen) term(id string, words g.Node) g.Node {
	term, known := s.Lesson.Course.Term(id)
	if !known {
		return words
	}
	if s.isPlain() {
		return h.A(h.Class("term-link"), h.Href("index.html#term-"+id), words)
	}
	var meaning g.Group
	for _, paragraph := range term.Meaning.In(s.Catalog.Language) {
		meaning = append(meaning, s.prose(paragraph.Children))
	}
	return h.Span(h.Class("term"), h.TabIndex("0"), words,
		h.Span(h.Class("gloss"), h.Role("tooltip"), h.Span(h.Class("gloss-name"), s.termNames(term)), meaning))
}

func (s screen) termNames(term tutor.Term) g.Node {
	name := term.Name.In(s.Catalog.Language)
	names := g.Group{h.Strong(g.Text(name))}
	for _, language := range messages.Languages() {
		if other := term.Name.In(language); other != name {
			names = append(names, g.Text(" · "), h.Span(h.Lang(language), g.Text(other)))
		}
	}
	return names
}
