package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A canvas writes the scene of one step.
type canvas struct {
	picture.Markup
	*Picture
	picture.State
	chosen []*box
}

// open begins a group with a class and some words of state. In the page it is a button, for which the caller adds what a click does.
func (c *canvas) open(id, class string, state ...string) {
	c.Add(`<g class="%" data-state="%"`, class, strings.Join(strings.Fields(strings.Join(state, " ")), " "))
	if !c.Still {
		c.Add(` id="plan-%" role="button" tabindex="0"`, id)
	}
}

// selects closes the tag of a group. The title is its accessible name and its tooltip.
func (c *canvas) selects(subject vocab.Value, title string) {
	if !c.Still {
		c.Add(` data-subject="%"`, vocab.SubjectOf(subject))
	}
	c.Add(`><title>%</title>`, title)
}

// header is the phases of planning, each of which leads to its first version, and under them what this version is.
func (c *canvas) header() {
	left := 0.0
	for i, plan := range c.Query.Plans {
		if c.Against != nil || i > 0 && c.Query.Plans[i-1].Phase == plan.Phase {
			continue
		}
		if left > 0 {
			c.Add(`<path class="plan-next" d="M% 7l4 4-4 4"/>`, left-9)
		}
		left += c.phase(i, left) + 14
	}
	for i, line := range c.caption {
		c.Add(`<text class="plan-caption" y="%">%</text>`, phasesHeight+11+lineHeight*i, line)
	}
}

// phase draws the button of the phase that begins with a version, and returns its width.
func (c *canvas) phase(first int, left float64) float64 {
	plan, count := c.Query.Plans[first], 1
	for first+count < len(c.Query.Plans) && c.Query.Plans[first+count].Phase == plan.Phase {
		count++
	}
	text, current := c.say.Say("planPicture.phase."+string(plan.Phase)), first <= c.Version && c.Version < first+count
	if current && count > 1 {
		text += " " + strconv.Itoa(c.Version-first+1) + "/" + strconv.Itoa(count)
	}
	c.open("phase-"+strconv.Itoa(first), "plan-phase", when(current, "current"))
	if !c.Still {
		c.Add(` data-do="inspector.go" data-arg="%" aria-current="%"`, plan.Step, strconv.FormatBool(current))
	}
	r := rect{X: left, W: picture.TextWidth(text, textSize) + 12, H: 22}
	c.Add(`><title>%</title><rect % rx="11"/><text x="%" y="15">%</text></g>`,
		c.sentences(vocab.List{vocab.Say("planPicture.phaseIs", vocab.Text(text), vocab.Say("planPicture.about."+string(plan.Phase)))}), r, r.Centre().X, text)
	return r.W
}

// wires lead from a box's inputs to it.
func (c *canvas) wires(b *box) {
	const indent = 14
	for i, input := range b.inputs {
		from := input.X + indent
		to := min(from, b.Right()-indent)
		c.Add(`<path class="plan-wire" data-state="%" d="M% %v3H%V%m-3.5-4l3.5 4 3.5-4"/>`,
			cmp.Or(when(input.exchanges(), "exchange"), when(i >= len(b.Inputs), "subquery")), from, input.Bottom(), to, b.Y)
	}
}

func (c *canvas) stageLabel(b *box) {
	stage := b.stageAt(c.Step)
	if stage == nil || !b.beginsStage() {
		return
	}
	const indent = 24
	room := b.W - indent
	if len(b.inputs) > 1 {
		room = b.inputs[1].X - b.X - indent
	}
	text, brief := c.stageWords(stage, c.Step)
	shown := text
	if picture.TextWidth(text, textSize) > room {
		shown = picture.Shorten(brief, textSize, room)
	}
	c.open("stage-"+strconv.Itoa(b.number), "plan-stage", string(stage.State.At(c.Step)), when(c.Selected == vocab.Stage(stage.ID), "selected"))
	c.selects(vocab.Stage(stage.ID), text)
	c.Add(`<rect % rx="4"/><text x="%" y="%">%</text></g>`,
		rect{X: b.X + indent - 3, Y: b.Y - 18, W: picture.TextWidth(shown, textSize) + 6, H: 16}, b.X+indent, b.Y-6, shown)
}

func (c *canvas) box(b *box) {
	var progress history.StageState
	if stage := b.stageAt(c.Step); stage != nil {
		progress = stage.State.At(c.Step)
	}
	_, byItself := c.Selected.(vocab.Operator)
	chosen, news := slices.Contains(c.chosen, b), b.change != "" && (c.Against != nil || c.Step < c.Query.Until)
	c.open("box-"+strconv.Itoa(b.number), "plan-box", string(progress), when(b.exchanges(), "exchange"), when(news, "changed"),
		when(chosen && byItself, "selected"), when(chosen && !byItself, "related"))
	c.selects(b.name, c.describe(b, c.Step))
	c.Add(`<rect % rx="6"/>`, b.rect)
	line := rect{X: b.X + padding, Y: b.Y + lineHeight, W: b.W - 2*padding}
	c.start(&line, "plan-name", b.Name, nameSize*boldness)
	if news {
		c.end(&line, "plan-news", c.say.Say("planPicture.change."+string(b.change)))
	}
	placed := c.end(&line, "plan-figure", c.figures(b, c.Step)...)
	if b.headLines() > 1 {
		if line = (rect{X: b.X + padding, Y: line.Y + lineHeight, W: b.W - 2*padding}); !placed {
			c.end(&line, "plan-figure", c.figures(b, c.Step)...)
		}
	}
	c.start(&line, "plan-detail", b.Detail, textSize*slack)
	for i, note := range b.notes {
		c.Add(`<text class="plan-note" x="%" y="%">%</text>`, b.X+padding, line.Y+lineHeight*float64(i+1), note)
	}
	c.Add(`</g>`)
}

// start writes as much of a text as fits at the left of a line, whose Y is its baseline, and leaves the rest of the line.
func (c *canvas) start(line *rect, class, text string, size float64) {
	if text == "" || line.W < 3*size {
		return
	}
	text = picture.Shorten(text, size, line.W)
	c.Add(`<text class="%" x="%" y="%">%</text>`, class, line.X, line.Y, text)
	taken := picture.TextWidth(text, size) + padding
	line.X, line.W = line.X+taken, line.W-taken
}

// end writes the first wording that fits whole at the right of a line, and reports whether any did.
func (c *canvas) end(line *rect, class string, wordings ...string) bool {
	for _, text := range wordings {
		if width := picture.TextWidth(text, textSize); width <= line.W {
			c.Add(`<text class="%" x="%" y="%">%</text>`, class, line.Right(), line.Y, text)
			line.W -= width + padding
			return true
		}
	}
	return false
}

func when(applies bool, word string) string {
	if applies {
		return word
	}
	return ""
}
