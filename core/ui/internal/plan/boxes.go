package plan

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostBoxes bounds a picture. A loop that joins a table with itself doubles its plan with each turn.
const mostBoxes = 300

// A box is one use of an operator. One that two others read has two.
type box struct {
	*history.Operator
	name vocab.Operator
	// number is its place among the boxes.
	number int
	inputs []*box
	// cut is set if its inputs are left out.
	cut    bool
	stages []*history.Stage
	change change

	rect
	// columns is how many leaves are above it, and tall the height from their top to its foot.
	columns int
	tall    float64
	notes   []string
}

func (p *Picture) addBoxes() {
	index := map[*history.Operator]int{}
	for i, op := range p.plan().Root.Tree() {
		index[op] = i
	}
	begun := 0
	var add func(*history.Operator) *box
	add = func(op *history.Operator) *box {
		begun++
		b := &box{Operator: op, name: vocab.Operator{Query: p.Query.ID, Plan: p.Version, Index: index[op]}, stages: p.history.StagesOf(p.Query, op)}
		for _, input := range slices.Concat(op.Inputs, op.Subqueries) {
			if b.cut = begun >= mostBoxes; b.cut {
				break
			}
			made := add(input)
			b.inputs, b.columns = append(b.inputs, made), b.columns+made.columns
		}
		b.columns, b.number = max(b.columns, 1), len(p.boxes)
		p.boxes = append(p.boxes, b)
		return b
	}
	add(p.plan().Root)
}

// stageAt returns the stage that does the box's work, of those that exist by a step, or nil.
// Each later job has a skipped copy of it, and a limit may run one stage after another.
func (b *box) stageAt(step int) (stage *history.Stage) {
	for _, s := range b.stages {
		if s.Created <= step && (stage == nil || s.Ran()) {
			stage = s
		}
	}
	return stage
}

// beginsStage reports whether the box is the first of its stage.
func (b *box) beginsStage() bool {
	return len(b.stages) > 0 && !slices.ContainsFunc(b.inputs, func(input *box) bool {
		return slices.ContainsFunc(input.stages, func(s *history.Stage) bool { return slices.Contains(b.stages, s) })
	})
}

func (p *Picture) where(wanted func(*box) bool) []*box {
	return slices.DeleteFunc(slices.Clone(p.boxes), func(b *box) bool { return !wanted(b) })
}

// boxesOf returns those that have to do with a thing that was selected here or anywhere else.
func (p *Picture) boxesOf(value vocab.Value) []*box {
	inStage := func(wanted func(*history.Stage) bool) []*box {
		return p.where(func(b *box) bool { return slices.ContainsFunc(b.stages, wanted) })
	}
	switch v := value.(type) {
	case vocab.Operator:
		op := p.history.Operator(v)
		if v.Query == p.Query.ID && v.Plan == p.Version {
			return p.where(func(b *box) bool { return b.Operator == op })
		}
		return p.where(func(b *box) bool { return op != nil && looksOf(b.Operator) == looksOf(op) })
	case vocab.Line:
		return p.where(func(b *box) bool { return b.Site.Line == int(v) })
	case vocab.RDD:
		return p.where(func(b *box) bool { return b.Work != nil && b.Work.RDD == int(v) })
	case vocab.Partition:
		return p.boxesOf(vocab.RDD(v.RDD))
	case vocab.Shuffle:
		return p.where(func(b *box) bool { return b.Work != nil && b.Work.Shuffle == int(v) })
	case vocab.Stage:
		return inStage(func(s *history.Stage) bool { return s.ID == int(v) })
	case vocab.Job:
		return inStage(func(s *history.Stage) bool { return s.Job == int(v) && s.Ran() })
	case vocab.Task:
		if task := p.history.Task(int(v)); task != nil {
			return p.boxesOf(vocab.Stage(task.Stage))
		}
	}
	return nil
}
