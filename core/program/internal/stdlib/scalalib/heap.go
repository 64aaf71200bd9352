package scalalib

import "slices"

// A PriorityQueue is a binary heap with its greatest item first. It shows its items as they lie,
// so each change here moves them as Scala does.

var heaps = table{
	"enqueue": {"!a*", func(c call) Value {
		c.addEach(c.Self, c.Positional())
		return Unit{}
	}},
	"dequeue": {"!", dequeue},
	"dequeueAll": {"!", func(c call) Value {
		var items []Value
		for c.size() > 0 {
			items = append(items, dequeue(c))
		}
		if c.Self.(*Seq).Lost != nil {
			return nil
		}
		return c.build("ArraySeq", items, nil)
	}},
	"head": {"", func(c call) Value {
		if c.size() == 0 {
			c.throw("NoSuchElementException", "queue is empty")
		}
		return c.itemAt(c.Self, 0)
	}},
	"clone": {"", func(c call) Value {
		clone := *c.Self.(*Seq)
		c.Spend(len(clone.Items) / itemsCopiedPerStep)
		clone.Items, clone.Born = slices.Clone(clone.Items), c.machine.Now()
		return &clone
	}},
}

// A heap counts its places from 1, so that the children of n are 2n and 2n+1.
type heap struct {
	items   []Value
	compare comparison
	unknown bool
}

func (d *Dialect) changeHeap(seq *Seq, change func(h *heap)) {
	h := &heap{items: seq.Items, compare: d.Compare(here, traitsOf(seq).Ordering)}
	if change(h); h.unknown {
		d.shared.Become(seq, &Unknown{})
	}
}

func (h *heap) less(a, b int) bool {
	sign, known := h.compare(h.items[a-1], h.items[b-1])
	h.unknown = h.unknown || !known
	return sign < 0
}

func (h *heap) swap(a, b int) { h.items[a-1], h.items[b-1] = h.items[b-1], h.items[a-1] }

func (h *heap) raise(place int) {
	for ; place > 1 && h.less(place/2, place); place /= 2 {
		h.swap(place, place/2)
	}
}

// sink reports whether the item moved.
func (h *heap) sink(place int) (moved bool) {
	for child := 2 * place; child <= len(h.items); place, child = child, 2*child {
		if child < len(h.items) && h.less(child, child+1) {
			child++
		}
		if !h.less(place, child) {
			break
		}
		h.swap(place, child)
		moved = true
	}
	return moved
}

// mendHeap restores a heap that had a size before items were put at its end.
func (d *Dialect) mendHeap(seq *Seq, size int) {
	d.changeHeap(seq, func(h *heap) {
		last := len(h.items)
		if size > 1 && last-size <= 4 || last-size == 1 {
			for place := size + 1; place <= last; place++ {
				h.raise(place)
			}
			return
		}
		// The parents of the new items sink, and then the parent of any that moved.
		lowest := max((size+1)/2, 1)
		var parents []int
		for place := last / 2; place >= lowest || len(parents) > 0; place-- {
			current := place
			if place < lowest {
				current, parents = parents[0], parents[1:]
			}
			if parent := current / 2; h.sink(current) && parent > 0 && parent < lowest && !slices.Contains(parents, parent) {
				parents = append(parents, parent)
			}
		}
	})
}

func dequeue(c call) Value {
	seq := c.Self.(*Seq)
	if len(seq.Items) == 0 {
		c.throw("NoSuchElementException", "no element to remove from heap")
	}
	c.machine.Changing(seq)
	greatest, last := seq.Items[0], len(seq.Items)-1
	seq.Items[0], seq.Items = seq.Items[last], seq.Items[:last]
	c.changeHeap(seq, func(h *heap) { h.sink(1) })
	return greatest
}
