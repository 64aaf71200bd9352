package frames

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

// A method is one row of a table.
type method[T any] struct {
	// names has each of its names. One that ends in /py or /scala is only that language's.
	names string
	// signature lists the parameters, as in "path mode? *columns **". Bars part the names of one parameter, ? lets it be left out,
	// * takes the rest, and ** any that are named otherwise. For a member that is read and not called, it is attribute.
	signature string
	run       func(c *call, self T) Value
}

const attribute = "."

// A call is one use of a method, with its arguments bound.
type call struct {
	*value.Call
	*Front
	args          map[string]value.Arg
	rest, options []value.Arg
	// vague is set once an argument has stood for columns that are not known.
	vague *value.Gap
	// depth is how far it is inside a value.
	depth int
}

// deepest is the most that values and types may nest, and so stops a list that holds itself.
const deepest = 100

// enter goes one level into a value, and returns what comes out again.
func (c *call) enter() (leave func()) {
	if c.Spend(1); c.depth == deepest {
		c.Fail(vocab.Say("frames.tooDeep", vocab.Number(deepest)))
	}
	c.depth++
	return func() { c.depth-- }
}

func (f *Front) newCall(at *value.Call) *call {
	return &call{Call: at, Front: f, args: map[string]value.Arg{}}
}

// callAt is for an operator, or for a call of the front's own.
func (f *Front) callAt(at vocab.Span, name string) *call {
	return f.newCall(&value.Call{Runtime: f.runtime, Name: name, Span: at, NameSpan: at})
}

func (f *Front) namesOf(list string) (names []string) {
	for word := range strings.FieldsSeq(list) {
		if name, language, _ := strings.Cut(word, "/"); word == "/" {
			names = append(names, word)
		} else if language == "" || f.python == (language == "py") {
			names = append(names, name)
		}
	}
	return names
}

func find[T any](f *Front, table []method[T], name string) (method[T], bool) {
	for _, m := range table {
		if strings.Contains(m.names, name) && slices.Contains(f.namesOf(m.names), name) {
			return m, true
		}
	}
	return method[T]{}, false
}

func memberNames[T any](f *Front, table []method[T]) (names []string) {
	for _, m := range table {
		names = append(names, f.namesOf(m.names)...)
	}
	return names
}

// member finds a method that uses the session, or returns nil.
func member[T any](f *Front, table []method[T], self T, name string) Value {
	m, found := find(f, table, name)
	if !found {
		return nil
	}
	return callable(f, name, m.signature, func(c *call) Value { return c.do(func() Value { return m.run(c, self) }) })
}

// inertMember finds one that only builds a value, and so may also run in a task or a rehearsal.
func inertMember[T any](f *Front, table []method[T], self T, name string) Value {
	m, found := find(f, table, name)
	if !found {
		return nil
	}
	builtin := callable(f, name, m.signature, func(c *call) Value { return m.run(c, self) })
	builtin.Inert = true
	return builtin
}

// selected is what a selection gives of a method that was found: an attribute is read at once.
func selected[T any](f *Front, table []method[T], found Value, at *value.Call) Value {
	if m, _ := find(f, table, at.Name); m.signature == attribute {
		return found.(*value.Builtin).Run(&value.Call{Runtime: at.Runtime, Span: at.Span, NameSpan: at.NameSpan})
	}
	return found
}

func memberAt[T any](f *Front, table []method[T], self T, at *value.Call) Value {
	return selected(f, table, member(f, table, self, at.Name), at)
}

func inertMemberAt[T any](f *Front, table []method[T], self T, at *value.Call) Value {
	return selected(f, table, inertMember(f, table, self, at.Name), at)
}

// takeEncoders are the methods that Scala may give an Encoder in a second list, which is not needed here.
const takeEncoders = "map flatMap mapPartitions groupByKey mapGroups flatMapGroups createDataset"

func callable(f *Front, name, signature string, run func(c *call) Value) *value.Builtin {
	params := strings.Fields(strings.TrimPrefix(signature, attribute))
	needs := len(params) > 0 && isRequired(params[0])
	return &value.Builtin{TakesUnknowns: true, NeedsArguments: needs, TakesImplicits: !f.python && among(name, takeEncoders), Run: func(at *value.Call) Value {
		named := *at
		named.Name = name
		c := f.newCall(&named)
		c.bind(params)
		return cmp.Or[Value](run(c), value.None{})
	}}
}

func isRequired(param string) bool { return param[0] != '*' && !strings.ContainsAny(param, "?=") }

// namesOfParameter leaves out the marks around them.
func namesOfParameter(param string) []string {
	param, _, _ = strings.Cut(param, "=")
	return strings.Split(strings.Trim(param, "*'?"), "|")
}

func (c *call) bind(params []string) {
	position := 0
	for _, arg := range c.Args {
		arg.Value = value.Current(arg.Value)
		at := slices.IndexFunc(params, func(param string) bool { return slices.Contains(namesOfParameter(param), arg.Name) })
		if arg.Name == "" || arg.Name == value.UnknownRest {
			at = position
		}
		switch {
		case at < 0 && slices.Contains(params, "**"):
			c.options = append(c.options, arg)
		case at < 0:
			c.rejectName(arg, params)
		case at == len(params) || params[at] == "**":
			if arg.Name != value.UnknownRest {
				c.reject(arg.Span, vocab.Say("operators.tooManyArguments", c.usage(params)))
			}
		case params[at][0] == '*':
			c.rest = append(c.rest, arg)
		default:
			if c.args[namesOfParameter(params[at])[0]] = arg; arg.Name == "" {
				position++
			}
		}
	}
	for _, param := range params {
		name := namesOfParameter(param)[0]
		if arg, given := c.args[name]; !given && isRequired(param) {
			c.Fail(vocab.Say("operators.missingArgument", vocab.Code(name), c.usage(params)))
		} else if name == "func" && isNull(arg.Value) {
			c.reject(arg.Span, vocab.Say("program.notFunction", vocab.Code(arg.Value.TypeName())))
		}
	}
}

func firstNames(params []string) []string {
	return slices.DeleteFunc(each(params, func(param string) string { return namesOfParameter(param)[0] }), func(name string) bool { return name == "" })
}

func (c *call) usage(params []string) vocab.Code {
	return vocab.Code(c.Name + "(" + strings.Join(firstNames(params), ", ") + ")")
}

func (c *call) rejectName(arg value.Arg, params []string) {
	if near := spelling.Nearest(arg.Name, firstNames(params)); near != "" {
		c.reject(arg.Span, vocab.Say("operators.misspeltParameter", vocab.Code(c.Name), vocab.Code(arg.Name), vocab.Code(near)))
	}
	c.reject(arg.Span, vocab.Say("operators.unknownParameter", vocab.Code(arg.Name), c.usage(params)))
}

func (c *call) reject(at vocab.Span, message vocab.Message) {
	panic(value.Failure{At: at, Message: message})
}

// raise throws an exception whose text is not known. Scala has one class for the many of Python's.
func (c *call) raise(at vocab.Span, class string, explained vocab.Message) {
	if !c.python && strings.HasSuffix(class, "Error") {
		class = "IllegalArgumentException"
	}
	text := &Unknown{Why: &value.Gap{At: at, Message: vocab.Say("rows.stackTrace")}}
	c.Raise(at, &value.Exception{Class: class, Args: []Value{text}, Explained: explained})
}

// at starts at the name, so that each link of a chain has its own line.
func (c *call) at() vocab.Span {
	at := c.NameSpan
	at.End = max(at.End, c.Span.End)
	return at
}

// do runs the body of a method as one call to Spark.
func (c *call) do(run func() Value) (result Value) {
	c.spark.Do(&rdd.Call{Operator: c.Name, Span: c.at()}, func() { result = run() })
	return result
}

// notModelled notes why the call's result is not known.
func (c *call) notModelled() *value.Gap {
	gap := &value.Gap{At: c.NameSpan, Message: vocab.Say("rows.notModelled", vocab.Code(c.Name))}
	c.Note(gap)
	return gap
}

func unknownResult[T any](c *call, _ T) Value { return &Unknown{Why: c.notModelled()} }

func nothing[T any](*call, T) Value { return nil }

func itself[T Value](_ *call, self T) Value { return self }

func unsupported[T any](c *call, _ T) Value {
	c.Fail(vocab.Say("operators.unsupported", vocab.Code(c.Name)))
	return nil
}
