// Package view turns the page's state into markup, one file a pane.
//
// Markup asks for events by attribute, which act and the functions beside it write.
// All text goes through gomponents' escaping.
package view

import (
	"fmt"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A screen is the state with a speaker for it. Each pane is one of its methods.
type screen struct {
	*state.State
	say messages.Speaker
}

func newScreen(s *state.State) screen { return screen{s, s.Speaker()} }

// Page returns the markup of the whole page.
func Page(s *state.State) string {
	var markup strings.Builder
	_ = newScreen(s).page().Render(&markup) // a Builder never fails
	return markup.String()
}

// text is a message as plain text.
func (s screen) text(key string, args ...vocab.Value) g.Node { return g.Text(s.say.Say(key, args...)) }

// label is a message as an accessible name.
func (s screen) label(key string, args ...vocab.Value) g.Node {
	return h.Aria("label", s.say.Say(key, args...))
}

// tip is a message as a tooltip.
func (s screen) tip(key string, args ...vocab.Value) g.Node { return h.Title(s.say.Say(key, args...)) }

// labelAndTip names a control that shows no words.
func (s screen) labelAndTip(key string, args ...vocab.Value) g.Node {
	text := s.say.Say(key, args...)
	return g.Group{h.Aria("label", text), h.Title(text)}
}

// sentence is a message whose names select the things that they name.
func (s screen) sentence(message vocab.Value) g.Node { return s.linked(s.say.Sentence(message)) }

// phrase is sentence for part of one.
func (s screen) phrase(value vocab.Value) g.Node { return s.linked(s.say.Pieces(value)) }

func (s screen) linked(pieces []messages.Piece) g.Node {
	nodes := make(g.Group, len(pieces))
	for i, piece := range pieces {
		switch {
		case piece.Subject != nil:
			nodes[i] = h.Button(classes("name", kindOf(piece.Subject), when(piece.Subject == s.Selected, "selected")),
				subject(piece.Subject), g.Text(piece.Text))
		case piece.Code:
			nodes[i] = h.Code(g.Text(piece.Text))
		case i > 0 && pieces[i-1].Subject != nil:
			nodes[i-1], nodes[i] = keepPunctuation(nodes[i-1], piece.Text)
		default:
			nodes[i] = g.Text(piece.Text)
		}
	}
	return nodes
}

// keepPunctuation ties the marks after a button to it, since a line may break after any button.
func keepPunctuation(button g.Node, text string) (tied, rest g.Node) {
	after := strings.TrimLeft(text, ".,;:?)。，、；：？）")
	if after == text {
		return button, g.Text(text)
	}
	return h.Span(h.Class("tied"), button, g.Text(text[:len(text)-len(after)])), g.Text(after)
}

// unlinked is a sentence whose names cannot be clicked.
func (s screen) unlinked(message vocab.Value) g.Node {
	return g.Map(s.say.Sentence(message), func(piece messages.Piece) g.Node {
		switch {
		case piece.Subject != nil:
			return h.Strong(g.Text(piece.Text))
		case piece.Code:
			return h.Code(g.Text(piece.Text))
		}
		return g.Text(piece.Text)
	})
}

// button is a button with the text of key that sends action.
func (s screen) button(key, action string, more ...g.Node) g.Node {
	return h.Button(h.Type("button"), act(action), g.Group(more), s.text(key))
}

// act makes a click send an action, with an argument if one is given.
func act(action string, arg ...any) g.Node { return g.Group{h.Data("do", action), argument(arg)} }

// onChange makes a field send an action once its value is settled.
func onChange(action string, arg ...any) g.Node {
	return g.Group{h.Data("change", action), argument(arg)}
}

func argument(arg []any) g.Node {
	if len(arg) == 0 {
		return nil
	}
	return h.Data("arg", fmt.Sprint(arg...))
}

// opens marks the button to which the keyboard returns when a popup closes.
func opens(popup string) g.Node { return h.Data("opens", popup) }

// subject makes a click select a thing.
func subject(value vocab.Value) g.Node { return h.Data("subject", vocab.SubjectOf(value)) }

// kindOf returns "rdd", "stage" and so on, for a class.
func kindOf(value vocab.Value) string {
	kind, _, _ := strings.Cut(vocab.SubjectOf(value), ":")
	return kind
}

// css sets declarations, which the content security policy forbids in a style attribute.
func css(format string, args ...any) g.Node { return h.Data("css", fmt.Sprintf(format, args...)) }

// scrolls marks a pane that scrolls, which the keyboard must be able to reach.
func scrolls() g.Node { return g.Group{h.Data("scroll", ""), h.TabIndex("0")} }

// reveal scrolls an element into view within scrolls whenever key changes.
func reveal(key ...any) g.Node { return h.Data("reveal", fmt.Sprint(key...)) }

// disabled greys a button out without taking the keyboard's focus from it.
func disabled(is bool) g.Node { return g.If(is, h.Aria("disabled", "true")) }

func hidden(is bool) g.Node { return g.If(is, g.Attr("hidden")) }

func pressed(is bool) g.Node { return h.Aria("pressed", strconv.FormatBool(is)) }

func expanded(is bool) g.Node { return h.Aria("expanded", strconv.FormatBool(is)) }

// decoration is a symbol that screen readers pass over.
func decoration(symbol string) g.Node { return h.Span(h.Aria("hidden", "true"), g.Text(symbol)) }

// icon is a picture that the stylesheet draws.
func icon(name string) g.Node { return h.Span(h.Class("icon icon-"+name), h.Aria("hidden", "true")) }

func classes(names ...string) g.Node {
	return h.Class(strings.Join(strings.Fields(strings.Join(names, " ")), " "))
}

// when returns a class only if it applies.
func when(applies bool, class string) string {
	if applies {
		return class
	}
	return ""
}

// option is one choice of a select.
func option(value any, chosen bool, text g.Node) g.Node {
	return h.Option(h.Value(fmt.Sprint(value)), g.If(chosen, h.Selected()), text)
}

// tab is one of a tablist, of which the keyboard stops only at the open one.
func tab(id string, open bool, content ...g.Node) g.Node {
	return h.Button(h.ID(id), h.Role("tab"), h.Aria("selected", strconv.FormatBool(open)), g.If(!open, h.TabIndex("-1")), g.Group(content))
}
