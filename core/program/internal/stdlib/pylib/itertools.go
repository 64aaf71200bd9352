package pylib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

var itertools = table{
	"chain":               func(c call) Value { return c.Flattened(value.NewList(c.Positional()...)) },
	"chain.from_iterable": func(c call) Value { return c.Flattened(c.Nth(0)) },
	"combinations":        func(c call) Value { return c.Combinations(c.Nth(0), c.Nth(1), value.Tuple) },
	"product":             product,
	"takewhile":           func(c call) Value { return c.TakenWhile(c.Nth(1), c.Test) },
	"dropwhile":           func(c call) Value { return c.DroppedWhile(c.Nth(1), c.Test) },
	"count": func(c call) Value {
		start, startOK := stdlib.Integer(c.Or(0, "start", Int(0)))
		if step, ok := stdlib.Integer(c.Or(1, "step", Int(1))); ok && startOK {
			return stdlib.Endless(start, step)
		}
		return nil
	},
	"islice": func(c call) Value {
		switch len(c.Args) {
		case 2:
			return c.Between(c.Nth(0), Int(0), c.Nth(1))
		case 3:
			return c.Between(c.Nth(0), c.Nth(1), c.Nth(2))
		}
		return nil
	},
	"repeat": func(c call) Value {
		return c.Iterated(c.Nth(0), c.Then(stdlib.FirstArg), c.Value(1, "times"))
	},
	"pairwise": func(c call) Value {
		items := c.Force(c.Nth(0))
		return c.Zipped(items, c.Slice(c.Span, items, Int(1), None{}, None{}))
	},
	"accumulate": func(c call) Value {
		return c.Scanned(c.Nth(0), c.Value(-1, "initial"), func(total, item Value) Value {
			if f := c.Value(1, "func"); f != nil {
				return c.Do(f, total, item)
			}
			return c.Operate("+", total, item)
		})
	},
}
