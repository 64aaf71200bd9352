package eval

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/pylib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Language is how Scala and Python differ in the running of code.
// How they differ in their values is the dialect's part.
type Language struct {
	dialect func(shared *stdlib.Library) value.Dialect

	// blockScopes gives each block, case and round of a loop variables of its own. Without it,
	// assigning to a name declares it for the whole function.
	blockScopes bool
	// hoists lets a method or class be used before its definition.
	hoists bool
	// blocksHaveValues makes the last statement's value that of its block or function.
	blocksHaveValues bool
	// bareCalls calls a method that is named without parentheses. Without it, the name is the method itself.
	bareCalls bool
	// callsIndex makes xs(i) read an item.
	callsIndex bool
	// autoTuples reads f(a, b) as f((a, b)) where it must.
	autoTuples bool
	// typed says that a compiler has checked the program, and that declared types bear on values.
	typed bool
	// forIsCalls makes a for over an RDD stand for calls of map, filter and foreach.
	forIsCalls bool
	// loopsSeeGrowth makes a loop over a list reach the items that its rounds append.
	loopsSeeGrowth bool
	// siblingFiles lets a capitalised name come from another file of the package, with no import.
	siblingFiles bool
	// importsFromValues lets the path of an import start at a variable.
	importsFromValues bool
	// handlersAreCases matches an exception against the patterns of its handlers.
	handlersAreCases bool
	// startsAtMain runs an object's main after the statements at the top.
	startsAtMain bool
	// buildsRDDsLate is PySpark's way: even showing an RDD makes the JVM build it.
	buildsRDDsLate bool

	// callMethod is the method that makes an object callable.
	callMethod string
	// rest is the collection that a variadic parameter of a type receives.
	rest func(m *machine, c *value.Call, items []Value, typeName string) Value
	// argumentsClass is that of the list of arguments.
	argumentsClass string
	// ownArguments are those that come before the user's.
	ownArguments []Value
	// predefined are the names that need no import and are not modelled, and constants those that are often misspelt.
	predefined, constants []string
	// binaryMethod and unaryMethod name the method by which a class defines an operator, or give "".
	binaryMethod, unaryMethod func(op string) string
	// knowsOrder reports whether a loop over a set or map goes in the real order.
	knowsOrder func(m *machine, collection Value) bool

	// iterable is what a loop over an instance or another value goes through.
	iterable    func(m *machine, at vocab.Span, v Value) Value
	destructure func(m *machine, pattern syntax.Node, v Value, env *scope)
	update      func(m *machine, n *syntax.Assign, env *scope) Value
	// exception is what a throw or a raise throws.
	exception func(m *machine, n *syntax.Jump, env *scope) Value
	// mayHaveChanged makes a value unknown, if it is of a kind that can change.
	mayHaveChanged func(m *machine, v Value)
	// These may be nil, and give nil or false where the usual rule holds. guard gives a check to make around each round of a loop.
	guard func(m *machine, at vocab.Span, collection Value) func()
	// arrive changes the copy of a collection as being serialised does.
	arrive func(m *machine, clone *value.Seq, captured bool)
	// checkArguments and reject throw where a call does not fit, or a value cannot be called or lacks a member.
	checkArguments func(m *machine, f *function, params []syntax.Param, c *value.Call)
	reject         func(m *machine, c *value.Call, v Value, called bool, explanation vocab.Message)
	ownPattern     func(m *machine, pattern syntax.Node, v Value, env *scope) Value
	setMember      func(m *machine, at vocab.Span, receiver Value, name string, v Value) bool

	defineFunction  func(m *machine, n *syntax.Func, env *scope) Value
	defineClass     func(m *machine, n *syntax.Class, env *scope)
	instantiate     func(m *machine, c *class, call *value.Call) Value
	inheritedMember func(m *machine, instance *value.Instance, c *value.Call) Value
	// universalMember finds what every value has, and intrinsic a library function that needs the evaluator's state.
	universalMember func(m *machine, c *value.Call) Value
	intrinsic       func(m *machine, path string) Value
}

// Scala returns Scala's rules.
func Scala() *Language {
	return &Language{
		dialect:     newScalaDialect,
		blockScopes: true, hoists: true, blocksHaveValues: true, bareCalls: true, callsIndex: true, autoTuples: true,
		typed: true, forIsCalls: true, siblingFiles: true, importsFromValues: true, startsAtMain: true, handlersAreCases: true,

		callMethod: "apply", argumentsClass: "Array", rest: (*machine).scalaRest,
		predefined:   slices.Concat(scalaNames, notebookNames, []string{"z"}),
		constants:    []string{"println", "true", "false", "null"},
		binaryMethod: func(op string) string { return op },
		unaryMethod:  func(op string) string { return "unary_" + op },
		knowsOrder:   func(*machine, Value) bool { return true }, // or else the dialect says so

		iterable:    func(m *machine, _ vocab.Span, v Value) Value { return m.scala().Iterable(v) },
		ownPattern:  (*machine).scalaPattern,
		destructure: (*machine).scalaDestructure,
		update:      (*machine).update,
		exception:   func(m *machine, n *syntax.Jump, env *scope) Value { return m.eval(n.X, env) },

		mayHaveChanged: (*machine).scalaMayHaveChanged,

		defineFunction:  (*machine).defineScalaFunction,
		defineClass:     (*machine).defineScalaClass,
		instantiate:     func(m *machine, c *class, call *value.Call) Value { return m.construct(c, []*value.Call{call}, nil) },
		inheritedMember: (*machine).scalaInheritedMember,
		universalMember: (*machine).scalaUniversalMember,
		intrinsic:       (*machine).scalaIntrinsic,
	}
}

// Python returns Python's rules.
func Python() *Language {
	return &Language{
		dialect:        pylib.New,
		loopsSeeGrowth: true, buildsRDDsLate: true,

		callMethod: "__call__",
		rest: func(m *machine, _ *value.Call, items []Value, _ string) Value {
			return m.library.Make(value.Tuple, items)
		},
		ownArguments: []Value{Str("program.py")},
		predefined:   slices.Concat(pythonNames, notebookNames),
		constants:    []string{"True", "False", "None"},
		binaryMethod: func(string) string { return "" }, // the dialect calls them
		unaryMethod:  func(string) string { return "" },
		knowsOrder: func(m *machine, collection Value) bool {
			set, ok := collection.(*value.Seq)
			return !ok || m.python().OrderIsKnown(set)
		},

		iterable:       func(m *machine, at vocab.Span, v Value) Value { return m.python().Iterable(at, v) },
		guard:          func(m *machine, at vocab.Span, v Value) func() { return m.python().Guard(at, v) },
		destructure:    (*machine).unpack,
		update:         (*machine).augment,
		exception:      (*machine).pythonException,
		mayHaveChanged: (*machine).pythonMayHaveChanged,
		arrive:         func(m *machine, clone *value.Seq, captured bool) { m.python().RebuildSet(clone, captured) },
		checkArguments: (*machine).checkArguments,
		reject:         (*machine).rejectPython,
		ownPattern:     (*machine).pythonPattern,
		setMember:      (*machine).setPythonMember,

		defineFunction:  (*machine).definePythonFunction,
		defineClass:     (*machine).definePythonClass,
		instantiate:     (*machine).instantiatePython,
		inheritedMember: (*machine).pythonInheritedMember,
		universalMember: (*machine).pythonUniversalMember,
		intrinsic:       (*machine).pythonIntrinsic,
	}
}
