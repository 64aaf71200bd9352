package syntaxtest

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// Format writes a tree on one line, without its positions. The commonest nodes look like code.
// The others are (Type fields...), without the fields that are empty.
func Format(n syntax.Node) string { return format(n) }

func format(x any) string {
	switch x := x.(type) {
	case *syntax.Name:
		return x.Name
	case *syntax.Literal:
		return formatLiteral(x.Value)
	case *syntax.Select:
		return format(x.X) + "." + x.Name.Name
	case *syntax.Call:
		return format(x.Fn) + "(" + join(reflect.ValueOf(x.Args), ", ") + ")"
	case *syntax.Binary:
		return "(" + format(x.X) + " " + x.Op + " " + format(x.Y) + ")"
	case *syntax.Block:
		return "{" + join(reflect.ValueOf(x.Stmts), "; ") + "}"
	case syntax.Arg:
		if x.Name != nil {
			return x.Name.Name + "=" + format(x.Value)
		}
		return format(x.Value)
	case syntax.Part:
		if x.X == nil {
			return fmt.Sprintf("%q", x.Text)
		}
		return format(x.X) + x.Format
	case syntax.Kind:
		return []string{"", "Tuple", "List", "Set", "Dict", "Generator", "Same"}[x]
	case string:
		return x
	}
	switch v := reflect.ValueOf(x); v.Kind() {
	case reflect.Slice:
		return "[" + join(v, ", ") + "]"
	case reflect.Pointer:
		return "(" + v.Elem().Type().Name() + " " + fields(v.Elem()) + ")"
	default:
		return fields(v)
	}
}

func formatLiteral(value any) string {
	switch value := value.(type) {
	case syntax.Bytes:
		return fmt.Sprintf("b%q", value)
	case string, syntax.Char:
		return fmt.Sprintf("%q", value)
	case syntax.Long:
		return fmt.Sprintf("%dL", value)
	case float64, float32:
		return fmt.Sprintf("%gf", value)
	case syntax.Unit, syntax.Opaque, syntax.Symbol:
		return reflect.TypeOf(value).Name()
	}
	return fmt.Sprint(value)
}

func join(list reflect.Value, separator string) string {
	var items []string
	for _, item := range list.Seq2() {
		items = append(items, format(item.Interface()))
	}
	return strings.Join(items, separator)
}

func fields(v reflect.Value) string {
	var items []string
	for field, value := range v.Fields() {
		switch {
		case value.IsZero(), field.Type == reflect.TypeFor[syntax.Range]():
		case value.Kind() == reflect.Bool:
			items = append(items, field.Name)
		case v.Type() == reflect.TypeFor[syntax.Slice]():
			items = append(items, field.Name+"="+format(value.Interface()))
		default:
			items = append(items, format(value.Interface()))
		}
	}
	return strings.Join(items, " ")
}
