package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is about where the evaluator's sight ends. Spark must never slip out of it in silence.

// How far HoldsSpark looks into collections and instances.
const (
	searchDepth = 4
	searchItems = 200
)

// bystanders are the host's objects from which no RDD or job can come.
var bystanders = []string{"Broadcast", "StorageLevel", "Partition", "Accumulator", "StatCounter", "Row",
	"PartialResult", "BoundedDouble", "Configuration", "JavaSparkContext", "TaskContext", "DebugString", "PortableDataStream",
	"Column", "WindowSpec", "Encoder", "DataType", "StructField", "UserDefinedFunction", "Date", "Timestamp", "pandas"}

// HoldsSpark reports whether v is, or contains, an RDD or something that makes them. v may be nil.
func (m *machine) HoldsSpark(v Value) bool { return m.task == nil && m.findSpark(v, searchDepth) }

func (m *machine) findSpark(v Value, depth int) bool {
	var parts []Value
	switch v := v.(type) {
	case value.Object:
		return !slices.Contains(bystanders, v.TypeName())
	case *value.Builtin:
		return !v.Inert // a method of one of Spark's objects
	case *value.Function:
		return m.usesSpark(v)
	case *value.Seq:
		parts = v.Items
	case value.View:
		return m.findSpark(v.Snapshot(), depth)
	case *value.Map:
		parts = v.Values
	case *value.Instance:
		if parts = slices.Clone(v.Fields); v.Base != nil {
			return true
		}
		for _, member := range membersOf(v).variables.all() {
			if _, isFunction := member.value.(*value.Function); !isFunction {
				parts = append(parts, member.value)
			}
		}
	}
	parts = parts[:min(len(parts), searchItems)]
	m.Spend(len(parts) / 8)
	return depth > 0 && slices.ContainsFunc(parts, func(part Value) bool { return m.findSpark(part, depth-1) })
}

func (m *machine) Forget(at vocab.Span, v Value) {
	if m.HoldsSpark(v) {
		if m.rehearsal != nil {
			m.touch()
		}
		m.Warn(at, vocab.Say("program.lostTrack"))
	}
}

// Methods that nothing but a SparkContext is likely to have, and nothing but that or an RDD.
var (
	onlyOnContexts = strings.Fields(`parallelize textFile wholeTextFiles makeRDD`)
	onlyOnRDDs     = append(strings.Fields(`reduceByKey groupByKey sortByKey aggregateByKey combineByKey foldByKey countByKey
		countByValue mapPartitions saveAsTextFile takeOrdered collectAsMap toDebugString`), onlyOnContexts...)
)

var onSessions = strings.Fields(`read sql table createDataFrame conf catalog`)

func isSessionName(name string) bool {
	return name != "pyspark" && strings.Contains(strings.ToLower(name), "spark") && !strings.Contains(name, "Context")
}

// adopt returns the receiver of a selection. One that is unknown and used as only a context or a session is,
// such as a helper in another file gives, is taken to be the program's own.
func (m *machine) adopt(c *value.Call, n *syntax.Select) Value {
	if frame := m.adoptFrame(c, n); frame != nil {
		return frame
	}
	receiver, unknown := c.Receiver.(*Unknown)
	var name string
	switch {
	case unknown && isSparks(receiver.Library) && slices.Contains(onSessions, c.Name):
		return c.Receiver // as in org.apache.spark.sql
	case unknown && (c.Name == "sparkContext" || slices.Contains(onSessions, c.Name) && isSessionName(syntax.LastName(n.X))):
		name = "spark"
	case slices.Contains(onlyOnContexts, c.Name) && (unknown && syntax.LastName(n.X) != "read" || c.Receiver.TypeName() == "SparkSession"):
		name = "sc" // Spark's first papers call the context spark
	default:
		return c.Receiver
	}
	if m.touch(); !m.adopted {
		m.adopted = true
		m.Warn(m.span(n.X), vocab.Say("program.adopted", vocab.Code(m.excerpt(m.span(n.X)))))
	}
	own, _ := m.Host.Lookup(name)
	return own
}

// harmless are functions that only look at what they are given.
var harmless = strings.Fields(`type id dir help hasattr isinstance info debug warn warning error write println format assertTrue assertEqual`)

func (m *machine) Opaque(c *value.Call) Value {
	if result := m.callOnFrame(c); result != nil {
		return result
	}
	name := vocab.Code(cmp.Or(c.Name, m.excerpt(c.NameSpan)))
	unseen := func(message vocab.Message) {
		m.touch()
		m.Warn(c.NameSpan, message)
	}
	why := m.whyOpaque(c, name)
	m.lastOpaque = why
	defer m.loseArguments(c, why)
	if m.task != nil {
		return m.opaqueInTask(c, why)
	}
	m.Host.CheckResult(c)
	if m.rehearsal == nil {
		m.Host.Unfollowed(c)
	}
	if slices.Contains(printing, c.Name) {
		m.Print(c.Span, &Unknown{Why: why})
	}
	if slices.Contains(onlyOnRDDs, c.Name) && c.Receiver != nil {
		unseen(vocab.Say("program.notKnownRDD", name))
		return &Unknown{}
	}
	if _, modelled := c.Receiver.(value.Object); modelled && c.Receiver.TypeName() == "RDD" {
		unseen(vocab.Say("program.handedOver", name)) // a method that a library adds
	} else if !modelled {
		m.Forget(c.NameSpan, c.Receiver)
	}
	if c.Name == "exec" && c.Receiver == nil {
		unseen(vocab.Say("program.exec"))
	}
	for _, arg := range c.Args {
		if stream, ok := arg.Value.(*value.Stream); ok {
			arg.Value = m.library.Force(stream)
		}
		if f, ok := arg.Value.(*value.Function); ok {
			if m.callback(c.Span, f) {
				unseen(vocab.Say("program.callback", name))
			}
		} else if m.HoldsSpark(arg.Value) && !slices.Contains(harmless, c.Name) {
			unseen(vocab.Say("program.handedOver", name))
		}
	}
	return &Unknown{Why: why, Type: likelyResult(c)}
}

// changingNames are parts of the names of functions that change what they are given, and onlookers the libraries whose functions do not.
var (
	changingNames = strings.Fields(`sort shuffle fill pop push add remove update put insert append set swap reverse copyto next`)
	onlookers     = strings.Fields(`matplotlib seaborn logging warnings org.apache.log4j org.slf4j pyspark org.apache.spark`)
)

// loseArguments makes unknown what a call that is not understood may have changed: it is made for its effects alone, or its name says so.
func (m *machine) loseArguments(c *value.Call, why *value.Gap) {
	name, statement := strings.ToLower(c.Name), m.span(m.statement)
	library, _ := c.Receiver.(*Unknown)
	switch _, ofSpark := c.Receiver.(value.Object); {
	case ofSpark || slices.Contains(harmless, c.Name) || slices.Contains(printing, c.Name):
	case library != nil && slices.ContainsFunc(onlookers, func(path string) bool { return strings.HasPrefix(library.Library, path) }):
	case statement == c.Span || slices.ContainsFunc(changingNames, func(part string) bool { return strings.HasPrefix(name, part) }):
		for _, arg := range c.Args {
			if !m.HoldsSpark(arg.Value) { // of which there is a warning
				m.language.mayHaveChanged(m, arg.Value)
				if lost, ok := value.Current(arg.Value).(*Unknown); ok && !value.IsUnknown(arg.Value) && lost.Why == nil {
					lost.Why = why
				}
			}
		}
	}
}

// printing are the names of functions that most likely write to standard output.
var printing = strings.Fields(`print println printf pprint pp display printSchema`)

// whyOpaque blames a call that is not understood on an unknown that it was given, or else on itself.
func (m *machine) whyOpaque(c *value.Call, name vocab.Code) *value.Gap {
	for _, given := range append(c.Positional(), c.Receiver) {
		if unknown, ok := value.Current(given).(*Unknown); ok && unknown.Why != nil {
			return unknown.Why
		}
	}
	return &value.Gap{At: c.NameSpan, Message: vocab.Say("rows.notModelled", name)}
}

// opaqueInTask lets a task go on with an unknown, unless the call might have run some of the program's code.
func (m *machine) opaqueInTask(c *value.Call, why *value.Gap) Value {
	for _, arg := range c.Args {
		switch arg.Value.(type) {
		case *value.Function, *value.Stream:
			m.GiveUp(why)
		}
	}
	return &Unknown{Why: why}
}

// callback accounts for a function that a library may call any number of times,
// and reports whether it would use Spark.
func (m *machine) callback(at vocab.Span, f *value.Function) (usesSpark bool) {
	code := f.Code.(*function)
	args := make([]Value, code.required())
	for i := range args {
		args[i] = &Unknown{}
	}
	signal := m.attempt(func() {
		m.looping(false, func(l *loop) {
			usesSpark = !m.skip(l, func() { m.Catch(func() { m.Apply(at, f, args...) }) }, nil)
		})
	})
	// A mistake in a function that may never be called is not the driver's.
	if _, failed := signal.(value.Failure); signal != nil && (!failed || m.steps > m.limit) {
		panic(signal)
	}
	return usesSpark
}

// usesSpark reports whether calling f would use Spark. It finds out once, and changes nothing.
func (m *machine) usesSpark(f *value.Function) bool {
	uses, tried := m.tried[f]
	if !tried {
		m.tried[f] = false // while it is being tried
		warnings := len(m.Warnings)
		uses = m.rehearse(func() Value { return Bool(m.callback(m.span(m.statement), f)) }).value != Bool(false)
		m.tried[f], m.Warnings = uses, m.Warnings[:warnings]
	}
	return uses
}

// warnOfUncalled points at functions that look as if they use Spark and never ran: those that
// a library may call, as it does a test or a thread's run, and any at all if no RDD was made.
func (m *machine) warnOfUncalled() {
	check := func(n syntax.Node) bool {
		f, ok := n.(*syntax.Func)
		if ok && f.Name != nil && !m.called[f] && mentionsSpark(f.Body) {
			m.Warn(m.span(f.Name), vocab.Say("program.uncalled", vocab.Code(f.Name.Name)))
		}
		return !ok
	}
	if !m.madeRDD && !m.madeFrame && m.standIns == nil {
		syntax.Walk(m.Tree, check)
		for _, n := range m.Tree.Stmts { // a suite of ScalaTest has its tests in its body
			if class, ok := n.(*syntax.Class); ok && len(m.Warnings) == 0 && mentionsSpark(class.Body) {
				m.Warn(m.span(class.Name), vocab.Say("program.uncalled", vocab.Code(class.Name.Name)))
			}
		}
	}
	for _, body := range m.libraryClasses {
		syntax.Walk(body, check)
	}
}

func mentionsSpark(body syntax.Node) (found bool) {
	syntax.Walk(body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Select:
			found = found || slices.Contains(onlyOnRDDs, n.Name.Name)
		case *syntax.Call:
			found = found || len(n.Args) == 0 && (syntax.LastName(n) == "count" || syntax.LastName(n) == "collect")
		}
		return !found
	})
	return found
}

// noteLibraryClass remembers the body of a class whose base comes from a library.
func (m *machine) noteLibraryClass(body *syntax.Block) {
	if len(body.Stmts) > 0 && !slices.Contains(m.libraryClasses, body) {
		m.libraryClasses = append(m.libraryClasses, body)
	}
}

func (m *machine) scalaMayHaveChanged(v Value) {
	if instance, ok := v.(*value.Instance); ok && instance.Members != nil && objectOf(instance).class != nil && m.hasState(objectOf(instance).class) {
		m.Forgo(instance)
	}
	m.scala().MayHaveChanged(v)
}

func (m *machine) pythonMayHaveChanged(v Value) {
	if instance, ok := v.(*value.Instance); ok && instance.Members != nil {
		m.Forgo(instance)
	}
	m.python().MayHaveChanged(v)
}
