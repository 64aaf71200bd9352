package eval

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// bind declares one list of f's parameters in env, with the call's arguments, and returns their values.
func (m *machine) bind(f *function, params []syntax.Param, c *value.Call, env *scope) []Value {
	if check := m.language.checkArguments; check != nil {
		check(m, f, params, c)
	}
	positional := c.Positional()
	if m.language.autoTuples && len(params) == 1 && !params[0].Rest && len(positional) > 1 {
		positional = []Value{value.NewTuple(positional...)}
	} else if m.language.autoTuples && len(params) > 1 && len(positional) == 1 && value.KindOf(positional[0]) == value.Tuple && f.node.Name == nil {
		positional = positional[0].(*value.Seq).Items
	}
	open := c.Value(-1, value.UnknownRest) != nil
	values := make([]Value, len(params))
	for i, param := range params {
		switch named := c.Value(-1, nameOf(param)); {
		case param.Keywords:
			values[i] = m.keywords(params, c)
		case param.Rest && open:
			values[i], positional = c.Value(-1, value.UnknownRest), nil
		case param.Rest:
			values[i], positional = m.language.rest(m, c, positional, param.Type), nil
		case named != nil:
			values[i] = named
		case len(positional) > 0 && !param.KeywordOnly:
			values[i], positional = positional[0], positional[1:]
		case open:
			values[i] = &Unknown{}
		default:
			values[i], param.ByName = m.absent(f, param, c, env), false
		}
		values[i] = m.bindOne(&param, values[i], env)
	}
	if len(positional) > 0 && f.node.Name != nil {
		c.Fail(vocab.Say("program.tooManyArguments", vocab.Code(f.node.Name.Name)))
	}
	return values
}

// bindOne declares a parameter, and returns its value as its type has it.
func (m *machine) bindOne(param *syntax.Param, given Value, env *scope) Value {
	name, plain := param.Pattern.(*syntax.Name)
	if !plain {
		m.match(param.Pattern, given, env)
		return given
	}
	v := env.declare(name.Name)
	_, isThunk := given.(*value.Function)
	if !param.Rest {
		given = m.declared(given, param.Type)
	}
	if v.value, v.method = given, param.ByName && isThunk; param.Mutable || param.Type == "Any" {
		v.declared = param.Type
	}
	return given
}

// keywords collects the named arguments that no parameter takes.
func (m *machine) keywords(params []syntax.Param, c *value.Call) Value {
	pairs := value.NewList()
	for _, arg := range c.Args {
		if arg.Name == value.UnknownRest {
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
		return m.implicit(c.Span, param.Type)
	case f.node.Name != nil && !f.wrapped:
		c.Fail(vocab.Say("program.missingArgument", vocab.Code(f.node.Name.Name), vocab.Code(nameOf(param))))
	}
	return &Unknown{}
}
