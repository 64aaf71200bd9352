package engine

import "github.com/stagewalk/stagewalk/core/history"

// A Summary is the jobs of a run and the RDDs that they reached. As JSON it has
// the form of the recordings of real Spark, so that the two can be compared.
type Summary struct {
	RDDs []RDDSummary `json:"rdds"`
	Jobs []JobSummary `json:"jobs"`
	// Steps is left out unless the program uses DataFrames.
	Steps []StepSummary `json:"steps,omitempty"`
}

// An RDDSummary is an RDD in the lineage of some job.
type RDDSummary struct {
	ID          int                 `json:"id"`
	Class       string              `json:"class"`
	Partitions  int                 `json:"partitions"`
	Partitioner *PartitionerSummary `json:"partitioner"`
	Cached      bool                `json:"cached"` // it was persisted when some job reached it
	Deps        []DependencySummary `json:"deps"`
	Checkpoint  *int                `json:"checkpoint,omitempty"` // if a job reached that too
}

// A PartitionerSummary is an RDD's partitioner.
type PartitionerSummary struct {
	Kind  string `json:"kind"`
	Count int    `json:"count"`
}

// A DependencySummary has Shuffle and MapSideCombine only if it is a shuffle.
type DependencySummary struct {
	Kind           string `json:"kind"`
	Parent         int    `json:"parent"`
	Shuffle        *int   `json:"shuffle,omitempty"`
	MapSideCombine *bool  `json:"mapSideCombine,omitempty"`
}

// A JobSummary has neither an RDD nor stages if it asks for no partitions.
type JobSummary struct {
	ID         int            `json:"id"`
	RDD        *int           `json:"rdd"`
	Partitions int            `json:"partitions"`
	Stages     []StageSummary `json:"stages"`
}

// A StageSummary is of the kind "ShuffleMap", with the shuffle that it writes, or "Result".
type StageSummary struct {
	ID      int    `json:"id"`
	Kind    string `json:"kind"`
	RDD     int    `json:"rdd"`
	Shuffle *int   `json:"shuffle,omitempty"`
	RDDs    []int  `json:"rdds"`
	Parents []int  `json:"parents"`
	Tasks   int    `json:"tasks"`
	// Skipped is what the Spark UI says: of a stage that was not needed, and of one whose job failed before its turn.
	Skipped bool `json:"skipped"`
	// Unreached is set for the second kind, and for a stage that was still to come when the run was stopped.
	Unreached bool `json:"unreached,omitempty"`
}

// Summarize sums up a simulated history.
func Summarize(h *history.History) Summary {
	summary := Summary{RDDs: []RDDSummary{}, Jobs: []JobSummary{}}
	for _, job := range h.Jobs {
		summary.Jobs = append(summary.Jobs, summarizeJob(h, job))
	}
	if len(h.Queries) > 0 {
		summary.Steps = summarizeSteps(h)
	}
	reached, cached := map[int]bool{}, map[int]bool{}
	for _, stage := range h.Stages {
		for _, id := range stage.RDDs {
			reached[id] = true
			cached[id] = cached[id] || h.RDD(id).Persisted.At(stage.Created)
		}
	}
	for _, r := range h.RDDs {
		if !reached[r.ID] {
			continue
		}
		entry := summarizeRDD(r)
		entry.Cached = cached[r.ID]
		if len(r.Checkpoint) > 0 && reached[r.Checkpoint.Last()] {
			entry.Checkpoint = new(r.Checkpoint.Last())
		}
		summary.RDDs = append(summary.RDDs, entry)
	}
	return summary
}

func summarizeRDD(r *history.RDD) RDDSummary {
	entry := RDDSummary{ID: r.ID, Class: r.Class, Partitions: r.Partitions, Deps: []DependencySummary{}}
	if p := r.Partitioner; p != nil {
		entry.Partitioner = &PartitionerSummary{p.Kind, p.Count}
	}
	for _, dep := range r.Deps {
		edge := DependencySummary{Kind: string(dep.Kind), Parent: dep.Parent}
		if dep.Kind == history.Wide {
			edge.Shuffle, edge.MapSideCombine = new(dep.Shuffle), new(dep.MapSideCombine)
		}
		entry.Deps = append(entry.Deps, edge)
	}
	return entry
}

func summarizeJob(h *history.History, job *history.Job) JobSummary {
	entry := JobSummary{ID: job.ID, Partitions: job.Partitions, Stages: []StageSummary{}}
	if job.RDD >= 0 {
		entry.RDD = new(job.RDD)
	}
	for _, id := range job.Stages {
		entry.Stages = append(entry.Stages, summarizeStage(h.Stage(id)))
	}
	return entry
}

func summarizeStage(stage *history.Stage) StageSummary {
	entry := StageSummary{ID: stage.ID, Kind: "Result", RDD: stage.RDD, RDDs: stage.RDDs, Parents: stage.Parents}
	entry.Skipped, entry.Unreached = stage.Skipped() || stage.State.Last() == history.StageUnreached, stage.Unreached()
	if !stage.Result {
		entry.Kind, entry.Shuffle = "ShuffleMap", new(stage.Shuffle)
	}
	for _, attempt := range stage.Attempts {
		entry.Tasks += len(attempt.Partitions)
	}
	return entry
}
