package eval

import (
	"regexp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib/scalalib"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An implicitDefinition is a val, def, object or parameter that is marked implicit.
type implicitDefinition struct {
	name     string
	typeName string
	// own is the definition itself, and sight where it can be used. A member of a class can also be imported.
	own, sight syntax.Range
	owner      *syntax.Class

	isOrdering bool
	// ordered is the type that an Ordering orders, if the source shows it.
	ordered value.Type
	generic bool
}

func within(r syntax.Range, at vocab.Span) bool { return r.Start <= at.Start && at.End <= r.End }

// noteImplicits lists those that n defines directly.
func (k *compiler) noteImplicits(n syntax.Node) {
	var params [][]syntax.Param
	switch n := n.(type) {
	case *syntax.Func:
		params = n.Params
	case *syntax.Class:
		params = n.Params
		k.noteStatements(n.Body, n)
	case *syntax.Block:
		k.noteStatements(n, nil)
	}
	for _, param := range slices.Concat(params...) {
		if param.Implicit {
			k.addImplicit(implicitDefinition{name: nameOf(param), typeName: param.Type, sight: n.Where()}, param.Type)
		}
	}
}

func (k *compiler) noteStatements(block *syntax.Block, owner *syntax.Class) {
	for _, n := range block.Stmts {
		d := implicitDefinition{own: n.Where(), sight: block.Range, owner: owner}
		switch n := n.(type) {
		case *syntax.Assign:
			if n.Implicit {
				d.name, d.typeName = syntax.LastName(n.Targets[0]), n.Type
			}
		case *syntax.Func:
			if n.Implicit && (len(n.Params) == 0 || isImplicit(n.Params[0])) {
				d.name, d.typeName = n.Name.Name, n.Result
			} else if n.Implicit {
				k.conversions = append(k.conversions, k.m.text(n))
			}
		case *syntax.Class:
			if n.Implicit && n.Keyword == "object" {
				d.name = n.Name.Name
			}
		}
		if d.name != "" && !slices.ContainsFunc(k.implicits, func(other implicitDefinition) bool { return other.own == d.own }) {
			k.addImplicit(d, k.m.text(n))
		}
	}
}

// orderedTypes find the type that an Ordering is for in the text that defines it. The first that fits says best.
var orderedTypes = []*regexp.Regexp{
	regexp.MustCompile(`^[^=]*?Ordering(\[.*)`),
	regexp.MustCompile(`\.(?:on|by|fromLessThan)(\[.*)`),
	regexp.MustCompile(`\.(?:on|by|fromLessThan)\s*[({]\s*\(?\s*\w+\s*(:.*)`),
	regexp.MustCompile(`Ordering(\[.*)`),
	regexp.MustCompile(`Ordering(\.[A-Z][a-z]+\b)`),
}

func (k *compiler) addImplicit(d implicitDefinition, text string) {
	d.isOrdering = k.ParseType(d.typeName).Name == "Ordering" || d.typeName == "" && strings.Contains(text, "Ordering")
	for _, pattern := range orderedTypes {
		if found := pattern.FindStringSubmatch(text); found != nil && d.isOrdering {
			d.ordered = infer.ParsePattern(leadingType(found[1][1:]))
			if d.generic = len(d.ordered.Name) == 1 && k.m.classNamed(d.ordered.Name) == nil; d.generic {
				d.ordered = value.Type{}
			}
			break
		}
	}
	k.implicits = append(k.implicits, d)
}

// leadingType is the type that a text starts with.
func leadingType(text string) string {
	depth := 0
	for i, r := range text {
		if depth == 0 && strings.ContainsRune(",])=", r) {
			return text[:i]
		} else if r == '[' || r == '(' {
			depth++
		} else if r == ']' || r == ')' {
			depth--
		}
	}
	return text
}

// convertsTo reports whether a class is implicit, or an implicit def makes one.
func (k *compiler) convertsTo(class *syntax.Class) bool {
	k.survey()
	return class.Implicit || slices.ContainsFunc(k.conversions, func(def string) bool { return strings.Contains(def, class.Name.Name) })
}

// inSight calls use with each implicit that can be used at a place in the running call, nearest first.
func (k *compiler) inSight(at vocab.Span, use func(d implicitDefinition, v *variable)) {
	if k.survey(); len(k.implicits) > 0 && at.Line == 0 {
		at = k.m.span(k.m.statement)
	}
	for _, d := range slices.Backward(k.implicits) {
		if v := k.m.caller.find(d.name); v != nil && !within(d.own, at) && (d.owner != nil || within(d.sight, at)) {
			use(d, v)
		}
	}
}

// implicitValue is that of a variable, or the result of a def.
func (m *machine) implicitValue(v *variable) Value {
	if v.method {
		return m.Apply(vocab.Span{}, v.Get())
	}
	return v.Get()
}

func (k *compiler) Orderings(at vocab.Span) (found []scalalib.Implicit) {
	k.inSight(at, func(d implicitDefinition, v *variable) {
		if d.isOrdering {
			found = append(found, scalalib.Implicit{Of: d.ordered, Generic: d.generic, Ordering: func() Value { return k.m.implicitValue(v) }})
		}
	})
	return found
}

func (k *compiler) OrderingOf(instance *value.Instance) Value {
	k.survey()
	for _, d := range k.implicits {
		if !d.isOrdering || d.owner == nil || !k.Inherits(instance, d.owner.Name.Name) || d.ordered.Name != "" && !k.Inherits(instance, d.ordered.Name) {
			continue
		}
		if class := objectOf(instance).class; class != nil && class.env.find(d.owner.Name.Name) != nil {
			if companion, ok := class.env.find(d.owner.Name.Name).Get().(*value.Instance); ok && k.Defines(companion, d.name) {
				return k.m.implicitValue(membersOf(companion).own(d.name))
			}
		}
	}
	return nil
}

// implicit finds the value of a type that the compiler would pass at a place.
func (m *machine) implicit(at vocab.Span, typeName string) (found Value) {
	wanted := m.compiler.ParseType(typeName).Name
	if wanted == "Ordering" {
		return m.scala().ImplicitOrdering(at)
	}
	m.compiler.inSight(at, func(d implicitDefinition, v *variable) {
		declared := m.compiler.ParseType(d.typeName).Name
		if found == nil && (declared == wanted && wanted != "" || !v.method && (v.Get().TypeName() == wanted || m.scalaIsInstance(v.Get(), typeName) == Bool(true))) {
			found = m.implicitValue(v)
		}
	})
	for name, class := range map[string]string{"sc": "SparkContext", "spark": "SparkSession"} {
		if v, ok := m.Host.Lookup(name); ok && found == nil && wanted == class {
			return v
		}
	}
	if found == nil {
		return &Unknown{}
	}
	return found
}
