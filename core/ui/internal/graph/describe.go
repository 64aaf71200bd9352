package graph

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// markTips gives the tooltips that change with the turns of the folds. They are also accessible names.
func (m *marker) markTips() {
	for _, b := range m.boxes {
		if b.fold != nil {
			m.Texts[tipID(b.id)] = m.boxTip(b)
		}
	}
	for _, n := range m.nodes {
		if n.changes() {
			m.Texts[tipID(n.id)] = picture.Printable(m.nodeTip(n))
		}
	}
	for _, e := range m.edges {
		if e.selectable() && (e.to.changes() || e.merged) {
			m.Texts[tipID(e.id)] = picture.Printable(m.edgeTip(e))
		}
	}
}

func tipID(id string) string { return id + "-tip" }

func (v *view) boxTip(b *box) string { return v.repeated(titleOf(v.stage(b)), b.fold) }

func (v *view) nodeTip(n *node) string {
	r := v.rdd(n)
	text := v.describeRDD(r)
	if ids := v.standsFor(r); len(ids) > 1 {
		text = v.say.Say("graph.standsFor", vocab.Text(text), vocab.ListOf(ids, func(id int) vocab.RDD { return vocab.RDD(id) }))
	}
	if n.slim {
		text = v.say.Say("graph.step", vocab.Text(text), vocab.Text(r.Call.Operator))
	}
	if v.joins && r.Partitioner != nil {
		text = v.say.Say("graph.partitioned", vocab.Text(text))
	}
	if n.shared {
		text = v.say.Say("graph.shared", vocab.Text(text))
	}
	return v.repeated(v.repeated(text, n.fold), n.box.fold)
}

// edgeTip names the dependency of the child that is showing, whose parent may be of another turn.
func (v *view) edgeTip(e *edge) string {
	dep := v.dependency(e)
	if dep.Shuffle < 0 { // an event log may not tell
		return v.say.Say("graph.list.wide", vocab.RDD(dep.Parent))
	}
	return v.say.Say("graph.shuffle", vocab.Shuffle(dep.Shuffle), vocab.RDD(dep.Parent), vocab.RDD(v.rdd(e.to).ID))
}

func (p *Picture) describeRDD(r *history.RDD) string {
	if p.isFused(r) {
		return p.say.Say("graph.fused", p.named(r), vocab.Number(r.ID), vocab.Number(r.Partitions))
	}
	return p.say.Say("graph.rdd", p.named(r), vocab.Text(r.Class), vocab.Number(r.Partitions))
}

// named calls a drawn record as its box does.
func (p *Picture) named(r *history.RDD) vocab.Text {
	return vocab.Text(cmp.Or(r.Name, operatorOf(r)) + p.idText(r))
}

func (p *Picture) describeStage(stage *history.Stage, step int) string {
	return titleOf(stage) + ", " + p.spoken(p.status(stage, step))
}

func (p *Picture) repeated(text string, f *fold) string {
	if f == nil {
		return text
	}
	return p.say.Say("graph.repeated", vocab.Text(text), vocab.Number(f.turns))
}

// List returns the graph at a step as an HTML list, for screen readers. Of a fold it names the turn that is under way.
func (p *Picture) List(step int) string {
	v := p.viewAt(step)
	var m markup
	m.Add(`<ul aria-label="%">`, p.Title())
	for _, b := range p.boxes {
		stage := v.stage(b)
		boxed := stage != nil && stage.Created <= step
		if boxed {
			m.Add(`<li>%<ul>`, p.repeated(p.describeStage(stage, step), b.fold))
		}
		for _, n := range b.nodes {
			if r := v.rdd(n); r.Created <= step {
				m.WriteString(p.listEntry(n, r, step))
			}
		}
		if boxed {
			m.Add(`</ul></li>`)
		}
	}
	m.Add(`</ul>`)
	return m.String()
}

// An entry is all that the text of an RDD in the list depends on.
type entry struct {
	node                    *node
	rdd                     *history.RDD
	stored                  int
	persisted, checkpointed bool
}

func (p *Picture) listEntry(n *node, r *history.RDD, step int) string {
	_, checkpointed := r.Checkpoint.Latest(step)
	key := entry{n, r, len(p.stored(r, step)), r.Persisted.At(step), checkpointed}
	text, known := p.entries[key]
	if !known {
		var m markup
		m.Add(`<li>%</li>`, p.say.Text(p.listed(r, n.fold, step)))
		text = m.String()
		p.entries[key] = text
	}
	return text
}

// listed says all that the picture shows about an RDD.
func (p *Picture) listed(r *history.RDD, f *fold, step int) vocab.Value {
	var text vocab.Value = vocab.Text(p.repeated(p.describeRDD(r), f))
	also := func(fact vocab.Message) { text = vocab.Say("graph.list.also", text, fact) }
	if len(r.Fused) > 0 {
		also(vocab.Say("graph.list.fused", vocab.ListOf(r.Fused, func(c history.Call) vocab.Text { return vocab.Text(c.Operator) })))
	} else {
		also(vocab.Say("graph.list.made", vocab.Text(operatorOf(r))))
	}
	if checkpoint, cut := r.Checkpoint.Latest(step); cut {
		also(vocab.Say("graph.list.checkpoint", vocab.RDD(checkpoint.Value)))
	} else {
		for number, dep := range r.Deps {
			if input := p.inputOf(r, number); input != nil {
				also(reads(dep, p.named(input)))
			} else {
				also(reads(dep, vocab.RDD(dep.Parent)))
			}
		}
	}
	for _, b := range p.broadcastsOf(r) {
		also(vocab.Say("graph.list.broadcast", vocab.Text(p.broadcastName(b))))
	}
	if r.Persisted.At(step) {
		also(vocab.Say("graph.list.cached", vocab.Number(len(p.stored(r, step)))))
	}
	return text
}

func reads(dep history.Dependency, parent vocab.Value) vocab.Message {
	switch dep.Kind {
	case history.Wide:
		return vocab.Say("graph.list.wide", parent)
	case history.Ambiguous:
		return vocab.Say("graph.list.ambiguous", parent)
	}
	return vocab.Say("graph.list.narrow", parent)
}
