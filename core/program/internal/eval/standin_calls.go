package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A file that only defines functions of DataFrames has no plan to show until something calls them.

// maxStandInCalls bounds the assumptions that one such file brings.
const maxStandInCalls = 8

// A definition is a function at the top of a file, or a method of a class or an object there.
type definition struct {
	*syntax.Func
	owner *syntax.Class
}

// concludeFrames gives stand-in calls, and then stand-in actions, to a program that has run no action.
func (m *machine) concludeFrames(top *scope) {
	if !m.Host.Frames().Idle() {
		return
	}
	roots := m.uncalledRoots()
	for _, d := range roots[:min(len(roots), maxStandInCalls)] {
		at := m.span(d.Name)
		question := value.Question{Topic: "call", Subject: d.Name.Name, Default: Bool(true), Message: vocab.Say("frames.assume.call", vocab.Code(d.Name.Name))}
		if m.statement = d.Name; m.called[d.Func] || m.Assume(at, question) == Bool(false) {
			continue
		}
		if thrown := m.catch(func() { m.callStandIn(d, top) }); thrown != nil {
			m.Warn(thrown.at, m.uncaught(thrown, "program.uncaught"))
		}
	}
	m.Host.Frames().Conclude()
}

// uncalledRoots lists the functions that build DataFrames, themselves or through others, and that no other one names.
func (m *machine) uncalledRoots() (roots []definition) {
	var all []definition
	add := func(statements []syntax.Node, owner *syntax.Class) {
		for _, n := range statements {
			if f, ok := n.(*syntax.Func); ok && f.Name != nil && f.Body != nil && !m.called[f] && !strings.HasPrefix(f.Name.Name, "__") {
				all = append(all, definition{f, owner})
			}
		}
	}
	add(m.Tree.Stmts, nil)
	for _, n := range m.Tree.Stmts {
		if class, ok := n.(*syntax.Class); ok && class.Keyword != "trait" {
			add(class.Body.Stmts, class)
		}
	}
	mentions, builders, named := map[*syntax.Func][]string{}, map[string]bool{}, map[string]bool{}
	for _, d := range all {
		mentions[d.Func], builders[d.Name.Name] = m.wordsIn(d.Body), m.buildsFrames(d.Func)
	}
	for _, d := range all {
		for _, word := range mentions[d.Func] {
			named[word] = named[word] || word != d.Name.Name
		}
	}
	return slices.DeleteFunc(all, func(d definition) bool {
		return named[d.Name.Name] || !builders[d.Name.Name] && !slices.ContainsFunc(mentions[d.Func], func(word string) bool { return builders[word] })
	})
}

func (m *machine) wordsIn(code syntax.Node) (words []string) {
	syntax.Walk(code, func(n syntax.Node) bool {
		m.Spend(1)
		switch n.(type) {
		case *syntax.Name, *syntax.Select:
			words = append(words, syntax.LastName(n))
		}
		return true
	})
	return words
}

func (m *machine) buildsFrames(f *syntax.Func) bool {
	words := m.wordsIn(f.Body)
	has := func(names ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(names, word) })
	}
	ofSpark := strings.Contains(m.Program.Source.Text, "spark") || has("col", "groupBy")
	return has(onlyOnFrames...) || has("spark") && has("read", "sql", "table", "createDataFrame") ||
		ofSpark && slices.ContainsFunc(slices.Concat(f.Params...), func(p syntax.Param) bool { return m.takesFrame(p, f.Body) })
}

func (m *machine) takesFrame(param syntax.Param, body syntax.Node) bool {
	return isFrameType(infer.Parse(param.Type)) && !strings.HasPrefix(param.Type, "pd.") || param.Type == "" && m.usedAsFrame(body, nameOf(param))
}

func (m *machine) callStandIn(d definition, top *scope) {
	m.caller = top
	var callee Value
	lists := d.Params
	switch {
	case d.owner == nil:
		callee = m.reference(d.Name, top)
	case d.owner.Keyword == "object":
		callee = m.member(m.newCall(d.Name, d.Name, d.Name.Name, m.eval(d.owner.Name, top)))
	default:
		callee = m.member(m.newCall(d.Name, d.Name, d.Name.Name, m.standInInstance(d.owner, top)))
	}
	for i, params := range lists {
		if callee == nil || i > 0 && callee.TypeName() != "function" {
			return
		}
		call := m.standInArguments(d.Name, params, d.Body)
		if i+1 < len(lists) && isImplicit(lists[i+1]) {
			call.Implicits = m.standInArguments(d.Name, lists[i+1], d.Body).Args
		}
		if callee = m.callFrom(callee, call, top); isFrame(callee) {
			m.named(callee, d.Name.Name)
		}
	}
}

func (m *machine) standInInstance(n *syntax.Class, top *scope) Value {
	params := slices.Concat(n.Params...)
	for _, member := range n.Body.Stmts {
		if f, ok := member.(*syntax.Func); ok && f.Name != nil && f.Name.Name == "__init__" {
			params = f.Params[0]
		}
	}
	return m.callFrom(m.findClass(n.Name, top, true), m.standInArguments(n.Name, params, n.Body), top)
}

// standInArguments gives a table for each DataFrame, and the session for the session. Any other argument is unknown, and likely its own name.
func (m *machine) standInArguments(name *syntax.Name, params []syntax.Param, body syntax.Node) *value.Call {
	call := m.newCall(name, name, name.Name, nil)
	for i, param := range params {
		word := nameOf(param)
		var v Value = &Unknown{Type: infer.Parse(param.Type), Why: &value.Gap{At: m.span(param.Pattern), Message: vocab.Say("frames.standInArgument", vocab.Code(word))}}
		switch {
		case param.Default != nil || param.Rest || param.Keywords || i == 0 && (word == "self" || word == "cls"):
			continue
		case strings.Contains(param.Type, "SparkSession") || slices.Contains([]string{"spark", "session", "spark_session", "sqlContext"}, word):
			v, _ = m.Host.Lookup("spark")
		case word == "sc":
			v, _ = m.Host.Lookup(word)
		case m.takesFrame(param, body) || namedAsFrame(word):
			v = m.standInFrame(param.Pattern, word)
			if row := infer.Argument(infer.Parse(param.Type), 0); row.Name != "" {
				typed := m.newCall(param.Pattern, param.Pattern, "as", v)
				typed.TypeArgs = []string{infer.Write(row)}
				v = m.Call(m.member(typed), typed)
			}
		case param.Type == "" || param.Type == "str" || param.Type == "String":
			v.(*Unknown).Guess = Str(word)
		}
		call.Args = append(call.Args, value.Arg{Name: word, Value: v, Span: m.span(param.Pattern)})
	}
	return call
}
