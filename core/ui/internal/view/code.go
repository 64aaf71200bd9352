package view

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var keywords = []string{"if", "elif", "else", "while", "for", "each", "return", "continue", "case"}

func (s screen) codePane(place state.Place) g.Node {
	if place.Frame == nil {
		return h.Section(h.ID("code"), h.Class("pane"), s.label("pane.code"), h.H2(s.text("pane.code")))
	}
	listing, current := place.Frame.Listing, ""
	if place.Step >= 0 {
		current = s.Run.Trace.Step(place.Step).Line()
	}
	rows := make(g.Group, len(listing.Lines))
	for i, line := range listing.Lines {
		rows[i] = s.codeLine(listing, i, line.Name != "" && line.Name == current)
	}
	return h.Section(h.ID("code"), h.Class("pane"), s.label("pane.code"),
		h.H2(h.Class("function"), g.Text(listing.Name), g.Text(" "), h.Span(h.Class("owner"), g.Text(listing.Owner))),
		h.Div(scrolls(), h.Ol(rows)),
	)
}

func (s screen) codeLine(listing *trace.Listing, index int, current bool) g.Node {
	line, number := listing.Lines[index], vocab.Number(index+1)
	text := strings.TrimLeft(line.Text, " ")
	code := h.Code(h.Data("indent", strconv.Itoa(len(line.Text)-len(text))), pseudocode(s.Catalog.Pseudocode(text)))
	if line.Name == "" || !s.Shows(state.Controls) {
		return h.Li(currentLine(listing, index, current), h.Span(h.Class("number"), g.Text(strconv.Itoa(index+1))), code)
	}
	target := listing.Name + "." + line.Name
	return h.Li(currentLine(listing, index, current),
		h.Button(h.Class("number"), act("breakpoint", target), pressed(s.Breakpoints[state.Breakpoint{Function: listing.Name, Line: line.Name}]),
			s.labelAndTip("code.breakpoint", number), g.Text(strconv.Itoa(index+1))),
		code,
		h.Button(h.Class("run-to"), act("runTo", target), s.labelAndTip("code.runTo", number), icon("later")),
	)
}

func currentLine(listing *trace.Listing, index int, is bool) g.Node {
	return g.If(is, g.Group{h.Aria("current", "step"), reveal(listing.Name, index)})
}

// pseudocode colours the keywords, and the word that the whole course is about.
func pseudocode(text string) g.Node {
	var nodes g.Group
	written := 0
	for at := 0; at < len(text); {
		rest := text[at:]
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
		if class := colourOf(word); class != "" {
			nodes = append(nodes, g.Text(text[written:at]), h.Span(h.Class(class), g.Text(word)))
			written = at + len(word)
		}
		at += max(len(word), 1)
	}
	return append(nodes, g.Text(text[written:]))
}

func colourOf(word string) string {
	if slices.Contains(keywords, word) {
		return "keyword"
	}
	return when(word == "shuffle", "shuffle")
}
