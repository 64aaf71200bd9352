package functions

import (
	"fmt"
	"time"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/data/regex"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A call is one use of a function, at work on one partition. It is what the function's body sees.
type call struct {
	data.Part
	*expr.Expr
	evals []Eval
	// parameters has those of each argument that is a lambda.
	parameters [][]*variable
	row, args  []value
	// gap is set once something that the result depends on is not known. What the body returns then does not matter.
	gap *data.Gap
	// trying turns errors into null, and failed says that there was one.
	trying, failed bool
	// kept is the body's own, from row to row.
	kept     any
	patterns regex.Cache
}

func (c *call) has(index int) bool              { return index < len(c.Args) }
func (c *call) of(index int) types.Type         { return c.Args[index].Type }
func (c *call) text(index int) string           { return c.args[index].(string) }
func (c *call) whole(index int) int64           { return c.args[index].(int64) }
func (c *call) int(index int) int               { return int(c.whole(index)) }
func (c *call) float(index int) float64         { return c.args[index].(float64) }
func (c *call) items(index int) []value         { return c.args[index].([]value) }
func (c *call) time(index int) time.Time        { return c.of(index).Time(c.args[index]) }
func (c *call) exact(index int) decimal.Decimal { return exact(c.args[index]) }

// eval computes an argument. It gives null once anything is unknown.
func (c *call) eval(index int) value {
	if c.gap != nil {
		return nil
	}
	v := c.known(c.evals[index](c.row))
	if c.gap == nil && c.of(index).Holds(types.Unknown) {
		return c.notModelled() // the arguments may lack the casts that the body relies on
	}
	return v
}

// constant is an argument that depends on no row.
func (c *call) constant(index int) value {
	v, _ := Fold(c.Args[index])
	return v
}

// apply calls the lambda that is an argument.
func (c *call) apply(index int, args ...value) value {
	c.Spend(1)
	for i, parameter := range c.parameters[index] {
		parameter.value = args[i]
	}
	return c.eval(index)
}

// known passes a value on. If it is a gap, the call's result is unknown for that reason.
func (c *call) known(v value) value {
	gap, unknown := v.(*data.Gap)
	if !unknown {
		return v
	}
	if c.gap == nil {
		if c.gap = gap; gap.At == (vocab.Span{}) && c.At != gap.At {
			c.gap = new(*gap)
			c.gap.At = c.At
		}
	}
	return nil
}

func (c *call) unknown(why vocab.Message) value { return c.known(&data.Gap{Message: why}) }

func (c *call) notModelled() value { return c.known(notModelledAt(c.Expr)) }

// fail throws one of Spark's errors. It returns null if the call is only trying.
func (c *call) fail(exception, class, format string, args ...any) value {
	if c.failed = true; !c.trying && c.gap == nil {
		c.Throw(exception, "["+class+"] "+fmt.Sprintf(format, args...))
	}
	return nil
}

// tried is the try_ form of a function.
func tried(body strict) strict {
	return func(c *call) value {
		c.trying, c.failed = true, false
		if v := body(c); !c.failed {
			return v
		}
		return nil
	}
}

// mostItems bounds the items of an array, or the bytes of a text, that a function makes from a number.
const mostItems = 1 << 20

// affords reports whether a result of a size may be made, and pays for it.
func (c *call) affords(size int64) bool {
	if size > mostItems {
		c.known(&data.Gap{Message: vocab.Say("functions.tooLarge", vocab.Number(mostItems)), Limit: true})
		return false
	}
	c.Spend(int(max(size, 0) / 8))
	return true
}
