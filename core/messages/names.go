package messages

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// longestList is how many items of a list a sentence names before it counts the rest.
const longestList = 6

// Pieces returns a message or any other value as text in which things can be linked.
func (s Speaker) Pieces(value vocab.Value) []Piece {
	switch v := value.(type) {
	case nil:
		return nil
	case vocab.Message:
		return s.sentence(v)
	case vocab.List:
		return s.list(v)
	case vocab.Text:
		return []Piece{{Text: string(v)}}
	case vocab.Code:
		return []Piece{{Text: string(v), Code: true}}
	case vocab.Number:
		return []Piece{{Text: strconv.Itoa(int(v))}}
	case vocab.Bytes:
		return []Piece{{Text: size(v)}}
	case vocab.Duration:
		return []Piece{{Text: s.duration(time.Duration(v))}}
	case vocab.Location:
		if v.Executor == "" {
			return []Piece{{Text: v.Host}}
		}
		return s.sentence(vocab.Say("name.executorOn", vocab.Executor(v.Executor), vocab.Text(v.Host)))
	}
	return []Piece{{Text: s.name(value), Subject: value}}
}

func (s Speaker) name(value vocab.Value) string {
	switch v := value.(type) {
	case vocab.RDD:
		if r := s.history.RDD(int(v)); r != nil {
			return cmp.Or(r.Name, r.Inner, r.Call.Operator, r.Class) + " [" + strconv.Itoa(r.ID) + "]"
		}
		return fmt.Sprintf("RDD %d", v)
	case vocab.Partition:
		return s.Say("name.partition", vocab.RDD(v.RDD), vocab.Number(v.Index))
	case vocab.Shuffle:
		return s.Say("name.shuffle", vocab.Number(v))
	case vocab.Stage:
		return s.Say("name.stage", vocab.Number(v))
	case vocab.Job:
		return s.Say("name.job", vocab.Number(v))
	case vocab.Line:
		return s.Say("name.line", vocab.Number(v))
	case vocab.Task:
		if t := s.history.Task(int(v)); t != nil {
			return s.Say("name.task", vocab.Number(t.Index), vocab.Number(t.Attempt))
		}
		return fmt.Sprintf("TID %d", v)
	case vocab.Operator:
		if op := s.history.Operator(v); op != nil {
			return op.Name
		}
		return s.Say("name.operator")
	case vocab.Row:
		return s.Say("name.row")
	case vocab.Executor:
		return string(v)
	}
	panic(fmt.Sprintf("a %T has no name", value))
}

func (s Speaker) list(items vocab.List) []Piece {
	if len(items) == 0 {
		return s.sentence(vocab.Say("name.none"))
	}
	if len(items) > longestList {
		shown := longestList - 1
		items = append(items[:shown:shown], vocab.Say("name.more", vocab.Number(len(items)-shown)))
	}
	if len(items) == 1 {
		return s.Pieces(items[0])
	}
	joined := items[0]
	for _, item := range items[1 : len(items)-1] {
		joined = vocab.Say("name.comma", joined, item)
	}
	return s.sentence(vocab.Say("name.and", joined, items[len(items)-1]))
}

func (s Speaker) duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return s.Say("name.milliseconds", vocab.Number(d.Milliseconds()))
	case d < 2*time.Minute:
		return s.Say("name.seconds", vocab.Text(oneDecimal(d.Seconds())))
	}
	return s.Say("name.minutes", vocab.Text(oneDecimal(d.Minutes())))
}

func size(bytes vocab.Bytes) string {
	amount, units := float64(bytes), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for amount >= 1024 && len(units) > 1 {
		amount, units = amount/1024, units[1:]
	}
	return oneDecimal(amount) + " " + units[0]
}

func oneDecimal(x float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(x, 'f', 1, 64), ".0")
}
