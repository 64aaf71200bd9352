package insight

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/rdd"
)

type splice = program.Splice

// Mechanical reports whether Try can make the change.
func (a Advice) Mechanical() bool { return len(a.splices)+len(a.settings) > 0 }

// Sets reports whether the change gives a setting a value.
func (a Advice) Sets(name, value string) bool { return a.settings[name] == value }

// Apply returns the program of the run with the change made, and the rest as it was typed.
func (a Advice) Apply(text string) string {
	for i := len(a.splices) - 1; i >= 0; i-- {
		s := a.splices[i]
		text = text[:s.Start] + s.Text + text[s.End:]
	}
	return text
}

// both joins two edits, in the order of the text. It is nil unless each can be made and they do not overlap.
func both(a, b []splice) []splice {
	switch {
	case a == nil || b == nil:
		return nil
	case a[len(a)-1].End <= b[0].Start:
		return append(a, b...)
	case b[len(b)-1].End <= a[0].Start:
		return append(b, a...)
	}
	return nil
}

// A source is the text of a program. Its methods return an edit, or nil where the text is not plain enough for one.
type source struct {
	text   string
	python bool
	// tree reads the text, the first time that a rule needs more than the run shows.
	tree func() *program.Builder
}

func sourceOf(run *engine.Result) source {
	in := program.Input{Text: run.Scenario.Program, Language: run.Program.Language}
	return source{in.Text, in.Language == program.Python, sync.OnceValue(func() *program.Builder {
		return program.NewBuilder(in, run.Cluster.Cores())
	})}
}

// written is only for a program that ran, and so has no syntax error.
func (s source) written(call history.Call) program.Written { return s.tree().Written(call.Site.Start) }

// arguments returns the text of each argument in a call's first list.
func (s source) arguments(call history.Call) (texts []string) {
	for _, arg := range s.written(call).Args {
		texts = append(texts, s.text[arg.Start:arg.End])
	}
	return texts
}

// within replaces a stretch of a call that is written ".name...".
func (s source) within(call history.Call, start, end int, text string) []splice {
	if !s.written(call).Dotted {
		return nil
	}
	return []splice{{Start: start, End: end, Text: text}}
}

func (s source) replace(call history.Call, text string) []splice {
	return s.within(call, call.Site.Start, call.Site.End, text)
}

// then chains another call after one that returns an RDD.
func (s source) then(call history.Call, text string) []splice {
	if !s.returnsRDD(call) {
		return nil
	}
	return s.within(call, call.Site.End, call.Site.End, "."+text)
}

func (s source) returnsRDD(call history.Call) bool {
	language := program.Scala
	if s.python {
		language = program.Python
	}
	return call.Operator != "randomSplit" && slices.ContainsFunc(program.Operators(language), func(o program.Operator) bool {
		return o.Name == call.Operator && (o.Kind == program.Source || o.Kind == program.Transformation)
	})
}

func (s source) remove(call history.Call) []splice {
	removal := s.written(call).Removal
	return s.within(call, removal.Start, removal.End, removal.Text)
}

// withArgument adds a last argument to a call that has one list of them.
func (s source) withArgument(call history.Call, argument string) []splice {
	switch w := s.written(call); {
	case w.Curried:
		return nil
	case len(w.Args) == 0:
		return s.replace(call, call.Operator+"("+argument+")")
	case w.Braces:
		block := strings.TrimSpace(s.text[call.Site.Start+len(call.Operator) : call.Site.End])
		return s.replace(call, call.Operator+"("+block+", "+argument+")")
	default:
		end := w.Args[len(w.Args)-1].End
		return s.within(call, end, end, ", "+argument)
	}
}

func (s source) keepPartitioner(call history.Call) []splice {
	w := s.written(call)
	switch f := w.Function.OnValues; {
	case f != nil && s.python:
		return s.replace(call, "mapValues(lambda "+f.Parameter+": "+f.Body+")")
	case f != nil && f.IsPattern:
		return s.replace(call, "mapValues { case "+f.Parameter+" => "+f.Body+" }")
	case f != nil:
		return s.replace(call, "mapValues("+f.Parameter+" => "+f.Body+")")
	case len(w.Args) > 1:
		return nil // it says itself that it does not preserve partitioning
	case s.python:
		return s.withArgument(call, "preservesPartitioning=True")
	case among(call.Operator, "map flatMap"):
		return s.replace(call, "mapPartitions(_."+s.text[call.Site.Start:call.Site.End]+", preservesPartitioning = true)")
	}
	return s.withArgument(call, "preservesPartitioning = true")
}

func (s source) reduceInstead(group, user history.Call) []splice {
	name, count := s.written(user).Function.Aggregate, strings.Join(s.arguments(group), ", ")
	if name == "" || !s.python && strings.Trim(count, "0123456789") != "" {
		return nil // Scala wants a partitioner first and a number last, and a name could be either
	}
	ones, merge := "mapValues(_ => 1).", "_ + _"
	if s.python {
		ones, merge = "mapValues(lambda _: 1).", "lambda a, b: a + b"
	}
	if among(name, "sum max min") {
		ones = ""
	}
	if among(name, "max min") {
		if merge = name; !s.python {
			merge = "(a, b) => Seq(a, b)." + name // unlike a.max(b), it suits strings and tuples too
		}
	}
	if count != "" {
		merge += ", " + count
	}
	return both(s.replace(group, ones+"reduceByKey("+merge+")"), s.remove(user))
}

// partitionOnce partitions a join's unchanging side where it is made. PySpark needs the other side partitioned too.
func (s source) partitionOnce(side, join *operation, partitions int) []splice {
	if side.partitioner != nil && side.partitioner.Count != partitions {
		partitions = side.partitioner.Count
		if !s.python || join.shuffles[0].reader.Count != string(rdd.FromParent) {
			return nil // the join asks for another number, and either could give way
		}
	}
	partitionBy := fmt.Sprintf("partitionBy(%d)", partitions)
	if !s.python {
		class := "org.apache.spark.HashPartitioner"
		if strings.Contains(s.text, "import "+class) {
			class = "HashPartitioner"
		}
		partitionBy = fmt.Sprintf("partitionBy(new %s(%d))", class, partitions)
	}
	once := s.then(side.Call, partitionBy+".cache()")
	if side.cached() {
		once = s.then(side.Call, partitionBy)
	}
	switch other := s.partitionOther(side, join, partitionBy); {
	case !s.python:
		return once
	case side.partitioner != nil:
		return other
	default:
		return both(once, other)
	}
}

func (s source) partitionOther(side, join *operation, partitionBy string) []splice {
	switch args := s.written(join.Call).Args; {
	case len(join.inputs) != 2 || len(args) == 0:
		return nil
	case join.inputs[0] != side:
		return s.within(join.Call, join.Site.Start, join.Site.Start, partitionBy+".")
	case args[0].IsVariable:
		return s.within(join.Call, args[0].End, args[0].End, "."+partitionBy)
	}
	return nil
}

func (s source) repartitionInstead(coalesce history.Call, partitions int) []splice {
	count := fmt.Sprint(partitions)
	if arguments := s.arguments(coalesce); len(arguments) == 1 {
		count = arguments[0]
	}
	return s.replace(coalesce, "repartition("+count+")")
}

// shuffleOnce removes a repartition, and hands its number to the next shuffle if that would have inherited it.
func (s source) shuffleOnce(repartition history.Call, next *history.RDD, partitions int) []splice {
	inherited := next.Count == string(rdd.FromParent) || next.Count == string(rdd.FromWidestInput)
	if !inherited || next.Partitions != partitions {
		return s.remove(repartition)
	}
	if !among(next.Call.Operator, "reduceByKey groupByKey groupBy distinct join leftOuterJoin rightOuterJoin fullOuterJoin cogroup") {
		return nil
	}
	count := fmt.Sprint(partitions)
	if s.python {
		count = "numPartitions=" + count
	}
	return both(s.remove(repartition), s.withArgument(next.Call, count))
}

// hintBroadcast marks one side of a join of DataFrames. The method needs no import, as the function would.
func (s source) hintBroadcast(join history.Call, left bool) []splice {
	const hint = `hint("broadcast")`
	args := s.written(join).Args
	switch {
	case !among(join.Operator, "join joinWith") || len(args) == 0:
		return nil
	case left:
		return s.within(join, join.Site.Start, join.Site.Start, hint+".")
	case s.python && strings.HasPrefix(s.text[args[0].Start:], "on="), s.python && strings.HasPrefix(s.text[args[0].Start:], "how="):
		return nil
	}
	return s.within(join, args[0].End, args[0].End, "."+hint)
}
