package spark

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A language is the evaluator as the operators see it: a data.Language, apart from what
// scalaRows and pythonRows add. All that it reads of a row must be known, or it gives up.
type language struct {
	value.Runtime
	host    *Host
	dialect value.Dialect
	// at and row say which function was called last, and on what.
	at  vocab.Span
	row value.Value
}

func (l *language) Call(f data.Func, args ...data.Row) data.Row {
	if l.at = f.At; len(args) > 0 {
		l.row = args[len(args)-1]
	}
	return l.Apply(f.At, f.Code, args...)
}

func (l *language) Throw(class, message string) { l.Runtime.Throw(l.at, class, message) }

// lack gives up for want of what v would tell.
func (l *language) lack(v value.Value) { l.GiveUp(value.GapOf(l.at, v)) }

func (l *language) Tuple(items ...data.Row) data.Row { return value.NewTuple(items...) }
func (l *language) Int(n int) data.Row               { return value.Int(n) }

func (l *language) sequence(class string, rows []data.Row) data.Row {
	if len(rows) > l.Limits().Items {
		return &value.Unknown{Length: len(rows), Exact: true, Why: l.TooLarge(l.at).Why}
	}
	return &value.Seq{Items: rows, Class: class}
}

func (l *language) iterator(class string, rows data.Rows) data.Row {
	return l.Runtime.Iterator(class, func(yield func(value.Value)) {
		rows(func(row data.Row) bool {
			yield(row)
			return true
		})
	})
}

func (l *language) Items(collection data.Row) data.Rows {
	if seq, ok := value.Current(collection).(*value.Seq); ok && seq.Kind != value.Set {
		l.Spend(len(seq.Items))
		return data.Of(seq.Items...)
	}
	at := l.at
	return func(yield func(data.Row) bool) {
		if value.IsUnknown(value.Current(collection)) {
			l.lack(collection)
		}
		l.Stoppable(at, func(stop func()) {
			l.Each(at, collection, func(item value.Value) {
				if !yield(item) {
					stop()
				}
			})
		})
	}
}

func (l *language) Holds(condition data.Row) bool {
	holds, known := l.dialect.Truth(condition).(value.Bool)
	if !known {
		l.lack(condition)
	}
	return bool(holds)
}

func (l *language) Whole(number data.Row) int64 {
	n, ok := stdlib.Integer(value.Current(number))
	if !ok {
		l.lack(number)
	}
	return n
}

// Float reads a number of any kind.
func (l *language) Float(number data.Row) float64 {
	if x, ok := stdlib.Number(value.Current(number)); ok {
		return x
	}
	x, ok := l.dialect.Binary(l.at, "*", number, value.Float(1)).(value.Float)
	if !ok {
		l.lack(number)
	}
	return float64(x)
}

// Text is a row as str or toString gives it.
func (l *language) Text(row data.Row) string {
	text := l.dialect.Text(l.at, row)
	if _, known := text.(value.Str); !known {
		l.lack(text)
	}
	return string(text.(value.Str))
}

func (l *language) Key(row data.Row) string {
	key, known := l.dialect.Key(row)
	if !known {
		l.lack(row)
	}
	return key
}

func (l *language) hash(key data.Row) int64 {
	hash, known := l.dialect.Hash(key)
	if !known && !value.IsUnknown(key) {
		l.GiveUp(&data.Gap{At: l.at, Message: vocab.Say("rows.unknownHash", vocab.Code(key.TypeName()))})
	} else if !known {
		l.lack(key)
	}
	return hash
}

// comparing makes a comparison give up where it cannot tell.
func (l *language) comparing(compare func(a, b value.Value) (int, bool)) func(a, b data.Row) int {
	return func(a, b data.Row) int {
		sign, known := compare(a, b)
		if !known && value.IsUnknown(a) {
			l.lack(a)
		} else if !known {
			l.lack(b)
		}
		return sign
	}
}

// make calls a function of the standard library.
func (l *language) make(path string, args ...value.Value) value.Value {
	f := l.dialect.Global(path)
	if f == nil {
		return &value.Unknown{}
	}
	return l.Apply(l.at, f, args...)
}

func isPair(row data.Row) (*value.Seq, bool) {
	seq, ok := row.(*value.Seq)
	return seq, ok && seq.Kind == value.Tuple && len(seq.Items) == 2
}

// scalaRows is Scala's way with rows.
type scalaRows struct{ *language }

func (l scalaRows) Array(rows []data.Row) data.Row   { return l.sequence("Array", rows) }
func (l scalaRows) Group(rows []data.Row) data.Row   { return l.sequence("CompactBuffer", rows) }
func (l scalaRows) Iterator(rows data.Rows) data.Row { return l.iterator("Iterator", rows) }
func (scalaRows) Null() data.Row                     { return value.Null{} }
func (scalaRows) Long(n int64) data.Row              { return value.Long(n) }

func (scalaRows) Maybe(row data.Row) data.Row {
	if row == nil {
		return value.NewOption()
	}
	return value.NewOption(row)
}

func (l scalaRows) Split(row data.Row) (key, v data.Row) {
	pair, ok := isPair(row)
	if value.IsUnknown(row) {
		l.lack(row)
	} else if !ok { // the compiler would have refused it
		l.GiveUp(&data.Gap{Message: vocab.Say("rows.notPairs", vocab.Code(row.TypeName()))})
	}
	return pair.Items[0], pair.Items[1]
}

func (l scalaRows) Field(row data.Row, index int) data.Row {
	key, v := l.Split(row)
	return [...]data.Row{key, v}[index]
}

func (l scalaRows) Hash(key data.Row) int64 {
	if key == (value.Null{}) {
		return 0
	}
	if seq, ok := key.(*value.Seq); ok && seq.Class == "Array" {
		l.Warn(l.at, vocab.Say("rows.arrayKey"))
	}
	return l.hash(key)
}

// pythonRows is PySpark's.
type pythonRows struct{ *language }

func (l pythonRows) Array(rows []data.Row) data.Row   { return l.sequence("", rows) }
func (l pythonRows) Group(rows []data.Row) data.Row   { return l.sequence("ResultIterable", rows) }
func (l pythonRows) Iterator(rows data.Rows) data.Row { return l.iterator("generator", rows) }
func (pythonRows) Null() data.Row                     { return value.None{} }
func (pythonRows) Long(n int64) data.Row              { return value.Int(n) }

func (pythonRows) Maybe(row data.Row) data.Row { return cmp.Or[data.Row](row, value.None{}) }

func (l pythonRows) Split(row data.Row) (key, v data.Row) {
	if pair, ok := isPair(row); ok {
		return pair.Items[0], pair.Items[1]
	}
	l.row = row
	if name, plain := scalarTypes[row.TypeName()]; plain {
		l.Throw("TypeError", "cannot unpack non-iterable "+name+" object")
	}
	items := slices.Collect(data.First(3)(data.Part{}, l.Items(row)))
	if len(items) > 2 {
		l.Throw("ValueError", "too many values to unpack (expected 2)")
	} else if len(items) < 2 {
		l.Throw("ValueError", fmt.Sprintf("not enough values to unpack (expected 2, got %d)", len(items)))
	}
	return items[0], items[1]
}

var scalarTypes = map[string]string{"Int": "int", "BigInt": "int", "Double": "float", "Boolean": "bool", "None": "NoneType"}

func (l pythonRows) Field(row data.Row, index int) data.Row {
	if pair, ok := isPair(row); ok {
		return pair.Items[index]
	}
	l.row = row
	if instance, ok := row.(*value.Instance); ok {
		if fields, isTuple := l.dialect.InOrder(instance); isTuple {
			row = value.NewTuple(fields...)
		}
	}
	return l.dialect.Index(l.at, row, value.Int(index))
}

// Hash is portable_hash, which has its own rules for None and for tuples.
func (l pythonRows) Hash(key data.Row) int64 {
	if key == (value.None{}) {
		return 0
	}
	if _, isInstance := key.(*value.Instance); !isInstance && value.KindOf(key) != value.Tuple {
		return l.hash(key)
	}
	items, isTuple := l.dialect.InOrder(key)
	if !isTuple {
		return l.hash(key)
	}
	hash := int64(0x345678)
	for _, item := range items {
		hash = (hash ^ l.Hash(item)) * 1000003 & math.MaxInt64
	}
	return hash ^ int64(len(items))
}
