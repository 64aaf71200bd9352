package eval

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func (m *machine) CaseClass(name string) (fields []value.Field, constructor Value) {
	for _, c := range m.classes {
		if c.node.Name.Name != name || c.node.Keyword != "case class" || len(c.node.Params) == 0 {
			continue
		}
		fields, constructor = nil, c // the last of the name counts, as in the shell
		for _, param := range c.node.Params[0] {
			fields = append(fields, value.Field{Name: nameOf(param), Type: infer.ParsePattern(param.Type)})
		}
	}
	return fields, constructor
}

func (m *machine) Parameters(v Value) (types []value.Type) {
	f, ok := v.(*value.Function)
	if !ok {
		return nil
	}
	takes, _, _ := strings.Cut(f.Code.(*function).declared, "=>")
	declared := infer.Parse("(" + strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(takes), "("), ")") + ")")
	for i, param := range f.Code.(*function).first() {
		if types = append(types, infer.ParsePattern(param.Type)); param.Type == "" {
			types[i] = infer.Argument(declared, i)
		}
	}
	return types
}

func (m *machine) ResultType(v Value, args ...value.Type) value.Type {
	reader := m.newTypeReader()
	if term := reader.termOf(v); term.Result != nil {
		defer func() { m.Spend(reader.Work()) }()
		return term.Result(args...)
	}
	return value.Type{}
}
