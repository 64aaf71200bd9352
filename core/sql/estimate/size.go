// Package estimate says what Spark can tell of a plan's result without running it: its size, the most rows that it can have,
// and the keys that no two of them share. The sizes are as rough as Spark's: a filter changes nothing, and a join is a product.
package estimate

import (
	"math"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// Stats is the size of a plan's result.
type Stats struct {
	Bytes float64
	// Rows is -1 unless it is known.
	Rows int64
	// Measured is set if it comes from a stage that has run, and Assumed if that only stood for data of an assumed size.
	Measured, Assumed bool
}

// Boundless is the size of what Spark knows nothing about, such as an RDD.
const Boundless = float64(math.MaxInt64)

// Sized is the Source of a Relation, or the Origin of a checkpoint.
type Sized interface{ Stats() Stats }

func (s Stats) Stats() Stats { return s }

// Bytes is Stats of which only the size is known.
func Bytes(bytes float64) Stats { return Stats{Bytes: min(max(math.Floor(bytes), 1), 1e300), Rows: -1} }

// Width is the bytes that a row is supposed to take.
func Width(columns []*expr.Expr) float64 {
	width := 8
	for _, column := range columns {
		width += column.Type.DefaultSize()
	}
	return float64(width)
}

func ofRows(rows int64, p *logical.Plan) Stats {
	return Stats{Bytes: max(float64(rows)*Width(p.Output()), 1), Rows: rows}
}

// Sizes remembers the Stats of a plan's parts. Use a new one once a stage has ended.
type Sizes map[*logical.Plan]Stats

// Of is the size of a plan's result.
func (s Sizes) Of(p *logical.Plan) Stats {
	if _, ok := s[p]; !ok {
		s[p] = s.workOut(p)
	}
	return s[p]
}

func (s Sizes) workOut(p *logical.Plan) Stats {
	switch op := p.Op.(type) {
	case logical.Relation:
		return op.Source.(Sized).Stats()
	case logical.LogicalRDD:
		if origin, ok := op.Origin.(Sized); ok {
			return origin.Stats()
		}
		return Bytes(Boundless)
	case *logical.LocalRelation:
		return Stats{Bytes: float64(len(op.Rows)) * Width(p.Exprs), Rows: int64(len(op.Rows))}
	case logical.OneRowRelation:
		return Bytes(1)
	case logical.Range:
		return Stats{Bytes: 8 * float64(RangeLength(op)), Rows: RangeLength(op)}
	case logical.Union:
		var total float64
		for _, input := range p.Inputs {
			total += s.Of(input).Bytes
		}
		return Bytes(total)
	case logical.Join:
		if left := s.Of(p.Inputs[0]); op.Type == logical.LeftSemi || op.Type == logical.LeftAnti {
			return left
		}
		return Bytes(max(s.Of(p.Inputs[0]).Bytes, 1) * max(s.Of(p.Inputs[1]).Bytes, 1))
	}
	return s.ofUnary(p, s.Of(p.Inputs[0]))
}

func (s Sizes) ofUnary(p *logical.Plan, input Stats) Stats {
	byWidth := math.Floor(input.Bytes * Width(p.Output()) / Width(p.Inputs[0].Output()))
	switch op := p.Op.(type) {
	case logical.Aggregate:
		if op.Keys == 0 {
			return ofRows(1, p)
		}
	case logical.Limit:
		if input.Rows >= 0 {
			return ofRows(min(input.Rows, int64(op.Count)), p)
		}
		return ofRows(int64(op.Count), p)
	case logical.Expand:
		return Bytes(byWidth * float64(len(terms.ExpandedRows(op, p.Exprs))))
	case logical.Sample:
		return Bytes(math.Ceil(input.Bytes * (op.Upper - op.Lower)))
	case logical.Generate, logical.EvalPython, *logical.MapPartitions:
		return Bytes(input.Bytes)
	}
	return Bytes(byWidth)
}

// RangeLength counts the numbers of a range.
func RangeLength(r logical.Range) int64 {
	span, step := uint64(r.End-r.Start), uint64(r.Step)
	if r.Step < 0 {
		span, step = -span, -step
	}
	if r.End == r.Start || r.End > r.Start != (r.Step > 0) {
		return 0
	}
	return int64(min((span-1)/step+1, math.MaxInt64))
}
