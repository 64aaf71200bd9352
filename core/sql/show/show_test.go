package show

import (
	"testing"

	"github.com/stagewalk/stagewalk/core/sql/sqltest"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

func TestTablesAgreeWithSpark(t *testing.T) {
	for _, c := range sqltest.Cases(t, "testdata/show.jsonl") {
		schema, values := sqltest.Table(t, c.Query)
		var rows []*types.Row
		for _, row := range values {
			rows = append(rows, &types.Row{Values: row})
		}
		if got := Table(schema, rows, Options{Rows: c.Rows, Truncate: c.Truncate, Vertical: c.Vertical}); got != c.Text {
			t.Errorf("got\n%s$\nwant\n%s$", got, c.Text)
		}
	}
}
