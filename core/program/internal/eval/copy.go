package eval

import (
	"maps"
	"regexp"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Spark serialises what goes to an executor, so a task works on copies. A copier makes them.
type copier struct {
	*machine
	// closures is set to copy what functions and classes capture. Rows are copied without.
	closures bool
	// sealed is set within a batch, which is copied as the bytes that it stands for.
	sealed bool
	// made holds the copy of each collection, instance, function, class and variable so far.
	made map[any]any
}

func (m *machine) Copy(v Value) Value {
	switch v.(type) {
	case Int, Str, value.Float, value.Long:
		return v
	}
	return (&copier{machine: m}).copy(v)
}

func (m *machine) Copier() func(Value) Value { return (&copier{machine: m, closures: true}).copy }

// once returns the copy of an object. A new one is remembered before it is filled, in case it holds itself.
func once[T any](c *copier, original *T, fill func(clone *T)) *T {
	if clone, made := c.made[original]; made {
		return clone.(*T)
	}
	if c.made == nil {
		c.made = map[any]any{}
	}
	clone := new(*original)
	c.made[original] = clone
	c.Spend(1)
	c.enter(c.statement)
	fill(clone)
	c.nesting--
	return clone
}

func (c *copier) copy(v Value) Value {
	switch v := value.Current(v).(type) {
	case *value.Seq:
		return c.seq(v)
	case *value.Map:
		return once(c, v, func(clone *value.Map) {
			*clone = *v.Clone()
			clone.Born = c.Now()
			clone.Values, _ = c.all(clone.Values)
			clone.Default = c.copy(clone.Default)
		})
	case *value.Instance:
		return c.instance(v)
	case *value.Function:
		if c.closures {
			return c.function(v)
		}
	case *value.Builtin:
		if c.closures && v.Self != nil {
			if self := c.copy(v.Self); self != v.Self {
				return stdlib.OrUnknown(c.library.Member(self, v.Name))
			}
		}
	case *class:
		return c.class(v)
	case *data.Batch:
		c.sealed = true
		rows, _ := c.all(v.Rows)
		c.sealed = false
		return &data.Batch{Rows: slices.Clip(rows)}
	case data.Addressed:
		return data.Addressed{To: v.To, Row: c.copy(v.Row)}
	case value.Watched:
		v.Copied()
	case value.Native:
		return *once(c, c.handleOf(v), func(clone *Value) { *clone = v.Copy(c.copy) })
	}
	return value.Current(v)
}

// handleOf gives a library's object a pointer that stands for it, the same each time.
func (c *copier) handleOf(v Value) *Value {
	if c.made == nil {
		c.made = map[any]any{}
	}
	if _, seen := c.made[v]; !seen {
		c.made[v] = &v
	}
	return c.made[v].(*Value)
}

// all copies values, and reports whether any needed it. If none did it returns the same slice.
func (c *copier) all(values []Value) (copies []Value, changed bool) {
	c.Spend(len(values) / stdlib.ItemsPerStep)
	copies = values
	for i, v := range values {
		switch v.(type) {
		case Int, Str, value.Float, value.Long:
			continue
		}
		if clone := c.copy(v); clone != v {
			if !changed {
				copies, changed = slices.Clone(values), true
			}
			copies[i] = clone
		}
	}
	return copies, changed
}

func (c *copier) seq(seq *value.Seq) Value {
	if seq.Kind != value.Tuple && seq.Kind != value.Option {
		return once(c, seq, func(clone *value.Seq) {
			if arrive := c.language.arrive; arrive != nil && !c.sealed {
				arrive(c.machine, clone, c.closures)
			}
			items, _ := c.all(clone.Items)
			clone.Items, clone.Members, clone.Born = slices.Clone(items), nil, c.Now()
		})
	}
	c.enter(c.statement)
	items, changed := c.all(seq.Items)
	if c.nesting--; !changed {
		return seq
	}
	clone := *seq
	clone.Items = items
	return &clone
}

func (c *copier) instance(instance *value.Instance) Value {
	o, own := instance.Members.(*object)
	if instance.Base != nil || own && c.isSingleton(o.class) {
		return instance
	}
	if !own || instance.Case && c.language.typed && !c.hasState(o.class) {
		c.enter(c.statement)
		_, changed := c.all(instance.Fields)
		if c.nesting--; !changed {
			return instance
		}
	}
	return once(c, instance, func(clone *value.Instance) {
		if clone.Fields, _ = c.all(instance.Fields); !own {
			return
		}
		kept := *o
		kept.members, kept.bound = c.newScope(nil), nil
		clone.Members, clone.Fields = &kept, slices.Clone(clone.Fields)
		kept.class = c.class(o.class)
		c.members(o.members, kept.members)
		// A Scala method is a closure over its instance's variables, which have just been replaced.
		for name, v := range o.members.variables.all() {
			if f, ok := v.value.(*value.Function); ok && v.method && !c.closures {
				kept.members.variables.get(name).value = c.function(f)
			}
		}
	})
}

// members copies the variables of one scope into another.
func (c *copier) members(from, to *scope) {
	for name, v := range from.variables.all() {
		to.link(name, c.variable(v))
	}
}

func (c *copier) variable(v *variable) *variable {
	if v.value == nil {
		return v // a lazy value, or an object that nothing has needed
	}
	return once(c, v, func(clone *variable) { clone.value, clone.born = c.copy(v.value), c.Now() })
}

// isSingleton reports whether a class's instances keep their identity: those of an enumeration, or an object with no state.
func (c *copier) isSingleton(class *class) bool {
	return class != nil && (class.members != nil || class.node.Keyword == "object" && !c.hasState(class))
}

var stateWords = regexp.MustCompile(`\b(var|mutable|Array|\w*Buffer|Hash\w+|Random)\b`)

// hasState reports whether the text of a Scala class mentions anything that can change.
func (m *machine) hasState(c *class) bool {
	has, judged := m.stateful[c.node]
	if !judged {
		has = stateWords.MatchString(m.text(c.node))
		m.stateful[c.node] = has
	}
	return has
}

func (c *copier) class(original *class) *class {
	if !c.closures || original == nil || original.members != nil || original.env == nil {
		return original
	}
	return once(c, original, func(clone *class) {
		clone.env = c.captured(original.node, original.env)
		if original.attributes != nil {
			clone.attributes = c.newScope(clone.env)
			clone.attributes.class = clone
			c.members(original.attributes, clone.attributes)
		}
		clone.lineage = slices.Clone(original.lineage)
		for i, base := range clone.lineage {
			clone.lineage[i] = c.class(base)
		}
	})
}

func (c *copier) function(f *value.Function) *value.Function {
	return once(c, f, func(clone *value.Function) { clone.Code = c.code(f.Code.(*function)) })
}

func (c *copier) code(f *function) *function {
	if f == nil || f.run != nil {
		return f
	}
	clone := *f
	clone.env, clone.overload = c.captured(f.node, f.env), c.code(f.overload)
	clone.self, clone.owner = c.copy(f.self), c.class(f.owner)
	clone.defaults = maps.Clone(f.defaults)
	for _, name := range slices.Sorted(maps.Keys(f.defaults)) {
		clone.defaults[name] = c.copy(f.defaults[name])
	}
	return &clone
}

// captured returns a scope that hides, behind copies, the variables of env that some code mentions.
func (c *copier) captured(code syntax.Node, env *scope) *scope {
	copies := c.newScope(env)
	copies.shipped = true
	for _, name := range c.mentioned(code) {
		if name == "this" {
			if self := env.instance(); self != nil {
				copies.declare(name).value = c.instance(self)
			}
		}
		for _, name := range [...]string{name, classPrefix + name} {
			if v := env.find(name); v != nil && (c.closures || c.made[v] != nil) {
				copies.link(name, c.variable(v))
			}
		}
	}
	return copies
}

// mentioned lists the names that some code uses, apart from those of members and of a function's own parameters.
func (m *machine) mentioned(code syntax.Node) []string {
	names, listed := m.mentions[code]
	if listed {
		return names
	}
	seen := map[string]bool{}
	if f, ok := code.(*syntax.Func); ok {
		for _, param := range slices.Concat(f.Params...) {
			seen[nameOf(param)] = true
		}
	}
	var visit func(n syntax.Node) bool
	visit = func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Select:
			syntax.Walk(n.X, visit)
			return false
		case *syntax.Name:
			if !seen[n.Name] {
				seen[n.Name], names = true, append(names, n.Name)
			}
		}
		return true
	}
	syntax.Walk(code, visit)
	m.mentions[code] = names
	return names
}
