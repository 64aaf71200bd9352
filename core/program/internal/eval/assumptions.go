package eval

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Assumption is a question that the run had to answer.
type Assumption struct {
	value.Question
	Key    string
	At     vocab.Span
	Answer Value
	Chosen bool // by the learner
}

const (
	longestSubject = 40 // characters of a key
	longestExcerpt = 60 // characters of code in a message
)

// assumptions gives each question its key, and remembers which have been stated.
type assumptions struct {
	keys   map[asked]string
	taken  map[string]bool
	stated map[string]Value
}

// asked tells questions apart.
type asked struct {
	topic, subject string
	at             vocab.Span // zero if there is a subject
}

// key comes from the words of the question's subject or place. Only a second place with the
// same words gets a number, so a key outlives edits elsewhere.
func (m *machine) key(at vocab.Span, q value.Question) string {
	id, words := asked{q.Topic, q.Subject, vocab.Span{}}, q.Subject
	if words == "" {
		id.at, words = at, m.excerpt(at)
	}
	if key, ok := m.keys[id]; ok {
		return key
	}
	if m.keys == nil {
		m.assumptions = assumptions{map[asked]string{}, map[string]bool{}, map[string]Value{}}
	}
	base := strings.TrimSuffix(q.Topic+"."+slug(words), ".")
	key := base
	for n := 2; m.taken[key]; n++ {
		m.Spend(1)
		key = base + "." + strconv.Itoa(n)
	}
	m.keys[id], m.taken[key] = key, true
	return key
}

func slug(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '.' })
	joined := []rune(strings.Join(words, "-"))
	return strings.Trim(strings.ReplaceAll(string(joined[max(0, len(joined)-longestSubject):]), "-.", "."), "-.")
}

// excerpt is the code in a span, on one short line.
func (m *machine) excerpt(at vocab.Span) string {
	at.End = min(at.End, at.Start+8*longestExcerpt)
	code := []rune(strings.Join(strings.Fields(strings.ToValidUTF8(m.Source(at), "")), " "))
	if len(code) > longestExcerpt {
		return string(code[:longestExcerpt-1]) + "…"
	}
	return string(code)
}

func (m *machine) chosen(at vocab.Span, q value.Question) bool {
	_, chosen := m.Answers[m.key(at, q)]
	return chosen
}

// answer is the value that a question has or would have, without stating it.
func (m *machine) answer(at vocab.Span, q value.Question) Value {
	key := m.key(at, q)
	if answer, ok := m.stated[key]; ok && answer.TypeName() == q.Default.TypeName() {
		return answer
	}
	text, chosen := m.Answers[key]
	if !chosen {
		return q.Default
	}
	text = strings.TrimSpace(text)
	switch q.Default.(type) {
	case Int:
		n, err := strconv.ParseInt(text, 10, 32)
		if err != nil || int(n) < q.Min {
			m.refuse(at, q, vocab.Say("program.answer.count", vocab.Code(key), vocab.Number(q.Min), vocab.Code(text)))
		}
		return Int(n)
	case Bool:
		if !strings.Contains(" yes no true false ", " "+strings.ToLower(text)+" ") || strings.Contains(text, " ") {
			m.refuse(at, q, vocab.Say("program.answer.yesNo", vocab.Code(key), vocab.Code(text)))
		}
		return Bool(strings.EqualFold(text, "yes") || strings.EqualFold(text, "true"))
	}
	return Str(text)
}

// refuse fails on a value of the learner's, but lists its assumption so that it can be corrected.
func (m *machine) refuse(at vocab.Span, q value.Question, message vocab.Message) {
	key := m.key(at, q)
	m.Assumptions = append(m.Assumptions, Assumption{q, key, at, Str(m.Answers[key]), true})
	panic(value.Failure{At: at, Message: message})
}

func (m *machine) state(at vocab.Span, q value.Question) Value {
	key, answer := m.key(at, q), m.answer(at, q)
	if _, stated := m.stated[key]; !stated {
		if len(m.Assumptions) >= maxAssumptions {
			panic(value.Failure{At: at, Message: vocab.Say("program.limit.assumptions", vocab.Number(maxAssumptions))})
		}
		m.stated[key] = answer
		m.assumedValues = m.assumedValues || !q.OnlyGraph
		m.Assumptions = append(m.Assumptions, Assumption{q, key, at, answer, m.chosen(at, q)})
	}
	return answer
}

func (m *machine) Assume(at vocab.Span, q value.Question) Value {
	m.touch()
	return m.state(at, q)
}

func (m *machine) Settle(at vocab.Span, v Value, q value.Question) Value {
	unknown, ok := value.Current(v).(*Unknown)
	if !ok {
		return value.Current(v)
	}
	m.needInTask(at, unknown)
	fits := func(v Value) bool {
		n, isInt := v.(Int)
		return v != nil && v.TypeName() == q.Default.TypeName() && (!isInt || int(n) >= q.Min)
	}
	if unknown.Settle != nil {
		if settled := unknown.Settle(q.Default); !value.IsUnknown(settled) {
			return settled
		}
	}
	if fits(unknown.Guess) {
		q.Default = unknown.Guess
	}
	unknown.Settled = m.Assume(at, q)
	return unknown.Settled
}
