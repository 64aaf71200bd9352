package edit

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// newCall is the text of the call that an edit adds, marked so that it can be found.
func newCall(code string) text {
	t := literal(code)
	t.origins[0] = newSite
	return t
}

func (p *Program) offered(name string) spark.Operator {
	operator, exists := p.operator(name)
	if _, offered := ruleOf(name); !exists || !offered || operator.Kind == spark.Source {
		refuse("builder.notOffered", vocab.Code(name))
	}
	return operator
}

func (p *Program) add(c Change) *Program {
	for _, source := range p.Choices(spark.Source, NoSite, NoSite) {
		if source.ID == c.Text {
			return p.addSource(source.Code)
		}
	}
	operator := p.offered(c.Text)
	if operator.Inputs() < 2 {
		c.Other = c.Site
	}
	code := p.callsOf(operator, p.rows(p.rddAt(c.Site).node), p.rows(p.rddAt(c.Other).node))[0]
	p, first, second := p.namedTogether(c.Site, c.Other)
	slot := p.slot(later(first, second), operator.Kind, first, second)
	code = strings.NewReplacer("NAME", first.Name, "(other)", "("+second.Name+")").Replace(code)
	statement := concat(literal(first.Name+"."), newCall(code))
	if operator.Kind != spark.Action {
		statement = p.declare(p.freshName(), statement)
	}
	return p.apply(p.after(slot, statement)).imported()
}

func later(a, b *syntax.Name) *syntax.Name {
	if a.Start > b.Start {
		return a
	}
	return b
}

// namedTogether gives two RDDs names that both hold just after the later one is made.
func (p *Program) namedTogether(site, other int) (_ *Program, first, second *syntax.Name) {
	p, _ = p.named(site)
	p, _ = p.named(other)
	for _, s := range []int{site, other} {
		v := p.variable(p.at(s))
		last, _ := p.statement(later(p.variable(p.at(site)), p.variable(p.at(other))))
		if p.overwrites(syntax.Range{Start: v.End, End: last.Where().End}, v) {
			p = p.hoist(s, p.freshName())
		}
	}
	first, second = p.variable(p.at(site)), p.variable(p.at(other))
	last := later(first, second)
	for _, v := range []*syntax.Name{first, second} {
		if v != last && p.declaration(v.Name, last) != p.declaration(v.Name, v) {
			refuse("builder.apart", vocab.Line(p.source.Line(v.Start)), vocab.Line(p.source.Line(last.Start)))
		}
	}
	return p, first, second
}

// addSource puts a source beside the program's others and uses their context, or else ends the program with it.
func (p *Program) addSource(code string) *Program {
	context, anchor := "sc", syntax.Node(nil)
	for _, l := range p.links {
		onContext := l.Name == "parallelize" || l.Name == "textFile" && !strings.HasSuffix(p.of(l.receiver).bytes, "read") || p.isContext(l.receiver)
		if l.Kind == spark.Source && onContext && p.branch(l.node) == nil && p.runsOnce(l.node) {
			context, anchor = p.of(l.receiver).bytes, l.node
		}
	}
	if declared := p.writes["sc"]; anchor == nil && declared != nil && p.runsOnce(declared[0].by) {
		anchor = declared[0].by
	}
	if statements := p.tree.Stmts; anchor == nil && len(statements) > 0 {
		anchor = statements[0]
	}
	statement := p.declare(p.freshName(), concat(literal(context+"."), newCall(code)))
	if anchor != nil {
		return p.apply(p.after(p.slot(anchor, spark.Source), statement))
	}
	if p.lineStart(len(p.bytes)) < len(p.bytes) {
		statement = concat(literal(p.newline()), statement)
	}
	return p.apply(insert(len(p.bytes), statement, literal(p.newline())))
}

// runsOnce is false in a loop, and in any function but main.
func (p *Program) runsOnce(n syntax.Node) bool {
	for ; n != nil; n = p.parent(n) {
		switch n := n.(type) {
		case *syntax.For, *syntax.While:
			return false
		case *syntax.Func:
			return n.Name != nil && n.Name.Name == "main"
		}
	}
	return true
}

// imported adds the imports that Scala needs for the partitioners that the edit wrote.
func (p *Program) imported() *Program {
	for _, class := range []string{"HashPartitioner", "RangePartitioner"} {
		needed := slices.ContainsFunc(p.variables[class], func(n *syntax.Name) bool { return p.origins[n.Start] == written })
		syntax.Walk(p.tree, func(n syntax.Node) bool {
			if clause, ok := n.(*syntax.Import); ok {
				for _, item := range clause.Items {
					needed = needed && item.As != class && item != syntax.Imported{Path: "org.apache.spark", As: "*"}
				}
			}
			return needed
		})
		if first := p.tree.Stmts[0]; needed {
			p = p.apply(insert(first.Where().Start, literal("import org.apache.spark."+class), p.separator(first)))
		}
	}
	return p
}

// insertAfter puts an operator between an RDD and all that reads it, with a function that suits those readers.
func (p *Program) insertAfter(site int, name string) *Program {
	operator, l := p.offered(name), p.rddAt(site)
	if operator.Kind != spark.Transformation || operator.Inputs() > 1 {
		refuse("builder.notOffered", vocab.Code(name))
	}
	var reader link
	for _, code := range p.callsOf(operator, p.rows(l.node), infer.Type{}) {
		next, upset := p.interpose(l, newCall(code)), false
		if reader, upset = next.upset(p); !upset {
			return next.imported()
		}
	}
	panic(refusal{vocab.Say("builder.upsets", vocab.Code(name), vocab.Code(reader.Name))})
}

func (p *Program) interpose(l link, call text) *Program {
	v := p.variable(l)
	if v == nil || len(p.writesOf(v)) != 1 {
		return p.extend(p.whole(l.node), call)
	}
	name := p.freshName()
	last, block := p.statement(v)
	var splices []splice
	for _, read := range p.reads(v) {
		next := slices.Index(block.Stmts, last) + 1
		if !p.onlyMarks(read) {
			splices = append(splices, replace(read, name))
		} else if next < len(block.Stmts) && within(read, block.Stmts[next]) {
			last = block.Stmts[next] // PySpark would fuse past a cache() that came later
		}
	}
	return p.apply(append(splices, p.after(last, p.declare(name, concat(literal(v.Name+"."), call))))...)
}

// onlyMarks reports whether a mention is in a statement such as `a.cache()`.
func (p *Program) onlyMarks(mention *syntax.Name) bool {
	statement, block := p.statement(mention)
	return statement != syntax.Node(mention) && statement == p.whole(mention) && !p.isResult(statement, block)
}

// isRead reports whether the program does anything with a link's result.
func (p *Program) isRead(l link) bool {
	if v := p.variable(l); v != nil {
		return len(p.writesOf(v)) > 1 || slices.ContainsFunc(p.reads(v), func(read *syntax.Name) bool { return !p.onlyMarks(read) })
	}
	statement, block := p.statement(l.node)
	return statement != p.whole(l.node) || p.isResult(statement, block)
}
