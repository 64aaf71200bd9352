package infer

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/program/internal/python"
	"github.com/stagewalk/stagewalk/core/program/internal/scala"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

func TestTypes(t *testing.T) {
	const pairs, pyPairs = `sc.parallelize(Seq(("a", 1)))`, `sc.parallelize([("a", 1)])`
	for _, c := range []struct {
		python     bool
		code, want string
	}{
		{false, `(1, 2L, 3.0, 4f, "5", '6', !x)`, "(Int, Long, Double, Float, String, Char, Boolean)"},
		{false, "(1 + 2L, 1 / 2, 1 * 2.0, 1 + x)", "(Long, Int, Double, ?)"},
		{false, "sc.range(0, 9).zipWithIndex", "RDD[(Long, Long)]"},
		{false, "List.range(0, 9).zipWithIndex", "Seq[(Int, Int)]"},
		{false, "sc.emptyRDD[(Int, T)]", "RDD[(Int, ?)]"},
		{false, `sc.textFile("f").flatMap(_.split(" ")).map(w => w -> w.length / 2.0).values`, "RDD[Double]"},
		{false, pairs + ".leftOuterJoin(" + pairs + ".groupByKey())", "RDD[(String, (Int, Option[Iterable[Int]]))]"},
		{false, pairs + ".map { case (k, v) => val half = v / 2.0; half }.collect()", "Seq[Double]"},
		{false, pairs + ".aggregateByKey(0.0)(_ + _, _ + _)", "RDD[(String, Double)]"},
		{false, "sc.range(0, 9)" + strings.Repeat(".map(x => (x, x))", 6), "RDD[?]"},
		{true, "sc.range(9).map(lambda n: (n // 2, n / 2))", "RDD[(Int, Double)]"},
		{true, pyPairs + ".map(lambda kv: (kv[1], kv[0][0], kv[0][1:]))", "RDD[(Int, String, String)]"},
		{true, pyPairs + ` + sc.parallelize([(w, w) for w in "ab"])`, "RDD[(String, Any)]"},
		{true, `[("a", 1), (2, 3)]`, "Seq[(?, Int)]"},
		{true, `sc.textFile("f").map(lambda line: line.split()).values()`, "RDD[String]"},
		{true, "max(range(3)), {1: 2}, f(1)", "(Int, ?, ?)"},
	} {
		source, parse := syntax.NewSource(c.code), scala.Parse
		if c.python {
			parse = python.Parse
		}
		tree, err := parse(source)
		if err != nil {
			t.Fatal(err)
		}
		r := &Reader{Python: c.python, Class: func(string) *syntax.Class { return nil }}
		if got := Write(r.Term(tree, func(*syntax.Name) (Term, bool) { return Term{}, false }).Type); got != c.want {
			t.Errorf("%s is %s, want %s", c.code, got, c.want)
		}
	}
}
