package analysis

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// deduplicateRelations gives new IDs to whatever the right of two plans shares with the left.
func (q query) deduplicateRelations(left, right *logical.Plan) *logical.Plan {
	taken := map[int]bool{}
	eachID(left, func(id int) { taken[id] = true })
	return q.renew(right, func(id int) bool { return taken[id] })
}

// apartFromOuter gives new IDs to a plan that a subquery reads, since the query around it may read the same.
func (q query) apartFromOuter(plan *logical.Plan) *logical.Plan {
	if q.outer == nil {
		return plan
	}
	return q.renew(plan, func(int) bool { return true })
}

func eachID(p *logical.Plan, visit func(id int)) {
	for _, e := range p.Exprs {
		e.Any(func(e *expr.Expr) bool {
			if plan := planIn(e); plan != nil {
				eachID(plan, visit)
			} else if e.ID() != 0 {
				visit(e.ID())
			}
			return false
		})
	}
	for _, input := range p.Inputs {
		eachID(input, visit)
	}
}

func (q query) renew(plan *logical.Plan, clashes func(id int) bool) *logical.Plan {
	ids := renaming{}
	var old []int
	eachID(plan, func(id int) {
		if ids[id] == 0 && clashes(id) {
			ids[id], old = q.NewID(), append(old, id)
		}
	})
	if len(old) == 0 {
		return plan
	}
	for _, id := range old {
		q.missing.copy(id, ids)
	}
	return ids.apply(plan, func(p *logical.Plan) {
		q.countCopy(p.At)
		q.frames.noteCopy(p, ids)
	})
}

// A renaming has the new ID of each column that gets one.
type renaming map[int]int

// apply copies a plan, and tells of each operator that it copies.
func (r renaming) apply(p *logical.Plan, copying func(*logical.Plan)) *logical.Plan {
	copying(p)
	rename := func(e *expr.Expr) *expr.Expr {
		switch op := e.Op.(type) {
		case expr.Column:
			op.ID = cmp.Or(r[op.ID], op.ID)
			return withOp(e, op)
		case expr.Alias:
			op.ID = cmp.Or(r[op.ID], op.ID)
			return withOp(e, op)
		case expr.Outer:
			op.ID = cmp.Or(r[op.ID], op.ID)
			return withOp(e, op)
		case expr.Subquery:
			op.Plan = r.apply(planIn(e), copying)
			return withOp(e, op)
		}
		return e
	}
	return node(p.At, p.Op, each(p.Exprs, func(e *expr.Expr) *expr.Expr { return e.Up(rename) }),
		each(p.Inputs, func(input *logical.Plan) *logical.Plan { return r.apply(input, copying) })...)
}

func (q query) countCopy(at vocab.Span) {
	if *q.copied++; *q.copied > maxParts {
		fail(at, "", vocab.Say("sql.too-large", vocab.Number(maxParts)))
	}
}

// resolveSelfJoinCondition reads a.id == b.id, where both are one column, as comparing the two sides.
func (q query) resolveSelfJoinCondition(written *expr.Expr, left, right *logical.Plan) *expr.Expr {
	return written.Up(func(e *expr.Expr) *expr.Expr {
		if callee(e) != "=" && callee(e) != "<=>" || len(e.Args) != 2 || !is[expr.Column](e.Args[0]) || !e.Args[0].Same(e.Args[1]) {
			return e
		}
		name := []string{e.Args[0].Name()}
		a, inLeft := q.scopeOf(left).known(e.At, name)
		b, inRight := q.scopeOf(right).known(e.At, name)
		if !inLeft || !inRight {
			return e
		}
		return e.With(a.column, b.column)
	})
}

// dataFrames remembers which DataFrame each df["x"] was taken from, and what became of its columns in self-joins.
type dataFrames struct {
	sources map[*expr.Expr]int
	copies  map[frameColumn][]int
}

type frameColumn struct{ frame, id int }

func newDataFrames() dataFrames { return dataFrames{map[*expr.Expr]int{}, map[frameColumn][]int{}} }

func (f dataFrames) noteCopy(p *logical.Plan, ids renaming) {
	if p.Frame != 0 {
		for _, column := range p.Output() {
			if key := (frameColumn{p.Frame, column.ID()}); ids[key.id] != 0 {
				f.copies[key] = append(f.copies[key], ids[key.id])
			}
		}
	}
}

// detectAmbiguousSelfJoin refuses b["x"] where b's columns have been given new IDs, so that it would silently mean the other side's.
func (s scope) detectAmbiguousSelfJoin(column *expr.Expr) {
	frame := s.frames.sources[column]
	if frame != 0 && len(s.levels) > 0 &&
		slices.ContainsFunc(s.frames.copies[frameColumn{frame, column.ID()}], func(id int) bool { return withID(s.levels[0], id) != nil }) {
		fail(column.At, "_LEGACY_ERROR_TEMP_1182", vocab.Say("sql.self-join", vocab.Code(column.Name())))
	}
}
