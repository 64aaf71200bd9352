package rows

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
)

// An origin is what a row was made from.
type origin struct {
	rows []row
	// anyOf is set in place of rows if the row may come from anything in some cells.
	anyOf []cell
	// partial is set if it may also come from rows that were not kept.
	partial bool
}

// origin works out what a row was made from, when its cell held what is given.
func (r row) origin(held content) origin {
	switch made := held.First[r.index]; {
	case r.kind == fetchedKind:
		return r.bucketed(held.task)
	case held.fromCache || held.task.Stage != r.stage.ID || len(r.routes) == 0:
		return origin{}
	case worksRowByRow(r.call.Operator) && r.kind == operatorKind && made.From >= 0 && len(r.routes) == 1:
		return r.streamed(made.From, held.task)
	}
	return r.gathered(held)
}

func (r row) streamed(from int, task *history.Task) origin {
	input := r.inputs()[0]
	switch held := input.seenBy(task); {
	case held.status != filled:
		return origin{anyOf: []cell{input}}
	case from >= len(held.First):
		return origin{partial: true}
	}
	return origin{rows: []row{{input, from}}}
}

// bucketed finds a fetched row in the buckets, which a reducer reads in the order of the map tasks.
func (r row) bucketed(reducer *history.Task) origin {
	index := r.index
	for bucket := range r.buckets {
		switch held := bucket.at(reducer.From); {
		case index < len(held.First):
			return origin{rows: []row{{bucket, index}}}
		case index < held.Count:
			return origin{partial: true}
		default:
			index -= held.Count
		}
	}
	return origin{}
}

// gathered finds the rows that are like a row, among all that its operator read.
func (r row) gathered(held content) (o origin) {
	made, oneToOne := held.First[r.index], false
	var first likeness
	var firstRow history.Row
	for i, route := range r.routes {
		like := r.likenessTo(i)
		if like.alike == nil {
			return origin{anyOf: r.inputs()}
		}
		oneToOne = like.oneToOne || r.kind == filesKind && mergingOf(r.traffic(held.task)) == unmerged
		for _, partition := range route.partitionsFor(r.partition) {
			for _, input := range route.from.cellsOf(partition) {
				from := input.seenBy(held.task)
				for index, candidate := range from.First {
					if like.alike(made, candidate) && !(oneToOne && o.partial) {
						if o.rows = append(o.rows, row{input, index}); len(o.rows) == 1 {
							first, firstRow = like, candidate
						}
					}
				}
				o.partial = o.partial || !from.complete()
			}
		}
	}
	dealt := r.kind == filesKind && r.dealsOut() // so that equal rows part ways
	switch {
	case len(o.rows) == 0 && !o.partial, dealt && len(o.rows) > 1:
		return origin{anyOf: r.inputs()}
	case oneToOne && len(o.rows) > 0:
		return o.nth(countAlike(first, held.First[:r.index], firstRow))
	}
	return o
}

func countAlike(like likeness, made []history.Row, from history.Row) (count int) {
	for _, earlier := range made {
		if like.alike(earlier, from) {
			count++
		}
	}
	return count
}

func (o origin) nth(n int) origin {
	if n >= len(o.rows) {
		return origin{partial: true}
	}
	return origin{rows: o.rows[n : n+1]}
}

// traffic returns the counts of what a map task had for its shuffle, and of what it wrote.
func (c cell) traffic(task *history.Task) (had, wrote history.Rows) {
	for _, input := range c.inputs() {
		had = plus(had, input.seenBy(task).Rows)
	}
	for _, bucket := range c.stage.run.seenBy(task).Buckets {
		wrote = plus(wrote, bucket.Rows)
	}
	return had, wrote
}

func plus(a, b history.Rows) history.Rows {
	return history.Rows{Count: a.Count + b.Count, Values: a.Values + b.Values}
}

// A merging is what a map task does to the rows that share a key. It is a word of the catalogs.
type merging string

const (
	unmerged merging = "byKey"
	combined merging = "combined" // into one value
	grouped  merging = "grouped"  // into a list of them all, as PySpark's groupByKey and joins do
)

func mergingOf(had, wrote history.Rows) merging {
	switch {
	case wrote.Count >= had.Count:
		return unmerged
	case wrote.Values >= had.Count:
		return grouped
	}
	return combined
}

// outputs returns the cells that may hold what comes of a cell's rows.
func (c cell) outputs() (cells []cell) {
	if c.kind == filesKind {
		return c.fetchers()
	}
	for _, task := range c.tasks() {
		for _, other := range c.stage.cellsOfTask(task.Partition) {
			if !slices.Contains(c.consumers, other.column) || slices.Contains(cells, other) || !slices.Contains(other.inputs(), c) {
				continue
			}
			cells = append(cells, other)
			for _, bucket := range c.stage.run.seenBy(task).Buckets {
				if other.part = bucket.Reducer; other.kind == filesKind && bucket.Reducer > 0 {
					cells = append(cells, other)
				}
			}
		}
	}
	return cells
}

// A fate is what has come of a row by some step.
type fate struct {
	rows []row
	// anyOf holds the cells in which any row may have come of it.
	anyOf []cell
	// settled is set if nothing more will come of it, and nothing has among the rows that were not kept.
	settled bool
}

func (r row) fate(step int) fate {
	outputs := r.outputs()
	f := fate{settled: len(outputs) > 0}
	for _, output := range outputs {
		held := output.at(step)
		f.settled = f.settled && held.status == filled && held.complete() && held.Whole
		for index := range held.First {
			o := row{output, index}.origin(held)
			if slices.Contains(o.rows, r) {
				f.rows = append(f.rows, row{output, index})
			} else if slices.Contains(o.anyOf, r.cell) && !slices.Contains(f.anyOf, output) {
				f.anyOf = append(f.anyOf, output)
			}
		}
	}
	return f
}

// longestTrail bounds the rows that a trail follows in each direction, since in a loop it spreads to everything.
const longestTrail = 400

// A trail is all that a row came from and all that has come of it.
type trail struct {
	rows  map[row]bool
	cells map[cell]bool // in which it is not known which rows
	links [][2]row
}

func (r row) trail(step int) trail {
	t := trail{rows: map[row]bool{r: true}, cells: map[cell]bool{}}
	t.spread(r, func(at row) ([]row, []cell) {
		held := at.at(step)
		if at.index >= len(held.First) { // its files are lost
			return nil, nil
		}
		o := at.origin(held)
		for _, from := range o.rows {
			t.links = append(t.links, [2]row{from, at})
		}
		return o.rows, o.anyOf
	})
	t.spread(r, func(at row) ([]row, []cell) {
		f := at.fate(step)
		for _, to := range f.rows {
			t.links = append(t.links, [2]row{at, to})
		}
		return f.rows, f.anyOf
	})
	return t
}

func (t *trail) spread(start row, neighbours func(row) ([]row, []cell)) {
	reached := []row{start}
	for i := 0; i < min(len(reached), longestTrail); i++ {
		rows, cells := neighbours(reached[i])
		for _, next := range rows {
			if !t.rows[next] {
				reached, t.rows[next] = append(reached, next), true
			}
		}
		for _, c := range cells {
			t.cells[c] = true
		}
	}
}
