package spark_test

import (
	"slices"
	"testing"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var languages = []program.Language{program.Scala, program.Python}

// A run is what a program built and asked of its engine.
type run struct {
	rdd.Detached
	*program.Report
	made []*rdd.RDD
	jobs []rdd.Job
}

func (r *run) RunJob(job rdd.Job) error {
	r.jobs = append(r.jobs, job)
	return nil
}

func (r *run) SubmitJob(job rdd.Job) (rdd.Waiter, error) {
	r.jobs = append(r.jobs, job)
	return r.Detached.SubmitJob(job)
}

func runInput(t *testing.T, in program.Input) *run {
	t.Helper()
	r := &run{}
	sc := rdd.NewContext(r, 4)
	report, err := program.Run(sc, in)
	if err != nil {
		t.Fatal(err)
	}
	r.Report, r.made = report, sc.RDDs()
	return r
}

// mustRun runs a program that should have nothing wrong with it.
func mustRun(t *testing.T, language program.Language, text string) *run {
	t.Helper()
	r := runInput(t, program.Input{Text: text, Language: language})
	for _, diagnostic := range r.Diagnostics {
		t.Errorf("%s\nline %d: %s", text, diagnostic.Span.Line, english(diagnostic.Message))
	}
	return r
}

var catalog = messages.Load("en")

func english(message vocab.Message) string { return markdown(catalog.About(nil).Pieces(message)) }

func markdown(pieces []messages.Piece) (text string) {
	for _, piece := range pieces {
		if piece.Code {
			piece.Text = "`" + piece.Text + "`"
		}
		text += piece.Text
	}
	return text
}

// The inputs on which each row is tried.
type inputs map[program.Language]string

var (
	unpartitioned = inputs{
		program.Scala:  "val rdd = sc.parallelize(data, 4); val other = sc.parallelize(data, 4)",
		program.Python: "rdd = sc.pickleFile('a', 4); other = sc.pickleFile('b', 4)",
	}
	partitioned = inputs{
		program.Scala:  "val rdd = sc.parallelize(data).partitionBy(new HashPartitioner(4)); val other = rdd.filter(_ => true)",
		program.Python: "rdd = sc.pickleFile('a').partitionBy(4); other = sc.pickleFile('b').partitionBy(4)",
	}
	preambles = inputs{
		program.Scala:  "import library._, library.data\nsc.setCheckpointDir(\"saved\")\n",
		program.Python: "sc.setCheckpointDir('saved')\n",
	}
)

// tryOperator runs a row's example, and keeps only the RDDs and jobs that the example made.
func tryOperator(t *testing.T, language program.Language, operator program.Operator, on inputs) *run {
	t.Helper()
	receiver := "rdd."
	if operator.Kind == program.Source {
		receiver = "sc."
	}
	// The first action keeps a DataFrame from getting a stand-in for one.
	setup := preambles[language] + on[language] + "\nsc.range(0, 1).count()\n"
	r := mustRun(t, language, setup+receiver+operator.Name+operator.Example+"\n")
	r.jobs = r.jobs[1:]
	r.made = slices.DeleteFunc(slices.Clone(r.made), func(made *rdd.RDD) bool { return made.Call.Span.Start < len(setup) })
	return r
}

func (r *run) shuffles() bool {
	return slices.ContainsFunc(r.made, func(made *rdd.RDD) bool {
		return slices.ContainsFunc(made.Lineage(), func(dep *rdd.Dependency) bool { return dep.Kind == rdd.Shuffle })
	})
}

// The menu and the editor repeat what a row claims, so each claim is checked by running the row.
func TestRowsDoWhatTheyClaim(t *testing.T) {
	for _, language := range languages {
		for _, operator := range program.Operators(language) {
			t.Run(string(language)+"/"+operator.Name, func(t *testing.T) {
				plain, placed := tryOperator(t, language, operator, unpartitioned), tryOperator(t, language, operator, partitioned)
				if ranJob := len(plain.jobs) > 0; ranJob != operator.RunsJob {
					t.Errorf("RunsJob is %v, but it ran %d jobs", operator.RunsJob, len(plain.jobs))
				}
				checkShuffles(t, operator, plain.shuffles(), placed.shuffles())
				if operator.Kind == program.Transformation {
					checkPartitioner(t, operator, plain, placed)
				}
			})
		}
	}
}

func checkShuffles(t *testing.T, operator program.Operator, plain, placed bool) {
	observed := program.Never
	if placed {
		observed = program.Always
	} else if plain || operator.Name == "treeReduce" || operator.Name == "treeAggregate" { // four partitions need no tree
		observed = program.Sometimes
	}
	if observed != operator.Shuffles {
		t.Errorf("it claims to shuffle %s, but does so %s", operator.Shuffles, observed)
	}
}

func checkPartitioner(t *testing.T, operator program.Operator, plain, placed *run) {
	has := func(r *run) bool { return len(r.made) == 0 || r.made[len(r.made)-1].Partitioner != nil }
	want := map[spark.Outcome][2]bool{spark.Keeps: {false, true}, spark.Drops: {false, false}, spark.Sets: {true, true}}
	if expected, fixed := want[operator.Partitioner]; fixed && expected != [2]bool{has(plain), has(placed)} {
		t.Errorf("it claims that it %s the partitioner; the result has one: %v from a plain input, %v from a partitioned one",
			operator.Partitioner, has(plain), has(placed))
	}
}
