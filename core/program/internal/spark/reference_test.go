package spark_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/rdd/pyspark"
)

var update = flag.Bool("update", false, "rewrite docs/operators.md")

const referencePath = "../../../../docs/operators.md"

const referenceIntroduction = `# Operators

Every RDD method and source that a program can call, with what Spark 4.1.2 builds for it.

This page is generated. The tables are ~scala.go~ and ~python.go~ in ~core/program/internal/spark~, where an
operator is one row. After changing one, run ~go test ./core/program/internal/spark -update~.

| Column | Meaning |
|---|---|
| RDDs | The JVM's RDDs, in id order, that one call makes on inputs of four partitions with no partitioner. MP is ~MapPartitionsRDD~. In PySpark, "fused" means that the call builds nothing: its function joins the next ~PythonRDD~ |
| Shuffle | Whether it shuffles. "Sometimes" is explained in the last column |
| Jobs | How many jobs that call runs |
| Partitioner | Whether the result keeps its input's, drops it, sets its own, or depends on the case |

In Scala a partitioner may stand for ~numPartitions~, and the numeric actions make one MP fewer if the rows are ~Double~.
Scala's ~collect { case ... }~ is a transformation of two MPs. ~coalesce(n, shuffle = true)~ is ~repartition(n)~.

## The default number of partitions

| Where | Count |
|---|---|
| ~parallelize~, ~range~ | The default parallelism: ~spark.default.parallelism~, else the n of a master ~local[n]~, else the cluster's cores (at least 2) |
| Files | Hadoop's splits of the files, without the empty ones. If the files cannot be read, an assumption. It starts from ~minPartitions~ (by default 2, or 1 if the parallelism is 1), from 1 for a ~.gz~ file or ~spark.read~, and from the number of files for a list of paths or a folder that the program saved |
| Keyed operators in Scala | The partitioner of the widest input that has one, unless another input is at least ten times wider and the count below is larger. Otherwise ~spark.default.parallelism~ if it is set, else the widest input's count |
| Keyed operators in PySpark | ~spark.default.parallelism~ if it is set, else the input's count. A join's input is the union of both sides |

## Beyond the tables

| What | Support |
|---|---|
| The context | ~SparkContext~, ~SparkConf~ and ~SparkSession.builder~, with their [settings](settings.md); ~hadoopConfiguration~; ~TaskContext~; ~sc.union~, ~runJob~, ~setCheckpointDir~. Broadcasts and accumulators make no RDD |
| Partitioners | ~HashPartitioner~, ~RangePartitioner~ and the program's own classes. Two of one class are equal if it is a case class with equal fields or defines ~equals~, and their counts agree |
| The program's own RDD classes | With no parent or one-to-one parents. ~getPartitions~ and ~getPreferredLocations~ are run as far as constants decide them, and ~compute~ in the tasks |
| Hadoop's RDDs | ~mapPartitionsWithInputSplit~ on the result of ~hadoopFile~ or ~newAPIHadoopFile~ |
| DataFrames | ~toDF~ and ~createDataFrame~ lead to [queries](dataframes.md), and ~rdd~ leads back |

## Which rows are known

Every operator [computes its rows](rows.md). They are unknown, with the reason at their line, only in these cases:

| Operator | Its rows are not known |
|---|---|
| ~pipe~ | Ever, since no command is run |
| ~hadoopFile~, ~newAPIHadoopFile~, and PySpark's ~hadoopRDD~ and ~newAPIHadoopRDD~ | Unless the format is ~TextInputFormat~, ~KeyValueTextInputFormat~ or ~SequenceFileInputFormat~. ~textinputformat.record.delimiter~ is followed, but no setting for the size of splits |
| ~objectFile~, ~pickleFile~, ~sequenceFile~ | Unless the program has saved that folder itself, for a sequence file as pairs of numbers and strings. The sizes of its files are not known, so the partitions are assumed unless ~minPartitions~ is 1 |
| ~textFile~ | For a compressed file other than ~.gz~, and for a folder that the program saved with a codec or through an output format other than ~TextOutputFormat~. In PySpark that format's pairs must be strings, whole numbers or ~None~ |
| ~countApproxDistinct~, ~countApproxDistinctByKey~ | Where Spark corrects its estimate by a table of biases: by default from 400 to about 2,500 distinct values. Also with a sparse precision ~sp~ |
| Scala's samples with replacement | Where a row is drawn 40 times or more on average |

The final value of ~countApprox~ and its like is exact. That their job ends within the timeout is an assumption.
A folder's files are read in the order of their names, as on HDFS; a local disk lists them in an order of its own.
What an RDD prints of its call site, in ~toString~ and ~toDebugString~, is marked as unknown.
PySpark's statistics are plain floats, as they are without NumPy.

Spark refuses an ~Array~ as a key, and so does Stagewalk. It warns of a task that goes through more than 220 RDDs, which can overflow Spark's stack.

## Limits

A program may make %d RDDs, of up to %d partitions each and %d in all, and run %d jobs.
A lineage may be %d RDDs long since its last checkpoint, and one ~PythonRDD~ may fuse %d operators.
`

func TestReferencePageIsCurrent(t *testing.T) {
	page := referencePage(t)
	if *update {
		if err := os.WriteFile(referencePath, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(page, string(written)); diff != "" {
		t.Errorf("docs/operators.md is out of date; run this test with -update:\n%s", diff)
	}
}

func referencePage(t *testing.T) string {
	var page strings.Builder
	fmt.Fprintf(&page, strings.ReplaceAll(referenceIntroduction, "~", "`"),
		rdd.MaxRDDs, rdd.MaxPartitions, rdd.MaxTotalPartitions, rdd.MaxJobs, rdd.MaxDepth, pyspark.MaxFused)
	for _, language := range languages {
		fmt.Fprintf(&page, "\n## %s\n", map[program.Language]string{program.Scala: "Scala", program.Python: "PySpark"}[language])
		var section spark.Kind
		for _, operator := range program.Operators(language) {
			if operator.Kind != section {
				section = operator.Kind
				fmt.Fprintf(&page, "\n### %s\n\n| Operator | RDDs | Shuffle | Jobs | Partitioner | What it does |\n|---|---|---|---|---|---|\n", sectionTitles[section])
			}
			page.WriteString(referenceRow(t, language, operator))
		}
	}
	return page.String()
}

var sectionTitles = map[spark.Kind]string{
	spark.Source: "Sources", spark.Transformation: "Transformations", spark.Action: "Actions",
	spark.Persistence: "Caching and checkpoints", spark.Inspection: "Other members",
}

func referenceRow(t *testing.T, language program.Language, operator program.Operator) string {
	run := tryOperator(t, language, operator, unpartitioned)
	var classes []string
	for _, r := range run.made {
		if !r.Pending {
			classes = append(classes, strings.Replace(r.Class, "MapPartitionsRDD", "MP", 1))
		}
	}
	if len(classes) == 0 && len(run.made) > 0 {
		classes = []string{"fused"}
	}
	usage := operator.Name
	if operator.Signature != "" || strings.HasSuffix(operator.Example, "()") {
		usage += "(" + strings.ReplaceAll(operator.Signature, "; ", ")(") + ")"
	}
	return fmt.Sprintf("| `%s` | %s | %s | %d | %s | %s |\n",
		usage, strings.Join(classes, ", "), operator.Shuffles, len(run.jobs), operator.Partitioner, english(operator.Help))
}
