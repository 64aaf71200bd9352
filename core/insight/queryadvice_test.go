package insight

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// frames goes on line 2 of a Python test program. Most rows of big have the key 0, and nothing is broadcast unasked.
const frames = `from pyspark.sql import Window, functions as F; spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1); ` +
	`big = spark.range(0, 400, 1, 4).selectExpr("id", "if(id % 10 = 0, id, 0) AS k"); small = spark.range(0, 9, 1, 2).selectExpr("id AS j")` + "\n"

func onFrames(cases ...adviceCase) []adviceCase {
	for i, c := range cases {
		if cases[i].language, cases[i].program = "python", frames+c.program; c.tried != "" {
			cases[i].tried = frames + c.tried
		}
	}
	return cases
}

func TestAMissedBroadcast(t *testing.T) {
	const off = `spark.conf.set("spark.sql.adaptive.enabled", False); `
	checkAdvice(t, "advice.broadcast", shuffles, -1, onFrames(
		adviceCase{program: `big.join(small, big.id == small.j).collect()`, line: 3, tried: `big.join(small.hint("broadcast"), big.id == small.j).collect()`},
		adviceCase{program: `small.join(big, big.id == small.j).collect()`, line: 3, tried: `small.hint("broadcast").join(big, big.id == small.j).collect()`},
		adviceCase{program: off + `big.join(small, big.id == small.j).collect()`, line: 3, tried: off + `big.join(small.hint("broadcast"), big.id == small.j).collect()`},
		adviceCase{program: `small.join(big, big.id == small.j, "left").collect()`},
		adviceCase{program: `big.join(F.broadcast(small), big.id == small.j).collect()`},
	))
}

func TestAWindowWithoutKeys(t *testing.T) {
	checkAdvice(t, "advice.window", shuffles, 0, onFrames(
		adviceCase{program: `big.select(F.rank().over(Window.orderBy("id"))).collect()`, line: 3},
		adviceCase{program: `big.select(F.rank().over(Window.partitionBy("k").orderBy("id"))).collect()`},
	))
}

func TestARepeatedQuery(t *testing.T) {
	const twice = "\nn.filter('k > 50').collect()\nn.select('count').collect()"
	checkAdvice(t, "advice.repeated", cacheReads, 1, onFrames(
		adviceCase{program: `n = big.groupBy("k").count()` + twice, line: 3, tried: `n = big.groupBy("k").count().cache()` + twice},
		adviceCase{program: `n = big.groupBy("k").count(); n.collect(); n.collect()`}, // which keeps its shuffle
		adviceCase{program: `big.count(); big.collect()`},
	))
}

func TestANeedlessRepartition(t *testing.T) {
	checkAdvice(t, "advice.repartition", shuffles, -1, onFrames(
		adviceCase{program: `big.repartition(8).groupBy("k").count().collect()`, line: 3, tried: `big.groupBy("k").count().collect()`},
		adviceCase{program: `big.repartition("k").groupBy("k").count().collect()`},
		adviceCase{program: `big.repartition(8).collect()`},
	))
}

func TestASkewedJoinIsSplitWhenTried(t *testing.T) {
	const join = `other = spark.range(0, 400, 1, 2).selectExpr("id AS j"); big.join(other, big.%s == other.j).collect()`
	if all := read(t, "python", frames+fmt.Sprintf(join, "id")).Suggest(); len(all) > 0 {
		t.Errorf("an even join gets %v", all)
	}
	r := read(t, "python", frames+fmt.Sprintf(join, "k"))
	all := r.Suggest()
	if len(all) != 1 || all[0].Title.Key != "advice.skew" {
		t.Fatalf("got %v", all)
	}
	if _, after := all[0].Try(r.Run, engine.Options{}); len(Read(after).Suggest()) > 0 {
		t.Errorf("the trial does not split it: %v", Read(after).Suggest())
	}
}

func TestNothingAboutAQuerySpeaksOfPartitionersOrLacksWords(t *testing.T) {
	r := read(t, "python", frames+`big.join(small, big.k == small.j).repartition(3).groupBy("k").count().orderBy("count").limit(5).distinct().show()
spark.createDataFrame([(1, 2)], ["a", "b"]).orderBy("a").collect(); big.join(F.broadcast(small), big.k == small.j).write.json("out")`)
	subjects := vocab.List{vocab.Line(3), vocab.Line(4)}
	for _, record := range r.h.RDDs {
		if record.Planned {
			subjects = append(subjects, vocab.RDD(record.ID), vocab.Partition{RDD: record.ID})
		}
	}
	subjects = append(subjects, vocab.ListOf(r.h.Shuffles[1:], func(s *history.Shuffle) vocab.Shuffle { return vocab.Shuffle(s.ID) })...)
	subjects = append(subjects, vocab.ListOf(r.h.Stages, func(s *history.Stage) vocab.Stage { return vocab.Stage(s.ID) })...)
	subjects = append(subjects, vocab.ListOf(r.h.Jobs, func(j *history.Job) vocab.Job { return vocab.Job(j.ID) })...)
	say := messages.Load(messages.English).About(r.h)
	for _, subject := range subjects {
		for _, reason := range r.Why(subject).Reasons {
			if text := say.Text(reason); strings.Contains(text, "partitioner") || strings.Contains(text, "why.") || strings.Contains(text, "{") {
				t.Errorf("%s: %s", say.Text(subject), text)
			}
		}
	}
	for _, a := range r.Suggest() {
		if !among(a.Title.Key, "advice.broadcast advice.skew advice.repartition") {
			t.Errorf("%s", say.Text(a.Finding))
		}
	}
}
