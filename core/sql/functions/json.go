package functions

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/internal/jsontext"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

func jsonFunctions() []function {
	return []function{
		{"to_json", sig("struct|array|map, map? -> string?"), withFormat(1, func(c *call, f jsontext.Format) value { return f.Write(c.args[0], c.of(0)) })},
		{"from_json", sig("string, any, map? -> unknown?", statedSchema), withFormat(2, fromJSON)},
		{"schema_of_json", sig("string -> string!", func(t *typing) { t.constant(0) }), strict(schemaOfJSON)},
		{"get_json_object", sig("string, string -> string?"), onJSON(getJSONObject)},
		{"json_array_length", sig("string -> int?"), onJSON(func(_ *call, n jsontext.Node) value {
			return pick[value](n.Kind == types.Array, int64(len(n.Items)), nil)
		})},
		{"json_object_keys", sig("string -> [string]?", mayHoldNulls), onJSON(objectKeys)},
	}
}

// onJSON is null if the first argument is malformed.
func onJSON(use func(c *call, n jsontext.Node) value) strict {
	return func(c *call) value {
		if n, ok := jsontext.Parse(c.text(0)); ok {
			return use(c, n)
		}
		return nil
	}
}

// withFormat reads the options that an argument may hold.
func withFormat(index int, use func(c *call, f jsontext.Format) value) strict {
	return func(c *call) value {
		var f jsontext.Format
		for _, option := range joined(c.args[min(index, len(c.args)):]) {
			key, v := types.Entry(option)
			switch setting, _ := v.(string); strings.ToLower(c.of(index).Element().Text(key)) {
			case "dateformat":
				f.Date = setting
			case "timestampformat":
				f.Timestamp = setting
			case "ignorenullfields":
				f.KeepsNullFields = strings.EqualFold(setting, "false")
			default:
				return c.notModelled()
			}
		}
		return use(c, f)
	}
}

// statedSchema takes the type of the second argument, whose value does not matter. Analysis has turned DDL into such an argument.
func statedSchema(t *typing) {
	t.need(t.of(1).Nested() && (t.of(1).Kind != types.Map || t.of(1).Element().Kind == types.String), 1, "STRUCT | ARRAY | MAP<STRING, …>")
	t.Type, t.Args[1] = t.of(1).AsNullable(), Literal(t.At, []value{}, t.of(1))
}

func fromJSON(c *call, f jsontext.Format) value {
	n, ok := jsontext.Parse(c.text(0))
	if strings.TrimSpace(c.text(0)) == "" || ok && n.Kind == types.Null {
		return nil
	} else if n.Kind == types.Struct && c.Type.Kind == types.Array && c.Type.Element().Kind == types.Struct {
		n = jsontext.Node{Kind: types.Array, Items: []jsontext.Node{n}}
	}
	if v, _ := f.Value(n, c.Type); ok && v != nil {
		return v
	}
	return pick[value](c.Type.Kind == types.Struct, make([]value, len(c.Type.Fields)), nil)
}

func schemaOfJSON(c *call) value {
	if n, ok := jsontext.Parse(c.text(0)); ok {
		return jsontext.Settle(jsontext.Format{}.Infer(n)).SQL()
	}
	return c.notModelled()
}

func objectKeys(_ *call, n jsontext.Node) value {
	return pick[value](n.Kind == types.Struct, mapped(n.Keys, func(key string) value { return key }), nil)
}

// asText is a string's content, null, or anything else in JSON.
func asText(n jsontext.Node) value {
	return pick(n.Kind == types.Null, nil, pick[value](n.Kind == types.String, n.Text, n.String()))
}

// getJSONObject follows a path such as $.a[0]['b']. It may have one [*].
func getJSONObject(c *call, root jsontext.Node) value {
	path, rooted := strings.CutPrefix(c.text(1), "$")
	if !rooted {
		return nil
	} else if strings.Count(path, "*") > min(strings.Count(path, "[*]"), 1) || strings.Contains(path, "..") {
		return c.notModelled()
	}
	found := []jsontext.Node{root}
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' || r == '[' }) {
		var next []jsontext.Node
		for _, n := range found {
			next = append(next, jsonStep(n, step)...)
		}
		found = slices.DeleteFunc(next, func(n jsontext.Node) bool { return n.Kind == types.Null })
	}
	switch len(found) {
	case 0:
		return nil
	case 1:
		return pick[value](strings.Contains(path, "*"), found[0].String(), asText(found[0]))
	}
	return jsontext.Node{Kind: types.Array, Items: found}.String()
}

func jsonStep(n jsontext.Node, step string) []jsontext.Node {
	inside, bracketed := strings.CutSuffix(step, "]")
	if !bracketed || strings.HasPrefix(inside, "'") {
		return []jsontext.Node{n.Member(strings.Trim(inside, "'"))}
	} else if n.Kind != types.Array {
		return nil
	} else if at, err := strconv.Atoi(inside); err == nil && at >= 0 && at < len(n.Items) {
		return n.Items[at : at+1]
	}
	return pick(inside == "*", n.Items, nil)
}

func textColumns(t *typing) {
	t.Type = types.StructOf(nil)
	for i := range t.Args[1:] {
		t.Type.Fields = append(t.Type.Fields, types.Field{Name: "c" + strconv.Itoa(i), Type: t.of(0), Nullable: true})
	}
}

func jsonTuple(c *call) [][]value {
	text, _ := c.args[0].(string)
	n, ok := jsontext.Parse(text)
	return [][]value{mapped(c.args[1:], func(key value) value { return pick(ok && key != nil, asText(n.Member(c.of(0).Text(key))), nil) })}
}
