package physical

import (
	"cmp"
	"fmt"
	"math"

	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// A Stage is a leaf that adaptive execution runs by itself: an exchange, or the filling of a cache.
type Stage struct {
	ID   int
	Plan *Node
	// Outcome is shared by the stages that reuse one exchange.
	*Outcome
}

// An Outcome is what is known of a stage once it is Done.
type Outcome struct {
	Done bool
	// Stats has the size before compression. It is Assumed if the rows are not known, or stand for more.
	Stats   estimate.Stats
	Assumed bool
	// Maps counts the map tasks of a shuffle, and ByReducer has the compressed size of each reducer's input.
	Maps      int
	ByReducer []float64
	// ByMap gives that of each map task's output for a reducer.
	ByMap func(reducer int) []float64
}

// NewStage makes the leaf that stands for a plan.
func NewStage(id int, plan *Node, outcome *Outcome) *Node {
	n := newNode(plan.At, &Stage{id, plan, outcome}, nil, plan.Output)
	return n.changed(func(n *Node) { n.Work = plan.Work })
}

// LinkedAs gives a stage the link of the exchange that it was made of: its own, or else that of its input.
func (n *Node) LinkedAs(exchange *Node) *Node {
	for exchange.Logical == nil {
		exchange = exchange.Inputs[0]
	}
	return n.changed(func(n *Node) { n.Logical, n.Estimate = exchange.Logical, exchange.Estimate })
}

func isBroadcastStage(n *Node) bool { return Is[*Stage](n) && Is[BroadcastExchange](n.Original()) }

// shuffleOf returns the stage and the exchange of a leaf that has been shuffled.
func shuffleOf(n *Node) (*Stage, Exchange, bool) {
	stage, isStage := n.Op.(*Stage)
	exchange, shuffles := n.Original().Op.(Exchange)
	return stage, exchange, isStage && shuffles && stage.Done
}

// staged is the Source of a logical leaf that stands for what has been planned already: a stage, and any operators that go with it.
type staged struct {
	physical *Node
	before   estimate.Stats
}

func (s *staged) stage() *Stage { return s.physical.Find(Is[*Stage])[0].Op.(*Stage) }

func (s *staged) Stats() estimate.Stats {
	stage := s.stage()
	if !stage.Done {
		return s.before
	}
	stats := stage.Stats
	if op, ok := s.physical.Op.(Aggregate); ok && op.Keys == 0 && stats.Rows == 0 {
		stats.Rows = 1
	}
	return stats
}

func (s *staged) MaxRows() float64 {
	if rows := s.Stats().Rows; rows >= 0 {
		return float64(rows)
	}
	return math.Inf(1)
}

func (s *staged) IsEmpty() bool     { return s.stage().Done && s.Stats().Rows == 0 }
func (s *staged) IsBroadcast() bool { return isBroadcastStage(s.physical) }
func (s *staged) Identity() string  { return fmt.Sprint(s.physical.Fingerprint()) }

func (s *staged) IsRepartition() bool {
	exchange, ok := s.physical.Original().Op.(Exchange)
	return ok && exchange.Origin != Required
}

func relinked(n *Node, p *logical.Plan) *Node {
	return n.Up(func(n *Node) *Node {
		if n.Logical == nil {
			return n
		}
		return n.changed(func(n *Node) { n.Logical = p })
	})
}

// WithStages gives a logical plan in which each part that has become a stage of its physical plan is a leaf.
func WithStages(p *logical.Plan, current *Node) *logical.Plan {
	topmost := map[*logical.Plan]*Node{}
	for _, n := range current.Find(func(n *Node) bool { return n.Logical != nil }) {
		topmost[n.Logical] = n
	}
	leaves, sizes := map[*logical.Plan]*logical.Plan{}, estimate.Sizes{}
	for _, stage := range current.Find(Is[*Stage]) {
		of := stage.Logical
		before := sizes.Of(of)
		if _, isCache := CacheOf(stage.Original()); isCache { // another stage may have filled it, but this one keeps its estimate until it ends
			before = estimate.Bytes(topmost[of].Estimate)
		}
		leaves[of] = logical.New(of.At, logical.Relation{Source: &staged{topmost[of], before}}, of.Output())
	}
	return p.Down(func(p *logical.Plan) *logical.Plan { return cmp.Or(leaves[p], p) })
}

// sparseShare is the share of its partitions that a shuffle must fill for its broadcast to pay.
const sparseShare = 0.2

// SelectJoins keeps a join from broadcasting where most of its tasks would find a side empty, and so end at once.
func SelectJoins(p *logical.Plan) *logical.Plan {
	return p.Down(func(p *logical.Plan) *logical.Plan {
		op, ok := p.Op.(logical.Join)
		if !ok {
			return p
		}
		before, oneSided := op.Hints, op.Type == logical.LeftOuter || op.Type == logical.RightOuter || op.Type == logical.LeftAnti
		for side, input := range p.Inputs {
			done, sparse := sparseness(input)
			_, otherSparse := sparseness(p.Inputs[1-side])
			if done && op.Hints[side] == "" && terms.MayDrop(op.Type, side) && (sparse && !oneSided || !sparse && otherSparse && oneSided) {
				op.Hints[side] = noBroadcast
			}
		}
		if op.Hints == before {
			return p
		}
		return logical.New(p.At, op, p.Exprs, p.Inputs...)
	})
}

func sparseness(p *logical.Plan) (done, sparse bool) {
	relation, _ := p.Op.(logical.Relation)
	leaf, ok := relation.Source.(*staged)
	if !ok {
		return false, false
	}
	stage, _, done := shuffleOf(leaf.physical)
	if !done {
		return false, false
	}
	filled := len(terms.Where(stage.ByReducer, func(bytes float64) bool { return bytes > 0 }))
	return true, filled > 0 && float64(filled) < sparseShare*float64(len(stage.ByReducer))
}

// Cost counts the shuffles that are still to run. Adaptive execution never takes a plan that has more.
func (n *Node) Cost() int { return len(n.Find(Is[Exchange])) }
