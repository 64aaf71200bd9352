package lambda

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// An arm is a function of one record, or one case of such a function.
type arm struct {
	// record is the name of the whole record, and halves the patterns of its key and its value. Either may be missing.
	record  string
	halves  []syntax.Node
	guarded bool
	body    syntax.Node
}

// armsOf returns none unless n is a function of one parameter.
func armsOf(n syntax.Node) (arms []arm) {
	f, ok := n.(*syntax.Func)
	if !ok || len(f.Params) != 1 || len(f.Params[0]) != 1 || f.Body == nil {
		return nil
	}
	cases := []syntax.Case{{Pattern: f.Params[0][0].Pattern, Body: f.Body}}
	if match, ok := f.Body.(*syntax.Match); ok && f.Cases {
		cases = match.Cases
	}
	for _, c := range cases {
		a := arm{record: nameOf(c.Pattern), halves: halvesOf(c.Pattern), guarded: c.Guard != nil, body: unwrap(c.Body)}
		if block, ok := a.body.(*syntax.Block); ok && len(block.Stmts) > 0 {
			if opening, ok := block.Stmts[0].(*syntax.Assign); ok && a.isRecord(opening.Value) { // as in "k, v = record"
				a.halves, a.body = halvesOf(opening.Targets[0]), &syntax.Block{Stmts: block.Stmts[1:]}
			}
		}
		arms = append(arms, a)
	}
	return arms
}

// halvesOf returns the items of (k, v), [k, v] or k -> v, and nil for anything else, such as a list of two pairs.
func halvesOf(n syntax.Node) []syntax.Node {
	switch n := syntax.Unparen(n).(type) {
	case *syntax.Binary:
		if n.Op == "->" {
			return []syntax.Node{n.X, n.Y}
		}
	case *syntax.Collection:
		if len(n.Items) == 2 && (n.Kind == syntax.Tuple || n.Kind == syntax.List && halvesOf(n.Items[0]) == nil) {
			return n.Items
		}
	}
	return nil
}

func (a arm) isRecord(n syntax.Node) bool { return a.record != "" && nameOf(n) == a.record }
func (a arm) isKey(n syntax.Node) bool    { return a.isHalf(n, 0) }
func (a arm) isValue(n syntax.Node) bool  { return a.isHalf(n, 1) }

// isHalf reports whether n is the record's first or second half, just as it came.
func (a arm) isHalf(n syntax.Node, half int) bool {
	switch n := syntax.Unparen(n).(type) {
	case *syntax.Select:
		return a.isRecord(n.X) && n.Name.Name == "_"+strconv.Itoa(half+1)
	case *syntax.Index:
		index, ok := n.Index.(*syntax.Literal)
		return ok && a.isRecord(n.X) && index.Value == int64(half)
	}
	return a.halves != nil && same(n, a.halves[half])
}

// same reports whether an expression puts together again just what a pattern took apart.
func same(n, pattern syntax.Node) bool {
	built, isBuilt := syntax.Unparen(n).(*syntax.Collection)
	if parts, ok := syntax.Unparen(pattern).(*syntax.Collection); ok {
		return isBuilt && slices.EqualFunc(built.Items, parts.Items, same)
	}
	return nameOf(n) != "" && nameOf(n) != "_" && nameOf(n) == nameOf(pattern)
}

// readsKey also counts a mention of a part of the key.
func (a arm) readsKey(n syntax.Node) bool {
	return holds(n, func(inner syntax.Node) bool {
		return a.isKey(inner) || a.halves != nil && nameOf(inner) != "" && mentionsAny(a.halves[0], nameOf(inner))
	})
}

func (a arm) changesKey() bool {
	if keys := keysWritten(a.body); len(keys) > 0 {
		return slices.ContainsFunc(keys, func(key syntax.Node) bool { return !a.isKey(key) })
	}
	passesRecordOn := a.halves == nil && !holds(a.body, a.isValue)
	return !passesRecordOn && !a.readsKey(a.body)
}

// keysWritten returns the first halves of the outermost pairs in a body, other than in its definitions and patterns.
func keysWritten(n syntax.Node) (keys []syntax.Node) {
	if halves := halvesOf(n); halves != nil {
		return halves[:1]
	}
	results := syntax.Children(n)
	switch n := n.(type) {
	case *syntax.Assign:
		results = nil
	case *syntax.Func:
		results = []syntax.Node{n.Body}
	case *syntax.For:
		results = []syntax.Node{n.Body}
	case *syntax.Match:
		results = nil
		for _, c := range n.Cases {
			results = append(results, c.Body)
		}
	}
	for _, result := range results {
		keys = append(keys, keysWritten(result)...)
	}
	return keys
}

// newValue returns the v of a body that is just (key, v), where v does not read the key. Otherwise it returns nil.
func (a arm) newValue() syntax.Node {
	pair, ok := a.body.(*syntax.Collection)
	if !ok || pair.Kind != syntax.Tuple || len(pair.Items) != 2 || !a.isKey(pair.Items[0]) || a.readsKey(pair.Items[1]) {
		return nil
	}
	return pair.Items[1]
}

// onValues writes a function that gives newValue for the record's value. It returns nil if that needs more of the record.
func (a arm) onValues(source *syntax.Source, newValue syntax.Node) *Literal {
	if a.halves != nil {
		if name := nameOf(a.halves[1]); name != "" {
			return &Literal{Parameter: name, Body: source.Of(newValue)}
		}
		return &Literal{Parameter: source.Of(a.halves[1]), Body: source.Of(newValue), IsPattern: true}
	}
	const parameter = "v"
	body, rest, possible := "", newValue.Where(), true
	syntax.Walk(newValue, func(n syntax.Node) bool {
		if _, isParen := n.(*syntax.Paren); isParen || !a.isValue(n) {
			possible = possible && !a.isRecord(n) && nameOf(n) != parameter
			return true
		}
		if at := n.Where(); at.Start >= rest.Start {
			body, rest.Start = body+source.Of(syntax.Range{Start: rest.Start, End: at.Start})+parameter, at.End
		} else {
			possible = false // the tree is not in the order of the text here, as in Python's "a if b else c"
		}
		return false
	})
	if !possible {
		return nil
	}
	return &Literal{Parameter: parameter, Body: body + source.Of(rest)}
}
