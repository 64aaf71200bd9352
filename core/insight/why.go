package insight

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Explanation answers what a person asks about one thing, over the whole run.
type Explanation struct {
	Title   vocab.Value // nil if the run has no such thing
	Reasons []vocab.Message
	// Step is where it happens, or trace.Never.
	Step int
}

func (e *Explanation) say(key string, args ...vocab.Value) {
	e.Reasons = append(e.Reasons, vocab.Say(key, args...))
}

// sayOnce is say, unless that was the last thing said.
func (e *Explanation) sayOnce(key string, args ...vocab.Value) {
	if last := len(e.Reasons) - 1; last < 0 || fmt.Sprint(e.Reasons[last]) != fmt.Sprint(vocab.Say(key, args...)) {
		e.say(key, args...)
	}
}

// Why explains an RDD, a partition, a shuffle, a stage, a job, a task, an operator, an executor or a line.
func (r *Reading) Why(subject vocab.Value) Explanation {
	e, h := Explanation{Step: trace.Never}, r.h
	switch v := subject.(type) {
	case vocab.RDD:
		if record := h.RDD(int(v)); record != nil {
			r.whyRDD(&e, record)
		}
	case vocab.Partition:
		if record := h.RDD(v.RDD); record != nil && 0 <= v.Index && v.Index < record.Partitions {
			r.whyPartition(&e, record, v)
		}
	case vocab.Shuffle:
		if shuffle := h.Shuffle(int(v)); shuffle != nil {
			r.whyShuffle(&e, shuffle)
		}
	case vocab.Stage:
		if stage := h.Stage(int(v)); stage != nil {
			r.whyStage(&e, stage)
		}
	case vocab.Job:
		if job := h.Job(int(v)); job != nil {
			r.whyJob(&e, job)
		}
	case vocab.Task:
		if task := h.Task(int(v)); task != nil {
			whyTask(&e, task)
		}
	case vocab.Operator:
		if op := h.Operator(v); op != nil {
			r.whyOperator(&e, v, op)
		}
	case vocab.Executor:
		r.whyExecutor(&e, v)
	case vocab.Line:
		r.whyLine(&e, v)
	}
	return e
}

func (r *Reading) whyJob(e *Explanation, job *history.Job) {
	key := "why.job"
	if job.RDD < 0 || job.Partitions == 0 {
		key = "why.job.empty"
	}
	e.Title, e.Step = vocab.Say(key, vocab.Job(job.ID), place(job.Call), vocab.Number(job.Partitions), vocab.RDD(job.RDD)), job.From
	if job.Purpose != "" {
		e.say("why.purpose." + job.Purpose)
	}
	if job.Failure.Key != "" {
		e.say("why.failed", job.Failure)
	} else if r.isStuck(job) {
		e.say("why.unfinished")
	}
}

// isStuck reports whether the run stopped while the job was still waiting.
func (r *Reading) isStuck(job *history.Job) bool { return r.Run.Stopped() && job.Until == trace.Never }

func whyTask(e *Explanation, task *history.Task) {
	e.Title, e.Step = vocab.Say("why.task", vocab.Task(task.ID), vocab.Stage(task.Stage)), task.From
	e.say("why.task.ran", vocab.Number(task.Partition), vocab.Executor(task.Executor), vocab.Code(task.Locality))
	if task.Why.Key != "" {
		e.Reasons[0] = task.Why
	}
	if !task.Speculative && task.Attempt+task.StageAttempt > 0 {
		e.say("why.task.again")
	}
	if len(task.CacheHits) > 0 {
		e.say("why.cached", partitionList(task.CacheHits))
	}
	if len(task.Computed) > 0 {
		e.say("why.task.computed", partitionList(task.Computed))
	}
	whatItHandled(e, task)
	if task.Failure.Key != "" {
		e.Reasons = append(e.Reasons, task.Failure)
	}
}

func partitionList(partitions []vocab.Partition) (list vocab.List) {
	for _, partition := range partitions {
		list = append(list, partition)
	}
	return list
}

func (r *Reading) whyExecutor(e *Explanation, id vocab.Executor) {
	var tasks, blocks, stages vocab.List
	for _, task := range r.h.Tasks {
		if task.Executor == string(id) {
			tasks, stages = append(tasks, vocab.Task(task.ID)), including(stages, vocab.Stage(task.Stage))
		}
	}
	for _, block := range r.h.Blocks {
		if block.Executor == string(id) && block.Ending != history.BlockMovedToDisk {
			blocks = append(blocks, block.Partition)
		}
	}
	for _, executor := range r.h.Executors {
		if executor.ID != string(id) {
			continue
		}
		e.Title = vocab.Say("name.executorOn", id, vocab.Text(executor.Host))
		e.say("why.executor.cores", vocab.Number(executor.Cores))
		if executor.Memory > 0 {
			e.say("size.executor", vocab.Bytes(executor.Memory), vocab.Bytes(executor.UnifiedMemory))
		}
		if len(tasks) == 0 {
			e.say("why.executor.idle")
		} else {
			e.say("why.executor.tasks", vocab.Number(len(tasks)), vocab.Number(len(r.h.Tasks)), stages)
		}
		if len(blocks) > 0 {
			e.say("why.executor.blocks", blocks)
		}
		if e.Step = executor.Until; e.Step != trace.Never {
			e.say("why.executor.lost")
		}
	}
}

func including(list vocab.List, value vocab.Value) vocab.List {
	if slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

func (r *Reading) whyLine(e *Explanation, line vocab.Line) {
	var made, fused, marked, shuffles, jobs vocab.List
	here := func(call history.Call) bool { return call.Site.Line == int(line) }
	for _, record := range r.h.RDDs {
		id := vocab.RDD(record.ID)
		if record.Planned {
			continue // its operator is named instead
		}
		if here(record.PersistedBy) {
			marked, e.Step = append(marked, id), min(e.Step, record.Persisted[0].Step)
		}
		if here(record.Call) {
			made, e.Step = append(made, id), min(e.Step, record.Created)
		} else if slices.ContainsFunc(record.Fused, here) {
			fused, e.Step = append(fused, id), min(e.Step, record.Created)
		}
	}
	for _, shuffle := range r.h.Shuffles {
		if reader := r.h.RDD(shuffle.Reader); reader != nil && here(reader.Call) {
			shuffles = append(shuffles, vocab.Shuffle(shuffle.ID))
		}
	}
	for _, job := range r.h.Jobs {
		if here(job.Call) {
			jobs, e.Step = append(jobs, vocab.Job(job.ID)), min(e.Step, job.From)
		}
	}
	tell := func(key string, things vocab.List) {
		if len(things) > 0 {
			e.Title = line
			e.say(key, things)
		}
	}
	operators, planned := r.operatorsAt(line)
	e.Step = min(e.Step, planned)
	tell("why.line.planned", operators)
	tell("why.line.made", made)
	tell("why.line.fused", fused)
	tell("why.line.marked", marked)
	if tell("why.line.shuffles", shuffles); len(shuffles) > 0 {
		r.whyNeeded(e, int(shuffles[0].(vocab.Shuffle)))
	}
	if tell("why.line.jobs", jobs); len(jobs) == 0 && e.Title != nil {
		e.say("why.line.lazy")
	}
}
