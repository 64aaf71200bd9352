// Package vocabtest helps to test code that must handle every kind of vocab.Value.
package vocabtest

import (
	"math"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// EveryKind returns at least one value of each kind, with extreme numbers and nested lists among them.
// This package's test fails until a new kind is added here, and then so does each test of code that forgot it.
func EveryKind() []vocab.Value {
	flat := []vocab.Value{
		vocab.RDD(3), vocab.Shuffle(-1), vocab.Stage(12), vocab.Job(1), vocab.Task(1 << 40), vocab.Partition{RDD: -1, Index: 70000},
		vocab.Row("1"), vocab.Executor("1"), vocab.Location{Host: "1"}, vocab.Location{Host: "a", Executor: "b"}, vocab.Line(7),
		vocab.Number(math.MinInt64), vocab.Bytes(math.MaxInt64), vocab.Duration(1 << 31), vocab.Text(""), vocab.Text("1"), vocab.Code("1"),
		vocab.Operator{Query: 2, Plan: 1, Index: 70000}, vocab.List(nil), vocab.Say("name.none"),
	}
	nested := vocab.List{vocab.List(flat), vocab.Say("name.and", vocab.Say("name.and", vocab.List(flat), nil), vocab.RDD(1)), vocab.RDD(2)}
	return append([]vocab.Value{nested}, flat...)
}
