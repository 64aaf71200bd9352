package insight

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Advice is a change that the run suggests. Other data may behave otherwise, so Remedy says on what condition it helps.
type Advice struct {
	Line                   int
	Title, Finding, Remedy vocab.Message

	start   int // of the call that it is about
	splices []splice
	// settings are those to change, if the program is to stay as it is.
	settings map[string]string
	// tradeOff is set if the change adds work of one kind to save another, so that only a trial can vouch for it.
	tradeOff bool
	// stands is set if the finding is worth telling even where the change does not help.
	stands bool
}

// advice words one kind, whose three messages take the same arguments. The first is the call.
func advice(kind string, call history.Call, splices []splice, args ...vocab.Value) *Advice {
	args = append(vocab.List{place(call)}, args...)
	return &Advice{
		Line: call.Site.Line, start: call.Site.Start, splices: splices,
		Title: vocab.Say(kind, args...), Finding: vocab.Say(kind+".finding", args...), Remedy: vocab.Say(kind+".remedy", args...),
	}
}

// Names reports whether the finding mentions a thing, such as the shuffle that the advice would spare.
func (a Advice) Names(subject vocab.Value) bool {
	return slices.ContainsFunc(a.Finding.Args, func(arg vocab.Value) bool {
		if list, ok := arg.(vocab.List); ok {
			return slices.Contains(list, subject)
		}
		return arg == subject
	})
}

// Suggest returns what the rules find in a run, untried, in the order of the program. A call in a loop gets each kind once.
// A program that did not reach its end gets none, since the rest of it may use what seems wasted.
func (r *Reading) Suggest() (all []Advice) {
	if r.h.Recorded || len(r.h.Jobs) == 0 || r.Run.Program.Failed() || r.Run.Stopped() {
		return nil
	}
	add := func(a *Advice) {
		if a == nil {
			return
		}
		i := 0
		for ; i < len(all) && all[i].start <= a.start; i++ {
			if all[i].start == a.start && all[i].Title.Key == a.Title.Key {
				return
			}
		}
		all = slices.Insert(all, i, *a)
	}
	rules := []func(*Reading, *operation) *Advice{
		(*Reading).droppedPartitioner, (*Reading).recomputed, (*Reading).groupedToAggregate,
		(*Reading).shuffledEachTurn, (*Reading).squeezed, (*Reading).shuffledTwice,
	}
	for _, op := range r.operations {
		for _, rule := range rules {
			if op.needed && op.Site.Line > 0 && !r.servesQuery(op) {
				add(rule(r, op))
			}
		}
	}
	r.unreadCaches(add)
	r.suggestForQueries(add)
	return all
}

// droppedPartitioner finds a map that cost op a shuffle.
func (r *Reading) droppedPartitioner(op *operation) *Advice {
	if !among(op.Operator, keyed) {
		return nil
	}
	for _, e := range op.shuffles {
		inputs := r.shuffled(e)
		for _, input := range inputs {
			dropper := input.dropper()
			if dropper == nil || !r.mayKeepKeys(dropper, input) {
				continue
			}
			had := dropper.inputs[0]
			spoils := func(other *operation) bool {
				return other != input && (other.partitioner == nil || *other.partitioner != *had.partitioner)
			}
			if r.wouldServe(had, e.reader) && !slices.ContainsFunc(inputs, spoils) {
				return advice("advice.dropped", dropper.Call, r.source.keepPartitioner(dropper.Call), had.name(), place(op.Call), vocab.Shuffle(e.Shuffle))
			}
		}
	}
	return nil
}

// mayKeepKeys reports whether dropper alone stands between a partitioner and last, and may well leave keys as they are.
func (r *Reading) mayKeepKeys(dropper, last *operation) bool {
	for op := last; op != dropper; op = op.inputs[0] {
		if !among(op.Operator, "filter mapValues flatMapValues sample") {
			return false
		}
	}
	return among(dropper.Operator, "map flatMap mapPartitions mapPartitionsWithIndex") &&
		!r.source.written(dropper.Call).Function.ChangesKey
}

// wouldServe reports whether reader would have taken had's partitioner as it was.
func (r *Reading) wouldServe(had *operation, reader *history.RDD) bool {
	python := r.source.python
	for op := had; python && len(op.inputs) > 0; op = op.inputs[0] {
		if among(op.Operator, "sortBy sortByKey") {
			return false // its ranges are a partition function that nothing else has
		} else if len(op.shuffles) > 0 {
			break
		}
	}
	switch rdd.Count(reader.Count) {
	case rdd.FromParent, rdd.FromWidestInput:
		return true
	case rdd.FromParallelism:
		if !python {
			return true
		}
	}
	return *had.partitioner == *reader.Partitioner && (python || had.partitioner.Kind == string(rdd.HashPartitioner))
}

// recomputed finds the last result that several jobs compute before their ways part.
func (r *Reading) recomputed(op *operation) *Advice {
	u, repeated := r.repeats(op)
	if !repeated || op.cached() || among(op.Operator, inMemory) {
		return nil
	}
	for _, user := range op.users {
		if theirs, repeated := r.repeats(user); repeated && within(u.jobs, theirs.jobs) && !r.servesQuery(user) {
			return nil
		}
	}
	splices := r.source.then(op.Call, "cache()")
	if slices.ContainsFunc(r.operations, func(turn *operation) bool { return turn.Site == op.Site && turn.cached() }) {
		splices = nil // another turn of its loop is persisted, and Spark refuses a second level
	}
	a := advice("advice.recomputed", op.Call, splices, op.name(), jobList(u.jobs))
	if last := r.h.Job(u.jobs[len(u.jobs)-1]); last.Purpose == string(rdd.ForCheckpoint) {
		a.Finding = vocab.Say("advice.recomputed.checkpoint", append(a.Finding.Args, vocab.Job(last.ID))...)
	}
	return a
}

// repeats reports whether several jobs computed most of op's result again. The jobs of a take each compute other partitions.
func (r *Reading) repeats(op *operation) (usage, bool) {
	u := r.usageOf(op)
	return u, len(u.jobs) > 1 && 2*u.computed > 3*op.results[0].Partitions
}

func within(part, whole []int) bool {
	for _, n := range part {
		if _, found := slices.BinarySearch(whole, n); !found {
			return false
		}
	}
	return true
}

// unreadCaches finds the calls of cache and persist of which no task read anything. A local checkpoint is not one.
func (r *Reading) unreadCaches(add func(*Advice)) {
	useful := map[int]bool{} // by where the call starts
	for _, record := range r.h.RDDs {
		if r.usage[record.ID].cacheHits > 0 || len(record.Checkpoint) > 0 {
			useful[record.PersistedBy.Site.Start] = true
		}
	}
	stored := map[int]bool{}
	for _, block := range r.h.Blocks {
		stored[block.Partition.RDD] = true
	}
	for _, record := range r.h.RDDs {
		if call := record.PersistedBy; among(call.Operator, "cache persist") && !useful[call.Site.Start] {
			a := advice("advice.unread", call, r.source.remove(call), vocab.RDD(record.ID))
			if !stored[record.ID] && r.usage[record.ID].computedToKeep {
				a.Finding.Key, a.Remedy.Key = "advice.unread.full", "advice.unread.full.remedy"
			} else if !stored[record.ID] {
				a.Finding.Key = "advice.unread.empty"
			}
			add(a)
		}
	}
}

// groupedToAggregate finds a groupByKey whose groups are only summed up.
func (r *Reading) groupedToAggregate(op *operation) *Advice {
	user := op.onlyUser()
	if op.Operator != "groupByKey" || len(op.shuffles) == 0 || user == nil ||
		!among(user.Operator, "map mapValues") || !r.source.written(user.Call).Function.Aggregates {
		return nil
	}
	var splices []splice
	if len(op.users) == 1 {
		splices = r.source.reduceInstead(op.Call, user.Call)
	}
	return advice("advice.grouped", op.Call, splices, vocab.Shuffle(op.shuffles[0].Shuffle), place(user.Call))
}

// shuffledEachTurn finds a result that one join in a loop shuffles again and again.
func (r *Reading) shuffledEachTurn(op *operation) *Advice {
	var join *operation
	var first edge
	var again vocab.List
	for _, user := range op.users {
		for _, e := range user.shuffles {
			if !among(user.Operator, joins) || !slices.Contains(r.shuffled(e), op) {
				continue
			}
			if join == nil || len(again) == 1 && user.Site != join.Site {
				join, first, again = user, e, nil
			}
			if user.Site == join.Site && (user != join || again == nil) {
				again = append(again, vocab.Shuffle(e.Shuffle))
			}
		}
	}
	if len(again) < 2 {
		return nil
	}
	source, partitions := r.source, first.reader.Partitions
	if first.reader.Count == string(rdd.FromParent) {
		partitions = op.results[0].Partitions // PySpark's default, which adds up the sides until they are partitioned alike
	}
	a := advice("advice.loop", join.Call, source.partitionOnce(op, join, partitions), op.name(), again, vocab.Number(len(again)))
	if source.python {
		a.Remedy.Key = "advice.loop.python"
	}
	return a
}

// squeezed finds a coalesce that leaves cores idle during the work before it.
func (r *Reading) squeezed(op *operation) *Advice {
	own := op.own()
	if op.Operator != "coalesce" || own == nil || len(op.inputs) != 1 || len(op.inputs[0].inputs) == 0 {
		return nil
	}
	input, cores := op.inputs[0], r.Run.Cluster.Cores()
	parent := r.h.RDD(own.Deps[0].Parent)
	jobs := r.usage[own.ID].jobs
	if parent != input.own() || own.Partitions >= min(parent.Partitions, cores) || len(jobs) == 0 || !within(jobs[:1], r.usage[parent.ID].jobs) {
		return nil
	}
	a := advice("advice.squeezed", op.Call, r.source.repartitionInstead(op.Call, own.Partitions),
		place(input.Call), vocab.Number(own.Partitions), vocab.Number(parent.Partitions), vocab.Number(cores))
	a.tradeOff = true
	return a
}

// shuffledTwice finds a repartition whose records only go on to another shuffle.
func (r *Reading) shuffledTwice(op *operation) *Advice {
	if !among(op.Operator, "repartition coalesce") || len(op.shuffles) == 0 {
		return nil
	}
	for last := op; !last.cached() && last.onlyUser() != nil; last = last.onlyUser() {
		next := last.onlyUser()
		for _, e := range next.shuffles {
			if slices.Contains(r.shuffled(e), last) && !among(next.Operator, "treeAggregate treeReduce") {
				a := advice("advice.twice", op.Call, r.source.shuffleOnce(op.Call, e.reader, op.shuffles[0].reader.Partitions),
					vocab.Shuffle(op.shuffles[0].Shuffle), place(next.Call))
				if a.tradeOff = last != op; a.tradeOff {
					a.Remedy.Key = "advice.twice.between"
				}
				return a
			}
		}
		if len(next.inputs) > 1 || len(next.shuffles) > 0 {
			break
		}
	}
	return nil
}
