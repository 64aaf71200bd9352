package execute

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/optimizer"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// source makes the RDD of a leaf.
func (q *Query) source(n *physical.Node) *rdd.RDD {
	row := makerOf(n.Output)
	switch op := n.Op.(type) {
	case physical.Scan:
		return q.scan(n, op).Does(relabelling(row))
	case logical.LogicalRDD:
		if op.Objects != nil {
			return op.RDD.Map(n.Name()).Does(data.Chain(*op.Objects, relabelling(row)))
		}
		return op.RDD.Map(n.Name()).Does(relabelling(row))
	case logical.Relation:
		return op.Source.(physical.Cached).Cache.(*Cache).rowsFor(q).Map(n.Name()).Does(data.Unchanged)
	case logical.Range:
		return q.numbers(n, op)
	case logical.OneRowRelation:
		return q.sc.Parallelize(1, rdd.FromOperator).Slices(data.Partition{Rows: []data.Row{row(nil)}})
	}
	rows := localRows(n)
	if len(rows.Rows) == 0 && rows.Gap == nil {
		return q.sc.EmptyRDD()
	}
	return q.sc.Parallelize(min(max(len(rows.Rows), 1), q.planner.Parallelism), rdd.FromParallelism).Slices(rows)
}

// localRows are those of a LocalTableScan. An EmptyRelation has none.
func localRows(n *physical.Node) data.Partition {
	local, ok := n.Op.(*logical.LocalRelation)
	if !ok {
		return data.Partition{}
	}
	row := makerOf(n.Output)
	return data.Partition{Rows: terms.Map(local.Rows, func(r *types.Row) data.Row { return row(r.Values) }), Gap: local.Gap}
}

// firstNumbers is how many a partition of a range gives, if the whole is too long to compute. That is enough for show.
const firstNumbers = 2_000

func (q *Query) numbers(n *physical.Node, op logical.Range) *rdd.RDD {
	length, most, row := estimate.RangeLength(op), q.runner.Host.MostRows(), makerOf(n.Output)
	if length == 0 {
		return q.sc.EmptyRDD()
	}
	r := q.sc.Parallelize(op.Partitions, rdd.FromParallelism)
	start := func(partition int) int64 {
		high, low := bits.Mul64(uint64(partition), uint64(length))
		position, _ := bits.Div64(high, low, uint64(op.Partitions))
		return int64(position)
	}
	r.Source.Size = func(partition int) data.Amount {
		count := min(start(partition+1)-start(partition), 1<<44)
		return data.Amount{Rows: count, Bytes: 16 * count}
	}
	return r.Holds(func(p data.Part) data.Rows {
		return func(yield func(data.Row) bool) {
			from, to := start(p.Index), start(p.Index+1)
			for i := from; i < to && yield(row([]types.Value{op.Start + i*op.Step})); i++ {
				if length > int64(most) && i-from >= min(firstNumbers, int64(most/op.Partitions)) {
					p.GiveUp(&data.Gap{At: n.At, Message: vocab.Say("query.longRange", vocab.Number(most)), Limit: true})
				}
			}
		}
	})
}

func (q *Query) scan(n *physical.Node, op physical.Scan) *rdd.RDD {
	by := sources.Splitting{MaxPartitionBytes: q.planner.MaxPartitionBytes, OpenCost: q.planner.OpenCost, MinPartitions: cmp.Or(q.planner.MinFilePartitions, q.planner.Parallelism)}
	if pieces := op.Bytes / max(by.MaxPartitionBytes, 1); pieces > rdd.MaxPartitions {
		q.sc.Reject(vocab.Say("rdd.limit.partitions", vocab.Number(min(pieces, math.MaxInt32)), vocab.Number(rdd.MaxPartitions)))
	}
	if op.Source == nil {
		partitions := cmp.Or(op.Connections, len(by.Pack([]sources.File{{Entry: data.Entry{Path: op.Name, Size: op.Bytes}}})))
		if op.Bucketed {
			partitions = op.Buckets
		}
		r := q.sc.File("FileScanRDD", n.Name(), op.Name, partitions).Holds(func(data.Part) data.Rows { return data.Of() })
		r.Source.Assumed = op.Bytes
		return r.Lacks(op.Gap)
	}
	files, gap := q.wantedFiles(n, op)
	partitions := splitAs(scaleOf(n), op.Source, files, by)
	if op.Bucketed {
		partitions = sources.ByBucket(files, op.Buckets)
	}
	r := q.sc.File("FileScanRDD", n.Name(), op.Name, len(partitions))
	amounts := terms.Map(partitions, op.Source.Amount)
	r.Source.Size = func(partition int) data.Amount { return amounts[partition] }
	if r.Holds(func(p data.Part) data.Rows { return op.Source.Read(p, n.At, partitions[p.Index], op.Schema, op.Wanted) }); gap != nil {
		r.Lacks(gap)
	}
	return r
}

// wantedFiles leaves out the folders whose values fail a scan's conditions.
func (q *Query) wantedFiles(n *physical.Node, op physical.Scan) ([]sources.File, *data.Gap) {
	files := op.Source.Files
	if len(n.Exprs) == 0 {
		return files, nil
	}
	condition, columns := terms.And(q.bound(n.Exprs)...)[0], n.Output[len(n.Output)-len(op.Source.Partitions):]
	if !q.newOptimizer().OnDriver(func(p data.Part) {
		test := functions.Compile(p, condition, columns)
		files = terms.Where(files, func(file sources.File) bool {
			return optimizer.Holds(p, test(op.Source.PartitionValues(file, terms.Schema(columns))))
		})
	}) {
		return op.Source.Files, &data.Gap{At: n.Exprs[0].At, Message: vocab.Say("query.unknownFolders")}
	}
	return files, nil
}

// splitAs splits files as if each were so many times its size, and gives each partition its share of what is really there.
func splitAs(scale float64, source *sources.Source, files []sources.File, by sources.Splitting) [][]sources.Piece {
	if scale == 1 {
		return source.Split(files, by)
	}
	sizes, scaled := map[string]int64{}, slices.Clone(files)
	for i, file := range files {
		sizes[file.Path], scaled[i].Size = file.Size, int64(math.Ceil(float64(file.Size)*scale))
	}
	return terms.Map(source.Split(scaled, by), func(pieces []sources.Piece) (real []sources.Piece) {
		for _, piece := range pieces {
			size := sizes[piece.Path]
			offset := func(at int64) int64 { return int64(float64(at) / float64(piece.Size) * float64(size)) }
			if piece.Start, piece.End, piece.Size = offset(piece.Start), offset(piece.End), size; piece.Start < piece.End {
				real = append(real, piece)
			}
		}
		return real
	})
}
