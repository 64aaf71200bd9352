package insight

import (
	"reflect"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/trace"
)

func try(t *testing.T, scenario engine.Scenario) (before, after *engine.Result) {
	t.Helper()
	run := engine.Run(scenario, engine.Options{})
	advice := Read(run).Suggest()
	if len(advice) != 1 || !advice[0].Mechanical() {
		t.Fatalf("got the advice %v", advice)
	}
	return advice[0].Try(run, engine.Options{})
}

func TestATrialIsNotCreditedWithMissingAFault(t *testing.T) {
	scenario := engine.Scenario{Program: preludes["scala"] + "b.repartition(4).reduceByKey(_ + _).count()"}
	before, after := try(t, scenario)
	want := Compare(Read(before), Read(after))

	scenario.Faults = []engine.Fault{{Kind: cluster.KillExecutor, Executor: "exec-2", At: trace.Moment{Function: "submitMissingTasks", Line: "submit", Subject: "stage:2"}}}
	if engine.Run(scenario, engine.Options{}).Faults[0].Step < 0 {
		t.Fatal("the fault does nothing")
	}
	before, after = try(t, scenario)
	if got := Compare(Read(before), Read(after)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATrialLeavesTheDataWhereItWas(t *testing.T) {
	before, after := try(t, engine.Scenario{
		Program: "sc.range(0, 9).map(x => (x, 1)).repartition(4).reduceByKey(_ + _).count()\nsc.parallelize(1 to 9, 2).count()",
		Cluster: cluster.Spec{Sources: []cluster.Source{{RDD: "rdd:8", Places: [][]string{{"host-b"}}}}},
	})
	was, is := before.History.Sources[1], after.History.Sources[1]
	if was.RDD == is.RDD || len(was.Places[0]) != 1 || !reflect.DeepEqual(was.Places, is.Places) {
		t.Errorf("the source was %v, and is %v", was, is)
	}
}

func TestAdviceThatWouldSlowARunIsNotGiven(t *testing.T) {
	for program, given := range map[string]int{
		"b.filter(ok).coalesce(1).count()":                      1,
		"b.coalesce(1).count()":                                 0, // all its rows would be shuffled
		"(b.filter(ok) coalesce 1).count()":                     0, // it cannot be tried
		"b.groupByKey().mapValues(v => v.sum / v.size).count()": 1, // nor can this, but it only takes work away
	} {
		r := read(t, "scala", program)
		if suggested, advice := r.Suggest(), r.Advise(engine.Options{}); len(suggested) != 1 || len(advice) != given {
			t.Errorf("%s: of %v, %d are given, want %d", program, suggested, len(advice), given)
		}
	}
}
