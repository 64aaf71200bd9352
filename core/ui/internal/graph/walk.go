package graph

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const localityWalk = "getPreferredLocsInternal"

// position returns the frame that the reader is looking at, and what it is busy with.
func (m *marker) position() (frame *trace.Frame, subject vocab.Value) {
	step, ok := m.step()
	if !ok {
		return nil, nil
	}
	frame, args := step.Frame, step.Args
	if m.Frame != nil && m.Frame != frame {
		frame, args = m.Frame, m.Frame.Args
	}
	if len(args) > 0 {
		subject = args[0]
	}
	return frame, subject
}

func (m *marker) step() (trace.Step, bool) {
	if m.Trace == nil || m.Step < 0 || m.Step >= m.Trace.Len() {
		return trace.Step{}, false
	}
	return m.Trace.Step(m.Step), true
}

// follow reveals what each call on the stack is about, outermost first.
func (m *marker) follow(frame *trace.Frame) {
	var stack []*trace.Frame
	for ; frame != nil; frame = frame.Parent {
		stack = append(stack, frame)
	}
	for _, call := range slices.Backward(stack) {
		if len(call.Args) > 0 {
			m.reveal(call.Args[0])
		}
		m.reveal(m.top(call, "toVisit"))
	}
}

// members returns what a frame's variable holds.
func (m *marker) members(frame *trace.Frame, name string) []trace.Member {
	for _, variable := range frame.Variables(m.Step) {
		if variable.Name == name {
			return slices.DeleteFunc(variable.At(m.Step), func(member trace.Member) bool { return member.Removed })
		}
	}
	return nil
}

// top returns the value of a scalar or the top of a stack, or nil.
func (m *marker) top(frame *trace.Frame, name string) vocab.Value {
	if members := m.members(frame, name); len(members) > 0 {
		return members[len(members)-1].Value
	}
	return nil
}

// markWalk lights the step's subject, and the walk that the frame is in or was called from.
func (m *marker) markWalk(frame *trace.Frame, subject vocab.Value) {
	isStack := func(variable *trace.Variable) bool { return variable.Name == "waitingForVisit" }
	for call := frame; call != nil; call = call.Parent {
		if call.Listing.Name == localityWalk {
			m.markPath(call)
			break
		}
		if slices.ContainsFunc(call.Variables(m.Step), isStack) {
			m.markSearch(call)
			break
		}
	}
	m.markSubject(subject)
	if step, ok := m.step(); ok && step.Frame == frame {
		m.announce(step)
	}
}

// markSearch shows a walk over RDDs: where it is, where it has been, what it has yet to visit and what it has found.
func (m *marker) markSearch(frame *trace.Frame) {
	reached := make([]bool, len(m.nodes))
	markRDD := func(value vocab.Value, word string) {
		if rdd, ok := value.(vocab.RDD); ok {
			for _, n := range m.copies(int(rdd)) {
				m.mark(n.id, word)
				reached[n.index] = reached[n.index] || word == "visited"
			}
		}
	}
	for _, member := range m.members(frame, "visited") {
		markRDD(member.Value, "visited")
	}
	for _, e := range m.edges {
		if reached[e.from.index] && reached[e.to.index] && !e.wide() {
			m.mark(e.id, "walked")
		}
	}
	for _, member := range m.members(frame, "waitingForVisit") {
		markRDD(member.Value, "stacked")
	}
	m.openAt(m.top(frame, "toVisit"), true)
	m.markCurrent(m.top(frame, "toVisit"))
	if top, ok := m.top(frame, "waitingForVisit").(vocab.RDD); ok && m.nearest(int(top)) != nil {
		m.addBadge(m.anchor(top), "ink", vocab.Say("graph.badge.top"))
	}
	for _, name := range []string{"parents", "ancestors", "missing"} {
		for _, member := range m.members(frame, name) {
			for e := range m.edgesOf(m.shuffleOf(member.Value)) {
				m.mark(e.id, "found")
			}
		}
	}
}

// shuffleOf returns the id of a shuffle or of the one that a stage writes, or -1.
func (m *marker) shuffleOf(value vocab.Value) int {
	switch thing := value.(type) {
	case vocab.Shuffle:
		return int(thing)
	case vocab.Stage:
		if stage := m.history.Stage(int(thing)); stage != nil {
			return stage.Shuffle
		}
	}
	return -1
}

// partitionOf returns the partition that a call of the locality walk asks about.
func partitionOf(frame *trace.Frame) (vocab.Partition, bool) {
	if frame == nil || frame.Listing.Name != localityWalk || len(frame.Args) < 2 {
		return vocab.Partition{}, false
	}
	rdd, _ := frame.Args[0].(vocab.RDD)
	index, _ := frame.Args[1].(vocab.Number)
	return vocab.Partition{RDD: int(rdd), Index: int(index)}, true
}

// markPath lights the partitions that the calls of the locality walk have come through.
func (m *marker) markPath(frame *trace.Frame) {
	for _, member := range m.members(frame, "visited") {
		if partition, ok := member.Value.(vocab.Partition); ok {
			m.markPartition(partition, "tried")
		}
	}
	here, ok := partitionOf(frame)
	m.openAt(vocab.RDD(here.RDD), true)
	m.markCurrent(vocab.RDD(here.RDD))
	for ok {
		for _, n := range m.copies(here.RDD) {
			m.mark(n.id, "path")
		}
		m.markPartition(here, "path")
		frame = frame.Parent
		parent := here
		if here, ok = partitionOf(frame); ok {
			m.lightStep(parent, here)
		}
	}
}

// lightStep draws the strand from a partition to the one that asked about it.
func (m *marker) lightStep(parent, child vocab.Partition) {
	nearest := m.nearest(child.RDD)
	for _, n := range m.copies(child.RDD) {
		for _, e := range n.in {
			if n.box == nearest.box && !e.wide() && m.rdd(e.from).ID == parent.RDD && m.rdd(n).Partitions == m.history.RDD(child.RDD).Partitions {
				m.lightStrands(e, []int{parent.Index}, child.Index, "graph-path")
				return
			}
		}
	}
}

// markCurrent marks the RDD at which the scheduler stands. Only the first call counts.
func (m *marker) markCurrent(value vocab.Value) {
	rdd, ok := value.(vocab.RDD)
	if !ok || m.standing {
		return
	}
	for _, n := range m.copies(int(rdd)) {
		m.mark(n.id, "current")
	}
	if n := m.nearest(int(rdd)); n != nil {
		m.standing, m.Focus = true, n.rect
		m.openAt(rdd, false)
	}
}

// markSubject marks the thing that the step's sentence is about.
func (m *marker) markSubject(subject vocab.Value) {
	switch thing := subject.(type) {
	case vocab.RDD:
		m.markCurrent(thing)
	case vocab.Partition:
		m.markCurrent(vocab.RDD(thing.RDD))
		m.markPartition(thing, "current")
	case vocab.Shuffle:
		for e := range m.edgesOf(int(thing)) {
			m.mark(e.id, "current")
		}
	case vocab.Stage:
		if b := m.boxOf(int(thing)); b != nil {
			m.mark(b.id, "current")
		}
	case vocab.Task:
		if task := m.history.Task(int(thing)); task != nil {
			subject = vocab.Partition{RDD: m.lastOf(task.Stage), Index: task.Partition}
			if n := m.nearest(m.lastOf(task.Stage)); n != nil {
				m.markCell(n, task.Partition, "current")
			}
		}
	}
	if !m.standing {
		m.Focus = m.focusOn(subject)
	}
}

// lastOf returns the id of the RDD that a stage computes, or -1.
func (m *marker) lastOf(id int) int {
	if stage := m.history.Stage(id); stage != nil {
		return stage.RDD
	}
	return -1
}

// focusOn returns the part of a thing that should be in sight: of a large stage, its heading.
func (m *marker) focusOn(subject vocab.Value) Rect {
	r := m.anchor(subject)
	return Rect{X: r.X, Y: r.Y, W: min(r.W, largestFocus), H: min(r.H, largestFocus)}
}

const largestFocus = 300

// anchor returns where a thing is drawn in the home box, or nearest to it. It is empty if the thing is not showing.
func (m *marker) anchor(subject vocab.Value) (r Rect) {
	switch thing := subject.(type) {
	case vocab.RDD:
		if n := m.nearest(int(thing)); n != nil {
			return Rect{X: n.body.X, Y: n.rect.Y, W: n.body.W, H: n.rect.H}
		}
	case vocab.Partition:
		return m.anchor(vocab.RDD(thing.RDD))
	case vocab.Stage:
		if b := m.boxOf(int(thing)); b != nil {
			return b.rect
		}
	case vocab.Shuffle:
		for e := range m.edgesOf(int(thing)) {
			if r.Empty() || e.to.box == m.home {
				r = e.crossing()
			}
		}
		if s := m.history.Shuffle(int(thing)); s != nil && r.Empty() {
			return m.anchor(vocab.RDD(s.Reader)) // the edge leads from one turn of a fold to the next
		}
	}
	return r
}
