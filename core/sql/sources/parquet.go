package sources

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/internal/jsontext"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// parquet reads and writes a Table in plain text, which stands in for a Parquet file. A library for the real format is large,
// so that is left to data.Files, which turns a real file into this text.
type parquet struct{}

// A Table is what a Parquet file holds.
type Table struct {
	Columns types.Schema
	Groups  []RowGroup
}

// A RowGroup is read by the task whose piece of the file holds its middle.
type RowGroup struct {
	Middle int64
	Rows   [][]types.Value
}

// tableMark starts a table's text. The next line has its columns. Each one after that is a row, or the middle of the group that follows.
const tableMark = "This text stands in for a Parquet file. Only Stagewalk can read it.\n"

var exactly = jsontext.Format{KeepsNullFields: true}

// String is the text that stands in for the file.
func (t Table) String() string {
	var text strings.Builder
	columns, _ := json.Marshal(t.Columns) // plain data always encodes
	text.WriteString(tableMark + string(columns) + "\n")
	row := storedAs(types.StructOf(t.Columns))
	for _, group := range t.Groups {
		text.WriteString(strconv.FormatInt(group.Middle, 10) + "\n")
		for _, values := range group.Rows {
			text.WriteString(exactly.Write(values, row).(string) + "\n")
		}
	}
	return text.String()
}

// storedAs is a type whose values are kept alike, and lose nothing in JSON.
func storedAs(t types.Type) types.Type {
	switch t.Kind {
	case types.Date, types.Timestamp, types.Interval:
		return types.Of(types.Long)
	case types.Map:
		return types.ArrayOf(storedAs(t.Item(0)), false)
	}
	fields := t.Fields
	t.Fields = make(types.Schema, len(fields))
	for i, f := range fields {
		t.Fields[i] = types.Field{Name: strconv.Itoa(i), Type: storedAs(f.Type)}
	}
	return t
}

func columnsOf(table string) (columns types.Schema, rows string, gap *data.Gap) {
	header, rows, _ := strings.Cut(strings.TrimPrefix(table, tableMark), "\n")
	if json.Unmarshal([]byte(header), &columns) != nil || !types.StructOf(columns).WellFormed() {
		return nil, "", notModelled("parquet")
	}
	return columns, rows, nil
}

func (parquet) stores(t types.Type) bool { return !t.Holds(types.Null) }

func (parquet) infer(tables []string) (merged types.Schema, _ *data.Gap) {
	for _, table := range tables {
		columns, _, gap := columnsOf(table)
		if gap != nil {
			return nil, gap
		}
		for _, column := range columns {
			if indexOf(merged, column.Name) < 0 {
				merged = append(merged, column)
			}
		}
	}
	return merged, nil
}

func (parquet) records(p data.Part, part data.Split, columns types.Schema, needed []bool, yield func(record) bool) {
	stored, rows, gap := columnsOf(part.Text)
	if gap != nil {
		p.GiveUp(gap)
	}
	cells := make([]func(row jsontext.Node) types.Value, len(columns))
	for i, column := range columns {
		cells[i] = storedCell(stored, column)
	}
	ours := false
	for line := range strings.Lines(rows) {
		if middle, err := strconv.Atoi(strings.TrimSpace(line)); err == nil {
			ours = part.Start <= middle && middle < part.End
		} else if ours {
			row, _ := jsontext.Parse(line)
			values := make([]types.Value, len(columns))
			for i, cell := range cells {
				if needed[i] {
					values[i] = cell(row)
				}
			}
			if !yield(record{values: values}) {
				return
			}
		}
	}
}

// storedCell finds a column by its name. It is null if the file lacks it, and not known if its type there is of another kind.
func storedCell(stored types.Schema, column types.Field) func(row jsontext.Node) types.Value {
	at := indexOf(stored, column.Name)
	if at < 0 {
		return func(jsontext.Node) types.Value { return nil }
	}
	have, key := stored[at].Type, strconv.Itoa(at)
	if widens := have.Integral() && column.Type.Integral() && have.Kind < column.Type.Kind; have.Holds(types.Unknown) || !widens && !have.Same(column.Type) {
		return func(jsontext.Node) types.Value { return notModelled(column.Name) }
	}
	have = storedAs(have)
	return func(row jsontext.Node) types.Value {
		v, _ := exactly.Value(row.Member(key), have)
		return v
	}
}

func (parquet) write(columns types.Schema, rows [][]types.Value) (string, *data.Gap) {
	return Table{columns, []RowGroup{{Rows: rows}}}.String(), nil
}
