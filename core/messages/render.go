package messages

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Piece is a run of text in a sentence. If it names a thing, Subject is that thing.
type Piece struct {
	Text    string
	Code    bool
	Subject vocab.Value
}

// A Speaker says messages about one run in one language.
type Speaker struct {
	*Catalog
	history *history.History
}

// About returns a speaker that takes its names from h, which may be nil.
func (c *Catalog) About(h *history.History) Speaker {
	if h == nil {
		h = &history.History{}
	}
	return Speaker{c, h}
}

// Say returns the plain text for a key.
func (s Speaker) Say(key string, args ...vocab.Value) string {
	if text, ok := s.texts[key]; ok && !strings.ContainsAny(text, "{`") {
		return text // most of the page's words are labels such as this, and it says them at every step
	}
	return s.Text(vocab.Say(key, args...))
}

// Text returns a message or any other value as plain text.
func (s Speaker) Text(value vocab.Value) string { return Plain(s.Pieces(value)) }

// sentence fills in a message. A key with no text is shown as it is, so that it is noticed.
func (s Speaker) sentence(message vocab.Message) []Piece {
	text, ok := s.texts[message.Key]
	if !ok {
		return []Piece{{Text: message.Key}}
	}
	pieces := make([]Piece, 0, 2*len(message.Args)+1)
	for code := false; text != ""; code = !code {
		var part string
		part, text, _ = strings.Cut(text, "`")
		first := len(pieces)
		pieces = s.fill(pieces, part, message.Args)
		for i := first; code && i < len(pieces); i++ {
			pieces[i].Code = true
		}
	}
	return slices.DeleteFunc(pieces, func(piece Piece) bool { return piece.Text == "" })
}

// fill appends text with the arguments in its holes.
func (s Speaker) fill(pieces []Piece, text string, args []vocab.Value) []Piece {
	for {
		before, rest, found := strings.Cut(text, "{")
		pieces = append(pieces, Piece{Text: before})
		if !found {
			return pieces
		}
		if after, isBrace := strings.CutPrefix(rest, "{"); isBrace {
			pieces, text = append(pieces, Piece{Text: "{"}), after
			continue
		}
		var hole string
		hole, text, _ = strings.Cut(rest, "}")
		pieces = append(pieces, s.hole(hole, args)...)
	}
}

func (s Speaker) hole(hole string, args []vocab.Value) []Piece {
	number, forms, _ := strings.Cut(hole, "|")
	one, many, counts := strings.Cut(forms, "|")
	index, err := strconv.Atoi(number)
	switch {
	case err != nil || index < 0 || index >= len(args):
		return []Piece{{Text: "{" + hole + "}"}}
	case !counts:
		return s.Pieces(args[index])
	case isOne(args[index]):
		return []Piece{{Text: one}}
	}
	return []Piece{{Text: many}}
}

func isOne(value vocab.Value) bool {
	if list, ok := value.(vocab.List); ok {
		return len(list) == 1
	}
	return value == vocab.Number(1)
}

// Sentence is Pieces for text that stands alone: a name such as "stage 2" is capitalised
// where it begins a sentence. The program's own names and code keep their case.
func (s Speaker) Sentence(value vocab.Value) []Piece {
	pieces := s.Pieces(value)
	for i, piece := range pieces {
		switch piece.Subject.(type) {
		case vocab.Partition, vocab.Shuffle, vocab.Stage, vocab.Job, vocab.Task, vocab.Line:
			if begins := i == 0 || strings.HasSuffix(pieces[i-1].Text, ". "); begins && s.Language == English {
				pieces[i].Text = strings.ToUpper(piece.Text[:1]) + piece.Text[1:]
			}
		}
	}
	return pieces
}

// Plain joins pieces.
func Plain(pieces []Piece) string {
	if len(pieces) == 1 {
		return pieces[0].Text
	}
	var text strings.Builder
	for _, piece := range pieces {
		text.WriteString(piece.Text)
	}
	return text.String()
}
