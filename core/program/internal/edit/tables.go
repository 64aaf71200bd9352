package edit

import (
	"slices"
	"strings"
)

// A rule has the patterns of the rows that some operators take: their own RDD's, and the other's.
type rule struct{ operators, takes, other string }

// rules lists the operators that the builder offers.
var rules = []rule{
	{"parallelize makeRDD emptyRDD range textFile wholeTextFiles", "", ""},

	{"map flatMap mapPartitions mapPartitionsWithIndex keyBy groupBy filter sample coalesce repartition sortBy", "t", ""},
	{"glom zipWithIndex zipWithUniqueId", "t", ""},
	{"distinct", "T", ""},
	{"mapValues flatMapValues keys values", "(k, v)", ""},
	{"partitionBy repartitionAndSortWithinPartitions reduceByKey foldByKey sortByKey aggregateByKey combineByKey groupByKey", "(K, v)", ""},

	{"union", "t", "t"},
	{"subtract intersection", "T", "T"},
	{"zip cartesian", "t", "u"},
	{"join leftOuterJoin rightOuterJoin fullOuterJoin cogroup subtractByKey", "(K, v)", "(K, w)"},

	{"collect count first take isEmpty takeSample reduce treeReduce aggregate foreach saveAsTextFile sum mean stats", "t", ""},
	{"top takeOrdered max min countByValue", "T", ""},
	{"collectAsMap countByKey lookup", "(K, v)", ""},
}

// commonest are the operators that the menu opens with.
var commonest = []string{
	"map", "filter", "flatMap", "reduceByKey", "groupByKey", "join", "union", "cogroup", "zip",
	"mapValues", "repartition", "coalesce", "partitionBy", "sortByKey", "distinct",
}

func ruleOf(operator string) (rule, bool) {
	for _, r := range rules {
		if slices.Contains(strings.Fields(r.operators), operator) {
			return r, true
		}
	}
	return rule{}, false
}

// A snippet is what follows an operator's name, for rows of some type. NAME is the RDD's variable.
type snippet struct{ operators, rows, scala, python string }

// sources are offered in this order. Their rows tell two of one operator apart.
var sources = []snippet{
	{"parallelize", "(Int, Int)", "((1 to 100).map(n => (n % 10, n)), 3)", "([(n % 10, n) for n in range(100)], 3)"},
	{"parallelize", "Int", "(1 to 100, 3)", "(range(100), 3)"},
	{"textFile", "String", `("input.txt", 3)`, `("input.txt", 3)`},
	{"wholeTextFiles", "(String, String)", `("folder")`, `("folder")`},
}

// snippets holds the best first. An operator without any takes the example in its own table.
var snippets = []snippet{
	{"map", "Int", "(n => (n % 10, n))", "(lambda n: (n % 10, n))"},
	{"map", "String", "(word => (word, 1))", "(lambda word: (word, 1))"},
	{"map", "(k, Int)", " { case (k, v) => (k, v * 2) }", "(lambda kv: (kv[0], kv[1] * 2))"},
	{"map", "(k, Iterable[v])", " { case (k, values) => (k, values.size) }", "(lambda kv: (kv[0], len(kv[1])))"},
	{"map", "(k, v)", " { case (k, _) => (k, 1) }", "(lambda kv: (kv[0], 1))"},
	{"map", "Int", "(_ * 2)", "(lambda n: n * 2)"},
	{"map", "String", "(_.toUpperCase)", "(lambda word: word.upper())"},
	{"map", "T", "(x => (x, 1))", "(lambda x: (x, 1))"},
	{"map", "t", "(x => x)", "(lambda x: x)"},
	{"flatMap", "String", `(_.split(" "))`, `(lambda line: line.split(" "))`},
	{"flatMap", "t", "(x => Seq(x, x))", "(lambda x: [x, x])"},
	{"filter", "Int", "(_ % 2 == 0)", "(lambda n: n % 2 == 0)"},
	{"filter", "String", "(_.nonEmpty)", `(lambda line: line != "")`},
	{"filter", "(k, Int)", "(_._2 > 0)", "(lambda kv: kv[1] > 0)"},
	{"filter", "t", "(_ != null)", "(lambda x: x is not None)"},
	{"mapValues", "(k, Int)", "(_ + 1)", "(lambda v: v + 1)"},
	{"mapValues", "(k, Iterable[v])", "(_.size)", "(lambda values: len(values))"},
	{"mapValues", "(k, (Int, Int))", " { case (x, y) => x + y }", "(lambda v: v[0] + v[1])"},
	{"mapValues", "(k, v)", "(v => v)", "(lambda v: v)"},
	{"flatMapValues", "(k, Iterable[v])", "(values => values)", "(lambda values: values)"},
	{"flatMapValues", "(k, v)", "(v => Seq(v, v))", "(lambda v: [v, v])"},
	{"keyBy groupBy", "Int", "(n => n % 10)", "(lambda n: n % 10)"},
	{"keyBy groupBy sortBy", "String", "(word => word.length)", "(lambda word: len(word))"},
	{"keyBy groupBy sortBy", "(k, V)", "(kv => kv._2)", "(lambda kv: kv[1])"},
	{"keyBy groupBy sortBy", "(K, v)", "(kv => kv._1)", "(lambda kv: kv[0])"},
	{"keyBy groupBy sortBy", "T", "(x => x)", "(lambda x: x)"},
	{"keyBy groupBy sortBy", "t", "(x => x.toString)", "(lambda x: str(x))"},
	{"sample", "t", "(false, 0.5)", "(False, 0.5)"},
	{"reduceByKey", "(k, Int)", "(_ + _)", "(lambda x, y: x + y)"},
	{"reduceByKey", "(k, Double)", "(_ + _)", "(lambda x, y: x + y)"},
	{"reduce treeReduce", "Int", "(_ + _)", "(lambda x, y: x + y)"},
	{"reduceByKey reduce treeReduce", "t", "((x, y) => x)", "(lambda x, y: x)"},
	{"foldByKey", "(k, Int)", "(0)(_ + _)", "(0, lambda x, y: x + y)"},
	{"aggregateByKey aggregate", "t", "(0)((n, _) => n + 1, _ + _)", "(0, lambda n, _: n + 1, lambda x, y: x + y)"},
	{"combineByKey", "(k, Int)", "((v: Int) => v, (n: Int, v: Int) => n + v, (x: Int, y: Int) => x + y)", "(lambda v: v, lambda n, v: n + v, lambda x, y: x + y)"},
	{"lookup", "(Int, v)", "(1)", "(1)"},
	{"lookup", "(String, v)", `("spark")`, `("spark")`},
	{"sum mean stats", "Int", "()", "()"},
	{"sum mean stats", "Long", "()", "()"},
	{"sum mean stats", "Double", "()", "()"},
	{"saveAsTextFile", "t", `("output/NAME")`, `("output/NAME")`},
}
