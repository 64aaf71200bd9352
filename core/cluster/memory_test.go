package cluster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
)

const (
	mib = 1 << 20
	gib = 1 << 30
)

// cramped is one executor of one core with 600 MiB for blocks and tasks, on which the first source stands for so many bytes.
func cramped(program string, bytes int64) engine.Scenario {
	return engine.Scenario{Program: program, Cluster: cluster.Spec{
		Hosts: cluster.Spec{}.AllHosts()[:1], ExecutorMemoryMB: 1300, Sources: []cluster.Source{{RDD: "rdd:0", Bytes: bytes}},
	}}
}

func sized(program string, bytes int64) engine.Scenario {
	return engine.Scenario{Program: program, Cluster: cluster.Spec{Sources: []cluster.Source{{RDD: "rdd:0", Bytes: bytes}}}}
}

func blocksOf(result *engine.Result) (blocks []string) {
	for _, b := range result.History.Blocks {
		where := map[bool]string{false: "memory", true: "disk"}[b.OnDisk]
		blocks = append(blocks, strings.TrimSpace(fmt.Sprintf("%d/%d %s %s %dM %s", b.Partition.RDD, b.Partition.Index, b.Executor, where, b.Bytes/mib, b.Ending)))
	}
	return blocks
}

// checkStory wants a run to say something in English, and to have words for each step in every language.
func checkStory(t *testing.T, result *engine.Result, says string) {
	t.Helper()
	if story := tell(result); !strings.Contains(story, says) {
		t.Errorf("no step says %q:\n%s", says, story)
	}
	for _, language := range messages.Languages() {
		speaker := messages.Load(language).About(result.History)
		for _, message := range messagesOf(result.Trace) {
			if text := speaker.Text(message); strings.Contains(text, message.Key) || strings.Contains(text, "{") {
				t.Errorf("%s in %s reads %q", message.Key, language, text)
			}
		}
	}
}

func TestWhereBlocksAreKept(t *testing.T) {
	const numbers = "val n = sc.parallelize(1 to 4, 2)\n"
	// Each RDD is one block, and a is used again after b.
	three := func(level string) string {
		return strings.ReplaceAll("val n = sc.parallelize(1 to 4, 1)\nval a = n.map(_ + 1)P; val b = n.map(_ + 2)P; val c = n.map(_ + 3)P\n"+
			"a.count(); b.count(); a.count(); c.count()", "P", ".persist(StorageLevel."+level+")")
	}
	for _, test := range []struct {
		name     string
		scenario engine.Scenario
		blocks   []string
		says     string
	}{
		{"objects take three times their bytes", cramped(numbers+"n.cache().count()", 160*mib),
			[]string{"0/0 exec-1 memory 240M", "0/1 exec-1 memory 240M"}, "keeps the block"},
		{"a block never evicts another of its RDD", cramped(numbers+"n.cache().count(); n.count()", 300*mib),
			[]string{"0/0 exec-1 memory 450M"}, "So it is not cached."},
		{"serialised, the same rows fit", cramped(numbers+"n.persist(StorageLevel.MEMORY_ONLY_SER).count()", 300*mib),
			[]string{"0/0 exec-1 memory 150M", "0/1 exec-1 memory 150M"}, "keeps the block"},
		{"as they always are in PySpark", cramped("n = sc.parallelize([1, 2, 3, 4], 2).cache()\nn.count()", 300*mib),
			[]string{"0/0 exec-1 memory 150M", "0/1 exec-1 memory 150M"}, "keeps the block"},
		{"what does not fit may go to disk", cramped(numbers+"n.persist(StorageLevel.MEMORY_AND_DISK).count()", 300*mib),
			[]string{"0/0 exec-1 memory 450M", "0/1 exec-1 disk 150M"}, "so the block goes to disk"},
		{"as a local checkpoint always may", cramped(numbers+"n.localCheckpoint().count(); n.count()", 300*mib),
			[]string{"0/0 exec-1 memory 450M", "0/1 exec-1 disk 150M"}, "job 1 has succeeded"},
		{"the least recently used block goes", cramped(three("MEMORY_ONLY"), 80*mib),
			[]string{"1/0 exec-1 memory 240M", "2/0 exec-1 memory 240M evicted", "3/0 exec-1 memory 240M"}, "used least recently"},
		{"to disk, if its level allows", cramped(three("MEMORY_AND_DISK"), 80*mib),
			[]string{"1/0 exec-1 memory 240M", "2/0 exec-1 memory 240M movedToDisk", "2/0 exec-1 disk 80M", "3/0 exec-1 memory 240M"}, "to its disk"},
		{"but not one that a task is reading", cramped("val n = sc.parallelize(1 to 4, 1).cache(); n.count(); n.map(_ + 1).cache().count()", 120*mib),
			[]string{"0/0 exec-1 memory 360M"}, "So it is not cached."},
		{"a task that groups pushes blocks out of half the memory", cramped(numbers+"n.cache().count(); n.groupBy(_ % 2, 1).count()", 160*mib),
			[]string{"0/0 exec-1 memory 240M evicted", "0/1 exec-1 memory 240M"}, "must group or sort"},
		{"three copies on disk", sized("sc.parallelize(1 to 4, 1).persist(StorageLevel.DISK_ONLY_3).count()", 8*mib),
			[]string{"0/0 exec-1 disk 8M", "0/0 exec-2 disk 8M", "0/0 exec-3 disk 8M"}, "asks for more than one copy"},
		{"two in memory, until they are unpersisted", sized("val n = sc.parallelize(1 to 4, 1).persist(StorageLevel.MEMORY_ONLY_2); n.count(); n.unpersist()", 8*mib),
			[]string{"0/0 exec-1 memory 24M unpersisted", "0/0 exec-2 memory 24M unpersisted"}, "exec-2"},
	} {
		t.Run(test.name, func(t *testing.T) {
			result := run(test.scenario)
			if diff := cmp.Diff(test.blocks, blocksOf(result)); diff != "" {
				t.Errorf("blocks (-want +got):\n%s", diff)
			}
			checkStory(t, result, test.says)
		})
	}
}

func TestALargeGroupSpills(t *testing.T) {
	grouping := func(reducers int) string {
		return fmt.Sprintf("sc.parallelize((1 to 8).map(n => (n, n)), 2).groupByKey(%d).count()", reducers)
	}
	for _, test := range []struct {
		scenario engine.Scenario
		spilled  int64
		says     string
	}{
		{cramped(grouping(1), 400*mib), 200 * mib, "must hold 1.2 GiB to group or sort its rows, and its share of the executor's memory is 600 MiB"},
		{cramped(grouping(4), 400*mib), 0, ""},
		{cramped("sc.parallelize(1 to 8, 2).repartition(1).count()", 400*mib), 0, ""},
		{sized("sc.parallelize([(n, n) for n in range(8)], 2).sortByKey(True, 2).count()", gib), 682 * mib, "Python worker may use 512 MiB"},
	} {
		result, spilled := run(test.scenario), int64(0)
		for _, task := range result.History.Tasks {
			spilled += task.Spilled.Bytes
		}
		if spilled/mib != test.spilled/mib {
			t.Errorf("%s spills %d MiB, want %d", test.scenario.Program, spilled/mib, test.spilled/mib)
		}
		checkStory(t, result, test.says)
	}
}

func TestTheDriverRefusesTooLargeAResult(t *testing.T) {
	const numbers = "val n = sc.parallelize(1 to 8, 4)\n"
	unlimited := sized(numbers+"n.collect()", 3*gib)
	unlimited.Cluster.MaxResultSizeMB = new(0)
	for _, test := range []struct {
		name     string
		scenario engine.Scenario
		status   history.JobStatus
		says     string
		prints   string
	}{
		{"at a chosen size", sized(numbers+"n.collect()", 2*gib), history.JobFailed, "come to 1.5 GiB. That is more than spark.driver.maxResultSize, 1 GiB", ""},
		{"of a file that is missing", sized(`sc.textFile("f").collect()`, 4*gib), history.JobFailed, "aborts the job", ""},
		{"at its real size", engine.Scenario{Program: "sc.range(0, 10**9).map(lambda n: n + 1).collect()"}, history.JobFailed, "aborts the job", ""},
		{"which the program can catch", sized(numbers+`try n.collect() catch { case e: org.apache.spark.SparkException => println("caught") }`, 2*gib),
			history.JobFailed, "aborts the job", "caught\n"},
		{"without a limit, its memory runs out", unlimited, history.JobFailed, "runs out of memory", ""},
		{"a filter makes it fit", sized(numbers+"println(n.filter(_ < 3).collect().sum)", 2*gib), history.JobSucceeded, "", "3\n"},
		{"a count is small at any size", sized(numbers+"println(n.count())", 1024*gib), history.JobSucceeded, "", "8\n"},
		{"and so is a take", sized(numbers+"println(n.take(2).sum)", 1024*gib), history.JobSucceeded, "", "3\n"},
		{"what a filter leaves of unknown rows is only assumed", engine.Scenario{Program: "sc.range(0, 10**11).filter(lambda n: n < 5).collect()"},
			history.JobSucceeded, "Here it goes on", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			result := run(test.scenario)
			if status, output := result.History.Jobs[0].Status.Last(), result.Program.Output(); status != test.status || output != test.prints {
				t.Errorf("the job is %s, and the program prints %q", status, output)
			}
			if slices.ContainsFunc(result.History.Tasks, func(task *history.Task) bool { return task.Until == trace.Never }) {
				t.Error("a task is left running")
			}
			checkStory(t, result, test.says)
		})
	}
}

func TestDefaultSizesNeverChangeWhatAProgramDoes(t *testing.T) {
	for _, spec := range []cluster.Spec{{}, {ExecutorMemoryMB: cluster.MinMemoryMB}} {
		result := run(engine.Scenario{Cluster: spec, Program: `val computed = sc.longAccumulator
			val rows = sc.parallelize(1 to 2, 2).flatMap { n => computed.add(1); (1 to 5000).map(i => (i, "x" * 40)) }.cache()
			println(rows.collect().length + rows.groupByKey().count() + " " + computed.value)`})
		if got := result.Program.Output(); got != "15000 2\n" {
			t.Errorf("it prints %q", got)
		}
		if slices.ContainsFunc(result.History.Tasks, func(task *history.Task) bool { return task.Spilled.Bytes > 0 }) {
			t.Error("a task spills")
		}
		memory := result.History.Executors[0].Memory
		if err := staysWithinMemory(result.Scenario, result); err != nil || (memory > spec.ExecutorMemory()) != (spec.ExecutorMemoryMB == 0) {
			t.Errorf("the executors have %d bytes: %v", memory, err)
		}
		checkStory(t, result, "because you did not choose the size")
	}
}

func staysWithinMemory(_ engine.Scenario, result *engine.Result) error {
	for _, e := range result.History.Executors {
		inMemory := slices.DeleteFunc(slices.Clone(result.History.Blocks), func(b *history.Block) bool { return b.Executor != e.ID || b.OnDisk })
		for _, stored := range inMemory {
			var used int64
			for _, b := range inMemory {
				if b.Holds(stored.From) {
					used += b.Bytes
				}
			}
			if used > e.UnifiedMemory {
				return fmt.Errorf("%s holds %d bytes in %d", e.ID, used, e.UnifiedMemory)
			}
		}
	}
	return nil
}
