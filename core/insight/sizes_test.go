package insight

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// readSized runs a program on one executor of 4 GiB, with so many MiB in the source lines.
func readSized(program string, mib int64) (*Reading, messages.Speaker) {
	run := engine.Run(engine.Scenario{
		Program: "val lines = sc.textFile(\"f\", 1)\n" + program,
		Cluster: cluster.Spec{
			Hosts:   []cluster.Host{{Name: "host", Executors: []cluster.Executor{{ID: "only", Cores: 1}}}},
			Sources: []cluster.Source{{RDD: "lines", Bytes: mib << 20}},
		},
	}, engine.Options{})
	return Read(run), messages.Load(messages.English).About(run.History)
}

func TestWhyTellsOfSizesAndMemory(t *testing.T) {
	for _, test := range []struct {
		program string
		mib     int64
		subject vocab.Value
		want    string
	}{
		{"lines.count()", 512, vocab.Task(0), "From its source it reads an assumed 512"},
		{"lines.cache().count(); lines.map(_.trim).cache().count(); lines.map(_.size).cache().count()", 300, vocab.RDD(2), "was evicted"},
		{"lines.persist(StorageLevel.MEMORY_AND_DISK).count()", 4096, vocab.RDD(1), "A disk, and not memory"},
		{"lines.map(w => (w, 1)).groupByKey().count()", 4096, vocab.Stage(1), "1 of its tasks spills"},
		{"sc.parallelize(Seq.fill(1000)((0, 1)) ++ (1 to 3).map((_, 1)), 4).groupByKey(4).count()", 1, vocab.Stage(1), "Its input is skewed"},
	} {
		r, speaker := readSized(test.program, test.mib)
		if got := inWords(speaker, r.Why(test.subject)); !strings.Contains(got, test.want) {
			t.Errorf("%s: no %q in\n%s", test.program, test.want, got)
		}
	}
}

func TestACacheThatDoesNotFitIsToldFromOneThatNoJobFills(t *testing.T) {
	for program, want := range map[string]string{
		"lines.cache().count()":        "advice.unread.full",
		"lines.count(); lines.cache()": "advice.unread.empty",
	} {
		r, _ := readSized(program, 4096)
		if advice := r.Advise(engine.Options{}); len(advice) != 1 || advice[0].Finding.Key != want {
			t.Errorf("%s: got %v, want %s", program, advice, want)
		}
	}
}
