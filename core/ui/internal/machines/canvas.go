package machines

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A canvas writes a scene.
type canvas struct {
	picture.Markup
	*scene
}

// open begins a group with a class, and with those words of its state that are not empty. The caller closes the tag.
func (c *canvas) open(id, class string, state ...string) {
	c.Add(`<g class="%"`, class)
	if !c.Still && id != "" {
		c.Add(` id="machines-%"`, id)
	}
	if state = slices.DeleteFunc(state, func(word string) bool { return word == "" }); len(state) > 0 {
		c.Add(` data-state="%"`, strings.Join(state, " "))
	}
}

// begin opens a group that motion can hold back.
func (c *canvas) begin(id string) {
	c.open(id, "machines-arrival")
	c.Add(`>`)
}

// button closes the tag of a group that selects its subject, if it has one. Its title is its accessible name and its tooltip.
func (c *canvas) button(subject vocab.Value, title string) {
	switch name := vocab.SubjectOf(subject); {
	case c.Still:
		c.Add(`>`)
	case name == "" || c.dense && !isExecutor(subject): // a large cluster has too many to visit by keyboard
		c.Add(` data-subject="%"><title>%</title>`, name, title)
	default:
		c.Add(` data-subject="%" role="button" tabindex="0"><title>%</title>`, name, title)
	}
}

func isExecutor(subject vocab.Value) bool {
	_, is := subject.(vocab.Executor)
	return is
}

// Struck selects the button of an executor that died at the step that is shown.
const Struck = `.machines-executor[data-state~="struck"] > .machines-box`

// killWidth is that of a button with a word, or with only a cross where there is little room.
func (p *Picture) killWidth() float64 {
	if p.pitch < roomy.column {
		return crossWidth
	}
	return crossWidth + 16
}

const crossWidth = 20

// kill draws the button that adds a fault, in the top right corner of a machine. It must come before all that would go with the machine.
func (c *canvas) kill(id string, machine rect, fault cluster.Fault, losses vocab.List) {
	if !c.options.Breakable || c.Still {
		return
	}
	encoded, _ := json.Marshal(fault) // it holds only strings and numbers
	title := c.say.Text(fault.Describe())
	if len(losses) > 0 {
		title = c.say.Say("machines.kill", fault.Describe(), losses)
	}
	r := rect{X: machine.Right() - c.killWidth() - coreGap, Y: machine.Y + 3, W: c.killWidth(), H: heading - 6}
	c.open(id+"-kill", "machines-kill")
	c.Add(` data-do="machine.kill" data-arg="%" role="button" tabindex="0"><title>%</title>`, string(encoded), title)
	if c.Add(`<rect % rx="5"/>`, r); r.W > crossWidth {
		c.Add(`<text x="%" y="%">%</text></g>`, r.Centre().X, r.Centre().Y+4, c.say.Say("dock.kill"))
	} else {
		c.Add(`<path d="M% %l7 7m0-7-7 7"/></g>`, r.Centre().X-3.5, r.Centre().Y-3.5)
	}
}

// fit returns the first of some wordings that fits a width, or else the last one cut short.
func (s *scene) fit(room float64, wordings ...vocab.Value) (text string) {
	for _, wording := range wordings {
		if text = s.say.Text(wording); picture.TextWidth(text, textSize) <= room {
			return text
		}
	}
	if room < 2*textSize {
		return ""
	}
	return picture.Shorten(text, textSize, room)
}

// text writes at the left of a line whose top is that of r, and returns the width that it took.
func (c *canvas) text(class string, r rect, wordings ...vocab.Value) float64 {
	text := c.fit(r.W, wordings...)
	if text != "" {
		c.Add(`<text class="%" x="%" y="%">%</text>`, class, r.X, r.Y+13, text)
	}
	return picture.TextWidth(text, textSize)
}

// aside writes at the right of such a line, if one of the wordings fits whole beside the width taken.
func (c *canvas) aside(class string, r rect, taken float64, wordings ...vocab.Value) {
	if text := c.fit(r.W-taken-padding, append(wordings, vocab.Text(""))...); text != "" {
		c.Add(`<text class="machines-aside %" x="%" y="%">%</text>`, class, r.Right(), r.Y+13, text)
	}
}

// title writes a machine's name, and returns the width that it took.
func (c *canvas) title(r rect, name string) float64 {
	const bold = titleSize * 1.1
	name = picture.Shorten(name, bold, r.W)
	c.Add(`<text class="machines-title" x="%" y="%">%</text>`, r.X, r.Y+13.5, name)
	return picture.TextWidth(name, bold)
}

// within returns the line of text that begins some way below the top of r.
func within(r rect, down float64) rect {
	return rect{X: r.X + 5, Y: r.Y + down, W: r.W - 10, H: textLine}
}

func when(applies bool, word string) string {
	if applies {
		return word
	}
	return ""
}
