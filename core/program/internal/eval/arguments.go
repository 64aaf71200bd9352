package eval

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostArguments is how many a usage check is thought to ask for at most.
const mostArguments = 9

// arguments stands in for a program's arguments when none were given.
// Positions are as the program counts: Python's first argument is 1, and Scala's 0.
type arguments struct {
	all Value
	// starts holds the unknown lists that are the arguments from some position on.
	starts map[*Unknown]int
	read   map[string]*Unknown
	// count is the fewest that fit what the program has done so far.
	count int
	reads int
}

func (m *machine) Arguments() Value {
	a := &m.arguments
	if a.all != nil {
		return a.all
	}
	a.starts, a.read = map[*Unknown]int{}, map[string]*Unknown{}
	given := value.NewList(slices.Clone(m.language.ownArguments)...)
	given.Class, a.count = m.language.argumentsClass, len(given.Items)
	for _, argument := range m.Program.Arguments {
		given.Items = append(given.Items, Str(argument))
	}
	if a.all = given; len(m.Program.Arguments) == 0 && !m.NoArguments {
		a.all = m.argumentsFrom(0)
	}
	return a.all
}

func (m *machine) argumentsFrom(start int) *Unknown {
	list := &Unknown{FromArguments: true}
	m.arguments.starts[list] = start
	return list
}

// Argument is unknown until something needs its value, which is then assumed.
func (m *machine) Argument(at vocab.Span, name string) Value {
	m.Arguments()
	m.arguments.reads++
	if argument, ok := m.arguments.read[name]; ok {
		return value.Current(argument)
	}
	argument := &Unknown{FromArguments: true, Type: value.Type{Name: "String"}}
	argument.Settle = func(guess Value) Value {
		message := vocab.Say("program.assume.argument", vocab.Code(m.excerpt(at)))
		argument.Settled = m.library.Text(at, m.Assume(at, value.Question{Topic: "argument", Subject: name, Message: message, Default: guess}))
		return argument.Settled
	}
	m.arguments.read[name] = argument
	return argument
}

// onArguments does an operation on the list of arguments. It returns nil if list is something
// else, or if the operation is one that is not followed.
func (m *machine) onArguments(at vocab.Span, list Value, operation string, operand Value) Value {
	unknown, _ := list.(*Unknown)
	start, ok := m.arguments.starts[unknown]
	if !ok {
		return nil
	}
	count := max(m.arguments.count-start, 0)
	n, isInt := operand.(Int)
	isInt = isInt && 0 <= n && n < longLoop
	switch operation {
	case "length", "size", "__len__":
		return &Unknown{FromArguments: true, Guess: Int(count)}
	case "isEmpty", "nonEmpty":
		return &Unknown{FromArguments: true, Guess: Bool(count == 0 == (operation == "isEmpty"))}
	case "head":
		return m.onArguments(at, list, "apply", Int(0))
	case "tail":
		return m.argumentsFrom(start + 1)
	case "drop":
		if isInt {
			return m.argumentsFrom(start + int(n))
		}
	case "apply":
		if position := start + int(n); isInt && position >= len(m.language.ownArguments) {
			if m.rehearsal == nil {
				m.arguments.count = max(m.arguments.count, position+1)
			}
			return m.Argument(at, strconv.Itoa(position))
		}
	}
	return nil
}

// inferArgumentCount learns how many arguments there are from the way a check of them is taken to go.
func (m *machine) inferArgumentCount(f fork, holds bool) {
	if f.again == nil || f.condition.(*Unknown).Guess == Bool(holds) {
		return
	}
	least := m.arguments.count
	for m.arguments.count = least + 1; m.arguments.count <= mostArguments; m.arguments.count++ {
		if again := m.rehearse(f.again).value; again != nil {
			if truth, ok := m.library.Truth(again).(*Unknown); ok && truth.Guess == Bool(holds) {
				return
			}
		}
	}
	m.arguments.count = least
}
