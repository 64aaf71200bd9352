package messages

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/trace"
)

// longestList is how many items of a list a sentence names before it counts the rest.
const longestList = 6

// Pieces returns a message or any other value as text in which things can be linked.
func (s Speaker) Pieces(value trace.Value) []Piece {
	switch v := value.(type) {
	case nil:
		return nil
	case trace.Message:
		return s.sentence(v)
	case trace.List:
		return s.list(v)
	case trace.Text:
		return []Piece{{Text: string(v)}}
	case trace.Code:
		return []Piece{{Text: string(v), Code: true}}
	case trace.Number:
		return []Piece{{Text: strconv.Itoa(int(v))}}
	case trace.Bytes:
		return []Piece{{Text: size(v)}}
	case trace.Duration:
		return []Piece{{Text: s.duration(time.Duration(v))}}
	case trace.Location:
		if v.Executor == "" {
			return []Piece{{Text: v.Host}}
		}
		return s.sentence(trace.Say("name.executorOn", trace.Executor(v.Executor), trace.Text(v.Host)))
	}
	return []Piece{{Text: s.name(value), Subject: value}}
}

func (s Speaker) name(value trace.Value) string {
	switch v := value.(type) {
	case trace.RDD:
		if r := s.history.RDD(int(v)); r != nil {
			return cmp.Or(r.Name, r.Inner, r.Call.Operator, r.Class) + " [" + strconv.Itoa(r.ID) + "]"
		}
		return fmt.Sprintf("RDD %d", v)
	case trace.Partition:
		return s.Say("name.partition", trace.RDD(v.RDD), trace.Number(v.Index))
	case trace.Shuffle:
		return s.Say("name.shuffle", trace.Number(v))
	case trace.Stage:
		return s.Say("name.stage", trace.Number(v))
	case trace.Job:
		return s.Say("name.job", trace.Number(v))
	case trace.Line:
		return s.Say("name.line", trace.Number(v))
	case trace.Task:
		if t := s.history.Task(int(v)); t != nil {
			return s.Say("name.task", trace.Number(t.Index), trace.Number(t.Attempt))
		}
		return fmt.Sprintf("TID %d", v)
	}
	return fmt.Sprint(value)
}

func (s Speaker) list(items trace.List) []Piece {
	if len(items) == 0 {
		return s.sentence(trace.Say("name.none"))
	}
	if len(items) > longestList {
		shown := longestList - 1
		items = append(items[:shown:shown], trace.Say("name.more", trace.Number(len(items)-shown)))
	}
	if len(items) == 1 {
		return s.Pieces(items[0])
	}
	joined := items[0]
	for _, item := range items[1 : len(items)-1] {
		joined = trace.Say("name.comma", joined, item)
	}
	return s.sentence(trace.Say("name.and", joined, items[len(items)-1]))
}

func (s Speaker) duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return s.Say("name.milliseconds", trace.Number(d.Milliseconds()))
	case d < 2*time.Minute:
		return s.Say("name.seconds", trace.Text(oneDecimal(d.Seconds())))
	}
	return s.Say("name.minutes", trace.Text(oneDecimal(d.Minutes())))
}

func size(bytes trace.Bytes) string {
	amount, units := float64(bytes), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for amount >= 1024 && len(units) > 1 {
		amount, units = amount/1024, units[1:]
	}
	return oneDecimal(amount) + " " + units[0]
}

func oneDecimal(x float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(x, 'f', 1, 64), ".0")
}
