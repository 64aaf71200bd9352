package insight

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	sparksettings "github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// suggestForQueries applies each rule to each operator of the program's own queries, as they ran.
func (r *Reading) suggestForQueries(add func(*Advice)) {
	rules := []func(*Reading, *history.Query, *history.Operator) *Advice{
		(*Reading).missedBroadcast, (*Reading).windowWithoutKeys, (*Reading).needlessRepartition, (*Reading).skewed,
	}
	for _, q := range r.h.Queries {
		for _, op := range q.Final().Root.Tree() {
			for _, rule := range rules {
				if len(q.Jobs) > 0 && !q.Internal && op.Site.Line > 0 {
					add(rule(r, q, op))
				}
			}
		}
	}
	r.repeatedQueries(add)
}

// servesQuery reports whether Spark made an operation for a DataFrame, so that advice on RDDs would name nothing in the program.
func (r *Reading) servesQuery(op *operation) bool {
	return len(r.h.Queries) > 0 && !r.source.returnsRDD(op.Call) && op.Operator != "randomSplit"
}

// callOf names an operator by the method that was called for it. One that SQL asked for has its own name.
func (r *Reading) callOf(op *history.Operator) history.Call {
	call := history.Call{Site: op.Site}
	call.Operator = cmp.Or(r.source.written(call).Name, op.Name)
	return call
}

// exchangeBefore returns the shuffle that brings an operator's input, if only some others stand between the two. Otherwise it is nil.
func exchangeBefore(input *history.Operator, between string) *history.Operator {
	for among(input.Name, between) && len(input.Inputs) == 1 {
		input = input.Inputs[0]
	}
	if !input.Shuffles() || input.Work == nil || input.Work.Shuffle < 0 {
		return nil
	}
	return input
}

// preparations are the operators that the planner puts between an exchange and what needed it.
const preparations = "Sort AQEShuffleRead WindowGroupLimit BroadcastExchange"

// mostToBroadcast is a size that a driver and an executor with the default memory can still hold.
const mostToBroadcast = 100 << 20

// buildable lists the types of join that can broadcast their left side, and their right.
var buildable = [2]string{"Inner Cross RightOuter", "Inner Cross LeftOuter LeftSemi LeftAnti"}

// missedBroadcast finds a join that shuffled both sides, though one was small. Adaptive execution may have noticed, but too late.
func (r *Reading) missedBroadcast(_ *history.Query, op *history.Operator) *Advice {
	if !among(op.Kind(), "SortMergeJoin ShuffledHashJoin BroadcastHashJoin") {
		return nil
	}
	var sides [2]*history.Operator
	for i := range sides {
		if sides[i] = exchangeBefore(op.Inputs[i], preparations); sides[i] == nil || sides[i].Site != op.Site || sides[i].Work.Bytes <= 0 {
			return nil
		}
	}
	for _, side := range []int{1, 0} {
		small, large := sides[side].Work, sides[1-side].Work
		if !among(op.Type, buildable[side]) || small.Bytes > mostToBroadcast || 2*small.Bytes > large.Bytes {
			continue
		}
		call := r.callOf(op)
		a := advice("advice.broadcast", call, r.source.hintBroadcast(call, side == 0),
			vocab.Say([]string{"advice.broadcast.left", "advice.broadcast.right"}[side]), vocab.Bytes(small.Bytes), vocab.Bytes(large.Bytes), vocab.Shuffle(large.Shuffle))
		if estimate := sides[side].Estimate; !a.Mechanical() && 0 < estimate && estimate <= mostToBroadcast {
			a.settings, a.Remedy.Key = map[string]string{sparksettings.BroadcastThreshold: strconv.FormatInt(estimate, 10)}, "advice.broadcast.sql"
		}
		return a
	}
	return nil
}

// windowWithoutKeys finds a window that brings all rows to one task. Any key would change the result, so there is nothing to try.
func (r *Reading) windowWithoutKeys(_ *history.Query, op *history.Operator) *Advice {
	if op.Name != "Window" {
		return nil
	}
	exchange := exchangeBefore(op.Inputs[0], preparations)
	if exchange == nil || exchange.Partitioning != "single" || exchange.Inputs[0].Name == "WindowGroupLimit" { // which leaves few rows to bring
		return nil
	}
	return advice("advice.window", r.callOf(op), nil, vocab.Shuffle(exchange.Work.Shuffle), vocab.Number(r.Run.Cluster.Cores()), vocab.Line(op.Site.Line))
}

// needlessRepartition finds a repartition whose rows only go on to another shuffle.
func (r *Reading) needlessRepartition(_ *history.Query, op *history.Operator) *Advice {
	if !op.Shuffles() || op.Work == nil {
		return nil
	}
	first := exchangeBefore(op.Inputs[0], "Project Filter AQEShuffleRead HashAggregate ObjectHashAggregate SortAggregate Sort")
	if first == nil || first.Partitioning != "round robin" && !feedsOnly(op, first, "Project Filter AQEShuffleRead") {
		return nil
	}
	call := r.callOf(first)
	if !among(call.Operator, "repartition repartitionByRange") {
		return nil
	}
	a := advice("advice.repartition", call, r.source.remove(call), vocab.Shuffle(first.Work.Shuffle), place(r.callOf(op)))
	a.tradeOff = true
	return a
}

// feedsOnly reports whether nothing but some kinds of operator uses the partitions of one exchange before the next.
func feedsOnly(next, first *history.Operator, between string) bool {
	return exchangeBefore(next.Inputs[0], between) == first
}

// fewestSkewedRows keeps chance in a handful of rows from counting as skew.
const fewestSkewedRows = 50

// skewed finds a join or a window of which one task gets most of the rows. An aggregate is spared that by its partial form.
func (r *Reading) skewed(_ *history.Query, op *history.Operator) *Advice {
	if !among(op.Kind(), "SortMergeJoin ShuffledHashJoin Window") {
		return nil
	}
	for _, input := range op.Inputs {
		exchange := exchangeBefore(input, preparations)
		if exchange == nil || exchange.Partitioning != "hash" || exchange.Partitions < 2 || isSplit(input) {
			continue
		}
		shuffle := r.h.Shuffle(exchange.Work.Shuffle)
		fullest, total := fullestReducer(shuffle), shuffle.Total()
		if total.Assumed || fullest.Rows < fewestSkewedRows || 3*fullest.Rows < 2*total.Rows {
			continue
		}
		a := advice("advice.skew", r.callOf(op), nil, vocab.Shuffle(shuffle.ID), vocab.Number(fullest.Rows), vocab.Number(total.Rows))
		if op.Name == "Window" {
			a.Remedy.Key = "advice.skew.window"
		} else {
			a.settings, a.stands = splitting(exchange.Work.Bytes), true
		}
		return a
	}
	return nil
}

func isSplit(input *history.Operator) bool {
	for ; !input.Shuffles(); input = input.Inputs[0] {
		if strings.Contains(input.Mode, "skewed") {
			return true
		}
	}
	return false
}

func fullestReducer(shuffle *history.Shuffle) (fullest history.Size) {
	reducers := map[int]history.Size{}
	for _, output := range shuffle.Written {
		for _, bucket := range cmp.Or(output, &history.MapOutput{}).Buckets {
			if reducers[bucket.Reducer] = reducers[bucket.Reducer].Plus(bucket.Size); reducers[bucket.Reducer].Rows > fullest.Rows {
				fullest = reducers[bucket.Reducer]
			}
		}
	}
	return fullest
}

// splitting is the settings with which adaptive execution splits the bulk of a shuffle of some bytes, however well it is compressed.
func splitting(bytes int64) map[string]string {
	share := strconv.FormatInt(max(bytes/32, 1), 10)
	return map[string]string{
		sparksettings.Adaptive: "true", "spark.sql.adaptive.forceOptimizeSkewedJoin": "true",
		"spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes": share, "spark.sql.adaptive.advisoryPartitionSizeInBytes": share,
	}
}

// A computation is an operator as it is written, with all that it reads.
type computation struct {
	*history.Operator
	// queries are those that did some costly part of it.
	queries []*history.Query
	readers []*computation
}

// repeatedQueries finds the last DataFrame that several queries compute before their ways part.
func (r *Reading) repeatedQueries(add func(*Advice)) {
	var all []*computation
	known := map[string]*computation{}
	for _, q := range r.h.Queries {
		costly, of := r.costlySites(q), map[*history.Operator]*computation{}
		for _, op := range q.Plans[0].Root.Tree() {
			identity, done := fmt.Sprint(op.Name, op.Detail, op.Site), costly[op.Site]
			for _, input := range op.Inputs {
				identity, done = identity+fmt.Sprint(" ", slices.Index(all, of[input])), done || slices.Contains(of[input].queries, q)
			}
			if known[identity] == nil {
				known[identity] = &computation{Operator: op}
				all = append(all, known[identity])
				for _, input := range op.Inputs {
					of[input].readers = append(of[input].readers, known[identity])
				}
			}
			if of[op] = known[identity]; done && !slices.Contains(of[op].queries, q) {
				of[op].queries = append(of[op].queries, q)
			}
		}
	}
	for _, c := range all {
		sharedFurther := func(reader *computation) bool { return len(reader.queries) == len(c.queries) }
		if len(c.queries) > 1 && c.Site.Line > 0 && !slices.ContainsFunc(c.readers, sharedFurther) && !slices.ContainsFunc(c.queries, actsAt(c.Site)) {
			call := r.callOf(c.Operator)
			add(advice("advice.repeated", call, r.source.within(call, call.Site.End, call.Site.End, ".cache()"), vocab.ListOf(c.queries, NameOfQuery)))
		}
	}
}

func actsAt(site vocab.Span) func(*history.Query) bool {
	return func(q *history.Query) bool { return q.Site == site }
}

// costlySites returns the places whose shuffles a query wrote, other than to fill a cache.
func (r *Reading) costlySites(q *history.Query) map[vocab.Span]bool {
	sites := map[vocab.Span]bool{}
	for _, op := range q.Final().Root.Tree() {
		if op.Name == "InMemoryTableScan" {
			for _, cached := range op.Tree() {
				delete(sites, cached.Site)
			}
		} else if op.Shuffles() && slices.ContainsFunc(r.h.StagesOf(q, op), (*history.Stage).Ran) {
			sites[op.Site] = true
		}
	}
	return sites
}

// Switch is a change of one setting that the learner asks to try.
func Switch(name, value string) Advice {
	return Advice{
		Title: vocab.Say("settings.is", vocab.Code(name), vocab.Code(value)), Remedy: vocab.Say("advice.switch"),
		settings: map[string]string{name: value},
	}
}
