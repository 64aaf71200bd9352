package data

import (
	"time"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Language is the program's own, Scala or Python, as the operators need it. Its methods do not
// return when the program's code throws or a value is not known: they end the Attempt that is under way.
type Language interface {
	// Attempt runs a task's code, and Certainly the driver's share of an operator.
	Attempt(run func()) Outcome
	Certainly(run func()) *Gap
	// GiveUp ends either, as not known. Throw raises an exception of one of the language's classes.
	GiveUp(gap *Gap)
	Throw(class, message string)
	// Missed follows a job in which some task's work was not known.
	Missed(gap *Gap)
	// Spend counts steps of work. Allow raises the limit on them, for rows that have come in.
	Spend(steps int)
	Allow(rows int)

	Call(f Func, args ...Row) Row
	// Copy returns a row that shares nothing with v that can change, as if it had been serialised.
	Copy(v Row) Row
	// Send gives the task up if rows that have to travel cannot be serialised.
	Send(rows []Row)
	// Copier returns a Copy that also copies what functions capture, and each object only once.
	Copier() func(Row) Row
	// Own is the running task's copy of v. On the driver it is v.
	Own(v Row) Row

	Tuple(items ...Row) Row
	// Split takes a pair apart. Field reads one part, which Python allows of longer rows too.
	Split(pair Row) (key, value Row)
	Field(row Row, index int) Row
	// Array is what collect and glom give, and Group the values of a key.
	Array(rows []Row) Row
	Group(rows []Row) Row
	// Maybe is one side of an outer join. The row is nil where there is none.
	Maybe(row Row) Row
	Null() Row
	Int(n int) Row
	Long(n int64) Row
	Iterator(rows Rows) Row

	Items(collection Row) Rows
	Holds(condition Row) bool
	Whole(number Row) int64
	// Key is a text that equal rows share. Hash is Scala's hashCode, and PySpark's portable_hash.
	Key(row Row) string
	Hash(key Row) int64
	// Glimpse is a row as a picture shows it: see history.Row. It has no effect on the run.
	Glimpse(row Row) (key, value string)
	// Grouped is the size of the group that a row pairs with its key, or else 1.
	Grouped(row Row) int
	// Size is about how many bytes a row takes when serialised.
	Size(row Row) int64
}

// A Func is a function of the program's, and the place where it was given to an operator.
type Func struct {
	Code Row
	At   vocab.Span
}

// An Outcome is how a task's code ended. With neither Gap nor Failure, it finished.
type Outcome struct {
	Gap *Gap
	// Spent is set if the gap is a limit, which the stage's other tasks would reach too.
	Spent   bool
	Failure *Failure
	// Steps is the work that it did on its rows.
	Steps int
	// Deliver, if set, hands over what the task printed and added to accumulators, once it has ended.
	Deliver func(Ending)
	Shared  Shared
	// Slept is the time for which its code asked to sleep.
	Slept time.Duration
}

// A Failure is an exception that a task threw. Without an Exception, it is Spark that refused the job.
type Failure struct {
	Exception Row
	// Message names the exception, the line and the row.
	Message vocab.Message
}

// An Ending says which task has ended, and where.
type Ending struct {
	Task, Stage, Partition int
	Executor               string
	// Counts is set if Spark applies its updates to accumulators.
	Counts bool
}

// A Part is the partition that a pipe is working on.
type Part struct {
	Language
	Index int
	// Frozen holds functions and values as they were when PySpark pickled them.
	Frozen map[Row]Row
	// Watch is nil unless the rows are being taken down.
	Watch *Watch
}

// Use returns the task's own copy of a function.
func (p Part) Use(f Func) func(args ...Row) Row {
	f.Code = p.Own(p.thawed(f.Code))
	return func(args ...Row) Row { return p.Call(f, args...) }
}

// Fresh returns a new copy of a value from the driver, such as a fold's zero.
func (p Part) Fresh(v Row) Row { return p.Copy(p.thawed(v)) }

func (p Part) thawed(v Row) Row {
	if frozen, ok := p.Frozen[v]; ok {
		return frozen
	}
	return v
}

// Modulo is the partition for a hash, which may be negative.
func Modulo(hash int64, partitions int) int {
	n := int64(partitions)
	return int((hash%n + n) % n)
}
