package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/settings"
)

// A frameRecording is what Spark planned and scheduled for a DataFrame program, on local[4].
type frameRecording struct {
	Inputs []frameInput
	Steps  []engine.StepSummary
}

func TestQueriesPlanScheduleAndPrintAsOnSpark(t *testing.T) {
	recordings, _ := filepath.Glob("testdata/frames/*.json")
	if len(recordings) == 0 {
		t.Fatal("there is no recording")
	}
	for _, recording := range recordings {
		path := strings.TrimSuffix(recording, ".json")
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			want := decoded[frameRecording](t, readText(t, recording))
			scenario := engine.Scenario{Program: readText(t, path), Conf: map[string]string{settings.Master: "local[4]"}}
			result := engine.Run(scenario, engine.Options{ForOutput: true, Files: filesFor(t, want.Inputs)})
			for _, diagnostic := range result.Program.Diagnostics {
				if diagnostic.Severity == program.Error {
					t.Fatalf("line %d: %s", diagnostic.Span.Line, messages.Load("en").About(result.History).Text(diagnostic.Message))
				}
			}
			if diff := cmp.Diff(factsOfSteps(want.Steps), factsOfSteps(engine.Summarize(result.History).Steps)); diff != "" {
				t.Errorf("(-Spark +ours)\n%s", diff)
			}
			if printed, err := os.ReadFile(path + ".out"); err == nil {
				wantPrinted(t, filepath.Base(path), strings.Split(string(printed), "\n"), strings.Split(result.Program.Output(), "\n"))
			}
		})
	}
}

// approximate has the programs that print the estimates of a sketch, which are marked as unknown.
var approximate = []string{"count-distinct.py"}

func wantPrinted(t *testing.T, name string, want, got []string) {
	for i := 0; slices.Contains(approximate, name) && i < min(len(want), len(got)); i++ {
		if strings.Contains(got[i], "⟨unknown⟩") {
			got[i] = want[i]
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("output (-Spark +ours)\n%s", diff)
	}
}

// factsOfSteps has a line for each plan and each job of the steps that run any. Of a step's jobs, only those for its result have an order.
func factsOfSteps(steps []engine.StepSummary) (facts []string) {
	for _, step := range steps {
		var inOrder, inAnyOrder []string
		for _, plan := range step.Subqueries {
			inAnyOrder = append(inAnyOrder, "subquery "+planText(plan))
		}
		for _, job := range step.Jobs {
			if text := job.Kind + " " + stagesText(job, job.Stages[len(job.Stages)-1]); job.Kind == "result" {
				inOrder = append(inOrder, text)
			} else {
				inAnyOrder = append(inAnyOrder, text)
			}
		}
		if slices.Sort(inAnyOrder); len(step.Jobs) > 0 {
			facts = slices.Concat(facts, []string{"plan " + planText(step.Plan)}, inAnyOrder, inOrder)
		}
	}
	return facts
}

func planText(op *engine.OperatorSummary) string {
	if op == nil {
		return "none"
	}
	traits := op.Traits
	traits.Path = ""
	fields, _ := json.Marshal(traits)
	var children []string
	for _, child := range op.Children {
		children = append(children, planText(child))
	}
	return fmt.Sprint(op.Op, strings.ReplaceAll(string(fields), `"`, ""), children)
}

// stagesText describes a stage and its ancestors without their ids.
func stagesText(job engine.StepJob, stage engine.StepStage) string {
	var parents []string
	readers := 0
	for _, other := range job.Stages {
		if slices.Contains(stage.Parents, other.ID) {
			parents = append(parents, stagesText(job, other))
		} else if slices.Contains(other.Parents, stage.ID) {
			readers++
		}
	}
	slices.Sort(parents)
	return fmt.Sprintf("%d tasks, skipped %t, read by %d %v", stage.Tasks, stage.Skipped, readers, parents)
}
