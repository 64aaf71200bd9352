package graph

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// markSelection marks the selected thing, and what belongs to it as related.
func (m *marker) markSelection(selected vocab.Value) {
	switch thing := selected.(type) {
	case vocab.RDD:
		for _, n := range m.clicked(m.copies(int(thing))) {
			m.mark(n.id, "selected")
			m.relateBox(n.box)
		}
	case vocab.Line:
		for _, n := range m.nodes {
			if madeOn(m.rdd(n), thing) {
				m.mark(n.id, "selected")
			}
		}
	case vocab.Stage:
		if b := m.boxOf(int(thing)); b != nil {
			m.mark(b.id, "selected")
		}
	case vocab.Shuffle:
		for e := range m.edgesOf(int(thing)) {
			m.mark(e.id, "selected")
			m.mark(e.from.id, "related")
			m.mark(e.to.id, "related")
		}
	case vocab.Partition:
		m.selectPartition(thing)
	case vocab.Task:
		if task := m.history.Task(int(thing)); task != nil && m.boxOf(task.Stage) != nil {
			m.relateBox(m.boxOf(task.Stage))
			m.markTask(m.boxOf(task.Stage), task, "selected", "related")
		}
	case vocab.Executor:
		m.selectExecutor(string(thing))
	}
}

// clicked narrows the operators of one RDD to that which the reader pointed at, if any.
func (m *marker) clicked(nodes []*node) []*node {
	another := func(n *node) bool { return m.Site == nil || m.rdd(n).Call.Site.Start != *m.Site }
	if own := slices.DeleteFunc(slices.Clone(nodes), another); len(own) > 0 {
		return own
	}
	return nodes
}

func (m *marker) relateBox(b *box) {
	if b.stages != nil {
		m.mark(b.id, "related")
	}
}

func madeOn(r *history.RDD, line vocab.Line) bool {
	on := func(call history.Call) bool { return call.Site.Line == int(line) }
	return on(r.Call) || slices.ContainsFunc(r.Fused, on)
}

// A cell is one partition of one node.
type cell struct {
	node      *node
	partition int
}

// selectPartition lights all that a partition reads, back to the shuffles that its stage starts from.
func (m *marker) selectPartition(selected vocab.Partition) {
	var waiting []cell
	for _, n := range m.clicked(m.copies(selected.RDD)) {
		m.markCell(n, selected.Index, "selected")
		m.mark(n.id, "related")
		if selected.Index >= 0 && selected.Index < m.rdd(n).Partitions && !m.Quiet {
			waiting = append(waiting, cell{n, selected.Index})
		}
	}
	seen := map[cell]bool{}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		child := waiting[0]
		for _, e := range child.node.in {
			parents := m.readThrough(e, child.partition)
			m.lightStrands(e, parents, child.partition, "graph-read")
			for _, partition := range parents {
				parent := cell{e.from, partition}
				if e.from.cells == 0 || seen[parent] {
					continue
				}
				seen[parent] = true
				m.markCell(e.from, partition, "related")
				if !e.wide() {
					waiting = append(waiting, parent)
				}
			}
		}
	}
}

// readThrough returns the partitions that one partition reads through an edge, as far as they are drawn.
func (m *marker) readThrough(e *edge, partition int) []int {
	r := m.rdd(e.to)
	dep := m.dependency(e)
	if _, checkpointed := r.Checkpoint.Latest(m.Step); checkpointed != (e.number == viaCheckpoint) || !m.startsAt(e, dep.Parent) {
		return nil
	}
	if e.wide() && e.from.cells > 0 {
		return upTo(e.from.cells)
	} else if e.wide() {
		return strandsOf(e.from)
	}
	parents := dep.ParentPartitions(partition)
	if e.from.cells == 0 {
		return parents[:min(len(parents), 1)]
	}
	return parents
}

// lightStrands draws the strands from some of the parent's partitions over an edge. Of a shuffle it is always all of them.
func (m *marker) lightStrands(e *edge, from []int, to int, class string) {
	if len(from) == 0 {
		return
	}
	if e.wide() {
		m.overlay.Add(`<path class="% graph-wide" d="`, class)
		m.overlay.allToAll(e, []int{e.to.strand(to)})
	} else {
		m.overlay.Add(`<path class="%" d="`, class)
		for _, partition := range from {
			m.overlay.strand(e, e.from.strand(partition), e.to.strand(to))
		}
	}
	m.overlay.Add(`"/>`)
}

// selectExecutor lights the blocks and map outputs that an executor holds, and the tasks that it runs.
func (m *marker) selectExecutor(executor string) {
	for _, n := range m.nodes {
		r := m.rdd(n)
		for _, block := range m.blocksOf(r) {
			if block.Executor == executor && block.Holds(m.Step) {
				m.markCell(n, block.Partition.Index, "selected")
			}
		}
		if n.last && m.endOf(n.box) == n {
			m.selectWork(n, m.stage(n.box), executor)
		}
	}
}

func (m *marker) selectWork(n *node, stage *history.Stage, executor string) {
	for _, task := range m.tasks[stage.ID] {
		if task.Executor == executor && task.Holds(m.Step) {
			m.markCell(n, task.Partition, "selected")
		}
	}
	if shuffle := m.history.Shuffle(stage.Shuffle); shuffle != nil {
		for partition, output := range shuffle.Outputs {
			if output.At(m.Step) == executor {
				m.markCell(n, partition, "selected")
			}
		}
	}
}
