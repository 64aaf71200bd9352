package rows

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// These sizes are those of graph-rows.css.
const (
	textSize, nameSize = 12, 13
	boldness           = 1.08
	// A letter of a row is as wide as this, or twice that if it is a wide one.
	letterWidth, mostLetters = 7.25, 24

	mostRows                           = 12
	rowHeight, chipHeight, chipPadding = 20, 18, 6
	labelHeight, countHeight           = 17, 17
	cellPadding, cellGap, slotGap      = 4, 2, 7
	gutterWidth                        = 26
	leastWidth, mostHeadingWidth       = 92, 150
	headingHeight                      = 33
	restHeight, histogramHeight        = 18, 22
	stagePadding, stageHeading         = 8, 24
	leastGap, laneGap, overhang        = 24, 12, 6
	margin                             = 2
)

// layOut gives everything its place, at the picture's density.
func (p *Picture) layOut() {
	p.cells, p.bounds = map[cell]picture.Rect{}, picture.Rect{}
	sizes, inputs := make([]picture.Point, len(p.boxes)), make([][]int, len(p.boxes))
	for i, b := range p.boxes {
		p.measureBox(b)
		sizes[i] = picture.Point{X: b.rect.W, Y: b.rect.H}
		for _, supplier := range b.suppliers() {
			if input := slices.IndexFunc(p.boxes, func(other *box) bool { return other.stage == supplier }); input >= 0 && len(b.strips) > 1 {
				inputs[i] = append(inputs[i], input)
			}
		}
	}
	for i, rect := range arrange(sizes, inputs, picture.Point{X: 2 * p.gap, Y: laneGap}) {
		p.moveBox(p.boxes[i], rect)
		p.bounds = p.bounds.Union(rect)
	}
	if note := p.note(); note != "" {
		p.bounds = p.bounds.Union(picture.Rect{Y: -restHeight - slotGap, W: picture.TextWidth(note, textSize), H: restHeight})
	}
	p.bounds = p.bounds.Grow(margin)
}

// note is what is said above the picture, if anything.
func (p *Picture) note() string {
	switch first := p.Page * mostStages; {
	case len(p.boxes) == 0:
		return p.say.Say("flow.noJob")
	case p.stages > mostStages:
		return p.say.Say("flow.someStages", vocab.Number(min(mostStages, p.stages-first)), vocab.Number(p.stages))
	}
	return ""
}

// measureBox lays a stage out around its own top left corner.
func (p *Picture) measureBox(b *box) {
	slices.SortFunc(b.strips, func(s, t *strip) int { return s.index - t.index })
	heights := p.slotHeights(b)
	sizes, inputs := make([]picture.Point, len(b.strips)), make([][]int, len(b.strips))
	for i, s := range b.strips {
		sizes[i] = picture.Point{X: p.stripWidth(s), Y: headingHeight + p.restHeight(s) - slotGap}
		for j := range s.slots {
			s.slots[j].rect.H = heights[s.partitions][j]
			sizes[i].Y += s.slots[j].rect.H + slotGap
		}
		for _, route := range s.routes {
			if route.from.index < len(b.strips) {
				inputs[i] = append(inputs[i], route.from.index)
			}
		}
	}
	b.frame, b.rect = picture.Rect{W: p.stageHeadingWidth(b), H: stageHeading}, picture.Rect{}
	for i, rect := range arrange(sizes, inputs, picture.Point{X: p.gap, Y: laneGap}) {
		rect.X, rect.Y = rect.X+stagePadding, rect.Y+stageHeading
		if b.strips[i].rect = rect; b.strips[i].kind != resultKind {
			b.frame = b.frame.Union(rect.Grow(stagePadding))
		}
	}
	if driver := b.strips[0]; driver.kind == resultKind {
		driver.rect.X = b.frame.Right() + p.gap
	}
	b.rect = b.frame.Union(b.strips[0].rect)
	slices.SortStableFunc(b.strips, func(s, t *strip) int { return cmp.Compare(s.rect.X, t.rect.X) })
}

// slotHeights makes the slots of columns with equally many partitions line up. It returns them by that number.
func (p *Picture) slotHeights(b *box) map[int][]float64 {
	heights := map[int][]float64{}
	for _, s := range b.strips {
		if heights[s.partitions] == nil {
			heights[s.partitions] = make([]float64, len(s.slots))
		}
		for i, slot := range s.slots {
			height := p.captionHeight(s) - cellGap
			for _, c := range slot.cells {
				height += p.cellHeight(s, c) + cellGap
			}
			heights[s.partitions][i] = max(heights[s.partitions][i], height)
		}
	}
	return heights
}

func (p *Picture) moveBox(b *box, to picture.Rect) {
	moved := func(r picture.Rect) picture.Rect { return picture.Rect{X: r.X + to.X, Y: r.Y + to.Y, W: r.W, H: r.H} }
	b.rect, b.frame = moved(b.rect), moved(b.frame)
	for _, s := range b.strips {
		s.rect = moved(s.rect)
		y := s.rect.Y + headingHeight
		for i := range s.slots {
			slot := &s.slots[i]
			slot.rect = picture.Rect{X: s.rect.X, Y: y, W: s.rect.W, H: slot.rect.H}
			p.placeCells(s, slot)
			y += slot.rect.H + slotGap
		}
	}
}

// placeCells shares a slot's spare height among its cells.
func (p *Picture) placeCells(s *strip, slot *slot) {
	y, spare := slot.rect.Y+p.captionHeight(s), slot.rect.H-p.captionHeight(s)+cellGap
	for _, c := range slot.cells {
		spare -= p.cellHeight(s, c) + cellGap
	}
	for _, c := range slot.cells {
		p.cells[c] = picture.Rect{X: slot.rect.X, Y: y, W: slot.rect.W, H: p.cellHeight(s, c) + spare/float64(len(slot.cells))}
		y += p.cells[c].H + cellGap
	}
}

// counted reports whether the cells of a column end in a count and a bar, as they do if any holds more than it shows.
// One row more than the density's takes no more room than a count would.
func (p *Picture) counted(s *strip) bool {
	return s.readInPart || s.most.Count > p.shown+1 || s.most.Values > s.most.Count+mostRows
}

// room is how many rows a cell shows at most. One that lines up with a taller one uses the height.
func (p *Picture) room(c cell) int {
	height := p.cells[c].H - p.labelHeight(c.column) - cellPadding/2
	if p.counted(p.strips[c.column]) {
		height -= countHeight
	}
	return min(mostRows, int((height+0.5)/rowHeight))
}

func (p *Picture) hasGutter(c *column) bool { return p.tight && c.kind == filesKind }

func (p *Picture) labelHeight(c *column) float64 {
	if p.hasGutter(c) {
		return cellPadding / 2
	}
	return labelHeight
}

func (p *Picture) captionHeight(s *strip) float64 {
	if s.captioned {
		return labelHeight
	}
	return 0
}

func (p *Picture) cellHeight(s *strip, c cell) float64 {
	rows := len(c.final().First)
	if p.counted(s) {
		rows = min(rows, p.shown)
		return p.labelHeight(c.column) + max(rowHeight, float64(rows*rowHeight+countHeight)) + cellPadding/2
	}
	return p.labelHeight(c.column) + float64(max(rows, 1)*rowHeight) + cellPadding/2
}

// mostBars is the most partitions that a histogram shows.
const mostBars = 200

// restHeight is the room under a column for what is not drawn of it.
func (p *Picture) restHeight(s *strip) float64 {
	height := float64(len(p.rest(s)) * restHeight)
	if s.hasHistogram() {
		height += histogramHeight
	}
	return height
}

func (s *strip) hasHistogram() bool {
	return len(s.slots) < s.partitions && s.partitions <= mostBars && s.most.Count > 0
}

func (p *Picture) stripWidth(s *strip) float64 {
	name, operator := p.heading(s)
	width := max(leastWidth, picture.TextWidth(name, nameSize*boldness)-overhang, picture.TextWidth(operator, textSize)-overhang)
	for _, line := range p.rest(s) {
		width = max(width, picture.TextWidth(line, textSize)-2*overhang)
	}
	for _, slot := range s.slots {
		for _, c := range slot.cells {
			width = max(width, picture.TextWidth(p.label(c), textSize)+2*chipPadding)
			held := c.final()
			if p.counted(s) {
				width = max(width, picture.TextWidth(p.countText(c, held, 0), textSize*boldness)+3*cellPadding+p.gutter(s.column))
			}
			for _, r := range held.First[:min(len(held.First), mostRows)] {
				width = max(width, float64(letters(shortened(r.Text(), p.letters)))*letterWidth+2*(chipPadding+cellPadding)+p.gutter(s.column))
			}
		}
	}
	return math.Ceil(width)
}

func (p *Picture) gutter(c *column) float64 {
	if p.hasGutter(c) {
		return gutterWidth + picture.TextWidth(strings.Repeat("0", int(math.Log10(float64(max(c.reducers()-1, 1))))), textSize)
	}
	return 0
}

func (p *Picture) stageHeadingWidth(b *box) float64 {
	widest := 0.0
	for _, change := range b.State {
		widest = max(widest, picture.TextWidth(p.stageCaption(b, change.Step), textSize))
	}
	return picture.TextWidth(stageTitle(b), nameSize*boldness) + widest + 3*stagePadding
}

// chip returns where a row is drawn, if it is.
func (p *Picture) chip(r row) (picture.Rect, bool) {
	in, drawn := p.cells[r.cell]
	if !drawn || r.index >= p.room(r.cell) {
		return picture.Rect{}, false
	}
	indent := cellPadding + p.gutter(r.column)
	top := in.Y + p.labelHeight(r.column) + float64(r.index*rowHeight) + (rowHeight-chipHeight)/2
	return picture.Rect{X: in.X + indent, Y: top, W: in.W - indent - cellPadding, H: chipHeight}, true
}

func lettersOf(r rune) int {
	if r >= 0x1100 && r != '…' {
		return 2
	}
	return 1
}

func letters(text string) (count int) {
	for _, r := range text {
		count += lettersOf(r)
	}
	return count
}

// shortened cuts a row's text to so many letters. Long fractions go first.
func shortened(text string, most int) string {
	if letters(text) > most/2 {
		text = shortFractions(text)
	}
	if letters(text) <= most {
		return text
	}
	for letters(text) >= most {
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
	}
	return strings.TrimSuffix(text, history.Omitted) + history.Omitted
}

// shortFractions cuts each run of many digits after a point down to three.
func shortFractions(text string) string {
	const kept, many = 3, 6
	parts := strings.Split(text, ".")
	for i, part := range parts {
		if rest := strings.TrimLeft(part, "0123456789"); i > 0 && len(part)-len(rest) >= many {
			parts[i] = part[:kept] + history.Omitted + rest
		}
	}
	return strings.Join(parts, ".")
}
