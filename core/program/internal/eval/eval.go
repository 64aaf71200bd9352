// Package eval runs a program, in either language.
//
// It also runs the functions in tasks: see task.go.
//
// Data may be missing and a library not modelled, so any value may be unknown. They spread through every operation until they
// decide which RDDs exist, and only then become assumptions. To tell when that is, code that
// depends on an unknown is first rehearsed: run with Spark out of reach, and then undone.
// See rehearsal.go, and its uses in branch.go and loop.go.
package eval

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/threadlib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The limits on one run. The two depths keep it within a browser's stack.
const (
	maxCallDepth = 150
	MaxNesting   = 1_000 // expressions being evaluated at once, through all calls

	maxWarnings    = 100
	maxAssumptions = 500
)

// The value types are on nearly every line here, so the commonest go by their short names.
type (
	Value   = value.Value
	Unknown = value.Unknown
	None    = value.None
	Bool    = value.Bool
	Int     = value.Int
	Str     = value.Str
)

// A Program is what to run, and in what surroundings.
type Program struct {
	Source *syntax.Source
	Tree   *syntax.Block
	// Echoed holds the statements whose value a shell shows.
	Echoed  map[syntax.Node]bool
	Rules   *Language
	Bounds  value.Limits
	Host    value.Host
	Threads *threads.Set
	// Arguments are the program's own. If there are none, those that it reads are assumed, unless NoArguments is set.
	Arguments   []string
	NoArguments bool
	// Answers holds the learner's values for assumptions, by key.
	Answers  map[string]string
	Progress func() error
	// Now, if set, dates what is printed.
	Now func() int
}

// A Result is what a run showed. What the program did before a Failure stands.
type Result struct {
	Failure     *value.Failure
	Warnings    []Warning
	Assumptions []Assumption
	Printed     []Printed
	Notes       []value.Gap
}

// A Warning is about something that the run could not follow.
type Warning struct {
	At      vocab.Span
	Message vocab.Message
}

// A machine is one run.
type machine struct {
	Program
	Result
	language  *Language
	library   *stdlib.Library
	threadlib *threadlib.Library
	compiler  *compiler // nil in Python

	place
	budget
	task      *task // nil on the driver
	taskSteps int   // those of all tasks so far
	clock     int   // counts scopes and targets, so that it can be told which came first
	touches   int   // how often Spark has been used
	whole     *target
	// lastUnknown is the last unknown that a call gave, and lastOpaque the last call that was not understood.
	lastUnknown Value
	lastOpaque  *value.Gap

	paused []*cursor

	rehearsal *rehearsal
	doubts    []*doubt
	written   []any // each variable and collection changed while there were doubts

	assumptions
	// What is printed is marked as assumed once either of these is set.
	assumedValues, jobMissed     bool
	driverOutput, executorOutput int // bytes
	draws                        int // of unseeded random numbers

	mentions map[syntax.Node][]string
	stateful map[*syntax.Class]bool

	arguments arguments
	globals   map[string]Value
	classes   []*class
	rows      map[Value]value.Type
	spans     map[syntax.Range]vocab.Span
	standIns  []string
	madeRDD   bool
	madeFrame bool
	ranMain   bool
	adopted   bool                       // whether an unknown has been taken for the context
	process   *scope                     // holds the driver's share of the state that each Python process has for itself
	patched   map[string]*value.Function // the methods that a Python program has added to RDD

	called         map[*syntax.Func]bool
	tried          map[*value.Function]bool // whether each uses Spark
	shipped        map[*syntax.Func]bool    // those that have been passed to an operator
	libraryClasses []*syntax.Block
}

// A place is where the machine is. It is restored when a jump is caught.
type place struct {
	statement syntax.Node
	nesting   int
	call      *activation
	loop      *loop
	breakable *target
	// caller is the scope of the call being made, where implicit arguments are looked for.
	caller *scope
	// handling is the exception whose handler is running.
	handling Value
}

// cancelled carries the error of Program.Progress.
type cancelled struct{ err error }

// Run runs a program. The error is only ever the one from its Progress.
func Run(program Program) (Result, error) {
	m := &machine{
		Program: program, globals: map[string]Value{}, rows: map[Value]value.Type{}, spans: map[syntax.Range]vocab.Span{},
		called: map[*syntax.Func]bool{}, tried: map[*value.Function]bool{}, patched: map[string]*value.Function{},
		shipped: map[*syntax.Func]bool{}, mentions: map[syntax.Node][]string{}, stateful: map[*syntax.Class]bool{},
	}
	m.language, m.library = program.Rules, stdlib.New(m, program.Rules.dialect)
	m.hostThreads()
	defer m.giveUpIterators(0)
	defer m.Threads.Close()
	m.whole, m.statement, m.budget = &target{}, program.Tree, m.driverBudget()
	m.Host.Start(m)
	switch signal := m.attempt(m.runProgram).(type) {
	case cancelled:
		return m.Result, signal.err
	case value.Failure:
		m.Failure = &signal
	case givenUp:
		m.Failure = &value.Failure{At: signal.gap.At, Message: signal.gap.Message}
	case *jump:
		m.ended(signal)
	}
	return m.Result, nil
}

func (m *machine) runProgram() {
	top := m.newScope(nil)
	_, top = m.statements(m.Tree.Stmts, top)
	if m.language.startsAtMain && !m.ranMain {
		m.runMain(top)
	}
	m.awaitThreads()
	m.concludeFrames(top)
	m.warnOfUncalled()
}

// ended explains a jump that nothing caught.
func (m *machine) ended(j *jump) {
	if j.class != exitClass {
		m.stateDoubts()
		m.Failure = &value.Failure{At: j.at, Message: m.uncaught(j, "program.uncaught")}
	} else if j.value != Int(0) && j.value != (None{}) {
		m.stateDoubts()
		m.Warn(j.at, vocab.Say("program.exits"))
	}
}

// uncaught is an exception's own explanation, or else the message of a key about it.
func (m *machine) uncaught(j *jump, key string) vocab.Message {
	if thrown, ok := j.value.(*value.Exception); ok && thrown.Explained.Key != "" {
		return thrown.Explained
	}
	return vocab.Say(key, vocab.Code(m.Summary(j.at, j.value, j.class)))
}

// attempt runs code and returns the signal that ended it early, or nil.
// Signals travel as panics, because they must pass through library code.
func (m *machine) attempt(run func()) (signal any) {
	before := m.place
	defer func() {
		switch signal = recover(); signal.(type) {
		case nil, *jump, touched, value.Failure, cancelled, abandoned, givenUp:
			m.place = before
		default:
			panic(signal)
		}
	}()
	m.enter(m.statement)
	run()
	return nil
}

func (m *machine) Now() int {
	m.clock++
	return m.clock
}

func (m *machine) span(n syntax.Node) vocab.Span {
	span, ok := m.spans[n.Where()]
	if !ok {
		span = m.Program.Source.Span(n)
		m.spans[n.Where()] = span
	}
	return span
}

func (m *machine) Source(at vocab.Span) string {
	return m.Program.Source.Of(syntax.Range{Start: at.Start, End: at.End})
}

func (m *machine) text(n syntax.Node) string { return m.Program.Source.Of(n) }

func (m *machine) fail(n syntax.Node, message vocab.Message) {
	panic(value.Failure{At: m.span(n), Message: message})
}

func (m *machine) Warn(at vocab.Span, message vocab.Message) {
	if at.Line == 0 {
		at = m.span(m.statement)
	}
	if m.task == nil && len(m.Warnings) < maxWarnings && !slices.ContainsFunc(m.Warnings, func(w Warning) bool { return w.At.Start == at.Start }) {
		m.Warnings = append(m.Warnings, Warning{at, message})
	}
}

func (m *machine) Language() value.Dialect { return m.library.Dialect }

func (m *machine) Comparison(at vocab.Span, ordering Value) func(a, b Value) (int, bool) {
	if m.compiler == nil {
		return m.library.Order
	}
	return m.scala().Compare(at, ordering)
}
