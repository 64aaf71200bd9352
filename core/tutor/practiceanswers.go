package tutor

import (
	"strconv"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A worked answer follows each practice question, with a line for each stage of the job.

func said(key string, args ...vocab.Value) Words {
	return Words{messages.English: {{Kind: Said, Value: vocab.Say(key, args...)}}}
}

func paragraph(key string, args ...vocab.Value) Words {
	return Words{messages.English: {{Kind: Paragraph, Children: said(key, args...)[messages.English]}}}
}

func bullets(lines []vocab.Message) Words {
	var items Prose
	for _, line := range lines {
		items = append(items, Node{Kind: Item, Children: Prose{{Kind: Said, Value: line}}})
	}
	return Words{messages.English: {{Kind: Bullets, Children: items}}}
}

func joined(first, second Words) Words {
	return Words{messages.English: append(first[messages.English], second[messages.English]...)}
}

func eachStage(h *history.History, job *history.Job, explain func(*history.Stage) vocab.Message) Words {
	var lines []vocab.Message
	for _, id := range job.Stages {
		lines = append(lines, explain(h.Stage(id)))
	}
	return bullets(lines)
}

func whyItExists(stage *history.Stage) vocab.Message {
	if stage.Result {
		return vocab.Say("practice.stages.result", vocab.Stage(stage.ID), vocab.RDD(stage.RDD))
	}
	return vocab.Say("practice.stages.map", vocab.Stage(stage.ID), vocab.RDD(stage.RDD), vocab.Shuffle(stage.Shuffle))
}

func whetherItRuns(stage *history.Stage) vocab.Message {
	if stage.Unreached() {
		return vocab.Say("practice.unreached", vocab.Stage(stage.ID))
	}
	switch cause := stage.SkippedFor.(type) {
	case nil:
		return vocab.Say("practice.skipped.runs", vocab.Stage(stage.ID))
	case vocab.Shuffle:
		return vocab.Say("practice.skipped.written", vocab.Stage(stage.ID), cause)
	case vocab.RDD:
		return vocab.Say("practice.skipped.cached", vocab.Stage(stage.ID), cause)
	}
	return vocab.Say("practice.skipped.unneeded", vocab.Stage(stage.ID))
}

func itsTasks(stage *history.Stage) vocab.Message {
	if stage.Unreached() {
		return vocab.Say("practice.unreached", vocab.Stage(stage.ID))
	}
	if stage.Skipped() {
		return vocab.Say("practice.tasks.none", vocab.Stage(stage.ID))
	}
	return vocab.Say("practice.tasks.some", vocab.Stage(stage.ID), vocab.Number(len(stage.Attempts[0].Partitions)), vocab.RDD(stage.RDD))
}

// slipsInCountingTasks gives a reason for each usual wrong total that this job has.
func slipsInCountingTasks(h *history.History, job *history.Job) (reasons []Reason) {
	var ran, skipped int
	for _, id := range job.Stages {
		if stage := h.Stage(id); len(stage.Attempts) > 0 {
			ran += len(stage.Attempts[0].Partitions)
		} else if stage.Skipped() {
			skipped += h.RDD(stage.RDD).Partitions
		}
	}
	if skipped > 0 {
		reasons = append(reasons, slip(ran+skipped, "practice.tasks.withSkipped"))
	}
	if job.Partitions < ran {
		reasons = append(reasons, slip(job.Partitions, "practice.tasks.onlyLast"))
	}
	return reasons
}

func slip(answer int, key string) Reason {
	return Reason{When: Source{Text: strconv.Itoa(answer)}, Text: said(key)}
}
