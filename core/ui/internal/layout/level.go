package layout

// border is the end of a link that leaves its level.
const border = -1

// A level is a set of boxes to arrange in columns.
type level struct {
	boxes   []Rect
	links   []link
	spacing spacing
	flush   bool    // a narrow box moves to the side of its column that its links are on
	widest  float64 // the width to wrap its rows to, if it is above 0

	items   []item // one for each box, and then the lanes
	columns []column
}

// spacing is the least room between two columns, between two boxes of a column, and beside a lane.
// For steep links the room between columns widens, up to bend.
type spacing struct{ column, box, lane, bend float64 }

// A link is an edge, or the part of one that lies in a level.
type link struct {
	from, to   int
	fromY, toY float64 // below the top of each box
	track      int     // links with the same track start together and share their lanes
	thickness  float64
	gap        float64

	cyclic bool
	last   int // the item in front of its target
	runs   []Run
}

// An item takes room in a column: a box, or a lane for the links of one track.
type item struct {
	column  int
	y, h    float64
	in, out []tie
	order   float64 // its place in the column

	lane     bool
	inlet    bool // a lane that comes from the border
	previous int  // the item that a lane continues, or border
	turn     turn // how a lane at the start of a row is reached
}

// A tie joins an item to one in the next or the previous column.
type tie struct {
	item         int
	mine, theirs float64 // below the top of each
}

type column struct {
	items []int
	x, w  float64
	gap   float64 // in front of it
	// landing marks the first column of each row but the first. It holds only lanes.
	landing bool
}

func (l *level) add(k link) int {
	l.links = append(l.links, k)
	return len(l.links) - 1
}

// arrange places the boxes, routes the links and returns the size of it all.
func (l *level) arrange(pane Point) Point {
	if len(l.boxes) == 0 {
		return Point{}
	}
	l.rank()
	l.wrap(pane)
	l.layLanes()
	l.order()
	size := l.place()
	for i := range l.links {
		l.route(&l.links[i], size.X)
	}
	return size
}

func (k *link) inside() bool { return k.from != border && k.to != border && !k.cyclic }

// rank gives each box a column: after all its sources, and then as near to its targets as it can be.
func (l *level) rank() {
	l.items = make([]item, len(l.boxes), 2*len(l.boxes))
	sorted, incoming := l.sortBoxes()
	last := 0
	for _, box := range sorted {
		it := &l.items[box]
		it.h = l.boxes[box].H
		for _, k := range incoming[box] {
			if !k.cyclic {
				it.column = max(it.column, l.items[k.from].column+1)
			}
		}
		last = max(last, it.column)
	}
	nearest := make([]int, len(l.boxes)) // the first column with a target, or 0
	for i := len(sorted) - 1; i >= 0; i-- {
		box := sorted[i]
		it := &l.items[box]
		it.column = max(it.column, nearest[box]-1)
		for _, k := range incoming[box] {
			if !k.cyclic && (nearest[k.from] == 0 || it.column < nearest[k.from]) {
				nearest[k.from] = it.column
			}
		}
	}
	l.columns = make([]column, last+1)
	for box, size := range l.boxes {
		c := &l.columns[l.items[box].column]
		c.w, c.gap = max(c.w, size.W), max(c.gap, l.spacing.column)
		for _, k := range incoming[box] {
			c.gap = max(c.gap, k.gap)
		}
	}
}

// sortBoxes returns the boxes with sources first, and the links into each. It marks the links that close a cycle.
func (l *level) sortBoxes() (sorted []int, incoming [][]*link) {
	incoming = make([][]*link, len(l.boxes))
	for i := range l.links {
		if k := &l.links[i]; k.inside() {
			incoming[k.to] = append(incoming[k.to], k)
		}
	}
	const open, closed = 1, 2
	state := make([]uint8, len(l.boxes))
	sorted = make([]int, 0, len(l.boxes))
	var visit func(box int)
	visit = func(box int) {
		if state[box] != 0 {
			return
		}
		state[box] = open
		for _, k := range incoming[box] {
			k.cyclic = state[k.from] == open
			visit(k.from)
		}
		state[box] = closed
		sorted = append(sorted, box)
	}
	for box := range l.boxes {
		visit(box)
	}
	return sorted, incoming
}

// span returns the columns that a link passes without stopping: from first up to, but not including, end.
func (l *level) span(k *link) (first, end int) {
	end = len(l.columns)
	if k.from != border {
		first = l.items[k.from].column + 1
	}
	if k.to != border {
		end = l.items[k.to].column
	}
	return first, end
}

// layLanes gives each track a lane in every column that it passes, and ties neighbours together.
func (l *level) layLanes() {
	var tracks map[int][]int
	for i := range l.links {
		k := &l.links[i]
		if k.cyclic {
			continue
		}
		k.last = k.from
		if first, end := l.span(k); first < end {
			if tracks == nil {
				tracks = map[int][]int{}
			}
			lanes := tracks[k.track]
			for len(lanes) < end-first {
				if len(lanes) > 0 {
					k.last = lanes[len(lanes)-1]
				}
				lane := len(l.items)
				l.items = append(l.items, item{column: first + len(lanes), h: k.thickness, lane: true, inlet: k.from == border, previous: k.last})
				l.tie(k, lane, k.thickness/2)
				lanes = append(lanes, lane)
			}
			tracks[k.track], k.last = lanes, lanes[end-first-1]
		}
		l.tie(k, k.to, k.toY)
	}
}

// tie joins the last item of a link so far to the next one.
func (l *level) tie(k *link, next int, nextY float64) {
	if k.last == border || next == border {
		return
	}
	last, lastY := &l.items[k.last], k.fromY
	if last.lane {
		lastY = last.h / 2
	}
	last.out = append(last.out, tie{next, lastY, nextY})
	l.items[next].in = append(l.items[next].in, tie{k.last, nextY, lastY})
}
