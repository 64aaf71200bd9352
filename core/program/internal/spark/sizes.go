package spark

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
)

func (*language) Size(row data.Row) int64 { return value.Size(row) }

// sizeAsRange gives a source the size of the range that its partitions generate,
// which is known even if the numbers are too many to compute.
func sizeAsRange(source *rdd.RDD, numbers value.Value) {
	source.Source.Size = nil
	if r, known := numbers.(value.Range); known {
		count := min(r.Count, 1<<44) // so that its stretches cannot overflow
		source.Source.Size = func(partition int) data.Amount {
			from, to := rdd.Stretch(count, partition, source.NumPartitions)
			return data.Amount{Rows: to - from, Bytes: (to - from) * value.Size(r.At(0))}
		}
	}
}
