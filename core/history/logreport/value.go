package logreport

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A valueKind carries the values of one type. Its place in valueKinds is its tag on the wire.
type valueKind struct {
	has   func(vocab.Value) bool
	carry func(*vocab.Value)
}

func kindOf[T vocab.Value](carry func(*T)) valueKind {
	return valueKind{
		has: func(value vocab.Value) bool { _, is := value.(T); return is },
		carry: func(value *vocab.Value) {
			v, _ := (*value).(T) // the zero value, when reading
			carry(&v)
			*value = v
		},
	}
}

func numberKind[T interface {
	vocab.Value
	~int | ~int64
}](w *wire) valueKind {
	return kindOf(func(n *T) { number(w, n) })
}

func (w *wire) valueKinds() []valueKind {
	return []valueKind{
		{has: func(value vocab.Value) bool { return value == nil }, carry: func(*vocab.Value) {}},
		numberKind[vocab.RDD](w), numberKind[vocab.Shuffle](w), numberKind[vocab.Stage](w), numberKind[vocab.Job](w),
		numberKind[vocab.Task](w), numberKind[vocab.Line](w),
		numberKind[vocab.Number](w), numberKind[vocab.Bytes](w), numberKind[vocab.Duration](w),
		kindOf(func(p *vocab.Partition) { w.ints(&p.RDD, &p.Index) }),
		kindOf(func(o *vocab.Operator) { w.ints(&o.Query, &o.Plan, &o.Index) }),
		kindOf(func(l *vocab.Location) { w.strings(&l.Host, &l.Executor) }),
		kindOf(func(e *vocab.Executor) { w.text((*string)(e)) }),
		kindOf(func(r *vocab.Row) { w.text((*string)(r)) }),
		kindOf(func(t *vocab.Text) { w.text((*string)(t)) }),
		kindOf(func(c *vocab.Code) { w.text((*string)(c)) }),
		kindOf(func(items *vocab.List) { list(w, items, w.value) }),
		kindOf(w.message),
	}
}

func (w *wire) value(value *vocab.Value) {
	if w.kinds == nil {
		w.kinds = w.valueKinds()
	}
	tag := slices.IndexFunc(w.kinds, func(k valueKind) bool { return k.has(*value) })
	if tag < 0 {
		panic(fmt.Sprintf("a %T cannot be carried", *value))
	}
	w.kinds[w.carry(tag)].carry(value)
}

func (w *wire) message(m *vocab.Message) {
	w.text(&m.Key)
	list(w, &m.Args, w.value)
}
