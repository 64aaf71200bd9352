package rows

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is the words in the picture.

func stageTitle(b *box) string { return "Stage " + strconv.Itoa(b.ID) }

func (p *Picture) stageCaption(b *box, step int) string {
	return p.say.Say("graph.stage." + string(cmp.Or(b.State.At(step), history.StageCreated)))
}

// heading returns the two lines above a column.
func (p *Picture) heading(s *strip) (name, operator string) {
	name, operator = cmp.Or(s.name(), s.call.Operator), s.call.Operator
	switch {
	case s.kind == filesKind:
		name, operator = p.say.Say("flow.heading.files", vocab.Number(s.stage.Shuffle)), p.say.Say("flow.heading."+s.splitting())
		if p.tight {
			operator = p.say.Say("flow.heading.gutter", vocab.Text(operator))
		}
	case s.kind == fetchedKind:
		name, operator = p.say.Say("flow.heading.fetched"), p.say.Say("flow.heading.fetchedFor", vocab.Text(operator))
	case s.kind == resultKind && s.saves():
		name = p.say.Say("flow.heading.saved")
	case s.kind == resultKind:
		name = p.say.Say("flow.heading.driver")
	case s.stage.cachedThroughout[s.rdd.ID]:
		operator = p.say.Say("flow.heading.cached")
	case name == operator:
		operator = p.say.Text(vocab.Line(s.call.Site.Line))
	}
	return picture.Shorten(name, nameSize*boldness, mostHeadingWidth), picture.Shorten(operator, textSize, 2*mostHeadingWidth)
}

// saves reports whether a stage's results go to storage, and not to the driver.
func (c *column) saves() bool {
	return strings.HasPrefix(c.call.Operator, "save") || c.rdd.Saves || c.stage.run.history.Job(c.stage.Job).Purpose == "checkpoint"
}

// splitting says how a column of files is made: its rows are dealt, split byRange, or else as its merging says.
func (c *column) splitting() string {
	h := c.stage.run.history
	reader := h.RDD(h.Shuffle(c.stage.Shuffle).Reader)
	switch operator := c.call.Operator; {
	case c.dealsOut():
		return "dealt"
	case strings.HasPrefix(operator, "sortBy"), c.partitioning() == "range", reader.Partitioner != nil && reader.Partitioner.Kind == "Range":
		return "byRange"
	case slices.ContainsFunc(reader.Deps, func(d history.Dependency) bool { return d.MapSideCombine }):
		return string(combined)
	}
	return string(c.merging())
}

// merging is for PySpark, which merges rows where the JVM does not see it.
func (c *column) merging() merging {
	var had, wrote history.Rows
	for partition := range min(c.partitions, mostBars) {
		bucket := cell{c, partition, 0}
		if held := bucket.final(); held.status == filled {
			before, after := bucket.traffic(held.task)
			had, wrote = plus(had, before), plus(wrote, after)
		}
	}
	return mergingOf(had, wrote)
}

// label is the words at the top of a cell, or in its gutter.
func (p *Picture) label(c cell) string {
	partition := vocab.Number(c.partition)
	switch {
	case p.hasGutter(c.column):
		return "→ " + strconv.Itoa(c.part)
	case c.kind == filesKind:
		return p.say.Say("flow.label.bucket", vocab.Number(c.part))
	case c.kind == fetchedKind && len(c.shuffles()) > 1:
		return p.say.Say("flow.label.fetchedOf", partition, vocab.Number(c.part))
	case c.kind == fetchedKind:
		return p.say.Text(c.share())
	case c.kind == resultKind:
		return p.say.Say("flow.label.result", partition)
	}
	return p.say.Say("flow.label.partition", partition)
}

// statusText is what a cell says in place of rows.
func (p *Picture) statusText(c cell, held content) string {
	if held.status == awaited && c.kind != operatorKind || c.kind == resultKind && held.status == computing {
		return p.say.Say("flow.status.notYet")
	}
	return p.say.Say("flow.status." + string(held.status))
}

// countText says how many rows a cell has, of which some are drawn.
func (p *Picture) countText(c cell, held content, drawn int) string {
	switch count := vocab.Number(held.Count); {
	case c.readInPart(held):
		return p.say.Say("flow.count.read", count)
	case held.Values > held.Count:
		return p.say.Say("flow.count.values", count, vocab.Number(held.Values))
	case held.Count > drawn:
		return p.say.Say("flow.count.more", count)
	default:
		return p.say.Say("flow.count", count)
	}
}

// rest returns the lines that say what is not drawn of a column.
func (p *Picture) rest(s *strip) (lines []string) {
	if s.cut {
		lines = append(lines, p.say.Say("flow.rest.operators"))
	}
	if s.kind == filesKind && s.reducers() > p.slots {
		lines = append(lines, p.say.Say("flow.rest.buckets", vocab.Number(p.slots), vocab.Number(s.reducers())))
	}
	if len(s.slots) < s.partitions {
		lines = append(lines, p.say.Say("flow.rest.partitions", vocab.Number(len(s.slots)), vocab.Number(s.partitions)))
	}
	return lines
}

// List returns HTML that tells a screen reader what each cell holds at a step.
func (p *Picture) List(step int) string {
	var list picture.Markup
	list.Add(`<p>% %</p>`, p.Title(), p.note())
	s := p.sceneAt(picture.State{Step: step})
	for _, b := range p.boxes {
		list.Add(`<p>%</p>`, p.say.Say("flow.list.pair", vocab.Text(stageTitle(b)), vocab.Text(p.stageCaption(b, step))))
		list.WriteString(s.recall(&b.listed, b, func() string { return s.written(func() { s.listCells(b) }) }))
	}
	return list.String()
}

func (s *scene) listCells(b *box) {
	s.Add(`<ul>`)
	for _, strip := range b.strips {
		for _, slot := range strip.slots {
			for _, c := range slot.cells {
				s.Add(`<li>%</li>`, s.say.Say("flow.list.pair", c.place(), s.describe(c, s.held(c))))
			}
		}
		for _, line := range s.Picture.rest(strip) {
			s.Add(`<li>%</li>`, line)
		}
	}
	s.Add(`</ul>`)
}

func (p *Picture) describe(c cell, held content) vocab.Value {
	if held.Count == 0 {
		return vocab.Text(p.statusText(c, held))
	}
	var texts []string
	for _, r := range held.First[:min(len(held.First), p.room(c))] {
		texts = append(texts, r.Text())
	}
	key := "flow.list.rows"
	if c.readInPart(held) {
		key = "flow.list.read"
	}
	return vocab.Say(key, vocab.Number(held.Count), vocab.Text(strings.Join(texts, "; ")))
}
