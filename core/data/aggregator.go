package data

// An Aggregator says how the values of one key become one value.
type Aggregator func(p Part) Combiner

// A Combiner is an aggregator at work on one partition.
type Combiner struct {
	// Create starts a total from a key's first value, Add takes in another value, and Merge another total.
	Create     func(value Row) Row
	Add, Merge func(total, more Row) Row
	// Finish, if set, turns a complete total into a value of the program's.
	Finish func(total Row) Row
}

func ofTwo(f func(...Row) Row) func(a, b Row) Row { return func(a, b Row) Row { return f(a, b) } }

func itself(row Row) Row { return row }

// Combining is the aggregator of combineByKey.
func Combining(create, add, merge Func) Aggregator {
	return func(p Part) Combiner {
		first := p.Use(create)
		return Combiner{Create: func(v Row) Row { return first(v) }, Add: ofTwo(p.Use(add)), Merge: ofTwo(p.Use(merge))}
	}
}

// Reducing is the aggregator of reduceByKey.
func Reducing(f Func) Aggregator {
	return func(p Part) Combiner {
		combine := ofTwo(p.Use(f))
		return Combiner{Create: itself, Add: combine, Merge: combine}
	}
}

// Folding is the aggregator of foldByKey and aggregateByKey. Each key starts from a zero of its own.
func Folding(zero Row, add, merge Func) Aggregator {
	return func(p Part) Combiner {
		step := ofTwo(p.Use(add))
		return Combiner{Create: func(v Row) Row { return step(p.Fresh(zero), v) }, Add: step, Merge: ofTwo(p.Use(merge))}
	}
}

// Grouping is the aggregator of groupByKey.
func Grouping(p Part) Combiner {
	return Combiner{
		Create: func(v Row) Row { return &Batch{[]Row{v}} },
		Add: func(group, v Row) Row {
			group.(*Batch).Rows = append(group.(*Batch).Rows, v)
			return group
		},
		Merge: func(group, more Row) Row {
			group.(*Batch).Rows = append(group.(*Batch).Rows, more.(*Batch).Rows...)
			return group
		},
		Finish: func(group Row) Row { return p.Group(group.(*Batch).Rows) },
	}
}

// Counting is the aggregator of countByKey.
func Counting(p Part) Combiner {
	return Combiner{
		Create: func(Row) Row { return Count(1) },
		Add:    func(total, _ Row) Row { return total.(Count) + 1 },
		Merge:  func(total, more Row) Row { return total.(Count) + more.(Count) },
		Finish: func(total Row) Row { return p.Long(int64(total.(Count))) },
	}
}

// Deduplicating is the aggregator of distinct, which keeps a key's first value.
func Deduplicating(Part) Combiner {
	first := func(total, _ Row) Row { return total }
	return Combiner{Create: itself, Add: first, Merge: first}
}

// Before is the half of an aggregation that comes before a shuffle. It gives a partial total for each key.
func (a Aggregator) Before(layout Layout) Pipe {
	return func(p Part, rows Rows) Rows {
		c := a(p)
		return combined(p, rows, c.Create, c.Add, nil).Pairs(p, layout)
	}
}

// After is the half that merges the partial totals.
func (a Aggregator) After(layout Layout) Pipe {
	return func(p Part, rows Rows) Rows {
		c := a(p)
		return combined(p, rows, itself, c.Merge, c.Finish).Pairs(p, layout)
	}
}

// AtOnce aggregates the values where they all are.
func (a Aggregator) AtOnce(layout Layout) Pipe {
	return func(p Part, rows Rows) Rows {
		c := a(p)
		return combined(p, rows, c.Create, c.Add, c.Finish).Pairs(p, layout)
	}
}

func combined(p Part, rows Rows, create func(Row) Row, add func(total, more Row) Row, finish func(Row) Row) *Table {
	var table Table
	for row := range rows {
		key, value := p.Split(row)
		if i := table.Slot(p, key); table.Values[i] == nil {
			table.Values[i] = create(value)
		} else {
			table.Values[i] = add(table.Values[i], value)
		}
	}
	for i, total := range table.Values {
		if finish != nil {
			table.Values[i] = finish(total)
		}
	}
	return &table
}
