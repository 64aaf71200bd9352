package graph

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
)

// A box draws one stage, or one stage of each iteration of a fold. The lineage is one box with no stage.
type box struct {
	id     string
	index  int
	stages []*history.Stage
	rdds   [][]*history.RDD // for each of the stages
	repetition
	nodes   []*node
	rect    Rect
	oneLine float64 // the width from which its title and caption fit side by side
}

// A node draws one RDD of a box, or one of each iteration of a fold.
type node struct {
	id        string
	index     int
	box       *box
	positions []int // in the box's list of RDDs
	repetition
	in []*edge

	cells      int // how many partitions are drawn one by one: all, or none
	labels     []string
	cached     bool // one of its RDDs is marked for caching at some time
	shared     bool // it has a copy in another box
	slim       bool // it is a step inside an operator, in a crowded picture
	compact    bool
	heading    string // of a compact node with no name
	last       bool   // it shows the RDD that its stage computes
	broadcasts []*history.Broadcast
	rect, body Rect
}

// An edge draws one dependency of a node.
type edge struct {
	id       string
	from, to *node
	// number is the dependency's place among those of the RDD, or viaCheckpoint.
	number int
	merged bool // it also stands for the dependencies on the other turns of a folded parent
	history.Dependency
	partitions int // of the child whose dependency that is
	route      layout.Route
	label      Rect // of a shuffle
}

const viaCheckpoint = -1

// A place is where something is drawn, and which iterations must be showing for it to be seen.
type place struct {
	box               *box
	node              *node
	boxTurn, nodeTurn int
}

func newPicture(h *history.History, say messages.Speaker, o Options) *Picture {
	p := &Picture{
		history: h, say: say, options: o, rddPlaces: map[int][]place{}, stagePlaces: map[int]place{},
		tasks: map[int][]*history.Task{}, blocks: map[int][]*history.Block{},
		operators: map[*history.RDD]*operator{}, operatorPlaces: map[*history.RDD]place{},
		phrases: map[phrase]string{}, entries: map[entry]string{},
	}
	for _, block := range h.Blocks {
		p.blocks[block.Partition.RDD] = append(p.blocks[block.Partition.RDD], block)
	}
	if stages := p.jobStages(); len(stages) > 0 {
		p.addStages(stages)
	} else if h.Recorded {
		p.options.Job = Lineage
		p.addBox(&box{rdds: [][]*history.RDD{nil}}, false) // a real application's whole lineage is too large to lay out
	} else {
		p.options.Job = Lineage
		rdds := p.asWritten(h.RDDs, nil)
		p.addBox(&box{rdds: [][]*history.RDD{rdds}}, len(rdds) > worthFolding)
	}
	for _, n := range p.nodes {
		p.addEdges(n)
		p.joins = p.joins || isJoin(n.first().Call.Operator)
	}
	for _, task := range p.tasksNearby() {
		if _, drawn := p.stagePlaces[task.Stage]; drawn {
			p.tasks[task.Stage] = append(p.tasks[task.Stage], task)
		}
	}
	return p
}

func (p *Picture) blocksOf(r *history.RDD) []*history.Block {
	if p.isFused(r) {
		return nil
	}
	return p.blocks[r.ID]
}

// tasksNearby includes those of the stages. A simulated stage has none from before it was created or after it was removed.
func (p *Picture) tasksNearby() []*history.Task {
	tasks := p.history.Tasks
	if p.options.Job == Lineage || p.history.Recorded {
		return tasks
	}
	first, last := trace.Never, 0
	for id := range p.stagePlaces {
		first, last = min(first, p.history.Stage(id).Created), max(last, p.history.Stage(id).Removed)
	}
	from := func(step int) int { return sort.Search(len(tasks), func(i int) bool { return tasks[i].From >= step }) }
	return tasks[from(first):from(last)]
}

func isJoin(operator string) bool {
	return operator == "join" || operator == "cogroup" || strings.HasSuffix(operator, "OuterJoin")
}

// mostJobs is how many overlapping jobs one picture can hold.
const mostJobs = 3

// drawnJobs returns the job, and with it those that a program runs at the same time, if they are few.
func (p *Picture) drawnJobs() []*history.Job {
	job := p.history.Job(p.options.Job)
	if job == nil {
		return nil
	}
	together := slices.DeleteFunc(slices.Clone(p.history.Jobs), func(other *history.Job) bool {
		return other != job && (other.Until <= job.From || job.Until <= other.From)
	})
	if p.history.Recorded || len(together) > mostJobs {
		return []*history.Job{job}
	}
	return together
}

// jobStages returns the drawn jobs' stages in the order in which the program made their last RDDs.
func (p *Picture) jobStages() (stages []*history.Stage) {
	drawn := map[int]bool{}
	for _, job := range p.drawnJobs() {
		for _, id := range job.Stages {
			if stage := p.history.Stage(id); stage != nil && !drawn[id] {
				stages, drawn[id] = append(stages, stage), true
			}
		}
	}
	slices.SortStableFunc(stages, func(a, b *history.Stage) int { return cmp.Compare(a.RDD, b.RDD) })
	return stages
}

func (p *Picture) addStages(stages []*history.Stage) {
	rdds, shapes, total := make([][]*history.RDD, len(stages)), make([]shape, len(stages)), 0
	for i, stage := range stages {
		for _, id := range stage.RDDs {
			if r := p.history.RDD(id); r != nil {
				rdds[i] = append(rdds[i], r)
			}
		}
		rdds[i] = p.asWritten(rdds[i], stage)
		shapes[i] = shapeOfStage(stage, rdds[i])
		total += len(rdds[i])
	}
	number := func(i int) int { return 2*stages[i].ID + 1 }
	for _, slot := range p.slots(shapes, total > worthFolding, number) {
		b := &box{repetition: slot.repetition}
		for turn, i := range slot.members {
			b.stages, b.rdds = append(b.stages, stages[i]), append(b.rdds, rdds[i])
			p.stagePlaces[stages[i].ID] = place{box: b, boxTurn: turn}
		}
		p.addBox(b, total > worthFolding)
	}
}

func (p *Picture) addBox(b *box, folding bool) {
	b.index, b.id = len(p.boxes), "graph-s"+strconv.Itoa(len(p.boxes))
	p.boxes = append(p.boxes, b)
	first := b.rdds[0]
	shapes := make([]shape, len(first))
	for i, r := range first {
		shapes[i] = shapeOfRDD(r)
	}
	for _, slot := range p.slots(shapes, folding, func(i int) int { return 2 * first[i].ID }) {
		n := &node{id: "graph-n" + strconv.Itoa(len(p.nodes)), index: len(p.nodes), box: b, positions: slot.members, repetition: slot.repetition}
		p.nodes, b.nodes = append(p.nodes, n), append(b.nodes, n)
		for at, r := range n.members {
			for _, id := range p.standsFor(r) {
				p.rddPlaces[id] = append(p.rddPlaces[id], at)
			}
			if p.operators[r] != nil {
				p.operatorPlaces[r] = at
			}
			n.cached = n.cached || len(r.Persisted) > 0 || len(p.blocksOf(r)) > 0
		}
	}
	if b.stages != nil {
		if at, found := p.placeIn(place{box: b}, b.stages[0].RDD); found {
			at.node.last = true
		}
	}
}

// members yields every RDD that a node can show.
func (n *node) members(yield func(place, *history.RDD) bool) {
	for boxTurn, rdds := range n.box.rdds {
		for nodeTurn, position := range n.positions {
			if !yield(place{n.box, n, boxTurn, nodeTurn}, rdds[position]) {
				return
			}
		}
	}
}

func (n *node) first() *history.RDD { return n.box.rdds[0][n.positions[0]] }

func (p *Picture) addEdges(n *node) {
	for at, r := range n.members {
		for number, dep := range r.Deps {
			p.addEdge(at, r, number, dep)
		}
		if len(r.Checkpoint) > 0 {
			p.addEdge(at, r, viaCheckpoint, history.Dependency{Kind: history.OneToOne, Parent: r.Checkpoint.Last()})
		}
	}
}

func (p *Picture) addEdge(to place, child *history.RDD, number int, dep history.Dependency) {
	from, found := p.operatorPlaces[p.inputOf(child, number)]
	if !found {
		from, found = p.parentPlace(to, dep)
	}
	if !found || loopsBack(from, to) {
		return
	}
	// The turns of a fold share their edges, unless each fills other partitions that can be seen.
	if from.node.changes() || to.node.changes() {
		alike := dep.Kind != history.Range || child.Partitions > mostCells
		for _, e := range to.node.in {
			if e.from == from.node && (e.number == number || alike && e.Kind == dep.Kind && e.Parent != dep.Parent) {
				e.merged = e.merged || e.number != number
				return
			}
		}
	}
	e := &edge{id: "graph-e" + strconv.Itoa(len(p.edges)), from: from.node, to: to.node, number: number, Dependency: dep, partitions: child.Partitions}
	p.edges, to.node.in = append(p.edges, e), append(to.node.in, e)
}

// parentPlace finds the copy of a parent that a dependency reads: the one in the same stage,
// or the last RDD of the stage that writes the shuffle.
func (p *Picture) parentPlace(child place, dep history.Dependency) (place, bool) {
	if dep.Kind != history.Wide || child.box.stages == nil {
		if at, found := p.placeIn(child, dep.Parent); found || child.box.stages == nil {
			return at, found
		}
	}
	var writer *history.Stage
	for _, id := range child.box.stages[child.boxTurn].Parents {
		if stage := p.history.Stage(id); stage != nil && stage.RDD == dep.Parent && (writer == nil || stage.Shuffle == dep.Shuffle) {
			writer = stage
		}
	}
	if writer == nil {
		return place{}, false
	}
	return p.placeIn(p.stagePlaces[writer.ID], dep.Parent)
}

// placeIn finds an RDD in the stage that is at a place. Of the operators in a PythonRDD, it finds the last.
func (p *Picture) placeIn(stage place, rdd int) (place, bool) {
	for _, at := range slices.Backward(p.rddPlaces[rdd]) {
		if at.box == stage.box && at.boxTurn == stage.boxTurn {
			return at, true
		}
	}
	return place{}, false
}

// loopsBack reports whether an edge leads from one iteration of a fold to the next. The fold's count stands for it.
func loopsBack(from, to place) bool {
	if from.box.fold != nil && from.box.fold == to.box.fold && from.boxTurn != to.boxTurn {
		return from.box.index >= to.box.index
	}
	return from.node.fold != nil && from.node.fold == to.node.fold && from.nodeTurn != to.nodeTurn && from.node.index >= to.node.index
}
