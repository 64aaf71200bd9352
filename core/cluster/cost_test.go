package cluster_test

import (
	"regexp"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
)

func timeOf(t *testing.T, scenario engine.Scenario) time.Duration {
	t.Helper()
	result := engine.Run(scenario, engine.Options{})
	if result.Program.Failed() || result.Stopped() {
		t.Fatalf("%s: %v %v", scenario.Program, result.Program.Diagnostics, result.Notices)
	}
	return result.History.Clock.Last()
}

func TestWhatIsFaster(t *testing.T) {
	// Each program has a choice, written ⟨faster|slower⟩.
	for _, program := range []string{
		`sc.parallelize(1 to ⟨100|10000⟩, 4).map(_ + 1).count()`,
		`sc.parallelize(1 to 1000000, ⟨4|1⟩).map(_ + 1).count()`,
		`sc.parallelize(range(1000000), ⟨4|1⟩).map(lambda n: n + 1).count()`,
		`sc.parallelize(1 to 1000, ⟨4|400⟩).map(_ + 1).count()`,
		`sc.textFile("f", ⟨4|1⟩).count()`,
		`sc.textFile("f").⟨first()|count()⟩`,
		`sc.textFile("f").⟨count()|collect()⟩`,
		`sc.textFile("f").map(w => (w, 1)).⟨reduceByKey(_ + _)|groupByKey()⟩.count()`,
		`sc.textFile("f").map(lambda w: (w, 1)).⟨reduceByKey(max)|groupByKey()⟩.count()`,
		`sc.parallelize(list("abababab"), 2).map(lambda w: (w, 1)).⟨reduceByKey(max)|groupByKey()⟩.count()`,
		`sc.parallelize(1 to 100, 4).⟨filter(_ < 10).repartition(2)|repartition(2).filter(_ < 10)⟩.count()`,
		`sc.parallelize(1 to 100, 4).map(n => (1 to ⟨2|50⟩).foldLeft(n)(_ + _)).count()`,
		`val n = sc.textFile("f", 4).persist(StorageLevel.⟨MEMORY_ONLY|MEMORY_ONLY_SER⟩); n.count(); n.count()`,
		`val n = sc.textFile("f", 4).persist(StorageLevel.⟨MEMORY_ONLY_SER|DISK_ONLY⟩); n.count(); n.count()`,
		`sc.textFile("f", 4).persist(StorageLevel.⟨DISK_ONLY|DISK_ONLY_3⟩).count()`,
		`val n = sc.textFile("f", 4)⟨.cache()|⟩; n.zip(n.map(_.size)).count()`,
	} {
		choice := regexp.MustCompile(`⟨(.*)\|(.*)⟩`)
		fast, slow := choice.ReplaceAllString(program, "${1}"), choice.ReplaceAllString(program, "${2}")
		if a, b := timeOf(t, engine.Scenario{Program: fast}), timeOf(t, engine.Scenario{Program: slow}); a >= b {
			t.Errorf("%s takes %v, and\n%s takes %v", fast, a, slow, b)
		}
	}
}

func TestRowsCarryTheSizeOfTheirSource(t *testing.T) {
	scenario := sized(`sc.textFile("f", 1).filter(_ != "bb").map(w => (w, 1)).reduceByKey(_ + _, 2).collect()`, 12*mib)
	scenario.Files = []data.File{{Path: "f", Content: "aa\naa\nbb\ncd\n"}}
	h := run(scenario).History
	// Each byte stands for a MiB, and a pair takes 10: 2 for itself, 4 for the word and 4 for the number.
	pair, places := history.Size{Rows: 1, Records: 1, Bytes: 10 * mib}, [][]string{{"host-a", "host-b"}}
	for _, test := range []struct{ got, want any }{
		{*h.Sources[0], history.Source{Name: "f", Places: places, AllPlaces: places, Actual: history.Size{Rows: 4, Bytes: 12}, Bytes: 12 * mib, Chosen: true}},
		{h.Tasks[0].Traffic, history.Traffic{Read: history.Size{Rows: 4, Bytes: 12 * mib}, Written: pair.Plus(pair)}},
		{h.Shuffles[0].Written[0].Buckets, []history.Bucket{{Reducer: 0, Size: pair}, {Reducer: 1, Size: pair}}},
		{h.Tasks[1].Traffic, history.Traffic{FetchedLocal: pair, Returned: history.Size{Rows: 1, Bytes: 10 * mib}}},
	} {
		if diff := cmp.Diff(test.want, test.got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestSourcesKeepTheirProportionsByDefault(t *testing.T) {
	sources := run(engine.Scenario{Program: `sc.parallelize(1 to 4).union(sc.parallelize(1 to 4096)).union(sc.textFile("f").map(_.size)).count()`}).History.Sources
	if got := []int64{sources[0].Bytes, sources[1].Bytes, sources[2].Bytes}; !cmp.Equal(got, []int64{16 << 10, 16 * mib, 512 * mib}) || !sources[2].Actual.Assumed {
		t.Errorf("they stand for %v", got)
	}
}

func TestAHotKeyMakesOneLongTask(t *testing.T) {
	for _, program := range []string{
		`sc.parallelize(Seq.fill(1000)((0, 1)) ++ (1 to 7).flatMap(k => Seq((k, 1), (k, 2))), 4).groupByKey(4).count()`,
		`sc.parallelize([(0, 1)] * 1000 + [(k, v) for k in range(1, 8) for v in (1, 2)], 4).groupByKey(4).count()`,
	} {
		took := map[int]time.Duration{}
		for _, task := range run(engine.Scenario{Program: program}).History.Tasks[4:] {
			took[task.Partition] = task.End - task.Start
		}
		if took[0] < 2*max(took[1], took[2], took[3]) {
			t.Errorf("%s\nthe reducers take %v", program, took)
		}
	}
}

func TestNoSizeOverflowsTheClock(t *testing.T) {
	scenario := sized("var n = sc.textFile(\"f\", 1)\nfor (i <- 1 to 80) n = n.zip(n).map(_._1).cache()\nn.repartition(2).count()", cluster.MaxSourceBytes)
	h := run(scenario).History
	for _, task := range h.Tasks {
		if task.Outcome != history.TaskSucceeded || task.End <= task.Start || task.Written.Bytes < 0 {
			t.Errorf("a task ends as %s, from %v to %v, with %v", task.Outcome, task.Start, task.End, task.Written)
		}
	}
}
