// Package frames gives programs the DataFrame API, in both languages, and SQL. It turns their calls into the logical plans of
// package sql, and rows into their values. Each method is one row of a table, which serves both languages where they agree.
package frames

import (
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// Spark is the rest of a program's Spark: its context and its RDDs. An RDD as the program holds it is a Value here.
type Spark interface {
	// Context and Session start the context, if the program has not.
	Context() *rdd.Context
	Session() *sql.Session
	// SessionValue is the session as the program holds it.
	SessionValue() Value
	// Do runs operators, and throws or ends the program if Spark would.
	Do(call *rdd.Call, operators func())
	// Acted reports whether the program has run an action on an RDD.
	Acted() bool

	// Parallelize spreads the rows of a Python list.
	Parallelize(rows data.Partition) Value
	// Take runs the job by which PySpark looks at an RDD's first rows.
	Take(from Value, count int) data.Partition
	// Unwrap gives the rows of a program's RDD to a query, and Wrap a query's rows to the program. Each converts them on the way.
	// Scala's objects, unlike its Rows, are converted only once the query runs.
	Unwrap(from Value, convert data.Pipe, ofObjects bool) logical.LogicalRDD
	Wrap(rows *rdd.RDD, convert data.Pipe) Value

	// LevelName reads a StorageLevel, and Level makes one.
	LevelName(c *value.Call, level value.Arg) string
	Level(name string) Value
}

// The value types are on nearly every line here, so the commonest go by their short names.
type (
	Value   = value.Value
	Unknown = value.Unknown
	Str     = value.Str
	Bool    = value.Bool
	Int     = value.Int
)

// A Front is the DataFrames of one run of a program.
type Front struct {
	spark   Spark
	runtime value.Runtime
	python  bool
	// program is its whole text, in which a mistake in SQL is looked for.
	program string

	// built holds the frames that the program has been given, and acted is set once it has run an action on any.
	built []*frame
	acted bool
	// fresh numbers the names that the front makes up.
	fresh int
}

func New(spark Spark, runtime value.Runtime, python bool, program string) *Front {
	return &Front{spark: spark, runtime: runtime, python: python, program: program}
}

// Lookup finds a function by its whole path, or a class by its name. It returns nil if there is none.
func (f *Front) Lookup(path string) Value {
	module, name := "", path
	if dot := strings.LastIndex(path, "."); dot >= 0 {
		module, name = path[:dot], path[dot+1:]
	}
	switch module {
	case "pyspark.sql.functions", "org.apache.spark.sql.functions":
		return f.Function(name)
	case "java.sql.Date", "java.sql.Timestamp":
		return f.momentFunction(module, name)
	case "org.apache.spark.sql.types.DataTypes", "org.apache.spark.sql.SaveMode":
		return f.constant(name)
	case "org.apache.spark.sql.Encoders":
		return f.encoderNamed(name)
	case "Row":
		return inertMember(f, []method[*Front]{{"fromSeq/scala fromTuple/scala", "values", rowOfItems}}, f, name)
	case "":
		return f.class(name)
	}
	return nil
}

func (f *Front) class(name string) Value {
	switch name {
	case "Window":
		return &window{front: f}
	case "Row":
		return f.rowClass()
	case "DataFrame", "Column":
		return &value.Builtin{Name: name, Inert: true, NeedsArguments: true, Run: func(c *value.Call) Value { return f.Column(c, c.Value(0, "")) }}
	case "SaveMode", "Encoders":
		return &Unknown{Library: "org.apache.spark.sql." + name}
	case "NumericType", "IntegralType":
		return &Unknown{Library: "pyspark.sql.types." + name}
	case "sql":
		return member(f, sessionMethods(), f, name)
	case "display":
		return member(f, notebookFunctions(), f, name)
	}
	return f.typeClass(name)
}

// constant finds a member of one of Java's classes of constants.
func (f *Front) constant(name string) Value {
	if t := f.typeClass(strings.TrimPrefix(name, "create")); t != nil {
		return t
	} else if _, isMode := saveModes[strings.ToLower(name)]; isMode {
		return Str(name)
	}
	return nil
}

func (f *Front) IsInstance(v Value, class string) (is, known bool) {
	t, isType := v.(*dataType)
	switch seq, isSeq := v.(*value.Seq); {
	case class == "NumericType":
		return isType && t.Numeric(), true
	case class == "IntegralType":
		return isType && t.Integral(), true
	case isType:
		is = t.className() == class
	case isSeq:
		is = seq.Class == class
	default:
		is = v.TypeName() == class
	}
	return is, class != "" && unicode.IsUpper(rune(class[0])) && f.class(class) != nil
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func each[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// among reports whether a word is in a list with white space between its words.
func among(word, list string) bool {
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}
