package physical

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// Name is Spark's for the operator.
func (n *Node) Name() string {
	switch op := n.Op.(type) {
	case Aggregate:
		return op.Kind
	case Join:
		if op.Skewed {
			return op.Strategy + "(skew=true)"
		}
		return op.Strategy
	case Limit:
		return op.Kind
	case GroupLimit:
		return "WindowGroupLimit"
	case ShuffleRead:
		return "AQEShuffleRead"
	case MapPartial:
		return op.Of.Name
	case logical.LogicalRDD, logical.OneRowRelation:
		return "Scan"
	case *logical.LocalRelation:
		return "LocalTableScan"
	case logical.Relation:
		return "InMemoryTableScan"
	case *Stage:
		if _, isCache := CacheOf(op.Plan); isCache {
			return "TableCacheQueryStage"
		} else if isBroadcastStage(n) {
			return "BroadcastQueryStage"
		}
		return "ShuffleQueryStage"
	}
	return NameOf(n.Op)
}

// NameOf is Spark's name for a logical operator, or for a physical one that is called as its type is.
func NameOf(op any) string {
	switch op := op.(type) {
	case *logical.MapPartitions:
		return op.Name
	case logical.EvalPython:
		if op.Arrow {
			return "ArrowEvalPython"
		}
		return "BatchEvalPython"
	case logical.Limit:
		return GlobalLimit
	case logical.Relation:
		switch op.Source.(type) {
		case Cached:
			return "InMemoryRelation"
		case *staged:
			return "LogicalQueryStage"
		}
	}
	name := fmt.Sprintf("%T", op)
	return name[strings.LastIndex(name, ".")+1:]
}

var sides = [...]string{"left", "right"}

// Traits are those that the history keeps.
func (n *Node) Traits() (t history.Traits) {
	half := map[bool]string{false: "partial", true: "final"}
	switch op := n.Op.(type) {
	case Scan:
		t.Format, t.Path = op.Format, op.Name
	case logical.LogicalRDD:
		t.Format = "ExistingRDD"
	case logical.OneRowRelation:
		t.Format = "OneRowRelation"
	case Exchange:
		t.Partitioning, t.Partitions = string(op.Kind), op.Count
	case ShuffleRead:
		t.Mode = op.mode()
	case Aggregate:
		t.Mode = half[op.Final]
	case GroupLimit:
		t.Mode = half[op.Final]
	case MapPartial:
		t.Mode = half[false]
	case *logical.MapPartitions:
		if op.Partial != nil {
			t.Mode = half[true]
		}
	case Join:
		if op.Strategy != Cartesian {
			t.Type = string(op.Type)
		}
		if op.Strategy != Cartesian && op.Strategy != SortMerge {
			t.Build = sides[op.Build]
		}
	case logical.Sort:
		t.Global = &op.Global
	case Limit:
		t.Limit = &op.Count
	case logical.LocalLimit:
		t.Limit = &op.Count
	case logical.Range:
		t.Partitions = op.Partitions
	case logical.Coalesce:
		t.Partitions = op.Partitions
	}
	return t
}

func (r ShuffleRead) mode() string {
	switch {
	case r.Local:
		return "local"
	case r.Coalesced && r.Skewed:
		return "coalesced and skewed"
	case r.Skewed:
		return "skewed"
	case r.Coalesced:
		return "coalesced"
	}
	return ""
}

// Arguments is what explain prints after the operator's name, or a picture beside it.
func (n *Node) Arguments(s terms.Speller) string {
	list := func(list []*expr.Expr) string { return "[" + s.List(list) + "]" }
	switch op := n.Op.(type) {
	case Scan:
		text := op.Format + " " + op.Name + " " + list(n.Output)
		if len(n.Exprs) > 0 {
			text += ", PartitionFilters: " + list(n.Exprs)
		}
		return text
	case logical.LogicalRDD, logical.OneRowRelation:
		return n.Traits().Format + list(n.Output)
	case Exchange:
		return op.arguments(s, n.Exprs)
	case BroadcastExchange:
		if len(n.Exprs) == 0 {
			return "IdentityBroadcastMode"
		}
		return "HashedRelationBroadcastMode(" + s.List(n.Exprs) + ")"
	case ReusedExchange:
		return list(n.Output) + ", " + n.Original().Name() + " " + n.Original().Arguments(s)
	case ShuffleRead:
		return op.mode()
	case *Stage:
		return strconv.Itoa(op.ID)
	case Aggregate:
		return op.arguments(s, n.Exprs)
	case Join:
		return op.arguments(s, n.Exprs)
	case Limit:
		return op.arguments(s, n)
	case GroupLimit:
		return s.Arguments(op.WindowGroupLimit, n.Exprs) + map[bool]string{false: ", Partial", true: ", Final"}[op.Final]
	case logical.Sort:
		if s.IDs {
			return s.Arguments(op, n.Exprs) + ", 0"
		}
	}
	return s.Arguments(n.Op, n.Exprs)
}

func (e Exchange) arguments(s terms.Speller, keys []*expr.Expr) string {
	text := fmt.Sprintf("%spartitioning(%s, %d)", e.Kind, s.List(keys), e.Count)
	switch e.Kind {
	case Single:
		text = "SinglePartition"
	case RoundRobin:
		text = fmt.Sprintf("RoundRobinPartitioning(%d)", e.Count)
	}
	if s.IDs {
		text += ", " + string(e.Origin)
	}
	return text
}

func (a Aggregate) arguments(s terms.Speller, exprs []*expr.Expr) string {
	keys, calls, _ := a.Parts(exprs)
	texts := terms.Map(calls, s.Text)
	for i, f := range a.Functions {
		if !f.Merges {
			texts[i] = "partial_" + texts[i]
		} else if !a.Last {
			texts[i] = "merge_" + texts[i]
		}
	}
	return "(keys=[" + s.List(keys) + "], functions=[" + strings.Join(texts, ", ") + "])"
}

func (j Join) arguments(s terms.Speller, exprs []*expr.Expr) string {
	keys, rest := j.Parts(exprs)
	build := [...]string{"BuildLeft", "BuildRight"}[j.Build]
	parts := []string{"[" + s.List(keys[0]) + "]", "[" + s.List(keys[1]) + "]", string(j.Type), build}
	switch j.Strategy {
	case SortMerge:
		parts = parts[:3]
	case NestedLoop:
		parts = []string{build, string(j.Type)}
	case Cartesian:
		parts = nil
	}
	if parts = append(parts, terms.Map(rest, s.Text)...); j.Strategy == BroadcastHash && s.IDs {
		parts = append(parts, strconv.FormatBool(j.NullAware))
	}
	return strings.Join(parts, ", ")
}

func (l Limit) arguments(s terms.Speller, n *Node) string {
	offset := ""
	if l.Kind == TakeOrdered {
		if l.Offset > 0 {
			offset = fmt.Sprintf(" offset=%d,", l.Offset)
		}
		return fmt.Sprintf("(limit=%d,%s orderBy=[%s], output=[%s])", l.Count, offset, s.List(n.Exprs[:l.Orders]), s.List(n.Output))
	} else if l.Offset > 0 || l.Kind == GlobalLimit && s.IDs {
		offset = ", " + strconv.Itoa(l.Offset)
	}
	return strconv.Itoa(l.Count) + offset
}
