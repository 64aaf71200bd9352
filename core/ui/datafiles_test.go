package ui

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

const readsFile = "print(sc.textFile('in/a.txt', 1).collect())\n"

func (tab *tab) drop(name, content string) {
	tab.send(Event{Action: "drop", Payload: Download{Name: name, Content: content}})
}

func (tab *tab) typeInFile(text string) {
	tab.send(Event{Action: "data.typed", Value: text})
	tab.wait()
}

func (tab *tab) wantFiles(pathsAndContents ...string) {
	tab.browser.t.Helper()
	want := data.Folder{}
	for i := 0; i < len(pathsAndContents); i += 2 {
		want[pathsAndContents[i]] = pathsAndContents[i+1]
	}
	if diff := cmp.Diff(want, data.FolderOf(tab.state.Scenario.Files)); diff != "" {
		tab.browser.t.Errorf("the files (-want +got):\n%.500s", diff)
	}
}

func TestAMissingFileIsMadeTypedInRenamedAndDeleted(t *testing.T) {
	tab := playing(t, readsFile)
	tab.wantText("There is no file in/a.txt")
	tab.click("data.make", "in/a.txt")
	tab.typeInFile("x\ny")
	tab.wantText("['x', 'y']")

	tab.send(Event{Action: "data.rename", Value: "b.txt"})
	tab.wantFiles("b.txt", "x\ny")
	tab.wantText("Make in/a.txt")
	tab.click("data.new")
	for name, refusal := range map[string]string{"./b.txt": "already a file", " ": "needs a name", "in/": "needs a name"} {
		tab.send(Event{Action: "data.rename", Value: name})
		tab.wantText(refusal)
	}
	tab.click("data.show", "b.txt")
	tab.click("data.delete", "b.txt")
	tab.wantFiles("data.txt", "")

	tab.click("undo")
	if tab.wantFiles("b.txt", "x\ny", "data.txt", ""); tab.told["file-text"] != "x\ny" {
		t.Errorf("the field holds %q", tab.told["file-text"])
	}
	tab.click("undo")
	tab.click("undo")
	tab.wantFiles("in/a.txt", "x\ny")
}

func TestTheFileThatIsOfferedIsOneThatThePathReads(t *testing.T) {
	for _, path := range []string{"logs/*.txt", "day?/{a,b}.csv", "part-[0-4]", "hdfs://host:8020/a.txt", "file:///tmp/a", "./a", "folder/"} {
		tab := playing(t, "print(sc.textFile('"+path+"').count())")
		tab.click("data.make", path)
		if tab.typeInFile("x\ny\n"); tab.state.Run.Program.Output() != "2\n" {
			t.Errorf("%s with %v prints %q", path, tab.state.Scenario.Files, tab.state.Run.Program.Output())
		}
	}
}

func TestADroppedFileIsDataUnlessItIsAProgram(t *testing.T) {
	tab := playing(t, readsFile)
	tab.drop("a.txt", "sc.x\n")
	tab.click("dock", "program")
	tab.drop("b.csv", "1,2\n")
	tab.drop("no-extension", "1\n")
	tab.wantFiles("in/a.txt", "sc.x\n", "b.csv", "1,2\n", "no-extension", "1\n")
	tab.wantProgram(readsFile)

	tab.click("dock", "program")
	tab.drop("transcript.txt", `scala> sc.textFile("b.csv").count()`)
	tab.wantProgram(`scala> sc.textFile("b.csv").count()`)
	tab.wantFiles("b.csv", "1,2\n")
}

func TestEveryByteOfAFileSurvivesLinksExportsAndReloads(t *testing.T) {
	for _, content := range []string{"\uFEFFa\r\nb\rc<\u2028", "\xff\x00\x01", strings.Repeat("é\r\n", 5000), strings.Repeat("\xfe", 5000)} {
		sender := playing(t, readsFile)
		sender.drop("a.txt", content)
		if sender.click("data.download"); sender.download.Content != content {
			t.Errorf("the download is %.20q", sender.download.Content)
		}
		if sender.click("share"); !strings.Contains(sender.clipboard, "/2.") {
			t.Errorf("the link is not of version 2: %.70s", sender.clipboard)
		}
		open(t, sender.clipboard).wantFiles("in/a.txt", content)
		for _, export := range []string{"export.scenario", "export.all"} {
			sender.send(Event{Action: export})
			reader := open(t, "#/playground")
			reader.drop(sender.download.Name, sender.download.Content)
			reader.browser.open("#/playground").wantFiles("in/a.txt", content)
		}
		sender.reload().wantFiles("in/a.txt", content)
	}
}

func TestTypingChangesOnlyWhatWasTyped(t *testing.T) {
	if got := retyped("\uFEFFa\r\nb\nc\r", "a\nx\nb\nc\n"); got != "\uFEFFa\r\nx\r\nb\nc\r" {
		t.Errorf("got %q", got)
	}
	random := rand.New(rand.NewPCG(1, 0))
	text := func(parts ...string) (text string) {
		for range random.IntN(6) {
			text += parts[random.IntN(len(parts))]
		}
		return text
	}
	for range 2000 {
		content, typed := text("é", "è", "\r", "\n", "\r\n"), text("é", "è", "\n")
		if got := retyped(content, typed); asInField(got) != typed || retyped(content, asInField(content)) != content {
			t.Fatalf("%q typed over %q gives %q", typed, content, got)
		}
	}
}

func TestDataPastTheLimitIsRefusedAndDataAtItCanBeExported(t *testing.T) {
	most := strings.Repeat(`"`, program.InPage().Bytes)
	tab := playing(t, mine)
	tab.drop("a.csv", most+"x")
	tab.wantText("a.csv, the files would hold more than 2 MiB")
	tab.wantFiles()

	tab.drop("a.csv", most)
	tab.wantText("Only the first 8 KiB are shown")
	tab.drop("b.csv", "x")
	reader := playing(t, mine)
	reader.drop("saved", tab.work().File())
	reader.wantFiles("a.csv", most)
}

// noise is text that does not compress.
func noise(size int) string {
	random, text := rand.New(rand.NewPCG(1, 0)), make([]byte, size)
	for i := range text {
		text[i] = byte('0' + random.IntN(64))
	}
	return string(text)
}

func TestALongLinkOffersTheFile(t *testing.T) {
	for size, says := range map[int]string{20_000: "may cut it off", 300_000: "needs a link longer than 256 KiB"} {
		tab := playing(t, mine)
		tab.drop("a.csv", noise(size))
		tab.click("share")
		tab.wantText(says)
		if tab.click("export.scenario"); len(tab.download.Content) < size {
			t.Errorf("the file has %d bytes", len(tab.download.Content))
		}
	}
}

func TestVersionsShareOneCopyOfTheirDataUntilTheLastIsDeleted(t *testing.T) {
	content, b := noise(100_000), newBrowser(t)
	b.room = 150_000
	tab := b.open("#/playground")
	tab.drop("a.csv", content)
	for _, version := range []string{"// the first version", "// another one, and longer", "// and then the last"} {
		tab = b.open("#/playground")
		if tab.write(version); tab.state.Unsaved {
			t.Fatalf("%q did not fit", version)
		}
	}
	tab.click("playground.new")
	tab.click("popup", state.DraftsDialog)
	for len(tab.state.EarlierWork.Drafts) > 0 {
		tab.click("draft.delete", tab.state.EarlierWork.Drafts[0].Key)
	}
	if len(b.stored) > 0 {
		t.Errorf("%d items are left", len(b.stored))
	}
	tab.click("draft.undelete")
	if files := b.open("#/playground").state.Scenario.Files; data.FolderOf(files)["a.csv"] != content {
		t.Errorf("the deletion was undone with %d files", len(files))
	}
}

func TestDataThatDoesNotFitLeavesTheSavedVersionWhole(t *testing.T) {
	tab := playing(t, mine)
	tab.browser.room = 30_000
	small := noise(10_000)
	tab.drop("a.csv", small)
	for _, more := range []string{"a", "ab", "abc"} {
		tab.typeInFile(small + more)
	}
	if tab.state.Unsaved {
		t.Fatal("the versions that typing replaced still take room")
	}
	tab.typeInFile(small + noise(40_000))
	tab.wantText("not saved")
	tab.browser.open("#/playground").wantFiles("a.csv", small+"abc")
	tab.reload().wantFiles("a.csv", small+noise(40_000))
}

func TestWhatTheProgramSavedCanBeRead(t *testing.T) {
	tab := playing(t, "sc.parallelize(['tea', 'jam'], 2).saveAsTextFile('out')")
	tab.click("dock", "files")
	tab.click("data.showSaved", "out/part-00001")
	if tab.wantText("Saved by the run", "Downloadjam\n"); strings.Contains(tab.markup, "data.typed") {
		t.Error("a saved file can be typed in")
	}
}
