package data

import "slices"

// Cogroup gathers the values of each key from several inputs, as a tuple with a group for each.
func Cogroup(p Part, layout Layout, inputs ...Rows) Rows {
	var tagged []Row
	for side, input := range inputs {
		tagged = slices.AppendSeq(tagged, Tagging(side)(p, input))
	}
	return Chain(Aggregator(Grouping).Before(layout), Untagging(len(inputs)))(p, Of(tagged...))
}

// Tagging marks each value with the input that it comes from.
func Tagging(side int) Pipe {
	return Each(func(p Part, row Row) Row { return p.Tuple(p.Field(row, 0), Addressed{side, p.Field(row, 1)}) })
}

// Untagging sorts each key's batch of tagged values into a group for each input.
func Untagging(sides int) Pipe {
	return Each(func(p Part, row Row) Row {
		values := make([][]Row, sides)
		for _, tagged := range p.Field(row, 1).(*Batch).Rows {
			side := tagged.(Addressed)
			values[side.To] = append(values[side.To], side.Row)
		}
		groups := make([]Row, sides)
		for i := range groups {
			groups[i] = p.Group(values[i])
		}
		return p.Tuple(p.Field(row, 0), p.Tuple(groups...))
	})
}

// A Join says which sides keep the keys that the other lacks.
type Join struct{ KeepsLeft, KeepsRight bool }

// Pairs turns cogrouped rows into every pairing of a left value with a right one.
func (j Join) Pairs(p Part, rows Rows) Rows {
	side := func(values []Row, optional bool) []Row {
		if !optional {
			return values
		} else if len(values) == 0 {
			return []Row{p.Maybe(nil)}
		}
		return slices.Collect(Changed(Of(values...), p.Maybe))
	}
	return Expanded(rows, func(row Row) Rows {
		key, left, right := sidesOf(p, row)
		left, right = side(left, j.KeepsRight), side(right, j.KeepsLeft)
		return Product(p, Of(left...), Of(right...), func(a, b Row) Row { return p.Tuple(key, p.Tuple(a, b)) })
	})
}

// InBoth keeps the cogrouped rows whose key both sides have.
func InBoth(p Part, rows Rows) Rows {
	return Kept(rows, func(row Row) bool {
		_, left, right := sidesOf(p, row)
		return len(left) > 0 && len(right) > 0
	})
}

// OnlyLeft turns cogrouped rows into the left side's pairs whose key the right side lacks.
func OnlyLeft(p Part, rows Rows) Rows {
	return Expanded(rows, func(row Row) Rows {
		key, left, right := sidesOf(p, row)
		if len(right) > 0 {
			return Of()
		}
		return Changed(Of(left...), func(value Row) Row { return p.Tuple(key, value) })
	})
}

// Subtract is the JVM's subtractByKey, which holds only the left side in its table.
func Subtract(p Part, left, right Rows) Rows {
	groups := Aggregator(Grouping).AtOnce(JavaHashMap)(p, left)
	var removed Table
	for row := range right {
		i := removed.Slot(p, p.Field(row, 0))
		removed.Values[i] = row
	}
	return FlattenValues(p, Kept(groups, func(row Row) bool { return removed.Find(p, p.Field(row, 0)) == nil }))
}

func sidesOf(p Part, row Row) (key Row, left, right []Row) {
	key, groups := p.Split(row)
	return key, slices.Collect(p.Items(p.Field(groups, 0))), slices.Collect(p.Items(p.Field(groups, 1)))
}

// Product pairs each left row with each right one. It goes through the right rows again for each.
func Product(p Part, left, right Rows, pair func(a, b Row) Row) Rows {
	return Expanded(left, func(a Row) Rows {
		return Changed(right, func(b Row) Row {
			p.Spend(rowSteps)
			return pair(a, b)
		})
	})
}

// rowSteps is the price of a row that no function of the program's has made. It bounds their memory.
const rowSteps = 4

// Zip pairs rows by their position. Both sides must have equally many.
func Zip(p Part, left, right Rows, pair func(a, b Row) Row) Rows {
	return func(yield func(Row) bool) {
		unequal := func() {
			p.Throw("SparkException", "Can only zip RDDs with same number of elements in each partition")
		}
		partners := slices.Collect(right)
		for row := range left {
			if len(partners) == 0 {
				unequal()
			}
			if !yield(pair(row, partners[0])) {
				return
			}
			partners = partners[1:]
		}
		if len(partners) > 0 {
			unequal()
		}
	}
}
