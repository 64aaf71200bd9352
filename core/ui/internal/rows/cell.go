package rows

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// afterTheRun is a step by which everything has happened.
const afterTheRun = trace.Never - 1

// A cell is one partition of a column. Part is the reducer of a bucket, the shuffle of fetched rows, and otherwise 0.
type cell struct {
	*column
	partition, part int
}

// A status is why a cell holds what it does. It is a word of the stylesheet and of the catalogs.
type status string

const (
	awaited   status = "awaited"
	computing status = "computing"
	filled    status = "filled"
	unknown   status = "unknown"
	unneeded  status = "unneeded"
	failed    status = "failed"
	lost      status = "lost"
)

// A content is what a cell holds at some step.
type content struct {
	status status
	history.Rows
	// task is the one that the status is due to, if any is.
	task      *history.Task
	fromCache bool
}

// cellsOf returns a partition's cell or, where it has several parts, those for a column of fetched rows.
func (c *column) cellsOf(partition int) (cells []cell) {
	if c.kind != fetchedKind {
		return []cell{{c, partition, 0}}
	}
	for _, shuffle := range c.shuffles() {
		cells = append(cells, cell{c, partition, shuffle})
	}
	return cells
}

// inputs returns the cells of its own stage that a cell is made from, in the order in which it reads them.
func (c cell) inputs() (cells []cell) {
	for _, route := range c.routes {
		for _, partition := range route.partitionsFor(c.partition) {
			cells = append(cells, route.from.cellsOf(partition)...)
		}
	}
	return cells
}

// cellsOfTask returns those that the task for a partition may fill, from the end backwards. Its buckets count as one.
func (s *stage) cellsOfTask(partition int) []cell {
	cells, seen := []cell{{s.end(), partition, 0}}, map[cell]bool{}
	for i := 0; i < len(cells); i++ {
		for _, input := range cells[i].inputs() {
			if !seen[input] {
				cells, seen[input] = append(cells, input), true
			}
		}
	}
	return cells
}

// tasks returns those that work on a cell, in the order of their launch. Those of a bucket may be an earlier job's.
func (c cell) tasks() []*history.Task {
	s := c.stage
	if c.kind == filesKind {
		return s.run.writers[mapOutput{s.Shuffle, c.partition}]
	}
	if s.workers == nil {
		s.workers = map[cell][]*history.Task{}
		for _, task := range s.run.tasks[s.ID] {
			for _, worked := range s.cellsOfTask(task.Partition) {
				s.workers[worked] = append(s.workers[worked], task)
			}
		}
	}
	return s.workers[c]
}

func succeededBy(task *history.Task, step int) bool {
	return task.Outcome == history.TaskSucceeded && task.Until <= step
}

// lostBy reports whether the files that a task wrote are gone at a step.
func (r *Run) lostBy(task *history.Task, step int) bool {
	stage := r.history.Stage(task.Stage)
	if stage.Result {
		return false
	}
	change, changed := r.history.Shuffle(stage.Shuffle).Outputs[task.Partition].Latest(step)
	return changed && change.Value == "" && change.Step > task.Until
}

// at returns what a cell holds at a step: the work of the last task to succeed, unless that is lost and being made again.
func (c cell) at(step int) content {
	var latest *history.Task
	for _, task := range slices.Backward(c.tasks()) {
		if task.From > step {
			continue
		}
		if latest == nil || latest.Speculative && !latest.Holds(step) && task.Holds(step) { // a straggler may outlive its copy
			latest = task
		}
		if succeededBy(task, step) && !c.stage.run.lostBy(task, step) {
			return c.seenBy(task)
		}
	}
	if held := c.final(); held.fromCache && c.stored(step) {
		return held // a block is there before the task that reads it
	}
	switch {
	case latest == nil && c.stage.State.At(step) == history.StageDone:
		return content{status: unneeded}
	case latest == nil, c.kind == resultKind && !latest.Holds(step):
		return content{status: awaited}
	case succeededBy(latest, step) && c.kind == filesKind:
		return content{status: lost, task: latest}
	case succeededBy(latest, step), c.kind == fetchedKind && latest.Holds(step) && latest.Outcome != history.TaskFetchFailed:
		return c.seenBy(latest)
	case latest.Holds(step):
		return content{status: computing, task: latest}
	}
	return content{status: failed, task: latest}
}

// final returns the most that a cell ever holds.
func (c cell) final() content {
	for _, task := range slices.Backward(c.tasks()) {
		if task.Outcome == history.TaskSucceeded || c.kind == fetchedKind && task.Outcome != history.TaskFetchFailed {
			return c.seenBy(task)
		}
	}
	return content{status: awaited}
}

// seenBy returns what one task had in a cell.
func (c cell) seenBy(task *history.Task) content {
	seen, partition := c.stage.run.seenBy(task), vocab.Partition{RDD: c.rdd.ID, Index: c.partition}
	held := content{status: filled, task: task}
	var rows *history.Rows
	switch c.kind {
	case operatorKind:
		rows = seen.Passed[history.Spot{RDD: c.rdd.ID, Step: c.step, Partition: c.partition}]
		held.fromCache = c.point == endOf(c.rdd) && slices.Contains(task.CacheHits, partition)
	case fetchedKind:
		rows = seen.Fetched[history.Share{Shuffle: c.part, Reducer: c.partition}]
	case filesKind:
		rows = new(seen.Bucket(c.part))
	case resultKind:
		rows = &seen.Returned
	}
	_, checkpointed := c.rdd.Checkpoint.Latest(task.From)
	reached := c == cell{c.stage.end(), c.partition, c.part} || held.fromCache || checkpointed || slices.Contains(task.Computed, partition)
	switch lostSight := seen.Unknown.Key != ""; {
	case rows == nil && !reached && (task.Outcome == history.TaskSucceeded || !lostSight):
		held.status = unneeded
	case rows == nil, lostSight && (!rows.Whole || c.column == c.stage.end()):
		held.status = unknown
	default:
		held.Rows = *rows
	}
	return held
}

// complete reports whether every row of a cell is among those that were kept.
func (c content) complete() bool { return c.Count == len(c.First) }

// readInPart reports whether the task of an operator's cell stopped before it had asked for all the rows.
func (c cell) readInPart(held content) bool {
	return c.kind == operatorKind && held.Count > 0 && !held.Whole
}

// stored reports whether some executor has the cell's rows in its cache at a step.
func (c cell) stored(step int) bool {
	blocks := c.stage.run.blocks[vocab.Partition{RDD: c.rdd.ID, Index: c.partition}]
	return c.kind == operatorKind && c.point == endOf(c.rdd) && slices.ContainsFunc(blocks, func(b *history.Block) bool { return b.Holds(step) })
}

// place is what a sentence calls a cell.
func (c cell) place() vocab.Message {
	partition := vocab.Number(c.partition)
	switch c.kind {
	case fetchedKind:
		if _, usual := c.portion(); !usual {
			return vocab.Say("flow.place.portion", partition, vocab.Shuffle(c.part))
		}
		return vocab.Say("flow.place.fetched", partition, vocab.Shuffle(c.part))
	case filesKind:
		return vocab.Say("flow.place.bucket", partition, vocab.Number(c.part))
	case resultKind:
		return vocab.Say("flow.place.result", partition)
	}
	return vocab.Say("flow.place.partition", partition, c.code())
}

// subject is what a click on the cell selects.
func (c cell) subject() vocab.Value {
	switch c.kind {
	case operatorKind:
		return vocab.Partition{RDD: c.rdd.ID, Index: c.partition}
	case fetchedKind:
		return vocab.Shuffle(c.part)
	}
	return c.column.subject()
}

// id names a cell in the document. It is the same at every step.
func (c cell) id() string {
	return fmt.Sprintf("%d-%d-%d-%d", c.stage.ID, c.column.index, c.partition, c.part)
}

// A row is one of the first rows of a cell.
type row struct {
	cell
	index int
}

func (r row) name() vocab.Row { return vocab.Row(fmt.Sprint(r.cell.id(), "-", r.index)) }

// ElementOf returns the id of a row's element.
func ElementOf(name vocab.Row) string { return "row-" + string(name) }

// find returns the row of a name, if its cell has such a row at some time.
func (r *Run) find(name vocab.Row) (found row, ok bool) {
	var stage, column int
	_, err := fmt.Sscan(strings.ReplaceAll(string(name), "-", " "), &stage, &column, &found.partition, &found.part, &found.index)
	if err != nil || r.history.Stage(stage) == nil || column >= len(r.stage(stage).columns) {
		return row{}, false
	}
	found.column = r.stage(stage).columns[column]
	return found, found.partition < found.partitions && found.index < len(found.final().First)
}

// Locate returns the partition that a row is in or is written from, and the call in the program that made it.
func (r *Run) Locate(name vocab.Row) (vocab.Partition, vocab.Span, bool) {
	found, ok := r.find(name)
	if !ok {
		return vocab.Partition{}, vocab.Span{}, false
	}
	return vocab.Partition{RDD: found.rdd.ID, Index: found.partition}, found.call.Site, true
}
