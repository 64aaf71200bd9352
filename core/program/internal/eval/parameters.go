package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// bind declares one list of f's parameters in env, with the call's arguments, and returns their values.
func (m *machine) bind(f *function, params []syntax.Param, c *value.Call, env *scope) []Value {
	positional := c.Positional()
	if m.language.autoTuples && len(params) == 1 && !params[0].Rest && len(positional) > 1 {
		positional = []Value{value.NewTuple(positional...)}
	} else if m.language.autoTuples && len(params) > 1 && len(positional) == 1 && value.KindOf(positional[0]) == value.Tuple && f.node.Name == nil {
		positional = positional[0].(*value.Seq).Items
	}
	open := c.Value(-1, unknownRest) != nil
	values := make([]Value, len(params))
	for i, param := range params {
		switch named := c.Value(-1, nameOf(param)); {
		case param.Keywords:
			values[i] = m.keywords(params, c)
		case param.Rest && open:
			values[i], positional = c.Value(-1, unknownRest), nil
		case param.Rest:
			values[i], positional = m.library.Make(m.language.restKind, positional), nil
		case named != nil:
			values[i] = named
		case len(positional) > 0 && !param.KeywordOnly:
			values[i], positional = positional[0], positional[1:]
		case open:
			values[i] = &Unknown{}
		default:
			values[i], param.ByName = m.absent(f, param, c, env), false
		}
		if name := nameOf(param); name != "" {
			v := env.declare(name)
			_, isThunk := values[i].(*value.Function)
			v.value, v.method = m.declared(values[i], param.Type), param.ByName && isThunk
		} else {
			m.match(param.Pattern, values[i], env)
		}
	}
	if len(positional) > 0 && f.node.Name != nil {
		c.Fail(vocab.Say("program.tooManyArguments", vocab.Code(f.node.Name.Name)))
	}
	return values
}

// keywords collects the named arguments that no parameter takes.
func (m *machine) keywords(params []syntax.Param, c *value.Call) Value {
	pairs := value.NewList()
	for _, arg := range c.Args {
		if arg.Name == unknownRest {
			return &Unknown{}
		}
		if arg.Name != "" && !slices.ContainsFunc(params, func(p syntax.Param) bool { return nameOf(p) == arg.Name }) {
			pairs.Items = append(pairs.Items, value.NewTuple(Str(arg.Name), arg.Value))
		}
	}
	return m.library.MapOf(pairs)
}

// absent is the value of a parameter that was given no argument.
func (m *machine) absent(f *function, param syntax.Param, c *value.Call, env *scope) Value {
	if v, ok := f.defaults[nameOf(param)]; ok {
		return v
	}
	switch {
	case param.Default != nil:
		return m.eval(param.Default, env)
	case param.Implicit:
		return m.implicit(param)
	case f.node.Name != nil && !f.wrapped:
		c.Fail(vocab.Say("program.missingArgument", vocab.Code(f.node.Name.Name), vocab.Code(nameOf(param))))
	}
	return &Unknown{}
}

// implicit finds a value in the caller's sight for an implicit parameter: by its name, or else by its type.
func (m *machine) implicit(param syntax.Param) Value {
	names := m.caller.names()
	slices.Sort(names)
	m.Spend(len(names))
	for _, name := range slices.Concat([]string{nameOf(param)}, names) {
		v := m.caller.find(name)
		if v == nil || v.method || name != nameOf(param) && (v.value == nil || isScalar(v.value) || capitalised(name)) {
			continue
		}
		if fits := m.isInstance(v.Get(), param.Type); fits == Bool(true) || fits != Bool(false) && name == nameOf(param) {
			return v.Get()
		}
	}
	for name, typeName := range map[string]string{"sc": "SparkContext", "spark": "SparkSession"} {
		if v, ok := m.Host.Lookup(name); ok && strings.HasSuffix(param.Type, typeName) {
			return v
		}
	}
	return &Unknown{}
}
