package syntax

// Walk calls visit for n and, if that returns true, walks each child of n.
// A nil n is not visited.
func Walk(n Node, visit func(Node) bool) {
	if n != nil && visit(n) {
		for _, child := range Children(n) {
			Walk(child, visit)
		}
	}
}

// Unparen returns n without the parentheses around it.
func Unparen(n Node) Node {
	for {
		paren, ok := n.(*Paren)
		if !ok {
			return n
		}
		n = paren.X
	}
}

// Children returns the nodes directly inside n. None is nil.
func Children(n Node) []Node {
	var c children
	switch n := n.(type) {
	case *Interpolation:
		for _, part := range n.Parts {
			c.add(part.X)
		}
	case *Paren:
		c.add(n.X)
	case *Select:
		c.add(n.X, n.Name)
	case *Call:
		c.add(n.Fn)
		for _, arg := range n.Args {
			c.name(arg.Name)
			c.add(arg.Value)
		}
	case *Star:
		c.add(n.X)
	case *TypeApply:
		c.add(n.X)
	case *Typed:
		c.add(n.X)
	case *Index:
		c.add(n.X, n.Index)
	case *Slice:
		c.add(n.Low, n.High, n.Step)
	case *Unary:
		c.add(n.X)
	case *Binary:
		c.add(n.X, n.Y)
	case *Compare:
		c.add(n.Operands...)
	case *Collection:
		c.add(n.Items...)
	case *Pin:
		c.add(n.X)
	case *Func:
		c.add(n.Decorators...)
		c.name(n.Name)
		c.params(n.Params)
		c.add(n.Body)
	case *Assign:
		c.add(n.Targets...)
		c.add(n.Value)
	case *Block:
		c.add(n.Stmts...)
	case *If:
		c.add(n.Cond, n.Then, n.Else)
	case *While:
		c.add(n.Cond, n.Body, n.Else)
	case *For:
		c.clauses(n.Clauses)
		c.add(n.Body, n.Else)
	case *Match:
		c.add(n.X)
		c.cases(n.Cases)
	case *Try:
		c.add(n.Body)
		c.cases(n.Catches)
		c.add(n.Else, n.Finally)
	case *With:
		c.clauses(n.Items)
		c.add(n.Body)
	case *Jump:
		c.add(n.X, n.Cause)
	case *Declare:
		c.add(n.Targets...)
	case *Class:
		c.add(n.Decorators...)
		c.name(n.Name)
		c.params(n.Params)
		c.add(n.Parents...)
		c.add(n.Body)
	case *New:
		c.add(n.Parents...)
		if n.Body != nil {
			c.add(n.Body)
		}
	}
	return c
}

type children []Node

func (c *children) add(nodes ...Node) {
	for _, n := range nodes {
		if n != nil {
			*c = append(*c, n)
		}
	}
}

func (c *children) name(n *Name) {
	if n != nil {
		c.add(n)
	}
}

func (c *children) params(lists [][]Param) {
	for _, list := range lists {
		for _, param := range list {
			c.add(param.Pattern, param.Default)
		}
	}
}

func (c *children) clauses(clauses []Clause) {
	for _, clause := range clauses {
		c.add(clause.Target, clause.X)
	}
}

func (c *children) cases(cases []Case) {
	for _, arm := range cases {
		c.add(arm.Pattern, arm.Guard, arm.Body)
	}
}

// LastName returns the name that a chain such as a.b.c(d) ends in, or "" if n is no such chain.
func LastName(n Node) string {
	for {
		switch step := n.(type) {
		case *Name:
			return step.Name
		case *Select:
			return step.Name.Name
		case *Call:
			n = step.Fn
		case *TypeApply:
			n = step.X
		default:
			return ""
		}
	}
}
