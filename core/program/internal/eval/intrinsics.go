package eval

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// intrinsic finds the few library functions that need the evaluator's own state. It returns nil for others.
func (m *machine) intrinsic(path string) Value {
	switch strings.TrimPrefix(path, "scala.") {
	case "sys.exit", "System.exit", "exit", "quit", "os._exit", "dbutils.notebook.exit":
		return inert(func(c *value.Call) Value {
			panic(&jump{to: m.whole, value: orNone(c.Value(0, "")), class: exitClass, at: c.Span})
		})
	case "???":
		return inert(func(c *value.Call) Value {
			m.Throw(c.Span, "NotImplementedError", "an implementation is missing")
			return nil
		})
	}
	return m.language.intrinsic(m, path)
}

func (m *machine) scalaIntrinsic(path string) Value {
	switch {
	case path == "args": // in a snippet cut out of main
		return m.Arguments()
	case path == "implicitly":
		return inert(func(c *value.Call) Value { return m.implicit(c.Span, strings.Join(c.TypeArgs, "")) })
	case strings.HasSuffix(path, "Breaks.breakable"):
		return &value.Builtin{Inert: true, ByName: true, Run: m.runBreakable}
	case strings.HasSuffix(path, "Breaks.break"):
		return inert(func(c *value.Call) Value {
			if m.breakable == nil {
				m.Throw(c.Span, "BreakControl", "")
			}
			panic(&jump{to: m.breakable, value: None{}})
		})
	}
	return nil
}

func (m *machine) runBreakable(c *value.Call) Value {
	t := &target{m.Now()}
	m.within(t, func() Value {
		m.breakable = t
		return m.Apply(c.Span, orNone(c.Value(0, "")))
	})
	return None{}
}
