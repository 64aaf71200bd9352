package cluster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
)

const fourTasks = `val seen = sc.longAccumulator
val n = sc.parallelize(1 to 8, 4).map { x => seen.add(1); x }.count()
println(s"$n ${seen.value}")`

var (
	speculating = cluster.Spec{Speculation: cluster.Speculation{Enabled: true}}
	atLaunch    = trace.Moment{Function: "resourceOffer"}
	slowSecond  = cluster.Fault{Kind: cluster.SlowTask, Partition: 1, At: atLaunch}
)

func launchesOf(result *engine.Result, partition int) []*history.Task {
	return slices.DeleteFunc(slices.Clone(result.History.Tasks), func(t *history.Task) bool { return t.Partition != partition })
}

func TestSlownessIsAFactorOnWhatIsLeft(t *testing.T) {
	usual := run(broken(fourTasks, cluster.Spec{})).History.Tasks[1].End
	slowHost := cluster.Fault{Kind: cluster.SlowExecutor, Executor: "exec-2", Factor: 5, At: trace.Moment{Function: "submitJob"}}
	restored := cluster.Fault{Kind: cluster.SlowExecutor, Executor: "exec-2", Factor: 1, At: trace.Moment{Function: "runTask", Line: "result"}}
	for _, test := range []struct {
		faults []cluster.Fault
		want   time.Duration
	}{
		{[]cluster.Fault{slowSecond}, 10 * usual},
		{[]cluster.Fault{slowHost}, 5 * usual},
		{[]cluster.Fault{slowHost, slowSecond}, 10 * usual},
		{[]cluster.Fault{slowHost, restored}, usual + usual*4/5}, // a fifth was done by then
	} {
		launches := launchesOf(run(broken(fourTasks, cluster.Spec{}, test.faults...)), 1)
		if len(launches) != 1 || (launches[0].End-test.want).Abs() > time.Microsecond {
			t.Errorf("%+v: %d launches, the first until %v, want one until %v", test.faults, len(launches), launches[0].End, test.want)
		}
	}
}

func TestTheFirstOfTwoAttemptsToFinishKillsTheOther(t *testing.T) {
	slowCopy := cluster.Fault{Kind: cluster.SlowTask, Partition: 1, Executor: "exec-1", Factor: 100, At: trace.Moment{Function: "resourceOffer", Line: "copy"}}
	for winner, faults := range [][]cluster.Fault{{slowSecond, slowCopy}, {slowSecond}} {
		result := run(broken(fourTasks, speculating, faults...))
		launches, usual := launchesOf(result, 1), result.History.Tasks[0].End
		if len(launches) != 2 || !launches[1].Speculative || launches[1].Attempt != 1 {
			t.Fatalf("no copy:\n%s", tell(result))
		}
		if wait := launches[1].Start - 3*usual; wait <= 0 || wait > 100*time.Millisecond {
			t.Errorf("the copy starts at %v, want the first tick after %v", launches[1].Start, 3*usual)
		}
		won, lost := launches[winner], launches[1-winner]
		if won.Outcome != history.TaskSucceeded || lost.Outcome != history.TaskKilled || lost.End != won.End || result.History.Jobs[0].End != won.End {
			t.Errorf("attempt %d did not win:\n%s", winner, tell(result))
		}
		if got := result.Program.Output(); got != "8 8\n" {
			t.Errorf("printed %q: the loser's rows counted", got)
		}
	}
}

func TestACopyWaitsForAnExecutorOnAnotherHost(t *testing.T) {
	oneHost := speculating
	oneHost.Hosts = []cluster.Host{{Name: "a", Executors: []cluster.Executor{{ID: "e", Cores: 4}}}}
	for host, want := range map[string]int{"a": 1, "b": 2} {
		join := cluster.Fault{Kind: cluster.AddExecutor, Executor: "late", Host: host, At: trace.Moment{Function: "checkSpeculatableTasks", Line: "mark"}}
		result := run(broken(fourTasks, oneHost, slowSecond, join))
		if got := len(launchesOf(result, 1)); got != want || result.Faults[1].Step < 0 || result.Stopped() {
			t.Errorf("joining on %s: %d launches, want %d\n%s", host, got, want, tell(result))
		}
	}
}

// skewedAndSpeculating has a task that reads three partitions where the others read one, past its first heartbeat.
func skewedAndSpeculating() engine.Scenario {
	spec := speculating
	spec.Speculation.Multiplier = new(1.0)
	var faults []cluster.Fault
	for n := range 4 {
		faults = append(faults, cluster.Fault{Kind: cluster.SlowExecutor, Executor: fmt.Sprint("exec-", n+1), Factor: 100, At: atResultStage})
	}
	return broken(`val s = sc.textFile("f", 4).keyBy(x => x).groupByKey(3); s.union(s.coalesce(1)).count()`, spec, faults...)
}

// slowZombie has a task that outlasts its attempt of the stage.
func slowZombie() engine.Scenario {
	launched := trace.Moment{Function: "resourceOffer", Subject: "task:3"}
	return broken(`sc.parallelize(1 to 8, 2).keyBy(x => x).groupByKey(2).count()`, cluster.Spec{},
		cluster.Fault{Kind: cluster.SlowTask, Stage: 1, Factor: 100, At: launched}, cluster.Fault{Kind: cluster.LoseMapOutput, At: launched})
}

func TestATaskWithMoreToReadIsGivenLonger(t *testing.T) {
	if story := tell(run(skewedAndSpeculating())); strings.Count(story, "It just has more of them") != 1 {
		t.Error(story[len(story)*3/4:])
	}
}

func TestDefaultParallelismFollowsTheLiveCores(t *testing.T) {
	const program = "val before = sc.parallelize(1 to 9)\nbefore.count()\nprintln(before.getNumPartitions + \" \" + sc.parallelize(1 to 9).getNumPartitions)"
	kill := func(id string) cluster.Fault {
		return cluster.Fault{Kind: cluster.KillExecutor, Executor: id, At: atLaunch}
	}
	for want, faults := range map[string][]cluster.Fault{
		"4 3\n": {kill("exec-2")},
		"4 2\n": {kill("exec-2"), kill("exec-3"), kill("exec-4")},
		"4 7\n": {{Kind: cluster.AddExecutor, Executor: "exec-5", Host: "host-d", Cores: 3, At: atLaunch}},
	} {
		if got := run(broken(program, cluster.Spec{}, faults...)).Program.Output(); got != want {
			t.Errorf("%+v: printed %q, want %q", faults, got, want)
		}
	}
}

func TestAFaultThatCannotBeSaysWhy(t *testing.T) {
	killHost := cluster.Fault{Kind: cluster.KillHost, Host: "host-b", At: atLaunch}
	for _, test := range []struct {
		fault cluster.Fault
		want  string
	}{
		{cluster.Fault{Kind: cluster.SlowTask, Factor: -1}, "cluster.badFactor"},
		{cluster.Fault{Kind: cluster.SlowExecutor, Executor: "exec-1", Factor: 101}, "cluster.badFactor"},
		{cluster.Fault{Kind: cluster.SlowTask, Partition: 9}, "cluster.missing.task"},
		{cluster.Fault{Kind: cluster.SlowExecutor, Executor: "exec-2"}, "cluster.missing.executor"},
		{cluster.Fault{Kind: cluster.AddExecutor, Executor: "exec-2", Host: "host-a"}, "cluster.twoExecutors"},
		{cluster.Fault{Kind: cluster.AddExecutor, Executor: "new", Host: "host-b"}, "cluster.missing.host"},
		{cluster.Fault{Kind: cluster.AddExecutor, Executor: "new"}, "cluster.badName"},
		{cluster.Fault{Kind: cluster.AddExecutor, Executor: "new", Host: "host-a", Cores: 65}, "cluster.badCores"},
	} {
		test.fault.At = atLaunch
		if got := run(broken(fourTasks, cluster.Spec{}, killHost, test.fault)).Faults[1]; got.Problem.Key != test.want || got.Step >= 0 {
			t.Errorf("%+v: got %+v, want %s", test.fault, got, test.want)
		}
	}
}
