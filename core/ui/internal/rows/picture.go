package rows

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// LeastScale is the smallest at which the picture's text is still 11 pixels high.
const LeastScale = 11.0 / textSize

// Options say what to draw.
type Options struct {
	Part
	// Pane is the room that there is, which decides how many rows a cell shows. It is zero for a file.
	Pane picture.Point
}

// A Picture is some stages of a job, laid out.
type Picture struct {
	run *Run
	say messages.Speaker
	Options
	density
	// gap is the room for wires between two columns.
	gap float64
	// letters is how many of a row are shown.
	letters int

	boxes  []*box
	strips map[*column]*strip
	cells  map[cell]picture.Rect
	bounds picture.Rect
	// stages is how many the whole job has.
	stages int
}

// A box is a stage as it is drawn.
type box struct {
	*stage
	strips []*strip // from left to right
	// rect holds all of it, and frame all but the driver's column.
	rect, frame   picture.Rect
	drawn, listed memory
}

// A strip is a column as it is drawn.
type strip struct {
	*column
	rect  picture.Rect
	slots []slot
	// most holds the highest counts of any of its cells.
	most history.Rows
	// readInPart is set if that is so of any of its cells.
	readInPart bool
	// captioned is set if each slot of a column of files says whose it is.
	captioned bool
}

// A slot is one partition of a column, with the cells that are drawn of it.
type slot struct {
	partition int
	cells     []cell
	rect      picture.Rect
}

// A density is how closely the rows are packed.
type density struct {
	// shown is how many rows each cell has room for, and slots how many partitions of a column and buckets of a map task are drawn.
	shown, slots int
	// tight puts a bucket's reducer beside its rows, and not above them.
	tight bool
}

// Draw lays out part of a job, with as many rows in each cell as fit the pane.
func (r *Run) Draw(say messages.Speaker, o Options) *Picture {
	p := &Picture{run: r, say: say, Options: o, gap: leastGap, letters: mostLetters}
	p.fitHeight()
	p.fitWidth()
	return p
}

// fitHeight shows fewer rows, and then fewer partitions, until the picture fits. If it never does, the reader must pan.
func (p *Picture) fitHeight() {
	for _, next := range []density{
		{8, mostSlots, false}, {6, mostSlots, false}, {5, mostSlots, false}, {4, mostSlots, false}, {5, mostSlots, true}, {4, mostSlots, true},
		{3, mostSlots, true}, {2, mostSlots, true}, {1, mostSlots, true}, {2, 3, true}, {1, 3, true}, {2, 2, true}, {1, 2, true},
	} {
		if p.pack(next); p.Pane.Y == 0 || p.bounds.H*LeastScale <= p.Pane.Y {
			return
		}
	}
	p.pack(density{2, 3, true})
}

func (p *Picture) pack(next density) {
	same := next.slots == p.slots
	if p.density = next; !same {
		p.choose()
	}
	p.layOut()
}

// fitWidth gives the wires any width that is left over, or else shortens long rows if that makes the picture fit.
func (p *Picture) fitWidth() {
	scale := max(LeastScale, min(p.Pane.Y/p.bounds.H, 1))
	for _, p.gap = range []float64{56, 44, 32, leastGap} {
		if p.layOut(); p.Pane.X == 0 || p.bounds.W*scale <= p.Pane.X {
			return
		}
	}
	for _, p.letters = range []int{20, 16, 13, mostLetters} {
		if p.layOut(); p.bounds.W*LeastScale <= p.Pane.X {
			return
		}
	}
}

// choose picks the stages, the columns and the cells to draw.
func (p *Picture) choose() {
	all := p.run.stagesOf(p.run.history.Job(p.Job))
	page := all[min(len(all), p.Page*mostStages):min(len(all), (p.Page+1)*mostStages)]
	p.stages, p.boxes, p.strips = len(all), nil, map[*column]*strip{}
	for _, s := range all {
		feeds := func(child *stage) bool { return slices.Contains(child.suppliers(), s) }
		if slices.Contains(page, s) {
			p.addBox(s, s.columns)
		} else if slices.ContainsFunc(page, feeds) {
			p.addBox(s, s.columns[:1])
		}
	}
}

func (p *Picture) addBox(s *stage, columns []*column) {
	b := &box{stage: s}
	partitions := map[int][]int{} // columns of as many partitions show the same ones
	for _, c := range columns {
		if partitions[c.partitions] == nil {
			partitions[c.partitions] = pick(p.slots, c.partitions, func(partition int) int { return weight(columns, c.partitions, partition) })
		}
		p.strips[c] = p.newStrip(c, partitions[c.partitions])
		b.strips = append(b.strips, p.strips[c])
	}
	end := b.strips[0]
	end.captioned = end.kind == filesKind && (len(columns) == 1 || len(end.routes) != 1 || end.routes[0].from.partitions != end.partitions)
	p.boxes = append(p.boxes, b)
}

func (p *Picture) newStrip(c *column, partitions []int) *strip {
	s := &strip{column: c}
	var reducers []int
	if c.kind == filesKind {
		loads := c.loads()
		reducers = pick(p.slots, len(loads), func(reducer int) int { return loads[reducer].Values })
	}
	for _, partition := range partitions {
		cells := c.cellsOf(partition)
		if c.kind == filesKind {
			cells = nil
			for _, reducer := range reducers {
				cells = append(cells, cell{c, partition, reducer})
			}
		}
		for _, drawn := range cells {
			held := drawn.final()
			s.most.Count, s.most.Values = max(s.most.Count, held.Count), max(s.most.Values, held.Values)
			s.readInPart = s.readInPart || drawn.readInPart(held)
		}
		s.slots = append(s.slots, slot{partition: partition, cells: cells})
	}
	return s
}

// weight is the most values that a partition has in any column of so many partitions.
func weight(columns []*column, partitions, partition int) (most int) {
	for _, c := range columns {
		if c.partitions == partitions {
			most = max(most, c.count(partition, cell.final))
		}
	}
	return most
}

// count returns how many values a partition holds in all its cells.
func (c *column) count(partition int, contentOf func(cell) content) (count int) {
	for _, part := range c.cellsOf(partition) {
		held := contentOf(part)
		if c.kind == filesKind && held.status == filled {
			_, held.Rows = part.traffic(held.task)
		}
		count += held.Values
	}
	return count
}

// loads returns the counts of what a column of files has for each reducer.
func (c *column) loads() []history.Rows {
	loads := make([]history.Rows, c.reducers())
	for partition := range c.partitions {
		if held := (cell{c, partition, 0}).final(); held.status == filled {
			for _, bucket := range c.stage.run.seenBy(held.task).Buckets {
				loads[bucket.Reducer] = plus(loads[bucket.Reducer], bucket.Rows)
			}
		}
	}
	return loads
}

// mostSlots is the most partitions of a column that are ever drawn.
const mostSlots = 4

// pick chooses which of some things to draw: the fullest, then the first that are not empty, then the first.
func pick(most, count int, rowsIn func(int) int) []int {
	all, sizes := make([]int, count), make([]int, count)
	for i := range all {
		all[i], sizes[i] = i, rowsIn(i)
	}
	if count <= most {
		return all
	}
	fullest := slices.Index(sizes, slices.Max(sizes))
	rank := func(i int) int {
		if i == fullest {
			return 2
		}
		return min(sizes[i], 1)
	}
	slices.SortStableFunc(all, func(a, b int) int { return rank(b) - rank(a) })
	return slices.Sorted(slices.Values(all[:most]))
}

// Title names the job that is drawn.
func (p *Picture) Title() string {
	if len(p.boxes) == 0 {
		return p.say.Say("flow.title.none")
	}
	return p.say.Say("flow.title", vocab.Job(p.Job))
}

// Bounds returns the rectangle that holds the whole picture.
func (p *Picture) Bounds() picture.Rect { return p.bounds }

// BoundsOf returns the rectangle around the first thing drawn that stands for a value.
func (p *Picture) BoundsOf(value vocab.Value) picture.Rect {
	if name, isRow := value.(vocab.Row); isRow {
		found, _ := p.run.find(name)
		return p.cells[found.cell]
	}
	for _, b := range p.boxes {
		if value == vocab.Stage(b.ID) {
			return b.frame
		}
		for _, s := range b.strips {
			if s.standsFor(value) {
				return picture.Rect{X: s.rect.X, Y: s.rect.Y, W: s.rect.W, H: headingHeight}
			}
			for _, slot := range s.slots {
				if slot.cells[0].subject() == value {
					return slot.rect
				}
			}
		}
	}
	return picture.Rect{}
}

// standsFor reports whether a column is to be marked when a value is selected.
func (c *column) standsFor(value vocab.Value) bool {
	switch v := value.(type) {
	case vocab.RDD:
		return (c.kind == operatorKind || c.kind == fetchedKind && c.rdd.Planned) && c.rdd.ID == int(v)
	case vocab.Line:
		return c.call.Site.Line == int(v)
	case vocab.Shuffle:
		return c.subject() == value || slices.Contains(c.shuffles(), int(v))
	}
	return false
}
