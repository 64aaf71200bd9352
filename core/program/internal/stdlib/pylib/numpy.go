package pylib

import (
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Of NumPy's arrays only the size is kept, since it counts a loop's rounds and PySpark's batches.
// The numbers of a range are its Guess, for a loop over them to use.

var numpyModule = table{
	"arange": plain("*rest **", func(c *call) Value {
		var numbers Value = &Unknown{}
		c.Machine.Catch(func() { numbers = rangeType.run(c) }) // NumPy also counts in floats
		return array(numbers)
	}),
	"array": plain("object *rest **", func(c *call) Value { return array(c.args[0]) }),
	"array_split": plain("ary indices_or_sections:i *rest **", func(c *call) Value {
		return stdlib.SameLength(c.shared().UpTo(c.args[1]))
	}),

	"linspace": ofSize(2, "num", Int(50)), "logspace": ofSize(2, "num", Int(50)),
	"zeros": ofSize(0, "shape", nil), "ones": ofSize(0, "shape", nil), "empty": ofSize(0, "shape", nil),
	"random.rand": ofSize(0, "", nil), "random.randn": ofSize(0, "", nil), "random.random": ofSize(0, "size", nil),
	"random.randint": ofSize(2, "size", nil), "random.uniform": ofSize(2, "size", nil), "random.normal": ofSize(2, "size", nil),
}

func array(items Value) Value {
	result := stdlib.SameLength(items)
	if numbers, ok := items.(Range); ok {
		result.Guess = numbers
	}
	return result
}

// ofSize makes a function of which one argument is the length, or the shape, of its result.
func ofSize(position int, name string, fallback Value) *function {
	return plain("*rest **", func(c *call) Value {
		size := c.shared().Or(position, name, fallback)
		if size == nil {
			return nil
		}
		shape, isShape := size.(*Seq)
		if !isShape || len(shape.Items) == 0 {
			return stdlib.SameLength(c.shared().UpTo(size))
		}
		result := stdlib.SameLength(c.shared().UpTo(shape.Items[0]))
		result.Shape = value.NewTuple(shape.Items...)
		return result
	})
}
