package pylib

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A heap is a list that heapq is working on. Its items move just as in Python, since a program may print them.
type heap struct {
	site
	*Seq
	// unsure is set once a comparison was not known.
	unsure bool
}

func (h *heap) less(a, b Value) bool {
	h.spend(1)
	before := len(h.Seq.Items)
	less, known := h.compare("<", a, b, 0).(Bool)
	if h.unsure = h.unsure || !known; len(h.Seq.Items) != before {
		h.raise("RuntimeError", "list changed size during iteration")
	}
	return bool(less)
}

func (h *heap) swap(i, j int) { h.Seq.Items[i], h.Seq.Items[j] = h.Seq.Items[j], h.Seq.Items[i] }

// rise moves an item up, but no higher than top.
func (h *heap) rise(i, top int) {
	for ; i > top && h.less(h.Seq.Items[i], h.Seq.Items[(i-1)/2]); i = (i - 1) / 2 {
		h.swap(i, (i-1)/2)
	}
}

// sink moves an item down to a leaf along the lesser children, and lets it rise again.
func (h *heap) sink(top int) {
	i := top
	for child := 2*i + 1; child < len(h.Seq.Items); i, child = child, 2*child+1 {
		if child+1 < len(h.Seq.Items) && !h.less(h.Seq.Items[child], h.Seq.Items[child+1]) {
			child++
		}
		h.swap(i, child)
	}
	h.rise(i, top)
}

func (h *heap) replace(item Value) Value {
	if len(h.Seq.Items) == 0 {
		return h.raise("IndexError", "index out of range")
	}
	least := h.Seq.Items[0]
	h.Seq.Items[0] = item
	h.sink(0)
	return least
}

func onHeap(signature string, run func(h *heap, item Value) Value) *function {
	return changing(signature, func(c *call) Value {
		if typePath(c.args[0]) != "list" {
			return nil
		}
		h := &heap{site: c.site, Seq: c.args[0].(*Seq)}
		c.Machine.Changing(h.Seq)
		if result := run(h, c.args[len(c.args)-1]); !h.unsure && h.Lost == nil {
			return result
		}
		return nil
	})
}

func firstSorted(descending bool) *function {
	return plain("n:i iterable key?", func(c *call) Value {
		return c.Slice(c.at, c.sorted(c.args[1], c.args[2], Bool(descending)), None{}, Int(max(c.integer(0), 0)), None{})
	})
}

var heapqModule = table{
	"heappush": onHeap("heap item /", func(h *heap, item Value) Value {
		h.Add(h.Seq, item)
		h.rise(len(h.Seq.Items)-1, 0)
		return None{}
	}),
	"heappop": onHeap("heap /", func(h *heap, _ Value) Value {
		switch last := len(h.Seq.Items) - 1; last {
		case -1:
			return h.replace(nil)
		case 0:
			return h.removeAt(h.Seq, 0)
		default:
			return h.replace(h.removeAt(h.Seq, last))
		}
	}),
	"heapreplace": onHeap("heap item /", (*heap).replace),
	"heappushpop": onHeap("heap item /", func(h *heap, item Value) Value {
		if len(h.Seq.Items) > 0 && h.less(h.Seq.Items[0], item) {
			return h.replace(item)
		}
		return item
	}),
	"heapify": onHeap("heap /", func(h *heap, _ Value) Value {
		for i := len(h.Seq.Items)/2 - 1; i >= 0; i-- {
			h.sink(i)
		}
		return None{}
	}),
	"nlargest": firstSorted(true), "nsmallest": firstSorted(false),
	"merge": plain("*rest key? reverse:i?", merge),
}

// merge takes the least of the collections' first items, again and again. They need not be sorted.
func merge(c *call) Value {
	var lists, keys [][]Value
	for _, source := range c.rest {
		items, known := c.items(source)
		if !known {
			return nil
		}
		itsKeys := slices.Clone(items)
		for i := 0; i < len(items) && c.given(0); i++ {
			itsKeys[i] = c.apply(c.args[0], items[i])
		}
		lists, keys = append(lists, items), append(keys, itsKeys)
	}
	var merged []Value
	for {
		var heads []Value
		var owners []int
		for i, left := range keys {
			if len(left) > 0 {
				heads, owners = append(heads, left[0]), append(owners, i)
			}
		}
		if len(heads) == 0 {
			return c.iter("generator", value.NewList(merged...))
		}
		best := c.best(either(c.integer(1) != 0, ">", "<"), heads)
		if best < 0 {
			return nil
		}
		i := owners[best]
		merged, lists[i], keys[i] = append(merged, lists[i][0]), lists[i][1:], keys[i][1:]
	}
}

// bisect finds where x belongs among sorted items: after those equal to it, or else before them.
func (c *call) bisect(x Value, after bool) Value {
	length, known := value.Len(c.args[0])
	low, high := c.integer(2), c.integerOr(3, length)
	for known && low < high {
		c.spend(1)
		middle := low + (high-low)/2
		item := c.Index(c.at, c.args[0], Int(middle))
		if c.given(4) {
			item = c.apply(c.args[4], item)
		}
		var less Bool
		if after {
			less, known = c.compare("<", x, item, 0).(Bool)
		} else {
			less, known = c.compare("<", item, x, 0).(Bool)
		}
		if bool(less) == after {
			high = middle
		} else {
			low = middle + 1
		}
	}
	if !known || low < 0 {
		return nil
	}
	return Int(low)
}

const bisection = "a x lo:i? hi:i? * key?"

func bisecting(after bool) *function {
	return plain(bisection, func(c *call) Value { return c.bisect(c.args[1], after) })
}

func inserting(after bool) *function {
	return changing(bisection, func(c *call) Value {
		key := c.args[1]
		if c.given(4) {
			key = c.apply(c.args[4], key)
		}
		if at := c.bisect(key, after); at != nil {
			return c.Machine.Invoke(c.at, c.args[0], "insert", at, c.args[1])
		}
		return nil
	})
}

var bisectModule = table{
	"bisect": bisecting(true), "bisect_right": bisecting(true), "bisect_left": bisecting(false),
	"insort": inserting(true), "insort_right": inserting(true), "insort_left": inserting(false),
}
