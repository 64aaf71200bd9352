package layout

import (
	"cmp"
	"slices"
)

// order sorts each column so that few links cross. It starts from the order of the links into
// each box, which is already right for a tree, and then moves items towards their neighbours.
func (l *level) order() {
	seen := make([]bool, len(l.items))
	var visit func(i int)
	visit = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		it := &l.items[i]
		c := &l.columns[it.column]
		it.order, c.items = float64(len(c.items)), append(c.items, i)
		for _, t := range it.in {
			visit(t.item)
		}
	}
	for i := range l.items {
		if len(l.items[i].out) == 0 {
			visit(i)
		}
	}
	for range 2 {
		for c := len(l.columns) - 2; c >= 0; c-- {
			l.sortColumn(l.columns[c].items, targets)
		}
		for c := 1; c < len(l.columns); c++ {
			l.sortColumn(l.columns[c].items, sources)
		}
	}
}

// A side picks the ties of an item that a sweep looks at.
type side func(*item) []tie

func sources(it *item) []tie { return it.in }
func targets(it *item) []tie { return it.out }

// sortColumn orders items by the mean place of their neighbours. One with none follows the item above it.
func (l *level) sortColumn(items []int, neighbours side) {
	if len(items) < 2 {
		return
	}
	mean := -1.0
	for _, i := range items {
		if ties := neighbours(&l.items[i]); len(ties) > 0 {
			mean = 0
			for _, t := range ties {
				other := &l.items[t.item]
				mean += (other.order + t.theirs/(other.h+1)) / float64(len(ties))
			}
		}
		l.items[i].order = mean
	}
	slices.SortStableFunc(items, func(a, b int) int { return cmp.Compare(l.items[a].order, l.items[b].order) })
	for place, i := range items {
		l.items[i].order = float64(place)
	}
}
