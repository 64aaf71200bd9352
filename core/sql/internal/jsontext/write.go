package jsontext

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// Write gives a known value as a string of JSON, or a gap if a pattern is not modelled.
func (f Format) Write(v types.Value, t types.Type) types.Value {
	var gap *data.Gap
	if n := f.node(v, t, &gap); gap == nil {
		return n.String()
	}
	return gap
}

func (f Format) node(v types.Value, t types.Type, gap **data.Gap) Node {
	n := Node{Kind: types.String}
	switch x, _ := v.(float64); {
	case v == nil:
		return Node{Kind: types.Null, Text: "null"}
	case t.Nested():
		return f.nestedNode(v.([]types.Value), t, gap)
	case t.Kind == types.Date || t.Kind == types.Timestamp:
		written := f.Format(v, t)
		n.Text, _ = written.(string)
		*gap = cmp.Or(*gap, types.GapIn(written))
	case t.Kind == types.Binary:
		n.Text = base64.StdEncoding.EncodeToString([]byte(v.(string)))
	case t.Kind < types.String && !math.IsNaN(x) && !math.IsInf(x, 0):
		return Node{Kind: t.Kind, Text: t.Text(v)}
	default:
		n.Text = t.Text(v)
	}
	return n
}

func (f Format) nestedNode(items []types.Value, t types.Type, gap **data.Gap) Node {
	n := Node{Kind: types.Struct}
	for i, item := range items {
		of := t.Item(i)
		switch {
		case t.Kind == types.Map:
			key, value := types.Entry(item)
			n.Keys, item, of = append(n.Keys, t.Element().Text(key)), value, t.Fields[1].Type
		case t.Kind == types.Struct && item == nil && !f.KeepsNullFields:
			continue
		case t.Kind == types.Struct:
			n.Keys = append(n.Keys, t.Fields[i].Name)
		}
		n.Items = append(n.Items, f.node(item, of, gap))
	}
	if t.Kind == types.Array {
		n.Kind = types.Array
	}
	return n
}

// String is a node in JSON, with no spaces.
func (n Node) String() string {
	parts := make([]string, len(n.Items))
	for i, item := range n.Items {
		if parts[i] = item.String(); n.Kind == types.Struct {
			parts[i] = quote(n.Keys[i]) + ":" + parts[i]
		}
	}
	switch n.Kind {
	case types.String:
		return quote(n.Text)
	case types.Double:
		return types.Of(types.Double).Text(types.Of(types.Double).Parse(n.Text))
	case types.Array:
		return "[" + strings.Join(parts, ",") + "]"
	case types.Struct:
		return "{" + strings.Join(parts, ",") + "}"
	}
	return n.Text
}

func quote(text string) string {
	quoted := []byte{'"'}
	for _, b := range []byte(text) {
		if at := strings.IndexByte("\"\\\b\t\n\f\r", b); at >= 0 {
			quoted = append(quoted, '\\', `"\btnfr`[at])
		} else if b < ' ' {
			quoted = fmt.Appendf(quoted, `\u%04X`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}
