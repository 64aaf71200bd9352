package graph

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/layout"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The font sizes are those of graph.css.
const (
	nameSize, labelSize = 13, 11.5
	boldness            = 1.08
	titleHeight         = 20
	labelHeight         = 13
	longestText         = 124 // wider names and operators are cut short

	bodyWidth, bodyPadding = 48, 5
	cellHeight, cellPitch  = 14, 17
	countHeight            = 40
	// Past mostCells partitions, or mostDetailed nodes, partitions are only counted.
	mostCells, mostDetailed = 8, 150
	mostLabels              = 4

	boxPadding   = 8
	headingLine  = 15
	buttonRoom   = 21
	buttonHeight = 18
)

func textWidth(text string, size float64) float64 { return picture.TextWidth(text, size) }

func shorten(text string, size float64) string { return picture.Shorten(text, size, longestText) }

func (p *Picture) idText(r *history.RDD) string {
	if p.isFused(r) {
		return ""
	}
	return " [" + strconv.Itoa(r.ID) + "]"
}

func operatorOf(r *history.RDD) string { return cmp.Or(r.Inner, r.Call.Operator, r.Class) }

// labels returns the lines under an RDD: what made it, in the program's own words.
func (p *Picture) labels(r *history.RDD) []string {
	if len(r.Fused) == 0 {
		if call := r.Call.Operator; call != "" && call != operatorOf(r) {
			return []string{operatorOf(r), p.say.Say("graph.within", vocab.Text(call))}
		}
		return []string{operatorOf(r)}
	}
	var lines []string
	for i, call := range r.Fused {
		if call.Name != "" && call.Name != r.Name {
			call.Operator += " (" + call.Name + ")" // a variable of the program that has no RDD of its own
		}
		switch {
		case i == 0:
			lines = append(lines, call.Operator)
		case i == mostLabels-1 && len(r.Fused) > mostLabels:
			return append(lines, "+ "+p.say.Say("name.more", vocab.Number(len(r.Fused)-i)))
		default:
			lines = append(lines, "+ "+call.Operator)
		}
	}
	return lines
}

// measureNode decides what a node shows, with room for the widest of its RDDs.
func (p *Picture) measureNode(n *node, s style) {
	first := n.first()
	n.compact, n.heading = s.compact, ""
	n.slim = n.slim && !(n.compact && n.last) // whose squares show the tasks
	n.cells, n.labels, n.broadcasts = 0, p.nodeLabels(n), p.broadcastsOf(first)
	if !p.options.HidePartitions && first.Partitions <= mostCells && len(p.nodes) <= mostDetailed && !(n.compact && n.slim) {
		n.cells = first.Partitions
	}
	for i, label := range n.labels {
		n.labels[i] = shorten(label, labelSize)
	}
	if n.compact {
		n.compactLabels(s.terse)
	}
	var title float64
	for _, r := range n.members {
		title = max(title, textWidth(n.nameOf(r), n.nameSize()*boldness)+textWidth(p.idText(r), labelSize))
		if r.Partitions != first.Partitions {
			n.cells = 0
		}
	}
	n.shared = slices.ContainsFunc(p.rddPlaces[first.ID], func(at place) bool { return at.box != n.box })
	if n.compact {
		p.measureRow(n, title)
	} else {
		n.measureTall(title)
	}
}

func (n *node) nameSize() float64 {
	if n.compact {
		return labelSize
	}
	return nameSize
}

func (n *node) measureTall(title float64) {
	n.body = Rect{Y: titleHeight, W: bodyWidth, H: countHeight}
	width := max(n.body.W+12, title)
	for _, label := range n.labels {
		width = max(width, textWidth(label, labelSize))
	}
	if n.cells > 0 {
		n.body.H = 2*bodyPadding + cellHeight + n.span(cellPitch)
	}
	if n.slim {
		n.body.Y, n.body.W, width = 0, slimWidth, slimWidth
	}
	n.rect = Rect{W: width, H: n.body.Bottom() + n.labelsTop() + labelHeight*float64(len(n.labels))}
}

// enclose adds a fold's button above a node and its broadcasts below, and centres the body.
func (p *Picture) enclose(n *node) layout.Node {
	width, height := n.rect.W, n.rect.H
	if n.compact {
		width, height = n.body.W, n.body.H
	}
	if n.button != nil {
		n.body.Y, height = n.body.Y+buttonRoom, height+buttonRoom
		width = max(width, p.buttonWidth(n.button))
	}
	for _, b := range n.broadcasts {
		width = max(width, p.tagWidth(b))
	}
	width = 2 * math.Ceil(width/2)
	n.body.X = (width - n.body.W) / 2
	return layout.Node{
		Group: n.box.index, W: width, H: height + tagPitch*float64(len(n.broadcasts)),
		Port: n.body.Centre().Y, Inset: n.body.X, Lane: n.span(lanePitch), Inlet: n.span(n.inletPitch()),
	}
}

// labelsTop is the room between the body and its labels, where a folded node shows its pile.
func (n *node) labelsTop() float64 {
	if n.fold != nil {
		return 8
	}
	return 5
}

// span returns the distance from a node's first partition to its last, at a pitch.
func (n *node) span(pitch float64) float64 { return float64(max(n.strands()-1, 0)) * pitch }

func (n *node) moveTo(rect Rect) {
	n.rect = rect
	n.body.X, n.body.Y = n.body.X+rect.X, n.body.Y+rect.Y
}

func (n *node) cell(index int) Rect {
	if n.compact {
		return n.square(index)
	}
	side := float64(bodyPadding)
	if n.slim {
		side = 2
	}
	return Rect{X: n.body.X + side, Y: n.body.Y + bodyPadding + float64(index)*cellPitch, W: n.body.W - 2*side, H: cellHeight}
}

// measureBox leaves room for the longest heading that a box will ever have.
func (p *Picture) measureBox(b *box) layout.Group {
	if b.stages == nil {
		return layout.Group{}
	}
	var title, caption, button float64
	for _, stage := range b.stages {
		title = max(title, textWidth(titleOf(stage), labelSize*boldness))
		for _, text := range p.longestCaptions(stage) {
			caption = max(caption, textWidth(text, labelSize))
		}
	}
	if b.button != nil {
		button = p.buttonWidth(b.button) + boxPadding
	}
	sides := 2*(boxPadding+2) + button
	b.oneLine = title + boxPadding + caption + sides
	return layout.Group{MinWidth: max(title, caption) + sides, Padding: boxPadding, Header: b.headerHeight}
}

func (b *box) headerHeight(width float64) float64 {
	if width >= b.oneLine {
		return boxPadding + headingLine + 3
	}
	return boxPadding + 2*headingLine + 2
}

func kindOf(stage *history.Stage) string {
	if stage.Result {
		return "ResultStage"
	}
	return "ShuffleMapStage"
}

func titleOf(stage *history.Stage) string { return kindOf(stage) + " " + strconv.Itoa(stage.ID) }

// buttonText says which turn of a fold is showing, and how many there are.
func (p *Picture) buttonText(f *fold, turn int) string {
	if f.open {
		return "×" + strconv.Itoa(f.turns) + " −"
	}
	return p.spoken(phrase{"graph.turn", [3]int{turn + 1, f.turns}})
}

func (p *Picture) buttonWidth(f *fold) float64 {
	return textWidth(p.buttonText(f, f.turns-1), labelSize*boldness) + 14
}
