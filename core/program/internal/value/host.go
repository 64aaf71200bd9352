package value

import (
	"time"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Host gives programs their Spark.
type Host interface {
	// Start comes before the program's first statement.
	Start(Runtime)
	// Lookup finds a predefined or imported name by its last part: "sc", "spark", "SparkContext",
	// "StorageLevel". A function of Spark SQL, or one of a library's that gives Spark a setting, is found by its
	// whole path, such as "System.setProperty". It must change nothing. Calling an Object, with or without new, calls its
	// member "apply".
	Lookup(name string) (Value, bool)
	// IsOperator reports whether RDDs have a method of this name.
	IsOperator(name string) bool
	// CheckResult fails if c calls an operator on the result of an action, which cannot have it.
	CheckResult(c *Call)
	// Unfollowed is told of each call that is not understood, which may have changed files.
	Unfollowed(c *Call)
	// ReadFile gives the text of a file that the program opens itself, if that is known and has at most so many bytes.
	ReadFile(at vocab.Span, path string, most int) (string, *Gap)
	// WriteFile replaces a file's text. With a gap, the text is not known.
	WriteFile(path, text string, gap *Gap)
	// StandIn makes the source for c.Name, an RDD that a snippet uses and never defines,
	// and states it as an assumption.
	StandIn(c *Call) Value
	Frames() Frames
	// Extend is called when the program has built an instance of a class whose base is c.Name,
	// with c.Args passed to the base. It returns nil unless the base is one of Spark's.
	Extend(c *Call, instance *Instance) Object
}

// An Object is a value of the host's, such as an RDD. It must be comparable, as a pointer is.
type Object interface {
	Value
	// Member returns the attribute or Method named c.Name. If there is none it returns nil, which
	// is an error, or an Unknown for an object that is only partly modelled. Scala's operators
	// come by their own names ("++"), and Python's by their symbols ("+").
	Member(c *Call) Value
}

// An Object may also be any of these.
type (
	// Listed offers names for "did you mean".
	Listed interface{ MemberNames() []string }
	// Nameable is told each variable that it is assigned to.
	Nameable interface{ Named(variable string) }
	// Watched is told whenever something that holds it is copied.
	Watched interface{ Copied() }
	// Printable gives its toString or repr.
	Printable interface{ Print(c *Call) string }
	// Worded gives its str in Python, where that is not its repr.
	Worded interface{ Words() string }
	// Comparable decides ==, which is otherwise identity.
	Comparable interface{ Equals(other Value) bool }
	// Keyed is Comparable within a collection too: it gives a text that equal objects share.
	Keyed interface {
		Key() (key string, known bool)
	}
	// Inert names the members that bear on no RDD, such as an accumulator's value. Using any
	// other under a condition that depends on the data makes that condition an assumption.
	Inert interface{ Inert(member string) bool }
)

// A Runtime is the evaluator, as a library sees it.
type Runtime interface {
	Executor
	Reflection

	// Apply calls a function of any kind.
	Apply(at vocab.Span, function Value, args ...Value) Value
	// Call is Apply with named arguments too.
	Call(function Value, c *Call) Value
	// Invoke calls a method or reads a field. It returns nil if the receiver has no such member.
	Invoke(at vocab.Span, receiver Value, member string, args ...Value) Value
	// Defines reports whether an instance's own classes define a member.
	Defines(instance *Instance, member string) bool
	// Language is the program's dialect.
	Language() Dialect
	// Each runs body for each item of a collection, which may be unknown.
	Each(at vocab.Span, collection Value, body func(item Value))
	// Stoppable runs body, which may end early by calling stop.
	Stoppable(at vocab.Span, body func(stop func()))
	// Iterator makes a stream of what produce yields, which can be read once.
	Iterator(class string, produce func(yield func(Value))) *Stream
	// Comparison returns how to order values: by a Scala Ordering or, if that is nil, by an
	// implicit one in the sight of the running call, or else by the dialect.
	Comparison(at vocab.Span, ordering Value) func(a, b Value) (sign int, known bool)

	// Throw raises an exception of one of the library's classes. The message may be empty.
	Throw(at vocab.Span, class, message string)
	// Raise throws an exception that has been made, and Catch returns what run raised, or nil.
	Raise(at vocab.Span, exception Value)
	Catch(run func()) Value
	// Summary is an exception's class and message, for a message of ours.
	Summary(at vocab.Span, exception Value, class string) string

	// Spend counts steps against the limit.
	Spend(steps int)
	// Steps is how many the running task, or else the driver, has spent.
	Steps() int
	Limits() Limits
	// TooLarge is the unknown that stands for a result past the limits.
	TooLarge(at vocab.Span) *Unknown
	// Unseeded gives a seed where the program gave none. It is the same on each run, and the run says that the draw is random.
	Unseeded(at vocab.Span) int64

	// Print writes text, which may be unknown, to standard output, and PrintError to standard error.
	Print(at vocab.Span, text Value)
	PrintError(at vocab.Span, text Value)
	// Note tells the learner of a gap, once for each place.
	Note(gap *Gap)
	Variable(initial Value) Variable
	// Touch must precede a use of Spark that no call of the host's stands for, such as the job of a lazy iterator.
	Touch()
	// Async returns the future of an action that runs while the program goes on.
	Async(at vocab.Span, action *Action) Value

	// Takes reports whether a function may be called with n arguments. It is true where that is not known.
	Takes(function Value, n int) bool
	// Rows is the Scala type of an RDD's rows, as far as the source shows it.
	Rows(rdd Value) Type
	// Source is the program's text in a span.
	Source(at vocab.Span) string

	// Assume states an assumption and returns its value: the learner's, or else the default.
	Assume(at vocab.Span, q Question) Value
	// Settle returns v if it is known. Otherwise it assumes a value, asking q unless v follows
	// from something that has a question of its own, such as a program argument.
	Settle(at vocab.Span, v Value, q Question) Value
	// Warn adds a warning, once for each place.
	Warn(at vocab.Span, message vocab.Message)
}

// An Action is an asynchronous one.
type Action struct {
	// Jobs holds the ids of those that it has submitted.
	Jobs []int
	// Await does the rest of its work, and returns or throws.
	Await  func() Value
	Cancel func(by *Call)
}

// An Executor is the evaluator as it runs the functions in tasks.
type Executor interface {
	RunTask(run func()) TaskEnd
	// Certainly runs code on the driver, and says why if it gave up.
	Certainly(run func()) *Gap
	// Aside runs library code on steps of its own, and goes on however it ends.
	Aside(run func())
	// GiveUp ends the task, or the code that Certainly runs, as not known. A gap with no place gets the current one.
	GiveUp(gap *Gap)
	// Allow raises the limit on steps, for rows that have come in.
	Allow(rows int)
	// Missed says that a task of a job gave up, so that even the job's success is only assumed.
	Missed(gap *Gap)
	// Forgo makes the fields of an instance unknown.
	Forgo(instance Value)

	// Copy returns a value that shares nothing with v that can change.
	Copy(v Value) Value
	// Send gives up if values that have to travel cannot be serialised.
	Send(values []Value)
	// Copier returns a Copy that also copies what functions capture, and each object only once.
	Copier() func(Value) Value
}

// A TaskEnd is how a task's code ended: it gave up, it threw, or neither.
type TaskEnd struct {
	Gap *Gap
	// Spent is set if it gave up for want of steps.
	Spent  bool
	Thrown Value
	At     vocab.Span // where it threw
	Slept  time.Duration
	// Deliver adds what it printed to the run's output.
	Deliver func(task int, executor string)
}

// A Variable is state that the evaluator can undo, or make unknown.
type Variable interface {
	Get() Value
	Set(Value)
}

// Limits bound the work and the memory of a run.
type Limits struct {
	// Items is the longest collection that is kept. Of a longer one only the length is known.
	Items int
	// Bytes is the longest string, and the most that one source reads from files.
	Bytes int
	// Steps is what the driver, or one task, may take before it has read any row.
	Steps int
	// AllSteps is what all tasks together may take.
	AllSteps int
}

// BytesPerRow is how much of a long text counts as one more row, for a budget of steps.
const BytesPerRow = 16

// A Question is something that cannot be known without the data.
type Question struct {
	// Topic is one lower-case word that starts the assumption's key, such as "partitions".
	Topic string
	// Subject, such as a path, ends the key; questions that share both are one assumption.
	// If it is empty the source text serves, and each place is asked apart.
	Subject string
	Message vocab.Message
	// Default is an Int, a Bool or a Str, and the answer is of the same type.
	Default Value
	// Min is the least Int that makes sense.
	Min int
	// OnlyGraph is set if no value depends on the answer, but only which RDDs there are.
	OnlyGraph bool
}

// A Failure ends the evaluation with an error. It travels as a panic.
type Failure struct {
	At      vocab.Span
	Message vocab.Message
}

// A Call is one use of a function or member.
type Call struct {
	Runtime
	Name     string
	Receiver Value // nil for a plain function
	Args     []Arg
	// Implicits is the list that follows Args, if the callee takes one and it was written.
	Implicits []Arg
	// TypeArgs is the source of each of Scala's type arguments.
	TypeArgs []string
	// Span runs from the start of the receiver to the closing parenthesis.
	Span vocab.Span
	// NameSpan is the name alone.
	NameSpan vocab.Span
}

// An Arg is one argument. Sequences spread by * or : _* arrive as separate arguments.
type Arg struct {
	Name  string // empty if it is positional
	Value Value
	Span  vocab.Span
	// Partial marks a Scala { case ... } literal.
	Partial bool
	// Spread is the sequence that it came from, if any.
	Spread Value
}

// Fail ends the evaluation with an error at the call's name.
func (c *Call) Fail(message vocab.Message) { panic(Failure{c.NameSpan, message}) }

// Arg finds the argument given under a name, or else at a position.
func (c *Call) Arg(position int, name string) (Arg, bool) {
	for _, arg := range c.Args {
		if name != "" && arg.Name == name {
			return arg, true
		}
	}
	if position >= 0 && position < len(c.Args) && c.Args[position].Name == "" {
		return c.Args[position], true
	}
	return Arg{}, false
}

// Value is the value of an argument, or nil if it is absent.
func (c *Call) Value(position int, name string) Value {
	arg, _ := c.Arg(position, name)
	return arg.Value
}

// Positional lists the values of the arguments that have no name.
func (c *Call) Positional() []Value {
	var values []Value
	for _, arg := range c.Args {
		if arg.Name == "" {
			values = append(values, arg.Value)
		}
	}
	return values
}

// Count reads an argument that decides how many partitions or RDDs there are.
// If it is unknown it is assumed, by default to be guess.
func (c *Call) Count(arg Arg, guess int) int {
	message := vocab.Say("program.assume.number", vocab.Code(c.Source(arg.Span)))
	settled := c.Settle(arg.Span, arg.Value, Question{Topic: "number", Message: message, Default: Int(guess), Min: 1})
	n, ok := settled.(Int)
	if !ok {
		panic(Failure{arg.Span, vocab.Say("program.notInteger", vocab.Code(c.Name), vocab.Code(settled.TypeName()))})
	}
	return int(n)
}

// Flag reads an argument that is true or false. If it is unknown it is assumed, by default to be guess.
func (c *Call) Flag(arg Arg, guess bool) bool {
	message := vocab.Say("program.assume.flag", vocab.Code(c.Source(arg.Span)))
	settled := c.Settle(arg.Span, arg.Value, Question{Topic: "flag", Message: message, Default: Bool(guess)})
	return settled != Bool(false) && settled != Int(0) && settled != None{}
}

// Length is the length of an argument that is a collection. If it is unknown it is assumed.
func (c *Call) Length(arg Arg) int {
	if n, known := Len(arg.Value); known {
		return int(n)
	}
	guess := GuessedLength
	if unknown, ok := Current(arg.Value).(*Unknown); ok && unknown.Length > 0 {
		guess = unknown.Length
	}
	message := vocab.Say("program.assume.length", vocab.Code(c.Source(arg.Span)))
	return int(c.Assume(arg.Span, Question{Topic: "length", Message: message, Default: Int(guess)}).(Int))
}

// GuessedLength is the length assumed of a collection about which nothing is known.
const GuessedLength = 10

// Label is an argument as a name to show, such as a path: its value if that is a known string,
// or else its source.
func (c *Call) Label(arg Arg) string {
	v := arg.Value
	if unknown, ok := v.(*Unknown); ok {
		v = unknown.Guess
	}
	if text, ok := v.(Str); ok {
		return string(text)
	}
	return c.Source(arg.Span)
}
