package physical

import (
	"testing"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func TestABloomFilterNeedsASmallFilteredSideAndAHugeShuffledScan(t *testing.T) {
	var at vocab.Span
	scan := func(id int, bytes int64) *Node {
		n := newNode(at, Scan{Files: &Files{Bytes: bytes}}, nil, []*expr.Expr{terms.Alias(id, "key", terms.Int(at, 0)).AsColumn()})
		n.Estimate = float64(bytes)
		return n
	}
	for _, c := range []struct {
		strategy     string
		large, small int64
		noted        bool
	}{
		{SortMerge, 10 << 30, 10 << 20, true},
		{SortMerge, 9 << 30, 10 << 20, false},
		{SortMerge, 10 << 30, 11 << 20, false},
		{BroadcastHash, 10 << 30, 10 << 20, false},
	} {
		large, small := scan(1, c.large), scan(2, c.small)
		filtered := above(at, logical.Filter{}, []*expr.Expr{terms.Test(">", small.Output[0], terms.Int(at, 5))}, small)
		filtered.Estimate = small.Estimate
		join := newNode(at, Join{Strategy: c.strategy, Type: logical.Inner, Build: 1, Keys: 1}, []*expr.Expr{large.Output[0], small.Output[0]}, nil, large, filtered)
		noted := false
		Planner{}.RuntimeFilters(join, func(_ vocab.Span, note vocab.Message) { noted = note.Key == "query.bloomFilter" })
		if noted != c.noted {
			t.Errorf("%+v: noted is %t", c, noted)
		}
	}
}
