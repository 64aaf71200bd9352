package execute

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var getFinalPhysicalPlanCode = trace.NewListing("AdaptiveSparkPlanExec.getFinalPhysicalPlan()", `
       | while some exchange has not run:
       |   for each whose input is ready:
tune   |     fit its tasks to the input's sizes
start  |     start it as a job of its own
done   |   wait for one to end; note its size
replan |   plan again; keep the new plan
       |     unless it has more shuffles
final  | fit the last stage, and return the plan`)

// Listings returns the pseudocode of the planner.
func Listings() []*trace.Listing { return []*trace.Listing{executedPlanCode, getFinalPhysicalPlanCode} }

// A runningStage has its job, or none if it had nothing to compute.
type runningStage struct {
	node    *physical.Node
	outcome *physical.Outcome
	job     *rdd.Started
}

// finalPlan runs the stages of an adaptive plan, and plans again as each ends, until only the last stage is left.
func (x *execution) finalPlan() *physical.Node {
	if !x.final {
		defer x.lock()()
	}
	for !x.final {
		var ready bool
		if x.plan, ready = x.createStages(x.plan); ready {
			x.finish()
			break
		}
		x.start()
		x.awaitStage()
		x.replan()
	}
	return x.plan
}

// lock keeps other threads out while the stages run. If one fails, the unlocking starts the plan afresh for the next action.
func (x *execution) lock() (unlock func()) {
	if x.locked {
		free := threads.Wait{At: x.sc.Call().Span, For: vocab.Say("query.forPlan"), Until: func() bool { return !x.locked }, Quiet: true}
		if _, halt := x.sc.Threads.Wait(free); halt != nil {
			x.sc.Fail(&rdd.Error{Message: halt.Message, Span: halt.At})
		}
	}
	before := x.logical
	x.locked = true
	return func() {
		if x.locked = false; !x.final {
			x.logical, x.plan, x.unstarted, x.running = before, x.initial, nil, nil
			clear(x.shared)
			clear(x.exchanges)
			clear(x.lowered)
		}
	}
}

// createStages makes a stage of each exchange whose input is ready. It reports whether all of a plan's stages are done.
func (x *execution) createStages(n *physical.Node) (_ *physical.Node, ready bool) {
	if stage, ok := n.Op.(*physical.Stage); ok {
		return n, stage.Done
	}
	inputs, ready := slices.Clone(n.Inputs), true
	for i, input := range inputs {
		var done bool
		inputs[i], done = x.createStages(input)
		ready = ready && done
	}
	n = n.On(inputs...)
	if _, isCache := physical.CacheOf(n); !ready || !isCache && !physical.IsExchange(n) {
		return n, ready
	}
	stage := x.newStage(n).LinkedAs(n)
	return stage, stage.Op.(*physical.Stage).Done
}

func (x *execution) newStage(n *physical.Node) *physical.Node {
	x.stages++
	fingerprint, outcome := n.Fingerprint(), &physical.Outcome{}
	if cached, isCache := physical.CacheOf(n); isCache {
		if cache := cached.Cache.(*Cache); cache.isFull() {
			*outcome = cache.outcome()
			return physical.NewStage(x.stages-1, n, outcome)
		}
	} else if first := x.shared[fingerprint]; first != nil && x.planner.ReuseExchanges {
		return physical.NewStage(x.stages-1, n.Reusing(first.Original()), first.Op.(*physical.Stage).Outcome)
	} else {
		n = n.On(x.tuned(n.Inputs[0]))
	}
	x.unstarted = append(x.unstarted, &runningStage{node: n, outcome: outcome})
	x.shared[fingerprint] = physical.NewStage(x.stages-1, n, outcome)
	return x.shared[fingerprint]
}

func (x *execution) tuned(stage *physical.Node) *physical.Node {
	for _, tuning := range physical.Tunings {
		stage = tuning.Apply(x.planner, stage)
	}
	return stage
}

// tellTuning records how a stage is to read the shuffles before it.
func (x *execution) tellTuning(stage *physical.Node) {
	for _, read := range stage.Find(physical.Is[physical.ShuffleRead]) {
		rule := physical.Tunings[0].Name
		if op := read.Op.(physical.ShuffleRead); op.Local {
			rule = physical.Tunings[1].Name
		} else if !op.Coalesced {
			continue
		}
		x.journal.physical(history.Adapted, rule, read.Why)
		x.journal.adapt("tune", read.Why)
	}
}

// start submits the plan's new stages. The broadcasts go first, as in Spark, so that they do not wait for cores behind a long shuffle.
// Starting one may run a subquery, which starts any that it shares.
func (x *execution) start() {
	own := terms.Map(x.plan.Find(physical.Is[*physical.Stage]), func(n *physical.Node) *physical.Outcome { return n.Op.(*physical.Stage).Outcome })
	fresh := terms.Where(x.unstarted, func(s *runningStage) bool { return slices.Contains(own, s.outcome) })
	broadcasts, others := terms.Split(fresh, func(s *runningStage) bool { return physical.Is[physical.BroadcastExchange](s.node) })
	for _, stage := range append(broadcasts, others...) {
		i := slices.Index(x.unstarted, stage)
		if i < 0 {
			continue
		}
		x.unstarted = slices.Delete(x.unstarted, i, i+1)
		x.tellTuning(stage.node)
		if cached, isCache := physical.CacheOf(stage.node); isCache {
			x.journal.adapt("start.cache")
			stage.job = cached.Cache.(*Cache).fill(x.Query)
		} else {
			x.journal.adapt("start", vocab.Code(stage.node.Name()+" "+stage.node.Arguments(terms.Speller{})))
			stage.job = x.exchangeOf(stage.node).submit()
		}
		x.running = append(x.running, stage)
	}
}

func (s *runningStage) hasEnded() bool { return s.job == nil || s.job.Ended() }

// awaitStage waits until some stage has ended, and takes the sizes of all that have.
func (q *Query) awaitStage() {
	if len(q.running) > 0 && !slices.ContainsFunc(q.running, (*runningStage).hasEnded) {
		q.sc.AwaitAny(terms.Map(q.running, func(s *runningStage) *rdd.Started { return s.job }))
	}
	var ended []*runningStage
	ended, q.running = terms.Split(q.running, (*runningStage).hasEnded)
	for _, stage := range ended {
		if cached, isCache := physical.CacheOf(stage.node); isCache {
			if stage.job != nil {
				stage.job.Results()
			}
			*stage.outcome = cached.Cache.(*Cache).outcome()
		} else {
			*stage.outcome = q.exchangeOf(stage.node).outcome()
		}
		q.journal.measured(stage.node, stage.outcome)
		name, stats := vocab.Code(stage.node.Name()), stage.outcome.Stats
		if stage.outcome.Assumed {
			q.journal.adapt("done.assumed", name, vocab.Bytes(stats.Bytes))
		} else {
			q.journal.adapt("done", name, vocab.Bytes(stats.Bytes), vocab.Number(stats.Rows))
		}
	}
}

// replan plans the query again, with the real sizes of the stages that are done.
func (x *execution) replan() {
	rule, why := "", vocab.Message{}
	o := x.newOptimizer()
	o.Fired = func(fired string, sentence vocab.Message, _ *logical.Plan) {
		if rule == "" {
			rule, why = fired, sentence
		}
	}
	replanned := physical.SelectJoins(o.Adapt(physical.WithStages(x.logical, x.plan), x.stages > x.changedAt))
	plan := x.planner.SplitSkew(x.planner.EnsureRequirements(physical.UseBuckets(x.planner.Plan(replanned, x.answer), false)))
	if plan.Cost() > x.plan.Cost() && !(x.planner.ForceSkewJoin && plan.HasSkewJoin()) {
		x.journal.adapt("replan.dearer")
		return
	}
	if switched := switchedJoin(x.plan, plan); switched != nil {
		rule, why = "JoinSelection", x.whySwitched(switched)
	} else if plan.HasSkewJoin() && !x.plan.HasSkewJoin() {
		rule, why = "OptimizeSkewedJoin", vocab.Say("plan.rule.OptimizeSkewedJoin")
	}
	if x.logical, x.plan = replanned, plan; rule == "" {
		x.journal.adapt("replan.same")
		return
	}
	x.changedAt = x.stages
	x.journal.physical(history.Adapted, rule, why)
	x.journal.adapt("replan", why)
}

// switchedJoin finds a join of the new plan whose strategy differs from what it was.
func switchedJoin(old, new *physical.Node) *physical.Node {
	before := old.Find(physical.Is[physical.Join])
	for _, join := range new.Find(physical.Is[physical.Join]) {
		if !slices.ContainsFunc(before, func(n *physical.Node) bool {
			return n.At == join.At && n.Traits() == join.Traits() && strategyOf(n) == strategyOf(join)
		}) {
			return join
		}
	}
	return nil
}

func strategyOf(join *physical.Node) string { return join.Op.(physical.Join).Strategy }

// whySwitched also says if another order of the stages' ends could have chosen the other side, or spared it a shuffle.
func (x *execution) whySwitched(join *physical.Node) vocab.Message {
	op, why := join.Op.(physical.Join), vocab.Say("plan.switched", vocab.Code(join.Name()), join.Why)
	if terms.IsInner(op.Type) && op.Broadcasts() && !isReady(join.Inputs[1-op.Build]) {
		return vocab.Say("plan.switched.race", why)
	} else if op.Broadcasts() && beganLate(join.Inputs[1-op.Build]) {
		return vocab.Say("plan.switched.late", why)
	}
	return why
}

// beganLate reports whether a side is a shuffle for the join that had to wait for another stage.
func beganLate(side *physical.Node) bool {
	exchange, shuffles := side.Original().Op.(physical.Exchange)
	return shuffles && exchange.Origin == physical.Required && side.Original().Find(physical.Is[*physical.Stage]) != nil
}

func isReady(n *physical.Node) bool {
	return n.Find(func(n *physical.Node) bool {
		stage, isStage := n.Op.(*physical.Stage)
		return physical.IsExchange(n) || isStage && !stage.Done
	}) == nil
}

// finish fits the last stage. That of a cached plan keeps its partitions, on which later queries may rely.
func (x *execution) finish() {
	tuned := x.tuned(x.plan)
	if keeps := x.fillsCache && x == x.main; !keeps && (x.stated == 0 || tuned.Partitioning().Count == x.stated) {
		x.plan = tuned
	}
	x.final = true
	x.tellTuning(x.plan)
	for x == x.main && len(x.running) > 0 { // stages that the plan has come to do without
		x.awaitStage()
	}
	x.journal.adapt("final")
}
