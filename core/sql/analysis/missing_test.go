package analysis

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
)

func openSession(t *testing.T) *session {
	s := newSession(t)
	s.open = true
	s.define("known", "k INT, v STRING")
	return s
}

// learnt lists the columns of each missing table, as its Relation has them.
func (s *session) learnt() string {
	return strings.Join(each(slices.Sorted(maps.Keys(s.missing.byName)), func(name string) string {
		return name + "(" + strings.Join(namesOf(s.OpenRelation(nowhere, name, nil).Exprs), " ") + ")"
	}), " ")
}

func TestColumnsAreLearntFromAQuery(t *testing.T) {
	for _, c := range []struct{ query, columns, learnt, guesses string }{
		{"SELECT * FROM t", "…", "t(…)", ""},
		{"SELECT *, a + 1 AS b FROM t WHERE c > 0 ORDER BY d", "c a d … b", "t(c a d …)", ""},
		{"SELECT a FROM t ORDER BY b", "a", "t(a b …)", ""},
		{"SELECT * EXCEPT (a) FROM t", "…", "t(a …)", ""},
		{"SELECT b FROM (SELECT a FROM t)", "error UNRESOLVED_COLUMN.WITH_SUGGESTION", "t(a …)", ""},
		{"SELECT a FROM (SELECT * EXCEPT (a) FROM t)", "error UNRESOLVED_COLUMN.WITH_SUGGESTION", "t(a …)", ""},
		{"SELECT upper(a) AS u, sum(b) AS n FROM t GROUP BY u HAVING n > 0 ORDER BY max(c), min(d)", "u n", "t(a b c d …)", ""},
		{"SELECT a FROM t GROUP BY a ORDER BY b", "error UNRESOLVED_COLUMN.WITH_SUGGESTION", "t(a …)", ""},
		{"SELECT a, grouping(b) g FROM t GROUP BY CUBE (a, b) HAVING sum(c) > 1", "a g", "t(a b c …)", ""},
		{"SELECT x FROM (SELECT *, rank() OVER (ORDER BY a) r FROM t) WHERE r = 1", "x", "t(a x …)", ""},
		{"WITH w AS (SELECT * FROM db.t) SELECT l.a, r.b FROM w l JOIN w r ON l.c = r.d", "a b", "db.t(c d a b …)", ""},
		{"SELECT db.t.a, place.city FROM db.t", "a city", "db.t(a place …)", ""},
		{"SELECT city FROM (SELECT place.* FROM t)", "city", "t(place …)", ""},
		{"SELECT key, value FROM (SELECT explode(m) FROM t)", "key value", "t(m …)", ""},
		{"SELECT item.sku, b FROM t LATERAL VIEW explode(items) x AS item", "sku b", "t(items b …)", ""},
		{"SELECT window.start, count(*) n FROM t GROUP BY window(ts, '1 hour')", "start n", "t(ts …)", ""},
		{"SELECT window(ts, '1 hour') FROM t ORDER BY window.start", "window", "t(ts …)", ""},
		{"SELECT * FROM t AS x(a, b)", "a b", "t(a b …)", ""},
		{"SELECT b, paid FROM t PIVOT (sum(a) FOR status IN ('paid'))", "b paid", "t(status a b …)", ""},
		{"SELECT c, n FROM t UNPIVOT (n FOR what IN (a, b))", "c n", "t(a b c …)", ""},

		{"SELECT v, a FROM t JOIN known ON id = k", "v a", "t(id a …)", ""},
		{"SELECT known.a FROM t, known", "error UNRESOLVED_COLUMN.WITH_SUGGESTION", "t(…)", ""},
		{"SELECT o.a, c.b FROM orders o JOIN customers c USING (id) WHERE c.id > 0", "a b", "customers(id b …) orders(id a …)", ""},
		{"SELECT id FROM a JOIN b ON a.id = b.id", "error AMBIGUOUS_REFERENCE", "a(id …) b(id …)", ""},
		{"SELECT x FROM a JOIN b ON a.id = b.id WHERE b.x > 0", "x", "a(id …) b(id x …)", ""},
		{"SELECT 1 one FROM a JOIN b ON y = a.x", "one", "a(x …) b(y …)", "y in b or a"},
		{"SELECT amount, customer_name FROM orders JOIN customers ON customer_id = id", "amount customer_name",
			"customers(id customer_name …) orders(customer_id amount …)",
			"customer_id in orders or customers; id in customers or orders; amount in orders or customers; customer_name in customers or orders"},
		{"SELECT l_tax FROM orders, lineitem WHERE l_key = o_key", "l_tax", "lineitem(l_key l_tax …) orders(o_key …)",
			"l_key in lineitem or orders; o_key in orders or lineitem; l_tax in lineitem or orders"},
		{"SELECT x FROM a, b WHERE x > 0 AND b.x > 0", "x", "a(x …) b(x …)", "x in a or b"},
		{"SELECT * FROM a NATURAL JOIN b", "error ", "a(…) b(…)", ""},

		{"SELECT k FROM known WHERE k IN (SELECT k FROM t WHERE v = 'a')", "k", "t(v k …)", ""},
		{"SELECT k FROM known WHERE k IN (SELECT * FROM t)", "k", "t(k …)", ""},
		{"SELECT k FROM known WHERE EXISTS (SELECT * FROM t WHERE k = ref)", "k", "t(ref …)", ""},
		{"SELECT x FROM a WHERE y > (SELECT avg(y) FROM b WHERE b.id = a.ref)", "x", "a(y ref x …) b(id y …)", ""},

		{"SELECT x FROM (SELECT * FROM a WHERE p > 0 UNION ALL SELECT * FROM b WHERE q > 0)", "x", "a(p q x …) b(q p x …)", ""},
		{"SELECT x, s FROM (SELECT *, 1 AS s FROM a UNION SELECT *, 2 FROM b)", "x s", "a(x …) b(x …)", ""},
		{"SELECT * FROM t UNION SELECT * FROM known", "k v", "t(k v …)", ""},
		{"SELECT * FROM known EXCEPT SELECT * FROM t WHERE v > 0", "k v", "t(v k …)", ""},
	} {
		s := openSession(t)
		plan, err := s.sql(c.query)
		if got := (frame{s, plan, err}).names(); got != c.columns || s.learnt() != c.learnt || strings.Join(s.guesses, "; ") != c.guesses {
			t.Errorf("%s\n got %s from %s, guessing %q\nwant %s from %s, guessing %q", c.query, got, s.learnt(), s.guesses, c.columns, c.learnt, c.guesses)
		}
	}
}

func TestColumnsAreLearntLongAfter(t *testing.T) {
	s := openSession(t)
	orders, customers := s.frame("orders"), s.frame("customers")
	clean := orders.drop("junk").rename("ts", "at").add("1 AS one")
	both := clean.union(clean.filter("late"))
	joined := both.join(customers, logical.LeftOuter, both.op("=", both.col("customer"), customers.col("id")))
	totals := joined.group(customers.col("country"), joined.op("sum", orders.col("amount")))
	for _, c := range []struct {
		frame frame
		want  string
	}{
		{totals, "country sum(amount)"},
		{orders, "junk ts late customer amount …"},
		{joined, "at late customer amount … one id country …"},
		{clean.selects("junk"), "error UNRESOLVED_COLUMN.WITH_SUGGESTION"},
		{clean.selects("ts"), "error UNRESOLVED_COLUMN.WITH_SUGGESTION"},
	} {
		if got := c.frame.names(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	if len(s.guesses) > 0 {
		t.Errorf("guessed %v", s.guesses)
	}
}

func TestAColumnThatIsAddedHidesOneThatIsLearntLater(t *testing.T) {
	s := openSession(t)
	table := s.frame("t")
	added := table.add("1 AS x")
	table.filter("x > 0")
	if got := answer(added.selects("x").plan, nil); got != "x: int!" {
		t.Errorf("got %s", got)
	}
	if got := added.add("2 AS x").names(); got != "… x" {
		t.Errorf("got %s", got)
	}
}

func TestTheCatalogMayOverruleAGuess(t *testing.T) {
	s := openSession(t)
	s.choice = 1
	s.must(s.sql("SELECT x FROM a, b WHERE x > 0"))
	if got := s.learnt(); got != "a(…) b(x …)" || len(s.guesses) != 1 {
		t.Errorf("learnt %s from %v", got, s.guesses)
	}
}

// A cache is found by comparing plans, so what was cached must settle to just what is later built on it.
func TestAKeptPlanSettlesToWhatWasBuiltOnIt(t *testing.T) {
	s := openSession(t)
	cached := s.frame("t").filter("a > 0").selects("*")
	used := cached.selects("b")
	if kept, within := s.Settle(cached.plan), used.plan.Inputs[0]; !slices.EqualFunc(kept.Exprs, within.Exprs, (*expr.Expr).Same) || len(kept.Exprs) != 3 {
		t.Errorf("kept\n%sused\n%s", outline(kept, ""), outline(within, ""))
	}
}
