package analysis

import (
	"errors"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Whatever the text, the outcome is an error that has a place in it, or a plan that keeps the package's promises.
func FuzzQuery(f *testing.F) {
	for line := range strings.Lines(recording) {
		if strings.Contains(line, "SELECT") {
			f.Add(line, false)
			f.Add(line, true)
		}
	}
	f.Add("CREATE TABLE t (a INT, b ARRAY<STRING>) USING csv OPTIONS (header true) PARTITIONED BY (c DATE); INSERT INTO t PARTITION (c = 1) VALUES (1)", true)
	f.Add("SET a.b = 1; CACHE LAZY TABLE t AS SELECT 1; EXPLAIN DESCRIBE t; SHOW TABLES IN d; DROP VIEW IF EXISTS v", true)
	f.Fuzz(func(t *testing.T, text string, missing bool) {
		s := newSession(t)
		if s.open = true; !missing {
			s = recordedSession(t)
		}
		statements, err := parser.Script(parser.Text{SQL: text, Program: text, At: vocab.Span{End: len(text)}})
		if failure, ok := errors.AsType[*parser.Error](err); ok && (failure.At.Start > failure.At.End || failure.At.End > len(text)) {
			t.Errorf("%v is at %+v", failure, failure.At)
		}
		for _, statement := range statements {
			if query, ok := statement.Command.(parser.Query); ok {
				s.analyze(query.Plan)
			}
		}
	})
}
