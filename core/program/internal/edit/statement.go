package edit

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// statement returns the statement that n is part of, and its block.
func (p *Program) statement(n syntax.Node) (syntax.Node, *syntax.Block) {
	for ; ; n = p.parent(n) {
		if block, ok := p.parent(n).(*syntax.Block); ok {
			return n, block
		}
	}
}

// branch returns the innermost part of n's statement that holds n and may not run just once,
// such as the body of a function or a loop without braces. It is nil if there is none.
func (p *Program) branch(n syntax.Node) syntax.Node {
	for ; ; n = p.parent(n) {
		switch parent := p.parent(n).(type) {
		case *syntax.Block:
			return nil
		case *syntax.Func, *syntax.While, *syntax.Try:
			return n
		case *syntax.For:
			if n != parent.Clauses[0].X {
				return n
			}
		case *syntax.If:
			if n != parent.Cond {
				return n
			}
		case *syntax.Match:
			if n != parent.X {
				return n
			}
		}
	}
}

// variable returns the name that holds a link's result, or nil.
func (p *Program) variable(l link) *syntax.Name {
	if name, ok := l.node.(*syntax.Name); ok {
		return name // it is undefined, and a source stands in for it
	}
	assign, ok := p.parent(p.whole(l.node)).(*syntax.Assign)
	if !ok || assign.Op != "" || len(assign.Targets) != 1 || p.branch(assign) != nil {
		return nil
	}
	name, _ := assign.Targets[0].(*syntax.Name)
	return name
}

// named makes sure that a variable holds the result of the call at a site.
func (p *Program) named(site int) (*Program, *syntax.Name) {
	if p.variable(p.at(site)) == nil {
		p = p.braced(site)
	}
	if p.variable(p.at(site)) == nil {
		p = p.hoist(site, p.freshName())
	}
	v := p.variable(p.at(site))
	if v == nil {
		refuse("builder.noCall")
	}
	return p, v
}

// braced gives Scala's body without braces a pair, so that a statement can join it.
func (p *Program) braced(site int) *Program {
	l := p.at(site)
	body := p.branch(l.node)
	if body == nil {
		return p
	}
	// A function such as `_.distinct()` is all body, and braces would change what its _ means.
	if p.python || p.parent(body).Where() == body.Where() {
		refuse("builder.crowded", vocab.Line(p.source.Line(l.name.Start)))
	}
	start := len(strings.TrimRight(p.bytes[:body.Where().Start], " \t\r\n"))
	if strings.Contains(p.bytes[p.lineStart(start):start], "//") {
		start = body.Where().Start
	}
	line := p.bytes[p.lineStart(start):start]
	margin := p.newline() + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return p.apply(splice{start, body.Where().Start, literal(" {" + margin + "  ")}, insert(body.Where().End, literal(margin+"}")))
}

// hoist moves the call at a site to a statement of its own, which gives it a name.
func (p *Program) hoist(site int, name string) *Program {
	value := p.whole(p.at(site).node)
	statement, block := p.statement(value)
	start := statement.Where().Start
	if statement == value && !p.isResult(statement, block) {
		return p.apply(insert(start, p.declare(name, text{})))
	}
	return p.apply(insert(start, p.declare(name, p.standalone(value)), p.separator(statement)), replace(value, name))
}

func (p *Program) declare(name string, value text) text {
	return concat(literal(p.either("val ", "")+name+" = "), value)
}

// standalone returns an expression's text in a form that needs nothing around it.
func (p *Program) standalone(n syntax.Node) text {
	code := p.of(n)
	if _, bracketed := n.(*syntax.Paren); p.python && !bracketed && strings.Count(code.bytes, "\n") > strings.Count(code.bytes, "\\"+p.newline()) {
		return concat(literal("("), code, literal(")"))
	}
	return code
}

// isResult reports whether a statement gives its Scala block a value that may be used.
func (p *Program) isResult(statement syntax.Node, block *syntax.Block) bool {
	return !p.python && statement == block.Stmts[len(block.Stmts)-1] && p.isUsed(block)
}

// isUsed reports whether anything may use the value of an expression.
func (p *Program) isUsed(n syntax.Node) bool {
	switch parent := p.parent(n).(type) {
	case nil, *syntax.Class:
		return false
	case *syntax.Block:
		return p.isResult(n, parent)
	case *syntax.While:
		return n == parent.Cond
	case *syntax.For:
		return n != parent.Body || parent.Yield != syntax.NoKind
	case *syntax.If:
		return n == parent.Cond || parent.Else != nil && p.isUsed(parent)
	case *syntax.Match:
		return n == parent.X || p.isUsed(parent)
	case *syntax.Try:
		return p.isUsed(parent)
	case *syntax.Func:
		call, _ := p.parent(parent).(*syntax.Call)
		return parent.Result != "Unit" && (parent.Name == nil || parent.Name.Name != "main") && (call == nil || syntax.LastName(call.Fn) != "foreach")
	}
	return true
}

// slot returns the statement that a new one should follow, so that the program reads in the order
// that it was built: the last in first's block at which the variables still hold what they do after first.
// Only an action goes after the actions that end the block.
func (p *Program) slot(first syntax.Node, kind spark.Kind, variables ...*syntax.Name) syntax.Node {
	first, block := p.statement(first)
	from := slices.Index(block.Stmts, first)
	last := from
	for _, next := range block.Stmts[from+1:] {
		_, leaves := next.(*syntax.Jump)
		overwrites := slices.ContainsFunc(variables, func(v *syntax.Name) bool { return p.overwrites(next, v) })
		if leaves || overwrites || p.isResult(next, block) || strings.Contains(p.of(next).bytes, ".stop(") {
			break
		}
		last++
	}
	for kind != spark.Action && last > from && p.onlyActs(block.Stmts[last]) {
		last--
	}
	return block.Stmts[last]
}

func (p *Program) onlyActs(statement syntax.Node) bool {
	_, isCall := statement.(*syntax.Call)
	return isCall && slices.ContainsFunc(p.links, func(l link) bool { return l.Kind == spark.Action && within(l.node, statement) })
}

// after adds a statement after another, and after the comment on its line.
func (p *Program) after(statement syntax.Node, code text) splice {
	end := statement.Where().End
	rest := strings.TrimLeft(p.bytes[end:p.lineEnd(end)], " \t;")
	separator := p.separator(statement)
	if rest != "" && !strings.HasPrefix(rest, p.either("//", "#")) || separator.bytes == "; " {
		return insert(end, literal("; "), code)
	}
	return insert(p.lineEnd(end), separator, code)
}

// separator is what stands between a statement and one beside it: a line break with its margin or prompt.
func (p *Program) separator(statement syntax.Node) text {
	margin := syntax.Range{Start: p.lineStart(statement.Where().Start), End: statement.Where().Start}
	if strings.TrimSpace(p.source.Of(margin)) != "" {
		return literal("; ")
	}
	return literal(p.newline() + p.of(margin).bytes)
}

// remove deletes statements. A Python block that loses them all gets a pass.
func (p *Program) remove(statements []syntax.Node) (splices []splice) {
	for _, statement := range statements {
		_, block := p.statement(statement)
		keepsOne := slices.ContainsFunc(block.Stmts, func(s syntax.Node) bool { return !slices.Contains(statements, s) })
		if p.python && block != p.tree && !keepsOne && statement == block.Stmts[0] {
			splices = append(splices, replace(statement, "pass"))
			continue
		}
		end := statement.Where().End
		rest := p.bytes[end:p.lineEnd(end)]
		splices = append(splices, p.erase(statement.Where().Start, end+len(rest)-len(strings.TrimLeft(rest, " \t;"))))
	}
	return splices
}

// erase deletes a stretch, and its line if no code or comment is left there.
func (p *Program) erase(start, end int) splice {
	from, to := p.lineStart(start), p.lineEnd(end)
	if strings.TrimSpace(p.source.Of(syntax.Range{Start: from, End: start})+p.bytes[end:to]) != "" {
		return splice{start: start, end: end}
	}
	return splice{start: from, end: min(to+len(p.newline()), len(p.bytes))}
}

func (p *Program) lineStart(offset int) int {
	before := p.bytes[:offset]
	return max(strings.LastIndexByte(before, '\n')+1, len(before)-len(strings.TrimPrefix(before, "\uFEFF")))
}

func (p *Program) lineEnd(offset int) int {
	if length := strings.IndexAny(p.bytes[offset:], "\r\n"); length >= 0 {
		return offset + length
	}
	return len(p.bytes)
}

func (p *Program) newline() string {
	if strings.Contains(p.bytes, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
