package rows

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A scene writes the picture at one step.
type scene struct {
	*Picture
	picture.State
	picture.Markup
	contents map[cell]content
	// chosen is the selected row, and trail its own. Both are zero if no row that can be seen is selected.
	chosen row
	trail  trail
}

func (p *Picture) sceneAt(state picture.State) *scene {
	s := &scene{Picture: p, State: state, contents: map[cell]content{}}
	if name, isRow := state.Selected.(vocab.Row); isRow {
		if found, ok := p.run.find(name); ok && found.index < len(s.held(found.cell).First) {
			s.chosen, s.trail = found, found.trail(state.Step)
		}
	}
	return s
}

func (s *scene) held(c cell) content {
	held, known := s.contents[c]
	if !known {
		held = c.at(s.Step)
		s.contents[c] = held
	}
	return held
}

// visible returns where a row is drawn at this step, if it is.
func (s *scene) visible(r row) (picture.Rect, bool) {
	rect, drawn := s.chip(r)
	return rect, drawn && r.index < len(s.held(r.cell).First)
}

// rowsOf returns the rows that are drawn in a cell.
func (s *scene) rowsOf(c cell) (rows []row) {
	for index := range min(len(s.held(c).First), s.room(c)) {
		rows = append(rows, row{c, index})
	}
	return rows
}

// The picture is layers, of which a step changes few: the ground under the columns, each stage's columns, and the trail above them.
const wholeID, groundID, trailID = "flow", "flow-ground", "flow-trail"

func (b *box) layerID() string { return "flow-" + strconv.Itoa(b.ID) }

// Contents writes the layers in their order. In the page they start empty.
func (p *Picture) Contents(marks picture.Marks, live bool) string {
	ids := []string{groundID}
	for _, b := range p.boxes {
		ids = append(ids, b.layerID())
	}
	var svg picture.Markup
	svg.Add(`<g class="flow" id="%" data-state="%">`, wholeID, marks.Classes[wholeID])
	for _, id := range append(ids, trailID) {
		if live {
			svg.Add(`<g id="%"></g>`, id)
		} else {
			svg.WriteString(marks.Layers[id])
		}
	}
	return svg.String() + "</g>"
}

// Marks draws the layers at a step.
func (p *Picture) Marks(state picture.State) picture.Marks {
	s := p.sceneAt(state)
	layers := map[string]string{groundID: s.written(s.ground), trailID: s.written(s.trailWires)}
	for _, b := range p.boxes {
		layers[b.layerID()] = s.recall(&b.drawn, b, func() string { return s.written(func() { s.columns(b) }) })
	}
	return picture.Marks{Layers: layers, Classes: map[string]string{wholeID: word(s.chosen.column != nil, "following")}, Focus: p.focus(state.Step)}
}

// written returns the markup that draw adds.
func (s *scene) written(draw func()) string {
	s.Reset()
	draw()
	return s.String()
}

func (s *scene) ground() {
	if note := s.note(); note != "" {
		s.Add(`<text y="%">%</text>`, -slotGap-cellPadding, note)
	}
	for _, b := range s.boxes {
		s.frame(b)
	}
	for _, b := range s.boxes {
		s.farWires(b)
	}
}

func word(applies bool, text string) string {
	if applies {
		return text
	}
	return ""
}

// open begins a group, which a click selects. The caller closes the tag.
func (s *scene) open(id, class string, subject vocab.Value, states ...string) {
	s.Add(`<g class="%"`, class)
	if state := strings.Join(strings.Fields(strings.Join(states, " ")), " "); state != "" {
		s.Add(` data-state="%"`, state)
	}
	if !s.Still {
		s.Add(` id="%" data-subject="%"`, id, vocab.SubjectOf(subject))
	}
}

// button closes the tag of a group that can have the focus. The Tab key passes over it unless it is a stop.
func (s *scene) button(title string, stop bool) {
	switch {
	case s.Still:
		s.Add(`>`)
	case stop:
		s.Add(` role="button" tabindex="0"><title>%</title>`, title)
	default:
		s.Add(` role="button" tabindex="-1"><title>%</title>`, title)
	}
}

func (s *scene) frame(b *box) {
	if b.Created > s.Step {
		return
	}
	state, caption := cmp.Or(b.State.At(s.Step), history.StageCreated), s.stageCaption(b, s.Step)
	s.open("stage-"+strconv.Itoa(b.ID), "graph-stage", vocab.Stage(b.ID), string(state), word(s.Selected == vocab.Stage(b.ID), "selected"))
	s.button(s.say.Say("flow.list.pair", vocab.Text(stageTitle(b)), vocab.Text(caption)), true)
	s.Add(`<rect class="graph-frame" % rx="12"/><text x="%" y="%"><tspan class="flow-name">%</tspan><tspan dx="%">%</tspan></text></g>`,
		b.frame, b.frame.X+stagePadding+2, b.frame.Y+stagePadding+9, stageTitle(b), stagePadding, caption)
}

func (s *scene) columns(b *box) {
	for _, strip := range b.strips {
		s.Add(`<g>`)
		s.heading(strip)
		for _, slot := range strip.slots {
			if strip.captioned {
				s.Add(`<text x="%" y="%">%</text>`, slot.rect.X+chipPadding, slot.rect.Y+textSize, s.say.Say("flow.label.mapTask", vocab.Number(slot.partition)))
			}
			for _, c := range slot.cells {
				s.cell(strip, c)
			}
		}
		s.rest(strip)
		s.nearWires(strip)
		s.chips(strip)
		s.Add(`</g>`)
	}
}

func (s *scene) heading(strip *strip) {
	name, operator := s.Picture.heading(strip)
	r, id := strip.rect, "column-"+cell{column: strip.column}.id()
	s.open(id, "flow-heading", strip.subject(), word(strip.shuffled(), "shuffle"), word(strip.standsFor(s.Selected), "selected"))
	s.button(s.say.Say("flow.list.pair", vocab.Text(name), vocab.Text(operator)), true)
	s.Add(`<rect % rx="6"/><text class="flow-name" x="%" y="%">%</text><text x="%" y="%">%</text></g>`,
		picture.Rect{X: r.X - chipPadding, Y: r.Y - 1, W: r.W + 2*chipPadding, H: headingHeight - 1},
		r.Centre().X, r.Y+12, name, r.Centre().X, r.Y+27, operator)
}

func (c *column) shuffled() bool { return c.kind == filesKind || c.kind == fetchedKind }

func (s *scene) cell(strip *strip, c cell) {
	r, held, rows := s.cells[c], s.held(c), s.rowsOf(c)
	cached := held.fromCache || c.stored(s.Step)
	s.open("cell-"+c.id(), "flow-cell", c.subject(), string(held.status), word(c.shuffled(), "shuffle"), word(cached, "cached"),
		word(s.justEnded(held), "current"), word(s.lit(c, held), "selected"))
	s.Add(`><rect % rx="7"/>`, r)
	labelLine := r.Y + textSize + 1
	if s.hasGutter(c.column) {
		labelLine += 3
	}
	s.Add(`<text class="flow-label" x="%" y="%">%</text>`, r.X+chipPadding, labelLine, s.label(c))
	if cached {
		s.Add(`<path class="flow-stored" d="M% %l5-5.5 5 5.5-5 5.5z"/>`, r.Right()-7, r.Y+2)
	}
	body := picture.Rect{X: r.X + s.gutter(c.column), Y: r.Y + s.labelHeight(c.column)}
	body.W, body.H = r.Right()-body.X, r.Bottom()-body.Y-cellPadding/2
	switch {
	case held.Count == 0:
		s.Add(`<text class="flow-status" x="%" y="%">%</text>`, body.Centre().X, body.Centre().Y+4, s.statusText(c, held))
	case s.counted(strip):
		bar := picture.Rect{X: body.X + cellPadding, Y: body.Bottom() - countHeight + 1, H: countHeight - 2}
		bar.W = max(2, (body.W-2*cellPadding)*min(1, float64(held.Values)/float64(max(1, strip.most.Values))))
		s.Add(`<rect class="flow-bar" % rx="2"/><text class="flow-count" x="%" y="%">%</text>`, bar, body.Centre().X, bar.Bottom()-3, s.countText(c, held, len(rows)))
	}
	s.Add(`</g>`)
}

func (s *scene) justEnded(held content) bool { return held.task != nil && held.task.Until == s.Step }

// lit reports whether a cell is selected, or holds part of the trail that its chips do not show.
func (s *scene) lit(c cell, held content) bool {
	switch v := s.Selected.(type) {
	case vocab.Partition:
		return c.subject() == s.Selected
	case vocab.Task:
		return held.task != nil && held.task.ID == int(v)
	case vocab.Executor:
		return held.task != nil && held.task.Executor == string(v)
	}
	for index := s.room(c); index < len(held.First); index++ {
		if s.trail.rows[row{c, index}] {
			return true
		}
	}
	return s.trail.cells[c]
}

// rest writes what is not drawn of a column, under a bar for each of its partitions.
func (s *scene) rest(strip *strip) {
	r := strip.rect
	y := r.Bottom() - s.restHeight(strip)
	if strip.hasHistogram() {
		y += histogramHeight
		counts, fullest := make([]int, strip.partitions), 1
		for partition := range counts {
			counts[partition], fullest = strip.count(partition, s.held), max(fullest, strip.count(partition, cell.final))
		}
		s.Add(`<path class="flow-axis" d="M% %h%"/><g class="flow-histogram">`, r.X, y, r.W)
		for partition, count := range counts {
			if width, height := r.W/float64(len(counts)), max(1.5, (histogramHeight-5)*float64(count)/float64(fullest)); count > 0 {
				s.Add(`<rect %/>`, picture.Rect{X: r.X + float64(partition)*width, Y: y - height, W: max(1, width-1), H: height})
			}
		}
		s.Add(`</g>`)
	}
	for i, line := range s.Picture.rest(strip) {
		s.Add(`<text class="flow-status" x="%" y="%">%</text>`, r.Centre().X, y+float64((i+1)*restHeight-3), line)
	}
}

// chips draws a column's rows. Its first is a stop for the Tab key, and the arrow keys lead to the others.
func (s *scene) chips(strip *strip) {
	s.Add(`<g data-keys="rows">`)
	first := true
	for _, slot := range strip.slots {
		for _, c := range slot.cells {
			place := s.say.Text(c.place())
			for _, r := range s.rowsOf(c) {
				rect, _ := s.chip(r)
				seen := s.held(c).First[r.index]
				s.open(ElementOf(r.name()), s.run.chipClass(seen), r.name(), word(s.trail.rows[r], "trail"), word(r == s.chosen, "selected"))
				s.button(s.say.Say("flow.list.row", vocab.Text(seen.Text()), vocab.Text(place)), first || r == s.chosen)
				s.drawChip(&s.Markup, rect, seen)
				s.Add(`</g>`)
				first = false
			}
		}
	}
	s.Add(`</g>`)
}

func (r *Run) chipClass(seen history.Row) string {
	if colour := r.colourOf(seen); colour >= 0 {
		return "flow-row flow-key-" + strconv.Itoa(colour)
	}
	return "flow-row" + word(strings.Contains(seen.Text(), history.UnknownValue), " flow-unknown")
}

func (p *Picture) drawChip(m *picture.Markup, r picture.Rect, seen history.Row) {
	drawPill(m, r, shortened(seen.Text(), p.letters))
}

func drawPill(m *picture.Markup, r picture.Rect, text string) {
	m.Add(`<rect % rx="9"/><text x="%" y="%">%</text>`, r, r.Centre().X, r.Centre().Y+4, text)
}
