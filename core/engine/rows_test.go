package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
)

// withRows gives one of the random scenarios a file, and makes it print each result.
func withRows(scenario engine.Scenario, random *rand.Rand) engine.Scenario {
	var words strings.Builder
	for range 1 + random.IntN(12) {
		fmt.Fprintf(&words, "w%d\n", random.IntN(16))
	}
	scenario.Files = []data.File{{Path: "data.txt", Content: words.String()}}
	scenario.Program = strings.ReplaceAll(scenario.Program, ".count()", ".collect().sorted.foreach(println)")
	return scenario
}

func TestFaultsLoseNoRow(t *testing.T) {
	recovered := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		scenario := withRows(randomScenario(random), random)
		faulty := engine.Run(scenario, engine.Options{})
		scenario.Faults = nil
		sound := engine.Run(scenario, engine.Options{})
		got, want := faulty.Program.Output(), sound.Program.Output()
		if want == "" || strings.Contains(want, "⟨") {
			t.Fatalf("seed %d: without faults it printed %q\n%s", seed, want, scenario.Program)
		}
		// A job that does not survive ends the program, after the results of those before it.
		survived := !faulty.Stopped() && !faulty.Program.Failed()
		if got != want && (survived || !strings.HasPrefix(want, got)) {
			t.Fatalf("seed %d: printed\n%s\nand without faults\n%s\n%s\n%+v", seed, got, want, scenario.Program, faulty.Scenario.Faults)
		}
		if survived && len(faulty.History.Tasks) > len(sound.History.Tasks) {
			recovered++
		}
	}
	if recovered < 30 {
		t.Errorf("only %d runs computed anything again: the faults hardly test recovery", recovered)
	}
}

func TestIteratorsAreLazy(t *testing.T) {
	h := record(engine.Scenario{Program: "val cached = sc.parallelize(1 to 8, 4).cache()\ncached.coalesce(1).first()"}).History
	if len(h.Blocks) != 1 {
		t.Errorf("first filled %d blocks", len(h.Blocks))
	}
	for _, text := range []string{"print(next(sc.parallelize(range(1, 9), 4).toLocalIterator()))", "println(sc.parallelize(1 to 8, 4).toLocalIterator.next())"} {
		if result := record(engine.Scenario{Program: text}); len(result.History.Jobs) != 1 || result.Program.Output() != "1\n" {
			t.Errorf("%s ran %d jobs and printed %q", text, len(result.History.Jobs), result.Program.Output())
		}
	}
}

func TestWhatCannotBeKnownIsMarkedWithItsReason(t *testing.T) {
	const one = "sc.parallelize([1], 1)"
	for _, test := range []struct {
		program, printed, reason string
		line                     int
	}{
		{"f = lambda x: 'x' * 10**10\nprint(" + one + ".map(f).collect())", "[⟨unknown⟩]", "rows.limit.size", 1},
		{"import itertools\nprint(" + one + ".flatMap(lambda x: itertools.count()).count())", "⟨unknown⟩", "rows.limit.steps", 2},
		{"import re\nf = lambda x: re.match('(a+)+$', 'a' * 50 + 'b')\nprint(" + one + ".map(f).count())", "⟨unknown⟩", "rows.limit.steps", 2},
		{"def f(x):\n  while True: pass\nprint(" + one + ".map(f).count())", "⟨unknown⟩", "rows.limit.steps", 2},
		{"class P\nprintln(sc.parallelize(1 to 4).map(_ => new P).collect().length)", "⟨unknown⟩", "rows.notSerializable", 1},
		{"class P\nprintln(sc.parallelize(1 to 4).map((_, new P)).groupByKey().count())", "⟨unknown⟩", "rows.notSerializable", 1},
		{"class P\nprintln(sc.parallelize(Seq(new P)).count())", "⟨unknown⟩", "rows.notSerializable", 1},
		{"class P(val n: Int)\nprintln(sc.broadcast(new P(1)).value.n)", "⟨unknown⟩", "rows.notSerializable", 1},
		{"r = sc.textFile('gone.txt')\nprint(r.count())", "⟨unknown⟩", "rows.missingFile", 1},
		{"text = open('gone.txt').read()\nprint(text)", "⟨unknown⟩", "rows.missingOwnFile", 1},
		{"f = open('new.txt', 'w')\nf.write('a')\nprint(sc.textFile('new.txt').count())", "⟨unknown⟩", "rows.notClosed", 2},
		{"import numpy\nxs = [1, 2]\nnumpy.random.shuffle(xs)\nprint(xs)", "⟨unknown⟩", "rows.notModelled", 3},
		{"val xs = Array(2, 1)\ncom.acme.Tools.arrange(xs)\nprintln(xs(0))", "⟨unknown⟩", "rows.notModelled", 2},
		{"import os\nnames = sorted(name for name in os.listdir('.'))\nprint(names)", "⟨unknown⟩", "rows.notModelled", 2},
		{"val tried = scala.util.Try(com.acme.Tools.read(1))\nprintln(tried.isSuccess)", "⟨assumed⟩ true", "rows.notModelled", 1},
		{"import acme\ntry:\n  acme.check(1)\n  ok = True\nexcept ValueError:\n  ok = False\nprint(ok)", "⟨assumed⟩ True", "rows.notModelled", 3},
	} {
		report := engine.Run(engine.Scenario{Program: test.program}, engine.Options{}).Program
		given := slices.ContainsFunc(report.Notes, func(note data.Gap) bool { return note.Message.Key == test.reason && note.At.Line == test.line })
		if report.Output() != test.printed+"\n" || !given {
			t.Errorf("%s\nprinted %q, with %v", test.program, report.Output(), report.Notes)
		}
	}
}

func TestTheDriverAndItsRDDsShareTheirFiles(t *testing.T) {
	result := engine.Run(engine.Scenario{Program: `
with open("words.txt", "w") as out:
    out.write("a\nb\n")
sc.textFile("words.txt", 1).map(str.upper).saveAsTextFile("upper")
print(open("upper/part-00000").read().split())`}, engine.Options{})
	if got := result.Program.Output(); got != "['A', 'B']\n" {
		t.Errorf("printed %q, with %v", got, result.Program.Notes)
	}
}

func TestAFailedJobsMessageHoldsItsCause(t *testing.T) {
	for _, text := range []string{
		"try:\n  sc.parallelize([0]).map(lambda x: 1 // x).count()\nexcept Exception as e:\n  print(str('ZeroDivisionError: integer' in str(e)).lower(), 'other' in str(e))",
		"try sc.parallelize(Seq(0)).map(1 / _).count() catch {\n case e: Exception => println(e.getMessage.contains(\"ArithmeticException: / by zero\") + \" \" + e.getMessage.contains(\"other\")) }",
	} {
		if got := engine.Run(engine.Scenario{Program: text}, engine.Options{}).Program.Output(); got != "true ⟨unknown⟩\n" {
			t.Errorf("%s\nprinted %q", text, got)
		}
	}
}
