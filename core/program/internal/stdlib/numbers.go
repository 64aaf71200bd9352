package stdlib

import "github.com/stagewalk/stagewalk/core/program/internal/value"

func Integer(v Value) (int64, bool) {
	switch v := v.(type) {
	case Int:
		return int64(v), true
	case value.Long:
		return int64(v), true
	case Bool:
		if v {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

func Number(v Value) (float64, bool) {
	if f, ok := v.(Float); ok {
		return float64(f), true
	}
	n, ok := Integer(v)
	return float64(n), ok
}

// Counting makes a range from the operands start, end and step, of which the last may be absent.
func Counting(in Operands, inclusive bool) Value {
	start, startOK := in.Integer(0)
	end, endOK := in.Integer(1)
	step, stepOK := in.Integer(2)
	if len(in) == 2 {
		step, stepOK = 1, true
	}
	if !startOK || !endOK || !stepOK || step == 0 {
		return nil
	}
	if inclusive {
		end += min(max(step, -1), 1)
	}
	return value.NewRange(start, end, step)
}

// Ranged marks an unknown result of f as a range, which PySpark parallelizes differently from a list.
func Ranged(f Function) Function {
	return func(c Call) Value {
		result := f(c)
		if u, ok := result.(*Unknown); ok {
			u.Type = value.Type{Name: "Range", Args: []value.Type{{Name: "Int"}}}
		}
		return result
	}
}

func IsDouble(v Value) bool {
	if u, ok := v.(*Unknown); ok {
		return u.Type.Name == "Double"
	}
	_, ok := v.(Float)
	return ok
}
