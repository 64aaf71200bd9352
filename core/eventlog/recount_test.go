package eventlog

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/container"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A recount checks the numbers of one message after another, and keeps what the message has named so far.
type recount struct {
	*rawLog
	// whole is the log before any line was removed.
	whole *rawLog
	// metrics has the total of each accumulator.
	metrics  []int64
	job      *rawJob
	stage    int64
	attempt  *rawAttempt
	named    []object // tasks
	executor string
}

func keep(events []object, wanted func(object) bool) []object {
	return slices.DeleteFunc(slices.Clone(events), func(e object) bool { return !wanted(e) })
}

func count(events []object, wanted func(object) bool) int64 { return int64(len(keep(events, wanted))) }

func sorted(events []object, measure func(object) int64) (values []int64) {
	for _, e := range events {
		values = append(values, measure(e))
	}
	return slices.Sorted(slices.Values(values))
}

func sum(events []object, measure func(object) int64) (total int64) {
	for _, value := range sorted(events, measure) {
		total += value
	}
	return total
}

func percentage(part, whole int64) int64 {
	return min(100, int64(math.Round(100*float64(part)/float64(max(1, whole)))))
}

func (c *recount) typical(measure func(object) int64) int64 {
	values := sorted(keep(c.attempt.ends, object.succeeded), measure)
	return values[(len(values)-1)/2]
}

func (c *recount) span() int64 { return c.attempt.end - c.attempt.start }

func (c *recount) withinJob() int64 {
	return max(0, min(c.attempt.end, c.job.end)-max(c.attempt.start, c.job.start))
}

func (c *recount) cores(executor string) int64 {
	return c.added[executor].number("Executor Info", "Total Cores")
}

func (c *recount) all(events func(*rawAttempt) []object, inStage func(int64) bool) (all []object) {
	for key, a := range c.attempts {
		if inStage(key[0]) {
			all = append(all, events(a)...)
		}
	}
	return all
}

// busy gives the first job's start, the last one's end, and the milliseconds between them in which any job ran.
func (c *recount) busy() (from, until, busy int64) {
	running := map[int64]bool{}
	for _, j := range c.jobs {
		end := pick(j.ended || c.completed, j.end, c.clock)
		from, until = min(cmp.Or(from, j.start), j.start), max(until, end)
		for at := j.start; at < end; at++ {
			running[at] = true
		}
	}
	return from, until, int64(len(running))
}

// want returns what the numbers of a message should be, in order, or nil for a message that it does not know.
func (c *recount) want(m vocab.Message, got []int64, about vocab.Value) []int64 {
	a, task := c.attempt, object(nil)
	if len(c.named) > 0 {
		task = c.named[len(c.named)-1]
	}
	alike := func(e object) bool { return e.cause() == task.cause() }
	switch m.Key {
	case "log.retry.what":
		return []int64{got[0], c.attempts[[2]int64{c.stage, got[0]}].size}
	case "log.retry.executor", "log.find.executors":
		first := int64(math.MaxInt64)
		for _, id := range pick(m.Key == "log.retry.executor", vocab.List{m.Args[0]}, listOf(m.Args[0])) {
			first = min(first, c.removed[string(id.(vocab.Executor))].number("Timestamp"))
		}
		return []int64{first - c.origin}
	case "log.why.fetch", "log.why.fetchUnknown":
		return []int64{task.number("Task End Reason", "Shuffle ID")}
	case "log.tasks.failed":
		return []int64{count(a.ends, object.failed)}
	case "log.tasks.failedVariously":
		causes := map[string]bool{}
		for _, e := range keep(a.ends, object.failed) {
			causes[e.cause()] = true
		}
		return []int64{count(a.ends, object.failed), int64(len(causes))}
	case "log.tasks.cause":
		return []int64{count(a.ends, alike)}
	case "log.find.tasks":
		return []int64{count(c.all(func(a *rawAttempt) []object { return a.ends }, func(int64) bool { return true }), alike)}
	case "log.tasks.missing": // it says "at least"
		for key, thinned := range c.attempts {
			if thinned == a {
				return []int64{min(got[0], int64(len(c.whole.attempts[key].ends)-len(a.ends)))}
			}
		}
	case "log.tasks.rerun":
		return []int64{int64(len(a.reruns))}
	case "log.tasks.onExecutor":
		return []int64{count(a.reruns, func(e object) bool { return e.executor() == c.executor })}
	case "log.tasks.speculative":
		return []int64{count(a.launches, object.speculative), count(keep(a.ends, object.speculative), object.succeeded)}
	case "log.tasks.overtaken":
		return []int64{task.info("Finish Time") - c.named[0].info("Launch Time"), task.took()}
	case "log.time.single":
		return []int64{c.job.end - c.job.start, c.withinJob()}
	case "log.time.chain":
		return []int64{c.job.end - c.job.start, percentage(c.withinJob(), c.job.end-c.job.start)}
	case "log.time.link":
		return []int64{c.withinJob()}
	case "log.time.tasks", "log.time.someTasks":
		return []int64{c.span(), count(a.ends, object.succeeded), c.typical(object.took), slices.Max(sorted(keep(a.ends, object.succeeded), object.took))}
	case "log.time.queued":
		return []int64{a.launches[0].info("Launch Time") - a.start}
	case "log.time.waves":
		var slots int64
		for id := range c.added {
			slots += min(1, count(a.launches, func(e object) bool { return e.executor() == id })) * (c.cores(id) / c.cpus)
		}
		return []int64{a.size, slots, int64(math.Ceil(float64(a.size) / float64(slots)))}
	case "log.width.few":
		var slots int64
		for id, added := range c.added {
			if added.number("Timestamp") <= a.start && (c.removed[id] == nil || c.removed[id].number("Timestamp") >= a.end) {
				slots += c.cores(id) / c.cpus
			}
		}
		return []int64{a.size, slots, c.span()}
	case "log.width.many":
		return []int64{a.size, c.typical(object.took)}
	case "log.memory.spill":
		return []int64{count(a.ends, func(e object) bool { return e.spilled() > 0 }), sum(a.ends, object.spilled)}
	case "log.memory.garbage":
		measured := keep(a.ends, func(e object) bool { return e["Task Metrics"] != nil })
		return []int64{sum(measured, object.garbage), sum(measured, object.took), percentage(sum(measured, object.garbage), sum(measured, object.took))}
	case "log.slow":
		c.attempt = c.attempts[[2]int64{task.number("Stage ID"), task.number("Stage Attempt ID")}]
		return []int64{task.took()}
	case "log.slow.last":
		others := keep(a.ends, func(e object) bool { return e.succeeded() && e.info("Task ID") != task.info("Task ID") })
		return []int64{task.info("Finish Time") - slices.Max(sorted(others, func(e object) int64 { return e.info("Finish Time") }))}
	case "log.slow.share":
		return []int64{percentage(task.took(), c.span())}
	case "log.slow.skew", "log.slow.skewAndSpill":
		return []int64{task.bytesRead(), c.typical(object.bytesRead)}
	case "log.slow.skewedRows":
		return []int64{task.rowsRead(), c.typical(object.rowsRead)}
	case "log.slow.spill":
		return []int64{task.spilled()}
	case "log.slow.garbage":
		return []int64{task.garbage()}
	case "log.slow.fetching":
		return []int64{task.fetched("Fetch Wait Time")}
	case "log.slow.loading":
		return []int64{task.number("Task Metrics", "Executor Deserialize Time")}
	case "log.locality.level":
		launches := c.all(func(a *rawAttempt) []object { return a.launches }, func(stage int64) bool {
			return about == vocab.Stage(stage) || c.job != nil && slices.Contains(c.job.stages, stage)
		})
		return []int64{count(launches, func(e object) bool { return vocab.Code(e.text("Task Info", "Locality")) == m.Args[1] })}
	case "log.query.jobs":
		jobs := slices.DeleteFunc(slices.Collect(maps.Values(c.jobs)), func(j *rawJob) bool { return j.query != c.job.query })
		return []int64{c.job.query, int64(len(jobs))}
	case "log.find.time":
		_, _, busy := c.busy()
		return []int64{c.clock - c.origin, busy, int64(len(c.jobs))}
	case "log.find.idle":
		from, until, busy := c.busy()
		var offered int64
		for id, added := range c.added {
			offered += c.cores(id) * max(0, min(until, cmp.Or(c.removed[id].number("Timestamp"), until))-max(from, added.number("Timestamp")))
		}
		used := sum(c.all(func(a *rawAttempt) []object { return a.ends }, func(int64) bool { return true }), func(e object) int64 {
			return max(0, min(until, e.info("Finish Time"))-e.info("Launch Time"))
		})
		return []int64{until - from, percentage(used*c.cpus, offered), until - from - busy}
	case "log.find.retry":
		return []int64{a.size, c.span()}
	case "log.find.recomputed":
		var took int64
		for _, stage := range listOf(m.Args[1])[1:] {
			c.name(stage)
			took += c.span()
		}
		return []int64{took}
	case "log.join.multiplies", "log.adapted.joinSized":
		return slices.DeleteFunc(slices.Clone(got), func(n int64) bool { return !slices.Contains(c.metrics, n) })
	}
	return nil
}

func listOf(value vocab.Value) vocab.List {
	list, _ := value.(vocab.List)
	return list
}

// name takes note of a thing that a message names, and reports whether the value is one.
func (c *recount) name(value vocab.Value) bool {
	switch v := value.(type) {
	case vocab.Job:
		c.job = c.jobs[int64(v)]
	case vocab.Stage:
		c.stage, c.attempt = int64(v), c.attempts[[2]int64{int64(v), 0}]
	case vocab.Task:
		c.named = append(c.named, c.tasks[int64(v)])
	case vocab.Executor:
		c.executor = string(v)
	case vocab.Message:
		if v.Key != "log.attempt" {
			return false
		}
		c.attempt = c.attempts[[2]int64{int64(v.Args[0].(vocab.Stage)), int64(v.Args[1].(vocab.Number))}]
	default:
		return false
	}
	return true
}

func (c recount) check(t *testing.T, m vocab.Message, about vocab.Value, seen map[string]bool) {
	var got []int64
	var inner vocab.List
	for _, arg := range m.Args {
		switch v := arg.(type) {
		case vocab.Number:
			got = append(got, int64(v))
		case vocab.Bytes:
			got = append(got, int64(v))
		case vocab.Duration:
			got = append(got, time.Duration(v).Milliseconds())
		default:
			if !c.name(arg) {
				inner = append(append(inner, arg), listOf(arg)...)
			}
		}
	}
	if len(got) > 0 {
		seen[m.Key] = true
		if want := c.want(m, got, about); !slices.Equal(got, want) {
			t.Errorf("%s about %#v has %v, want %v", m.Key, about, got, want)
		}
	}
	for _, value := range inner {
		if message, isMessage := value.(vocab.Message); isMessage {
			c.check(t, message, about, seen)
		}
	}
}

// metricTotals adds up what the tasks and the driver sent for each accumulator. The reader uses the stages' totals instead.
func metricTotals(events []object) []int64 {
	totals := map[float64]int64{}
	for _, e := range events {
		for _, update := range e.list("Task Info", "Accumulables") {
			totals[update["ID"].(float64)] += update.number("Update")
		}
		pairs, _ := e["accumUpdates"].([]any)
		for _, pair := range pairs {
			totals[pair.([]any)[0].(float64)] += int64(pair.([]any)[1].(float64))
		}
	}
	return slices.Collect(maps.Values(totals))
}

func linesOf(t *testing.T, stored string) (lines []string) {
	reader := container.Reader{Visit: func(line container.Line) error { lines = append(lines, string(line.Text)); return nil }}
	if err := reader.Read(folder{"log": stored}.files()); err != nil {
		t.Fatal(err)
	}
	return lines
}

// randomApplication has jobs of one stage, whose tasks fail, spill, straggle and lose their output.
func randomApplication(random *rand.Rand) string {
	s := newScript()
	s.event("EnvironmentUpdate", `"Spark Properties":{"spark.task.cpus":"%d"}`, 1+random.IntN(2))
	for id := range 3 {
		s.event("ExecutorAdded", `"Executor ID":"%d","Timestamp":1000,"Executor Info":{"Total Cores":%d}`, id, 2+random.IntN(4))
	}
	for id := range 5 {
		s.now += random.IntN(4000)
		size, start := []int{1, 4, 9, 30}[random.IntN(4)], s.now
		if id == 0 && random.IntN(4) == 0 {
			size = 200
		}
		stage := fmt.Sprintf(`{"Stage ID":%d,"Number of Tasks":%d,"Submission Time":%d`, id, size, start)
		s.startJob(id, "", stage+"}")
		s.event("StageSubmitted", `"Stage Info":%s}`, stage)
		for index, launch := 0, start+random.IntN(600); index < size; index++ {
			for number, done := 0, false; !done; number++ {
				done = s.randomTask(random, id, index, number, launch)
			}
		}
		s.event("StageCompleted", `"Stage Info":%s,"Completion Time":%d}`, stage, s.now)
		s.endJob(id)
	}
	s.event("ApplicationEnd", `"Timestamp":%d`, s.now)
	return s.String()
}

func (s *script) randomTask(random *rand.Rand, stage, index, number, launch int) (done bool) {
	took, metrics := 20+random.IntN(50), `"JVM GC Time":1`
	if random.IntN(6) == 0 {
		n := 2_000_000 + random.IntN(1000)
		took, metrics = 2000+random.IntN(2000), []string{
			`"JVM GC Time":1900`, `"Executor Deserialize Time":1900`, `"Shuffle Read Metrics":{"Fetch Wait Time":1900}`, fmt.Sprint(`"Disk Bytes Spilled":`, n),
			fmt.Sprintf(`"Input Metrics":{"Records Read":%d}`, n), fmt.Sprintf(`"Disk Bytes Spilled":7,"Input Metrics":{"Bytes Read":%d}`, n),
		}[random.IntN(6)]
	}
	info := fmt.Sprintf(`"Stage ID":%d,"Task Info":{"Task ID":%d,"Index":%d,"Attempt":%d,"Executor ID":"%d","Locality":%q,"Launch Time":%d`,
		stage, s.tasks, index, number, random.IntN(3), []string{"ANY", "NODE_LOCAL"}[random.IntN(2)], launch)
	s.tasks, s.now = s.tasks+1, max(s.now, launch+took)
	end := func(reason string) {
		s.event("TaskEnd", `%s,"Finish Time":%d},"Task End Reason":{"Reason":%s},"Task Metrics":{%s}`, info, launch+took, reason, metrics)
	}
	s.event("TaskStart", "%s}", info)
	failures := []string{`"ExceptionFailure","Description":"one"`, `"ExceptionFailure","Description":"another"`, `"FetchFailed","Shuffle ID":4`, `"TaskKilled"`}
	if fate := random.IntN(16); fate < len(failures) {
		end(failures[fate])
		return false
	} else if end(`"Success"`); fate == len(failures) {
		end(`"Resubmitted"`)
		return false
	}
	return true
}

func TestEveryNumberInANoteIsCountedAgain(t *testing.T) {
	logs := map[string]string{"lost-executor": recorded(t, lostExecutor)}
	for _, name := range []string{"actions", "speculation", "skew", "spill", "out-of-memory", "join-changed", "join-multiplies", "python-error", "failed"} {
		logs[name] = application(t, name+"-4.1")
	}
	for seed := range uint64(12) {
		logs[fmt.Sprint("random-", seed)] = randomApplication(rand.New(rand.NewPCG(seed, 1)))
	}
	seen := map[string]bool{}
	for name, stored := range logs {
		lines := linesOf(t, stored)
		events := parseEvents(t, lines)
		whole, metrics := gather(events), metricTotals(events)
		for seed := range uint64(8) {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				random, text, kept := rand.New(rand.NewPCG(seed, 2)), strings.Builder{}, []object{}
				for i, e := range events {
					droppable := slices.ContainsFunc([]string{"Job", "Stage", "Task"}, func(kind string) bool { return strings.HasPrefix(e.kind(), kind) })
					if !droppable || random.IntN(40) >= int(seed) {
						text.WriteString(lines[i] + "\n")
						kept = append(kept, e)
					}
				}
				told := reportOf(t, text.String())
				c := recount{rawLog: gather(kept), whole: whole, metrics: metrics}
				for _, note := range allNotes(told) {
					about := c
					about.name(note.About)
					about.check(t, note.Message, note.About, seen)
					c.checkQualified(t, note)
				}
			})
		}
	}
	if len(seen) < 37 {
		t.Errorf("only these %d kinds of message were counted: %v", len(seen), slices.Sorted(maps.Keys(seen)))
	}
}

// checkQualified wants a mark on each note about a stage that succeeded with fewer successes in the log than it has tasks.
func (c recount) checkQualified(t *testing.T, note logreport.Note) {
	if c.name(note.About); c.attempt == nil || !c.attempt.over || c.attempt.failed {
		return
	}
	if count(c.attempt.ends, object.succeeded) < c.attempt.size && !note.Partial {
		t.Errorf("%s about %#v is not marked", note.Message.Key, note.About)
	}
}
