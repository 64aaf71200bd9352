// Package vocab is what every other package speaks of: the ids of Spark's RDDs, stages and tasks,
// quantities, places in the program, and messages made of these. It holds no text in any language.
package vocab

import "time"

// A Value is an argument of a message or the content of a variable. It holds ids
// and not text, so that a view can name it in the reader's language and link to it.
// A new kind belongs in vocabtest.EveryKind too, whose users then show what else must learn of it.
type Value interface{ value() }

type (
	// RDD, Shuffle, Stage and Job are Spark's ids.
	RDD     int
	Shuffle int
	Stage   int
	Job     int
	// Task is Spark's TID: one launch of a task.
	Task int
	// Partition is one partition of an RDD.
	Partition struct{ RDD, Index int }
	// Row is one row in the picture of rows, under a name that only that picture reads.
	Row string
	// Operator is one of a query's: Plan is a place among its versions, and Index one in that version's tree.
	Operator struct{ Query, Plan, Index int }
	// Executor is an executor's id.
	Executor string
	// Location is a preferred place: a host, or one executor on it.
	Location struct{ Host, Executor string }
	// Line is a line of the program, from 1.
	Line int

	Number   int
	Bytes    int64
	Duration time.Duration
	// Text is shown as it is, and Code in a code font. Both may come from the user.
	Text string
	Code string
	List []Value
)

// A Message is a key in the catalogs with the arguments for its text.
// It is also a Value, so one message can be a phrase in another.
type Message struct {
	Key  string
	Args []Value
}

// Say builds a message.
func Say(key string, args ...Value) Message { return Message{Key: key, Args: args} }

// ListOf turns items into a List.
func ListOf[T any, V Value](items []T, convert func(T) V) List {
	list := make(List, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}

func (RDD) value()       {}
func (Shuffle) value()   {}
func (Stage) value()     {}
func (Job) value()       {}
func (Task) value()      {}
func (Partition) value() {}
func (Row) value()       {}
func (Operator) value()  {}
func (Executor) value()  {}
func (Location) value()  {}
func (Line) value()      {}
func (Number) value()    {}
func (Bytes) value()     {}
func (Duration) value()  {}
func (Text) value()      {}
func (Code) value()      {}
func (List) value()      {}
func (Message) value()   {}
