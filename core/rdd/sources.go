package rdd

import "github.com/stagewalk/stagewalk/core/vocab"

// Parallelize spreads a collection of the driver over some partitions.
func (sc *Context) Parallelize(slices int, count Count) *RDD {
	sc.RequirePositive(slices)
	return sc.New(Spec{Class: "ParallelCollectionRDD", Operator: "parallelize", Partitions: slices, Count: count, Source: &Source{}})
}

// MakeRDD makes one partition for each list of preferred locations.
func (sc *Context) MakeRDD(locations [][]Location) *RDD {
	r := sc.Parallelize(max(len(locations), 1), FromArgument)
	if len(locations) > 0 {
		r.getPreferredLocations = func(partition int) []Location { return locations[partition] }
	}
	return r
}

// EmptyRDD makes an RDD with no partitions.
func (sc *Context) EmptyRDD() *RDD {
	return sc.New(Spec{Class: "EmptyRDD", Operator: "emptyRDD", Count: FromOperator})
}

// File makes an RDD of the given class that reads a path, one partition for each split.
func (sc *Context) File(class, operator, path string, splits int) *RDD {
	return sc.New(Spec{Class: class, Operator: operator, Partitions: splits, Count: FromFile, Source: &Source{Path: path}})
}

// TextFile reads (offset, line) pairs and keeps the lines.
func (sc *Context) TextFile(path string, splits int) *RDD {
	return sc.File("HadoopRDD", "hadoopFile", path, splits).Map("map")
}

// WholeTextFiles reads (name, content) pairs.
func (sc *Context) WholeTextFiles(path string, splits int) *RDD {
	return sc.File("WholeTextFileRDD", "wholeTextFiles", path, splits).Map("map")
}

// ObjectFile reads batches of serialized objects and unpacks them.
func (sc *Context) ObjectFile(path string, splits int) *RDD {
	return sc.File("HadoopRDD", "sequenceFile", path, splits).Map("flatMap")
}

// RequirePositive rejects a number of partitions below one.
func (sc *Context) RequirePositive(partitions int) {
	if partitions < 1 {
		sc.Reject(vocab.Say("rdd.partitionsNotPositive", vocab.Number(partitions)))
	}
}
