package ui

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/gallery"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// keptScenarios returns the drafts that would outlive every tab.
func (b *fakeBrowser) keptScenarios() (scenarios []engine.Scenario) {
	kept := storage{shared: b.stored}
	for _, key := range kept.keys(draftPrefix) {
		if work, _, problem := kept.openStored(b.stored[key]); problem == nil {
			scenarios = append(scenarios, work.Scenario)
		}
	}
	return scenarios
}

// kept returns their programs, sorted.
func (b *fakeBrowser) kept() (programs []string) {
	for _, scenario := range b.keptScenarios() {
		programs = append(programs, scenario.Program)
	}
	slices.Sort(programs)
	return programs
}

func (b *fakeBrowser) wantKept(programs ...string) {
	b.t.Helper()
	for _, program := range programs {
		if !slices.Contains(b.kept(), program) {
			b.t.Errorf("%q is not among the drafts %q", program, b.kept())
		}
	}
}

func (b *fakeBrowser) wantOnly(programs ...string) {
	b.t.Helper()
	if diff := cmp.Diff(slices.Sorted(slices.Values(programs)), b.kept()); diff != "" {
		b.t.Errorf("the drafts (-want +got):\n%s", diff)
	}
}

// draftOf opens Earlier work and returns a program's row.
func (tab *tab) draftOf(program string) state.Draft {
	tab.browser.t.Helper()
	if tab.state.Popup != state.DraftsDialog {
		tab.click("popup", state.DraftsDialog)
	}
	drafts := tab.state.EarlierWork.Drafts
	i := slices.IndexFunc(drafts, func(d state.Draft) bool { return d.Program == program })
	if i < 0 {
		tab.browser.t.Fatalf("Earlier work lacks %q: %v", program, drafts)
	}
	return drafts[i]
}

func TestUntouchedExamplesAreNoDrafts(t *testing.T) {
	tab := playing(t, mine)
	for _, name := range gallery.Names() {
		tab.send(Event{Action: "example", Arg: name + " scala"})
	}
	tab.reload().browser.wantOnly(mine)
}

func TestReloadingAndEditingGoesOnWithOneDraft(t *testing.T) {
	tab, text := playing(t, mine), textbook
	tab.click("playground.new")
	for round := range 20 {
		text += fmt.Sprintln("// round", round)
		tab.write(text)
		tab = tab.reload()
	}
	tab.browser.wantOnly(mine, text)
}

func TestNoDraftIsRemovedToMakeRoom(t *testing.T) {
	tab := open(t, "#/playground")
	var programs []string
	for n := range 40 {
		programs = append(programs, fmt.Sprintf("sc.range(0, %d).count()", n))
		tab.click("playground.new")
		tab.write(programs[n])
	}
	tab.browser.wantOnly(programs...)
}

func TestATabNeverChangesAnothersDraft(t *testing.T) {
	for _, meet := range []func(b, a *tab){
		func(b, _ *tab) { b.write(textbook + "x"); b.click("undo") },
		func(b, a *tab) { a.click("share"); b.follow(a.clipboard) },
	} {
		a := playing(t, textbook)
		b := a.browser.open("#/playground")
		meet(b, a)
		b.write(mine)
		a.close()
		b.browser.wantKept(textbook, mine)
	}
}

func TestUndoneWorkIsKeptUntilTheLearnerGoesOnWithoutIt(t *testing.T) {
	tab := playing(t, textbook)
	tab.write(textbook + "// one")
	tab.click("undo")
	tab.browser.wantOnly(textbook, textbook+"// one")
	tab.write(textbook + "// two")
	tab.browser.wantOnly(textbook + "// two")
}

func TestEarlierWorkTellsVersionsApart(t *testing.T) {
	first := playing(t, textbook)
	b := first.browser
	first.send(Event{Action: "draft.rename", Arg: first.draftOf(textbook).Key, Value: " Homework <1> "})
	b.now = b.now.Add(26 * time.Hour)
	second := b.open("#/playground")
	second.write(strings.Replace(textbook, "\n", "\na.cache()\n", 1))
	second.click("playground.new")
	draft := second.draftOf(textbook)
	second.wantText("2026-03-02 11:00 · 9 linesa.cache()Open", "2026-03-01 09:00 · 8 lines")
	if named := strings.Count(second.markup, `value="Homework &lt;1&gt;"`); named != 2 {
		t.Errorf("%d versions have the name, want both", named)
	}

	both := b.kept()
	second.click("draft.delete", draft.Key)
	if slices.Contains(b.kept(), textbook) {
		t.Error("the deleted draft is still stored")
	}
	second.click("draft.undelete")
	if b.wantOnly(both...); second.draftOf(textbook).Name != draft.Name || !second.draftOf(textbook).Saved.Equal(draft.Saved) {
		t.Errorf("%v came back as %v", draft, second.draftOf(textbook))
	}
}

func TestADraftThatCannotBeReadIsListedKeptAndExported(t *testing.T) {
	b := newBrowser(t)
	b.stored[draftPrefix+"1"] = `{"format": "stagewalk-scenario", "version": 9}`
	b.stored[draftPrefix+"2"] = `{"format": "stagewalk-scenario", "version": 1, "scenario": {"program": "sc.ra`
	before := slices.Sorted(maps.Values(b.stored))
	tab := b.open("#/playground")
	tab.click("popup", state.DraftsDialog)
	tab.wantText("newer Stagewalk", "cut off or damaged")
	tab.click("export.all")
	elsewhere := open(t, "#/playground")
	elsewhere.send(Event{Action: "drop", Payload: tab.download})
	for _, file := range before {
		if !slices.Contains(slices.Collect(maps.Values(elsewhere.browser.stored)), file) {
			t.Errorf("the export lost %s", file)
		}
	}
}
