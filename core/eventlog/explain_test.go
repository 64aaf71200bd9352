package eventlog

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/history"
)

func TestExplanationsOfRecordedLogs(t *testing.T) {
	for path, sentences := range map[string][]string{
		"cached-4.1/local-1798211451122.lz4": {
			"[inferred] Stage 2 is skipped: stage 3 needs it only for sums [5], which stage 1 of job 0 had put in the cache.",
			"[inferred] Stage 4 is skipped: stage 0 of job 0 had already computed PairwiseRDD [2]",
			"[recorded] The tasks of job 0 ran at these locality levels: 4 PROCESS_LOCAL and 3 NODE_LOCAL.",
		},
		"join-aqe-4.1/eventLogs-local-1798211413703.zip": {
			"[recorded] Query 0 ran as 4 jobs", "[inferred] Job 0, job 1 and job 2 each end at a shuffle.", "[inferred] Job 3 comes last",
			"[inferred] Stage 7 is skipped: stage 4 of job 2",
		},
		"join-broadcast-4.1/local-1798211460347.snappy": {"[inferred] Job 0 collects one side of a join"},
		lostExecutor: {
			"[inferred] Stage 0 ran again as attempt 1, with 2 tasks. Some of its output was gone, as task 3.0 of stage 1 found",
			"[recorded] Executor 1 was removed at 14.2 s: Command exited with code 137.",
			"[recorded] Stage 1 ran again as attempt 1, with 4 tasks. The attempt before was stopped by task 3.0",
			"stage 0 for 3.2 s, stage 1 for 1.2 s, stage 0 (attempt 1) for 1.9 s and stage 1 (attempt 1) for 3.1 s",
		},
		"lost-file-3.5/app-20261225151258-0000": {"Stage 3 is skipped: stage 0 of job 0", "Stage 3 ran again as attempt 1, with 2 tasks."},
		"queries-4.1/local-1798227830595.zstd": {
			"Job 0 collects one side of a join", "Job 4 computes a subquery", "Job 27 computes a subquery", "Job 7 samples the keys", "Job 24 samples the keys",
			"Job 14 fills a cache", "Job 19 writes a checkpoint", "Job 22 and job 23 each compute only some of the partitions",
			"1.1 s on executor driver. That is 78% of the stage's time. The stage's other first tasks on that executor were slow too",
		},
		"actions-4.1/local-1798227914265.zstd": {
			"[inferred] Job 1 writes the checkpoint of PythonRDD [5].", "[recorded] This job shares stage 14 with job 9",
			"Job 8 cancelled as part of cancellation of all jobs", "In stage 9, 1 task failed.",
		},
		"speculation-4.1/app-20261225194704-0000.zstd": {
			"In stage 0, Spark launched 1 speculative copy of slow tasks, and 1 succeeded.",
			"Task 3.0 had run for 33.7 s on executor 1 when its copy, task 3.1, finished in 306 ms on executor 0.",
		},
		"failed-4.1/local-1798211490436.zstd": {
			"[inferred] Stage 2 never started, because job 1 failed first.",
			"failed 2 times: ValueError: invalid literal for int() with base 10: 'five'.",
		},
	} {
		wantNotes(t, recorded(t, path), sentences...)
	}
}

func TestTheDurationIsSetByTheSlowerParent(t *testing.T) {
	s := newScript()
	s.startJob(0, "", stageInfo(0, ""), stageInfo(1, ""), stageInfo(2, "0,1"))
	s.submit(0)
	s.submit(1)
	s.complete(1, 100)
	s.complete(0, 700)
	s.submit(2)
	s.complete(2, 200)
	s.endJob(0)
	wantNotes(t, s.String(), "Job 0 took 1 s. It waited in turn on stage 0 for 800 ms and stage 2 for 200 ms. The longest is stage 0, with 80% of the time.")
}

func TestAStageThatQueues(t *testing.T) {
	s := newScript()
	s.event("ExecutorAdded", `"Executor ID":"1","Executor Info":{"Total Cores":4}`)
	s.event("EnvironmentUpdate", `"Spark Properties":{"spark.task.cpus":"4"}`)
	s.startJob(0, "", stageInfo(0, ""))
	s.submit(0)
	s.now += 2000
	for index := range 3 {
		s.task(0, index, 100, "Success", "")
	}
	s.complete(0, 300)
	wantNotes(t, s.String(), "Stage 0 waited 2 s before its first task started.", "Stage 0 had 3 tasks, and the executors that it used could run 1 at once, so about 3 waves.")
}

func TestStragglers(t *testing.T) {
	for metrics, cause := range map[string]string{
		`"Shuffle Read Metrics":{"Remote Bytes Read":1048576,"Local Bytes Read":1048576}`: "It read 2 MiB and the median task 0 B, so the data is skewed.",
		`"JVM GC Time":500`: "It spent 500 ms in garbage collection.",
		`"Shuffle Read Metrics":{"Fetch Wait Time":600}`: "It waited 600 ms for shuffle blocks.",
		`"Disk Bytes Spilled":42949672960`:               "It spilled 40 GiB to disk.",
		``:                                               "The log has no metrics for it.",
		`"JVM GC Time":5`:                                "Its metrics do not show why.",
	} {
		s := newScript()
		s.startJob(0, "", stageInfo(0, ""))
		s.submit(0)
		s.task(0, 0, 100, "Success", "")
		s.task(0, 1, 120, "Success", "")
		s.task(0, 2, 900, "Success", metrics)
		s.complete(0, 900)
		wantNotes(t, s.String(), "[inferred] Task 2.0 of stage 0 is a straggler: 900 ms on executor 1. The stage waited 780 ms for it alone. "+cause)
	}
}

func TestSkipsWithNoWorkerInTheLog(t *testing.T) {
	s := newScript()
	s.startJob(0, "", stageInfo(0, ""), stageInfo(1, "0"), stageInfo(2, "1"))
	s.submit(2)
	wantNotes(t, s.String(), "Stage 0 is skipped: it only feeds stage 1", "Stage 1 is skipped, so its output or a cache after it was already there.")
}

func TestALoneSlowTaskIsNotBlamedOnWarmingUp(t *testing.T) {
	s := newScript()
	s.startJob(0, "", stageInfo(0, ""))
	s.submit(0)
	for id := range 3 {
		s.event("TaskStart", `"Stage ID":0,"Task Info":{"Task ID":%d,"Index":%[1]d,"Executor ID":"1","Launch Time":%d}`, id, s.now)
	}
	for index, took := range []int{100, 120, 9000} {
		s.task(0, index, took, "Success", `"JVM GC Time":0`)
	}
	s.complete(0, 9000)
	wantNotes(t, s.String(), "The stage waited 8.9 s for it alone. Its metrics do not show why.")
}

func TestTheJobsOfAQuery(t *testing.T) {
	s := newScript()
	for id, properties := range []string{
		`"spark.sql.execution.id":"8","spark.sql.execution.root.id":"7","spark.job.description":"Listing leaf files and directories for 40 paths"`,
		``,
		`"spark.sql.execution.id":"7","spark.rdd.scope":"{\"name\":\"Exchange\"}"`,
		`"spark.sql.execution.id":"7","spark.job.description":"Broadcast exchange (runId 1)"`,
		`"spark.sql.execution.id":"7"`,
	} {
		s.startJob(id, properties, stageInfo(id, ""))
		s.endJob(id)
	}
	wantNotes(t, s.String(), "Query 7 ran as 4 jobs: job 0, job 2, job 3 and job 4.",
		"Job 0 lists the input's files", "does not show what job 2 is for", "Job 3 collects one side", "Job 4 comes last")
}

func TestAJobFromAThreadPoolTakesItsQuerysCallSite(t *testing.T) {
	log := folder{"log": recorded(t, "queries-4.1/local-1798227830595.zstd")}.mustRead(t)
	if got := log.Report().History.Job(11).Call.Label; got != "showString at NativeMethodAccessorImpl.java:0" {
		t.Errorf("the report has %q", got)
	}
	if got := log.Summary.Jobs[11].Name; !strings.Contains(got, "withThreadLocalCaptured") {
		t.Errorf("the History Server's name became %q", got)
	}
}

func TestAQueryWithADescriptionGivesItsCallSiteFromItsStack(t *testing.T) {
	s := newScript()
	s.startJob(0, `"spark.sql.execution.id":"1"`, `{"Stage ID":0,"Stage Name":"$anonfun$withThreadLocalCaptured$1 at CompletableFuture.java:1604"}`)
	s.WriteString(`{"Event":"org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart","executionId":1,"description":"select 1",` +
		`"details":"org.apache.spark.sql.Dataset.first(Dataset.scala:3155)\na.Report.run(Report.scala:244)\n"}`)
	if got := reportOf(t, s.String()).History.Job(0).Call.Label; got != "first at Report.scala:244" {
		t.Errorf("got %q", got)
	}
}

func TestAnUnpersistIsNotPutDownToTheProgram(t *testing.T) {
	s := oneStage()
	s.event("UnpersistRDD", `"RDD ID":0`)
	wantSteps(t, reportOf(t, s.String()), "The log does not say whether the program did that, or Spark's cleaner.")
}

func TestAResubmittedTaskEndsTwice(t *testing.T) {
	s := newScript()
	s.startJob(0, "", stageInfo(0, ""))
	s.submit(0)
	s.task(0, 0, 10, "Success", `"Input Metrics":{"Records Read":5}`)
	s.event("TaskEnd", `"Stage ID":0,"Task Info":{"Task ID":0},"Task End Reason":{"Reason":"Resubmitted"},"Task Metrics":{"Input Metrics":{"Records Read":5}}`)
	s.task(0, 1, 10, "TaskKilled", "")
	wantNotes(t, s.String(), "[recorded] In stage 0, 1 finished task had to run again, as its output was lost: 1 with executor 1.")
	stage := folder{"log": s.String()}.mustRead(t).Summary.Stages[0]
	if got := []int{stage.CompleteTasks, stage.FailedTasks, stage.KilledTasks, int(stage.InputRecords)}; !slices.Equal(got, []int{1, 1, 1, 5}) {
		t.Errorf("complete, failed, killed and records are %v", got)
	}
}

func TestJobsThatShareAStage(t *testing.T) {
	s := newScript()
	s.startJob(0, "", stageInfo(0, ""), stageInfo(1, "0"))
	s.submit(0)
	s.startJob(1, "", stageInfo(0, ""), stageInfo(2, "0"))
	s.complete(0, 50)
	wantNotes(t, s.String(), "This job shares stage 0 with job 0")
}

func TestAnEdgeThatTheLogCannotClassify(t *testing.T) {
	s := newScript()
	s.startJob(0, "", stageInfo(0, ""), `{"Stage ID":1,"Parent IDs":[0],"RDD Info":[{"RDD ID":1,"Name":"CoGroupedRDD","Parent IDs":[0]},{"RDD ID":0}]}`)
	if deps := (folder{"log": s.String()}).mustRead(t).Report().History.RDD(1).Deps; len(deps) != 1 || deps[0].Kind != history.Ambiguous {
		t.Errorf("got %v", deps)
	}
}

func TestACheckpointCutsTheLineageFromItsJobOn(t *testing.T) {
	s := newScript()
	s.startJob(0, "", stageInfo(0, ""), stageInfo(1, "0"))
	s.startJob(1, "", `{"Stage ID":2,"RDD Info":[{"RDD ID":1,"Parent IDs":[5]},{"RDD ID":5,"Name":"ReliableCheckpointRDD"}]}`)
	h := folder{"log": s.String()}.mustRead(t).Report().History
	if cut := h.RDD(1).Checkpoint; len(cut) != 1 || cut[0].Value != 5 || cut[0].Step != h.Job(1).From {
		t.Errorf("got %v", cut)
	}
}
