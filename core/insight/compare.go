package insight

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The figures of a run, in the order that a comparison lists them.
const (
	jobs = iota
	stagesRun
	stagesSkipped
	tasks
	shuffles
	stagesUnreached
	retries
	failedTasks
	combining
	mapTasks
	sourceReads
	cacheReads
	shuffledBytes
	spilledBytes
	duration
	firstLocality
)

var localities = [...]string{"PROCESS_LOCAL", "NODE_LOCAL", "RACK_LOCAL", "ANY"}

type figures [firstLocality + len(localities)]int64

func (r *Reading) measure() (f figures) {
	h := r.h
	f[jobs], f[tasks], f[duration] = int64(len(h.Jobs)), int64(len(h.Tasks)), int64(h.Clock.Last())
	for _, stage := range h.Stages {
		switch {
		case stage.Ran():
			f[stagesRun]++
			f[retries] += int64(len(stage.Attempts) - 1)
		case stage.Skipped():
			f[stagesSkipped]++
		default:
			f[stagesUnreached]++
		}
	}
	for _, shuffle := range h.Shuffles {
		if ran, _ := r.writers(shuffle.ID); len(ran) > 0 {
			if f[shuffles]++; RoutingOf(h, shuffle.ID).Combines {
				f[combining]++
			}
		}
	}
	for _, record := range h.RDDs {
		if f[cacheReads] += int64(r.usage[record.ID].cacheHits); record.Source {
			f[sourceReads] += int64(r.usage[record.ID].computed)
		}
	}
	for _, task := range h.Tasks {
		if stage := h.Stage(task.Stage); stage != nil && !stage.Result {
			f[mapTasks]++
		}
		f[shuffledBytes] += task.ShuffleWrite
		f[spilledBytes] += task.Spilled.Bytes
		if task.Failure.Key != "" {
			f[failedTasks]++
		}
		for i, locality := range localities {
			if task.Locality == locality {
				f[firstLocality+i]++
			}
		}
	}
	return f
}

// A Difference is one figure of two runs. Change is its size, and Sign its direction: -1, 0 or 1.
type Difference struct {
	Label                 vocab.Message
	Before, After, Change vocab.Value
	Sign                  int
}

// Compare lists the figures of two runs, but for the minor ones that are 0 in both.
func Compare(before, after *Reading) (differences []Difference) {
	keys := [...]string{
		jobs: "compare.jobs", stagesRun: "compare.stagesRun", stagesSkipped: "compare.stagesSkipped", tasks: "compare.tasks",
		shuffles: "compare.shuffles", combining: "compare.combining", sourceReads: "compare.sourceReads",
		cacheReads: "compare.cacheReads", mapTasks: "compare.mapTasks", duration: "compare.duration",
		stagesUnreached: "compare.stagesUnreached", retries: "compare.retries", failedTasks: "compare.failedTasks",
		shuffledBytes: "compare.shuffledBytes", spilledBytes: "compare.spilledBytes",
	}
	a, b := before.measure(), after.measure()
	for i := range a {
		if i > shuffles && a[i] == 0 && b[i] == 0 {
			continue
		}
		change := b[i] - a[i]
		d := Difference{Before: inUnits(i, a[i]), After: inUnits(i, b[i]), Change: inUnits(i, max(change, -change)), Sign: int(max(-1, min(change, 1)))}
		if i < firstLocality {
			d.Label = vocab.Say(keys[i])
		} else {
			d.Label = vocab.Say("compare.locality", vocab.Code(localities[i-firstLocality]))
		}
		differences = append(differences, d)
	}
	return differences
}

func inUnits(figure int, n int64) vocab.Value {
	switch figure {
	case duration:
		return vocab.Duration(n)
	case shuffledBytes, spilledBytes:
		return vocab.Bytes(n)
	}
	return vocab.Number(n)
}

// TellingJobs picks a job of each run to draw: the first whose stages differ, or else the first. It is -1 for a run with none.
func TellingJobs(before, after *history.History) (int, int) {
	for i := range min(len(before.Jobs), len(after.Jobs)) {
		if shapeOf(before, before.Jobs[i]) != shapeOf(after, after.Jobs[i]) {
			return i, i
		}
	}
	return min(len(before.Jobs)-1, 0), min(len(after.Jobs)-1, 0)
}

func shapeOf(h *history.History, job *history.Job) (shape struct{ stages, tasks int }) {
	for _, id := range job.Stages {
		shape.stages++
		for _, attempt := range h.Stage(id).Attempts {
			shape.tasks += len(attempt.Partitions)
		}
	}
	return shape
}

// TellingQuery picks the query to draw of two runs by its place: the first whose final plans differ, or else the last that both have.
// It is -1 if either has none.
func TellingQuery(before, after *history.History) int {
	alike := func(a, b *history.Operator) bool { return a.Name == b.Name && a.Partitions == b.Partitions }
	both := min(len(before.Queries), len(after.Queries))
	for i := range both {
		if !slices.EqualFunc(before.Queries[i].Final().Root.Tree(), after.Queries[i].Final().Root.Tree(), alike) {
			return i
		}
	}
	return both - 1
}
