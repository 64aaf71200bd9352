// Package sql is a SparkSession and its DataFrames, whatever language the program is in. A front builds a logical plan, and calls
// an action on it. The packages below this one then analyse it, optimise it, choose physical operators and run those as RDDs.
//
// Everything here must be called inside rdd.Context.Do, and takes its action's name and place from that call.
// What Spark would refuse ends the call with an *rdd.Error. The rows of its RDDs are *types.Row.
package sql

import (
	"errors"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/sql/analysis"
	"github.com/stagewalk/stagewalk/core/sql/execute"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Host is the program that a session serves.
type Host interface {
	// Files holds what the program was given, and what it has saved.
	data.Files
	// Occupied reports whether Spark would find something at a path that it is to write.
	Occupied(folder string) bool
	// Save puts files, under their paths within it, into a folder. It first empties that if it is to replace it.
	// With a gap, what the folder holds is not known.
	Save(folder string, files []data.File, gap *data.Gap, replace bool)
	// Choose states a guess about a missing table as an assumption. It returns the index of the table to take.
	Choose(analysis.Guess) int
	// AssumePartitions may state, as an assumption, how many a missing file of text has. It returns 0 to let the file's size decide.
	AssumePartitions(name string) int
	execute.Host
}

// A Session holds what one SparkSession knows: settings, views, tables, functions and cached plans.
type Session struct {
	sc       *rdd.Context
	host     Host
	outcome  settings.Outcome
	analyzer *analysis.Analyzer
	runner   *execute.Runner
	catalog  catalog
	cached   []*cacheEntry
	// unknownFolders are those that a write has filled with rows that are not known.
	unknownFolders map[string]*unknownFolder
	// rewrites counts the writes to each folder.
	rewrites map[string]int
	writes   int
}

// NewSession starts from the settings that the context started with.
func NewSession(sc *rdd.Context, host Host, outcome settings.Outcome) *Session {
	s := &Session{sc: sc, host: host, outcome: outcome, unknownFolders: map[string]*unknownFolder{}, rewrites: map[string]int{}}
	s.catalog = newCatalog(s)
	s.analyzer = analysis.New(&s.catalog)
	s.runner = &execute.Runner{Context: sc, Host: host, Settings: outcome.SQL(), NewID: s.analyzer.NewID}
	return s
}

// Set is spark.conf.set. It counts for what is planned from now on, unless the learner has chosen a value.
func (s *Session) Set(name, text string) {
	changed, remark, valid := s.outcome.SetSQL(s.runner.Settings, name, text)
	if !valid {
		s.sc.Refuse(remark, "IllegalArgumentException", "[INVALID_CONF_VALUE] The value '"+text+"' in the config \""+name+"\" is invalid.")
	} else if remark.Key != "" {
		s.host.Warn(s.at(), remark)
	}
	s.runner.Settings = changed
}

// Setting is spark.conf.get, for those that the planner reads and those that have been Set.
func (s *Session) Setting(name string) (text string, known bool) { return s.runner.Settings.Text(name) }

// Unset gives a setting its default again.
func (s *Session) Unset(name string) { s.runner.Settings = s.outcome.UnsetSQL(s.runner.Settings, name) }

// Register makes one of the program's functions known to SQL.
func (s *Session) Register(name string, f *expr.UDF) { s.catalog.functions[strings.ToLower(name)] = f }

// Frame analyses a plan as it is written. Its inputs are usually the Plans of other frames.
func (s *Session) Frame(plan *logical.Plan) *Frame {
	analysed, err := s.analyzer.Analyze(plan)
	s.check(err)
	return &Frame{session: s, plan: analysed}
}

// Columns makes those of a logical.MapPartitions.
func (s *Session) Columns(schema types.Schema) []*expr.Expr {
	return s.analyzer.Columns(s.at(), schema)
}

// OpenColumns is Columns where they are not known, and are to be learnt from use. The name says what they are of.
func (s *Session) OpenColumns(name string) []*expr.Expr { return s.analyzer.OpenColumns(s.at(), name) }

// Local is rows that the driver holds, as those of a Scala Seq. A Python list is not: PySpark parallelizes it.
func (s *Session) Local(schema types.Schema, rows []*types.Row) *Frame {
	return s.Frame(logical.New(s.at(), &logical.LocalRelation{Rows: rows}, s.Columns(schema)))
}

// FromRDD is a frame of an RDD of *types.Row. With a nil schema its columns are learnt from use, and the RDD's rows must be unknown.
func (s *Session) FromRDD(schema types.Schema, rows logical.LogicalRDD) *Frame {
	columns := s.Columns(schema)
	if schema == nil {
		columns = s.OpenColumns("RDD")
	}
	return s.Frame(logical.New(s.at(), rows, columns))
}

func (s *Session) at() vocab.Span { return s.sc.Call().Span }

// check ends the call if analysis has failed.
func (s *Session) check(err error) {
	if failure, ok := errors.AsType[*analysis.Error](err); ok {
		s.refuse(failure.At, failure.Class, failure.Message)
	}
}

// refuse raises an AnalysisException of one of Spark's classes. Without a class, it is only this model that cannot go on.
func (s *Session) refuse(at vocab.Span, class string, message vocab.Message) {
	failure := &rdd.Error{Message: message, Span: at}
	if class != "" {
		failure.Class, failure.Text = "AnalysisException", "["+class+"]"
	}
	s.sc.Fail(failure)
}
