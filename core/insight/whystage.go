package insight

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostNamed is how many of a stage's RDDs are named.
const mostNamed = 30

func (r *Reading) whyStage(e *Explanation, stage *history.Stage) {
	key, what := "why.mapStage", withoutTasks(stage)
	if stage.Result {
		key = "why.resultStage"
	}
	if stage.Ran() {
		what = vocab.Say("why.tasks", vocab.Number(len(stage.Attempts[0].Partitions)))
	}
	e.Title, e.Step = vocab.Say(key, vocab.Number(stage.ID), what), stepOf(stage)
	if !stage.Ran() {
		e.Reasons = append(e.Reasons, r.whyNoTasks(stage))
	} else {
		r.whyTasks(e, stage)
	}
	e.say("why.rdds", everyRDD(stage.RDDs))
	if stage.Ran() {
		r.whatItDoes(e, stage)
		r.whatSlowsIt(e, stage)
	}
}

// stepOf is where a stage starts to run, or is last heard of if it never does.
func stepOf(stage *history.Stage) int {
	if stage.Ran() {
		return stage.Attempts[0].From
	}
	if last, ok := stage.State.Latest(trace.Never); ok {
		return last.Step
	}
	return stage.Created
}

// everyRDD names more RDDs than a List would.
func everyRDD(ids []int) (names vocab.Value) {
	for i, id := range ids {
		switch {
		case i == 0:
			names = vocab.RDD(id)
		case i == mostNamed:
			return vocab.Say("name.and", names, vocab.Say("name.more", vocab.Number(len(ids)-i)))
		default:
			names = vocab.Say("name.comma", names, vocab.RDD(id))
		}
	}
	return names
}

// withoutTasks is the word for a stage that never ran.
func withoutTasks(stage *history.Stage) vocab.Message {
	if stage.Skipped() {
		return vocab.Say("why.skipped")
	}
	return vocab.Say("why.unreached")
}

func (r *Reading) whyNoTasks(stage *history.Stage) vocab.Message {
	switch {
	case stage.Skipped():
		return r.whySkipped(stage)
	case stage.State.Last() == history.StageUnreached:
		return vocab.Say("why.unreached.ended", vocab.Job(stage.Job))
	case r.h.Recorded:
		return vocab.Say("why.unreached.recorded")
	}
	return vocab.Say("why.unreached.stopped")
}

func (r *Reading) whySkipped(stage *history.Stage) vocab.Message {
	switch cause := stage.SkippedFor.(type) {
	case vocab.RDD:
		return vocab.Say("why.skipped.cached", cause)
	case vocab.Stage:
		return vocab.Say("why.skipped.hidden", cause)
	case vocab.Shuffle:
		if len(r.h.Shuffle(int(cause)).Outputs) == 0 {
			return vocab.Say("why.skipped.empty", vocab.RDD(stage.RDD))
		}
		return vocab.Say("why.skipped.outputs", cause, r.earlierWriters(stage))
	}
	return vocab.Say("why.skipped.unknown")
}

func (r *Reading) earlierWriters(stage *history.Stage) (writers vocab.List) {
	for _, id := range r.stagesOf[stage.Shuffle] {
		if other := r.h.Stage(id); id < stage.ID && other.Ran() {
			writers = append(writers, vocab.Say("why.stageOf", vocab.Stage(id), vocab.Job(other.Job)))
		}
	}
	return writers
}

func (r *Reading) whyTasks(e *Explanation, stage *history.Stage) {
	last := r.h.RDD(stage.RDD)
	if last == nil {
		return
	}
	key, tasks := "why.tasks.each", len(stage.Attempts[0].Partitions)
	if distinct := slices.Compact(slices.Sorted(slices.Values(stage.Attempts[0].Partitions))); len(distinct) < tasks {
		key = "why.tasks.repeated"
	} else if tasks < last.Partitions && stage.Result {
		key = "why.tasks.asked"
	} else if tasks < last.Partitions {
		key = "why.tasks.missing"
	}
	e.say(key, vocab.RDD(last.ID), vocab.Number(tasks), vocab.Number(last.Partitions))
	r.whyCount(e, last)
}

func (r *Reading) whatItDoes(e *Explanation, stage *history.Stage) {
	var parents vocab.List
	for _, id := range stage.Parents {
		parents = append(parents, vocab.Stage(id))
	}
	if len(parents) > 0 {
		e.say("why.parents", parents)
	}
	for _, id := range r.cacheHits[stage.ID] {
		e.say("why.cached", vocab.RDD(id))
	}
	for _, id := range stage.RDDs[:min(len(stage.RDDs), mostNamed)] {
		if record := r.h.RDD(id); record != nil {
			r.whySpared(e, record)
		}
	}
	if job := r.h.Job(stage.Job); stage.Result && job != nil && job.Purpose != "" && r.h.QueryOf(job.ID) != nil {
		e.say("why.result.driver")
	} else if stage.Result && job != nil {
		e.say("why.result", place(job.Call))
	} else if r.h.Shuffle(stage.Shuffle) != nil {
		e.say("why.writes", vocab.Shuffle(stage.Shuffle))
		r.whyNeeded(e, stage.Shuffle)
	}
	r.whyIndeterminate(e, r.h.RDD(stage.RDD))
	for i, attempt := range stage.Attempts {
		if i > 0 {
			e.say("why.attempt", vocab.Number(attempt.Number), vocab.Number(len(attempt.Partitions)))
		}
		if attempt.Failure.Key != "" {
			e.say("why.failed", attempt.Failure)
		}
	}
}

// whySpared names the parents that an RDD need not shuffle. In PySpark the operator is one of those fused into it.
func (r *Reading) whySpared(e *Explanation, record *history.RDD) {
	call := record.Call
	for _, fused := range record.Fused {
		if fused.SparedShuffle {
			call = fused
			break
		}
	}
	for _, dep := range record.Deps {
		if dep.Reason != string(rdd.EqualPartitioner) || among(call.Operator, "union ++") {
			continue
		}
		if parent := r.h.RDD(dep.Parent); parent.Call.Number != call.Number {
			e.sayOnce("why.noShuffle", place(call), vocab.RDD(dep.Parent))
		} else {
			e.sayOnce("why.noShuffle.inputs", place(call)) // the parent is only a step inside the operator
		}
	}
}

func (r *Reading) whyShuffle(e *Explanation, shuffle *history.Shuffle) {
	e.Title = vocab.Shuffle(shuffle.ID)
	r.whyNeeded(e, shuffle.ID)
	ran, skipped := r.writers(shuffle.ID)
	if len(ran) == 0 {
		e.say("why.shuffle.unwritten")
		return
	}
	e.Step = stepOf(r.h.Stage(int(ran[0].(vocab.Stage))))
	if reader, dep := shuffleEdge(r.h, shuffle.ID); dep.Portions != nil {
		e.say("why.shuffle.portions", ran, vocab.Number(r.h.Reducers(shuffle)), vocab.RDD(reader.ID), vocab.Number(reader.Partitions))
	} else if reader != nil {
		e.say("why.shuffle.written", ran, vocab.Number(len(shuffle.Outputs)), vocab.RDD(reader.ID), vocab.Number(reader.Partitions))
	}
	if RoutingOf(r.h, shuffle.ID).Combines {
		e.say("why.shuffle.combines")
	}
	if len(skipped) > 0 {
		e.say("why.shuffle.skipped", skipped)
	}
}

// whyNeeded says which operator caused a shuffle, and why its input's partitioner did not serve.
func (r *Reading) whyNeeded(e *Explanation, shuffle int) {
	if exchange := r.h.Shuffle(shuffle).Exchange; exchange != nil {
		e.Reasons = append(e.Reasons, exchange.Reasons...)
		return
	}
	reader, dep := shuffleEdge(r.h, shuffle)
	if reader == nil {
		return
	}
	call := place(reader.Call)
	switch reason := rdd.Reason(dep.Reason); {
	case r.h.Recorded:
		e.say("why.needed.recorded", call)
		return
	case reason == rdd.ForQuery:
		e.say("why.needed.query", call)
		return
	case reason == "" || reason == rdd.AlwaysShuffles || reader.Call.Operator == "countByValue":
		e.say("why.needed.always", call)
		return
	}
	inputs := r.shuffled(edge{dep, reader})
	if len(inputs) > 1 {
		e.say("why.needed.union", call)
	}
	for _, input := range inputs {
		switch has, wants := input.partitioner, reader.Partitioner; {
		case has == nil:
			e.say("why.needed.noPartitioner", call, input.name())
		case *has != *wants:
			e.say("why.needed.different", call, input.name(), partitioner(has), partitioner(wants))
		case len(inputs) == 1:
			e.say("why.needed.unequal", call, input.name())
		}
		if dropper := input.dropper(); dropper != nil {
			e.say("why.dropped", place(dropper.Call), dropper.inputs[0].name())
		}
	}
}

func partitioner(p *history.Partitioner) vocab.Message {
	return vocab.Say("why.partitioner."+p.Kind, vocab.Number(p.Count))
}
