package sources

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/internal/jsontext"
	"github.com/stagewalk/stagewalk/core/sql/internal/moments"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// jsonLines has an object or an array of them on each line, or in each file with the option multiLine.
type jsonLines struct {
	Options
	values jsontext.Format
}

func newJSON(o Options) jsonLines {
	return jsonLines{o, jsontext.Format{
		Patterns:           o.patterns(),
		PrimitivesAsString: o.flag("primitivesasstring", false),
		KeepsNullFields:    !o.flag("ignorenullfields", true),
	}}
}

func (o Options) patterns() moments.Patterns {
	return moments.Patterns{Date: o["dateformat"], Timestamp: o["timestampformat"]}
}

func (jsonLines) stores(types.Type) bool { return true }

// objects yields each with the text that it is in. What is malformed is a node of another kind.
func (f jsonLines) objects(part data.Split, yield func(object jsontext.Node, source string) bool) {
	one := func(source string) bool {
		if strings.TrimSpace(source) == "" {
			return true
		}
		n, ok := jsontext.Parse(source)
		if !ok {
			n = jsontext.Node{}
		}
		if n.Kind != types.Array || slices.ContainsFunc(n.Items, func(item jsontext.Node) bool { return item.Kind != types.Struct }) {
			return yield(n, source)
		}
		return !slices.ContainsFunc(n.Items, func(item jsontext.Node) bool { return !yield(item, source) })
	}
	if f.flag("multiline", false) {
		one(data.Decode(strings.TrimPrefix(part.Text, "\uFEFF")))
	} else {
		f.lines(part, one)
	}
}

func (f jsonLines) infer(contents []string) (types.Schema, *data.Gap) {
	row := types.StructOf(nil)
	for _, content := range contents {
		f.objects(whole(content), func(object jsontext.Node, _ string) bool {
			if object.Kind == types.Struct {
				row = jsontext.Merge(row, f.values.Infer(object))
			} else if strings.EqualFold(f.get("permissive", "mode"), "permissive") {
				row = jsontext.Merge(row, types.StructOf(types.Schema{{Name: f.corruptColumn(), Type: types.Of(types.String)}}))
			}
			return true
		})
	}
	return jsontext.Settle(row).Fields, nil
}

func (f jsonLines) records(_ data.Part, part data.Split, columns types.Schema, needed []bool, yield func(record) bool) {
	f.objects(part, func(object jsontext.Node, source string) bool {
		r := record{values: make([]types.Value, len(columns)), source: source, malformed: object.Kind != types.Struct}
		for i, column := range columns {
			if needed[i] {
				v, fits := f.values.Value(object.Member(column.Name), column.Type)
				r.values[i], r.malformed = v, r.malformed || !fits
			}
		}
		return yield(r)
	})
}

func (f jsonLines) write(columns types.Schema, rows [][]types.Value) (string, *data.Gap) {
	var content strings.Builder
	for _, row := range rows {
		line := f.values.Write(row, types.StructOf(columns))
		if gap := types.GapIn(line); gap != nil {
			return "", gap
		}
		content.WriteString(line.(string) + f.get("\n", "linesep"))
	}
	return content.String(), nil
}
