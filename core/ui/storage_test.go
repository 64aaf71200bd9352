package ui

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

const mine = "sc.range(0, 9).count()\n"

func (tab *tab) wantProgram(want string) {
	tab.browser.t.Helper()
	if got := tab.editor.told["setText"]; got != want {
		tab.browser.t.Errorf("the editor holds %q, want %q", got, want)
	}
}

func TestWorkAndPlaceSurviveAReload(t *testing.T) {
	tab := playing(t, textbook)
	tab.press("]")
	again := tab.reload()
	if again.wantProgram(textbook); again.state.Step != tab.state.Step {
		t.Errorf("came back at step %d, not %d", again.state.Step, tab.state.Step)
	}
}

func TestTwoTabsKeepTheirOwnWork(t *testing.T) {
	browser := newBrowser(t)
	first, second := browser.open("#/playground"), browser.open("#/playground")
	first.write(textbook)
	second.write(mine)
	first.reload().wantProgram(textbook)
	second.reload().wantProgram(mine)

	third := browser.open("#/playground")
	third.wantProgram(mine)
	third.click("draft", third.draftOf(textbook).Key)
	third.wantProgram(textbook)
}

func TestALinkOpensAtTheSameStepWithAWayBack(t *testing.T) {
	sender := playing(t, textbook)
	sender.send(Event{Action: "seek", Value: "150"})
	sender.click("share")

	reader := playing(t, mine)
	reader.send(Event{Action: "address", Value: sender.clipboard})
	if reader.wantProgram(textbook); reader.state.Step != 150 || reader.url != site+"#/playground" {
		t.Errorf("opened at step %d of %s", reader.state.Step, reader.url)
	}
	reader.browser.wantKept(mine)
	reader.wantText("Return to my program")
	reader.click("undo")
	reader.wantProgram(mine)
}

func TestWhatCannotBeOpenedChangesNothing(t *testing.T) {
	link, _ := playing(t, textbook).work().Link()
	file := playing(t, textbook).work().File()
	follow := func(rest string) Event { return Event{Action: "address", Value: site + "#/playground/" + rest} }
	drop := func(content string) Event {
		return Event{Action: "drop", Payload: Download{Name: "x", Content: content}}
	}
	for _, c := range []struct {
		event Event
		says  string
	}{
		{follow(link[:len(link)-3]), "cut off"},
		{follow("9" + link[1:]), "newer Stagewalk"},
		{follow(link + strings.Repeat("A", save.MaxLinkBytes)), "limit of 256 KiB"},
		{drop(file[:len(file)/2]), "cut off or damaged at line 5"},
		{drop(strings.Replace(file, `"version": 1`, `"version": 9`, 1)), "newer Stagewalk"},
		{drop(strings.Repeat("x", save.MaxFileBytes+9)), "limit of 8 MiB"},
		{drop("\x28\xb5\x2f\xfd\x00"), "not a text file"},
		{drop("val a = 1\nval \xd0\xd0 = sc.textFile(\"a\")\n"), "x is not in UTF-8: line 2 has bytes of another encoding. Save the file as UTF-8"},
		{drop("\ufeffsc.range(0, 9).count() // caf\xe9"), "not in UTF-8: line 1"},
		{drop(`{"format": "stagewalk-progress", "version": 1, "do`), "cut off or damaged at line 1"},
		{drop(`{"format": "stagewalk-progress", "version": 9, "done": {}}`), "newer Stagewalk"},
	} {
		tab := playing(t, mine)
		tab.send(c.event)
		tab.wantText(c.says)
		tab.wantProgram(mine)
	}
}

func TestFilesOpenHoweverTheyWereSaved(t *testing.T) {
	saver := playing(t, textbook)
	saver.click("popup", "export")
	saver.click("export.scenario")
	for _, text := range []string{textbook, saver.download.Content} {
		windows, utf16 := strings.ReplaceAll(text, "\n", "\r\n"), "\xff\xfe"
		for _, b := range []byte(windows) {
			utf16 += string([]byte{b, 0})
		}
		for _, content := range []string{text, "\ufeff" + windows, utf16} {
			tab := playing(t, mine)
			tab.send(Event{Action: "file.open", Payload: Download{Name: "saved", Content: content}})
			tab.wantProgram(textbook)
		}
	}
}

func TestAnEmbeddedPageKeepsNothing(t *testing.T) {
	link, _ := playing(t, textbook).work().Link()
	tab := open(t, "?embed#/playground/"+link)
	tab.wantProgram(textbook)
	if tab.reload(); len(tab.browser.stored)+len(tab.stored) > 0 {
		t.Errorf("it stored %v and %v", tab.browser.stored, tab.stored)
	}
}

func TestAFileOpensAsWhatItIsInEveryMode(t *testing.T) {
	for _, address := range []string{"#/playground", "#/lessons", "#/log"} {
		for _, c := range []struct {
			file Download
			mode state.Mode
		}{
			{Download{Name: "local-17", Content: `{"Event":"SparkListenerLogStart","Spark Version":"4.1.2"}` + strings.Repeat("\n", save.MaxFileBytes)}, state.EventLog},
			{Download{Name: "events_1_local-17.zstd", Content: "\x28\xb5\x2f\xfd\x00"}, state.EventLog},
			{Download{Name: "saved.json", Content: save.Progress{Done: []string{"more/end"}, Place: "more/end"}.File()}, state.Lessons},
			{Download{Name: "saved.json", Content: playing(t, textbook).work().File()}, state.Playground},
			{Download{Name: "job.scala", Content: textbook}, state.Playground},
		} {
			tab := classroom(t).open("#/playground")
			tab.write(mine)
			tab.follow(address)
			tab.send(Event{Action: "drop", Payload: c.file})
			want := map[bool]string{false: mine, true: textbook}[c.mode == state.Playground]
			program, readAsLog := tab.sessions[state.Playground].Scenario.Program, tab.log.Files == c.file
			if !strings.Contains(tab.url, "#/"+string(c.mode)) || program != want || readAsLog != (c.mode == state.EventLog) {
				t.Errorf("%s on %s led to %s, with the program %q; read as a log: %t", c.file.Name, address, tab.url, program, readAsLog)
			}
		}
	}
}

func TestADroppedFolderIsALog(t *testing.T) {
	tab := playing(t, mine)
	if tab.send(Event{Action: "drop", Arg: "folder", Payload: "the folder"}); tab.log.Files != "the folder" {
		t.Errorf("the log reader was given %v", tab.log.Files)
	}
}

func (tab *tab) asksBeforeClosing() bool {
	_, used := tab.Update(Event{Action: "leaving"})
	return used
}

func TestFullStorageDropsNothingAndOffersTheExport(t *testing.T) {
	browser := newBrowser(t)
	browser.room = 2000
	first, second := mine+"// "+strings.Repeat("a", 1000), "// "+strings.Repeat("b", 1000)+"\n"+textbook
	tab := browser.open("#/playground")
	if tab.write(first); tab.asksBeforeClosing() {
		t.Error("the page holds the learner back though all is saved")
	}
	tab.write(second)
	tab.click("playground.new")
	tab.press("Escape")
	if tab.wantText("Your latest work is not saved"); !tab.asksBeforeClosing() {
		t.Error("the page would close without a word")
	}
	browser.wantKept(first)

	if tab.click("export.all"); tab.asksBeforeClosing() {
		t.Error("the page holds the learner back after the export")
	}
	elsewhere := open(t, "#/playground")
	elsewhere.send(Event{Action: "drop", Payload: tab.download})
	elsewhere.wantText("has 2 more programs")
	elsewhere.browser.wantKept(first, second)

	tab.click("draft.delete", tab.draftOf(first).Key)
	if browser.wantKept(second); strings.Contains(tab.text(), "is not saved") {
		t.Error("the warning stays after room was made")
	}
}

func TestBlockedStorageIsReported(t *testing.T) {
	browser := newBrowser(t)
	browser.full = true
	tab := browser.open("#/playground")
	tab.write(textbook)
	tab.wantText("storage is blocked or full", "Export all my work")
	tab.wantProgram(textbook)
}

func TestAPageThatWakesUpHearsWhatItMissed(t *testing.T) {
	browser := newBrowser(t)
	browser.deaf = true
	sleeper := browser.open("#/playground")
	sleeper.write(mine)
	later := sleeper.reload() // the tab goes on to another page of the site, and then Back
	later.write(mine + "// later")
	sleeper.send(Event{Action: "storage.reread", Fields: browser.stored})
	sleeper.write(mine + "// awake")
	browser.wantKept(mine+"// later", mine+"// awake")
	sleeper.draftOf(mine + "// later")
}
