package logreport

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Table makes its cells on request, since it may have half a million rows.
type Table struct {
	Rows    int
	Columns []Column
	// Failed reports whether anything went wrong in a row.
	Failed func(row int) bool
}

// A Column's Name is the same in every language. A Cell is nil where there is nothing to show.
type Column struct {
	Name string
	Cell func(row int) vocab.Value
}

// Heading is the column's name in the reader's language.
func (c Column) Heading() vocab.Message { return vocab.Say("log.column." + c.Name) }

// A Selection chooses rows and puts them in order.
type Selection struct {
	// Search has words that a row must all have. A word such as stage=3 is the whole of one column.
	Search     string
	OnlyFailed bool
	// SortBy names a column, or is empty for the order of the log. The greatest comes first, unless Ascending.
	SortBy    string
	Ascending bool
}

// Column returns the one with that name, or nil.
func (t *Table) Column(name string) *Column {
	if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name }); i >= 0 {
		return &t.Columns[i]
	}
	return nil
}

// Select returns the numbers of the chosen rows. It searches messages as say words them.
func (t *Table) Select(s Selection, say func(vocab.Value) string) (rows []int) {
	var tests []func(row int) bool
	if s.OnlyFailed {
		tests = append(tests, t.Failed)
	}
	for word := range strings.FieldsSeq(strings.ToLower(s.Search)) {
		tests = append(tests, t.testFor(word, say))
	}
	for row := range t.Rows {
		if !slices.ContainsFunc(tests, func(passes func(int) bool) bool { return !passes(row) }) {
			rows = append(rows, row)
		}
	}
	if column := t.Column(s.SortBy); column != nil {
		keys := make([]sortKey, t.Rows)
		for _, row := range rows {
			keys[row] = keyOf(column.Cell(row), say)
		}
		slices.SortFunc(rows, func(a, b int) int {
			order := cmp.Or(cmp.Compare(keys[b].amount, keys[a].amount), strings.Compare(keys[b].text, keys[a].text))
			if s.Ascending {
				order = -order
			}
			return cmp.Or(order, a-b)
		})
	}
	return rows
}

// testFor looks for a plain word only among ids and texts, since the figures are costly to make.
func (t *Table) testFor(word string, say func(vocab.Value) string) func(row int) bool {
	name, value, _ := strings.Cut(word, "=")
	if column := t.Column(name); column != nil && value != "" {
		return func(row int) bool { return strings.EqualFold(keyOf(column.Cell(row), say).written(), value) }
	}
	searched := slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool {
		return !slices.Contains([]string{"job", "stage", "task", "executor", "host", "name", "status", "why"}, c.Name)
	})
	return func(row int) bool {
		return slices.ContainsFunc(searched, func(c Column) bool {
			key := keyOf(c.Cell(row), say)
			return key.amount >= 0 && key.written() == word || strings.Contains(strings.ToLower(key.text), word)
		})
	}
}

// A sortKey has an amount of -1 for a cell that holds no number.
type sortKey struct {
	amount int64
	text   string
}

func (k sortKey) written() string {
	if k.text != "" || k.amount < 0 {
		return k.text
	}
	return strconv.FormatInt(k.amount, 10)
}

func keyOf(cell vocab.Value, say func(vocab.Value) string) sortKey {
	switch v := cell.(type) {
	case vocab.Job:
		return sortKey{amount: int64(v)}
	case vocab.Stage:
		return sortKey{amount: int64(v)}
	case vocab.Task:
		return sortKey{amount: int64(v)}
	case vocab.Number:
		return sortKey{amount: int64(v)}
	case vocab.Bytes:
		return sortKey{amount: int64(v)}
	case vocab.Duration:
		return sortKey{amount: int64(v)}
	case vocab.Executor:
		number, _ := strconv.ParseInt(string(v), 10, 64)
		return sortKey{number, string(v)}
	case vocab.Text:
		return sortKey{-1, string(v)}
	case vocab.Message:
		if v.Key == "log.atLeast" || v.Key == "log.moment" {
			return keyOf(v.Args[0], say)
		}
	}
	return sortKey{-1, say(cell)}
}

// unknown stands for a figure that the log does not hold, which is not the same as zero.
const unknown = vocab.Text("?")

// atLeast marks a figure that is short, because part of it is not in the log.
func atLeast(short bool, figure vocab.Value) vocab.Value {
	if short {
		return vocab.Say("log.atLeast", figure)
	}
	return figure
}

// Moment is a time since the application began. Late in it, a rounded duration would not tell two moments apart.
func Moment(at time.Duration) vocab.Value {
	if at < 2*time.Minute {
		return vocab.Duration(at)
	}
	clock := fmt.Sprintf("%d:%02d:%06.3f", int(at.Hours()), int(at.Minutes())%60, (at % time.Minute).Seconds())
	return vocab.Say("log.moment", vocab.Duration(at), vocab.Text(clock))
}
