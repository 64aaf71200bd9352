package program_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stagewalk/stagewalk/core/program"
)

// Beside each script is what the real interpreter printed for it.
func TestScripts(t *testing.T) {
	for language, extension := range map[program.Language]string{program.Python: ".py", program.Scala: ".scala"} {
		paths, _ := filepath.Glob("testdata/" + string(language) + "/*" + extension)
		if len(paths) == 0 {
			t.Errorf("there are no scripts in %s", language)
		}
		for _, path := range paths {
			t.Run(strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), extension), func(t *testing.T) {
				report, _ := run(t, program.Input{Text: read(t, path), Language: language})
				want, got := strings.Split(read(t, path+".out"), "\n"), strings.Split(report.Output(), "\n")
				if diff := cmp.Diff(want, got); diff != "" || len(report.Diagnostics) > 0 {
					t.Errorf("%v (-real +ours)\n%s", report.Diagnostics, diff)
				}
			})
		}
	}
}
