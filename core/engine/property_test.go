package engine_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
)

func TestRandomScenariosKeepTheRules(t *testing.T) {
	retries, copies := 0, 0
	for seed := range uint64(300) {
		scenario := randomScenario(rand.New(rand.NewPCG(seed, 0)))
		result := record(scenario)
		for _, problem := range brokenRules(scenario, result) {
			t.Fatalf("seed %d: %s\n%s\n%+v", seed, problem, scenario.Program, scenario.Faults)
		}
		for _, stage := range result.History.Stages {
			retries += max(len(stage.Attempts)-1, 0)
		}
		for _, task := range result.History.Tasks {
			if task.Speculative {
				copies++
			}
		}
	}
	if retries < 50 || copies < 50 {
		t.Errorf("only %d stages were retried and %d tasks copied: the faults hardly test recovery", retries, copies)
	}
}

func brokenRules(scenario engine.Scenario, result *engine.Result) []string {
	return slices.Concat(endProblems(result), submissionProblems(result.History), launchProblems(result.History), repeatProblems(scenario, result))
}

func endProblems(result *engine.Result) (problems []string) {
	if result.Program.Failed() {
		problems = append(problems, fmt.Sprint("the program is wrong: ", result.Program.Diagnostics))
	}
	explained := slices.ContainsFunc(result.Notices, func(n engine.Notice) bool { return n.Stopped && n.Message.Key != "engine.tooManySteps" })
	for _, job := range result.History.Jobs {
		if status := job.Status.Last(); status != history.JobSucceeded && !explained {
			problems = append(problems, fmt.Sprintf("job %d is %s, and nothing says why", job.ID, status))
		}
	}
	return problems
}

// submissionProblems checks each task set against the outputs and cached blocks of the step that submits it.
func submissionProblems(h *history.History) (problems []string) {
	for _, stage := range h.Stages {
		for _, attempt := range stage.Attempts {
			if lacksInput(h, stage.RDD, attempt.From) {
				problems = append(problems, fmt.Sprintf("stage %d.%d was submitted without its input", stage.ID, attempt.Number))
			}
			if !stage.Result && !slices.Equal(attempt.Partitions, missingOutputs(h, stage.Shuffle, attempt.From)) {
				problems = append(problems, fmt.Sprintf("stage %d.%d does not hold just the missing partitions", stage.ID, attempt.Number))
			}
		}
	}
	return problems
}

func missingOutputs(h *history.History, shuffle, step int) (missing []int) {
	for partition, output := range h.Shuffle(shuffle).Outputs {
		if output.At(step) == "" {
			missing = append(missing, partition)
		}
	}
	return missing
}

// lacksInput counts any block that was ever cached, because the scheduler's memo may be older than an eviction.
func lacksInput(h *history.History, id, step int) bool {
	cached := map[int]bool{}
	for _, block := range h.Blocks {
		if block.Partition.RDD == id && block.From <= step {
			cached[block.Partition.Index] = true
		}
	}
	return len(cached) < h.RDD(id).Partitions && slices.ContainsFunc(h.RDD(id).Deps, func(dep history.Dependency) bool {
		if dep.Kind == history.Wide {
			return len(missingOutputs(h, dep.Shuffle, step)) > 0
		}
		return lacksInput(h, dep.Parent, step)
	})
}

func launchProblems(h *history.History) (problems []string) {
	for _, task := range h.Tasks {
		needsIt := func(job *history.Job) bool { return job.Holds(task.From) && slices.Contains(job.Stages, task.Stage) }
		if !slices.ContainsFunc(h.Jobs, needsIt) {
			problems = append(problems, fmt.Sprintf("task %d started while no job held its stage", task.ID))
		}
	}
	for _, executor := range h.Executors {
		var running []*history.Task
		for _, task := range h.Tasks {
			if task.Executor != executor.ID {
				continue
			}
			running = append(slices.DeleteFunc(running, func(t *history.Task) bool { return t.Until <= task.From }), task)
			if len(running) > executor.Cores || !executor.Holds(task.From) {
				problems = append(problems, fmt.Sprintf("task %d started on %s, which was full or dead", task.ID, executor.ID))
			}
		}
	}
	return problems
}

func repeatProblems(scenario engine.Scenario, result *engine.Result) (problems []string) {
	again, unrecorded := record(scenario).Trace, engine.Run(scenario, engine.Options{})
	for i := range max(again.Len(), result.Trace.Len()) {
		if again.Len() != result.Trace.Len() || !reflect.DeepEqual(again.Step(i).Message(), result.Trace.Step(i).Message()) {
			return []string{fmt.Sprint("a second run differs at step ", i)}
		}
	}
	if unrecorded.Trace.Len() > 0 || !reflect.DeepEqual(unrecorded.History, result.History) || !reflect.DeepEqual(unrecorded.Faults, result.Faults) {
		problems = append(problems, "recording changes what happens")
	}
	return problems
}

func randomScenario(random *rand.Rand) engine.Scenario {
	scenario := engine.Scenario{Program: randomProgram(random), Cluster: randomCluster(random)}
	for range random.IntN(5) {
		scenario.Faults = append(scenario.Faults, randomFault(random))
	}
	return withStragglers(scenario, random)
}

// withStragglers gives half of the scenarios a slow executor, and half eager speculation.
func withStragglers(scenario engine.Scenario, random *rand.Rand) engine.Scenario {
	if slow := randomFault(random); random.IntN(2) == 0 {
		slow.Kind = cluster.SlowExecutor
		scenario.Faults = append(scenario.Faults, slow)
	}
	scenario.Cluster.Speculation = cluster.Speculation{Enabled: random.IntN(2) == 0, Quantile: new(0.3), Multiplier: new(float64(random.IntN(3)))}
	return scenario
}

// randomProgram writes operators in which A and B stand for earlier RDDs and N for a count.
func randomProgram(random *rand.Rand) string {
	operators := []string{
		`sc.textFile("data.txt", N).map(x => (x, 1))`, "A.map(x => x)", "A.mapValues(x => x).cache()", "A.reduceByKey(_ + _, N)",
		"A.repartition(N)", "A.union(B)", "A.join(B).mapValues(_._1)", "A.coalesce(N)", "A.sortByKey(true, N)",
	}
	var text strings.Builder
	const length = 7
	for i := range length {
		earlier := func() string { return fmt.Sprint("r", max(i-1-random.IntN(2), 0)) }
		operator := operators[min(i, 1)*random.IntN(len(operators))]
		fmt.Fprintf(&text, "val r%d = %s\n", i, strings.NewReplacer("A.", earlier()+".", "(B)", "("+earlier()+")", "N)", fmt.Sprint(1+random.IntN(4), ")")).Replace(operator))
		if i == length-1 || random.IntN(4) == 0 {
			fmt.Fprintf(&text, "r%d.count()\n", i)
		}
	}
	return text.String()
}

func randomCluster(random *rand.Rand) cluster.Spec {
	spec := cluster.Spec{ShuffleService: random.IntN(4) == 0, LocalityWaitMs: new(random.IntN(3) * 1500)}
	executors := 0
	for i := range 1 + random.IntN(4) {
		host := cluster.Host{Name: fmt.Sprint("h", i), Rack: fmt.Sprint("rack", i%2)}
		for range 1 + random.IntN(2) {
			host.Executors = append(host.Executors, cluster.Executor{ID: fmt.Sprint("e", executors), Cores: 1 + random.IntN(2)})
			executors++
		}
		spec.Hosts = append(spec.Hosts, host)
	}
	return spec
}

func randomFault(random *rand.Rand) engine.Fault {
	kinds := []cluster.FaultKind{
		cluster.KillExecutor, cluster.KillExecutor, cluster.KillExecutor, cluster.KillHost, cluster.LoseMapOutput,
		cluster.LoseMapOutput, cluster.LoseMapOutput, cluster.EvictBlock, cluster.FailTask, cluster.CancelJob,
	}
	moments := []string{"onReceive", "submitStage", "runJob", "driver"}
	return engine.Fault{
		Kind:     kinds[random.IntN(len(kinds))],
		At:       trace.Moment{Function: moments[random.IntN(len(moments))], Occurrence: random.IntN(16)},
		Executor: fmt.Sprint("e", random.IntN(3)), Host: fmt.Sprint("h", random.IntN(2)),
		Shuffle: random.IntN(2), RDD: random.IntN(6), Stage: random.IntN(3), Partition: random.IntN(2),
	}
}
