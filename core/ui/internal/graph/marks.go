package graph

import (
	"cmp"
	"strconv"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type (
	// State is where the reader is.
	State = picture.State
	// Marks is all that differs between two steps.
	Marks = picture.Marks
)

// A marker works out the marks of one step.
type marker struct {
	*view
	State
	Marks
	overlay  markup
	badges   []badge
	opened   opening
	standing bool // the current RDD has been marked
}

// Marks returns what to show at a step.
func (p *Picture) Marks(state State) Marks {
	m := marker{view: p.viewAt(state.Step), State: state}
	m.Classes, m.Texts, m.Subjects = map[string]string{}, map[string]string{}, map[string]string{}
	m.reveal(state.Selected)
	frame, subject := m.position()
	m.follow(frame)
	m.reveal(subject)

	for _, b := range p.boxes {
		m.markBox(b)
	}
	for _, n := range p.nodes {
		m.markNode(n)
	}
	m.markWalk(frame, subject)
	m.markSelection(state.Selected)
	m.openAt(state.Selected, false)
	for _, thing := range state.Picked {
		m.markSelection(thing)
	}
	m.markTips()
	if !state.Quiet {
		m.placeBadges()
	}
	m.Overlay, m.Turns = m.overlay.String(), m.turns
	return m.Marks
}

// mark adds a word to an element's state. graph.css gives each word its look.
func (m *marker) mark(id, word string) {
	if state := m.Classes[id]; state != "" {
		word = state + " " + word
	}
	m.Classes[id] = word
}

// markCell marks one partition, if its node draws them.
func (m *marker) markCell(n *node, partition int, word string) {
	if partition >= 0 && partition < n.cells {
		m.mark(n.cellID(partition), word)
	}
}

// markPartition marks a partition wherever its RDD's own partitions are drawn.
func (m *marker) markPartition(partition vocab.Partition, word string) {
	for _, n := range m.copies(partition.RDD) {
		if r := m.history.RDD(partition.RDD); r.Partitions == m.rdd(n).Partitions {
			m.markCell(n, partition.Index, word)
		}
	}
}

func (m *marker) markButton(f *fold, visible bool) {
	if f == nil {
		return
	}
	m.Texts[f.id+"-text"] = m.buttonText(f, m.turns[f.index])
	if !visible {
		m.mark(f.id, "hidden")
	}
}

func (m *marker) markBox(b *box) {
	stage := m.stage(b)
	if stage == nil {
		return
	}
	// The button of a fold of stages is there as soon as the RDDs are, since it also explains them.
	made := len(b.nodes) == 0 || b.nodes[len(b.nodes)-1].first().Created <= m.Step
	m.markButton(b.button, made)
	if b.fold != nil {
		if !made || stage.Created <= m.Step || m.Quiet {
			m.mark(b.id+"-loop", "hidden")
		}
		m.Subjects[b.id] = vocab.SubjectOf(vocab.Stage(stage.ID))
	}
	if stage.Created > m.Step {
		m.mark(b.id, "hidden")
		return
	}
	m.mark(b.id, string(cmp.Or(stage.State.At(m.Step), history.StageCreated)))
	m.Texts[b.id+"-title"], m.Texts[b.id+"-caption"] = titleOf(stage), m.caption(stage, m.Step)
	for _, task := range m.tasks[stage.ID] {
		if task.Holds(m.Step) {
			m.markTask(b, task, "running", "computing")
		}
	}
}

// markTask marks the partition that a task is for, and those that it computes on the way.
func (m *marker) markTask(b *box, task *history.Task, target, computed string) {
	end := m.endOf(b)
	if end != nil {
		m.markCell(end, task.Partition, target)
	}
	if len(m.nodes) > mostDetailed || m.Quiet {
		return
	}
	for _, partition := range task.Computed {
		for _, n := range m.copies(partition.RDD) {
			if n.box == b && n != end && m.rdd(n).ID == partition.RDD {
				m.markCell(n, partition.Index, computed)
			}
		}
	}
}

func (m *marker) markNode(n *node) {
	r := m.rdd(n)
	if n.changes() {
		m.relabel(n, r)
	}
	m.markButton(n.button, n.first().Created <= m.Step)
	if r.Created > m.Step {
		m.mark(n.id, "hidden")
	}
	if r.Persisted.At(m.Step) {
		m.mark(n.id, "persisted")
	}
	if m.joins && r.Partitioner != nil && r.Created <= m.Step && !m.Quiet {
		m.mark(n.id, "partitioned")
	}
	if n.tallies() {
		m.markPartitions(n, r)
	}
	_, checkpointed := r.Checkpoint.Latest(m.Step)
	for _, e := range n.in {
		switch {
		case r.Created > m.Step, m.rdd(e.from).Created > m.Step, e.number == viaCheckpoint && !checkpointed:
			m.mark(e.id, "hidden")
		case e.number != viaCheckpoint && checkpointed:
			m.mark(e.id, "cut")
		}
		m.markLabel(e)
		if dep := m.dependency(e); (n.changes() || e.merged) && e.wide() && dep.Shuffle >= 0 {
			m.Subjects[e.id] = vocab.SubjectOf(vocab.Shuffle(dep.Shuffle))
		}
	}
}

// relabel makes a node of a fold stand for the RDD that it is showing.
func (m *marker) relabel(n *node, r *history.RDD) {
	m.Texts[n.id+"-name"], m.Texts[n.id+"-id"] = n.nameOf(r), m.idText(r)
	m.Subjects[n.id] = vocab.SubjectOf(vocab.RDD(r.ID))
	if n.counts() && !n.compact {
		m.Texts[n.id+"-count"] = strconv.Itoa(r.Partitions)
	}
	for i := range n.cells {
		m.Subjects[n.cellID(i)] = vocab.SubjectOf(vocab.Partition{RDD: r.ID, Index: i})
	}
}

// markPartitions shows which partitions are cached, and which have their map output or result.
func (m *marker) markPartitions(n *node, r *history.RDD) {
	tally := ""
	show := func(partitions []int, word, sign string) {
		if len(partitions) > 0 {
			tally = sign + strconv.Itoa(len(partitions))
		}
		for _, partition := range partitions {
			m.markCell(n, partition, word)
		}
	}
	if stage, ends := m.stage(n.box), n.last && m.endOf(n.box) == n; ends && stage.Result {
		show(m.finished(stage, nil, m.Step), "finished", "✓ ")
	} else if ends && m.history.Recorded {
		show(m.finished(stage, nil, m.Step), "output", "▲ ") // a log shows outputs being written, and not where they still are
	} else if ends {
		known, lost := m.outputs(stage, m.Step)
		show(lost, "lost", "✕ ")
		show(known, "output", "▲ ")
	}
	show(m.stored(r, m.Step), "stored", "◆ ")
	if n.counts() && n.compact {
		m.Texts[n.id+"-tally"] = cmp.Or(tally, m.countText(r))
	} else if n.counts() {
		m.Texts[n.id+"-tally"] = cmp.Or(tally, m.unit(r))
	}
}
