package frames

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// An encoder is one of Scala's Encoders, which only names a type.
type encoder struct {
	front *Front
	rows  value.Type
}

// encoderNamed finds a member of Encoders, or returns nil.
func (f *Front) encoderNamed(name string) Value {
	simple := strings.TrimPrefix(name, "scala")
	if name == "STRING" {
		simple = "String"
	} else if _, known := scalaKinds[simple]; !known && name != "product" {
		return nil
	}
	return &value.Builtin{Inert: true, Run: func(at *value.Call) Value {
		return &encoder{f, pick(name == "product", f.newCall(at).typeArgument(), value.Type{Name: simple})}
	}}
}

func (*encoder) TypeName() string  { return "Encoder" }
func (*encoder) Inert(string) bool { return true }

func (e *encoder) Member(at *value.Call) Value {
	if schema := e.front.newCall(at).schemaOf(e.rows); at.Name == "schema" && schema != nil {
		return e.front.typeOf(types.StructOf(schema))
	}
	return &Unknown{}
}
