package eventlog

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// This file reads a log a second time, plainly and with none of the reader's code.

type object map[string]any

// at follows a path of keys, and gives nil where there is nothing.
func (o object) at(path ...string) (value any) {
	value = map[string]any(o)
	for _, key := range path {
		inner, _ := value.(map[string]any)
		value = inner[key]
	}
	return value
}

func (o object) number(path ...string) int64 {
	if text, isText := o.at(path...).(string); isText {
		n, _ := strconv.ParseInt(text, 10, 64)
		return n
	}
	n, _ := o.at(path...).(float64)
	return int64(n)
}

func (o object) text(path ...string) string {
	text, _ := o.at(path...).(string)
	return text
}

func (o object) list(path ...string) (items []object) {
	all, _ := o.at(path...).([]any)
	for _, item := range all {
		items = append(items, item.(map[string]any))
	}
	return items
}

func (o object) kind() string { return strings.TrimPrefix(o.text("Event"), "SparkListener") }

// These are for the events of tasks.
func (o object) info(key string) int64 { return o.number("Task Info", key) }
func (o object) executor() string      { return o.text("Task Info", "Executor ID") }
func (o object) reason() string        { return o.text("Task End Reason", "Reason") }
func (o object) took() int64           { return o.info("Finish Time") - o.info("Launch Time") }
func (o object) succeeded() bool       { return o.reason() == "Success" }
func (o object) speculative() bool     { return o.at("Task Info", "Speculative") == true }
func (o object) spilled() int64        { return o.number("Task Metrics", "Disk Bytes Spilled") }
func (o object) garbage() int64        { return o.number("Task Metrics", "JVM GC Time") }

func (o object) failed() bool {
	return !slices.Contains([]string{"Success", "TaskKilled", "TaskCommitDenied"}, o.reason())
}

func (o object) cause() string {
	return o.reason() + o.text("Task End Reason", "Description") + o.text("Task End Reason", "Block Manager Address", "Executor ID")
}

func (o object) fetched(key string) int64 {
	return o.number("Task Metrics", "Shuffle Read Metrics", key)
}

func (o object) bytesRead() int64 {
	return o.number("Task Metrics", "Input Metrics", "Bytes Read") + o.fetched("Remote Bytes Read") + o.fetched("Local Bytes Read")
}

func (o object) rowsRead() int64 {
	return o.number("Task Metrics", "Input Metrics", "Records Read") + o.fetched("Total Records Read")
}

func parseEvents(t *testing.T, lines []string) (events []object) {
	for _, line := range lines {
		var e object
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			t.Fatal(err)
		}
		events = append(events, e)
	}
	return events
}

type rawAttempt struct {
	start, end, size int64
	over, failed     bool
	// launches has the first event of each task.
	launches, ends, reruns []object
}

type rawJob struct {
	start, end int64
	ended      bool
	query      int64
	stages     []int64
}

type rawLog struct {
	origin, clock, cpus int64
	completed           bool
	jobs                map[int64]*rawJob
	attempts            map[[2]int64]*rawAttempt
	tasks               map[int64]object // the latest event of each, but for a second end
	added, removed      map[string]object
}

func gather(events []object) *rawLog {
	r := &rawLog{cpus: 1, jobs: map[int64]*rawJob{}, attempts: map[[2]int64]*rawAttempt{}, tasks: map[int64]object{}, added: map[string]object{}, removed: map[string]object{}}
	for _, e := range events {
		switch r.clock = max(r.clock, e.number("Timestamp")*pick[int64](strings.HasPrefix(e.kind(), "Block"), 0, 1)); e.kind() {
		case "ApplicationStart":
			r.origin = e.number("Timestamp")
		case "ApplicationEnd":
			r.completed = true
		case "EnvironmentUpdate":
			r.cpus = cmp.Or(e.number("Spark Properties", "spark.task.cpus"), 1)
		case "ExecutorAdded":
			r.added[e.text("Executor ID")] = e
		case "ExecutorRemoved":
			r.removed[e.text("Executor ID")] = e
		case "JobStart":
			r.clock = max(r.clock, e.number("Submission Time"))
			j := &rawJob{start: e.number("Submission Time"), end: r.clock, query: -1}
			if e.at("Properties", "spark.sql.execution.root.id") != nil {
				j.query = e.number("Properties", "spark.sql.execution.root.id")
			}
			for _, info := range e.list("Stage Infos") {
				j.stages = append(j.stages, info.number("Stage ID"))
			}
			r.jobs[e.number("Job ID")] = j
		case "JobEnd":
			if j := r.jobs[e.number("Job ID")]; j != nil {
				j.end, j.ended, r.clock = e.number("Completion Time"), true, max(r.clock, e.number("Completion Time"))
			}
		case "StageSubmitted", "StageCompleted":
			info := object(e["Stage Info"].(map[string]any))
			if a := r.attemptOf(info, max(info.number("Submission Time"), info.number("Completion Time"))); a != nil {
				a.start, a.end, a.size = info.number("Submission Time"), info.number("Completion Time"), info.number("Number of Tasks")
				a.over, a.failed = a.end > 0, info["Failure Reason"] != nil
			}
		case "TaskStart", "TaskEnd":
			r.addTask(e)
		}
	}
	return r
}

// attemptOf is nil for a stage that no job lists. Otherwise the event moves the clock, and the jobs that await an end.
func (r *rawLog) attemptOf(e object, at int64) (a *rawAttempt) {
	key := [2]int64{e.number("Stage ID"), e.number("Stage Attempt ID")}
	for _, j := range r.jobs {
		if slices.Contains(j.stages, key[0]) {
			r.clock, r.attempts[key] = max(r.clock, at), cmp.Or(r.attempts[key], &rawAttempt{})
			a, j.end = r.attempts[key], pick(j.ended, j.end, r.clock)
		}
	}
	return a
}

func (r *rawLog) addTask(e object) {
	a, id := r.attemptOf(e, max(e.info("Launch Time"), e.info("Finish Time"))), e.info("Task ID")
	if a == nil {
		return
	}
	if r.tasks[id] == nil {
		a.launches, r.tasks[id] = append(a.launches, e), e
	}
	if e.reason() == "Resubmitted" {
		a.reruns = append(a.reruns, e)
	} else if e.kind() == "TaskEnd" && !slices.ContainsFunc(a.ends, func(end object) bool { return end.info("Task ID") == id }) {
		a.ends, r.tasks[id] = append(a.ends, e), e
	}
}
