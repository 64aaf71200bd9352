package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/sql/execute"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/tests/catalogcheck"
)

func runQueries(t *testing.T, scenario engine.Scenario, record bool) *engine.Result {
	t.Helper()
	scenario.Language = "python"
	result := engine.Run(scenario, engine.Options{Record: record})
	for _, d := range result.Program.Diagnostics {
		if d.Severity == program.Error {
			t.Fatalf("%s\nline %d: %s", scenario.Program, d.Span.Line, messages.Load("en").About(result.History).Text(d.Message))
		}
	}
	return result
}

// A queryMaker writes random queries whose results all have the whole numbers k and v.
type queryMaker struct{ *rand.Rand }

func (m queryMaker) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m queryMaker) table() string {
	rows := make([]string, m.IntN(14))
	for i := range rows {
		rows[i] = "(" + m.pick("None", "0", "0", "0", "0", "1", "2", "3") + ", " + m.pick("None", "1", "2", "3", "4", "5") + ")"
	}
	return "spark.createDataFrame([" + strings.Join(rows, ", ") + "], 'k LONG, v LONG')"
}

func (m queryMaker) condition() string {
	return m.pick("k > 0", "v < 4", "k IS NULL OR v = 2", "NOT (k = 1 OR v > 3)", "k + v > 2", "v IS NOT NULL", "k BETWEEN 1 AND 2")
}

// query has HINT wherever a hint for a join may stand.
func (m queryMaker) query(depth int) string {
	if depth == 0 {
		return m.pick("a", "b", "c")
	}
	l, r := m.query(depth-1), m.query(m.IntN(depth))
	on := m.pick("l.k = r.k", "l.k = r.k", "l.k = r.k AND l.v < r.v", "l.k <=> r.k", "l.v = r.k AND r.v > 1", "l.k < r.k", "l.k = r.k AND l.v = r.v")
	return "(" + m.pick(
		"SELECT k, v FROM "+l+" WHERE "+m.condition(),
		"SELECT v AS k, k + 1 AS v FROM "+l,
		"SELECT k, "+m.pick("sum(v)", "count(*)", "count(DISTINCT v) + max(v)", "count(DISTINCT v) + count(DISTINCT v % 2) + count(*)")+" AS v FROM "+l+" GROUP BY k",
		"SELECT DISTINCT k, v FROM "+l,
		"SELECT HINT "+m.pick("l.k, r.v", "r.k, l.v", "l.k, l.v")+" FROM "+l+" l "+m.pick("", "LEFT", "RIGHT", "FULL")+" JOIN "+r+" r ON "+on,
		"SELECT HINT l.k, r.v FROM "+l+" l "+m.pick("", "LEFT", "RIGHT", "FULL")+" JOIN "+r+" r ON "+on+" WHERE "+m.pick("l.v > 1", "r.v > 1", "r.k IS NULL"),
		"SELECT HINT k, v FROM "+l+" l "+m.pick("SEMI", "ANTI")+" JOIN "+r+" r ON "+on,
		"SELECT k, v FROM "+l+" "+m.pick("UNION", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL")+" SELECT k, v FROM "+r,
		"SELECT k, v FROM "+l+" WHERE k "+m.pick("IN", "NOT IN")+" (SELECT v FROM "+r+")",
		"SELECT k, (SELECT "+m.pick("count(*)", "max(r.v)")+" FROM "+r+" r WHERE "+on+") AS v FROM "+l+" l",
		"SELECT k, v FROM "+l+" WHERE v >= (SELECT min(v) FROM "+r+")",
		"SELECT k, v FROM (SELECT k, v, rank() OVER (PARTITION BY k ORDER BY v) AS n FROM "+l+") WHERE n <= 2",
		"SELECT k, v FROM "+l+" ORDER BY k, v LIMIT 4",
		"SELECT /*+ "+m.pick("REPARTITION(3, k)", "REPARTITION(2)", "COALESCE(1)", "REPARTITION(k)")+" */ k, v FROM "+l,
	) + ")"
}

// waysToRun differ in adaptive execution, the number of partitions and the kind of join.
var waysToRun = []struct{ settings, hint string }{
	{"adaptive.enabled=false shuffle.partitions=1 autoBroadcastJoinThreshold=-1 exchange.reuse=false", ""},
	{"shuffle.partitions=7", ""},
	{"adaptive.enabled=false shuffle.partitions=3", "/*+ BROADCAST(r) */"},
	{"shuffle.partitions=2", "/*+ BROADCAST(l) */"},
	{"shuffle.partitions=4 adaptive.coalescePartitions.enabled=false", "/*+ SHUFFLE_HASH(l) */"},
	{"shuffle.partitions=5 autoBroadcastJoinThreshold=-1 adaptive.forceOptimizeSkewedJoin=true adaptive.skewJoin.skewedPartitionFactor=1 " +
		"adaptive.skewJoin.skewedPartitionThresholdInBytes=1 adaptive.advisoryPartitionSizeInBytes=90 adaptive.coalescePartitions.minPartitionSize=1", ""},
}

func TestAQuerysResultDoesNotDependOnItsPlan(t *testing.T) {
	operators := map[string]bool{}
	for seed := range uint64(120) {
		m := queryMaker{rand.New(rand.NewPCG(seed, 0))}
		text := ""
		for _, name := range []string{"a", "b", "c"} {
			text += m.table() + ".createTempView('" + name + "')\n"
		}
		text += "for row in spark.sql('SELECT k, v FROM " + m.query(1+m.IntN(3)) + "').collect():\n    print(row.k, row.v)\n"
		var want []string
		for i, way := range waysToRun {
			scenario := engine.Scenario{Program: strings.ReplaceAll(text, "HINT", way.hint), Conf: map[string]string{}}
			for _, setting := range strings.Fields(way.settings) {
				name, value, _ := strings.Cut(setting, "=")
				scenario.Conf["spark.sql."+name] = value
			}
			result := runQueries(t, scenario, false)
			got := slices.Sorted(strings.Lines(result.Program.Output()))
			if len(result.Program.Notes) > 0 {
				t.Fatalf("seed %d has unknown rows: %v\n%s", seed, result.Program.Notes, text)
			} else if i == 0 {
				want = got
			} else if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("seed %d with %v:\n%s%s", seed, way, text, diff)
			}
			for _, op := range operatorsOf(result.History.Queries[0].Final().Root) {
				operators[strings.TrimSpace(op.Name+" "+op.Mode)] = true
			}
		}
	}
	for _, name := range []string{"BroadcastHashJoin", "SortMergeJoin", "ShuffledHashJoin", "BroadcastNestedLoopJoin", "AQEShuffleRead local", "AQEShuffleRead skewed"} {
		if !operators[name] {
			t.Errorf("no query had a %s", name)
		}
	}
}

func operatorsOf(op *history.Operator) []*history.Operator {
	all := []*history.Operator{op}
	for _, input := range op.Inputs {
		all = append(all, operatorsOf(input)...)
	}
	return all
}

// joinAndScans names the join of a run's last query, and counts the partitions of its scans.
func joinAndScans(h *history.History) (summary string) {
	for _, op := range operatorsOf(h.Queries[len(h.Queries)-1].Final().Root) {
		if strings.HasSuffix(op.Name, "Join") {
			summary += op.Name
		} else if op.Name == "Scan" {
			summary += fmt.Sprint(" ", h.RDD(op.Work.RDD).Partitions)
		}
	}
	return summary
}

func TestTheSizeOfAMissingTableChoosesAQuerysJoin(t *testing.T) {
	for bytes, want := range map[int64]string{0: "SortMergeJoin 4 4", 10 << 20: "BroadcastHashJoin 4 3", 11 << 20: "SortMergeJoin 4 3", 1 << 30: "SortMergeJoin 4 8"} {
		scenario := engine.Scenario{Program: "spark.table('orders').join(spark.table('shops'), 'shop').write.parquet('out')"}
		scenario.Cluster.SetSize("shops", bytes)
		h := runQueries(t, scenario, false).History
		if got := joinAndScans(h); got != want {
			t.Errorf("with %d bytes: got %s, want %s", bytes, got, want)
		}
		if !slices.ContainsFunc(h.Sources, func(s *history.Source) bool { return s.Name == "shops" && s.Actual.Assumed && s.Chosen == (bytes > 0) }) {
			t.Errorf("with %d bytes, shops has no slider", bytes)
		}
	}
}

func TestAChosenSizeChangesAQuerysPlanAndNotItsRows(t *testing.T) {
	const text = "read = spark.read.schema('k INT').csv\nprint(read('a.csv').join(read('b.csv'), 'k').groupBy().sum().collect()[0][0])"
	for bytes, want := range map[int64]string{0: "BroadcastHashJoin 1 1", 1 << 30: "SortMergeJoin 8 8"} {
		scenario := engine.Scenario{Program: text, Files: []data.File{{Path: "a.csv", Content: "1\n2\n3\n4\n5\n"}, {Path: "b.csv", Content: "1\n3\n5\n"}}}
		scenario.Cluster.SetSize("a.csv", bytes)
		scenario.Cluster.SetSize("b.csv", bytes)
		result := runQueries(t, scenario, false)
		if got := joinAndScans(result.History) + " " + result.Program.Output(); got != want+" 9\n" {
			t.Errorf("with %d bytes: got %s, want %s", bytes, got, want)
		}
	}
}

func TestTheLearnersSettingWinsOverAQuerysOwn(t *testing.T) {
	scenario := engine.Scenario{Program: "spark.conf.set('spark.sql.shuffle.partitions', 3)\nspark.range(9).repartition('id').collect()"}
	settings.Edit(&scenario.Cluster, settings.ShufflePartitions, "5")
	settings.Edit(&scenario.Cluster, settings.Adaptive, "false")
	if jobs := runQueries(t, scenario, false).History.Jobs; len(jobs) != 1 || jobs[0].Partitions != 5 {
		t.Errorf("got %d jobs, the first on %d partitions", len(jobs), jobs[0].Partitions)
	}
}

const narratedQueries = `
a = spark.createDataFrame([(n, n % 3) for n in range(300)], "k INT, v INT")
spark.range(3).collect()
totals = a.groupBy("v").count().cache()
totals.groupBy("v").sum().show()
joined = a.join(a.selectExpr("k + 1 AS k"), "k")
joined.collect()
joined.collect()
spark.table("missing").distinct().count()
a.distinct().limit(1000).groupBy("v").count().groupBy("count").count().collect()
`

func TestPlanningAQueryIsNarratedWithItsReasons(t *testing.T) {
	result, coverage := runQueries(t, engine.Scenario{Program: narratedQueries}, true), catalogcheck.NewCoverage(t)
	coverage.Add(result.Trace, result.History)
	coverage.Require(execute.Listings(), "../messages/catalogs/en/plans.txt")
	for _, q := range result.History.Queries {
		if !slices.IsSortedFunc(q.Plans, func(a, b *history.Plan) int { return a.Step - b.Step }) || q.Plans[0].Step < q.From {
			t.Errorf("the plans of query %d are out of order", q.ID)
		}
		for _, op := range operatorsOf(q.Final().Root) {
			if explained := slices.ContainsFunc(op.Reasons, func(m vocab.Message) bool { return messages.Load("zh").Has(m.Key) }); !explained &&
				(strings.HasSuffix(op.Name, "Exchange") || strings.HasSuffix(op.Name, "Join") || op.Name == "AQEShuffleRead") {
				t.Errorf("query %d gives no reason for its %s", q.ID, op.Name)
			}
		}
	}
}

func TestAQueryIsExplainedInSparksShape(t *testing.T) {
	result := runQueries(t, engine.Scenario{Program: "spark.range(9).repartition(2).groupBy('id').count().explain()"}, false)
	const want = `== Physical Plan ==
AdaptiveSparkPlan isFinalPlan=false
+- HashAggregate(keys=[id#2L], functions=[count(1)])
   +- Exchange hashpartitioning(id#2L, 200), ENSURE_REQUIREMENTS
      +- HashAggregate(keys=[id#2L], functions=[partial_count(1)])
         +- Exchange RoundRobinPartitioning(2), REPARTITION_BY_NUM
            +- Range (0, 9, step=1, splits=4)


`
	if diff := cmp.Diff(want, result.Program.Output()); diff != "" || len(result.History.Queries[0].Jobs) > 0 {
		t.Errorf("with the jobs %v: %s", result.History.Queries[0].Jobs, diff)
	}
}

func TestQueriesGoOnAfterFailuresWritesAndOtherThreads(t *testing.T) {
	const views = "spark.createDataFrame([(1, 1), (2, None), (2, 3)], 'k INT, v INT').createTempView('t')\n"
	for text, want := range map[string]string{
		// A stage that has failed is not waited for by the next action.
		`bad = spark.sql("SELECT DISTINCT 1 / (k - 2) FROM t")
for attempt in range(2):
    try:
        bad.collect()
    except Exception:
        print("failed")`: "failed\nfailed\n",
		// The subquery needs a stage that its query has made, and not yet started.
		`print(spark.sql("""WITH sums AS (SELECT k, sum(v) AS s FROM t GROUP BY k)
SELECT DISTINCT k FROM t WHERE v = (SELECT max(s) FROM sums) UNION ALL SELECT s FROM sums""").count())`: "3\n",
		`print(spark.sql("SELECT * FROM t WHERE v = 1 OR k NOT IN (SELECT v FROM t)").count())`: "1\n",
		`from concurrent.futures import ThreadPoolExecutor
shared = spark.table("t").orderBy("k").cache()
with ThreadPoolExecutor(3) as pool:
    print(list(pool.map(lambda n: shared.count(), range(3))))`: "[3, 3, 3]\n",
		`spark.table("t").write.saveAsTable("kept")
before = spark.table("kept").cache()
print(before.count())
spark.sql("INSERT INTO kept VALUES (7, 7)")
print(before.count())`: "3\n4\n",
		`for n in [1, 2]:
    spark.range(n, n + 1).write.mode("overwrite").csv("out")
    print(spark.read.csv("out").cache().first()[0])`: "1\n2\n",
		`print(spark.sql("SELECT k FROM (SELECT k, v FROM t WHERE false) GROUP BY k").count(), spark.range(0).repartition(3).rdd.getNumPartitions())`: "0 3\n",
	} {
		if got := runQueries(t, engine.Scenario{Program: views + text}, true).Program.Output(); got != want {
			t.Errorf("%s\ngot %q, want %q", text, got, want)
		}
	}
}

func TestAQuerySurvivesALostExecutorAtAnyStage(t *testing.T) {
	scenario := engine.Scenario{Program: "print(spark.range(99).selectExpr('id % 7 AS k').repartition(3).groupBy('k').count().orderBy('k').collect())"}
	healthy := runQueries(t, scenario, true)
	for _, job := range healthy.History.Jobs {
		scenario.Faults = []engine.Fault{{Kind: cluster.KillExecutor, Executor: healthy.History.Tasks[0].Executor, At: healthy.Trace.MomentOf(job.Until)}}
		broken := runQueries(t, scenario, true)
		if got, want := broken.Program.Output(), healthy.Program.Output(); got != want || broken.Faults[0].Step < 0 {
			t.Errorf("after job %d, with %v: got %q, want %q", job.ID, broken.Faults, got, want)
		}
	}
}

func TestSQLIsReadAsPeoplePasteIt(t *testing.T) {
	const clean = "SELECT 1 AS a, 'x' AS b"
	want := engine.Run(engine.Scenario{Program: clean}, engine.Options{}).Program.Output()
	for _, text := range []string{"\uFEFF" + clean + "\r\n", strings.ReplaceAll(clean, " ", "\u00a0"), "\x1b[32m" + clean + "\x1b[0m"} {
		if got := engine.Run(engine.Scenario{Program: text}, engine.Options{}).Program.Output(); got != want || !strings.Contains(got, "|1  |x  |") {
			t.Errorf("%q printed\n%s", text, got)
		}
	}
}

func TestAPlanGivesTheReasonsThatHeldWhenItWasMade(t *testing.T) {
	h := engine.Run(engine.Scenario{Program: `spark.range(100).join(spark.range(5), "id").collect()`}, engine.Options{Record: true}).History
	var reasons []string
	for _, plan := range h.Queries[0].Plans {
		for _, op := range plan.Root.Tree() {
			if plan.Phase == history.Physical && op.Name == "BroadcastHashJoin" {
				reasons = append(reasons, messages.Load("en").About(h).Text(op.Reasons[0]))
			}
		}
	}
	if len(reasons) == 0 || slices.ContainsFunc(reasons, func(reason string) bool { return !strings.Contains(reason, "an estimated 40 B") }) {
		t.Errorf("before any job has run, the join's reasons are %q", reasons)
	}
}
