package execute

import (
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/optimizer"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A joining is one join, with its subqueries' values put in.
type joining struct {
	physical.Join
	keys    [2][]*expr.Expr
	rest    []*expr.Expr
	columns [2][]*expr.Expr
	row     maker
}

func (q *Query) join(n *physical.Node, op physical.Join) *rdd.RDD {
	j := joining{Join: op, row: makerOf(n.Output), columns: [2][]*expr.Expr{n.Inputs[0].Output, n.Inputs[1].Output}}
	j.keys, j.rest = op.Parts(q.bound(n.Exprs))
	if op.Broadcasts() {
		return q.broadcastJoin(n, j)
	}
	left, right := q.lower(n.Inputs[0]), q.lower(n.Inputs[1])
	if op.Strategy == physical.SortMerge && op.Type == logical.RightOuter {
		j.Build = 0
	}
	combine := func(p data.Part, inputs ...data.Rows) data.Rows {
		if op.Strategy == physical.SortMerge && op.Type == logical.FullOuter {
			return j.mergeFully(p, inputs)
		}
		m := j.newMatcher(p, j.newTable(p, inputs[j.Build]))
		return data.Concatenated(data.Expanded(inputs[1-j.Build], m.joined), m.leftOver)
	}
	if op.Strategy == physical.Cartesian {
		return left.Cartesian(right).Combines(combine)
	}
	return left.Zip(n.Name(), false, right).Combines(combine)
}

// broadcastJoin joins each partition of one side to all of the other.
// If rows of that are kept without a match, one more task gathers which have had one, through a shuffle.
func (q *Query) broadcastJoin(n *physical.Node, j joining) *rdd.RDD {
	built, streamed := q.exchangeOf(n.Inputs[j.Build]).broadcast(), q.lower(n.Inputs[1-j.Build])
	var shared *table // the executors build it once, not each task
	matcherFor := func(p data.Part) *matcher {
		if built.Gap != nil {
			p.GiveUp(built.Gap)
		} else if p.Allow(len(built.Rows)); shared == nil {
			shared = j.newTable(p, data.Of(built.Rows...))
		}
		return j.newMatcher(p, shared)
	}
	joined := streamed.Map(n.Name()).Does(func(p data.Part, rows data.Rows) data.Rows { return data.Expanded(rows, matcherFor(p).joined) })
	if built.Gap != nil {
		joined.Lacks(built.Gap)
	}
	if terms.MayDrop(j.Type, j.Build) {
		return joined
	}
	joined.Planned = &rdd.Planned{Share: 1}
	found := streamed.Map(n.Name()).Does(func(p data.Part, rows data.Rows) data.Rows {
		m := matcherFor(p)
		data.Drain(p, data.Expanded(rows, m.joined))
		return data.Of(terms.Map(slices.Sorted(maps.Keys(m.matched)), func(i int) data.Row { return &types.Row{Values: []types.Value{int64(i)}} })...)
	})
	found.Planned = &rdd.Planned{}
	rest := q.singlePartition(n, found).Map(n.Name()).Does(func(p data.Part, indexes data.Rows) data.Rows {
		m := matcherFor(p)
		for index := range indexes {
			m.matched[int(valuesOf(index)[0].(int64))] = true
		}
		return m.leftOver
	})
	rest.Planned = &rdd.Planned{Share: 1}
	if !j.givesPairs() {
		return rest
	}
	return q.sc.Union(joined, rest)
}

// givesPairs is false for the joins that only test the rows of their left side.
func (j joining) givesPairs() bool {
	return j.Type != logical.LeftSemi && j.Type != logical.LeftAnti && j.Type != logical.ExistenceJoin
}

// A table holds the side that a join builds. Without keys, all its rows have the same.
type table struct {
	rows       [][]types.Value
	byKey      map[string][]int
	hasNullKey bool
}

// newTable lists a key's rows in the order in which Spark's join meets them: a hash table gives the newest first.
func (j joining) newTable(p data.Part, rows data.Rows) *table {
	t := &table{byKey: map[string][]int{}}
	for i, row := range keyedRows(p, j.keys[j.Build], j.columns[j.Build], rows) {
		if t.rows = append(t.rows, valuesOf(row.row)); hasNull(row.key) {
			t.hasNullKey = true
		} else {
			key := types.Key(row.key...)
			t.byKey[key] = append(t.byKey[key], i)
		}
	}
	if j.Strategy == physical.BroadcastHash || j.Strategy == physical.ShuffledHash {
		for _, matches := range t.byKey {
			slices.Reverse(matches)
		}
	}
	return t
}

// A matcher is a join at work on one partition.
type matcher struct {
	joining
	*table
	part  data.Part
	keyOf func([]types.Value) []types.Value
	test  functions.Eval
	// matched holds the rows of the table that have had a match, if the join must know.
	matched map[int]bool
}

func (j joining) newMatcher(p data.Part, t *table) *matcher {
	m := &matcher{joining: j, table: t, part: p, keyOf: functions.CompileAll(p, j.keys[1-j.Build], j.columns[1-j.Build])}
	if len(j.rest) > 0 {
		m.test = functions.Compile(p, j.rest[0], slices.Concat(j.columns[:]...))
	}
	if !terms.MayDrop(j.Type, j.Build) {
		m.matched = map[int]bool{}
	}
	return m
}

// pair puts a streamed row and a built one in the order of their sides. Either may be nil, for nulls.
func (j joining) pair(streamed, built []types.Value) []types.Value {
	var sides [2][]types.Value
	sides[1-j.Build], sides[j.Build] = streamed, built
	both := make([]types.Value, len(j.columns[0])+len(j.columns[1]))
	copy(both, sides[0])
	copy(both[len(j.columns[0]):], sides[1])
	return both
}

// joined gives what one streamed row adds to the result.
func (m *matcher) joined(row data.Row) data.Rows {
	return func(yield func(data.Row) bool) {
		values := valuesOf(row)
		key, matches := known(m.part, m.keyOf(values)), 0
		if m.NullAware && len(m.rows) > 0 && (m.hasNullKey || hasNull(key)) {
			return
		}
		for _, i := range m.byKey[types.Key(key...)] {
			m.part.Spend(1)
			both := m.pair(values, m.rows[i])
			if m.test != nil && !optimizer.Holds(m.part, m.test(both)) {
				continue
			}
			if matches++; m.matched != nil {
				m.matched[i] = true
			} else if !m.givesPairs() {
				break
			} else if matches > 1 && m.Type == logical.LeftSingle {
				m.part.Throw("SparkException", tooManyRows)
			}
			if m.givesPairs() && !yield(m.row(both)) {
				return
			}
		}
		if alone := m.alone(1-m.Build, values, matches > 0); alone != nil {
			yield(alone)
		}
	}
}

// alone is what a row of one side gives besides its pairs, or nil.
func (j joining) alone(side int, values []types.Value, matched bool) data.Row {
	switch {
	case terms.MayDrop(j.Type, side):
	case j.Type == logical.ExistenceJoin:
		return j.row(append(slices.Clip(values), matched))
	case !j.givesPairs():
		if matched == (j.Type == logical.LeftSemi) {
			return j.row(values)
		}
	case !matched && side == j.Build:
		return j.row(j.pair(nil, values))
	case !matched:
		return j.row(j.pair(values, nil))
	}
	return nil
}

// leftOver gives what the table's rows add by themselves, once all streamed rows have been tried.
func (m *matcher) leftOver(yield func(data.Row) bool) {
	for i := 0; m.matched != nil && i < len(m.rows); i++ {
		if alone := m.alone(m.Build, m.rows[i], m.matched[i]); alone != nil && !yield(alone) {
			return
		}
	}
}

// mergeFully walks two sorted sides in step, and joins each key's rows by themselves.
func (j joining) mergeFully(p data.Part, inputs []data.Rows) data.Rows {
	return func(yield func(data.Row) bool) {
		left, right := keyedRows(p, j.keys[0], j.columns[0], inputs[0]), keyedRows(p, j.keys[1], j.columns[1], inputs[1])
		m := j.newMatcher(p, nil)
		for len(left)+len(right) > 0 {
			lefts, rights := nextKey(left, right)
			m.table, m.matched = j.newTable(p, rowsIn(right[:rights])), map[int]bool{}
			for row := range data.Concatenated(data.Expanded(rowsIn(left[:lefts]), m.joined), m.leftOver) {
				if !yield(row) {
					return
				}
			}
			left, right = left[lefts:], right[rights:]
		}
	}
}

// nextKey counts the rows that each side has of the lowest key that is left. A key with a null is one row's alone.
func nextKey(left, right []keyed) (lefts, rights int) {
	switch {
	case len(right) == 0 || len(left) > 0 && hasNull(left[0].key):
		return 1, 0
	case len(left) == 0 || hasNull(right[0].key):
		return 0, 1
	}
	lowest := slices.MinFunc([]keyed{left[0], right[0]}, func(a, b keyed) int { return types.Compare(a.key, b.key) })
	count := func(rows []keyed) (n int) {
		for n < len(rows) && types.Compare(rows[n].key, lowest.key) == 0 {
			n++
		}
		return n
	}
	return count(left), count(right)
}
