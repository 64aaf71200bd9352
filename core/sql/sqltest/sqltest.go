// Package sqltest helps to hold values to what real Spark made of them. The recorder is sql_values.py.
package sqltest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/analysis"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Case is one line of a recording. Each kind of recording has some of the fields.
type Case struct {
	Select, From, Query  string
	Format, Schema, File string
	Files                data.Folder
	Options              map[string]string
	Rows, Truncate       int
	Vertical             bool

	// Columns has for each its branch of the schema's tree, and then its cells.
	Columns [][]string
	Text    string
	// Refused is the class of an error in analysis, and Thrown that of one in a task.
	Refused, Thrown string
}

// Cases reads the recordings that match a pattern.
func Cases(t *testing.T, pattern string) (cases []Case) {
	t.Helper()
	files, _ := filepath.Glob(pattern)
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			cases = append(cases, Case{})
			if err := json.Unmarshal([]byte(line), &cases[len(cases)-1]); err != nil {
				t.Fatalf("%s: %v", file, err)
			}
		}
	}
	if len(cases) == 0 {
		t.Fatalf("no case in %s", pattern)
	}
	return cases
}

// Columns writes rows as a Case has them.
func Columns(schema types.Schema, rows [][]types.Value) [][]string {
	columns := make([][]string, len(schema))
	for i, f := range schema {
		columns[i] = []string{strings.TrimSpace(strings.TrimPrefix(schema[i:i+1].Tree(0), "root\n |-- "))}
		for _, row := range rows {
			columns[i] = append(columns[i], strings.TrimRight(types.Escaped(f.Type.Shown(row[i])), " "))
		}
	}
	return columns
}

// Task runs a task's code, and returns the class of the error that ended it, if any. It is "?" if there is no class.
func Task(run func(p data.Part)) (thrown string) {
	defer func() {
		if stopped := recover(); stopped != nil {
			ending, ours := stopped.(stop)
			if thrown = string(ending); !ours {
				panic(stopped)
			}
		}
	}()
	run(data.Part{Language: language{}})
	return ""
}

type (
	language struct{ data.Language }
	stop     string
)

func (language) Spend(int)        {}
func (language) Allow(int)        {}
func (language) GiveUp(*data.Gap) { panic(stop("?")) }

func (language) Throw(_, message string) {
	if class, _, found := strings.Cut(strings.TrimPrefix(message, "["), "]"); found {
		panic(stop(class))
	}
	panic(stop("?"))
}

// Analyze resolves a query that names no table.
func Analyze(query string) (*logical.Plan, error) {
	statement, err := parser.OneStatement(parser.Text{SQL: query})
	if err != nil {
		return nil, err
	}
	return analysis.New(emptyCatalog{}).Analyze(statement.Command.(parser.Query).Plan)
}

type emptyCatalog struct{}

func (emptyCatalog) Table(vocab.Span, []string) (*logical.Plan, []string) { return nil, nil }
func (emptyCatalog) Function(string) *expr.UDF                            { return nil }
func (emptyCatalog) Choose(analysis.Guess) int                            { return 0 }
