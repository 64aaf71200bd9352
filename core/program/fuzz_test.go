package program_test

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/program/internal/paste"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

var grafts = flag.Int("grafts", 200, "how many programs TestGraftedPrograms makes")

func FuzzRun(f *testing.F) {
	for _, seed := range seeds(f) {
		f.Add(seed.Text, seed.Language == program.Python)
	}
	files := seedFiles(f)
	f.Fuzz(func(t *testing.T, text string, python bool) {
		in := program.Input{Text: text, Language: program.Scala}
		if python {
			in.Language = program.Python
		}
		checkAnyText(t, in, files)
	})
}

// Most changes to bytes end in the parser. Grafting a part of one program onto another
// gives text that parses and makes no sense, which reaches far more of the evaluator.
func TestGraftedPrograms(t *testing.T) {
	all, parts := seeds(t), map[program.Language][]string{}
	places := make([][]syntax.Range, len(all))
	for i, seed := range all {
		read, err := paste.Read(seed.Text, paste.Language(seed.Language))
		if err != nil {
			t.Fatal(err)
		}
		syntax.Walk(read.Tree, func(n syntax.Node) bool {
			if code := read.Source.Of(n); code != "" && !strings.Contains(code, "\n") {
				places[i], parts[seed.Language] = append(places[i], n.Where()), append(parts[seed.Language], code)
			}
			return true
		})
	}
	random, files := rand.New(rand.NewPCG(1, 2)), seedFiles(t)
	for range *grafts {
		i := random.IntN(len(all))
		for len(places[i]) == 0 || random.IntN(200) > len(places[i]) { // longer programs have more to change
			i = random.IntN(len(all))
		}
		in, at := all[i], places[i][random.IntN(len(places[i]))]
		own := places[i][random.IntN(len(places[i]))]
		graft := in.Text[own.Start:own.End]
		if pool := parts[in.Language]; random.IntN(2) == 0 {
			graft = pool[random.IntN(len(pool))]
		}
		in.Text = in.Text[:at.Start] + graft + in.Text[at.End:]
		checkAnyText(t, in, files)
	}
}

func seeds(t testing.TB) (inputs []program.Input) {
	for _, s := range scripts(t) {
		inputs = append(inputs, program.Input{Text: s.input.Text, Language: s.input.Language})
	}
	for extension, language := range map[string]program.Language{".py": program.Python, ".scala": program.Scala} {
		homework, _ := filepath.Glob("../../tests/conformance/testdata/programs/homework-*" + extension)
		withData, _ := filepath.Glob(results + "*" + extension)
		library, _ := filepath.Glob("testdata/" + string(language) + "/*" + extension)
		for _, path := range slices.Concat(homework, withData, library) {
			inputs = append(inputs, program.Input{Text: read(t, path), Language: language})
		}
	}
	slices.SortFunc(inputs, func(a, b program.Input) int { return strings.Compare(a.Text, b.Text) })
	return inputs
}

// checkAnyText checks that a text does not panic or hang the evaluator, that every place
// reported is in it, and that a second run reports the same.
func checkAnyText(t *testing.T, in program.Input, files []data.File) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%v\n%s\nin\n%s", cause, debug.Stack(), in.Text)
		}
	}()
	report := runBriefly(in, files)
	for _, d := range report.Diagnostics {
		if d.Span.Line < 1 || d.Span.Start > d.Span.End || d.Span.End > len(in.Text) {
			t.Errorf("%s is at %+v, outside\n%s", d.Message.Key, d.Span, in.Text)
		}
	}
	if again := runBriefly(in, files); !reflect.DeepEqual(report, again) {
		t.Errorf("two runs differ:\n%+v\n%+v\nin\n%s", report, again, in.Text)
	}
}

// runBriefly runs the functions on rows, and cancels the run long before the limits, so that more texts are tried.
func runBriefly(in program.Input, files []data.File) *program.Report {
	calls := 0
	scenario := engine.Scenario{Program: in.Text, Language: string(in.Language), Files: files}
	return engine.Run(scenario, engine.Options{Progress: func(int) bool { calls++; return calls <= 15 }}).Program
}

const results = "../../tests/conformance/testdata/results/"

// seedFiles are those that the seeds read.
func seedFiles(t testing.TB) (files []data.File) {
	paths, _ := filepath.Glob(results + "data/*.*")
	for _, path := range paths {
		files = append(files, data.File{Path: "data/" + filepath.Base(path), Content: read(t, path)})
	}
	return files
}
