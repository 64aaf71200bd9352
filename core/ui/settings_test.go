package ui

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

const onTwoThreads = `val sc = new SparkContext(new SparkConf().setMaster("local[2]").set("spark.stage.maxConsecutiveAttempts", "2"))
sc.parallelize(1 to 9).count()`

func TestEditsOfTheClusterWinOverTheProgram(t *testing.T) {
	tab := openDock(t, state.Cluster, onTwoThreads)
	tab.click("cluster.edit")
	tab.wantText("From line 1")

	tab.send(Event{Action: "cluster.setting", Arg: "spark.task.cpus", Value: "3"})
	tab.wantText("cpus per task = 3")
	tab.send(Event{Action: "cluster.setting", Arg: "spark.task.cpus", Value: "many"})
	tab.wantText(`Spark refuses the value "many"`)
	tab.send(Event{Action: "cluster.setting", Arg: "spark.task.cpus"})
	tab.send(Event{Action: "cluster.setting", Arg: "spark.stage.maxConsecutiveAttempts", Value: "7"})
	tab.wantText("the cluster has a value of its own")

	tab.send(Event{Action: "cluster.cores", Arg: "driver", Value: "5"})
	tab.wantText("the cluster has executors of its own")
	want := cluster.Spec{Hosts: []cluster.Host{{Name: "localhost", Executors: []cluster.Executor{{ID: "driver", Cores: 5}}}}}
	if want.MaxStageAttempts = 7; !cmp.Equal(want, tab.state.Run.Cluster) {
		t.Errorf("the run had %+v", tab.state.Run.Cluster)
	}

	tab.click("cluster.reset")
	if got := tab.state.Run.Cluster; !got.Local || got.Cores() != 2 {
		t.Errorf("the default cluster does not follow the program: %+v", got)
	}
}
