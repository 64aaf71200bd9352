package rdd

import "github.com/stagewalk/stagewalk/core/data"

// A Frame is a DataFrame with no query on it: a way into RDDs, or out of them.
// The chains of MapPartitionsRDDs here are those that Spark SQL's plans make.
type Frame struct {
	// scan builds the RDDs of the plan, anew each time.
	scan func() *RDD
	// generated is set if the plan ends in generated code, which show can add its own work to.
	generated bool
	executed  *RDD
}

// FileFrame reads a file whose columns are known.
func (sc *Context) FileFrame(path string, splits int) *Frame {
	return &Frame{scan: func() *RDD { return sc.File("FileScanRDD", "scan", path, splits).Map("scan") }}
}

// CSVFrame reads the first line to count the columns and, for inferSchema, all lines to find their types.
func (sc *Context) CSVFrame(path string, splits int, inferSchema bool) *Frame {
	frame := sc.FileFrame(path, splits)
	frame.scan().Map("filter").Map("take").RunOn([]int{0}, ForSchema, data.Drain)
	if tokens := frame.ScalaRDD().Map("mapPartitions"); inferSchema {
		tokens.Run(ForSchema)
	}
	return frame
}

// JSONFrame reads all lines to find the columns.
func (sc *Context) JSONFrame(path string, splits int) *Frame {
	frame := sc.FileFrame(path, splits)
	sqlExecution(frame.scan()).Map("mapPartitions").Run(ForSchema)
	return frame
}

// RangeFrame is spark.range.
func (sc *Context) RangeFrame(slices int, count Count) *Frame {
	sc.RequirePositive(slices)
	return &Frame{generated: true, scan: func() *RDD { return sc.Parallelize(slices, count).Map("range").Map("range") }}
}

// ObjectFrame is toDF on an RDD of Scala tuples or case classes.
func (r *RDD) ObjectFrame() *Frame {
	return &Frame{generated: true, scan: func() *RDD { return r.Map("scan").Map("serialize") }}
}

// RowFrame is createDataFrame on an RDD of rows, which it converts at once.
func (r *RDD) RowFrame() *Frame {
	rows := r.Map("map")
	return &Frame{generated: true, scan: func() *RDD { return rows.Map("scan") }}
}

func sqlExecution(r *RDD) *RDD { return r.Derive("SQLExecutionRDD", "toRdd", false) }

// execute builds the frame's own plan, once.
func (f *Frame) execute() *RDD {
	if f.executed == nil {
		f.executed = f.scan()
	}
	return f.executed
}

// ScalaRDD is .rdd in Scala, which makes a new plan that turns rows into objects.
func (f *Frame) ScalaRDD() *RDD { return sqlExecution(f.scan().Map("deserialize")).Map("rdd") }

// PickledRDD is the JVM's half of .rdd in PySpark.
func (f *Frame) PickledRDD() *RDD {
	return sqlExecution(f.execute()).Map("javaToPython").Map("javaToPython")
}

// Collect runs a job on all partitions.
func (f *Frame) Collect() { f.execute().Map("collect").Run(ForAction) }

// Formatted makes a new plan that turns the rows into text, for show to take some of.
func (f *Frame) Formatted() *RDD {
	formatted := f.scan()
	if !f.generated {
		formatted = formatted.Map("project")
	}
	return formatted.Map("take")
}
