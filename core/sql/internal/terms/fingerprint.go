package terms

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A Fingerprint is shared by plans that give the same rows in the same way, whatever their columns are called.
type Fingerprint [16]byte

// FingerprintOf is that of an operator, given as a text, with its expressions on some input columns.
func FingerprintOf(op string, exprs, input []*expr.Expr, inputs []Fingerprint) Fingerprint {
	places := map[int]int{}
	for i, column := range slices.Backward(input) {
		places[column.ID()] = i + 1
	}
	hash := fnv.New128a()
	fmt.Fprint(hash, op, Map(exprs, func(e *expr.Expr) string { return canonical(e, places) }), inputs)
	return Fingerprint(hash.Sum(nil))
}

var commutative = strings.Fields("= <=> != + *")

// canonical names a column by its place among the input's, and one that is made here only by its type.
func canonical(e *expr.Expr, places map[int]int) string {
	name, args := fmt.Sprintf("%T%[1]v", e.Op), e.Args
	switch op := e.Op.(type) {
	case expr.Alias:
		return canonical(e.Args[0], places)
	case expr.Column:
		return fmt.Sprint("#", places[op.ID], e.Type)
	case expr.Literal:
		name = fmt.Sprintf("%q", fmt.Sprint(op.Value, op.Value == nil))
	case expr.Cast:
		name = fmt.Sprint("cast", op.Try)
	case expr.Over:
		name = fmt.Sprint("over", op.Keys, op.Frame)
	case *expr.UDF:
		name = fmt.Sprintf("%p", op)
	case expr.Subquery:
		name = fmt.Sprint(op.Kind, op.Column, PlanFingerprint(PlanIn(e)))
	}
	callee := Callee(e)
	chained := callee == "and" || callee == "or"
	if chained {
		args = operands(callee, e)
	}
	parts := Map(args, func(arg *expr.Expr) string { return canonical(arg, places) })
	if chained || slices.Contains(commutative, callee) {
		slices.Sort(parts)
	}
	return fmt.Sprint(name, e.Type, parts)
}

// Identified is a Relation's Source that may equal another.
type Identified interface{ Identity() string }

// Identity is the text of an operator for its fingerprint.
func Identity(op any) string {
	switch op := op.(type) {
	case logical.Relation:
		return Identity(op.Source)
	case Identified:
		return op.Identity()
	case logical.LogicalRDD:
		return fmt.Sprint("rdd", op.RDD.ID)
	case logical.Join:
		return fmt.Sprint(op.Type, op.Hints)
	case *logical.LocalRelation:
		return fmt.Sprintf("local%p%q", op.Gap, Map(op.Rows, func(row *types.Row) string { return types.Key(row.Values...) }))
	case *logical.MapPartitions:
		return fmt.Sprintf("%p", op)
	}
	return fmt.Sprintf("%T%[1]v", op)
}

// PlanFingerprint is that of a logical plan.
func PlanFingerprint(p *logical.Plan) Fingerprint { return Fingerprints{}.Of(p) }

// Fingerprints remembers those of a plan's parts.
type Fingerprints map[*logical.Plan]Fingerprint

func (known Fingerprints) Of(p *logical.Plan) Fingerprint {
	switch p.Op.(type) {
	case logical.SubqueryAlias, logical.Hint:
		return known.Of(p.Inputs[0])
	}
	if _, ok := known[p]; !ok {
		input := slices.Concat(Map(p.Inputs, (*logical.Plan).Output)...)
		known[p] = FingerprintOf(Identity(p.Op), p.Exprs, input, Map(p.Inputs, known.Of))
	}
	return known[p]
}
