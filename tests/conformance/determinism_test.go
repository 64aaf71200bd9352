package conformance

import (
	"os"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
)

func TestEachOperatorIsAsDeterministicAsInSpark(t *testing.T) {
	for _, path := range []string{"testdata/determinism/operators.scala", "testdata/determinism/operators.py"} {
		program, err := os.ReadFile(path)
		recorded, errOfLevels := os.ReadFile(path + ".levels")
		if err != nil || errOfLevels != nil || len(recorded) == 0 {
			t.Fatal(path, err, errOfLevels)
		}
		// A job makes Spark work the level out, as the recorder's question did.
		var names, levels []string
		for line := range strings.Lines(string(recorded)) {
			name, level, _ := strings.Cut(strings.TrimSpace(line), " ")
			names, levels, program = append(names, name), append(levels, level), append(program, name+".count()\n"...)
		}
		h := engine.Run(engine.Scenario{Program: string(program)}, engine.Options{}).History
		for i, job := range h.Jobs[len(h.Jobs)-len(names):] {
			if got := h.RDD(job.RDD).Determinism; got != levels[i] {
				t.Errorf("%s: %s is %s, and in Spark %s", path, names[i], got, levels[i])
			}
		}
	}
}
