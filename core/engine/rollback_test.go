package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
)

func killedAt(program string, at trace.Moment) *engine.Result {
	return record(engine.Scenario{Program: program, Faults: []engine.Fault{{Kind: cluster.KillExecutor, Executor: "exec-2", At: at}}})
}

func TestALossAfterTheFirstResultAbortsUnlessTheOrderIsFixed(t *testing.T) {
	const sums = "sc.setCheckpointDir(\"d\")\nval pairs = sc.parallelize(1 to 300, 3).map((_, 1))\nval sums = pairs.reduceByKey(_ + _, 3)\n"
	const dealt = "\nprintln(sums.repartition(8).collect().length)"
	for _, test := range []struct {
		name, program string
		aborts        bool
	}{
		{"a shuffle, then repartition", sums + dealt, true},
		{"no shuffle first", sums + "println(pairs.repartition(8).collect().length)", false},
		{"a cache is no cure", sums + "sums.cache().count()" + dealt, true},
		{"a checkpoint is", sums + "sums.checkpoint(); sums.count()" + dealt, false},
		{"but only once it is written", sums + "sums.checkpoint()" + dealt, true},
		{"and before a job has used the repartition", sums + "sums.checkpoint(); val d = sums.repartition(8); d.take(1)\nprintln(d.collect().length)", true},
		{"in Python too", "print(len(sc.parallelize(range(300), 3).map(lambda x: (x, 1)).reduceByKey(max, 3).repartition(8).collect()))", true},
	} {
		sound := record(engine.Scenario{Program: test.program})
		last := sound.History.Jobs[len(sound.History.Jobs)-1]
		if last.Purpose == "checkpoint" {
			last = sound.History.Jobs[last.ID-1]
		}
		firstResult, _ := sound.Trace.Find(trace.Moment{Function: "handleTaskCompletion", Line: "result"}, last.From)
		result := killedAt(test.program, sound.Trace.MomentOf(firstResult))
		failure := messages.Load(messages.English).About(result.History).Text(result.History.Job(last.ID).Failure)
		if aborted := strings.Contains(failure, "the cure: checkpoint"); aborted != test.aborts || !aborted && result.Program.Output() != "300\n" {
			t.Errorf("%s: printed %q, and failed with %q", test.name, result.Program.Output(), failure)
		}
	}
}

func TestOnlyAnIndeterminateStageWritesOtherRowsWhenRunAgain(t *testing.T) {
	for steps, differs := range map[string]bool{".repartition(3).repartition(4)": true, ".repartition(4)": false, ".repartition(3).keyBy(x => x).groupByKey(4).keys": false} {
		program := "val parts = sc.parallelize(1 to 30, 3)" + steps + ".glom().collect()\nprintln(parts.flatten.sorted.toList)\nparts.foreach(p => println(p.toList))"
		all, parts, _ := strings.Cut(record(engine.Scenario{Program: program}).Program.Output(), "\n")
		result := killedAt(program, trace.Moment{Function: "submitMissingTasks", Line: "submit.result"})
		allAgain, partsAgain, _ := strings.Cut(result.Program.Output(), "\n")
		if _, retried := result.Trace.Find(trace.Moment{Function: "submitMissingTasks", Line: "submit.retry"}, 0); !retried || allAgain != all || (partsAgain != parts) != differs {
			t.Errorf("%s printed\n%s\nand without the fault\n%s\n%s", steps, result.Program.Output(), all, parts)
		}
	}
}

// Each fault lands on a step of the run so far, so that many of them meet an indeterminate stage.
func TestRollbacksLoseNoRow(t *testing.T) {
	aborted, redealt := 0, 0
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		scenario := engine.Scenario{Program: dealingProgram(random), Cluster: randomCluster(random)}
		result := record(scenario)
		want, wantSums, _ := strings.Cut(result.Program.Output(), "sums")
		scenario = withStragglers(scenario, random)
		for range 1 + random.IntN(3) {
			fault := randomFault(random)
			fault.At, fault.Shuffle = result.Trace.MomentOf(result.Trace.Len()/3+random.IntN(result.Trace.Len()*2/3)), random.IntN(4)
			scenario.Faults = append(scenario.Faults, fault)
			result = record(scenario)
		}
		got, sums, survived := strings.Cut(result.Program.Output(), "sums")
		if problems := endProblems(result); len(problems) > 0 || got != want && (survived || !strings.HasPrefix(want, got)) {
			t.Fatalf("seed %d: %v\nprinted\n%s\nand without faults\n%s\n%s\n%+v", seed, problems, got, want, scenario.Program, scenario.Faults)
		}
		if survived && sums != wantSums {
			redealt++
		}
		if _, found := result.Trace.Find(trace.Moment{Function: "filterAndAbortUnrollbackableStages", Line: "abort"}, 0); found {
			aborted++
		}
	}
	if aborted < 5 || redealt < 5 {
		t.Errorf("only %d jobs were aborted, and %d ended with rows in other partitions", aborted, redealt)
	}
}

// dealingProgram prints its rows in order, and last of all something that depends on their partitions.
func dealingProgram(random *rand.Rand) string {
	text := "val r0 = sc.parallelize(1 to 40, 3).repartition(3)\nval r1 = r0.repartition(5)\n"
	for i := 2; i < 4; i++ {
		steps := []string{".repartition(6)", ".keyBy(x => x).partitionBy(new org.apache.spark.HashPartitioner(5)).values", ".map(x => x).cache()", ".union(r1)", ".map(x => x)"}
		text += fmt.Sprintf("val r%d = r%d%s\n", i, i-1, steps[random.IntN(len(steps))])
	}
	if random.IntN(4) == 0 {
		text += "println(r2.take(1000).sorted.toList)\n"
	}
	return text + "val parts = r3.glom().collect()\nprintln(parts.flatten.sorted.toList)\nprintln(\"sums\" + parts.map(_.sum).toList)"
}
