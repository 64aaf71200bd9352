package execute

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A keyed row has its sort key beside it.
type keyed struct {
	row data.Row
	key []types.Value
}

func keyedRows(p data.Part, orders, input []*expr.Expr, rows data.Rows) (all []keyed) {
	keyOf := functions.CompileAll(p, orders, input)
	for row := range rows {
		all = append(all, keyed{row, known(p, keyOf(valuesOf(row)))})
	}
	return all
}

func rowsIn(all []keyed) data.Rows {
	return data.Of(terms.Map(all, func(k keyed) data.Row { return k.row })...)
}

// comparing orders the values of some Orders.
func comparing(orders []*expr.Expr) func(a, b []types.Value) int {
	ways := terms.Map(orders, func(e *expr.Expr) expr.Order { return e.Op.(expr.Order) })
	return func(a, b []types.Value) int {
		for i, way := range ways {
			sign, reversed := types.Compare(a[i], b[i]), way.Descending
			if a[i] == nil || b[i] == nil {
				reversed = !way.NullsFirst
			}
			if sign != 0 && reversed {
				return -sign
			} else if sign != 0 {
				return sign
			}
		}
		return 0
	}
}

func sortedStably(all []keyed, orders []*expr.Expr) []keyed {
	compare, places := comparing(orders), rdd.Upto(len(all))
	slices.SortFunc(places, func(i, j int) int { return cmp.Or(compare(all[i].key, all[j].key), i-j) })
	return terms.Map(places, func(i int) keyed { return all[i] })
}

// sorting keeps equal rows in their order, but for one quirk. Spark sorts by a single number with a radix sort,
// for which it moves each null to the front by swapping it with the first row that is not null.
func sorting(orders, input []*expr.Expr) data.Pipe {
	t := orders[0].Args[0].Type
	byRadix := len(orders) == 1 && t.Mutable() && t.DefaultSize() <= 8
	return func(p data.Part, rows data.Rows) data.Rows {
		all, nulls := keyedRows(p, orders, input, rows), 0
		for i := range all {
			if byRadix && all[i].key[0] == nil {
				all[i], all[nulls] = all[nulls], all[i]
				nulls++
			}
		}
		p.Spend(len(all))
		return rowsIn(sortedStably(all, orders))
	}
}

// topRows keeps the first rows in an order. Which of several equal rows those are follows from how Spark selects them:
// it gathers twice as many as it wants, and then keeps the better half by a quickselect.
func topRows(count int, orders, input []*expr.Expr) data.Pipe {
	compare := comparing(orders)
	before := func(a, b keyed) int { return compare(a.key, b.key) }
	return func(p data.Part, rows data.Rows) data.Rows {
		var kept []keyed
		var worst keyed
		for _, next := range keyedRows(p, orders, input, rows) {
			if len(kept) < count {
				if kept = append(kept, next); len(kept) == 1 || before(next, worst) > 0 {
					worst = next
				}
			} else if before(next, worst) < 0 {
				if kept = append(kept, next); len(kept)-count == count {
					kept = betterHalf(kept, before)
					worst = slices.MaxFunc(kept, before)
				}
			}
		}
		return rowsIn(sortedStably(kept, orders)[:min(count, len(kept))])
	}
}

func betterHalf(rows []keyed, before func(a, b keyed) int) []keyed {
	half, low, high := len(rows)/2, 0, len(rows)-1
	for rounds := 3 * bits.Len(uint(high-1)); low < high; {
		middle, split := (low+high+1)/2, low
		pivot := rows[middle]
		rows[middle] = rows[high]
		for i := low; i < high; i++ {
			if before(rows[i], pivot) < 0 {
				rows[split], rows[i] = rows[i], rows[split]
				split++
			}
		}
		rows[high], rows[split] = rows[split], pivot
		if split == half {
			break
		} else if split > half {
			high = split - 1
		} else {
			low = max(split, low+1)
		}
		if rounds--; rounds <= 0 {
			slices.SortStableFunc(rows[low:high+1], before)
			break
		}
	}
	return rows[:half]
}

// runs gives each stretch of rows that share some keys.
func runs(p data.Part, keys, input []*expr.Expr, rows data.Rows, each func(run []data.Row) data.Rows) data.Rows {
	return func(yield func(data.Row) bool) {
		all := keyedRows(p, keys, input, rows)
		for len(all) > 0 {
			end := 1
			for end < len(all) && types.Compare(all[0].key, all[end].key) == 0 {
				end++
			}
			for row := range each(slices.Collect(rowsIn(all[:end]))) {
				if !yield(row) {
					return
				}
			}
			all = all[end:]
		}
	}
}

func windowing(columns, input []*expr.Expr, row maker) data.Pipe {
	return func(p data.Part, rows data.Rows) data.Rows {
		computes := terms.Map(columns, func(column *expr.Expr) func([][]types.Value) []types.Value {
			return functions.CompileWindow(p, column.Args[0], input)
		})
		return runs(p, terms.WindowKeys(columns[0]), input, rows, func(run []data.Row) data.Rows {
			window := terms.Map(run, valuesOf)
			longer := terms.Map(window, slices.Clip)
			for _, compute := range computes {
				for i, value := range compute(window) {
					longer[i] = append(longer[i], value)
				}
			}
			return data.Of(terms.Map(longer, row)...)
		})
	}
}

func limitingGroups(count int, rank *expr.Expr, input []*expr.Expr) data.Pipe {
	return func(p data.Part, rows data.Rows) data.Rows {
		rankOf := functions.CompileWindow(p, rank, input)
		return runs(p, terms.WindowKeys(rank), input, rows, func(run []data.Row) data.Rows {
			ranks := known(p, rankOf(terms.Map(run, valuesOf)))
			return data.Of(run[:len(terms.Where(ranks, func(rank types.Value) bool { return rank.(int64) <= int64(count) }))]...)
		})
	}
}
