package execute

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/pierrec/lz4/v4"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// This file is the sizes that adaptive execution goes by. They are measured where rows are known, and assumed where they are not.

// assumedCompression is the share of its size that a shuffle is taken to have on disk, where it cannot be compressed to see.
const assumedCompression = 0.5

// outcome waits for the exchange's job.
func (e *exchange) outcome() physical.Outcome {
	q, input := e.query, e.node.Inputs[0]
	if e.shuffle == nil {
		rows := e.broadcast()
		return q.sizeOf(input, data.Measure(nil, rows.Rows), rows.Gap == nil)
	}
	if e.job != nil {
		e.job.Results()
	}
	maps, reducers := e.input.NumPartitions, e.shuffle.Partitioner.Count
	o := e.shuffledSize()
	o.Maps, o.ByReducer = maps, make([]float64, reducers)
	if len(e.written) < maps {
		even := math.Ceil(o.Stats.Bytes * assumedCompression / float64(reducers))
		o.ByReducer = slices.Repeat([]float64{even}, reducers)
		o.ByMap = func(int) []float64 { return slices.Repeat([]float64{even / float64(maps)}, maps) }
		return o
	}
	sizes := make([]map[int]float64, maps)
	c := compressor{schema: terms.Schema(e.node.Output)}
	for task := range maps {
		sizes[task] = c.bucketSizes(e.written[task], reducers, scaleOf(input))
		for reducer, size := range sizes[task] {
			o.ByReducer[reducer] += size
		}
	}
	o.ByMap = func(reducer int) []float64 {
		return terms.Map(sizes, func(buckets map[int]float64) float64 { return buckets[reducer] })
	}
	return o
}

// sizeOf is the outcome of a stage that gave an amount, or whose rows are not known.
func (q *Query) sizeOf(n *physical.Node, amount data.Amount, known bool) physical.Outcome {
	if !known {
		return physical.Outcome{Done: true, Assumed: true, Stats: estimate.Stats{Bytes: math.Ceil(q.assumedBytes(n)), Rows: -1, Measured: true, Assumed: true}}
	}
	scale := scaleOf(n)
	stats := estimate.Stats{Bytes: math.Ceil(float64(amount.Bytes) * scale), Rows: int64(math.Ceil(float64(amount.Rows) * max(scale, 1))), Measured: true, Assumed: scale != 1}
	return physical.Outcome{Done: true, Assumed: scale != 1, Stats: stats}
}

// A compressor sizes up buckets as Spark writes them: each row after its length, in blocks of LZ4.
type compressor struct {
	schema      types.Schema
	lz4         *lz4.Compressor
	raw, packed []byte
}

func (c *compressor) bucketSizes(rows []data.Row, reducers int, scale float64) map[int]float64 {
	buckets, sizes := map[int][]data.Row{}, map[int]float64{}
	for _, row := range rows {
		addressed := row.(data.Addressed)
		buckets[addressed.To%reducers] = append(buckets[addressed.To%reducers], addressed.Row)
	}
	for reducer, bucket := range buckets {
		if scale == 1 {
			sizes[reducer] = scheduler.StoredSize(c.size(bucket))
		} else {
			sizes[reducer] = math.Ceil(float64(data.Measure(nil, bucket).Bytes) * scale * assumedCompression)
		}
	}
	return sizes
}

func (c *compressor) size(rows []data.Row) int64 {
	const blockSize, header = 32 << 10, 21
	if c.lz4 == nil {
		c.lz4, c.packed = &lz4.Compressor{}, make([]byte, lz4.CompressBlockBound(blockSize))
	}
	c.raw = c.raw[:0]
	for _, row := range rows {
		c.raw = binary.BigEndian.AppendUint32(c.raw, uint32(c.schema.RowSize(valuesOf(row))))
		c.raw = c.schema.AppendRow(c.raw, valuesOf(row))
	}
	size := header // of the block that marks the end
	for block := range slices.Chunk(c.raw, blockSize) {
		packed, _ := c.lz4.CompressBlock(block, c.packed) // it cannot fail, as there is room for the worst case
		size += header + min(packed, len(block))
	}
	return int64(size)
}

// feeders are the plans whose rows flow through the tasks of an operator.
func feeders(n *physical.Node) []*physical.Node {
	n = n.Original()
	if cached, ok := physical.CacheOf(n); ok {
		plan, _ := cached.Plan()
		return []*physical.Node{plan}
	} else if join, ok := n.Op.(physical.Join); ok && join.Broadcasts() {
		return n.Inputs[1-join.Build:][:1]
	}
	return n.Inputs
}

// scaleOf is how many rows each row of an operator stands for. That is 1 unless the learner has chosen the size of a source.
func scaleOf(n *physical.Node) float64 {
	switch op := n.Original().Op.(type) {
	case physical.Scan:
		if op.Source != nil && op.Assumed {
			return float64(op.Bytes) / float64(max(op.Source.Bytes(), 1))
		}
	case physical.Aggregate:
		if op.Keys == 0 {
			return 1
		}
	case physical.Limit, logical.LocalLimit:
		return 1
	}
	if scales := terms.Map(feeders(n), scaleOf); len(scales) > 0 {
		return slices.Max(scales)
	}
	return 1
}

// assumedBytes is the size of an operator's result where its rows are not known.
func (q *Query) assumedBytes(n *physical.Node) float64 {
	if stage, ok := n.Op.(*physical.Stage); ok && stage.Done {
		return stage.Stats.Bytes
	}
	n = n.Original()
	if _, done := q.assumed[n]; !done {
		q.assumed[n] = q.assume(n)
	}
	return q.assumed[n]
}

func (q *Query) assumedInput(n *physical.Node) (bytes float64) {
	for _, input := range feeders(n) {
		bytes += q.assumedBytes(input)
	}
	return bytes
}

func (q *Query) assume(n *physical.Node) float64 {
	input, width := q.assumedInput(n), estimate.Width(n.Output)
	switch op := n.Op.(type) {
	case physical.Scan:
		return float64(op.Bytes) * min(width/max(op.Width, 1), 1)
	case logical.LogicalRDD:
		return cluster.AssumedCollectionBytes
	case logical.Range, *logical.LocalRelation:
		return n.Estimate
	case logical.Filter:
		if !terms.All(terms.Conjuncts(n.Exprs...), func(e *expr.Expr) bool { return terms.Callee(e) == "isnotnull" }) {
			return input * cluster.KeptByFiltering
		}
	case logical.Project:
		return input * width / estimate.Width(n.Inputs[0].Output)
	case logical.Sample:
		return input * (op.Upper - op.Lower)
	case logical.Expand:
		return input * float64(len(terms.ExpandedRows(op, n.Exprs)))
	case physical.Aggregate:
		if op.Keys == 0 {
			return width
		} else if !op.Final {
			return input * cluster.KeptByCombining
		}
	case physical.GroupLimit:
		if !op.Final {
			return input * cluster.KeptByCombining
		}
	}
	if limit := n.Traits().Limit; limit != nil && *limit >= 0 {
		return min(input, float64(*limit)*width)
	}
	return input
}

// shuffledSize is that of all that the map tasks wrote.
func (e *exchange) shuffledSize() physical.Outcome {
	var total data.Amount
	for _, rows := range e.written {
		amount := data.Measure(nil, rows)
		total = data.Amount{Rows: total.Rows + amount.Rows, Bytes: total.Bytes + amount.Bytes}
	}
	return e.query.sizeOf(e.node.Inputs[0], total, len(e.written) == e.input.NumPartitions)
}
