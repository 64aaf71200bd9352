package analysis

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// recordedQueries gives each with Spark's answer.
func recordedQueries(t testing.TB) (queries [][2]string) {
	lines := strings.Split(recording, "\n")
	for i, line := range lines {
		if want, ok := strings.CutPrefix(line, "    "); ok {
			queries = append(queries, [2]string{lines[i-1], want})
		}
	}
	if len(queries) < 300 {
		t.Fatalf("only %d queries are recorded", len(queries))
	}
	return queries
}

// differences has a part of each query on which Stagewalk is known to differ.
var differences = []string{
	"LIKE ANY",                  // Spark calls the result nullable, whatever its operands.
	"FROM orders WHERE\n",       // Spark takes a WHERE at the very end for an alias.
	"id order",                  // Spark takes most keywords for aliases, even without AS.
	"explode(tags) t, count(*)", // Grouping by what the same SELECT explodes is not modelled.
	"c.customer FROM orders o JOIN customers c ON",            // Both refuse it, under different classes.
	"amount FROM orders GROUP BY status ORDER BY sum(amount)", // Spark refuses it.
	"percentile_cont",                 // It is not modelled, so its type is unknown.
	"HAVING grouping(status) = 0",     // Both refuse it, under different classes.
	"max(id) OVER () m",               // Spark refuses it.
	`.agg(sum("amount"), count("*"))`, // Spark refuses it, though not in SQL.
}

func TestColumnsAndErrorsAreSparks(t *testing.T) {
	s, queries := recordedSession(t), recordedQueries(t)
	frames := recordedFrames(s)
	for _, query := range queries {
		plan, err := s.sql(query[0])
		if strings.HasPrefix(query[0], "frame ") {
			plan, err, frames = frames[0].plan, frames[0].err, frames[1:]
		}
		// An error may leave out the part of its class after the dot.
		got, want := answer(plan, err), query[1]
		if agrees := got == want || err != nil && strings.HasPrefix(want, got+"."); agrees == slices.ContainsFunc(differences, func(part string) bool {
			return strings.Contains(query[0]+"\n", part)
		}) {
			t.Errorf("%s\n got %s\nwant %s\n%v", query[0], got, want, err)
		}
	}
}

// recordedFrames are the queries in PySpark of the recording, in its order.
func recordedFrames(s *session) []frame {
	o, c, e := s.frame("orders"), s.frame("customers"), s.frame("events")
	const inner, left = logical.Inner, logical.LeftOuter
	named := func(name, column string) *expr.Expr {
		return expr.New(nowhere, expr.Alias{Name: name}, o.expressions([]any{column})...)
	}
	counts := c.group("country", "count(*) AS n")
	sameCustomer := o.op("=", c.col("customer"), o.col("customer"))
	return []frame{
		o.selects("id").filter("amount > 1").sort("day"),
		o.selects("id").then(logical.Deduplicate{}, "id").sort("day"),
		o.selects("id").alias("o").filter("amount > 1"),
		o.selects("id").selects(o.col("amount")),
		o.selects("id").filter(o.op(">", o.col("amount"), "1")),
		o.selects(c.col("customer")),
		o.selects(o.col("ID"), o.col("*")),
		e.selects(e.col("place.city"), e.op("upper", e.col("place.city")), "upper(place.city)"),
		o.selects(expr.New(nowhere, expr.Cast{To: types.Of(types.String)}, o.expressions([]any{"id::int"})...), "(id + 1)::int", "(id AS a)::int", o.op("+", named("a", "id"), "1")),
		o.selects("sum(amount)", "count(*)"),
		o.group("status", "sum(amount)").filter("count(*) > 1").sort("max(day)"),
		o.group("id % 2 AS odd", "count(*)"),
		o.then(logical.Aggregate{Keys: 2, Sets: logical.Rollup(2)}, "status", "id", "status", "id", "count(*)").sort("grouping_id()"),
		o.then(logical.Pivot{Keys: 1, Values: 2}, "customer", "status", "'a'", "'b'", "sum(amount)", "count(*)"),
		o.add("id AS AMOUNT").add("id + 1 AS next"),
		o.add("sum(amount) AS total"),
		e.selects("id", "tags").add("explode(tags) AS tags"),
		c.rename("NAME", "who").rename("nothing", "x"),
		c.drop("name", "nothing"),
		c.then(logical.Rename{Names: []string{"a", "b"}}),
		c.then(logical.Deduplicate{}, "nothing"),
		c.join(o, left, sameCustomer).drop(o.col("customer")).selects(o.col("id"), "customer"),
		c.join(o, inner, sameCustomer).drop("customer"),
		c.using(o, left, "customer").selects(o.col("customer"), c.col("customer")),
		c.join(c, left, c.op("=", c.col("customer"), c.col("customer"))),
		c.join(c, inner, c.op(">", c.col("customer"), c.col("customer"))),
		c.using(c, inner, "customer").selects(c.col("customer")),
		c.using(c, inner, "customer").selects(c.col("name")),
		c.alias("a").join(c.alias("b"), left, "a.name = b.country").selects("a.customer", "b.customer"),
		c.join(counts, inner, c.op("=", c.col("country"), counts.col("country"))).selects(c.col("name"), counts.col("n")),
		c.unionByName(c.selects("country", "name", "customer"), false),
		c.unionByName(o, false),
		c.selects("name").unionByName(c, false),
		c.unionByName(o.selects("id", "customer"), true),
		c.then(logical.Unpivot{Kept: 1, Label: "field", Into: "value"}, "customer"),
	}
}
