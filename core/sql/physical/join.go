package physical

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Join's expressions are so many Keys of the left side, as many of the right, and then the rest of its condition, if any.
type Join struct {
	// Strategy is Spark's name for it.
	Strategy string
	Type     logical.JoinType
	// Build is the side that it holds in memory: 0 or 1.
	Build, Keys int
	// NullAware is set for NOT IN, and Skewed once its large partitions have been split.
	NullAware, Skewed bool
}

// The strategies.
const (
	BroadcastHash = "BroadcastHashJoin"
	ShuffledHash  = "ShuffledHashJoin"
	SortMerge     = "SortMergeJoin"
	NestedLoop    = "BroadcastNestedLoopJoin"
	Cartesian     = "CartesianProduct"
)

// Parts gives the keys of each side, and the rest of the condition.
func (j Join) Parts(exprs []*expr.Expr) (keys [2][]*expr.Expr, rest []*expr.Expr) {
	return [2][]*expr.Expr{exprs[:j.Keys], exprs[j.Keys : 2*j.Keys]}, exprs[2*j.Keys:]
}

// Broadcasts reports whether its Build side is sent to every executor.
func (j Join) Broadcasts() bool { return j.Strategy == BroadcastHash || j.Strategy == NestedLoop }

// noBroadcast is the hint that adaptive execution gives a side that is small but not worth broadcasting.
const noBroadcast = "no_broadcast_hash"

// A selection is the choice of one join's strategy.
type selection struct {
	Planner
	op    logical.Join
	sizes [2]estimate.Stats
}

// A choice has no strategy if the rule that was tried does not apply.
type choice struct {
	strategy string
	build    int
	why      vocab.Message
}

func (pl Planner) join(p *logical.Plan, op logical.Join, inputs []*Node) *Node {
	s := selection{pl, op, [2]estimate.Stats{pl.sizes.Of(p.Inputs[0]), pl.sizes.Of(p.Inputs[1])}}
	keys, rest := terms.EquiKeys(p)
	join := Join{Type: op.Type}
	var chosen choice
	switch sought := nullAwareKeys(p, op); {
	case keys[0] != nil:
		chosen = s.withKeys()
	case sought != nil:
		keys, rest, join.NullAware = [2][]*expr.Expr{sought[:1], sought[1:]}, nil, true
		chosen = choice{BroadcastHash, 1, vocab.Say("plan.join.notIn")}
	default:
		chosen = s.withoutKeys()
	}
	if side := slices.IndexFunc(inputs, isBroadcastStage); side >= 0 && (chosen.build != side || !(Join{Strategy: chosen.strategy}).Broadcasts()) {
		chosen = choice{NestedLoop, side, vocab.Say("plan.join.begun", sideName(side))}
		if keys[0] != nil && terms.MayDrop(op.Type, side) {
			chosen.strategy = BroadcastHash
		}
	}
	if join.Strategy, join.Build = chosen.strategy, chosen.build; chosen.strategy == NestedLoop || chosen.strategy == Cartesian {
		keys, rest = [2][]*expr.Expr{}, p.Exprs
	}
	join.Keys = len(keys[0])
	return newNode(p.At, join, slices.Concat(keys[0], keys[1], terms.And(rest...)), p.Output(), inputs...).because(chosen.why)
}

// nullAwareKeys gives the two sides of a NOT IN of one value, or nil.
func nullAwareKeys(p *logical.Plan, op logical.Join) []*expr.Expr {
	if op.Type != logical.LeftAnti || len(p.Exprs) == 0 || terms.Callee(p.Exprs[0]) != "or" {
		return nil
	}
	equal, unknown := p.Exprs[0].Args[0], p.Exprs[0].Args[1]
	if keys, _ := terms.EquiKeys(p.With(equal)); len(keys[0]) == 1 && terms.Callee(unknown) == "isnull" && unknown.Args[0].Same(equal) {
		return slices.Concat(keys[:]...)
	}
	return nil
}

func sideName(side int) vocab.Message {
	return [...]vocab.Message{vocab.Say("plan.left"), vocab.Say("plan.right")}[side]
}

// size is that of a side, in words.
func (s selection) size(side int) vocab.Message {
	switch stats := s.sizes[side]; {
	case stats.Bytes >= estimate.Boundless/1000:
		return vocab.Say("plan.size.boundless")
	case stats.Measured && stats.Assumed:
		return vocab.Say("plan.size.assumed", vocab.Bytes(stats.Bytes))
	case stats.Measured:
		return vocab.Say("plan.size.measured", vocab.Bytes(stats.Bytes))
	default:
		return vocab.Say("plan.size.estimated", vocab.Bytes(stats.Bytes))
	}
}

func (s selection) threshold(side int) int64 {
	if s.sizes[side].Measured && s.AdaptiveThreshold != nil {
		return *s.AdaptiveThreshold
	}
	return s.BroadcastThreshold
}

func (s selection) isSmall(side int) bool { return s.sizes[side].Bytes <= float64(s.threshold(side)) }

func (s selection) smaller() int {
	if s.sizes[1].Bytes <= s.sizes[0].Bytes {
		return 1
	}
	return 0
}

// sideThat gives the side that passes a test: the preferred one if both do, and -1 if neither does.
func sideThat(preferred int, test func(side int) bool) int {
	if test(preferred) {
		return preferred
	} else if test(1 - preferred) {
		return 1 - preferred
	}
	return -1
}

func (s selection) hinted(hint string) bool { return slices.Contains(s.op.Hints[:], hint) }

// mayHash reports whether a shuffled hash join can build a side.
func (s selection) mayHash(side int) bool {
	return side == 1 || terms.IsInner(s.op.Type) || slices.Contains([]logical.JoinType{logical.LeftOuter, logical.RightOuter, logical.FullOuter}, s.op.Type)
}

// withKeys chooses for a join on equal keys: first by hints, and then by sizes.
func (s selection) withKeys() choice {
	kind, hints := s.op.Type, s.op.Hints
	if side := sideThat(s.smaller(), func(side int) bool { return hints[side] == "broadcast" && terms.MayDrop(kind, side) }); side >= 0 {
		return choice{BroadcastHash, side, vocab.Say("plan.join.hintedBroadcast", sideName(side))}
	}
	if s.hinted("merge") && kind != logical.LeftSingle {
		return choice{SortMerge, 1, vocab.Say("plan.join.hinted", vocab.Code("merge"))}
	}
	if side := sideThat(s.smaller(), func(side int) bool { return hints[side] == "shuffle_hash" && s.mayHash(side) }); side >= 0 {
		return choice{ShuffledHash, side, vocab.Say("plan.join.hinted", vocab.Code("shuffle_hash"))}
	}
	if s.hinted("shuffle_replicate_nl") && terms.IsInner(kind) {
		return choice{Cartesian, 1, vocab.Say("plan.join.hinted", vocab.Code("shuffle_replicate_nl"))}
	}
	if side := sideThat(s.smaller(), func(side int) bool { return s.isSmall(side) && terms.MayDrop(kind, side) && hints[side] != noBroadcast }); side >= 0 {
		return choice{BroadcastHash, side, vocab.Say("plan.join.small", sideName(side), s.size(side), vocab.Bytes(s.threshold(side)))}
	}
	if side := sideThat(s.smaller(), s.isWorthHashing); side >= 0 {
		return choice{ShuffledHash, side, vocab.Say("plan.join.hash", sideName(side))}
	}
	if kind == logical.LeftSingle {
		return s.withoutKeys()
	}
	return choice{SortMerge, 1, s.whyNoBroadcast()}
}

func (s selection) isWorthHashing(side int) bool {
	bytes := s.sizes[side].Bytes
	return !s.PreferSortMerge && s.mayHash(side) && bytes < float64(s.BroadcastThreshold)*float64(s.ShufflePartitions) && 3*bytes <= s.sizes[1-side].Bytes
}

func (s selection) whyNoBroadcast() vocab.Message {
	sparse, wanted := slices.Index(s.op.Hints[:], noBroadcast), sideThat(s.smaller(), func(side int) bool { return s.isSmall(side) || s.op.Hints[side] == "broadcast" })
	switch {
	case s.op.Type == logical.FullOuter:
		return vocab.Say("plan.join.full")
	case sparse >= 0 && s.isSmall(sparse):
		return vocab.Say("plan.join.sparse", sideName(sparse))
	case wanted >= 0:
		return vocab.Say("plan.join.preserved", sideName(wanted), vocab.Code(s.op.Type), s.size(1-wanted))
	case s.BroadcastThreshold < 0:
		return vocab.Say("plan.join.off")
	}
	return vocab.Say("plan.join.large", s.size(0), s.size(1), vocab.Bytes(s.BroadcastThreshold))
}

// withoutKeys chooses for a join that must try each row with each.
func (s selection) withoutKeys() choice {
	inner, preferred := terms.IsInner(s.op.Type), 1
	if inner || s.op.Type == logical.FullOuter {
		preferred = s.smaller()
	} else if s.op.Type == logical.RightOuter {
		preferred = 0
	}
	side := sideThat(preferred, func(side int) bool { return s.op.Hints[side] == "broadcast" })
	if side < 0 && !(inner && s.hinted("shuffle_replicate_nl")) {
		side = sideThat(preferred, s.isSmall)
	}
	switch {
	case side >= 0:
		return choice{NestedLoop, side, vocab.Say("plan.join.nested", sideName(side), s.size(side))}
	case inner:
		return choice{Cartesian, 1, vocab.Say("plan.join.cartesian")}
	}
	return choice{NestedLoop, preferred, vocab.Say("plan.join.lastResort", sideName(preferred), s.size(preferred))}
}
