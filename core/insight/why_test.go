package insight

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func inWords(speaker messages.Speaker, e Explanation) string {
	words := messages.Plain(speaker.Sentence(e.Title))
	for _, reason := range e.Reasons {
		words += "\n" + messages.Plain(speaker.Sentence(reason))
	}
	return words
}

func TestWhy(t *testing.T) {
	const reused, cached = "p.count()\np.collect()", "p.cache().count()\np.collect()"
	const checkpointed = "sc.setCheckpointDir(\"d\"); b.checkpoint(); b.count(); b.count(); b.zip(b).count()"
	const diamond = "p.filter(ok).join(p.filter(f)).count()"
	for _, test := range []struct {
		language, program, subject, want string
	}{
		{"scala", reused, "shuffle:0", "reduceByKey at line 1 needs equal keys together, but a [2] has no partitioner"},
		{"scala", reused, "shuffle:0", "Stage 2 would have written it again, but was skipped"},
		{"scala", "p.map(f).groupByKey().count()", "shuffle:0", "p [6] had a partitioner. map at line 2 dropped it"},
		{"scala", "p.union(p).count()", "partition:7/0", "It reads partition 0 of p [6], whole"},
		{"python", "p.join(p.mapValues(f)).count()", "stage:1", "stage 0.\njoin at line 2 needs no shuffle, because its input is already partitioned as needed.\nIt ends"},
		{"scala", "p.groupByKey(3).count()", "shuffle:0", "by hash into 4 partitions, but groupByKey at line 2 wants it by hash into 3"},
		{"scala", "p.repartition(4).count()", "shuffle:0", "repartition at line 2 always shuffles"},
		{"python", "q = p.map(f)\nq.groupByKey().count()", "shuffle:0", "but q has no partitioner"},
		{"python", "p.map(f).groupByKey().count()", "shuffle:0", "p had a partitioner. map at line 2 dropped it"},
		{"python", "p.join(b).count()", "shuffle:0", "unites its sides and shuffles them all"},

		{"scala", reused, "stage:0", "a [2] has 8 partitions, as hadoopFile [0] does, because textFile at line 1 makes one for each split of a"},
		{"scala", reused, "stage:1", "p [6] has 4 partitions, because that is the number given to reduceByKey at line 1"},
		{"scala", reused, "stage:2", "Stage 0 of job 0 wrote shuffle 0, and the files are still there"},
		{"scala", cached, "stage:2", "Every partition of p [6] is cached"},
		{"scala", cached, "stage:3", "It reads p [6] from the cache"},
		{"scala", "sc.emptyRDD[(Int, Int)].groupByKey(2).count()", "stage:0", "has no partitions, so there is nothing to write"},
		{"scala", "sc.runJob(b, f, Seq(0, 0, 1))", "stage:0", "3 tasks\nThe job names a partition of b [5] more than once"},
		{"scala", "b.first()", "stage:0", "asks for only 1 of the 8 partitions"},
		{"scala", "a.union(b).count()", "stage:0", "16 partitions, because union at line 2 adds up"},
		{"python", "p.groupByKey(4).count()", "stage:1", "groupByKey at line 2 does not shuffle"},

		{"scala", "b.sortByKey()\n  .count()", "job:0", "Job 0: sortByKey at line 2, on 8 partitions of mapPartitionsWithIndex [8]\nAn extra job: it samples"},
		{"scala", "b.sortByKey()\n  .count()", "job:1", "Job 1: count at line 3"},

		{"scala", reused, "partition:6/1", "its share of every partition of a [2], which has 8.\nIt was computed 2 times"},
		{"scala", cached, "partition:6/1", "computed once, by task 1.0 of stage 1.\nIt was read from the cache by task 1.0 of stage 3"},
		{"scala", diamond, "partition:6/1", "It was computed 2 times, by task 1.0 of stage 1.\nA task that reaches it by several paths"},
		{"scala", "p.cache()\n" + diamond, "partition:6/1", "computed once, by task 1.0 of stage 1.\nIt was read from the cache by task 1.0 of stage 1"},
		{"scala", "var q = b\nfor (i <- 1 to 3) q = q.zip(q)\nq.count()", "partition:3/0", "It was computed 8 times"},
		{"scala", "var q = b.cache()\nfor (i <- 1 to 3) q = q.zip(q)\nq.count()", "partition:3/0", "It was computed once"},
		{"scala", "var q = b\nfor (i <- 1 to 70) q = q.zip(q)\nq.count()", "partition:3/0", "at least 1000000 times"},
		{"scala", "a.union(b).first()", "partition:7/9", "It reads partition 1 of b [5], whole.\nNo task computed it"},

		{"scala", cached, "rdd:6", "cache at line 2 marks it to be kept. Tasks read 4 partitions"},
		{"scala", checkpointed, "rdd:5", "Job 0 and job 1 computed it: 16 partitions"},
		{"scala", checkpointed, "partition:5/0", "It was computed 2 times"},
		{"scala", cached, "rdd:5", "No task computed it"},
		{"scala", cached, "line:2", "It marks p [6] to be cached.\nIt starts job 0"},
		{"python", "q = b.filter(ok)\nq.count()", "line:2", "PySpark runs its code inside"},
		{"scala", "b.count()", "task:0", "It computes partition 0 of hadoopFile [3]"},
		{"scala", "b.count()", "executor:exec-1", "of the 8 tasks, for stage 0"},
	} {
		r := read(t, test.language, test.program)
		if got := inWords(messages.Load(messages.English).About(r.h), r.Why(vocab.ParseSubject(test.subject))); !strings.Contains(got, test.want) {
			t.Errorf("%s of %s:\n%s\nwant %q", test.subject, test.program, got, test.want)
		}
	}
}

func TestWhatTheRunLacksHasNoExplanation(t *testing.T) {
	r := read(t, "scala", "// a comment\nb.count()")
	for _, subject := range []string{"", "rdd:99", "partition:0/8", "shuffle:5", "stage:1", "job:1", "task:8", "executor:x", "line:2"} {
		if e := r.Why(vocab.ParseSubject(subject)); e.Title != nil {
			t.Errorf("%s: got %v", subject, e)
		}
	}
}

func subjectsOf(h *history.History, lines int) (subjects vocab.List) {
	for _, record := range h.RDDs {
		subjects = append(subjects, vocab.RDD(record.ID))
		if record.Partitions > 0 {
			subjects = append(subjects, vocab.Partition{RDD: record.ID})
		}
	}
	for _, shuffle := range h.Shuffles {
		subjects = append(subjects, vocab.Shuffle(shuffle.ID))
	}
	for _, stage := range h.Stages {
		subjects = append(subjects, vocab.Stage(stage.ID))
	}
	for _, job := range h.Jobs {
		subjects = append(subjects, vocab.Job(job.ID))
	}
	for _, task := range h.Tasks[:min(len(h.Tasks), 3)] {
		subjects = append(subjects, vocab.Task(task.ID), vocab.Executor(task.Executor))
	}
	for line := range lines {
		subjects = append(subjects, vocab.Line(line+1))
	}
	return subjects
}

// Every recorded program is explained in whole sentences, and every change that is offered for it still runs.
func TestRecordedPrograms(t *testing.T) {
	names, _ := filepath.Glob("../../tests/conformance/testdata/programs/*.json")
	unsaid := regexp.MustCompile(`\b(why|advice)\.\w`) // a key that no catalog has
	catalogs, changes := []*messages.Catalog{messages.Load("en"), messages.Load("zh")}, 0
	for _, name := range names {
		text, err := os.ReadFile(strings.TrimSuffix(name, ".json"))
		if err != nil {
			t.Fatal(err)
		}
		polls := 0 // the few programs that compute for seconds are explained as far as they get
		r := Read(engine.Run(engine.Scenario{Program: string(text)}, engine.Options{Progress: func(int) bool { polls++; return polls < 40 }}))
		var said []Explanation
		for _, subject := range subjectsOf(r.h, strings.Count(string(text), "\n")) {
			said = append(said, r.Why(subject))
		}
		for _, advice := range r.Suggest() {
			said = append(said, Explanation{Title: advice.Title, Reasons: []vocab.Message{advice.Finding, advice.Remedy}})
			if advice.Mechanical() {
				changes++
				if changed := advice.Apply(string(text)); engine.Run(engine.Scenario{Program: changed}, engine.Options{}).Program.Failed() {
					t.Errorf("%s fails after %s:\n%s", name, advice.Title.Key, changed)
				}
			}
		}
		for _, catalog := range catalogs {
			for _, e := range said {
				if words := inWords(catalog.About(r.h), e); strings.ContainsAny(words, "{}") || unsaid.MatchString(words) {
					t.Errorf("%s: %s", name, words)
				}
			}
		}
	}
	if changes == 0 {
		t.Errorf("no change was tried on %d programs", len(names))
	}
}

func TestCompare(t *testing.T) {
	before, after := read(t, "scala", "b.count()\nb.repartition(2).count()"), read(t, "scala", "b.cache().count()\nb.count()")
	say, got := messages.Load(messages.English).About(nil), ""
	for _, d := range Compare(before, after) {
		if d.Sign != 0 && d.Label.Key != "compare.duration" {
			got += say.Text(d.Label) + ": " + say.Text(d.Before) + " to " + say.Text(d.After) + "\n"
		}
	}
	for _, want := range []string{"Stages run: 3 to 2", "Tasks: 18 to 16", "Shuffles: 1 to 0", "from a cache: 0 to 8", "Tasks at NODE_LOCAL"} {
		if !strings.Contains(got, want) || strings.Contains(got, "Jobs") {
			t.Errorf("want %q and no change in jobs:\n%s", want, got)
		}
	}
	if a, b := TellingJobs(before.h, after.h); a != 1 || b != 1 {
		t.Errorf("the jobs to draw are %d and %d, want 1 and 1", a, b)
	}
	if lines := LinesOnlyIn("a\r\nb\n\nb\n", "b\n  a"); len(lines) != 1 || lines[0] != (SourceLine{4, "b"}) {
		t.Errorf("got %v, want only the second b", lines)
	}
}

func TestOnlyAStageThatWasNotNeededIsCalledSkipped(t *testing.T) {
	const wordCount = `sc.textFile("a", 4).map((_, 1)).reduceByKey(_ + _).count()`
	started := trace.Moment{Function: "submitMissingTasks", Line: "submit"}
	var killAll []engine.Fault
	for _, host := range []string{"host-a", "host-b", "host-c"} {
		killAll = append(killAll, engine.Fault{Kind: cluster.KillHost, Host: host, At: started})
	}
	for name, c := range map[string]struct {
		scenario   engine.Scenario
		want       string
		forSparkUI bool
	}{
		"no executors": {engine.Scenario{Program: wordCount, Faults: killAll}, "The run stopped before", false},
		"step limit":   {engine.Scenario{Program: strings.Replace(wordCount, "4", "100000", 1)}, "The run stopped before", false},
		"cancelled":    {engine.Scenario{Program: wordCount, Faults: []engine.Fault{{Kind: cluster.CancelJob, At: started}}}, "Job 0 ended before", true},
	} {
		r := Read(engine.Run(c.scenario, engine.Options{Record: true}))
		say := messages.Load(messages.English).About(r.h)
		if got := inWords(say, r.Why(vocab.Stage(1))); !strings.HasPrefix(got, "ResultStage 1: never reached\n"+c.want) {
			t.Errorf("%s: %s", name, got)
		}
		if got := say.Text(r.Outline()[2].Text) + ". " + say.Text(r.Total()); !regexp.MustCompile(`^never reached.* 0 skipped and [12] never reached`).MatchString(got) {
			t.Errorf("%s: %s", name, got)
		}
		if got := engine.Summarize(r.h).Jobs[0].Stages[1]; !got.Unreached || got.Skipped != c.forSparkUI {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
