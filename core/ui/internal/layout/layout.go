// Package layout turns boxes and edges into coordinates.
//
// It works on two levels with one algorithm: the nodes of each group are arranged alone, and then
// the groups are. A level puts its boxes in columns, wraps the columns into rows when they would make
// a thin thread, and gives an edge that skips a column a lane of its own there. Edges bend only
// in the empty gaps between columns, so they never cross a box.
package layout

// A Graph is what is to be laid out. Its edges lead from left to right.
type Graph struct {
	Nodes  []Node
	Edges  []Edge
	Groups []Group
	// Pane is the size that the drawing should suit.
	Pane Point
	// Width, if set, takes the place of Pane: rows are as long as they can be within it.
	Width float64
}

// A Node is a box with its labels.
type Node struct {
	Group int
	W, H  float64
	// Edges attach at Port below the top, and Inset within the left and right sides.
	Port, Inset float64
	// Lane is how thick the edges that leave this node are where they pass other boxes.
	// Inlet is the same for edges that have come from another group, inside this node's group.
	Lane, Inlet float64
}

// An Edge joins two nodes. It gets at least Gap of room in front of its target.
type Edge struct {
	From, To int
	Gap      float64
}

// A Group is a box around nodes.
type Group struct {
	MinWidth, Padding float64
	// Header returns the height to keep free at the top of a group of that width. It may be nil.
	Header func(width float64) float64
}

// A Drawing has a rectangle for each node and group, and a route for each edge.
type Drawing struct {
	Nodes, Groups []Rect
	Routes        []Route
	Bounds        Rect
}

// A Route is the way that an edge takes: Out from its source, across one gap, and In to its target.
// An edge that would close a cycle has none.
type Route struct{ Out, In []Run }

// A Run is a level stretch of a route, from X1 to X2. It leads to the next run by a curve, or,
// where a row wraps and one run starts at the x at which the other ends, by a turn.
type Run struct {
	X1, X2, Y float64
	// Lane is false for the run that touches a node, which may be as thick as the node's side.
	Lane bool
}

var (
	nodeSpacing  = spacing{column: 12, box: 8, lane: 7, bend: 56}
	groupSpacing = spacing{column: 24, box: 12, lane: 10, bend: 72}
)

// Arrange lays out a graph. The same graph always gives the same drawing.
func Arrange(g Graph) Drawing {
	n := newNesting(g)
	d := Drawing{Nodes: make([]Rect, len(g.Nodes)), Routes: make([]Route, len(g.Edges))}
	for i, group := range g.Groups {
		if n.inner[i].widest = g.Width - 2*group.Padding; len(g.Groups) > 1 {
			n.inner[i].widest -= turnRoom
		}
		n.outer.boxes[i] = n.inner[i].frame(group, g.Pane)
	}
	n.linkGroups()
	size := n.outer.arrange(g.Pane)
	d.Groups, d.Bounds = n.outer.boxes, Rect{0, 0, size.X, size.Y}
	for i, node := range g.Nodes {
		box, origin := n.inner[node.Group].boxes[n.local[i]], n.origin(node.Group)
		d.Nodes[i] = Rect{box.X + origin.X, box.Y + origin.Y, box.W, box.H}
	}
	for i, edge := range g.Edges {
		route := n.route(i)
		if len(route.Out) > 0 {
			route.Out[0].X1 = d.Nodes[edge.From].Right() - g.Nodes[edge.From].Inset
			route.In[len(route.In)-1].X2 = d.Nodes[edge.To].X + g.Nodes[edge.To].Inset
		}
		d.Routes[i] = route
	}
	return d
}

// A nesting is a graph split into its levels.
type nesting struct {
	Graph
	inner []interior
	outer level
	local []int // each node's index in its group
	legs  []legs
}

// An interior is the level inside one group.
type interior struct {
	level
	offset Point // from the group's corner
}

// legs are the links that an edge is made of. An edge inside one group has only the first.
type legs struct{ first, between, last int }

func newNesting(g Graph) *nesting {
	n := &nesting{
		Graph: g, inner: make([]interior, len(g.Groups)), local: make([]int, len(g.Nodes)), legs: make([]legs, len(g.Edges)),
		outer: level{boxes: make([]Rect, len(g.Groups)), spacing: groupSpacing, flush: true, widest: g.Width},
	}
	for i, node := range g.Nodes {
		in := &n.inner[node.Group]
		n.local[i] = len(in.boxes)
		in.boxes, in.spacing = append(in.boxes, Rect{W: node.W, H: node.H}), nodeSpacing
	}
	for i, edge := range g.Edges {
		from, to := g.Nodes[edge.From], g.Nodes[edge.To]
		out := link{from: n.local[edge.From], to: border, fromY: from.Port, track: edge.From, thickness: from.Lane}
		if from.Group == to.Group {
			out.to, out.toY, out.gap = n.local[edge.To], to.Port, edge.Gap
		} else {
			in := link{from: border, to: n.local[edge.To], toY: to.Port, track: ^edge.To, thickness: to.Inlet}
			n.legs[i].last = n.inner[to.Group].add(in)
		}
		n.legs[i].first = n.inner[from.Group].add(out)
	}
	return n
}

// frame arranges the inside of a group and returns the group's size.
func (in *interior) frame(group Group, pane Point) Rect {
	size := in.arrange(pane)
	width := max(size.X+2*group.Padding, group.MinWidth)
	in.offset = Point{(width - size.X) / 2, group.Padding}
	if group.Header != nil {
		in.offset.Y = group.Header(width)
	}
	return Rect{W: width, H: in.offset.Y + size.Y + group.Padding}
}

// linkGroups joins the groups at the heights at which edges leave and enter them.
func (n *nesting) linkGroups() {
	for i, edge := range n.Edges {
		from, to := n.Nodes[edge.From], n.Nodes[edge.To]
		if from.Group == to.Group {
			continue
		}
		source, target := &n.inner[from.Group], &n.inner[to.Group]
		out, in := source.links[n.legs[i].first].runs, target.links[n.legs[i].last].runs
		n.legs[i].between = n.outer.add(link{
			from: from.Group, fromY: source.offset.Y + out[len(out)-1].Y,
			to: to.Group, toY: target.offset.Y + in[0].Y,
			track: edge.From, thickness: from.Lane, gap: edge.Gap,
		})
	}
}

func (n *nesting) origin(group int) Point {
	box, offset := n.outer.boxes[group], n.inner[group].offset
	return Point{box.X + offset.X, box.Y + offset.Y}
}

// route joins the legs of an edge.
func (n *nesting) route(edge int) Route {
	from, to, legs := n.Nodes[n.Edges[edge].From].Group, n.Nodes[n.Edges[edge].To].Group, n.legs[edge]
	out := n.placed(from, legs.first)
	if from == to {
		last := max(len(out)-1, 0)
		return Route{out[:last], out[last:]}
	}
	between := n.outer.links[legs.between].runs
	if len(between) == 0 {
		return Route{}
	}
	in, last := n.placed(to, legs.last), len(between)-1
	out[len(out)-1].X2, in[0].X1 = between[0].X2, between[last].X1
	return Route{append(out, between[1:last]...), in}
}

// placed moves the runs of a link to where its group is.
func (n *nesting) placed(group, link int) []Run {
	runs, origin := n.inner[group].links[link].runs, n.origin(group)
	for i, run := range runs {
		runs[i] = Run{run.X1 + origin.X, run.X2 + origin.X, run.Y + origin.Y, run.Lane}
	}
	return runs
}
