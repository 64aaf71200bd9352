package pylib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Of NumPy's arrays only the size is kept, since it counts a loop's rounds and PySpark's batches.
// The numbers of a range are its Guess, for a loop over them to use.

var numpy = table{
	"arange": func(c call) Value { return array(pythonRange(c)) },
	"array":  func(c call) Value { return array(c.Nth(0)) },
	"array_split": func(c call) Value {
		if _, isCount := c.Nth(1).(Int); !isCount {
			return nil
		}
		return stdlib.SameLength(c.UpTo(c.Nth(1)))
	},

	"linspace": sized(2, "num", Int(50)), "logspace": sized(2, "num", Int(50)),
	"zeros": sized(0, "shape", nil), "ones": sized(0, "shape", nil), "empty": sized(0, "shape", nil),
	"random.rand": sized(0, "", nil), "random.randn": sized(0, "", nil), "random.random": sized(0, "size", nil),
	"random.randint": sized(2, "size", nil), "random.uniform": sized(2, "size", nil), "random.normal": sized(2, "size", nil),
}

func array(items Value) Value {
	result := stdlib.SameLength(items)
	if numbers, ok := items.(Range); ok {
		result.Guess = numbers
	}
	return result
}

// sized makes a function of which one argument is the length, or the shape, of its result.
func sized(position int, name string, fallback Value) function {
	return func(c call) Value {
		size := c.Or(position, name, fallback)
		if size == nil {
			return nil
		}
		shape, isShape := size.(*Seq)
		if !isShape || len(shape.Items) == 0 {
			return stdlib.SameLength(c.UpTo(size))
		}
		result := stdlib.SameLength(c.UpTo(shape.Items[0]))
		result.Shape = value.NewTuple(shape.Items...)
		return result
	}
}
