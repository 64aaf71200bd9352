package analysis

import (
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// These limits keep whatever recurses over a plan within a browser's stack, and stop a plan that doubles at each step.
const (
	// maxHeight is that of a plan, and of an expression.
	maxHeight = 1000
	// maxParts is the most parts of one expression, and the most operators that one analysis may copy from views and the like.
	maxParts = 20_000
	// maxViews is how deep views that are kept as text may lie in one another. It is Spark's limit too.
	maxViews = 100
)

// checkWritten checks the part of a plan that is yet to be analysed.
func checkWritten(plan *logical.Plan) { checkWrittenAt(plan, 0) }

func checkWrittenAt(p *logical.Plan, depth int) {
	if p.Analyzed {
		return
	}
	checkDepth(p.At, depth)
	for _, e := range p.Exprs {
		checkSize(e, depth)
	}
	for _, input := range p.Inputs {
		checkWrittenAt(input, depth+1)
	}
}

func checkSize(whole *expr.Expr, depth int) {
	parts := 0
	var visit func(e *expr.Expr, depth int)
	visit = func(e *expr.Expr, depth int) {
		checkDepth(e.At, depth)
		if parts++; parts > maxParts {
			fail(whole.At, "", vocab.Say("sql.too-large", vocab.Number(maxParts)))
		}
		if plan := planIn(e); plan != nil {
			checkWrittenAt(plan, depth+1)
		}
		for _, arg := range e.Args {
			visit(arg, depth+1)
		}
	}
	visit(whole, depth)
}

func checkHeight(p *logical.Plan, depth int) {
	checkDepth(p.At, depth)
	for _, input := range p.Inputs {
		checkHeight(input, depth+1)
	}
}

func checkDepth(at vocab.Span, depth int) {
	if depth > maxHeight {
		fail(at, "", vocab.Say("sql.too-deep", vocab.Number(maxHeight)))
	}
}
