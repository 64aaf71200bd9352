//go:build js

package dom

import (
	"os"
	"strings"
	"syscall/js"
	"testing"

	"github.com/stagewalk/stagewalk/core/ui"
)

// TestMain stands in for the page's loader.
func TestMain(m *testing.M) {
	script, err := os.ReadFile("../../../static/edits.js")
	if err != nil {
		panic(err)
	}
	window.Call("eval", strings.ReplaceAll(string(script), "export ", "")+"globalThis.stagewalk = { applyEdits, morph }")
	m.Run()
}

func root(t *testing.T, markup string) {
	element := document.Call("createElement", "div")
	element.Set("id", "root")
	document.Get("body").Call("append", element)
	t.Cleanup(func() { element.Call("remove") })
	Morph("root", markup)
}

func TestMorphReachesAnyMarkupFromAnyOther(t *testing.T) {
	pages := []string{
		``,
		`text<p class="a" hidden="">one</p>`,
		`<p class="b">two<b>!</b></p>more`,
		`<p id="x">x</p><p id="y">y</p><ul><li>1</li></ul>`,
		`<p id="y">y</p><ul><li>2</li><li>1</li></ul><p id="x">x</p>`,
		`<p id="y" title="&lt;&#34;&amp;lt;">y</p><ul><li>2</li><li hidden><br></li></ul><p id="x" data-css="top:1px">x</p>`,
		`<p id="y" title="a" title="b"><b data-css="top:2px"></b></p><ul><li></li><li></li></ul><p id="x" data-css="top:3px"></p>`,
		`<table><tr><td>1</td></tr></table><select><option>1</option></select>`,
		`<table><tr><td>2</td></tr></table><select><option selected>2</option></select>`,
		`<svg viewBox="0 0 1 1"><g id="x"></g></svg>`,
		`<svg viewBox="0 0 2 2"><text>&lt;img&gt;</text></svg>`,
	}
	root(t, "")
	for _, from := range pages {
		for _, to := range pages {
			Morph("root", from)
			Morph("root", to)
			want := byID("root").Call("cloneNode")
			want.Set("innerHTML", to)
			each(want.Call("querySelectorAll", "[data-css]"), func(e js.Value) { e.Get("style").Set("cssText", attribute(e, "data-css")) })
			if !byID("root").Call("isEqualNode", want).Bool() {
				t.Errorf("from %s to %s gave %s", from, to, byID("root").Get("innerHTML"))
			}
		}
	}
}

func TestMorphKeepsFocusTypingAndKeptContent(t *testing.T) {
	root(t, `<input id="field" value="1"><div id="kept" data-keep></div>`)
	Focus("#field")
	byID("field").Set("value", "12")
	SetMarkup("kept", "<b>mine</b>")

	Morph("root", `<p>new</p><input id="field" value="1"><div id="kept" data-keep data-css="width:7px"></div>`)
	if !document.Get("activeElement").Equal(byID("field")) || byID("field").Get("value").String() != "12" {
		t.Error("the field lost its focus or its text")
	}
	if kept := byID("kept"); kept.Get("textContent").String() != "mine" || kept.Get("offsetWidth").Int() != 7 {
		t.Errorf("got %s", kept.Get("outerHTML"))
	}
	if Morph("root", `<input id="field" value="3">`); byID("field").Get("value").String() != "3" {
		t.Error("the field ignored its new value")
	}
}

func TestMorphKeepsAFocusedButtonThatHasNoID(t *testing.T) {
	root(t, `<p><button>Play</button></p>`)
	Focus("#root button")
	if Morph("root", `<p><button>Pause</button></p>`); document.Get("activeElement").Get("outerHTML").String() != "<button>Pause</button>" {
		t.Error("the button lost its focus")
	}
}

func TestMorphKeepsANodeWhileItsNeighboursComeAndGo(t *testing.T) {
	root(t, `<button>Step</button>`)
	Focus("#root button")
	for _, markup := range []string{`<p>new</p><button>Step</button><p>old</p>`, `<button>Step</button><p>old</p>`, `text<p>new</p><button>Step</button>`} {
		if Morph("root", markup); document.Get("activeElement").Get("textContent").String() != "Step" {
			t.Fatalf("the button lost its focus in %s", markup)
		}
	}
}

func TestASelectShowsItsMarkupsChoiceAfterAUsers(t *testing.T) {
	root(t, `<select id="job"><option selected>1</option><option>2</option><option>3</option></select>`)
	byID("job").Set("value", "2")
	Morph("root", `<select id="job"><option>4</option><option>5</option><option selected>6</option></select>`)
	if got := byID("job").Get("value").String(); got != "6" {
		t.Errorf("the choice is %s", got)
	}
}

func TestMorphMendsWhatAnotherScriptHasRemoved(t *testing.T) {
	root(t, `<p><b>1</b></p>`)
	SetMarkup("root", "")
	if Morph("root", `<p><b>2</b></p>`); byID("root").Get("innerHTML").String() != `<p><b>2</b></p>` {
		t.Errorf("got %s", byID("root").Get("innerHTML"))
	}
}

func TestTextInABatchStaysText(t *testing.T) {
	root(t, `<p id="a" title="old"><b>1</b>2</p><p id="b"></p>`)
	var batch Batch
	batch.SetText("a", "<b>\x00set\x00#b\x00hidden\x00")
	batch.SetAttribute("a", "title", "")
	batch.SetAttribute("b", "title", "new")
	want := "<p id=\"a\">&lt;b&gt;\uFFFDset\uFFFD#b\uFFFDhidden\uFFFD</p><p id=\"b\" title=\"new\"></p>"
	batch.Apply()
	if got := byID("root").Get("innerHTML").String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestClicksBecomeEvents(t *testing.T) {
	root(t, `<button data-do="seek" data-arg="4"><b id="a"></b></button><button id="b" data-do="step" aria-disabled="true"></button>`+
		`<span id="c" data-subject="rdd:1"></span>`)
	got := ""
	Listen(func(e ui.Event) bool { got += e.Action + " " + e.Arg + ";"; return true })
	for _, id := range []string{"a", "b", "c"} {
		byID(id).Call("click")
	}
	if want := "seek 4;select rdd:1;"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
