package syntax

import (
	"sort"
	"strings"
)

// An Excerpt is made of pieces of the user's text, some of them replaced, and
// remembers where each came from. The pieces keep their order.
type Excerpt struct {
	Text   string
	pieces []piece
}

// A piece maps byte for byte if it is verbatim, and otherwise only as a whole.
type piece struct {
	here, origin Range
	verbatim     bool
}

// whole returns the excerpt that is all of text.
func whole(text string) Excerpt {
	all := Range{0, len(text)}
	return Excerpt{Text: text, pieces: []piece{{all, all, true}}}
}

// Origin returns the part of the user's text from which r, a part of e.Text, came.
func (e Excerpt) Origin(r Range) Range {
	if len(e.pieces) == 0 {
		return Range{}
	}
	start := e.pieces[len(e.pieces)-1].origin.End
	if r.Start < len(e.Text) {
		start = e.pieces[e.pieceAt(r.Start)].cut(r).origin.Start
	}
	if r.End <= r.Start {
		return Range{start, start}
	}
	return Range{start, e.pieces[e.pieceAt(r.End-1)].cut(r).origin.End}
}

func (e Excerpt) pieceAt(offset int) int {
	return sort.Search(len(e.pieces), func(i int) bool { return e.pieces[i].here.End > offset })
}

// cut returns the part of p that lies in r.
func (p piece) cut(r Range) piece {
	here := Range{max(p.here.Start, r.Start), min(p.here.End, r.End)}
	if p.verbatim {
		shift := p.origin.Start - p.here.Start
		p.origin = Range{here.Start + shift, here.End + shift}
	}
	p.here = here
	return p
}

// within returns the part of e.Text that came from origin.
func (e Excerpt) within(origin Range) string {
	offset := func(at int) int {
		i := sort.Search(len(e.pieces), func(i int) bool { return e.pieces[i].origin.End > at })
		if i == len(e.pieces) {
			return len(e.Text)
		}
		p := e.pieces[i]
		if p.verbatim {
			return p.here.Start + max(at-p.origin.Start, 0)
		}
		return p.here.Start
	}
	return e.Text[offset(origin.Start):offset(origin.End)]
}

// A Cutter makes a new excerpt out of the excerpt From, from left to right.
type Cutter struct {
	From   Excerpt
	text   strings.Builder
	pieces []piece
}

// Keep copies the part r of From.
func (c *Cutter) Keep(r Range) {
	for i := c.From.pieceAt(r.Start); r.Start < r.End; i++ {
		p := c.From.pieces[i].cut(r)
		c.add(c.From.Text[p.here.Start:p.here.End], p.origin, p.verbatim)
		r.Start = p.here.End
	}
}

// Replace puts text in place of the part r of From, which may be empty.
func (c *Cutter) Replace(r Range, text string) {
	if text != "" {
		c.add(text, c.From.Origin(r), false)
	}
}

func (c *Cutter) add(text string, origin Range, verbatim bool) {
	here := Range{c.text.Len(), c.text.Len() + len(text)}
	c.text.WriteString(text)
	if n := len(c.pieces); n > 0 && verbatim && c.pieces[n-1].verbatim && c.pieces[n-1].origin.End == origin.Start {
		c.pieces[n-1].here.End, c.pieces[n-1].origin.End = here.End, origin.End
		return
	}
	c.pieces = append(c.pieces, piece{here, origin, verbatim})
}

// Excerpt returns what has been cut so far.
func (c *Cutter) Excerpt() Excerpt { return Excerpt{Text: c.text.String(), pieces: c.pieces} }

// Relocate moves each range in a tree from the excerpt that was parsed to the user's text.
func (e Excerpt) Relocate(root Node) {
	Walk(root, func(n Node) bool {
		n.(interface{ relocate(Excerpt) }).relocate(e)
		switch n := n.(type) {
		case *Call:
			n.ArgList.relocate(e)
		case *Binary:
			n.OpRange.relocate(e)
		}
		return true
	})
}

func (r *Range) relocate(e Excerpt) { *r = e.Origin(*r) }
