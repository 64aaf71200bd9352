package e2e

import (
	"io/fs"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// bareEditor opens the editor alone, under the site's policy but without the Go
// program. The page has the globals editor, calls (of its hooks) and shadow.
func bareEditor(t *testing.T, text string) *browser.Page {
	t.Helper()
	site := browser.Handler(t)
	page := regexp.MustCompile(`<script type="module".*</script>`).ReplaceAll(siteFile(t, "index.html"), nil)
	host := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			w.Write(page)
			return
		}
		site.ServeHTTP(w, r)
	})
	p := browser.Open(t, "", browser.Host(host), browser.NoWait())
	p.Run(`document.body.innerHTML = '<main><h1>Editor</h1><textarea aria-label="Program"></textarea><button>After</button></main>';
		const textarea = document.querySelector("textarea");
		textarea.value = ` + strconv.Quote(text) + `;
		globalThis.calls = [];
		const hook = (name) => (...args) => calls.push([name, ...args].join(" "));
		const { attach } = await import("./` + assetName(t, "editor.*.js") + `");
		globalThis.editor = attach(textarea, { onChange: hook("change"), onCursor: hook("cursor"), onUndo: hook("undo"), onRedo: hook("redo") });
		const host = document.querySelector(".code-editor");
		host.style.height = "200px";
		globalThis.shadow = host.shadowRoot`)
	return p
}

func siteFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(browser.Site(t), name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// assetName returns the hashed path of the one asset that matches a pattern.
func assetName(t *testing.T, pattern string) string {
	t.Helper()
	names, _ := fs.Glob(browser.Site(t), "assets/"+pattern)
	if len(names) != 1 {
		t.Fatalf(`got the assets %q for %s, want one; has "npm ci" been run?`, names, pattern)
	}
	return names[0]
}

func wantHookCalls(t *testing.T, p *browser.Page, want ...string) {
	t.Helper()
	if got := browser.Eval[[]string](p, "calls.splice(0)"); !slices.Equal(got, want) {
		t.Errorf("got the hook calls %q, want %q", got, want)
	}
}

func TestEditorReportsOnlyWhatTheUserDoes(t *testing.T) {
	p := bareEditor(t, "val a")
	p.Run(`editor.setText("val b"); editor.focus(5)`)
	wantHookCalls(t, p)
	p.Type("c")
	p.Press("ArrowLeft", "Ctrl+z", "Ctrl+y")
	wantHookCalls(t, p, "change val bc", "cursor 5", "undo", "redo")

	p.Run(`editor.setText("// 😀\r\nval bc")`)
	p.Type("x")
	wantHookCalls(t, p, "change // 😀\nval bxc")

	p.SetProgram("def f():\n    return 中文\n")
	if got, want := p.Text("textbox:Program"), "def f():\n    return 中文\n"; got != want {
		t.Errorf("after pasting, got %q, want %q", got, want)
	}
	p.Run(`editor.setReadOnly(true); calls.length = 0`)
	p.Type("y")
	wantHookCalls(t, p)
}

func TestEditorIsAnAccessibleTextbox(t *testing.T) {
	p := bareEditor(t, "val a = 1")
	p.Axe()
	p.Click("textbox:Program")
	p.Press("Tab")
	if got := browser.Eval[string](p, "document.activeElement.textContent"); got != "After" {
		t.Errorf("Tab went to %q, want the button after the editor", got)
	}
	p.Run(`document.querySelector("textarea").ariaLabel = "程序"`)
	p.WaitFor("textbox:程序")
	p.Run(`editor.destroy()`)
	if got := p.Attribute("textbox:程序", "contenteditable"); got != "" || p.Count(".code-editor") != 0 {
		t.Error("the textarea did not come back")
	}
}

func TestEditorShowsMarks(t *testing.T) {
	p := bareEditor(t, "😀 prose\nrdd.mpa(f)\n"+strings.Repeat("filler\n", 200)+"rdd.count()")
	marked := func(selector, want string) {
		t.Helper()
		p.Wait(`shadow.querySelector("` + selector + `")?.textContent === "` + want + `"`)
	}
	p.Run(`editor.setMarks(JSON.stringify({
		diagnostics: [{ from: 13, to: 16, message: "<b>no</b>" }, { from: 9999, to: 99999, message: "past the end" }],
		selected: { from: 9, to: 12 }, setAside: [1, 9999], currentLine: 2 }))`)
	marked(".cm-lintRange-error", "mpa")
	marked(".selected-span", "rdd")
	marked(".set-aside", "😀 prose")
	marked(".current-line", "rdd.mpa(f)")

	p.Run(`editor.setMarks('{"currentLine": 203, "diagnostics": null, "setAside": null, "selected": null}')`)
	marked(".current-line", "rdd.count()")
	p.Wait(`shadow.querySelector(".current-line").getBoundingClientRect().bottom <= shadow.host.getBoundingClientRect().bottom`)
}

func TestEditorHighlightsInThePagesColours(t *testing.T) {
	p := bareEditor(t, "val lambda")
	p.Run(`document.body.style.setProperty("--cached", "rgb(1, 2, 3)")`)
	for language, keyword := range map[string]string{"scala": "val", "python": "lambda"} {
		p.Run(`editor.setLanguage("` + language + `")`)
		p.Wait(`[...shadow.querySelectorAll(".cm-line span")].filter((span) => getComputedStyle(span).color === "rgb(1, 2, 3)")
			.map((span) => span.textContent).join() === "` + keyword + `"`)
	}
}

func TestEditorCompletesOperators(t *testing.T) {
	p := bareEditor(t, "rdd")
	p.Run(`editor.setCompletions('[{"name": "reduceByKey", "detail": "shuffles"}, {"name": "map", "detail": "narrow"}]'); editor.focus(3)`)
	p.Type(".red")
	p.Click("option:reduceByKey shuffles")
	p.WaitText("textbox:Program", "rdd.reduceByKey")
}

func TestEditorTakesTheFocusGivenToItsElement(t *testing.T) {
	p := bareEditor(t, "old")
	p.SetProgram("new")
	wantHookCalls(t, p, "cursor 3", "change new")
}
