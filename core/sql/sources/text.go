package sources

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// text has a row for each line, in one column.
type text struct{ Options }

func (text) infer([]string) (types.Schema, *data.Gap) {
	return types.Schema{{Name: "value", Type: types.Of(types.String)}}, nil
}

func (text) stores(t types.Type) bool { return t.Kind == types.String }

func (f text) records(_ data.Part, part data.Split, columns types.Schema, _ []bool, yield func(record) bool) {
	one := func(line string) bool {
		values := make([]types.Value, len(columns))
		if len(columns) > 0 && f.stores(columns[0].Type) {
			values[0] = line
		}
		return yield(record{values: values})
	}
	if f.flag("wholetext", false) {
		one(data.Decode(part.Text))
	} else {
		f.lines(part, one)
	}
}

func (f text) write(_ types.Schema, rows [][]types.Value) (string, *data.Gap) {
	var content strings.Builder
	for _, row := range rows {
		line, _ := row[0].(string)
		content.WriteString(line + f.get("\n", "linesep"))
	}
	return content.String(), nil
}
