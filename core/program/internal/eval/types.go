package eval

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/scalalib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Scala's sum and mean map their rows to Double first, unless they are Double already. So the
// evaluator follows the type of each RDD's rows as far as the source shows it, by reading the
// functions passed to transformations without running them.

// declared is v as a value of a type that the source states for it.
func (m *machine) declared(v Value, typeName string) Value {
	if typeName == "" || !m.language.typed {
		return v
	}
	switch own := v.(type) {
	case Str, Bool, *value.Instance:
		return v
	case *value.Function:
		own.Code.(*function).declared = cmp.Or(own.Code.(*function).declared, typeName)
	case *Unknown, value.Object:
		return m.declaredIfUnknown(v, typeName)
	}
	return m.scala().Conform(v, m.compiler.ParseType(typeName))
}

// declaredIfUnknown notes the type of an unknown, or that of an RDD's rows.
func (m *machine) declaredIfUnknown(v Value, typeName string) Value {
	switch known := v.(type) {
	case *Unknown:
		if t := infer.Parse(typeName); t.Name != "" && known.Type.Name != "Range" {
			known.Type = t
		}
	case value.Object:
		if t := infer.Parse(typeName); t.Name == "RDD" && infer.Argument(t, 0).Name != "" {
			m.rows[v] = t.Args[0]
		}
	}
	return v
}

func (m *machine) Rows(rdd Value) value.Type { return m.rows[rdd] }

// typeOf is the type of a value, which may be nil.
func (m *machine) typeOf(v Value, depth int) value.Type {
	if depth == 0 {
		return value.Type{}
	}
	switch v := value.Current(v).(type) {
	case Int, value.Long, value.Float, value.Float32, value.Char, Str, Bool:
		return value.Type{Name: v.TypeName()}
	case value.Range:
		return infer.Of("Seq", scalalib.ItemType(v))
	case *Unknown:
		return v.Type
	case *value.Instance:
		return value.Type{Name: v.Class}
	case *value.Map:
		if len(v.Keys) > 0 {
			return value.Type{Name: "Map", Args: []value.Type{m.typeOf(v.Keys[0], depth-1), m.typeOf(v.Values[0], depth-1)}}
		}
		return infer.Of("Map", scalalib.ItemType(v).Args...)
	case *value.Seq:
		var items []value.Type
		for _, item := range v.Items[:min(len(v.Items), infer.MaxDepth)] {
			m.Spend(1)
			items = append(items, m.typeOf(item, depth-1))
		}
		if v.Kind == value.Tuple {
			return infer.Of("Tuple", items...)
		} else if len(items) == 0 || v.Traits != nil && v.Traits.Item.Name == "Any" {
			return infer.Of("Seq", scalalib.ItemType(v))
		}
		return infer.Of("Seq", infer.Widest(items...))
	case value.Typed:
		return infer.Of("RDD", v.RowType()) // which has the same methods
	case value.Object:
		return value.Type{Name: v.TypeName(), Args: []value.Type{m.rows[v]}}
	}
	return value.Type{}
}

// noteRows works out the type of what a call on one of Spark's objects returned.
func (m *machine) noteRows(c *value.Call, result Value) Value {
	m.madeRDD = m.madeRDD || result != nil && result.TypeName() == "RDD"
	m.madeFrame = m.madeFrame || isFrame(result)
	if _, isMethod := result.(*value.Builtin); !m.language.typed || result == nil || isMethod && len(c.Args) == 0 {
		return result
	}
	reader, call := m.newTypeReader(), infer.Call{Name: c.Name, TypeArgs: c.TypeArgs}
	for _, arg := range c.Args {
		call.Args = append(call.Args, reader.termOf(arg.Value))
	}
	receiver := m.typeOf(c.Receiver, infer.MaxDepth)
	if second, curried := result.(*value.Builtin); curried {
		return value.Method(func(next *value.Call) Value {
			return m.setType(second.Run(next), reader.method(receiver, call))
		})
	}
	return m.setType(result, reader.method(receiver, call))
}

func (m *machine) setType(v Value, t value.Type) Value {
	t = infer.Bounded(t)
	switch v := v.(type) {
	case *Unknown:
		if v.Type.Name == "" {
			v.Type = t
		}
	case value.Object:
		if m.rows[v].Name == "" {
			m.rows[v] = infer.Item(t)
		}
	case *value.Seq: // randomSplit's
		for _, item := range v.Items {
			if _, ok := item.(value.Object); ok {
				m.setType(item, infer.Item(t))
			}
		}
	}
	return v
}
