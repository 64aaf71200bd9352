package rows

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/vocab"
)

func TestAWordCountHasTheSameColumnsInBothLanguages(t *testing.T) {
	for _, program := range []string{scalaCount, pythonCount} {
		if got, want := play(t, program).columns(), "lines, words, pairs, shuffle 0 files | fetched, counts, driver"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestARowTellsItsStory(t *testing.T) {
	const scalaSides = "val a = sc.parallelize(Seq((1, 10), (2, 20)), 2)\nval b = sc.parallelize(Seq((1, 7), (3, 9)), 2)\n"
	const pythonSides = "a = sc.parallelize([(1, 10), (2, 20)], 2)\nb = sc.parallelize([(1, 7), (3, 9)], 2)\n"
	for _, test := range []struct{ program, row, place, want string }{
		{scalaCount, "tea jam tea", "lines", "It enters here, through parallelize. lines is cut into partitions by position"},
		{scalaCount, "tea jam tea", "lines", "It goes into tea, jam and tea, in partition 0 of words."},
		{pythonCount, "rye", "words", "flatMap made it from rye tea."},
		{pythonCount, "(tea, 3)", "bucket", "combined 3 rows into it: (tea, 1), (tea, 1) and (tea, 1)."},
		{pythonCount, "(tea, 4)", "counts", "reduceByKey made it from 2 rows: (tea, 3) and (tea, 1)."},
		{scalaCount, "(tea, 4)", "result", "reducer 0 from every map task, because its hash, 114704, modulo 2 is 0."}, // "tea".hashCode
		{"sc.parallelize(Seq((-7, 1)), 1).groupByKey(3).collect()", "(-7, [1])", "groupByKey", "its hash, -7, modulo 3 is 2."},
		{scalaSides + "a.join(b).collect()", "(1, (10, 7))", "join", "join made it from 2 rows: (1, 10) and (1, 7)."},
		{pythonSides + "a.join(b).collect()", "(1, (10, 7))", "join", "join made it from 2 rows: (1, [10]) and (1, [7])."},
		{pythonSides + "a.join(b).collect()", "(3, [9])", "fetched", "It goes no further: join makes no row of it."},
		{pythonSides + "a.union(b).collect()", "(3, 9)", "union", "It came unchanged from partition 1 of b."},
		{scalaSides + "a.keys.cartesian(b.keys).collect()", "(2, 1)", "cartesian", "cartesian made it from 2 rows: 2 and 1."},
		{pythonSides + "a.keys().zip(b.values()).collect()", "(2, 9)", "zip", "zip made it from 2 rows: 2 and 9."},
		{scalaSides + "a.filter(_._1 > 1).collect()", "(1, 10)", "of a", "It goes no further: filter makes no row of it."},
		{scalaSides + "a.mapPartitions(_.map(_._2)).collect()", "20", "mapPartitions", "may have made it from any of the rows in partition 1 of a."},
		{scalaSides + "a.repartition(3).collect()", "(2, 20)", "repartition", "pays no heed to keys"},
		{"sc.parallelize(Seq(4, 1, 3, 2), 2).sortBy(x => x).collect()", "3", "sortBy", "The key 3 goes to reducer 1, to which the sort gave the keys after 2."},
		{"sc.parallelize(Seq(4, 1, 3, 2), 2).sortBy(x => x, false).collect()", "3", "sortBy", "reducer 0, to which the sort gave the keys after 2."},
		{"sc.parallelize([4, 1, 3, 2], 2).sortBy(lambda x: x).collect()", "1", "sortBy", "reducer 0, to which the sort gave the keys up to 3."},
		{"sc.parallelize([1, 2, 3], 1).groupBy(lambda x: x % 2, 2).collect()", "(1, [1, 3])", "bucket", "combined 2 rows into it: 1 and 3."},
		{scalaWords + "pairs.cache().count()\npairs.keys.collect()", "(rye, 1)", "pairs", "It was read from the cache"},
		{scalaCount + "\ncounts.collect()", "(tea, 3)", "bucket", "It is still on disk from when stage 0 wrote it."},
		{"sc.parallelize(1 to 999, 1).filter(_ > 900).collect()", "901", "filter", "rows that this picture does not keep"},
		{"sc.parallelize(1 to 999, 1).map((0, _)).reduceByKey(_ + _).collect()", "(0, 499500)", "bucket", "There may be more"},
	} {
		wantText(t, play(t, test.program).story(test.row, test.place), test.want)
	}
}

func TestATrailHoldsOneKeysRowsFromTheSourceToTheDriver(t *testing.T) {
	for _, program := range []string{scalaCount, pythonCount} {
		p := play(t, program)
		var got []string
		for r := range p.row("(jam, 2)", "counts").trail(p.end).rows {
			got = append(got, string(r.text(r.at(p.end))))
		}
		slices.Sort(got)
		if want := strings.Repeat("(jam, 1); ", 6) + "(jam, 2); (jam, 2); egg jam; jam; jam; tea jam tea"; strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

// Where no row is merged or dropped, each has one source and one heir, even among equal rows.
func TestRowsThatOnlyMoveAreFollowedOneToOne(t *testing.T) {
	for _, program := range []string{
		scalaWords + "pairs.sortByKey().collect()", pythonWords + "pairs.sortByKey().collect()",
		scalaWords + "words.sortBy(_.last).collect()", pythonWords + "words.sortBy(lambda w: w[-1]).collect()",
		scalaWords + "pairs.partitionBy(new org.apache.spark.HashPartitioner(3)).collect()", pythonWords + "pairs.partitionBy(3).collect()",
		scalaWords + "words.coalesce(1).collect()", pythonWords + "words.cache().zipWithUniqueId().collect()",
	} {
		p := play(t, program)
		for _, c := range p.cells() {
			held := c.final()
			for index := range held.First {
				r := row{c, index}
				if c.name() != "lines" && (len(r.origin(held).rows) != 1 || c.kind != resultKind && len(r.fate(p.end).rows) != 1) {
					t.Errorf("%s\n%s in %s has the origin %v and the fate %v", program, r.text(held), p.say.Text(c.place()), r.origin(held), r.fate(p.end))
				}
			}
		}
	}
}

func TestKeysThatAreCutShortAreNotTakenForEqual(t *testing.T) {
	p := play(t, `sc.parallelize([("x" * 200 + end, 1) for end in "ab"], 1).reduceByKey(max).collect()`)
	for _, c := range p.cells() {
		if held := c.final(); c.kind == filesKind {
			if o := (row{c, 0}).origin(held); held.Count != 2 || len(o.rows) > 0 || len(o.anyOf) != 1 {
				t.Errorf("%d rows, the first with the origin %v", held.Count, o)
			}
		}
	}
}

func TestANameOfNoRowIsRefused(t *testing.T) {
	p := play(t, scalaCount)
	for _, name := range []vocab.Row{"", "x", "9-0-0-0-0", "0-9-0-0-0", "0-1-9-0-0", "0-0-0-9-0", "0-1-0-9-0", "0-1-0-0-99", "1-2-0-7-0"} {
		if _, found := p.Explain(name, p.end); found {
			t.Errorf("found %q", name)
		}
	}
}

func TestAShuffleSumsUpTheProgramsOwnRows(t *testing.T) {
	for program, want := range map[string]string{
		scalaCount: "so 6 rows cross the shuffle in place of 10.",
		pythonWords + "pairs.groupByKey().count()":                           "so 6 rows cross the shuffle. That saves little: all 10 values are in them.",
		"sc.range(1000).map(lambda n: (min(n, 3), n)).groupByKey(5).count()": "Reducer 3 gets 997 of the 1000 values",
		pythonCount: "so 6 rows cross the shuffle in place of 10.",
		scalaWords + "pairs.groupByKey().count()":                                 "10 rows cross the shuffle.",
		"sc.parallelize(1 to 1000).map(n => (n min 3, n)).groupByKey(5).count()":  "Reducer 3 gets 998 of the 1000 rows",
		"sc.parallelize(Seq((1, 1))).groupByKey(5).count()":                       "4 of the 5 reducers get nothing",
		`sc.textFile("gone").map(line => (line, 1)).reduceByKey(_ + _).collect()`: "There is no file gone",
	} {
		p := play(t, program)
		crossing, _ := p.Cross(0)
		wantText(t, p.say.Text(sentences(crossing.Findings...)), want)
	}
}
