package physical

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Spark makes a Bloom filter of a side up to one size, for a scan from the other size up.
const largestBloomSource, smallestBloomTarget = 10 << 20, 10 << 30

// RuntimeFilters tells of each join at which Spark would filter one side by the keys of the other, since that is not modelled.
// It takes a plan before EnsureRequirements.
func (pl Planner) RuntimeFilters(root *Node, tell func(at vocab.Span, note vocab.Message)) {
	for _, n := range root.Find(Is[Join]) {
		for side := range n.Inputs {
			if note := pl.runtimeFilter(n, side); note.Key != "" {
				tell(n.At, note)
			}
		}
	}
}

// runtimeFilter has no key if Spark would read all of a side.
func (pl Planner) runtimeFilter(n *Node, side int) (note vocab.Message) {
	op, target, source := n.Op.(Join), n.Inputs[side], n.Inputs[1-side]
	mayFilter := op.Type == logical.Inner || op.Type == logical.LeftSemi || op.Type == [...]logical.JoinType{logical.RightOuter, logical.LeftOuter}[side]
	if !mayFilter || source.Find(filtersSelectively) == nil {
		return note
	}
	prunes := op.Broadcasts() && op.Build != side && pl.leavesOn("spark.sql.optimizer.dynamicPartitionPruning.enabled")
	shuffled := !op.Broadcasts() || target.Find(func(n *Node) bool { return Is[Join](n) || Is[Aggregate](n) || Is[logical.Window](n) }) != nil
	blooms := shuffled && source.Estimate <= largestBloomSource && pl.leavesOn("spark.sql.optimizer.runtime.bloomFilter.enabled")
	keys, _ := op.Parts(n.Exprs)
	for _, key := range keys[side] {
		scan, ofFolders := scanOf(target, key)
		if prunes && ofFolders {
			return vocab.Say("query.dynamicPruning", vocab.Code(scan.Name))
		} else if blooms && scan != nil && scan.Bytes >= smallestBloomTarget {
			note = vocab.Say("query.bloomFilter", vocab.Code(scan.Name))
		}
	}
	return note
}

func (pl Planner) leavesOn(setting string) bool {
	text, _ := pl.Text(setting)
	return !strings.EqualFold(text, "false")
}

// scanOf finds the files that a key is computed from, if any, and whether the names of their folders are enough for that.
func scanOf(n *Node, key *expr.Expr) (_ *Files, ofFolders bool) {
	switch op := n.Op.(type) {
	case Scan:
		return op.Files, op.Source != nil && terms.IDsOf(n.Output[len(n.Output)-len(op.Source.Partitions):]).Cover(key)
	case logical.Project:
		key = terms.Inline([]*expr.Expr{key}, n.Exprs)[0]
	}
	for _, input := range n.Inputs {
		if columns := terms.IDsOf(input.Output); columns.Meet(key) && columns.Cover(key) {
			return scanOf(input, key)
		}
	}
	return nil, false
}

func filtersSelectively(n *Node) bool {
	return (Is[logical.Filter](n) || Is[Scan](n)) && slices.ContainsFunc(n.Exprs, isSelective)
}

// isSelective is Spark's guess that a condition drops many rows. A test for null does not count.
func isSelective(condition *expr.Expr) bool {
	switch terms.Callee(condition) {
	case "and", "not":
		return slices.ContainsFunc(condition.Args, isSelective)
	case "or":
		return terms.All(condition.Args, isSelective)
	case "=", "!=", "<=>", "<", "<=", ">", ">=", "between", "in", "like", "ilike", "rlike", "contains", "startswith", "endswith":
		return true
	}
	return false
}
