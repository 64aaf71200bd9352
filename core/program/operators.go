package program

import (
	"github.com/stagewalk/stagewalk/core/program/internal/frames"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
)

// An Operator is a method of RDDs, or a source on the context, with what it does to partitions,
// shuffles and jobs. Its Name followed by its Example is a working call.
type Operator = spark.Operator

// The kinds of Operator that make an RDD or run a job.
const (
	Source         = spark.Source
	Transformation = spark.Transformation
	Action         = spark.Action
)

// When an Operator shuffles.
const (
	Never     = spark.Never
	Sometimes = spark.Sometimes
	Always    = spark.Always
)

// Operators lists what a program in the language can call: sources first, and the commonest of each kind first.
func Operators(language Language) []Operator { return spark.Operators(language == Python) }

// FrameMethods lists the names of the DataFrame API in a language.
func FrameMethods(language Language) []string { return frames.MethodNames(language == Python) }
