package spark

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/frames"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/rdd/pyspark"
	"github.com/stagewalk/stagewalk/core/sql"
	"github.com/stagewalk/stagewalk/core/sql/analysis"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file joins the context and its RDDs to queries, whose own methods are in package frames.

// A session is the SparkSession.
type session struct{ host *Host }

func (session) TypeName() string { return "SparkSession" }

func (session) Inert(member string) bool {
	return slices.Contains([]string{"sparkContext", "_sc", "version", "conf"}, member)
}

func (s session) Member(c *value.Call) value.Value {
	switch c.Name {
	case "sparkContext", "_sc":
		return s.host.context
	case "version":
		return sparkVersion
	case "conf":
		return runtimeConf(s)
	case "setConf", "getConf":
		named := *c
		named.Name = strings.TrimSuffix(c.Name, "Conf")
		return runtimeConf(s).Member(&named)
	case "stop", "close", "__exit__":
		return value.Method(s.host.context.stop)
	}
	return s.host.frames.SessionMember(c)
}

func (h *Host) Frames() value.Frames { return h.frames }

func toFrame(c *call) value.Value { return c.host.frames.FromRDD(c.Call, c.self) }

// queries is the host as packages frames and sql see it.
type queries struct {
	*Host
	*disk
}

func (q queries) Context() *rdd.Context {
	q.running()
	return q.sc
}

func (q queries) Session() *sql.Session {
	if q.running().state == stopped {
		q.throw(q.sc.Call().Span, "IllegalStateException", "AttributeError", vocab.Say("settings.stoppedContext", vocab.Code(q.sc.Call().Operator)))
	} else if q.sql == nil {
		q.sql = sql.NewSession(q.sc, q, q.settings)
		for _, remark := range q.settings.Remarks {
			q.doubtAfter(remark.Message)
		}
	}
	return q.sql
}

func (q queries) SessionValue() value.Value { return q.session }
func (q queries) Acted() bool               { return q.acted }
func (q queries) MostRows() int             { return q.language.Limits().Items }

func (q queries) Do(call *rdd.Call, operators func()) { q.doWith(call, operators, q.queryFailure) }

// queryFailure is the exception of a query's job. One that Spark SQL itself threw keeps its class, and PySpark has one for a function's.
func (q queries) queryFailure(failed *rdd.Error) value.Value {
	thrown := q.jobFailure(failed).(*value.Exception)
	cause := failed.Failure.Exception
	switch own, _ := cause.(*value.Exception); {
	case own != nil && strings.HasPrefix(own.Class, "Spark") && own.Class != "SparkException":
		condition, _, _ := strings.Cut(strings.TrimPrefix(stdlib.Sketch(append(own.Args, value.Str(""))[0]), "["), "]")
		class := pick(q.python && own.Class != "SparkRuntimeException", strings.TrimPrefix(own.Class, "Spark"), own.Class)
		return frames.Exception(failed.Span, class, condition, failed.Message)
	case cause != nil && q.python:
		thrown.Class, thrown.Args = "PythonException", []value.Value{&value.Unknown{}}
	}
	return thrown
}

func (q queries) Parallelize(rows data.Partition) value.Value {
	length := func() int { return max(len(rows.Rows), 1) }
	return &dataset{host: q.Host, py: pyspark.Parallelize(q.sc, rows, length, q.sc.DefaultParallelism(), rdd.FromParallelism)}
}

func (q queries) Take(from value.Value, count int) data.Partition {
	c, d := q.current(), from.(*dataset)
	return d.py.Take(rdd.ForSchema, count, c.rowsToTake(d.rows.in, d.nearest().NumPartitions))
}

func (q queries) Unwrap(from value.Value, convert data.Pipe, ofObjects bool) logical.LogicalRDD {
	d := from.(*dataset)
	switch d.used = true; {
	case d.py != nil:
		return logical.LogicalRDD{RDD: d.py.Pipe(false, convert).Unpickled().Map("map").Does(data.Unchanged).Map("map").Does(data.Unchanged)}
	case ofObjects:
		return logical.LogicalRDD{RDD: d.jvm, Objects: &convert}
	}
	return logical.LogicalRDD{RDD: d.jvm.Map("map").Does(convert)}
}

func (q queries) Wrap(rows *rdd.RDD, convert data.Pipe) value.Value {
	if q.python {
		return &dataset{host: q.Host, py: pyspark.OfRows(rows.Map("javaToPython").Does(convert).Map("javaToPython").Does(data.Unchanged))}
	}
	return &dataset{host: q.Host, jvm: rows.Map("rdd").Does(convert)}
}

func (q queries) LevelName(c *value.Call, level value.Arg) string {
	if known, ok := level.Value.(storageLevel); ok {
		return known.name()
	}
	return c.Source(level.Span)
}

func (q queries) Level(name string) value.Value {
	if level, known := levelNamed(name, q.python); known {
		return level
	}
	return &value.Unknown{}
}

func (q queries) Occupied(folder string) bool {
	_, written := q.folders[folder]
	_, exists := q.Stat(folder)
	return (written || exists && !q.savesOverGiven) && !q.mayHaveDeleted
}

func (q queries) Save(folder string, files []data.File, gap *data.Gap, replace bool) {
	if replace {
		maps.DeleteFunc(q.saved, func(file, _ string) bool { return strings.HasPrefix(file, folder+"/") })
	}
	q.folders[folder] = savedFolder{gap: gap}
	for _, file := range files {
		q.saved[path.Join(folder, file.Path)] = file.Content
	}
}

func (q queries) Choose(guess analysis.Guess) int {
	message := vocab.Say("frames.assume.table", vocab.Code(guess.Column), vocab.Code(strings.Join(guess.Tables, ", ")))
	question := value.Question{Topic: "table", Subject: guess.Column, Default: value.Str(guess.Tables[0]), Message: message}
	return max(slices.Index(guess.Tables, string(q.language.Assume(guess.At, question).(value.Str))), 0)
}

// current is the call that is under way, as an operator sees it.
func (q queries) current() *call {
	record := q.sc.Call()
	name := record.Span
	name.End = min(name.End, name.Start+len(record.Operator))
	return &call{Call: &value.Call{Runtime: q.language.Runtime, Name: record.Operator, Span: record.Span, NameSpan: name}, host: q.Host, sc: q.sc}
}

func (q queries) AssumeRows(partitions int) rdd.Rows { return q.current().rowsToTake(nil, partitions) }

// queryWords are signs that a program does more with a DataFrame than take its RDD.
var queryWords = regexp.MustCompile(`\.(select|selectExpr|withColumn|where|agg|orderBy|dropDuplicates|\w*TempView)\b|\.write\.|\.sql\(|\.(groupBy|groupby)\(["'$]|%sql`)

// AssumePartitions treats a file as a source of RDDs does, if the program only reads it on its way to them.
func (q queries) AssumePartitions(name string) int {
	if !strings.Contains(q.program, ".rdd") || queryWords.MatchString(q.program) {
		return 0
	}
	c := q.current()
	c.args = map[string]value.Arg{"path": {Value: value.Str(name), Span: c.Span}}
	return c.assumeSplits(1, splitFiles)
}

func (q queries) Warn(at vocab.Span, message vocab.Message) {
	q.language.Warn(at, message)
	q.doubtAfter(message)
}

// doubtAfter marks what is printed from now on as assumed, once a setting or a statement that bears on rows has been passed over.
func (q queries) doubtAfter(message vocab.Message) {
	if message.Key == "settings.fixedSQL" || message.Key == "query.statement" {
		q.language.Runtime.Missed(nil)
	}
}
