package data

// An Amount is how many rows there are, and about how many bytes they take when serialised.
type Amount struct{ Rows, Bytes int64 }

// Measure sizes rows up. One of PySpark's batches counts as the rows in it.
func Measure(l Language, rows []Row) (total Amount) {
	for _, row := range rows {
		if addressed, ok := row.(Addressed); ok {
			row = addressed.Row
		}
		one := Amount{Rows: 1}
		if batch, ok := row.(*Batch); ok {
			one = Measure(l, batch.Rows)
		} else if described, ok := row.(Described); ok {
			one.Bytes = described.Size()
		} else {
			one.Bytes = l.Size(row)
		}
		total = Amount{total.Rows + one.Rows, total.Bytes + one.Bytes}
	}
	return total
}

// Amount sizes up the lines of a split.
func (s Split) Amount() (total Amount) {
	s.Lines(func(_ int, line string) bool {
		total = Amount{total.Rows + 1, total.Bytes + int64(len(line)) + 1}
		return true
	})
	return total
}
