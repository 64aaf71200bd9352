package insight

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Entry is a job or a stage in the outline of a run.
type Entry struct {
	Subject vocab.Value
	Job     int
	// Text goes beside the subject's name, and Note, if it is set, under it.
	Text, Note vocab.Value
	Step       int
}

// Outline lists each job, followed by its stages.
func (r *Reading) Outline() (entries []Entry) {
	for _, job := range r.h.Jobs {
		entry := Entry{Subject: vocab.Job(job.ID), Job: job.ID, Text: place(job.Call), Step: job.From}
		if job.Failure.Key != "" {
			entry.Note = vocab.Say("why.failed", job.Failure)
		} else if r.isStuck(job) {
			entry.Note = vocab.Say("why.unfinished")
		} else if job.Purpose != "" {
			entry.Note = vocab.Say("why.purpose." + job.Purpose)
		}
		entries = append(entries, entry)
		for _, id := range job.Stages {
			if stage := r.h.Stage(id); stage != nil {
				entries = append(entries, r.stageEntry(job, stage))
			}
		}
	}
	return entries
}

func (r *Reading) stageEntry(job *history.Job, stage *history.Stage) Entry {
	entry := Entry{Subject: vocab.Stage(stage.ID), Job: job.ID, Step: stepOf(stage)}
	if !stage.Ran() {
		entry.Text, entry.Note = withoutTasks(stage), r.whyNoTasks(stage)
		return entry
	}
	entry.Text = vocab.Say("why.tasks", vocab.Number(len(stage.Attempts[0].Partitions)))
	if again := len(stage.Attempts) - 1; again > 0 {
		tasks := 0
		for _, attempt := range stage.Attempts[1:] {
			tasks += len(attempt.Partitions)
		}
		entry.Text = vocab.Say("why.retried", entry.Text, vocab.Number(tasks), vocab.Number(again))
	}
	if stage.Job != job.ID && !r.h.Recorded {
		entry.Note = vocab.Say("why.shared", vocab.Job(stage.Job))
	} else if shuffle := r.h.Shuffle(stage.Shuffle); shuffle != nil && shuffle.Exchange != nil {
		entry.Note = vocab.Say("why.writesFor", vocab.Shuffle(shuffle.ID), place(r.h.RDD(shuffle.MapRDD).Call))
	} else if reader, _ := shuffleEdge(r.h, stage.Shuffle); reader != nil {
		entry.Note = vocab.Say("why.writesFor", vocab.Shuffle(stage.Shuffle), place(reader.Call))
	}
	return entry
}

// Total sums the run up in a sentence.
func (r *Reading) Total() vocab.Message {
	f, key := r.measure(), "why.total"
	if f[stagesUnreached] > 0 {
		key = "why.total.unreached"
	}
	return vocab.Say(key, vocab.Number(f[jobs]), vocab.Number(f[stagesRun]), vocab.Number(f[stagesSkipped]),
		vocab.Number(f[tasks]), vocab.Number(f[shuffles]), vocab.Number(f[stagesUnreached]))
}
