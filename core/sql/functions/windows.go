package functions

import (
	"math"
	"slices"
	"sort"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A windowed is the body of a window function. It gives the value for a window's current row.
type windowed func(c *call, w *window) value

// A window is the rows that share their keys, in order, and a place among them.
type window struct {
	rows [][]value
	at   int
	// The rows from peers up to afterPeers sort as the current one does. So many groups of peers came before.
	peers, afterPeers, groups int
	// The frame is the rows from start up to end.
	start, end int
}

func windowFunctions() []function {
	return []function{
		{"row_number", sig("-> int!"), counting(func(w *window) int { return w.at })},
		{"rank", sig("any... -> int!"), counting(func(w *window) int { return w.peers })},
		{"dense_rank", sig("any... -> int!"), counting(func(w *window) int { return w.groups })},
		{"percent_rank", sig("any... -> double!"), windowed(func(_ *call, w *window) value { return float64(w.peers) / float64(max(len(w.rows)-1, 1)) })},
		{"cume_dist", sig("-> double!"), windowed(func(_ *call, w *window) value { return float64(w.afterPeers) / float64(len(w.rows)) })},
		{"ntile", sig("int=1 -> int!", positive(0)), windowed(ntile)},
		{"lag", offsetting, neighbour(-1)},
		{"lead", offsetting, neighbour(1)},
		{"nth_value", sig("any, int, boolean? -> same?", positive(1)), windowed(nthValue)},
	}
}

func counting(before func(w *window) int) windowed {
	return func(_ *call, w *window) value { return int64(before(w) + 1) }
}

func positive(index int) typer {
	return func(t *typing) { t.need(t.constant(index).(int64) > 0, index, "INT > 0") }
}

func offsetting(t *typing) {
	if len(t.Args) == 1 {
		t.Args = append(t.Args, Literal(t.At, int64(1), types.Of(types.Integer)))
	}
	if len(t.Args) == 2 {
		t.Args = append(t.Args, Literal(t.At, nil, types.Of(types.Null)))
	}
	sig("any, int, any, boolean? -> same", func(t *typing) {
		t.constant(1)
		t.need(t.of(2).Same(t.of(0)) || assignable(t.of(2), t.of(0)) && castable(t.of(2), t.of(0)), 2, t.of(0).SQL())
		t.cast(2, t.of(0))
	})(t)
}

// ntile gives the first tiles a row more, where the rows do not divide evenly.
func ntile(c *call, w *window) value {
	count, known := c.eval(0).(int64)
	if !known {
		return nil
	}
	tiles := int(count)
	size, larger := len(w.rows)/tiles, len(w.rows)%tiles
	if w.at < larger*(size+1) {
		return int64(w.at/(size+1) + 1)
	}
	return int64((w.at-larger)/size + 1)
}

// nth finds the first argument's value in the row that is so many steps on from a place, short of a limit.
// The last argument, if it is at an index, says whether rows with null are passed over.
func (w *window) nth(c *call, from, limit int, count int64, ignoreNulls int) (v value, found bool) {
	step, skips := pick(limit < from, -1, 1), c.has(ignoreNulls) && c.eval(ignoreNulls) == true
	defer func() { c.row = w.rows[w.at] }()
	for at := from + step; at != limit && c.gap == nil; at += step {
		c.Spend(1)
		if c.row = w.rows[at]; !skips || c.eval(0) != nil {
			if count--; count == 0 {
				return c.eval(0), true
			}
		}
	}
	return nil, false
}

func neighbour(direction int64) windowed {
	return func(c *call, w *window) value {
		offset, _ := c.eval(1).(int64)
		if offset == 0 {
			return c.eval(0)
		} else if v, found := w.nth(c, w.at, pick(offset*direction < 0, -1, len(w.rows)), max(offset, -offset), 3); found {
			return v
		}
		return c.eval(2)
	}
}

func nthValue(c *call, w *window) value {
	count, _ := c.eval(1).(int64)
	v, _ := w.nth(c, w.start-1, w.end, count, 2)
	return v
}

// frameOf is the frame of an Over, whether it is stated or not.
func frameOf(e *expr.Expr) expr.Frame {
	over, name := e.Op.(expr.Over), nameOf(e.Args[0])
	switch {
	case over.Frame != nil:
		return *over.Frame
	case (name == "lag" || name == "lead") && len(e.Args[0].Args) > 1:
		v, _ := Fold(e.Args[0].Args[1])
		offset, _ := v.(int64)
		offset = pick(name == "lag", -offset, offset)
		return expr.Frame{From: offset, To: offset}
	case len(e.Args) == 1+over.Keys:
		return expr.Frame{From: math.MinInt64, To: math.MaxInt64}
	}
	return expr.Frame{From: math.MinInt64, ByRange: KindOf(name) != Window || name == "nth_value" || name == "cume_dist"}
}

// CompileWindow prepares an Over. What it returns takes the rows that share their keys, sorted, and gives a value for each.
func CompileWindow(p data.Part, over *expr.Expr, input []*expr.Expr) func(rows [][]types.Value) []types.Value {
	orders, frame := over.Args[1+over.Op.(expr.Over).Keys:], frameOf(over)
	sortKey, start := CompileAll(p, orders, input), windowBody(p, over.Args[0], input)
	return func(rows [][]value) []value {
		keys := mapped(rows, sortKey)
		if gap := types.GapIn(slices.Concat(keys...)...); gap != nil {
			return slices.Repeat([]value{gap}, len(rows))
		}
		w, compute, results := &window{rows: rows, groups: -1}, start(), make([]value, len(rows))
		for w.at = range rows {
			if w.at == w.afterPeers {
				w.peers, w.groups = w.at, w.groups+1
				for w.afterPeers < len(rows) && types.Compare(keys[w.at], keys[w.afterPeers]) == 0 {
					w.afterPeers++
				}
			}
			w.start = w.edge(frame.From, frame.ByRange, 0, keys, orders)
			w.end = max(w.start, w.edge(frame.To, frame.ByRange, 1, keys, orders))
			results[w.at] = compute(w)
		}
		return results
	}
}

// edge is where a frame starts, or with past as 1, where it has ended.
func (w *window) edge(offset int64, byRange bool, past int, keys [][]value, orders []*expr.Expr) int {
	size := int64(len(w.rows))
	switch {
	case !byRange || offset == math.MinInt64 || offset == math.MaxInt64:
		return int(min(max(int64(w.at+past)+min(max(offset, -size), size), 0), size))
	case offset == 0 || len(orders) != 1 || keys[w.at][0] == nil:
		return pick(past == 0, w.peers, w.afterPeers)
	}
	order := orders[0].Op.(expr.Order)
	sign, bound := pick(order.Descending, -1, 1), keys[w.at][0]
	switch x := bound.(type) {
	case int64:
		bound = x + int64(sign)*offset
	case float64:
		bound = x + float64(int64(sign)*offset)
	case decimal.Decimal:
		bound = x.Add(exact(int64(sign) * offset))
	}
	return sort.Search(len(keys), func(i int) bool {
		if keys[i][0] == nil {
			return !order.NullsFirst
		}
		return sign*types.Compare(keys[i][0], bound) >= past
	})
}

// windowBody returns what starts a function on a new window.
func windowBody(p data.Part, function *expr.Expr, input []*expr.Expr) func() func(*window) value {
	switch body := table()[nameOf(function)].body.(type) {
	case windowed:
		c := scope{Part: p, input: input}.call(function)
		return func() func(*window) value {
			return func(w *window) value {
				c.row, c.gap = w.rows[w.at], nil
				return c.outcome(c.typed(body(c, w)))
			}
		}
	case aggregate:
		aggregator, slots := CompileAggregate(p, function, input), len(body.buffer(function))
		return func() func(*window) value { return sliding(aggregator, make([]value, slots)) }
	}
	return func() func(*window) value { return func(*window) value { return notModelledAt(function) } }
}

// sliding aggregates each frame. It starts afresh only when the frame's start has moved.
func sliding(a Aggregator, buffer []value) func(*window) value {
	start, end, result := -1, 0, value(nil)
	return func(w *window) value {
		if w.start == start && w.end == end {
			return result
		} else if w.start != start {
			clear(buffer)
			start, end = w.start, w.start
		}
		for ; end < w.end; end++ {
			a.c.Spend(1)
			a.Add(buffer, w.rows[end])
		}
		result = a.Result(buffer)
		return result
	}
}
