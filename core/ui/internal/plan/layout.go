package plan

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// These agree with static/css/graph-plan.css.
const (
	textSize, nameSize = 12, 13
	// Bold text is wider than its size says, and so is code, which is full of signs.
	boldness, slack = 1.14, 1.05
	lineHeight      = 15
	padding         = 8
	// margins is the height of a box beyond its lines.
	margins = 7
	// A wire is longer where it has a stage's label beside it.
	wireLength, labelledWire = 8, 21
	columnGap                = 10
	phasesHeight             = 30

	narrowestColumn, widestColumn, widestChain = 176, 500, 720
	// A box that is narrower than oneLineBox has its details on a second line.
	oneLineBox = 300
)

// LeastScale keeps the text at 11 pixels.
const LeastScale = 11.0 / textSize

// arrange gives each leaf a column. A box is as wide as the columns above it, but no wider than the room.
func (p *Picture) arrange(caption vocab.List, allReasons bool) {
	columns := 1.0
	if len(p.boxes) > 0 {
		columns = float64(p.root().columns)
	}
	p.width = max(2*narrowestColumn, min(p.Room.X, max(widestChain, columns*widestColumn)))
	pitch := max(narrowestColumn, (p.width+columnGap)/columns)
	p.caption = p.wrap(caption, p.width)
	top := phasesHeight + lineHeight*float64(len(p.caption)) + padding
	if p.Against != nil {
		top = 1 // it has no header
	}
	for _, b := range p.boxes {
		b.W = min(p.width, pitch*float64(b.columns)-columnGap)
		b.notes = p.wrap(notesOf(b, allReasons), b.W-2*padding)
		b.H = margins + lineHeight*float64(b.headLines()+len(b.notes))
		b.tall = 0
		for _, input := range b.inputs {
			b.tall = max(b.tall, input.tall)
		}
		b.tall += b.above() + b.H
	}
	p.bounds = rect{W: p.width, H: top}
	if len(p.boxes) > 0 {
		p.place(p.root(), 0, top+p.root().tall, pitch)
	}
	p.bounds = p.bounds.Union(around(p.boxes)).Grow(2)
	// Filling the room keeps the scale and the top of one version for the next.
	if p.Against == nil {
		p.bounds.H = max(p.bounds.H, p.Room.Y)
	}
}

func (p *Picture) root() *box { return p.boxes[len(p.boxes)-1] }

func (p *Picture) place(b *box, left, foot, pitch float64) {
	b.X, b.Y = left, foot-b.H
	for _, input := range b.inputs {
		p.place(input, left, b.Y-b.above(), pitch)
		left += pitch * float64(input.columns)
	}
}

// above is the room between a box and its inputs.
func (b *box) above() float64 {
	switch {
	case b.beginsStage():
		return labelledWire
	case len(b.inputs) == 0:
		return 0
	}
	return wireLength
}

func (b *box) headLines() int {
	if b.W < oneLineBox {
		return 2
	}
	return 1
}

func (b *box) exchanges() bool { return strings.HasSuffix(b.Name, "Exchange") }

func notesOf(b *box, allReasons bool) (notes vocab.List) {
	if allReasons || b.change != "" || strings.HasSuffix(b.Kind(), "Join") {
		notes = vocab.ListOf(b.Reasons, func(reason vocab.Message) vocab.Message { return reason })
	}
	if b.cut {
		notes = append(notes, vocab.Say("planPicture.cut", vocab.Number(mostBoxes)))
	}
	return notes
}

func (p *Picture) wrap(sentences vocab.List, room float64) []string {
	return picture.Wrap(p.sentences(sentences), textSize, room-padding)
}

func (p *Picture) sentences(all vocab.List) (text string) {
	for _, sentence := range all {
		text = p.say.Say("planPicture.then", vocab.Text(text), vocab.Text(messages.Plain(p.say.Sentence(sentence))))
	}
	return strings.TrimSpace(text)
}
