package pyspark

import "github.com/stagewalk/stagewalk/core/data"

// A serializer is how an RDD's rows are encoded on their way through the JVM. It matters
// because union, zip and repartition add a PythonRDD to re-encode an input that does not fit.
type serializer struct {
	format string
	// batch gives the rows in one batch, if that is fixed. It is a function because the
	// size may follow from a list's length, which should be assumed only if it matters.
	batch       func() int
	left, right *serializer // the halves of a pair
}

const (
	formatAutoBatched = "auto-batched"
	formatOneBatch    = "one batch"
)

func autoBatched() *serializer { return &serializer{format: formatAutoBatched} }
func oneBatch() *serializer    { return &serializer{format: formatOneBatch} }
func text() *serializer        { return &serializer{format: "UTF-8"} }
func rawBytes() *serializer    { return &serializer{format: "bytes"} }

func batched(size int) *serializer { return batchedBy(func() int { return size }) }

func batchedBy(size func() int) *serializer { return &serializer{format: "batched", batch: size} }

func zipped(left, right *serializer) *serializer {
	return &serializer{format: "pair", left: left, right: right}
}

func crossed(left, right *serializer) *serializer {
	return &serializer{format: "cartesian", left: left, right: right}
}

func (s *serializer) equal(t *serializer) bool {
	switch {
	case s == t:
		return true
	case s.format != t.format:
		return false
	case s.batch != nil:
		return s.batch() == t.batch()
	case s.left == s.right && t.left == t.right:
		return s.left.equal(t.left) // once, or zipping an RDD with itself in a loop would take exponential time
	}
	return s.left.equal(t.left) && s.right.equal(t.right)
}

// batchSize is what zip compares: 0 if it varies, -1 if it is unlimited, and 1 without batches.
func (s *serializer) batchSize() int {
	switch {
	case s.batch != nil:
		return s.batch()
	case s.format == formatAutoBatched:
		return 0
	case s.format == formatOneBatch:
		return -1
	}
	return 1
}

// reserialize returns r encoded with s, adding a function only if it is not already.
func (r *RDD) reserialize(s *serializer) *RDD {
	if r.serializer.equal(s) {
		return r
	}
	encoded := r.Pipe(true, data.Unchanged)
	encoded.serializer = s
	return encoded
}
