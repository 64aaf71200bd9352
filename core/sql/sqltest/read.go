package sqltest

import (
	"testing"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Read scans all of some files as a case says, in pieces of at most so many bytes.
func Read(t *testing.T, files data.Files, c Case, pieceBytes int64) (columns [][]string, thrown string) {
	t.Helper()
	source, gap := sources.Open(files, c.Format, []string{"."}, c.Options)
	if gap != nil {
		t.Fatal(gap.Message)
	}
	schema, gap := source.Infer()
	if gap != nil {
		t.Fatal(gap.Message)
	} else if c.Schema != "" {
		stated, err := parser.Schema(parser.Text{SQL: c.Schema})
		if err != nil {
			t.Fatal(err)
		}
		schema = source.Given(stated)
	}
	all := make([]int, len(schema))
	for i := range all {
		all[i] = i
	}
	thrown = Task(func(p data.Part) {
		var rows []row
		for _, pieces := range source.Split(source.Files, sources.Splitting{MaxPartitionBytes: pieceBytes, OpenCost: 4 << 20}) {
			for r := range source.Read(p, vocab.Span{}, pieces, schema, all) {
				rows = append(rows, r.(*types.Row).Values)
			}
		}
		columns = Columns(schema, rows)
	})
	return columns, thrown
}
