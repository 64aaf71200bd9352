package graph

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A phrase is a message whose arguments are numbers. A large picture says the same few over and over.
type phrase struct {
	key     string
	numbers [3]int
}

func (p *Picture) spoken(said phrase) string {
	text, known := p.phrases[said]
	if !known {
		text = p.say.Say(said.key, vocab.Number(said.numbers[0]), vocab.Number(said.numbers[1]), vocab.Number(said.numbers[2]))
		p.phrases[said] = text
	}
	return text
}

// signOf returns the symbol that says a stage's state without colour.
func signOf(state history.StageState) string {
	switch state {
	case history.StageWaiting:
		return "◷ "
	case history.StageRunning:
		return "► "
	case history.StageDone:
		return "✓ "
	case history.StageSkipped:
		return "» "
	case history.StageUnreached:
		return "– "
	case history.StageFailed:
		return "✕ "
	}
	return ""
}

func (p *Picture) caption(stage *history.Stage, step int) string {
	return signOf(stage.State.At(step)) + p.spoken(p.status(stage, step))
}

// longestCaptions returns each caption of a stage at its longest. A count only grows while the stage
// runs, and the parents that it waits for change only when one of them does.
func (p *Picture) longestCaptions(stage *history.Stage) []string {
	captions := []string{p.caption(stage, trace.Never-1)}
	for _, change := range stage.State {
		captions = append(captions, p.caption(stage, change.Step))
		if change.Value == history.StageWaiting {
			for count := range min(len(stage.Parents), 2) {
				captions = append(captions, signOf(change.Value)+p.spoken(waitingFor(stage.Parents[len(stage.Parents)-1-count:])))
			}
		}
	}
	for _, attempt := range stage.Attempts {
		captions = append(captions, signOf(history.StageRunning)+p.spoken(progress(attempt, len(attempt.Partitions))))
	}
	return captions
}

func (p *Picture) status(stage *history.Stage, step int) phrase {
	switch stage.State.At(step) {
	case history.StageWaiting:
		return waitingFor(slices.DeleteFunc(slices.Clone(stage.Parents), func(id int) bool { return !p.pending(id, step) }))
	case history.StageRunning:
		for _, attempt := range slices.Backward(stage.Attempts) {
			if attempt.Holds(step) {
				return progress(attempt, len(p.finished(stage, attempt, step)))
			}
		}
		return phrase{key: "graph.stage.running"}
	case history.StageDone:
		return phrase{key: "graph.stage.done"}
	case history.StageSkipped:
		return phrase{key: "graph.stage.skipped"}
	case history.StageUnreached:
		return phrase{key: "graph.stage.unreached"}
	case history.StageFailed:
		return phrase{key: "graph.stage.failed"}
	}
	return phrase{key: "graph.stage.created"}
}

// pending reports whether a stage has been submitted and has yet to finish.
func (p *Picture) pending(id, step int) bool {
	stage := p.history.Stage(id)
	if stage == nil {
		return false
	}
	state := stage.State.At(step)
	return state == history.StageWaiting || state == history.StageRunning || state == history.StageFailed
}

func waitingFor(parents []int) phrase {
	parents = slices.Sorted(slices.Values(parents))
	switch len(parents) {
	case 0:
		return phrase{key: "graph.stage.waiting"}
	case 1:
		return phrase{"graph.stage.waitingForOne", [3]int{parents[0]}}
	case 2:
		return phrase{"graph.stage.waitingForTwo", [3]int{parents[0], parents[1]}}
	}
	return phrase{"graph.stage.waitingForMany", [3]int{len(parents)}}
}

func progress(attempt *history.Attempt, done int) phrase {
	if attempt.Number > 0 {
		return phrase{"graph.stage.retry", [3]int{done, len(attempt.Partitions), attempt.Number}}
	}
	return phrase{"graph.stage.progress", [3]int{done, len(attempt.Partitions)}}
}

// finished returns the partitions whose tasks have succeeded in an attempt, or in any if it is nil.
func (p *Picture) finished(stage *history.Stage, attempt *history.Attempt, step int) []int {
	var partitions []int
	for _, task := range p.tasks[stage.ID] {
		if task.Until <= step && task.Outcome == history.TaskSucceeded && (attempt == nil || task.StageAttempt == attempt.Number) {
			partitions = append(partitions, task.Partition)
		}
	}
	slices.Sort(partitions)
	return slices.Compact(partitions)
}

// outputs returns the map partitions of a stage whose output the tracker knows, and those whose output it has struck off.
func (p *Picture) outputs(stage *history.Stage, step int) (known, lost []int) {
	if shuffle := p.history.Shuffle(stage.Shuffle); shuffle != nil {
		for partition, output := range shuffle.Outputs {
			if change, written := output.Latest(step); change.Value != "" {
				known = append(known, partition)
			} else if written {
				lost = append(lost, partition)
			}
		}
	}
	return known, lost
}

// stored returns the partitions of an RDD that some executor has cached.
func (p *Picture) stored(r *history.RDD, step int) []int {
	var partitions []int
	for _, block := range p.blocksOf(r) {
		if block.Holds(step) {
			partitions = append(partitions, block.Partition.Index)
		}
	}
	slices.Sort(partitions)
	return slices.Compact(partitions)
}
