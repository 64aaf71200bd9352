package eval

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// scalaPattern matches the patterns that only Scala has against a value that is known. It returns nil for the rest.
func (m *machine) scalaPattern(pattern syntax.Node, v Value, env *scope) Value {
	if value.IsUnknown(v) {
		return nil
	}
	switch p := pattern.(type) {
	case *syntax.Collection:
		if tuple, ok := v.(*value.Seq); ok && tuple.Kind == value.Tuple {
			return m.matchEach(p.Items, tuple.Items, env)
		}
		return Bool(false)
	case *syntax.Typed:
		fits := m.scalaIsInstance(v, p.Type)
		if fits == Bool(false) {
			return fits
		}
		return m.both(fits, m.match(p.X, v, env))
	case *syntax.Call:
		patterns := make([]syntax.Node, len(p.Args))
		for i, arg := range p.Args {
			patterns[i] = arg.Value
		}
		return m.extract(p.Fn, patterns, v, env)
	case *syntax.Binary:
		switch p.Op {
		case "@", "|":
			return nil
		case "::":
			return m.matchSequence("List", []syntax.Node{p.X, &syntax.Star{X: p.Y}}, v, env)
		case "+:":
			return m.matchSequence("", []syntax.Node{p.X, &syntax.Star{X: p.Y}}, v, env)
		case ":+":
			return m.matchSequence("", []syntax.Node{&syntax.Star{X: p.X}, p.Y}, v, env)
		case "->":
			return m.scalaPattern(&syntax.Collection{Items: []syntax.Node{p.X, p.Y}}, v, env)
		case "#::":
			return m.matchUnknown([]syntax.Node{p.X, p.Y}, env)
		}
		return m.extract(&syntax.Name{Range: p.OpRange, Name: p.Op}, []syntax.Node{p.X, p.Y}, v, env)
	case *syntax.Interpolation:
		return m.matchInterpolation(p, v, env)
	}
	return nil
}

// matchEach stops at the first item that does not fit.
func (m *machine) matchEach(patterns []syntax.Node, items []Value, env *scope) Value {
	var fits Value = Bool(len(patterns) == len(items))
	for i := 0; i < len(patterns) && fits != Bool(false); i++ {
		fits = m.both(fits, m.match(patterns[i], items[i], env))
	}
	return fits
}

// matchUnknown binds the names of patterns for an extractor whose answer cannot be known.
func (m *machine) matchUnknown(patterns []syntax.Node, env *scope) Value {
	m.matchItems(patterns, &Unknown{}, env)
	return &Unknown{}
}

// matchSequence matches a sequence of a class, or of any if that is empty. One of the patterns may be a Star.
func (m *machine) matchSequence(class string, patterns []syntax.Node, v Value, env *scope) Value {
	size, fits := m.scala().SequenceLength(v, class)
	star := slices.IndexFunc(patterns, isStar)
	extra := size - int64(len(patterns))
	if value.IsUnknown(fits) && size < 0 {
		return m.matchUnknown(patterns, env)
	} else if extra != 0 && (star < 0 || extra < -1) {
		return Bool(false)
	}
	for i := 0; i < len(patterns) && fits != Bool(false); i++ {
		switch position := int64(i); {
		case i == star && syntax.LastName(starred(patterns[i])) == "_":
		case i == star:
			fits = m.both(fits, m.match(starred(patterns[i]), m.scala().Rest(v, position, position+extra+1, class), env))
		case star >= 0 && i > star:
			position += extra
			fallthrough
		default:
			fits = m.both(fits, m.match(patterns[i], m.library.Index(m.span(patterns[i]), v, Int(position)), env))
		}
	}
	return fits
}

var outcomeClasses = strings.Fields(`Success Failure Left Right`)

// extract matches Name(patterns).
func (m *machine) extract(fn syntax.Node, patterns []syntax.Node, v Value, env *scope) Value {
	name := syntax.LastName(fn)
	var extractor Value
	if _, plain := fn.(*syntax.Name); !plain || env.find(name) != nil {
		extractor = m.eval(fn, env)
	}
	own, isOwn := extractor.(*value.Instance)
	container, isContainer := v.(value.Container)
	switch unknown, _ := extractor.(*Unknown); {
	case isOwn && m.compiler.Defines(own, "unapply"):
		return m.unapply(own, "unapply", patterns, v, env)
	case isOwn && m.compiler.Defines(own, "unapplySeq"), extractor != nil && extractor.TypeName() == "Regex":
		return m.unapply(extractor, "unapplySeq", patterns, v, env)
	case name == "NonFatal":
		return m.both(Bool(!m.scala().IsFatal(v)), m.matchEach(patterns, []Value{v}, env))
	case isContainer && v.TypeName() == name && m.classNamed(name) == nil: // a Row or a StructField
		return m.matchSequence("", patterns, container.Contents(), env)
	case unknown != nil && unknown.Library == "":
		return m.matchUnknown(patterns, env)
	}
	if _, isInstance := v.(*value.Instance); !isInstance && (m.classNamed(name) != nil || slices.Contains(outcomeClasses, name)) {
		return Bool(false)
	}
	switch subject := v.(type) {
	case *value.Instance:
		if fits := m.scalaIsInstance(v, name); fits != Bool(true) {
			return m.both(fits, m.matchUnknown(patterns, env))
		}
		fields := m.compiler.Fields(subject)
		if len(fields) == 1 && len(patterns) > 1 { // as in Success(a, b)
			patterns = []syntax.Node{&syntax.Collection{Items: patterns, Kind: syntax.Tuple}}
		}
		return m.matchItems(patterns, value.NewTuple(fields...), env)
	case *value.Seq:
		if subject.Kind == value.Option && name == "Some" && len(patterns) > 1 {
			patterns = []syntax.Node{&syntax.Collection{Items: patterns, Kind: syntax.Tuple}}
		}
		if subject.Kind == value.Option || subject.Kind == value.Tuple {
			return m.both(m.scalaIsInstance(v, name), m.matchEach(patterns, subject.Items, env))
		}
	}
	return m.matchSequence(name, patterns, v, env)
}

// unapply asks an extractor, if v is of the type that it takes.
func (m *machine) unapply(extractor Value, method string, patterns []syntax.Node, v Value, env *scope) Value {
	if own, ok := extractor.(*value.Instance); ok {
		if f, ok := membersOf(own).own(method).Get().(*value.Function); ok && len(f.Code.(*function).first()) == 1 {
			if v != (value.Null{}) && m.scalaIsInstance(v, f.Code.(*function).first()[0].Type) == Bool(false) {
				return Bool(false)
			}
		}
	}
	switch answer := m.Invoke(m.span(m.statement), extractor, method, v).(type) {
	case Bool:
		return answer
	case *value.Seq:
		if len(answer.Items) == 0 {
			return Bool(false)
		} else if method == "unapplySeq" {
			return m.matchSequence("", patterns, answer.Items[0], env)
		} else if len(patterns) == 1 {
			return m.match(patterns[0], answer.Items[0], env)
		}
		return m.match(&syntax.Collection{Items: patterns, Kind: syntax.Tuple}, answer.Items[0], env)
	}
	return m.matchUnknown(patterns, env)
}

// matchInterpolation matches s"$a-$b", in which each name takes as little as it can.
func (m *machine) matchInterpolation(p *syntax.Interpolation, v Value, env *scope) Value {
	source := "(?s)"
	var patterns []syntax.Node
	for _, part := range p.Parts {
		if part.X == nil {
			source += `\Q` + strings.ReplaceAll(part.Text, `\E`, `\E\\E\Q`) + `\E`
		} else {
			source, patterns = source+"(.*?)", append(patterns, part.X)
		}
	}
	return m.unapply(m.Invoke(m.span(p), Str(source), "r"), "unapplySeq", patterns, v, env)
}

// scalaIsInstance is whether v has a type: a Bool, or an unknown.
func (m *machine) scalaIsInstance(v Value, typeName string) Value {
	t := m.compiler.ParseType(typeName)
	if t.Name == "" && m.classNamed(infer.ParsePattern(typeName).Name) != nil {
		t = infer.ParsePattern(typeName)
	}
	_, isFunction := v.(*value.Function)
	ownClass := m.classNamed(t.Name) != nil
	switch instance, _ := v.(*value.Instance); {
	case value.IsUnknown(v):
		return &Unknown{}
	case v.TypeName() == "DataType":
		if is, known := m.Host.Frames().IsInstance(v, t.Name); known {
			return Bool(is)
		}
	case strings.Contains(typeName, "=>") && (isFunction || isData(v)):
		return m.both(Bool(isFunction || v.TypeName() == "Map"), &Unknown{})
	case instance == nil || instance.Members == nil:
		if ownClass {
			return Bool(false)
		}
	case m.compiler.Inherits(instance, t.Name) || t.Name == "Product" && instance.Case:
		return Bool(true)
	case ownClass || !objectOf(instance).open && t.Name != "" && !slices.Contains([]string{"Any", "AnyRef", "Object", "Serializable"}, t.Name):
		return Bool(false)
	}
	return m.scala().IsInstance(v, t)
}

// scalaDestructure is `val pattern = v`.
func (m *machine) scalaDestructure(pattern syntax.Node, v Value, env *scope) {
	if m.match(pattern, v, env) == Bool(false) {
		m.Raise(m.span(pattern), m.scala().MatchError(v))
	}
}
