package conformance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/settings"
)

func TestAJoinThatSparkWouldFilterAtRunTimeGetsANote(t *testing.T) {
	const tables = `spark.range(12).selectExpr("id", "id % 3 AS day").write.partitionBy("day").parquet("sales")
sales, days = spark.read.parquet("sales"), spark.range(3).selectExpr("id AS d", "id * 2 AS n")
`
	for query, want := range map[string]string{
		`sales.join(days.where("n > 2"), sales.day == days.d).collect()`:               "3 query.dynamicPruning",
		`sales.join(days.where("n > 2"), sales.day == days.d, "semi").collect()`:       "3 query.dynamicPruning",
		`sales.join(days.where("n > 2"), sales.day == days.d, "left").collect()`:       "",
		`sales.join(days.where("n > 2"), sales.id == days.d).collect()`:                "",
		`sales.join(days.where("n > 2").hint("merge"), sales.day == days.d).collect()`: "",
		`sales.join(days, sales.day == days.d).collect()`:                              "",
	} {
		var notes []string
		for _, d := range engine.Run(engine.Scenario{Program: tables + query, Language: "python"}, engine.Options{}).Program.Diagnostics {
			if strings.HasPrefix(d.Message.Key, "query.") {
				notes = append(notes, fmt.Sprint(d.Span.Line, " ", d.Message.Key))
			}
		}
		if got := strings.Join(notes, ", "); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestAPlanThatDependsOnWhichStageEndsFirstSaysSo(t *testing.T) {
	for want, source := range map[string]string{
		"plan.switched.race": readText(t, "testdata/frames/friends_of_friends.scala"),
		"plan.switched.late": `prices = spark.createDataFrame([("a", 1), ("a", 3), ("b", 2)], "item string, day int")
days = prices.groupBy("item").max("day").selectExpr("item", "explode(sequence(1, 3)) AS day")
days.join(prices, ["item", "day"], "left").collect()`,
	} {
		said := false
		for _, query := range engine.Run(engine.Scenario{Program: source, Conf: map[string]string{settings.Master: "local[4]"}}, engine.Options{}).History.Queries {
			for _, plan := range query.Plans {
				said = said || plan.Why.Key == want
			}
		}
		if !said {
			t.Errorf("no plan says %s", want)
		}
	}
}
