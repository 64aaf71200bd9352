package rows

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
)

// focus returns what the latest task to start or end is at work on: all of it if that fits the pane, and else its start or its end.
func (p *Picture) focus(step int) (focus picture.Rect) {
	b, partition, ended := p.latestWork(step)
	if b == nil {
		return focus
	}
	var rects []picture.Rect
	for _, c := range b.cellsOfTask(partition) {
		if s := p.strips[c.column]; s != nil {
			if i := slices.IndexFunc(s.slots, func(slot slot) bool { return slot.partition == c.partition }); i >= 0 {
				rects = append(rects, s.slots[i].rect)
			}
		}
	}
	if !ended {
		slices.Reverse(rects)
		for _, supplier := range b.suppliers() {
			if files := p.strips[supplier.end()]; files != nil && len(rects) > 0 {
				rects = slices.Insert(rects, 1, picture.Rect{X: files.rect.X, Y: rects[0].Y, W: files.rect.W, H: rects[0].H})
			}
		}
	}
	for _, r := range append(rects, b.rect) {
		if wider := focus.Union(r); focus.Empty() || wider.W*LeastScale <= p.Pane.X && wider.H*LeastScale <= p.Pane.Y {
			focus = wider
		}
	}
	return focus
}

// latestWork returns the stage that was last submitted or had a task start or end, and the partition that this was for.
func (p *Picture) latestWork(step int) (in *box, partition int, ended bool) {
	latest := -1
	for _, b := range p.boxes {
		note := func(when, forPartition int, ends bool) {
			if latest < when && when <= step {
				latest, in, partition, ended = when, b, forPartition, ends
			}
		}
		for _, attempt := range b.Attempts {
			if len(attempt.Partitions) > 0 {
				note(attempt.From, attempt.Partitions[0], false)
			}
		}
		for _, task := range p.run.tasks[b.ID] {
			note(task.From, task.Partition, false)
			note(task.Until, task.Partition, true)
		}
	}
	return in, partition, ended
}
