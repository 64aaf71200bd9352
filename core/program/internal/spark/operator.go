package spark

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Operator is one row of a language's table: a method of RDDs, or a source on the context.
type Operator struct {
	Name string
	// Signature lists the parameters, as in "zeroValue, numPartitions=default; seqOp, combOp".
	// A semicolon starts Scala's next argument list, and "*others" takes any number of arguments.
	// In Scala a partitioner may stand for numPartitions.
	Signature string
	Effect
	// Example is what follows the name in a working call, for the editor to insert. It suits an RDD
	// of pairs of integers. Any further RDD is called "other".
	Example string

	rows  rowRule
	build builder
}

// A builder does an operator's work. An action with no known result returns nil.
type builder func(c *call) value.Value

// Operators returns a language's table: sources, then transformations, actions and the rest.
func Operators(python bool) []Operator {
	if python {
		return pythonOperators()
	}
	return scalaOperators()
}

// Inputs is how many RDDs the Example takes, counting the one that it is called on.
func (o Operator) Inputs() int {
	switch {
	case o.Kind == Source:
		return 0
	case strings.Contains(o.Signature, "other"):
		return 2
	}
	return 1
}

// A Param is one parameter of an operator.
type Param struct {
	Name     string
	Default  string // empty if it is required
	Variadic bool
}

// Params returns the argument lists. Python always has one.
func (o Operator) Params() (lists [][]Param) {
	for list := range strings.SplitSeq(o.Signature, "; ") {
		var params []Param
		for text := range strings.SplitSeq(list, ", ") {
			name, fallback, _ := strings.Cut(text, "=")
			if name, variadic := strings.CutPrefix(name, "*"); name != "" {
				params = append(params, Param{name, fallback, variadic})
			}
		}
		lists = append(lists, params)
	}
	return lists
}

// An Effect is what a family of operators does to partitions, shuffles and jobs.
type Effect struct {
	Kind        Kind
	Shuffles    Shuffles
	RunsJob     bool
	Partitioner Outcome
	// Help says so in a line.
	Help vocab.Message
}

// A Kind is a section of the table.
type Kind string

const (
	Source         Kind = "source"
	Transformation Kind = "transformation"
	Action         Kind = "action"
	Persistence    Kind = "persistence" // changes how an RDD is kept
	Inspection     Kind = "inspection"  // describes an RDD; an attribute if it has no Example
)

// Shuffles says when an operator shuffles.
type Shuffles string

const (
	Never     Shuffles = "never"
	Sometimes Shuffles = "sometimes" // unless its input is partitioned as it wants, or too narrow to need it
	Always    Shuffles = "always"
)

// An Outcome is what a transformation does to the partitioner.
type Outcome string

const (
	Keeps   Outcome = "keeps"
	Drops   Outcome = "drops"
	Sets    Outcome = "sets"
	Depends Outcome = "depends"
)

func source(help vocab.Message) Effect { return Effect{Kind: Source, Shuffles: Never, Help: help} }
func action(help vocab.Message) Effect {
	return Effect{Kind: Action, Shuffles: Never, RunsJob: true, Help: help}
}
func narrow(o Outcome, help vocab.Message) Effect { return wide(Never, o, help) }
func wide(s Shuffles, o Outcome, help vocab.Message) Effect {
	return Effect{Kind: Transformation, Shuffles: s, Partitioner: o, Help: help}
}
func persistence(help vocab.Message) Effect {
	return Effect{Kind: Persistence, Shuffles: Never, Help: help}
}

func (e Effect) withJob() Effect             { e.RunsJob = true; return e }
func (e Effect) shuffling(s Shuffles) Effect { e.Shuffles = s; return e }

// The families of operators.
var (
	fromDriver = source(vocab.Say("operators.help.fromDriver"))
	fromFile   = source(vocab.Say("operators.help.fromFile"))
	fromFiles  = source(vocab.Say("operators.help.fromFiles"))
	fromPeeked = source(vocab.Say("operators.help.fromPeeked")).withJob()
	fromNone   = source(vocab.Say("operators.help.fromNone"))

	drops       = narrow(Drops, vocab.Say("operators.help.drops"))
	keeps       = narrow(Keeps, vocab.Say("operators.help.keeps"))
	keepsIfTold = narrow(Depends, vocab.Say("operators.help.keepsIfTold"))
	splits      = narrow(Keeps, vocab.Say("operators.help.splits"))
	samples     = narrow(Keeps, vocab.Say("operators.help.samples")).withJob()
	prunes      = narrow(Depends, vocab.Say("operators.help.prunes"))
	unites      = narrow(Depends, vocab.Say("operators.help.unites"))
	zips        = narrow(Drops, vocab.Say("operators.help.zips"))
	indexes     = narrow(Drops, vocab.Say("operators.help.indexes")).withJob()
	crosses     = narrow(Drops, vocab.Say("operators.help.crosses"))
	merges      = narrow(Drops, vocab.Say("operators.help.merges"))

	repartitions = wide(Always, Drops, vocab.Say("operators.help.repartitions"))
	partitions   = wide(Sometimes, Sets, vocab.Say("operators.help.partitions"))
	combines     = wide(Sometimes, Sets, vocab.Say("operators.help.combines"))
	groups       = wide(Sometimes, Sets, vocab.Say("operators.help.groups"))
	rekeys       = wide(Always, Sets, vocab.Say("operators.help.rekeys"))
	dedupes      = wide(Sometimes, Depends, vocab.Say("operators.help.dedupes"))
	comparesRows = wide(Always, Drops, vocab.Say("operators.help.comparesRows"))
	joins        = wide(Sometimes, Sets, vocab.Say("operators.help.joins"))
	joinsByUnion = wide(Sometimes, Sets, vocab.Say("operators.help.joinsByUnion"))
	sortsKeys    = wide(Always, Sets, vocab.Say("operators.help.sortsKeys")).withJob()
	sortsRows    = wide(Always, Drops, vocab.Say("operators.help.sortsRows")).withJob()

	scans      = action(vocab.Say("operators.help.scans"))
	takes      = action(vocab.Say("operators.help.takes"))
	scansTwice = action(vocab.Say("operators.help.scansTwice"))
	iterates   = action(vocab.Say("operators.help.iterates"))
	looksUp    = action(vocab.Say("operators.help.looksUp"))
	saves      = action(vocab.Say("operators.help.saves"))
	savesPairs = action(vocab.Say("operators.help.savesPairs"))
	tallies    = action(vocab.Say("operators.help.tallies")).shuffling(Sometimes)
	climbs     = action(vocab.Say("operators.help.climbs")).shuffling(Sometimes)

	caches           = persistence(vocab.Say("operators.help.caches"))
	uncaches         = persistence(vocab.Say("operators.help.uncaches"))
	checkpoints      = persistence(vocab.Say("operators.help.checkpoints"))
	localCheckpoints = persistence(vocab.Say("operators.help.localCheckpoints"))

	inspects = Effect{Kind: Inspection, Shuffles: Never, Help: vocab.Say("operators.help.inspects")}
)
