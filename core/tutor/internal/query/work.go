package query

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func jobProperties() table[*history.Job] {
	type job = *history.Job
	ended := func(status history.JobStatus) func(Scope, job) list {
		return func(_ Scope, j job) list { return when(j.Status.Last() == status, vocab.Job(j.ID)) }
	}
	return table[job]{
		"id":        func(_ Scope, j job) list { return counted(j.ID) },
		"operator":  func(_ Scope, j job) list { return said(j.Call.Operator) },
		"line":      func(_ Scope, j job) list { return list{vocab.Line(j.Call.Site.Line)} },
		"rdd":       func(_ Scope, j job) list { return when(j.RDD >= 0, vocab.RDD(j.RDD)) },
		"rdds":      func(s Scope, j job) list { return s.lineage(j.RDD) },
		"stages":    func(_ Scope, j job) list { return ids[vocab.Stage](j.Stages) },
		"tasks":     func(s Scope, j job) list { return s.each(ids[vocab.Stage](j.Stages), "tasks") },
		"shuffles":  func(s Scope, j job) list { return s.each(ids[vocab.Stage](j.Stages), "shuffle") },
		"duration":  func(_ Scope, j job) list { return counted(int((j.End - j.Start).Milliseconds())) },
		"succeeded": ended(history.JobSucceeded),
		"failed":    ended(history.JobFailed),
	}
}

func stageProperties() table[*history.Stage] {
	type stage = *history.Stage
	now := func(state history.StageState) func(Scope, stage) list {
		return func(s Scope, st stage) list { return when(st.State.At(s.Step) == state, vocab.Stage(st.ID)) }
	}
	return table[stage]{
		"id": func(s Scope, st stage) list {
			s.noteSiblingOrder(vocab.Stage(st.ID))
			return counted(st.ID)
		},
		"job":     func(_ Scope, st stage) list { return list{vocab.Job(st.Job)} },
		"rdd":     func(_ Scope, st stage) list { return list{vocab.RDD(st.RDD)} },
		"rdds":    func(_ Scope, st stage) list { return ids[vocab.RDD](st.RDDs) },
		"parents": func(_ Scope, st stage) list { return ids[vocab.Stage](st.Parents) },
		"children": func(s Scope, st stage) list {
			return s.stages(func(child stage) bool { return slices.Contains(child.Parents, st.ID) })
		},
		"shuffle":  func(_ Scope, st stage) list { return when(!st.Result, vocab.Shuffle(st.Shuffle)) },
		"attempts": func(_ Scope, st stage) list { return counted(len(st.Attempts)) },
		"tasks": func(s Scope, st stage) list {
			return s.tasks(func(t *history.Task) bool { return t.Stage == st.ID })
		},
		"result":    func(_ Scope, st stage) list { return when(st.Result, vocab.Stage(st.ID)) },
		"map":       func(_ Scope, st stage) list { return when(!st.Result, vocab.Stage(st.ID)) },
		"ran":       func(_ Scope, st stage) list { return when(len(st.Attempts) > 0, vocab.Stage(st.ID)) },
		"unreached": func(_ Scope, st stage) list { return when(st.Unreached(), vocab.Stage(st.ID)) },
		"skipped":   func(_ Scope, st stage) list { return when(st.State.Last() == history.StageSkipped, vocab.Stage(st.ID)) },
		"created":   func(s Scope, st stage) list { return when(st.Created <= s.Step, vocab.Stage(st.ID)) },
		"waiting":   now(history.StageWaiting),
		"running":   now(history.StageRunning),
		"done":      now(history.StageDone),
		"failed":    now(history.StageFailed),
	}
}

func taskProperties() table[*history.Task] {
	type task = *history.Task
	return table[task]{
		"stage":        func(_ Scope, t task) list { return list{vocab.Stage(t.Stage)} },
		"stageAttempt": func(_ Scope, t task) list { return counted(t.StageAttempt) },
		"attempt":      func(_ Scope, t task) list { return counted(t.Attempt) },
		"index":        func(_ Scope, t task) list { return counted(t.Partition) },
		"partition": func(s Scope, t task) list {
			return list{vocab.Partition{RDD: s.Run.History.Stage(t.Stage).RDD, Index: t.Partition}}
		},
		"executor":  func(_ Scope, t task) list { return list{vocab.Executor(t.Executor)} },
		"host":      func(s Scope, t task) list { return s.get(vocab.Executor(t.Executor), "host") },
		"locality":  func(_ Scope, t task) list { return said(t.Locality) },
		"outcome":   func(_ Scope, t task) list { return said(string(t.Outcome)) },
		"preferred": func(s Scope, t task) list { return s.preferred(t) },
		"waited": func(s Scope, t task) list {
			return counted(int((t.Start - s.attemptOf(t).Start).Milliseconds()))
		},
		"succeeded":   func(_ Scope, t task) list { return when(t.Outcome == history.TaskSucceeded, vocab.Task(t.ID)) },
		"speculative": func(_ Scope, t task) list { return when(t.Speculative, vocab.Task(t.ID)) },
		"running":     func(s Scope, t task) list { return when(t.Holds(s.Step), vocab.Task(t.ID)) },
		"local": func(s Scope, t task) list {
			host := s.placeOf(t.Executor).Host
			return when(slices.ContainsFunc(s.preferred(t), func(v vocab.Value) bool { return v.(vocab.Location).Host == host }), vocab.Task(t.ID))
		},
	}
}

// placeProperties serve an executor, a host and a preferred place alike.
func placeProperties() table[vocab.Location] {
	type place = vocab.Location
	return table[place]{
		"host":     func(_ Scope, p place) list { return list{place{Host: p.Host}} },
		"executor": func(_ Scope, p place) list { return when(p.Executor != "", vocab.Executor(p.Executor)) },
		"tasks": func(s Scope, p place) list {
			return s.tasks(func(t *history.Task) bool {
				return t.Executor == p.Executor || p.Executor == "" && s.placeOf(t.Executor).Host == p.Host
			})
		},
		"alive": func(s Scope, p place) list {
			lives := func(e *history.Executor) bool { return e.ID == p.Executor && e.Holds(s.Step) }
			return when(slices.ContainsFunc(s.Run.History.Executors, lives), vocab.Executor(p.Executor))
		},
	}
}

func (s Scope) placeOf(executor string) vocab.Location {
	for _, e := range s.Run.History.Executors {
		if e.ID == executor {
			return vocab.Location{Host: e.Host, Executor: executor}
		}
	}
	return vocab.Location{Executor: executor}
}

func (s Scope) attemptOf(t *history.Task) *history.Attempt {
	attempts := s.Run.History.Stage(t.Stage).Attempts
	return attempts[slices.IndexFunc(attempts, func(a *history.Attempt) bool { return a.Number == t.StageAttempt })]
}

func (s Scope) preferred(t *history.Task) list {
	return vocab.ListOf(s.attemptOf(t).Preferred[t.Index], func(l vocab.Location) vocab.Location { return l })
}
