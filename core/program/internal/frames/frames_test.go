package frames_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/program/internal/frames"
)

const (
	inPython = "from pyspark.sql import functions as F\ndf = spark.createDataFrame([(1, 'x'), (2, None)], 'a int, b string')\n"
	inScala  = "import org.apache.spark.sql.{functions => F}\nval df = Seq((1, \"x\"), (2, null)).toDF(\"a\", \"b\")\n"
)

// told is what a run prints, then the keys of its assumptions, and then its messages.
func told(text string) string {
	result := engine.Run(engine.Scenario{Program: text}, engine.Options{ForOutput: true})
	all := result.Program.Output()
	for _, assumption := range result.Program.Assumptions {
		all += assumption.Key + "\n"
	}
	for _, diagnostic := range result.Program.Diagnostics {
		all += string(diagnostic.Severity) + " at " + text[diagnostic.Span.Start:diagnostic.Span.End] + ": " + messages.Load("en").About(result.History).Text(diagnostic.Message) + "\n"
	}
	return all
}

func TestWhatTheLearnerIsTold(t *testing.T) {
	for _, test := range []struct{ name, program, want string }{
		{"a slip in an attribute", inPython + "df.withColum('c', df.a)", "error at withColum: This DataFrame has no column or method withColum. Did you mean withColumn?"},
		{"a method of RDDs", inPython + "df.map(str)", "write rdd.map"},
		{"a slip in a formatted query", inPython + "df.createTempView('t')\nn = 1\nspark.sql(f'select a + {n}, bb from t')", "error at bb: There is no column bb"},
		{"a constant for a column", inPython + "df.withColumn('c', 1)", "write lit(1)"},
		{"and between columns", inPython + "df.filter(df.a > 1 and df.a < 3)", "Use &"},
		{"two equals signs in Scala", inScala + `df.filter($"a" == 1)`, "compared with ==="},
		{"a value of the wrong type", "spark.createDataFrame([(1,)], 'x double')", "1 does not fit the column x"},
		{"a getter of the wrong type", inScala + "df.head.getLong(0)", "of type Int, and cannot be read as Long"},
		{"a list that holds itself", "xs = []\nxs.append(xs)\nspark.createDataFrame([(xs,)])", "nested too deeply"},
		{"a function that an import has hidden", "from pyspark.sql.functions import *\nmax(1, 2)", "hidden Python's own"},
		{"an error of ANSI mode", inPython + "try:\n    df.select(df.a / 0).collect()\nexcept ArithmeticException as e:\n    print(e.getCondition())", "DIVIDE_BY_ZERO\n"},
		{"a function whose type is declared", inScala + "val f: Int => Long = _ * 2L\ndf.select(udf(f).apply('a)).printSchema", "UDF(a): long (nullable = false)"},
		{"a drop that is ambiguous", inPython + "df.select('a', (df.a + 1).alias('a')).drop(F.col('a'))", "error at 'a'"},
		{"a function that is not modelled", inPython + "df.select('a', F.sinh('a').alias('s')).show(1)", "|  1|" + program.UnknownMark + "|"},
		{"a setting that is not modelled", inPython + "spark.conf.set('spark.sql.ansi.enabled', False)\nprint(df.count())", program.AssumedMark + "2"},
		{"a stream", inPython + "print(df.count())\nspark.readStream", "2\nerror at readStream: readStream belongs to Structured Streaming"},
		{"MLlib", "from pyspark.ml.feature import Tokenizer\nTokenizer()\nprint(1)", "1\nwarning at Tokenizer: Tokenizer belongs to MLlib"},
		{"a frame without an action", inPython + "totals = df.groupBy('b').count()", "action.totals"},
		{"a function that nothing calls", "def clean(df):\n    return df.dropDuplicates()", "call.clean\naction.clean"},
		{"a value that is not known in SQL", "import os # for a number\nspark.sql(f\"select x from t limit {os.getpid()}\").collect()", "sql.from-t-limit"},
		{"a cell of SQL", inPython + "df.createTempView('t')\n# COMMAND ----------\n# MAGIC %sql\n# MAGIC select max(a) m\n# MAGIC from t", "|m  |\n+---+\n|2  |"},
		{"a file of SQL", "-- two\ncreate temp view v as select 2 n;\nselect n * n sq from v;\nselect frm v w", "|sq |\n+---+\n|4  |\n+---+\n\nerror at w"},
		{"a sentence that starts as SQL does", "Select the rows like this:\nprint(sc.parallelize([1]).count())", "1\n"},
	} {
		if got := told(test.program); !strings.Contains(got, test.want) {
			t.Errorf("%s: got\n%s\nwant %q in it", test.name, got, test.want)
		}
	}
}

// Whatever a method is given, the run ends with a result or with a message at a place.
func TestEveryMethodTakesAnyArguments(t *testing.T) {
	shared := []string{"0", "2", "-1", "0.5", `"a"`, `"*"`, `""`, `"a > 1"`, "df", `col("b")`, "df.rdd", "df.schema"}
	for start, own := range map[string][]string{
		inPython: {"None", "True", "[]", "['a', 'b']", "{'a': 1}", "lambda x: x", "input()", "*input()", "[(1, 2)]"},
		inScala:  {"null", "true", "Seq()", `Seq("a", "b"), Map("a" -> 1)`, "x => x", "readLine()", "'a", `"a" -> "max"`},
	} {
		members, arguments := frames.Members(start == inPython), slices.Concat(shared, own)
		random := rand.New(rand.NewPCG(uint64(len(start)), 2))
		for _, receiver := range slices.Sorted(maps.Keys(members)) {
			for _, name := range members[receiver] {
				for count := range 4 {
					given := make([]string, count)
					for i := range given {
						given[i] = arguments[random.IntN(len(arguments))]
					}
					wantPlacedMessages(t, start, "print("+receiver+"."+name+"("+strings.Join(given, ", ")+"))")
				}
			}
		}
	}
}

func wantPlacedMessages(t *testing.T, start, line string) {
	t.Helper()
	defer func() {
		if thrown := recover(); thrown != nil {
			t.Errorf("%s: %v", line, thrown)
		}
	}()
	for _, diagnostic := range engine.Run(engine.Scenario{Program: start + line}, engine.Options{ForOutput: true}).Program.Diagnostics {
		if diagnostic.Span.Line != 3 || strings.HasPrefix(diagnostic.Message.Key, "engine.") {
			t.Errorf("%s: %v at line %d", line, diagnostic.Message, diagnostic.Span.Line)
		}
	}
}
