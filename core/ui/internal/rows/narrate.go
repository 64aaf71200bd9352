package rows

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Narrate says what a step did to rows and tasks. For a step that is about neither, it gives the step's own sentence.
func (r *Run) Narrate(step trace.Step, number int) vocab.Message {
	own := step.Message()
	if len(step.Args) == 0 {
		return own
	}
	switch subject := step.Args[0].(type) {
	case vocab.Stage:
		if strings.HasPrefix(own.Key, "submitMissingTasks.submit") {
			return r.stage(int(subject)).tellStart(number)
		}
		if own.Key == "handleTaskCompletion.finish" {
			return r.stage(int(subject)).tellResult()
		}
	case vocab.Task:
		task := r.history.Task(int(subject))
		if step.Frame.Listing.Name == "resourceOffer" {
			return r.stage(task.Stage).tellLaunch(task)
		}
		if own.Key == "runTask.map" || own.Key == "runTask.result" {
			return r.stage(task.Stage).tellEnd(task)
		}
	case vocab.RDD:
		if record := r.history.RDD(int(subject)); own.Key == "driver.action" && record != nil && record.Planned {
			return vocab.Say("flow.film.action.query", step.Args[1])
		} else if own.Key == "driver.action" {
			return vocab.Say("flow.film.action", step.Args[1])
		}
	}
	return own
}

func (s *stage) tellStart(step int) vocab.Message {
	attempt := s.Attempts[0]
	for _, later := range s.Attempts {
		if later.From <= step {
			attempt = later
		}
	}
	id, tasks := vocab.Stage(s.ID), vocab.Number(len(attempt.Partitions))
	partitions := vocab.ListOf(attempt.Partitions, func(p int) vocab.Number { return vocab.Number(p) })
	var operators vocab.List
	for _, c := range slices.Backward(s.columns) {
		if c.kind == operatorKind {
			operators = append(operators, c.code())
		}
	}
	switch {
	case attempt.Number > 0:
		return vocab.Say("flow.film.again", id, partitions)
	case len(attempt.Partitions) < s.end().partitions:
		return vocab.Say("flow.film.some", id, partitions, vocab.Number(s.end().partitions))
	case len(s.suppliers()) > 0:
		return vocab.Say("flow.film.reduceStage", id, tasks, operators)
	}
	return vocab.Say("flow.film.stage", id, tasks, operators)
}

func (s *stage) tellResult() vocab.Message {
	job := s.run.history.Job(s.Job)
	key := "flow.film.finish"
	if job.Purpose != "" && s.run.history.QueryOf(job.ID) != nil {
		key = "flow.film.finish.part"
	}
	return vocab.Say(key, vocab.Job(job.ID), vocab.Number(job.Partitions), vocab.Code(job.Call.Operator))
}

// inputsOfTask returns the cells at which a task's rows begin: the fetched, the cached, and those of sources.
func (s *stage) inputsOfTask(task *history.Task) (fetched, cached, read []cell) {
	for _, c := range s.cellsOfTask(task.Partition)[1:] {
		switch held := c.seenBy(task); {
		case held.status == unneeded && task.Outcome == history.TaskSucceeded:
		case c.kind == fetchedKind:
			fetched = append(fetched, c)
		case held.fromCache:
			cached = append(cached, c)
		case len(c.routes) == 0:
			read = append(read, c)
		}
	}
	return fetched, cached, read
}

func (s *stage) tellLaunch(task *history.Task) vocab.Message {
	told := vocab.Say("flow.film.launch", vocab.Task(task.ID), vocab.Stage(s.ID), vocab.Executor(task.Executor))
	fetched, cached, read := s.inputsOfTask(task)
	if len(read) > 0 {
		told = sentences(told, vocab.Say("flow.film.reads", places(read)))
	}
	if len(cached) > 0 {
		told = sentences(told, vocab.Say("flow.film.cached", places(cached)))
	}
	if len(fetched) == 0 {
		return told
	}
	reducer, count, wording := vocab.Value(vocab.Number(fetched[0].partition)), 0, ""
	if _, usual := fetched[0].portion(); !usual {
		reducer, wording = fetched[0].share(), ".portion"
	}
	for _, c := range fetched {
		held := c.seenBy(task)
		if count += held.Count; held.status != filled || task.Outcome == history.TaskFetchFailed {
			return sentences(told, vocab.Say("flow.film.asks"+wording, reducer))
		}
	}
	told = sentences(told, vocab.Say("flow.film.fetches"+wording, reducer, vocab.Number(count)))
	if held := fetched[0].seenBy(task); len(held.First) > 0 {
		told = sentences(told, row{fetched[0], 0}.tellReason(held))
	}
	return told
}

func (s *stage) tellEnd(task *history.Task) vocab.Message {
	told, end := vocab.Say("flow.film.end", vocab.Task(task.ID)), cell{s.end(), task.Partition, 0}
	if end.seenBy(task).status == unknown {
		return sentences(told, s.run.tellUnknown(task))
	}
	return sentences(told, s.tellWork(task), s.tellStored(task), end.tellOutput(task))
}

func (r *Run) tellUnknown(task *history.Task) vocab.Message {
	return vocab.Say("flow.film.unknown", r.seenBy(task).Unknown)
}

// tellWork says how many rows a task began with, and how many its last operator gave.
func (s *stage) tellWork(task *history.Task) vocab.Message {
	fetched, cached, read := s.inputsOfTask(task)
	firsts, lasts := slices.Concat(fetched, cached, read), cell{s.end(), task.Partition, 0}.inputs()
	if len(lasts) != 1 || len(firsts) == 0 {
		return vocab.Message{}
	}
	had := 0
	for _, first := range firsts {
		if first.seenBy(task).status != filled {
			return vocab.Message{}
		}
		had += first.seenBy(task).Count
	}
	made := vocab.Number(lasts[0].seenBy(task).Count)
	switch {
	case slices.Contains(firsts, lasts[0]):
		return vocab.Say("flow.film.read", made, lasts[0].code())
	case len(fetched) == len(firsts):
		return vocab.Say("flow.film.merged", vocab.Number(had), made, lasts[0].code())
	}
	return vocab.Say("flow.film.made", vocab.Number(had), made, lasts[0].code())
}

func (s *stage) tellStored(task *history.Task) vocab.Message {
	var stored vocab.List
	for _, c := range s.cellsOfTask(task.Partition) {
		if c.stored(task.Until) && !c.stored(task.From) {
			stored = append(stored, c.code())
		}
	}
	if len(stored) == 0 {
		return vocab.Message{}
	}
	return vocab.Say("flow.film.stored", stored)
}

// tellOutput says what a task wrote or sent back.
func (c cell) tellOutput(task *history.Task) vocab.Message {
	held, operator := c.seenBy(task), vocab.Code(c.call.Operator)
	had, wrote := c.traffic(task)
	switch {
	case c.kind == filesKind && wrote.Count == 0:
		return vocab.Say("flow.film.wroteNothing")
	case c.kind == filesKind:
		return tellTraffic("flow.film.wrote.", had, wrote)
	case c.saves():
		return vocab.Say("flow.film.saved")
	case held.Count == 0:
		return vocab.Say("flow.film.sentNothing")
	case held.Count == 1 && len(held.First) == 1:
		return vocab.Say("flow.film.sentOne", vocab.Code(shortened(held.First[0].Text(), 2*mostLetters)), operator)
	}
	return vocab.Say("flow.film.sent", vocab.Number(held.Count))
}
