package eventlog

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A join multiplies rows if it gives multiplying times as many as it takes, and at least manyRows.
const multiplying, manyRows = 5, 100_000

// explainChanges gives a reason to each operator that was not in the first plan, and to the plan that of its newest.
func (p *planReader) explainChanges(earlier []*history.Plan, plan *history.Plan) {
	for _, change := range changedJoins(earlier[0], plan) {
		change.now.Reasons = append(change.now.Reasons, change.message())
	}
	reads := operatorsOf(plan, isShuffleRead)
	for _, read := range reads {
		read.Reasons = p.whyRead(read)
	}
	plan.Why = vocab.Say(pick(len(reads) > len(operatorsOf(earlier[len(earlier)-1], isShuffleRead)), "log.adapted.reads", "log.adapted.other"))
	if changes := changedJoins(earlier[len(earlier)-1], plan); len(changes) > 0 {
		plan.Why = changes[0].message()
	}
}

func (p *planReader) whyRead(read *history.Operator) []vocab.Message {
	after, skewed := p.figures[read][event.Partitions], p.figures[read][event.SkewedPartitions]
	switch {
	case read.Mode == "local":
		return []vocab.Message{vocab.Say("log.adapted.local")}
	case after == 0 || len(read.Inputs) != 1 || read.Inputs[0].Partitions == 0:
		return nil
	case skewed > 0:
		return []vocab.Message{vocab.Say("log.adapted.split", vocab.Number(read.Inputs[0].Partitions), vocab.Number(after), vocab.Number(skewed))}
	}
	return []vocab.Message{vocab.Say("log.adapted.coalesced", vocab.Number(read.Inputs[0].Partitions), vocab.Number(after))}
}

type changedJoin struct{ was, now *history.Operator }

// changedJoins pairs the joins of two plans that have the same keys and are of different kinds.
func changedJoins(before, after *history.Plan) (changes []changedJoin) {
	old := operatorsOf(before, isJoin)
	take := func(like func(*history.Operator) bool) (found *history.Operator) {
		if i := slices.IndexFunc(old, like); i >= 0 {
			found = old[i]
			old = slices.Delete(old, i, i+1)
		}
		return found
	}
	unmatched := slices.DeleteFunc(operatorsOf(after, isJoin), func(now *history.Operator) bool {
		return take(func(was *history.Operator) bool { return was.Name == now.Name && keysOf(was) == keysOf(now) }) != nil
	})
	for _, now := range unmatched {
		if was := take(func(was *history.Operator) bool { return keysOf(was) == keysOf(now) }); was != nil {
			changes = append(changes, changedJoin{was, now})
		}
	}
	return changes
}

func operatorsOf(plan *history.Plan, wanted func(*history.Operator) bool) []*history.Operator {
	return slices.DeleteFunc(plan.Root.Tree(), func(op *history.Operator) bool { return !wanted(op) })
}

func keysOf(join *history.Operator) string {
	keys, _, _ := strings.Cut(strings.TrimPrefix(join.Detail, "(skew=true) "), ", "+join.Type)
	return keys
}

func (c changedJoin) message() vocab.Message {
	was, now := vocab.Code(c.was.Name), vocab.Code(c.now.Name)
	if side := slices.Index([]string{"left", "right"}, c.now.Build); side >= 0 && len(c.now.Inputs) == 2 {
		shuffle := firstBelow(c.now.Inputs[side], (*history.Operator).Shuffles)
		if shuffle != nil && shuffle.Work != nil && shuffle.Work.Bytes >= 0 {
			return vocab.Say("log.adapted.joinSized", was, now, vocab.Bytes(shuffle.Work.Bytes))
		}
	}
	return vocab.Say("log.adapted.join", was, now)
}

// firstBelow follows single inputs down to an operator that fits, or returns nil.
func firstBelow(op *history.Operator, fits func(*history.Operator) bool) *history.Operator {
	for ; !fits(op); op = op.Inputs[0] {
		if len(op.Inputs) != 1 {
			return nil
		}
	}
	return op
}

// findInPlan looks at the joins of the plan that ran.
func (p *planReader) findInPlan(q *history.Query) {
	for _, change := range changedJoins(q.Plans[0], q.Final()) {
		if a := p.lastToRun(change.now); a != nil {
			p.find(logreport.Adapted, 0, p.report(vocab.Stage(a.stage.id), change.message()))
		}
	}
	for _, join := range operatorsOf(q.Final(), isJoin) {
		a := p.lastToRun(join)
		if a == nil || len(join.Inputs) != 2 {
			continue
		}
		left, right := rowsFrom(join.Inputs[0]), rowsFrom(join.Inputs[1])
		if rows := join.Work.Rows; left >= 0 && right >= 0 && rows >= manyRows && rows/multiplying >= left+right {
			p.find(logreport.Multiplied, a.took(), p.report(vocab.Stage(a.stage.id),
				vocab.Say("log.join.multiplies", vocab.Code(join.Name), vocab.Number(left), vocab.Number(right), vocab.Number(rows))))
		}
	}
}

func (p *planReader) lastToRun(op *history.Operator) *attempt {
	for _, a := range slices.Backward(p.attempts) {
		if op.Work != nil && a.stage.last != nil && a.stage.last.ID == op.Work.RDD {
			return a
		}
	}
	return nil
}

// rowsFrom counts the rows that an operator gives, looking through those that pass every row on.
func rowsFrom(op *history.Operator) int64 {
	op = firstBelow(op, func(op *history.Operator) bool {
		return op.Work != nil && op.Work.Rows >= 0 || !isShuffleRead(op) && !slices.Contains([]string{"Project", "Sort", "Exchange", "BroadcastExchange"}, op.Name)
	})
	if op == nil || op.Work == nil {
		return history.Unmeasured
	}
	return op.Work.Rows
}
