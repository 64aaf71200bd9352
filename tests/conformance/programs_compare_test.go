package conformance

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
)

// Spark keeps a stage's shuffles in a hash set, so it numbers sibling stages differently from
// run to run. Stages are therefore matched by the shuffle that they write, and their ids pass
// if Spark would have given them under one order of all the program's shuffles.

// compareSummaries lists the differences between a recording and a prediction.
func compareSummaries(want, got engine.Summary) (differences []string) {
	wanted, found := summaryFacts(want), summaryFacts(got)
	subjects := maps.Clone(wanted)
	maps.Copy(subjects, found)
	for _, subject := range slices.Sorted(maps.Keys(subjects)) {
		if wanted[subject] != found[subject] {
			differences = append(differences, fmt.Sprintf("%s:\n Spark: %s\n  ours: %s", subject, wanted[subject], found[subject]))
		}
	}
	if len(differences) == 0 && !someOrderNumbers(got.Jobs, firstStageIDs(want), shuffleOrder{}) {
		return []string{"Spark cannot number the stages this way"}
	}
	return differences
}

// resultStage stands where a map stage has its shuffle's id.
const resultStage = -1

func shuffleOfStage(stage engine.StageSummary) int {
	if stage.Shuffle == nil {
		return resultStage
	}
	return *stage.Shuffle
}

// summaryFacts describes each RDD, job and stage with no stage id in it.
func summaryFacts(summary engine.Summary) map[string]string {
	facts := map[string]string{}
	state := func(subject string, fact any) {
		text, _ := json.Marshal(fact)  // plain structs of numbers and strings
		facts[subject] += string(text) // so a subject that appears twice differs
	}
	for _, r := range summary.RDDs {
		state(fmt.Sprintf("RDD %3d", r.ID), r)
	}
	for _, job := range summary.Jobs {
		for _, stage := range job.Stages {
			stage.ID, stage.Parents = 0, slices.Sorted(slices.Values(parentShuffles(job, stage)))
			stage.Unreached = false // which Spark does not report
			stage.RDDs = slices.Sorted(slices.Values(stage.RDDs))
			state(fmt.Sprintf("job %3d, stage of shuffle %d", job.ID, shuffleOfStage(stage)), stage)
		}
		job.Stages = nil
		state(fmt.Sprintf("job %3d", job.ID), job)
	}
	return facts
}

func parentShuffles(job engine.JobSummary, stage engine.StageSummary) (shuffles []int) {
	const unknownStage = -2
	for _, id := range stage.Parents {
		shuffle := unknownStage
		if i := slices.IndexFunc(job.Stages, func(s engine.StageSummary) bool { return s.ID == id }); i >= 0 {
			shuffle = shuffleOfStage(job.Stages[i])
		}
		shuffles = append(shuffles, shuffle)
	}
	return shuffles
}

// firstStageIDs gives the first stage that each job created. It may share earlier ones with a job that was still running.
func firstStageIDs(summary engine.Summary) map[int]int {
	first, seen := map[int]int{}, map[int]bool{}
	for _, job := range summary.Jobs {
		for _, stage := range job.Stages {
			if least, found := first[job.ID]; !seen[stage.ID] && (!found || stage.ID < least) {
				first[job.ID] = stage.ID
			}
			seen[stage.ID] = true
		}
	}
	return first
}

// A shuffleOrder holds the pairs {a, b} for which it is decided that a is visited before b.
type shuffleOrder map[[2]int]bool

// with adds that a comes before b, and all that follows from it.
func (o shuffleOrder) with(a, b int) shuffleOrder {
	earlier, later := []int{a}, []int{b}
	for pair := range o {
		if pair[1] == a {
			earlier = append(earlier, pair[0])
		}
		if pair[0] == b {
			later = append(later, pair[1])
		}
	}
	extended := maps.Clone(o)
	for _, x := range earlier {
		for _, y := range later {
			extended[[2]int{x, y}] = true
		}
	}
	return extended
}

// someOrderNumbers searches for one order that explains every job, deciding pairs as they are needed.
func someOrderNumbers(jobs []engine.JobSummary, firstIDs map[int]int, order shuffleOrder) bool {
	for i, job := range jobs {
		if len(job.Stages) == 0 {
			continue
		}
		replay := &stageReplay{job: job, order: order, nextID: firstIDs[job.ID], created: map[int]bool{}}
		for _, stage := range job.Stages {
			replay.created[shuffleOfStage(stage)] = stage.ID < replay.nextID
		}
		fits := replay.create(resultStage)
		if pair := replay.undecided; pair != nil {
			return someOrderNumbers(jobs[i:], firstIDs, order.with(pair[0], pair[1])) ||
				someOrderNumbers(jobs[i:], firstIDs, order.with(pair[1], pair[0]))
		}
		if !fits {
			return false
		}
	}
	return true
}

// A stageReplay creates a job's stages as Spark does, and checks that each gets the id that it has.
type stageReplay struct {
	job       engine.JobSummary
	order     shuffleOrder
	nextID    int
	created   map[int]bool
	undecided *[2]int // the first pair that the order could not compare
}

func (r *stageReplay) stage(shuffle int) engine.StageSummary {
	return r.job.Stages[slices.IndexFunc(r.job.Stages, func(s engine.StageSummary) bool { return shuffleOfStage(s) == shuffle })]
}

func (r *stageReplay) parents(shuffle int) []int {
	return slices.SortedFunc(slices.Values(parentShuffles(r.job, r.stage(shuffle))), func(a, b int) int {
		if r.order[[2]int{a, b}] {
			return -1
		}
		if !r.order[[2]int{b, a}] && r.undecided == nil {
			r.undecided = &[2]int{min(a, b), max(a, b)}
		}
		return 1
	})
}

func (r *stageReplay) create(shuffle int) bool {
	for _, parent := range r.parents(shuffle) {
		if !r.getOrCreate(parent) {
			return false
		}
	}
	r.created[shuffle] = true
	r.nextID++
	return r.stage(shuffle).ID == r.nextID-1
}

func (r *stageReplay) getOrCreate(shuffle int) bool {
	if r.created[shuffle] {
		return true
	}
	for _, ancestor := range slices.Backward(r.missingAncestors(shuffle)) {
		if !r.created[ancestor] && !r.create(ancestor) {
			return false
		}
	}
	return r.create(shuffle)
}

func (r *stageReplay) missingAncestors(shuffle int) (found []int) {
	visited := map[int]bool{}
	for stack := []int{shuffle}; len(stack) > 0; {
		current := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if id := r.stage(current).RDD; !visited[id] {
			visited[id] = true
			missing := slices.DeleteFunc(r.parents(current), func(parent int) bool { return r.created[parent] })
			found, stack = append(found, missing...), append(stack, missing...)
		}
	}
	return found
}

func TestEveryProgramRecordingAgreesWithItself(t *testing.T) {
	for _, path := range programRecordings(t) {
		if differences := compareSummaries(readSummary(t, path), readSummary(t, path)); len(differences) > 0 {
			t.Errorf("%s: %v", path, differences)
		}
	}
}

func TestProgramComparerReportsEachKindOfChange(t *testing.T) {
	const path = "testdata/programs/textbook-diagram.scala.json"
	changes := map[string]func(*engine.Summary){
		"class":       func(s *engine.Summary) { s.RDDs[0].Class = "Other" },
		"partitions":  func(s *engine.Summary) { s.RDDs[0].Partitions++ },
		"cached":      func(s *engine.Summary) { s.RDDs[0].Cached = !s.RDDs[0].Cached },
		"dependency":  func(s *engine.Summary) { s.RDDs[1].Deps[0].Parent++ },
		"missing RDD": func(s *engine.Summary) { s.RDDs = s.RDDs[1:] },
		"RDD twice":   func(s *engine.Summary) { s.RDDs = append(s.RDDs, s.RDDs[0]) },
		"job's RDD":   func(s *engine.Summary) { s.Jobs[0].RDD = nil },
		"tasks":       func(s *engine.Summary) { s.Jobs[0].Stages[0].Tasks++ },
		"skipped":     func(s *engine.Summary) { s.Jobs[0].Stages[0].Skipped = true },
		"parents":     func(s *engine.Summary) { s.Jobs[0].Stages[2].Parents = nil },
		"stage ids":   func(s *engine.Summary) { renumberStages(s, []int{1, 2, 3}) },
	}
	for name, change := range changes {
		changed := readSummary(t, path)
		change(&changed)
		if len(compareSummaries(readSummary(t, path), changed)) == 0 {
			t.Errorf("a change of %s went unnoticed", name)
		}
	}
}

// Of the 24 numberings of these four stages, three put parents first, and real Spark makes two.
func TestOnlySiblingOrderIsFree(t *testing.T) {
	const path = "testdata/programs/textbook-diagram-map-drops-partitioner.scala.json"
	accepted := 0
	for n := range 4 * 4 * 4 * 4 {
		ids := []int{n & 3, n >> 2 & 3, n >> 4 & 3, n >> 6}
		renumbered := readSummary(t, path)
		renumberStages(&renumbered, ids)
		if len(compareSummaries(readSummary(t, path), renumbered)) == 0 {
			accepted++
		}
	}
	if accepted != 2 {
		t.Errorf("%d numberings were accepted, want 2", accepted)
	}
}

func renumberStages(summary *engine.Summary, ids []int) {
	for i := range summary.Jobs[0].Stages {
		stage := &summary.Jobs[0].Stages[i]
		stage.ID = ids[stage.ID]
		for j, parent := range stage.Parents {
			stage.Parents[j] = ids[parent]
		}
	}
}
