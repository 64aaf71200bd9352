package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/tutor"
)

// An example is a fenced block in the docs. A word after its language names the file that it is, or is part of.
type example struct{ language, file, text string }

func examplesIn(t *testing.T, page string) (examples []example) {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	if err != nil {
		t.Fatal(err)
	}
	for n := goldmark.DefaultParser().Parse(text.NewReader(source)).FirstChild(); n != nil; n = n.NextSibling() {
		if fence, ok := n.(*ast.FencedCodeBlock); ok && fence.Info != nil {
			language, file, _ := strings.Cut(string(fence.Info.Value(source)), " ")
			examples = append(examples, example{language, file, string(fence.Lines().Value(source))})
		}
	}
	return examples
}

// exampleWith returns the first example of a page that holds some words.
func exampleWith(t *testing.T, page, words string) string {
	t.Helper()
	for _, e := range examplesIn(t, page) {
		if strings.Contains(e.text, words) {
			return e.text
		}
	}
	t.Fatalf("%s has no example with %s", page, words)
	return ""
}

// succeeds runs the command in a folder, and wants neither an error nor a warning.
func succeeds(t *testing.T, dir, input string, args ...string) {
	t.Helper()
	var messages strings.Builder
	cmd := exec.Command("stagewalk", args...) // which TestMain puts on the path
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &messages
	if err := cmd.Run(); err != nil || strings.Contains(messages.String(), "warning") {
		t.Errorf("stagewalk %s: %v\n%s", strings.Join(args, " "), err, &messages)
	}
}

func TestTheLessonInTheDocsPassesItsCheck(t *testing.T) {
	dir, files := t.TempDir(), map[string]string{}
	for _, e := range examplesIn(t, "lessons.md") {
		if e.file != "" {
			files[e.file] += e.text + "\n"
		} else if e.language != "sh" && e.language != "text" {
			t.Errorf("this example is part of no file:\n%s", e.text)
		}
	}
	lesson := filepath.Join(dir, "my-course", "01-first-steps")
	if err := os.MkdirAll(lesson, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(lesson, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for line := range strings.Lines(exampleWith(t, "lessons.md", "stagewalk check")) {
		if command, _, _ := strings.Cut(line, "#"); strings.HasPrefix(command, "stagewalk check") {
			succeeds(t, dir, "", strings.Fields(command)[1:]...)
		}
	}
}

func TestTheScenariosInTheDocsRun(t *testing.T) {
	succeeds(t, ".", exampleWith(t, "formats.md", `"stagewalk-scenario"`), "explain", "-")

	const file = `{"format": "stagewalk-scenario", "version": 1, "scenario": {"program": %q, "cluster": %s, "faults": [%s]}}`
	const program = `val lines = sc.textFile("f"); lines.distinct().count()`
	succeeds(t, ".", fmt.Sprintf(file, program, exampleWith(t, "cluster.md", `"hosts"`), exampleWith(t, "cluster.md", `"kind"`)), "explain", "-")
}

func TestTheQueriesInTheDocsHaveAnswers(t *testing.T) {
	scenario := engine.Scenario{Program: exampleWith(t, "lesson-queries.md", "sc.textFile")}
	scene := tutor.Open(&tutor.Page{Stop: tutor.Source{Text: "getShuffleDependencies.start"}}, scenario, engine.Run(scenario, engine.Options{Record: true}))
	if len(scene.Problems) > 0 {
		t.Fatal(scene.Problems)
	}
	for line := range strings.Lines(exampleWith(t, "lesson-queries.md", "stages.skipped")) {
		query, _, _ := strings.Cut(line, "  ")
		if values, err := scene.Eval(query); err != nil || len(values) == 0 {
			t.Errorf("%s gives %v, %v", query, values, err)
		}
	}
}
