package insight

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The answers are those of tools/workshop/recorders/buckets.
func TestBucketsAgreeWithSpark(t *testing.T) {
	recording, err := os.ReadFile("testdata/buckets.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(recording)), "\n") {
		var spark struct {
			Sample                  string
			Reducers                int
			Keys                    map[string][2]int // hashCode and reducer
			GroupByKey, ReduceByKey []int
		}
		if err := json.Unmarshal([]byte(line), &spark); err != nil {
			t.Fatal(err)
		}
		closeUp, _ := Shuffle(spark.Sample, spark.Reducers)
		keys, all, combined := map[string][2]int{}, make([]int, spark.Reducers), make([]int, spark.Reducers)
		for _, bucket := range closeUp.Buckets {
			all[bucket.Reducer], combined[bucket.Reducer] = bucket.All, bucket.Combined
			for _, key := range bucket.Keys {
				keys[key.Literal] = [2]int{int(key.HashCode), bucket.Reducer}
			}
		}
		if !maps.Equal(keys, spark.Keys) || !slices.Equal(all, spark.GroupByKey) || !slices.Equal(combined, spark.ReduceByKey) {
			t.Errorf("got keys %v, records %v and combined %v; Spark has %s", keys, all, combined, line)
		}
	}
}

func TestASampleIsReadAsPeopleTypeIt(t *testing.T) {
	clean, _ := Shuffle("\"a b\" c 3000000000L 7\nc", 3)
	typed, _ := Shuffle("\r\n“a b”, \"c\"，3000000000\t+7\r\n\r\n c \r\n", 3)
	if got, want := encoded(typed), encoded(clean); got != want || clean.All != 5 {
		t.Errorf("got %s, want %s", got, want)
	}
	for sample, want := range map[string]string{"a\n\"b": "closeup.openQuote", strings.Repeat("a ", maxSampleBytes): "closeup.tooLong"} {
		if closeUp, problem := Shuffle(sample, 2); problem.Key != want || closeUp.All > 0 {
			t.Errorf("got %v and %d records, want %s and none", problem, closeUp.All, want)
		}
	}
}

func encoded(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func TestFindings(t *testing.T) {
	for _, test := range []struct {
		sample   string
		combines bool
		want     string
	}{
		{"", true, "closeup.empty"},
		{"0 1\n0 1", true, "closeup.savesNothing"},
		{"0 0 1 1", true, "closeup.saves"},
		{"0 0 1 1", false, "closeup.couldSave"},
		{"0 0 0 1", false, "closeup.couldSave closeup.hot"},
		{"0 0 0 2", true, "closeup.saves closeup.hotCombined closeup.idle"},
	} {
		closeUp, _ := Shuffle(test.sample, 2)
		if got := keysOf(closeUp.Findings(test.combines)); got != test.want {
			t.Errorf("%q: got %s, want %s", test.sample, got, test.want)
		}
	}
}

func keysOf(said []vocab.Message) string {
	var keys []string
	for _, message := range said {
		keys = append(keys, message.Key)
	}
	return strings.Join(keys, " ")
}

func TestRoutingSaysWhenItIsNotScalasHash(t *testing.T) {
	const scala, python = "sc.parallelize(Seq((1, 1), (2, 2), (3, 3)), 2).", "sc.parallelize([(1, 1)], 2)."
	const custom = "class Mine extends Partitioner { def numPartitions = 3; def getPartition(k: Any) = 0 }\n"
	for _, test := range []struct {
		language, program, caveat string
		combines                  bool
	}{
		{"scala", scala + "reduceByKey(_ + _, 3)", "", true},
		{"scala", scala + "groupByKey(3)", "", false},
		{"scala", scala + "repartition(3)", "closeup.dealt", false},
		{"scala", scala + "sortByKey(true, 3)", "closeup.ranges", false},
		{"scala", custom + scala + "partitionBy(new Mine)", "closeup.custom", false},
		{"python", python + "reduceByKey(max, 3)", "closeup.python", true},
		{"python", python + "groupByKey(3)", "closeup.python", false},
		{"python", python + "sortByKey(True, 3)", "closeup.ranges", false},
	} {
		run := engine.Run(engine.Scenario{Program: test.program + ".count()", Language: test.language}, engine.Options{})
		if got := RoutingOf(run.History, 0); got.Caveat.Key != test.caveat || got.Combines != test.combines || got.Reducers != 3 {
			t.Errorf("%s: got %+v", test.program, got)
		}
	}
}
