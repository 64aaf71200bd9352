package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func onDisk(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAMissingFileIsMadeAndItsRowsArePrinted(t *testing.T) {
	p := browser.Open(t, "#/playground")
	p.SetProgram("r = sc.textFile('notes.txt', 1)\nr.foreach(print)\nprint(r.collect())")
	p.Click("tab:Output")
	p.Click("Go to the end")
	p.WaitText("region:Output", "There is no file notes.txt")
	p.Axe()
	p.Click("Make notes.txt")
	p.Type("<img> a")
	p.WaitText("css:#printed", "['<img> a']")
	p.Axe()

	p.Click("Delete notes.txt")
	p.Click("css:#notices [data-do=undo]")
	p.WaitText("textbox:Content of notes.txt", "<img> a")
	p.Reload()
	p.Click("tab:Output")
	p.WaitText("css:#driver-output", "['<img> a']")
	p.WaitText("css:#executor-output", "<img> a")
	p.Axe()
}

func TestOpenedFilesKeepEveryByte(t *testing.T) {
	const windows, binary = "\uFEFFa\r\nb\r\n", "\xff\x00\xfe"
	p := browser.Open(t, "#/playground")
	p.Click("tab:Files")
	p.Upload("css:#dock-bar input[type=file]", onDisk(t, "raw.bin", binary), onDisk(t, "windows.txt", windows))
	p.Fill("textbox:Content of windows.txt", "a\nnew\nb\n")
	for name, want := range map[string]string{"windows.txt": "\uFEFFa\r\nnew\r\nb\r\n", "raw.bin": binary} {
		p.Click("button:" + name)
		if _, got := p.Download("Download"); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestAMegabyteOfDataIsRunAndStoredOnce(t *testing.T) {
	const count = "print(sc.textFile('big.txt').flatMap(str.split).countByValue()['tea'])"
	p := browser.Open(t, "#/playground")
	p.Click("tab:Files")
	p.Upload("css:#dock-bar input[type=file]", onDisk(t, "big.txt", strings.Repeat("tea jam tea rye egg\n", 52_429)))
	p.WaitText("region:Files", "1 MiB")
	second := p.NewTab("#/playground")
	second.SetProgram(count)
	second.WaitText("css:#printed", "104858")
	if stored := browser.Eval[int](second, `Object.values(localStorage).join("").length`); stored > 1_200_000 {
		t.Errorf("two versions take %d characters", stored)
	}
}

func TestADroppedFileIsReadAndWhatIsSavedIsShown(t *testing.T) {
	p := browser.Open(t, "#/playground")
	p.SetProgram("sc.textFile('in/words.txt', 1).map(str.upper).saveAsTextFile('out')")
	p.WaitFor("Make in/words.txt")
	p.Run(`const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(["tea\n"], "words.txt"));
		document.querySelector("#graph").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }))`)
	p.WaitText("textbox:Content of in/words.txt", "tea")
	p.Click("button:out/part-00000")
	p.WaitText("css:#file-preview", "TEA")
}
