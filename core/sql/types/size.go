package types

// longDigits is the most digits of a Decimal that is kept in eight bytes.
const longDigits = 18

// DefaultSize is the bytes that the planner supposes a value to take. An Unknown is taken for a string.
func (t Type) DefaultSize() (size int) {
	switch t.Kind {
	case Null, Boolean, Byte:
		return 1
	case Short:
		return 2
	case Integer, Float, Date:
		return 4
	case Long, Double, Timestamp:
		return 8
	case Decimal:
		return 8 + 8*bit(t.Precision > longDigits)
	case Interval:
		return 8 - 4*bit(t.InMonths())
	case String, Unknown:
		return 20
	case Binary:
		return 100
	}
	for _, f := range t.Fields {
		size += f.Type.DefaultSize()
	}
	return size
}

// Mutable reports whether a value can be changed where it lies in a row, as the buffer of a HashAggregate must be.
func (t Type) Mutable() bool { return t.Kind != String && t.Kind != Binary && !t.Nested() }

// RowSize is the bytes of an UnsafeRow: a bit and a word for each field, and then whatever does not fit in its word.
func (s Schema) RowSize(values []Value) int64 {
	size := nullBits(len(values)) + 8*int64(len(values))
	for i, v := range values {
		size += s[i].Type.overflow(v)
	}
	return size
}

func nullBits(count int) int64 { return int64(count+63) / 64 * 8 }
func inWords(bytes int) int64  { return int64(bytes+7) / 8 * 8 }

func (t Type) overflow(v Value) int64 {
	if t.Kind == Decimal && t.Precision > longDigits {
		return 16
	} else if text, ok := v.(string); ok {
		return inWords(len(text))
	}
	items, ok := v.([]Value)
	switch {
	case !ok:
		return 0
	case t.Kind == Struct:
		return t.Fields.RowSize(items)
	case t.Kind == Array:
		return t.Element().arraySize(items)
	}
	keys, values := make([]Value, len(items)), make([]Value, len(items))
	for i, item := range items {
		keys[i], values[i] = Entry(item)
	}
	return 8 + t.Fields[0].Type.arraySize(keys) + t.Fields[1].Type.arraySize(values)
}

func (t Type) arraySize(items []Value) int64 {
	width := 8
	if t.Mutable() {
		width = min(t.DefaultSize(), 8)
	}
	size := 8 + nullBits(len(items)) + inWords(width*len(items))
	for _, item := range items {
		size += t.overflow(item)
	}
	return size
}
