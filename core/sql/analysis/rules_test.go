package analysis

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func TestRules(t *testing.T) {
	for query, want := range map[string]string{
		"SELECT a FROM t ORDER BY b": `
Project a
  Sort b ASC NULLS FIRST
    Project a, b`,
		"SELECT a FROM t GROUP BY a HAVING a > 1 ORDER BY max(b), max(b) + 1": `
Project a
  Sort max(b) ASC NULLS FIRST, (max(b) + 1) ASC NULLS FIRST
    Filter (a > 1)
      Aggregate a, a, max(b) AS max(b)`,
		"SELECT count(*) FILTER (WHERE b > 0) n FROM t": `
Aggregate count((IF((b > 0), 1, NULL))) AS n`,
		"SELECT a + 1 AS x, x * 2 AS y FROM t": `
Project (a + 1) AS x, ((a + 1) * 2) AS y`,
		"SELECT rank() OVER (ORDER BY sum(b)) r, 1 + max(a) OVER () m FROM t GROUP BY a HAVING a > 0": `
Project r, (1 + _we1) AS m
  Window max(a) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS _we1
    Window RANK() OVER (ORDER BY _w0 ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS r
      Filter (a > 0)
        Aggregate a, sum(b) AS _w0, a`,
		"SELECT explode(array(a, b)) x FROM t": `
Project x
  Generate explode(array(a, b)), x`,
		"SELECT a, grouping(a) g FROM t GROUP BY ROLLUP (a)": `
Aggregate a, spark_grouping_id, a AS a, (shiftright(spark_grouping_id, 0) & 1) AS g
  Expand a, b, a, spark_grouping_id, a, b, a, 0, a, b, NULL, 1
    Project a, b, a AS a`,
		"SELECT * FROM t PIVOT (count(*) FOR b IN (7))": `
Project a, 7
  Aggregate a, a, first((IF((b <=> 7), count(1), NULL))) AS 7
    Aggregate a, b, a, b, count(1) AS count(1)`,
		"SELECT /*+ MAPJOIN(t), REPARTITION(3, a) */ a FROM t": `
Repartition a
  Project a
    Hint`,
	} {
		s := newSession(t)
		s.define("t", "a INT, b INT")
		got, _, _ := strings.Cut(outline(s.must(s.sql(query)), ""), "SubqueryAlias")
		if got = strings.TrimSpace(got); got != strings.TrimSpace(want) {
			t.Errorf("%s\n%s\nwant%s", query, got, want)
		}
	}
}

func TestAnEqualityOfOneColumnInASelfJoinComparesTheTwoSides(t *testing.T) {
	s := recordedSession(t)
	c := s.frame("customers")
	join := c.join(c, logical.Inner, c.op("=", c.col("name"), c.col("name"))).plan
	for side, arg := range join.Exprs[0].Args {
		if withID(join.Inputs[side].Output(), arg.ID()) == nil {
			t.Errorf("operand %d is not of that side", side)
		}
	}
}

func TestErrorsAreAtTheirPlaceWithTheNearMatch(t *testing.T) {
	for query, want := range map[string][2]string{
		"SELECT id,\n  amonut FROM orders":              {"amonut", "amount"},
		"SELECT o.stauts FROM orders o":                 {"o.stauts", "o.status"},
		"SELECT uper(status) FROM orders":               {"uper(status)", "upper"},
		"SELECT 1 FROM ordres":                          {"ordres", "orders"},
		"WITH totals AS (SELECT 1) SELECT 1 FROM total": {"total", "totals"},
		"SELECT id, count(*) FROM orders GROUP BY day":  {"id", "id"},
		"SELECT 1 + (day * day) FROM orders":            {"day * day", "DATE"},
	} {
		_, err := recordedSession(t).sql(query)
		failure, ok := errors.AsType[*Error](err)
		if !ok {
			t.Fatalf("%s: %v", query, err)
		}
		if at, meant := query[failure.At.Start:failure.At.End], failure.Message.Args[len(failure.Message.Args)-1]; at != want[0] || meant != vocab.Code(want[1]) {
			t.Errorf("%s: %v is at %s", query, err, at)
		}
	}
}

func TestARegisteredFunctionIsCalled(t *testing.T) {
	if got := answer(recordedSession(t).sql("SELECT SHOUT(status) FROM orders")); got != "shout(status): string" {
		t.Errorf("got %s", got)
	}
}

func TestLimits(t *testing.T) {
	doubling := func(step string) string {
		query := "WITH t0 AS (SELECT 1 AS a)"
		for i := range 40 {
			query += fmt.Sprintf(", t%d AS (%s)", i+1, strings.ReplaceAll(step, "LAST", fmt.Sprint("t", i)))
		}
		return query + " SELECT * FROM t40"
	}
	aliases := "SELECT 1 AS a0"
	for i := range 40 {
		aliases += fmt.Sprintf(", a%d + a%[1]d AS a%d", i, i+1)
	}
	for query, want := range map[string]string{
		"SELECT 1" + strings.Repeat(" + 1", 2*maxHeight):                 "sql.too-deep",
		"SELECT 1" + strings.Repeat(" UNION ALL SELECT 1", 2*maxHeight):  "sql.too-deep",
		doubling("SELECT * FROM LAST UNION ALL SELECT * FROM LAST"):      "sql.too-large",
		doubling("SELECT (SELECT a FROM LAST) + (SELECT a FROM LAST) a"): "sql.too-large",
		aliases:              "sql.too-large",
		"SELECT * FROM loop": "sql.view-depth",
	} {
		s := newSession(t)
		loop, _ := parser.OneStatement(parser.Text{SQL: "SELECT * FROM loop"})
		s.views["loop"] = loop.Command.(parser.Query).Plan
		_, err := s.sql(query)
		if failure, ok := errors.AsType[*Error](err); !ok || failure.Message.Key != want {
			t.Errorf("%.60s: got %v, want %s", query, err, want)
		}
	}
}

func BenchmarkAHundredColumnsAddedToAMissingTable(b *testing.B) {
	for b.Loop() {
		s := newSession(b)
		plan := s.OpenRelation(nowhere, "t", nil)
		for i := range 100 {
			column := frame{s: s}.expressions([]any{fmt.Sprintf("c%d + 1 AS d%[1]d", i)})
			plan = s.must(s.Analyze(logical.New(nowhere, logical.WithColumns{}, column, plan)))
		}
	}
}
