package data

import (
	"cmp"
	"slices"
)

// An Order says how an operator sorts.
type Order struct {
	// Compare gives up if it cannot tell.
	Compare func(a, b Row) int
	// By, if set, gives what to compare in place of a key.
	By         *Func
	Descending bool
}

// Rank returns the function that gives what is compared for a key.
func (o Order) Rank(p Part) func(key Row) Row {
	if o.By == nil {
		return itself
	}
	by := p.Use(*o.By)
	return func(key Row) Row { return by(key) }
}

// Sort orders whole rows. Equal ones keep their order.
func (o Order) Sort(p Part, rows Rows) Rows { return o.sort(p, rows, o.Rank(p)) }

// SortKeys orders pairs by their keys.
func (o Order) SortKeys(p Part, rows Rows) Rows {
	rank := o.Rank(p)
	return o.sort(p, rows, func(row Row) Row { return rank(p.Field(row, 0)) })
}

func (o Order) sort(_ Part, rows Rows, rank func(Row) Row) Rows {
	all := slices.Collect(rows)
	ranks := slices.Collect(Changed(Of(all...), rank))
	order := upto(len(all))
	slices.SortFunc(order, func(i, j int) int {
		sign := o.Compare(ranks[i], ranks[j])
		if o.Descending {
			sign = -sign
		}
		return cmp.Or(sign, i-j)
	})
	for to, from := range order {
		ranks[to] = all[from]
	}
	return Of(ranks...)
}

// Range is the partition for a rank, given the ascending bounds between the partitions.
func (o Order) Range(bounds []Row, rank Row) int {
	partition, _ := slices.BinarySearchFunc(bounds, rank, o.Compare)
	if o.Descending {
		return len(bounds) - partition
	}
	return partition
}
