package spark

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An accumulator is a total on the driver. A task adds to a tally of its own, which is merged in if the task counts.
type accumulator struct {
	host         *Host
	total, count value.Variable
	zero         func() value.Value
	// add takes in a term, and merge another total.
	add, merge func(total, more value.Value) value.Value
	// custom is the instance of the program's AccumulatorV2 class, which then is its own total.
	custom value.Value
	name   value.Value
	// variable is the first that it was assigned to.
	variable string
}

// A tally is what one task has added to an accumulator.
type tally struct {
	of    *accumulator
	total value.Value
	count int64
}

// An update is the tallies of a task that counts.
type update struct {
	data.Ending
	tallies []*tally
}

func (h *Host) newAccumulator(start value.Value, zero func() value.Value, add, merge func(total, more value.Value) value.Value) *accumulator {
	a := &accumulator{host: h, total: h.language.Variable(start), count: h.language.Variable(h.rows.Long(0)), zero: zero, add: add, merge: merge}
	h.accumulators = append(h.accumulators, a)
	return a
}

func (h *Host) plus(a, b value.Value) value.Value {
	return h.language.dialect.Binary(vocab.Span{}, "+", a, b)
}

// accumulatorMaker finds the method of the context that makes an accumulator, or returns nil.
func (h *Host) accumulatorMaker(name string) value.Value {
	var build func(c *value.Call) *accumulator
	summing := func(zero value.Value) func(*value.Call) *accumulator {
		return func(*value.Call) *accumulator {
			return h.newAccumulator(zero, func() value.Value { return zero }, h.plus, h.plus)
		}
	}
	switch {
	case h.python && name == "accumulator":
		build = h.pythonAccumulator
	case h.python:
		return nil
	case name == "longAccumulator":
		build = summing(value.Long(0))
	case name == "doubleAccumulator":
		build = summing(value.Float(0))
	case name == "collectionAccumulator":
		build = h.collectionAccumulator
	case name == "register":
		return value.Method(h.register)
	default:
		return nil
	}
	return value.Method(func(c *value.Call) value.Value {
		a := build(c)
		a.name = c.Value(0, "name")
		return a
	})
}

func (h *Host) pythonAccumulator(c *value.Call) *accumulator {
	start, param := cmp.Or[value.Value](c.Value(0, "value"), &value.Unknown{}), c.Value(1, "accum_param")
	if param == nil || param == (value.None{}) {
		zero := value.Value(value.Int(0))
		if _, isFloat := start.(value.Float); isFloat {
			zero = value.Float(0)
		}
		return h.newAccumulator(start, func() value.Value { return zero }, h.plus, h.plus)
	}
	invoke := func(method string, args ...value.Value) value.Value {
		return cmp.Or[value.Value](c.Invoke(c.Span, h.rows.Own(param), method, args...), &value.Unknown{})
	}
	add := func(total, more value.Value) value.Value { return invoke("addInPlace", total, more) }
	return h.newAccumulator(start, func() value.Value { return invoke("zero", h.rows.Copy(start)) }, add, add)
}

func (h *Host) collectionAccumulator(c *value.Call) *accumulator {
	empty := func() value.Value { return h.language.make("java.util.ArrayList") }
	calling := func(method string) func(list, more value.Value) value.Value {
		return func(list, more value.Value) value.Value {
			c.Invoke(c.Span, list, method, more)
			return list
		}
	}
	return h.newAccumulator(empty(), empty, calling("add"), calling("addAll"))
}

// register makes an accumulator of an instance of the program's own class.
func (h *Host) register(c *value.Call) value.Value {
	if instance, ok := c.Value(0, "acc").(*value.Instance); ok {
		h.newAccumulator(instance, nil, nil, func(total, more value.Value) value.Value {
			c.Invoke(c.Span, total, "merge", more)
			return total
		}).custom = instance
	}
	return value.None{}
}

// startCustomAccumulators resets the task's copy of each, which its functions will then add to.
func (h *Host) startCustomAccumulators() {
	for _, a := range h.accumulators {
		if a.custom != nil {
			own := h.rows.Own(a.custom)
			h.language.Invoke(vocab.Span{}, own, "reset")
			h.task.tallies = append(h.task.tallies, &tally{of: a, total: own})
		}
	}
}

// mergeUpdates applies what tasks have added. Spark does so in the order in which they end, which varies; here partitions keep theirs.
func (h *Host) mergeUpdates() {
	updates := h.updates
	h.updates = nil
	slices.SortStableFunc(updates, func(a, b update) int { return cmp.Or(a.Stage-b.Stage, a.Partition-b.Partition) })
	for _, u := range updates {
		for _, t := range u.tallies {
			if a := t.of; !value.IsUnknown(a.total.Get()) {
				a.total.Set(a.merge(a.total.Get(), t.total))
				a.count.Set(h.plus(a.count.Get(), h.rows.Long(t.count)))
			}
		}
	}
}

// forgoAccumulators makes them all unknown, since any may have been added to by a task whose work is.
func (h *Host) forgoAccumulators(gap *data.Gap) {
	for _, a := range h.accumulators {
		a.total.Set(&value.Unknown{Why: gap})
		a.count.Set(&value.Unknown{Why: gap})
		if a.custom != nil {
			h.language.Forgo(a.custom)
		}
	}
}

// own is the running task's tally.
func (a *accumulator) own() *tally {
	running := a.host.task
	if i := slices.IndexFunc(running.tallies, func(t *tally) bool { return t.of == a }); i >= 0 {
		return running.tallies[i]
	}
	t := &tally{of: a, total: a.zero()}
	running.tallies = append(running.tallies, t)
	return t
}

func (*accumulator) TypeName() string  { return "Accumulator" }
func (*accumulator) Inert(string) bool { return true }

func (a *accumulator) Member(c *value.Call) value.Value {
	h := a.host
	switch {
	case c.Name == "add":
		return &value.Builtin{TakesArguments: true, Run: a.addTerm}
	case c.Name == "value" && h.python && h.task != nil:
		c.Throw(c.Span, "PySparkRuntimeError", "[VALUE_NOT_ACCESSIBLE] Value `Accumulator.value` cannot be accessed inside tasks.")
	case c.Name == "value" && h.python:
		return a.total.Get()
	case h.python:
		return &value.Unknown{}
	}
	total, count := a.total.Get(), a.count.Get()
	if h.task != nil {
		total, count = a.own().total, value.Long(a.own().count)
	}
	dialect := h.language.dialect
	switch c.Name {
	case "value", "sum":
		return returns(h.rows.Copy(total))
	case "count":
		return returns(count)
	case "avg":
		return returns(dialect.Binary(c.Span, "/", dialect.Binary(c.Span, "*", total, value.Float(1)), count))
	case "isZero":
		return returns(dialect.Equal(count, value.Long(0)))
	case "name":
		return returns(h.rows.Maybe(a.name))
	case "reset":
		return value.Method(func(*value.Call) value.Value {
			a.total.Set(a.zero())
			a.count.Set(value.Long(0))
			return nil
		})
	}
	return &value.Unknown{}
}

func (a *accumulator) addTerm(c *value.Call) value.Value {
	term := cmp.Or[value.Value](c.Value(0, ""), &value.Unknown{})
	if len(c.Args) > 1 {
		term = value.NewTuple(c.Positional()...)
	}
	if a.host.task != nil {
		t := a.own()
		t.total, t.count = a.add(t.total, term), t.count+1
	} else {
		a.total.Set(a.add(a.total.Get(), term))
		a.count.Set(a.host.plus(a.count.Get(), a.host.rows.Long(1)))
	}
	return value.None{}
}

// Print is PySpark's str. Scala's shows an id, which counts Spark's own accumulators too.
func (a *accumulator) Print(c *value.Call) string {
	if !a.host.python {
		return value.Mark
	}
	return stdlib.Sketch(a.host.language.dialect.Text(c.Span, a.total.Get()))
}

func (a *accumulator) Named(variable string) { a.variable = cmp.Or(a.variable, variable) }

// additions lists what a task has added, for the history. It runs none of the program's code.
func (t *task) additions() (additions []data.Addition) {
	for _, own := range t.tallies {
		if a := own.of; own.count > 0 || a.custom != nil {
			name, _ := a.name.(value.Str)
			added := data.Addition{Accumulator: cmp.Or(a.variable, string(name))}
			if _, isNumber := stdlib.Number(own.total); isNumber {
				added.Amount = stdlib.Sketch(a.host.language.dialect.Text(vocab.Span{}, own.total))
			}
			additions = append(additions, added)
		}
	}
	return additions
}
