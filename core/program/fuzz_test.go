package program_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/program/internal/paste"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/rdd"
)

var grafts = flag.Int("grafts", 200, "how many programs TestGraftedPrograms makes")

func FuzzRun(f *testing.F) {
	for _, seed := range seeds(f) {
		f.Add(seed.Text, seed.Language == program.Python)
	}
	f.Fuzz(func(t *testing.T, text string, python bool) {
		in := program.Input{Text: text, Language: program.Scala}
		if python {
			in.Language = program.Python
		}
		checkAnyText(t, in)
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
	random := rand.New(rand.NewPCG(1, 2))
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
		checkAnyText(t, in)
	}
}

func seeds(t testing.TB) (inputs []program.Input) {
	for _, s := range scripts(t) {
		inputs = append(inputs, program.Input{Text: s.input.Text, Language: s.input.Language})
	}
	for extension, language := range map[string]program.Language{".py": program.Python, ".scala": program.Scala} {
		homework, _ := filepath.Glob("../../tests/conformance/testdata/programs/homework-*" + extension)
		for _, path := range append(homework, "testdata/"+string(language)+"/driver"+extension) {
			inputs = append(inputs, program.Input{Text: read(t, path), Language: language})
		}
	}
	slices.SortFunc(inputs, func(a, b program.Input) int { return strings.Compare(a.Text, b.Text) })
	return inputs
}

// checkAnyText checks that a text does not panic or hang the evaluator, that every place
// reported is in it, and that a second run reports the same.
func checkAnyText(t *testing.T, in program.Input) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("%v\n%s\nin\n%s", cause, debug.Stack(), in.Text)
		}
	}()
	report := runBriefly(in)
	for _, d := range report.Diagnostics {
		if d.Span.Line < 1 || d.Span.Start > d.Span.End || d.Span.End > len(in.Text) {
			t.Errorf("%s is at %+v, outside\n%s", d.Message.Key, d.Span, in.Text)
		}
	}
	if again := runBriefly(in); !reflect.DeepEqual(report, again) {
		t.Errorf("two runs differ:\n%+v\n%+v\nin\n%s", report, again, in.Text)
	}
}

// runBriefly cancels a run long before the limit on steps, so that more texts are tried.
func runBriefly(in program.Input) *program.Report {
	calls := 0
	in.Progress = func() error {
		if calls++; calls > 15 {
			return errors.New("long enough")
		}
		return nil
	}
	report, _ := program.Run(rdd.NewContext(rdd.Detached{}, 4), in)
	return report
}
