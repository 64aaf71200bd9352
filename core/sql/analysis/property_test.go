package analysis

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/sql/logical"
)

// A writer makes queries from a grammar, in which a word in braces stands for any of its forms. The first form ends the recursion.
type writer struct{ *rand.Rand }

var hole = regexp.MustCompile(`\{\w+\}`)

var grammar = map[string][]string{
	"{query}": {"SELECT * FROM {from}", "SELECT {item}, {item} FROM {from} {after}", "SELECT *, {item} FROM {from} WHERE {value} > 0 {after}",
		"SELECT {column}, {item}, sum({value}) s FROM {from} GROUP BY {keys} {having} {after}", "({query}) {set} ({query}) {after}",
		"WITH u AS ({query}) {query}", "SELECT DISTINCT l.* FROM {from} {after}", "SELECT {item} FROM {from} GROUP BY a, b {having} {after}"},
	"{from}": {"{table} l", "{table} l {join} {table} r ON {value} = {value}", "{table} l {join} {table} r USING (a)",
		"{table} l {join} {table} r USING (a) {join} {table} ON r.a > 0", "{table} l LATERAL VIEW OUTER explode(array({value})) g AS x",
		"{table} PIVOT (max({value}) FOR b IN (1, 2)) l", "{table} UNPIVOT (x FOR y IN (b)) l"},
	"{table}":  {"t", "t", "u", "({query})"},
	"{join}":   {"JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "SEMI JOIN"},
	"{set}":    {"UNION ALL", "UNION", "INTERSECT", "EXCEPT"},
	"{keys}":   {"1", "ALL", "a, b", "ROLLUP (a, b)", "CUBE (1, {value})"},
	"{having}": {"", "HAVING {value} > 0"},
	"{after}":  {"", "", "ORDER BY {value}", "DISTRIBUTE BY {value}", "ORDER BY 1 LIMIT 1"},
	"{item}":   {"{column}", "{value}", "{value} AS x", "{value} AS a", "explode(array({value})) AS x", "struct({value}, {column})"},
	"{column}": {"a", "a", "b", "l.a", "l.b", "r.a", "c", "x"},
	"{value}": {"{column}", "{column}", "{column}", "1", "({value} + {value})", "max({value})", "count(*) FILTER (WHERE {value} > 0)", "grouping(a)",
		"sum({value}) OVER (PARTITION BY {value})", "rank() OVER (ORDER BY {value})", "(SELECT max(b) FROM {table} i WHERE i.a = {column})",
		"int({value} IN (SELECT a FROM {table}))", "transform(array({value}), v -> v + {value})[0]"},
}

func (w writer) write(form string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(name string) string {
		forms := grammar[name]
		if depth > 6 || depth > 2 && w.IntN(2) == 0 {
			forms = forms[:1]
		}
		return w.write(forms[w.IntN(len(forms))], depth+1)
	})
}

func TestEveryQueryThatIsAcceptedGivesASoundPlan(t *testing.T) {
	w, accepted := writer{rand.New(rand.NewPCG(1, 3))}, 0
	for i := range 1500 {
		s := newSession(t)
		if s.open = i%2 == 0; !s.open {
			s.define("t", "a INT NOT NULL, b INT NOT NULL, c INT")
			s.define("u", "a BIGINT NOT NULL, b INT, x INT")
		}
		query := w.write("{query}", 0)
		if _, err := s.sql(query); t.Failed() {
			t.Fatal(query)
		} else if err == nil {
			accepted++
		}
	}
	if accepted < 300 {
		t.Errorf("only %d were accepted", accepted)
	}
}

func TestPlansOfMissingTablesStaySoundWhateverIsLearntLater(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		s := openSession(t)
		frames := []frame{s.frame("t"), s.frame("u"), s.frame("known")}
		for range 10 {
			f, other := frames[random.IntN(len(frames))], frames[random.IntN(len(frames))]
			name, to := strings.Fields("a b c d k")[random.IntN(5)], strings.Fields("a b e")[random.IntN(3)]
			steps := []func() frame{
				func() frame { return f.filter(name + " > 0") },
				func() frame { return f.selects("*", name+" AS "+to) },
				func() frame { return f.selects(name).sort(to) },
				func() frame { return f.selects(name + ".*") },
				func() frame { return f.add("rank() OVER (ORDER BY " + name + ") AS " + to) },
				func() frame { return f.drop(name) },
				func() frame { return f.rename(name, to) },
				func() frame { return f.union(other) },
				func() frame { return f.unionByName(other, to == "a") },
				func() frame { return f.using(other, logical.FullOuter, name) },
				func() frame { return f.join(other, logical.LeftOuter, name+" = "+to) },
			}
			if next := steps[random.IntN(len(steps))](); next.err == nil {
				frames = append(frames, next)
			}
		}
		for _, f := range frames {
			f.names()
		}
	}
}
