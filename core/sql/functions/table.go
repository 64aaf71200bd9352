// Package functions holds Spark SQL's functions and operators: what types they take and give, what their columns are called,
// and how they are computed. Each is a row of a table, in the file of its family.
package functions

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/stagewalk/stagewalk/core/sql/expr"
)

// A function is one row of a table.
type function struct {
	// names has its name in SQL, and any others after spaces.
	names string
	typer typer
	// body is a strict, a withNulls or a lazy for a scalar function, and otherwise an aggregate, a windowed or a generator.
	body any
}

// A family is the functions of one file.
type family struct {
	title     string
	functions []function
}

func families() []family {
	return []family{
		{"Operators", operators()},
		{"Conditions, nulls and conversions", conditionals()},
		{"Numbers", mathematics()},
		{"Strings", texts()},
		{"Encodings and formats", encodings()},
		{"Patterns", regexps()},
		{"Dates and times", dates()},
		{"Hashes", hashes()},
		{"Random numbers and partitions", perPartition()},
		{"JSON", jsonFunctions()},
		{"Arrays", arrays()},
		{"Maps", mapFunctions()},
		{"Structs", structs()},
		{"Functions of lambdas", higherOrder()},
		{"Aggregates", aggregates()},
		{"Statistics", statistics()},
		{"Window functions", windowFunctions()},
		{"Generators", generators()},
	}
}

var table func() map[string]function

// The table is made on first use, so that a program without a query does not pay for it.
func init() {
	table = sync.OnceValue(func() map[string]function {
		byName := map[string]function{}
		for _, family := range append(notModelled(), families()...) {
			for _, f := range family.functions {
				for name := range strings.FieldsSeq(f.names) {
					byName[name] = f
				}
			}
		}
		return byName
	})
}

// A Kind says where a function may stand.
type Kind int

const (
	// Undefined is the kind of a name that Spark does not have, and of an expression that is no call.
	Undefined Kind = iota
	Scalar
	Aggregate
	// A Window function needs an OVER. An Aggregate may have one.
	Window
	Generator
)

// KindOf is the kind of the function with a name, in lower case.
func KindOf(name string) Kind {
	switch table()[name].body.(type) {
	case nil:
		return Undefined
	case aggregate:
		return Aggregate
	case windowed:
		return Window
	case generator:
		return Generator
	}
	return Scalar
}

// Names lists the functions that Spark has, in order, whether they are modelled or not.
func Names() []string { return slices.Sorted(maps.Keys(table())) }

// nameOf is the name of the function that an expression calls, or "".
func nameOf(e *expr.Expr) string {
	call, _ := e.Op.(expr.Call)
	return call.Name
}

// Deterministic reports whether an expression always gives the same for the same row, so that it may be moved or repeated.
func Deterministic(e *expr.Expr) bool {
	return !e.Any(func(e *expr.Expr) bool { return slices.Contains(varying, nameOf(e)) })
}

var varying = strings.Fields("rand random randn randstr uniform uuid shuffle monotonically_increasing_id spark_partition_id input_file_name")

// NullIntolerant reports whether an expression is null whenever one of its arguments is.
func NullIntolerant(e *expr.Expr) bool {
	_, isStrict := table()[nameOf(e)].body.(strict)
	_, isCast := e.Op.(expr.Cast)
	return isStrict || isCast
}
