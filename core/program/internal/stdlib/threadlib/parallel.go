package threadlib

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A parallel is one of Scala's parallel collections.
type parallel struct {
	object
	// items is a plain collection, whose class is not followed.
	items Value
	// pool is its tasksupport, or nil for the global one.
	pool *pool
}

// Parallel is `collection.par`. It returns nil if the collection is not known.
func (l *Library) Parallel(c *Call) Value {
	_, sized := value.Len(c.Receiver)
	convert := l.shared.Member(c.Receiver, "par")
	if !sized || convert == nil || value.IsUnknown(c.Receiver) {
		return nil
	}
	return &parallel{object: l.object("ParSeq"), items: l.Apply(c.Span, convert)}
}

func (p *parallel) Set(name string, v Value) {
	if support, ok := v.(*pool); ok && name == "tasksupport" {
		p.pool = support
	}
}

var (
	// perItem are the methods whose function is applied to several items at once.
	perItem = strings.Fields("map flatMap foreach filter filterNot withFilter count forall exists partition groupBy")
	// stayParallel are those that give a parallel collection again.
	stayParallel = strings.Fields("map flatMap filter filterNot withFilter zip zipWithIndex take drop distinct par")
)

func (p *parallel) Member(c *Call) Value {
	l, name := p.lib, c.Name
	method := l.shared.Member(p.items, strings.Replace(name, "withFilter", "filter", 1))
	sequential, ok := method.(*value.Builtin)
	if !ok {
		return cmp.Or[Value](method, &Unknown{})
	}
	wrapped := *sequential
	wrapped.Run = func(c *Call) Value {
		if slices.Contains(perItem, name) && len(c.Args) == 1 && !l.InTask() && !l.Rehearsing() {
			c.Args[0].Value = p.precomputed(c, c.Args[0].Value)
		}
		c.Receiver = p.items
		result := sequential.Run(c)
		if slices.Contains(stayParallel, name) && result != nil && !value.IsUnknown(result) {
			return &parallel{l.object(p.class), result, p.pool}
		}
		return result
	}
	return &wrapped
}

// precomputed applies f to all the items on the pool's threads. It returns a function that gives those results one by one.
func (p *parallel) precomputed(c *Call, f Value) Value {
	l := p.lib
	items, known := l.shared.Items(p.items)
	if !known {
		return f
	}
	l.use()
	workers, results, taken := cmp.Or(p.pool, globalContext(l, c).(*pool)), make([]Value, len(items)), 0
	var parts []*future
	// A worker takes items until it has to wait. Only then is another needed.
	for taken < len(items) && len(workers.queue) == 0 || len(parts) == 0 {
		parts = append(parts, workers.submit(c.Span, scalaFuture, func() Value {
			for taken < len(items) {
				i := taken
				taken++
				results[i] = l.Apply(c.Span, f, items[i])
			}
			return None{}
		}))
	}
	l.blocking(c.Span, func() { l.all(scalaFuture, parts, func([]Value) Value { return None{} }).get(c.Span) })
	given := l.Variable(Int(0))
	return l.function("", func(*Library, *Call) Value {
		i, known := given.Get().(Int)
		if !known || int(i) >= len(results) {
			return &Unknown{}
		}
		given.Set(i + 1)
		return results[i]
	})
}
