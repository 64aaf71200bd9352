package logreport

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Finding is a note that belongs on the first screen.
type Finding struct {
	Kind Kind
	Note
	// More counts the lesser findings of its kind that are left out.
	More int
}

// A Kind is what a finding is about. It ends the keys of its title and its advice.
type Kind string

const (
	JobFailed    Kind = "jobFailed"
	OutOfMemory  Kind = "outOfMemory"
	ExecutorLost Kind = "executorLost"
	TasksFailed  Kind = "tasksFailed"
	Time         Kind = "time"
	Skew         Kind = "skew"
	Straggler    Kind = "straggler"
	Spill        Kind = "spill"
	Garbage      Kind = "garbage"
	FewTasks     Kind = "fewTasks"
	ManyTasks    Kind = "manyTasks"
	IdleCores    Kind = "idleCores"
	Repeated     Kind = "repeated"
	Multiplied   Kind = "multiplied"
	Adapted      Kind = "adapted"
)

// Lessons gives each kind the lesson that explains it, by its name in an address.
func Lessons() map[Kind]string {
	const (
		recovery, joins = "when-an-executor-dies", "what-a-join-costs"
		groups, width   = "reducebykey-against-groupbykey", "coalesce-against-repartition"
		reading         = "reading-the-spark-ui"
	)
	return map[Kind]string{
		JobFailed: recovery, ExecutorLost: recovery, TasksFailed: recovery,
		OutOfMemory: groups, Skew: groups, Spill: groups, Garbage: groups,
		FewTasks: width, ManyTasks: width, IdleCores: width,
		Time: reading, Straggler: reading, Repeated: "what-cache-does", Multiplied: joins, Adapted: joins,
	}
}

// IsFailure tells what went wrong from what was slow.
func (k Kind) IsFailure() bool {
	return k == JobFailed || k == OutOfMemory || k == ExecutorLost || k == TasksFailed
}

// Title names the kind in a few words.
func (k Kind) Title() vocab.Message { return vocab.Say("log.finding." + string(k)) }

// Advice says what is usually done about it.
func (k Kind) Advice() vocab.Message { return vocab.Say("log.advice." + string(k)) }

// Place names the job or stage that a finding is about, with what it ran. It is nil if there is none.
func (s *Report) Place(f Finding) vocab.Value {
	switch id := f.About.(type) {
	case vocab.Job:
		return vocab.Say("log.place", id, vocab.Text(s.History.Job(int(id)).Call.Label))
	case vocab.Stage:
		return vocab.Say("log.place", id, vocab.Text(s.History.Stage(int(id)).Label))
	}
	return nil
}

// FirstJob returns the job of the most pressing finding that has one, or nil. For a query, that is its last job.
func (s *Report) FirstJob() *history.Job {
	h := s.History
	for _, f := range s.Findings {
		id, isJob := f.About.(vocab.Job)
		if stage, isStage := f.About.(vocab.Stage); isStage {
			id = vocab.Job(h.Stage(int(stage)).Job)
		} else if !isJob {
			continue
		}
		if q := h.QueryOf(int(id)); q != nil && !f.Kind.IsFailure() {
			return h.Job(q.Jobs[len(q.Jobs)-1])
		}
		return h.Job(int(id))
	}
	return nil
}
