package frames

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// toPandas runs the query. What it gives is pandas's and so unknown, but for its size and for how a small and plain table prints.
func toPandas(c *call, f *frame) Value {
	rows := f.Collect()
	table := &Unknown{Why: &value.Gap{At: c.NameSpan, Message: vocab.Say("frames.pandas")}, NotNone: true, Type: value.Type{Name: "pandas"}}
	if rows.Gap != nil {
		table.Why = rows.Gap
	}
	if rows.Gap != nil || f.IsOpen() || c.Name == "toArrow" {
		return table
	}
	return &pandasFrame{source: f, rows: rows.Rows, unknown: table}
}

type pandasFrame struct {
	source  *frame
	rows    []data.Row
	unknown *Unknown
	// lost is set once the program has used it in any other way, which may have changed it.
	lost bool
}

func (*pandasFrame) TypeName() string  { return "pandas" }
func (*pandasFrame) Inert(string) bool { return true }

func (p *pandasFrame) Member(at *value.Call) Value {
	switch {
	case p.lost:
	case at.Name == "shape":
		return value.NewTuple(Int(len(p.rows)), Int(len(p.source.Schema())))
	case at.Name == "__len__":
		return value.Method(func(*value.Call) Value { return Int(len(p.rows)) })
	}
	p.lost = true
	unknown := *p.unknown
	return &unknown
}

// pandas leaves out rows and columns past these.
const (
	mostPandasRows = 60
	widestPandas   = 79
	longestCell    = 50
)

func (p *pandasFrame) Print(*value.Call) string {
	if p.lost || len(p.rows) == 0 || len(p.rows) > mostPandasRows {
		return value.Mark
	}
	lines := []string{""}
	for i := range p.rows {
		lines = append(lines, strconv.Itoa(i))
	}
	widen(lines, make([]string, len(lines)), 0)
	for i, field := range p.source.Schema() {
		cells := pandasColumn(field, each(p.rows, func(row data.Row) types.Value { return row.(*types.Row).Values[i] }))
		if cells == nil {
			return value.Mark
		}
		widen(lines, cells, 1)
	}
	return pick(len(lines[0]) > widestPandas, value.Mark, strings.Join(lines, "\n"))
}

// widen adds a cell to each line, so that all end together.
func widen(lines, cells []string, gap int) {
	longest := func(texts []string) int { return slices.Max(each(texts, func(text string) int { return len(text) })) }
	width := longest(lines) + gap + longest(cells)
	for i, cell := range cells {
		lines[i] += strings.Repeat(" ", width-len(lines[i])-len(cell)) + cell
	}
}

// pandasColumn is the heading and the cells, or nil if it is not certain how they print. Nulls print differently from version to version.
func pandasColumn(field types.Field, values []types.Value) []string {
	cells := []string{pick(field.Type.Kind == types.String, "", " ") + field.Name}
	decimals := 1
	for _, v := range values {
		if x, ok := v.(float64); ok {
			_, fraction, _ := strings.Cut(strings.TrimRight(strconv.FormatFloat(x, 'f', 6, 64), "0"), ".")
			decimals = max(decimals, len(fraction))
		}
	}
	for _, v := range values {
		var cell string
		switch v := v.(type) {
		case string:
			cell = pick(field.Type.Kind == types.String, " "+v, "")
		case bool:
			cell = pick(v, " True", " False")
		case int64:
			cell = pick(field.Type.Integral(), pick(v < 0, "", " ")+strconv.FormatInt(v, 10), "")
		case float64:
			if size := math.Abs(v); field.Type.Kind == types.Double && size < 1e6 && (v == 0 || size > 1e-4) {
				cell = pick(math.Signbit(v), "", " ") + strconv.FormatFloat(v, 'f', decimals, 64)
			}
		}
		if cell == "" || len(cell) > longestCell || strings.ContainsFunc(cell+field.Name, func(r rune) bool { return r < ' ' || r > '~' }) {
			return nil
		}
		cells = append(cells, cell)
	}
	return cells
}
