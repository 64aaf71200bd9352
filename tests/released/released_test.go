// Package released opens what users stored with each release. The files in testdata/v1 were written by the
// page of the first one, commit b8583b8, and the lessons there are two of its own. Never change them.
package released

import (
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/ui"
	"github.com/stagewalk/stagewalk/tools/stagewalk/course"
)

func sample(t *testing.T, name string) string {
	text, err := os.ReadFile("testdata/v1/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func decoded[T any](t *testing.T, text string) (data T) {
	if err := json.Unmarshal([]byte(text), &data); err != nil {
		t.Fatal(err)
	}
	return data
}

type stores struct{ LocalStorage, SessionStorage map[string]string }

// A tab carries out the effects that these tests look at.
type tab struct {
	t                         *testing.T
	page                      *ui.Page
	stored                    map[string]string
	markup, program, download string
	document                  ui.SetDocument
}

func open(t *testing.T, lessons, address string, s stores) *tab {
	compiled, err := course.Compile(os.DirFS(lessons))
	if err != nil {
		t.Fatal(err)
	}
	page, effects := ui.New(ui.Boot{Address: address, Course: string(compiled.Encode()), Visit: "today", Stored: s.LocalStorage, TabStored: s.SessionStorage})
	tab := &tab{t: t, page: page, stored: map[string]string{}}
	maps.Copy(tab.stored, s.LocalStorage)
	tab.perform(effects)
	tab.perform(page.Render())
	return tab
}

func (tab *tab) send(e ui.Event) {
	e.Time = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	effects, _ := tab.page.Update(e)
	tab.perform(effects)
	tab.perform(tab.page.Render())
	if strings.Contains(tab.markup, "notice problem") {
		tab.t.Fatalf("after %s the page has a problem:\n%s", e.Action, tab.text())
	}
}

func (tab *tab) perform(effects []ui.Effect) {
	for _, effect := range effects {
		switch e := effect.(type) {
		case ui.Work:
			tab.send(e.Do(func(int) bool { return true }))
		case ui.Store:
			if !e.Tab {
				tab.stored[e.Key] = e.Value
			}
		case ui.Download:
			tab.download = e.Content
		case ui.Morph:
			tab.markup = e.Markup
		case ui.SetDocument:
			tab.document = e
		case ui.TellEditor:
			if e.Method == "setText" {
				tab.program = e.Arg.(string)
			}
		}
	}
}

func (tab *tab) text() string {
	return html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(tab.markup, ""))
}

// wantExport compares what an action saves with a file, as data.
func (tab *tab) wantExport(action, file string) {
	tab.t.Helper()
	tab.send(ui.Event{Action: action})
	if diff := cmp.Diff(decoded[any](tab.t, file), decoded[any](tab.t, tab.download)); diff != "" {
		tab.t.Errorf("(-then +now):\n%s", diff)
	}
}

const todaysLessons = "../../lessons"

// The saved moment follows the fault, so it is found again only if the fault still fires.
func TestALinkAndAScenarioFileOpenWhole(t *testing.T) {
	file := sample(t, "scenario.stagewalk.json")
	open(t, todaysLessons, strings.TrimSpace(sample(t, "link.txt")), stores{}).wantExport("export.scenario", file)

	tab := open(t, todaysLessons, "#/playground", stores{})
	tab.send(ui.Event{Action: "file.read", Arg: "scenario.stagewalk.json", Value: file})
	tab.wantExport("export.scenario", file)
}

func TestAProgressFileOpensWhole(t *testing.T) {
	file := sample(t, "stagewalk-progress.json")
	tab := open(t, todaysLessons, "#/playground", stores{})
	tab.send(ui.Event{Action: "progress.read", Value: file})
	tab.wantExport("progress.export", file)
	tab.send(ui.Event{Action: "address", Value: "#/lessons"})
	if finished := strings.Count(tab.markup, `class="finished"`); finished != 4 {
		t.Errorf("the first lesson has %d finished pages, want 4", finished)
	}
}

func TestABrowsersStorageOpensWhole(t *testing.T) {
	then := decoded[stores](t, sample(t, "storage.json"))
	tab := open(t, todaysLessons, "", then)
	if !strings.Contains(tab.program, "# my answer") || tab.document.Language != "zh" || tab.document.Theme != "dark" {
		t.Errorf("the course resumes as %v with\n%s", tab.document, tab.program)
	}
	if finished := strings.Count(tab.markup, `class="finished"`); finished != 4 {
		t.Errorf("the lesson has %d finished pages, want 4", finished)
	}
	tab.send(ui.Event{Action: "address", Value: "#/playground"})
	tab.wantExport("export.scenario", then.SessionStorage["stagewalk.work"])

	tab.send(ui.Event{Action: "popup", Arg: "drafts"})
	if text := tab.text(); !strings.Contains(text, "2026-12-31 06:53") || !strings.Contains(text, "2026-12-31 08:53") || strings.Count(tab.markup, "draft.rename") != 3 {
		t.Errorf("Earlier work lacks one of three drafts, or its time:\n%s", text)
	}
	for _, key := range slices.Sorted(maps.Keys(then.LocalStorage)) {
		if strings.HasPrefix(key, "stagewalk.draft.") {
			tab.send(ui.Event{Action: "draft", Arg: key})
			if want := decoded[struct{ Scenario struct{ Program string } }](t, then.LocalStorage[key]); tab.program != want.Scenario.Program {
				t.Errorf("%s opens as\n%s", key, tab.program)
			}
			tab.send(ui.Event{Action: "program.typed", Value: tab.program + "\n"})
		}
	}
	for key, value := range then.LocalStorage {
		if tab.stored[key] != value {
			t.Errorf("%s became %q", key, tab.stored[key])
		}
	}
}

func TestLessonsCanBeCheckedAndTaken(t *testing.T) {
	const lessons = "testdata/v1/course"
	// Simulated times are not kept stable. Two lines of one lesson rest on the order in which its tasks end, and the check must name only those.
	_, err := course.Check(os.DirFS(lessons), course.CheckOptions{})
	for problem := range strings.Lines(fmt.Sprint(err)) {
		if !regexp.MustCompile(`^17-when-an-executor-dies/en.md:(85|114):`).MatchString(problem) {
			t.Fatal(err)
		}
	}
	checked, err := course.Compile(os.DirFS(lessons))
	if err != nil {
		t.Fatal(err)
	}
	tab := open(t, lessons, "", stores{})
	for _, lesson := range checked.Lessons {
		for _, page := range lesson.Pages {
			for range 20 { // the most moves that a drill has
				tab.send(ui.Event{Action: "lesson.reveal"})
			}
			if page.Challenge != nil {
				tab.send(ui.Event{Action: "lesson.solution"})
			}
			tab.send(ui.Event{Action: "lesson.turn", Arg: "1"})
		}
	}
	if text := tab.text(); !strings.Contains(text, "You have finished 2 of 2 lessons") {
		t.Errorf("at the end the page says:\n%s", text)
	}
}
