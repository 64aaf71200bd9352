package dockindex

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const shuffled = "sc.parallelize(Seq((1, 1)), 2).groupByKey(1).count()"

func play(faults ...cluster.Fault) *Index {
	result := engine.Run(engine.Scenario{Program: shuffled, Faults: faults}, engine.Options{Record: true})
	return New(result.History, result.Trace)
}

// eventful returns runs that, together, meet every kind of trouble.
func eventful() []*Index {
	at := func(function, line string, occurrence int) trace.Moment {
		return trace.Moment{Function: function, Line: line, Occurrence: occurrence}
	}
	var failures []cluster.Fault
	for _, launch := range []int{0, 2, 3, 4} {
		failures = append(failures, cluster.Fault{Kind: cluster.FailTask, At: at("resourceOffer", "", launch)})
	}
	return []*Index{
		play(failures...),
		play(cluster.Fault{Kind: cluster.KillExecutor, Executor: "exec-1", At: at("runTask", "map", 0)}),
		play(cluster.Fault{Kind: cluster.KillHost, Host: "host-a", At: at("resourceOffer", "node", 0)}),
		play(cluster.Fault{Kind: cluster.LoseMapOutput, At: at("resourceOffer", "node", 0)}),
		play(cluster.Fault{Kind: cluster.CancelJob, At: at("resourceOffer", "", 0)}),
	}
}

func items[T any](entries []Entry[T], _ bool) (all []T) {
	for _, entry := range entries {
		all = append(all, entry.Items...)
	}
	return all
}

// testdata/driver.log is real Spark's. Each of our lines must begin as one of its lines does, apart from the values.
func TestLogLinesHaveSparksShape(t *testing.T) {
	recorded, err := os.ReadFile("testdata/driver.log")
	if err != nil {
		t.Fatal(err)
	}
	values := strings.NewReplacer("%d", `[\d.]+`, "%s", ".*")
	shapes := map[string]bool{}
	for _, j := range eventful() {
		for _, line := range items(j.Log(trace.Never-1, trace.Never)) {
			shape := fmt.Sprintf("%s %s: %s", line.Level, line.Logger, line.format)
			if !shapes[shape] && !regexp.MustCompile("(?m)^"+values.Replace(regexp.QuoteMeta(shape))).Match(recorded) {
				t.Errorf("Spark logged nothing like %q", shape)
			}
			if shapes[shape] = true; strings.Contains(line.Text(), "%!") {
				t.Errorf("a value is wrong in %q", line.Text())
			}
		}
	}
	if len(shapes) != 29 {
		t.Errorf("the runs logged %d shapes of line, want all 29", len(shapes))
	}
}

func TestLog(t *testing.T) {
	var got []string
	for _, line := range items(play().Log(trace.Never-1, trace.Never)) {
		got = append(got, line.Text())
	}
	want := []string{
		"Starting job: count at <console>:1",
		"Registering RDD 0 (parallelize at <console>:1) as input to shuffle 0",
		"Got job 0 (count at <console>:1) with 1 output partitions",
		"Final stage: ResultStage 1 (count at <console>:1)",
		"Parents of final stage: List(ShuffleMapStage 0)",
		"Missing parents: List(ShuffleMapStage 0)",
		"Missing parents found for ResultStage 1: List(ShuffleMapStage 0)",
		"Missing parents found for ShuffleMapStage 0: List()",
		"Submitting ShuffleMapStage 0 (ParallelCollectionRDD[0] at parallelize at <console>:1), which has no missing parents",
		"Submitting 2 missing tasks from ShuffleMapStage 0 (ParallelCollectionRDD[0] at parallelize at <console>:1) (first 15 tasks are for partitions Vector(0, 1))",
		"Adding task set 0.0 with 2 tasks resource profile 0",
		"Starting task 0.0 in stage 0.0 (TID 0) (host-a,executor exec-1, partition 0, PROCESS_LOCAL)",
		"Starting task 1.0 in stage 0.0 (TID 1) (host-b,executor exec-2, partition 1, PROCESS_LOCAL)",
		"Finished task 0.0 in stage 0.0 (TID 0) in 200 ms on host-a (executor exec-1) (1/2)",
		"Finished task 1.0 in stage 0.0 (TID 1) in 230 ms on host-b (executor exec-2) (2/2)",
		"ShuffleMapStage 0 (parallelize at <console>:1) finished in 230 ms",
		"looking for newly runnable stages",
		"running: HashSet()",
		"waiting: HashSet(ResultStage 1)",
		"failed: HashSet()",
	}
	if diff := cmp.Diff(want, got[:min(len(got), len(want))]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The writers name lines of listings by text, so a renamed line would silence one.
func TestWritersNameRealLines(t *testing.T) {
	listings := append(engine.Listings(), cluster.Listings()...)
	check := func(s site) {
		line, _, _ := strings.Cut(s.mark, ".")
		if !slices.ContainsFunc(listings, func(l *trace.Listing) bool {
			return l.Name == s.function && slices.ContainsFunc(l.Lines, func(ll trace.ListingLine) bool { return ll.Name == line })
		}) {
			t.Errorf("no listing has the line %v", s)
		}
	}
	for s := range logWriters() {
		check(s)
	}
	for s := range callWriters() {
		check(s)
	}
}

func TestCallsEndAtTheCursor(t *testing.T) {
	j := play()
	cursor, _ := j.trace.Find(trace.Moment{Function: "onReceive", Line: "job"}, 0)
	entries, earlier := j.Calls(cursor, 5)
	want := []Call{
		{Program, SparkContext, Direct, "count", vocab.RDD(1)},
		{SparkContext, DAGScheduler, Direct, "runJob", vocab.RDD(1)},
		{DAGScheduler, DAGScheduler, Direct, "submitJob", vocab.Job(0)},
		{DAGScheduler, EventLoop, Posted, "JobSubmitted", vocab.Job(0)},
		{EventLoop, DAGScheduler, Direct, "handleJobSubmitted", vocab.Job(0)},
	}
	if diff := cmp.Diff(want, items(entries, earlier)); diff != "" || !earlier {
		t.Errorf("earlier is %v (-want +got):\n%s", earlier, diff)
	}
}
