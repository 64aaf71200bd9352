package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Scala's sum and mean map their rows to Double first, unless they are Double already. So the
// evaluator follows the type of each RDD's rows as far as the source shows it, by reading the
// functions passed to transformations without running them.

// maxTypeDepth is how deep a type's arguments are kept.
const maxTypeDepth = 6

type scalaType = value.Type

var (
	intType    = scalaType{Name: "Int"}
	doubleType = scalaType{Name: "Double"}
	stringType = scalaType{Name: "String"}
)

func seqOf(item scalaType) scalaType { return scalaType{Name: "Seq", Args: []scalaType{item}} }

func tupleType(items ...scalaType) scalaType { return scalaType{Name: "Tuple", Args: items} }

func argument(t scalaType, i int) scalaType {
	if i < len(t.Args) {
		return t.Args[i]
	}
	return scalaType{}
}

// itemOf is the type of a collection's items.
func itemOf(t scalaType) scalaType {
	switch t.Name {
	case "String":
		return scalaType{Name: "Char"}
	case "Map":
		return tupleType(t.Args...)
	case "Tuple":
		return scalaType{}
	}
	return argument(t, 0)
}

// pruned is t without what lies deeper than depth.
func pruned(t scalaType, depth int) scalaType {
	kept := scalaType{Name: t.Name}
	for _, arg := range t.Args {
		if depth > 0 {
			kept.Args = append(kept.Args, pruned(arg, depth-1))
		}
	}
	return kept
}

// parseType reads a type as written. A type parameter, such as T, is not known.
func parseType(text string) scalaType { return parseTypeTo(text, maxTypeDepth) }

func parseTypeTo(text string, depth int) scalaType {
	text = strings.TrimSpace(text)
	open := strings.IndexAny(text, "[(")
	if strings.Contains(text, "=>") || depth == 0 {
		return scalaType{}
	}
	if open < 0 {
		if name := text[strings.LastIndex(text, ".")+1:]; len(name) > 1 {
			return scalaType{Name: name}
		}
		return scalaType{}
	}
	t := tupleType()
	if open > 0 {
		t = parseTypeTo(text[:open], depth)
	}
	nesting, start := 0, open+1
	for i := open; i < len(text); i++ {
		switch text[i] {
		case '[', '(':
			nesting++
		case ']', ')':
			nesting--
		}
		if i >= start && (nesting == 0 || nesting == 1 && text[i] == ',') {
			t.Args, start = append(t.Args, parseTypeTo(text[start:i], depth-1)), i+1
		}
	}
	return t
}

// declared notes a type that the source states for v.
func (m *machine) declared(v Value, typeName string) Value {
	if typeName == "" || !m.language.typed {
		return v
	}
	switch known := v.(type) {
	case Int:
		if typeName == "Double" {
			return value.Float(known)
		}
	case *Unknown:
		if t := parseType(typeName); t.Name != "" && known.Type.Name != "Range" {
			known.Type = t
		}
	case value.Object:
		if t := parseType(typeName); t.Name == "RDD" && argument(t, 0).Name != "" {
			m.rows[v] = t.Args[0]
		}
	}
	return v
}

func (m *machine) Rows(rdd Value) value.Type { return m.rows[rdd] }

// typeOf is the type of a value, which may be nil.
func (m *machine) typeOf(v Value, depth int) scalaType {
	if depth == 0 {
		return scalaType{}
	}
	switch v := value.Current(v).(type) {
	case Int, value.Float, Str, Bool:
		return scalaType{Name: v.TypeName()}
	case value.Range:
		return seqOf(intType)
	case *Unknown:
		return v.Type
	case *value.Instance:
		return scalaType{Name: v.Class}
	case *value.Map:
		if len(v.Keys) > 0 {
			return scalaType{Name: "Map", Args: []scalaType{m.typeOf(v.Keys[0], depth-1), m.typeOf(v.Values[0], depth-1)}}
		}
	case *value.Seq:
		var items []scalaType
		for _, item := range v.Items[:min(len(v.Items), maxTypeDepth)] {
			m.Spend(1)
			items = append(items, m.typeOf(item, depth-1))
		}
		if v.Kind == value.Tuple {
			return tupleType(items...)
		}
		return seqOf(widest(items...))
	case value.Object:
		return scalaType{Name: v.TypeName(), Args: []scalaType{m.rows[v]}}
	}
	return scalaType{}
}

// widest is the type of a value that may be any of these: numbers widen to Double.
func widest(types ...scalaType) scalaType {
	if slices.ContainsFunc(types, func(t scalaType) bool { return t.Name == "Double" }) {
		return doubleType
	}
	for _, t := range types {
		if t.Name == "" && len(types) > 1 && slices.ContainsFunc(types, isNumber) {
			return scalaType{}
		}
	}
	for _, t := range types {
		if t.Name != "" {
			return t
		}
	}
	return scalaType{}
}

func isNumber(t scalaType) bool {
	return slices.Contains([]string{"Int", "Long", "Float", "Short", "Char", "Double"}, t.Name)
}

// noteRows works out the type of what a call on one of Spark's objects returned.
func (m *machine) noteRows(c *value.Call, result Value) Value {
	m.madeRDD = m.madeRDD || result != nil && result.TypeName() == "RDD"
	if _, isMethod := result.(*value.Builtin); !m.language.typed || result == nil || isMethod && len(c.Args) == 0 {
		return result
	}
	reader := &typeReader{machine: m, fuel: typeFuel}
	args := make([]typedArg, len(c.Args))
	for i, arg := range c.Args {
		args[i] = reader.valueArg(arg.Value)
	}
	receiver := m.typeOf(c.Receiver, maxTypeDepth)
	if second, curried := result.(*value.Builtin); curried {
		return value.Method(func(next *value.Call) Value {
			return m.setType(second.Run(next), reader.method(receiver, c.Name, args))
		})
	}
	t := reader.method(receiver, c.Name, args)
	if len(c.TypeArgs) == 1 && slices.Contains([]string{"parallelize", "makeRDD", "emptyRDD", "objectFile", "map", "flatMap"}, c.Name) {
		t = seqOf(parseType(c.TypeArgs[0]))
	}
	return m.setType(result, t)
}

func (m *machine) setType(v Value, t scalaType) Value {
	t = pruned(t, maxTypeDepth-2)
	switch v := v.(type) {
	case *Unknown:
		if v.Type.Name == "" {
			v.Type = t
		}
	case value.Object:
		if m.rows[v].Name == "" {
			m.rows[v] = itemOf(t)
		}
	case *value.Seq: // randomSplit's
		for _, item := range v.Items {
			if _, ok := item.(value.Object); ok {
				m.setType(item, itemOf(t))
			}
		}
	}
	return v
}
