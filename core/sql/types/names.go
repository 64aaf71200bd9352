package types

import (
	"fmt"
	"strings"
)

// kindNames has each kind's name in SQL, and in a schema's tree.
var kindNames = [...][2]string{
	Unknown: {"unknown", "unknown"}, Null: {"void", "void"}, Boolean: {"boolean", "boolean"},
	Byte: {"tinyint", "byte"}, Short: {"smallint", "short"}, Integer: {"int", "integer"}, Long: {"bigint", "long"},
	Float: {"float", "float"}, Double: {"double", "double"}, Decimal: {"decimal", "decimal"},
	String: {"string", "string"}, Binary: {"binary", "binary"}, Date: {"date", "date"}, Timestamp: {"timestamp", "timestamp"},
	Interval: {"interval", "interval"}, Array: {"array", "array"}, Map: {"map", "map"}, Struct: {"struct", "struct"},
}

// String is a kind's name in SQL.
func (k Kind) String() string { return kindNames[k][0] }

// String is Spark's simpleString, such as "array<bigint>".
func (t Type) String() string {
	return t.spelled(strings.ToLower, ",", func(f Field) string { return f.Name + ":" + f.Type.String() })
}

// SQL is the type as a cast or an error writes it, such as "ARRAY<BIGINT>".
func (t Type) SQL() string {
	return t.spelled(strings.ToUpper, ", ", func(f Field) string {
		if !f.Nullable {
			return f.Name + ": " + f.Type.SQL() + " NOT NULL"
		}
		return f.Name + ": " + f.Type.SQL()
	})
}

func (t Type) spelled(inCase func(string) string, comma string, field func(Field) string) string {
	if !t.Nested() {
		return inCase(t.named(t.Kind.String()))
	}
	parts := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		if parts[i] = f.Type.spelled(inCase, comma, field); t.Kind == Struct {
			parts[i] = field(f)
		}
	}
	return inCase(t.Kind.String()) + "<" + strings.Join(parts, comma) + ">"
}

// TypeName is the name in a schema's tree, such as "long" or "array".
func (t Type) TypeName() string { return t.named(kindNames[t.Kind][1]) }

func (t Type) named(kind string) string {
	switch {
	case t.Zoneless:
		return "timestamp_ntz"
	case t.Kind == Decimal:
		return fmt.Sprintf("decimal(%d,%d)", t.Precision, t.Scale)
	case t.Kind == Interval:
		return "interval " + t.units()
	}
	return kind
}

// Tree is what printSchema prints, less the empty line at its end. It goes so many levels deep, or all the way for 0.
func (s Schema) Tree(levels int) string {
	var tree strings.Builder
	var branch func(t Type, level int)
	branch = func(t Type, level int) {
		for i, f := range t.Fields {
			tree.WriteString(" |" + strings.Repeat("    |", level-1) + "-- ")
			switch name := f.Type.TypeName(); {
			case t.Kind == Struct:
				fmt.Fprintf(&tree, "%s: %s (nullable = %t)\n", Escaped(f.Name), name, f.Nullable)
			case t.Kind == Array:
				fmt.Fprintf(&tree, "element: %s (containsNull = %t)\n", name, f.Nullable)
			case i == 0:
				fmt.Fprintf(&tree, "key: %s\n", name)
			default:
				fmt.Fprintf(&tree, "value: %s (valueContainsNull = %t)\n", name, f.Nullable)
			}
			if level != levels {
				branch(f.Type, level+1)
			}
		}
	}
	branch(StructOf(s), 1)
	return "root\n" + tree.String()
}

var metaCharacters = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`, "\f", `\f`, "\b", `\b`, "\v", `\v`, "\a", `\a`)

// Escaped spells out the characters that would break a table or a tree.
func Escaped(text string) string { return metaCharacters.Replace(text) }
