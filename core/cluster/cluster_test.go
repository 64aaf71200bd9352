package cluster_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
)

const (
	twoBlocks = `val lines = sc.textFile("f", 2); lines.count()`
	shuffled  = `sc.parallelize(Seq((1, 1), (2, 2)), 2).groupByKey(1).count()`
	cached    = `val c = sc.parallelize(Seq(1), 1).cache(); c.count(); c.count()`
)

var (
	onHostB       = []cluster.Source{{RDD: "lines", Places: [][]string{{"host-b"}}}}
	atResultStage = trace.Moment{Function: "submitMissingTasks", Line: "submit", Subject: "stage:1"}
	atSecondJob   = trace.Moment{Function: "submitJob", Line: "id", Subject: "job:1"}
)

func failingFourTimes() engine.Scenario {
	scenario := engine.Scenario{Program: `sc.parallelize(Seq(1), 1).count()`}
	for launch := range 4 {
		scenario.Faults = append(scenario.Faults, cluster.Fault{Kind: cluster.FailTask, At: trace.Moment{Function: "resourceOffer", Occurrence: launch}})
	}
	return scenario
}

func broken(program string, spec cluster.Spec, faults ...cluster.Fault) engine.Scenario {
	return engine.Scenario{Program: program, Cluster: spec, Faults: faults}
}

// The times below follow from the table in docs/cluster.md.
func TestRuns(t *testing.T) {
	killFirst := cluster.Fault{Kind: cluster.KillExecutor, Executor: "exec-1", At: atResultStage}
	const maps = "0.0/0 exec-1 PROCESS_LOCAL 0s-221ms SUCCESS\n0.0/1 exec-2 PROCESS_LOCAL 0s-221ms SUCCESS\n"
	for _, test := range []struct {
		name     string
		scenario engine.Scenario
		tasks    string // stage.attempt/partition, and what became of it
		says     string
	}{
		{"a task waits 3 s for its host, then pays for a remote read", broken(twoBlocks, cluster.Spec{Sources: onHostB}), `
			0.0/0 exec-2 NODE_LOCAL 0s-8.361s SUCCESS
			0.0/1 exec-1 RACK_LOCAL 3s-15.361s SUCCESS`, "It waited 3 s for host-b."},
		{"with a long wait it stays local", broken(twoBlocks, cluster.Spec{Sources: onHostB, LocalityWaitMs: new(cluster.MaxLocalityWaitMs)}), `
			0.0/0 exec-2 NODE_LOCAL 0s-8.361s SUCCESS
			0.0/1 exec-2 NODE_LOCAL 8.361s-16.722s SUCCESS`, "This is delay scheduling."},
		{"a wait ends at the next tick of the revive timer", broken(twoBlocks, cluster.Spec{Sources: onHostB, LocalityWaitMs: new(1500)}), `
			0.0/0 exec-2 NODE_LOCAL 0s-8.361s SUCCESS
			0.0/1 exec-1 RACK_LOCAL 2s-14.361s SUCCESS`, "It waited 2 s for host-b."},
		{"a reducer goes to its input", broken(shuffled, cluster.Spec{}), maps + `
			1.0/0 exec-1 NODE_LOCAL 221ms-470ms SUCCESS`, "a host that it prefers"},
		{"a cache hit is quicker", broken(`val c = sc.textFile("f", 1).cache(); c.count(); c.count()`, cluster.Spec{}), `
			0.0/0 exec-1 NODE_LOCAL 0s-17.022s SUCCESS
			1.0/0 exec-1 PROCESS_LOCAL 17.022s-17.722s SUCCESS`, "in the cache"},
		{"an evicted block is computed again", broken(cached, cluster.Spec{}, cluster.Fault{Kind: cluster.EvictBlock, At: atSecondJob}), `
			0.0/0 exec-1 PROCESS_LOCAL 0s-202ms SUCCESS
			1.0/0 exec-1 PROCESS_LOCAL 202ms-404ms SUCCESS`, "evicted from the cache"},
		{"or read from its checkpoint", broken(`sc.setCheckpointDir("d"); val c = sc.parallelize(Seq(1), 1).cache(); c.checkpoint(); c.count(); c.count()`,
			cluster.Spec{}, cluster.Fault{Kind: cluster.EvictBlock, At: trace.Moment{Function: "submitJob", Line: "id", Subject: "job:2"}}), `
			0.0/0 exec-1 PROCESS_LOCAL 0s-202ms SUCCESS
			1.0/0 exec-1 PROCESS_LOCAL 202ms-438ms SUCCESS
			2.0/0 exec-1 PROCESS_LOCAL 438ms-676ms SUCCESS`, "reads it from the checkpoint"},
		{"but a local checkpoint is lost for good", broken(strings.Replace(cached, "cache", "localCheckpoint", 1), cluster.Spec{}, cluster.Fault{Kind: cluster.EvictBlock, At: atSecondJob}), `
			0.0/0 exec-1 PROCESS_LOCAL 0s-202ms SUCCESS
			1.0/0 exec-1 PROCESS_LOCAL 202ms-402ms FAILED
			1.0/0 exec-1 PROCESS_LOCAL 402ms-602ms FAILED
			1.0/0 exec-1 PROCESS_LOCAL 602ms-802ms FAILED
			1.0/0 exec-1 PROCESS_LOCAL 802ms-1.002s FAILED`, "any task that needs it will fail"},
		{"a partition that a job names twice has two tasks", broken(`sc.runJob(sc.parallelize(1 to 9, 3), (it: Iterator[Int]) => it.sum, Seq(0, 0, 1))`, cluster.Spec{}), `
			0.0/0 exec-1 PROCESS_LOCAL 0s-207ms SUCCESS
			0.0/0 exec-2 PROCESS_LOCAL 0s-207ms SUCCESS
			0.0/1 exec-3 PROCESS_LOCAL 0s-207ms SUCCESS`, "job 0 has succeeded"},
		{"only the lost output is made again", broken(shuffled, cluster.Spec{}, killFirst), maps + `
			1.0/0 exec-2 NODE_LOCAL 221ms-421ms FETCH_FAILED
			0.1/0 exec-2 PROCESS_LOCAL 621ms-842ms SUCCESS
			1.1/0 exec-2 NODE_LOCAL 842ms-1.087s SUCCESS`, "the tracker no longer has them all"},
		{"a shuffle service saves it", broken(shuffled, cluster.Spec{ShuffleService: true}, killFirst), maps + `
			1.0/0 exec-2 NODE_LOCAL 221ms-470ms SUCCESS`, "Its shuffle files survive"},
		{"but not from the loss of its host", broken(shuffled, cluster.Spec{ShuffleService: true}, cluster.Fault{Kind: cluster.KillHost, Host: "host-a", At: atResultStage}), maps + `
			1.0/0 exec-2 NODE_LOCAL 221ms-421ms FETCH_FAILED
			0.1/0 exec-2 PROCESS_LOCAL 621ms-842ms SUCCESS
			1.1/0 exec-2 NODE_LOCAL 842ms-1.087s SUCCESS`, "host-a goes down"},
		{"a deleted output shows only at the fetch", broken(shuffled, cluster.Spec{}, cluster.Fault{Kind: cluster.LoseMapOutput, Partition: 1, At: atResultStage}), maps + `
			1.0/0 exec-1 NODE_LOCAL 221ms-421ms FETCH_FAILED
			0.1/1 exec-1 PROCESS_LOCAL 621ms-842ms SUCCESS
			1.1/0 exec-1 NODE_LOCAL 842ms-1.087s SUCCESS`, "map output 1 of shuffle 0 is with exec-2 on host-b, but the file is gone"},
		{"the fourth failure aborts the job", failingFourTimes(), strings.Repeat("0.0/0 exec-1 PROCESS_LOCAL 0s-0s FAILED\n", 4), "task 0 of stage 0 failed 4 times"},
		{"cancelling kills the running tasks", broken(shuffled, cluster.Spec{}, cluster.Fault{Kind: cluster.CancelJob, At: trace.Moment{Function: "resourceOffer"}}), `
			0.0/0 exec-1 PROCESS_LOCAL 0s-0s KILLED
			0.0/1 exec-2 PROCESS_LOCAL 0s-0s KILLED`, "its running tasks are killed"},
		{"the last executor dies", broken(shuffled, cluster.Spec{Hosts: cluster.Spec{}.AllHosts()[:1]}, killFirst), `
			0.0/0 exec-1 PROCESS_LOCAL 0s-221ms SUCCESS
			0.0/1 exec-1 PROCESS_LOCAL 221ms-442ms SUCCESS`, "Every executor is dead"},
		{"an impossible cluster", broken(shuffled, cluster.Spec{Hosts: []cluster.Host{}}), "", "The cluster has no executor"},
	} {
		t.Run(test.name, func(t *testing.T) {
			result := run(test.scenario)
			var got, want []string
			for _, task := range result.History.Tasks {
				got = append(got, fmt.Sprintf("%d.%d/%d %s %s %v-%v %s", task.Stage, task.StageAttempt, task.Partition, task.Executor, task.Locality, task.Start, task.End, task.Outcome))
			}
			for line := range strings.Lines(test.tasks) {
				if line = strings.TrimSpace(line); line != "" {
					want = append(want, line)
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("tasks (-want +got):\n%s", diff)
			}
			if story := tell(result); !strings.Contains(story, test.says) {
				t.Errorf("no step says %q:\n%s", test.says, story)
			}
		})
	}
}

func tell(result *engine.Result) string {
	var story strings.Builder
	speaker := messages.Load(messages.English).About(result.History)
	for _, message := range messagesOf(result.Trace) {
		fmt.Fprintln(&story, speaker.Text(message))
	}
	return story.String()
}

func TestProgramsNameTheirOwnPlaces(t *testing.T) {
	for _, program := range []string{
		`sc.makeRDD(Seq((1, Seq("host-c")), (2, Seq("host-b")))).count()`,
		`class Pinned(sc: SparkContext) extends RDD[Int](sc, Nil) {
			override def getPartitions: Array[Partition] = Array.tabulate[Partition](2)(i => new Partition { def index = i })
			override def compute(p: Partition, c: TaskContext): Iterator[Int] = Iterator(p.index)
			override def getPreferredLocations(p: Partition): Seq[String] = if (p.index == 0) Seq("host-c") else Seq("host-b")
		}
		new Pinned(sc).count()`,
	} {
		result := run(engine.Scenario{Program: program})
		got := map[int]string{}
		for _, task := range result.History.Tasks {
			got[task.Partition] = task.Executor + " " + task.Locality
		}
		if diff := cmp.Diff(map[int]string{0: "exec-3 NODE_LOCAL", 1: "exec-2 NODE_LOCAL"}, got); diff != "" {
			t.Errorf("%s\n%v (-want +got):\n%s", program, result.Program.Diagnostics, diff)
		}
	}
}
