package parser

import (
	"math"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A window is what follows OVER: the name of one, or else its parts.
type window struct {
	name         *token
	keys, orders []*expr.Expr
	frame        *expr.Frame
}

// namedWindows are those of one query. They are defined after they are used, so each use is filled in at the query's end.
type namedWindows struct {
	defined map[string]window
	uses    []windowUse
}

type windowUse struct {
	over   *expr.Expr
	window window
}

func (p *parser) over(first int, function *expr.Expr) *expr.Expr {
	w := p.window()
	e := expr.New(p.since(first), expr.Over{}, function)
	if w.name != nil && p.windows != nil {
		p.windows.uses = append(p.windows.uses, windowUse{e, w})
	} else {
		new(namedWindows).fill(windowUse{e, w})
	}
	return e
}

func (n *namedWindows) fill(use windowUse) {
	w := use.window
	for steps := 0; w.name != nil; steps++ {
		name, ok := w.name, false
		if w, ok = n.defined[strings.ToLower(name.text)]; !ok || steps > len(n.defined) {
			fail(name.at, "MISSING_WINDOW_SPECIFICATION", vocab.Say("sql.no-window", vocab.Code(name.text)))
		}
	}
	use.over.Op = expr.Over{Keys: len(w.keys), Frame: w.frame}
	use.over.Args = slices.Concat(use.over.Args, w.keys, w.orders)
}

func (p *parser) windowClause() {
	for more := p.accept("window"); more; more = p.accept(",") {
		name := p.name()
		p.expect("as")
		p.windows.defined[strings.ToLower(name)] = p.window()
	}
}

func (p *parser) window() (w window) {
	if !p.accept("(") {
		p.name()
		return window{name: p.peek(-1)}
	}
	if p.atName() && p.peek(1).key == ")" {
		w.name = p.take()
	}
	if p.accept("partition", "by") || p.accept("distribute", "by") || p.accept("cluster", "by") {
		w.keys = commas(p, p.expression)
	}
	if p.accept("order", "by") || p.accept("sort", "by") {
		w.orders = commas(p, p.order)
	}
	if kind := p.acceptAny("rows", "range"); kind != "" {
		w.frame = &expr.Frame{ByRange: kind == "range"}
		between := p.accept("between")
		if w.frame.From = p.bound(w.frame); between {
			p.expect("and")
			w.frame.To = p.bound(w.frame)
		}
	}
	p.expect(")")
	return w
}

func (p *parser) bound(frame *expr.Frame) int64 {
	switch {
	case p.accept("current", "row"):
		return 0
	case p.accept("unbounded", "preceding"):
		return math.MinInt64
	case p.accept("unbounded", "following"):
		return math.MaxInt64
	}
	distance := p.value()
	constant, _ := distance.Op.(expr.Literal)
	offset, ok := constant.Value.(int64)
	if frame.InTime = frame.InTime || distance.Type.Kind == types.Interval; !ok || frame.InTime && distance.Type.InMonths() {
		fail(distance.At, "", vocab.Say("sql.frame-bound"))
	}
	if p.accept("following") {
		return offset
	}
	p.expect("preceding")
	return -offset
}
