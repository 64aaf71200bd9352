package course

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui"
)

const folder = "01-sums/"

// sample returns a copy of the sample course.
func sample(t *testing.T) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	names, _ := fs.Glob(os.DirFS("testdata"), folder+"*")
	for _, name := range names {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func edited(t *testing.T, name, old, new string) fstest.MapFS {
	t.Helper()
	files := sample(t)
	file := files[folder+name]
	if !strings.Contains(string(file.Data), old) {
		t.Fatalf("%s does not hold %q", name, old)
	}
	file.Data = []byte(strings.Replace(string(file.Data), old, new, 1))
	return files
}

func TestTheCourse(t *testing.T) {
	course, err := Check(os.DirFS("../../../lessons"), CheckOptions{})
	if err != nil {
		t.Fatalf("in lessons/:\n%v", err)
	}
	for _, lesson := range course.Lessons {
		predictions, challenges := 0, 0
		for _, page := range lesson.Pages {
			if page.Challenge != nil {
				challenges++
			} else if page.HasExercise() {
				predictions++
			}
		}
		if predictions < 2 || challenges < 1 || len(lesson.Title) != len(messages.Languages()) {
			t.Errorf("%s has %d predictions, %d challenges and %d languages", lesson.ID, predictions, challenges, len(lesson.Title))
		}
	}
}

func TestCheckFails(t *testing.T) {
	if _, err := Check(sample(t), CheckOptions{}); err != nil {
		t.Fatalf("before any edit:\n%v", err)
	}
	for _, c := range []struct{ name, file, old, new, want string }{
		{"a stop that is never reached", "en.md", "pop totals", "pop totals #9", `en.md:10: "getMissingParentStages.pop totals #9" is never reached`},
		{"a stop on no line", "en.md", ".pop totals", ".peek", "en.md:10: getMissingParentStages.peek is never reached"},
		{"a wrong number", "en.md", "stages.count = 3", "stages.count = 4", `en.md:13: "stages.count = 4" is false: stages.count is 3`},
		{"a number that the program changed", "sums.scala", ".repartition(2)", ".repartition(2).repartition(3)", "en.md:13: \"stages.count = 3\" is false"},
		{"a name that is gone", "en.md", "{{totals}}", "{{total}}", `en.md:13: no RDD is called "total"`},
		{"an unknown term", "en.md", "|stage]]", "|stag]]", `en.md:13: the glossary has no term "stag"`},
		{"a wrong answer with no reason", "en.md", "wrong: The", "wrong pairs.stage: The", "zh.md:11: this page has a question (ask, wrong), but"},
		{"a solution that does not solve", "solved.scala", "pairs.red", "pairs.distinct().red", "en.md:30: in scala the solution does not meet: One shuffle."},
		{"a cheat that passes", "en.md", "keep operators: reduceByKey", "keep rdds: pairs", `en.md:31: in scala the cheat "no-sum" passes`},
		{"a challenge that is solved already", "en.md", "shuffles.count = 1", "shuffles.count < 3", "en.md:24: in scala the starting program already meets"},
		{"a guard that the start breaks", "en.md", "operators: reduceByKey", "operators: join", "en.md:24: in scala the starting program breaks a guard"},
		{"a broken program", "sums.scala", "repartition", "repartion", "sums.scala:2: "},
		{"a fault that is never reached", "lost.yaml", "running stages.result", "abortStage", "lost.yaml:3: abortStage is never reached"},
		{"a misspelt setting", "lost.yaml", "localityWaitMs", "localityWait", `lost.yaml:1: json: unknown field "localityWait"`},
		{"a translation with another number", "zh.md", "stages.count = 3", "stages.count = 2", "zh.md:6: this page lacks {{stages.count = 3}}"},
		{"a translation without a hint", "zh.md", "hint: 哪个算子白白做了 Shuffle？\n", "", "zh.md:18: this page has a challenge (ask, goal), but"},
		{"a translation without a page", "zh.md", "## 丢失的文件", "", "zh.md:1: this has 2 pages, and en.md has 3"},
		{"a translation with logic", "zh.md", "wrong:", "answer: 3\nwrong:", `zh.md:13: "answer" belongs only in en.md`},
		{"English that moved on", "en.md", "and ends at", "and begins at", "zh.md:3: the English has changed"},
		{"a newer format", "en.md", "format: 1", "format: 2", `en.md:2: the front matter must say "format: 1"`},
		{"an unknown key", "en.md", "then:", "than:", `en.md:19: question has no key "than"`},
		{"an unknown block", "en.md", "```question", "```quiz", `en.md:15: there is no "quiz" block`},
		{"a missing file", "en.md", "solution: solved", "solution: fixed", "en.md:30: there is no fixed.scala or fixed.py"},
		{"an open brace", "en.md", "{{totals}}", "{{totals}", "en.md:13: this {{ or [[ is not closed"},
	} {
		_, err := Check(edited(t, c.file, c.old, c.new), CheckOptions{})
		if err == nil || !strings.Contains(err.Error(), folder+c.want) {
			t.Errorf("%s: got\n%v\nwant %s", c.name, err, c.want)
		}
	}
}

// While a teacher types, a lesson is broken in every way. That must only ever give messages.
func TestNoEditPanics(t *testing.T) {
	whole := sample(t)
	rapid.Check(t, func(t *rapid.T) {
		files := maps.Clone(whole)
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(files))).Draw(t, "file")
		data := files[name].Data
		from := rapid.IntRange(0, len(data)).Draw(t, "from")
		to := rapid.IntRange(from, min(len(data), from+60)).Draw(t, "to")
		typed := rapid.SampledFrom([]string{"", "\n", "```\n", "## ", "{{", "[[", ": ", "|", "- ", "\xff"}).Draw(t, "typed")
		files[name] = &fstest.MapFile{Data: slices.Concat(data[:from], []byte(typed), data[to:])}
		_, err := Check(files, CheckOptions{Transcript: io.Discard})
		if problems, _ := errors.AsType[Problems](err); err != nil && !strings.HasPrefix(problems[0].File, folder) {
			t.Fatalf("a problem names no file of the lesson: %v", err)
		}
		if course, err := Compile(files); err == nil && !strings.Contains(ui.Opening(course), "<h1>") {
			t.Fatal("the lesson compiles but does not open")
		}
	})
}

func TestEveryWrongAnswerNeedsAReason(t *testing.T) {
	files := edited(t, "en.md", "wrong: The", "wrong pairs.stage: The")
	delete(files, folder+"zh.md")
	if _, err := Check(files, CheckOptions{}); err == nil || !strings.Contains(err.Error(), "en.md:15: some wrong answers get no reason") {
		t.Errorf("got %v", err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	compiled := func(files fs.FS) string {
		course, err := Check(files, CheckOptions{})
		if err != nil {
			t.Fatal(err)
		}
		data, _ := json.Marshal(course)
		return string(data)
	}
	want := compiled(sample(t))
	if !strings.Contains(want, "，终点是") {
		t.Errorf("a line break put a space into Chinese:\n%s", want)
	}
	for habit, save := range map[string]func(string) string{
		"a BOM and CRLF":            func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		"CR":                        strings.NewReplacer("\n", "\r").Replace,
		"spaces after ---":          strings.NewReplacer("---\n", "--- \t\n").Replace,
		"a no-break space after ##": strings.NewReplacer("## ", "##\u00A0").Replace,
		"a wide space after ##":     strings.NewReplacer("## ", "##\u3000").Replace,
	} {
		files := sample(t)
		for _, file := range files {
			file.Data = []byte(save(string(file.Data)))
		}
		if got := compiled(files); got != want {
			t.Errorf("with %s:\n%s\nwithout:\n%s", habit, got, want)
		}
	}
}

func TestALegacyEncodingIsRefused(t *testing.T) {
	const inGBK = "\xd6\xd5\xb5\xe3"
	for name, old := range map[string]string{"zh.md": "终点", "sums.scala": "reduceByKey"} {
		before, _, _ := strings.Cut(string(sample(t)[folder+name].Data), old)
		place := fmt.Sprintf("%s%s:%d: ", folder, name, strings.Count(before, "\n")+1)
		if _, err := Check(edited(t, name, old, inGBK), CheckOptions{}); err == nil || !regexp.MustCompile(place+".*save it as UTF-8").MatchString(err.Error()) {
			t.Errorf("got %v, want it at %s", err, place)
		}
	}
}

func TestMarkupInALessonStaysText(t *testing.T) {
	course, err := Compile(edited(t, "en.md", "This job has",
		"<script>alert(1)</script>\n\n<img src=x onerror=alert(1)> [one](javascript:alert(1)) [two](JaVaScRiPt:x) [three](https://example.org) This job has"))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range []string{ui.Opening(course), string(ui.PlainPages(course)["read/en/sums.html"])} {
		for part, want := range map[string]bool{
			"&lt;script&gt;alert(1)": true, "&lt;img src=x": true, " one two ": true, `href="https://example.org"`: true,
			"<script": false, "<img src=x": false, "cript:": false,
		} {
			if strings.Contains(page, part) != want {
				t.Errorf("holding %q should be %v:\n%s", part, want, page)
			}
		}
	}
}
