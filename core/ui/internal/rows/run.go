// Package rows draws what each partition holds, and says where a row came from and where it goes.
//
// A stage is a few columns: one for each operator that the learner wrote, one before them for what its reducers fetch,
// and one after them for its shuffle files or its results. A column has a cell for each partition or bucket.
// The run keeps only the count and the first rows of a cell. How rows are related is worked out from those, on request.
package rows

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Run is the rows of one run. It works out each stage when that is first asked about.
type Run struct {
	history *history.History
	rows    history.RunRows

	tasks    map[int][]*history.Task // by stage
	writers  map[mapOutput][]*history.Task
	children map[int][]int // of each stage
	blocks   map[vocab.Partition][]*history.Block
	stages   map[int]*stage
	colours  map[string]int // by key
}

// A mapOutput is what the map tasks for one partition write.
type mapOutput struct{ shuffle, partition int }

// Read indexes a run.
func Read(h *history.History, rows history.RunRows) *Run {
	r := &Run{
		history: h, rows: rows, tasks: map[int][]*history.Task{}, writers: map[mapOutput][]*history.Task{},
		children: map[int][]int{}, blocks: map[vocab.Partition][]*history.Block{}, stages: map[int]*stage{},
	}
	for _, task := range h.Tasks {
		r.tasks[task.Stage] = append(r.tasks[task.Stage], task)
		if stage := h.Stage(task.Stage); !stage.Result {
			output := mapOutput{stage.Shuffle, task.Partition}
			r.writers[output] = append(r.writers[output], task)
		}
	}
	for _, stage := range h.Stages {
		for _, parent := range stage.Parents {
			r.children[parent] = append(r.children[parent], stage.ID)
		}
	}
	for _, block := range h.Blocks {
		r.blocks[block.Partition] = append(r.blocks[block.Partition], block)
	}
	return r
}

// seenBy returns what a task saw, which is nothing if its code never ran.
func (r *Run) seenBy(task *history.Task) *history.TaskRows {
	return cmp.Or(r.rows[task.ID], &history.TaskRows{})
}

// keyColours is how many the stylesheet has.
const keyColours = 8

// colourOf returns the colour of a row's key, or -1. A row that is itself a key, as a word is in a word count, has that colour too.
func (r *Run) colourOf(row history.Row) int {
	if r.colours == nil {
		r.dealColours()
	}
	_, notNumber := strconv.ParseFloat(row.Value, 64) // a number equals some key by chance
	if colour, isKey := r.colours[cmp.Or(row.Key, row.Value)]; isKey && (row.Key != "" || notNumber != nil) {
		return colour
	}
	return -1
}

// dealColours gives the keys their colours in turn, as they first appear, so that the first few all differ.
func (r *Run) dealColours() {
	r.colours = map[string]int{}
	deal := func(rows []history.Row) {
		for _, row := range rows {
			if _, dealt := r.colours[row.Key]; !dealt && history.Exact(row.Key) {
				r.colours[row.Key] = len(r.colours) % keyColours
			}
		}
	}
	for _, task := range r.history.Tasks {
		seen := r.seenBy(task)
		for _, bucket := range seen.Buckets {
			deal(bucket.First)
		}
		for _, spot := range slices.SortedFunc(maps.Keys(seen.Passed), compareSpots) {
			if rdd := r.history.RDD(spot.RDD); rdd != nil && rdd.Class != "HadoopRDD" { // whose keys are offsets that nobody sees
				deal(seen.Passed[spot].First)
			}
		}
	}
}

func compareSpots(a, b history.Spot) int {
	return cmp.Or(a.RDD-b.RDD, a.Step-b.Step, a.Partition-b.Partition)
}

// mostStages is how many of a job's stages are drawn at once.
const mostStages = 12

// A Part is the stages of a job that one picture shows. The zero Part is that of the first job's first stages.
type Part struct{ Job, Page int }

// PartAt returns what to draw at a step. If job is nil, that is the job that comes next, or else the last.
func (r *Run) PartAt(job *history.Job, step int) Part {
	jobs := r.history.Jobs
	if next := slices.IndexFunc(jobs, func(j *history.Job) bool { return j.From > step }); job == nil && next >= 0 {
		job = jobs[next]
	} else if job == nil && len(jobs) > 0 {
		job = jobs[len(jobs)-1]
	}
	if job == nil {
		return Part{}
	}
	part, latest := Part{Job: job.ID}, -1
	if len(job.Stages) <= mostStages {
		return part
	}
	for i, s := range r.stagesOf(job) {
		for _, attempt := range s.Attempts {
			if latest <= attempt.From && attempt.From <= step {
				part.Page, latest = i/mostStages, attempt.From
			}
		}
	}
	return part
}

// stagesOf returns the stages whose rows reach a job's result, parents first. That leaves out those behind a cache.
func (r *Run) stagesOf(job *history.Job) []*stage {
	if job == nil || len(job.Stages) == 0 {
		return nil
	}
	found := []*stage{r.stage(job.Stages[len(job.Stages)-1])}
	seen := map[*stage]bool{}
	for i := 0; i < len(found); i++ {
		for _, parent := range found[i].suppliers() {
			if !seen[parent] {
				found, seen[parent] = append(found, parent), true
			}
		}
	}
	slices.SortFunc(found, func(a, b *stage) int { return a.ID - b.ID })
	return found
}
