package data

import "slices"

// A Pipe is what an operator does to the rows of one partition.
type Pipe func(p Part, rows Rows) Rows

// Chain passes rows through several pipes in turn.
func Chain(pipes ...Pipe) Pipe {
	return func(p Part, rows Rows) Rows {
		for _, pipe := range pipes {
			rows = pipe(p, rows)
		}
		return rows
	}
}

// Unknowable stands for an operator whose rows cannot be known.
func Unknowable(gap *Gap) Pipe {
	return func(p Part, _ Rows) Rows {
		p.GiveUp(gap)
		return nil
	}
}

// Unchanged passes the rows on.
func Unchanged(_ Part, rows Rows) Rows { return rows }

// Changed gives one row for each row.
func Changed(rows Rows, change func(Row) Row) Rows {
	return func(yield func(Row) bool) {
		rows(func(row Row) bool { return yield(change(row)) })
	}
}

// Kept gives the rows that pass a test.
func Kept(rows Rows, keep func(Row) bool) Rows {
	return func(yield func(Row) bool) {
		rows(func(row Row) bool { return !keep(row) || yield(row) })
	}
}

// Expanded gives any number of rows for each row.
func Expanded(rows Rows, expand func(Row) Rows) Rows {
	return func(yield func(Row) bool) {
		rows(func(row Row) (more bool) {
			more = true
			expand(row)(func(inner Row) bool {
				more = yield(inner)
				return more
			})
			return more
		})
	}
}

// Concatenated gives the rows of each input in turn.
func Concatenated(inputs ...Rows) Rows {
	return func(yield func(Row) bool) {
		for _, input := range inputs {
			for row := range input {
				if !yield(row) {
					return
				}
			}
		}
	}
}

// Each is the pipe that changes each row by a rule of Spark's own.
func Each(change func(p Part, row Row) Row) Pipe {
	return func(p Part, rows Rows) Rows { return Changed(rows, func(row Row) Row { return change(p, row) }) }
}

// Map is map.
func Map(f Func) Pipe {
	return func(p Part, rows Rows) Rows {
		call := p.Use(f)
		return Changed(rows, func(row Row) Row { return call(row) })
	}
}

// Flatten gives the items of each row.
func Flatten(p Part, rows Rows) Rows { return Expanded(rows, p.Items) }

// FlatMap is flatMap.
func FlatMap(f Func) Pipe { return Chain(Map(f), Flatten) }

// Filter is filter.
func Filter(f Func) Pipe {
	return func(p Part, rows Rows) Rows {
		call := p.Use(f)
		return Kept(rows, func(row Row) bool { return p.Holds(call(row)) })
	}
}

// KeyBy is keyBy.
func KeyBy(f Func) Pipe {
	return func(p Part, rows Rows) Rows {
		call := p.Use(f)
		return Changed(rows, func(row Row) Row { return p.Tuple(call(row), row) })
	}
}

// MapValues is mapValues.
func MapValues(f Func) Pipe {
	return func(p Part, rows Rows) Rows {
		call := p.Use(f)
		return Changed(rows, func(row Row) Row { return p.Tuple(p.Field(row, 0), call(p.Field(row, 1))) })
	}
}

// FlattenValues pairs each key with each item of its value.
func FlattenValues(p Part, rows Rows) Rows {
	return Expanded(rows, func(row Row) Rows {
		key := p.Field(row, 0)
		return Changed(p.Items(p.Field(row, 1)), func(item Row) Row { return p.Tuple(key, item) })
	})
}

// FlatMapValues is flatMapValues.
func FlatMapValues(f Func) Pipe { return Chain(MapValues(f), FlattenValues) }

// MapPartitions is mapPartitions.
func MapPartitions(f Func) Pipe {
	return func(p Part, rows Rows) Rows { return p.Items(p.Use(f)(p.Iterator(rows))) }
}

// MapPartitionsWithIndex is mapPartitionsWithIndex.
func MapPartitionsWithIndex(f Func) Pipe {
	return func(p Part, rows Rows) Rows { return p.Items(p.Use(f)(p.Int(p.Index), p.Iterator(rows))) }
}

// Keys is keys.
func Keys(p Part, rows Rows) Rows { return Changed(rows, func(row Row) Row { return p.Field(row, 0) }) }

// Values is values.
func Values(p Part, rows Rows) Rows {
	return Changed(rows, func(row Row) Row { return p.Field(row, 1) })
}

// AsKeys makes each row the key of a pair, so that a keyed operator can compare whole rows.
func AsKeys(p Part, rows Rows) Rows {
	return Changed(rows, func(row Row) Row { return p.Tuple(row, p.Null()) })
}

// Glom is glom.
func Glom(p Part, rows Rows) Rows { return Of(p.Array(slices.Collect(rows))) }

// Copies gives each row as it arrives from another process.
func Copies(p Part, rows Rows) Rows { return Changed(rows, p.Copy) }

// Numbering pairs the rows with start, start + step, and so on. Where a partition starts depends on its index.
func Numbering(start func(partition int) int64, step int64) Pipe {
	return func(p Part, rows Rows) Rows {
		next := start(p.Index) - step
		return Changed(rows, func(row Row) Row {
			next += step
			return p.Tuple(row, p.Long(next))
		})
	}
}

// Indexing is the second half of zipWithIndex. The first has found the sizes of the partitions.
func Indexing(sizes Partition) Pipe {
	if sizes.Gap != nil {
		return Unknowable(sizes.Gap)
	}
	starts := []int64{0}
	for i, size := range sizes.Rows {
		starts = append(starts, starts[i]+int64(size.(Count)))
	}
	return Numbering(func(partition int) int64 { return starts[partition] }, 1)
}

// Size gives the number of rows, as one Count.
func Size(_ Part, rows Rows) Rows {
	var size Count
	for range rows {
		size++
	}
	return Of(size)
}

// First gives up to count rows, and computes no more.
func First(count int) Pipe {
	return func(_ Part, rows Rows) Rows {
		return func(yield func(Row) bool) {
			left := count
			rows(func(row Row) bool {
				left--
				return yield(row) && left > 0
			})
		}
	}
}

// Drain computes the rows and keeps none.
func Drain(_ Part, rows Rows) Rows {
	for range rows {
	}
	return Of()
}

// Fold gives the one row that results from adding each row to a zero.
func Fold(zero Row, add Func) Pipe {
	return func(p Part, rows Rows) Rows {
		total, call := p.Fresh(zero), p.Use(add)
		for row := range rows {
			total = call(total, row)
		}
		return Of(total)
	}
}

// Reduce gives the one row that results from combining them all, or none if there are none.
func Reduce(combine Func) Pipe {
	return func(p Part, rows Rows) Rows {
		var total []Row
		call := p.Use(combine)
		for row := range rows {
			if total == nil {
				total = []Row{row}
			} else {
				total[0] = call(total[0], row)
			}
		}
		return Of(total...)
	}
}
