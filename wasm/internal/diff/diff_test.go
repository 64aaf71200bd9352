package diff

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEdits(t *testing.T) {
	const p, b = "#r>p:nth-of-type(1)", ">b:nth-of-type(1)"
	content := func(selector, markup string) []Edit {
		return []Edit{{Kind: Content, Selector: selector, Value: markup}}
	}
	text := func(selector, text string) []Edit { return []Edit{{Kind: Text, Selector: selector, Value: text}} }
	for _, c := range []struct {
		name, old, next string
		want            []Edit
	}{
		{"nothing", `<p>1</p>`, `<p>1</p>`, nil},
		{"from empty", ``, `<p>1</p>`, content("#r", `<p>1</p>`)},
		{"a text deep inside", `<p>a<b>1</b></p>`, `<p>a<b>&lt;2</b></p>`, text(p+b, `<2`)},
		{"a first text", `<p></p>`, `<p>&lt;</p>`, content(p, `&lt;`)},
		{"under an id", `<p><i id="a"><b>1</b></i></p>`, `<p><i id="a"><b>2</b></i></p>`, text("#a"+b, `2`)},
		{"under an id that is no selector", `<p id="1:a">1</p>`, `<p id="1:a">2</p>`, text(p, `2`)},
		{"a text beside an element", `<p>1<b></b></p>`, `<p>2<b></b></p>`, content(p, `2<b></b>`)},
		{"the second of its type", `<p></p><i></i><p>1</p>`, `<p></p><i></i><p>2</p>`, text("#r>p:nth-of-type(2)", `2`)},
		{"after elements that do not close", `<p><input value="/"><svg><path d="M 0"/></svg><br><b>1</b></p>`,
			`<p><input value="/"><svg><path d="M 0"/></svg><br><b>2</b></p>`, text(p+b, `2`)},
		{"one child more", `<p><b></b></p>`, `<p><b></b><b></b></p>`, content(p, `<b></b><b></b>`)},
		{"another tag", `<p><b></b></p>`, `<p><i></i></p>`, content(p, `<i></i>`)},
		{"another id", `<p><b id="1"></b></p>`, `<p><b id="2"></b></p>`, content(p, `<b id="2"></b>`)},
		{"a drawing", `<p><svg><g>1</g></svg></p>`, `<p><svg><g>2</g></svg></p>`, content(p, `<svg><g>2</g></svg>`)},
		{"kept content", `<p data-keep="">1</p>`, `<p data-keep="">2</p>`, nil},
		{"attributes", `<p class="a b=c" hidden title="1" lang="en"></p>`, `<p class="a b=c" title="&#34;&amp;lt;" title="3" inert></p>`, []Edit{
			{RemoveAttribute, p, "hidden", ""}, {RemoveAttribute, p, "lang", ""},
			{SetAttribute, p, "title", `"&lt;`}, {SetAttribute, p, "title", `"&lt;`}, {SetAttribute, p, "inert", ""},
		}},
	} {
		if difference := cmp.Diff(c.want, Edits("#r", Parse(c.old), Parse(c.next))); difference != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, difference)
		}
	}
}
