package cluster

import (
	"math"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
)

// mostBytes is where a load stops growing, since each union of an RDD with itself doubles it.
const mostBytes = 4 * MaxSourceBytes

// A load is some data as the cost model sees it: the rows that were computed, and what they stand for.
type load struct {
	// rows and records are as in a history.Size.
	rows, records int64
	assumed       bool
	// count and bytes are the rows and the bytes that it stands for.
	count, bytes float64
	// actual is the bytes that are known to be there, and chosen those that follow from sizes that the learner set.
	actual, chosen float64
}

func actualLoad(amount data.Amount) load {
	bytes := float64(amount.Bytes)
	return load{rows: amount.Rows, count: float64(amount.Rows), bytes: bytes, actual: bytes}
}

func assumedLoad(bytes float64) load {
	return load{assumed: true, count: bytes / AssumedRowBytes, bytes: bytes}
}

func (l load) plus(more load) load {
	sum := load{
		l.rows + more.rows, l.records + more.records, l.assumed || more.assumed,
		l.count + more.count, l.bytes + more.bytes, l.actual + more.actual, l.chosen + more.chosen,
	}
	if sum.bytes > mostBytes {
		return sum.times(mostBytes / sum.bytes)
	}
	return sum
}

// times is a share or a multiple of the load.
func (l load) times(factor float64) load {
	l.rows, l.records, l.actual = whole(float64(l.rows)*factor), whole(float64(l.records)*factor), l.actual*factor
	return l.magnified(factor)
}

// magnified is the same rows, standing for more.
func (l load) magnified(factor float64) load {
	l.count, l.bytes, l.chosen = l.count*factor, l.bytes*factor, l.chosen*factor
	return l
}

// scale is how many rows each computed row stands for.
func (l load) scale() float64 {
	if l.actual == 0 {
		return 1
	}
	return l.bytes / l.actual
}

// yielding is the load of the rows that were computed from this one. Each stands for as many as its input did.
func (l load) yielding(amount data.Amount) load {
	made := actualLoad(amount).magnified(l.scale())
	if l.bytes > 0 {
		made.chosen = made.bytes * l.chosen / l.bytes
	}
	return made
}

// unknown is the load as it is assumed to be after a step whose rows are not known.
func (l load) unknown() load {
	l.rows, l.records, l.assumed = 0, 0, true
	return l
}

// part is the share of the load that has a size.
func (l load) part(size history.Size) load {
	l = l.times(float64(size.Bytes) / max(l.bytes, 1))
	l.rows, l.records = size.Rows, size.Records
	return l
}

// sure is the bytes that rest on no default size. Only those may fail a job, or fill the default memory.
func (l load) sure() float64 { return min(max(l.actual, l.chosen), l.bytes) }

func (l load) guessed() float64 { return l.bytes - l.sure() }

func (l load) size() history.Size {
	return history.Size{Rows: l.rows, Records: l.records, Bytes: whole(l.bytes), Assumed: l.assumed}
}

func whole(x float64) int64 { return int64(math.Round(min(x, mostBytes))) }
