package bench

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
)

const wordCount = `lines = sc.textFile("words.txt")
counts = lines.flatMap(lambda line: line.split()).map(lambda word: (word, 1)).reduceByKey(lambda a, b: a + b)
print(counts.takeOrdered(3, key=lambda pair: (-pair[1], pair[0])))
`

// plainWordCount calls the same functions as often, without Spark.
const plainWordCount = `split, pair, add = lambda line: line.split(), lambda word: (word, 1), lambda a, b: a + b
counts = {}
for key, n in (pair(word) for line in open("words.txt") for word in split(line)):
    counts[key] = add(counts[key], n) if key in counts else n
print(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:3])
`

// words is a text of ten words a line. Of its 5,000 different words a few are very common, as in a book.
func words(count int) string {
	var text strings.Builder
	ranks := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 1, 4_999)
	for i := range count {
		text.WriteString("w" + strconv.FormatUint(ranks.Uint64(), 36) + [...]string{" ", "\n"}[i%10/9])
	}
	return text.String()
}

// process runs a command in a folder, and returns what it printed and the seconds that it took.
func process(b *testing.B, folder string, command ...string) (string, float64) {
	b.Helper()
	run := exec.Command(command[0], command[1:]...)
	run.Dir, run.Env = folder, append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1")
	start := time.Now()
	output, err := run.Output()
	if err != nil {
		b.Fatalf("%v: %v", command, err)
	}
	return string(output), time.Since(start).Seconds()
}

// race times the whole process of "stagewalk run", and then of spark-submit, which must print the same.
func race(b *testing.B, folder, program string, args ...string) (output string, seconds float64) {
	binary, err := filepath.Abs("../../bin/stagewalk") // "make bench" builds it.
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		output, _ = process(b, folder, append([]string{binary, "run", program, "--"}, args...)...)
	}
	seconds = b.Elapsed().Seconds() / float64(b.N)
	submit, err := findSparkSubmit()
	if err != nil {
		b.Logf("no comparison with Spark: %v", err)
		return output, seconds
	}
	theirOutput, theirs := process(b, folder, append([]string{submit, "--master", "local[4]", "--conf", "spark.ui.enabled=false", program}, args...)...)
	if !strings.Contains(theirOutput, output) || output == "" {
		b.Errorf("we printed\n%s\nand Spark\n%s", output, theirOutput)
	}
	b.ReportMetric(theirs, "s-on-spark")
	b.ReportMetric(theirs/seconds, "times-sooner")
	return output, seconds
}

func BenchmarkRunWordCount(b *testing.B) {
	folder := b.TempDir()
	for name, text := range map[string]string{
		"words.txt": words(200_000), "plain.py": plainWordCount,
		"count.py": "from pyspark import SparkContext\nsc = SparkContext()\n" + wordCount,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			b.Fatal(err)
		}
	}
	output, ours := race(b, folder, "count.py")
	// The interpreter is asked where it is, since a shim in front of it would be timed too.
	python, _ := process(b, folder, "python3", "-c", "import sys; print(sys.executable, end='')")
	var times []float64
	for range 11 {
		plain, seconds := process(b, folder, python, "plain.py")
		if times = append(times, seconds); plain != output {
			b.Fatalf("we printed %s and Python %s", output, plain)
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[5]*1000, "ms-on-cpython")
	b.ReportMetric(ours/times[5], "times-cpython")
}

// BenchmarkRunPageRank runs the example and the sample data that come with PySpark, for ten rounds.
func BenchmarkRunPageRank(b *testing.B) {
	found, err := exec.Command("python3", "-c", "import pyspark; print(pyspark.__path__[0], end='')").Output()
	if err != nil {
		b.Logf("not measured: the program is PySpark's own, and that is not installed")
		return
	}
	race(b, string(found), "examples/src/main/python/pagerank.py", "data/mllib/pagerank_data.txt", "10")
}

// BenchmarkRowScaling has a pair whose second has ten times the rows of the first.
func BenchmarkRowScaling(b *testing.B) {
	for _, count := range []int{200_000, 2_000_000} {
		scenario := engine.Scenario{Program: wordCount, Files: []data.File{{Path: "words.txt", Content: words(count)}}}
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if report := engine.Run(scenario, engine.Options{ForOutput: true}).Program; len(report.Notes) > 0 || report.Failed() {
					b.Fatal(report.Notes, report.Diagnostics)
				}
			}
		})
	}
}
